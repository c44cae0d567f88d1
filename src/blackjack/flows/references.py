"""The pages that can be called up during a game. Each imports what it needs only then."""

from typing import TYPE_CHECKING

from blackjack.flows.console_game import ConsoleGame
from blackjack.flows.steps import Offer, Tab

if TYPE_CHECKING:
    from rich.console import RenderableType


def offers(console_game: ConsoleGame) -> list[Offer]:
    def statistics(all_games: bool) -> "RenderableType":
        from blackjack.reports.statistics import logged_stats_page, stats_page

        logs, path = console_game.logs, None if console_game.game.log.problem else console_game.game.log_path
        if all_games or path:
            return logged_stats_page(logs, [path] if path and not all_games else logs.paths())
        return stats_page(console_game.game.tally.players)

    def chart() -> "RenderableType":
        from blackjack.odds.chart.stored import stored_chart
        from blackjack.reports.chart import chart_page

        return chart_page(rules, stored_chart(rules).cells, console_game.view())

    rules = console_game.view().rules
    this_game = Tab("stats", "Statistics of this game", lambda: statistics(False))
    all_games = Tab("stats all", "Statistics of all games", lambda: statistics(True))
    return [
        Offer("g", "Chart", (Tab("chart", "The chart for this table", chart),)),
        Offer("t", "Stats", (this_game, all_games)),
    ]
