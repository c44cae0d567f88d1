"""What a count says about the unseen cards, given how deep into the shoe that count tends to come."""

from collections.abc import Callable, Sequence
from functools import cache
from math import gcd, sqrt
from typing import Final, NamedTuple

import numpy as np

from blackjack.arrays import Array
from blackjack.counting.systems import COUNTS, MAX_COUNT, System
from blackjack.engine import Rules, laws
from blackjack.engine.cards import DECK, full_shoe
from blackjack.odds.position import Counts, without

# A shoe that is poorer or richer than this is played and bet as one at the limit.
POOREST: Final = -6
RICHEST: Final = 10
TOO_RARE: Final = 1e-4  # a count's chance
_HI_LO_SPREAD: Final = sqrt(40 / 52)
_CARDS_IN_A_ROUND: Final = 5.4  # of one seat and the dealer
_CARDS_IN_A_DEAL: Final = 4
_FURTHEST: Final = 5  # standard deviations


class Occurrence(NamedTuple):
    """How often a count comes, and how rich the shoe then is on average.

    Richness is in points of Hi-Lo's true count or their like, and is 0 off the top of a shoe.
    """

    chance: float
    richness: float
    # The cards seen for each card unseen, less as much as the count leaves the richness in doubt.
    depth: float


class Stakes(NamedTuple):
    """For each of `COUNTS` with some cards on the table."""

    bets: Array  # the count's chance times the mean bet, which was made before those cards came
    richness: Array


class Shoes:
    """A running count of -10 is a rich shoe just after the shuffle, and a poor one near the next. So a count
    is taken at every depth, each weighted by how likely the count is there."""

    def __init__(self, rules: Rules, system: System) -> None:
        self._rules, self._system, self._full = rules, system, full_shoe(rules.decks)
        self._tags = np.array(system.tags, np.float64)
        self._spread = sqrt(np.cov(self._tags, fweights=self._full, ddof=0))
        # What a point of richness takes from the mean tag of the unseen cards.
        self._point = self._spread / _HI_LO_SPREAD / len(DECK)
        self._occurrences, self._stakes = cache(self._work_out), cache(self._staked)

    def counts(self, dealt: Sequence[int] = ()) -> dict[int, Occurrence]:
        """The counts that can come, rising: at the bet or else with these cards on the table."""
        return self._occurrences(*self.left_by(dealt))

    def stakes(self, dealt: Sequence[int], bet_at: Callable[[int], float]) -> Stakes:
        """For a player who is alone with the dealer."""
        return self._stakes(*self.left_by(dealt), bet_at)

    def left_by(self, dealt: Sequence[int]) -> tuple[int, float]:
        """The number of the other cards and the sum of their tags, which is all that a count goes by."""
        left = without(self._full, dealt)
        return int(sum(left)), self._system.total(left)

    def off_the_top(self, dealt: Sequence[int] = ()) -> int:
        return self._system.count(without(self._full, dealt))

    def average(self, richness: float, dealt: Sequence[int] = ()) -> Counts:
        """The mix of the unseen cards. It keeps the size of a whole shoe, as the count does not say which
        cards of a tag have gone."""
        cards = np.array(without(self._full, dealt))
        tags = self._tags - self._tags @ cards / cards.sum()
        variance = tags**2 @ cards / cards.sum() or np.inf
        return tuple(np.maximum(cards * (1 - richness * self._point * tags / variance), 0).tolist())

    def _depths(self, size: int, at_the_bet: bool) -> Array:
        """In proportion to how often so many other cards have been seen, from none up."""
        deepest = sum(self._full) - laws.shuffle_point(self._rules)
        if not at_the_bet:  # the hand's own draws and other seats' cards come on top
            deepest = max(deepest + _CARDS_IN_A_DEAL // 2, 2 * _CARDS_IN_A_DEAL)
        often = np.ones(min(deepest, size - 1) + 1)
        often[: _CARDS_IN_A_DEAL * at_the_bet] = 0
        often[0] = _CARDS_IN_A_ROUND
        return often

    def _possible(self, cards: Array, total: Array) -> Array:
        """Whether the tags of so many of the shoe's cards can come to that total."""
        least = np.cumsum([0, *sorted(np.repeat(self._tags, self._full))])
        return np.asarray((least[cards] <= total) & (total <= least[-1] - least[-1 - cards]))

    def _ways(self, size: int, total: float, at_the_bet: bool) -> tuple[Array, Array, Array]:
        """From a shoe of so many cards, whose tags come to `total`: the cards seen, the sum of their tags,
        and the chance of the two, by the normal law."""
        system, often = self._system, self._depths(size, at_the_bet)
        seen = np.arange(len(often))[:, None]
        mean = seen * total / size
        deviation = np.maximum(self._spread * np.sqrt(seen * (size - seen) / (size - 1)), 1e-9)
        step = gcd(*(round(2 * tag) for tag in system.tags)) / 2
        reach = np.ceil(_FURTHEST * deviation.max() / step)
        sums = step * (np.round(mean / step) + np.arange(-reach, reach + 1))
        chances = np.exp(-0.5 * ((sums - mean) / deviation) ** 2)
        chances *= self._possible(seen, sums) & self._possible(size - seen, total - sums)
        chances *= (often / often.sum() / np.maximum(chances.sum(1), 1e-300))[:, None]
        return seen, sums, chances

    def _places(self, size: Array, total: Array) -> Array:
        """The counts of such unseen cards, numbered from the lowest that there can be."""
        running = self._system.total(full_shoe(1)) - total
        counts = np.floor(running * len(DECK) / size if self._system.balanced else running)
        return np.asarray(np.clip(counts, -MAX_COUNT, MAX_COUNT) + MAX_COUNT, int).ravel()

    def _richness(self, size: int, total: float, seen: Array, sums: Array) -> Array:
        return np.asarray((total / size - (total - sums) / (size - seen)) / self._point)

    def _staked(self, size: int, total: float, bet_at: Callable[[int], float]) -> Stakes:
        seen, sums, chances = self._ways(size, total, at_the_bet=True)
        before = self._places(sum(self._full) - seen, self._system.total(self._full) - sums)
        staked = chances.ravel() * np.array([bet_at(count) for count in COUNTS])[before]
        places, richness = self._places(size - seen, total - sums), self._richness(size, total, seen, sums)
        bets, rich = (np.bincount(places, staked * each, len(COUNTS)) for each in (1, richness.ravel()))
        return Stakes(bets, rich / np.where(bets, bets, 1))

    def _work_out(self, size: int, total: float) -> dict[int, Occurrence]:
        seen, sums, chances = self._ways(size, total, at_the_bet=size == sum(self._full))
        places, richness = self._places(size - seen, total - sums), self._richness(size, total, seen, sums)
        parts = (1, richness, richness**2, seen / (size - seen))
        found, doubt_at_halfway = {}, (self._spread / self._point) ** 2 / size
        table = np.column_stack([np.bincount(places, (chances * each).ravel()) for each in parts])
        for place in np.flatnonzero(table[:, 0] > TOO_RARE / 100).tolist():
            _, rich, square, depth = (table[place] / table[place, 0]).tolist()
            doubt = (square - rich**2) / doubt_at_halfway
            found[place - MAX_COUNT] = Occurrence(float(table[place, 0]), rich, max(depth - doubt, 0))
        return found
