"""Under a Charlie, a chart says where the number of cards changes the play."""

import json
from io import StringIO

import pytest
from support import blackjack

from blackjack.engine import Refused
from blackjack.odds.chart.building import chart_for
from blackjack.odds.chart.cells import Row
from blackjack.odds.chart.reading.assembly import assemble
from blackjack.odds.chart.reading.layout import read_sheet
from blackjack.odds.chart.writing import write_csv
from blackjack.odds.edge import best_edge, chart_edge
from blackjack.rulebook import load_rules

FIVE = load_rules("strip", {"charlie": 5})


def as_csv(rules):
    write_csv(rules, chart_for(rules), out := StringIO())
    return out.getvalue()


def by_totals(text):
    return "".join(line for line in text.splitlines(keepends=True) if "cards" not in line)


@pytest.mark.parametrize("cards", [5, 6, 7])
@pytest.mark.parametrize("preset", ["strip", "macau", "european", "classic-literal", "single-deck"])
def test_the_chart_comes_close_to_the_best_play_and_reads_back(preset, cards):
    rules = load_rules(preset, {"charlie": cards})
    edge = chart_edge(rules, chart_for(rules))
    assert 0 <= best_edge(rules) - edge < (0.0005 if rules.decks == 1 else 0.0001)
    assert chart_edge(rules, assemble(read_sheet(as_csv(rules)), rules)) == edge


def test_a_file_without_such_rows_plays_by_totals():
    cells = assemble(read_sheet(by_totals(as_csv(FIVE))), FIVE)
    assert not any(row.cards for row, _ in cells)
    assert 0.002 < chart_edge(FIVE, chart_for(FIVE)) - chart_edge(FIVE, cells) < 0.01


@pytest.mark.parametrize("label", ["hard 13-14 with 4 cards", "4-card 13-14", "H13-14 (four cards)"])
def test_the_rows_as_people_write_them(label):
    cells = assemble(read_sheet(by_totals(as_csv(FIVE)) + label + ",H" * 10), FIVE)
    assert {row for row, _ in cells if row.cards} == {Row("hard", 13, 4), Row("hard", 14, 4)}


@pytest.mark.parametrize(
    ("line", "charlie", "cause"),
    [
        ("hard 16 with 4 cards" + ",H" * 10, None, "only under a Charlie"),
        ("hard 16 with 5 cards" + ",H" * 10, 5, "3 to 4 cards"),
        ("pair 8 with 3 cards" + ",H" * 10, 5, "totals from 12"),
        ("hard 16 with 3 cards" + ",Dh" * 10, 5, "only hit or stand"),
    ],
)
def test_a_row_that_could_not_be_played_is_refused(line, charlie, cause):
    with pytest.raises(Refused, match=cause):
        assemble(read_sheet(by_totals(as_csv(FIVE)) + line), load_rules("strip", {"charlie": charlie}))


def test_every_form_of_the_chart_shows_them(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    command = ("chart", "--preset=strip", "--set=charlie=5")
    chart = json.loads(blackjack(*command, "--json").stdout)
    assert (chart["hard"]["15"]["6"], chart["by_cards"]["4"]["hard"]["15"]["6"]) == ("S", "H")
    assert "hard 13-15 H  H  H  H  H  .  .  .  .  ." in blackjack(*command).stdout
    assert "<tr><th>4 cards" in blackjack(*command, "--html").stdout
    assert "cards" not in blackjack("chart", "--json").stdout
