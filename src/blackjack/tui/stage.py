"""Carries out a flow's steps on the table screen's widgets."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final, assert_never

from textual.containers import VerticalScroll
from textual.timer import Timer
from textual.widgets import Static

from blackjack.background import in_background
from blackjack.engine import View
from blackjack.engine.money import CHIP
from blackjack.flows import steps
from blackjack.flows.steps import Question
from blackjack.settings import Speed
from blackjack.text.lines import Say
from blackjack.text.narration import narrate
from blackjack.tui.answering import Answering
from blackjack.tui.bars import Commentary, Key
from blackjack.tui.felt import Felt, ScoreBar, TitleBar
from blackjack.tui.pacing import PATIENCE_SECONDS, pause_after, seconds_of

_REMEMBERED_LINES: Final = 400


class Stage:
    def __init__(
        self, answering: Answering, speed: Speed, outlined: bool, uncovered: Callable[[], bool]
    ) -> None:
        """`uncovered` says that no dialog is open. While one is, the game holds still."""
        self.title_bar, self.felt, self.commentary = TitleBar(), Felt(outlined), Commentary()
        self.scores, self._page_body = ScoreBar(), Static()
        self.page = VerticalScroll(self._page_body, id="page", can_focus=False)
        self.teaching = Static(id="teaching", markup=False)
        self.speed = speed
        self.view: View | None = None
        self.said: deque[Say] = deque(maxlen=_REMEMBERED_LINES)
        self.hurried = asyncio.Event()
        self._answering, self._uncovered = answering, uncovered
        self._recent: deque[Say] = deque(maxlen=8)
        self._title = ""
        self.keeps_waiting = False  # for work that has taken long enough to say so
        self._leaving = False
        self._live: Timer | None = None

    def leave(self) -> None:
        """Hurries the step that is under way, which then raises `Leaving`."""
        self._leaving = True
        self.hurried.set()
        self._answering.give_up()

    async def perform(self, step: steps.StageStep) -> object:
        answer = await self._perform(step)
        # What work has done is not thrown away, so the flow hears of it at the next step.
        return answer if isinstance(step, steps.Work | Say) else self._unless_leaving(answer)

    async def wait_for(self, step: steps.Work, done: "asyncio.Future[object]") -> object:
        """For work that has begun."""
        try:
            while not (await asyncio.wait([done], timeout=PATIENCE_SECONDS))[0]:
                self.keeps_waiting = True
                self._answering.rest(step.status + (f" {step.progress():.0%}" if step.progress else ""))
                if step.progress:
                    self._unless_leaving(None)
        finally:
            self.keeps_waiting = False
        return done.result()

    def _unless_leaving(self, answer: object) -> object:
        if self._leaving:
            self._leaving = False
            raise steps.Leaving
        return answer

    async def _perform(self, step: steps.StageStep) -> object:
        match step:
            case Say():
                self._say(step)
            case steps.Show():
                await self._deal(step)
            case steps.Scene():
                self._title = step.title
                self.said.clear()
                self._turn_to(page=False, title=step.title)
                self._draw(step.view)
                for said in step.account:
                    self._say(said)
            case steps.Teach():
                self.teaching.update(step.text)
                self.teaching.display = True
            case steps.Flash():
                await self._flash(step)
            case steps.Hold():
                self._empty(step.title)
                self.felt.flash(step.cards, step.place)
            case steps.Sweep():
                await self._sweep(step)
            case steps.Bare():
                self.felt.bare = True
            case steps.Page():
                self._turn_to(page=True, title=step.title)
                self._page_body.update(step.body)
                self.page.scroll_home(animate=False)
                if step.live:
                    self._live = self.page.set_interval(1, partial(self._page_body.update, step.body))
            case steps.Work():
                return await self.wait_for(step, in_background(step.task))
            case steps.Wait():
                await self._wait(step)
            case steps.Alarm():
                self.title_bar.watch_for(step.read)
            case steps.Gauge():
                self.title_bar.gauge = step.read
                self.title_bar.refresh()
            case Question():
                return await self._ask(step)
            case _:
                assert_never(step)
        return None

    def remark(self, *said: Say) -> None:
        """Says something that is gone with the next line, and is not kept in the log."""
        self.commentary.show(lines := (*self._recent, *said), whole=len(said))
        self.commentary.display = bool(lines) or not self.page.display  # a page gets the room

    def advise(self, question: Question, aloud: bool, asked_for: bool = False) -> None:
        """The question stays open meanwhile. Advice that is not given aloud is then ready for a warning."""

        async def fetch(advice: Callable[[], tuple[Say, ...]]) -> None:
            done = in_background(advice)
            if not (await asyncio.wait([done], timeout=PATIENCE_SECONDS))[0]:
                show(Say("The coach is thinking…", "faint"))
            show(*await done)

        def show(*said: Say) -> None:
            if aloud and question is self._answering.question:
                self.remark(*said)
                if asked_for and said and said[0].answer:
                    self._answering.suggest(said[0].answer)

        if question.advice:
            self.commentary.run_worker(fetch(question.advice))

    async def pause(self, seconds: float) -> None:
        if seconds and not self.hurried.is_set():
            self._answering.rest(keys=[Key("space", "Any key", "Skip ahead")])
            with suppress(TimeoutError):
                await asyncio.wait_for(self.hurried.wait(), seconds)
        while not self._uncovered():
            await asyncio.sleep(0.1)

    def _say(self, said: Say) -> None:
        # A question that is asked again brings its notice again.
        if not (said.tone == "notice" and self.said and said == self.said[-1]):
            self.said.append(said)
            self._recent.append(said)
        self.remark()

    def _turn_to(self, page: bool, title: str) -> None:
        self.page.display, self.felt.display = page, not page
        self.teaching.display = False
        self.title_bar.show(None, title)
        self.scores.show(None)
        if self._live:
            self._live.stop()
        self._recent.clear()
        self.remark()

    def _draw(self, view: View, asked: int | None = None) -> None:
        self.view = view
        self.title_bar.show(view, self._title)
        self.scores.show(None if self._title else view)
        self.felt.show(view, asked)

    async def _deal(self, step: steps.Show) -> None:
        for frame in step.frames:
            if step.seconds_a_card:
                self._turn_to(page=False, title=self._title)  # in a drill the account would be a crib
            elif said := narrate(frame):
                self._say(said)
            if (seconds := pause_after(frame, self.speed, step.seconds_a_card)) and not self.hurried.is_set():
                self._draw(frame.view)
                await self.pause(seconds)
        self._draw(step.view)

    def _empty(self, title: str) -> None:
        self.view = None
        self._turn_to(page=False, title=title)

    async def _flash(self, step: steps.Flash) -> None:
        self._empty(step.title)
        for place, card in enumerate(step.cards):
            self.felt.flash((card,), place)
            await self.pause(step.seconds_a_card)
        self.felt.flash((), 0)

    async def _sweep(self, step: steps.Sweep) -> None:
        if not self._leaving:
            self.hurried.clear()  # a key that hurried the deal must not take the last cards away unseen
        await self.pause(step.seconds)
        self._recent.clear()
        self.remark()
        if step.view:
            self._draw(step.view)
        else:
            self.felt.flash((), 0)

    async def _wait(self, step: steps.Wait) -> None:
        if step.always:
            self.hurried.clear()
        await self.pause(
            seconds_of(step.beats, "fast" if step.always and self.speed == "instant" else self.speed)
        )
        if step.always:
            self.hurried.clear()

    async def _ask(self, question: Question) -> str:
        self._unless_leaving(None)
        self.hurried.clear()
        view, reading = self.view, self.page.display
        if view and not reading:
            self.felt.show(view, question.seat)
        self.remark(*[Say(question.complaint, "bad")] * bool(question.complaint))
        scrolling = [Key("pagedown", "↑↓", "Scroll")] * (reading and not question.entry)
        unit = (view.rules.min_bet if view else 1) * CHIP
        answer = self._answering.ask(question, view.round if view else 0, unit, scrolling)
        if question.coach != "hint" and not question.complaint:
            self.advise(question, aloud=question.coach == "live")
        try:
            return await answer
        finally:
            self.remark()
