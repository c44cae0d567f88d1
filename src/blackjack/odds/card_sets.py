"""A set of cards as one integer, with five bits for the number of each value. Adding a card is addition."""

from collections.abc import Sequence
from functools import cache
from typing import Final

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import laws
from blackjack.odds.position import VALUES

_BITS: Final = 5
_MOST: Final = (1 << _BITS) - 1
ONE_CARD: Final = {value: 1 << _BITS * (value - 1) for value in VALUES}


@cache
def with_each_card(total: tuple[int, bool]) -> list[tuple[int, tuple[int, bool]]]:
    """By value: that card as a set, and the total that it makes, soft or not."""
    return [(ONE_CARD[value], laws.add_card(*total, value)) for value in VALUES]


def size_of(cards: int) -> int:
    return cards % _MOST  # as casting out nines gives the sum of a number's digits


def lowest_in(cards: int) -> tuple[int, int]:
    """The lowest value in a set, and the number of its cards."""
    place = ((cards & -cards).bit_length() - 1) // _BITS
    return place + 1, cards >> _BITS * place & _MOST


def counts_in(sets: Sequence[int]) -> Array:
    """Ten counts for each set."""
    return np.array(sets, np.int64)[:, None] >> _BITS * np.arange(len(VALUES)) & _MOST
