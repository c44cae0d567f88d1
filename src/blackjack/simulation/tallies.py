"""Simulates a game for its results by count. `planning.results` keeps them."""

from collections.abc import Callable
from functools import partial
from typing import Final

from blackjack.counting.bets import Ramp
from blackjack.counting.by_count import CountRow
from blackjack.counting.systems import System
from blackjack.engine import Refused, Rules
from blackjack.odds.chart.stored import stored_chart
from blackjack.simulation.choosing import for_kernel
from blackjack.simulation.policies import counting_policy
from blackjack.simulation.running import run
from blackjack.simulation.strategy import Strategy
from blackjack.strategies.bots import CounterBot

_SEED: Final = 20_240_521  # so that a plan is the same on every machine


def tally(
    rules: Rules,
    system: System,
    others: int,
    seating: Ramp,
    rounds: int,
    plays_for: Rules,
    progress: Callable[[float], None],
) -> list[CountRow]:
    """The chart and the indexes are those of `plays_for`."""
    system, cells = system._replace(ramp=seating), stored_chart(plays_for).cells
    strategy = Strategy(system.name, rules, 1, partial(CounterBot, system, cells), system, others=others)
    strategy = for_kernel(strategy, partial(counting_policy, plays_for, cells, system))
    if not strategy.table:
        raise Refused("bad_rules", f"This game is too slow to simulate for a plan, as {strategy.why_engine}.")
    results = run(strategy, rounds, None, _SEED, None, lambda _, done: progress(done))
    if results.interrupted:
        raise KeyboardInterrupt
    return results.count_rows()
