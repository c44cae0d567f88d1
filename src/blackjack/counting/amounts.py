"""Numbers and sums of money for a simulation or a plan, as people type them."""

import re
from typing import Final

from blackjack.counting.bets import CURRENCY_SIGNS
from blackjack.engine import Refused, Rules
from blackjack.engine.errors import quoted
from blackjack.engine.money import CHIP

_SUFFIXES: Final = {"": 1, "k": 1e3, "m": 1e6, "b": 1e9, "%": 0.01}
_NUMBER: Final = re.compile(r"([1-9]\d{0,2}(?:[,_]\d{3})+(?:\.\d+)?|\d*\.?\d+(?:e[+-]?\d+)?) ?([kmb%]?)")
_MOST_UNITS: Final = 1e9


def read_number(typed: str, what: str, example: str = "a number such as 1e9, 10M or 0.01%") -> float:
    """From 1e9, 1,000,000, 10M or 0.01%."""
    if (number := _number(typed)) is None:
        raise Refused("bad_amount", f"{what} takes {example}, not {quoted(typed)}.")
    return number


def read_cents(rules: Rules, typed: str, what: str, bare_is_money: bool = False) -> float:
    """With a currency sign it is money, and without it minimum bets, unless `bare_is_money`."""
    bare, unit = typed.strip().strip(CURRENCY_SIGNS), rules.min_bet * CHIP
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", bare):
        meant = f"{float(bare):g} or {bare.replace('.', ',')}"
        raise Refused("bad_amount", f"{what} of {bare} could mean {meant}. Write the one that you mean.")
    cents = (_number(bare) or 0) * (CHIP if bare_is_money or bare != typed.strip() else unit)
    if "%" in bare or not 0 < round(cents, 6) <= _MOST_UNITS * unit:
        example = "money above 0, such as $2,000" + ", or up to 1e9 minimum bets" * (not bare_is_money)
        # What a shell leaves of $20,000 or $500.
        shell = " A shell drops $2 unless it is in single quotes." * bool(
            re.fullmatch(r"0*(,\d+)*|00+", typed) and typed != "0"
        )
        raise Refused("bad_amount", f"{what} takes {example}, not {quoted(typed)}.{shell}")
    return round(cents, 6)


def _number(typed: str) -> float | None:
    if not (match := _NUMBER.fullmatch(typed.strip().lower())):
        return None
    return round(float(re.sub("[,_]", "", match[1])) * _SUFFIXES[match[2]], 12 if match[2] in "%" else 3)
