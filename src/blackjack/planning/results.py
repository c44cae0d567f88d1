"""A game's results by count: simulated once, and kept on disk."""

from collections.abc import Callable
from itertools import groupby
from typing import Final

from msgspec.structs import replace

from blackjack.counting.bets import MAX_COUNT, Ramp, Step, check_room, step_at
from blackjack.counting.by_count import ByCount, CountRow
from blackjack.counting.systems import System
from blackjack.engine import Refused, Rules, laws
from blackjack.odds.stored import stored

# The length of a simulation, in hands dealt with the dealer's, so that a full table takes no longer.
FULL: Final = 250_000_000
BRIEF: Final = 60_000_000
GLANCE: Final = 16_000_000  # enough for frequencies and variances, but for edges only roughly
_BATCH: Final = 1 << 21  # rounds; the kernel takes as long over a part of one
_TWO_SPOTS: Final = (Step(-MAX_COUNT, 1, 2),)
_COMMON: Final = 0.01  # a count at which the covariance is well measured

Progress = Callable[[float], None]


def check_game(rules: Rules) -> None:
    if rules.turn_order == "rotation":
        raise Refused(
            "bad_rules",
            'A game in rotation is too slow to simulate for a plan. Set turn_order to "seat", as casinos do.',
        )


def results_by_count(
    rules: Rules,
    system: System,
    others: int = 0,
    ramp: Ramp = (),
    hands: int = FULL,
    progress: Progress = lambda _: None,
    plays_for: Rules | None = None,
) -> ByCount:
    """With the system's index plays, or those for other rules. It takes some seconds the first time.

    Spots and sitting out change how fast the cards go, and so how often each count comes. They are taken from
    `ramp`, whose amounts do not matter. `figures(ramp)` of the answer gives any ramp's win and risk.
    """
    check_game(rules)
    check_room(others, ramp=ramp)

    seating, usual = _seating(ramp, others), plays_for or rules
    found = _rows(rules, system, others, seating, hands, usual, progress)
    one_spot = _rows(usual, system, others, (), GLANCE, usual)
    two_spots = _rows(usual, system, min(others, laws.SPOTS_AT_A_TABLE - 2), _TWO_SPOTS, GLANCE, usual)
    # Two spots have twice the variance of one, and twice their covariance.
    covariances = {
        at: row.variance - one_spot[at].variance
        for at, row in two_spots.items()
        if row.frequency >= _COMMON and row.spots == 2 and at in one_spot
    }

    def completed(row: CountRow) -> CountRow:
        covariance = covariances[min(covariances, key=lambda at: abs(at - row.at))]
        if not row.spots:
            played = one_spot[min(one_spot, key=lambda at: abs(at - row.at))]
            row = row._replace(ev=played.ev, stderr=played.stderr, variance=played.variance)
        return row._replace(variance=row.variance - max(row.spots - 1, 0) * covariance, covariance=covariance)

    rows = tuple(map(completed, found.values()))
    return ByCount(rules, others, _rounds(hands, others, seating), rows, tags=system.tags)


def _rows(
    rules: Rules,
    system: System,
    others: int,
    seating: Ramp,
    hands: int,
    plays_for: Rules,
    progress: Progress = lambda _: None,
) -> dict[int, CountRow]:
    game = (without_limits(rules), system._replace(ramp=()), others, seating, _rounds(hands, others, seating))
    question = (*game, without_limits(plays_for))

    def simulate() -> list[CountRow]:
        from blackjack.simulation.tallies import tally  # loads Numba

        return tally(*question, progress)

    return {row.at: row for row in stored("by-count", question, list[CountRow], simulate)}


def without_limits(rules: Rules) -> Rules:
    """The limits change no result, so tables that differ only in them share a simulation."""
    return replace(rules, min_bet=10, max_bet=None)


def _seating(ramp: Ramp, others: int) -> Ramp:
    """The shortest ramp of minimum bets that deals the same hands at every count."""

    def spots(count: int) -> int:
        # At an empty table, a stand-in takes the cards of a player who sits out.
        return (step.spots or 1) if (step := step_at(ramp, count)).amount else int(not others)

    runs = groupby(range(-MAX_COUNT, MAX_COUNT + 1), spots)
    steps = tuple(Step(next(counts), min(own, 1), own or None) for own, counts in runs)
    return () if steps == (Step(-MAX_COUNT, 1, 1),) else steps


def _rounds(hands: int, others: int, seating: Ramp) -> int:
    rounds = hands / (1 + others + max([1, *(step.spots or 1 for step in seating)]))
    return _BATCH * max(round(rounds / _BATCH), 1)
