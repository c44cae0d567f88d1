"""The discard tray, at the side of the table."""

from typing import Final

from rich.style import Style

from blackjack.text.tray import stack
from blackjack.text.wording import count_of
from blackjack.tui.drawing import palette
from blackjack.tui.drawing.sprite import Sprite

TRAY_WIDTH: Final = 9
_TALLEST: Final = 13
_EDGES: Final = Style(color=palette.PAPER_COLOUR)
_SOLID: Final = _EDGES + Style(bgcolor=palette.PAPER_COLOUR)


def draw_tray(share: float, decks: int, height: int) -> Sprite:
    sprite, rows = Sprite(), min(height - 3, _TALLEST)
    sprite.write_centred(0, 0, TRAY_WIDTH - 1, (count_of(decks, "deck"), palette.FAINT))
    wall = ("│", palette.FAINT)
    for y, each in enumerate(stack(share, rows), start=1):
        sprite.write(0, y, wall, (each * (TRAY_WIDTH - 3), _SOLID if each == "█" else _EDGES), wall)
    sprite.write(0, rows + 1, (f"╰{'─' * (TRAY_WIDTH - 3)}╯", palette.FAINT))
    return sprite
