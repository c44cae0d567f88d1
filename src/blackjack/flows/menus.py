"""Menus, and the parts of the program that they lead to and come back from."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Final, TypeVar

from blackjack.engine import Refused
from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.steps import Flow, Fresh, Leaving, Menu, Option, Page, Question, choose, default, work
from blackjack.text.lines import Say

if TYPE_CHECKING:
    from rich.console import RenderableType

T = TypeVar("T")

Part = Callable[[], Flow[str | None]]
"""It may give a sentence, which is shown where it comes back to."""

BACK: Final = Option("b", "back", "Back")


def part(open_part: Part) -> Flow[tuple[Say, ...]]:
    """Runs it until it ends, is left, or refuses. Gives what there is to say about that."""
    yield Fresh()
    try:
        with suppress(Leaving):
            if note := (yield from open_part()):
                return (Say(note, "notice"),)
    except Refused as refusal:
        return (Say(refusal.message, "bad"),)
    return ()


def listed(
    title: str, options: Sequence[Option], first: str = "", notes: Sequence[Say] = (), back: Option = BACK
) -> Question:
    """`first` is the word of the option that Enter takes."""
    usual = next((each for each in (*options, back) if each.word == first), options[0])
    return Question("Which?", (*options, back), usual, way_out=back, menu=Menu(title, tuple(notes)))


def menu(title: str, parts: Callable[[], Mapping[Option, Part]]) -> Flow[None]:
    """The parts are listed anew after each, which may have changed them."""
    last, notes = "", tuple[Say, ...]()
    while True:
        offered = parts()
        if (chosen := (yield from choose(listed(title, list(offered), last, notes)))) is BACK:
            return
        last, notes = chosen.word, (yield from part(offered[chosen]))


def pick(title: str, choices: Mapping[Option, T], now: T) -> Flow[T]:
    """Going back keeps what is chosen `now`."""
    first = next((option.word for option, value in choices.items() if value == now), "")
    return choices.get((yield from choose(listed(title, list(choices), first))), now)


def numbered(place: int, label: str, about: str = "") -> Option:
    """For a list of up to ten, from 0."""
    key = str((place + 1) % 10)
    return Option(key, key, label, about=about)


def show_page(style: ConsoleStyle, title: str, build: Callable[[], "RenderableType"]) -> Flow[None]:
    yield Page(title, (yield from work(build, "Working it out…")))
    yield from pause(style)


def pause(style: ConsoleStyle, label: str = "Back", text: str = "") -> Flow[None]:
    """On the full screen, keeps what is there in sight until it has been read."""
    if style.one_key:
        on = default(label.lower(), label)
        yield from choose(Question(text, default=on, subject=label, way_out=on))
    elif text:
        yield Say(text)
