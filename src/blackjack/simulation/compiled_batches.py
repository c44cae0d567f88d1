"""The batches that a kernel plays."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import Final

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import laws
from blackjack.engine.money import CHIP
from blackjack.simulation import kernel, rotation_kernel
from blackjack.simulation.batches import Batch, Outcome
from blackjack.simulation.moves import MoveTable
from blackjack.simulation.payouts import BET
from blackjack.simulation.rotation import RotationTable
from blackjack.simulation.strategy import FURTHEST_COUNT, Strategy

# Long enough that starting on a fresh shoe does not show in any result.
_ROUNDS_A_LANE: Final = 1 << 14


class CompiledBatches(ABC):
    size: int
    no_gain: int  # its column of the histogram

    def __init__(self, strategy: Strategy, seed: int) -> None:
        self._strategy, self._seed = strategy, seed

    @abstractmethod
    def histogram(self, number: int, rounds: int) -> Array:
        """The rounds, by the count at the bet and the net in tenths."""

    def __call__(self, number: int, rounds: int) -> Batch:
        rules, histogram = self._strategy.rules, self.histogram(number, rounds)
        played: Counter[Outcome] = Counter()
        unit = rules.min_bet * CHIP
        for row in np.flatnonzero(histogram.any(axis=1)).tolist():
            count, nets = row - FURTHEST_COUNT, np.flatnonzero(histogram[row])
            bet = self._strategy.wager(count).cents / unit
            for net, times in zip(nets.tolist(), histogram[row, nets].tolist(), strict=True):
                played[count, bet, (net - self.no_gain) / BET] = times
        return Batch(played)

    def _seeds(self, number: int) -> np.random.SeedSequence:
        return np.random.SeedSequence([abs(self._seed), self._seed < 0], spawn_key=[number])


class KernelBatches(CompiledBatches):
    size = kernel.LANES * _ROUNDS_A_LANE

    def __init__(self, strategy: Strategy, seed: int) -> None:
        super().__init__(strategy, seed)
        rules, table = strategy.rules, strategy.table
        assert isinstance(table, MoveTable)
        count = strategy.counting(table.counts)
        shoe = kernel.ShoeRules(rules.decks, laws.shuffle_point(rules), table.most_pips)
        self.moves = table.moves.ravel()
        self.setup = kernel.new_setup(table.moves, table.gains, count, shoe, strategy.seating())
        self.no_gain = int(self.setup["field_zero"])

    def lanes(self, number: int, rounds: int) -> tuple[kernel.Shoes, kernel.Rounds]:
        shares = np.clip(rounds - _ROUNDS_A_LANE * np.arange(kernel.LANES), 0, _ROUNDS_A_LANE)
        return kernel.new_lanes(self._seeds(number), shares)

    def histogram(self, number: int, rounds: int) -> Array:
        shoes, played = self.lanes(number, rounds)
        kernel.play(self.moves, self.setup, shoes, played)
        return np.asarray(played["histogram"])


class RotationBatches(CompiledBatches):
    size = 1 << 18

    def __init__(self, strategy: Strategy, seed: int) -> None:
        super().__init__(strategy, seed)
        assert isinstance(strategy.table, RotationTable)
        self._setup, self._later, self.no_gain = strategy.table

    def histogram(self, number: int, rounds: int) -> Array:
        histogram = np.zeros((kernel.COUNTS, 2 * self.no_gain + 1), np.int32)
        state = rotation_kernel.new_state(self._seeds(number))
        rotation_kernel.play(self._setup, self._later, state, rounds, histogram)
        return histogram


def compiled_batches(strategy: Strategy, seed: int) -> CompiledBatches:
    batches = (KernelBatches if isinstance(strategy.table, MoveTable) else RotationBatches)(strategy, seed)
    batches.histogram(0, 0)  # compiles or loads the kernel, so that the timing leaves that out
    return batches
