"""The flow of a game. It goes by the view alone, so it can pick a game up at any point."""

from blackjack.console.between_rounds import between_rounds, take_bet
from blackjack.console.decisions import decision_question, read_decision
from blackjack.console.sitting import Sitting
from blackjack.console.steps import Flow, Page, Question, Show, choose, default
from blackjack.engine import View


def play(sitting: Sitting) -> Flow[None]:
    yield Show(sitting.game.view())
    while (view := sitting.game.view()).phase != "closed":
        if view.phase == "between":
            yield from between_rounds(sitting)
        elif view.phase == "bet":
            yield from take_bet(sitting, view.to_bet[0])
        else:
            yield from _decide(sitting, view)
    from blackjack.console.reports import summary  # Rich is slow to import

    yield Page("The game is over", summary(view))
    if sitting.manner.one_key:
        yield from choose(
            Question("Thank you for playing.", default=default("close", "Close"), subject="end")
        )


def _decide(sitting: Sitting, view: View) -> Flow[None]:
    question = decision_question(view, sitting.manner.cards)
    yield from sitting.ask_and_do(question, lambda answer: read_decision(view, question, answer))
