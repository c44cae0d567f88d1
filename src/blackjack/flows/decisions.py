"""The questions in a round: insurance, and what to do with a hand."""

from functools import partial
from typing import Final

from msgspec.structs import replace

from blackjack.engine import Act, Action, Insure, Refused, View
from blackjack.engine.money import format_money
from blackjack.engine.view import chips_to_buy, with_wallet
from blackjack.flows.console_game import ConsoleGame
from blackjack.flows.steps import Flow, Option, Question, ask, confirm, work
from blackjack.strategies.judging import Standard
from blackjack.text import wording
from blackjack.text.glyphs import CardStyle
from blackjack.text.lines import Say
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


def decide(console_game: ConsoleGame, view: View) -> Flow[None]:
    """One decision of the player in turn, with as much coaching as they asked for."""
    question = decision_question(view, console_game.style.cards)
    question = replace(
        question,
        advice=partial(hint, with_wallet(view), console_game.game.standard),
        coach=console_game.aids.coach,
    )
    if console_game.aids.coach != "warn":
        yield from console_game.ask_and_do(question, partial(read_decision, view, question))
        return
    while True:
        command = yield from ask(question, partial(read_decision, view, question))
        if objection := (
            yield from work(
                partial(_objection, with_wallet(view), command, console_game.game.standard),
                "The coach is thinking…",
            )
        ):
            yield objection
            if objection.tone == "notice" and not (
                yield from confirm("Do it anyway?", False, question.seat, ("warning", view.step))
            ):
                question = replace(question, complaint="")
                continue
        try:
            return (yield from console_game.do(command))
        except Refused as refusal:
            question = replace(question, complaint=refusal.message)


def hint(view: View, standard: Standard) -> tuple[Say, ...]:
    try:
        from blackjack.text.coach import advice  # loads Numba, so not before it is asked for

        return advice(view, standard)
    except Exception as error:  # a game goes on without its coach
        return (Say(_no_coach(error), "bad"),)


def _objection(view: View, command: Act | Insure, standard: Standard) -> Say | None:
    try:
        from blackjack.text.coach import objection

        return Say(text, "notice") if (text := objection(view, command, standard)) else None
    except Exception as error:
        return Say(_no_coach(error), "bad")


def _no_coach(error: Exception) -> str:
    return f"The coach cannot answer: {type(error).__name__}: {str(error)[:200]!r}."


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
