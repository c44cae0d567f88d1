// The WebSocket: requests and pushes, noticing silence, and coming back.
//
// A request with a `key` outlasts a break. It is sent again until it is answered, and the server does it once.

import { browser, tab } from "./storage.js";

const WRONG_CODE = 4401;
const PING_MS = 1000;
const SILENCE_MS = 2900; // after a ping, so that a break is noticed within four seconds
const FIRST_PATIENCE_MS = 4000; // with a new socket. It grows, in case the network is only slow
const MOST_PATIENCE_MS = 8000;

export class Connection {
  #socket = null;
  #waiting = new Map();
  #lastId = 0;
  #timer;
  #failures = 0;
  #isUp = false;
  #unansweredSince = null;
  // An app on the Home Screen keeps the link that it was added with, so a code that was typed since is tried too.
  #codes = [tab.get("code"), new URLSearchParams(location.search).get("code") ?? "", browser.get("code")].filter((code) => code !== undefined);

  /** `onState` gets "up", "down" with a reason, or "code" where only another join code will do. */
  constructor({ onPush, onState }) {
    Object.assign(this, { onPush, onState });
    this.#open();
    setInterval(() => this.#listen(), PING_MS);
    addEventListener("offline", () => this.#isUp && this.#lose());
  }

  request(fields) {
    return new Promise((resolve, reject) => {
      if (!this.#isUp && !lasts(fields)) return reject(lost());
      this.#waiting.set(++this.#lastId, { fields, resolve, reject, socket: null });
      if (this.#isUp) this.#send(this.#lastId);
    });
  }

  /** Once the seat has been claimed on a new socket. */
  sendAgain() {
    for (const [id, asked] of this.#waiting) if (this.#isUp && asked.socket !== this.#socket) this.#send(id);
  }

  useCode(typed) {
    this.#codes = [typed.split("code=").at(-1).trim()];
    this.#open();
  }

  #send(id) {
    const asked = this.#waiting.get(id);
    (asked.socket = this.#socket).send(JSON.stringify({ ...asked.fields, id }));
  }

  #open() {
    this.#close();
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/ws?code=${encodeURIComponent(this.#codes[0])}`));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => (code === WRONG_CODE ? this.#tryNextCode() : this.#lose(reason));
    this.#timer = setTimeout(() => this.#lose(), Math.min(FIRST_PATIENCE_MS + 1000 * this.#failures, MOST_PATIENCE_MS));
  }

  #close() {
    clearTimeout(this.#timer);
    [this.#isUp, this.#unansweredSince] = [false, null];
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    for (const [id, asked] of this.#waiting) {
      if (!lasts(asked.fields) && this.#waiting.delete(id)) asked.reject(lost());
    }
  }

  #lose(reason) {
    this.#close();
    this.#timer = setTimeout(() => this.#open(), Math.min(250 * 2 ** this.#failures++, 1000));
    this.onState("down", `${reason || "The connection is lost."} Trying again…`);
  }

  #tryNextCode() {
    this.#close();
    this.#codes.shift();
    if (this.#codes.length) this.#open();
    else this.onState("code");
  }

  #receive(message) {
    this.#unansweredSince = null;
    if (!this.#isUp) {
      clearTimeout(this.#timer);
      [this.#isUp, this.#failures] = [true, 0];
      for (const memory of this.#codes[0] ? [tab, browser] : []) memory.set("code", this.#codes[0]);
      this.onState("up");
    }
    if (message.push) return this.onPush(message);
    const asked = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    if (message.ok) asked?.resolve(message);
    else asked?.reject(Object.assign(new Error(message.error.message), { code: message.error.code }));
  }

  /** Silence counts from a ping, and not from the last message, as timers stand still in the background. */
  #listen() {
    if (!this.#isUp) return;
    this.#unansweredSince ??= performance.now();
    if (performance.now() - this.#unansweredSince > SILENCE_MS) this.#lose();
    else this.#socket.send('{"op":"ping"}');
  }
}

const lasts = ({ op, key }) => key || op === "amount"; // which only reads what was typed for a move
const lost = () => Object.assign(new Error("The connection was lost before that got through. Try again."), { code: "lost" });
