"""Sums of money that are estimates, in words."""

from math import ceil

from blackjack.engine.money import CHIP


def give_or_take(cents: float, error_cents: float, sign: bool = False) -> str:
    """The error has cents only where the sum has."""
    amount = about(cents, sign=sign)
    return f"{amount} ± {about(error_cents if '.' in amount else ceil(error_cents / CHIP) * CHIP)}"


def about(cents: float, sign: bool = False) -> str:
    """$12.34 or +$1,234: cents are shown only in a small sum that is not exactly whole."""
    amount = round(abs(cents)) / CHIP
    places = 2 if amount < 100 and cents % CHIP else 0
    return f"{'-' if round(cents) < 0 else '+' * sign}${amount:,.{places}f}"
