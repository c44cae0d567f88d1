// The WebSocket: requests with their replies, pushes, and coming back after a break.

const WRONG_CODE = 4401;

export class Connection {
  #socket;
  #waiting = new Map();
  #lastId = 0;
  #retry;
  #failures = 0;

  constructor({ onPush, onTrouble }) {
    Object.assign(this, { onPush, onTrouble });
    this.#open();
    // A phone that wakes may hold a dead socket, and would not find out for a long time.
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
  }

  request(fields) {
    return new Promise((resolve, reject) => {
      if (this.#socket.readyState !== WebSocket.OPEN) return reject(new Error("There is no connection."));
      this.#waiting.set(++this.#lastId, { resolve, reject });
      this.#socket.send(JSON.stringify({ ...fields, id: this.#lastId }));
    });
  }

  #open() {
    clearTimeout(this.#retry);
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/ws${location.search}`));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = (event) => this.#closed(event);
  }

  #receive(message) {
    if (message.push) {
      this.#failures = 0;
      this.onTrouble("");
      return this.onPush(message);
    }
    const asked = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    if (message.ok) asked?.resolve(message);
    else asked?.reject(Object.assign(new Error(message.error.message), { code: message.error.code }));
  }

  #closed({ code, reason }) {
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    for (const asked of this.#waiting.values()) asked.reject(new Error("The connection was lost."));
    this.#waiting.clear();
    if (code === WRONG_CODE) return this.onTrouble(reason);
    this.onTrouble(`${reason || "The connection is lost."} Trying again…`);
    this.#retry = setTimeout(() => this.#open(), Math.min(250 * 2 ** this.#failures++, 3000));
  }

  #check() {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    const giveUp = setTimeout(() => this.#closed({}), 3000);
    this.request({ op: "view" }).catch(() => {}).finally(() => clearTimeout(giveUp));
  }
}
