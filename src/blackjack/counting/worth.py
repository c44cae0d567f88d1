"""Finds the counts at which each cell's play changes, and what each change adds to the chart."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache

import numpy as np

from blackjack.arrays import Array
from blackjack.counting.indexes import indexes_for
from blackjack.counting.occasions import Hand, Occasion, deal_chance, hand_chance, occasions
from blackjack.counting.ranking import Index, Insurance, actions_at, learnt_cell, outwards, split_cell
from blackjack.counting.systems import COUNTS, System, total_of
from blackjack.counting.values import along
from blackjack.engine import Action, Rules, laws
from blackjack.engine.cards import ACE, full_shoe
from blackjack.engine.money import CHIP
from blackjack.odds.chart.building import chart_for
from blackjack.odds.chart.cells import Column, Row, columns, pick, total_row
from blackjack.odds.insurance import blackjack_chance, insurance_value
from blackjack.odds.position import without
from blackjack.odds.two_cards import CARDS

Legal = tuple[Action, ...]


class Appraiser:
    """A play's worth is its gain over the chart's, summed over the decisions that the chart leads to."""

    def __init__(self, rules: Rules, system: System) -> None:
        self._rules, self._indexes, self._full = rules, indexes_for(rules, system), full_shoe(rules.decks)
        self._cells, self._blackjacks = cache(self._cells_by_count), cache(self._blackjack_chances)
        self._bet_at = cache(lambda count: system.wager(rules, count).total_cents / (rules.min_bet * CHIP))

    def insurance(self) -> Insurance | None:
        if not laws.offers_insurance(self._rules, ACE) or (index := self._indexes.insurance) is None:
            return None
        gains, shoe = np.zeros(len(COUNTS)), without(self._full, (ACE,))
        for hand in CARDS:
            bets = self._indexes.shoes.stakes(shown := (*hand, ACE), self._bet_at).bets
            values = [insurance_value(chance) for chance in self._blackjacks(shown, ACE).tolist()]
            gains += hand_chance(shoe, hand) * bets * values
        return Insurance(index, float(gains[COUNTS.index(index) :].sum()) * deal_chance(self._full, (ACE,)))

    def plays(self, progress: Callable[[float], None]) -> list[Index]:
        found: list[Index] = []
        with self._indexes.with_help():
            for done, column in enumerate(every := columns(self._rules)):
                progress(done / len(every))
                found += self._in_column(column)
        return found

    def in_cell(self, row: Row, label: str) -> list[Index]:
        """Without their worth, which takes longer."""
        return outwards(_changes(row, label, chart_for(self._rules)[row, label], self._cells(row, label)))

    def _in_column(self, column: Column) -> Iterator[Index]:
        rows = self._indexes.rows
        cells = {row: self._cells(row, column.label) for row in rows}
        chart, played_alike = chart_for(self._rules), {row: [row] for row in rows}
        for pair in (row for row in rows if row.kind == "pairs"):
            total = total_row(*total_of(pair))
            if cells[pair] == cells[total] and chart[pair, column.label] == chart[total, column.label]:
                played_alike[total] += played_alike.pop(pair)  # 5,5 is learnt as a 10
        by_row = defaultdict[Row, dict[Occasion, float]](dict)
        for occasion, chance in occasions(self._rules, column).items():
            by_row[occasion.row][occasion] = chance * deal_chance(self._full, column.cards)
        for row, alike in played_alike.items():
            found = self.in_cell(row, column.label)
            staked = [self._staked(each, column, by_row[each]) for each in alike if found]
            usual = chart[row, column.label]
            totals = [_total(staked, usual, found[:known]) for known in range(len(found) + 1)]
            for index, before, after in zip(found, totals, totals[1:], strict=False):
                yield index._replace(worth=after - before, also=next(iter(alike[1:]), None))

    def _staked(self, row: Row, column: Column, chances: Mapping[Occasion, float]) -> dict[Legal, Array]:
        """By count and action, what the row's hands gain in a round, in minimum bets."""
        shoes, checked = self._indexes.shoes, len(column.cards) == 1
        checked = checked and laws.dealer_checks(self._rules, column.upcard)
        # Hands that the count cannot tell apart are taken together, by the cards of the first.
        alike: dict[tuple[Legal, tuple[int, float]], tuple[Hand, list[Array]]] = {}
        for (hand, split_off, legal), chance in chances.items():
            if (curve := self._indexes.values.curve(row, column.label, hand, legal)) is not None:
                shown = (*hand, *split_off, *column.cards)
                alike.setdefault((legal, shoes.left_by(shown)), (shown, []))[1].append(chance * curve)
        staked: dict[Legal, Array] = {}
        for (legal, _), (shown, curves) in alike.items():
            bets, richness = shoes.stakes(shown, self._bet_at)
            bets = bets * (1 - self._blackjacks(shown, column.upcard)) if checked else bets
            staked[legal] = staked.get(legal, 0) + bets[:, None] * along(np.sum(curves, 0), richness)
        return staked

    def _blackjack_chances(self, shown: Hand, upcard: int) -> Array:
        """The dealer's, by count. They are straight in the richness."""
        shoes = self._indexes.shoes
        even, richer = (blackjack_chance(upcard, shoes.average(each, shown)) for each in (0, 1))
        return np.clip(even + (richer - even) * shoes.stakes(shown, self._bet_at).richness, 0, 1)

    def _cells_by_count(self, row: Row, label: str) -> dict[int, str]:
        usual = chart_for(self._rules)[row, label]
        return {count: self._indexes.cell(row, label, usual, count) for count in COUNTS}


def _total(staked: list[dict[Legal, Array]], usual: str, known: list[Index]) -> float:
    cells = [learnt_cell(usual, known, count) for count in COUNTS] if staked else []
    return sum(
        float(gains[place, legal.index(pick(cell, legal) or "stand")])
        for by_legal in staked
        for legal, gains in by_legal.items()
        for place, cell in enumerate(cells)
    )


def _changes(row: Row, label: str, usual: str, cells: dict[int, str]) -> Iterator[Index]:
    """Whether to surrender changes apart from what to do otherwise."""
    cells = {COUNTS.start - 1: usual} | cells  # so that a play for every count has an index too
    for part, charted in enumerate(split_cell(usual)):
        parts = {count: split_cell(cell)[part] for count, cell in cells.items()}
        home = min((count for count, each in parts.items() if each == charted), key=abs)
        for count in COUNTS:
            low, high = parts[count - 1], parts[count]
            if low != high and (count > COUNTS.start or count > home):
                actions = actions_at(cells[count - 1], cells[count], of_surrender=part == 0)
                yield Index(row, label, usual, count, low, high, count > home, *actions)
