"""What is to be simulated. It loads no kernel, so that a worker process stays small."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Final, NamedTuple

from blackjack.counting.bets import Wager
from blackjack.counting.systems import System
from blackjack.engine import Rules
from blackjack.engine.cards import RANK_VALUE, RANKS
from blackjack.strategies.bots import Bot

if TYPE_CHECKING:
    from blackjack.simulation.moves import MoveTable
    from blackjack.simulation.rotation import RotationTable

FURTHEST_COUNT: Final = 64


class Count(NamedTuple):
    tags: Sequence[float]  # by rank
    first_running: float
    balanced: bool
    layers: range  # the counts that the table tells apart


class Seating(NamedTuple):
    """Who is dealt in. The player comes first. If nobody else is there when they sit out, a stand-in is."""

    own_spots: tuple[int, ...]  # at each count, from the lowest
    others: int = 0

    @property
    def most_spots(self) -> int:
        return max(max(self.own_spots) + self.others, 1)

    @property
    def shared(self) -> bool:
        return set(self.own_spots) != {self.most_spots}


class Strategy(NamedTuple):
    name: str
    rules: Rules
    spots: int
    make_bot: Callable[[], Bot]
    system: System  # whose count the results are sorted by; it has a ramp only if the strategy bets by one
    takes: tuple[str, ...] = ()  # which of "system" and "ramp" it goes by, if they are given
    table: "MoveTable | RotationTable | None" = None  # None where the kernel cannot play it
    why_engine: str = ""
    others: int = 0  # chart players at the same table

    def wager(self, count: int) -> Wager:
        return self.system.wager(self.rules, count, self.spots)

    def counting(self, layers: range) -> Count:
        system = self.system
        tags = [system.tags[RANK_VALUE[rank] - 1] for rank in RANKS]
        return Count(tags, system.first_running(self.rules.decks), system.balanced, layers)

    def seating(self) -> Seating:
        counts = range(-FURTHEST_COUNT, FURTHEST_COUNT + 1)
        return Seating(tuple(self.wager(count).spots for count in counts), self.others)
