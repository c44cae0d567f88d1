"""The tables and headings that pages are made of. Users' text goes in as `Text`, never as markup."""

from collections.abc import Iterable, Sequence
from typing import Final

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.measure import Measurement
from rich.table import Column, Table
from rich.text import Text

from blackjack.engine.money import format_gain
from blackjack.reports.plots import SpokenConsole
from blackjack.text.lines import Tone
from blackjack.text.wording import tone_of

_LONGEST_WORD: Final = 14  # cells; a longer one, such as a path, may be broken
TONE_STYLE: Final[dict[Tone, str]] = {
    "plain": "",
    "good": "bold green",
    "bad": "red",
    "notice": "yellow",
    "faint": "dim",
}


def heading(text: str) -> Text:
    return Text(f"\n{text}", style="bold yellow")


def gain(cents: int) -> Text:
    return Text(format_gain(cents), style=TONE_STYLE[tone_of(cents)])


class SeenOrHeard:
    """One thing for the eye, and another for a screen reader."""

    def __init__(self, seen: RenderableType, heard: RenderableType) -> None:
        self._seen, self._heard = seen, heard

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield self._heard if isinstance(console, SpokenConsole) else self._seen


class _Grid(Table):
    """It breaks no word or figure. Where it would have to, and for a screen reader, each row is a line."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if not isinstance(console, SpokenConsole) and self._fit(console, options):
            yield from super().__rich_console__(console, options)
            return
        headers = [str(column.header) for column in self.columns]
        for row in zip(*(column.cells for column in self.columns), strict=True):
            yield Text(_row_aloud(headers, [" ".join(str(cell).split()) for cell in row]))

    def _fit(self, console: Console, options: ConsoleOptions) -> bool:
        """Wraps the widest columns first, and closes the gaps between them if that is not enough."""
        wanted, least = zip(*(_widths(console, options, each) for each in self.columns), strict=True)
        for gap in (2, 1):
            room, widths = options.max_width - gap * (len(least) - 1), list(wanted)
            if sum(least) <= room:
                for _ in range(sum(widths) - room):
                    widths[max(range(len(widths)), key=lambda at: widths[at] * (widths[at] > least[at]))] -= 1
                self.padding = (0, 1, 0, gap - 1)
                for column, width in zip(self.columns, widths, strict=True):
                    column.width = width
                return True
        return False


def _widths(console: Console, options: ConsoleOptions, column: Column) -> tuple[int, int]:
    """What it would like, and the least that it can do with."""
    header, *cells = (Measurement.get(console, options, each) for each in (column.header, *column.cells))
    whole = column.no_wrap or column.justify == "right"
    least = max(
        [header.minimum, *(each.maximum if whole else min(each.minimum, _LONGEST_WORD) for each in cells)]
    )
    return max(header.maximum, column.min_width or 0, *(each.maximum for each in cells)), least


def _row_aloud(headers: list[str], cells: list[str]) -> str:
    """Each cell follows its column's header. The first names the row where either is missing."""
    named = not (headers[0] and cells[0])
    name, said = (cells[0] or headers[0]) * named, ""
    for header, cell in list(zip(headers, cells, strict=True))[named:]:
        if cell and header:
            said += "; " * bool(said) + f"{header}{',' if name else ':'} {cell}"
        elif cell:
            said += ", " * bool(said) + cell
    line = ": ".join(filter(None, (name, said)))
    return line if line.endswith((".", "!", "?")) else f"{line}."


def grid(headers: Sequence[str], rows: Iterable[Sequence[str | Text]], left: int = 1) -> Table:
    """A table whose first `left` columns are words and the rest figures."""
    table = _Grid(box=None, show_header=any(headers), header_style="bold", pad_edge=False)
    for place, header in enumerate(headers):
        table.add_column(Text(header), justify="left" if place < left else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    return table


def glossary(rows: Iterable[tuple[str, str]]) -> Table:
    table = grid(("", ""), ((Text(term, style="bold"), meaning) for term, meaning in rows), left=2)
    table.columns[0].no_wrap = True
    return table
