// The bottom of the page: what this player can do now, and nothing else.

import { Betting } from "./betting.js";
import { $, eachChild, element, on, setText } from "./dom.js";
import { money, upOrDown } from "./words.js";

const GUARDED = ["return", "betting", "insuring", "acting"];
const PANELS = ["join", "recover", ...GUARDED];
const DEPARTURES = {
  left: "You left with",
  put_out: "Your chips were under the minimum bet, so you were cashed out with",
  removed: "The host cashed you out with",
};
const READING_MS = 300; // a tap sooner than this was meant for the buttons before
const TYPING_MS = 100; // a held key must not flood the server

export class Controls {
  #state = null;
  #betting = new Betting({ say: (text) => this.say(text) });
  #centsIn;
  #subject = "";
  #opening;
  #ticker;
  #typing;

  /** `send` makes a request, and `player` asks for a seat. */
  constructor({ send, player }) {
    this.#centsIn = async (field) => (await send({ op: "amount", text: field.value })).cents;
    const click = (id, action) => on($(id), "click", action);
    const submit = (id, action) => on($(id), "submit", (event) => (event.preventDefault(), action()));
    const onTurn = (fields) => this.#isOpen() && this.#attempt(() => send({ ...fields, seat: this.#state.seat, step: this.#state.view.step }));
    for (const button of document.querySelectorAll("[data-action]")) on(button, "click", () => onTurn({ op: "act", action: button.dataset.action, buy: true }));
    click("insure", () => onTurn({ op: "insure", take: true }));
    click("decline", () => onTurn({ op: "insure", take: false }));
    click("hint", () => this.#attempt(() => this.#showHint(send)));
    click("sit-out", () => this.#attempt(() => send({ op: "sit_out", seat: this.#state.seat })));
    click("deal", () => this.#isOpen() && this.#placeBet(send));

    submit("join", () => this.#attempt(async () => player.join($("name").value, await this.#centsIn($("money")))));
    submit("recover", () => this.#attempt(() => player.recover($("code").value).catch(retype($("code")))));
    submit("return", () => this.#isOpen() && this.#attempt(async () => player.join(player.you.name, await this.#moneyOnReturn(player.you))));
    on($("extra"), "input", () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.#drawReturn(player.you), TYPING_MS);
    });
    click("not-me", () => startOver(player));
    click("someone-else", () => this.#isOpen() && startOver(player));

    let isUnderWay = false; // a second tap on a slow link must not buy again
    const atCashier = async (fields) => {
      if (isUnderWay) return;
      isUnderWay = true;
      await this.#attempt(async () => {
        await send({ ...(await fields()), seat: this.#state.seat });
        $("cashier").close();
      }, $("cashier-message"));
      isUnderWay = false;
    };
    const exchange = (op) => atCashier(async () => ({ op, cents: await this.#centsIn($("amount")) }));
    click("open-cashier", () => this.openCashier());
    submit("exchange", () => exchange("buy"));
    click("cash", () => exchange("cash"));
    click("leave", () => confirm("Cash your chips and leave the table?") && atCashier(() => ({ op: "leave" })));

    // Typing replaces a suggested amount, and does not add digits to it.
    for (const id of ["money", "extra", "amount"]) on($(id), "focus", () => $(id).select());
    on(document, "keydown", pressShortcut);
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
    // What is typed into a form, and why it was refused, stays while the others play on.
    const subject = JSON.stringify(seat === null ? panel : [panel, view.round, view.turn, view.seats[seat].hands.length]);
    const isNew = subject !== this.#subject;
    if (isNew) {
      this.#subject = subject;
      this.#guard();
      this.say("");
    }
    for (const id of PANELS) $(id).hidden = id !== panel;
    drawActions(state);
    $("hint").hidden = !(about.hints && (panel === "acting" || panel === "insuring" || (panel === "betting" && view.match)));
    const me = view.seats[seat];
    $("sit-out").hidden = panel !== "betting" || me.ready || state.away.includes(seat) || view.seats.filter((each) => each.seated).length < 2;
    if (panel === "betting") this.#betting.show(this.#limits(), me);
    else $("cashier").close();
    $("open-cashier").hidden = view.phase !== "between";
    if (panel === "join" && !$("money").value) $("money").value = money(about.usual_money_cents);
    if (panel === "return" && isNew) {
      $("extra").value = state.you.can_go_on ? "" : money(about.usual_money_cents);
      setText($("sit-again"), "Sit down");
      this.#drawReturn(state.you);
    }
    if (panel === "recover" && isNew) $("code").value = "";
    setText($("prompt-text"), prompt);
    this.#runClock(state);
    // A button that goes away takes the keyboard's place with it.
    if (panel && panel !== "join" && !document.activeElement.offsetParent && !document.querySelector("dialog[open]")) {
      $({ betting: "deal", return: "sit-again", recover: "code" }[panel] ?? "prompt").focus({ preventScroll: true });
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
    const shut = (value) => GUARDED.forEach((id) => $(id).setAttribute("aria-disabled", value));
    shut(true);
    clearTimeout(this.#opening);
    this.#opening = setTimeout(shut, READING_MS, false);
  }

  #isOpen() {
    return $("acting").getAttribute("aria-disabled") === "false";
  }

  #choose(state) {
    const { view, seat, prompt, away } = state;
    if (seat === null) return chooseWayIn(state);
    const me = view.seats[seat];
    if (view.turn?.seat === seat) return [view.phase === "insurance" ? "insuring" : "acting", prompt];
    const undecided = view.seats.flatMap((each, at) => (each.seated && !each.ready && !away.includes(at) ? [at] : []));
    const waitedFor = view.turn ? [view.turn.seat] : view.match ? view.to_bet.slice(0, 1) : view.phase === "bet" ? view.to_bet : undecided;
    const waiting = waitedFor.length ? `Waiting for ${waitedFor.map((at) => view.seats[at].name).join(", ")}.` : "";
    const limits = this.#limits();
    if (!limits) {
      return [null, away.includes(seat) ? "You are away. Tap anywhere to play again." : waiting];
    }
    if (view.match && !view.round) return ["betting", "Bet once everyone has sat down: nobody can join after the deal."];
    if (!limits.can_go_on) return ["betting", "You are out of money. Leave, and you can come back with more."];
    if (!limits.most_cents.length) return ["betting", "Your chips are under the minimum bet. Without more you are out."];
    if (me.next_spots > limits.most_spots) return ["betting", `${waiting} A newcomer may need one of your spots.`];
    return ["betting", me.ready ? waiting : away.includes(seat) ? "You sit out until you bet." : "Place your bet."];
  }

  #limits() {
    return this.#state.limits.find(({ seat }) => seat === this.#state.seat);
  }

  #placeBet(send) {
    const { seat, most_cents, can_go_on } = this.#limits();
    if (!can_go_on) return this.#attempt(() => send({ op: "leave", seat }));
    if (!most_cents.length) return this.openCashier();
    return this.#attempt(async () => {
      await send({ op: this.#state.view.phase === "bet" ? "bet" : "ready", seat, ...this.#betting.bet });
      this.#betting.placed();
    });
  }

  async #drawReturn(you) {
    const typed = $("extra").value;
    // Pressing the button says what is wrong with an amount.
    const words = await this.#moneyOnReturn(you).then((cents) => (this.#state.view.match ? "Sit down" : `Sit down with ${money(cents)}`), () => "Sit down");
    if (typed === $("extra").value) setText($("sit-again"), words);
  }

  async #moneyOnReturn(you) {
    return you.money_cents + ($("extra").value.trim() ? await this.#centsIn($("extra")) : 0);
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

function chooseWayIn({ view, you, waiting, heldName, farewell }) {
  if (waiting) return [null, "You will be seated when this round ends."];
  if (heldName) return ["recover", `The name ${heldName} is taken. If it is yours, ask the host for a code.`];
  if (!you) return ["join", farewell || "Take a seat, or just watch."];
  if (!you.departure) return [null, ""];
  if (view.match) return view.phase === "closed" || !view.round ? ["return", "Play another match?"] : [null, "You are out of this match."];
  return ["return", `${DEPARTURES[you.departure]} ${money(you.money_cents)}. You are ${upOrDown(you.net_cents)}.`];
}

function drawActions({ view, buys }) {
  for (const button of document.querySelectorAll("[data-action]")) {
    const cents = buys[button.dataset.action];
    button.hidden = !view.offered.includes(button.dataset.action);
    eachChild(button, cents ? [`buys ${money(cents)} in chips`] : [], () => element("small"), setText);
  }
}

function startOver(player) {
  player.forget();
  $("name").focus();
  $("name").select();
}

const retype = (field) => (error) => {
  field.focus();
  field.select();
  throw error;
};

function pressShortcut(event) {
  if (event.repeat && event.key === "Enter") event.preventDefault(); // or a held key would open the cashier and buy
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.tagName === "INPUT" || document.querySelector("dialog[open]")) return;
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")];
  buttons.find((button) => button.offsetParent && button.getAttribute("aria-keyshortcuts") === event.key.toLowerCase())?.click();
}
