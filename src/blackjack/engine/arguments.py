"""Checks the types of what a Python program passes in, so that a wrong one is refused like any bad input."""

from collections.abc import Iterable
from types import UnionType
from typing import TypeVar

from blackjack.engine.errors import ErrorCode, Refused, quoted

T = TypeVar("T")


def expect(value: T, kind: type | UnionType, code: ErrorCode, wanted: str) -> T:
    if not isinstance(value, kind):
        raise _wrong(value, code, wanted)
    return value


def expect_several(values: Iterable[T], code: ErrorCode, wanted: str) -> Iterable[T]:
    """Text is refused too, as it would be read a letter at a time."""
    if isinstance(values, str) and values:
        raise _wrong(values, code, wanted)
    return expect(values, Iterable, code, wanted)


def _wrong(value: object, code: ErrorCode, wanted: str) -> Refused:
    return Refused(code, f"{wanted}, not the {type(value).__name__} {quoted(value)}.")


def yes_or_no(value: bool, field: str) -> bool:
    if type(value) is not bool:
        raise Refused("malformed", f"{field} is true or false, not {quoted(value)}.")
    return value


def whole_cents(cents: int) -> int:
    if type(cents) is not int:
        raise Refused("bad_amount", f"An amount is a whole number of cents, not {quoted(cents)}.")
    return cents


def positive_cents(cents: int) -> int:
    if whole_cents(cents) <= 0:
        raise Refused("bad_amount", "The amount must be more than 0.")
    return cents
