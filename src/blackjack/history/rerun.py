"""Plays a log again on the engine, with the cards that the log names, and checks that they agree."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cache
from typing import Final

import msgspec
from msgspec.structs import replace

from blackjack.engine import Command, Event, Frame, Refused, Start, Table, View
from blackjack.engine.cards import Card
from blackjack.engine.events import TableClosed
from blackjack.engine.shuffling import Shuffler
from blackjack.history.reading import LogReader
from blackjack.history.recorder import RoundRecorder
from blackjack.history.records import Entry, Header, RoundRecord
from blackjack.strategies.judging import CHART, Standard, load_standard, standard_or_chart

_ROUNDS_BETWEEN_COPIES: Final = 200
_GRADING: Final = ("plays", "standard", "bets")


class Tape:
    """The shuffles of one game: those on record, and then any that `live` makes."""

    def __init__(self, live: Shuffler | None = None) -> None:
        self.live = live
        self.recorded: dict[int, str] = {}
        self.used = 0
        self._fresh: list[str] = []

    def __call__(self, cards: Sequence[Card], number: int) -> Sequence[Card]:
        self.used = number + 1
        if self.live:
            order = self.live(cards, number)
            self._fresh.append(" ".join(order))
            return order
        order = self.recorded.get(number, "").split()
        if sorted(order) != sorted(cards):
            raise Refused("bad_card", "The shuffle on record is missing or holds the wrong cards.")
        return order

    def __deepcopy__(self, _memo: object) -> "Tape":
        return self  # copies of a table share their tape

    def take_fresh(self) -> tuple[str, ...]:
        fresh, self._fresh = tuple(self._fresh), []
        return fresh


def first_standard(header: Header, name: str) -> str:
    """What a player was held to as the game began: a bot to its own kind, and people to the count kept."""
    if name in header.bots:
        return header.bots[name]
    system = header.aids.get("count") or ("hi-lo" if header.aids.get("quiz") else None)
    return f"counter:{system}" if system else "chart"


def logged_standard(reader: LogReader, kind: str) -> Standard:
    """The chart stands in for a counting system whose file has gone, with a notice."""
    try:
        return load_standard(kind)
    except Refused as refusal:
        reader.notice = f"{reader.notice} {refusal} The chart stands in for it.".lstrip()
        return CHART


def _holds(ours: object, stored: object) -> bool:
    """Whether all that a log says is so. Fields that were added after it was written are not its concern,
    and how its plays are to be graded is not the rules'."""
    if isinstance(stored, dict) and isinstance(ours, dict):
        return all(_holds(ours.get(key), value) for key, value in stored.items() if key not in _GRADING)
    if isinstance(stored, list) and isinstance(ours, list | tuple):
        return len(ours) == len(stored) and all(map(_holds, ours, stored))
    return ours == stored


def _names_a_standard(outcome: RoundRecord) -> bool:
    return any(seat.standard != "chart" for seat in outcome.seats)


class Rerun:
    def __init__(self, reader: LogReader, keep_shuffles: bool = False) -> None:
        header = reader.header
        self.reader = reader
        self.tape = Tape()
        self._keep_shuffles = keep_shuffles
        self._load(header.shuffles)
        try:
            self.table = Table(
                header.rules, header.players, shuffler=self.tape, step=header.step, match=header.match
            )
        except Refused as refusal:
            raise reader.damaged(refusal.message) from None
        self.recorder = RoundRecorder(self.table)
        self.recorder.standard_of = cache(lambda name: standard_or_chart(first_standard(header, name)))

    def entries(self) -> Iterator[tuple[Entry, View | None]]:
        """Gives each entry once it is checked, with the view from before it if it is a start or a turn."""
        for entry in self.reader.entries():
            view = self.table.view() if isinstance(entry.command, Start) else None
            yield self._carry_out(entry), view or self.recorder.seen

    def _carry_out(self, entry: Entry) -> Entry:
        self._load(entry.shuffles)
        self.recorder.before()
        try:
            happened = self.table.do(entry.command)
        except Refused as refusal:
            raise self.reader.damaged(f"the table refuses this line. {refusal}") from None
        outcome = self.recorder.after(entry.command, happened, entry.timed_out)
        if (happened, outcome) != (entry.events, entry.outcome):
            stored = msgspec.json.decode(self.reader.text)
            if not _holds(
                msgspec.to_builtins((happened, outcome)), [stored["events"], stored.get("outcome")]
            ):
                raise self.reader.damaged("the rules give another result than this line.")
        # A version 1 round names no standard, so it gets those that the game began with.
        if entry.outcome and self.reader.header.version == 1 and not _names_a_standard(entry.outcome):
            return replace(entry, outcome=outcome)
        return entry

    def _load(self, shuffles: Sequence[str]) -> None:
        if shuffles:
            if not self._keep_shuffles:
                self.tape.recorded.clear()
            self.tape.recorded.update(enumerate(shuffles, start=self.tape.used))


class Replay:
    """A whole game, checked, whose rounds can be had in any order. Round 0 is what came before the first."""

    def __init__(self, reader: LogReader) -> None:
        rerun = Rerun(reader, keep_shuffles=True)
        self.opening: View = rerun.table.view()
        self._commands: list[list[Command]] = [[]]
        self._copies = [deepcopy(rerun.table)]
        with reader.up_to_damage():
            for entry, _ in rerun.entries():
                if isinstance(entry.command, Start) and not isinstance(entry.events[-1], TableClosed):
                    self._commands.append([])
                self._commands[-1].append(entry.command)
        self._table, self._next_round = deepcopy(self._copies[0]), 0

    @property
    def last_view(self) -> View:
        self.events(self.rounds)
        return self._table.view()

    @property
    def rounds(self) -> int:
        return len(self._commands) - 1

    def frames(self, number: int) -> list[Frame]:
        """From the start of a round to the start of the next."""
        return [frame for command in self._go_to(number) for frame in self._table.frames(command)]

    def events(self, number: int) -> list[Event]:
        """Those of `frames`, without the cost of their views."""
        return [event for command in self._go_to(number) for event in self._table.do(command)]

    def _go_to(self, number: int) -> list[Command]:
        """Sets the table as it was before that round, and gives the round's commands."""
        copy = min(number // _ROUNDS_BETWEEN_COPIES, len(self._copies) - 1)
        if not copy * _ROUNDS_BETWEEN_COPIES <= self._next_round <= number:
            self._table, self._next_round = deepcopy(self._copies[copy]), copy * _ROUNDS_BETWEEN_COPIES
        while self._next_round < number:
            for command in self._take_round():
                self._table.do(command)
        return self._take_round()

    def _take_round(self) -> list[Command]:
        if self._next_round == len(self._copies) * _ROUNDS_BETWEEN_COPIES:
            self._copies.append(deepcopy(self._table))
        self._next_round += 1
        return self._commands[self._next_round - 1]
