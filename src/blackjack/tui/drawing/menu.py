"""A menu on the felt. The front door has cards for a heading."""

from collections.abc import Sequence
from textwrap import wrap
from typing import Final, NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment

from blackjack.flows.steps import Menu, Option
from blackjack.tui.drawing import cards, palette
from blackjack.tui.drawing.sprite import Sprite, clipped

_WIDEST: Final = 84
_NAME: Final = "B L A C K J A C K"
_BANNER_CARDS: Final = ("AS", "KH")
_NOTE_ROWS: Final = 4
_KEY_WIDTH: Final = len(" ▶ P  ")


class _Rows(NamedTuple):
    top: int
    heading: int
    pitch: int  # from one option to the next
    shown: range  # of the options


def _rows(menu: Menu, options: int, at: int, height: int) -> _Rows:
    spare = height - options - _NOTE_ROWS
    heading = 2 if menu.title or spare < 7 else 10 if spare >= 2 * options + 8 else 7
    pitch = 2 if spare - heading >= options + 2 else 1
    fit = min(options, max(height - heading, 1))
    first = min(max(at - fit // 2, 0), options - fit)
    top = max(spare - heading - (pitch - 1) * options + 1, 0) // 2
    return _Rows(top, heading, pitch, range(first, first + fit))


def option_at(menu: Menu, options: int, at: int, height: int, y: int) -> int | None:
    rows = _rows(menu, options, at, height)
    place, between = divmod(y - rows.top - rows.heading, rows.pitch)
    return rows.shown[place] if 0 <= place < len(rows.shown) and not between else None


def draw_menu(
    menu: Menu, options: Sequence[Option], at: int, width: int, height: int, outlined: bool
) -> list[list[Segment]]:
    sprite, rows = Sprite(), _rows(menu, len(options), at, height)
    room = max(min(width - 2, _WIDEST), 1)
    x = (width - room) // 2
    if rows.heading > 2:
        _banner(sprite, width, rows.top, cards.LARGE if rows.heading > 7 else cards.MEDIUM, outlined)
    else:
        sprite.write_centred(0, rows.top, width, (clipped(menu.title or _NAME, room), palette.GOLD))
    labels = min(max(cell_len(each.label) for each in options) + 1, max(room - _KEY_WIDTH, 1))
    abouts, y = max(room - _KEY_WIDTH - labels - 1, 0), rows.top + rows.heading
    for place in rows.shown:
        option, style = options[place], palette.MARKED if place == at else None
        sprite.write(
            x,
            y,
            (f" {'▶' if style else ' '} {option.key.upper()}  ", style or palette.GOLD),
            (set_cell_size(clipped(option.label, labels), labels), style or palette.STRONG),
            (f" {clipped(option.about, abouts)}" * bool(abouts), palette.TEXT if style else palette.FAINT),
        )
        y += rows.pitch
    notes = [(note.text, palette.TONES[note.tone]) for note in menu.notes]
    if cell_len(options[at].about) > abouts:  # what the line had no room for
        notes.insert(0, (options[at].about, palette.TEXT))
    lines = [(line, style) for text, style in notes for line in wrap(text, max(room - 6, 1))]
    for row, (line, tone) in enumerate(lines, start=y + 2 - rows.pitch):
        sprite.write(x + 3, row, (clipped(line, room - 3), tone))
    return sprite.lines(width, height, palette.FELT)


def _banner(sprite: Sprite, width: int, y: int, size: cards.CardSize, outlined: bool) -> None:
    fan = cards.fan(_BANNER_CARDS, size, outlined)
    x = max((width - fan.width - len(_NAME) - 4) // 2, 0)
    sprite.paste(x, y + 1, fan)
    sprite.write(x + fan.width + 4, y + 1 + size.height // 2, (_NAME, palette.GOLD))
