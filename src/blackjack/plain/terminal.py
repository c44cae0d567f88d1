"""Runs a flow on standard input and output."""

import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Final, TypeVar, assert_never

from msgspec.structs import replace

from blackjack.engine import View, events
from blackjack.flows.steps import (
    Alarm,
    AskSetup,
    Bare,
    Flash,
    Flow,
    Fresh,
    Gauge,
    Hold,
    Leaving,
    Menu,
    Offer,
    Option,
    Page,
    Question,
    Scene,
    Show,
    Step,
    Stopped,
    Sweep,
    Tab,
    Teach,
    Wait,
    Work,
)
from blackjack.plain.setup_questions import ask_setup
from blackjack.text import wording
from blackjack.text.bare import bare_table_words, narrate_bare
from blackjack.text.glyphs import ASCII, CardStyle, can_draw, card_name, card_names
from blackjack.text.lines import Say
from blackjack.text.narration import narrate
from blackjack.text.results import match_words, score_words

if TYPE_CHECKING:
    from rich.console import RenderableType

MAX_LINE: Final = 1000
_CONTROLS: Final = (
    ("Enter", "takes the answer that a question shows in [brackets]"),
    ("25x2", "bets 25 on each of two spots, and 25x1 goes back to one"),
    ("what WORD", "explains a word, and `what` alone those of the last few lines"),
    ("table", "says what is on the table"),
    ("score", "says who is ahead"),
    ("help", "shows this page"),
    ("quit", "saves the game and goes back; Ctrl-C ends the program"),
)

T = TypeVar("T")


class Terminal:
    def __init__(self, cards: CardStyle = "symbols", ascii_only: bool = False) -> None:
        self.cards = cards
        self._stand_ins = ASCII if ascii_only or not can_draw(sys.stdout.encoding) else {}
        self._recent: list[str] = []
        self._listed: tuple[Option, ...] = ()  # the menu that was last written out
        self._forget()

    def _forget(self) -> None:
        self._view: View | None = None
        self._gauge: Callable[[View], str] | None = None
        self._alarm: Callable[[], str] = lambda: ""
        self._reading = ""
        self._bare = False
        self._tabs: dict[str, Tab] = {}

    def run(self, flow: Flow[T]) -> T:
        answer: object = None
        while True:
            try:
                step = flow.throw(answer) if isinstance(answer, Leaving) else flow.send(answer)
            except StopIteration as end:
                result: T = end.value
                return result
            try:
                answer = self._perform(step)
            except Leaving as leaving:
                answer = leaving

    def write(self, text: str = "", end: str = "\n") -> None:
        self._recent = [*self._recent[-7:], text]
        sys.stdout.write(text.translate(self._stand_ins) + end)

    def print(self, body: "RenderableType", title: str = "") -> None:
        from rich.console import Console  # slow to import, and not needed before the first prompt

        from blackjack.reports.plots import SpokenConsole

        console = (SpokenConsole if self.cards == "words" else Console)(
            highlight=False, markup=False, emoji=False
        )
        with console.capture() as captured:
            if title:
                console.print(title, style="bold")
            console.print(body)
        self.write("\n".join(line.rstrip() for line in captured.get().splitlines()))

    def _perform(self, step: Step) -> object:
        match step:
            case Say():
                self.write(step.text)
            case Show():
                self._show(step)
            case Scene():
                self._view = step.view
                for said in step.account:
                    self.write(said.text)
            case Teach():
                if step.text:
                    self.print(step.text)
            case Flash():
                self._flash(step)
            case Hold():
                self.write(card_names(step.cards, self.cards), end="")
            case Sweep():
                self._sweep(step)
            case Bare():
                self._bare = True
            case Offer():
                self._tabs |= {tab.word: tab for tab in step.tabs}
            case Work():
                sys.stdout.flush()
                return step.task()
            case Alarm():
                self._alarm = step.read
            case Gauge():
                self._gauge = step.read
            case Page():
                self.write()
                self.print(step.body, step.title)
            case Question(menu=Menu() as menu):
                full = menu.fuller() if menu.fuller else step
                return full.resolve(self._ask(self._list(full, step.complaint)))
            case Question():
                return self._ask(step)
            case AskSetup():
                return self.run(ask_setup(step))
            case Fresh():
                self._forget()
            case Wait():
                pass  # lines stay in sight
            case _:
                assert_never(step)
        return None

    def _show(self, step: Show) -> None:
        self._view = step.view
        for frame in step.frames:
            if isinstance(frame.event, events.RoundStarted):
                self.write(f"\n{alarm}." if (alarm := self._alarm()) else "")
            if said := (narrate_bare if self._bare else narrate)(frame, self.cards):
                self.write(said.text)
            if step.seconds_a_card and isinstance(frame.event, events.CARDS_SHOWN):
                self._pause(step.seconds_a_card)

    def _flash(self, step: Flash) -> None:
        """At a terminal each card takes the place of the last; elsewhere, and in words, they stay."""
        fleeting = sys.stdout.isatty() and self.cards != "words"
        for place, card in enumerate(step.cards):
            name = card_name(card, self.cards)
            self.write(
                f"\r{' ' * 6 * (place % 2)}{name:<10}" if fleeting else name, end="" if fleeting else "\n"
            )
            self._pause(step.seconds_a_card)
        self.write("\r" + " " * 16 + "\r" if fleeting else "", end="")

    def _sweep(self, step: Sweep) -> None:
        """Lines that are spoken, or go to a file, cannot be taken back."""
        self._view = step.view
        if sys.stdout.isatty() and self.cards != "words":
            from rich.console import Console

            self._pause(step.seconds)
            Console().clear()

    def _pause(self, seconds: float) -> None:
        if sys.stdout.isatty():
            sys.stdout.flush()
            time.sleep(seconds)

    def _list(self, question: Question, complaint: str) -> Question:
        """Writes a menu out, unless it is the one in sight. Gives what is left to ask."""
        assert question.menu is not None
        self._forget()
        for note in () if complaint else question.menu.notes:
            self.write(note.text)
        if fresh := question.options != self._listed:
            self._listed = question.options
            self.write(f"\n{question.menu.title}" if question.menu.title else "")
            for each in question.options:
                self.write(f"{each.key}. {each.label}{': ' * bool(each.about)}{each.about}")
        return replace(question, options=() if fresh else question.options, complaint=complaint)

    def _ask(self, question: Question) -> str:
        if question.complaint:
            self.write(question.complaint)
        elif question.detail and not self._just_said(question.detail):
            self.write(question.detail)
        if self._gauge and self._view and self._view.round and self._gauge(self._view) != self._reading:
            self._reading = self._gauge(self._view)
            self.write(f"Count: {self._reading}.")
        if question.advice and question.coach == "live" and not question.complaint:
            self._advise(question.advice())
        advised = ""
        while True:
            typed = self._read(_prompt(question, advised))
            if question.advice and typed.strip().casefold() in ("?", "hint"):
                self._advise(advice := question.advice())
                advised = advice[0].answer if advice else ""
            elif advised and not typed.strip():
                return advised
            elif question.entry == "text" or not self._run_command(typed.strip().casefold()):
                return typed

    def _advise(self, advice: tuple[Say, ...]) -> None:
        for said in advice:
            (self.print if sys.stdout.isatty() else self.write)(said.text)  # `print` breaks between words

    def _just_said(self, detail: str) -> bool:
        return detail in " ".join(self._recent[-2:])

    def _read(self, prompt: str) -> str:
        while True:
            self.write(prompt, end="")
            sys.stdout.flush()
            line = tail = sys.stdin.readline(MAX_LINE + 1)
            while tail and not tail.endswith("\n"):
                tail = sys.stdin.readline(1 << 20)
            if not line or not sys.stdin.isatty():
                self.write()  # no terminal echoed the end of the line
            if not line:
                raise Stopped
            if len(line.rstrip("\n")) <= MAX_LINE:
                return line.lstrip("\ufeff")
            self.write(f"An answer is at most {MAX_LINE:,} characters.")

    def _explain(self, asked: str) -> None:
        """One term, or else those of the last few lines."""
        from blackjack.reports.terms import terms_page
        from blackjack.text.terms import look_up, terms_in

        recent = list(self._recent)
        if found := list(filter(None, [look_up(asked)])) if asked else terms_in(" ".join(recent)):
            self.print(terms_page(found))
        else:
            self.write("That is not in the glossary." if asked else "Ask about a word, as in: what is a push")
        self._recent = recent

    def _run_command(self, word: str) -> bool:
        if word in ("q", "quit", "exit"):
            raise Leaving
        if word == "help" and not self._view:
            self.write("\n".join(f"{control} {meaning}." for control, meaning in _CONTROLS))
        elif self._view and word in ("help", "rules"):
            from blackjack.reports.rules import help_page

            pages = [(tab.word, tab.title.lower()) for tab in self._tabs.values()]
            self.print(help_page(self._view.rules, [*_CONTROLS, *pages]))
        elif word == "?" or word.partition(" ")[0] in ("what", "what's"):
            self._explain(word.partition(" ")[2])
        elif word in self._tabs:
            from blackjack.flows.safe_pages import build_safely

            self.print(build_safely(self._tabs[word]), self._tabs[word].title)
        elif self._view and word in ("score", "standings"):
            self.write(match_words(self._view) if self._view.match else score_words(self._view))
        elif self._view and word == "table":
            self.write(
                "\n".join((bare_table_words if self._bare else wording.table_words)(self._view, self.cards))
            )
            if self._view.match:
                self.write(match_words(self._view))
        else:
            return False
        return True


def _prompt(question: Question, advised: str) -> str:
    parts = [question.text]
    if answers := [
        f"{each.key} {each.label.lower()}" + f" and {each.also}" * bool(each.also)
        for each in question.options
    ]:
        parts.append(f"({', '.join(answers + ['? hint'] * bool(question.advice))})")
    if advised:
        parts.append(f"[{advised}]")
    elif question.default:
        parts.append(f"[{question.default.word or question.default.label.lower()}]")
    return " ".join(parts) + " "
