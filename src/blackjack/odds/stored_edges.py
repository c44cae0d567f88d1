"""All that is said of a game's edge, kept on disk so that saying it again need not load Numba."""

from typing import NamedTuple

from blackjack.engine import Rules
from blackjack.engine.rules import RuleValue
from blackjack.odds.chart.stored import stored_chart
from blackjack.odds.position import Counts
from blackjack.odds.stored import stored

Changes = dict[str, RuleValue]


class Effect(NamedTuple):
    key: str
    value: RuleValue
    change: float  # in the player's gain, if the rule had that value
    together_with: Changes  # the rules that have to change with it


class Edges(NamedTuple):
    best: float
    chart: float
    estimate: str | None  # why they are not exact
    effects: list[Effect]  # for a fresh shoe only


def edges_for(rules: Rules, unseen: Counts | None = None) -> Edges:
    """Only a fresh shoe's are kept, as any other is seldom asked for twice."""

    def work_out() -> Edges:
        from blackjack.odds.edge import best_edge, chart_edge, why_estimated
        from blackjack.odds.effects import effects

        found = [] if unseen else effects(rules)  # first, as idle cores meanwhile do the chart's slow part
        cells, fresh_edge = stored_chart(rules)
        return Edges(
            float(best_edge(rules, unseen) if unseen else best_edge(rules)),
            float(chart_edge(rules, cells, unseen)) if unseen else fresh_edge,
            why_estimated(rules, unseen),
            found,
        )

    return work_out() if unseen else stored("edges", rules, Edges, work_out)
