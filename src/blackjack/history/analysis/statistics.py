"""Each player's record, added up round by round in a fixed amount of memory."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate
from operator import attrgetter, not_
from pathlib import Path
from typing import Final

from msgspec import Struct, field

from blackjack.counting.systems import System
from blackjack.engine import Result, Rules
from blackjack.engine.cards import RANK_VALUE
from blackjack.engine.players import name_key
from blackjack.history.folder import LogFolder
from blackjack.history.reading import LogReader, OnProgress
from blackjack.history.records import RoundRecord, SeatRecord
from blackjack.history.rerun import Rerun, first_standard, logged_standard
from blackjack.odds.chart.cells import ACTION, look_up, rows_of
from blackjack.odds.chart.stored import stored_chart

_MOST_POINTS: Final = 400
_ROUNDS_AT_ONCE: Final = 500


class Curve(Struct):
    """A figure after every `stride` rounds, from round 0. The stride doubles as the rounds grow."""

    stride: int = 1
    points: list[float] = field(default_factory=lambda: [0])

    def add(self, rounds: int, value: float) -> None:
        if rounds % self.stride == 0:
            self.points.append(value)
            if len(self.points) > _MOST_POINTS:
                self.stride, self.points = 2 * self.stride, self.points[::2]

    def extend(self, rounds: int, values: Sequence[float]) -> None:
        """`values` are the figures from that round on."""
        while (due := len(self.points) * self.stride) < rounds + len(values):
            self.add(due, values[due - rounds])

    def xy(self, rounds: int, last: float) -> tuple[list[float], list[float]]:
        """The points to plot, ending on the figure as it is now."""
        return [*range(0, len(self.points) * self.stride, self.stride), rounds], [*self.points, last]


class Marks:
    """For each play in a log, the cell that it got wrong, or nothing."""

    def __init__(self, rules: Rules, system: System | None) -> None:
        self._rules, self.system = rules, system
        self.known: dict[str, str] = {}

    def learn(self, play: str) -> str:
        note, _, count = play.partition(" at ")
        cells = stored_chart(self._rules).cells
        if self.system:
            from blackjack.counting.indexes import CountedChart, indexes_for  # loads Numba

            indexes = indexes_for(self._rules, self.system)
            cells = CountedChart(cells, indexes, int(count))
        match note.split():
            case ["insure" | "decline" as taken, *upcard]:
                insures = bool(self.system) and indexes.insures(RANK_VALUE["".join(upcard)], int(count))
                return self.known.setdefault(play, "insurance" * (insures != (taken == "insure")))
            case [kind, held, column, letters, taken]:
                total, _, cards = held.partition("/")
                hand = (int(total), kind == "soft", [ACTION[letter] for letter in letters], int(cards or 0))
                wrong = look_up(cells, column, *hand) != ACTION[taken]
                return self.known.setdefault(play, f"{rows_of(*hand)[0]} vs {column}" * wrong)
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

    def count_hands(self, won: list[Result], others: list[Result], spots: int) -> None:
        self.hands += len(won) + len(others)
        self.splits += len(won) + len(others) - spots
        self.wins += len(won)
        self.blackjacks += won.count("blackjack")
        self.charlies += won.count("charlie")
        pushes = others.count("push")  # a lost hand too nets 0, where its stake was given back
        self.pushes += pushes
        self.losses += len(others) - pushes
        self.busts += others.count("bust")
        self.surrenders += others.count("surrender")

    def count_rounds(self, gains: Sequence[int]) -> None:
        self.bankroll.extend(self.rounds, list(accumulate(gains, initial=self.net_cents)))
        self.rounds += len(gains)
        self._follow_runs(gains)

    def grade(self, marks: Sequence[str]) -> None:
        """From the `Marks` of some plays."""
        right = list(accumulate(map(not_, marks), initial=self.by_the_chart))
        self.by_the_chart_so_far.extend(self.decisions, right)
        self.decisions, self.by_the_chart = self.decisions + len(marks), right[-1]
        errors = self.errors
        for cell in filter(None, marks):
            errors[cell] = errors.get(cell, 0) + 1

    def _follow_runs(self, gains: Sequence[int]) -> None:
        # Comparisons, not min and max: this runs for every round of every log.
        net, run = self.net_cents, self.run
        for gain in gains:
            net += gain
            if gain > 0:
                run = run + 1 if run > 0 else 1
                if run > self.best_run:
                    self.best_run = run
                if net > self.high_cents:
                    self.high_cents = net
                if net - self.low_cents > self.best_rise_cents:
                    self.best_rise_cents = net - self.low_cents
            elif gain < 0:
                run = run - 1 if run < 0 else -1
                if -run > self.worst_run:
                    self.worst_run = -run
                if net < self.low_cents:
                    self.low_cents = net
                if self.high_cents - net > self.worst_fall_cents:
                    self.worst_fall_cents = self.high_cents - net
        self.net_cents, self.run = net, run


class _Sheet:
    """Notes on a player's latest rounds. Adding up many at once is twice as fast as one by one."""

    def __init__(self, name: str) -> None:
        self.record = PlayerRecord(name)
        self._clear()

    def _clear(self) -> None:
        self.gains: list[int] = []
        self.won: list[Result] = []
        self.others: list[Result] = []
        self.marks: list[str] = []
        self.spots = self.bet_cents = 0

    def note(self, seat: SeatRecord, marks: Marks | None) -> None:
        self.gains.append(seat.net_cents)
        self.spots += seat.spots
        for hand in seat.hands:
            self.bet_cents += hand.bet_cents
            (self.won if hand.net_cents > 0 else self.others).append(hand.result)
            if hand.doubled:
                self.record.doubles += 1
        if seat.insurance_cents:
            self.record.insurance_taken += 1
            self.record.insurance_won += seat.insurance_net_cents > 0
            self.record.insurance_net_cents += seat.insurance_net_cents
        if marks is not None:
            if marks.system:
                self.record.counted = True
            for play in seat.plays:
                try:
                    self.marks.append(marks.known[play])
                except KeyError:
                    self.marks.append(marks.learn(play))

    def add_up(self) -> PlayerRecord:
        if self.gains:
            self.record.bet_cents += self.bet_cents
            self.record.count_hands(self.won, self.others, self.spots)
            self.record.count_rounds(self.gains)
            self.record.grade(self.marks)
            self._clear()
        return self.record


class Tally:
    """Names that differ only in letter case are one player."""

    def __init__(self) -> None:
        self._by_key: dict[str, _Sheet] = {}
        self._by_name: dict[str, _Sheet] = {}
        self._rounds = 0

    @property
    def players(self) -> list[PlayerRecord]:
        return [sheet.add_up() for sheet in self._by_key.values()]

    def enter(self, name: str) -> None:
        """Lists a player, who may have had no round."""
        if name not in self._by_name:
            self._sheet_of(name)

    def add(self, played: RoundRecord, marks_for: Callable[[str], Marks | None] | None = None) -> None:
        """`marks_for` gives the marks of a standard, or None where its plays cannot be told from a note."""
        standard, marks = None, None
        for seat in played.seats:
            if seat.standard != standard and marks_for:
                marks = marks_for(standard := seat.standard)
            (self._by_name.get(seat.name) or self._sheet_of(seat.name)).note(seat, marks)
        self._rounds += 1
        if self._rounds % _ROUNDS_AT_ONCE == 0:
            for sheet in self._by_key.values():
                sheet.add_up()

    def _sheet_of(self, name: str) -> _Sheet:
        self._by_name[name] = self._by_key.setdefault(name_key(name), _Sheet(name))
        return self._by_name[name]


def tally_logs(logs: LogFolder, paths: Sequence[Path], progress: OnProgress | None = None) -> Tally:
    logs.read(paths, partial(tally_log, tally := Tally()), progress)
    return tally


def tally_log(tally: Tally, reader: LogReader) -> None:
    @cache
    def marks_for(kind: str) -> Marks | None:
        standard = logged_standard(reader, kind)
        return None if standard.name == "perfect" else _marks_under(reader.header.rules, standard.system)

    for player in reader.header.players:
        tally.enter(player.name)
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
