"""The kernel against the engine, against the odds, and against published results."""

import os
import platform
import subprocess
import sys
from collections import Counter
from math import inf, sqrt

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from llvmlite.binding import get_host_cpu_features
from replaying import greedily, playing, replay, traced, wildly
from support import cases, rule_sets

from blackjack.odds.chart.stored import stored_chart
from blackjack.rulebook import load_rules
from blackjack.simulation import simulate
from blackjack.simulation.batches import EngineBatches
from blackjack.simulation.choosing import strategy_for
from blackjack.simulation.compiled_batches import KernelBatches


@settings(max_examples=16)
@given(
    st.integers(0, 2).flatmap(lambda most: rule_sets(turn_order="seat", max_splits=most)),
    st.integers(1, 3),
    st.sampled_from(["hi-lo", "ko", "halves"]),
)
@example(load_rules("classic-literal", {"max_splits": 1}), 3, "hi-lo")
@example(load_rules("macau", {"charlie": 5, "surrender": "early", "decks": 1, "max_splits": 2}), 3, "hi-lo")
def test_kernel_and_engine_pay_the_same_in_every_round(rules, spots, system):
    strategy = playing(wildly, rules, spots, system)
    assert replay(strategy, traced(strategy, 400))["RoundEnded"] == 400


@pytest.mark.parametrize(
    ("preset", "changes", "name", "spots", "met"),
    [
        (
            "macau",
            {"charlie": 5},
            "counter",
            2,
            {"charlie", "InsuranceSettled", "surrender"},
        ),
        ("vegas", {"charlie": 5}, "chart", 1, {"charlie", "DealerBlackjack", "surrender"}),
        ("classic-literal", {}, "dealer", 3, {"bust", "push"}),
    ],
)
def test_the_built_in_bots_play_the_same_in_the_kernel(preset, changes, name, spots, met):
    strategy = strategy_for(load_rules(preset, changes), name, spots=spots)
    assert met <= set(replay(strategy, traced(strategy, 1500)))


@pytest.mark.parametrize(("system", "spots"), [("hi-lo", 1), ("hi-lo", 2), ("ko", 3)])
def test_a_shoe_that_runs_out_is_refilled_from_the_discards(system, spots):
    rules = load_rules("downtown", {"decks": 1, "reshuffle_below": 0.1, "max_splits": 2})
    strategy = playing(wildly, rules, spots, system)
    assert replay(strategy, traced(strategy, 1200))["discards"] > 5 * spots**2


def test_a_round_that_uses_up_the_deck_opens_a_new_one():
    rules = load_rules("macau", {"decks": 1, "reshuffle_below": 1, "max_splits": 7})
    strategy = playing(greedily, rules, spots=3)
    longest = [each for each in traced(strategy, 100_000) if len(each[0]) > 52]
    assert replay(strategy, longest)["new_deck"] == len(longest) > 0


@pytest.mark.parametrize(
    ("least", "most"),
    [(2, 3), (7, 30), (2000, 3000), (1001, 12_000), (10**8, None), (999_999_999, 10**9), (10**9, 10**9)],
)
def test_kernel_and_engine_bet_the_same_within_any_limits(least, most):
    rules = load_rules("strip", {"min_bet": least, "max_bet": most})
    strategy = strategy_for(rules, "chart", ramp="0:2,1:5,2:1000")
    ramp = {-1: 1, 0: 2, 1: 5, 2: 1000}
    expected = {(count, min(units * least, most or inf) / least) for count, units in ramp.items()}
    for batches in (KernelBatches(strategy, 1), EngineBatches(strategy, 1)):
        played = batches(0, 1000).rounds
        assert {(min(max(count, -1), 2), bet) for count, bet, _ in played} == expected


@pytest.mark.parametrize("case", cases("simulations"), ids=lambda case: str(case["ev"]))
def test_published_results(case):
    run = simulate(load_rules(case["preset"], case["rules"]), rounds=2e8, seed=1)
    assert abs(run.ev - case["ev"]) < 0.0002 + 3 * run.stderr
    assert run.variance == pytest.approx(case["variance"], abs=0.01)


def test_the_published_variance_and_covariance_of_hands_at_one_table():
    """Six decks, S17, DAS, late surrender and resplit aces: wizardofodds.com/games/blackjack/appendix/4."""
    one, two, three = (simulate(load_rules("strip"), rounds=2e7, spots=n, seed=1).variance for n in (1, 2, 3))
    assert one == pytest.approx(1.303, abs=0.004)
    assert (two / 2 - one, (three / 3 - one) / 2) == pytest.approx((0.479, 0.479), abs=0.004)


@pytest.mark.parametrize(
    ("preset", "changes", "spots"),
    [
        ("classic-literal", {}, 1),
        ("home-casino", {}, 1),
        ("european", {}, 1),
        ("single-deck", {}, 1),
        ("macau", {}, 2),
        ("macau", {"charlie": 6, "surrender": "early"}, 1),
        ("vegas", {"charlie": 5}, 3),
    ],
)
def test_with_a_shuffle_every_round_it_agrees_with_the_exact_edge(preset, changes, spots):
    rules = load_rules(preset, changes | {"reshuffle_below": 1})
    run = simulate(rules, rounds=6e7 / spots, spots=spots, seed=2)
    assert abs(run.ev - spots * stored_chart(rules).edge) < 3.5 * run.stderr


def test_the_shuffle_is_uniform():
    """The first three ranks of each new deck, against their exact chances."""
    rounds = traced(strategy_for(load_rules("home-casino"), "dealer"), 200_000, seed=5)
    first_three = Counter(ranks[:3] for ranks, _, _ in rounds)
    ways = {1: 4 * 3 * 2, 2: 4 * 3 * 4, 3: 4 * 4 * 4}
    expected = {ranks: first_three.total() * ways[len(set(ranks))] / (52 * 51 * 50) for ranks in first_three}
    chi_squared = sum((seen - expected[ranks]) ** 2 / expected[ranks] for ranks, seen in first_three.items())
    assert len(first_three) == 13**3
    assert abs(chi_squared - (13**3 - 1)) < 3.5 * sqrt(2 * 13**3)


@pytest.mark.parametrize(("strategy", "total"), [("chart", -17329.5), ("counter", 85927.5)])
def test_a_fixed_seed_gives_a_fixed_total_for_any_number_of_workers(strategy, total):
    runs = [
        simulate(load_rules("strip"), strategy, rounds=5_000_001, seed=1, workers=workers)
        for workers in (1, 3)
    ]
    assert [(run.rounds, round(run.ev * run.rounds, 1)) for run in runs] == [(5_000_001, total)] * 2


FINGERPRINTS = """
import zlib
from blackjack.rulebook import load_rules
from blackjack.simulation.compiled_batches import KernelBatches
from blackjack.simulation.choosing import strategy_for

for preset, changes, name, spots in (
    ("strip", {}, "counter", 1),
    ("european", {}, "dealer", 2),
    ("strip", {"reshuffle_below": 0.1, "decks": 1}, "dealer", 3),
):
    batches = KernelBatches(strategy_for(load_rules(preset, changes), name, spots=spots), 1)
    print(zlib.crc32(batches.histogram(0, batches.size)))
"""


@pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="names x86 processors")
def test_a_seed_gives_the_same_rounds_with_any_instruction_set(tmp_path):
    """The first run leaves the indexes on disk, so the others compile only the simulator."""
    command = [sys.executable, "-c", FINGERPRINTS]
    own = subprocess.check_output(command)
    assert len(set(own.split())) == 3
    others = []
    for name, features in (("x86-64-v3", "+avx2,+fma,+bmi2"), ("x86-64-v2", "+sse4.2")):
        if all(get_host_cpu_features()[feature[1:]] for feature in features.split(",")):
            lesser = {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": features}
            lesser["NUMBA_CACHE_DIR"] = str(tmp_path / name)
            others.append(subprocess.Popen(command, env=os.environ | lesser, stdout=subprocess.PIPE))
    assert [each.communicate()[0] for each in others] == [own] * len(others)
