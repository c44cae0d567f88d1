"""The seats: each has a name, the hands on its spots, and its money."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from rich.cells import cell_len

from blackjack.engine import SeatView
from blackjack.tui.drawing import palette, stakes
from blackjack.tui.drawing.cards import CardSize
from blackjack.tui.drawing.hands import SpotHands, draw_hands
from blackjack.tui.drawing.rooms import GAP, spot_rooms
from blackjack.tui.drawing.sprite import Span, Sprite, clipped, first_fit, span_width
from blackjack.tui.drawing.stakes import BRACKET_WIDTH, Wording

_SHORT_NAME: Final = 8  # cells; the arrow gives up its spaces to keep so much of a name


class ShownSeat(NamedTuple):
    seat: SeatView
    marked: bool  # the turn, or the question on screen, is this player's
    spots: list[SpotHands]


def draw_rows(
    rows: Sequence[Sequence[ShownSeat]], width: int, height: int, size: CardSize, outlined: bool
) -> list[list[Sprite]]:
    """One sprite for each seat, as wide as the room that it was given. A name and a line of money take
    two rows, and a seat that is taller than its cards need gets a second line of money."""
    money_lines = 2 if height > size.height + 3 else 1
    card_rows = height - 1 - money_lines
    placed = [
        list(
            zip(
                row,
                spot_rooms([[len(spot.hands) for spot in each.spots] for each in row], width, size),
                strict=True,
            )
        )
        for row in rows
    ]
    widths = [(shown.seat, sum(rooms) - GAP) for row in placed for shown, rooms in row]
    wording = stakes.wording_for(widths, money_lines)

    def draw(shown: ShownSeat, rooms: list[int]) -> Sprite:
        sprite, x = Sprite(), 0
        for spot, room in zip(shown.spots, rooms, strict=True):
            sprite.paste(x, 1, hands := draw_hands(spot, size, room - GAP, card_rows, outlined))
            if not hands.height:
                _betting_box(sprite, shown.seat, x, room - GAP, card_rows)
            x += room
        (_bracket_spots if len(rooms) > 1 else _label_seat)(sprite, shown, rooms, 1 + card_rows, wording)
        sprite.width = x
        return sprite

    return [[draw(*each) for each in row] for row in placed]


def _label_seat(sprite: Sprite, shown: ShownSeat, rooms: list[int], y: int, wording: Wording) -> None:
    width = rooms[0] - GAP
    name = _name(shown, width, wording)
    # The name keeps the middle, whatever score follows it.
    sprite.write(min((width - span_width(name[:1])) // 2, width - span_width(name)), 0, *name)
    for at, line in enumerate(stakes.seat_lines(shown.seat, width, wording), start=y):
        sprite.write_centred(0, at, width, *line)


def _bracket_spots(sprite: Sprite, shown: ShownSeat, rooms: list[int], y: int, wording: Wording) -> None:
    """Several spots lie under one bracket with the player's name, and each has one of its own at `y`."""
    width, x = sum(rooms) - GAP, 0
    sprite.write(0, 0, *_bracketed(_heading(shown, width - BRACKET_WIDTH, wording), "╭╮", width))
    in_turn = next((number for number, spot in enumerate(shown.spots) if spot.turn is not None), None)
    lines = stakes.spot_lines(shown.seat, [room - GAP for room in rooms], in_turn)
    for line, room in zip(lines, rooms, strict=True):
        sprite.write_centred(x, y, room - GAP, *_bracketed(line, "╰╯", room - GAP))
        x += room
    if wording.lines > 1:
        sprite.write_centred(0, y + 1, width, *first_fit(width, stakes.holdings_line(shown.seat, wording)))


def _name(shown: ShownSeat, width: int, wording: Wording) -> list[Span]:
    """With the score, where that goes beside it. The name gives way first."""
    seat = shown.seat
    score = stakes.score(seat) if wording.score == "by name" else []
    if span_width(score) + 2 > width:  # a fortune, in a tiny window
        score = list(first_fit(width - 2, score))
    room = width - span_width(score)
    if shown.marked:
        pad = " " * (room >= min(cell_len(seat.name), _SHORT_NAME) + len(" ▶  "))
        return [(f"{pad}▶{pad}{_shortened(seat.name, room - 1 - 3 * len(pad))}{pad}", palette.MARKED), *score]
    name = _shortened(seat.name, room)
    return [(name, palette.STRONG if seat.seated else palette.FAINT), *score]


def _shortened(name: str, width: int) -> str:
    """A number at the end may be all that tells two players apart, so it stays."""
    if cell_len(name) <= width:
        return name
    name = name.removesuffix(" (bot)")
    start, _, number = name.rpartition(" ")
    if start and number.isdigit() and cell_len(number) + 2 < width:
        return f"{clipped(start, width - cell_len(number) - 1)} {number}"
    return clipped(name, width)


def _heading(shown: ShownSeat, width: int, wording: Wording) -> Sequence[Span]:
    """The name, with what the lines under several spots have no room for."""
    name = _name(shown, width, wording)
    asides = stakes.next_bet(shown.seat) or stakes.holdings(shown.seat)[wording.brevity :] * (
        wording.lines == 1
    )
    return first_fit(width, *([*name, (f" · {aside}", palette.FAINT)] for aside in asides), name)


def _bracketed(spans: Sequence[Span], corners: str, width: int) -> Sequence[Span]:
    if (spare := width - span_width(spans) - BRACKET_WIDTH) < 0:
        return spans
    left, right = f"{corners[0]}{'─' * (spare // 2)} ", f" {'─' * (spare - spare // 2)}{corners[1]}"
    return [(left, palette.LETTERING), *spans, (right, palette.LETTERING)]


def _betting_box(sprite: Sprite, seat: SeatView, x: int, room: int, rows: int) -> None:
    bet = seat.hands[0].bet_cents if seat.hands else seat.next_bet_cents
    if rows >= 3 and seat.seated:
        top = 1 + (rows - 3) // 2
        for y, line in enumerate(("╭───────╮", "│       │", "╰───────╯"), start=top):
            sprite.write_centred(x, y, room, (line, palette.LETTERING))
        sprite.write_centred(x, top + 1, room, *stakes.chip_stack(bet or 0))
