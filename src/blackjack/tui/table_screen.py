"""The screen that shows a flow, and the keys that work at any time."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Final

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from blackjack.flows.steps import Offer, Question, Show, StageStep, Tab, Work
from blackjack.rulebook import load_rules
from blackjack.settings import SPEEDS, Speed, remember
from blackjack.text.lines import Say
from blackjack.tui.answering import Answering
from blackjack.tui.bars import Clicked, Key, KeyBar, spoken
from blackjack.tui.dialogs import Reader
from blackjack.tui.guard import TypeAheadGuard
from blackjack.tui.prompt import Prompt
from blackjack.tui.stage import Stage

_SPEED: Final = Key("v", "V", "Speed")
_LOG: Final = Key("l", "L", "Log")
_ALWAYS: Final = (Key("w", "W", "Words"), Key("f1", "F1", "Help"), Key("q", "Q", "Quit"))
_CONTROLS: Final = (
    ("Enter", "takes the answer on the first button: your last bet, no insurance"),
    ("0-9  ↑ ↓", "type a bet, or raise and lower it; +25 adds to it"),
    ("A", "for everyone: the same bets again, or no insurance"),
    ("O", "sit a round out"),
    ("U", "undo the last player's bet, before the deal"),
    ("X", "one, two or three spots, until you change it; or type 25x2"),
    ("?", "a hint: the best play, and what each is worth"),
    ("W", "what the words on the screen mean"),
    ("G", "the strategy chart for this table"),
    ("C", "the cashier, between rounds: buy chips or cash them"),
    ("J", "a new player joins, between rounds"),
    ("Any key", "hurries the deal and decides nothing; digits start your next bet"),
    ("V", "dealing speed: slow, normal, fast or instant"),
    ("L", "the log: all that has happened at the table"),
    ("T", "statistics, of this game and of all games"),
    ("Q", "stop: save the game for later, or end it"),
    ("Mouse", "every button can be clicked, and +5 and the like add to a bet"),
)
_SCROLLING: Final[dict[str, Callable[..., None]]] = {
    "up": Widget.scroll_up,
    "down": Widget.scroll_down,
    "pageup": Widget.scroll_page_up,
    "pagedown": Widget.scroll_page_down,
    "home": Widget.scroll_home,
    "end": Widget.scroll_end,
}


class TableScreen(Screen[None]):
    AUTO_FOCUS = None
    ALLOW_SELECT = False

    def __init__(self, speed: Speed, outlined: bool, guard: TypeAheadGuard) -> None:
        super().__init__()
        self.guard = guard
        self._prompt, self._keys = Prompt(), KeyBar(())
        self._answering = Answering(self._prompt, self._keys, guard)
        self._stage = Stage(self._answering, speed, outlined, lambda: self.is_active)
        self._offers: dict[str, Offer] = {}

    @property
    def question(self) -> Question | None:
        return self._answering.question

    def compose(self) -> ComposeResult:
        stage = self._stage
        yield from (stage.title_bar, stage.scores, stage.felt, stage.page)
        yield from (stage.commentary, stage.teaching, self._prompt, self._keys)

    def on_resize(self) -> None:
        height = self.size.height
        self._keys.styles.height = 1 if height < 22 else 2
        self._stage.commentary.rows = 2 if height < 24 else 3 if height < 32 else 4 if height < 40 else 5
        self._stage.commentary.refresh(layout=True)

    async def perform(self, step: StageStep | Offer) -> object:
        if isinstance(step, Offer):
            self._offers[step.key] = step
            return None
        self._choose_standing_keys(step)
        return await self._stage.perform(step)

    async def wait_for(self, step: Work, done: "asyncio.Future[object]") -> object:
        self._choose_standing_keys(step)
        return await self._stage.wait_for(step, done)

    def _choose_standing_keys(self, step: StageStep) -> None:
        """The least needed come first. The table's own are left out while a page covers it."""
        at_table = isinstance(step, Show) or (self._stage.view and not self._stage.page.display)
        offered = [Key(key, key.upper(), offer.label) for key, offer in reversed(self._offers.items())]
        always = (*[_SPEED, _LOG] * bool(at_table), *offered, *_ALWAYS)
        if always != self._keys.always:
            self._keys.always = always
            self._keys.refresh()

    def on_key(self, event: events.Key) -> None:
        if event.key != "ctrl+c":
            event.stop()
            self._press(event.key, event.character if event.is_printable else None, event.time)

    def on_paste(self, event: events.Paste) -> None:
        for character in filter(str.isprintable, "".join(event.text.strip()[:100].splitlines()[:1])):
            self._answering.edit(character, character)

    def on_clicked(self, message: Clicked) -> None:
        self._press(message.key, None, message.time)

    def on_click(self) -> None:
        if not self.question:
            self._stage.hurried.set()

    def _press(self, key: str, character: str | None, pressed_at: float) -> None:
        if self._stage.page.display and key in _SCROLLING:
            _SCROLLING[key](self._stage.page, animate=False)
        elif not (self._answering.edit(key, character) or self._standing_key((character or key).lower())):
            if not self.question:
                self._stage.hurried.set()
            self._answering.press(key, character, pressed_at)

    def _standing_key(self, key: str) -> bool:
        stage, question = self._stage, self.question
        if question and any(key == option.key for option in question.options):
            return False
        if key == "?" and question and question.advice:
            stage.advise(question, aloud=True, asked_for=True)
        elif key == "v" and _SPEED in self._keys.always:
            stage.speed = SPEEDS[(SPEEDS.index(stage.speed) + 1) % len(SPEEDS)]
            stage.remark(Say(f"Dealing speed: {stage.speed}.", "notice"))
            remember(speed=stage.speed)
        elif key == "q" or (key == "escape" and (not question.way_out if question else stage.keeps_waiting)):
            stage.leave()
        elif key == "w" or (key == "?" and question):
            self.app.call_later(self.app.run_action, "explain")
        elif key == "l":
            account = Text("\n").join(map(spoken, stage.said))
            self.app.push_screen(Reader(Tab(key, "Log", lambda: account), from_end=True))
        elif key == "f1":
            from blackjack.reports.rules import help_page  # it would delay the first frame

            rules = stage.view.rules if stage.view else load_rules()
            self.app.push_screen(Reader(Tab(key, "Rules and help", partial(help_page, rules, _CONTROLS))))
        elif key in self._offers:
            self.app.push_screen(Reader(*self._offers[key].tabs))
        else:
            return False
        return True
