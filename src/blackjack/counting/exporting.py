"""Writes a ranking as a system's file, which reads back as the same plays."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

import msgspec

from blackjack.counting.bets import ramp_text
from blackjack.counting.indexes import Indexes, indexes_for
from blackjack.counting.ranking import SURRENDER, Index, Ranking, learnt_cell, split_cell
from blackjack.counting.systems import COUNTS, IndexPlay, System
from blackjack.engine.cards import RANKS
from blackjack.odds.chart.building import chart_for
from blackjack.odds.chart.cells import ROWS, Row, columns
from blackjack.rulebook import words

_NO_INSURANCE: Final = "# With no index for insurance, it is worked out for the table."


def system_text(whole: Ranking, top: int | None = None) -> str:
    """With `top`, the chart is played in place of the rest."""
    ranking, system = whole.top(top), whole.system
    tags = ", ".join(f"{rank} = {tag:g}" for rank, tag in zip(RANKS, system.tags, strict=False))
    lines = [
        f"# Indexes for {words.caption(ranking.rules)}, the most valuable first.",
        f"name = {msgspec.json.encode(system.name).decode()}",
        f"tags = {{ {tags} }}",
        *[f'ramp = "{ramp_text(system.ramp or ())}"'] * bool(system.ramp),
        _NO_INSURANCE if whole.insurance is None else f"insurance = {whole.insurance}",
        "plays = [",
        *(f'  "{play}",' for play in _plays(ranking, len(ranking.places) == len(whole.places))),
        "]",
    ]
    return "\n".join(lines) + "\n"


def _plays(ranking: Ranking, whole: bool) -> list[IndexPlay]:
    """Each cell as a book would give it or, where that reads back as something else, count by count."""
    rules, chart = ranking.rules, chart_for(ranking.rules)
    by_cell: dict[tuple[Row, str], list[Index]] = {}
    for each in ranking.plays:
        by_cell.setdefault((each.row, each.column), []).append(each)
    written = {key: list(map(_as_in_books, indexes)) for key, indexes in by_cell.items()}

    def reads_as(key: tuple[Row, str], cells: Sequence[str]) -> bool:
        plays = tuple(play for (_, label), some in written.items() if label == key[1] for play in some)
        read = Indexes(rules, System("", ranking.system.tags, plays=plays))
        twice = len({(play.cell, play.rising) for play in written.get(key, ())}) < len(written.get(key, ()))
        return not twice and cells == [read.cell(*key, chart[key], count) for count in COUNTS]

    for key, indexes in by_cell.items():
        if not reads_as(key, cells := [learnt_cell(chart[key], indexes, count) for count in COUNTS]):
            written[key] = list(_by_count(*key, cells))
    # In a file, a pair with no play goes by its total. A whole list says where it should not.
    for key in ((row, column.label) for row in ROWS if row.kind == "pairs" for column in columns(rules)):
        if whole and rules.max_splits and key not in written:
            cells = [indexes_for(rules, ranking.system).cell(*key, chart[key], count) for count in COUNTS]
            if not reads_as(key, cells):
                written[key] = list(_by_count(*key, cells))
    return [play for plays in written.values() for play in plays]


def _as_in_books(each: Index) -> IndexPlay:
    if each.surrender:
        rising = each.high == SURRENDER
        return IndexPlay(each.row, each.column, SURRENDER, each.at - (not rising), rising)
    return IndexPlay(each.row, each.column, each.departure, each.count_from, each.rising)


def _by_count(row: Row, label: str, cells: Sequence[str]) -> Iterator[IndexPlay]:
    for parts in zip(*map(split_cell, cells), strict=True):
        for part, run in groupby(zip(parts, COUNTS, strict=True), lambda each: each[0]):
            counts = [count for _, count in run]
            if part:
                yield IndexPlay(row, label, part, counts[0], True, counts[-1])
