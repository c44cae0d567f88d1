"""Statistics and the list of games, as pages."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.engine.money import CHIP, format_money
from blackjack.history.analysis.statistics import PlayerRecord, tally_logs
from blackjack.history.folder import GameSummary, LogFolder
from blackjack.odds.chart.cells import Row
from blackjack.reports.chart_grid import ChartGrid
from blackjack.reports.chart_words import place_words
from blackjack.reports.layout import SeenOrHeard, gain, grid, heading
from blackjack.reports.plots import MOST_LINES, Line, Plot
from blackjack.rulebook import words
from blackjack.text.wording import count_of, when

_PLAYERS_ACROSS: Final = 4
_ROUNDS_WORTH_A_PLOT: Final = 5
_UPCARDS: Final = "23456789TA"
_ERROR_SHADES: Final = ("#fbe3c0", "#f7b68c", "#f08a7a")


def _share(count: int, record: PlayerRecord) -> str:
    return f"{count:,} ({count / record.hands:.0%})"


_Figures = dict[str, Callable[[PlayerRecord], str | Text]]

_AT_A_GLANCE: Final[_Figures] = {
    "Net": lambda each: gain(each.net_cents),
    "Rounds": lambda each: f"{each.rounds:,}",
    "Hands won": lambda each: _share(each.wins, each),
    "By the book": lambda each: f"{each.by_the_chart / each.decisions:.1%}" if each.decisions else "",
}
_DETAILS: Final[_Figures] = {
    "Amount bet": lambda each: format_money(each.bet_cents),
    "Hands pushed": lambda each: _share(each.pushes, each),
    "Hands lost": lambda each: _share(each.losses, each),
    "Blackjacks": lambda each: f"{each.blackjacks:,}",
    "Charlies": lambda each: f"{each.charlies:,}",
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
    rows = [(each.name, *(cell(each) for cell in _AT_A_GLANCE.values())) for each in players]
    lasting = [each for each in players if each.rounds >= _ROUNDS_WORTH_A_PLOT]
    parts: list[RenderableType] = [grid(("Player", *_AT_A_GLANCE), rows)]
    for start in range(0, len(players), _PLAYERS_ACROSS):
        parts += [Text(), _details(players[start : start + _PLAYERS_ACROSS])]
    for start in range(0, len(lasting), MOST_LINES):
        some = lasting[start : start + MOST_LINES]
        parts.append(_plot("Bankroll: net winnings by round", list(map(_bankroll, some)), 12))
        parts.append(_plot("Accuracy: % by the book, by decision", list(map(_accuracy, some)), 10))
    return Group(*parts, *(part for each in players if each.errors for part in _error_map(each)))


def _plot(title: str, lines: list[Line], height: int) -> Plot:
    """A lone line has no legend to say whose it is."""
    return Plot(f"{title}, for {lines[0].label}" if len(lines) == 1 else title, lines, height)


def _details(players: Sequence[PlayerRecord]) -> RenderableType:
    """Read aloud, one player's figures belong together."""
    shown = {
        label: cell
        for label, cell in _DETAILS.items()
        if label != "Charlies" or any(each.charlies for each in players)
    }
    return SeenOrHeard(
        grid(
            ("", *(each.name for each in players)),
            [(label, *map(cell, players)) for label, cell in shown.items()],
        ),
        grid(("Player", *shown), [(each.name, *(cell(each) for cell in shown.values())) for each in players]),
    )


def _accuracy(record: PlayerRecord) -> Line:
    """Over a dozen or so stretches of play, each of at least twenty decisions."""
    curve = record.by_the_chart_so_far
    every = max(len(curve.points) // 12, -(-20 // curve.stride))
    points, stretch = curve.points[::every], every * curve.stride
    shares = [100 * (later - earlier) / stretch for earlier, later in pairwise(points)]
    return Line(record.name, [stretch * (at + 1) for at in range(len(shares))], shares)


def _error_map(record: PlayerRecord) -> list[RenderableType]:
    most, book = max(record.errors.values()), "the chart" + " or the count" * record.counted

    def cell(row: Row, label: str) -> tuple[str, str]:
        if not (errors := record.errors.get(f"{row} vs {label}", 0)):
            return "·", "dim"
        shade = _ERROR_SHADES[min(len(_ERROR_SHADES) * errors // (most + 1), len(_ERROR_SHADES) - 1)]
        return str(errors) if errors < 1000 else f"{min(errors // 1000, 99)}k", f"#111111 on {shade}"

    exposed = sorted({key.rpartition(" ")[2] for key in record.errors if " vs " in key} - set(_UPCARDS))
    parts: list[RenderableType] = [heading(f"Where {record.name} left {book}, and how often")]
    told = {
        key: f"{place_words(key).capitalize()}: {count_of(times, 'time')}."
        for key, times in sorted(record.errors.items(), key=lambda each: -each[1])
        if " vs " in key
    }
    if mapped := [sentence for key, sentence in told.items() if " cards " not in key]:
        parts.append(SeenOrHeard(ChartGrid([*_UPCARDS, *exposed], cell), Text("\n".join(mapped))))
    if long := [sentence for key, sentence in told.items() if " cards " in key]:
        parts.append(Text(f"On the way to a Charlie. {' '.join(long)}"))
    if insured := record.errors.get("insurance"):
        how = "taken or declined wrongly" if record.counted else "which the chart never takes"
        parts.append(Text(f"Insurance, {how}: {insured:,}."))
    return parts


def _bankroll(record: PlayerRecord) -> Line:
    rounds, cents = record.bankroll.xy(record.rounds, record.net_cents)
    return Line(record.name, rounds, [each / CHIP for each in cents])


def logged_stats_page(logs: LogFolder, paths: Sequence[Path]) -> RenderableType:
    logs.notices.clear()
    page = stats_page(tally_logs(logs, paths).players)
    return Group(*(Text(notice, "yellow") for notice in logs.notices), page)


def history_page(games: Sequence[GameSummary]) -> RenderableType:
    rows = [
        (
            str(game.number or ""),
            when(game.started),
            words.title(game.rules),
            f"{game.rounds:,}",
            game.state,
            Text(", ").join(Text.assemble(f"{name} ", gain(net)) for name, net in game.net_cents.items()),
        )
        for game in games
    ]
    return grid(("Game", "Started", "Rules", "Rounds", "State", "Players"), rows, left=6)
