// Ties the connection to the table and the controls. The page holds no rules: the server decides everything.

import { drawBoard } from "./board.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { Dealing } from "./dealing.js";
import { $, element, on, setLines, setText } from "./dom.js";
import { Gate } from "./gate.js";
import { showFailure, wireMoves } from "./moves.js";
import { clearNotices, tell } from "./notices.js";
import { Player } from "./player.js";
import { recall, tab } from "./storage.js";
import { drawTable, layout, layoutChanges } from "./table.js";
import { isolated } from "./words.js";

const LOG_LINES = 200;
const LAST_LOOK_MS = 4000; // at the last hands, before the result takes their place

let about = null;
let shown = null; // the last push that has been dealt out
let moment = null; // the view on the felt, which runs ahead of it during a deal
let link = "down";
let account = [];
let missedSome = true; // the page has not been in sight, or in touch, all along
let lookUntil = 0;
let summary = { of: "", lines: [] };

const connection = new Connection({ onPush, onState });
const gate = new Gate({ onChange: redraw, onFailure: showFailure });
const player = new Player({ connection, onChange: redraw });
const controls = new Controls(gate);
const dealing = new Dealing({ onStep, onSettled });

function onState(state, reason = "") {
  link = state;
  if (state !== "up") [player.isKnown, missedSome] = [false, true];
  setText($("connection"), reason);
  redraw();
}

function onPush(push) {
  push.arrivedAt = performance.now();
  setText($("warning"), push.warning);
  dealing.add(push);
  player.follow(push).catch(showFailure);
}

function onStep(view) {
  moment = view;
  redraw();
}

function onSettled(push) {
  [shown, moment] = [push, push.view];
  if (push.about) describe((about = push.about));
  account = [...account, ...push.account].slice(-LOG_LINES);
  setLines($("log-lines"), account.map((line) => isolated(line, moment)), "li");
  $("spoken").append(...push.spoken.map((line) => element("p", "", line)));
  while ($("spoken").children.length > LOG_LINES) $("spoken").firstChild.remove();
  if (push.ending && push.events.some(({ event }) => event === "round_ended")) {
    lookUntil = performance.now() + LAST_LOOK_MS;
    setTimeout(redraw, LAST_LOOK_MS + 1);
  }
  if (push.view.phase !== "between" && ($("cashier").open || $("leaving").open)) {
    closeDialogs();
    tell("The round has begun. The cashier and the door open again when it ends.");
  }
  redraw();
}

function describe({ title, rules, recent }) {
  account = recent;
  setText($("title"), title);
  $("rule-list").replaceChildren(...rules.flatMap(([label, words]) => [element("dt", "", label), element("dd", "", words)]));
}

function tableNow() {
  const bettor = moment.match && moment === shown.view ? moment.to_bet[0] : null;
  return { ...shown, view: moment, mySeat: player.seatIn(moment), bettor, results: about.results, lastSaid: account.at(-1) ?? "" };
}

function redraw() {
  const { body } = document;
  body.dataset.layout = layout();
  const isWatching = Boolean(tab.get("watching")) && link !== "code";
  body.classList.toggle("watching", isWatching);
  $("open-join").hidden = !isWatching;
  if (link === "code") return controls.show({ needsCode: true, mySeat: null }, false);
  if (!shown) return;
  const isLooking = performance.now() < lookUntil;
  const table = tableNow();
  if (isLooking) table.mySeat = moment.seats.findIndex(({ name }) => name === player.you?.name);
  if (table.mySeat === -1) table.mySeat = null;
  body.classList.toggle("match", Boolean(moment.match));
  drawTable(table);
  drawBoard(isLooking || dealing.busy ? { ...shown, ending: null } : shown, isLooking || dealing.busy ? null : player.you, summary.lines);
  const isSettled = !dealing.busy && !isLooking && (player.isKnown || link !== "up");
  controls.show(isSettled ? { ...table, ...player, about, isWatching } : null, link === "up" && player.isKnown);
  if (isSettled && player.isKnown && !document.hidden) {
    player.saw(shown, missedSome);
    missedSome = false;
    askForSummary();
  }
}

/** Once for each time that the player has left. */
function askForSummary() {
  const { you } = player;
  const of = you?.departure ? JSON.stringify([you.name, you.money_cents, you.net_cents]) : "";
  if (of === summary.of) return;
  const asked = (summary = { of, lines: [] });
  const show = (lines) => ((asked.lines = lines), redraw());
  if (of) connection.request({ op: "summary" }).then(({ text }) => show(text), ({ code, message }) => (code === "lost" ? (asked.of = "") : show([message])));
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  gate.changed();
}

function enlarge({ target }) {
  const seat = target.closest("#others .seat");
  if (dealing.busy || !seat) return dealing.hurry();
  $("enlarged").dataset.seat = seat.dataset.seat;
  openDialog("close-up");
}

function openDialog(id) {
  $(id).showModal();
  gate.changed();
  redraw();
}

wireMoves({ connection, gate, controls, player, watch: (value) => tab.set("watching", value) });
for (const button of document.querySelectorAll(".back")) gate.button(button, closeDialogs);
on($("dismiss"), "click", () => (clearNotices(), gate.changed()));
on($("felt"), "click", enlarge);
on($("felt"), "keydown", (event) => event.key === "Enter" && (event.preventDefault(), enlarge(event)));
on($("open-rules"), "click", () => (openDialog("rules"), $("rule-list").parentNode.scrollTo(0, 0)));
on($("open-log"), "click", () => (openDialog("log"), $("log-lines").lastChild?.scrollIntoView()));
on(document, "keydown", () => dealing.hurry());
on(document, "visibilitychange", () => ((missedSome = true), redraw()));
for (const query of layoutChanges) on(query, "change", redraw);
$("name").value = recall("name") ?? "";
redraw();
