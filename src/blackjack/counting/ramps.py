"""The built-in systems' bet ramp, worked out from the edge that each count gives under the table's rules."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil, floor
from typing import Final

from msgspec.structs import replace

from blackjack.counting.bets import Ramp, Step
from blackjack.counting.shoes import POOREST, RICHEST, Occurrence, Shoes
from blackjack.counting.systems import USUAL_SPREAD, System
from blackjack.engine import Rules
from blackjack.engine.money import CHIP
from blackjack.odds.chart.stored import stored_chart
from blackjack.odds.stored import stored

_EDGE_PER_UNIT: Final = 0.0035
_LEAST_EDGE: Final = 0.0003  # about the error of an edge that is worked out on an average shoe
# Fewer cards favour the player. About this much of that is found deep in a shoe, by simulation.
_SHARE_OF_A_SMALL_SHOE: Final = 0.6
_EDGE_PER_POINT: Final = 0.005  # of richness, for a good count
_STRIDE: Final = 2  # the edge is worked out at every second point of richness, and is straight between


@lru_cache(maxsize=16)
def with_ramp(rules: Rules, system: System) -> System:
    """The system as it bets at this table. A ramp of its own is kept, with any money as minimum bets."""
    if system.ramp is not None:
        return system._replace(ramp=tuple(in_units(rules, step) for step in system.ramp))
    ramp = stored("ramp", (rules, system), Ramp, lambda: _by_edge(rules, Shoes(rules, system)))
    # Fresh or read back, it must be written alike, as other answers are stored under it.
    return system._replace(ramp=tuple(step._replace(amount=float(step.amount)) for step in ramp))


def rising_ramp(units: Mapping[int, int]) -> Ramp:
    """The steps that bet at most so much at each count, and never less at a higher count than at a lower."""
    steps: dict[int, int] = {}
    for count in sorted(units, reverse=True):
        steps[min([units[count], *steps])] = count
    return tuple(sorted(Step(count, bet) for bet, count in steps.items() if bet > 1))


def in_units(rules: Rules, step: Step) -> Step:
    return Step(step.at, step.amount / (rules.min_bet * CHIP), step.spots) if step.money else step


def _by_edge(rules: Rules, shoes: Shoes) -> Ramp:
    bets = {count: _units(edge) for count, edge in edges_by_count(rules, shoes).items()}
    # The first round of a shoe has its own edge, whatever its count means later on.
    first = shoes.off_the_top()
    return rising_ramp(bets | {first: min(_units(stored_chart(rules).edge), bets.get(first, USUAL_SPREAD))})


def _units(edge: float) -> int:
    return 1 if edge < _LEAST_EDGE else min(max(ceil(edge / _EDGE_PER_UNIT), 2), USUAL_SPREAD)


def edges_by_count(rules: Rules, shoes: Shoes) -> dict[int, float]:
    """The chart's edge off the top, and what the shoe's richness and its depth add to it."""
    top = stored_chart(rules).edge
    # Rotation is slow to work out. Seat order loses more to a poor shoe, so it is safe for a game that wins.
    like = replace(rules, turn_order="seat") if top > 0 else rules

    def gain(richness: float, share: float = 1) -> float:
        from blackjack.odds.edge import best_edge

        return best_edge(like, tuple(share * each for each in shoes.average(richness))) - best_edge(like)

    def edge(at: Occurrence) -> float:
        if not (at.richness or at.depth):
            return top
        strides = min(max(at.richness, POOREST), RICHEST) / _STRIDE
        below, above = gain(_STRIDE * floor(strides)), gain(_STRIDE * ceil(strides))
        telling = min((gain(_STRIDE) / _STRIDE / _EDGE_PER_POINT) ** 2, 1)  # a weak count finds less of it
        by_depth = telling * _SHARE_OF_A_SMALL_SHOE * gain(0, 0.5) * at.depth
        return top + below + strides % 1 * (above - below) + by_depth

    return {count: edge(at) for count, at in shoes.counts().items()}
