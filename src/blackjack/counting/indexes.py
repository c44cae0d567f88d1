"""Index plays: where a count overrules the chart, worked out from the odds for the table's own rules."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache, cached_property, lru_cache, partial
from itertools import product

from blackjack.counting.own_plays import own_cell
from blackjack.counting.shoes import TOO_RARE, Shoes
from blackjack.counting.systems import IndexPlay, System, total_of
from blackjack.counting.values import CountedValues
from blackjack.engine import Rules
from blackjack.engine.cards import ACE, full_shoe
from blackjack.odds.chart.building import chart_for
from blackjack.odds.chart.cells import ROWS, Cells, Row, columns, pick, total_row
from blackjack.odds.idle_cores import working_ahead
from blackjack.odds.insurance import blackjack_chance, insurance_value
from blackjack.odds.position import without
from blackjack.odds.two_cards import CARDS


class Indexes:
    def __init__(self, rules: Rules, system: System) -> None:
        self._rules, self._system, self.shoes = rules, system, Shoes(rules, system)
        # Where no pair may be split, each is played as its total and its own row is never looked up.
        self.rows = tuple(row for row in ROWS if row.kind != "pairs" or rules.max_splits)
        self.values = CountedValues(rules, self.shoes)
        self.plays_in, self._gains = cache(self._plays_in), cache(chart_for(rules).gains)

    def plays(self) -> list[IndexPlay]:
        labels = [column.label for column in columns(self._rules)]
        with self.with_help():
            found = {(row, label): self.plays_in(row, label) for label in labels for row in self.rows}
        return [play for row in self.rows for label in labels for play in found[row, label]]

    def with_help(self) -> AbstractContextManager[None]:
        """For one who will ask for every cell. Only under rotation is the time spent in kernels."""
        slow = self._rules.turn_order == "rotation" and self._system.plays is None
        cells = product(columns(self._rules), self.rows if slow else ())
        return working_ahead([partial(self.plays_in, row, column.label) for column, row in cells])

    def cell(self, row: Row, label: str, usual: str, count: int) -> str:
        """What becomes of a chart's cell, `usual`, at a count."""
        if row.kind == "pairs" and not self._rules.max_splits:
            return usual
        plays = self.plays_in(row, label)
        if self._system.plays is None:
            return next((play.cell for play in reversed(plays) if play.applies(count)), usual)
        if not plays and row.kind == "pairs" and "P" not in usual.upper():
            plays = self.plays_in(total_row(*total_of(row)), label)  # to a book, 5,5 is a 10
        return own_cell(usual, self._gains(row, label), plays, count) if plays else usual

    def long_cell(self, row: Row, label: str, chart: Cells, count: int) -> str:
        """The same for a row by number of cards. The total's index holds unless a Charlie is near."""
        by_total = chart[row.by_total, label]
        if self.values.charlie_is_near(row, label) or not self.plays_in(row.by_total, label):
            return chart.get((row, label), by_total[-1].upper())
        return self.cell(row.by_total, label, by_total, count)[-1].upper()

    @cached_property
    def blackjack_chances(self) -> dict[int, float]:
        """Under an ace, at each count that comes up."""
        return {
            count: blackjack_chance(ACE, self.shoes.average(each.richness, (ACE,)))
            for count, each in self.shoes.counts((ACE,)).items()
            if each.chance >= TOO_RARE
        }

    @cached_property
    def insurance(self) -> int | None:
        """The count from which insurance under an ace pays."""
        if self._system.insurance is not None:
            return self._system.insurance
        first_rounds = (without(full_shoe(self._rules.decks), (*hand, ACE)) for hand in CARDS)
        chances = [
            *self.blackjack_chances.items(),
            *((self._system.count(unseen), blackjack_chance(ACE, unseen)) for unseen in first_rounds),
        ]
        last_to_lose = max(count for count, chance in chances if insurance_value(chance) <= 0)
        return next((count for count in self.blackjack_chances if count > last_to_lose), None)

    def insures(self, upcard: int, count: int) -> bool:
        return upcard == ACE and self.insurance is not None and count >= self.insurance

    def _plays_in(self, row: Row, label: str) -> tuple[IndexPlay, ...]:
        """Those that are worked out come nearest to the chart first."""
        if self._system.plays is not None:
            return tuple(play for play in self._system.plays if (play.row, play.column) == (row, label))
        usual, found = chart_for(self._rules)[row, label], self.values.by_count(row, label)
        best = {count: at.best for count, at in found.items()}
        agreeing = [count for count, cell in best.items() if cell == usual]
        home = max(agreeing or best, key=lambda count: found[count].two_cards.chance)
        below = [(count, cell) for count, cell in reversed(best.items()) if count < home]
        above = [(count, cell) for count, cell in best.items() if count > home]
        return (*self._outwards(row, label, below, False), *self._outwards(row, label, above, True))

    def _outwards(
        self, row: Row, label: str, best: Sequence[tuple[int, str]], rising: bool
    ) -> Iterator[IndexPlay]:
        """A play starts where the cell before it is never the best again."""
        before = chart_for(self._rules)[row, label]
        for at, (count, cell) in enumerate(best):
            play = IndexPlay(row, label, cell, count, rising)
            if all(further != before for _, further in best[at:]) and not self._loses_off_the_top(play):
                before = cell
                yield play

    def _loses_off_the_top(self, play: IndexPlay) -> bool:
        """The first hand of a shoe is known exactly, whatever its count means later on."""
        usual = chart_for(self._rules)[play.row, play.column]
        for count, gains in self.values.off_the_top(play.row, play.column):
            new, old = (gains[pick(cell, tuple(gains)) or "stand"] for cell in (play.cell, usual))
            if play.applies(count) and new < old:
                return True
        return False


def indexes_for(rules: Rules, system: System) -> Indexes:
    return _remembered(rules, system._replace(ramp=()))  # the bets move no play


_remembered = lru_cache(maxsize=16)(Indexes)


class CountedChart(Mapping[tuple[Row, str], str]):
    """A chart as a count changes it."""

    def __init__(self, chart: Cells, indexes: Indexes, count: int) -> None:
        self._chart, self._indexes, self._count = chart, indexes, count

    def __getitem__(self, key: tuple[Row, str]) -> str:
        if key[0].cards:
            return self._indexes.long_cell(*key, self._chart, self._count)
        return self._indexes.cell(*key, self._chart[key], self._count)

    def __iter__(self) -> Iterator[tuple[Row, str]]:
        return iter(self._chart)

    def __len__(self) -> int:
        return len(self._chart)
