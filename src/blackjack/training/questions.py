"""The hands that the drills ask about, dealt on a real table."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import sqrt
from random import Random
from typing import Final, NamedTuple

from blackjack.engine import Act, Bet, Insure, Rules, View
from blackjack.engine.cards import ACE, DECK, TEN, VALUE, Card, full_shoe
from blackjack.engine.laws import BEST_TOTAL, hand_total, is_pair, may_have_blackjack
from blackjack.odds.chart.building import chart_for, hands_in, only_a_pair
from blackjack.odds.chart.cells import (
    ROWS,
    Cells,
    Column,
    Row,
    changes_play,
    columns,
    rows_by_cards,
    total_row,
)
from blackjack.odds.position import VALUES, without
from blackjack.odds.two_cards import CARDS
from blackjack.training.practice import bet_cents, practice_table

_LONG_HAND_WEIGHT: Final = 0.3  # how often a row by number of cards comes up, against its total's
_CLEAR_CUT: Final = 0.15  # beyond this gap in bets, a wrong answer is costlier but no likelier


class Cell(NamedTuple):
    row: Row
    column: Column

    @property
    def column_weight(self) -> int:
        """In proportion to how often the dealer shows the column."""
        return min(full_shoe(1)[value - 1] for value in self.column.cards)


def how_often(cell: Cell) -> float:
    """In proportion to how often the cell is dealt."""
    deck = full_shoe(1)
    hands = sum(
        deck[a - 1] * deck[b - 1] * (1 + (a != b))
        for a, b in map(CARDS.__getitem__, hands_in(cell.row.by_total))
    )
    return hands * cell.column_weight * (_LONG_HAND_WEIGHT if cell.row.cards else 1)


def strategy_cells(rules: Rules, kinds: Sequence[str]) -> dict[str, tuple[Cell, float]]:
    """Each cell and its cost. The key holds the answer too, so what is learnt carries over to like rules."""
    chart, found = chart_for(rules), {}
    for row in (*ROWS, *rows_by_cards(rules)):
        for column in columns(rules) if row.kind in kinds else ():
            if not _worth_asking(chart, cell := Cell(row, column)):
                continue
            best, second, *_ = sorted(chart.gains(row, column.label).values(), reverse=True)
            gap = best - second
            # Nobody hits 20: where the gap is huge, so is the chance that the answer is known already.
            cost = sqrt(how_often(cell)) * (min(gap, _CLEAR_CUT) + 0.02) / (1 + 20 * max(gap - 0.3, 0))
            found[f"{row} vs {column.label}: {chart[row, column.label]}"] = cell, cost
    return found


def _worth_asking(chart: Cells, cell: Cell) -> bool:
    """A row by number of cards is asked only where it changes the play."""
    row, label = cell.row, cell.column.label
    if not row.cards:
        return not only_a_pair(row)
    return changes_play(chart, row, label) and bool(_long_hands(cell))


@cache
def _long_hands(cell: Cell) -> list[tuple[int, ...]]:
    """The row's hands that one deck can give, in an order that does not stop at 21 on the way."""
    row, spare = cell.row, without(full_shoe(1), (*cell.column.cards, _hole_for(cell)))
    orders = (
        order
        for hand in combinations_with_replacement(VALUES, row.cards)
        if total_row(*hand_total(hand)) == row.by_total and min(without(spare, hand)) >= 0
        for order in (hand, hand[::-1])
    )
    return [
        hand for hand in orders if all(hand_total(hand[:end])[0] < BEST_TOTAL for end in range(len(hand)))
    ]


def _hole_for(cell: Cell) -> int:
    """One that does not make blackjack."""
    upcard, *exposed = cell.column.cards
    return exposed[0] if exposed else 5 if may_have_blackjack(upcard) else TEN


def cards_for(rules: Rules, cell: Cell, chance: Random, hand: Sequence[int] = ()) -> list[Card]:
    """The player's first, the hole card, the player's second, the upcard, and any that the hand has drawn."""
    if not hand:
        hand = (
            chance.choice(_long_hands(cell)) if cell.row.cards else CARDS[chance.choice(hands_in(cell.row))]
        )
    values, draws = list(hand[:2]), hand[2:]
    chance.shuffle(values)
    upcard, hole = cell.column.cards[0], _hole_for(cell)
    cards = [
        card for card in DECK if not (cell.row.kind == "pairs" and VALUE[card] == TEN and card[0] != "K")
    ]
    picked: list[Card] = []
    for value in (values[0], hole, values[1], upcard, *draws):
        picked.append(chance.choice([card for card in cards if VALUE[card] == value and card not in picked]))
    assert cell.row.kind != "pairs" or is_pair(rules, picked[0], picked[2])
    return picked


def deal(
    rules: Rules, name: str, cell: Cell, chance: Random, insurance: bool = False, hand: Sequence[int] = ()
) -> View:
    """The view at the decision, or at insurance. By default the hand is any of the row's."""
    picked = cards_for(rules, cell, chance, hand)
    draws = picked[4:]
    if rules.hole_card == "none":
        del picked[1]
    table = practice_table(rules, name, picked)
    table.do(Bet(0, bet_cents(rules)))
    if table.phase == "insurance" and not insurance:
        table.do(Insure(0, False))
    for _ in draws:
        table.do(Act(0, "hit"))
    return table.view()


def insurance_cell(rules: Rules, chance: Random) -> Cell:
    row = chance.choice([Row("hard", total) for total in range(8, 20)])
    return Cell(row, Column("A", (ACE,), columns(rules)[0].dealer))


def costs(questions: Mapping[str, tuple[object, float]]) -> dict[str, float]:
    return {key: cost for key, (_, cost) in questions.items()}
