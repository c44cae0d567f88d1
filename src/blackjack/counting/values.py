"""What each action gains in a cell of the chart, at each count."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from typing import Final, NamedTuple

import numpy as np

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

Hand = tuple[int, ...]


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

    def staked(self, row: Row, label: str, bet_at: Callable[[int], float]) -> list[dict[int, Average]]:
        """By count, for hands of two cards and of three. A `chance` here is times the bet on the hand."""
        return [
            self._averages(self._two_card_hands(row), label, self._legal(row, label), bet_at),
            self._averages(self._unordered(row, label), label, HIT_OR_STAND, bet_at),
        ]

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
        """With its first two cards in either order."""
        left, chance = list(full_shoe(self._rules.decks)), 1.0 + (hand[0] != hand[1])
        for card in hand:
            chance *= left[card - 1] / sum(left)
            left[card - 1] -= 1
        return chance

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
        self,
        hands: Mapping[Hand, float],
        label: str,
        legal: tuple[Action, ...],
        bet_at: Callable[[int], float] | None = None,
    ) -> dict[int, Average]:
        """Each hand weighs by how often it comes with that count, and by its bet if the bets are given."""
        sums = np.zeros(
            (2 * MAX_COUNT + 1, 2 + len(legal))
        )  # by count: an Average's fields, times its chance
        for hand, dealt in hands.items():
            values = [list(self._values(hand, label, legal, richness).values()) for richness in _WORKED_OUT]
            counts = self._shoes.counts(shown := (*hand, *self._columns[label].cards))
            chances, richness = np.array([(each.chance, each.richness) for each in counts.values()]).T
            chances *= self._shoes.bets(shown, bet_at) if bet_at else 1
            gains = np.vander(richness.clip(POOREST, RICHEST), len(_WORKED_OUT)) @ _TO_CURVE @ values
            fields = np.column_stack((np.ones(len(counts)), richness, gains))
            sums[[count + MAX_COUNT for count in counts]] += dealt * chances[:, None] * fields
        found = {}
        for place in np.flatnonzero(sums[:, 0]).tolist():
            chance, *totals = sums[place].tolist()
            mean_richness, *means = (total / chance for total in totals)
            found[place - MAX_COUNT] = Average(chance, mean_richness, dict(zip(legal, means, strict=True)))
        return found


def _mean(parts: list[Average], actions: tuple[Action, ...]) -> Average:
    chance = sum(part.chance for part in parts)
    return Average(
        chance,
        sum(part.chance * part.richness for part in parts) / chance,
        {action: sum(part.chance * part.gains[action] for part in parts) / chance for action in actions},
    )
