"""A past game, step by step or as a hand history. Both show only what the players were shown."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from blackjack.engine import Refused, View
from blackjack.engine.money import format_money
from blackjack.engine.view import worth
from blackjack.flows.steps import Flow, Option, Question, Scene, ask
from blackjack.history.records import Header
from blackjack.history.rerun import Replay
from blackjack.rulebook import words
from blackjack.text import wording
from blackjack.text.glyphs import CardStyle
from blackjack.text.lines import Say
from blackjack.text.narration import narrate

_BACK: Final = Option("left", "back", "Back")
_NEXT: Final = Option("right", "next", "Next")
_DIRECTION: Final = {
    _BACK: -1,
    _NEXT: 1,
    Option("up", "earlier", "Round before"): -1,
    Option("down", "later", "Round after"): 1,
}


def hand_history(header: Header, replay: Replay, style: CardStyle) -> Iterator[str]:
    yield f"Blackjack, {wording.when(header.time)}: {', '.join(words.headline(header.rules))}."
    yield words.brief(header.rules)
    if header.match:
        yield f"A match of {wording.count_of(header.match.rounds, 'round')}."
    for seat in replay.opening.seats:
        yield f"{seat.name} sits down with {format_money(worth(seat))}."
    for number in range(replay.rounds + 1):
        yield from [""] * bool(number)
        yield from (said.text for frame in replay.frames(number) if (said := narrate(frame, style)))
    if replay.last_view.phase != "closed":
        yield "The game is unfinished."


def step_through(replay: Replay, first_round: int) -> Flow[None]:
    number, place = min(first_round, replay.rounds), 0
    steps = _steps(replay, number)
    while True:
        yield Scene(steps[place][0], tuple(said for _, said in steps[: place + 1]))
        at_the_end = (number, place) == (replay.rounds, len(steps) - 1)
        text = f"Round {number:,} of {replay.rounds:,}, " + (
            "the end." if at_the_end else f"step {place + 1}."
        )
        question = Question(f"{text} Go to round:", tuple(_DIRECTION), _NEXT, "number")
        move = yield from ask(question, partial(_read_move, question, replay.rounds))
        if isinstance(move, Option) and move in (_NEXT, _BACK) and 0 <= place + _DIRECTION[move] < len(steps):
            place += _DIRECTION[move]
            continue
        wanted = number + _DIRECTION[move] if isinstance(move, Option) else move
        if 0 <= wanted <= replay.rounds:
            number, steps = wanted, _steps(replay, wanted)
            place = len(steps) - 1 if move is _BACK else 0
        else:
            place = 0 if wanted < 0 else len(steps) - 1


def _steps(replay: Replay, number: int) -> list[tuple[View, Say]]:
    steps = [(frame.view, said) for frame in replay.frames(number) if (said := narrate(frame))]
    return steps or [(replay.opening, Say("The table opens."))]


def _read_move(question: Question, rounds: int, answer: str) -> Option | int:
    if move := question.option(answer):
        return move
    if not (answer.isdecimal() and int(answer) <= rounds):
        raise Refused("malformed", f"Use the arrow keys, or type a round up to {rounds:,}.")
    return int(answer)
