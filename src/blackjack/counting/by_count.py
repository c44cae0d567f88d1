"""A game's results at each count, and what any ramp comes to on them. A unit is a minimum bet."""

from math import ceil, exp, inf, log, sqrt
from statistics import NormalDist
from typing import Any, Final, NamedTuple

from blackjack.counting.bets import Ramp, wager_at
from blackjack.engine import Rules
from blackjack.engine.money import CHIP

Z_95: Final = 1.959964
Z_90: Final = 1.644854
RARE_COUNT: Final = 0.002
SURE: Final = 3  # standard errors; more than usual, as a ramp is the best of many
CAUTIOUS: Final = 2
# What worked-out frequencies add to the standard error, as a share of the win. More decks are smoother.
_ONE_DECKS_ERROR: Final = 0.02


class Figures(NamedTuple):
    """Of one round, in units, with all its spots together. Rounds that are sat out count too."""

    ramp: Ramp
    ev: float
    stderr: float
    variance: float
    average_bet: float
    played: float  # the share of the rounds
    unit_cents: int

    def win_cents(self, rounds: float = 1) -> float:
        return self.ev * rounds * self.unit_cents

    def error_cents(self, rounds: float = 1) -> float:
        """Half the 95% interval of `win_cents`, which comes from the simulation's finite length."""
        return Z_95 * self.stderr * rounds * self.unit_cents

    def deviation_cents(self, rounds: float = 1) -> float:
        return sqrt(self.variance * rounds) * self.unit_cents

    @property
    def n0(self) -> float | None:
        return n0_of(self.ev, self.variance)

    @property
    def score(self) -> float | None:
        return score_of(self.ev, self.variance)

    def shifted(self, errors: float) -> "Figures":
        """As they would be if the true win lay so many standard errors higher."""
        return self._replace(ev=self.ev + errors * self.stderr)

    def risk(self, bankroll_cents: float, rounds: float = inf) -> float:
        return risk_of_ruin(self.ev, self.variance, bankroll_cents / self.unit_cents, rounds)

    def chance_behind(self, rounds: float) -> float:
        return NormalDist(self.ev * rounds, sqrt(self.variance * rounds)).cdf(0)

    def least_bankroll(self, risk: float) -> float:
        """In units, for that risk of ruin even if the win is at the low end of its interval."""
        if self.ev <= SURE * self.stderr:
            return inf
        return -log(risk) * self.variance / (2 * self.shifted(-CAUTIOUS).ev)

    def bankroll_needed(self, risk: float) -> int:
        """With enough to spare that another run will agree."""
        return ceil(self.least_bankroll(risk) * (1 + 2 * SURE * self.stderr / self.ev))

    def trip_cents(self, risk: float, rounds: float) -> float:
        """The money that lasts so many rounds, but for that risk."""
        low, high = 0.0, 10 * self.deviation_cents(rounds) + abs(self.win_cents(rounds))
        while high - low > 1:
            middle = (low + high) / 2
            low, high = (middle, high) if self.risk(middle, rounds) > risk else (low, middle)
        return high


class CountRow(NamedTuple):
    """`ev`, `stderr` and `variance` are for one unit on one spot, and `covariance` is between two spots."""

    at: int
    frequency: float
    spots: int  # that were played when the frequency was found
    ev: float
    stderr: float
    variance: float
    covariance: float
    richness: float | None  # of the shoe on average, where the count is a usual one

    def square(self, spots: int) -> float:
        """The mean square of a round's net, with a unit on each of so many spots."""
        return spots * self.variance + spots * (spots - 1) * self.covariance + (spots * self.ev) ** 2


class ByCount(NamedTuple):
    rules: Rules
    others: int
    rounds: int  # that were simulated
    rows: tuple[CountRow, ...]  # the counts rise
    usual_spots: int = 1
    tags: tuple[float, ...] = ()  # of the count; needed to work out other spots than were simulated

    def hands(self, own_spots: int) -> int:
        """That are dealt in a round, with the dealer's."""
        return max(own_spots + self.others, 1) + 1

    def at_best(self) -> "ByCount":
        """As a far longer run might find it, if this one was unlucky at every count."""
        rows = (row._replace(ev=row.ev + row.stderr, stderr=row.stderr / 1000) for row in self.rows)
        return self._replace(rows=tuple(rows))

    def deals_alike(self, spots: list[int]) -> bool:
        """Whether these spots at each count deal as many hands as the simulation did."""
        return all(
            self.hands(row.spots) == self.hands(own) for row, own in zip(self.rows, spots, strict=True)
        )

    def frequencies(self, spots: list[int]) -> list[float]:
        """With these spots at each count, which change how fast the cards go."""
        often = [row.frequency for row in self.rows]
        if not self.deals_alike(spots):
            then, now = self._visits([row.spots for row in self.rows]), self._visits(spots)
            often = [
                each * (new / old if old else 1) for each, old, new in zip(often, then, now, strict=True)
            ]
        total = sum(often)
        return [each / total for each in often]

    def rows_with(self, ramp: Ramp) -> list[CountRow]:
        """Each comes as often as it does with this ramp's spots."""
        spots = [wager_at(self.rules, ramp, row.at, self.usual_spots).spots for row in self.rows]
        return [
            row._replace(frequency=each) for row, each in zip(self.rows, self.frequencies(spots), strict=True)
        ]

    def stderr(self, spots: list[int], ev: Any, simulated: Any) -> Any:
        """Of a win with these spots, or of an array of wins, from the part that is due to the simulation."""
        share = 0 if self.deals_alike(spots) else _ONE_DECKS_ERROR / sqrt(self.rules.decks)
        return (simulated**2 + (share * ev) ** 2) ** 0.5

    def _visits(self, spots: list[int]) -> list[float]:
        if not self.tags:  # roughly, a count lasts for so many hands
            return [1 / self.hands(own) for own in spots]
        from blackjack.counting.visits import visits  # loads NumPy

        counts = tuple(row.at for row in self.rows)
        return visits(self.rules, self.tags, counts, tuple(map(self.hands, spots)))

    def figures(self, ramp: Ramp) -> Figures:
        unit = self.rules.min_bet * CHIP
        wagers = [wager_at(self.rules, ramp, row.at, self.usual_spots) for row in self.rows]
        ev = square = doubt = bets = played = 0.0
        frequencies = self.frequencies(seating := [each.spots for each in wagers])
        for row, (cents, spots), often in zip(self.rows, wagers, frequencies, strict=True):
            staked = often * spots * cents / unit
            ev, doubt = ev + staked * row.ev, doubt + (staked * row.stderr) ** 2
            square += often * (cents / unit) ** 2 * row.square(spots)
            bets, played = bets + staked, played + often * bool(spots)
        return Figures(
            ramp, ev, self.stderr(seating, ev, sqrt(doubt)), square - ev**2, bets, min(played, 1), unit
        )


def n0_of(ev: float, variance: float) -> float | None:
    """The rounds that it takes for the expected win to reach one standard deviation."""
    return variance / ev**2 if ev > 0 and variance else None


def score_of(ev: float, variance: float) -> float | None:
    """The win in 100 rounds from a bankroll of 10,000, with the bets scaled to it at full Kelly."""
    return (n0 := n0_of(ev, variance)) and 1e6 / n0


def risk_of_ruin(ev: float, variance: float, bankroll: float, rounds: float = inf) -> float:
    """The chance of losing the bankroll at some time in so many rounds, with the same bets throughout."""
    if rounds == inf or not variance:
        return exp(-2 * ev * bankroll / variance) if ev > 0 and variance else 1.0
    end = NormalDist(ev * rounds, sqrt(variance * rounds))
    # Those who end below nothing, and those who touched it and would have come back.
    came_back = 1 - end.cdf(bankroll)
    return min(end.cdf(-bankroll) + (came_back and exp(log(came_back) - 2 * ev * bankroll / variance)), 1)
