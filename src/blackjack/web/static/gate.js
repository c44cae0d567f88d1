// One tap, one action. Every button goes through here.
//
// After a press, all buttons are dead until its work is done and the finger has rested. New buttons are shown
// only then, and are dead for a moment too. A tap on a dead button starts the rest anew.

import { on } from "./dom.js";

const REST_MS = 650;
const KEY_REST_MS = 350;
const READING_MS = 300; // a tap sooner than this was meant for what was there before

export class Gate {
  #working = 0;
  #restsAt = 0;
  #readAt = 0;
  #touchedWhileShut = false;
  #deadTaps = 0;
  #timer;

  /** `onChange` is called whenever the gate may have opened or shut. */
  constructor({ onChange, onFailure }) {
    Object.assign(this, { onChange, onFailure });
    on(document, "pointerdown", ({ target }) => {
      this.#touchedWhileShut = !this.isOpen;
      if (this.isOpen) this.#deadTaps = 0;
      else if (target.closest("#panels, dialog button")) {
        this.#deadTaps++;
        this.#rest(REST_MS);
        onChange();
      }
    });
  }

  /** Whether the buttons must stay as they are. */
  get isHeld() {
    return this.#working > 0 || performance.now() < this.#restsAt;
  }

  /** Whether only the finger keeps them so, and it has gone on for more than a double tap. */
  get isDrummed() {
    return this.isHeld && !this.#working && this.#deadTaps > 1;
  }

  get isOpen() {
    return !this.isHeld && performance.now() >= this.#readAt;
  }

  /** Other buttons, or another question, have been put up. */
  changed() {
    this.#deadTaps = 0;
    this.#readAt = performance.now() + READING_MS;
    this.#wake();
  }

  /** A `light` press changes nothing at the table, and may be repeated at once. */
  button(node, action, { light = false } = {}) {
    on(node, "click", (event) => {
      event.preventDefault(); // a form's button is pressed by Enter too, and is never sent as a form
      const byFinger = event.detail > 0;
      if (!this.isOpen || (byFinger && this.#touchedWhileShut) || node.getAttribute("aria-disabled") === "true") return;
      if (light) action();
      else if (node.type !== "submit" || node.form?.reportValidity() !== false) this.#press(node, action, byFinger ? REST_MS : KEY_REST_MS);
    });
  }

  async #press(node, action, rest) {
    this.#working++;
    this.#rest(rest);
    node.classList.add("chosen");
    this.onChange();
    try {
      await action();
    } catch (error) {
      this.onFailure(error);
    }
    node.classList.remove("chosen");
    this.#working--;
    this.#wake();
    this.onChange();
  }

  #rest(milliseconds) {
    this.#restsAt = performance.now() + milliseconds;
    this.#wake();
  }

  #wake() {
    clearTimeout(this.#timer);
    const next = Math.min(...[this.#restsAt, this.#readAt].map((at) => at - performance.now()).filter((wait) => wait > 0));
    if (next < Infinity) this.#timer = setTimeout(() => (this.#wake(), this.onChange()), next + 1);
  }
}
