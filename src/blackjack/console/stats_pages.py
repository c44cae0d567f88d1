"""Statistics and the list of games, as pages."""

from collections.abc import Callable, Sequence
from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.console.plots import Line, Plot
from blackjack.console.reports import gain, grid
from blackjack.console.wording import when
from blackjack.engine.money import CHIP, format_money
from blackjack.history.library import GameSummary, Library
from blackjack.history.tally import PlayerRecord, tally_logs
from blackjack.rulebook import words

_PLAYERS_ACROSS: Final = 4


def _share(count: int, record: PlayerRecord) -> str:
    return f"{count:,} ({count / record.hands:.0%})"


_ROWS: Final[dict[str, Callable[[PlayerRecord], str | Text]]] = {
    "Net": lambda each: gain(each.net_cents),
    "Amount bet": lambda each: format_money(each.bet_cents),
    "Rounds": lambda each: f"{each.rounds:,}",
    "Hands won": lambda each: _share(each.wins, each),
    "Hands pushed": lambda each: _share(each.pushes, each),
    "Hands lost": lambda each: _share(each.losses, each),
    "Blackjacks": lambda each: f"{each.blackjacks:,}",
    "Busts": lambda each: f"{each.busts:,}",
    "Doubles": lambda each: f"{each.doubles:,}",
    "Splits": lambda each: f"{each.splits:,}",
    "Surrenders": lambda each: f"{each.surrenders:,}",
    "Insurance won": lambda each: f"{each.insurance_won:,} of {each.insurance_taken:,}",
    "Insurance net": lambda each: gain(each.insurance_net_cents),
    "Best run": lambda each: f"{each.best_run:,} won",
    "Worst run": lambda each: f"{each.worst_run:,} lost",
    "Biggest rise": lambda each: gain(each.best_rise_cents),
    "Biggest fall": lambda each: gain(-each.worst_fall_cents),
}


def stats_page(records: Sequence[PlayerRecord]) -> RenderableType:
    players = sorted((each for each in records if each.hands), key=lambda each: -each.rounds)
    if not players:
        return Text("No round has been finished yet.")
    parts: list[RenderableType] = []
    for start in range(0, len(players), _PLAYERS_ACROSS):
        some = players[start : start + _PLAYERS_ACROSS]
        rows = [(label, *map(cell, some)) for label, cell in _ROWS.items()]
        parts += [Text()] * bool(start) + [grid(("", *(each.name for each in some)), rows)]
        parts.append(Plot("Bankroll: net winnings by round", [_bankroll(each) for each in some]))
    return Group(*parts)


def _bankroll(record: PlayerRecord) -> Line:
    rounds, cents = record.bankroll.xy(record.rounds, record.net_cents)
    return Line(record.name, rounds, [each / CHIP for each in cents])


def all_games_page(library: Library) -> RenderableType:
    library.notices.clear()
    page = stats_page(tally_logs(library, library.paths()).players)
    return Group(*(Text(notice, "yellow") for notice in library.notices), page)


def history_page(games: Sequence[GameSummary]) -> RenderableType:
    rows = [
        (
            str(game.number or ""),
            when(game.started),
            words.title(game.rules),
            f"{game.rounds:,}",
            "finished" if game.finished else "open",
            Text(", ").join(Text.assemble(f"{name} ", gain(net)) for name, net in game.net_cents.items()),
        )
        for game in games
    ]
    return grid(("Game", "Started", "Rules", "Rounds", "State", "Players"), rows, left=6)
