// Ties the connection to the table and the controls. The page holds no rules: the server decides everything.

import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { Dealing } from "./dealing.js";
import { $, element, setText } from "./dom.js";
import { drawTable } from "./table.js";
import { gain, money } from "./words.js";

const LOG_LINES = 200;

let seat = null;
let about = null;
let shown = null; // the push that is on screen
let waitingToJoin = null;
let farewell = "";

const connection = new Connection({ onPush, onTrouble: (text) => setText($("connection"), text) });
const send = (fields) => connection.request(fields);
const controls = new Controls({ send, join });
const dealing = new Dealing({ onStep, onSettled });

function onPush(push) {
  push.arrivedAt = performance.now();
  dealing.add(push);
  if (push.about) claim();
  if (waitingToJoin && !["bet", "insurance", "play"].includes(push.view.phase)) {
    const [name, cents] = waitingToJoin;
    waitingToJoin = null;
    join(name, cents).catch((error) => (redraw(), controls.say(error.message)));
  }
}

/** A tab keeps its own token, so two can play in one browser. A new tab picks up the last one. */
async function claim() {
  const held = () => sessionStorage.token ?? localStorage.token;
  const token = held();
  if (!token) return;
  try {
    seat = (await send({ op: "claim", token })).seat;
    sessionStorage.token = token;
  } catch (error) {
    // A join may have brought a new token while this one was being refused.
    if (error.code !== "bad_token" || token !== held()) return;
    if (seat !== null) farewell = "This is a new table, or your seat has gone. Take a seat.";
    seat = null;
    delete sessionStorage.token;
    if (localStorage.token === token) delete localStorage.token;
  }
  redraw();
}

async function join(name, cents) {
  try {
    const reply = await send({ op: "join", name, money_cents: cents });
    [seat, farewell] = [reply.seat, ""];
    sessionStorage.token = localStorage.token = reply.token;
    localStorage.name = name;
    const me = reply.view.seats[seat];
    // With chips in hand a newcomer cannot be put out by a round that starts at once.
    if (!me.chips_cents && me.money_cents && reply.view.phase === "between") {
      await send({ op: "buy", seat, cents: Math.min(about.usual_buy_in_cents, me.money_cents) });
    }
  } catch (error) {
    if (error.code !== "wrong_phase") throw error;
    waitingToJoin = [name, cents];
  }
  redraw();
}

function onStep(view) {
  controls.pause();
  drawTable(view, seat, shown.away);
}

function onSettled(push) {
  shown = push;
  if (push.about) describe((about = push.about));
  const me = push.view.seats[seat];
  const left = push.events.findLast((event) => ["left", "joined"].includes(event.event) && event.seat === seat);
  if (me && left?.event === "left") {
    farewell = `${left.put_out ? "Your chips ran out, and you" : "You"} left with ${money(me.money_cents)} (${gain(me.net_cents)}).`;
    $("money").value = me.money_cents ? money(me.money_cents) : "";
    seat = null;
  }
  tell(push.account);
  redraw();
}

function redraw() {
  if (!shown) return;
  // A seat can be given before the push that shows it has been dealt out.
  const visible = shown.view.seats[seat] ? seat : null;
  drawTable(shown.view, visible, shown.away);
  if (dealing.busy) controls.pause();
  else controls.show({ ...shown, seat: visible, about, waitingToJoin, farewell });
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
  document.addEventListener(kind, (event) => !event.repeat && shown?.away.includes(seat) && claim());
}
$("felt").onclick = () => dealing.hurry();
document.addEventListener("keydown", () => dealing.hurry());
$("open-rules").onclick = () => $("rules").showModal();
$("open-log").onclick = () => {
  $("log").showModal();
  $("log-lines").scrollTop = $("log-lines").scrollHeight;
};
