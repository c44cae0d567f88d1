"""A ramp, which says what to bet at each count: as steps, as text, and in cents at a table."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Final, NamedTuple

from blackjack.engine import Refused, Rules, laws
from blackjack.engine.errors import quoted
from blackjack.engine.money import CHIP, format_money, parse_money

MAX_COUNT: Final = 60  # the furthest from 0 that an index or a step of a ramp may be
MAX_UNITS: Final = 1000
CURRENCY_SIGNS: Final = "$€£¥"

# A comma that does not mark thousands, a semicolon, or a space before the next count.
_BETWEEN_STEPS: Final = re.compile(r",(?!\d{3}(?![\d:]))|;|\s(?=[-+−]?\d{1,9} ?:)")
_BET: Final = re.compile(r"(.*?) ?(?:[x×*] ?(\d{1,9}))?")
_UNITS: Final = re.compile(r"\+?(\d{0,9}\.?\d{1,9}|\d{1,9}/[1-9]\d{0,8})")


class Step(NamedTuple):
    """From this count up, bet so much on each spot. An amount of 0 sits out."""

    at: int
    amount: float  # in minimum bets or, if it is money, in cents
    spots: int | None = None  # None for the player's usual number
    money: bool = False

    def cents(self, rules: Rules) -> int:
        """Before the table's limits are applied."""
        return round(self.amount if self.money else self.amount * rules.min_bet * CHIP)


Ramp = tuple[Step, ...]
"""The counts rise. Below the first step the bet is the minimum, unless that step sits out."""


class Wager(NamedTuple):
    cents: int  # on each spot
    spots: int

    @property
    def total_cents(self) -> int:
        return self.cents * self.spots


SIT_OUT: Final = Wager(0, 0)


class Limits(NamedTuple):
    """What the player will do. Bets are in cents, on each spot."""

    chip: int  # every bet above the table's minimum is a multiple of it
    largest: int | None = None
    spread: float | None = None  # the largest bet over the smallest
    sit_out: bool = False
    spots: int = 1  # the most, where the count is good
    memorable: bool = False  # round amounts and few steps are worth a little of the win


def step_at(ramp: Ramp, count: int) -> Step:
    below = ramp[0] if ramp and not ramp[0].amount else Step(count, 1)
    return next((step for step in reversed(ramp) if count >= step.at), below)


def wager_at(rules: Rules, ramp: Ramp, count: int, usual_spots: int = 1) -> Wager:
    """What the ramp bets at this count, in whole chips and within the table's limits."""
    step = step_at(ramp, count)
    if not step.amount:
        return SIT_OUT
    return Wager(
        max(laws.largest_bet(rules, step.cents(rules)), rules.min_bet * CHIP), step.spots or usual_spots
    )


def check_ramp(rules: Rules, ramp: Ramp) -> None:
    """Refuses money that this table would not take. Minimum bets suit any table: they stop at its limit."""
    for step in ramp:
        if step.money and (cause := laws.why_not_bet(rules, cents := step.cents(rules), cents)):
            raise _bad(f"The ramp bets {_amount_text(step)} at {step.at}. {cause}")


def check_room(others: int, spots: int = 1, ramp: Ramp = ()) -> None:
    """Refuses more players and spots than a table has, and a ramp that never bets."""
    if type(others) is not int or not 0 <= others < laws.SPOTS_AT_A_TABLE:
        raise _bad(f"The other players are from 0 to {laws.SPOTS_AT_A_TABLE - 1}, not {quoted(others)}.")
    most = max([spots, *(step.spots or 1 for step in ramp)])
    if cause := laws.why_not_spots(most, kept_for_others=others):
        raise _bad(f"There is no room for {most} spots. {cause}")
    if ramp and not any(step.amount for step in ramp):
        raise _bad("The ramp sits out at every count. Give it a bet, as in 0:0,1:2.")


def ramp_text(ramp: Ramp) -> str:
    """As `read_ramp` takes it."""
    return ",".join(f"{step.at}:{_amount_text(step)}" + f"x{step.spots}" * bool(step.spots) for step in ramp)


def read_ramp(steps: Mapping[str, object] | str) -> Ramp:
    """From a table of counts and bets, or from text such as "-1:0,0:1,2:2.5,3:$100x2"."""
    pairs = _pairs(steps) if isinstance(steps, str) else steps.items()
    ramp: dict[int, Step] = {}
    for count, bet in pairs:
        at = read_whole(count, -MAX_COUNT, MAX_COUNT, "A ramp is COUNT:BET, such as 2:2,3:4. A count")
        if at in ramp:
            raise _bad(f"The ramp has the count {at} twice.")
        ramp[at] = _step(at, " ".join(str(bet).lower().split()))
    return tuple(ramp[at] for at in sorted(ramp))


def typed_money(text: str) -> int | None:
    """The cents, if the text has a currency sign before or after it."""
    bare = text.strip().strip(CURRENCY_SIGNS)
    return None if bare == text.strip() else parse_money(bare)


def read_whole(typed: object, low: int, high: int, what: str) -> int:
    text = str(typed).strip().replace("−", "-")
    if not (re.fullmatch(r"[+-]?\d{1,9}", text) and low <= int(text) <= high):
        raise _bad(f"{what} is a whole number from {low} to {high:,}, not {quoted(text)}.")
    return int(text)


def _pairs(text: str) -> list[tuple[str, str]]:
    steps = [each.strip() for each in _BETWEEN_STEPS.split(text) if each.strip()] or [""]
    for step in steps:
        if ":" not in step:
            raise _bad(f"A ramp is COUNT:BET, such as 2:1.5,3:4. The step {quoted(step)} has no colon.")
    return [step.partition(":")[::2] for step in steps]


def _step(at: int, text: str) -> Step:
    match, what = _BET.fullmatch(text), f"The ramp's bet at {at}"
    assert match
    amount, spots = match[1], int(match[2]) if match[2] else None
    if spots is not None and (cause := laws.why_not_spots(spots, kept_for_others=0)):
        raise _bad(f"{what} is on {spots} spots. {cause}")
    try:
        cents = typed_money(amount)
    except Refused as refusal:
        raise _bad(f"{what}: {refusal.message}") from None
    if cents is not None:
        return Step(at, cents, spots, money=True) if cents else Step(at, 0)
    units = Fraction(amount) if _UNITS.fullmatch(amount) else -1
    if not (units == 0 or 1 <= units <= MAX_UNITS):
        raise _bad(
            f"{what} is from 1 to {MAX_UNITS:,} minimum bets, money such as $50, or 0 to sit out; "
            f"not {quoted(text)}."
            + " A shell drops $5 unless it is in single quotes." * (not amount.strip("0"))
            + " The spots come last, as in $50x2." * bool(re.match(r"\d ?[x×*] ?\D", text))
        )
    return Step(at, float(units), spots if units else None)


def _amount_text(step: Step) -> str:
    return f"${format_money(round(step.amount)).replace(',', '')}" if step.money else f"{step.amount:.10g}"


def _bad(message: str) -> Refused:
    return Refused("bad_file", message)
