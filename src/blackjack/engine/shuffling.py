"""The order of the cards is an input to the table, so real play, seeded play and replay share one path."""

import os
import struct
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from numbers import Integral

from blackjack.engine.arguments import expect, expect_several
from blackjack.engine.cards import Card, parse_card
from blackjack.engine.errors import Refused

Shuffler = Callable[[Sequence[Card], int], Sequence[Card]]
"""Given cards and how many shuffles came before at this table, gives the cards in dealing order."""


def random_shuffler(seed: int | None = None) -> Shuffler:
    """Shuffles with the operating system's randomness, or the same way on every machine for a seed."""
    expect(seed, Integral | None, "malformed", "A seed is a whole number")

    def shuffle(cards: Sequence[Card], number: int) -> list[Card]:
        size = 8 * len(cards)
        noise = os.urandom(size) if seed is None else _seeded_noise(seed, number, size)
        # Sorting by random 64-bit keys is uniform but for ties (under 1 shoe in 10^14), and it is
        # several times as fast as asking for one random number a card.
        keys = iter(struct.unpack(f"<{len(cards)}Q", noise))
        return sorted(cards, key=partial(next, keys))  # each card takes the next key

    return shuffle


def _seeded_noise(seed: int, number: int, size: int) -> bytes:
    from hashlib import shake_128  # loads OpenSSL, which an unseeded game can do without

    return shake_128(f"{seed:x}:{number}".encode()).digest(size)


def stacked(stack: Iterable[str], shuffler: Shuffler) -> Shuffler:
    """Takes the listed cards out of the first shoe and puts them on top, first card first."""
    listed = expect_several(stack, "bad_card", 'The stack is a list of cards, such as ["TS", "9C"]')
    top = [parse_card(expect(card, str, "bad_card", 'A card is text, such as "TS"')) for card in listed]

    def shuffle(cards: Sequence[Card], number: int) -> Sequence[Card]:
        if number:
            return shuffler(cards, number)
        for card, times in Counter(top).items():
            if times > (held := cards.count(card)):
                raise Refused("bad_card", f"The stack lists {card} {times} times; the shoe holds {held}.")
        rest = list(shuffler(cards, number))
        for card in top:
            rest.remove(card)
        return top + rest

    return shuffle
