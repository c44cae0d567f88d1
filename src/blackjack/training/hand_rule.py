"""The simple rule behind the chart's play of one hand."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, TypeVar

from blackjack.engine import Action
from blackjack.odds.chart.building import chart_for
from blackjack.odds.chart.cells import (
    ACTION,
    LETTER,
    ROWS,
    Cells,
    Row,
    cards_that_count,
    changes_play,
    column_of,
    rows_by_cards,
    rows_of,
)
from blackjack.odds.chart.stored import stored_chart
from blackjack.odds.position import Position
from blackjack.strategies.actions import by_chart
from blackjack.training.rules_of_thumb import (
    Thumb,
    as_total,
    fitting,
    lines_of_columns,
    rules_of_thumb_at_hand,
)

T = TypeVar("T")


class HandRule(NamedTuple):
    """A listed rule of thumb, or else the chart's own, which is an exception where a listed one differs."""

    thumb: Thumb
    source: Literal["list", "chart", "exception"]
    barred: tuple[Action, ...] = ()  # what the chart would rather do, were it allowed


def rule_for(position: Position) -> HandRule | None:
    """None where no chart reaches."""
    if not position.first_pass:
        return None
    rules, label, action = position.rules, column_of(position), by_chart(position)
    row = rows_of(*position.total, position.legal, cards_that_count(rules, len(position.hand)))[0]
    known = rules_of_thumb_at_hand(rules)
    listed = fitting(known.thumbs if known else (), row, label)
    followed = next((thumb for thumb in listed if thumb.action in position.legal), None)
    if followed and followed.action == action:
        return HandRule(followed, "list")

    # With no list the other columns may be yet to work out, so the rule keeps to this one.
    cells = stored_chart(rules).cells if known else chart_for(rules)
    lines = lines_of_columns(rules) if known else [[label]]
    if row.cards and not (row in rows_by_cards(rules) and changes_play(cells, row, label)):
        row = row.by_total
    if row.kind == "pairs" and _up_to(action, cells[row, label]) == _up_to(
        action, cells[as_total(row), label]
    ):
        row = as_total(row)
    if not (letters := _up_to(action, cells[row, label])):
        return None
    thumb = _block(cells, (*ROWS, *rows_by_cards(rules)), lines, row, label, action)
    return HandRule(thumb, "exception" if followed else "chart", tuple(map(ACTION.__getitem__, letters[:-1])))


def _up_to(action: Action, cell: str) -> str:
    """A cell's letters as far as the action's. None of them if it lacks that."""
    return cell.upper()[: cell.upper().find(LETTER[action]) + 1]


def _block(
    cells: Cells, rows: Sequence[Row], lines: list[list[str]], row: Row, label: str, action: Action
) -> Thumb:
    """The run of columns in which the row is played alike, and the totals next to it that share the run."""
    letters = _up_to(action, cells[row, label])

    def alike(row: Row, labels: Sequence[str]) -> bool:
        return all(_up_to(action, cells[row, each]) == letters for each in labels)

    against = [each for line in lines for each in line]
    if not alike(row, against):
        line = next(line for line in lines if label in line)
        against = _run_about(label, line, lambda each: alike(row, [each]))
    kin = [each for each in rows if (each.kind, each.cards) == (row.kind, row.cards)]
    run = [row] if row.kind == "pairs" else _run_about(row, kin, lambda each: alike(each, against))
    return Thumb(action, row.kind, tuple(each.number for each in run), tuple(against), row.cards)


def _run_about(item: T, items: Sequence[T], holds: Callable[[T], bool]) -> list[T]:
    return next(run for _, group in groupby(items, holds) if item in (run := list(group)))
