"""The plan that a player has chosen to bet by."""

from typing import Annotated

from msgspec import Meta, Struct

from blackjack.engine import Rules
from blackjack.engine.money import MAX_MONEY


class Answers(Struct, frozen=True, kw_only=True):
    """What a plan is asked for with, as it was typed. None is for one that was not given."""

    bankroll: str | None = None
    risk: str = "5%"
    spread: str | None = None
    max_bet: str | None = None
    chip: str | None = None
    sit_out: bool = False
    spots: str | None = None
    ramp: str | None = None
    system: str = "hi-lo"
    top: str | None = None
    others: str = "0"
    rounds_per_hour: str = "100"
    hours: str = "20"


class BetPlan(Struct, frozen=True, kw_only=True):
    system: str  # as `lasting_name` gives it
    ramp: str  # as `simulate --ramp` takes it, at a table with these rules
    rules: Rules
    others: Annotated[int, Meta(ge=0, le=6)]
    rounds_per_hour: Annotated[float, Meta(gt=0, le=100_000)]
    bankroll_cents: Annotated[int, Meta(gt=0, le=MAX_MONEY)]
    asked: Answers | None = None  # to make it again; an older file has none
