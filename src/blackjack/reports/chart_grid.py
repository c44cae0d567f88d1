"""Anything in the shape of a chart."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Final, TypeVar

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from blackjack.odds.chart.cells import ROWS, Row
from blackjack.odds.chart.writing import heading_of, name_of

_MARKED: Final = "bold #ffffff on #1a56c4"
_MARGIN: Final = 2  # for the arrow before a line and the bracket after it

T = TypeVar("T")
Place = tuple[Row, str]  # a row and a column's label


def like_rows(lines: Mapping[Row, T]) -> Iterator[list[Row]]:
    """The rows in runs: totals that follow each other, and have the same line."""
    rows = list(lines)

    def run_of(row: Row) -> tuple[object, T]:
        return row if row.kind == "pairs" else (row.kind, row.cards, row.number - rows.index(row)), lines[row]

    return (list(run) for _, run in groupby(rows, run_of))


class ChartGrid:
    """Cells in a chart's shape, with the pairs beside the totals where there is room.

    Like rows are merged, and columns that do not fit go below.
    """

    def __init__(
        self,
        labels: Sequence[str],
        cell: Callable[[Row, str], tuple[str, str]],
        rows: Iterable[Row] = ROWS,
        key: Sequence[RenderableType] = (),
        marked: Place | None = None,
    ) -> None:
        """`cell` gives a cell's text and style. `key` says how to read them."""
        self._labels, self._key, self._marked = labels, key, marked
        self._cells = {row: {label: cell(row, label) for label in labels} for row in rows}
        texts = (text for line in self._cells.values() for text, _ in line.values())
        self._cell_width = 1 + max(2, *map(len, labels), *map(len, texts))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        usual, by_cards = ([row for row in self._cells if bool(row.cards) == each] for each in (False, True))
        width = _MARGIN + _name_width(usual) + self._cell_width * len(self._labels)
        if beside := 2 * width < options.max_width:
            totals, pairs = (
                [row for row in usual if (row.kind == "pairs") == each] for each in (False, True)
            )
            halves = Table.grid(padding=(0, 1, 0, 0))
            halves.add_column(width=width)
            halves.add_column(max_width=width + 4)
            halves.add_row(
                Group(*self._block(totals, self._labels)),
                Group(*self._block(pairs, self._labels), Text(), *self._key),
            )
            yield halves
        else:
            yield from self._blocks(usual, options.max_width)
            yield from (Text(), *self._key) if self._key else ()
        if by_cards:
            yield from [Text()] * (beside or bool(self._key))
            yield from self._blocks(by_cards, options.max_width)

    def _blocks(self, rows: list[Row], width: int) -> Iterator[Text]:
        across = max((width - _MARGIN - _name_width(rows)) // self._cell_width, 1)
        blocks = -(-len(self._labels) // across)
        size = -(-len(self._labels) // blocks)
        for start in range(0, len(self._labels), size):
            yield from [Text()] * bool(start)
            yield from self._block(rows, self._labels[start : start + size])

    def _block(self, rows: list[Row], labels: Sequence[str]) -> Iterator[Text]:
        width = _name_width(rows)
        over = " Dealer shows ".center(self._cell_width * len(labels) - 1, "─")
        yield Text(f" {'You':>{width}} {over}", "dim")
        for heading, under in groupby(rows, heading_of):
            heads = [(label.replace("T", "10"), "") for label in labels]
            yield Text.assemble(f" {heading:>{width}}", self._line(heads, None), style="bold")
            lines = {row: [self._cells[row][label] for label in labels] for row in under}
            for run in like_rows(lines):
                name = name_of(run[0]).replace("T", "10") + f"-{run[-1].label}" * (len(run) > 1)
                at = next(
                    (at for at, label in enumerate(labels) for row in run if (row, label) == self._marked),
                    None,
                )
                start = (f" {name:>{width}}", "") if at is None else (f"▶{name:>{width}}", _MARKED)
                yield Text.assemble(start, self._line(lines[run[0]], at))

    def _line(self, cells: list[tuple[str, str]], marked: int | None) -> Text:
        """The brackets round the marked cell take the gaps on either side of it, so nothing moves."""
        line = Text()
        for at, (text, style) in enumerate(cells):
            shown = f"{text:<{self._cell_width - 1}}"
            if at == marked:
                line.append(f"[{shown}]", _MARKED)
            else:
                line.append(" " * (at - 1 != marked) + shown, style)
        return line


def _name_width(rows: Sequence[Row]) -> int:
    return len("hard 12-16" if rows[0].cards else "12-16")
