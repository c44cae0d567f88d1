"""Shares out a row's width. Cards and words have no say in it, so nothing moves as they come."""

from collections.abc import Sequence
from typing import Final

from blackjack.tui.drawing.cards import CardSize

GAP: Final = 1
_LEAST_ROOM: Final = 14  # for a name, a result or a score
_ROOMY_SEAT: Final = 44
_ROOMY_SPOT: Final = 32  # one of several, which should lie close together


def hand_room(size: CardSize) -> int:
    """What a split hand is given where there is plenty: four cards and a gap."""
    return size.width + 3 * size.step + GAP


def spot_rooms(seats: Sequence[Sequence[int]], width: int, size: CardSize) -> list[list[int]]:
    """`seats` has the number of hands on each spot. Shares are equal until a split needs more."""
    hands = [count for seat in seats for count in seat]
    roomy = [_ROOMY_SPOT if len(seat) > 1 else _ROOMY_SEAT for seat in seats for _ in seat]
    equal = width // len(hands)
    least = min(equal, max(hand_room(size) - size.step, _LEAST_ROOM))
    tries = (
        [max(least, count * each * (count > 1)) for count in hands] for each in range(hand_room(size), -1, -1)
    )
    needs = next(each for each in tries if sum(each) <= width)
    shares = (
        [max(need, min(share, most)) for need, most in zip(needs, roomy, strict=True)]
        for share in range(equal, -1, -1)
    )
    rooms = iter(next(each for each in shares if sum(each) <= width))
    return [[next(rooms) for _ in seat] for seat in seats]


def nudged(places: Sequence[int], widths: Sequence[int], room: int, gap: int) -> list[int] | None:
    """Things side by side, each moved from its place no further than it must be. None if they do not fit."""
    if sum(widths) + gap * (len(widths) - 1) > room:
        return None
    xs, start, end = [], 0, room
    for place, width in zip(places, widths, strict=True):
        xs.append(max(place, start))
        start = xs[-1] + width + gap
    for at in reversed(range(len(xs))):
        xs[at] = min(xs[at], end - widths[at])
        end = xs[at] - gap
    return xs
