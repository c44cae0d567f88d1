"""What a host shows to friends: the code to scan, and who has sat down."""

from collections.abc import Callable, Sequence
from typing import Final

import segno
from rich.console import Console, ConsoleOptions, Group, RenderResult
from rich.table import Table
from rich.text import Text

from blackjack.reports.layout import SeenOrHeard

_QUIET_ZONE: Final = 2  # light squares round the code
_INK: Final = "#000000 on #ffffff"
_HALVES: Final = " ▄▀█"  # by whether the upper and the lower square are dark


class HostPage:
    def __init__(self, links: Sequence[str], join_code: str, read_news: Callable[[], Sequence[str]]) -> None:
        """The first link is the likeliest, and gets the QR code."""
        self._links, self._join_code, self._read_news = links, join_code, read_news
        self._code = qr_code(links[0])

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        first, *others = self._links
        news = Group(
            Text(f"Join code: {self._join_code}"), *(Text(f"\n{each}") for each in self._read_news())
        )
        sides = Table.grid(padding=(0, 2))
        sides.add_column(no_wrap=True)
        sides.add_column(overflow="fold")
        sides.add_row(self._code, Group(Text("Scan this, on the same Wi-Fi.", "bold yellow"), news))
        yield SeenOrHeard(sides, news)
        yield Text(f"Phones open {first}")
        yield from (Text(f"On another network: {each}", "dim") for each in others)


def qr_code(link: str) -> Text:
    """Two squares to a character, so that it fits 24 rows."""
    rows = list(map(list, segno.make(link, micro=False).matrix_iter(border=_QUIET_ZONE)))
    pairs = zip(rows[::2], [*rows[1::2], rows[0]], strict=False)
    lines = (
        "".join(_HALVES[2 * upper + lower] for upper, lower in zip(*pair, strict=True)) for pair in pairs
    )
    return Text("\n").join(Text(line, _INK) for line in lines)
