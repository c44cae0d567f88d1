"""The chart, as a page."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.engine import Rules, View
from blackjack.engine.view import with_wallet
from blackjack.odds.chart.cells import ACTION, Cells, Row, column_of, columns, pick, rows_of
from blackjack.odds.chart.writing import COLOURS, FIRST_PASS_ONLY, SAME, chart_lines, notes
from blackjack.odds.position import position_in
from blackjack.reports.chart_grid import ChartGrid, Place
from blackjack.reports.chart_words import column_words, row_words, sentences
from blackjack.reports.layout import SeenOrHeard
from blackjack.text.wording import hand_owner

_HOW_TO_HEAR: Final = "Each line gives your hand, then what to do against what the dealer shows."

_Lines = Mapping[Row, Mapping[str, str]]


class _InTurn(NamedTuple):
    place: Place
    words: str


def chart_page(rules: Rules, cells: Cells, view: View | None = None) -> RenderableType:
    """With a view, the hand in turn comes first and its cell is marked."""
    labels = [column.label for column in columns(rules)]
    lines = {
        row: {label: text for label, (text, _) in line.items()}
        for row, line in chart_lines(rules, cells).items()
    }
    in_turn = _in_turn(view, lines) if view else None
    marked = in_turn.place if in_turn else None
    seen = ChartGrid(
        labels,
        lambda row, label: (lines[row][label], cell_style(lines[row][label])),
        lines,
        [*colour_key(), *map(Text, notes(rules))],
        marked,
    )
    told = list(sentences(lines))
    heard = [
        *(sentence for rows, sentence in told if marked and marked[0] in rows),
        _HOW_TO_HEAR,
        *[FIRST_PASS_ONLY] * (rules.turn_order == "rotation"),
        *(sentence for _, sentence in told),
    ]
    page = SeenOrHeard(seen, Text("\n".join(heard)))
    return Group(Text(in_turn.words, "bold"), page) if in_turn else page


def colour_key() -> list[Text]:
    keys = [Text(f" {letter} {action} ", cell_style(letter)) for letter, action in ACTION.items()]
    return [Text(" ").join(keys[:3]), Text(" ").join(keys[3:])]


def cell_style(cell: str) -> str:
    return "" if cell == SAME else f"#111111 on {COLOURS[cell[0]]}"


def _in_turn(view: View, lines: _Lines) -> _InTurn | None:
    view = with_wallet(view)
    if not (view.turn and view.legal and (position := position_in(view)).first_pass):
        return None
    column, owner = column_of(position), hand_owner(view.seats[view.turn.seat], view.turn.hand)
    for row in rows_of(*position.total, view.legal, len(position.hand)):
        cell = lines.get(row, {}).get(column, SAME)
        if cell != SAME and (action := pick(cell, view.legal)):
            return _InTurn(
                (row, column), f"{owner}, {row_words(row)} against {column_words(column)}: {action}."
            )
    return None
