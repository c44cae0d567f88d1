"""What a flow asks of a console.

A flow is a generator: it yields steps, and a console carries them out. It does no input or output, so one
flow runs on the full screen, line by line, and in tests. Three steps have an answer, which comes with its
type from `ask`, `work` and `set_up`.
"""

from collections.abc import Callable, Generator, Mapping
from typing import TYPE_CHECKING, Final, Literal, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from blackjack.engine import Frame, Refused, View
from blackjack.engine.errors import quoted
from blackjack.history.analysis.regulars import Regular
from blackjack.settings import Coach, Setup
from blackjack.text.lines import Say
from blackjack.text.wording import listing

if TYPE_CHECKING:
    from rich.console import RenderableType


class Stopped(Exception):
    """The user quit, or the input ended."""


class Leaving(Stopped):
    """Is thrown into a flow when the user asks to leave. Unless it has somewhere to go back to, it stops."""


class Fresh(Struct, frozen=True):
    """Another part of the program begins, so the console forgets the last one's table, gauge and pages."""


class Show(Struct, frozen=True):
    """Plays the frames one by one, and ends on the view."""

    view: View
    frames: tuple[Frame, ...] = ()
    seconds_a_card: float | None = None  # in place of the dealing speed


class Scene(Struct, frozen=True):
    """Puts a table on show with an account of its own, in place of what went before."""

    view: View
    account: tuple[Say, ...] = ()
    title: str = ""  # in place of the round and the shoe


class Teach(Struct, frozen=True):
    """A few lines that stay beside the table until the next of them, a scene or a page."""

    text: str


class Flash(Struct, frozen=True):
    """Shows cards one at a time on an empty table, and takes the last away."""

    cards: tuple[str, ...]
    seconds_a_card: float
    title: str


class Hold(Struct, frozen=True):
    """Shows cards on an empty table until the next step takes them away."""

    cards: tuple[str, ...]
    place: int  # how many have been shown before
    title: str


class Sweep(Struct, frozen=True):
    """After a last look, takes the cards out of sight, and what was said of them."""

    view: View | None = None  # the table without them
    seconds: float = 0


class Bare(Struct, frozen=True):
    """From now on the table is shown as in a casino: with a discard tray, and no totals."""


class Tab(Struct, frozen=True):
    word: str  # what a plain game's user types
    title: str
    build: Callable[[], "RenderableType"]  # may be slow


class Offer(Struct, frozen=True):
    """Pages that can be looked at from now on, at any question, under one key."""

    key: str
    label: str
    tabs: tuple[Tab, ...]


class Work(Struct, frozen=True):
    """Something slow, whose result comes back as the answer. One with `progress` may be walked away from."""

    task: Callable[[], object]
    status: str
    progress: Callable[[], float] | None = None


class Wait(Struct, frozen=True):
    """A moment to look at the table. Any key ends it."""

    beats: float
    always: bool = False  # even at instant speed, or after a key has hurried what came before


class Alarm(Struct, frozen=True):
    """A warning that stays in sight from now on, whenever `read` gives one."""

    read: Callable[[], str]


class Gauge(Struct, frozen=True):
    """A few words about each view from now on, such as the count."""

    read: Callable[[View], str]


class Page(Struct, frozen=True):
    """A report, shown in place of the table."""

    title: str
    body: "RenderableType"
    live: bool = False  # it reads what it shows whenever it is drawn, and a screen does so every second


class Option(Struct, frozen=True):
    """An answer, given by its key or its word."""

    key: str
    word: str
    label: str
    also: str = ""  # what else it does
    about: str = ""  # to read in a menu


class Menu(Struct, frozen=True):
    """Makes a question's options a list, on a screen of its own."""

    title: str = ""  # the front door has none
    notes: tuple[Say, ...] = ()
    fuller: "Callable[[], Question] | None" = None  # the same with what is slow to find out


class Question(Struct, frozen=True):
    text: str
    options: tuple[Option, ...] = ()
    default: Option | None = None  # what Enter alone answers
    entry: Literal["money", "number", "text"] | None = None  # what may be typed, besides the options
    seat: int | None = None
    subject: object = None  # keys typed ahead carry over only within one subject, or where there is none
    detail: str = ""  # what a console that draws no table says first
    complaint: str = ""  # what was wrong with the last answer
    advice: Callable[[], tuple[Say, ...]] | None = None  # what ? brings up; may be slow
    coach: Coach = "hint"
    way_out: Option | None = None  # what Esc answers
    menu: Menu | None = None

    def option(self, answer: str) -> Option | None:
        """The option that an answer names, if it names one."""
        said = answer.casefold()
        return next(
            (each for each in self.options if said in (each.key, each.word, each.label.casefold())), None
        )

    def resolve(self, typed: str) -> str:
        """The word of the option that was meant, or else the text as typed."""
        text = typed.strip()
        meant = self.option(text) if text else self.default
        return meant.word if meant else text

    def refuse(self, typed: str) -> Refused:
        answers = [f"{option.key} ({option.label.lower()})" for option in self.options]
        answers += ["a number"] if self.entry else []
        answers += [f"Enter ({self.default.label.lower()})"] if self.default and not self.options else []
        fault = f"{quoted(typed)} is not an answer here." if typed else "This needs an answer."
        return Refused("malformed", f"{fault} Use {listing(answers, 'or')}.")


class AskSetup(Struct, frozen=True):
    """Asks what to play: with a form on the full screen, and with questions line by line."""

    suggested: Setup
    regulars: Mapping[str, Regular]  # by `name_key`
    rules_are_chosen: bool = False  # by options
    problem: str = ""  # what was wrong with the last answer


StageStep = (
    Say | Show | Scene | Teach | Flash | Hold | Sweep | Bare | Work | Wait | Alarm | Gauge | Page | Question
)
Step = StageStep | Offer | Fresh | AskSetup

T = TypeVar("T")
Flow = Generator[Step, object, T]

YES: Final = Option("y", "yes", "Yes")
NO: Final = Option("n", "no", "No")


def default(word: str, label: str = "") -> Option:
    return Option("", word, label or word)


def work(task: Callable[[], T], status: str, progress: Callable[[], float] | None = None) -> Flow[T]:
    """A refusal is raised in the flow, where it can be caught."""

    def attempt() -> T | Refused:
        try:
            return task()
        except Refused as refusal:
            return refusal

    if isinstance(result := (yield Work(attempt, status, progress)), Refused):
        raise result
    return cast(T, result)


def work_through(task: Callable[[Callable[[float], None]], T], status: str) -> Flow[T]:
    """For a task that tells the share of it that is done."""
    done = [0.0]
    return work(lambda: task(done.append), status, lambda: done[-1])


def set_up(request: AskSetup) -> Flow[Setup]:
    answer = yield request
    assert isinstance(answer, Setup)
    return answer


def ask(question: Question, read: Callable[[str], T]) -> Flow[T]:
    """Asks until `read` takes the answer without raising `Refused`."""
    while True:
        typed = yield question
        assert isinstance(typed, str)
        try:
            return read(question.resolve(typed))
        except Refused as refusal:
            question = replace(question, complaint=refusal.message)


def choose(question: Question) -> Flow[Option]:
    """Asks until the answer is one of the options, or the default."""

    def read(word: str) -> Option:
        for option in (*question.options, question.default):
            if option and option.word == word:
                return option
        raise question.refuse(word)

    return ask(question, read)


def confirm(text: str, usually: bool, seat: int | None = None, subject: object = None) -> Flow[bool]:
    question = Question(
        text, (YES, NO), YES if usually else NO, seat=seat, subject=subject, way_out=None if usually else NO
    )
    return (yield from choose(question)) is YES
