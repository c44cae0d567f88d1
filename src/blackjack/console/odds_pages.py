"""A hand's values, the chart and the edge, as pages."""

from collections.abc import Callable, Iterable
from itertools import groupby

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from blackjack.console.reports import TONE_STYLE, grid, heading
from blackjack.console.wording import edge_words, tone_of
from blackjack.engine import Rules
from blackjack.odds.cells import ACTION, ROWS, Cells, Row, columns
from blackjack.odds.chart_files import COLOURS, HEADINGS, notes
from blackjack.odds.decision import Analysis
from blackjack.odds.effects import Effect
from blackjack.rulebook import words

_LABEL_WIDTH, _CELL_WIDTH = 7, 4


def percent(share: float, decimals: int = 2) -> Text:
    shown = round(100 * share, decimals)
    return Text(f"{shown:+.{decimals}f}%" if shown else f"{0:.{decimals}f}%", TONE_STYLE[tone_of(shown)])


def hand_page(found: Analysis, chart_action: str) -> RenderableType:
    rows = []
    for action, value in sorted(found.values.items(), key=lambda each: -each[1]):
        marks = ["best"] * (action == found.best) + ["the chart's play"] * (action == chart_action)
        marks += [f"an estimate: {found.estimates[action]}"] if action in found.estimates else []
        rows.append(
            (action.capitalize(), Text(f"{value:+.6f}", TONE_STYLE[tone_of(value)]), ", ".join(marks))
        )
    table = grid(("Action", "Gain in bets", ""), rows)
    table.columns[2].justify = "left"
    endings = {
        ending: chance for ending, chance in found.dealer_endings.items() if ending != "blackjack" or chance
    }
    return Group(
        table,
        Text(f"\nOne more card busts this hand {found.bust_chance:.1%} of the time.\n"),
        grid(("The dealer ends on", *endings), [("", *(f"{chance:.1%}" for chance in endings.values()))]),
    )


class Grid:
    """Cells in a chart's shape. Like rows are merged, and columns that do not fit go below."""

    def __init__(
        self, labels: list[str], cell: Callable[[Row, str], tuple[str, str]], rows: Iterable[Row] = ROWS
    ) -> None:
        """`cell` gives a cell's text and style."""
        self._labels = labels
        self._cells = {row: {label: cell(row, label) for label in labels} for row in rows}

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        across = max((options.max_width - _LABEL_WIDTH) // _CELL_WIDTH, 1)
        blocks = -(-len(self._labels) // across)
        size = -(-len(self._labels) // blocks)
        for start in range(0, len(self._labels), size):
            labels = self._labels[start : start + size]
            for kind, rows in groupby(self._cells, lambda row: row.kind):
                yield Text(
                    HEADINGS[kind].ljust(_LABEL_WIDTH) + "".join(f" {label:<3}" for label in labels), "bold"
                )
                yield from self._lines(list(rows), labels)
            yield Text()

    def _lines(self, rows: list[Row], labels: list[str]) -> Iterable[Text]:
        def cells(row: Row) -> tuple[object, list[tuple[str, str]]]:
            return row if row.kind == "pairs" else None, [self._cells[row][label] for label in labels]

        for (pair, line), run in groupby(rows, cells):
            first, *others = run
            name = str(first) if pair else first.label + (f"-{others[-1].label}" if others else "")
            yield Text.assemble(
                name.rjust(5).ljust(_LABEL_WIDTH), *((f" {text:<3}", style) for text, style in line)
            )


def chart_page(rules: Rules, cells: Cells) -> RenderableType:
    def style(cell: str) -> str:
        return f"#111111 on {COLOURS[cell[0]]}"

    labels = [column.label for column in columns(rules)]
    return Group(
        Text(words.brief(rules) + "\n"),
        Grid(labels, lambda row, label: (cells[row, label], style(cells[row, label]))),
        Text(" ").join(Text(f" {letter} {action} ", style(letter)) for letter, action in ACTION.items()),
        *map(Text, notes(rules)),
    )


def edge_page(
    rules: Rules, chart: float, best: float, estimate: str | None, changes: list[Effect]
) -> RenderableType:
    parts: list[RenderableType] = [
        Text(f"{words.brief(rules)}\n\n{edge_words(best)}\n"),
        grid(
            ("Your gain a round", ""),
            [("By the chart", percent(chart, 3)), ("With the best play", percent(best, 3))],
        ),
    ]
    if estimate:
        parts.append(Text(f"These are estimates: {estimate}."))
    if changes:
        rows = [
            (words.LABELS[each.key], words.phrase(each.key, each.value), percent(each.change))
            for each in changes
        ]
        parts += [heading("If one rule were different"), grid(("", "", ""), rows, left=2)]
        if rules.turn_order == "rotation":
            parts.append(Text("The changes after the first are worked out for seat order."))
    return Group(*parts)
