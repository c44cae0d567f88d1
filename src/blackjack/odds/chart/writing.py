"""Writes a chart as JSON, as CSV, and as a page to print."""

import csv
from html import escape
from itertools import groupby
from typing import Any, Final, TextIO

from blackjack.engine import Rules
from blackjack.odds.chart.cells import ACTION, ROWS, Cells, Row, changes_play, columns, rows_by_cards
from blackjack.rulebook import words

COLOURS: Final = {"H": "#f4f1e8", "S": "#f6d55c", "D": "#7fd6a0", "P": "#8ec5f2", "R": "#f29c9c"}
SAME: Final = "."  # in a row by number of cards, where the play is the total's
FIRST_PASS_ONLY: Final = (
    "This covers the first pass only. After that the dealer's draws matter: ask for a hint."
)
_STYLE: Final = (
    "body{font:10pt sans-serif;margin:1em auto;max-width:46em;print-color-adjust:exact}h1{font-size:14pt}"
    "h2{font-size:10pt;margin:.8em 0 .3em}p{margin:.4em 0}div{display:flex;gap:1em;align-items:start}"
    "table{border-collapse:collapse;width:100%;table-layout:fixed}th:first-child{width:5em}"
    "td,th{border:1px solid #777;text-align:center;padding:0;line-height:1}span{padding:0 .5em}"
    "ul{columns:4;gap:2em;margin:0;padding:0}"
    "li{display:flex;justify-content:space-between;border-top:1px solid #bbb}"
)

Lines = dict[Row, dict[str, tuple[str, str]]]
"""By row and column: the text, and the letter whose colour it has, or `SAME` for none."""


def notes(rules: Rules) -> list[str]:
    said = ["A small letter is what to do where the first is not allowed."]
    if rules.hole_card == "expose":
        said.append(
            "H12 to H20 and S12 to S20 are the dealer's hard and soft totals, with the hole card shown."
        )
    if rows_by_cards(rules):
        said.append(
            f"{rules.charlie} cards win, so some hands of three cards or more have rows of their own. "
            "Where that has a dot, or there is none, go by the total."
        )
    if rules.turn_order == "rotation":
        said.append(FIRST_PASS_ONLY)
    return said


def rows_shown(rules: Rules, cells: Cells) -> list[Row]:
    """A row by number of cards is left out where it plays as its total does."""
    labels = [column.label for column in columns(rules)]
    changing = (row for row in rows_by_cards(rules) if any(changes_play(cells, row, each) for each in labels))
    return [*ROWS, *changing]


def heading_of(row: Row) -> str:
    return f"{row.cards} cards" if row.cards else row.kind.capitalize()


def name_of(row: Row) -> str:
    """Under its heading."""
    return str(row.by_total) if row.cards or row.kind == "pairs" else row.label


def as_json(rules: Rules, cells: Cells) -> dict[str, Any]:
    """By kind, row and column. `by_cards` holds the same again for each number of cards."""
    chart: dict[str, Any] = {}
    for row in rows_shown(rules, cells):
        part = chart.setdefault("by_cards", {}).setdefault(str(row.cards), {}) if row.cards else chart
        line = {column.label: cells[row, column.label] for column in columns(rules)}
        part.setdefault(row.kind, {})[row.label] = line
    return chart


def write_csv(rules: Rules, cells: Cells, out: TextIO) -> None:
    labels = [column.label for column in columns(rules)]
    lines = csv.writer(out, lineterminator="\n")
    lines.writerow(["hand", *labels])
    for row in rows_shown(rules, cells):
        name = f"pair {row.label}" if row.kind == "pairs" else str(row)
        lines.writerow([name, *(cells[row, label] for label in labels)])


def chart_lines(rules: Rules, cells: Cells) -> Lines:
    def cell(row: Row, label: str) -> tuple[str, str]:
        text = SAME if row.cards and not changes_play(cells, row, label) else cells[row, label]
        return text, text[0]

    return {
        row: {each.label: cell(row, each.label) for each in columns(rules)}
        for row in rows_shown(rules, cells)
    }


def write_html(rules: Rules, cells: Cells, out: TextIO) -> None:
    body = html_chart(chart_lines(rules, cells)) + html_key(notes(rules))
    write_page(f"Blackjack chart: {words.caption(rules)}", rules, body, out)


def write_page(title: str, rules: Rules, body: str, out: TextIO) -> None:
    colours = "".join(f".{letter}{{background:{colour}}}" for letter, colour in COLOURS.items())
    out.write(
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>\n<style>'
        f"{_STYLE}{colours}</style>\n<h1>{escape(title)}</h1>\n"
        f"<p>{escape(words.brief(rules, casino_words=True))}</p>\n{body}</html>\n"
    )


def html_chart(lines: Lines) -> str:
    html = "<div><table>\n"
    first_by_cards = next((heading_of(row) for row in lines if row.cards), None)
    for heading, (*rows,) in groupby(lines, heading_of):
        if heading == first_by_cards:  # beside the rest, so that all fits one page
            html += "</table><table>\n"
        html += f"<tr><th>{heading}" + "".join(f'<th scope="col">{label}' for label in lines[rows[0]]) + "\n"
        for row in rows:
            line = "".join(
                f"<td>{text}" if letter == SAME else f'<td class="{letter}">{text}'
                for text, letter in map(_stressed, lines[row].values())
            )
            html += f'<tr><th scope="row">{name_of(row)}{line}\n'
    return html + "</table></div>\n"


def _stressed(cell: tuple[str, str]) -> tuple[str, str]:
    text, letter = cell
    return f"<b>{text}</b>" if has_index(text) else text, letter


def has_index(text: str) -> bool:
    return any(map(str.isdigit, text))


def html_key(said: list[str]) -> str:
    legend = " ".join(f'<span class="{letter}">{letter} {action}</span>' for letter, action in ACTION.items())
    return f"<p>{legend}</p>\n<p>{escape(' '.join(said))}</p>\n"
