"""The plan that a player has chosen to bet by."""

from typing import Annotated

from msgspec import Meta, Struct

from blackjack.engine import Rules
from blackjack.engine.money import MAX_MONEY


class BetPlan(Struct, frozen=True, kw_only=True):
    system: str  # as `lasting_name` gives it
    ramp: str  # as `simulate --ramp` takes it, at a table with these rules
    rules: Rules
    others: Annotated[int, Meta(ge=0, le=6)]
    rounds_per_hour: Annotated[float, Meta(gt=0, le=100_000)]
    bankroll_cents: Annotated[int, Meta(gt=0, le=MAX_MONEY)]
