"""Finds a short list of rules of thumb in a table's chart.

A rule is a block of cells in which the chart makes one play. For hitting and standing that may be its second
choice, after a double or a surrender. Rough values suggest the next rule, and the exact edge decides.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, groupby
from math import prod
from typing import Final

from blackjack.engine import Action, Rules
from blackjack.engine.cards import DECK, full_shoe
from blackjack.odds.chart.building import chart_for, hands_in, only_a_pair
from blackjack.odds.chart.cells import LETTER, ROWS, Cells, Kind, Row, columns, pick, rows_by_cards
from blackjack.odds.chart.stored import stored_chart
from blackjack.odds.edge import chart_edge
from blackjack.odds.two_cards import HIT_OR_STAND
from blackjack.training.rules_of_thumb import Listed, RulesOfThumb, Thumb, cells_from, lines_of_columns

ENOUGH: Final = 0.9  # of what the chart saves
MOST_RULES: Final = 10
_LEAST_SHARE: Final = 0.005  # for a rule to be worth remembering
_MOST_PAIRS: Final = 3  # in one rule
_TRIED: Final = 3  # of the likeliest rules, each time
_ONE_MORE_CARD: Final = 0.5  # about how much rarer a total is with one card more
# A later rule overrides an earlier one, so what is allowed least often comes last.
_ORDER: Final[tuple[Action, ...]] = ("stand", "hit", "double", "surrender", "split")

Key = tuple[Row, str]
Worth = Mapping[Key, Mapping[Action, float]]
Gains = Mapping[Key, float]


def search(rules: Rules) -> RulesOfThumb:
    @cache
    def edge(thumbs: tuple[Thumb, ...]) -> float:
        return float(chart_edge(rules, cells_from(rules, thumbs)))

    (chart, best), worth = stored_chart(rules), _worth(rules)
    gap = best - edge(())
    chosen: tuple[Thumb, ...] = ()
    examples: dict[Thumb, Key] = {}
    while edge(chosen) - edge(()) < ENOUGH * gap and len(chosen) < MOST_RULES:
        likely = _likeliest(rules, chart, cells_from(rules, chosen), worth)
        longer = [tuple(sorted((*chosen, thumb), key=_place)) for thumb in likely]
        if edge(better := max(longer, key=edge, default=chosen)) - edge(chosen) < _LEAST_SHARE * gap:
            break
        chosen, examples = better, likely | examples
    listed = (
        Listed(thumb, edge(chosen[: at + 1]) - edge(chosen[:at]), examples[thumb])
        for at, thumb in enumerate(chosen)
    )
    return RulesOfThumb(tuple(listed), edge(()), edge(chosen), best)


def _place(thumb: Thumb) -> int:
    return _ORDER.index(thumb.action)


def _worth(rules: Rules) -> Worth:
    """About what each action in each cell adds to the edge."""
    chart, deck, worth = chart_for(rules), full_shoe(1), {}
    for column in columns(rules):
        shown = prod(deck[value - 1] / len(DECK) for value in column.cards)
        for row in (*ROWS, *rows_by_cards(rules)):
            dealt = shown * float(chart.opening(column.label).chances[hands_in(row.by_total)].sum())
            if row.cards:
                dealt *= _ONE_MORE_CARD ** (row.cards - 2)
            elif rules.max_splits and only_a_pair(row):
                dealt = 0  # it is counted in the pair's row
            gains = chart.gains(row, column.label)
            worth[row, column.label] = {action: dealt * gain for action, gain in gains.items()}
    return worth


def _likeliest(rules: Rules, chart: Cells, played: Cells, worth: Worth) -> dict[Thumb, Key]:
    """The rules that promise most, no two of one sort, each with an example."""
    found, lines = [], lines_of_columns(rules)
    for action in _ORDER:
        gains = _gains(action, chart, played, worth)
        first_choice = {key for key in gains if chart[key][0] == LETTER[action]}
        rows = sorted({row for row, _ in gains if (row.kind == "pairs") == (action == "split")}, key=_sort_of)
        for _, alike in groupby(rows, _sort_of):
            blocks = (
                each
                for each in _blocks(action, sorted(alike), lines, gains)
                if first_choice & {*each[1].cells}
            )
            # Of two blocks that gain the same, the smaller says no more than it must.
            if block := max(blocks, key=lambda each: (each[0], -len(each[1].numbers)), default=None):
                gain, thumb = block
                example = max(filter(first_choice.__contains__, thumb.cells), key=gains.__getitem__)
                found.append((gain, thumb, example))
    return {thumb: example for _, thumb, example in sorted(found, reverse=True)[:_TRIED]}


def _sort_of(row: Row) -> tuple[Kind, int]:
    return row.kind, row.cards


def _gains(action: Action, chart: Cells, played: Cells, worth: Worth) -> Gains:
    """What the action gains over the play so far, in each cell where the chart makes it."""
    gains = {}
    for key, values in worth.items():
        rivals = HIT_OR_STAND if action in HIT_OR_STAND else tuple(values)
        if pick(chart[key], rivals) == action and (now := pick(played[key], rivals)):
            gains[key] = values[action] - values[now]
    return gains


def _blocks(
    action: Action, rows: list[Row], lines: list[list[str]], gains: Gains
) -> Iterator[tuple[float, Thumb]]:
    """For each choice of rows, the best run of columns in each line of them, and what that gains."""
    kind, cards = _sort_of(rows[0])
    choices = (
        [some for size in range(1, _MOST_PAIRS + 1) for some in combinations(rows, size)]
        if kind == "pairs"
        else [run for run in _runs(rows) if run[-1].number - run[0].number == len(run) - 1]
    )
    for some in choices:
        runs = [_best_run(some, line, gains) for line in lines]
        if (gain := round(sum(each for each, _ in runs), 12)) > 0:
            against = tuple(label for _, run in runs for label in run)
            yield gain, Thumb(action, kind, tuple(row.number for row in some), against, cards)


def _runs(rows: Sequence[Row]) -> Iterator[tuple[Row, ...]]:
    return (tuple(rows[a : b + 1]) for a, b in combinations_with_replacement(range(len(rows)), 2))


def _best_run(rows: Sequence[Row], line: list[str], gains: Gains) -> tuple[float, list[str]]:
    """A run goes as far as the chart agrees, which makes "always" of a rule where it can."""
    best: tuple[float, list[str]] = 0, []
    for agrees, group in groupby(line, lambda label: all((row, label) in gains for row in rows)):
        run = list(group)
        if agrees and (gain := sum(gains[row, label] for row in rows for label in run)) > best[0]:
            best = gain, run
    return best
