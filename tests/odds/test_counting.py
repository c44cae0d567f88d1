import pytest
from support import blackjack, dealt, seated

from blackjack.counting.bets import read_ramp
from blackjack.counting.indexes import CountedChart, indexes_for
from blackjack.counting.loading import SYSTEMS, check_system, load_system
from blackjack.counting.ramps import with_ramp
from blackjack.engine import Refused, Start
from blackjack.engine.cards import ACE, RANKS, full_shoe
from blackjack.odds.chart.building import chart_for
from blackjack.odds.chart.labels import read_row
from blackjack.odds.decision import analyse
from blackjack.odds.describing import described
from blackjack.odds.two_cards import CARDS
from blackjack.rulebook import load_rules
from blackjack.strategies import CounterBot, PerfectBot
from blackjack.strategies.actions import by_chart, by_count

HI_LO = load_system("hi-lo")
TAGS = "tags = { a = -1, 2 = 1, 3 = 1, 4 = 1, 5 = 1, 6 = 1, 7 = 0, 8 = 0, 9 = 0, 10 = -1 }\n"


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_count_starts_and_ends_where_it_should_and_never_divides_by_zero(name):
    system = load_system(name.upper().replace("-", " "))
    start, end = (-20, 4) if name == "ko" else (0, 0)
    assert (system.running(full_shoe(6)), system.running([0] * 10), system.count([0] * 10)) == (
        start,
        end,
        end,
    )


def test_a_counter_draws_for_a_charlie_whatever_the_totals_index_says():
    rules = load_rules("strip", {"charlie": 6, "surrender": "never"})
    rich, poor = (
        [count - 12 * (value in gone) for value, count in enumerate(full_shoe(5), 1)]
        for gone in ((4, 5, 6), (1, 10))
    )
    plays = [
        [by_count(described(rules, hand, "T", unseen=unseen), HI_LO) for hand in ("T6", "745", "A2346")]
        for unseen in (rich, poor)
    ]
    assert plays == [["stand", "stand", "hit"], ["hit", "hit", "hit"]]


@pytest.mark.parametrize("changes", [{}, {"surrender": "early", "charlie": 5}])
def test_indexes_and_ramps_follow_early_surrender_and_charlies(changes):
    rules = load_rules("macau", changes)
    against_an_ace = indexes_for(rules, HI_LO).plays_in(read_row("12"), "A")
    assert any(play.cell[0] in "RH" for play in against_an_ace) == bool(changes)
    assert any(play.cell[0] == "R" for play in indexes_for(rules, HI_LO).plays_in(read_row("13"), "T"))
    assert (with_ramp(rules, HI_LO).units(0) > 1) == bool(changes)


def test_a_surrender_against_an_ace_is_refused_under_early_ten(tmp_path):
    (path := tmp_path / "mine.toml").write_text(TAGS + 'plays = ["13 vs T: R at 3", "15 vs A: R at 1"]')
    check_system(load_rules("macau", {"surrender": "early"}), load_system(str(path)))
    with pytest.raises(Refused, match=r"15 vs A.*no surrender against an ace"):
        check_system(load_rules("macau"), load_system(str(path)))


def test_the_hi_lo_indexes_are_within_a_point_of_the_published_ones():
    """Don Schlesinger's Illustrious 18 for six decks, as github.com/possibly-wrong/blackjack lists them.

    Lists differ by a point, with the rules and the rounding of the count.
    """
    published = {
        "16 T": 0, "15 T": 4, "T,T 5": 5, "T,T 6": 4, "10 T": 4, "12 3": 2, "12 2": 4, "11 A": 1, "9 2": 1,
        "10 A": 4, "9 7": 4, "16 9": 5, "13 2": -1, "12 4": 0, "12 5": -1, "12 6": -1, "13 3": -2,
    }  # fmt: skip
    indexes, exact = indexes_for(load_rules("strip", {"surrender": "never"}), HI_LO), 0
    for hand, index in published.items():
        (play,) = indexes.plays_in(read_row(hand.split()[0]), hand.split()[1])
        ours = play.count_from + (not play.rising)
        assert abs(ours - index) <= 1, hand
        exact += ours == index
    assert (indexes.insurance, exact) == (3, 13)


def test_an_index_play_does_not_override_surrender(tmp_path):
    (own := tmp_path / "own.toml").write_bytes(f'{TAGS}PLAYS = ["16 VS 10: stand at +0"]'.encode("utf-8-sig"))
    for system in (HI_LO, load_system(str(own))):
        two, three = (described(load_rules(), hand, "T", seen="2233445") for hand in ("T6", "T42"))
        assert system.count(two.unseen) == 1
        assert (by_count(two, system), by_count(three, system)) == ("surrender", "stand")
        assert by_count(described(load_rules(), "T42", "T", seen="KKQQ"), system) == "hit"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("tags = { A = 1 }", "lacks 2, 3"),
        (TAGS.replace("7 = 0", "7 = 0.3"), "whole or half"),
        (TAGS + "ramps = 1", "Did you mean ramp"),
        (TAGS + "ramp = { 2 = 0.5 }", "from 1 to 1,000"),
        (TAGS + 'plays = ["16 vs T: P at 0"]', "not a pair"),
        (TAGS + 'plays = ["stand on 16"]', "Write a play as"),
        (TAGS + 'plays = ["12 vs 4: H at -1"]', "could go either way"),
        (TAGS + 'plays = ["16 vs T: S at 0", "16 vs 10: stand at 1"]', "the same play twice"),
        (TAGS + 'plays = ["16 vs T: S at 0", "16 vs T: H at 0 or less"]', "overlap"),
        (TAGS + 'plays = ["A,7 vs 2: S at 1", "soft 18 vs 2: D at 1"]', "the same count"),
        (TAGS + "insurance = 3\nInsurance = 2", "given twice"),
        (TAGS + "name = ['Mine']", "text in quotes"),
    ],
)
def test_a_bad_system_is_named(tmp_path, text, reason):
    (own := tmp_path / "own.toml").write_text(text)
    with pytest.raises(Refused, match=f"own.toml.*{reason}"):
        load_system(str(own))


@pytest.mark.parametrize("bot", [CounterBot(), PerfectBot()], ids=type)
def test_a_rich_shoe_raises_the_bet_and_is_insured(bot):
    low = "2S 3S 4S 5S 2H 3H 4H 5H 2D 3D 4D 5D 6D 6S 6H"
    table = dealt(f"{low} AS", seats=7, decks=1)
    assert bot.insure(table.view(), 0)
    assert bot.bet(table.view(), 0) == 8000
    fresh = seated()
    fresh.do(Start())
    assert bot.bet(fresh.view(), 0) == 1000


def own_system(folder, *plays):
    (own := folder / "own.toml").write_text(f"{TAGS}plays = {list(plays)}")
    return load_system(str(own))


@pytest.mark.parametrize(
    ("plays", "cell", "by_count"),
    [
        (["12 vs 4: S at 0"], "12 4", {-1: "H", 0: "S"}),
        (["12 vs 4: H at -1 or less"], "12 4", {-1: "H", 0: "S"}),
        (["12 vs 3: H at 1 or less"], "12 3", {1: "H", 2: "S"}),
        (["15 vs T: R at 0"], "15 T", {-1: "H", 0: "Rh"}),
        (["15 vs T: H at -1 or less"], "15 T", {-1: "H", 0: "Rh"}),
        (["15 vs T: S at 4", "15 vs T: R at 0"], "15 T", {-1: "H", 0: "Rh", 4: "Rs"}),
        (["15 vs T: Rh at 0", "15 vs T: Rs at 4"], "15 T", {-1: "H", 0: "Rh", 4: "Rs"}),
        (["16 vs T: R at -3", "16 vs T: H at -1 or less"], "16 T", {-4: "H", -1: "Rh", 0: "Rs"}),
        (["14 vs T: R at 3", "14 vs T: S at 9"], "14 T", {2: "H", 3: "Rh", 9: "Rs"}),
        (["17 vs A: R at -2 or less"], "17 A", {-2: "Rs", -1: "S"}),
        (["8,8 vs T: R at 1"], "8,8 T", {0: "P", 1: "Rp"}),
        (["9,9 vs 2: P at -2"], "9,9 2", {-3: "S", -2: "P"}),
        (["A,8 vs 6: D at 1"], "A,8 6", {0: "S", 1: "Ds"}),
        (["A,7 vs 3: D at -2"], "A,7 3", {-3: "S", -2: "Ds"}),
        (["A,7 vs 2: S at -4", "A,7 vs 2: D at 1"], "A,7 2", {-5: "H", 0: "S", 1: "Ds"}),
        (["9 v 3: double at −1"], "9 3", {-2: "H", -1: "Dh"}),
        (["10 vs T: D at 4"], "5,5 T", {3: "H", 4: "Dh"}),
        (["16 vs 9: S at 5"], "8,8 9", {5: "P"}),
    ],
)
def test_plays_mean_what_they_do_in_books(tmp_path, plays, cell, by_count):
    rules, (hand, column) = load_rules("strip"), cell.split()
    indexes = indexes_for(rules, own_system(tmp_path, *plays))
    found = {
        count: CountedChart(chart_for(rules), indexes, count)[read_row(hand), column] for count in by_count
    }
    assert found == by_count


@pytest.mark.parametrize(
    ("changes", "play", "cause"),
    [
        ({}, "16 vs H17: S at 0", "no column H17"),
        ({"hole_card": "expose"}, "16 vs T: S at 0", "no column T"),
        ({"surrender": "never"}, "15 vs T: R at 0", "no surrender"),
        ({"double_on": "9-11"}, "A,8 vs 6: D at 1", "only on hard 9 to 11"),
        ({"max_splits": 0}, "7,7 vs T: S at 1", "no splitting"),
    ],
)
def test_a_play_that_the_table_never_allows_is_refused(tmp_path, changes, play, cause):
    with pytest.raises(Refused, match=cause):
        check_system(load_rules("strip", changes), own_system(tmp_path, play))


@pytest.mark.parametrize("command", [("simulate", "--rounds=1e12"), ("train", "deviations")], ids=str)
def test_such_a_play_is_refused_before_any_work(tmp_path, command):
    own_system(tmp_path, "16 vs H17: S at 0")
    done = blackjack(*command, "--system", tmp_path / "own.toml")
    assert (done.returncode, "no column H17" in done.stderr) == (2, True)


@pytest.mark.parametrize(("decks", "key_count"), [(1, 2), (2, 1), (6, -4), (8, -6)])
def test_ko_is_within_a_point_of_its_published_key_counts_and_insurance(decks, key_count):
    """From Vancura and Fuchs, at second hand. They insure at +3 with any number of decks."""
    rules, ko = (
        load_rules("strip", {"decks": decks, "surrender": "never", "resplit_aces": False}),
        load_system("ko"),
    )
    assert abs(with_ramp(rules, ko).ramp[0][0] - key_count) <= 1
    assert indexes_for(rules, ko).insurance == 3 - (decks > 2)


@pytest.mark.parametrize("name", ["ko", "hi-lo"])
@pytest.mark.parametrize(
    ("preset", "changes"),
    [("strip", {"dealer_stands_on": "hard17"}), ("single-deck", {}), ("downtown", {"reshuffle_below": 1})],
)
def test_nothing_that_loses_is_done_on_a_fresh_shoe(preset, changes, name):
    rules, system, departures = load_rules(preset, changes), load_system(name), 0
    assert with_ramp(rules, system).units(system.count(full_shoe(rules.decks))) == 1
    for hand in ["".join(RANKS[value - 1] for value in cards) for cards in CARDS if cards != (ACE, 10)]:
        for upcard in RANKS[:10]:
            position = described(rules, hand, upcard)
            counted, usual = by_count(position, system), by_chart(position)
            if counted != usual:
                departures += 1
                assert analyse(position).values[counted] > analyse(position).values[usual], (hand, upcard)
        assert not indexes_for(rules, system).insures(ACE, system.count(described(rules, hand, "A").unseen))
    assert departures < 20


def test_a_ramp_of_ones_own_is_kept_and_a_winning_game_is_bet_from_the_top(tmp_path):
    (own := tmp_path / "own.toml").write_text(TAGS + "ramp = { -1 = 3 }")
    assert with_ramp(load_rules("single-deck"), load_system(str(own))).ramp == read_ramp("-1:3")
    assert with_ramp(load_rules("classic-literal"), HI_LO).units(0) == 8


def test_under_rotation_the_indexes_allow_for_what_the_dealer_will_show():
    """There a hit keeps the choice open until he has drawn, so doubling needs a richer shoe."""
    in_turn, rotating = (indexes_for(load_rules(each), HI_LO) for each in ("home-casino", "home"))
    (usual,), (later,) = (each.plays_in(read_row("9"), "7") for each in (in_turn, rotating))
    assert later.edge > usual.edge + 1


@pytest.mark.parametrize(
    ("written", "count_from", "rising"),
    [("stand at 0+", 0, True), ("S from +2 up", 2, True), ("S above 1", 2, True), ("H below -1", -2, False),
     ("hit at -1-", -1, False), ("H at -1 or lower", -1, False)],
)  # fmt: skip
def test_an_index_is_read_as_books_print_it(tmp_path, written, count_from, rising):
    (own := tmp_path / "own.toml").write_text(f'{TAGS}plays = ["13 v 2: {written}"]')
    (play,) = load_system(str(own)).plays
    assert (play.count_from, play.rising) == (count_from, rising)


@pytest.mark.parametrize("option", ["--count=", "--bot=counter:"])
def test_a_game_does_not_start_with_a_play_that_its_rules_lack(tmp_path, games, option):
    (own := tmp_path / "own.toml").write_text(f'{TAGS}plays = ["16 vs H17: S at 0"]')
    done = blackjack("--player=Ann", f"{option}{own}")
    assert (done.returncode, "no column H17" in done.stderr, games.exists()) == (2, True, False)
