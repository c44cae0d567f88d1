"""The card to learn from, alone or on the chart, for a terminal or a printer."""

from html import escape
from typing import Final, TextIO

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.counting.ranking import SURRENDER, Index, Insurance, Ranking, learnt_cell, split_cell
from blackjack.counting.systems import COUNTS
from blackjack.odds.chart import writing
from blackjack.odds.chart.cells import ROWS, Cells, Row, columns
from blackjack.odds.chart.stored import stored_chart
from blackjack.odds.chart.writing import SAME, Lines
from blackjack.reports.chart import cell_style, chart_page, colour_key
from blackjack.reports.chart_grid import ChartGrid
from blackjack.reports.indexes import play_aloud
from blackjack.reports.layout import TONE_STYLE, SeenOrHeard, heading
from blackjack.text import indexes as said
from blackjack.text.wording import count_text

_HOW_TO_READ: Final = "H+2S means hit below +2, and stand from +2 up."
_SURRENDER: Final = "When to surrender"
_SURRENDER_KEY: Final = '"+2 up" is +2 or more, and "to +1" is +1 or less. R is always, a dot never.'
_ENTRY_WIDTH: Final = 22


def card_page(ranking: Ranking) -> RenderableType:
    preface = _preface(ranking) + said.pair_note(ranking)
    parts: list[RenderableType] = [Text("\n".join(preface))]
    for rule, plays in _groups(ranking).items():
        entries = map(_entry, plays)
        parts += [heading(rule), Columns(entries, padding=(0, 4), column_first=True)]
    told = (play_aloud(play) for plays in _groups(ranking).values() for play in plays)
    return SeenOrHeard(Group(*parts), Text("\n".join((*preface, *told))))


def card_on_chart(ranking: Ranking) -> RenderableType:
    rules, cells = ranking.rules, stored_chart(ranking.rules).cells
    plays, surrenders = _on_chart(ranking, cells)

    def drawn(lines: Lines, key: list[Text]) -> ChartGrid:
        def cell(row: Row, label: str) -> tuple[str, str]:
            text, letter = lines[row][label]
            return text, cell_style(letter) + " bold" * writing.has_index(text)

        return ChartGrid([column.label for column in columns(rules)], cell, lines, key)

    seen: list[RenderableType] = [
        Text("\n".join((*_preface(ranking), _HOW_TO_READ, ""))),
        drawn(plays, [*colour_key(), *map(Text, writing.notes(rules))]),
    ]
    seen += [heading(_SURRENDER), Text(_SURRENDER_KEY), drawn(surrenders, [])] if surrenders else []
    return SeenOrHeard(Group(*seen), Group(chart_page(rules, cells), heading("Indexes"), card_page(ranking)))


def write_card(ranking: Ranking, on_chart: bool, out: TextIO) -> None:
    preface = _preface(ranking) + ([] if on_chart else said.pair_note(ranking))
    body = "".join(f"<p>{escape(line)}</p>\n" for line in preface)
    if on_chart:
        plays, surrenders = _on_chart(ranking, stored_chart(ranking.rules).cells)
        body += writing.html_chart(plays) + writing.html_key([_HOW_TO_READ, *writing.notes(ranking.rules)])
        if surrenders:
            body += (
                f"<h2>{_SURRENDER}</h2>\n<p>{escape(_SURRENDER_KEY)}</p>\n{writing.html_chart(surrenders)}"
            )
    else:
        for rule, group in _groups(ranking).items():
            entries = "".join(f"<li>{_place(play)} <b>{count_text(play.at)}</b>\n" for play in group)
            body += f"<h2>{rule}</h2>\n<ul>\n{entries}</ul>\n"
    writing.write_page(said.title(ranking), ranking.rules, body, out)


def _preface(ranking: Ranking) -> list[str]:
    lines = [f"{said.tag_words(ranking)} {said.count_words(ranking)}", said.bet_words(ranking)]
    if ranking.insurance is not None:
        lines.append(play_aloud(Insurance(ranking.insurance, 0)))
    return lines + [said.SURRENDER_FIRST] * (ranking.rules.surrender != "never")


def _entry(play: Index) -> Text:
    """Dots lead the eye to the index, which may be nearer to the next column than to its hand."""
    place, index = _place(play), count_text(play.at)
    dots = "." * (_ENTRY_WIDTH - len(place) - len(index) - 2)
    return Text.assemble(place, (f" {dots} ", TONE_STYLE["faint"]), (index, "bold"))


def _place(play: Index) -> str:
    return f"{said.hands_of(play)} vs {play.column}".replace("T", "10")


def _groups(ranking: Ranking) -> dict[str, list[Index]]:
    """By what is done on each side of the index, and then in the chart's order. Surrender comes last."""
    labels = [column.label for column in columns(ranking.rules)]
    groups: dict[str, list[Index]] = {}
    for play in sorted(ranking.plays, key=lambda each: each.surrender):
        # That surrender comes first is said once for the whole card.
        plain = play._replace(only_without=None) if play.only_without == "surrender" else play
        groups.setdefault(said.rule_words(plain, "the index").capitalize(), []).append(play)
    for plays in groups.values():
        plays.sort(key=lambda each: (ROWS.index(each.row), labels.index(each.column)))
    return groups


def _on_chart(ranking: Ranking, cells: Cells) -> tuple[Lines, Lines]:
    """The chart without surrender, and the rows that surrender. A colour is the play off the top."""
    plays, surrenders = writing.chart_lines(ranking.rules, cells), Lines()
    for row, line in plays.items():
        gives_up = {}
        for label in () if row.cards else line:
            indexes = ranking.in_cell(row, label)
            by_count = {count: split_cell(learnt_cell(cells[row, label], indexes, count)) for count in COUNTS}
            surrender, otherwise = split_cell(cells[row, label])
            line[label] = _steps({count: each[1] for count, each in by_count.items()}), otherwise[0]
            gives_up[label] = _when([count for count, each in by_count.items() if each[0]]), surrender or SAME
        if any(text != SAME for text, _ in gives_up.values()):
            surrenders[row] = gives_up
    return plays, surrenders


def _steps(cells: dict[int, str]) -> str:
    """From low counts to high, such as H+2S. A small letter is left out where a neighbour shows it."""
    starts = {count: cell for count, cell in cells.items() if cell != cells.get(count - 1)}
    plain = {cell for cell in starts.values() if len(cell) == 1}
    return "".join(
        count_text(count) * (count > COUNTS.start) + (cell[0] if cell[-1].upper() in plain else cell)
        for count, cell in starts.items()
    )


def _when(counts: list[int]) -> str:
    if len(counts) in (0, len(COUNTS)):
        return SURRENDER if counts else SAME
    firsts = (count for count in counts if count - 1 not in counts)
    lasts = (count for count in counts if count + 1 not in counts)
    return ",".join(
        f"{count_text(first)} up"
        if last == COUNTS[-1]
        else f"{count_text(first)} " * (first > COUNTS.start) + f"to {count_text(last)}"
        for first, last in zip(firsts, lasts, strict=True)
    )
