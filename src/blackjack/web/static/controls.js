// The bottom of the page: what this player can do now, and nothing else.

import { $, eachChild, element, setText } from "./dom.js";
import { money, readMoney } from "./words.js";

const CHIPS = [1, 5, 25, 100, 500, 1000, 5000];
const PANELS = ["join", "betting", "insuring", "acting"];
const READING_MS = 300; // a tap sooner than this was meant for the buttons before

export class Controls {
  #state = null;
  #bet = null; // null while it is the usual one
  #subject = "";
  #opening;
  #ticker;

  /** `send` makes a request, and `join` asks for a seat. */
  constructor({ send, join }) {
    const onTurn = (fields) => this.#isOpen() && this.#attempt(() => send({ ...fields, seat: this.#state.seat, step: this.#state.view.step }));
    for (const button of document.querySelectorAll("[data-action]")) button.onclick = () => onTurn({ op: "act", action: button.dataset.action });
    $("insure").onclick = () => onTurn({ op: "insure", take: true });
    $("decline").onclick = () => onTurn({ op: "insure", take: false });
    $("hint").onclick = () => this.#attempt(() => this.#showHint(send));
    $("sit-out").onclick = () => this.#attempt(() => send({ op: "sit_out", seat: this.#state.seat }));
    $("clear").onclick = () => this.#setBet(0);
    $("deal").onclick = () => this.#isOpen() && this.#placeBet(send);
    $("join").onsubmit = (event) => {
      event.preventDefault();
      this.#attempt(() => join($("name").value, readMoney($("money").value)));
    };
    $("open-cashier").onclick = () => this.openCashier();
    const atCashier = (fields) => this.#attempt(async () => {
      await send({ ...fields(), seat: this.#state.seat });
      $("cashier").close();
    }, $("cashier-message"));
    for (const op of ["buy", "cash"]) $(op).onclick = () => atCashier(() => ({ op, cents: readMoney($("amount").value) }));
    $("amount").onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), $("buy").click());
    $("leave").onclick = () => confirm("Cash your chips and leave the table?") && atCashier(() => ({ op: "leave" }));
    document.addEventListener("keydown", pressShortcut);
  }

  /** While cards are being dealt there is nothing to press. */
  pause() {
    if (this.#state?.seat !== null) {
      for (const id of [...PANELS, "hint", "sit-out"]) $(id).hidden = true;
      setText($("prompt-text"), "");
    }
  }

  show(state) {
    this.#state = state;
    const { view, seat, about } = state;
    const [panel, prompt] = this.#choose(state);
    const subject = JSON.stringify([panel, view.round, view.turn, view.seats[seat]?.hands.length]);
    if (subject !== this.#subject) {
      this.#subject = subject;
      this.#guard();
      this.say("");
    }
    for (const id of PANELS) $(id).hidden = id !== panel;
    for (const button of document.querySelectorAll("[data-action]")) button.hidden = !view.legal.includes(button.dataset.action);
    $("hint").hidden = !(about.hints && (panel === "acting" || panel === "insuring"));
    const me = view.seats[seat];
    $("sit-out").hidden = panel !== "betting" || me.ready || state.away.includes(seat) || view.seats.filter((each) => each.seated).length < 2;
    if (panel === "betting") this.#drawBet();
    else $("cashier").close();
    if (panel === "join" && !$("money").value) $("money").value = money(about.usual_money_cents);
    setText($("prompt-text"), prompt);
    this.#runClock(state);
    // A button that goes away takes the keyboard's place with it.
    if (panel && panel !== "join" && !document.activeElement.offsetParent && !document.querySelector("dialog[open]")) {
      (panel === "betting" ? $("deal") : $("prompt")).focus({ preventScroll: true });
    }
  }

  say(text, tone = "bad") {
    setText($("message"), text);
    $("message").dataset.tone = tone;
  }

  openCashier() {
    const me = this.#state.view.seats[this.#state.seat];
    setText($("holdings"), `You have ${money(me.chips_cents)} in chips and ${money(me.money_cents)} in your wallet.`);
    setText($("cashier-message"), "");
    $("amount").value = money(Math.min(this.#state.about.usual_buy_in_cents, me.money_cents || me.chips_cents));
    $("cashier").showModal();
  }

  #guard() {
    const shut = (value) => ["betting", "insuring", "acting"].forEach((id) => $(id).setAttribute("aria-disabled", value));
    shut(true);
    clearTimeout(this.#opening);
    this.#opening = setTimeout(shut, READING_MS, false);
  }

  #isOpen() {
    return $("acting").getAttribute("aria-disabled") === "false";
  }

  #choose({ view, seat, prompt, away, waitingToJoin, farewell }) {
    if (seat === null) return waitingToJoin ? [null, "You will be seated when this round ends."] : ["join", farewell || "Take a seat, or just watch."];
    const me = view.seats[seat];
    if (view.turn?.seat === seat) return [view.phase === "insurance" ? "insuring" : "acting", prompt];
    const undecided = view.seats.flatMap((each, at) => (each.seated && !each.ready && !away.includes(at) ? [at] : []));
    const waitedFor = view.turn ? [view.turn.seat] : view.phase === "bet" ? view.to_bet : undecided;
    const waiting = waitedFor.length ? `Waiting for ${waitedFor.map((at) => view.seats[at].name).join(", ")}.` : "";
    if (view.phase !== "between" && !view.to_bet.includes(seat)) {
      return [null, away.includes(seat) ? "You are away. Tap anywhere to play again." : waiting];
    }
    const { least, most, broke } = this.#limits();
    if (broke) return ["betting", "You are out of money. Leave, and you can come back with more."];
    if (most < least) return ["betting", "Your chips are under the minimum bet. Without more you are out."];
    return ["betting", me.ready ? waiting : away.includes(seat) ? "You sit out until you bet." : "Place your bet."];
  }

  #limits() {
    const { view, seat } = this.#state;
    const me = view.seats[seat];
    const least = 100 * view.rules.min_bet;
    const most = 100 * Math.min(view.rules.max_bet ?? Infinity, Math.floor(me.chips_cents / 100));
    return { least, most, placed: me.next_bet_cents, broke: me.chips_cents + me.money_cents < least, bet: Math.min(this.#bet ?? me.next_bet_cents ?? me.last_bet_cents ?? least, most) };
  }

  #drawBet() {
    const { least, most, bet, placed, broke } = this.#limits();
    const first = Math.min(CHIPS.findLastIndex((chip) => 100 * chip <= least), CHIPS.length - 4);
    eachChild($("chips"), CHIPS.slice(Math.max(first - 1, 0)).slice(0, 5), () => element("button", "chip"), (button, chip) => {
      setText(button, chip < 1000 ? String(chip) : `${chip / 1000}k`);
      button.dataset.chip = chip;
      button.setAttribute("aria-label", `Add ${chip}`);
      button.disabled = bet + 100 * chip > most;
      button.onclick = () => this.#setBet(bet + 100 * chip);
    });
    setText($("deal"), broke ? "Leave the table" : most < least ? "Buy chips" : `${!placed ? "Bet" : placed === bet ? "You bet" : "Change to"} ${money(bet)}`);
    $("deal").disabled = placed === bet;
    $("open-cashier").hidden = this.#state.view.phase !== "between";
  }

  #setBet(cents) {
    this.#bet = cents;
    this.#drawBet();
  }

  #placeBet(send) {
    const { least, most, bet, broke } = this.#limits();
    if (broke) return this.#attempt(() => send({ op: "leave", seat: this.#state.seat }));
    if (most < least) return this.openCashier();
    return this.#attempt(async () => {
      await send({ op: this.#state.view.phase === "bet" ? "bet" : "ready", seat: this.#state.seat, cents: bet });
      this.#bet = null;
    });
  }

  async #showHint(send) {
    const { step } = this.#state.view;
    this.say("The coach is thinking…", "hint");
    const { text } = await send({ op: "hint" });
    this.say(step === this.#state.view.step ? text.join("\n") : "", "hint");
  }

  #runClock({ clock, arrivedAt }) {
    clearInterval(this.#ticker);
    $("clock").hidden = !clock;
    const tick = () => {
      const left = clock ? Math.max(clock.seconds_left - (performance.now() - arrivedAt) / 1000, 0) : 0;
      setText($("seconds"), clock ? `${Math.ceil(left)} s` : "");
      $("clock-bar").style.width = `${(100 * left) / (clock?.seconds ?? 1)}%`;
    };
    tick();
    if (clock) this.#ticker = setInterval(tick, 250);
  }

  async #attempt(action, place = null) {
    try {
      if (!place) this.say("");
      await action();
    } catch (error) {
      if (error.code === "stale_step") return; // a second tap on the same button
      if (place) setText(place, error.message);
      else this.say(error.message);
    }
  }
}

function pressShortcut(event) {
  if (event.repeat && event.target.tagName === "BUTTON" && event.key === "Enter") event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.tagName === "INPUT" || document.querySelector("dialog[open]")) return;
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")];
  buttons.find((button) => button.offsetParent && button.getAttribute("aria-keyshortcuts") === event.key.toLowerCase())?.click();
}
