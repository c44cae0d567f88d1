"""Ramps and indexes, tested by following them."""

import json
import re
import shlex
from functools import partial
from math import hypot

import pytest
from support import blackjack

from blackjack.counting.bets import ramp_text
from blackjack.reports.simulation import ramp_advice
from blackjack.rulebook import load_rules
from blackjack.simulation import simulate
from blackjack.simulation.results import MOST_RISK

# The tens are -2 and the rest +1: an unbalanced count that is unlike KO.
TEN_COUNT = "tags = { A = 1, 2 = 1, 3 = 1, 4 = 1, 5 = 1, 6 = 1, 7 = 1, 8 = 1, 9 = 1, T = -2 }\nramp = 'auto'"


@pytest.mark.parametrize(
    ("system", "decks"),
    [
        ("hi-lo", 6),
        ("ko", 1),
        ("ko", 2),
        ("ko", 6),
        ("hi-opt-ii", 2),
        ("omega-ii", 1),
        ("zen", 2),
        ("halves", 1),
    ],
)
def test_indexes_add_to_the_same_bets(system, decks):
    rules = load_rules("strip", {"decks": decks, "reshuffle_below": 0.15})
    rounds = 3e7 if decks == 6 else 5e6
    plain, indexed = (
        simulate(rules, system=system, indexes=on, rounds=rounds, seed=1) for on in (False, True)
    )
    assert indexed.system.ramp == plain.system.ramp != ()
    assert indexed.ev - plain.ev > 2 * hypot(indexed.stderr, plain.stderr)


def test_a_count_that_says_little_until_its_end_does_no_harm(tmp_path):
    """Only the fives are counted, so the shoe is poor until the last has gone, and then very rich."""
    (own := tmp_path / "own.toml").write_text(
        "tags = { A = 0, 2 = 0, 3 = 0, 4 = 0, 5 = 1, 6 = 0, 7 = 0, 8 = 0, 9 = 0, T = 0 }\nramp = { 4 = 50 }"
    )
    rules = load_rules("strip", {"decks": 1, "reshuffle_below": 0.1})
    plain, indexed = (
        simulate(rules, system=str(own), indexes=on, rounds=1e7, seed=1) for on in (False, True)
    )
    assert indexed.ev > plain.ev


@pytest.mark.parametrize(
    ("preset", "system"), [("single-deck", "hi-lo"), ("single-deck", "ko"), ("downtown", "own.toml")]
)
def test_a_worked_out_ramp_raises_the_bet_where_the_edge_is(tmp_path, monkeypatch, preset, system):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.toml").write_text(TEN_COUNT)
    rows = simulate(load_rules(preset), system=system, rounds=2e7, seed=1).by_count()
    first = next(at for at, row in enumerate(rows) if row.bet > 1)
    assert rows[first].ev > -2 * rows[first].stderr
    assert rows[first + 1].ev > 0 > rows[first - 2].ev


@pytest.mark.parametrize(
    ("preset", "system", "bankroll", "spots"),
    [
        ("strip", None, 2000, 1),
        ("downtown", "ko", 600, 1),
        ("single-deck", "zen", 5000, 1),
        ("classic-literal", None, 50, 1),
        ("downtown", "hi-lo", 1500, 3),
    ],
)
def test_a_suggested_ramp_keeps_its_promise(preset, system, bankroll, spots):
    play = partial(simulate, load_rules(preset), system=system, spots=spots, rounds=2e7)
    verdict, promise = play(seed=1).suggestion(bankroll)
    assert verdict == "playable"
    run = play(ramp=ramp_text(promise.ramp), seed=2)
    assert run.ev > 2 * run.stderr
    assert abs(run.ev - promise.ev) < 3 * hypot(run.stderr, promise.stderr)
    assert run.variance == pytest.approx(promise.variance, rel=0.02)
    assert run.risk_of_ruin(bankroll) < 1.5 * MOST_RISK


def test_too_small_a_bankroll_is_told_what_it_takes():
    first, second = (
        simulate(load_rules("european"), system="hi-lo", rounds=3e7, seed=seed) for seed in (1, 2)
    )
    found = first.as_json(400)
    assert (found["suggested_ramp"], found["suggestion"]["verdict"]) == ({}, "bankroll too small")
    assert second.suggestion(found["suggestion"]["bankroll_needed"]).verdict == "playable"
    least = int(re.search(r"takes ([\d,]+) units", ramp_advice(first, 400, str))[1].replace(",", ""))
    assert [first.suggestion(each).verdict == "playable" for each in (least - 1, least)] == [False, True]


def test_a_short_run_does_not_call_a_bankroll_too_small_that_is_enough():
    runs = [simulate(load_rules("downtown"), "counter", rounds=3e5, seed=seed) for seed in range(8)]
    assert {run.suggestion(1000).verdict for run in runs} == {"playable", "too few rounds"}
    assert {run.suggestion(100).verdict for run in runs} == {"bankroll too small"}


@pytest.mark.parametrize(
    ("changes", "rounds", "verdict"),
    [
        ({"reshuffle_below": 1}, 3e6, "cannot be beaten"),
        ({"max_bet": 10}, 3e6, "cannot be beaten"),
        ({}, 1e5, "too few rounds"),
        ({}, 1, "too few rounds"),
    ],
)
def test_no_ramp_is_suggested_unless_it_surely_wins(changes, rounds, verdict):
    assert simulate(load_rules("classic", changes), rounds=rounds, seed=1).suggestion(1e6) == (verdict, None)


def test_a_strategy_that_takes_no_ramp_is_given_none():
    found = simulate(load_rules("classic-literal"), "dealer", rounds=1e6, seed=1).as_json(1000)
    assert (found["suggested_ramp"], found["suggestion"]) == ({}, None)


def test_the_printed_command_gives_the_printed_figures():
    same_cards = ("--rounds=5e6", "--seed=1")
    game = ("--preset=downtown", "--set=surrender=late", "--decks=1", "--bankroll=1400", "--spots=2")
    page = blackjack("simulate", *game, "--system=ko", "--no-indexes", *same_cards).stdout
    command, win, risk = re.search(r"\nblackjack (.*)\nIt wins (\S+) .* ruin is (\S+)\.\n", page).groups()
    found = json.loads(blackjack(*shlex.split(command), *same_cards, "--json").stdout)
    assert f"{found['win_per_100']:.2f}" == win
    # The printed risk rests on a variance for each count, which can tip its rounding.
    assert 100 * found["risk_of_ruin"] == pytest.approx(float(risk.rstrip("%")), abs=0.055)
