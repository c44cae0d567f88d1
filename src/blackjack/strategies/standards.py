"""The right action by three standards: the chart, a count, and perfect play."""

from blackjack.engine import Action
from blackjack.odds.cells import Cells, column_of, look_up
from blackjack.odds.chart import chart_for
from blackjack.odds.decision import analyse
from blackjack.odds.position import Position
from blackjack.strategies.counting import System
from blackjack.strategies.indexes import CountedChart, indexes_for


def by_chart(position: Position, cells: Cells | None = None) -> Action:
    """Past the first pass of rotation, where no chart reaches, it is the best play off the top of a shoe."""
    if not position.first_pass:
        return analyse(position.off_the_top()).best
    chart = chart_for(position.rules) if cells is None else cells
    return look_up(chart, column_of(position), *position.total, position.legal)


def by_count(position: Position, system: System, cells: Cells | None = None) -> Action:
    chart = chart_for(position.rules) if cells is None else cells
    return by_chart(
        position, CountedChart(chart, indexes_for(position.rules, system), system.count(position.unseen))
    )


def by_odds(position: Position) -> Action:
    return analyse(position).best
