"""A system's indexes as a player learns them: one number each, the most valuable first."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Final, NamedTuple

from blackjack.counting.loading import check_system
from blackjack.counting.ramps import with_ramp
from blackjack.counting.systems import System
from blackjack.engine import Action, Refused, Rules
from blackjack.odds.chart.cells import ACTION, Row
from blackjack.odds.stored import stored

SURRENDER: Final = "R"
PLAY_ON: Final = ""
USUAL_SHARE: Final = 0.95  # of the total worth: a list or a card ends here unless asked for more


class Index(NamedTuple):
    """`high` is played from the count `at` up, and `low` below it.

    They are `SURRENDER` and `PLAY_ON`, either way round, or else cells for a hand that does not surrender.
    """

    row: Row
    column: str
    usual: str  # the chart's cell
    at: int
    low: str
    high: str
    rising: bool  # whether it is `high` that departs from the chart
    at_or_above: Action
    below: Action
    only_without: Action | None = None  # it decides only for a hand that may not take this action
    worth: float = 0  # what it adds to the chart, in minimum bets a round
    also: Row | None = None  # a pair that is played as this total

    @property
    def surrender(self) -> bool:
        return SURRENDER in (self.low, self.high)

    @property
    def departure(self) -> str:
        return self.high if self.rising else self.low

    @property
    def count_from(self) -> int:
        """The first count at which it departs from the chart."""
        return self.at - (not self.rising)

    def departs(self, count: int) -> bool:
        return (count >= self.at) == self.rising


class Insurance(NamedTuple):
    at: int
    worth: float


class _Found(NamedTuple):
    insurance: Insurance | None
    plays: list[Index]


class Place(NamedTuple):
    rank: int  # from 1
    play: Index | Insurance
    share: float  # of the total worth, with all that rank before it


class Ranking(NamedTuple):
    rules: Rules
    system: System  # with the ramp that the worths are for
    places: list[Place]
    insurance: int | None  # its index, which is kept however few of the places are

    @property
    def plays(self) -> list[Index]:
        return [place.play for place in self.places if isinstance(place.play, Index)]

    @property
    def worth(self) -> float:
        return sum(place.play.worth for place in self.places)

    def top(self, number: int | None) -> "Ranking":
        """As they are played by someone who knows no others."""
        first = self._replace(places=self.places[:number])
        plays, places = first.plays, []
        for place in first.places:
            play = _among(place.play, plays) if isinstance(place.play, Index) else place.play
            places += [place._replace(play=play)] if play else []
        return self._replace(places=places)

    def in_cell(self, row: Row, label: str) -> list[Index]:
        """A pair's are its own, or those of the total that it is played as."""
        return [each for each in self.plays if each.column == label and row in (each.row, each.also)]

    def usual_top(self) -> int:
        """All of a player's own plays, as they chose them; or else enough for the usual share."""
        enough = (place.rank for place in self.places if place.share >= USUAL_SHARE)
        return len(self.places) if self.system.plays is not None else next(enough, len(self.places))


def ranking_for(rules: Rules, system: System, progress: Callable[[float], None] = lambda _: None) -> Ranking:
    """By what each adds with the system's ramp. Slow the first time, and then kept on disk."""

    def work_out() -> _Found:
        from blackjack.counting.worth import Appraiser  # loads Numba

        appraiser = Appraiser(rules, system)
        return _Found(appraiser.insurance(), appraiser.plays(progress))

    check_system(rules, system)
    if system.ramp and not any(step.amount for step in system.ramp):
        raise Refused("impossible", "This ramp sits out at every count, so no play is worth anything.")
    system = with_ramp(rules, system)
    insurance, plays = stored("ranking", (rules, system), _Found, work_out)
    found: list[Index | Insurance] = [insurance, *plays] if insurance else [*plays]
    found.sort(key=lambda each: -each.worth)
    running = list(accumulate(max(each.worth, 0) for each in found))  # a user's index may lose
    shares = [each / (running[-1] or 1) for each in running]
    return Ranking(
        rules,
        system,
        list(map(Place, range(1, len(found) + 1), found, shares)),
        insurance.at if insurance else None,
    )


def split_cell(cell: str) -> tuple[str, str]:
    """Whether it surrenders, and what a hand does that does not."""
    return SURRENDER if cell.startswith(SURRENDER) else PLAY_ON, cell.removeprefix(SURRENDER).capitalize()


def learnt_cell(usual: str, indexes: Iterable[Index], count: int) -> str:
    """The chart's cell, `usual`, as it is played by someone who knows just these of its indexes."""
    surrender, otherwise = split_cell(usual)
    for each in outwards(indexes):
        if each.departs(count):
            surrender, otherwise = (
                (each.departure, otherwise) if each.surrender else (surrender, each.departure)
            )
    return (surrender + otherwise).capitalize()


def actions_at(low: str, high: str, of_surrender: bool) -> tuple[Action, Action, Action | None]:
    """What is done from the index up and below it, and the action that a hand must lack for it to matter."""
    if of_surrender:
        return ACTION[high[0]], ACTION[low[0]], None
    (surrender, above), (also, below) = split_cell(high), split_cell(low)
    if above[0] == below[0]:
        return ACTION[above[-1].upper()], ACTION[below[-1].upper()], ACTION[above[0]]
    return ACTION[above[0]], ACTION[below[0]], "surrender" if surrender or also else None


def _among(play: Index, known: list[Index]) -> Index | None:
    """What lies on its other side depends on the cell's other indexes. None if it then changes nothing."""
    in_cell = [each for each in known if (each.row, each.column) == (play.row, play.column)]
    cells = [learnt_cell(play.usual, in_cell, count) for count in (play.at - 1, play.at)]
    low, high = (split_cell(cell)[not play.surrender] for cell in cells)
    if low == high:
        return None
    above, below, without = actions_at(cells[0], cells[1], play.surrender)
    return play._replace(low=low, high=high, at_or_above=above, below=below, only_without=without)


def outwards(indexes: Iterable[Index]) -> list[Index]:
    """A cell's indexes as they build on each other: from the chart outwards.

    At the same count, a surrender starts before what lies beneath it changes, and stops after.
    """
    return sorted(
        indexes,
        key=lambda each: (each.at if each.rising else -each.at, each.departure != SURRENDER, each.surrender),
    )
