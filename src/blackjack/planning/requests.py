"""What a plan is asked for with. All that can be wrong with it is found here, before any work."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Final, NamedTuple

from msgspec.structs import replace

from blackjack.counting.amounts import read_cents, read_number
from blackjack.counting.bet_plans import Answers as Answers
from blackjack.counting.bet_plans import BetPlan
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
from blackjack.engine.rules import spell
from blackjack.planning.results import check_game
from blackjack.rulebook import load_rules, words
from blackjack.rulebook.loading import nearest_preset, read_assignments, read_preset, with_changes

USUAL_SPREAD: Final = 12
_CHIPS: Final = (100, 25, 5, 1)
_RISKS: Final = (1e-6, 0.5)
_MOST_ROUNDS_AN_HOUR: Final = 1000
_MOST_HOURS: Final = 100_000
_MOST_PLAYS: Final = 1000
_PLAINLY_A_SHARE: Final = 0.2  # a risk without a sign, from here to 1, could as well be a percentage
FOR_A_SEARCH: Final = ("spread", "max_bet", "chip", "sit_out", "spots")

Naming = Callable[[str], str]
"""From a field of `Answers`, what the user knows it as."""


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
    top: int | None  # how many index plays will be learnt, if not all
    answers: Answers  # that it was read from, with a lasting name for the system

    @property
    def trip_rounds(self) -> float:
        return self.hours * self.rounds_per_hour


def read_request(rules: Rules, answers: Answers, name: Naming) -> Request:
    check_game(rules)
    system = load_system(answers.system)._replace(ramp=())
    check_system(rules, system)
    try:
        return _request(rules, system, replace(answers, system=lasting_name(answers.system)), name)
    except Refused as refusal:  # it may start with a name such as "the bankroll"
        raise Refused(refusal.code, refusal.message[0].upper() + refusal.message[1:]) from None


def kept_answers(plan: BetPlan) -> Answers:
    """Those that give a kept plan again. One that was kept without them has its ramp to go by."""
    return plan.asked or Answers(
        bankroll=format_money(plan.bankroll_cents),
        ramp=plan.ramp,
        system=plan.system,
        others=str(plan.others),
        rounds_per_hour=f"{plan.rounds_per_hour:g}",
    )


def for_ramp(answers: Answers, ramp: str) -> Answers:
    """With this ramp in place of a search."""
    return replace(answers, ramp=ramp, **{field: getattr(Answers(), field) for field in FOR_A_SEARCH})


def _request(rules: Rules, system: System, answers: Answers, name: Naming) -> Request:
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
        answers.system,
        others,
        bankroll,
        _risk(answers.risk, name("risk")),
        limits,
        ramp,
        _within(answers.rounds_per_hour, 1, _MOST_ROUNDS_AN_HOUR, name("rounds_per_hour")),
        _within(answers.hours, 1, _MOST_HOURS, name("hours")),
        None if answers.top is None else read_whole(answers.top, 1, _MOST_PLAYS, name("top")),
        answers,
    )


def rival_requests(
    rules: Rules, games: Iterable[str], answers: Answers, name: Naming
) -> list[tuple[str, Request]]:
    """The same request at other tables, each under its name."""
    found = []
    for game in games:
        try:
            title, rival = _rival_game(rules, game)
            found.append((title, read_request(rival, answers, name)))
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


def game_name(rules: Rules) -> str:
    """Its preset, and what is changed in it."""
    return _named(words.title(rules), _named_changes(rules))


def preset_changes(rules: Rules) -> tuple[str, dict[str, str]]:
    """The nearest preset, and the changes that make these rules of it."""
    preset, changed = nearest_preset(rules)
    return preset, {key: spell(getattr(rules, key)) for key in changed}


def _named_changes(rules: Rules) -> dict[str, str]:
    return preset_changes(rules)[1] if words.named_preset(rules) else {}


def _named(title: str, changes: dict[str, str]) -> str:
    return ", ".join([title, *(f"{key}={value}" for key, value in changes.items())])


def _rival_game(rules: Rules, typed: str) -> tuple[str, Rules]:
    """A preset, a rules file, or changes to these rules; or either of the first two, and then changes."""
    parts = [each.strip() for each in re.split(r",(?=[^,=]*[a-zA-Z][^,=]*=)", typed)]
    title, before = words.title(rules), _named_changes(rules)
    if "=" not in parts[0]:
        base, before = parts.pop(0), {}
        if Path(base).suffix or Path(base).is_file():
            title, rules = base, load_rules(file=base)
        else:
            title, rules = words.preset_title(read_preset(base)), load_rules(base)
    changes = read_assignments(parts)
    return _named(title, before | changes), with_changes(rules, changes)


def _ramp(rules: Rules, answers: Answers, name: Naming) -> Ramp | None:
    if answers.ramp is None:
        return None
    for field in FOR_A_SEARCH:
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
    if "%" not in typed:
        if _PLAINLY_A_SHARE < risk < 1:
            raise _bad(
                f"{what} of {risk:g} could mean {risk:g}% or {100 * risk:g}%. Write it with its % sign."
            )
        risk = risk / 100 if risk >= 1 else risk
    if not _RISKS[0] <= risk <= _RISKS[1]:
        raise _bad(f"{what} is from {_RISKS[0]:.4%} to {_RISKS[1]:.0%}, not {quoted(typed)}.")
    return risk


def _within(typed: str, low: int, high: int, what: str) -> float:
    span = f"a number from {low} to {high:,}"
    if "%" in typed or not low <= (number := read_number(typed, what, span)) <= high:
        raise _bad(f"{what} takes {span}, not {quoted(typed)}.")
    return number


def _bad(message: str) -> Refused:
    return Refused("bad_amount", message)
