"""Rules of thumb: a few blocks of the chart, laid over the dealer's own way of playing."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from blackjack.engine import Action, Rules, laws
from blackjack.engine.money import CHIP
from blackjack.odds.chart.cells import ROWS, Cells, Kind, Row, cell_of, columns, rows_by_cards, total_row
from blackjack.odds.stored import recall, stored

HANDS: Final = 100  # that money is counted over
_STORED_AS: Final = "rules-of-thumb"


class Thumb(NamedTuple):
    """One action, for some rows of a kind against some columns."""

    action: Action
    kind: Kind
    numbers: tuple[int, ...]
    against: tuple[str, ...]
    cards: int = 0  # under a Charlie, a rule may be for hands of just so many cards

    @property
    def cells(self) -> list[tuple[Row, str]]:
        return [(Row(self.kind, each, self.cards), label) for each in self.numbers for label in self.against]

    def is_for(self, row: Row) -> bool:
        """A pair is a total too."""
        row = row if self.kind == "pairs" else as_total(row)
        return row.kind == self.kind and row.number in self.numbers and self.cards in (0, row.cards)


class Listed(NamedTuple):
    thumb: Thumb
    saving: float  # in bets a round: the edge with the list down to this rule, less the edge without it
    example: tuple[Row, str]  # the cell in which it matters most


class RulesOfThumb(NamedTuple):
    """Where two rules fit a hand, the later one holds. The edges are the player's, in bets a round."""

    listed: tuple[Listed, ...]
    dealers_way: float
    edge: float
    chart_edge: float

    @property
    def thumbs(self) -> list[Thumb]:
        return [each.thumb for each in self.listed]

    @property
    def share(self) -> float:
        """Of what the chart saves over the dealer's way."""
        return (self.edge - self.dealers_way) / (self.chart_edge - self.dealers_way)


@lru_cache(maxsize=16)
def rules_of_thumb(rules: Rules) -> RulesOfThumb:
    def work_out() -> RulesOfThumb:
        from blackjack.training.thumb_search import search  # loads Numba

        return search(rules)

    return stored(_STORED_AS, rules, RulesOfThumb, work_out)


def rules_of_thumb_at_hand(rules: Rules) -> RulesOfThumb | None:
    """For one who cannot wait: where the list is slow to find, only a stored one will do."""
    slow = rules.turn_order == "rotation" or rules.hole_card == "expose"
    return recall(_STORED_AS, rules, RulesOfThumb) if slow else rules_of_thumb(rules)


def in_cents(rules: Rules, bets_a_round: float) -> float:
    """Over `HANDS` hands at the table's minimum."""
    return bets_a_round * HANDS * rules.min_bet * CHIP


def as_total(row: Row) -> Row:
    return total_row(*laws.hand_total((row.number, row.number))) if row.kind == "pairs" else row


def fitting(thumbs: Sequence[Thumb], row: Row, label: str) -> list[Thumb]:
    """The first whose action is allowed is the one to follow."""
    return [thumb for thumb in reversed(thumbs) if label in thumb.against and thumb.is_for(row)]


def cells_from(rules: Rules, thumbs: Sequence[Thumb]) -> Cells:
    """The chart of someone who knows only these rules."""
    cells = {}
    for row in (*ROWS, *rows_by_cards(rules)):
        kind, total, _ = as_total(row)
        otherwise: Action = "hit" if laws.dealer_draws(rules, total, kind == "soft") else "stand"
        for column in columns(rules):
            actions = [*(thumb.action for thumb in fitting(thumbs, row, column.label)), otherwise]
            cells[row, column.label] = cell_of(actions)
    return cells


def lines_of_columns(rules: Rules) -> list[list[str]]:
    """The columns that a run can span: the upcards, and an exposed dealer's hard and his soft totals."""
    lines: dict[object, list[str]] = {}
    for column in sorted(columns(rules), key=lambda each: (len(each.cards), each.dealer.total)):
        lines.setdefault(len(column.cards) > 1 and column.label[0], []).append(column.label)
    return list(lines.values())
