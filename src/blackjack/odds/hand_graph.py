"""The hands that a start can grow into, and what the laws pay for each.

The order of the cards makes no difference, so a hand is the set of cards drawn since the start. From a
hard 18 there are seven: nothing (level 0); A, 2, 3 (level 1); AA, A2 (level 2); AAA (level 3). A2 is a
child of both A and 2.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import Result, Rules, laws
from blackjack.engine.laws import BEST_TOTAL
from blackjack.odds import payouts
from blackjack.odds.assumptions import check_laws
from blackjack.odds.card_sets import ONE_CARD, counts_in, with_each_card
from blackjack.odds.endings import endings_for
from blackjack.odds.kernels import BEST, BUST, STAND, Hands
from blackjack.odds.position import VALUES


class HandGraph(NamedTuple):
    """By hand, the fewest cards first. `kernels.Hands` describes the last three."""

    sets: Array
    total: Array
    soft: Array
    level: Array  # the number of cards drawn
    drawn: Array
    children: Array
    levels: Array


@cache
def graph_from(total: int, soft: bool) -> HandGraph:
    found, places, children = [(0, total, soft, 0)], {0: 0}, []
    for cards, total, soft, level in found:
        row = [BUST] * len(VALUES)
        for place, (card, state) in enumerate(with_each_card((total, soft)) if total < BEST_TOTAL else ()):
            if laws.is_bust(state[0]):
                break  # so would any higher card
            row[place] = places.setdefault(cards + card, len(found))
            if row[place] == len(found):
                found.append((cards + card, *state, level + 1))
        children.append(row)
    sets, totals, softs, levels = map(np.array, zip(*found, strict=True))
    starts = np.searchsorted(levels, np.arange(levels[-1] + 3))
    drawn = counts_in(list(places)).astype(np.float64)
    return HandGraph(sets, totals, softs, levels, drawn, np.array(children, np.int32), starts)


@cache
def same_hands(first: int) -> Array:
    """For each hand that grows from one card, its place among the hands that grow from none."""
    every, some = graph_from(0, False), graph_from(*laws.hand_total([first]))
    order = np.argsort(every.sets)
    return np.asarray(order[np.searchsorted(every.sets, some.sets + ONE_CARD[first], sorter=order)])


@lru_cache(maxsize=512)
def hands_from(rules: Rules, total: int, soft: bool, cards: int, splits: int) -> Hands:
    """From a hand of that total and so many cards."""
    check_laws(rules)
    graph, (pays, unbeaten, choices) = graph_from(total, soft), _by_total_and_cards(rules, splits)
    places = np.ravel_multi_index((graph.total, cards + graph.level), choices.shape)
    pays, unbeaten, choices = (
        each.reshape(-1, *each.shape[2:]).take(places, 0) for each in (pays, unbeaten, choices)
    )
    return Hands(graph.drawn, graph.children, graph.levels, pays, unbeaten, choices, *_amounts(rules))


@lru_cache(maxsize=256)
def terms_of(rules: Rules, splits: int) -> tuple[object, ...]:
    """All that `hands_from` takes from the rules, to key what is worked out from its hands."""
    pays, _, choices = _by_total_and_cards(rules, splits)
    return pays.tobytes(), choices.tobytes(), *_amounts(rules)


def _amounts(rules: Rules) -> tuple[float, float]:
    """`bust` and `doubled`, as `kernels.Hands` has them."""
    return payouts.gain(rules, "bust"), 1 + payouts.added("double")


@lru_cache(maxsize=256)
def largest_pay(rules: Rules, splits: int) -> float:
    """The most that standing can gain or lose."""
    return float(np.abs(_by_total_and_cards(rules, splits)[0]).max())


@lru_cache(maxsize=256)
def _by_total_and_cards(rules: Rules, splits: int) -> tuple[Array, Array, Array]:
    """`pays`, `unbeaten` and `choices`, as `kernels.Hands` has them."""
    endings, size = endings_for(rules), BEST_TOTAL + 1

    def gains(total: int, earned: Result | None) -> list[float]:
        return [payouts.gain(rules, result) for result in endings.results(total, earned)]

    pays, choices = np.empty((size, size, len(endings.names))), np.full((size, size), BEST, np.uint8)
    choices[BEST_TOTAL] = STAND
    for total in range(size):
        pays[total] = gains(total, None)
        for cards in range(2, total + 1):
            if earned := laws.own_result(rules, total, cards, splits):
                pays[total, cards], choices[total, cards] = gains(total, earned), STAND
    differs = pays[..., : endings.bust + 1] != pays[..., [endings.bust]]
    differs[..., endings.bust] = True
    return pays, differs.argmax(-1).astype(np.uint8), choices
