"""A question on the count, between the rounds of a real game."""

from typing import Final

from blackjack.counting.systems import System
from blackjack.engine import Refused, View
from blackjack.flows.answers import marked
from blackjack.flows.console_game import ConsoleGame
from blackjack.flows.drills.counting import read_count
from blackjack.flows.steps import Flow, Question, Sweep, ask, default
from blackjack.text.lines import Say
from blackjack.text.wording import count_text, true_count_text
from blackjack.training.eye import swept
from blackjack.training.progress import Progress

_LAST_LOOK_SECONDS: Final = 2


def quiz(console_game: ConsoleGame, view: View, system: System) -> Flow[None]:
    """The people at the table take it in turns."""
    people = console_game.game.people(view)
    if not people:
        return
    seat = people[view.round // console_game.aids.quiz % len(people)]
    name = view.seats[seat].name
    question = Question(
        f"{name}, the {system.name} running count?", (), default("skip", "Skip"), "number", seat, "quiz"
    )
    yield Sweep(swept(view), _LAST_LOOK_SECONDS)
    answer = yield from ask(question, lambda typed: None if typed.casefold() == "skip" else read_count(typed))
    running = system.running(view.shoe.unseen)
    true = f", and the true count {true_count_text(system, view.shoe.unseen)}" * system.balanced
    count = f"The running count is {count_text(running)}{true}."
    if answer is None:
        yield Say(count, "notice")
        return
    yield marked(right := answer == running, count)
    try:
        Progress(name).record("quiz", right)
    except Refused as refusal:
        yield Say(refusal.message, "bad")
