// Draws one seat: its name, hands and money, and the same in a single line for a small tile.

import { eachChild, element, setLines, setText, setVariables } from "./dom.js";
import { cardName, gain, money, ordinal, rankOf, stake, suitOf, toneOf, total, upOrDown } from "./words.js";

const HAND_SHAPE = 1.05; // the width of a hand with its words, against its height
const TILE_LETTERS = 18; // with more, they would be too small to read
const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => arrange(target)));

export function newSeat() {
  const node = element("article", "seat");
  const heading = element("h2");
  heading.append(element("span", "place"), element("span", "name"), element("span", "badge"));
  node.append(heading, element("div", "hands"), element("p", "brief"), element("p", "money"));
  sizes.observe(node.children[1]);
  return node;
}

/** What the round has brought a seat, once all of it is settled. */
export function roundNet(seat) {
  if (!seat.hands.length || seat.hands.some((hand) => !hand.result)) return null;
  return seat.hands.reduce((sum, hand) => sum + hand.net_cents, seat.insurance_net_cents ?? 0);
}

export function drawSeat(node, number, table) {
  const { view, standings, away, mySeat } = table;
  const seat = view.seats[number];
  const [heading, hands, brief, holdings] = node.children;
  const [place, name, badge] = heading.children;
  const standing = standings.find((each) => each.name === seat.name);
  const isMine = number === mySeat;
  const nextBet = seat.next_bet_cents ? stake(seat.next_bet_cents, seat.next_spots) : "";
  const absence = !seat.seated ? "left" : table.timed_out.includes(number) ? "away" : away.includes(number) ? "out" : "";
  node.dataset.seat = number;
  for (const [mark, holds] of Object.entries({ mine: isMine, absent: absence, "in-turn": view.turn?.seat === number || table.bettor === number, several: seat.hands.at(-1)?.spot })) {
    node.classList.toggle(mark, Boolean(holds));
  }
  setText(name, seat.name.replace(/ \(bot\)$/, "")); // the standings have room to say that
  setText(place, view.match && standing ? ordinal(standing.place) : "");
  setText(badge, seat.hands.length ? absence || (nextBet && `▸${nextBet}`) : "");

  const looks = seat.hands.map((hand, at) => lookOf(hand, number, at, table));
  hands.dataset.bet = nextBet;
  if (looks.length > 2) hands.dataset.many = looks.length > 4 ? "more" : "some";
  else delete hands.dataset.many;
  eachChild(hands, looks, newHand, drawHand);
  arrange(hands);

  const net = roundNet(seat);
  const idle = { left: "left", away: "away", out: "sits out" }[absence] ?? (nextBet ? `bets ${nextBet}` : seat.sitting_out ? "sat out" : "to bet");
  // A bet in a match is chosen by the others' chips and bets.
  const stack = view.match && view.phase === "between" && seat.seated && money(seat.chips_cents);
  setText(brief, stack ? (nextBet ? `${stack}, ${idle}` : net ? `${stack} (${gain(net)})` : `has ${stack}`) : looks.length ? inBrief(looks, net) : idle);
  setVariables(brief, { letters: brief.textContent.length });
  brief.dataset.tone = toneOf(stack && nextBet ? 0 : net);
  const insurance = seat.insurance_net_cents === null ? money(seat.insurance_cents) : gain(seat.insurance_net_cents);
  const notes = [
    seat.seated && `chips ${money(seat.chips_cents)}`,
    isMine && !view.match && `wallet ${money(seat.money_cents)}`,
    !view.match && standing?.cents && (isMine ? upOrDown(standing.cents) : `(${gain(standing.cents)})`),
    seat.insurance_cents && table.inFull && `insurance ${insurance}`,
    !looks.length && absence && table.inFull && idle,
  ];
  setLines(holdings, notes.filter(Boolean), "span");
}

function lookOf(hand, seat, at, { view, waiting, results }) {
  const isHere = (turn) => turn?.seat === seat && turn.hand === at;
  const inTurn = isHere(view.turn);
  const points = hand.cards.length < 2 || hand.result === "blackjack" ? "" : hand.result ? String(hand.total) : total(hand);
  const stillIn = view.rules.turn_order === "rotation" && view.turn ? "still in" : "";
  const unsettled = waiting.some(isHere) ? "waits" : hand.finished ? (hand.doubled ? "doubled" : "stands") : inTurn ? "" : stillIn;
  const state = hand.result ? `${results[hand.result]}${hand.net_cents ? ` ${gain(hand.net_cents)}` : ""}` : unsettled;
  // Says why a beaten hand has lost less than its bet.
  const back = ["lose", "bust"].includes(hand.result) && hand.bet_cents + hand.net_cents;
  const spot = view.seats[seat].hands.at(-1).spot ? `#${hand.spot + 1} ` : "";
  const bet = `${spot}bet\u00a0${money(hand.bet_cents)}${hand.insured && spot ? " insured" : ""}${back ? `, ${money(back)}\u00a0back` : ""}`;
  const isCrowded = hand.result && !back && view.seats[seat].hands.length > 2;
  return { hand, inTurn, points, state, bet: isCrowded ? "" : bet };
}

function inBrief(looks, net) {
  const inTurn = looks.some((each) => each.inTurn);
  const whole = `${looks[0].points} ${inTurn ? "to play" : looks[0].state}`.trim();
  if (looks.length === 1 && (net === null || whole.length <= TILE_LETTERS)) return whole;
  const state = net !== null ? (net ? gain(net) : "even") : looks.every(({ hand }) => hand.finished) ? "done" : "to play";
  const each = `${looks.map(({ hand }) => hand.total).join(", ")}: ${state}`;
  return each.length <= TILE_LETTERS ? each : `${looks.length} hands: ${state}`;
}

function newHand() {
  const node = element("div", "hand");
  node.append(element("div", "cards"), element("p"));
  node.lastChild.append(element("span", "total"), element("span", "bet"));
  return node;
}

function drawHand(node, { hand, inTurn, points, state, bet }) {
  const [label, stakes] = node.lastChild.children;
  drawCards(node.firstChild, hand.cards);
  node.setAttribute("aria-current", inTurn);
  node.classList.toggle("finished", hand.finished && !hand.result);
  setText(label, `${points} ${state}`.trim());
  label.dataset.tone = toneOf(hand.net_cents);
  setText(stakes, bet);
}

/** Picks the number of columns that gives the hands the largest cards. */
function arrange(hands) {
  const many = hands.children.length;
  const size = (across) => Math.min(hands.clientWidth / across / HAND_SHAPE, hands.clientHeight / Math.ceil(many / across));
  const choices = Array.from({ length: many }, (_, at) => Math.ceil(many / (at + 1)));
  setVariables(hands, { across: choices.reduce((best, each) => (size(each) > size(best) ? each : best), many || 1) });
}

export function drawCards(parent, cards) {
  setVariables(parent, { count: cards.length });
  eachChild(parent, cards, () => element("span"), (node, card) => {
    if (node.dataset.card === card) return;
    const fresh = element("span", node.dataset.card === "??" ? "card turned" : "card");
    fresh.dataset.card = card;
    fresh.setAttribute("role", "img");
    fresh.setAttribute("aria-label", cardName(card));
    if (card !== "??") fresh.appendChild(element("span")).append(element("b", "", rankOf(card)), element("i", "", suitOf(card)), element("u", "", suitOf(card)));
    node.replaceWith(fresh);
  });
}
