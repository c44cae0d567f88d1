"""What a discard tray shows, and how closely a person can be asked to read it."""

from math import floor, trunc

from msgspec.structs import replace

from blackjack.counting.systems import System
from blackjack.engine import View
from blackjack.engine.cards import full_shoe


def tray_share(view: View) -> float:
    """The share of the shoe that is neither still to come nor on the table."""
    lying = len(view.dealer.cards) + sum(len(hand.cards) for seat in view.seats for hand in seat.hands)
    return max(view.shoe.size - view.shoe.remaining - lying, 0) / view.shoe.size


def swept(view: View) -> View:
    """The table once the round's cards are in the tray."""
    seats = [replace(seat, hands=(), insurance_cents=0, insurance_net_cents=None) for seat in view.seats]
    dealer = replace(view.dealer, cards=(), total=0, soft=False, stood=False, blackjack=False, bust=False)
    return replace(view, seats=tuple(seats), dealer=dealer)


def slack(decks: int) -> float:
    """By how many decks a good eye may be out: 0.15 with one deck, and 0.4 with six."""
    return 0.1 + decks / 20


def true_count(system: System, running: float, left: float) -> float:
    """An unbalanced count is converted from its pivot, which is where it means the same at any depth."""
    pivot = system.total(full_shoe(1))
    return pivot + (running - pivot) / left


def _by_eye(system: System, running: float, left: float, decks: int) -> list[float]:
    """The lowest and the highest true count that a fair reading of the tray gives."""
    readings = max(left - slack(decks), left / 2), min(left + slack(decks), max(decks, left))
    return sorted(true_count(system, running, each) for each in readings)


def is_fair(answer: float, system: System, running: float, left: float, decks: int) -> bool:
    """Any usual rounding of a fair reading is right."""
    low, high = _by_eye(system, running, left, decks)
    return floor(low) <= answer <= max(high + 0.25, trunc(high), floor(high + 0.5))


def fair_counts(system: System, running: float, left: float, decks: int) -> range:
    """The counts that someone with this running count might rightly play and bet by."""
    low, high = _by_eye(system, running, left, decks) if system.balanced else (running, running)
    return range(floor(low), floor(high) + 1)
