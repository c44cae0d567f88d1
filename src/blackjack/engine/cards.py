"""Cards are two characters, a rank and a suit, such as "TS" for the ten of spades."""

from collections.abc import Iterable
from typing import Final

from blackjack.engine.errors import Refused, quoted

Card = str

RANKS: Final = "A23456789TJQK"
SUITS: Final = "SHDC"
HIDDEN: Final = "??"
DECK: Final = tuple(rank + suit for suit in SUITS for rank in RANKS)

ACE: Final = 1
TEN: Final = 10
RANK_VALUE: Final = {rank: min(place, TEN) for place, rank in enumerate(RANKS, start=1)}
VALUE: Final = {card: RANK_VALUE[card[0]] for card in DECK}


def parse_card(text: str) -> Card:
    card = text.strip().upper().replace("10", "T")
    if card not in VALUE:
        raise Refused(
            "bad_card", f"{quoted(text)} is not a card. Give a rank (A 2-9 T J Q K) and a suit (S H D C)."
        )
    return card


def count_values(cards: Iterable[Card]) -> list[int]:
    """How many of the cards have each value: ten counts, from ace to ten-value."""
    counts = [0] * TEN
    for card in cards:
        counts[VALUE[card] - 1] += 1
    return counts


_DECK_COUNTS: Final = count_values(DECK)


def full_shoe(decks: int) -> tuple[int, ...]:
    """`count_values` of that many whole decks."""
    return tuple([count * decks for count in _DECK_COUNTS])
