"""Ramps as people write them, and what they bet."""

import pytest

from blackjack.counting.bets import check_ramp, ramp_text, read_ramp, wager_at
from blackjack.engine import Refused
from blackjack.rulebook import load_rules

RULES = load_rules("strip", {"min_bet": 10, "max_bet": 2000})


def test_a_ramp_sits_out_and_bets_fractions_money_and_spots():
    ramp = read_ramp("-1:0, 0:1,+1:1.5,2:5/2 X2,3:$1,000x3,4:75€,5:1000")
    bets = [wager_at(RULES, ramp, count) for count in range(-2, 6)]
    assert bets == [(0, 0), (0, 0), (1000, 1), (1500, 1), (2500, 2), (100000, 3), (7500, 1), (200000, 1)]
    assert read_ramp(ramp_text(ramp)) == ramp


def test_below_its_first_bet_a_ramp_bets_the_minimum_on_the_usual_spots():
    ramp = read_ramp("2:1.25,3:4x1")
    assert [wager_at(RULES, ramp, count, 2) for count in (1, 2, 3)] == [(1000, 2), (1200, 2), (4000, 1)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2:0.5", "from 1 to 1,000 minimum bets"),
        ("2:", "single quotes"),
        ("2:1/0", "bet at 2"),
        ("2:4x4", "1 to 3 spots"),
        ("2:$x", "not an amount|bet at 2"),
        ("2:$5", "minimum bet is 10"),
        ("2:$12.50", "whole number of chips"),
        ("2:$3,000", "maximum bet is 2,000"),
    ],
)
def test_a_bet_that_cannot_be_made_is_refused(text, cause):
    with pytest.raises(Refused, match=cause):
        check_ramp(RULES, read_ramp(text))
