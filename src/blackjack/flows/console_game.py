"""A game as one console plays it."""

from collections.abc import Callable
from functools import partial
from typing import Final

from msgspec import Struct

from blackjack.engine import Command, Frame, View
from blackjack.flows.steps import Alarm, Flow, Option, Question, Show, Stopped, Wait, ask, choose, work
from blackjack.game import Game
from blackjack.history.folder import LogFolder
from blackjack.settings import Aids
from blackjack.text.glyphs import CardStyle
from blackjack.text.lines import Say

_PLAY_ON: Final = Option("y", "yes", "Play on")
_TRY: Final = Option("t", "try", "Try again")
_STOP: Final = Option("n", "no", "Stop")


class ConsoleStyle(Struct, frozen=True):
    """How a console takes answers and writes cards."""

    one_key: bool = False  # a key is a whole answer, so it must go further, and a slip must do less harm
    cards: CardStyle = "symbols"
    attended: bool = False  # a person answers and not a script, so there is idle time to get the odds ready


class ConsoleGame:
    def __init__(
        self, game: Game, style: ConsoleStyle, logs: LogFolder | None = None, aids: Aids | None = None
    ) -> None:
        self.game = game
        self.style = style
        self.aids = aids or Aids()
        self.logs = logs or LogFolder()
        self.last_bought: dict[str, int] = {}  # in cents, by name, at the cashier
        self.taken_back: dict[int, tuple[int, int]] = {}  # the cents and spots, by seat, to be offered again
        self.met: set[str] = set()  # the people whose plan has been looked for
        self.quizzed = game.view().round  # the last round after which the count was answered
        self._played_past = 0  # the last of the log's failures that the players chose to play on from

    def view(self) -> View:
        return self.game.view()

    def do(self, command: Command, timed_out: bool = False) -> Flow[None]:
        yield from self._show(self.game.frames(command, timed_out))

    def ask_and_do(self, question: Question, read: Callable[[str], Command | Option]) -> Flow[Option | None]:
        """Asks until `read` gives a command that the table takes, or an option to hand back to the caller."""

        def attempt(answer: str) -> tuple[Frame, ...] | Option:
            meant = read(answer)
            return meant if isinstance(meant, Option) else self.game.frames(meant)

        outcome = yield from ask(question, attempt)
        if isinstance(outcome, Option):
            return outcome
        yield from self._show(outcome)
        return None

    def end_game(self) -> Flow[None]:
        while (view := self.view()).phase != "closed":
            yield from self.do(self.game.ending_command(view))

    def let_a_bot_move(self) -> Flow[bool]:
        """Gives whether the table was waiting for one."""
        game = self.game
        if (seat := game.bot_to_move(view := game.view())) is None:
            return False
        thinking = f"{view.seats[seat].name} is thinking…"
        command = yield from work(partial(game.bot_command, view, seat), thinking)
        for fault in game.take_bot_faults():
            yield Say(fault, "bad")
        if view.phase == "play":
            yield Wait(2)
        yield from self.do(command, timed_out=bool(game.bots[view.seats[seat].name].fault))
        return True

    def secure_log(self) -> Flow[None]:
        """Nothing is shown until it is on disk, or the players have chosen to go on ahead of the log."""
        game = self.game
        while game.log.problem and not (
            (plays_on := self._played_past == game.log.failures) and game.log.fall_behind()
        ):
            yield Say(game.log.problem, "bad")
            if plays_on:
                yield Say("Nor can it be marked as behind the game, so playing on is not safe.", "bad")
                question = Question("Try again, or stop and resume later?", (_TRY, _STOP), subject="log")
            else:
                yield Say("If you play on, the game can be resumed only once its log has caught up.")
                question = Question(
                    "Play on, and save when it can be done?", (_PLAY_ON, _TRY, _STOP), subject="log"
                )
            if (choice := (yield from choose(question))) is _STOP:
                raise Stopped
            if choice is _PLAY_ON:
                self._played_past = game.log.failures
            game.log.save()
        if news := game.log.news():
            yield Say(news, "notice")
            yield Alarm(lambda: "NOT SAVED: the log is behind" * game.log.behind)

    def _show(self, frames: tuple[Frame, ...]) -> Flow[None]:
        yield from self.secure_log()
        yield Show(self.view(), frames)
