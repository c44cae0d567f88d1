"""How cards are written, and what stands in for each symbol where there is no Unicode."""

from collections.abc import Iterable
from typing import Final, Literal

from blackjack.engine.cards import HIDDEN, RANKS, Card

CardStyle = Literal["symbols", "words"]

SUIT_SYMBOL: Final = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_SUIT_WORD: Final = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_RANK_WORDS: Final = "ace two three four five six seven eight nine ten jack queen king"
_RANK_WORD: Final = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))

_STAND_INS: Final = {
    "s": "♠",
    "h": "♥",
    "d": "♦",
    "c": "♣",
    "-": "─–—▔▁╌",
    "=": "━▄≡",
    "|": "·│┃▏▕▎▊▌▐",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼",
    "#": "░█▓▒▂▃▅▆▇▀▉▋▍",
    ".": "…",
    ">": "▶▸→",
    "<": "◂←",
    "^": "↑",
    "v": "↓",
    "o": "●",
    "*": "•" + "".join(map(chr, range(0x2801, 0x2900))),  # braille, in plots
    " ": "\u2800",
    "x": "×",
    "~": "±≈",
}
ASCII: Final = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}
"""For `str.translate`. Each stand-in is one character, so a layout keeps its shape."""


def can_draw(encoding: str) -> bool:
    return "utf" in encoding.lower()


def rank_label(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


def rank_word(card: Card) -> str:
    return _RANK_WORD[card[0]]


def rank_plural(card: Card) -> str:
    return rank_word(card) + ("es" if card[0] == "6" else "s")


def card_name(card: Card, style: CardStyle = "symbols") -> str:
    if style == "words":
        return "a face-down card" if card == HIDDEN else f"{rank_word(card)} of {_SUIT_WORD[card[1]]}"
    return HIDDEN if card == HIDDEN else rank_label(card) + SUIT_SYMBOL[card[1]]


def card_names(cards: Iterable[Card], style: CardStyle = "symbols") -> str:
    return (", " if style == "words" else " ").join(card_name(card, style) for card in cards)
