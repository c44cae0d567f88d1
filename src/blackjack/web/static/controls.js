// The bottom of the page: shows the panel that is due, and keeps its buttons dead whenever a tap could do harm.

import { Betting } from "./betting.js";
import { $, eachChild, element, on, setText } from "./dom.js";
import { clearNotices } from "./notices.js";
import { questionFor } from "./questions.js";
import { money } from "./words.js";

const KEEPS_FOCUS = { betting: "deal", return: "sit-again", recover: "code", entry: "join-code" };

export class Controls {
  panel = null;
  state = null; // that the buttons on show are for
  betting;
  #gate;
  #subject = "";
  #ticker;

  constructor(gate) {
    [this.#gate, this.betting] = [gate, new Betting(gate)];
    on(document, "keydown", pressShortcut);
  }

  /** With no `state`, the cards are being dealt. The buttons are `live` while the server can hear them. */
  show(state, live) {
    if (!this.#gate.isHeld && state) this.#put(state);
    if (this.#gate.isDrummed) setText($("prompt-text"), "Stop tapping, and the buttons come back.");
    $("prompt").style.visibility = state || this.state?.mySeat === null ? "" : "hidden";
    for (const button of document.querySelectorAll("#panels button, dialog button")) {
      const isUnheard = !live && !button.matches("#entry *, .back");
      const isOutdated = !state && button.matches(":is(#betting, #acting, #insuring) *");
      button.setAttribute("aria-disabled", !this.#gate.isOpen || isUnheard || isOutdated || button.matches(".off"));
    }
  }

  #put(state) {
    const { view, mySeat } = (this.state = state);
    const [panel, prompt] = state.needsCode ? ["entry", "This table has another join code. The host's screen shows it."] : questionFor(state);
    // What is typed into a form stays while the others play on.
    const ownTurn = ["acting", "insuring"].includes(panel) && [view.step, view.turn];
    const subject = JSON.stringify([panel, ownTurn, panel === "betting" && view.round]);
    if (subject !== this.#subject) {
      this.#subject = subject;
      if (panel) this.#gate.changed();
      if (panel !== this.panel) this.#open(panel, state);
      clearNotices("hint");
    }
    this.panel = panel;
    for (const each of $("panels").children) each.hidden = each.id !== panel;
    setText($("prompt-text"), prompt);
    for (const button of document.querySelectorAll(".hint")) button.hidden = !state.about?.hints;
    if (panel === "acting") drawActions(state);
    if (panel === "betting") {
      const me = view.seats[mySeat];
      this.betting.show(state.limits.find(({ seat }) => seat === mySeat), me);
      $("undo").hidden = !me.ready || view.phase !== "between";
      $("sit-out").hidden = !$("undo").hidden || Boolean(view.match);
      $("sit-out").classList.toggle("off", state.away.includes(mySeat));
      $("open-cashier").classList.toggle("off", view.phase !== "between");
    }
    this.#runClock(state);
    // A button that goes away takes the keyboard's place with it.
    const isLost = !document.activeElement.offsetParent || document.activeElement === $("prompt");
    if (panel && panel !== "join" && isLost && !document.querySelector("dialog[open]")) $(KEEPS_FOCUS[panel] ?? "prompt").focus({ preventScroll: true });
  }

  #open(panel, { about, you }) {
    if (panel === "join") $("money").value ||= about.usual_money_cents / 100;
    if (panel === "recover") $("code").value = "";
    if (panel === "return") {
      $("extra").value = you.can_go_on ? "" : about.usual_money_cents / 100;
      $("extra").dispatchEvent(new Event("input"));
    }
  }

  /** Only the player's own time stands out. */
  #runClock({ clock, arrivedAt, mySeat }) {
    clearInterval(this.#ticker);
    const own = clock?.each_left[clock.seats.indexOf(mySeat)];
    const tick = () => {
      const left = Math.ceil(Math.max((own ?? clock?.seconds_left) - (performance.now() - arrivedAt) / 1000, 0));
      const isWaiting = $("prompt-text").textContent.startsWith("Waiting");
      setText($("seconds"), own !== undefined ? `${left} s` : clock && isWaiting ? `(${left} s)` : "");
    };
    $("seconds").className = own === undefined ? "" : "own";
    tick();
    if (clock) this.#ticker = setInterval(tick, 250);
  }
}

function drawActions({ view, buys }) {
  for (const button of document.querySelectorAll("[data-action]")) {
    const cents = buys[button.dataset.action];
    button.hidden = !view.offered.includes(button.dataset.action);
    eachChild(button, cents ? [`buys ${money(cents)}`] : [], () => element("small"), setText);
  }
}

function pressShortcut(event) {
  if (event.repeat && ["Enter", " "].includes(event.key) && event.target.tagName !== "INPUT") event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.tagName === "INPUT" || document.querySelector("dialog[open]")) return;
  const buttons = [...document.querySelectorAll(".panel:not([hidden]) [aria-keyshortcuts]:not([hidden])")];
  buttons.find((button) => button.offsetParent && button.getAttribute("aria-keyshortcuts") === event.key.toLowerCase())?.click();
}
