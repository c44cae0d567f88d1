"""A discard tray, as a page."""

from rich.console import RenderableType
from rich.text import Text

from blackjack.reports.layout import SeenOrHeard
from blackjack.text.tray import stack, tray_words
from blackjack.text.wording import count_of


def tray_picture(share: float, decks: int, rows: int) -> RenderableType:
    # A whole row is painted behind too, as block characters leave seams in many fonts.
    lines = [
        Text.assemble("  │ ", (each * 12, "#d9d2bd" + " on #d9d2bd" * (each == "█")), " │")
        for each in stack(share, rows)
    ]
    lines[0].append(f"  a full tray is {count_of(decks, 'deck')}")
    picture = Text("\n").join([*lines, Text("  ╰" + "─" * 14 + "╯  the discards")])
    return SeenOrHeard(picture, Text(tray_words(share, decks)))
