// Draws the felt: the dealer, the seats in the layout that the screen has room for, and the standings.

import { $, eachChild, element, setText, setVariables } from "./dom.js";
import { drawCards, drawSeat, newSeat, roundNet } from "./seat.js";
import { gain, isolated, money, ordinal, toneOf, total } from "./words.js";

const WIDE = matchMedia("(min-width: 900px) and (min-height: 500px) and (min-aspect-ratio: 6/5)");
const SIDEWAYS = matchMedia("(min-aspect-ratio: 6/5) and (min-width: 420px)");

export const layoutChanges = [WIDE, SIDEWAYS];
export const layout = () => (WIDE.matches ? "wide" : SIDEWAYS.matches ? "sideways" : "upright");

/** `table` is a push, with `mySeat`, the `results` words, and the view of the moment. */
export function drawTable(table) {
  const { view, mySeat, stage } = table;
  const isWide = layout() === "wide";
  setText($("round"), stage || (view.round ? `Round ${view.round}` : ""));
  $("round").classList.toggle("last", stage === stage.toUpperCase() && Boolean(stage));
  drawCards($("dealer-cards"), view.dealer.cards);
  setText($("dealer-total"), dealerTotal(view.dealer));

  const shown = [...view.seats.keys()].filter((at) => view.seats[at].seated || view.seats[at].hands.length);
  const others = shown.filter((at) => isWide || at !== mySeat);
  eachChild($("mine"), isWide || mySeat === null ? [] : [mySeat], newSeat, (node, at) => drawSeat(node, at, { ...table, inFull: true }));
  eachChild($("others"), others, newTile, (node, at, place) => {
    drawSeat(node, at, { ...table, inFull: isWide });
    const middle = (others.length - 1) / 2;
    const share = Math.min(Math.ceil(view.seats[at].hands.length / 2), 3) + (view.seats[at].hands.length === 2) * 0.5 || 1;
    setVariables(node, { share: share + (at === mySeat) * 0.3, rise: middle > 0.5 ? ((place - middle) / middle) ** 2 : 0.5 });
  });
  const across = Math.min(others.length === 4 ? 2 : others.length, mySeat === null && layout() === "sideways" ? 4 : 3) || 1;
  const down = Math.ceil(others.length / across);
  setVariables(document.body, { across, down, tiles: `${down * 1.25}fr` });
  $("felt").classList.toggle("unseated", mySeat === null);
  drawPlaces($("places"), view.round ? table.standings : [], view);
  drawNews(table);
  if ($("close-up").open) drawCloseUp(table);
}

function drawCloseUp(table) {
  const numbers = [Number($("enlarged").dataset.seat)].filter((at) => table.view.seats[at]);
  eachChild($("enlarged"), numbers, newSeat, (node, at) => drawSeat(node, at, { ...table, inFull: true }));
}

export function drawPlaces(list, standings, view) {
  eachChild(list, standings, () => element("li"), (node, { name, place, cents, resigned }) => {
    const figure = resigned ? "resigned" : view.match ? money(cents) : gain(cents);
    eachChild(node, [ordinal(place), name, figure], () => element("span"), setText);
    node.className = place === 1 ? "first" : "";
  });
}

function newTile() {
  return Object.assign(newSeat(), { tabIndex: 0 });
}

function dealerTotal(dealer) {
  if (dealer.blackjack) return "Blackjack!";
  if (dealer.bust) return `${dealer.total} Bust!`;
  if (!dealer.total) return "";
  const shown = dealer.soft && dealer.total === 11 ? "ace" : total(dealer);
  return dealer.cards.includes("??") ? `shows ${shown}${dealer.stood ? ", stands" : ""}` : shown;
}

/** After a round each person reads their own result. Before that, the last thing that happened. */
function drawNews({ view, mySeat, lastSaid }) {
  const net = mySeat === null ? null : roundNet(view.seats[mySeat]);
  const isOver = view.dealer.total > 0 && ["between", "closed"].includes(view.phase);
  const { blackjack, bust, total: points } = view.dealer;
  const dealers = isOver ? `The dealer ${blackjack ? "has blackjack" : bust ? `busts with ${points}` : `has ${points}`}.` : "";
  const own = net === null ? "" : net ? `You ${net > 0 ? "win" : "lose"} ${money(Math.abs(net))}.` : "You break even.";
  setText($("said"), isOver ? `${own} ${dealers}`.trim() : isolated(lastSaid, view) || (view.seats.length ? "" : "Nobody has sat down yet."));
  if (isOver && own) $("said").dataset.tone = toneOf(net);
  else delete $("said").dataset.tone;
}
