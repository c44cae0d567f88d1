"""The ramp to suggest for a bankroll, from a run's results by count. Bets and money are in units."""

from collections.abc import Iterator, Sequence
from math import ceil, exp, inf, log, sqrt
from typing import Final, Literal, NamedTuple

import numpy as np

from blackjack.compiling import Array
from blackjack.counting.bets import MAX_UNITS, Ramp, Step
from blackjack.counting.ramps import rising_ramp
from blackjack.counting.shoes import Shoes
from blackjack.counting.systems import System
from blackjack.engine import Rules

MOST_RISK: Final = 0.05
RARE_COUNT: Final = 0.002
_LEAST_ROUNDS: Final = 1000  # at a count, for its figures to be of use
_SURE: Final = 3  # standard errors; more than usual, as the ramp is the best of many
_CAUTIOUS: Final = 2
_SCALES: Final = np.geomspace(1, 1e7, 240)


class AtCount(NamedTuple):
    """`bet` is on each spot. `ev` and `variance` are for one unit, spread over all the spots."""

    at: int
    frequency: float
    bet: float
    ev: float
    stderr: float
    variance: float


class RampResult(NamedTuple):
    """What a run's rounds come to when they are bet by a ramp, the waiting bets among them."""

    ramp: Ramp
    ev: float
    stderr: float
    variance: float

    @property
    def least_bankroll(self) -> float:
        """For a tolerable risk of ruin, even if the win is at the low end of its interval."""
        if self.ev <= _SURE * self.stderr:
            return inf
        return -log(MOST_RISK) * self.variance / (2 * (self.ev - _CAUTIOUS * self.stderr))

    @property
    def bankroll_needed(self) -> int:
        """With enough to spare that another run will agree."""
        return ceil(self.least_bankroll * (1 + 2 * _SURE * self.stderr / self.ev))


class Suggestion(NamedTuple):
    verdict: Literal["playable", "bankroll too small", "cannot be beaten", "too few rounds"]
    result: RampResult | None = (
        None  # of the ramp to bet or, on too small a bankroll, the one that needs least
    )


def risk_of_ruin(ev: float, variance: float, bankroll: float) -> float:
    """The chance of ever losing the bankroll, with the same bets for good."""
    return exp(-2 * ev * bankroll / variance) if ev > 0 and variance else 1.0


def suggest(
    rules: Rules, system: System, rows: Sequence[AtCount], rounds: int, spots: int, bankroll: float
) -> Suggestion:
    """Of the ramps that bet in proportion to the edge, the one that wins most at a tolerable risk."""
    occurring = Shoes(rules, system).counts()
    common = [
        row
        for row in rows
        if row.frequency >= max(RARE_COUNT, _LEAST_ROUNDS / rounds) and row.stderr and row.at in occurring
    ]
    if not common:
        return Suggestion("too few rounds")
    most = min(MAX_UNITS, (rules.max_bet or MAX_UNITS * rules.min_bet) // rules.min_bet)
    edges, errors = _smoothed(common, [occurring[row.at].richness for row in common])
    ramps = dict.fromkeys(_ramps(common, edges, most))
    results = [_bet_by(ramp, system, rows, rounds, spots) for ramp in ramps]
    if playable := [each for each in results if each.least_bankroll <= bankroll]:
        return Suggestion("playable", max(playable, key=lambda each: each.ev))
    if (cheapest := min(results, key=lambda each: each.least_bankroll)).least_bankroll < inf:
        return Suggestion("bankroll too small", cheapest)
    hopes = edges + _SURE * errors
    at_best = np.dot([row.frequency for row in common], hopes * np.where(hopes > 0, most, 1))
    return Suggestion("cannot be beaten" if at_best < 0 else "too few rounds")


def _smoothed(rows: Sequence[AtCount], richness: Sequence[float]) -> tuple[Array, Array]:
    """The edges on a parabola in the shoe's richness, so that no bet follows noise; and their errors."""
    stderrs = np.array([row.stderr for row in rows])
    shapes, _ = np.linalg.qr(np.vander(richness, min(len(rows), 3)) / stderrs[:, None])
    edges = stderrs * (shapes @ shapes.T @ ([row.ev for row in rows] / stderrs))
    return edges, stderrs * np.linalg.norm(shapes, axis=1)


def _ramps(rows: Sequence[AtCount], edges: Array, most: int) -> Iterator[Ramp]:
    kelly = edges / [row.variance for row in rows]
    for scale in _SCALES:
        units = np.clip(np.round(scale * kelly), 1, most).astype(int).tolist()
        # Flat bets need a step too, so that they can be given as a ramp.
        yield rising_ramp({row.at: bet for row, bet in zip(rows, units, strict=True)}) or (
            Step(rows[0].at, 1),
        )


def _bet_by(ramp: Ramp, system: System, rows: Sequence[AtCount], rounds: int, spots: int) -> RampResult:
    units = system._replace(ramp=ramp).units
    bets = [(spots * units(row.at), row) for row in rows]
    ev = sum(row.frequency * bet * row.ev for bet, row in bets)
    variance = sum(row.frequency * bet**2 * (row.variance + row.ev**2) for bet, row in bets) - ev**2
    return RampResult(ramp, ev, sqrt(variance / rounds), variance)
