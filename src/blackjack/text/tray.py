"""A discard tray, to be judged: one solid stack, with no marks to count."""

from fractions import Fraction
from typing import Final

from blackjack.text.wording import count_of

_EIGHTHS: Final = " ▁▂▃▄▅▆▇█"
_PARTS: Final = {
    Fraction(1, 12): "a twelfth",
    Fraction(1, 6): "a sixth",
    Fraction(1, 4): "a quarter",
    Fraction(1, 3): "a third",
    Fraction(2, 5): "two fifths",
    Fraction(1, 2): "half",
    Fraction(3, 5): "three fifths",
    Fraction(2, 3): "two thirds",
    Fraction(3, 4): "three quarters",
    Fraction(5, 6): "five sixths",
    Fraction(11, 12): "eleven twelfths",
}


def stack(share: float, rows: int) -> list[str]:
    """A character for each row, from the top."""
    height = round(8 * rows * share)
    return [_EIGHTHS[min(max(height - 8 * row, 0), 8)] for row in reversed(range(rows))]


def tray_words(share: float, decks: int) -> str:
    """No more exact than a look at it."""
    part = min(_PARTS, key=lambda each: abs(each - share))
    near = "about" if abs(part - share) < 0.015 else "a little under" if share < part else "a little over"
    how = "empty" if not share else "nearly empty" if share < 0.04 else f"{near} {_PARTS[part]} full"
    return f"The tray is {how}. It holds {count_of(decks, 'deck')}."
