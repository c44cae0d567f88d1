"""A chart's rows and columns in sentences, for those who hear it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from blackjack.odds.chart.cells import ACTION, Row
from blackjack.odds.chart.writing import SAME
from blackjack.reports.chart_grid import like_rows
from blackjack.text.glyphs import rank_plural
from blackjack.text.wording import listing


def column_words(label: str) -> str:
    if exposed := re.fullmatch(r"([HS])(\d+)", label):
        return f"{'hard' if exposed[1] == 'H' else 'soft'} {exposed[2]}"
    return {"T": "10", "A": "ace"}.get(label, label)


def row_words(first: Row, last: Row | None = None) -> str:
    if first.kind == "pairs":
        return f"a pair of {rank_plural(first.label)}"
    up_to = f" to {last.number}" if last and last != first else ""
    return f"{first.kind} {first.number}{up_to}" + f" with {first.cards} cards" * bool(first.cards)


def place_words(key: str) -> str:
    """A cell as the logs name it, such as "A,A vs T". Anything else stays as it is."""
    hand, versus, column = key.partition(" vs ")
    if pair := re.fullmatch(r"([2-9TA]),\1", hand):
        hand = f"a pair of {rank_plural(pair[1])}"
    label, *rest = re.split(r"(?=\W)", column, maxsplit=1)
    return f"{hand} against {column_words(label)}{''.join(rest)}" if versus else key


def sentences(lines: Mapping[Row, Mapping[str, str]]) -> Iterator[tuple[list[Row], str]]:
    """Each run of like rows, with its plays: "Hard 12: stand against 4 to 6, otherwise hit." """
    for run in like_rows(lines):
        yield run, f"{row_words(run[0], run[-1]).capitalize()}: {_plays(lines[run[0]])}."


def _plays(line: Mapping[str, str]) -> str:
    against: dict[str, list[str]] = {}
    for label, cell in line.items():
        against.setdefault(cell, []).append(label)
    usual = max(against, key=lambda cell: (cell == SAME, len(against[cell]), cell == "H"))
    others = [
        f"{_play(cell)} against {_columns(labels)}" for cell, labels in against.items() if cell != usual
    ]
    if not others:
        return f"always {_play(usual)}"
    return ("; " if len(others) > 1 else ", ").join([*others, f"otherwise {_play(usual)}"])


def _play(cell: str) -> str:
    if cell == SAME:
        return "go by the total"
    first, *others = (ACTION[letter] for letter in cell.upper())
    return first + f" (if you cannot, {' or else '.join(others)})" * bool(others)


def _columns(labels: Sequence[str]) -> str:
    """Three or more in a row are told as a range."""
    names = list(map(column_words, labels))

    def run_of(name: str) -> tuple[str, int]:
        kind, _, number = name.rpartition(" ")
        return (kind, int(number) - names.index(name)) if number.isdigit() else (name, 0)

    runs = (list(run) for _, run in groupby(names, run_of))
    return listing(
        [each for run in runs for each in ([f"{run[0]} to {run[-1].split()[-1]}"] if run[2:] else run)]
    )
