"""Whose hand is next, under each turn order."""

from collections.abc import Sequence

from blackjack.engine.seats import Hand, Spot

InTurn = tuple[Spot, Hand]


def next_by_seat(spots: Sequence[Spot]) -> InTurn | None:
    for spot in spots:
        for hand in spot.hands:
            if not hand.finished:
                return spot, hand
    return None


def next_in_pass(spots: Sequence[Spot], pass_number: int) -> InTurn | None:
    """Under rotation. None when the pass is over."""
    for spot in spots:
        waiting = None
        for hand in spot.hands:
            if not hand.finished and hand.last_pass < pass_number:
                if "split" in spot.choices(hand):
                    return spot, hand
                waiting = waiting or hand
        if waiting:
            return spot, waiting
    return None
