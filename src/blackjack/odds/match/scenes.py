"""What the dealer may turn out to show when hands are played, and how his hand then ends."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import Rules, View, laws
from blackjack.engine.cards import TEN, VALUE
from blackjack.odds.decision import topped_up
from blackjack.odds.endings import endings_for
from blackjack.odds.position import (
    VALUES,
    KnownDealer,
    blackjack_hole,
    dealer_in,
    dealer_showing,
    unseen_for_betting,
)
from blackjack.odds.solving import ending_chances

NO_PLAY: Final = 0  # in place of an upcard, where the dealer's check ends the round


class Scenes(NamedTuple):
    """A scene is all that the players know of the dealer as they play. During play there is only one."""

    rules: Rules
    draws: Array  # the chance of each value, for every card that a player takes
    upcards: tuple[int, ...]  # by scene
    endings: Array  # by scene and ending
    chances: Array  # by upcard, from the ace, and scene


def scenes_in(view: View) -> Scenes:
    rules = view.rules
    shoe = topped_up(np.array(unseen_for_betting(view), np.float64), 2 * laws.HIGHEST_BUST)
    draws = shoe / shoe.sum()
    if view.phase == "play":
        dealer, face_up = dealer_in(view)
        return _gathered(rules, draws, [(face_up[0], dealer, shoe, 1.0)])
    if view.phase == "insurance":
        return _gathered(rules, draws, list(_after_the_check(rules, VALUE[view.dealer.cards[-1]], shoe, 1.0)))
    found = [
        scene
        for upcard in VALUES
        for scene in _after_the_check(rules, upcard, _less(shoe, upcard), draws[upcard - 1])
    ]
    return _gathered(rules, draws, found)


_Found = tuple[int, KnownDealer | None, Array, float]  # upcard, dealer (None for blackjack), shoe and chance


def _after_the_check(rules: Rules, upcard: int, shoe: Array, chance: float) -> Iterator[_Found]:
    for hole in VALUES:
        share = chance * shoe[hole - 1] / shoe.sum()
        if not laws.dealer_checks(rules, upcard):
            yield upcard, dealer_showing(rules, upcard), shoe, share
        elif hole == blackjack_hole(upcard):
            yield upcard, None, shoe, share
        elif rules.hole_card == "expose":
            yield upcard, dealer_showing(rules, upcard, hole), _less(shoe, hole), share
        else:
            yield upcard, dealer_showing(rules, upcard), shoe, share


def _less(shoe: Array, value: int) -> Array:
    return np.asarray(np.maximum(shoe - np.eye(TEN)[value - 1], 0))


def _gathered(rules: Rules, draws: Array, found: Sequence[_Found]) -> Scenes:
    """One scene for each dealer, however he came about."""
    places: dict[KnownDealer | None, int] = {}
    upcards, endings, chances = [], [], np.zeros((TEN, len(found)))
    for upcard, dealer, shoe, chance in found:
        if chance and dealer not in places:
            places[dealer] = len(places)
            upcards.append(upcard if dealer else NO_PLAY)
            endings.append(_endings(rules, dealer, shoe))
        if chance:
            chances[upcard - 1, places[dealer]] += chance
    return Scenes(rules, draws, tuple(upcards), np.array(endings), chances[:, : len(places)])


def _endings(rules: Rules, dealer: KnownDealer | None, shoe: Array) -> Array:
    if dealer is None:
        return np.asarray(np.eye(len(endings_for(rules).names))[endings_for(rules).blackjack])
    weighted = ending_chances(rules, dealer, shoe)
    return np.asarray(weighted / weighted.sum())
