"""The tables and headings that pages are made of. Users' text goes in as `Text`, never as markup."""

from collections.abc import Iterable, Sequence
from typing import Final

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from blackjack.engine.money import format_gain
from blackjack.reports.plots import SpokenConsole
from blackjack.text.lines import Tone
from blackjack.text.wording import tone_of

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
    """Read aloud, columns run into each other, so a screen reader gets a line for each row."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if not isinstance(console, SpokenConsole):
            yield from super().__rich_console__(console, options)
            return
        headers = [str(column.header) for column in self.columns]
        for row in zip(*(column.cells for column in self.columns), strict=True):
            yield Text(_row_aloud(headers, [" ".join(str(cell).split()) for cell in row]))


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
