"""The questions in a round: insurance, and what to do with a hand."""

from functools import partial
from typing import Final

from msgspec.structs import replace

from blackjack.engine import Act, Action, Insure, Refused, View
from blackjack.engine.money import format_money
from blackjack.engine.view import chips_to_buy
from blackjack.flows import coaching
from blackjack.flows.console_game import ConsoleGame
from blackjack.flows.steps import Flow, Option, Question, ask, confirm, work
from blackjack.strategies.judging import Standard
from blackjack.text import wording
from blackjack.text.glyphs import CardStyle
from blackjack.text.prompts import turn_prompt

ACTION_OPTIONS: Final[dict[Action, Option]] = {
    "hit": Option("h", "hit", "Hit"),
    "stand": Option("s", "stand", "Stand"),
    "double": Option("d", "double", "Double"),
    "split": Option("p", "split", "Split"),
    "surrender": Option("r", "surrender", "Surrender"),
}
_ACTION_WORDS: Final[dict[str, Action]] = {
    **{word: action for action, option in ACTION_OPTIONS.items() for word in (option.key, option.word)},
    "stay": "stand",
    "double down": "double",
}
_INSURE: Final = Option("y", "yes", "Insure")
_DECLINE: Final = Option("n", "no", "No insurance")
_NOBODY: Final = Option("a", "all", "Nobody insures")


def decide(console_game: ConsoleGame, view: View) -> Flow[None]:
    """One decision of the player in turn, with as much coaching as they asked for."""
    question = decision_question(view, console_game.style.cards)
    question = replace(
        question,
        options=question.options + (_NOBODY,) * _others_may_insure(console_game, view),
        advice=partial(coaching.advice, view, _standard(console_game, view)),
        coach=console_game.aids.coach,
    )

    def read(answer: str) -> Act | Insure | None:
        return None if question.option(answer) is _NOBODY else read_decision(view, question, answer)

    while command := (yield from ask(question, read)):
        complaint = ""
        if console_game.aids.coach != "warn" or (yield from _despite_warning(console_game, view, command)):
            try:
                return (yield from console_game.do(command))
            except Refused as refusal:
                complaint = refusal.message
        question = replace(question, complaint=complaint)
    while (view := console_game.view()).phase == "insurance" and view.turn:
        if not (yield from console_game.let_a_bot_move()):
            yield from console_game.do(Insure(view.turn.seat, False))
    return None


def _standard(console_game: ConsoleGame, view: View) -> Standard:
    assert view.turn is not None
    return console_game.game.standard_of(view.seats[view.turn.seat].name)


def _others_may_insure(console_game: ConsoleGame, view: View) -> bool:
    """Whether a person's spot comes after the one that is asked."""
    assert view.turn is not None
    spots = [
        at for at in console_game.game.people(view) if at >= view.turn.seat for _ in view.seats[at].hands
    ]
    return view.phase == "insurance" and len(spots) > view.turn.hand + 1


def _despite_warning(console_game: ConsoleGame, view: View, command: Act | Insure) -> Flow[bool]:
    objection = partial(coaching.objection, view, command, _standard(console_game, view))
    for said in (yield from work(objection, "The coach is thinking…")):
        yield said
        if said.tone == "notice":
            return (yield from confirm("Do it anyway?", False, command.seat, ("warning", view.step)))
    return True


def decision_question(view: View, style: CardStyle) -> Question:
    turn = view.turn
    assert turn is not None
    seat = view.seats[turn.seat]
    hand, owner = seat.hands[turn.hand], wording.hand_owner(seat, turn.hand)
    dealer = wording.dealer_words(view.dealer, style)
    text, detail = turn_prompt(view, style), f"{owner} has {wording.hand_words(hand, style)}. {dealer}"
    if view.phase == "insurance":
        detail = dealer if wording.spot_count(seat) > 1 else detail  # the question names a spot's cards
        subject = ("insurance", turn)
        return Question(text, (_INSURE, _DECLINE), _DECLINE, seat=turn.seat, subject=subject, detail=detail)
    buys = chips_to_buy(view)
    options = tuple(_action_option(action, buys.get(action)) for action in view.offered)
    # A split makes a new hand in the same place, so the number of hands is part of the subject.
    return Question(text, options, seat=turn.seat, subject=(turn, len(seat.hands)), detail=detail)


def _action_option(action: Action, buys_cents: int | None) -> Option:
    option = ACTION_OPTIONS[action]
    return replace(option, also=f"buy {format_money(buys_cents)}") if buys_cents else option


def read_decision(view: View, question: Question, answer: str) -> Act | Insure:
    """Any action is read, legal or not, so that the table can say why it is not allowed."""
    assert view.turn is not None
    if view.phase == "insurance":
        if option := question.option(answer):
            return Insure(view.turn.seat, option is _INSURE)
    elif action := _ACTION_WORDS.get(answer.casefold()):
        return Act(view.turn.seat, action, buy=True)
    raise question.refuse(answer)
