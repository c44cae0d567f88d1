"""A game as one console plays it."""

from collections.abc import Callable

from msgspec import Struct

from blackjack.console.glyphs import CardStyle
from blackjack.console.steps import Flow, Question, Show, ask
from blackjack.engine import Command, Frame
from blackjack.game import Game


class Manner(Struct, frozen=True):
    """How a console takes answers and writes cards."""

    one_key: bool = False  # a key is a whole answer, so it must go further, and a slip must do less harm
    cards: CardStyle = "symbols"


class Sitting:
    def __init__(self, game: Game, manner: Manner) -> None:
        self.game = game
        self.manner = manner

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

    def _show(self, frames: tuple[Frame, ...]) -> Flow[None]:
        yield Show(self.game.view(), frames)
