"""How many rounds of a shoe begin at each count, given the hands that are dealt at each.

It is a rough model, good for the ratio between two ways of taking spots. More hands use a count up in fewer
rounds, and they also leap further, so that the counts just beyond a change of spots come more often.
"""

from functools import lru_cache
from math import ceil, gcd, sqrt
from typing import Final

import numpy as np

from blackjack.arrays import Array
from blackjack.counting.bets import MAX_COUNT
from blackjack.counting.systems import COUNTS, System
from blackjack.engine import Rules, laws
from blackjack.engine.cards import DECK, full_shoe
from blackjack.odds.stored import stored

_CARDS_IN_A_HAND: Final = 2.78  # these two fit simulations of one, two and six decks best
_THEIR_VARIANCE: Final = 0.8
_FURTHEST: Final = 4  # standard deviations


@lru_cache(maxsize=256)
def visits(
    rules: Rules, tags: tuple[float, ...], counts: tuple[int, ...], hands: tuple[int, ...]
) -> list[float]:
    """At each of these counts, which rise. `hands` goes by them too, and takes in the dealer's."""
    nearest = np.minimum(np.searchsorted(counts, COUNTS), len(counts) - 1)
    deepest = max(rules.decks * len(DECK) - laws.shuffle_point(rules), 0)
    question = (tags, rules.decks, deepest, tuple(hands[each] for each in nearest))
    found = stored("visits", question, list[float], lambda: _deal(*question))
    return [found[at + MAX_COUNT] for at in counts]


def _deal(tags: tuple[float, ...], decks: int, deepest: int, hands: tuple[int, ...]) -> list[float]:
    """Card by card, it keeps chances by the cards left in the round and the sum of the tags seen.

    `hands` and the answer go by every count. No round begins after `deepest` cards.
    """
    system, shoe = System("", tags), full_shoe(decks)
    size, total, step = sum(shoe), system.total(shoe), gcd(*(round(2 * tag) for tag in tags)) / 2
    kinds, kind_of = np.unique(tags, return_inverse=True)
    shares, apart = np.bincount(kind_of, shoe) / size, kinds - total / size
    variance, moves = shares @ apart**2, np.round(kinds / step).astype(int).tolist()
    reach = _FURTHEST * sqrt(variance * size / 4)
    sums = step * np.arange(-ceil((reach - min(total, 0)) / step), ceil((reach + max(total, 0)) / step) + 1)

    lengths, found, edge = _round_lengths(np.array(hands)), np.zeros(len(hands)), max(map(abs, moves))
    chances = np.zeros((len(lengths), len(sums)))
    chances[0] = sums == 0
    for unseen in range(size, max(size - deepest - 1, 0), -1):
        running = system.total(full_shoe(1)) - total + sums
        counts = np.floor(running * len(DECK) / unseen if system.balanced else running)
        places = np.clip(counts, -MAX_COUNT, MAX_COUNT).astype(int) + MAX_COUNT
        found += np.bincount(places, chances[0], len(hands))
        going_on = (chances + chances[0] * lengths[:, places])[1:]
        # The next card leans towards the tags that are left.
        lean = ((total - sums) / unseen - total / size) / variance
        next_card = np.maximum(shares[:, None] * (1 + np.outer(apart, lean)), 0)
        wider = np.zeros((len(lengths), len(sums) + 2 * edge))
        for move, chance in zip(moves, next_card / next_card.sum(0), strict=True):
            wider[:-1, edge + move : edge + move + len(sums)] += going_on * chance
        chances = wider[:, edge:-edge]
    return list(map(float, found))


def _round_lengths(hands: Array) -> Array:
    """The chance that a round takes each number of cards: a column for each number of hands."""
    mean, deviation = _CARDS_IN_A_HAND * hands, np.sqrt(_THEIR_VARIANCE * hands)
    cards = np.arange(ceil((mean + _FURTHEST * deviation).max()))[:, None]
    chances = np.exp(-0.5 * ((cards - mean) / deviation) ** 2) * (cards >= 2 * hands)
    return np.asarray(chances / chances.sum(0))
