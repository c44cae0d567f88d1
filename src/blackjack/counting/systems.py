"""Counting systems, which are data, and the count that each gives for the cards unseen."""

from collections.abc import Sequence
from math import floor
from typing import Final, NamedTuple

from blackjack.counting.bets import MAX_COUNT as MAX_COUNT
from blackjack.counting.bets import Ramp, Wager, step_at, wager_at
from blackjack.engine import Rules, laws
from blackjack.engine.cards import DECK, full_shoe
from blackjack.odds.chart.cells import Row

USUAL_SPREAD: Final = 8  # the most minimum bets that a built-in bot makes
COUNTS: Final = range(-MAX_COUNT, MAX_COUNT + 1)


class IndexPlay(NamedTuple):
    """A cell that takes the place of the chart's from a count upwards, or downwards."""

    row: Row
    column: str
    cell: str
    count_from: int
    rising: bool
    count_to: int | None = None  # where a rising play ends, if it does

    @property
    def edge(self) -> int:
        """The lowest count on the high side of the index."""
        return self.count_from + (not self.rising)

    @property
    def otherwise(self) -> str:
        """The cell without its surrender. A lone R leaves nothing."""
        return self.cell.removeprefix("R").capitalize()

    def __str__(self) -> str:
        way = " or more" * (self.cell == "H" and self.count_from <= 0) if self.rising else " or less"
        way = way if self.count_to is None else f" to {self.count_to}"
        return f"{self.row} vs {self.column}: {self.cell} at {self.count_from}{way}"

    def applies(self, count: int) -> bool:
        if self.count_to is not None and count > self.count_to:
            return False
        return count >= self.count_from if self.rising else count <= self.count_from


class System(NamedTuple):
    """Where `ramp`, `insurance` or `plays` is None, it is worked out for the table's rules."""

    name: str
    tags: tuple[float, ...]  # ace to ten-value
    ramp: Ramp | None = ()
    insurance: int | None = None
    plays: tuple[IndexPlay, ...] | None = None

    def total(self, counts: Sequence[float]) -> float:
        return sum(tag * count for tag, count in zip(self.tags, counts, strict=True))

    @property
    def balanced(self) -> bool:
        return self.total(full_shoe(1)) == 0

    def first_running(self, decks: int) -> float:
        """The running count of a fresh shoe."""
        return self.running(full_shoe(decks))

    def running(self, unseen: Sequence[float]) -> float:
        """An unbalanced count starts where it will end on one deck's total: at 4 - 4 × decks for KO."""
        return self.total(full_shoe(1)) - self.total(unseen)

    def true(self, unseen: Sequence[float]) -> float:
        return self.running(unseen) * len(DECK) / max(sum(unseen), 1)

    def count(self, unseen: Sequence[float]) -> int:
        """What play and bets go by: the true count rounded down or, if unbalanced, the running count."""
        return floor(self.true(unseen) if self.balanced else self.running(unseen))

    def wager(self, rules: Rules, count: int, usual_spots: int = 1) -> Wager:
        """The bet in cents, and on how many spots."""
        assert self.ramp is not None, "with_ramp gives the system its ramp for a table"
        return wager_at(rules, self.ramp, count, usual_spots)

    def units(self, count: int) -> float:
        """The minimum bets that the ramp asks for, on all spots together."""
        assert self.ramp is not None, "with_ramp gives the system its ramp for a table"
        step = step_at(self.ramp, count)
        assert not step.money, "with_ramp turns money into minimum bets"
        return step.amount * (step.spots or 1)


def total_of(row: Row) -> tuple[int, bool]:
    """The total of a row's hands, and whether it is soft."""
    return laws.hand_total((row.number,) * 2) if row.kind == "pairs" else (row.number, row.kind == "soft")
