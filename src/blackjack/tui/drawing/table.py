"""The whole table: the felt, the dealer, the lettering and the seats."""

from typing import Final, NamedTuple

from msgspec.structs import replace
from rich.segment import Segment

from blackjack.engine import DealerView, Rules, View
from blackjack.engine.cards import HIDDEN
from blackjack.engine.laws import INSURANCE_PAYS
from blackjack.rulebook import words
from blackjack.text import wording
from blackjack.text.glyphs import card_names
from blackjack.training.eye import tray_share
from blackjack.tui.drawing import cards, palette
from blackjack.tui.drawing.cards import LARGE, MEDIUM, SIZES, SMALL, CardSize
from blackjack.tui.drawing.hands import SpotHands
from blackjack.tui.drawing.seats import ShownSeat, draw_rows
from blackjack.tui.drawing.sprite import Span, Sprite, clipped, first_fit
from blackjack.tui.drawing.tray import TRAY_WIDTH, draw_tray

_SEAT_LINES: Final = 3  # a name, a total and the money, besides the cards
_NARROWEST_SPOT: Final = 11
_AIR: Final = {LARGE: 4, MEDIUM: 0, SMALL: 0}  # spare rows, without which a size looks cramped


class Layout(NamedTuple):
    size: CardSize
    rows: list[list[ShownSeat]]
    dealer_height: int
    seat_height: int


def draw_table(
    view: View, asked: int | None, width: int, height: int, outlined: bool, bare: bool = False
) -> list[list[Segment]]:
    """`asked` is the seat that a question is for. `outlined` draws cards that need no colour. A `bare` table
    has a discard tray, and no totals."""
    table, room = Sprite(), width - TRAY_WIDTH * bare
    if layout := _choose_layout(_shown_seats(view, asked, bare), room, height):
        if bare:
            table.paste(room, 0, draw_tray(tray_share(view), view.rules.decks, height))
            view = replace(view, dealer=replace(view.dealer, total=0, bust=False))
        _compose(table, view, layout, room, height, outlined)
    else:
        for y, text in enumerate(("The window is too small", "to show the table."), start=(height - 1) // 2):
            table.write_centred(0, y, width, (clipped(text, width), palette.TEXT))
    return table.lines(width, height, palette.FELT)


def draw_cards(
    shown: tuple[str, ...], place: int, width: int, height: int, outlined: bool
) -> list[list[Segment]]:
    """Every other card lies a little aside, so that two alike in a row are seen as two."""
    table = Sprite()
    if shown:
        size = next((each for each in SIZES if each.height <= height), SMALL)
        fan = cards.fan(shown, size, outlined, size.width + 1)
        table.paste((width - fan.width) // 2 + (2 if place % 2 else -2), (height - size.height) // 2, fan)
    return table.lines(width, height, palette.FELT)


def _shown_seats(view: View, asked: int | None, bare: bool) -> list[ShownSeat]:
    in_turn = view.turn.seat if view.turn else None
    return [
        ShownSeat(
            replace(seat, net_cents=0) if bare else seat,
            number in (asked, in_turn),
            _spots(view, number, bare),
        )
        for number, seat in enumerate(view.seats)
        if seat.seated or seat.hands or view.phase == "closed"
    ]


def _spots(view: View, number: int, bare: bool) -> list[SpotHands]:
    """Until a bet is named, a seat keeps the room of its last one, so that the table does not jump."""
    seat, turn = view.seats[number], view.turn
    spots, first = [], 0
    for spot in range(
        wording.spot_count(seat) or (seat.next_spots if seat.next_bet_cents else seat.last_spots)
    ):
        hands = tuple(hand for hand in seat.hands if hand.spot == spot)
        in_turn = (
            turn.hand - first if turn and turn.seat == number and seat.hands[turn.hand].spot == spot else None
        )
        spots.append(SpotHands(hands, in_turn, tuple(wording.is_waiting(view, hand) for hand in hands), bare))
        first += len(hands)
    return spots


def _in_rows(seats: list[ShownSeat], rows: int) -> list[list[ShownSeat]]:
    """Rows of about as many spots each. A seat goes whole to the row in which its middle falls."""
    parted: list[list[ShownSeat]] = [[] for _ in range(rows)]
    before, spots = 0, _spots_in(seats)
    for seat in seats:
        parted[(2 * before + len(seat.spots)) * rows // (2 * spots)].append(seat)
        before += len(seat.spots)
    return [row for row in parted if row]


def _spots_in(seats: list[ShownSeat]) -> int:
    return sum(len(seat.spots) for seat in seats)


def _choose_layout(seats: list[ShownSeat], width: int, height: int) -> Layout | None:
    """The largest cards that fit, in one row of seats if possible. It does not depend on the cards."""
    one_or_two = _in_rows(seats, 1), _in_rows(seats, 2)

    def fits(rows: list[list[ShownSeat]], spot_width: int) -> bool:
        return all(_spots_in(row) * spot_width <= width for row in rows)

    for size in SIZES:
        for rows in one_or_two:
            spare = height - (size.height + 1) - len(rows) * (size.height + _SEAT_LINES)
            if fits(rows, size.spot_width) and spare >= _AIR[size]:
                seat_height = size.height + _SEAT_LINES + (spare >= 4 * len(rows) - 3)
                return Layout(size, rows, size.height + 1, seat_height)
    partings = (_in_rows(seats, count) for count in range(1, len(seats) + 1))
    if width >= 30 and (rows := next((each for each in partings if fits(each, _NARROWEST_SPOT)), [])):
        for dealer_height in (SMALL.height + 1, 1):
            seat_height = min((height - dealer_height) // len(rows), SMALL.height + _SEAT_LINES)
            if seat_height >= (3 if dealer_height == 1 else 5):
                return Layout(SMALL, rows, dealer_height, seat_height)
    return None


def _compose(table: Sprite, view: View, layout: Layout, width: int, height: int, outlined: bool) -> None:
    rows = len(layout.rows)
    spare = height - layout.dealer_height - rows * layout.seat_height
    row_gap = min(spare, 1) if rows > 1 else 0
    curve = min(max(spare - 5, 0) // 2, 3) if rows == 1 and len(layout.rows[0]) > 2 else 0
    spare -= row_gap * (rows - 1) + curve
    rail = spare >= 4
    margin = (spare - 4) // 4 if rail else 0
    between = spare - rail - 2 * margin

    _dealer(table, view.dealer, layout, width, margin, outlined)
    y = margin + layout.dealer_height
    _lettering(table, view.rules, width, y, between)
    y += between
    for sprites in draw_rows(layout.rows, width, layout.seat_height, layout.size, outlined):
        x, middle = (width + 1 - sum(each.width for each in sprites)) // 2, (len(sprites) - 1) / 2
        for at, sprite in enumerate(sprites):
            dip = round(curve * (1 - ((at - middle) / middle) ** 2)) if curve else 0
            table.paste(x, y + dip, sprite)
            x += sprite.width
        y += layout.seat_height + row_gap
    if rail:
        table.write(0, height - 1, (("─" if outlined else "▄") * width, palette.RAIL))


def _dealer(table: Sprite, dealer: DealerView, layout: Layout, width: int, y: int, outlined: bool) -> None:
    title = [("Dealer", palette.STRONG), *_dealer_state(dealer)]
    if layout.dealer_height == 1:
        shown = [(f"  {card_names(dealer.cards)}", palette.TEXT)]
        table.write_centred(0, y, width, *first_fit(width, title + shown, title))
        return
    table.write_centred(0, y, width, *title)
    size = layout.size
    step = min(size.width + 1, (width - size.width) // max(len(dealer.cards) - 1, 1))
    fan = cards.fan(dealer.cards, size, outlined, step)
    # His first two cards keep the middle for as long as the rest fit to their right.
    table.paste(min((width - 2 * size.width - 1) // 2, width - fan.width), y + 1, fan)


def _dealer_state(dealer: DealerView) -> list[Span]:
    if dealer.blackjack:
        return [("  Blackjack!", palette.GOLD)]
    if dealer.bust:
        return [(f"  {dealer.total} Bust!", palette.GOLD)]
    if not dealer.total:
        return []
    shows = "shows " if HIDDEN in dealer.cards else ""
    stood = ", stands" if dealer.stood and shows else ""
    return [(f"  {shows}{wording.dealer_total(dealer)}{stood}", palette.TEXT)]


def _lettering(table: Sprite, rules: Rules, width: int, y: int, rows: int) -> None:
    """What is printed on the felt, where there is room for it."""
    pays = f"BLACKJACK PAYS {rules.blackjack_pays.replace(':', ' TO ')}"
    usual = [
        words.dealer_rule(rules),
        *[f"Insurance pays {INSURANCE_PAYS} to 1"] * (rules.insurance != "never"),
    ]
    special = [
        *words.charlie_sign(rules),
        *["His blackjack takes first bets only"] * words.spares_added_bets(rules),
        *[words.surrender_rule(rules)] * rules.surrender.startswith("early"),
    ]
    terms = [usual, special] if special and rows > 3 else [[usual[0], *special, *usual[1:]]]
    if rows < 3 and not special:  # the title bar also says what blackjack pays
        terms = [[pays.capitalize(), *terms[0]]]
    shortened = [[" · ".join(each[:kept]) for kept in range(len(each), 0, -1)] for each in terms]
    lines = [[" ".join(pays), pays], *shortened] if rows >= 3 else shortened[: max(rows - 1, 0)]
    for at, wordings in enumerate(lines, start=y + (rows - len(lines)) // 2):
        spans = first_fit(width, *([(text, palette.LETTERING)] for text in wordings))
        table.write_centred(0, at, width, *spans)
