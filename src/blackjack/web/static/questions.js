// Which buttons this player needs now, and the words above them.

import { isolated } from "./words.js";

/** Gives the panel's id, or null, and the prompt. `state` is a push with what the page knows of its player. */
export function questionFor(state) {
  const [panel, prompt] = state.mySeat === null ? wayIn(state) : atTheTable(state);
  return [panel, isolated(prompt, state.view)];
}

function wayIn({ view, you, queued, heldName, isWatching }) {
  if (queued) return ["queue", "You will be seated when this round ends."];
  if (heldName) return ["recover", "That name is taken. If it is yours, ask the host for a code."];
  if (isWatching || (you && !you.departure)) return [null, ""];
  if (view.match && view.round && view.phase !== "closed") return [null, "You can join the next match."];
  if (you) return ["return", view.match ? "Play the next match?" : "You can sit down again."];
  return ["join", view.match ? `A match of ${view.match.rounds} rounds, from equal chips.` : "Take a seat, or just watch."];
}

function atTheTable({ view, mySeat, prompt, limits, away, timed_out, removed }) {
  const me = view.seats[mySeat];
  if (removed.includes(mySeat)) return [null, "The host has removed you. Your hands stand, and you go when the round ends."];
  if (view.turn?.seat === mySeat) return [view.phase === "insurance" ? "insuring" : "acting", prompt];
  const undecided = [...view.seats.keys()].filter((at) => view.seats[at].seated && !view.seats[at].ready && !away.includes(at));
  const waitedFor = view.turn ? [view.turn.seat] : view.match ? view.to_bet.slice(0, 1) : view.phase === "bet" ? view.to_bet : undecided;
  const names = waitedFor.length > 2 ? `${waitedFor.length} players` : waitedFor.map((at) => view.seats[at].name).join(" and ");
  const waiting = names && `Waiting for ${names}${view.match && !view.round ? ". Nobody can join after the first deal" : ""}.`;
  const own = limits.find(({ seat }) => seat === mySeat);
  const late = timed_out.includes(mySeat);
  if (!own && late) return ["absent", `Your time ran out, so you ${view.match ? "bet the minimum and stand" : me.hands.length ? "stand" : "sit out"}.`];
  if (!own) return [view.match && me.ready && view.phase === "between" ? "bet-made" : null, waiting];
  if (!own.can_go_on) return ["betting", "You are out of money. Leave, and you can come back with more."];
  if (!own.most_cents.length) return ["betting", "Your chips are under the minimum bet. Without more you are out."];
  if (view.match) return ["betting", view.round ? "Your turn to bet." : "Bet when all have sat down. Nobody can join later."];
  if (me.next_spots > own.most_spots) return ["betting", `${waiting} A newcomer may need one of your spots.`];
  if (me.ready) return ["betting", waiting];
  return ["betting", away.includes(mySeat) ? `${late ? "Your time ran out. " : ""}You sit out until you bet.` : "Place your bet."];
}
