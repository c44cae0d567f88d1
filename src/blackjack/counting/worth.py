"""Finds the counts at which each cell's play changes, and what each change adds to the chart."""

from collections.abc import Callable, Iterator
from functools import cache
from math import prod

from blackjack.counting.indexes import indexes_for
from blackjack.counting.ranking import SURRENDER, Index, Insurance, learnt_cell, outwards, split_cell
from blackjack.counting.systems import COUNTS, System, total_of
from blackjack.counting.values import Average
from blackjack.engine import Action, Rules, laws
from blackjack.engine.cards import ACE, full_shoe
from blackjack.engine.money import CHIP
from blackjack.odds.chart.building import chart_for, only_a_pair
from blackjack.odds.chart.cells import ACTION, ROWS, Column, Row, columns, pick, total_row
from blackjack.odds.insurance import blackjack_chance, insurance_value


class Appraiser:
    def __init__(self, rules: Rules, system: System) -> None:
        self._rules, self._indexes, self._full = rules, indexes_for(rules, system), full_shoe(rules.decks)
        self._cells = cache(self._cells_by_count)
        self._bet_at = cache(lambda count: system.wager(rules, count).total_cents / (rules.min_bet * CHIP))

    def insurance(self) -> Insurance | None:
        if not laws.offers_insurance(self._rules, ACE) or (index := self._indexes.insurance) is None:
            return None
        shoes, chances = self._indexes.shoes, self._indexes.blackjack_chances
        bets = shoes.bets((ACE,), self._bet_at).tolist()
        gain = sum(
            each.chance * bet * insurance_value(chances[count])
            for (count, each), bet in zip(shoes.counts((ACE,)).items(), bets, strict=True)
            if count >= index and count in chances
        )
        return Insurance(index, gain * self._full[ACE - 1] / sum(self._full))

    def plays(self, progress: Callable[[float], None]) -> list[Index]:
        found: list[Index] = []
        for done, column in enumerate(every := columns(self._rules)):
            progress(done / len(every))
            found += self._in_column(column)
        return found

    def in_cell(self, row: Row, label: str) -> list[Index]:
        """Without their worth, which takes longer."""
        return outwards(_changes(row, label, chart_for(self._rules)[row, label], self._cells(row, label)))

    def _in_column(self, column: Column) -> Iterator[Index]:
        rows = [row for row in ROWS if row.kind != "pairs" or self._rules.max_splits]
        cells = {row: self._cells(row, column.label) for row in rows}
        chart, played_alike = chart_for(self._rules), {row: [row] for row in rows}
        for pair in (row for row in rows if row.kind == "pairs"):
            total = total_row(*total_of(pair))
            if cells[pair] == cells[total] and chart[pair, column.label] == chart[total, column.label]:
                played_alike[total] += played_alike.pop(pair)  # 5,5 is learnt as a 10
        for row, alike in played_alike.items():
            usual = chart[row, column.label]
            found = self.in_cell(row, column.label)
            # A total that only a pair makes is played by the pair's row.
            dealt = [each for each in alike if found and not (self._rules.max_splits and only_a_pair(each))]
            hands = [
                (count, average)
                for each in dealt
                for by_count in self._indexes.values.staked(each, column.label, self._bet_at)
                for count, average in by_count.items()
            ]
            for place, index in enumerate(found):
                gain = sum(
                    _gain(average, learnt_cell(usual, found[: place + 1], count))
                    - _gain(average, learnt_cell(usual, found[:place], count))
                    for count, average in hands
                    if index.departs(count)
                )
                yield index._replace(worth=gain * self._chance_of(column), also=next(iter(alike[1:]), None))

    def _cells_by_count(self, row: Row, label: str) -> dict[int, str]:
        usual = chart_for(self._rules)[row, label]
        return {count: self._indexes.cell(row, label, usual, count) for count in COUNTS}

    def _chance_of(self, column: Column) -> float:
        """That the dealer shows it, and the round goes on."""
        shown = prod(self._full[value - 1] / sum(self._full) for value in column.cards)
        checked = len(column.cards) == 1 and laws.dealer_checks(self._rules, column.upcard)
        return shown * (1 - checked * blackjack_chance(column.upcard, self._full))


def _gain(hands: Average, cell: str) -> float:
    """A longer hand may have no use for a cell, and then the cell changes nothing."""
    action = pick(cell, tuple(hands.gains))
    return hands.chance * hands.gains[action] if action else 0


def _changes(row: Row, label: str, usual: str, cells: dict[int, str]) -> Iterator[Index]:
    """Whether to surrender changes apart from what to do otherwise."""
    cells = {COUNTS.start - 1: usual} | cells  # so that a play for every count has an index too
    for part, charted in enumerate(split_cell(usual)):
        parts = {count: split_cell(cell)[part] for count, cell in cells.items()}
        home = min((count for count, each in parts.items() if each == charted), key=abs)
        for count in COUNTS:
            low, high = parts[count - 1], parts[count]
            if low != high and (count > COUNTS.start or count > home):
                actions = _actions(cells[count - 1], cells[count], SURRENDER in (low, high))
                yield Index(row, label, count, low, high, count > home, *actions)


def _actions(low: str, high: str, of_surrender: bool) -> tuple[Action, Action, Action | None]:
    """What is done from the index up and below it, and the action that a hand must lack for it to matter."""
    if of_surrender:
        return ACTION[high[0]], ACTION[low[0]], None
    (surrender, above), (also, below) = split_cell(high), split_cell(low)
    if above[0] == below[0]:
        return ACTION[above[-1].upper()], ACTION[below[-1].upper()], ACTION[above[0]]
    return ACTION[above[0]], ACTION[below[0]], "surrender" if surrender or also else None
