"""A game as one console plays it."""

from collections.abc import Callable
from functools import partial
from typing import Final

from msgspec import Struct

from blackjack.console.glyphs import CardStyle
from blackjack.console.setup import Aids
from blackjack.console.steps import Flow, Option, Question, Say, Show, Stopped, Wait, Work, ask, choose
from blackjack.engine import Command, Frame, Leave
from blackjack.game import Game
from blackjack.history.library import Library

_WITHOUT_LOG: Final = (
    Option("y", "yes", "Yes"),
    Option("t", "try", "Try again"),
    Option("n", "no", "No, stop"),
)


class Manner(Struct, frozen=True):
    """How a console takes answers and writes cards."""

    one_key: bool = False  # a key is a whole answer, so it must go further, and a slip must do less harm
    cards: CardStyle = "symbols"


class Sitting:
    def __init__(
        self, game: Game, manner: Manner, library: Library | None = None, aids: Aids | None = None
    ) -> None:
        self.game = game
        self.manner = manner
        self.aids = aids or Aids()
        self.library = library or Library()

    def do(self, command: Command) -> Flow[None]:
        yield from self._show(self.game.frames(command))

    def ask_and_do(self, question: Question, read: Callable[[str], Command | str]) -> Flow[str | None]:
        """Asks until `read` gives a command that the table takes, or a word to hand back to the caller."""

        def attempt(answer: str) -> tuple[Frame, ...] | str:
            meant = read(answer)
            return meant if isinstance(meant, str) else self.game.frames(meant)

        outcome = yield from ask(question, attempt)
        if isinstance(outcome, str):
            return outcome
        yield from self._show(outcome)
        return None

    def everyone_leaves(self) -> Flow[None]:
        for number, seat in enumerate(self.game.view().seats):
            if seat.seated:
                yield from self.do(Leave(number))

    def let_a_bot_move(self) -> Flow[bool]:
        """Gives whether the table was waiting for one."""
        game = self.game
        if (seat := game.bot_to_move(view := game.view())) is None:
            return False
        command = yield Work(partial(game.bot_command, view, seat), f"{view.seats[seat].name} is thinking…")
        for fault in game.take_bot_faults():
            yield Say(fault, "bad")
        if view.phase == "play":
            yield Wait(2)
        yield from self.do(command)
        return True

    def secure_log(self) -> Flow[None]:
        """Nothing is shown until it is on disk, or the players have chosen to do without."""
        while self.game.log_problem:
            yield Say(self.game.log_problem, "bad")
            choice = yield from choose(Question("Go on without a log?", _WITHOUT_LOG, subject="log"))
            if choice == "no":
                raise Stopped
            if choice == "yes":
                self.game.stop_logging()
                yield Say("From here on the game is not logged, and cannot be resumed.", "notice")
            self.game.save()

    def _show(self, frames: tuple[Frame, ...]) -> Flow[None]:
        yield from self.secure_log()
        yield Show(self.game.view(), frames)
