// Who this page plays as, and getting a seat for them.
//
// The page makes up a token for a name and stores it before asking, so a reply that is lost costs nothing. A name
// keeps its token from table to table. Each tab has its own name, and a new one picks up the last.

import { tell } from "./notices.js";
import { keep, randomKey, recall, tab } from "./storage.js";
import { count, upOrDown } from "./words.js";

const IN_A_ROUND = ["bet", "insurance", "play"];

export class Player {
  you = null; // what the server last said of this token's player
  queued = null; // a join that is put off until the round ends
  heldName = ""; // a name that takes a code from the host
  isKnown = false; // whether the server has been asked, on this connection
  #connection;
  #onChange;
  #push;

  constructor({ connection, onChange }) {
    [this.#connection, this.#onChange] = [connection, onChange];
  }

  /** A seat can be given before the push that shows it has been dealt out. */
  seatIn(view) {
    const seat = view.seats[this.you?.seat];
    return seat?.seated && seat.name === this.you.name ? this.you.seat : null;
  }

  async follow(push) {
    const { about, events, view } = (this.#push = push);
    const movesMe = ({ event, seat, name }) => (event === "left" && seat === this.you?.seat) || (event === "joined" && name === this.you?.name);
    if (about || events.some(movesMe)) await this.#claim();
    if (this.queued && this.isKnown && !IN_A_ROUND.includes(view.phase)) {
      const [name, cents] = this.queued;
      this.queued = null;
      await this.join(name, cents);
    }
  }

  async join(name, cents) {
    const token = recall(tokenKey(name)) ?? randomKey();
    keep(tokenKey(name), token);
    try {
      if (!this.you && (await this.#claimWith(token))) return;
      this.#become(name, token);
      this.you = (await this.#connection.request({ op: "join", name, money_cents: cents, token, buy_in: true, key: randomKey() })).you;
    } catch (error) {
      if (error.code === "wrong_phase") this.queued = [name, cents];
      else if (error.code === "name_held") this.heldName = name.trim();
      else throw error;
    } finally {
      this.#onChange();
    }
  }

  async recover(code) {
    const request = { op: "recover", name: this.heldName, code, token: recall("token"), key: randomKey() };
    [this.you, this.heldName] = [(await this.#connection.request(request)).you, ""];
  }

  /** Makes way for someone else. The browser keeps the token, and uses it when its name is typed again. */
  forget() {
    [this.you, this.queued, this.heldName] = [null, null, ""];
    for (const key of ["token", "seen"]) tab.set(key, "");
  }

  /** Notes how far the player has seen the game, and says what they have missed if `catchingUp`. */
  saw({ view, standings }, catchingUp) {
    if (!this.you || !this.isKnown || document.hidden) return;
    const before = this.#seen();
    const own = standings.find(({ name }) => name === this.you.name);
    const now = { name: this.you.name, rounds: view.round - IN_A_ROUND.includes(view.phase), cents: own?.cents ?? before?.cents };
    if (catchingUp && this.you.seat !== null && before?.name === now.name && now.rounds > before.rounds) {
      const played = `${count(now.rounds - before.rounds, "round")} ended`;
      tell(`While you were away, ${played}. You came out ${upOrDown(now.cents - before.cents)}. The Log has the cards.`, { kind: "missed" });
    }
    if (JSON.stringify(now) !== recall("seen")) keep("seen", JSON.stringify(now));
  }

  #seen() {
    return JSON.parse(recall("seen") || "null");
  }

  async #claim() {
    const token = recall("token");
    try {
      if (!(await this.#claimWith(token)) && token === recall("token")) this.#turnedAway();
    } catch {
      return; // the connection is lost, and the next one claims again
    }
    this.isKnown = true;
    this.#connection.sendAgain();
    this.#onChange();
  }

  #turnedAway() {
    const name = this.you?.name ?? this.#seen()?.name;
    this.you = null;
    if (!name) return;
    const { seats, former } = this.#push.view;
    const stillHere = [...seats, ...former].some((seat) => seat.name === name);
    tell(stillHere ? "Your seat has moved to another device." : "This is a new table. If the host goes back to the last one, your seat is kept there.");
    keep("seen", "");
  }

  /** Gives whether the token is a player's. */
  async #claimWith(token) {
    if (!token) return false;
    try {
      this.you = (await this.#connection.request({ op: "claim", token })).you;
    } catch (error) {
      if (error.code !== "bad_token") throw error;
      return false;
    }
    this.#become(this.you.name, token);
    return true;
  }

  #become(name, token) {
    for (const [key, value] of [["name", name], ["token", token], [tokenKey(name), token]]) keep(key, value);
    this.heldName = "";
  }
}

const tokenKey = (name) => `token of ${name.trim().normalize("NFKC").toLowerCase()}`;
