"""What each action gains in a cell of the chart, at each count."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Final, NamedTuple

import numpy as np

from blackjack.arrays import Array
from blackjack.counting.occasions import Hand as Hand
from blackjack.counting.occasions import hand_chance
from blackjack.counting.shoes import POOREST, RICHEST, TOO_RARE, Shoes
from blackjack.counting.systems import MAX_COUNT
from blackjack.engine import Action, Rules, laws
from blackjack.engine.cards import full_shoe
from blackjack.odds.chart.building import cell_for, chart_for, hands_in, legal_in
from blackjack.odds.chart.cells import LETTER, Row, columns, look_up, rows_by_cards, total_row
from blackjack.odds.decision import analyse
from blackjack.odds.position import VALUES, Position
from blackjack.odds.two_cards import CARDS, HIT_OR_STAND, TOTALS, opening_actions

# A hand's values are worked out for shoes of this richness, and follow a smooth curve between.
_WORKED_OUT: Final = (0, POOREST, RICHEST / 2, RICHEST)
_TO_CURVE: Final = np.linalg.inv(np.vander(_WORKED_OUT))
# Where hitting and standing can be close.
_CLOSE_ROWS: Final = (*(Row("hard", total) for total in range(12, 18)), Row("soft", 18))
_NEAR: Final = 0.015  # in bets: about what two points of the count do to a close hit


class Average(NamedTuple):
    """Over some hands at one count: how often they come, how rich the shoe is, and each action's gain."""

    chance: float
    richness: float
    gains: dict[Action, float]


class CellAtCount(NamedTuple):
    two_cards: Average
    hit_or_stand: Average  # over the hands that are left with this choice, those of three cards among them

    @property
    def best(self) -> str:
        cell, last = cell_for(self.two_cards.gains), cell_for(self.hit_or_stand.gains)
        return cell if "P" in cell.upper() else (cell[:-1] + last).capitalize()


class CountedValues:
    def __init__(self, rules: Rules, shoes: Shoes) -> None:
        self._rules, self._shoes = rules, shoes
        self._columns = {column.label: column for column in columns(rules)}
        self.by_count, self._values = cache(self._by_count), cache(self._hand_values)
        self._curve, self._long_curve = cache(self._hand_curve), cache(self._mean_long_curve)
        self.charlie_is_near = cache(self._charlie_is_near)

    def off_the_top(self, row: Row, label: str) -> list[tuple[int, dict[Action, float]]]:
        """The count and the gains of each of the row's hands, when it is the first of a shoe."""
        dealer = self._columns[label].cards
        return [
            (self._shoes.off_the_top((*hand, *dealer)), self._values(hand, label, self._legal(row, label), 0))
            for hand in self._two_card_hands(row)
        ]

    def three_card_hands(self, row: Row, label: str) -> dict[Hand, float]:
        """Those that the chart's play makes, in the order drawn. Under rotation no chart reaches them."""
        if row not in _CLOSE_ROWS or self._rules.turn_order == "rotation":
            return {}
        if self.charlie_is_near(row._replace(cards=3), label):
            return {}  # they have a row of their own
        chart, hands = chart_for(self._rules), {}
        actions = opening_actions(self._rules, self._columns[label].upcard, pair=True)
        for cards, total, legal in zip(CARDS, TOTALS, actions, strict=True):
            for card in VALUES:
                makes_it = total_row(*laws.add_card(*total, card)) == row
                if makes_it and look_up(chart, label, *total, legal, 2) == "hit":
                    hands[(*cards, card)] = self._chance((*cards, card))
        return hands

    def curve(self, row: Row, label: str, hand: Hand, legal: tuple[Action, ...]) -> Array | None:
        """For `along`: the gains of one of the row's hands. A longer hand takes the mean of those of three
        cards, and has none if no index can change its play."""
        if len(hand) == 2:
            every = self._legal(row, label)
            return self._curve(hand, label, every)[:, [every.index(action) for action in legal]]
        if legal != HIT_OR_STAND or self.charlie_is_near(row._replace(cards=len(hand)), label):
            return None
        return self._long_curve(row, label)

    def _hand_curve(self, hand: Hand, label: str, legal: tuple[Action, ...]) -> Array:
        return _TO_CURVE @ [list(self._values(hand, label, legal, each).values()) for each in _WORKED_OUT]

    def _mean_long_curve(self, row: Row, label: str) -> Array | None:
        if not (hands := self._unordered(row, label)):
            return None
        curves = [self._curve(hand, label, HIT_OR_STAND) for hand in hands]
        return np.asarray(np.average(curves, 0, list(hands.values())))

    def _unordered(self, row: Row, label: str) -> dict[Hand, float]:
        hands = defaultdict[Hand, float](float)
        for hand, chance in self.three_card_hands(row, label).items():
            hands[tuple(sorted(hand))] += chance
        return hands

    def _charlie_is_near(self, row: Row, label: str) -> bool:
        """Whether a hit gains so much more with that many cards that the total's index does not hold."""
        if row not in rows_by_cards(self._rules):
            return False
        longer, two_cards = (chart_for(self._rules).gains(each, label) for each in (row, row.by_total))
        return longer["hit"] - longer["stand"] > two_cards["hit"] - two_cards["stand"] + _NEAR

    def _two_card_hands(self, row: Row) -> dict[Hand, float]:
        return {CARDS[place]: self._chance(CARDS[place]) for place in hands_in(row)}

    def _chance(self, hand: Hand) -> float:
        return hand_chance(full_shoe(self._rules.decks), hand)

    def _legal(self, row: Row, label: str) -> tuple[Action, ...]:
        return legal_in(self._rules, row, self._columns[label])

    def _hand_values(
        self, hand: Hand, label: str, legal: tuple[Action, ...], richness: float
    ) -> dict[Action, float]:
        column = self._columns[label]
        unseen = self._shoes.average(richness, (*hand, *column.cards))
        return analyse(Position(self._rules, hand, column.dealer, column.cards, unseen, legal)).values

    def _by_count(self, row: Row, label: str) -> dict[int, CellAtCount]:
        """The counts that come up, rising."""
        hands, longer = self._two_card_hands(row), self._unordered(row, label)
        three_cards, found = self._averages(longer, label, HIT_OR_STAND), {}
        for count, two in self._averages(hands, label, self._legal(row, label)).items():
            if two.chance >= TOO_RARE * sum(hands.values()):
                parts = [three_cards[count]] if count in three_cards else []
                parts += [two] * (not parts or cell_for(two.gains) in map(LETTER.get, HIT_OR_STAND))
                found[count] = CellAtCount(two, _mean(parts, HIT_OR_STAND))
        return found

    def _averages(
        self, hands: Mapping[Hand, float], label: str, legal: tuple[Action, ...]
    ) -> dict[int, Average]:
        """Each hand weighs by how often it comes with that count."""
        # By count: an Average's fields, times its chance.
        sums = np.zeros((2 * MAX_COUNT + 1, 2 + len(legal)))
        for hand, dealt in hands.items():
            counts = self._shoes.counts((*hand, *self._columns[label].cards))
            chances, richness = np.array([(each.chance, each.richness) for each in counts.values()]).T
            gains = along(self._curve(hand, label, legal), richness.clip(POOREST, RICHEST))
            fields = np.column_stack((np.ones(len(counts)), richness, gains))
            sums[[count + MAX_COUNT for count in counts]] += dealt * chances[:, None] * fields
        found = {}
        for place in np.flatnonzero(sums[:, 0]).tolist():
            chance, *totals = sums[place].tolist()
            mean_richness, *means = (total / chance for total in totals)
            found[place - MAX_COUNT] = Average(chance, mean_richness, dict(zip(legal, means, strict=True)))
        return found


def along(curve: Array, richness: Array) -> Array:
    """The gains at each richness. Past the shoes that were worked out, the curve goes straight on."""
    near, terms = richness.clip(POOREST, RICHEST), len(_WORKED_OUT)
    slopes = np.vander(near, terms - 1) * np.arange(terms - 1, 0, -1) @ curve[:-1]
    return np.asarray(np.vander(near, terms) @ curve + (richness - near)[:, None] * slopes)


def _mean(parts: list[Average], actions: tuple[Action, ...]) -> Average:
    chance = sum(part.chance for part in parts)
    return Average(
        chance,
        sum(part.chance * part.richness for part in parts) / chance,
        {action: sum(part.chance * part.gains[action] for part in parts) / chance for action in actions},
    )
