"""A run is cut into numbered batches, each with cards of its own, so any worker can play any batch."""

import sys
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stdout
from random import Random
from types import ModuleType
from typing import Literal, NamedTuple, Protocol

from blackjack.engine import Insure, Refused, Start, Table
from blackjack.engine.money import CHIP
from blackjack.odds.insurance import insurance_value, insured_chance
from blackjack.simulation.company import laid_table, next_command
from blackjack.simulation.strategy import FURTHEST_COUNT, Strategy
from blackjack.strategies.bots import ChartBot, DealerBot, PerfectBot, shoe_edge
from blackjack.strategies.harness import Harness
from blackjack.strategies.kinds import runs_a_file
from blackjack.strategies.rival import RivalBot

Outcome = tuple[int, float, float]
"""The count at the bet, the bet on each spot in units, and the net of all spots in such bets.

A round that is sat out has a bet of 0.
"""


class Batch(NamedTuple):
    rounds: Counter[Outcome]
    expected: float | None = None  # the sum of each bet times its exact edge, where the bot knows it
    numba_loaded: bool = False  # in the engine's process that played it


class Batches(Protocol):
    size: int

    def __call__(self, number: int, rounds: int) -> Batch: ...


def _knows_the_odds(kind: type) -> bool:
    """Whether it is a bot that uses them, or its file imports one, or a whole module of ours."""
    own = (each for each in kind.__mro__ if not each.__module__.startswith("blackjack."))
    files = [getattr(method, "__globals__", {}) for each in own for method in vars(each).values()]
    named = [each for file in files for each in file.values()]
    ours = [each for each in named if isinstance(each, ModuleType) and each.__name__.startswith("blackjack")]
    kinds = (each if isinstance(each, type) else type(each) for each in (kind, *named))
    return bool(ours) or any(issubclass(each, ChartBot | PerfectBot | RivalBot) for each in kinds)


class EngineBatches:
    """It is sent to worker processes, so it holds only what can be pickled."""

    def __init__(self, strategy: Strategy, seed: int) -> None:
        self._strategy, self._seed = strategy._replace(table=None), seed
        self.name = f"The strategy {strategy.name}"
        self.origin: Literal["built in", "file", "class"]
        if isinstance(strategy.make_bot, type):
            self.origin, kind = "class", strategy.make_bot
        else:
            with redirect_stdout(sys.stderr):  # a user's file may print as it loads
                kind = type(strategy.make_bot())
            self.origin = "file" if runs_a_file(strategy.name) else "built in"
        self.uses_odds = _knows_the_odds(kind)
        # Results and progress come a batch at a time, so a slower bot has smaller ones.
        slow = 10 if strategy.rules.turn_order == "rotation" else 100
        self.size = slow if issubclass(kind, PerfectBot) else 2000

    def __call__(self, number: int, rounds: int, on_answer: Callable[[], None] = lambda: None) -> Batch:
        """`on_answer` is called each time that the bot has made up its mind."""
        strategy, rules, chance = self._strategy, self._strategy.rules, Random(f"{self._seed}:{number}")
        table = laid_table(strategy, seed=chance.getrandbits(128))
        # Some rounds are thrown away, so that a batch starts anywhere in a shoe and not always on a new one.
        for _ in range(chance.randrange(200) if rules.reshuffle_below < 1 else 0):
            self._round(table, Harness("Bot", DealerBot()), False, on_answer)
        harness = Harness(self.name, bot := strategy.make_bot())
        exact, expected = isinstance(bot, PerfectBot), 0.0
        played: Counter[Outcome] = Counter()
        for _ in range(rounds):
            key, edge = self._round(table, harness, exact, on_answer)
            played[key] += 1
            expected += key[1] * edge
        return Batch(played, expected if exact else None, "numba" in sys.modules)

    def _round(
        self, table: Table, harness: Harness, exact: bool, on_answer: Callable[[], None]
    ) -> tuple[Outcome, float]:
        table.do(Start())
        view = table.view()
        if view.phase == "closed":
            raise Refused("not_enough", f"{harness.name} lost a billion minimum bets in a few rounds.")
        count = min(max(self._strategy.system.count(view.shoe.unseen), -FURTHEST_COUNT), FURTHEST_COUNT)
        spots = self._strategy.wager(count).spots
        before, edge = view.seats[0].net_cents, spots * shoe_edge(view) if exact else 0.0
        while view.phase != "between":
            command = next_command(view, harness, spots, self._strategy.others)
            on_answer()
            if harness.fault:
                raise Refused("illegal_action", f"{harness.name} is at fault. {harness.fault}")
            if exact and isinstance(command, Insure) and command.take:
                edge += insurance_value(insured_chance(view))
            table.do(command)
            view = table.view()
        if not spots:
            return (count, 0, 0), 0
        bet = view.seats[0].last_bet_cents or 1
        return (count, bet / (table.rules.min_bet * CHIP), (view.seats[0].net_cents - before) / bet), edge
