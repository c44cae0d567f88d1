"""A spot's hands, drawn as fully as their room allows."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from blackjack.engine import HandView
from blackjack.engine.money import format_gain
from blackjack.text import wording
from blackjack.text.glyphs import card_name, rank_label
from blackjack.tui.drawing import cards, palette
from blackjack.tui.drawing.cards import SIZES, CardSize
from blackjack.tui.drawing.rooms import GAP, hand_room, nudged
from blackjack.tui.drawing.sprite import Span, Sprite, first_fit, span_width

_LONG_HAND: Final = 4  # cards


class SpotHands(NamedTuple):
    hands: tuple[HandView, ...]
    turn: int | None  # which of them is in turn
    waiting: tuple[bool, ...]  # for each, whether it has won but for the dealer's second card
    bare: bool = False  # with no totals


@lru_cache(maxsize=256)
def draw_hands(spot: SpotHands, size: CardSize, room: int, rows: int, outlined: bool) -> Sprite:
    """The fullest drawing that fits, placed in the room."""
    if not any(hand.cards for hand in spot.hands):
        return Sprite()
    sizes = [each for each in SIZES if each.height <= min(size.height, rows - 1)]
    for each in sizes:
        for tight in (False, True):
            if spread := _spread(spot, each, tight, room, outlined):
                return spread
    drawn = next(each for each in _in_brief(spot, sizes, room, rows, outlined) if each.width <= room)
    sprite = Sprite()
    sprite.paste((room - drawn.width) // 2, 0, drawn)
    return sprite


def _fan(hand: HandView, size: CardSize, tight: bool, outlined: bool) -> Sprite:
    lay = cards.tight_fan if tight and len(hand.cards) >= _LONG_HAND else cards.fan
    return lay(hand.cards, size, outlined)


def _spread(spot: SpotHands, size: CardSize, tight: bool, room: int, outlined: bool) -> Sprite | None:
    """A hand's first two cards lie in the middle of its share. Later ones go to their right, and move
    them only when the room runs out."""
    count = len(spot.hands)
    share = min((room + GAP) // count, hand_room(size))
    starts = [(room + GAP - share * count) // 2 + share * place for place in range(count)]
    fans = [_fan(hand, size, tight, outlined) for hand in spot.hands]
    two, three = (size.width + size.step * more for more in (1, 2))
    indent = max(min((share - GAP - two) // 2, share - GAP - three), 0)
    if not (xs := nudged([start + indent for start in starts], [fan.width for fan in fans], room, GAP)):
        return None
    for terse in (False, True):
        labels = [_label(spot, place, terse) for place in range(count)]
        widths = list(map(span_width, labels))
        under = [start + indent + (two - width) // 2 for start, width in zip(starts, widths, strict=True)]
        # Results are two words or more, so a single space would not keep them apart.
        if label_xs := nudged(under, widths, room, GAP + 1):
            sprite = Sprite()
            for x, fan, label_x, label in zip(xs, fans, label_xs, labels, strict=True):
                sprite.paste(x, 0, fan)
                sprite.write(label_x, size.height, *label)
            return sprite
    return None


def _in_brief(
    spot: SpotHands, sizes: list[CardSize], room: int, rows: int, outlined: bool
) -> Iterator[Sprite]:
    """Ever narrower. The hand in turn keeps its cards for as long as the others can give way."""
    if sizes and spot.turn is not None and len(spot.hands) > 1:
        for brevity in range(3):
            sprite = Sprite()
            sprite.paste(0, 0, _fan(spot.hands[spot.turn], sizes[-1], True, outlined))
            sprite.paste(sprite.width + GAP, 0, _listed(spot, outlined, rows, brevity))
            yield sprite
    for brevity in range(4):
        yield _listed(spot, outlined, rows, brevity)
    sprite, several = Sprite(), spot.turn is None and len(spot.hands) > 1
    last = [(f"{len(spot.hands)} hands", palette.TEXT)] if several else _label(spot, spot.turn or 0, True)
    sprite.write(0, 0, *first_fit(room, last))
    yield sprite


def _listed(spot: SpotHands, outlined: bool, rows: int, brevity: int) -> Sprite:
    """A line for each hand: with suits, with ranks alone, with no cards, or with figures alone."""
    sprite, x = Sprite(), 0
    for place, hand in enumerate(spot.hands):
        if place and place % rows == 0:
            x = sprite.width + GAP
        spans: list[Span] = []
        for card in hand.cards if brevity < 2 else ():
            spans += [((rank_label if brevity else card_name)(card), cards.ink(card)), (" ", palette.TEXT)]
        label = _label(spot, place, terse=brevity == 3)
        if spans and len(spot.hands) == 1 and rows > 1:
            sprite.write(0, 0, *spans[:-1])
            sprite.write(0, 1, *label)
        elif hand.cards:
            if spans and outlined:
                spans[-1] = (": ", palette.TEXT)  # no white ground sets the cards off from the total
            sprite.write(x, place % rows, *spans, *label)
    return sprite


def _label(spot: SpotHands, place: int, terse: bool = False) -> list[Span]:
    hand = spot.hands[place]
    if spot.bare:
        if hand.net_cents is not None:
            # In a word, as a signed number would get mixed up with the count.
            word = "won" if hand.net_cents > 0 else "lost" if hand.net_cents else "push"
            return [(word, palette.TONES[wording.tone_of(hand.net_cents)])]
        return [(" ▶ ", palette.MARKED)] if place == spot.turn else [("×2", palette.TEXT)] * hand.doubled
    total = str(hand.total) if terse else wording.hand_total(hand)
    if hand.result is not None and hand.net_cents is not None:
        if hand.result == "blackjack":
            return [(wording.RESULT_WORD[hand.result] if terse else wording.result_words(hand), palette.GOLD)]
        result = (
            format_gain(hand.net_cents) if terse and hand.result != "push" else wording.result_words(hand)
        )
        style = palette.GOLD if hand.result == "charlie" else palette.TONES[wording.tone_of(hand.net_cents)]
        return [(f"{hand.total} ", palette.TEXT), (result, style)]
    if place == spot.turn:
        return [(f" ▶ {total} ", palette.MARKED)]
    if spot.waiting[place]:
        what = total if terse else "Blackjack" if len(hand.cards) == 2 else "Charlie"
        return [(what, palette.GOLD), (" waits", palette.TEXT)]
    if len(hand.cards) < 2:
        return []
    return [(total + " ×2" * (hand.doubled and not terse), palette.TEXT if hand.finished else palette.STRONG)]
