"""The screen for a question that is a menu."""

import asyncio
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from blackjack.background import in_background
from blackjack.flows.steps import Question
from blackjack.tui.bars import Clicked, Key, KeyBar
from blackjack.tui.drawing.menu import draw_menu, option_at
from blackjack.tui.felt import Felt

_STEPS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}


class MenuScreen(Screen[None]):
    AUTO_FOCUS = None
    ALLOW_SELECT = False

    def __init__(self, question: Question, outlined: bool) -> None:
        super().__init__()
        assert question.menu and question.default and question.way_out
        self.answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._menu, self._options, self._way_out = question.menu, question.options, question.way_out
        self._at = question.options.index(question.default)
        self._moved = False
        self._felt = Felt(outlined)
        self._keys = KeyBar([Key("w", "W", "Words"), Key("escape", "Esc", self._way_out.label)])

    def compose(self) -> ComposeResult:
        yield from (self._felt, self._keys)

    def on_mount(self) -> None:
        self._keys.show([Key("enter", "Enter", "Open"), Key("down", "↑↓", "Choose, or press a letter")])
        self._draw()
        self.call_after_refresh(lambda: self.run_worker(self._fill()))

    async def _fill(self) -> None:
        if self._menu.fuller and (fuller := await in_background(self._menu.fuller)).menu:
            self._menu, self._options = fuller.menu, fuller.options
            if fuller.default and not self._moved:
                self._at = fuller.options.index(fuller.default)
            self._draw()

    def _draw(self) -> None:
        self._felt.paint(partial(draw_menu, self._menu, self._options, self._at))

    def on_key(self, event: events.Key) -> None:
        if event.key != "ctrl+c":
            event.stop()
            self._press(event.key.lower())

    def on_clicked(self, message: Clicked) -> None:
        self._press(message.key)

    def on_click(self, event: events.Click) -> None:
        height = self._felt.size.height
        if (place := option_at(self._menu, len(self._options), self._at, height, event.screen_y)) is not None:
            self._press(self._options[place].key)

    def _press(self, key: str) -> None:
        keys = [option.key for option in self._options]
        if key in _STEPS:
            self._at, self._moved = (self._at + _STEPS[key]) % len(keys), True
        elif key in ("w", "f1", "question_mark"):
            self.app.call_later(self.app.run_action, "explain")
        elif key in (*keys, "enter", "escape", "q") and not self.answer.done():
            self._at = self._at if key == "enter" else keys.index(key if key in keys else self._way_out.key)
            self.answer.set_result(keys[self._at])
        self._draw()
