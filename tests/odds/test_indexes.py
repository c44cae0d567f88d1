"""The ranking of a count's indexes, and the ways to show it."""

import json
import re
from itertools import cycle
from math import hypot

import pytest
from flows import pupil, run
from rich.console import Console
from support import ROOT, blackjack

from blackjack.counting.at_count import counted_hand
from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.bets import read_ramp
from blackjack.counting.exporting import system_text
from blackjack.counting.indexes import CountedChart, indexes_for
from blackjack.counting.loading import SYSTEMS, check_system, load_system
from blackjack.counting.ranking import learnt_cell, ranking_for
from blackjack.counting.systems import COUNTS
from blackjack.engine import Refused
from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.door.choices import Choices
from blackjack.flows.door.indexes import IndexMenu
from blackjack.flows.door.odds import odds_menu
from blackjack.flows.drills.deviations import deviations
from blackjack.flows.steps import Page
from blackjack.history.folder import LogFolder
from blackjack.odds.chart.building import chart_for
from blackjack.odds.chart.cells import ROWS, columns
from blackjack.odds.chart.labels import read_row
from blackjack.odds.describing import described, split_hand
from blackjack.reports.counted_hand import counted_json
from blackjack.rulebook import PRESETS, load_rules
from blackjack.simulation import simulate
from blackjack.text.lines import Say
from blackjack.training.kept_plans import keep_plan

HI_LO, STRIP = load_system("hi-lo"), load_rules("strip")
TAGS = "tags = { 2-6 = 1, 7-9 = 0, 10-A = -1 }\n"
PUBLISHED = json.loads((ROOT / "tests" / "cases" / "hi-lo-indexes.json").read_text(encoding="utf-8"))


def system_from(folder, text):
    (path := folder / "own.toml").write_text(text, encoding="utf-8")
    return load_system(str(path))


def with_bets(ramp):
    return ranking_for(STRIP, HI_LO._replace(ramp=read_ramp(ramp)))


@pytest.mark.parametrize("source", ["schlesinger", "cacarulo", "farmer", "surrender"])
def test_hi_lo_is_within_a_point_of_the_published_lists(source):
    ranking = ranking_for(load_rules("strip", {"resplit_aces": False}), HI_LO)
    ours = {(each.row, each.column, each.below, each.at_or_above): each.at for each in ranking.plays}
    gaps = {}
    for line in PUBLISHED[source]:
        hand, upcard, index, *actions = line.split()
        gaps[line] = ours.get((read_row(hand), upcard, *actions), 99) - int(index)
    assert {line: gap for line, gap in gaps.items() if abs(gap) > 1} == {}
    assert ranking.insurance == 3


def test_the_first_plays_add_about_what_they_are_said_to(tmp_path):
    rules = load_rules("downtown", {"decks": 1})
    whole = ranking_for(rules, HI_LO)
    system_from(tmp_path, system_text(whole, 8))
    plain, indexed = (
        simulate(rules, system=str(tmp_path / "own.toml"), indexes=each, rounds=3e7, seed=1, workers=1)
        for each in (False, True)
    )
    said, error = whole.top(8).worth, 3 * hypot(plain.stderr, indexed.stderr)
    assert error < said / 3
    assert indexed.ev - plain.ev == pytest.approx(said, abs=error)


@pytest.mark.parametrize(
    ("decks", "simulated", "error"), [(1, 2.22, 0.07), (2, 1.05, 0.05), (6, 0.214, 0.025)]
)
def test_the_whole_worth_is_what_long_simulations_found(decks, simulated, error):
    """With and without indexes, 3, 4 and 6 hundred million rounds each; seeds 12 and 11; 95% intervals."""
    worth = ranking_for(load_rules("downtown", {"decks": decks}), HI_LO).worth
    assert 100 * worth == pytest.approx(simulated, abs=error)


def test_splitting_tens_is_worth_less_where_only_like_ranks_split(tmp_path):
    own = system_from(tmp_path, TAGS + 'plays = ["T,T vs 6: P at 4"]')
    by_value, by_rank = (
        ranking_for(load_rules("downtown", {"split_by": each}), own).plays[0] for each in ("value", "rank")
    )
    assert 0.1 < by_rank.worth / by_value.worth < 7 / 31  # so many pair, and they resplit less often


def test_the_ranking_follows_the_bets():
    flat, doubled, absent = map(with_bets, ("0:1", "-60:1x2", "0:0,1:$100"))
    assert doubled.worth == pytest.approx(2 * flat.worth)
    assert [place.share for place in flat.places] == sorted(place.share for place in flat.places)
    assert flat.places[-1].share == 1
    negative = [[each for each in ranking.top(30).plays if each.at < -1] for ranking in (flat, absent)]
    assert len(negative[0]) > 3
    assert negative[1] == []


ODD_RULES = [
    {"max_splits": 0, "surrender": "late"},
    {"double_on": "never", "decks": 1, "hole_card": "none", "surrender": "early"},
    {"hole_card": "expose", "charlie": 5},
]
GAMES = [(preset, {}) for preset in PRESETS] + [("downtown", changes) for changes in ODD_RULES]


@pytest.mark.parametrize(("game", "name"), list(zip(GAMES, cycle(SYSTEMS))), ids=str)
def test_an_export_plays_as_the_card_says_at_every_count(tmp_path, game, name):
    rules = load_rules(*game)
    system = load_system(name)._replace(ramp=read_ramp("2:4"))
    if rules.turn_order == "rotation":  # where all the indexes take 20 s to work out
        system = system_from(tmp_path, TAGS + 'plays = ["14 vs T: S at 3", "9,9 vs T: P at 2"]')
    whole, chart = ranking_for(rules, system), chart_for(rules)
    for top in (18, None):
        check_system(rules, read := system_from(tmp_path, system_text(whole, top)))
        card, played = whole.top(top), indexes_for(rules, read)
        for key in ((row, column.label) for row in ROWS for column in columns(rules)):
            known = card.in_cell(*key)
            said = [learnt_cell(chart[key], known, count) for count in COUNTS]
            assert [played.cell(*key, chart[key], count) for count in COUNTS] == said, (top, key)
    for count in range(-30, 31, 2):  # the whole of it is the system's own play, by number of cards too
        assert dict(CountedChart(chart, played, count)) == dict(
            CountedChart(chart, indexes_for(rules, whole.system), count)
        )
    assert (read.tags, read.ramp, read.insurance) == (whole.system.tags, whole.system.ramp, whole.insurance)


def test_a_pair_whose_index_was_cut_is_exported_as_the_chart_plays_it(tmp_path):
    whole = ranking_for(rules := load_rules("vegas"), HI_LO)
    total, pair = read_row("14"), read_row("7,7")
    top = next(rank for rank, play, _ in whole.places if play in whole.in_cell(total, "T"))
    assert whole.in_cell(pair, "T")
    assert not whole.top(top).in_cell(pair, "T")
    read = system_from(tmp_path, system_text(whole, top))
    plays = [counted_json(counted_hand(described(rules, hand, "T"), read, 5)) for hand in ("T4", "77")]
    assert [each["count_play"] for each in plays] == ["surrender", "hit"]


def test_an_index_is_told_from_what_the_shorter_card_plays_below_it(tmp_path):
    own = system_from(tmp_path, TAGS + 'plays = ["12 vs 2: S at -9", "12 vs 2: D at 40"]')
    whole = ranking_for(STRIP, own)
    top = next(rank for rank, play, _ in whole.places if play.at == 40)
    assert [[each.below for each in some.plays if each.at == 40] for some in (whole, whole.top(top))] == [
        ["stand"],
        ["hit"],
    ]


def test_an_index_that_loses_is_shown_to(tmp_path):
    own = system_from(tmp_path, TAGS + 'insurance = -5\nplays = ["12 vs 2: S at -9", "15 vs T: R at 0 to 5"]')
    ranking = ranking_for(STRIP, own)
    assert [(place.play.at, place.play.worth > 0) for place in ranking.places] == [
        (0, True),
        (6, False),
        (-9, False),
        (-5, False),
    ]


@pytest.mark.parametrize(
    "tags",
    [
        TAGS,
        'tags = { "2 – 6" = 1, "7, 8, 9" = 0, "10/J/Q/K" = -1, Ace = -1 }',
        '[tags]\n"2 to 6" = +1\n7-9 = 0\nT-K = -1\nA = -1',
    ],
)
def test_tags_may_be_given_for_ranges_and_lists(tmp_path, tags):
    assert system_from(tmp_path, tags).tags == HI_LO.tags


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TAGS.replace("2-6", "6-2"), "backwards"),
        (TAGS.replace("2-6", "2-7"), "differs"),
        (TAGS.replace("2-6", "2-"), "not a rank"),
        (TAGS + 'plays = ["15 vs T: R at 3 to 1"]', "ends at"),
        (TAGS + 'plays = ["15 vs T: R at 0 to 3", "15 vs T: R at 2"]', "overlap"),
    ],
)
def test_a_bad_range_is_named(tmp_path, text, cause):
    with pytest.raises(Refused, match=cause):
        system_from(tmp_path, text)


@pytest.mark.parametrize(
    ("hand", "upcard", "count", "play", "indexes"),
    [("T2", "3", 1, "hit", [2]), ("T2", "3", 2, "stand", [2]), ("T6", "T", 0, "surrender", [-3]),
     ("T42", "T", 0, "stand", [0]), ("T42", "T", -1, "hit", [0]), ("A7", "9", 5, "hit", [])],
)  # fmt: skip
def test_a_hand_at_a_count_gives_the_play_and_its_own_indexes(hand, upcard, count, play, indexes):
    found = counted_json(counted_hand(described(STRIP, hand, upcard), HI_LO, count))
    assert (found["count_play"], [each["index"] for each in found["indexes"]]) == (play, indexes)


def test_the_commands_rank_by_a_players_plan_and_take_a_count(tmp_path):
    ramp = "0:0,1:$100"
    keep_plan(
        "Ann",
        BetPlan(system="hi-lo", ramp=ramp, rules=STRIP, others=0, rounds_per_hour=100, bankroll_cents=10**6),
    )
    ranking = with_bets(ramp)
    found = json.loads(blackjack("indexes", "--player=Ann", "--json").stdout)
    assert (found["insurance"], found["worth"]) == (3, ranking.worth)
    assert {"hand": "16", "up": "T", "index": 0, "at_or_above": "stand", "below": "hit"}.items() < next(
        each for each in found["plays"] if (each["hand"], each["up"]) == ("16", "T")
    ).items()
    assert all("surrender" in (each["at_or_above"], each["below"]) for each in found["surrender"])
    assert not any("surrender" in (each["at_or_above"], each["below"]) for each in found["plays"])

    blackjack("indexes", "--player=Ann", "--chart", "-o", page := tmp_path / "card.html")
    assert re.search(
        r'row">12<td class="H"><b>H\+3S</b><td class="H"><b>H\+2S', page.read_text(encoding="utf-8")
    )
    hand = json.loads(blackjack("hand", "T,T", "--vs=6", "--count", "+7.5", "--json").stdout)
    assert (hand["count"], hand["best"], hand["count_play"]) == (7, "split", "split")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("indexes --top 3 --all", "--top or --all"),
        ("indexes --card --toml", "--card or --toml"),
        ("indexes -o card.pdf", ".html, .toml or .json"),
        ("indexes --player Bob", "keeps no plan"),
        ("indexes --ramp 2:$1", "minimum"),
        ("indexes --ramp 0:0", "sits out at every count"),
        ("hand T,6 --vs T --count 1 --seen 5", "not both"),
        ("hand T,6 --vs T --count ko", "--system ko"),
    ],
)
def test_options_that_make_no_sense_are_named(arguments, cause):
    done = blackjack(*arguments.split())
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_the_drill_asks_the_first_plays_for_the_plans_bets():
    ramp = "3:0,4:10"
    keep_plan(
        "Ann",
        BetPlan(system="hi-lo", ramp=ramp, rules=STRIP, others=0, rounds_per_hour=100, bankroll_cents=10**6),
    )
    ann = pupil(STRIP, questions=12)
    run(deviations(ann, HI_LO, top=5), lambda question, _: (question.default or question.options[0]).word)
    first = {f"{each.row} vs {each.column}" for each in with_bets(ramp).top(5).plays}
    assert {key.partition(":")[0] for key in ann.progress.memories} == first | {"insurance"}
    assert first != {f"{each.row} vs {each.column}" for each in ranking_for(STRIP, HI_LO).top(5).plays}


def test_the_menu_starts_from_the_plans_game_and_can_go_back_to_it():
    rules = load_rules("vegas")
    keep_plan(
        "Ann",
        BetPlan(
            system="hi-lo", ramp="2:$60", rules=rules, others=0, rounds_per_hour=100, bankroll_cents=10**6
        ),
    )
    choices = Choices(ConsoleStyle(False), LogFolder(None), logged=False)
    choices.player, before = "Ann", choices.rules
    typed = iter(["l", "u", str(list(PRESETS).index("strip") + 1), "l", "p", "l", "b"])
    steps = run(IndexMenu(choices).run(), lambda *_: next(typed))
    planned, other, again = (words_of(step) for step in steps if isinstance(step, Page))
    assert planned == again
    assert planned.startswith("Hi-Lo indexes: Vegas, 6 decks For Ann's plan.")
    assert re.search(r"Bets: \$15, then \$60 from \+2\. .* add \$\d+\.\d\d in 100 .* \+\$\d\.\d\d ", planned)
    assert " ".join(blackjack("indexes", "--player=Ann").stdout.split()).startswith(planned)
    assert ("Strip" in other, "Ann" in other, choices.rules) == (True, False, before)


def words_of(page):
    with (console := Console(width=80)).capture() as shown:
        console.print(page.title, page.body)
    return " ".join(shown.get().split())


def test_the_menu_saves_a_system_with_the_bets_that_were_typed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    choices = Choices(ConsoleStyle(False), LogFolder(None), logged=False)
    typed = iter(
        [
            "i",
            "r",
            "2:x",
            "2:4",
            "n",
            "6",
            "l",
            "c",
            "o",
            "f",
            "s",
            "mine.html",
            "mine",
            "b",
            "h",
            "10 2 v 3 at +2",
            "",
            "b",
        ]
    )
    steps = run(odds_menu(choices), lambda *_: next(typed))
    saved = load_system("mine.toml")
    assert (saved.ramp, len(saved.plays), saved.insurance) == (read_ramp("2:4"), 5, 3)
    assert sum(isinstance(step, Page) and step.title.startswith("Hi-Lo indexes") for step in steps) == 3
    assert not any(isinstance(step, Say) and step.tone == "bad" for step in steps)
    assert not (tmp_path / "mine.html").exists()


@pytest.mark.parametrize(
    ("typed", "ranks"),
    [
        ("16", "T6"),
        (" Soft 18 ", "7A"),
        ("hard 9", "72"),
        ("s13", "2A"),
        ("22", "22"),
        ("10 6", "106"),
        ("A7", "A7"),
    ],
)
def test_a_total_stands_for_two_unlike_cards(typed, ranks):
    assert "".join(split_hand(typed)) == ranks
