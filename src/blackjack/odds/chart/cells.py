"""A chart's rows, columns and cells."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from blackjack.engine import Action, Rules, laws
from blackjack.engine.cards import ACE, RANKS, TEN
from blackjack.odds.position import SHOWN, VALUES, KnownDealer, Position, blackjack_hole, dealer_showing

Kind = Literal["hard", "soft", "pairs"]

LETTER: Final[dict[Action, str]] = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}
ACTION: Final = {letter: action for action, letter in LETTER.items()}
LONE_CELLS: Final = ("D", "R")  # they do not say what to do where they are not allowed
_ALWAYS_THERE: Final = ("hit", "stand", "split")  # after these, no second letter is needed
_ACE_LAST: Final = (*range(2, TEN + 1), ACE)
_FIRST_TO_BUST: Final = laws.BEST_TOTAL + 1 - TEN


class Row(NamedTuple):
    kind: Kind
    number: int  # the total, or the value of a pair's card
    cards: int = 0  # under a Charlie, a row may be for hands of just so many cards

    @property
    def label(self) -> str:
        return RANKS[self.number - 1] if self.kind == "pairs" else str(self.number)

    def __str__(self) -> str:
        name = f"{self.label},{self.label}" if self.kind == "pairs" else f"{self.kind} {self.label}"
        return name + f" with {self.cards} cards" * bool(self.cards)

    @property
    def by_total(self) -> "Row":
        return Row(self.kind, self.number)


# Hard 4 and soft 12 are for pairs that may not be split.
ROWS: Final = (
    *(Row("hard", total) for total in range(4, 21)),
    *(Row("soft", total) for total in range(12, 21)),
    *(Row("pairs", value) for value in _ACE_LAST),
)


@lru_cache(maxsize=256)
def rows_by_cards(rules: Rules) -> tuple[Row, ...]:
    """The rows that a Charlie adds, whose cells are H or S. Under rotation no chart reaches a third card."""
    return tuple(
        row._replace(cards=cards)
        for cards in range(3, (rules.turn_order == "seat" and rules.charlie) or 0)
        for row in ROWS
        if row.kind != "pairs" and row.number >= (TEN + cards if row.kind == "soft" else _FIRST_TO_BUST)
    )


def cards_that_count(rules: Rules, cards: int) -> int:
    """A hand's number of cards as `rows_of` and `look_up` take it: 0 where there is no Charlie."""
    return cards if rules.charlie else 0


Cells = Mapping[tuple[Row, str], str]
"""By row and column: the best action's letter, then in lower case what to do where it is not allowed.

A chart has a cell for all of `ROWS`. Where it has none for a hand's number of cards, the total's is played.
"""


class Column(NamedTuple):
    label: str
    cards: tuple[int, ...]  # the dealer's, face up
    dealer: KnownDealer

    @property
    def upcard(self) -> int:
        return self.cards[0]


@lru_cache(maxsize=4096)
def columns(rules: Rules) -> tuple[Column, ...]:
    """An upcard each or, where the hole card is exposed under it, a hard or soft total each."""
    found: dict[str, Column] = {}
    for upcard in _ACE_LAST:
        exposed = laws.exposes_hole_card(rules, upcard)
        for hole in VALUES if exposed else (None,):
            dealer = dealer_showing(rules, upcard, hole)
            if hole != blackjack_hole(upcard):
                found[column_label(dealer, upcard)] = Column(
                    column_label(dealer, upcard), (upcard, *filter(None, [hole])), dealer
                )
    return tuple(found.values())


def column_label(dealer: KnownDealer, upcard: int) -> str:
    return f"{'S' if dealer.soft else 'H'}{dealer.total}" if dealer.holes == SHOWN else RANKS[upcard - 1]


def column_of(position: Position) -> str:
    return column_label(position.dealer, position.dealer_cards[0])


def total_row(total: int, soft: bool) -> Row:
    return Row("soft" if soft else "hard", total)


def rows_of(total: int, soft: bool, legal: Sequence[Action], cards: int) -> tuple[Row, ...]:
    """Where to look a hand up: as a pair that may be split, or by its number of cards; then by its total."""
    row = total_row(total, soft)
    if "split" in legal:
        return Row("pairs", ACE if soft else total // 2), row
    return (Row(row.kind, total, cards), row) if cards > 2 and total >= _FIRST_TO_BUST else (row,)


def cell_of(ranked: Sequence[Action]) -> str:
    """From actions in the order that they are wanted."""
    best, *others = ranked
    if best in _ALWAYS_THERE:
        return LETTER[best]
    return LETTER[best] + next(LETTER[each].lower() for each in others if each in _ALWAYS_THERE)


def pick(cell: str, legal: Sequence[Action]) -> Action | None:
    return next((ACTION[letter] for letter in cell.upper() if ACTION[letter] in legal), None)


def changes_play(cells: Cells, row: Row, column: str) -> bool:
    """Whether a row by number of cards differs from what its total does with only hit and stand allowed."""
    return cells[row, column] != cells[row.by_total, column][-1].upper()


def with_fallback(cell: str, usual: str) -> str:
    """A lone D or R, completed by what the table's own cell, `usual`, does with neither."""
    return cell + usual[-1].lower() * (cell in LONE_CELLS)


def look_up(cells: Cells, column: str, total: int, soft: bool, legal: Sequence[Action], cards: int) -> Action:
    for row in rows_of(total, soft, legal, cards) if len(legal) > 1 else ():
        if action := pick(cells.get((row, column), "") if row.cards else cells[row, column], legal):
            return action
    return "stand"
