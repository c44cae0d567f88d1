"""Runs a flow on the table: deals its frames one by one, and turns keys into answers."""

import asyncio
from collections import deque
from contextlib import suppress
from functools import partial
from typing import Any, Final

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from blackjack.console.narration import narrate
from blackjack.console.reports import help_page
from blackjack.console.setup import SPEEDS, Speed, remember
from blackjack.console.steps import (
    Flow,
    Gauge,
    Offer,
    Page,
    Question,
    Say,
    Scene,
    Show,
    Step,
    Stopped,
    Tab,
    Wait,
    Work,
)
from blackjack.engine import View
from blackjack.engine.money import CHIP
from blackjack.tui.background import in_background
from blackjack.tui.bars import Account, Clicked, Key, KeyBar, spoken
from blackjack.tui.dialogs import Reader
from blackjack.tui.felt import Felt, Sign
from blackjack.tui.guard import TypeAheadGuard
from blackjack.tui.pacing import pause_after, seconds_of
from blackjack.tui.prompt import Prompt

_REMEMBERED_LINES: Final = 400
_PATIENCE_SECONDS: Final = 0.15
_ALWAYS: Final = (
    Key("v", "V", "Speed"),
    Key("l", "L", "Log"),
    Key("f1", "F1", "Help"),
    Key("q", "Q", "Quit"),
)
_CONTROLS: Final = (
    ("Enter", "takes the answer on the first button: your last bet, no insurance"),
    ("0-9  ↑ ↓", "type a bet, or raise and lower it"),
    ("?", "a hint: the best play, and what each is worth"),
    ("G", "the strategy chart for this table"),
    ("C", "the cashier, between rounds: buy chips or cash them"),
    ("J", "a new player joins, between rounds"),
    ("Any key", "hurries the deal and decides nothing; digits start your next bet"),
    ("V", "dealing speed: slow, normal, fast or instant"),
    ("L", "the log: all that has happened at the table"),
    ("T", "statistics, of this game and of all games"),
    ("Q", "quit; `blackjack resume` comes back to the same place"),
    ("Mouse", "every button can be clicked, and +5 and the like build a bet"),
)
_SCROLLING: Final = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class TableScreen(Screen[None]):
    AUTO_FOCUS = None
    ALLOW_SELECT = False

    def __init__(self, flow: Flow[None], speed: Speed, outlined: bool, guard: TypeAheadGuard) -> None:
        super().__init__()
        self._flow, self._speed, self._guard = flow, speed, guard
        self._sign, self._felt, self._account = Sign(), Felt(outlined), Account()
        self._page_body = Static()
        self._page = VerticalScroll(self._page_body, id="page", can_focus=False)
        self._prompt, self._keys = Prompt(), KeyBar(_ALWAYS)
        self._said: deque[Say] = deque(maxlen=_REMEMBERED_LINES)
        self._recent: deque[Say] = deque(maxlen=8)
        self._view: View | None = None
        self._offers: dict[str, Offer] = {}
        self._answer: asyncio.Future[str] | None = None
        self._hurried = asyncio.Event()
        self._early_digits = ""

    @property
    def question(self) -> Question | None:
        """The question that is waiting for a key."""
        return self._prompt.question if self._answer and not self._answer.done() else None

    def compose(self) -> ComposeResult:
        yield from (self._sign, self._felt, self._page, self._account, self._prompt, self._keys)

    def on_mount(self) -> None:
        self.run_worker(self._run())

    def on_resize(self) -> None:
        crowded = self._view is not None and len(self._view.seats) > 5
        self._account.styles.height = min(
            max((self.size.height - 16 - 4 * crowded) // 3, 3 if self.size.height >= 24 else 2), 5
        )

    async def _run(self) -> None:
        answer: Any = None
        try:
            while True:
                answer = await self._perform(self._flow.send(answer))
        except StopIteration:
            await self._pause(0)
            self.dismiss()
        except Stopped:
            self.app.exit()

    async def _perform(self, step: Step) -> Any:
        match step:
            case Say():
                self._say(step)
            case Show():
                await self._deal(step)
            case Scene():
                self.remove_class("reading")
                self._draw(step.view)
                self._said.clear()
                self._recent.clear()
                self._complain("")
                for said in step.account:
                    self._say(said)
            case Offer():
                self._offers[step.key] = step
                offered = [Key(key, key.upper(), offer.label) for key, offer in self._offers.items()]
                self._keys.always = (_ALWAYS[0], *offered, *_ALWAYS[1:])
            case Work():
                return await self._work(step)
            case Wait():
                await self._wait(step)
            case Gauge():
                self._sign.gauge = step.read
                self._sign.refresh()
            case Page():
                self._page_body.update(step.body)
                self._page.scroll_home(animate=False)
                self._sign.show(None, step.title)
                self._recent.clear()
                self.add_class("reading")
            case Question():
                return await self._ask(step)
        return None

    def _say(self, said: Say) -> None:
        self._said.append(said)
        self._recent.append(said)
        self._account.show(tuple(self._recent))

    def _draw(self, view: View, asked: int | None = None) -> None:
        seats_before = self._view and len(self._view.seats)
        self._view = view
        if seats_before != len(view.seats):
            self.on_resize()
        self._sign.show(view)
        self._felt.show(view, asked)

    async def _deal(self, step: Show) -> None:
        self.remove_class("reading")
        for frame in step.frames:
            if said := narrate(frame):
                self._say(said)
            if (seconds := pause_after(frame, self._speed)) and not self._hurried.is_set():
                self._draw(frame.view)
                await self._pause(seconds)
        self._draw(step.view)

    async def _pause(self, seconds: float) -> None:
        if seconds and not self._hurried.is_set():
            self._prompt.ask(None)
            self._keys.show([Key("space", "Any key", "Skip ahead")])
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurried.wait(), seconds)
        while not self.is_active:  # a page that is open on top holds the game
            await asyncio.sleep(0.1)

    async def _wait(self, step: Wait) -> None:
        if not step.always:
            return await self._pause(seconds_of(step.beats, self._speed))
        self._hurried.clear()
        await self._pause(seconds_of(step.beats, "fast" if self._speed == "instant" else self._speed))
        return self._hurried.clear()

    async def _work(self, step: Work) -> Any:
        done = in_background(step.task)
        while not (await asyncio.wait([done], timeout=_PATIENCE_SECONDS))[0]:
            self._prompt.ask(None, status=step.status + (f" {step.progress():.0%}" if step.progress else ""))
            self._keys.show([])
        return done.result()

    async def _advise(self, question: Question, aloud: bool) -> None:
        """The question stays open meanwhile. Advice that is not given aloud is ready for the warning."""
        assert question.advice is not None
        done = in_background(question.advice)
        if (
            not (await asyncio.wait([done], timeout=_PATIENCE_SECONDS))[0]
            and aloud
            and question is self.question
        ):
            self._account.show((*self._recent, Say("The coach is thinking…", "faint")))
        advice = await done
        if aloud and question is self.question:
            self._account.show((*self._recent, *advice))

    async def _ask(self, question: Question) -> str:
        self._hurried.clear()
        if self._view and not self.has_class("reading"):
            self._felt.show(self._view, question.seat)
        self._complain(question.complaint)
        self._prompt.ask(question, self._view.rules.min_bet * CHIP if self._view else CHIP)
        for digit in self._early_digits:
            self._prompt.edit(digit, digit)
        self._early_digits = ""
        self._keys.show(self._prompt.keys())
        # The time is read off a new event, to be on the same clock as the keys.
        subject = None if question.subject is None else (question.subject, self._view and self._view.round)
        self._guard.shown(subject, events.Event().time)
        self._answer = asyncio.get_running_loop().create_future()
        if question.advice and question.coach != "hint" and not question.complaint:
            self.run_worker(self._advise(question, aloud=question.coach == "live"))
        answer = await self._answer
        self._complain("")
        return answer

    def _complain(self, text: str) -> None:
        self._account.show((*self._recent, Say(text, "bad")) if text else tuple(self._recent))

    def on_key(self, event: events.Key) -> None:
        if event.key != "ctrl+c":
            event.stop()
            self._press(event.key, event.character if event.is_printable else None, event.time)

    def on_paste(self, event: events.Paste) -> None:
        for character in filter(
            str.isprintable, event.text.strip()[:100].partition("\n")[0].partition("\r")[0]
        ):
            self._edit(character, character)

    def on_clicked(self, message: Clicked) -> None:
        self._press(message.key, None, message.time)

    def on_click(self) -> None:
        if not self.question:
            self._hurried.set()

    def _press(self, key: str, character: str | None, pressed_at: float) -> None:
        letter = (character or key).lower()
        if self.has_class("reading") and key in _SCROLLING:
            self._page.scroll_relative(y=_SCROLLING[key], animate=False)
        elif self._edit(key, character) or self._standing_key(letter):
            pass
        elif not (question := self.question):
            self._hurried.set()
            self._guard.press(letter, pressed_at)
            # The start of a bet that is typed early must not be lost, or 25 would become 5.
            self._early_digits += character if character and character.isdigit() else ""
        elif _is_answer(question, key, character):
            answer = self._prompt.typed if key == "enter" else letter
            give = partial(self._give, question, answer, pressed_at)
            if wait := self._guard.press(letter, pressed_at):
                self.set_timer(wait, give)
            elif wait is not None:
                give()

    def _give(self, question: Question, answer: str, pressed_at: float) -> None:
        if self._answer and question is self.question and self._guard.still_stands(pressed_at):
            self._answer.set_result(answer)

    def _edit(self, key: str, character: str | None) -> bool:
        if edited := bool(self.question and self._prompt.edit(key, character)):
            self._keys.show(self._prompt.keys())
        return edited

    def _standing_key(self, key: str) -> bool:
        if key == "?" and (question := self.question) and question.advice:
            self.run_worker(self._advise(question, aloud=True))
        elif key == "v":
            self._speed = SPEEDS[(SPEEDS.index(self._speed) + 1) % len(SPEEDS)]
            self._account.show((*self._recent, Say(f"Dealing speed: {self._speed}.", "notice")))
            remember(speed=self._speed)
        elif key == "q":
            self.app.call_later(self.app.run_action, "ask_to_quit")
        elif key == "l":
            account = Text("\n").join(map(spoken, self._said))
            self.app.push_screen(Reader(Tab(key, "Log", lambda: account), from_end=True))
        elif key in self._offers and not (
            self.question and any(key == each.key for each in self.question.options)
        ):
            self.app.push_screen(Reader(*self._offers[key].tabs))
        elif key == "f1" and self._view:
            self.app.push_screen(
                Reader(Tab(key, "Rules and help", partial(help_page, self._view.rules, _CONTROLS)))
            )
        else:
            return False
        return True


def _is_answer(question: Question, key: str, character: str | None) -> bool:
    """Any letter counts, so that the flow can say why it is not allowed."""
    return (
        key == "enter"
        or bool(character and character.strip())
        or any(key == each.key for each in question.options)
    )
