import random
import subprocess
import sys
from functools import cache
from itertools import islice
from math import sqrt
from statistics import fmean
from textwrap import wrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import NAMES, act, dealt, random_move, rule_sets

from blackjack.engine import Act, Insure, Leave, Match, Player, Ready, Start, Table, laws
from blackjack.engine.money import MAX_MONEY
from blackjack.engine.players import MAX_NAME_LENGTH
from blackjack.odds.match.first_place import bet_chances, choice_chances
from blackjack.odds.match.standings import in_last_round
from blackjack.rulebook import load_rules
from blackjack.strategies import ChartBot, RivalBot
from blackjack.strategies.harness import Harness
from blackjack.strategies.judging import load_standard
from blackjack.strategies.kinds import make_bot
from blackjack.strategies.pacing import paced_bet
from blackjack.text.match_coach import advice, objection

RIVAL = RivalBot()


def after_a_round(lead, stack="", rounds=2, seed=1, **changes):
    """Ann has 1,000 and Bo `lead` less. He bets first in the second round, and she plays first."""
    rules = load_rules("classic", changes)
    first = ["TS", "TH", "TD", "9S", "8H" if lead > 0 else "QH" if lead else "9H", "9D"]
    if rules.hole_card == "none":
        first.append(first.pop(2))
    players = [Player(name, 0) for name in NAMES[:2]]
    table = Table(rules, players, seed=seed, stack=first + stack.split(), match=Match(rounds, 100_000))
    bet(table, 10, abs(lead) or 10)
    act(table, "stand", "stand")
    assert [seat.chips_cents for seat in table.view().seats] == [100_000, 100_000 - 100 * lead]
    return table


def bet(table, *chips):
    """By seat."""
    for seat in table.view().to_bet:
        table.do(Ready(seat, 100 * chips[seat]))
    table.do(Start())
    return table


def said(table, seat):
    return " ".join(line.text for line in advice(table.view(), seat))


def test_it_doubles_a_hard_19_where_nothing_else_can_win():
    table = bet(after_a_round(-300, "TS TH 7D 9S QH 6D"), 200, 10)
    chances, unseen = choice_chances(view := table.view()), view.shoe.unseen
    assert RIVAL.act(view, 0) == "double"
    assert chances["stand"] == chances["hit"] == chances["surrender"] == 0
    # It needs an ace or a two. Against a six, 20 then wins 80% of the time, and 21 90%.
    assert chances["double"] == pytest.approx((0.8 * unseen[0] + 0.9 * unseen[1]) / sum(unseen), abs=0.002)
    assert said(table, 0).startswith("Double. It takes the second bet to pass Bo")
    assert "Standing finishes first ≈0%" in objection(view, Act(0, "stand"))
    assert objection(view, Act(0, "double")) is objection(view, Act(0, "split")) is None


def test_an_opponent_who_plays_after_us_is_not_expected_to_give_the_match_away():
    table = bet(after_a_round(0, "TS TH 7D 7S 6H 9D"), 10, 16)  # for money he would surrender his 16
    assert 0.7 < choice_chances(table.view())["surrender"] < 0.8
    table = bet(after_a_round(30, "TS 5H 7D QS 6H 9D"), 10, 24)
    chance = choice_chances(table.view())["stand"]
    act(table, "stand")
    assert chance + max(choice_chances(table.view()).values()) == pytest.approx(1, abs=1e-9)


def test_it_surrenders_20_to_lock_the_win():
    table = bet(after_a_round(-100, "TS TH 7D 7S QH 9D"), 10, 150)
    act(table, "stand")
    chances = choice_chances(table.view())
    assert chances["surrender"] == pytest.approx(1)
    assert chances["stand"] < 0.99
    assert said(table, 1).startswith("Surrender. As the bets stand, it keeps you ahead of Ann even if")


def test_it_insures_a_blackjack_to_lock_the_win_and_declines_where_it_needs_the_whole_payment():
    stack = "AS TH 7D KS 7H AD"
    table = bet(after_a_round(-50, stack), 100, 10)
    assert choice_chances(table.view()) == pytest.approx({"insure": 1, "decline": 0.7}, abs=0.02)
    assert "leaves you 1,100, not 1,000" in said(table, 0)
    assert objection(table.view(), Insure(0, False))
    assert not RIVAL.insure(bet(after_a_round(-125, stack), 100, 10).view(), 0)


def test_where_the_chances_are_equal_it_plays_for_money():
    for lead in (500, -500):
        table = bet(after_a_round(lead, "6S TH 7D 5S QH 6D"), 10, 10)
        assert RIVAL.act(table.view(), 0) == "double"
        assert "play for the money" in said(table, 0)
        assert objection(table.view(), Act(0, "stand")) is None


def test_a_leader_covers_the_chasers_win_and_holds_back_more_than_his_loss_leaves():
    table = after_a_round(100, double_on="never", surrender="never", insurance="never")
    table.do(Ready(1, 30_000))  # he ends on 600, 900, 1,200, or 1,350 with a blackjack
    chances = bet_chances(table.view(), 0, range(1000, 100_001, 100))
    assert chances[20_100] > chances[20_000] > chances[19_900]
    assert chances[39_900] > chances[40_000] > chances[40_100]
    assert RIVAL.bet(table.view(), 0) == 35_100
    assert chances[35_100] == pytest.approx(max(chances.values()))
    assert "ahead even if all win. A loss leaves 649, the most if everyone loses" in said(table, 0)


def test_a_safe_leader_is_not_told_that_a_win_would_pass_him():
    table = after_a_round(100)
    table.do(Ready(1, 1000))
    assert "A loss leaves 990, still ahead of any plain win." in said(table, 0)


def test_it_does_not_chase_a_leader_who_has_resigned():
    players = [Player(name, 0) for name in NAMES[:3]]
    stack = "TS 9S 8S TH TD 9D 8D 7H"  # 20, 18 and 16 against 17
    table = Table(load_rules(), players, seed=1, stack=stack.split(), match=Match(2, 100_000))
    act(bet(table, 500, 100, 10), "stand", "stand", "stand")
    assert RIVAL.bet(table.view(), 1) > 40_000
    table.do(Leave(0))
    assert RIVAL.bet(table.view(), 1) < 11_000


def by_brute_force(rules, hand, upcard, unseen, share):
    """Card by card, without replacement. `share` takes the hand's gain in bets and the dealer's total."""

    def draws(shoe):
        for at, count in enumerate(shoe):
            if count:
                yield at + 1, count / sum(shoe), (*shoe[:at], count - 1, *shoe[at + 1 :])

    @cache
    def stand(total, stake, dealer, shoe):
        if laws.dealer_draws(rules, *dealer):
            return sum(p * stand(total, stake, laws.add_card(*dealer, v), left) for v, p, left in draws(shoe))
        result = "bust" if laws.is_bust(total) else laws.showdown(total, dealer[0])
        return share(laws.net_gain(rules, result, stake), dealer[0])

    def options(hand, shoe):
        dealer = laws.hand_total([upcard])
        after = [(p, laws.add_card(*hand, v), left) for v, p, left in draws(shoe)]
        yield stand(hand[0], 1, dealer, shoe)
        if hand[0] < 21:
            yield sum(p * max(islice(options(new, left), 2)) for p, new, left in after)
            yield sum(p * stand(new[0], 2, dealer, left) for p, new, left in after)

    return dict(zip(("stand", "hit", "double"), options(laws.hand_total(hand), unseen), strict=True))


@pytest.mark.parametrize(("lead", "bets"), [(50, (100, 100)), (0, (100, 100)), (30, (100, 200))])
def test_the_chances_are_close_to_those_of_brute_force(lead, bets):
    table = bet(after_a_round(lead, "TS TH 7D 8S 5H 8D"), *bets)  # Ann has 18, and Bo 15 against an 8
    act(table, "stand")
    view = table.view()

    def share(gain, dealer):
        hers = laws.net_gain(view.rules, laws.showdown(18, dealer), bets[0])
        gap = gain * bets[1] - lead - hers
        return (gap > 0) + (gap == 0) / 2

    exact = by_brute_force(view.rules, (10, 5), 8, view.shoe.unseen, share)
    assert {each: choice_chances(view)[each] for each in exact} == pytest.approx(exact, abs=0.005)


def test_following_the_advice_on_a_split_wins_as_often_as_it_says():
    shares, bots = [], [Harness("Ann", RIVAL), Harness("Bo", ChartBot())]
    for seed in range(400):
        table = after_a_round(-150, "8S TH 8D 4H 7C", seed=seed, hole_card="none", surrender="never")
        first = bet(table, 100, 20).view()
        while table.turn:
            table.do(bots[table.turn.seat].command(table.view(), table.turn.seat))
        places = table.view().match.places
        shares.append((places[0] == 1) / places.count(1))
    assert RIVAL.act(first, 0) == "split"
    assert fmean(shares) == pytest.approx(choice_chances(first)["split"], abs=1.25 / sqrt(len(shares)))


@pytest.mark.parametrize(
    ("lead", "rounds", "changes", "plan"),
    [(100, 20, {}, "hold"), (-100, 20, {}, "wait"), (-100, 20, {"max_bet": 100}, "chase"),
     (-100, 5, {}, "chase"), (10, 5, {}, "cover"), (100, 5, {}, "hold")],
)  # fmt: skip
def test_it_waits_while_there_is_time_and_then_bets_to_lead(lead, rounds, changes, plan):
    table = after_a_round(lead, rounds=rounds, **changes)
    table.do(Ready(1, 1000))
    pace = paced_bet(table.view(), 0)
    assert pace.plan == plan
    assert pace.cents == 1000 if plan in ("hold", "wait") else pace.cents >= max(-100 * lead, 1100)
    assert f"You {'lead' if lead > 0 else 'trail'} by {abs(lead)} with {rounds - 1} rounds" in said(table, 0)


@pytest.mark.parametrize(("chips", "action"), [(10, "double"), (60, "double"), (200, "hit")])
def test_before_the_last_round_it_does_not_add_to_a_raise_that_takes_the_lead(chips, action):
    table = bet(after_a_round(-100, "6S TH 7D 5S QH 6D", rounds=5), chips, 10)
    assert RIVAL.act(table.view(), 0) == action
    assert advice(table.view(), 0) == ()


@settings(max_examples=40)
@given(rule_sets(), st.integers(1, 7), st.sampled_from([1, 2, 3, 1000]), st.integers(0, 1000))
def test_it_is_legal_and_its_advice_fits_in_any_match(rules, seats, rounds, seed):
    chance, rival = random.Random(seed), Harness("Rival", RIVAL)
    chips = chance.choice([100 * rules.min_bet, 350 * rules.min_bet, 10_000 * rules.min_bet, MAX_MONEY - 1])
    players = [Player(name.ljust(MAX_NAME_LENGTH, "x"), 0) for name in NAMES[:seats]]
    table = Table(rules, players, seed=seed, match=Match(rounds, chips))
    while not (view := table.view()).match.over and view.round < 4:
        seat = view.turn.seat if view.turn else next(iter(view.to_bet), None)
        if seat is None:
            table.do(Start())
            continue
        lines = [line for said in advice(view, seat) for line in wrap(said.text, 78)]
        assert bool(lines) == (in_last_round(view) or not view.turn)
        assert len(lines) <= 3
        if seat % 2 == 0:
            command = rival.command(view, seat)
            assert not rival.fault
            assert not (view.turn and objection(view, command))
        elif view.turn:
            command = random_move(view, chance)
        else:
            most = laws.largest_bet(rules, view.seats[seat].chips_cents) // 100
            command = Leave(seat) if seed % 9 == 0 else Ready(seat, 100 * chance.randint(rules.min_bet, most))
        table.do(command)


def test_outside_a_match_it_bets_the_minimum_and_makes_the_best_play():
    view = dealt("6S 7D 5S 6D", bet=100).view()
    assert (make_bot("rival").bet(view, 0), RIVAL.act(view, 0)) == (1000, "double")
    assert load_standard("rival") == load_standard("perfect")


def test_it_is_light_to_import():
    code = "import sys, blackjack.strategies.kinds; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
