// Amounts and cards, as people read them.

const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/;

export function money(cents) {
  const digits = cents % 100 ? 2 : 0;
  return (cents / 100).toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export const gain = (cents) => (cents > 0 ? "+" : "") + money(cents);

export const stake = (cents, spots) => (spots > 1 ? `${money(cents)}\u00a0×\u00a0${spots}` : money(cents));

export const upOrDown = (cents) => (cents ? `${cents > 0 ? "up" : "down"} ${money(Math.abs(cents))}` : "even");

export const toneOf = (cents) => (cents > 0 ? "good" : cents < 0 ? "bad" : "");

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const ordinal = (place) => place + ({ one: "st", two: "nd", few: "rd" }[ORDINALS.select(place)] ?? "th");

/** A name that is written from right to left must not turn the words around it. */
export function isolated(text, { seats }) {
  const names = seats.map(({ name }) => name).filter((name) => RIGHT_TO_LEFT.test(name));
  return names.reduce((done, name) => done.replaceAll(name, () => `\u2068${name}\u2069`), text);
}

export const rankOf = (card) => (card[0] === "T" ? "10" : card[0]);
export const suitOf = (card) => `${SUITS[card[1]][0]}\uFE0E`; // not as an emoji
export const cardName = (card) => (card === "??" ? "face-down card" : `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]][1]}`);

export const total = (hand) => (hand.soft && hand.total < 21 ? `soft ${hand.total}` : String(hand.total));
