"""The money under the cards, each line in the fullest wording that fits."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from blackjack.engine import HandView, SeatView
from blackjack.engine.money import CHIP, format_gain, format_money
from blackjack.text.wording import spot_insurance, tone_of
from blackjack.tui.drawing import palette
from blackjack.tui.drawing.sprite import Span, first_fit, span_width

BRACKET_WIDTH: Final = 4  # a corner and a space on either side


class Wording(NamedTuple):
    """How every seat on the felt words its money, so that they can be compared."""

    lines: int
    brevity: int  # which of the `holdings`
    score: Literal["by chips", "close by chips", "by name", "none"]


def wording_for(seats: Sequence[tuple[SeatView, int]], lines: int) -> Wording:
    """The fullest that fits each seat's width. The wallet gives way, but never the score."""
    scored = any(seat.net_cents for seat, _ in seats)
    ways = []
    if scored and lines > 1:
        ways = [
            *(Wording(lines, brevity, "by chips") for brevity in (0, 1, 3)),
            Wording(lines, 3, "close by chips"),
        ]
    ways += [Wording(lines, brevity, "by name" if scored else "none") for brevity in range(4)]

    def fits(seat: SeatView, width: int, way: Wording) -> bool:
        stakes = _seat_stakes(seat)
        if lines > 1 or not stakes:
            return span_width(holdings_line(seat, way)) <= width
        return (
            bool(seat.insurance_cents) or len(_with_holdings(seat, way)[: min(len(stakes), 2)][-1]) <= width
        )

    return next((way for way in ways if all(fits(*each, way) for each in seats)), ways[-1])


def chip_stack(cents: int) -> list[Span]:
    """The largest chips of a stack worth that much."""
    left = cents // CHIP
    stack: list[Span] = []
    for worth, style in palette.CHIPS:
        count, left = divmod(left, worth)
        stack += [("●", style)] * min(count, 5)
    return stack[:5]


def seat_lines(seat: SeatView, width: int, wording: Wording) -> list[Sequence[Span]]:
    """For a seat with one spot: its stake and its chips, on one line or two."""
    stakes, held = _seat_stakes(seat), first_fit(width, holdings_line(seat, wording))
    if not stakes:
        return [[], held][-wording.lines :]
    if wording.lines == 1:
        both = _with_holdings(seat, wording)
        # Insurance is worth more of the room than the chips are.
        return [_fit(width, *(both[:2] if seat.insurance_cents else both), *stakes)]
    first = _fit(width, *stakes)
    stack = chip_stack(seat.next_bet_cents or sum(hand.bet_cents for hand in seat.hands))
    return [first_fit(width, [*stack, (" ", palette.TEXT), *first], first), held]


def _seat_stakes(seat: SeatView) -> list[str]:
    if not seat.seated:
        return []
    return next_bet(seat) or (["sitting out"] if seat.sitting_out else _stakes(seat, seat.hands))


def _with_holdings(seat: SeatView, wording: Wording) -> list[str]:
    return [f"{stake} · {holdings(seat)[wording.brevity]}" for stake in _seat_stakes(seat)]


def spot_lines(seat: SeatView, widths: Sequence[int], in_turn: int | None) -> list[Sequence[Span]]:
    """For several spots: the number and the stake of each, all worded alike."""
    wordings = [_spot_wordings(seat, number, number == in_turn) for number in range(len(widths))]
    for alike in list(zip(*wordings, strict=True))[:-1]:
        if all(span_width(line) + BRACKET_WIDTH <= width for line, width in zip(alike, widths, strict=True)):
            return list(alike)
    return [first_fit(width, *each[-2:]) for each, width in zip(wordings, widths, strict=True)]


def _spot_wordings(seat: SeatView, number: int, in_turn: bool) -> list[list[Span]]:
    stakes = _stakes(seat, [hand for hand in seat.hands if hand.spot == number])
    style = palette.MARKED if in_turn else palette.TEXT
    long, short = (f"spot {number + 1}", style), (f"#{number + 1}", style)
    if not stakes:
        return [[long], [long]]
    return [[long, (f" · {stake}", palette.FAINT)] for stake in stakes[:3]] + [
        [short, (f" {stake}", palette.FAINT)] for stake in stakes[2:]
    ]


def holdings(seat: SeatView) -> list[str]:
    """In four wordings, from the fullest to the shortest."""
    chips, wallet = format_money(seat.chips_cents), format_money(seat.money_cents)
    if not seat.seated:
        return [f"left with {wallet}", "left", "left", "left"]
    return [
        f"chips {chips}" + f" · wallet {wallet}" * bool(seat.money_cents),
        f"chips {chips}",
        f"has {chips}",
        chips,
    ]


def score(seat: SeatView, bracketed: bool = False) -> list[Span]:
    net = format_gain(seat.net_cents) if seat.net_cents else "even"
    return [(f" ({net})" if bracketed else f" {net}", palette.TONES[tone_of(seat.net_cents)])]


def holdings_line(seat: SeatView, wording: Wording) -> list[Span]:
    scored = score(seat, wording.score == "by chips") if wording.score.endswith("by chips") else []
    return [(holdings(seat)[wording.brevity], palette.FAINT), *scored]


def next_bet(seat: SeatView) -> list[str]:
    if not seat.next_bet_cents:
        return [] if seat.next_spots else ["sits out next", "sits out", "out"]
    amount = format_money(seat.next_bet_cents) + f" × {seat.next_spots}" * (seat.next_spots > 1)
    return [f"next bet {amount}", f"next {amount}", amount]


def _stakes(seat: SeatView, hands: Sequence[HandView]) -> list[str]:
    """What is on one spot, in four wordings from the fullest to the shortest."""
    if not hands:
        return []
    amount = format_money(sum(hand.bet_cents for hand in hands))
    each = f"bet{'s' * (len(hands) > 1)} {' + '.join(format_money(hand.bet_cents) for hand in hands)}"
    if not hands[0].insured:
        return [each, f"bet {amount}", amount, amount]
    stake, net = spot_insurance(seat)
    insured = format_money(stake) if net is None else format_gain(net)
    return [
        f"{each} · insurance {insured}",
        f"bet {amount} · ins {insured}",
        f"{amount} ins {insured}",
        f"{amount} ins",
    ]


def _fit(width: int, *texts: str) -> Sequence[Span]:
    return first_fit(width, *([(text, palette.FAINT)] for text in texts))
