"""Other players, spots by count and sitting out."""

import json

import pytest
from replaying import playing, replay, traced, wildly
from support import blackjack

from blackjack.counting.bets import read_ramp
from blackjack.rulebook import load_rules
from blackjack.simulation import simulate
from blackjack.simulation.batches import EngineBatches
from blackjack.simulation.choosing import strategy_for
from blackjack.simulation.compiled_batches import KernelBatches

EVERY_WAY = "-2:0,-1:1x2,0:1,1:2x3,3:0,4:1"


@pytest.mark.parametrize(
    ("preset", "changes", "ramp", "others"),
    [
        ("downtown", {}, EVERY_WAY, 0),
        ("downtown", {"decks": 1, "reshuffle_below": 0.1}, EVERY_WAY, 4),
        ("macau", {"charlie": 5, "decks": 2, "max_splits": 2}, EVERY_WAY, 1),
        ("classic-literal", {}, "0:0,1:1", 0),
        ("european", {}, "0:1", 6),
    ],
)
def test_kernel_and_engine_deal_and_pay_the_same_at_a_shared_table(preset, changes, ramp, others):
    rules = load_rules(preset, {"max_splits": 1} | changes)
    strategy = playing(wildly, rules, 1, ramp=read_ramp(ramp), others=others)
    seen = replay(strategy, traced(strategy, 500))
    assert (seen["RoundEnded"], seen["SatOut"] > 0) == (500, ":0" in ramp)
    assert seen["InsuranceSettled"] or rules.insurance == "never"


def test_kernel_and_engine_make_the_same_bets():
    strategy = strategy_for(load_rules("downtown"), "chart", ramp="-1:0,0:1.5,1:$35x2", others=2)
    for batches in (KernelBatches(strategy, 1), EngineBatches(strategy, 1)):
        assert {(min(max(count, -1), 1), bet) for count, bet, _ in batches(0, 300).rounds} == {
            (-1, 0),
            (0, 1.5),
            (1, 3.5),
        }


def test_spots_by_count_have_the_published_covariance_among_other_players():
    """1.303 and 0.479: wizardofodds.com/games/blackjack/appendix/4. Every round here is at the count 0."""
    rules = load_rules("strip", {"reshuffle_below": 1})
    run = simulate(rules, ramp="-1:0,0:1x2,1:1x3", others=2, rounds=6e6, seed=1)
    assert run.variance == pytest.approx(2 * 1.303 + 2 * 0.479, abs=0.015)


def test_rounds_that_are_sat_out_count_as_time():
    options = ("simulate", "--preset=strip", "--ramp=0:0,1:$50x2", "--others=1", "--bankroll=$20,000")
    options += ("--rounds=1e6", "--seed=1")
    found = json.loads(blackjack(*options, "--json").stdout)
    share = sum(row["frequency"] for row in found["by_count"] if row["count"] >= 1)
    assert (found["rounds"], found["bankroll"], 0.1 < share < 0.25) == (10**6, 800, True)
    assert (found["rounds_played"], found["average_bet"]) == pytest.approx((share * 1e6, share * 4))
    assert f"{found['rounds_played']:,} ({share:.1%})" in blackjack(*options).stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--others=7", "from 0 to 6"),
        ("--others=6 --spots=2", "no room for 2 spots"),
        ("--others=5 --ramp=2:1x3", "leave you 2"),
        ("--ramp=0:0", "sits out at every count"),
        ("--ramp=2:$5", "minimum bet is 10"),
        ("--bankroll=0,000", "single quotes"),
    ],
)
def test_a_table_that_cannot_be_is_refused(options, cause):
    done = blackjack("simulate", "--rounds=1e12", *options.split())
    assert (done.returncode, cause in done.stderr) == (2, True)
