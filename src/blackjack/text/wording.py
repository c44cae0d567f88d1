"""Hands, seats and the table, in words."""

from collections.abc import Sequence
from datetime import date, datetime
from math import floor
from typing import Final

from blackjack.counting.systems import System
from blackjack.engine import DealerView, HandView, Result, Rules, SeatView, Turn, View, laws
from blackjack.engine.cards import HIDDEN, VALUE
from blackjack.engine.money import CHIP, format_gain, format_money
from blackjack.text.glyphs import CardStyle, card_names
from blackjack.text.lines import Tone

RESULT_WORD: Final[dict[Result, str]] = {
    "blackjack": "Blackjack!",
    "win": "Win",
    "push": "Push",
    "lose": "Lose",
    "bust": "Bust",
    "surrender": "Surrender",
    "charlie": "Charlie!",
}


def when(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M}"


def day_words(time: datetime) -> str:
    day, today = time.astimezone().date(), date.today()
    usual = f"{day.day} {day:%b}" + f" {day.year}" * (day.year != today.year)
    return {0: "today", 1: "yesterday"}.get((today - day).days, usual)


def game_words(number: int | None, started: datetime) -> str:
    """A log from another folder has no number."""
    which = f"game {number}" if number else "the game"
    return f"{which}, begun {day_words(started)} at {started.astimezone():%H:%M}"


def average(cents: float) -> str:
    """The size of an expected amount, which always shows its cents."""
    return f"{abs(cents) / CHIP:,.2f}"


def signed(cents: float) -> str:
    return f"{round(cents) / CHIP:+,.2f}" if round(cents) else "0.00"


def edge_words(gain: float, fresh: bool = True) -> str:
    """With the best play, from a full shoe or from the cards that were given."""
    shoe = "a fresh shoe" if fresh else "these cards"
    if gain <= 0:
        return f"The house edge is {abs(gain):.2%} on {shoe}, with the best play."
    return f"Your edge on {shoe} is {gain:.2%}." + " No casino deals this." * (fresh and gain > 0.005)


def count_text(count: float) -> str:
    return f"{count:+g}" if count else "0"


def true_count_text(system: System, unseen: Sequence[float]) -> str:
    """Rounded down, as play is: +2.96 must not read as an index of +3."""
    return count_text(floor(round(10 * system.true(unseen), 9)) / 10)


def count_words(system: System, unseen: Sequence[float]) -> str:
    true = f", true {true_count_text(system, unseen)}" if system.balanced else ""
    return f"{system.name} {count_text(system.running(unseen))}{true}"


def count_at(system: System, count: int) -> str:
    """The count that play goes by."""
    return f"{'True' if system.balanced else 'Running'} count {count_text(count)}"


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tone_of(net_cents: float) -> Tone:
    return "good" if net_cents > 0 else "bad" if net_cents < 0 else "plain"


def total_words(total: int, soft: bool) -> str:
    return f"soft {total}" if soft and total < laws.BEST_TOTAL else str(total)


def hand_total(hand: HandView) -> str:
    if laws.is_blackjack(hand.total, len(hand.cards), hand.splits):
        return "blackjack"
    return total_words(hand.total, hand.soft)


def earned(rules: Rules, hand: HandView) -> Result | None:
    return laws.own_result(rules, hand.total, len(hand.cards), hand.splits)


def is_waiting(view: View, hand: HandView) -> bool:
    """Whether it is a blackjack or a Charlie that is paid only after the dealer's second card."""
    cards = view.dealer.cards
    if hand.result or len(cards) != 1 or cards[0] == HIDDEN or not (own := earned(view.rules, hand)):
        return False
    return laws.waits_for_dealer(own) and laws.blackjack_comes_late(view.rules, VALUE[cards[0]])


def charlie_words(cards: int) -> str:
    return f"{cards}-card Charlie"


def dealer_total(dealer: DealerView) -> str:
    """A lone ace is called an ace, not a soft 11."""
    if dealer.blackjack:
        return "blackjack"
    if dealer.soft and dealer.total == 11:
        return "ace"
    return total_words(dealer.total, dealer.soft)


def spot_count(seat: SeatView) -> int:
    return seat.hands[-1].spot + 1 if seat.hands else 0


def fewer_spots(name: str, spots: int, wanted: int) -> str:
    return f"The other players leave {name} {count_of(spots, 'spot')}, not {wanted}."


def on_spots(spots: int) -> str:
    """To follow a bet."""
    return f" on each of {spots} spots" * (spots > 1)


def spot_insurance(seat: SeatView) -> tuple[int, int | None]:
    """The stake on each insured spot, and its gain once that is known. They all have the same bet."""
    insured = len({hand.spot for hand in seat.hands if hand.insured}) or 1
    net = seat.insurance_net_cents
    return seat.insurance_cents // insured, None if net is None else net // insured


def spot_owner(seat: SeatView, spot: int) -> str:
    return f"{seat.name} (spot {spot + 1})" if spot_count(seat) > 1 else seat.name


def hand_owner(seat: SeatView, place: int) -> str:
    return f"{seat.name} ({', '.join(which)})" if (which := _which_hand(seat, place)) else seat.name


def _which_hand(seat: SeatView, place: int) -> list[str]:
    """Hands are numbered within their spot, so a split leaves the names on other spots as they were."""
    hand = seat.hands[place]
    number = sum(each.spot == hand.spot for each in seat.hands[: place + 1])
    return [f"spot {hand.spot + 1}"] * (spot_count(seat) > 1) + [f"hand {number}"] * bool(hand.splits)


def hand_words(hand: HandView, style: CardStyle) -> str:
    return f"{card_names(hand.cards, style)} ({hand_total(hand)})"


def dealer_words(dealer: DealerView, style: CardStyle) -> str:
    shown = card_names((card for card in dealer.cards if card != HIDDEN), style)
    if HIDDEN in dealer.cards or len(dealer.cards) == 1:
        return f"The dealer shows {shown}{' and has stood' if dealer.stood else ''}."
    return f"The dealer has {shown} ({dealer_total(dealer)})."


def result_words(hand: HandView) -> str:
    assert hand.result is not None and hand.net_cents is not None
    if stake_came_back(hand):
        return f"{RESULT_WORD[hand.result]} {format_gain(hand.net_cents)} of {format_money(hand.bet_cents)}"
    return RESULT_WORD[hand.result] + (f" {format_gain(hand.net_cents)}" if hand.net_cents else "")


def stake_came_back(hand: HandView) -> bool:
    return hand.result in ("lose", "bust") and hand.net_cents != -hand.bet_cents


def holdings(seat: SeatView) -> str:
    return f"{format_money(seat.chips_cents)} in chips and {format_money(seat.money_cents)} in the wallet"


def table_words(view: View, style: CardStyle) -> list[str]:
    """The whole table, for a console that cannot draw it."""
    moment = f"Round {view.round:,}" if view.round else "Before the first round"
    lines = [f"{moment}, with {count_of(view.shoe.remaining, 'card')} in the shoe."]
    if view.dealer.total:
        lines.append(dealer_words(view.dealer, style))
    for number, seat in enumerate(view.seats):
        if seat.seated:
            lines.append(f"{seat.name} has {holdings(seat)}.")
            lines += (f"  {_hand_line(view, number, place, style)}" for place in range(len(seat.hands)))
            if seat.next_bet_cents:
                lines.append(f"  Next bet {format_money(seat.next_bet_cents)}{on_spots(seat.next_spots)}")
    return lines


def _hand_line(view: View, number: int, place: int, style: CardStyle) -> str:
    seat = view.seats[number]
    hand = seat.hands[place]
    stakes = [*_which_hand(seat, place), f"bet {format_money(hand.bet_cents)}"]
    if hand.insured and not (place and seat.hands[place - 1].spot == hand.spot):
        stake, net = spot_insurance(seat)
        outcome = "" if net is None else f" (won {format_money(net)})" if net > 0 else " (lost)"
        stakes.append(f"insurance {format_money(stake)}{outcome}")
    line = ", ".join(stakes).capitalize() + (f": {hand_words(hand, style)}" if hand.cards else "")
    if hand.result:
        return f"{line}, {result_words(hand)}"
    if is_waiting(view, hand):
        line += ", waiting for the dealer's second card"
    return line + ", in turn" * (view.turn == Turn(number, place))


def listing(items: list[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
