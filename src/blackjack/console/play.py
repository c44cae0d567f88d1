"""The flow of a game. It goes by the view alone, so it can pick a game up at any point."""

from typing import TYPE_CHECKING

from blackjack.console.between_rounds import between_rounds, take_bet
from blackjack.console.decisions import decision_question, read_decision
from blackjack.console.sitting import Sitting
from blackjack.console.steps import Flow, Offer, Page, Question, Say, Show, Tab, choose, default
from blackjack.engine import View
from blackjack.history.reading import shown_path

if TYPE_CHECKING:
    from rich.console import RenderableType


def play(sitting: Sitting) -> Flow[None]:
    game = sitting.game
    yield Show(game.view())
    yield from sitting.secure_log()
    yield _statistics(sitting)
    if game.log_path:
        yield Say(f"Log: {shown_path(game.log_path)}", "faint")
    if game.view().round:
        yield Say(f"The game goes on from round {game.view().round:,}.", "notice")
    if game.notice:
        yield Say(game.notice, "notice")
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


def _statistics(sitting: Sitting) -> Offer:
    def page(all_games: bool) -> "RenderableType":
        from blackjack.console.stats_pages import all_games_page, stats_page

        return all_games_page(sitting.library) if all_games else stats_page(sitting.game.tally.players)

    this_game = Tab("stats", "Statistics of this game", lambda: page(False))
    return Offer("t", "Stats", (this_game, Tab("stats all", "Statistics of all games", lambda: page(True))))


def _decide(sitting: Sitting, view: View) -> Flow[None]:
    question = decision_question(view, sitting.manner.cards)
    yield from sitting.ask_and_do(question, lambda answer: read_decision(view, question, answer))
