"""Writes a ranking as a system's file, which reads back as the same plays."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import Final

import msgspec

from blackjack.counting.bets import ramp_text
from blackjack.counting.indexes import Indexes
from blackjack.counting.loading import clash_of
from blackjack.counting.ranking import SURRENDER, Index, Ranking, learnt_cell, split_cell
from blackjack.counting.systems import COUNTS, IndexPlay, System
from blackjack.engine.cards import RANKS
from blackjack.engine.players import MAX_NAME_LENGTH
from blackjack.odds.chart.building import chart_for
from blackjack.odds.chart.cells import ROWS, Row, columns
from blackjack.rulebook import words

_NO_INSURANCE: Final = "# With no index for insurance, it is worked out for the table."


def system_text(whole: Ranking, top: int | None = None) -> str:
    """With `top`, the chart is played in place of the rest."""
    ranking, system = whole.top(top), whole.system
    tags = ", ".join(f"{rank} = {tag:g}" for rank, tag in zip(RANKS, system.tags, strict=False))
    known, every = len(ranking.places), len(whole.places)
    many = f"{known} of {every}" if known < every else "all of them"
    name = _cut_name(system.name, known) if known < every else system.name
    lines = [
        f"# Indexes for {words.caption(ranking.rules)}, the most valuable first: {many}.",
        f"name = {msgspec.json.encode(name).decode()}",
        f"tags = {{ {tags} }}",
        *[f'ramp = "{ramp_text(system.ramp or ())}"'] * bool(system.ramp),
        _NO_INSURANCE if whole.insurance is None else f"insurance = {whole.insurance}",
        "plays = [",
        *(f'  "{play}",' for play in _plays(ranking)),
        "]",
    ]
    return "\n".join(lines) + "\n"


def _cut_name(name: str, plays: int) -> str:
    """So that it can be told from the whole system."""
    ending = f" top {plays}"
    return re.sub(r" top \d+$", "", name)[: MAX_NAME_LENGTH - len(ending)].rstrip() + ending


def _plays(ranking: Ranking) -> list[IndexPlay]:
    """Each cell as a book would give it or, where that reads back as something else, count by count."""
    rules, chart = ranking.rules, chart_for(ranking.rules)
    written: dict[tuple[Row, str], list[IndexPlay]] = {}
    for each in ranking.plays:
        written.setdefault((each.row, each.column), []).append(_as_in_books(each))

    def reads_as(row: Row, label: str, cells: Sequence[str]) -> bool:
        plays = tuple(play for (_, column), some in written.items() if column == label for play in some)
        read = Indexes(rules, System("", ranking.system.tags, plays=plays))
        clashes = any(clash_of(*two) for two in combinations(written.get((row, label), ()), 2))
        return not clashes and cells == [read.cell(row, label, chart[row, label], count) for count in COUNTS]

    # In a file, a pair with no play goes by its total. So the totals come first, and then every pair.
    totals = [key for key in written if key[0].kind != "pairs"]
    pairs = [(row, column.label) for row in ROWS if row.kind == "pairs" for column in columns(rules)]
    for row, label in totals + pairs:
        indexes = ranking.in_cell(row, label)
        if not reads_as(row, label, cells := [learnt_cell(chart[row, label], indexes, at) for at in COUNTS]):
            written[row, label] = list(_by_count(row, label, cells))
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
