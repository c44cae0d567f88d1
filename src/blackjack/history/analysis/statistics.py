"""Each player's record, added up round by round in a fixed amount of memory."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from operator import attrgetter
from pathlib import Path
from typing import Final

from msgspec import Struct, field

from blackjack.counting.systems import System
from blackjack.engine import Rules
from blackjack.engine.cards import RANK_VALUE
from blackjack.engine.players import name_key
from blackjack.history.folder import LogFolder
from blackjack.history.reading import LogReader, OnProgress
from blackjack.history.records import RoundRecord, SeatRecord
from blackjack.history.rerun import Rerun, first_standard, logged_standard
from blackjack.odds.chart.cells import ACTION, look_up, rows_of
from blackjack.odds.chart.stored import stored_chart

_MOST_POINTS: Final = 400


class Curve(Struct):
    """A figure after every `stride` rounds, from round 0. The stride doubles as the rounds grow."""

    stride: int = 1
    points: list[float] = field(default_factory=lambda: [0])

    def add(self, rounds: int, value: float) -> None:
        if rounds % self.stride == 0:
            self.points.append(value)
            if len(self.points) > _MOST_POINTS:
                self.stride, self.points = 2 * self.stride, self.points[::2]

    def xy(self, rounds: int, last: float) -> tuple[list[float], list[float]]:
        """The points to plot, ending on the figure as it is now."""
        return [*range(0, len(self.points) * self.stride, self.stride), rounds], [*self.points, last]


class Marks(dict[str, str]):
    """For each play in a log, the cell that it got wrong, or nothing."""

    def __init__(self, rules: Rules, system: System | None) -> None:
        self._rules, self.system = rules, system

    def __missing__(self, play: str) -> str:
        note, _, count = play.partition(" at ")
        cells = stored_chart(self._rules).cells
        if self.system:
            from blackjack.counting.indexes import CountedChart, indexes_for  # loads Numba

            indexes = indexes_for(self._rules, self.system)
            cells = CountedChart(cells, indexes, int(count))
        match note.split():
            case ["insure" | "decline" as taken, *upcard]:
                insures = bool(self.system) and indexes.insures(RANK_VALUE["".join(upcard)], int(count))
                return self.setdefault(play, "insurance" * (insures != (taken == "insure")))
            case [kind, held, column, letters, taken]:
                total, _, cards = held.partition("/")
                hand = (int(total), kind == "soft", [ACTION[letter] for letter in letters], int(cards or 0))
                wrong = look_up(cells, column, *hand) != ACTION[taken]
                return self.setdefault(play, f"{rows_of(*hand)[0]} vs {column}" * wrong)
        raise KeyError(play)


class PlayerRecord(Struct):
    """Wins, pushes and losses count hands. Runs count rounds, and a round that nets nothing breaks none."""

    name: str
    rounds: int = 0
    hands: int = 0
    wins: int = 0
    pushes: int = 0
    losses: int = 0
    blackjacks: int = 0
    charlies: int = 0
    busts: int = 0
    surrenders: int = 0
    doubles: int = 0
    splits: int = 0
    insurance_taken: int = 0
    insurance_won: int = 0
    insurance_net_cents: int = 0
    bet_cents: int = 0  # with doubles and splits, without insurance
    net_cents: int = 0
    run: int = 0  # rounds won in a row now or, below 0, lost
    best_run: int = 0
    worst_run: int = 0
    high_cents: int = 0
    low_cents: int = 0
    best_rise_cents: int = 0
    worst_fall_cents: int = 0
    bankroll: Curve = field(default_factory=Curve)
    decisions: int = 0  # those that the chart covers
    by_the_chart: int = 0  # as a count changes it, for a player who kept one
    counted: bool = False  # in any game
    by_the_chart_so_far: Curve = field(default_factory=Curve)
    errors: dict[str, int] = {}  # by cell, such as "hard 16 vs T", or "insurance"

    def add(self, seat: SeatRecord) -> None:
        self.rounds += 1
        self.hands += len(seat.hands)
        self.splits += len(seat.hands) - seat.spots
        for hand in seat.hands:
            self.bet_cents += hand.bet_cents
            self.doubles += hand.doubled
            if hand.net_cents > 0:
                self.wins += 1
                self.blackjacks += hand.result == "blackjack"
                self.charlies += hand.result == "charlie"
            elif hand.result != "push":  # a lost hand nets 0 where its stake was given back
                self.losses += 1
                self.busts += hand.result == "bust"
                self.surrenders += hand.result == "surrender"
            else:
                self.pushes += 1
        if seat.insurance_cents:
            self.insurance_taken += 1
            self.insurance_won += seat.insurance_net_cents > 0
            self.insurance_net_cents += seat.insurance_net_cents
        if seat.net_cents:
            self._follow_runs(seat.net_cents)
        self.bankroll.add(self.rounds, self.net_cents)

    def grade(self, plays: tuple[str, ...], marks: Marks) -> None:
        for play in plays:
            self.decisions += 1
            if cell := marks[play]:
                self.errors[cell] = self.errors.get(cell, 0) + 1
            else:
                self.by_the_chart += 1
            self.by_the_chart_so_far.add(self.decisions, self.by_the_chart)

    def _follow_runs(self, gain: int) -> None:
        # Comparisons, not min and max: this runs for every round of every log.
        net = self.net_cents = self.net_cents + gain
        if gain > 0:
            run = self.run = self.run + 1 if self.run > 0 else 1
            if run > self.best_run:
                self.best_run = run
            if net > self.high_cents:
                self.high_cents = net
            if net - self.low_cents > self.best_rise_cents:
                self.best_rise_cents = net - self.low_cents
        else:
            run = self.run = self.run - 1 if self.run < 0 else -1
            if -run > self.worst_run:
                self.worst_run = -run
            if net < self.low_cents:
                self.low_cents = net
            if self.high_cents - net > self.worst_fall_cents:
                self.worst_fall_cents = self.high_cents - net


class Tally:
    """Names that differ only in letter case are one player."""

    def __init__(self) -> None:
        self._by_key: dict[str, PlayerRecord] = {}
        self._by_name: dict[str, PlayerRecord] = {}

    @property
    def players(self) -> list[PlayerRecord]:
        return list(self._by_key.values())

    def record_of(self, name: str) -> PlayerRecord:
        self._by_name[name] = self._by_key.setdefault(name_key(name), PlayerRecord(name))
        return self._by_name[name]

    def add(self, played: RoundRecord, marks_for: Callable[[str], Marks | None] | None = None) -> None:
        """`marks_for` gives the marks of a standard, or None where its plays cannot be told from a note."""
        for seat in played.seats:
            record = self._by_name.get(seat.name) or self.record_of(seat.name)
            record.add(seat)
            if marks_for and (marks := marks_for(seat.standard)) is not None:
                if marks.system:
                    record.counted = True
                record.grade(seat.plays, marks)


def tally_logs(logs: LogFolder, paths: Sequence[Path], progress: OnProgress | None = None) -> Tally:
    logs.read(paths, partial(tally_log, tally := Tally()), progress)
    return tally


def tally_log(tally: Tally, reader: LogReader) -> None:
    @cache
    def marks_for(kind: str) -> Marks | None:
        standard = logged_standard(reader, kind)
        return None if standard.name == "perfect" else _marks_under(reader.header.rules, standard.system)

    for player in reader.header.players:
        tally.record_of(player.name)
    for played in _rounds(reader):
        try:
            tally.add(played, marks_for)
        except (KeyError, ValueError):
            raise reader.damaged("a play on this line is not one of this game's.") from None


_marks_under = lru_cache(maxsize=64)(Marks)


def _rounds(reader: LogReader) -> Iterator[RoundRecord]:
    header = reader.header
    kinds = {first_standard(header, name) for name in ("", *header.bots)}
    if header.version == 1 and any(kind.startswith(("counter", "perfect")) for kind in kinds):
        # Its plays were noted with no standard and no count, which only a rerun can give.
        return (entry.outcome for entry, _ in Rerun(reader).entries() if entry.outcome)
    return map(attrgetter("outcome"), reader.outcomes())
