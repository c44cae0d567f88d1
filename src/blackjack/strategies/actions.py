"""The right action by three standards. Each loads the odds only if it comes to need them."""

from functools import lru_cache

from blackjack.counting.systems import System
from blackjack.engine import Action
from blackjack.odds.chart.cells import Cells, cards_that_count, column_of, look_up
from blackjack.odds.position import Position


def by_chart(position: Position, cells: Cells | None = None) -> Action:
    """Past the first pass of rotation, where no chart reaches, it is the best play off the top of a shoe."""
    if not position.first_pass:
        return _remembered(position.off_the_top())
    cards = cards_that_count(position.rules, len(position.hand))
    return look_up(_or_own(cells, position), column_of(position), *position.total, position.legal, cards)


def by_count(
    position: Position, system: System, cells: Cells | None = None, count: int | None = None
) -> Action:
    """By default at the count of the cards seen."""
    from blackjack.counting.indexes import CountedChart, indexes_for

    indexes = indexes_for(position.rules, system)
    count = system.count(position.unseen) if count is None else count
    return by_chart(position, CountedChart(_or_own(cells, position), indexes, count))


def by_odds(position: Position) -> Action:
    from blackjack.odds.decision import action_values, best_of

    return best_of(action_values(position))


_remembered = lru_cache(maxsize=30_000)(by_odds)


def _or_own(cells: Cells | None, position: Position) -> Cells:
    if cells is not None:
        return cells
    from blackjack.odds.chart.building import chart_for

    return chart_for(position.rules)
