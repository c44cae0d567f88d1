// What takes the place of the cards: a leaver's own record, and the result of a table that has closed.

import { $, eachChild, setLines, setText, setVariables } from "./dom.js";
import { drawPlaces } from "./table.js";
import { gain, isolated, money, upOrDown } from "./words.js";

const COLOURS = ["#f2c94c", "#56ccf2", "#ff8282", "#6fcf97", "#bb8cf5", "#ff9ff3", "#c8c8c8"];
const DEPARTURES = {
  left: "You left with",
  put_out: "Your chips were under the minimum bet, so you were cashed out with",
  removed: "The host cashed you out with",
};

/** `summary` is the server's word on how they played. */
export function drawBoard({ view, standings, ending }, you, summary) {
  const farewell = you?.departure ? [departureWords(you, view), ...summary] : [];
  $("board").hidden = !(ending || farewell.length);
  $("felt").classList.toggle("closed", Boolean(ending));
  $("ending").hidden = !ending;
  setLines($("farewell"), farewell);
  if (!ending) return;
  setText($("verdict"), isolated(ending.verdict, view));
  setLines($("moments"), ending.moments.map((line) => isolated(line, view)));
  drawPlaces($("totals"), standings, view);
  const race = ending.race.filter(({ rounds }) => rounds.at(-1) > 1);
  standings.forEach(({ name }, at) => setVariables($("totals").children[at], { line: COLOURS[race.findIndex((line) => line.name === name)] ?? "transparent" }));
  drawRace(race);
}

function departureWords(you, { match, seats }) {
  if (!match) return `${DEPARTURES[you.departure]} ${money(you.money_cents)}. You are ${upOrDown(you.net_cents)}.`;
  if (you.departure === "removed") return "The host took you out of the match.";
  if (you.departure === "put_out") return "You ran out of chips.";
  return match.resigned.some((at) => seats[at].name === you.name) ? "You resigned." : `You finished with ${money(you.money_cents)}.`;
}

function drawRace(race) {
  const plot = $("race");
  $("plot").hidden = !race.length;
  const all = race.flatMap(({ cents }) => cents);
  const [low, high, last] = [Math.min(0, ...all), Math.max(1, ...all), race[0]?.rounds.at(-1)];
  setLines($("amounts"), [high > 1 ? high : 0, low].map(gain));
  setLines($("rounds"), ["Start", `Round ${last}`]);
  const even = { rounds: [0, last], cents: [0, 0] };
  eachChild(plot, race.length ? [even, ...race] : [], () => document.createElementNS(plot.namespaceURI, "polyline"), (node, { rounds, cents }, at) => {
    node.setAttribute("points", rounds.map((round, step) => `${(100 * round) / last},${(100 * (high - cents[step])) / (high - low)}`).join(" "));
    // Each is thinner than the last, so that lines which coincide all show.
    if (at) setVariables(node, { line: COLOURS[at - 1], thickness: `${0.12 + 0.1 * (race.length - at)}em` });
  });
}
