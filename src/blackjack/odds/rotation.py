"""The best play where the dealer takes a turn after each hit."""

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import Rules
from blackjack.odds.dealer_turns import turns_for
from blackjack.odds.endings import endings_for
from blackjack.odds.kernels import BUST, HIT, STAND, TIE, WAYS, Hands
from blackjack.odds.position import VALUES, KnownDealer
from blackjack.odds.rotation_kernels import ROWS, Lanes, play_in_rotation


def best_play(
    rules: Rules, dealer: KnownDealer, hands: Hands, shoe: Array, level: int, hits: Array | None = None
) -> Array:
    """Weighted values by way and hand: of a hit for the hands of one level, and of standing for the next too.

    `hits` is told whether the best play is a hit: by turn, by whether he has stood at it, and by hand.
    """
    turns, some = turns_for(rules, dealer), hands.levels[level]
    some += np.flatnonzero((hands.drawn[some:] < shoe + 1).all(1))  # those that the shoe can deal
    lanes = _lanes(hands, some, level, endings_for(rules).bust)
    later, rows = np.empty((2, turns.reach, len(some))), np.zeros((ROWS, len(some)))
    chosen = np.zeros((0 if hits is None else len(hits), 2, len(some)), bool)
    found = np.zeros((2, len(some)))
    play_in_rotation(lanes, turns, shoe, np.empty(len(VALUES)), later, rows, found, chosen, TIE)
    if hits is not None:
        hits[..., some] = chosen
    values = np.zeros((WAYS, len(hands.drawn)))
    values[STAND, some], values[HIT, some] = found
    return values


def _lanes(hands: Hands, some: Array, level: int, bust_ending: int) -> Lanes:
    places = np.full(len(hands.drawn) + 1, BUST)  # the last is for a bust
    places[some] = np.arange(len(some))
    may_hit, children = hands.choices[some] != STAND, places[hands.children[some]]
    parents, values = np.nonzero((children != BUST) & may_hit[:, None])
    levels, pays = np.searchsorted(some, hands.levels[level:]), hands.pays[some].T
    levels = levels[: np.searchsorted(levels, len(some)) + 1]  # a small shoe deals no long hands
    drawn = hands.drawn[some].T.astype(np.float32, order="C")
    draws = np.column_stack([parents, values, drawn[values, parents], children[parents, values]])
    # Within a level by value, so that no draw waits for the one before to add to the same hand.
    place = np.searchsorted(levels, parents, "right") * len(VALUES) + values
    order = np.argsort(place.astype(np.uint8), kind="stable")
    return Lanes(
        drawn=drawn,
        cards=drawn.sum(0),
        most=drawn.max(1, initial=0),
        pays=(pays - pays[bust_ending]).copy(),
        gaps=pays[bust_ending] - hands.bust,
        may_hit=may_hit,
        levels=levels,
        draws=draws[order].astype(np.uint16),
        draw_levels=np.searchsorted(parents, levels),
        bust=hands.bust,
    )
