"""The best play of one hand for any aim, given what each way of finishing is worth.

Every card is drawn in the proportions of the unseen cards, so a hand is only its total and its length.
Gains are in cents for each chip of the opening bet, which keeps them whole.
"""

from collections import defaultdict
from functools import lru_cache, reduce
from itertools import product
from typing import Final, NamedTuple, get_args

import numpy as np
from msgspec.structs import replace

from blackjack.arrays import Array
from blackjack.engine import Action, Result, Rules, laws
from blackjack.engine.laws import Situation
from blackjack.engine.money import CHIP
from blackjack.odds.chart.cells import cards_that_count
from blackjack.odds.endings import endings_for
from blackjack.odds.match.scenes import NO_PLAY, Scenes
from blackjack.odds.position import VALUES
from blackjack.odds.two_cards import situation

BARRED: Final = -1e9  # the worth of what the laws or the chips do not allow
_LONG_HAND: Final = 3  # from here on, only a Charlie makes the number of cards matter

Start = list[tuple[float, Situation]]
"""What a hand may hold when its turn comes, with the chances."""


class Finishes(NamedTuple):
    """The ways that a hand can finish. Those that pay alike against every ending are one."""

    places: dict[tuple[int, Result | None, bool], int]  # by total, own result and whether it doubled
    gains: Array  # by finish and ending
    added: Array  # by finish: the stake that it needs beyond the bet


def gains_of(rules: Rules, total: int, earned: Result | None, stake: int) -> Array:
    """Of a finished hand, by ending."""
    return np.array([laws.net_gain(rules, each, stake) for each in endings_for(rules).results(total, earned)])


def on_blackjack(rules: Rules, gain: int, otherwise: int = 0) -> Array:
    """By ending, for an amount that turns only on whether the dealer has blackjack."""
    endings = endings_for(rules)
    return np.where(np.arange(len(endings.names)) == endings.blackjack, gain, otherwise)


@lru_cache(maxsize=256)
def finishes_for(rules: Rules) -> Finishes:
    rows: dict[tuple[int, ...], int] = {}
    places: dict[tuple[int, Result | None, bool], int] = {}
    totals = range(laws.HIGHEST_BUST + 1)
    earnable: list[Result | None] = [None, *get_args(Result)]
    for total, earned, doubled in product(totals, earnable, (False, True)):
        if earned not in ("win", "push", "lose"):
            added = laws.added_stake("double", CHIP) * doubled
            gains = gains_of(rules, total, earned, CHIP + added)
            gains += on_blackjack(rules, laws.stake_returned(rules, added))
            places[total, earned, doubled] = rows.setdefault((added, *gains.tolist()), len(rows))
    table = np.array(list(rows))
    return Finishes(places, table[:, 1:], table[:, 0])


def dealt(draws: Array, kept: int = 0, splits: int = 0) -> Start:
    """A hand of two cards, or one that `kept` its first from a split. Pairs are taken for their totals."""
    chances: defaultdict[Situation, float] = defaultdict(float)
    by_value = list(zip(VALUES, draws.tolist(), strict=True))
    for (first, one), (second, other) in product([(kept, 1.0)] if kept else by_value, by_value):
        hand = situation((first, second), NO_PLAY, splits)
        chances[replace(hand, pair=False, ace_first=hand.ace_first and bool(splits))] += one * other
    return [(chance, hand) for hand, chance in chances.items()]


class Play:
    """`worth` goes by finish, then by any axes, then by scene, and lastly by measure.

    The first measure is the one to make the most of. Any others are averaged along with it.
    """

    def __init__(self, scenes: Scenes, worth: Array) -> None:
        self._scenes, self._worth = scenes, worth
        self._rules, self._places = scenes.rules, finishes_for(scenes.rules).places
        self._best: dict[Situation, Array] = {}

    def from_start(self, start: Start) -> Array:
        return np.asarray(sum(chance * self.best(hand) for chance, hand in start))

    def best(self, hand: Situation) -> Array:
        """Short of splitting."""
        if hand not in self._best:
            options = _options(self._rules, hand, self._scenes.upcards)
            self._best[hand] = reduce(better, [self.after(action, hand) + bar for action, bar in options])
        return self._best[hand]

    def after(self, action: Action, hand: Situation) -> Array:
        if action in ("hit", "double"):
            drawn = _drawn(self._rules, hand)
            ways = [self.best(each) if action == "hit" else self._finished(each, True) for each in drawn]
            return np.asarray(np.einsum("v,v...->...", self._scenes.draws, np.array(ways)))
        if action == "surrender":
            return np.asarray(self._worth[self._places[hand.total, "surrender", False]])
        return self._finished(hand, False)

    def _finished(self, hand: Situation, doubled: bool) -> Array:
        earned = laws.own_result(self._rules, hand.total, hand.cards, hand.splits)
        return np.asarray(self._worth[self._places[hand.total, earned, doubled]])


def better(one: Array, other: Array) -> Array:
    return np.where(one[..., :1] >= other[..., :1], one, other)


@lru_cache(maxsize=1 << 12)
def _drawn(rules: Rules, hand: Situation) -> list[Situation]:
    """By the value of the next card."""
    cards = max(cards_that_count(rules, hand.cards + 1), _LONG_HAND)
    totals = (laws.add_card(hand.total, hand.soft, value) for value in VALUES)
    return [replace(hand, total=total, soft=soft, cards=cards, pair=False) for total, soft in totals]


@lru_cache(maxsize=1 << 12)
def _options(rules: Rules, hand: Situation, upcards: tuple[int, ...]) -> list[tuple[Action, Array]]:
    """The actions that some scene allows, each with what bars it in the other scenes."""
    legal = [
        ("stand",) if upcard == NO_PLAY else laws.legal_actions(rules, replace(hand, upcard=upcard))
        for upcard in upcards
    ]
    return [
        (action, np.array([[0.0 if action in each else BARRED] for each in legal]))
        for action in laws.ACTIONS
        if action != "split" and any(action in each for each in legal)
    ]
