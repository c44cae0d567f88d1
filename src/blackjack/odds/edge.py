"""The gain of a whole round, in opening bets, without insurance."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import Rules
from blackjack.engine.cards import ACE, TEN, full_shoe
from blackjack.engine.laws import BEST_TOTAL, HIGHEST_BUST
from blackjack.odds.chart.cells import Cells, Column, columns
from blackjack.odds.decision import topped_up
from blackjack.odds.opening import Opening, gain_against_blackjack
from blackjack.odds.position import SHOWN, Counts, without
from blackjack.odds.solving import PIPS

# The pips that one seat's round can take without a split, which a smaller shoe is topped up to.
_PIPS_FOR_A_ROUND: Final = HIGHEST_BUST + BEST_TOTAL


@lru_cache(maxsize=64)
def best_edge(rules: Rules, unseen: Counts | None = None) -> float:
    """With the best play for each hand's cards."""
    return _average(rules, unseen, Opening.best_value)


def chart_edge(rules: Rules, cells: Cells, unseen: Counts | None = None) -> float:
    return _average(rules, unseen, lambda against: against.chart_value(cells))


def why_estimated(rules: Rules, unseen: Counts | None = None) -> str | None:
    if unseen and np.dot(unseen, PIPS) <= _PIPS_FOR_A_ROUND + HIGHEST_BUST * rules.max_splits:
        return "the shoe could run out within the round"
    if rules.turn_order == "rotation" and rules.max_splits:
        return "splits under rotation are estimated"
    return None


@lru_cache(maxsize=64)
def full_shoe_opening(rules: Rules, column: Column) -> Opening:
    """Kept, as the chart and both edges start from it."""
    return Opening(rules, column, np.array(without(full_shoe(rules.decks), column.cards), np.float64))


def _average(rules: Rules, unseen: Counts | None, value: Callable[[Opening], float]) -> float:
    shoe = topped_up(np.array(unseen or full_shoe(rules.decks), np.float64), _PIPS_FOR_A_ROUND)
    gain = 0.0
    for column in columns(rules):
        if chance := _chance(shoe, column.cards):
            left = np.array(without(shoe.tolist(), column.cards))
            gain += chance * value(
                Opening(rules, column, left) if unseen else full_shoe_opening(rules, column)
            )
    if any(column.dealer.holes == SHOWN for column in columns(rules)):
        # An exposed blackjack has no column. Each blackjack can come in two orders.
        his, both = 2 * _chance(shoe, (ACE, TEN)), 4 * _chance(shoe, (ACE, TEN, ACE, TEN))
        gain += (his - both) * gain_against_blackjack(rules, False) + both * gain_against_blackjack(
            rules, True
        )
    return gain


def _chance(shoe: Array, cards: tuple[int, ...]) -> float:
    """Of these values coming in this order."""
    chance, left = 1.0, shoe.tolist()
    for value in cards:
        chance *= max(left[value - 1], 0) / sum(left)
        left[value - 1] -= 1
    return chance
