"""What a plan is asked for with. All that can be wrong with it is found here, before any work."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Final, NamedTuple

from msgspec import Struct

from blackjack.counting.amounts import read_cents, read_number
from blackjack.counting.bets import (
    CURRENCY_SIGNS,
    MAX_UNITS,
    Limits,
    Ramp,
    check_ramp,
    check_room,
    read_ramp,
    read_whole,
)
from blackjack.counting.loading import check_system, lasting_name, load_system
from blackjack.counting.systems import System
from blackjack.engine import Refused, Rules, laws
from blackjack.engine.errors import quoted
from blackjack.engine.money import CHIP, MAX_MONEY, format_money
from blackjack.planning.results import check_game
from blackjack.rulebook import load_rules
from blackjack.rulebook.loading import read_assignments, with_changes

USUAL_SPREAD: Final = 12
_CHIPS: Final = (100, 25, 5, 1)
_RISKS: Final = (1e-6, 0.5)
_MOST_ROUNDS_AN_HOUR: Final = 1000
_MOST_HOURS: Final = 100_000
_FOR_A_SEARCH: Final = ("spread", "max_bet", "chip", "sit_out", "spots")

Naming = Callable[[str], str]
"""From a field of `Answers`, what the user knows it as."""


class Answers(Struct, frozen=True, kw_only=True):
    """As they were typed. None is for one that was not given."""

    bankroll: str | None = None
    risk: str = "5%"
    spread: str | None = None
    max_bet: str | None = None
    chip: str | None = None
    sit_out: bool = False
    spots: str | None = None
    ramp: str | None = None
    system: str = "hi-lo"
    others: str = "0"
    rounds_per_hour: str = "100"
    hours: str = "20"


class Request(NamedTuple):
    rules: Rules
    system: System
    system_name: str  # that loads it from any folder
    others: int
    bankroll_cents: int | None  # None only with a ramp
    risk: float
    limits: Limits
    ramp: Ramp | None  # the player's own, in place of a search
    rounds_per_hour: float
    hours: float

    @property
    def trip_rounds(self) -> float:
        return self.hours * self.rounds_per_hour


def read_request(rules: Rules, answers: Answers, name: Naming) -> Request:
    check_game(rules)
    system = load_system(answers.system)._replace(ramp=())
    check_system(rules, system)
    others = read_whole(answers.others, 0, laws.SPOTS_AT_A_TABLE - 1, name("others"))
    ramp, limits = _ramp(rules, answers, name), _limits(rules, answers, name)
    check_room(others, limits.spots, ramp or ())
    bankroll = None
    if answers.bankroll is not None:
        bankroll = _cents(rules, answers.bankroll, name("bankroll"))
    elif ramp is None:
        raise _bad(
            f"Give {name('bankroll')}, such as 20,000; or {name('ramp')}, to find the bankroll that it needs."
        )
    return Request(
        rules,
        system,
        lasting_name(answers.system),
        others,
        bankroll,
        _risk(answers.risk, name("risk")),
        limits,
        ramp,
        _within(answers.rounds_per_hour, 1, _MOST_ROUNDS_AN_HOUR, name("rounds_per_hour")),
        _within(answers.hours, 1, _MOST_HOURS, name("hours")),
    )


def rival_requests(
    rules: Rules, games: Iterable[str], answers: Answers, name: Naming
) -> list[tuple[str, Request]]:
    """The same request at other tables, each under the words that named it."""
    found = []
    for game in games:
        try:
            found.append((game, read_request(_rival_game(rules, game), answers, name)))
        except Refused as refusal:
            raise Refused(refusal.code, f"For {quoted(game)}: {refusal.message}") from None
    return found


def understood(field: str, typed: str) -> str:
    """An answer that `read_request` has taken, as a plan writes it: $12,000 for 12k."""
    if field in ("bankroll", "max_bet", "chip"):
        return f"${format_money(round(CHIP * read_number(typed.strip().strip(CURRENCY_SIGNS), field)))}"
    if field == "risk":
        return f"{100 * _risk(typed, field):g}%"
    if field == "spread":
        return f"1 to {_spread(typed, field):g}"
    return f"{read_number(typed, field):,g}" if field in ("rounds_per_hour", "hours") else typed


def _rival_game(rules: Rules, typed: str) -> Rules:
    """A preset, a rules file, or changes to these rules; or either of the first two, and then changes."""
    parts = [each.strip() for each in re.split(r",(?=[^,=]*[a-zA-Z][^,=]*=)", typed)]
    if "=" not in parts[0]:
        base = parts.pop(0)
        rules = load_rules(file=base) if Path(base).suffix or Path(base).is_file() else load_rules(base)
    return with_changes(rules, read_assignments(parts))


def _ramp(rules: Rules, answers: Answers, name: Naming) -> Ramp | None:
    if answers.ramp is None:
        return None
    for field in _FOR_A_SEARCH:
        if getattr(answers, field) not in (None, False):
            raise _bad(f"{name('ramp')} already says what to bet, so it cannot go with {name(field)}.")
    check_ramp(rules, ramp := read_ramp(answers.ramp))
    return ramp


def _limits(rules: Rules, answers: Answers, name: Naming) -> Limits:
    largest = None if answers.max_bet is None else _cents(rules, answers.max_bet, name("max_bet"))
    if largest and (cause := laws.why_not_bet(rules, largest, largest)):
        raise _bad(f"{name('max_bet')} cannot be {format_money(largest)} at this table. {cause}")
    spread = None if largest else float(USUAL_SPREAD)
    if answers.spread is not None:
        spread = _spread(answers.spread, name("spread"))
    chip = CHIP * next(each for each in _CHIPS if rules.min_bet % each == 0)
    if answers.chip is not None:
        chip = _cents(rules, answers.chip, name("chip"))
        if chip % CHIP:
            raise _bad(f"{name('chip')} is a whole amount, as bets are, so not {format_money(chip)}.")
        least = rules.min_bet * CHIP
        most = min(largest or MAX_MONEY, (rules.max_bet or MAX_MONEY) * CHIP, MAX_UNITS * least)
        if chip > most:
            raise _bad(
                f"{name('chip')} of {format_money(chip)} is over the largest bet, {format_money(most)}."
            )
    spots = 1 if answers.spots is None else read_whole(answers.spots, 1, laws.MOST_SPOTS, name("spots"))
    return Limits(chip, largest, spread, answers.sit_out, spots, memorable=answers.chip is None)


def _spread(typed: str, what: str) -> float:
    return _within(re.sub(r"^\s*1\s*(-|–|:|to)\s*", "", typed), 1, MAX_UNITS, what)


def _cents(rules: Rules, typed: str, what: str) -> int:
    if not 1 <= (cents := round(read_cents(rules, typed, what, bare_is_money=True))) <= MAX_MONEY:
        raise _bad(f"{what} is from 0.01 to {format_money(MAX_MONEY)}, not {quoted(typed)}.")
    return cents


def _risk(typed: str, what: str) -> float:
    risk = read_number(typed, what, "a chance such as 5%")
    if not _RISKS[0] <= risk <= _RISKS[1]:
        sign = f" Did you mean {typed.strip()}%?" * (1 <= risk <= 100 * _RISKS[1] and "%" not in typed)
        raise _bad(f"{what} is from {_RISKS[0]:.4%} to {_RISKS[1]:.0%}, not {quoted(typed)}.{sign}")
    return risk


def _within(typed: str, low: int, high: int, what: str) -> float:
    span = f"a number from {low} to {high:,}"
    if "%" in typed or not low <= (number := read_number(typed, what, span)) <= high:
        raise _bad(f"{what} takes {span}, not {quoted(typed)}.")
    return number


def _bad(message: str) -> Refused:
    return Refused("bad_amount", message[0].upper() + message[1:])
