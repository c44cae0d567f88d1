"""One hand at a practice table, with a teacher beside it."""

from collections.abc import Callable, Collection, Sequence
from typing import Final

from msgspec.structs import replace

from blackjack.engine import Act, Bet, Command, Insure, Rules, View
from blackjack.engine.cards import Card
from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.decisions import decision_question, read_decision
from blackjack.flows.steps import Flow, Option, Question, Scene, Show, Teach, choose, default
from blackjack.strategies.judging import choice_of
from blackjack.text.lines import Say
from blackjack.training.practice import bet_cents, practice_table

SKIP: Final = Option("k", "skip", "Skip")
_LEARNER: Final = "Player"


class Skipped(Exception):
    """The learner left a hand by one of its ways out."""

    def __init__(self, way: Option) -> None:
        self.way = way


class Classroom:
    """Every text is followed by a question, so that none is replaced unread."""

    def __init__(
        self,
        style: ConsoleStyle,
        rules: Rules,
        title: str,
        stack: Sequence[Card],
        way_on: Option,
        seed: int = 0,
    ) -> None:
        """`way_on` skips all of this part of the course."""
        self._style, self._title, self._ways_out = style, title, (SKIP, way_on)
        self._table, self._bet = practice_table(rules, _LEARNER, stack, seed), bet_cents(rules)

    @property
    def view(self) -> View:
        return self._table.view()

    def enter(self) -> Flow[None]:
        account = () if self._style.one_key else (Say(f"\n{self._title}"),)
        yield Scene(self.view, account, self._title)

    def tell(self, text: str, then: str = "Next") -> Flow[None]:
        yield Teach(text)
        prompt = "" if self._style.one_key else "Go on?"
        usual = default(then.lower(), then)
        yield from self._choose(Question(prompt, default=usual, subject=(self._title, text)))

    def deal(self, declining_insurance: bool = True) -> Flow[None]:
        yield from self.do(Bet(0, self._bet))
        if declining_insurance and self._table.phase == "insurance":
            yield from self.do(Insure(0, False))

    def do(self, command: Command) -> Flow[None]:
        yield Teach("")
        frames = self._table.frames(command)
        yield Show(self.view, frames)

    def ask(
        self,
        text: str,
        suggested: str,
        known: Collection[str] | None = None,
        advice: Callable[[], tuple[Say, ...]] | None = None,
    ) -> Flow[Act | Insure]:
        """Offers only the `known` actions. Line by line, an empty answer takes the `suggested` choice."""
        view, (question, by_choice) = self.view, self._question()
        question = replace(
            question,
            options=tuple(option for choice, option in by_choice.items() if known is None or choice in known),
            default=None if self._style.one_key else by_choice[suggested],
            subject=(self._title, view.step),
            advice=advice,
        )
        yield Teach(text)
        return read_decision(view, question, (yield from self._choose(question)).word)

    def press(self, choice: str) -> str:
        """How to make a choice, such as "Press H"."""
        key = self._question()[1][choice].key
        return f"Press {key.upper()}" if self._style.one_key else f"Type {key}"

    def _question(self) -> tuple[Question, dict[str, Option]]:
        """The game's own, and the option for each choice."""
        view = self.view
        question = decision_question(view, self._style.cards)
        return question, {
            choice_of(read_decision(view, question, each.word)): each for each in question.options
        }

    def _choose(self, question: Question) -> Flow[Option]:
        answer = yield from choose(replace(question, options=(*question.options, *self._ways_out)))
        if answer in self._ways_out:
            raise Skipped(answer)
        return answer
