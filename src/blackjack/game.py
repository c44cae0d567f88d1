"""A game in progress, with its log: the one thing that every front end drives."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from blackjack.engine import Command, Event, Frame, Leave, Player, Refused, Rules, Table, View
from blackjack.engine.money import CHIP, MAX_MONEY
from blackjack.engine.shuffling import random_shuffler, stacked
from blackjack.history.reading import Damaged, LogReader, shown_path
from blackjack.history.records import Entry, Header
from blackjack.history.rerun import Rerun, Tape
from blackjack.history.scribe import Scribe
from blackjack.history.tally import Tally
from blackjack.history.writing import LogWriter
from blackjack.strategies.seating import Harness, make_bot, runs_a_file


class Game:
    """Each command is on disk when `do` returns, unless `log_problem` then says why not."""

    def __init__(
        self,
        table: Table,
        tape: Tape,
        scribe: Scribe,
        tally: Tally,
        log: LogWriter | None,
        bots: Iterable[Harness],
        notice: str = "",
    ) -> None:
        self._table, self._tape, self._scribe, self._log = table, tape, scribe, log
        self.bots = {harness.name: harness for harness in bots}
        self.tally = tally
        self.notice = notice
        self._told: set[str] = set()
        self.log_problem = ""
        self.save()

    @classmethod
    def new(
        cls,
        rules: Rules,
        players: Iterable[Player],
        *,
        seed: int | None = None,
        stack: Iterable[str] = (),
        step: int = 0,
        log_folder: Path | None = None,
        bots: Mapping[str, str] | None = None,
        aids: Mapping[str, str | int | None] | None = None,
    ) -> "Game":
        """`bots` gives the kind of each player that is a bot, by name."""
        kinds = dict(bots or {})
        harnesses = [Harness(name, make_bot(kind), kind) for name, kind in kinds.items()]
        tape = Tape(stacked(stack, random_shuffler(seed)))
        table = Table(rules, players, shuffler=tape, step=step)
        shuffles, log = tape.take_fresh(), None
        if log_folder:
            seated = tuple(Player(seat.name, seat.money_cents) for seat in table.view().seats)
            log = LogWriter.new(log_folder)
            log.add(
                Header(
                    time=_now(),
                    rules=rules,
                    players=seated,
                    bots=kinds,
                    aids=dict(aids or {}),
                    seed=seed,
                    step=step,
                    shuffles=shuffles,
                )
            )
        return cls(table, tape, Scribe(table), Tally(), log, harnesses)

    @classmethod
    def resume(cls, path: Path, trusted: bool = True) -> "Game":
        """A log that is not `trusted` is refused if one of its bots would run a Python file."""
        log, tally = LogWriter(path), Tally()
        try:
            log.lock()  # before reading, so that nothing can be added behind us
            rerun = Rerun(reader := LogReader(path))
            for entry, _ in rerun.entries():
                if entry.outcome:
                    tally.add(entry.outcome)
            if rerun.table.phase == "closed":
                raise Refused("wrong_phase", f"{shown_path(path)} is a finished game. `replay` shows it.")
            # A bot that has left is never asked again, so its file is not needed.
            seated = {seat.name for seat in rerun.table.view().seats if seat.seated}
            kinds = {name: kind if name in seated else "dealer" for name, kind in reader.header.bots.items()}
            if not trusted and (kind := next(filter(runs_a_file, kinds.values()), None)):
                advice = "If you trust that file, resume with --log-dir and the log's folder."
                raise Refused(
                    "bad_file", f"This log is from elsewhere, and its bot would run {kind!r}. {advice}"
                )
            harnesses = [Harness(name, make_bot(kind), kind) for name, kind in kinds.items()]
            log.go_on_from(reader.size, reader.crc)
        except (Refused, OSError) as error:
            log.close()
            raise error if isinstance(error, Refused) else Damaged(path, 0, f"{error.strerror}.") from None
        rerun.tape.live = random_shuffler(reader.header.seed)
        return cls(rerun.table, rerun.tape, rerun.scribe, tally, log, harnesses, reader.notice)

    @property
    def log_path(self) -> Path | None:
        return self._log.path if self._log else None

    def view(self) -> View:
        return self._table.view()

    def do(self, command: Command) -> tuple[Event, ...]:
        self._scribe.before()
        happened = self._table.do(command)
        self._record(command, happened)
        return happened

    def frames(self, command: Command) -> tuple[Frame, ...]:
        self._scribe.before()
        frames = self._table.frames(command)
        self._record(command, [frame.event for frame in frames])
        return frames

    def people(self, view: View) -> list[int]:
        """The seats in which a person sits."""
        return [at for at, seat in enumerate(view.seats) if seat.seated and seat.name not in self.bots]

    def bot_to_move(self, view: View) -> int | None:
        """The seat of a bot that the table is waiting for."""
        waiting: Iterable[int] = (view.turn.seat,) if view.turn else view.to_bet
        if view.phase == "between":
            leaving = self._people_have_left(view)
            waiting = (
                at for at, seat in enumerate(view.seats) if seat.seated and (leaving or not seat.ready)
            )
        return next((at for at in waiting if view.seats[at].name in self.bots), None)

    def bot_command(self, view: View, seat: int) -> Command:
        """May take a while, and is safe to call off the front end's thread."""
        if view.phase == "between" and self._people_have_left(view):
            return Leave(seat)
        return self.bots[view.seats[seat].name].command(view, seat)

    def _people_have_left(self, view: View) -> bool:
        people = [each.seated for each in (*view.seats, *view.former) if each.name not in self.bots]
        return bool(people) and not any(people)

    def take_bot_faults(self) -> list[str]:
        """Why bots have been removed, each reason once."""
        faulty = [each for each in self.bots.values() if each.fault and each.name not in self._told]
        self._told.update(each.name for each in faulty)
        return [f"{each.name} is removed. {each.fault}" for each in faulty]

    def save(self) -> None:
        """Puts on disk whatever is not there yet."""
        self.log_problem = ""
        if self._log:
            try:
                self._log.save()
            except OSError as error:
                where = shown_path(self._log.path.parent)
                self.log_problem = f"The log cannot be written in {where}: {error.strerror}."

    def stop_logging(self) -> None:
        """Lets go of the log, which stays as it was last saved."""
        if self._log:
            self._log.close(for_good=self._table.phase == "closed" and not self.log_problem)
        self._log, self.log_problem = None, ""

    def _record(self, command: Command, happened: Sequence[Event]) -> None:
        shuffles, outcome = self._tape.take_fresh(), self._scribe.after(command, happened)
        if outcome:
            self.tally.add(outcome)
        if self._log:
            entry = Entry(
                time=_now(), command=command, shuffles=shuffles, events=tuple(happened), outcome=outcome
            )
            self._log.add(entry)
            self.save()


def _now() -> datetime:
    return datetime.now(UTC)


def usual_money(rules: Rules) -> int:
    """The wallet that is suggested to a new player: a hundred minimum bets."""
    return min(100 * rules.min_bet * CHIP, MAX_MONEY)
