import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import NAMES, act, random_move, rule_sets, seated

from blackjack.engine import (
    Bet,
    Buy,
    Cash,
    Close,
    Join,
    Leave,
    Match,
    Player,
    Ready,
    Refused,
    SitOut,
    Start,
    Table,
    TakeBack,
    events,
)
from blackjack.engine.view import rounds_left, worth
from blackjack.rulebook import load_rules


def match(rounds=3, seats=3, stack="", chips=1000):
    players = [Player(name, 700 * at) for at, name in enumerate(NAMES[:seats])]
    return Table(load_rules(), players, seed=1, stack=stack.split(), match=Match(rounds, 100 * chips))


def play_round(table, *bets):
    """Everyone stands. The bets go by seat."""
    order = table.view().to_bet
    for seat in order:
        table.do(Ready(seat, 100 * (bets[seat] if bets else 10)))
    table.do(Start())
    while table.turn:
        act(table, "stand" if table.phase == "play" else False)
    return order


def test_everyone_starts_with_the_same_chips_and_no_wallet():
    table = match()
    table.do(Join("Di", 5))
    assert {(seat.chips_cents, seat.money_cents) for seat in table.view().seats} == {(100_000, 0)}


def test_the_first_to_bet_moves_round_the_table_and_the_match_ends_on_time():
    table = match(rounds=4)
    assert rounds_left(table.view()) == 4
    assert [play_round(table) for _ in range(4)] == [(0, 1, 2), (1, 2, 0), (2, 0, 1), (0, 1, 2)]
    view = table.view()
    assert (view.match.over, view.to_bet, rounds_left(view)) == (True, (), 0)
    *_, ended, closed = table.do(Start())
    best = max(seat.net_cents for seat in view.seats)
    assert ended.winners == tuple(seat.name for seat in view.seats if seat.net_cents == best)
    assert closed == events.TableClosed()


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (Buy(0, 100), "no cashier"),
        (Cash(0, 100), "no cashier"),
        (SitOut(1), "every round"),
        (Join("Di", 0), "has begun"),
        (Ready(0, 1000), "Bo's turn"),
        (Ready(1), "names a bet"),
        (Ready(1, 1000, 2), "one spot"),
        (Bet(1, 1000), "with ready"),
        (Start(), "Bo has yet to bet"),
    ],
)
def test_a_match_refuses(command, reason):
    play_round(table := match())
    before = table.view()
    with pytest.raises(Refused, match=reason):
        table.do(command)
    assert table.view() == before


def test_an_open_bet_stands_once_the_next_player_has_answered_it():
    table = match()
    table.do(Ready(0, 1000))
    table.do(Ready(1, 5000))
    with pytest.raises(Refused, match="Bo has seen"):
        table.do(TakeBack(0))
    table.do(TakeBack(1))
    assert table.view().to_bet == (1, 2)


def test_a_leader_who_leaves_has_resigned_but_closing_the_table_keeps_the_places():
    stack = "TS 9S 8S TH TD 9D 8D 7H"  # 20, 18 and 16 against 17
    play_round(left := match(stack=stack), 50, 10, 10)
    left.do(Leave(0))
    assert left.do(Close())[-2].winners == ("Bo",)
    assert left.view().match.places == (3, 1, 2)
    play_round(closed := match(stack=stack), 50, 10, 10)
    assert closed.do(Close())[-2].winners == ("Ann",)


def test_the_last_player_with_chips_wins_at_once():
    play_round(table := match(rounds=20, seats=2, stack="TS 8S TH TD 8D 7H"), 10, 1000)
    assert table.view().match.over
    assert table.do(Start())[-2].winners == ("Ann",)


@pytest.mark.parametrize("wrong", [Match(0, 100_000), Match(1001, 100_000), Match(5, 999), Match(5, 1.5), 5])
def test_an_impossible_match_is_refused(wrong):
    with pytest.raises(Refused, match="A match"):
        Table(load_rules(), [], match=wrong)


@given(rule_sets(), st.integers(1, 7), st.integers(0, 1000))
def test_any_match_ends_with_the_most_chips_first(rules, seats, seed):
    chance, players = random.Random(seed), [Player(name, 0) for name in NAMES[:seats]]
    table = Table(rules, players, seed=seed, match=Match(6, 300 * rules.min_bet))
    while (view := table.view()).phase != "closed":
        table.do(Ready(view.to_bet[0], 100 * rules.min_bet) if view.to_bet else random_move(view, chance))
    assert 1 <= view.round <= 6
    chips = list(map(worth, view.seats))
    assert chips == [view.match.chips_cents + seat.net_cents for seat in view.seats]
    assert view.match.places == tuple(1 + sum(other > own for other in chips) for own in chips)


def test_outside_a_match_a_player_can_sit_out_ahead_and_take_anything_back():
    table = seated(seats=3)
    for command in (SitOut(0), Ready(1, 5000), TakeBack(1), Ready(1, 2000), SitOut(2), TakeBack(2), Start()):
        table.do(command)
    view = table.view()
    assert (view.seats[0].sitting_out, view.seats[1].hands[0].bet_cents, view.to_bet) == (True, 2000, (2,))
