"""Corners of the rules that the shared cases leave out."""

from collections import Counter

import pytest
from support import act, dealt, seated

from blackjack.engine import Act, Bet, Cash, Join, Leave, Ready, Refused, SitOut, Start, Turn, events, laws
from blackjack.engine.shuffling import random_shuffler
from blackjack.rulebook import load_rules


def results(table):
    return [[(hand.result, hand.net_cents) for hand in seat.hands] for seat in table.view().seats]


@pytest.mark.parametrize(("pays", "cents"), [("3:2", 1050), ("6:5", 840), ("1:1", 700), ("2:1", 1400)])
def test_blackjack_pays_to_the_cent(pays, cents):
    assert results(dealt("AS 6S KS 5S", min_bet=7, blackjack_pays=pays)) == [[("blackjack", cents)]]


def test_half_of_an_odd_bet_is_exact():
    table = dealt("TS 5S 6S AS", min_bet=5)
    act(table, True, "surrender")
    assert table.view().seats[0].net_cents == -250 - 250


@pytest.mark.parametrize(
    ("double_on", "cards", "allowed"),
    [
        ("9-11", "4S 5S", True),
        ("9-11", "AS 8S", False),
        ("9-11", "4S 4H", False),
        ("10-11", "4S 5S", False),
        ("10-11", "6S 5S", True),
        ("any", "AS 8S", True),
        ("never", "6S 5S", False),
    ],
)
def test_doubling_goes_by_the_hard_total(double_on, cards, allowed):
    first, second = cards.split()
    assert ("double" in dealt(f"{first} 7C {second} 7D", double_on=double_on).view().legal) == allowed


def test_an_illegal_action_is_refused_with_its_reason():
    table = dealt("8S 7C 8H 7D 3S 3H")
    act(table, "split")
    with pytest.raises(Refused, match="no doubling after a split"):
        table.do(Act(0, "double"))


def test_split_aces_stand_by_themselves_once_the_splits_are_used_up():
    table = dealt("AS 9C AH 9D AD AC 5S 6S", "strip", max_splits=2)
    act(table, "split")
    assert table.view().legal == ("stand", "split")
    act(table, "split")
    assert [hand.total for hand in table.view().seats[0].hands] == [16, 17, 12]
    assert table.phase == "between"


def test_an_exposed_hole_card_shows_only_after_a_check():
    assert dealt("9S 5C 7H TD", "classic-literal", insurance="never").view().dealer.cards == ("5C", "TD")
    assert dealt("9S 5C 7H 9D", "classic-literal").view().dealer.cards == ("??", "9D")


@pytest.mark.parametrize(("second", "outcome"), [("AD", ("push", 0)), ("2D", ("blackjack", 1500))])
def test_with_no_hole_card_a_blackjack_waits_for_one_more_card(second, outcome):
    table = dealt(f"AS KS TD {second}", "european")
    assert results(table) == [[outcome]]
    assert table.view().dealer.cards == ("TD", second)


def test_with_no_hole_card_the_dealer_takes_nothing_when_all_have_bust():
    table = dealt("TS 6S AD KH", "european")
    act(table, False, "hit")
    assert table.view().dealer.cards == ("AD",)


def test_under_rotation_the_turn_goes_to_the_leftmost_hand_that_may_split():
    table = dealt("8S TC 8H 7D 2S 8D 3S 4S 2H", "home")
    act(table, "split")
    assert table.turn == Turn(0, 1)
    act(table, "hit")
    assert table.turn == Turn(0, 0)
    assert events.DealerStood(None) in act(table, "hit")
    view = table.view()
    assert (view.turn, view.dealer.stood, view.dealer.cards) == (Turn(0, 0), True, ("??", "7D"))


def test_a_player_under_the_minimum_is_put_out_and_the_last_one_closes_the_table():
    table = seated(seats=2)
    table.do(Cash(0, 49_001))
    assert table.do(Start())[0] == events.Left(0, put_out=True, cashed_cents=999)
    assert table.view().to_bet == (1,)
    broke = seated(chips=0)
    assert broke.do(Start())[-1] == events.TableClosed()


def test_bets_named_ahead_are_placed_at_the_start():
    table = seated("TS 9S 7C TH 9H 7D", seats=2)
    table.do(Ready(0, 2500))
    table.do(Ready(1, 3000))
    table.do(Cash(1, 49_000))
    table.do(Start())
    assert table.view().to_bet == (1,)
    table.do(Bet(1, 1000))
    assert [seat.hands[0].bet_cents for seat in table.view().seats] == [2500, 1000]


def test_a_seat_that_sits_out_gets_no_cards():
    table = seated("TS 7C TH 7D", seats=2)
    table.do(Start())
    table.do(SitOut(0))
    table.do(Bet(1, 1000))
    assert [len(seat.hands) for seat in table.view().seats] == [0, 1]


def test_a_newcomer_takes_a_vacated_seat_only_when_there_is_no_other():
    table = dealt("AS 2S 3S 4S 5S 6S 7S 9C KS", seats=7, insurance="never")
    while table.turn:
        act(table, "stand")
    with pytest.raises(Refused, match="at most 7"):
        table.do(Join("Hal", 5000))
    table.do(Leave(0))
    assert table.do(Join("Hal", 5000)) == (events.Joined(0, "Hal", 5000),)
    assert [(seat.name, seat.net_cents) for seat in table.view().former] == [("Ann", 1500)]
    table.do(Leave(3))
    table.do(Join("ann", 7000))
    view = table.view()
    assert (view.seats[3].net_cents, [seat.name for seat in view.former]) == (1500, ["Di"])


def test_the_shuffle_point_is_not_moved_by_rounding():
    assert laws.shuffle_point(load_rules(changes={"decks": 5, "reshuffle_below": 0.55})) == 143


def test_a_seed_repeats_and_no_seed_does_not():
    cards = list(range(52))
    assert random_shuffler(7)(cards, 0) == random_shuffler(7)(cards, 0) != random_shuffler(7)(cards, 1)
    assert random_shuffler(7)(cards, 0) != random_shuffler(-7)(cards, 0)
    assert random_shuffler()(cards, 0) != random_shuffler()(cards, 0)


def test_every_order_is_equally_likely():
    orders = Counter(tuple(random_shuffler(1)("abcd", number)) for number in range(24_000))
    assert len(orders) == 24
    assert sum((seen - 1000) ** 2 / 1000 for seen in orders.values()) < 49.7  # chi-squared, 23 df, p = 0.001
