"""The dealer's play, compiled to steps that give the chance of each ending from the counts of a shoe.

Say he shows 15, and take the draws A and 3, which make 19. They finish his hand in one order only, as he
would stand on the 3. With a aces and t threes among n cards, that adds 1 × a × t / (n × (n - 1)) to the
chance of 19. A program is the sum of such terms over every set of cards that finishes his hand.
"""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import chain, count

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import Rules, laws
from blackjack.odds import kernels
from blackjack.odds.card_sets import ONE_CARD, lowest_in, size_of, with_each_card
from blackjack.odds.endings import Endings, endings_for
from blackjack.odds.kernels import DIVIDE, ENDING_ROW, FALL, MORE, ONES_ROW, SIZE_ROW, Program
from blackjack.odds.position import (
    Drawing,
    KnownDealer,
    drawing_totals,
)

_Step = tuple[int, int, int, int, int]
_Term = tuple[int, int, int]  # two rows and a number, to be multiplied
_Orders = dict[int, int]  # for each of some sets of cards, in how many orders it can come


@lru_cache(maxsize=4096)
def program_for(rules: Rules, dealer: KnownDealer) -> Program:
    return _program(drawing_totals(rules), endings_for(rules), dealer._replace(stood=False))


@cache
def _program(drawing: Drawing, endings: Endings, dealer: KnownDealer) -> Program:
    steps = _steps(drawing, endings, dealer)
    table, serves = (
        np.fromiter(chain.from_iterable(steps), np.int32).reshape(-1, 5),
        _endings_served(steps, endings),
    )
    parts, weight = [table], len(endings.names)
    for first in range(endings.bust + 1):
        kept = [ending for ending in range(first, weight) if ending != endings.bust]
        rest = [(ENDING_ROW + weight, ONES_ROW, 1), *((ENDING_ROW + ending, ONES_ROW, -1) for ending in kept)]
        needed = serves & sum(1 << ending for ending in (*kept, weight)) != 0
        parts.append(np.concatenate([table[needed], _sum(rest, ENDING_ROW + endings.bust)], dtype=np.int32))
    starts = np.cumsum([0, *map(len, parts)], dtype=np.int64)
    return Program(np.concatenate(parts), starts, dealer.holes, 2 * laws.BEST_TOTAL)


def _sum(terms: list[_Term], row: int) -> list[_Step]:
    return [(len(terms), row, *terms[0]), *[(MORE, row, *term) for term in terms[1:]]]


def _endings_served(steps: list[_Step], endings: Endings) -> Array:
    """For each step, the set of endings that need it. The weight counts as one more."""
    needs, served = [0] * kernels.ROWS, []
    for ending in range(len(endings.names) + 1):
        needs[ENDING_ROW + ending] = 1 << ending
    for _, row, a, b, _ in reversed(steps):
        served.append(need := needs[row])
        needs[a] |= need
        needs[b] |= need
    return np.array(served[::-1], np.int64)


def _steps(drawing: Drawing, endings: Endings, dealer: KnownDealer) -> list[_Step]:
    """Sets share their products, and those of one size and ending their divisor."""
    steps: list[_Step] = []
    free_rows = count(ENDING_ROW + len(endings.names) + 1)

    def summed(terms: list[_Term], row: int) -> int:
        steps.extend(_sum(terms, row))
        return row

    @cache
    def falling(row: int, length: int, operation: int = FALL) -> int:
        """The row that holds x × (x - 1) × ..., to that length, for the x in `row`; or one over that."""
        if not length:
            return ONES_ROW
        shorter = falling(row, length - 1, operation)
        steps.append((operation, result := next(free_rows), shorter, row, length - 1))
        return result

    @cache
    def ways(cards: int) -> int:
        """The row that holds the number of ways to draw these cards in one order."""
        if not cards:
            return ONES_ROW
        value, length = lowest_in(cards)
        own, higher = falling(value - 1, length), cards - length * ONE_CARD[value]
        return summed([(ways(higher), own, 1)], next(free_rows)) if higher else own

    sets = _finishing_sets(drawing, endings, dealer)
    sets[len(endings.names)] = {ONE_CARD.get(hole, 0): 1 for hole in dealer.possible()}  # the weight
    for ending, orders in sets.items():
        by_size = defaultdict[int, list[_Term]](list)
        for cards, number in orders.items():
            low = cards % ONE_CARD[3]  # few mixes of aces and twos meet few of the higher cards in many ways
            by_size[size_of(cards)].append((ways(cards - low), ways(low), number))
        parts = [
            (summed(terms, next(free_rows)), falling(SIZE_ROW, size, DIVIDE), 1)
            for size, terms in by_size.items()
        ]
        summed(parts, ENDING_ROW + ending)
    assert next(free_rows) <= kernels.ROWS
    return steps


def _finishing_sets(drawing: Drawing, endings: Endings, dealer: KnownDealer) -> dict[int, _Orders]:
    """By ending, the sets of cards that finish the dealer's hand, hole card included."""
    finished, growing = defaultdict[int, _Orders](dict), defaultdict[tuple[int, bool], _Orders](dict)

    def sets_with(total: tuple[int, bool]) -> _Orders:
        return growing[total] if total in drawing else finished[endings.by_total[total[0]]]

    for hole in dealer.possible():
        blackjack = hole and hole == dealer.blackjack_hole
        sets = finished[endings.blackjack] if blackjack else sets_with(dealer.with_hole(hole))
        sets[ONE_CARD.get(hole, 0)] = 1
    while growing:
        shorter = list(growing.items())
        growing.clear()
        for total, sets in shorter:
            for card, following in with_each_card(total):
                longer = sets_with(following)
                for cards, orders in sets.items():
                    longer[cards + card] = longer.get(cards + card, 0) + orders
    return finished
