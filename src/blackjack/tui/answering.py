"""Turns keys into the answer to the question on screen."""

import asyncio
from collections import deque
from collections.abc import Sequence

from textual import events

from blackjack.flows.steps import Question
from blackjack.tui.bars import Key, KeyBar
from blackjack.tui.guard import TypeAheadGuard
from blackjack.tui.prompt import Prompt


class Answering:
    def __init__(self, prompt: Prompt, keys: KeyBar, guard: TypeAheadGuard) -> None:
        self._prompt, self._keys, self._guard = prompt, keys, guard
        self._answer: asyncio.Future[str] | None = None
        self._more_keys: Sequence[Key] = ()
        self._early_bet = ""
        self._early_keys: deque[tuple[str, str | None, float]] = deque(maxlen=20)

    @property
    def question(self) -> Question | None:
        """The question that is waiting for a key."""
        return self._prompt.question if self._answer and not self._answer.done() else None

    def ask(
        self, question: Question, round_number: int, unit: int, more_keys: Sequence[Key]
    ) -> "asyncio.Future[str]":
        self._prompt.ask(question, unit)
        for character in self._early_bet:
            self._prompt.edit(character, character)
        self._early_bet, self._more_keys = "", more_keys
        self._show_keys()
        # The time is read off a new event, to be on the same clock as the keys.
        self._guard.shown(
            None if question.subject is None else (question.subject, round_number), events.Event().time
        )
        self._answer = asyncio.get_running_loop().create_future()
        if question.subject is not None:
            self._early_keys.clear()
        elif self._early_keys:
            self.press(*self._early_keys.popleft())
        return self._answer

    def rest(self, status: str = "", keys: Sequence[Key] = ()) -> None:
        """Shows that nothing is being asked."""
        self._prompt.ask(None, status=status)
        self._keys.show(keys)

    def suggest(self, answer: str) -> None:
        """Enter then takes it, and typing replaces it."""
        if not self._prompt.typed:
            self._prompt.suggest(answer)
            self._show_keys()

    def give_up(self) -> None:
        """Lets the wait for an answer end without one."""
        if self._answer and not self._answer.done():
            self._answer.set_result("")

    def edit(self, key: str, character: str | None) -> bool:
        """Gives whether the key was part of typing an answer."""
        if edited := bool(self.question and self._prompt.edit(key, character)):
            self._show_keys()
        return edited

    def press(self, key: str, character: str | None, pressed_at: float) -> None:
        letter = (character or key).lower()
        if not (question := self.question):
            if self._prompt.question and self._prompt.question.subject is None and not letter.isdecimal():
                self._early_keys.append((key, character, pressed_at))  # nothing is at stake, as in a replay
            self._guard.press(letter, pressed_at)
            # The start of a bet that is typed early must not be lost, or 25 would become 5 and 25x2 252.
            if letter.isdecimal() or (self._early_bet and character and letter in "x×*"):
                self._early_bet += letter
        elif key == "escape" and question.way_out:
            self._give_guarded(question, question.way_out.key, letter, pressed_at)
        elif key == "enter" and self._prompt.has_own_answer:  # typing it shows that the key is not held
            self._guard.press(letter, pressed_at)
            self._give(question, self._prompt.typed, pressed_at)
        elif (
            key == "enter"
            or (character and character.strip())
            or any(key == each.key for each in question.options)
        ):
            # Any letter is passed on, so that the flow can say why it is not allowed.
            self._give_guarded(question, self._prompt.typed if key == "enter" else letter, letter, pressed_at)

    def _give_guarded(self, question: Question, answer: str, letter: str, pressed_at: float) -> None:
        if wait := self._guard.press(letter, pressed_at):
            asyncio.get_running_loop().call_later(wait, self._give, question, answer, pressed_at)
        elif wait is not None:
            self._give(question, answer, pressed_at)

    def _give(self, question: Question, answer: str, pressed_at: float) -> None:
        if self._answer and question is self.question and self._guard.still_stands(pressed_at):
            self._answer.set_result(answer)

    def _show_keys(self) -> None:
        question = self._prompt.question
        self._keys.show([*self._prompt.keys(), *self._more_keys], bool(question and question.entry == "text"))
