"""The chart, the statistics, the plots and the rules, to the eye and to the ear."""

import io
import random
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console
from rich.text import Text
from screens import playing
from support import NAMES, ROOT, act, blackjack, closed_log, dealt, logged, play_on, random_move, seated

from blackjack.engine import Act
from blackjack.game import Game
from blackjack.history.analysis.statistics import PlayerRecord
from blackjack.odds.chart.building import chart_for
from blackjack.reports.chart import chart_page
from blackjack.reports.chart_words import place_words
from blackjack.reports.layout import grid
from blackjack.reports.plots import Line, Plot, SpokenConsole
from blackjack.reports.statistics import stats_page
from blackjack.rulebook import PRESETS, load_rules, words
from blackjack.rulebook.originals import RULEBOOKS
from blackjack.strategies.judging import CHART
from blackjack.text.narration import narrate


def shown(page, width=80, kind=Console):
    console = kind(file=io.StringIO(), width=width)
    console.print(page)
    return [line.rstrip() for line in console.file.getvalue().splitlines()]


def heard(page):
    return shown(page, 40, SpokenConsole)


@pytest.mark.parametrize(
    ("headers", "row", "line"),
    [
        (("Round", "Hand", "Count"), ("3", "ten of spades, six of hearts, ace of clubs", ""),
         "Round: 3; Hand: ten of spades, six of hearts, ace of clubs."),
        (("", "[/bob]", "Bo"), ("Net", Text("+5"), "-10"), "Net: [/bob], +5; Bo, -10."),
        (("", "", ""), ("Luck", "+3", "That is\nordinary luck."), "Luck: +3, That is ordinary luck."),
        (("He ends on", "17", "bust"), ("", "12%", "23%"), "He ends on: 17, 12%; bust, 23%."),
    ],
)  # fmt: skip
def test_a_table_is_heard_a_row_to_a_line(headers, row, line):
    assert heard(grid(headers, [row, row])) == [line, line]


def test_the_review_keeps_a_hand_on_one_line_in_words(games):
    game = dealt("2S 9C 3S 6D 2H 4D TC 5C", kind=logged(games))
    act(game, "hit", "hit", "stand")
    closed_log(game)
    said = blackjack("review", "--words").stdout
    assert "Hand: two of spades, three of spades, two of hearts, four of diamonds; Dealer: six of" in said


@pytest.mark.parametrize("command", ["chart", "hand A,7 --vs T", "edge", "rules", "rules --preset home"])
def test_no_command_has_columns_in_words(command):
    done = blackjack(*command.split(), "--words")
    assert done.returncode == 0
    assert "  " not in done.stdout
    assert "  " in blackjack(*command.split()).stdout


def chart_of(table):
    view = table.view()
    return chart_page(view.rules, chart_for(view.rules), view)


def test_the_chart_in_words_leads_with_the_hand_in_turn():
    lines = heard(chart_of(dealt("TS 9C 2S 5D")))
    assert lines[:2] == ["Ann, hard 12 against 5: stand.", "Hard 12: stand against 4 to 6, otherwise hit."]
    assert "A pair of eights: always split." in lines
    assert "Hard 9: double (if you cannot, hit) against 3 to 6, otherwise hit." in lines


def test_a_dealer_with_two_cards_showing_is_named_in_words():
    lines = heard(chart_of(dealt("TS 7C 9S TD", "classic-literal", insurance="never")))
    assert lines[0] == "Ann, hard 19 against hard 17: stand."
    assert not re.search(r"\b[HS]\d", " ".join(lines))


@pytest.mark.parametrize("preset", [each for each in PRESETS if each != "classic-literal"])
def test_the_chart_fits_the_dialog_with_its_legend(preset):
    lines = shown(chart_of(dealt("TS 6C 6S 7D", preset)), 75)
    assert len(lines) <= 21
    assert [each for each in ("Dealer shows", "R surrender", "A,A", "▶") if each not in "".join(lines)] == []


@pytest.mark.parametrize(
    ("preset", "changes"), [("strip", {}), ("classic", {"charlie": 5}), ("classic-literal", {}), ("home", {})]
)
def test_the_marked_cell_is_the_charts_play_in_its_column(preset, changes):
    table, chance, marks = seated(preset=preset, chips=1000, min_bet=1, **changes), random.Random(1), 0
    for _ in range(90):
        view, lines = table.view(), shown(chart_of(table), 76)
        if marked := [at for at, line in enumerate(lines) if "[" in line]:
            ((at,), marks) = marked, marks + 1
            column, action = re.search(r"against (.*): (\w+)\.", lines[0]).groups()
            x = lines[at].index("[") + 1
            half = 38 * (x > 38 and "Pairs" in lines[2])
            heads = [
                line[x:].split()[0]
                for line in lines[:at]
                if re.search("Hard|Soft|Pairs|cards ", line[half:x])
            ]
            assert action == CHART.choice(view)
            assert column.replace("hard ", "H").replace("soft ", "S").replace("ace", "A") == heads[-1]
            assert "▶" in lines[at]
        table.do(random_move(view, chance))
    assert marks > 10


async def test_the_chart_is_whole_on_an_80_by_24_screen():
    async with playing(dealt("8S 9C 8H TD", "strip", kind=Game.new)) as player:
        await player.sees("against the dealer's 10")
        await player.press("g")
        await player.sees("Ann, a pair of eights against 10: split.")
        assert [
            each for each in ("▶  8,8", "[P ]", "19-20", "not allowed.") if each not in player.text()
        ] == []


def test_everyone_is_at_the_top_of_the_statistics_and_one_round_has_no_plot():
    lines = shown(stats_page(play_on(seated(seats=7, kind=Game.new), 1).tally.players))
    assert [line.split()[0] for line in lines[1:8]] == NAMES
    assert not any("Bankroll" in line or "Accuracy" in line for line in lines)


def test_every_player_has_a_line_in_some_plot():
    players = [
        each
        for names in (NAMES, ["Hal", "Ivy"])
        for each in play_on(seated(seats=len(names), names=names, kind=Game.new), 8).tally.players
    ]
    legends = " ".join(
        " ".join(pair) for pair in pairwise(shown(stats_page(players))) if "Bankroll" in pair[0]
    )
    assert [each.name for each in players if each.name not in legends] == []


def test_the_error_map_is_heard_as_sentences():
    record = PlayerRecord("Ann", rounds=1, hands=1, errors={"A,A vs T": 1, "hard 16 vs A": 3})
    assert heard(stats_page([record]))[-2:] == [
        "Hard 16 against ace: 3 times.",
        "A pair of aces against 10: 1 time.",
    ]
    assert place_words("insurance") == "insurance"


@pytest.mark.parametrize(("xs", "ys"), [([0, 1], [0, 5]), ([0, 1, 1], [0, 5, 5]), ([0, 1, 2], [9, 9, 9])])
def test_a_plot_with_no_shape_is_left_out(xs, ys):
    assert shown(Plot("Title", [Line("", xs, ys)])) == []


@settings(max_examples=60)
@given(
    st.integers(2, 10**6), st.integers(-5000, 5000), st.integers(1, 9000), st.integers(30, 110),
    st.sampled_from([10, 12]),
)  # fmt: skip
def test_no_tick_is_skipped(rounds, low, rise, width, height):
    lines = shown(Plot("", [Line("", [0, 1, rounds], [low, low + rise, low])], height), width)
    up = [(at, line.partition("┤")[0]) for at, line in enumerate(lines) if "┤" in line]
    for ticks in ([at for at, _ in up], [label for _, label in up], lines[-1].split()):
        numbers = [float(str(each).replace(",", "")) for each in ticks]
        assert len({round(later - earlier, 6) for earlier, later in pairwise(numbers)}) <= 1
    assert float(up[-1][1].replace(",", "")) <= low < low + rise <= float(up[0][1].replace(",", ""))
    assert len(lines[-1].split()) == lines[-2].count("┬")


def told(game, *actions):
    frames = [frame for action in actions for frame in game.frames(Act(0, action))]
    return [said.text for frame in frames if (said := narrate(frame))]


@pytest.mark.parametrize(
    ("stack", "preset", "what"),
    [
        ("JS 9C JH 6D", "home", "jacks"),
        ("6S 9C 6H 6D", "home", "sixes"),
        ("KS 9C TH 6D", "strip", "a king and a ten"),
    ],
)
def test_a_split_names_the_cards(stack, preset, what):
    assert told(dealt(stack, preset, kind=Game.new), "split")[0] == f"Ann splits {what}."


def test_a_stake_that_comes_back_is_never_called_lost():
    doubled = told(dealt("5S 6S TD 9H AC", "macau", kind=Game.new), "double")
    assert [line for line in doubled if "loses" in line] == [
        "Ann loses 25 of the 50 bet: blackjack takes only the original bet.",
        "In all, Ann loses 25.",
    ]
    split = told(dealt("8S 8H TD 9H 9C AC", "macau", kind=Game.new), "split", "stand", "stand")
    assert split[-3:-1] == [
        "Ann (hand 1) loses 25 with 17.",
        "Ann (hand 2) loses nothing: blackjack takes only the original bet.",
    ]


@pytest.mark.parametrize(
    ("preset", "changes", "title"),
    [
        ("strip", {"decks": 2, "min_bet": 50}, "Strip"),
        ("classic", {"decks": 1, "min_bet": 5}, "Classic"),
        ("strip", {"dealer_stands_on": "hard17", "resplit_aces": False}, "Custom rules"),
        ("strip", {"dealer_stands_on": "hard17", "resplit_aces": False, "surrender": "never", "decks": 2},
         "Custom rules"),
    ],
)  # fmt: skip
def test_a_title_names_no_preset_that_was_not_chosen(preset, changes, title):
    rules = load_rules(preset, changes)
    assert words.title(rules) == title
    assert [each for each in PRESETS if each != preset and words.ABOUT[each] in words.about(rules)] == []


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_introduced_briefly_and_without_casino_names(preset):
    rules = load_rules(preset)
    text = f"{words.title(rules)}\n{words.about(rules)}\n\n{words.brief(rules)}"
    assert text.startswith(words.preset_title(preset))
    assert not re.search(
        "[SH]17|surrender|hole|soft|hard", text + " ".join(words.headline(rules)), re.IGNORECASE
    )
    assert len(shown(Text(text), 54)) <= 10


def test_the_rulebooks_are_told_alike_in_the_product_and_the_manual():
    manual = " ".join(re.sub("[`*]", "", (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")).split())
    everything = blackjack("rules", "--words").stdout
    for book in RULEBOOKS:
        wanted = [*book.steps, *(f"{name} {how}" for name, how in book.presets.items()), book.gaps]
        for page in (
            manual,
            everything,
            *(blackjack("rules", "--words", "--preset", each).stdout for each in book.presets),
        ):
            assert [each for each in wanted if each not in page] == []
    assert "rulebook" not in blackjack("rules", "--preset", "strip").stdout
