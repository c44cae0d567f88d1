"""A game in progress, with its log: the one thing that every front end drives."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from blackjack.engine import Command, Event, Frame, Player, Refused, Rules, Table, View
from blackjack.engine.money import CHIP, MAX_MONEY
from blackjack.engine.shuffling import random_shuffler, stacked
from blackjack.history.reading import Damaged, LogReader, shown_path
from blackjack.history.records import Entry, Header
from blackjack.history.rerun import Rerun, Tape, outcome_of
from blackjack.history.tally import Tally
from blackjack.history.writing import LogWriter


class Game:
    """Each command is on disk when `do` returns, unless `log_problem` then says why not."""

    def __init__(
        self, table: Table, tape: Tape, tally: Tally, log: LogWriter | None, notice: str = ""
    ) -> None:
        self._table, self._tape, self._log = table, tape, log
        self.tally = tally
        self.notice = notice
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
    ) -> "Game":
        tape = Tape(stacked(stack, random_shuffler(seed)))
        table = Table(rules, players, shuffler=tape, step=step)
        shuffles, log = tape.take_fresh(), None
        if log_folder:
            seated = tuple(Player(seat.name, seat.money_cents) for seat in table.view().seats)
            log = LogWriter.new(log_folder)
            log.add(Header(time=_now(), rules=rules, players=seated, seed=seed, step=step, shuffles=shuffles))
        return cls(table, tape, Tally(), log)

    @classmethod
    def resume(cls, path: Path) -> "Game":
        log, tally = LogWriter(path), Tally()
        try:
            log.lock()  # before reading, so that nothing can be added behind us
            rerun = Rerun(reader := LogReader(path))
            for entry in rerun.entries():
                if entry.outcome:
                    tally.add(entry.outcome)
            if rerun.table.phase == "closed":
                raise Refused("wrong_phase", f"{shown_path(path)} is a finished game. `replay` shows it.")
            log.go_on_from(reader.size, reader.crc)
        except (Refused, OSError) as error:
            log.close()
            raise error if isinstance(error, Refused) else Damaged(path, 0, f"{error.strerror}.") from None
        rerun.tape.live = random_shuffler(reader.header.seed)
        return cls(rerun.table, rerun.tape, tally, log, reader.notice)

    @property
    def log_path(self) -> Path | None:
        return self._log.path if self._log else None

    def view(self) -> View:
        return self._table.view()

    def do(self, command: Command) -> tuple[Event, ...]:
        happened = self._table.do(command)
        self._record(command, happened)
        return happened

    def frames(self, command: Command) -> tuple[Frame, ...]:
        frames = self._table.frames(command)
        self._record(command, [frame.event for frame in frames])
        return frames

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
        shuffles, outcome = self._tape.take_fresh(), outcome_of(self._table, happened)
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


def usual_buy_in(rules: Rules, money_cents: int) -> int:
    """The purchase that is suggested at the cashier: fifty minimum bets."""
    return min(50 * rules.min_bet * CHIP, money_cents)
