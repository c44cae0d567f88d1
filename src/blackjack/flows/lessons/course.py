"""The lessons in order, and the list to take away."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import Final

from blackjack.engine import Rules
from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.lessons.classroom import SKIP, Classroom, Skipped
from blackjack.flows.steps import Flow, Option, Page, Question, choose, default, work
from blackjack.reports.rules_of_thumb import rules_of_thumb_page
from blackjack.strategies.judging import choice_of
from blackjack.text.lessons import Lesson, lessons_for
from blackjack.text.lines import Say
from blackjack.training.practice import stack_of
from blackjack.training.rules_of_thumb import rules_of_thumb

_TO_THE_RULES: Final = Option("t", "thumb", "Rules of thumb")
_FAREWELL: Final = "That is all you need to sit down and play. Good luck!"
_FIRST_KNOWN: Final = ("hit", "stand", "insure")  # so that no question has only one answer


def lessons(style: ConsoleStyle, rules: Rules) -> Flow[None]:
    yield from _each(_lessons(style, rules))
    hands = yield from work(partial(_trials, style, rules), "Working out this table's rules of thumb…")
    yield from _each(hands)
    yield Page("Your rules of thumb", rules_of_thumb_page(rules))
    if style.one_key:
        yield from choose(Question(_FAREWELL, default=default("done", "Done"), subject="learnt"))
    else:
        yield Say(f"\n{_FAREWELL}")


def _trials(style: ConsoleStyle, rules: Rules) -> Iterable[Flow[None]]:
    from blackjack.flows.lessons.trials import trials  # loads Numba, which the lessons do without

    return trials(style, rules, rules_of_thumb(rules))


def _each(hands: Iterable[Flow[None]]) -> Flow[None]:
    for hand in hands:
        try:
            yield from hand
        except Skipped as skipped:
            if skipped.way is not SKIP:
                return


def _lessons(style: ConsoleStyle, rules: Rules) -> Iterable[Flow[None]]:
    course, known = lessons_for(rules), set(_FIRST_KNOWN)
    for number, lesson in enumerate(course, start=1):
        known |= {move.choice for move in lesson.moves}
        title = f"Lesson {number} of {len(course)}: {lesson.title}"
        stack = stack_of(rules, lesson.cards.split(), lesson.dealer_draws.split())
        yield _teach(Classroom(style, rules, title, stack, _TO_THE_RULES), lesson, known)


def _teach(room: Classroom, lesson: Lesson, known: Collection[str]) -> Flow[None]:
    yield from room.enter()
    yield from room.tell(lesson.before, "Deal")
    yield from room.deal(declining_insurance=all(move.choice != "decline" for move in lesson.moves))
    for choice, text, why in lesson.moves:
        how = f"{room.press(choice)} to {choice}."
        while choice_of(command := (yield from room.ask(f"{text} {how}", choice, known))) != choice:
            text = f"Not this time, and no harm done. {why}"
        yield from room.do(command)
    for text in lesson.after:
        yield from room.tell(text)
