"""Where the players of a match stand, as anyone can read it from a view."""

from blackjack.engine import SeatView, View, laws
from blackjack.engine.view import rounds_left


def in_last_round(view: View) -> bool:
    return rounds_left(view) == 1


def score(view: View, seat: SeatView) -> int:
    """The chips that a player has, with the stakes that are still open."""
    assert view.match is not None
    return view.match.chips_cents + seat.net_cents


def added_stakes(seat: SeatView) -> int:
    """What doubles and splits have added to the round's bet."""
    return sum(hand.bet_cents for hand in seat.hands) - (seat.last_bet_cents or 0) if seat.hands else 0


def opponents(view: View, seat: int) -> list[SeatView]:
    """Those who could finish ahead. A player who is out still counts, with the odd chips left over."""
    assert view.match is not None
    return [each for at, each in enumerate(view.seats) if at != seat and at not in view.match.resigned]


def still_bets(view: View, seat: SeatView) -> bool:
    """Between rounds."""
    return seat.seated and laws.may_play(view.rules, seat.chips_cents)


def was_behind(view: View, seat: SeatView) -> bool:
    """Between rounds: whether the player trailed when the last bets were made."""
    return _net_before(seat) < max(_net_before(each) for each in view.seats if each.seated)


def _net_before(seat: SeatView) -> int:
    return seat.net_cents - sum(hand.net_cents or 0 for hand in seat.hands) - (seat.insurance_net_cents or 0)
