"""Whose hand is next, under each turn order."""

from collections.abc import Callable, Sequence
from typing import Final

from blackjack.engine.rules import TurnOrder
from blackjack.engine.seats import Seat
from blackjack.engine.view import Turn


def _by_seat(seats: Sequence[Seat], _pass_number: int) -> Turn | None:
    for seat in seats:
        for place, hand in enumerate(seat.hands):
            if hand.legal:
                return Turn(seat.number, place)
    return None


def _by_rotation(seats: Sequence[Seat], pass_number: int) -> Turn | None:
    for seat in seats:
        waiting = [at for at, hand in enumerate(seat.hands) if hand.legal and hand.last_pass < pass_number]
        if waiting:
            splittable = (at for at in waiting if "split" in seat.hands[at].legal)
            return Turn(seat.number, next(splittable, waiting[0]))
    return None


NEXT_TURN: Final[dict[TurnOrder, Callable[[Sequence[Seat], int], Turn | None]]] = {
    "seat": _by_seat,
    "rotation": _by_rotation,
}
"""Each gives the next turn of a pass, or None when the pass is over. Seat order has a single pass."""
