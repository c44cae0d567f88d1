// Shows each push card by card, by moving the cards that its events name. Totals come with its view.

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
      const view = push.about ? null : structuredClone(this.#shown);
      for (const event of push.events) {
        if (!view || this.#hurried || calm.matches || document.hidden || this.#queue.length > BACKLOG) break;
        const pause = apply(view, event);
        if (pause) {
          this.onStep(view);
          await new Promise((resolve) => setTimeout(resolve, pause));
        }
      }
      this.#shown = push.view;
      this.busy = this.#queue.length > 0;
      this.onSettled(push);
    }
    this.#hurried = false;
  }
}

/** Changes the view as the event says, and gives how many milliseconds that is worth looking at. */
function apply(view, event) {
  const hands = view.seats[event.seat]?.hands;
  switch (event.event) {
    case "round_started":
      for (const seat of view.seats) Object.assign(seat, { hands: [], insurance_cents: 0, next_bet_cents: null });
      Object.assign(view, { dealer: { cards: [] }, round: event.round, turn: null });
      return 0;
    case "bet_placed":
      hands?.push({ cards: [], bet_cents: event.cents });
      return 0;
    case "acted":
      if (event.action === "split") {
        const hand = hands[event.hand];
        hands.splice(event.hand + 1, 0, { cards: [hand.cards.pop()], bet_cents: hand.bet_cents });
      }
      return 0;
    case "card_dealt":
      if (!hands?.[event.hand]) return 0;
      hands[event.hand].cards.push(event.card);
      hands[event.hand].total = 0;
      return Math.min(240, 700 / view.seats.length);
    case "dealer_card":
      view.dealer = { cards: [...view.dealer.cards, event.card] };
      return view.dealer.cards.length > 2 ? 550 : 240;
    case "hole_card_shown":
      view.dealer = { cards: [event.card, ...view.dealer.cards.slice(1)] };
      view.turn = null;
      return 550;
    default:
      return 0;
  }
}
