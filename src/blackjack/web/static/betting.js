// The bet that this player is putting together, within the limits that the server sends.

import { $, eachChild, element, setText } from "./dom.js";
import { tell } from "./notices.js";
import { count, stake } from "./words.js";

const CHIPS = [1, 5, 25, 100, 500, 1000, 5000];

export class Betting {
  #gate;
  #limits;
  #named = null; // the bet that the table already has for the next round
  #made = {}; // the last bet that this page sent
  #chosen = {}; // what the player has changed of that, or of the usual bet

  constructor(gate) {
    this.#gate = gate;
    gate.button($("clear"), () => this.#choose({ cents: 0 }), { light: true });
    gate.button($("spots"), () => this.#nextSpots(), { light: true });
  }

  get bet() {
    const { usual_cents, usual_spots, most_cents } = this.#limits;
    const { cents, spots } = { cents: usual_cents, spots: usual_spots, ...this.#named, ...this.#chosen };
    if (this.#isNamed(cents, spots)) return this.#named;
    const possible = Math.max(Math.min(spots, most_cents.length), 1);
    return { cents: Math.min(cents, this.#most(possible)), spots: possible };
  }

  /** A bet that is taken back is there to be changed. */
  keep() {
    this.#chosen = { ...this.#made };
  }

  placed() {
    this.#made = this.bet;
    this.#chosen = {};
  }

  /** A button that can do nothing is marked `off`. */
  show(limits, me) {
    this.#limits = limits;
    this.#named = me.next_bet_cents ? { cents: me.next_bet_cents, spots: me.next_spots } : null;
    const { least_cents, most_cents, can_go_on } = limits;
    const { cents, spots } = this.bet;
    if (most_cents.length && this.#chosen.spots > spots) {
      this.#chosen.spots = spots;
      tell(`You can have only ${count(spots, "spot")} now.`, { kind: "spots" });
    }
    const first = Math.min(CHIPS.findLastIndex((chip) => 100 * chip <= least_cents), CHIPS.length - 4);
    eachChild($("chips"), CHIPS.slice(Math.max(first - 1, 0)).slice(0, 5), () => this.#newChip(), (button, chip) => {
      setText(button.firstChild, chip < 1000 ? String(chip) : `${chip / 1000}k`);
      button.dataset.chip = chip;
      button.setAttribute("aria-label", `Add ${chip}`);
      button.classList.toggle("off", cents + 100 * chip > this.#most(spots));
    });
    setText($("spots"), count(spots, "spot"));
    for (const id of ["spots", "clear"]) $(id).classList.toggle("off", !most_cents.length);
    const [isNamed, isShort] = [this.#isNamed(cents, spots), most_cents.length > 0 && cents < least_cents];
    const verb = isNamed ? "You bet" : this.#named ? "Change to" : "Bet";
    const words = isShort ? `${stake(cents, 1)}: at least ${stake(least_cents, 1)}` : `${verb} ${stake(cents, spots)}`;
    setText($("deal"), !can_go_on ? "Leave the table" : !most_cents.length ? "Buy chips" : words);
    $("deal").classList.toggle("off", isNamed || isShort);
  }

  #isNamed(cents, spots) {
    return cents === this.#named?.cents && spots === this.#named.spots;
  }

  #most(spots) {
    return this.#limits.most_cents.slice(0, spots).at(-1) ?? 0;
  }

  #choose(change) {
    Object.assign(this.#chosen, change);
    this.#gate.onChange();
  }

  #nextSpots() {
    const { most_cents, most_spots } = this.#limits;
    const { spots } = this.bet;
    if (spots > 1 || most_cents.length > 1) this.#choose({ spots: spots < most_cents.length ? spots + 1 : 1 });
    else tell(most_spots > 1 ? "You have too few chips for a second spot." : "The other players have all the other spots.");
  }

  #newChip() {
    const button = element("button", "chip");
    button.append(element("span"));
    this.#gate.button(button, () => this.#choose({ cents: this.bet.cents + 100 * button.dataset.chip }), { light: true });
    return button;
  }
}
