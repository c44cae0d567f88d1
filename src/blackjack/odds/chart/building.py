"""The strategy chart for a set of rules, worked out cell by cell as it is asked for."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache

from blackjack.engine import Action, Rules
from blackjack.odds.assumptions import check_laws
from blackjack.odds.chart.cells import ROWS, Column, Row, cell_of, columns, rows_by_cards, total_row
from blackjack.odds.edge import full_shoe_opening
from blackjack.odds.opening import Opening
from blackjack.odds.two_cards import PAIRS, TOTALS, opening_actions


@cache
def hands_in(row: Row) -> list[int]:
    """The two-card hands that a row stands for. A total leaves its pair out, unless it has nothing else."""
    if row.kind == "pairs":
        return [PAIRS[row.number]]
    places = [place for place, total in enumerate(TOTALS) if total_row(*total) == row]
    return [place for place in places if place not in PAIRS.values()] or places


def only_a_pair(row: Row) -> bool:
    """A total that no two cards make but a pair, which has a row of its own."""
    return row.kind != "pairs" and hands_in(row)[0] in PAIRS.values()


def legal_in(rules: Rules, row: Row, column: Column) -> tuple[Action, ...]:
    """What a row's two-card hands may do."""
    return opening_actions(rules, column.upcard, pair=row.kind == "pairs")[hands_in(row)[0]]


def row_values(opening: Opening, row: Row) -> dict[Action, float]:
    """The gain of each legal action, averaged over a row's hands by how often they are dealt."""
    if row.cards:
        return opening.long_hand_gains(row)
    places = hands_in(row)
    chances = opening.chances[places] + 1e-300  # a hand that cannot be dealt still gets a cell
    weight = float(chances @ opening.weights[places]) or 1
    return {
        action: float(
            chances[0] * opening.split(row.number)
            if action == "split"
            else chances @ opening.values[action][places]
        )
        / weight
        for action in legal_in(opening.rules, row, opening.column)
    }


def cell_for(values: Mapping[Action, float]) -> str:
    # Rounded, so that actions of equal value are told apart by their order and not by rounding errors.
    return cell_of(sorted(values, key=lambda action: -round(values[action], 12)))


class Chart(Mapping[tuple[Row, str], str]):
    """Under rotation it is for the first pass."""

    def __init__(self, rules: Rules, opening: Callable[[Rules, Column], Opening] = full_shoe_opening) -> None:
        check_laws(rules)
        self.rules = rules
        self._columns = {column.label: column for column in columns(rules)}
        self.opening = cache(lambda label: opening(rules, self._columns[label]))
        self._rows = dict.fromkeys((*ROWS, *rows_by_cards(rules)))
        self._cells: dict[tuple[Row, str], str] = {}

    def __getitem__(self, key: tuple[Row, str]) -> str:
        if key not in self._cells:
            if key[0] not in self._rows:
                raise KeyError(key)
            self._cells[key] = cell_for(self.gains(*key))
        return self._cells[key]

    def __iter__(self) -> Iterator[tuple[Row, str]]:
        return ((row, label) for row in self._rows for label in self._columns)

    def __len__(self) -> int:
        return len(self._rows) * len(self._columns)

    def gains(self, row: Row, label: str) -> dict[Action, float]:
        return row_values(self.opening(label), row)


@lru_cache(maxsize=16)
def chart_for(rules: Rules) -> Chart:
    return Chart(rules)
