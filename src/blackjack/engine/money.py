"""Money is held in integer cents. One chip is one unit of money."""

import re
from typing import Final

from blackjack.engine.errors import Refused, quoted

CHIP: Final = 100
MAX_MONEY: Final = 1_000_000_000 * CHIP

_AMOUNT: Final = re.compile(r"(?P<whole>[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.(?P<fraction>\d{0,2}))?")


def format_money(cents: int) -> str:
    """1,250 or 7.50: cents appear only where there are some."""
    whole, fraction = divmod(abs(cents), CHIP)
    return f"{'-' if cents < 0 else ''}{whole:,}" + (f".{fraction:02}" if fraction else "")


def format_gain(cents: int) -> str:
    """Money with its sign: +15, -7.50 or 0."""
    return f"+{format_money(cents)}" if cents > 0 else format_money(cents)


def parse_money(text: str) -> int:
    """The cents in an amount as people type it: 25, $1,000 or 7.50."""
    digits = text.strip().removeprefix("$").lstrip()
    match = _AMOUNT.fullmatch(digits)
    if not match or not (match["whole"] or match["fraction"]):
        raise Refused("bad_amount", f"{quoted(text.strip())} {_fault(digits)}")
    whole = match["whole"].replace(",", "").lstrip("0")
    # Thirteen digits are already over the limit, and int() refuses very long text.
    cents = int(whole[:13] or 0) * CHIP + int((match["fraction"] or "").ljust(2, "0"))
    if cents > MAX_MONEY:
        raise Refused("bad_amount", f"{quoted(text.strip())} is over the limit of {format_money(MAX_MONEY)}.")
    return cents


def _fault(digits: str) -> str:
    if re.match(r"-\s*\$?[\d.]", digits):
        return "is negative. Type an amount such as 25."
    if re.fullmatch(r"[\d.,]+", digits) and "," in digits:
        return "is ambiguous. Use a point for cents (1.50) and commas only for thousands (1,500)."
    if re.fullmatch(r"\d*\.\d+", digits):
        return "has more than two decimals. Use a point for cents (1.50) and commas for thousands (1,500)."
    return "is not an amount. Type a number such as 25 or 7.50."
