"""A game in progress, with its log: the one thing that every front end drives."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

from blackjack.counting.bet_grades import BetJudge
from blackjack.engine import (
    Buy,
    Close,
    Command,
    Event,
    Frame,
    Leave,
    Match,
    Player,
    Refused,
    Rules,
    SeatView,
    Table,
    View,
)
from blackjack.engine.laws import may_play
from blackjack.engine.money import CHIP, MAX_MONEY
from blackjack.engine.players import name_key
from blackjack.engine.shuffling import random_shuffler, stacked
from blackjack.history.analysis.statistics import Tally
from blackjack.history.analysis.story import Story
from blackjack.history.game_log import GameLog
from blackjack.history.naming import new_log_path
from blackjack.history.reading import Damaged, LogReader, shown_path
from blackjack.history.recorder import RoundRecorder
from blackjack.history.records import Entry, Header
from blackjack.history.rerun import Rerun, Tape
from blackjack.history.writing import LogWriter
from blackjack.strategies.bots import Bot, usual_buy_in
from blackjack.strategies.harness import Harness, idle_command
from blackjack.strategies.judging import CHART, Standard, load_standard, standard_or_chart
from blackjack.strategies.kinds import runs_a_file
from blackjack.strategies.loading import load_bot, load_bot_again

KEYS_KEPT: Final = 1000


class Game:
    """Each command is on disk when `do` returns, unless `log.problem` then says why not. What is not on
    disk is kept and written as soon as it can be, and may be shown only after `log.fall_behind()`.

    A command is `timed_out` where the table gives it for a player who did not answer. Its `key` is logged
    with it, and the last ones are in `keys`, after a resume too.
    """

    def __init__(
        self,
        table: Table,
        tape: Tape,
        recorder: RoundRecorder,
        tally: Tally,
        story: Story,
        log: LogWriter | None,
        bots: Iterable[Harness],
        notice: str = "",
    ) -> None:
        self._table, self._tape, self._recorder = table, tape, recorder
        self.log = GameLog(log)
        self.bots = {harness.name: harness for harness in bots}
        self.tally, self.story = tally, story
        self.notice = notice
        self.keys: deque[str] = deque(maxlen=KEYS_KEPT)
        self._told: set[str] = set()
        self.standard = CHART  # what the people without a plan are held to
        self._standards = {name: standard_or_chart(each.kind) for name, each in self.bots.items()}
        self.bet_judges = recorder.bet_judges
        recorder.standard_of = self.standard_of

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
        again: bool = False,
        follows: Path | None = None,
        match: Match | None = None,
    ) -> "Game":
        """`bots` gives the kind of each player that is a bot, by name. One that cannot be loaded is refused
        or, where the same table is opened `again`, leaves. `follows` is then the log of the game before."""
        kinds = dict(bots or {})
        harnesses = [(load_bot_again if again else load_bot)(name, kind) for name, kind in kinds.items()]
        for kind in () if again else kinds.values():
            load_standard(kind).check(rules)
        tape = Tape(stacked(stack, random_shuffler(seed)))
        table = Table(rules, players, shuffler=tape, step=step, match=match)
        shuffles, log = tape.take_fresh(), None
        if log_folder:
            seated = tuple(Player(seat.name, seat.money_cents) for seat in table.view().seats)
            log = LogWriter(new_log_path(log_folder), follows)
            log.add(
                Header(
                    time=_now(),
                    rules=rules,
                    players=seated,
                    bots=kinds,
                    aids=dict(aids or {}),
                    match=match,
                    seed=seed,
                    step=step,
                    shuffles=shuffles,
                )
            )
        return cls(table, tape, RoundRecorder(table), Tally(), Story(kinds), log, harnesses)

    @classmethod
    def resume(cls, path: Path, trusted: bool = True) -> "Game":
        """A log that is not `trusted` is refused if one of its bots would run a Python file."""
        log, tally, keys = LogWriter(path), Tally(), deque[str](maxlen=KEYS_KEPT)
        try:
            log.lock()  # before reading, so that nothing can be added behind us
            if (reader := LogReader(path)).cut_short:
                advice = "Resuming would undo rounds and deal their cards again. `replay` shows it."
                raise Refused("bad_file", f"{reader.notice} {advice}")
            rerun, story = Rerun(reader), Story(reader.header.bots)
            for entry, _ in rerun.entries():
                if entry.key:
                    keys.append(entry.key)
                if entry.outcome:
                    tally.add(entry.outcome)
                    story.add(entry.outcome)
            if rerun.table.phase == "closed":
                raise Refused("wrong_phase", f"{shown_path(path)} is a finished game. `replay` shows it.")
            kinds = reader.header.bots
            if not trusted and (kind := next(filter(runs_a_file, kinds.values()), None)):
                advice = "If you trust that file, resume with --log-dir and the log's folder."
                raise Refused(
                    "bad_file", f"This log is from elsewhere, and its bot would run {kind!r}. {advice}"
                )
            # A bot that has left is never asked again, so its file is not needed.
            seated = {seat.name for seat in rerun.table.view().seats if seat.seated}
            harnesses = [
                load_bot_again(name, kind) if name in seated else Harness(name, Bot(), kind)
                for name, kind in kinds.items()
            ]
            log.go_on_from(reader.size, reader.crc)
        except (Refused, OSError) as error:
            log.close()
            raise error if isinstance(error, Refused) else Damaged(path, 0, f"{error.strerror}.") from None
        notices = [reader.notice] + [
            f"{each.name} will leave, unless you quit and mend this first. {each.fault}"
            for each in harnesses
            if each.fault
        ]
        rerun.tape.live = random_shuffler(reader.header.seed)
        game = cls(
            rerun.table,
            rerun.tape,
            rerun.recorder,
            tally,
            story,
            log,
            harnesses,
            " ".join(filter(None, notices)),
        )
        game.keys = keys
        return game

    @property
    def log_path(self) -> Path | None:
        return self.log.path

    def standard_of(self, name: str) -> Standard:
        return self._standards.get(name, self.standard)

    def hold_to(self, name: str, standard: Standard, judge: BetJudge) -> None:
        """From now on this person plays by their plan's count, and their bets are graded."""
        self._standards[name], self.bet_judges[name] = standard, judge

    def close_log(self) -> str:
        """Gives a sentence if the log stays cut short."""
        return self.log.close(game_over=self._table.phase == "closed")

    def view(self) -> View:
        return self._table.view()

    def do(self, command: Command, timed_out: bool = False, key: str = "") -> tuple[Event, ...]:
        self._recorder.before()
        happened = self._table.do(command)
        self._record(command, happened, timed_out, key)
        return happened

    def frames(self, command: Command, timed_out: bool = False, key: str = "") -> tuple[Frame, ...]:
        self._recorder.before()
        frames = self._table.frames(command)
        self._record(command, [frame.event for frame in frames], timed_out, key)
        return frames

    def people(self, view: View) -> list[int]:
        """The seats in which a person sits."""
        return [at for at, seat in enumerate(view.seats) if seat.seated and seat.name not in self.bots]

    def buy_in(self) -> None:
        """Each person with a wallet buys the usual chips, to be ready for the first round."""
        for number in self.people(view := self.view()):
            if money := view.seats[number].money_cents:
                self.do(Buy(number, usual_buy_in(view.rules, money)))

    def ending_command(self, view: View) -> Command:
        """The next step to end the game now. A lone person who stops a match against bots has resigned."""
        if view.phase != "between":
            command = idle_command(view, view.turn.seat if view.turn else view.to_bet[0])
            assert command is not None
            return command
        people = self.people(view)
        return Leave(people[0]) if view.match and not view.match.over and len(people) == 1 else Close()

    def put_away(self, only: Sequence[str] | None = None) -> None:
        """Ends the game for good, or for `only` those people. Hands that are open stand."""
        while (view := self.view()).phase not in ("between", "closed"):
            self.do(self.ending_command(view), timed_out=True)
        for number in self.people(view) if only is not None else ():
            if name_key(view.seats[number].name) in map(name_key, only or ()):
                self.do(Leave(number))
        while (view := self.view()).phase != "closed" and (only is None or not self.people(view)):
            self.do(self.ending_command(view))

    def bot_to_move(self, view: View) -> int | None:
        """The seat of a bot that the table is waiting for."""
        waiting: Iterable[int] = (view.turn.seat,) if view.turn else view.to_bet
        if view.phase == "between":
            seated = [at for at, seat in enumerate(view.seats) if seat.seated]
            if self.people_are_out(view):
                waiting = seated
            else:
                waiting = view.to_bet[:1] if view.match else (at for at in seated if not view.seats[at].ready)
        return next((at for at in waiting if view.seats[at].name in self.bots), None)

    def bot_command(self, view: View, seat: int) -> Command:
        """May take a while, but not for ever, and is safe to call off the front end's thread."""
        if view.phase == "between" and self.people_are_out(view):
            return Close()
        return self.bots[view.seats[seat].name].command(view, seat)

    def people_are_out(self, view: View) -> bool:
        """Bots do not play on by themselves, once everyone has left or is about to be put out."""

        def is_out(seat: SeatView) -> bool:
            past_the_cashier = seat.ready or bool(view.match)
            return not seat.seated or (past_the_cashier and not may_play(view.rules, seat.chips_cents))

        people = [each for each in (*view.seats, *view.former) if each.name not in self.bots]
        return bool(people) and all(map(is_out, people))

    def take_bot_faults(self) -> list[str]:
        """Why bots have been removed, each reason once."""
        faulty = [each for each in self.bots.values() if each.fault and each.name not in self._told]
        self._told.update(each.name for each in faulty)
        return [f"{each.name} is removed. {each.fault}" for each in faulty]

    def _record(self, command: Command, happened: Sequence[Event], timed_out: bool, key: str) -> None:
        if key:
            self.keys.append(key)
        shuffles, outcome = self._tape.take_fresh(), self._recorder.after(command, happened, timed_out)
        if outcome:
            self.tally.add(outcome)
            self.story.add(outcome)
        if self.log.path:
            entry = Entry(
                time=_now(),
                command=command,
                timed_out=timed_out,
                key=key,
                shuffles=shuffles,
                events=tuple(happened),
                outcome=outcome,
            )
            self.log.write(entry)


def _now() -> datetime:
    return datetime.now(UTC)


def usual_money(rules: Rules) -> int:
    """The wallet that is suggested to a new player: a hundred minimum bets."""
    return min(100 * rules.min_bet * CHIP, MAX_MONEY)
