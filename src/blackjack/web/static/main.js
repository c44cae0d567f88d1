// Ties the connection to the table and the controls. The page holds no rules: the server decides everything.

import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { Dealing } from "./dealing.js";
import { $, element, on, setText } from "./dom.js";
import { Player } from "./player.js";
import { drawTable } from "./table.js";

const LOG_LINES = 200;

let about = null;
let shown = null; // the push that is on screen

const connection = new Connection({ onPush, onTrouble: (text) => setText($("connection"), text) });
const send = (fields) => connection.request(fields);
const player = new Player({ send, onChange: redraw, onRefused: (error) => controls.say(error.message) });
const controls = new Controls({ send, player });
const dealing = new Dealing({ onStep, onSettled });

function onPush(push) {
  push.arrivedAt = performance.now();
  setText($("warning"), push.warning);
  dealing.add(push);
  player.follow(push);
}

function onStep(view) {
  controls.pause();
  draw(view);
}

function onSettled(push) {
  shown = push;
  setText($("standings"), push.standings);
  document.body.classList.toggle("match", Boolean(push.view.match));
  if (push.about && !push.view.round) $("log-lines").replaceChildren();
  if (push.about) describe((about = push.about));
  tell(push.account);
  redraw();
}

function draw(view) {
  drawTable(view, { mySeat: player.seatIn(view), away: shown.away, earlierNet: player.you?.earlier_net_cents, results: about.results });
}

function redraw() {
  if (!shown) return;
  draw(shown.view);
  if (dealing.busy) controls.pause();
  else controls.show({ ...shown, ...player, seat: player.seatIn(shown.view), about });
}

function describe({ title, rules }) {
  setText($("title"), title);
  setText($("last-said"), title);
  $("rule-list").replaceChildren(...rules.flatMap(([label, words]) => [element("dt", "", label), element("dd", "", words)]));
}

function tell(account) {
  if (account.length) setText($("last-said"), account.at(-1));
  for (const [list, tag] of [[$("log-lines"), "li"], [$("spoken"), "p"]]) {
    list.append(...account.map((line) => element(tag, "", line)));
    while (list.children.length > LOG_LINES) list.firstChild.remove();
  }
}

$("name").value = localStorage.name ?? "";
for (const kind of ["pointerdown", "keydown"]) {
  on(document, kind, (event) => !event.repeat && shown?.away.includes(player.you?.seat) && player.claim());
}
on($("felt"), "click", () => dealing.hurry());
on(document, "keydown", () => dealing.hurry());
on($("open-rules"), "click", () => $("rules").showModal());
on($("open-log"), "click", () => {
  $("log").showModal();
  $("log-lines").scrollTop = $("log-lines").scrollHeight;
});
