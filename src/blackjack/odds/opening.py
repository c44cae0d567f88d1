"""Every two-card hand against one column of the chart: the ground for both the chart and the edge."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import Action, Result, Rules, laws
from blackjack.engine.cards import TEN
from blackjack.engine.laws import BEST_TOTAL
from blackjack.odds import payouts, solving, splitting
from blackjack.odds.chart.cells import Cells, Column, Row, look_up, rows_by_cards
from blackjack.odds.endings import endings_for
from blackjack.odds.hand_graph import graph_from, hands_from, same_hands, terms_of
from blackjack.odds.kernels import BEST, BUST, DOUBLE, HIT, STAND
from blackjack.odds.position import VALUES, drawing_totals
from blackjack.odds.solving import CHOICE
from blackjack.odds.splitting import SECOND_CARDS, Split, pair_share
from blackjack.odds.two_cards import (
    BLACKJACK,
    CARDS,
    HIT_OR_STAND,
    PAIRS,
    TOTALS,
    opening_actions,
    without_split,
)

_TWO_CARDS: Final = slice(1 + TEN, 1 + TEN + len(CARDS))  # among the hands that grow from none
_FIRST, _SECOND = np.array(CARDS).T - 1
# The place of each first and second card among the hands that grow from none.
_SPLIT_HANDS: Final = np.array(
    [[_TWO_CARDS.start + CARDS.index(tuple(sorted((a, b)))) for b in VALUES] for a in VALUES]
)
_UNSPLIT: Final[tuple[Action, ...]] = ("stand", "hit", "double", "surrender")
_CLOSE: Final = 0.08
_OFF_THE_PATH: Final = 1e-6  # the weight of a hit that the best play does not take


@lru_cache(maxsize=4096)
def _barred(by_hand: tuple[tuple[Action, ...], ...]) -> Array:
    """By action of `_UNSPLIT` and hand: 0 where it is legal, and -inf elsewhere."""
    return np.array([[0 if action in legal else -np.inf for legal in by_hand] for action in _UNSPLIT])


def _dealt_blackjack(rules: Rules) -> Result:
    earned = laws.own_result(rules, TOTALS[BLACKJACK][0], 2, 0)
    assert earned, "see `assumptions`"
    return earned


def gain_against_blackjack(rules: Rules, blackjack: bool) -> float:
    """Of a hand as it is dealt, which is a blackjack too or not."""
    return payouts.gain(rules, laws.against_blackjack(_dealt_blackjack(rules) if blackjack else None))


@dataclass
class _Work:
    """What has been worked out for one shoe, dealer and set of payouts."""

    best_play: Array | None = None
    splits: dict[tuple[object, ...], float] = field(default_factory=dict)


class _SplitHands(NamedTuple):
    """The two-card hands that a split can make."""

    values: Array  # by way, split card and second card
    choices: Array  # the best way, by split card and second card
    worth: list[float]  # about what one such hand gains, by split card


@lru_cache(maxsize=64)
def shared_work(*_all_that_it_depends_on: object) -> _Work:
    """Most rules only say what two cards may do, so games that differ in those share the slow part."""
    return _Work()


class Opening:
    """Values are weighted (see `kernels`), and `shoe` lacks the dealer's face-up cards."""

    def __init__(self, rules: Rules, column: Column, shoe: Array) -> None:
        self.rules, self.column, self.shoe = rules, column, shoe
        self._dealer, self._rotation = column.dealer, solving.in_rotation(rules, column.dealer)
        # Paid as split hands are, which differs only for a blackjack. `_with_blackjacks` pays that.
        self._hands, self._graph = hands_from(rules, 0, False, 0, splits=1), graph_from(0, False)
        self._legal = opening_actions(rules, column.upcard, pair=True)
        dealers_play = column.dealer, drawing_totals(rules), endings_for(rules), self._rotation
        terms = terms_of(rules, splits=1), payouts.returned(rules, "double")
        self._work = shared_work(shoe.tobytes(), dealers_play, terms)
        if self._work.best_play is None:
            self._work.best_play = solving.best_play(rules, column.dealer, self._hands, shoe, 2)
        self._all = self._work.best_play
        self._splits: _SplitHands | None = None
        size, pairs = shoe.sum(), _FIRST == _SECOND
        self.chances = (
            np.maximum(shoe[_FIRST] * (shoe[_SECOND] - pairs), 0) * (2 - pairs) / (size * (size - 1))
        )
        self._left = shoe - self._graph.drawn[_TWO_CARDS]
        self.weights = solving.fitting(column.dealer, self._left)
        self.values: dict[Action, Array] = {
            "stand": self._all[STAND, _TWO_CARDS],
            "hit": self._all[HIT, _TWO_CARDS],
            "double": self._all[DOUBLE, _TWO_CARDS],
            "surrender": self.weights * payouts.gain(rules, "surrender"),
        }

    def best_value(self) -> float:
        """The gain of a round against this column, with the best play for each hand's cards."""
        played = self._unsplit_values().max(0).tolist()
        for card, place in self._splittable():
            better_by = max(self.split(card, played[place]) - played[place], 0)
            played[place] += pair_share(self.rules, card, 1) * better_by
        return self._with_blackjacks(np.array(played))

    def chart_value(self, cells: Cells) -> float:
        """The same where the chart is followed. Under rotation, later passes get the best play."""
        label, values = self.column.label, dict(self.values)
        choices = self._chart_choices(cells)
        if not self._rotation:
            hands = self._hands._replace(choices=choices.copy())
            hands.choices[_TWO_CARDS] = np.where(self._hands.choices[_TWO_CARDS] == BEST, HIT, STAND)
            values["hit"] = solving.follow(self.rules, self._dealer, hands, self.shoe[None], 2)[
                HIT, 0, _TWO_CARDS
            ]
        unsplit = enumerate(zip(TOTALS, map(without_split, self._legal), strict=True))
        played = np.array(
            [values[look_up(cells, label, *total, legal, 2)][place] for place, (total, legal) in unsplit]
        )
        for card, place in self._splittable():
            action = look_up(cells, label, *TOTALS[place], self._legal[place], 2)
            value = self._chart_split(cells, card, choices) if action == "split" else values[action][place]
            played[place] += pair_share(self.rules, card, 1) * (value - played[place])
        return self._with_blackjacks(played)

    def split(self, card: int, to_beat: float = -np.inf) -> float:
        """In seat order each split hand is played as the same cards would be in a hand that was not split.
        A value under `to_beat` may be only a bound."""
        split, hands = self._split_of(card), self._split_hands()
        if 2 * hands.worth[card - 1] > to_beat - _CLOSE:
            to_beat = -np.inf  # too close for the bound to be worth trying
        first_choices, known = hands.choices[card - 1], self._work.splits
        if (key := (*split.terms(), first_choices.tobytes(), to_beat)) not in known:
            known[key] = self._split_played(split, first_choices, self._best_choices, to_beat)
        return known[key]

    def long_hand_gains(self, row: Row) -> dict[Action, float]:
        """For a row that goes by the number of cards, over its hands by how often play reaches them."""
        graph, level = self._graph, slice(*self._graph.levels[row.cards : row.cards + 2])
        fits = (graph.total[level] == row.number) & (graph.soft[level] == (row.kind == "soft"))
        chances = self._reached[level] * fits
        weight = float(chances @ solving.fitting(self._dealer, self.shoe - graph.drawn[level])) or 1
        return {each: float(chances @ self._all[CHOICE[each], level]) / weight for each in HIT_OR_STAND}

    @cached_property
    def _reached(self) -> Array:
        """The chance that the best play comes to each hand, splits aside."""
        graph, hits = self._graph, self._best_choices == HIT
        hits[_TWO_CARDS] = self._unsplit_values().argmax(0) == _UNSPLIT.index("hit")
        reached = np.zeros(len(hits))
        reached[_TWO_CARDS] = self.chances
        for cards in range(2, max(row.cards for row in rows_by_cards(self.rules))):
            level = slice(*graph.levels[cards : cards + 2])
            left, children = np.maximum(self.shoe - graph.drawn[level], 0), graph.children[level]
            onward = reached[level] * np.where(hits[level], 1, _OFF_THE_PATH) / left.sum(1)
            np.add.at(reached, children[children != BUST], (onward[:, None] * left)[children != BUST])
        return reached

    @cached_property
    def _best_choices(self) -> Array:
        return solving.best_choices(self._all, self._hands)

    def _unsplit_values(self) -> Array:
        return np.asarray(
            np.array([self.values[action] for action in _UNSPLIT]) + _barred(tuple(self._legal))
        )

    def _split_of(self, card: int) -> Split:
        return Split(self.rules, card, self.column.upcard)

    def _split_hands(self) -> _SplitHands:
        # Before Python 3.12 a `cached_property` would let only one thread at a time do this slow work.
        if self._splits is None:
            values = self._values_after_splits()
            allowed = values + splitting.allowed_after_any(self.rules, self.column.upcard)
            worth = allowed.max(0) @ self.shoe / self.shoe.sum()
            self._splits = _SplitHands(values, solving.best_ways(allowed), worth.tolist())
        return self._splits

    def _values_after_splits(self) -> Array:
        if not self._rotation:
            return self._all[:, _SPLIT_HANDS]
        by_card = [
            solving.best_play(self.rules, self._dealer, self._split_of(card).hands(), self._left[place], 1)
            for card, place in PAIRS.items()
        ]
        return np.stack([values[:, SECOND_CARDS] for values in by_card], 1)

    def _split_played(
        self, split: Split, first_choices: Array, later_choices: Array, to_beat: float = -np.inf
    ) -> float:
        shoe = self._left[PAIRS[split.card]]
        if self._rotation:
            two_cards = self._split_hands().values[first_choices, split.card - 1, np.arange(TEN)]
            return splitting.split_value_in_rotation(split, shoe, two_cards)
        choices = later_choices.take(same_hands(split.card))
        choices[SECOND_CARDS] = first_choices
        return splitting.split_value(split, self._dealer, shoe, choices, to_beat)

    def _chart_choices(self, cells: Cells) -> Array:
        """Hit or stand for each hand, as the chart says."""
        graph, label = self._graph, self.column.label
        table = np.full((BEST_TOTAL + 1, 2, BEST_TOTAL + 1), STAND, np.uint8)
        for total, soft in set(TOTALS) - {TOTALS[BLACKJACK]}:
            table[total, int(soft)] = CHOICE[look_up(cells, label, total, soft, HIT_OR_STAND, 0)]
        for kind, total, cards in rows_by_cards(self.rules):
            action = look_up(cells, label, total, kind == "soft", HIT_OR_STAND, cards)
            table[total, int(kind == "soft"), cards] = CHOICE[action]
        charted = table[graph.total, graph.soft.astype(int), graph.level]
        return np.where(self._hands.choices == BEST, charted, STAND).astype(np.uint8)

    def _chart_split(self, cells: Cells, card: int, choices: Array) -> float:
        split, label = self._split_of(card), self.column.label
        first_choices = [
            CHOICE[
                look_up(cells, label, *laws.hand_total((card, value)), without_split(split.legal(value)), 2)
            ]
            for value in VALUES
        ]
        return self._split_played(split, np.array(first_choices), choices)

    def _splittable(self) -> list[tuple[int, int]]:
        return [
            (card, place)
            for card, place in PAIRS.items()
            if self.chances[place] and "split" in self._legal[place]
        ]

    def _with_blackjacks(self, played: Array) -> float:
        """A hole card that does not fit is a dealer's blackjack, found by his check."""
        rules = self.rules
        gains = played + (1 - self.weights) * gain_against_blackjack(rules, blackjack=False)
        alone = self.weights[BLACKJACK] - solving.late_blackjack(self._dealer, self._left[BLACKJACK])
        gains[BLACKJACK] = alone * payouts.gain(rules, _dealt_blackjack(rules))
        gains[BLACKJACK] += (1 - alone) * gain_against_blackjack(rules, blackjack=True)
        return float(self.chances @ np.where(self.chances > 0, gains, 0))
