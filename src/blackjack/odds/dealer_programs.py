"""The dealer's play, compiled to steps that give the chance of each ending from the counts of a shoe.

Say he shows 15, and take the draws A and 3, which make 19. They finish his hand in one order only, as he
would stand on the 3. With a aces and t threes among n cards, that adds 1 × a × t / (n × (n - 1)) to the
chance of 19. A program is the sum of such terms over every set of cards that finishes his hand.
"""

from collections import Counter
from functools import cache, lru_cache
from itertools import count

import numpy as np

from blackjack.compiling import Array
from blackjack.engine import Rules, laws
from blackjack.odds import kernels
from blackjack.odds.card_sets import ONE_CARD, counts_in
from blackjack.odds.endings import Endings, endings_for
from blackjack.odds.kernels import ADD, DIVIDE, ENDING_ROW, FALL, ONES_ROW, SET, SIZE_ROW, Program
from blackjack.odds.position import (
    VALUES,
    Drawing,
    KnownDealer,
    drawing_totals,
)

_Step = tuple[int, int, int, int, int]


@lru_cache(maxsize=4096)
def program_for(rules: Rules, dealer: KnownDealer) -> Program:
    return _program(drawing_totals(rules), endings_for(rules), dealer._replace(stood=False))


@cache
def _program(drawing: Drawing, endings: Endings, dealer: KnownDealer) -> Program:
    steps = _steps(drawing, endings, dealer)
    table, serves = np.array(steps, np.int32).reshape(-1, 5), _endings_served(steps, endings)
    wanted = [-1, *(-1 << ending & ~(1 << endings.bust) for ending in range(endings.bust + 1))]
    parts = [table[serves & each != 0] for each in wanted]
    starts = np.cumsum([0, *map(len, parts)], dtype=np.int64)
    return Program(np.concatenate(parts), starts, dealer.holes, 2 * laws.BEST_TOTAL)


def _endings_served(steps: list[_Step], endings: Endings) -> Array:
    """For each step, the set of endings that need it. The weight counts as one more."""
    needs, served = [0] * kernels.ROWS, []
    for ending in range(len(endings.names) + 1):
        needs[ENDING_ROW + ending] = 1 << ending
    for operation, row, a, b, _ in reversed(steps):
        served.append(need := needs[row])
        if operation != ADD:
            needs[row] = 0
        needs[a] |= need
        needs[b] |= need
    return np.array(served[::-1], np.int64)


def _steps(drawing: Drawing, endings: Endings, dealer: KnownDealer) -> list[_Step]:
    """Sorted sets share the front of their products, and sets of one size and ending their divisor."""
    steps: list[_Step] = []
    free_rows = count(ENDING_ROW + len(endings.names) + 1)

    @cache
    def falling(row: int, length: int, operation: int = FALL) -> int:
        """The row that holds x × (x - 1) × ..., to that length, for the x in `row`; or one over that."""
        if not length:
            return ONES_ROW
        steps.append(
            (operation, result := next(free_rows), falling(row, length - 1, operation), row, length - 1)
        )
        return result

    @cache
    def times(one: int, other: int) -> int:
        if one and other:
            steps.append((SET, result := next(free_rows), one, other, 1))
            return result
        return one or other

    orders = _finishing_sets(drawing, endings, dealer)
    orders.update((ONE_CARD.get(hole, 0), len(endings.names)) for hole in dealer.possible())  # the weight
    sets = sorted(orders, reverse=True)
    counts = counts_in([cards for cards, _ in sets])
    factor_rows = np.zeros_like(counts)  # by set: the row of each value's factor, the tens first, or 0
    for at, column in enumerate(counts.T):
        by_length = [0, *(falling(at, length) for length in range(1, column.max(initial=0) + 1))]
        factor_rows[:, -1 - at] = np.take(by_length, column)
    # The few mixes of aces and twos end most sets, so each is made once.
    factor_rows[:, -2], factor_rows[:, -1] = list(map(times, *factor_rows[:, -2:].T.tolist())), 0
    product_rows = [next(free_rows) for _ in VALUES]
    sum_rows: dict[tuple[int, int], int] = {}
    previous: list[int] = []
    for (cards, ending), size, rows in zip(sets, counts.sum(1).tolist(), factor_rows.tolist(), strict=True):
        *front, last = [*filter(None, rows)] or [ONES_ROW]
        front_row = front[0] if front else ONES_ROW
        shared = front[:1] == previous[:1]
        for depth in range(1, len(front)):
            if not (shared := shared and depth < len(previous) and front[depth] == previous[depth]):
                steps.append((SET, product_rows[depth], front_row, front[depth], 1))
            front_row = product_rows[depth]
        if front != previous[: len(front)]:
            previous = front
        group = (ending, size)
        operation = ADD if group in sum_rows else SET
        if operation == SET:
            sum_rows[group] = next(free_rows)
        steps.append((operation, sum_rows[group], front_row, last, orders[cards, ending]))
    for (ending, size), row in sum_rows.items():
        steps.append((ADD, ENDING_ROW + ending, row, falling(SIZE_ROW, size, DIVIDE), 1))
    assert next(free_rows) <= kernels.ROWS
    return steps


def _finishing_sets(drawing: Drawing, endings: Endings, dealer: KnownDealer) -> Counter[tuple[int, int]]:
    """For each set of cards that finishes the dealer's hand, hole card included, and its ending: in how
    many orders it can come."""
    finished: Counter[tuple[int, int]] = Counter()
    growing = {(ONE_CARD.get(hole, 0), *dealer.with_hole(hole)): 1 for hole in dealer.possible()}
    if hole := dealer.blackjack_hole:
        finished[ONE_CARD[hole], endings.blackjack] = growing.pop((ONE_CARD[hole], *dealer.with_hole(hole)))
    while growing:
        grown: Counter[tuple[int, int, bool]] = Counter()
        for (cards, total, soft), orders in growing.items():
            if (total, soft) in drawing:
                for value in VALUES:
                    grown[(cards + ONE_CARD[value], *laws.add_card(total, soft, value))] += orders
            else:
                finished[cards, endings.by_total[total]] += orders
        growing = grown
    return finished
