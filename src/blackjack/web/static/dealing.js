// Shows each push card by card, in the steps that the server sends with it.

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const BACKLOG = 3; // with more pushes than this waiting, catching up matters more

export class Dealing {
  #queue = [];
  #shown = null;
  #hurried = false;
  busy = false;

  constructor({ onStep, onSettled }) {
    Object.assign(this, { onStep, onSettled });
  }

  add(push) {
    this.#queue.push(push);
    if (!this.busy) this.#run();
  }

  hurry() {
    this.#hurried = this.busy;
  }

  async #run() {
    this.busy = true;
    while (this.#queue.length) {
      const push = this.#queue.shift();
      const view = push.dealing.length && this.#shown && startOf(push, this.#shown);
      for (const step of push.dealing) {
        if (!view || this.#hurried || calm.matches || document.hidden || this.#queue.length > BACKLOG) break;
        const { event } = push.events[step.event];
        for (const { seat, ...changed } of step.seats) Object.assign(view.seats[seat], changed);
        view.dealer = step.dealer ?? view.dealer;
        if (event === "hole_card_shown") view.turn = null;
        this.onStep(view);
        await new Promise((resolve) => setTimeout(resolve, pauseAfter(event, view)));
      }
      this.#shown = push.view;
      this.busy = this.#queue.length > 0;
      this.onSettled(push);
    }
    this.#hurried = false;
  }
}

/** The view to deal onto. A new round wipes the last one's notes. */
function startOf(push, shown) {
  const view = structuredClone(shown);
  view.phase = "play";
  if (view.round !== push.view.round) {
    for (const seat of view.seats) Object.assign(seat, { insurance_cents: 0, next_bet_cents: null, sitting_out: false });
    view.round = push.view.round;
  }
  return view;
}

/** In milliseconds. */
function pauseAfter(event, view) {
  if (event === "card_dealt") return Math.min(240, 700 / view.seats.flatMap((seat) => seat.hands).length);
  return event === "hole_card_shown" || view.dealer.cards.length > 2 ? 550 : 240;
}
