"""The index plays that are worth drilling, each with the hands on which it changes the answer."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from blackjack.counting.indexes import CountedChart, Indexes, indexes_for
from blackjack.counting.ranking import Index, ranking_for
from blackjack.counting.systems import System, total_of
from blackjack.counting.values import Average, Hand
from blackjack.engine import Action, Rules
from blackjack.odds.chart.building import chart_for, hands_in, legal_in, only_a_pair
from blackjack.odds.chart.cells import columns, look_up
from blackjack.odds.stored import stored
from blackjack.odds.two_cards import CARDS, HIT_OR_STAND
from blackjack.training.questions import Cell

PLAYS_TO_LEARN: Final = 25


class Lesson(NamedTuple):
    play: Index
    cell: Cell
    hands: list[Hand]
    low: Action
    high: Action
    at_counts: dict[int, Average]  # as far each way as no other play takes over

    def gain(self, count: int) -> float:
        """Of `high` over `low`."""
        gains = self.at_counts[count].gains
        return gains[self.high] - gains[self.low]


def plays_to_learn(rules: Rules, system: System, top: int = PLAYS_TO_LEARN) -> dict[str, Lesson]:
    """Those among the first so many of the ranking, in its order."""
    return stored("lessons", (rules, system, top), dict[str, Lesson], lambda: _first(rules, system, top))


def _first(rules: Rules, system: System, top: int) -> dict[str, Lesson]:
    indexes, chart, found = indexes_for(rules, system), chart_for(rules), dict[str, Lesson]()
    for play in ranking_for(rules, system).top(top).plays:
        if lesson := next(_lessons(rules, indexes, play), None):
            cell = CountedChart(chart, indexes, play.count_from)[play.row, play.column]
            key = f"{play.row} vs {play.column}: {cell} at {play.count_from}"
            found[f"{key}, {lesson.high}" if key in found else key] = lesson
    return found


def _lessons(rules: Rules, indexes: Indexes, play: Index) -> Iterator[Lesson]:
    """On two cards; and on three, for a play that is made where the first choice is not allowed."""
    row, label, places = play.row, play.column, hands_in(play.row)
    cell = Cell(row, next(column for column in columns(rules) if column.label == label))
    two_cards = legal_in(rules, row, cell.column)
    for hands, legal in (
        ([] if rules.max_splits and only_a_pair(row) else [CARDS[place] for place in places], two_cards),
        (list(indexes.values.three_card_hands(row, label)), HIT_OR_STAND),
    ):

        def answer(count: int, legal: tuple[Action, ...] = legal) -> Action:
            return look_up(CountedChart(chart_for(rules), indexes, count), label, *total_of(row), legal, 0)

        low, high = answer(play.at - 1), answer(play.at)
        at_counts = {
            count: at.hit_or_stand if {low, high} == set(HIT_OR_STAND) else at.two_cards
            for count, at in indexes.values.by_count(row, label).items()
            if answer(count) == (high if count >= play.at else low)
        }
        if hands and (low, high) == (play.below, play.at_or_above) and at_counts:
            yield Lesson(play, cell, hands, low, high, at_counts)
