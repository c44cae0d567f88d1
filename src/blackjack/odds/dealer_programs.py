"""The dealer's play, compiled to steps that give the chance of each ending from the counts of a shoe.

Say he shows 15, and take the draws A and 3, which make 19. They finish his hand in one order only, as he
would stand on the 3. With a aces and t threes among n cards, that adds 1 × a × t / (n × (n - 1)) to the
chance of 19. A program is the sum of such terms over every set of cards that finishes his hand.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count, product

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
    after_drawing,
    after_standing,
    drawing_totals,
)



@lru_cache(maxsize=4096)
def program_for(rules: Rules, dealer: KnownDealer) -> Program:
    steps = _steps(drawing_totals(rules), endings_for(rules), dealer._replace(stood=False))
    return Program(steps, dealer.holes)


@cache
def _steps(drawing: Drawing, endings: Endings, dealer: KnownDealer) -> Array:
    """Sorted sets share the front of their products, and sets of one size and ending their divisor."""
    steps: list[tuple[int, int, int, int, int]] = []
    free_rows = count(ENDING_ROW + len(endings.names))

    @cache
    def falling(row: int, length: int, operation: int = FALL) -> int:
        """The row that holds x × (x - 1) × ..., to that length, for the x in `row`; or one over that."""
        if not length:
            return ONES_ROW
        steps.append(
            (operation, result := next(free_rows), falling(row, length - 1, operation), row, length - 1)
        )
        return result

    orders = _finishing_sets(drawing, endings, dealer)
    sets = sorted(orders, reverse=True)
    counts = counts_in([cards for cards, _ in sets])
    factor_rows = np.zeros_like(counts)  # by set: the row of each value's factor, the tens first, or 0
    for at, column in enumerate(counts.T):
        by_length = [0, *(falling(at, length) for length in range(1, column.max(initial=0) + 1))]
        factor_rows[:, -1 - at] = np.take(by_length, column)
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
    return np.array(steps, np.int32).reshape(-1, 5)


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
