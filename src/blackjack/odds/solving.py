"""Weighted values (see `kernels`) of hands against one dealer and one shoe."""

import threading
from functools import cache
from typing import Final

import numpy as np

from blackjack.arrays import Array
from blackjack.compiling import aligned
from blackjack.engine import Action, Rules
from blackjack.odds import kernels, payouts, rotation
from blackjack.odds.dealer_programs import program_for
from blackjack.odds.endings import endings_for
from blackjack.odds.kernels import BEST, DOUBLE, HIT, LANES, STAND, TIE, WAYS, Hands
from blackjack.odds.position import SHOWN, VALUES, KnownDealer

PIPS: Final = np.array(VALUES, np.float64)
CHOICE: Final[dict[Action, int]] = {"hit": HIT, "stand": STAND, "double": DOUBLE}

_thread = threading.local()


def _work() -> Array:
    """The rows that a dealer's program works in: one set for each thread."""
    if not hasattr(_thread, "work"):
        _thread.work = aligned(kernels.ROWS * LANES, np.float64)
    work: Array = _thread.work
    return work


def _lists(hands: Hands) -> Array:
    return np.empty((5, len(hands.drawn) + LANES), np.int32)


def in_rotation(rules: Rules, dealer: KnownDealer) -> bool:
    """Whether the dealer will act between this hand's actions."""
    return rules.turn_order == "rotation" and not dealer.stood


def fitting(dealer: KnownDealer, left: Array) -> Array:
    """The chance, for each shoe, that the hole card is one of those possible."""
    if dealer.holes == SHOWN:
        return np.ones(left.shape[:-1])
    return np.asarray(left @ _hole_flags(dealer.holes) / np.maximum(left.sum(-1), 1))


def late_blackjack(dealer: KnownDealer, left: Array) -> Array:
    """The chance, for each shoe, of a blackjack that the dealer has not checked for."""
    return fitting(dealer.keeping(filter(None, [dealer.blackjack_hole])), left)


@cache
def _hole_flags(holes: int) -> Array:
    return np.array([holes >> value & 1 for value in VALUES], np.float64)


def ending_chances(rules: Rules, dealer: KnownDealer, shoe: Array) -> Array:
    """The weighted chance of each of the dealer's endings."""
    rows, endings = _work().reshape(-1, LANES), len(endings_for(rules).names)
    rows[: kernels.ENDING_ROW] = np.array([*shoe, shoe.sum(), 1])[:, None]
    program = program_for(rules, dealer)
    kernels.run_program(program.steps[: program.starts[1]], endings, _work())
    return rows[kernels.ENDING_ROW :][:endings, 0].copy()


def best_play(rules: Rules, dealer: KnownDealer, hands: Hands, shoe: Array, level: int) -> Array:
    """By way and hand, for the hands of one level. In seat order, all but a double for later hands too."""
    if in_rotation(rules, dealer):
        values = rotation.best_play(rules, dealer, hands, shoe, level)[:, None]
    else:
        values = follow(rules, dealer, hands, shoe[None], level)
    kernels.add_doubles(hands, dealer.holes, shoe, level, values)
    if dealer.blackjack_hole and (returned := payouts.returned(rules, "double")):
        some = slice(*hands.levels[level : level + 2])
        values[DOUBLE, 0, some] += returned * late_blackjack(dealer, np.maximum(shoe - hands.drawn[some], 0))
    return values[:, 0]


def follow(rules: Rules, dealer: KnownDealer, hands: Hands, shoes: Array, level: int) -> Array:
    """By way, shoe and hand, where each hand is played as `hands.choices` says, in seat order."""
    values = np.zeros((WAYS, len(shoes), len(hands.drawn)))
    kernels.play_out(hands, program_for(rules, dealer), shoes, level, _work(), _lists(hands), values)
    return values


def best_ways(values: Array) -> Array:
    """Of equal ways the first, whatever rounding has done to them."""
    return np.asarray((values > values.max(0) - TIE).argmax(0))


def best_choices(values: Array, hands: Hands) -> Array:
    """Hit or stand for each hand, whichever `values` favours."""
    return np.where((values[HIT] > values[STAND] + TIE) & (hands.choices == BEST), HIT, STAND).astype(
        np.uint8
    )
