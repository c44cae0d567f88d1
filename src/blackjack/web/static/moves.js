// What each button asks of the table.
//
// A request carries the moment that its button was shown for, so one that arrives late is refused, and a key, so
// one that arrives twice is done once.

import { $, on, setText } from "./dom.js";
import { clearNotices, tell } from "./notices.js";
import { randomKey } from "./storage.js";
import { money } from "./words.js";

const TYPING_MS = 100; // a held key must not flood the server

export function wireMoves({ connection, gate, controls, player, watch }) {
  const press = (target, action) => {
    for (const node of document.querySelectorAll(target)) gate.button(node, () => (clearNotices(), action(node)));
  };
  const move = (op, fields = {}) => {
    const { view, mySeat } = controls.state;
    const moment = view.turn ? { step: view.step } : { round: view.round };
    return connection.request({ op, seat: mySeat, ...fields, ...moment, key: randomKey() });
  };
  // Some keypads have only a comma for cents. Before three digits it marks thousands.
  const centsIn = async (id) => (await connection.request({ op: "amount", text: $(id).value.replace(/,(?=\d\d?\s*$)/, ".") })).cents;
  const me = () => controls.state.view.seats[controls.state.mySeat];

  press("[data-action]", (button) => move("act", { action: button.dataset.action, buy: true }));
  press("#insure, #decline", (button) => move("insure", { take: button.id === "insure" }));
  press("#sit-out", () => move("sit_out"));
  press(".undo", () => move("take_back").then(() => controls.betting.keep()));
  press("#come-back", () => connection.request({ op: "back" }));
  press("#deal", async () => {
    const { view, limits, mySeat } = controls.state;
    const { can_go_on, most_cents } = limits.find(({ seat }) => seat === mySeat);
    if (!can_go_on) return move("leave");
    if (!most_cents.length) return openCashier();
    await move(view.phase === "bet" ? "bet" : "ready", controls.betting.bet);
    controls.betting.placed();
  });
  press(".hint", () => {
    const { step } = controls.state.view;
    const say = (text) => step === controls.state.view.step && tell(text, { kind: "hint" });
    say("The coach is thinking…");
    // Play need not wait for the coach.
    connection.request({ op: "hint" }).then(({ text }) => say(text.join(" ")), (error) => say(error.message));
  });

  function openCashier() {
    setText($("holdings"), `You have ${money(me().chips_cents)} in chips and ${money(me().money_cents)} in your wallet.`);
    setText($("cashier-message"), "");
    $("amount").value = Math.min(controls.state.about.usual_buy_in_cents, me().money_cents || me().chips_cents) / 100;
    $("cashier").showModal();
  }
  async function exchange(op) {
    const hadBet = me().next_bet_cents;
    await move(op, { cents: await centsIn("amount") });
    $("cashier").close();
    if (op === "cash" && hadBet) tell("Cashing chips took your bet back. Bet again to play.");
  }
  press("#open-cashier", openCashier);
  press("#exchange .main", () => exchange("buy"));
  press("#cash", () => exchange("cash"));
  press("#ask-to-leave, #resign", () => {
    $("cashier").close();
    setText($("leaving-title"), controls.state.view.match ? "Resign the match?" : "Cash your chips and leave the table?");
    $("leaving").showModal();
  });
  press("#leave", () => ($("leaving").close(), move("leave")));

  const returnsWith = async () => player.you.money_cents + ($("extra").value.trim() && !controls.state.view.match ? await centsIn("extra") : 0);
  press("#entry .main", () => connection.useCode($("join-code").value));
  press("#join .main", async () => player.join($("name").value, controls.state.view.match ? 0 : await centsIn("money")));
  press("#recover .main", () => player.recover($("code").value).finally(() => retype("code")));
  press("#sit-again", async () => player.join(player.you.name, await returnsWith()));
  press("#not-me, #someone-else, #never-mind", () => player.forget());
  press("#watch", () => watch(true));
  gate.button($("open-join"), () => watch(false));

  let typing;
  on($("extra"), "input", () => {
    clearTimeout(typing);
    setText($("sit-again"), "Sit down");
    if (controls.state.view.match) return;
    // Pressing the button says what is wrong with an amount.
    const say = (typed) => returnsWith().then((cents) => typed === $("extra").value && setText($("sit-again"), `Sit down with ${money(cents)}`), () => {});
    typing = setTimeout(say, TYPING_MS, $("extra").value);
  });
  // Typing replaces a suggestion, and does not add to it.
  for (const id of ["name", "money", "extra", "amount"]) on($(id), "focus", () => $(id).select());
}

/** Says why a request failed, where the player is looking. */
export function showFailure(error) {
  const text = error.code === "stale_step" ? "That came too late: the table had moved on, so nothing was done." : error.message;
  if ($("cashier").open) setText($("cashier-message"), text);
  else tell(text, { tone: "bad" });
}

function retype(id) {
  $(id).focus();
  $(id).select();
}
