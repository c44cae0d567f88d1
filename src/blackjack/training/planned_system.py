"""A counting system with the bets of a player's plan."""

from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.bets import read_ramp
from blackjack.counting.loading import load_system
from blackjack.counting.ramps import with_ramp
from blackjack.counting.systems import System


def as_planned(system: System, plan: BetPlan | None) -> System:
    """The bets are in minimum bets, so they suit any table. A plan for another count changes nothing."""
    if plan is None or load_system(plan.system).tags != system.tags:
        return system
    return with_ramp(plan.rules, system._replace(ramp=read_ramp(plan.ramp) if plan.ramp else ()))
