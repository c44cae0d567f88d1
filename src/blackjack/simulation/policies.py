"""The built-in bots' ways of playing, as answers for every count at once."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from blackjack.counting.systems import System
from blackjack.engine import Action, Rules
from blackjack.engine.laws import Situation
from blackjack.odds.chart.cells import Cells, cards_that_count, look_up
from blackjack.odds.position import VALUES
from blackjack.odds.stored import stored
from blackjack.strategies.bots import as_dealer


class Policy(NamedTuple):
    """Each answer is given for all the counts that the strategy tells apart. Such a count is a *layer*."""

    counts: range
    act: Callable[[str, Situation, tuple[Action, ...]], tuple[Action, ...]]  # column, hand, legal actions
    insures: dict[int, tuple[bool, ...]]  # by upcard; never, under one that is left out
    hits_later: Callable[[int, bool], bool] | None = (
        None  # past rotation's first pass; by default as the odds say
    )


class _Counted(NamedTuple):
    """A chart and insurance at each count from the lowest, as they are kept on disk."""

    lowest: int
    cells: list[str]
    insures: dict[int, tuple[bool, ...]]


def dealer_policy(rules: Rules) -> Policy:
    return Policy(
        range(1),
        lambda _, hand, legal: (as_dealer(rules, hand.total, hand.soft, legal),),
        {},
        lambda total, soft: as_dealer(rules, total, soft, ("hit", "stand")) == "hit",
    )


def chart_policy(rules: Rules, cells: Cells) -> Policy:
    return _by_charts(rules, range(1), [cells], {})


def counting_policy(rules: Rules, cells: Cells, system: System) -> Policy:
    system = system._replace(ramp=())  # the bets move no play
    found = stored("indexes", (rules, system, dict(cells)), _Counted, lambda: _counted(rules, cells, system))
    charts = [dict(zip(cells, each.split(), strict=True)) for each in found.cells]
    return _by_charts(rules, range(found.lowest, found.lowest + len(charts)), charts, found.insures)


def with_others(own: Policy, others: Policy) -> Policy:
    """With a last layer for the other players, who go by no count and never insure."""
    return Policy(
        range(own.counts.start, own.counts.stop + 1),
        lambda *turn: own.act(*turn) + others.act(*turn),
        {upcard: (*insures, False) for upcard, insures in own.insures.items()},
        own.hits_later,
    )


def _counted(rules: Rules, cells: Cells, system: System) -> _Counted:
    from blackjack.counting.indexes import CountedChart, indexes_for

    indexes = indexes_for(rules, system)
    edges = [play.edge for play in indexes.plays()]
    edges += [] if indexes.insurance is None else [indexes.insurance]
    counts = range(min(edges) - 1, max(edges) + 1) if edges else range(1)
    return _Counted(
        counts.start,
        [" ".join(CountedChart(cells, indexes, count).values()) for count in counts],
        {upcard: tuple(indexes.insures(upcard, count) for count in counts) for upcard in VALUES},
    )


def _by_charts(
    rules: Rules, counts: range, charts: Sequence[Cells], insures: dict[int, tuple[bool, ...]]
) -> Policy:
    @cache
    def actions(
        column: str, total: int, soft: bool, legal: tuple[Action, ...], cards: int
    ) -> tuple[Action, ...]:
        return tuple([look_up(chart, column, total, soft, legal, cards) for chart in charts])

    def act(column: str, hand: Situation, legal: tuple[Action, ...]) -> tuple[Action, ...]:
        return actions(column, hand.total, hand.soft, legal, cards_that_count(rules, hand.cards))

    return Policy(counts, act, insures)
