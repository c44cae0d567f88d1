import json
import random
from math import isfinite

import brute_force
import pytest
from brute_force import BUSY_SHOE, busy_chart, over_every_deal
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support import act, blackjack, dealt, engine, random_move, rule_sets, seated

from blackjack.engine import Bet, Buy, Player, Refused, Start, Table
from blackjack.engine.cards import DECK
from blackjack.engine.shuffling import random_shuffler
from blackjack.odds.chart.building import chart_for
from blackjack.odds.chart.cells import Row, columns
from blackjack.odds.decision import analyse, estimates_in
from blackjack.odds.describing import described
from blackjack.odds.edge import best_edge, chart_edge, full_shoe_opening
from blackjack.odds.effects import effects
from blackjack.odds.opening import shared_work
from blackjack.odds.position import position_in
from blackjack.rulebook import load_rules
from blackjack.strategies.actions import by_chart


def positions(rules, seats, seed, rounds):
    table, chance = (
        Table(rules, [Player(f"P{n}", 10**8) for n in range(seats)], seed=seed),
        random.Random(seed),
    )
    for seat in range(seats):
        table.do(Buy(seat, 10**8))
    while (view := table.view()).round <= rounds:
        if view.phase == "play":
            yield position_in(view)
        table.do(random_move(view, chance))


def assert_agrees_with_brute_force(position):
    found, slow = analyse(position), brute_force.values(position)
    assert sum(found.dealer_endings.values()) == pytest.approx(1)
    assert {action: found.values[action] for action in slow} == pytest.approx(slow, abs=1e-12)


@settings(max_examples=40)
@given(rule_sets(decks=1, reshuffle_below=0.5), st.integers(0, 9999))
def test_values_agree_with_brute_force_under_any_rules(rules, seed):
    quick = (
        position
        for position in positions(rules, 1, seed, rounds=100)
        if sum(position.hand) + sum(position.dealer_cards) >= 22 and "stand" not in estimates_in(position)
    )
    for _ in range(3):
        assert_agrees_with_brute_force(next(quick))


@pytest.mark.parametrize(
    ("preset", "hand", "up", "known"),
    [
        ("strip", "8234", "T", {}),
        ("macau", "A23", "T", {"splits": 1, "unseen": [2, 1, 1, 0, 2, 0, 0, 3, 0, 9]}),
        ("macau", "A2A8", "A", {}),
        ("european", "2235", "T", {}),
        ("classic-literal", "6A25", "T", {"hole": "5"}),
        ("home", "723", "T", {"draws": "4"}),
        ("home", "A2A9", "9", {"stood": True}),
    ],
)
def test_values_near_a_charlie_agree_with_brute_force(preset, hand, up, known):
    with_it, without = (
        described(
            load_rules(preset, {"decks": 1, "charlie": cards, "hit_split_aces": True}), hand, up, **known
        )
        for cards in (5, None)
    )
    assert_agrees_with_brute_force(with_it)
    assert analyse(with_it).values["hit"] > analyse(without).values["hit"] + 0.01


@pytest.mark.parametrize(
    ("preset", "changes"),
    [
        ("strip", {}),
        ("classic-literal", {"max_splits": 2}),
        ("european", {"max_splits": 2, "double_on": "any"}),
    ],
)
def test_the_charts_edge_is_what_the_table_pays_over_every_deal(preset, changes):
    rules = load_rules(preset, {"min_bet": 10} | changes)
    shoe = (2, 0, 0, 0, 0, 0, 0, 0, 7, 14) if preset == "european" else (2, 0, 0, 0, 0, 0, 0, 6, 0, 14)
    cells = dict(chart_for(rules)) | {(Row("pairs", 8), label): "P" for label in "8TA"}
    cells |= {(Row("pairs", 10), column.label): "S" for column in columns(rules)}
    paid = over_every_deal(rules, shoe, lambda view: by_chart(position_in(view), cells))
    assert chart_edge(rules, cells, shoe) == pytest.approx(paid, abs=1e-12)


@pytest.mark.parametrize(
    ("preset", "changes"),
    [
        ("macau", {"max_splits": 2, "surrender": "early"}),
        ("macau", {"max_splits": 1, "charlie": 5, "hit_split_aces": True}),
        ("macau", {"max_splits": 1, "charlie": 5, "blackjack_takes": "all"}),
        ("classic-literal", {"max_splits": 1, "charlie": 5}),
    ],
)
def test_so_it_is_with_early_surrender_original_bets_and_charlies(preset, changes):
    rules = load_rules(preset, {"min_bet": 10} | changes)
    cells, shoe = busy_chart(rules), BUSY_SHOE if rules.charlie else (2, 0, 0, 0, 0, 0, 0, 5, 0, 14)
    paid = over_every_deal(rules, shoe, lambda view: by_chart(position_in(view), cells))
    assert chart_edge(rules, cells, shoe) == pytest.approx(paid, abs=1e-12)


@pytest.mark.parametrize(
    ("before", "after", "points"),
    [
        ({}, {"charlie": 5}, 1.46),
        ({}, {"charlie": 6}, 0.16),
        ({}, {"charlie": 7}, 0.01),
        ({"surrender": "never"}, {"surrender": "early-ten"}, 0.24),
        ({"surrender": "early-ten"}, {"surrender": "early"}, 0.39),
    ],
)
def test_the_new_rules_are_worth_what_is_published(before, after, points):
    """Wizard of Odds' rule variations, for eight decks. They do not name all of their other rules, and
    their Charlies are near ours but not the same: see docs/odds.md."""
    game = {"decks": 8, "surrender": "never"}
    old, new = (best_edge(load_rules("macau", game | changes)) for changes in (before, after))
    assert 100 * (new - old) == pytest.approx(points, abs=0.012, rel=0.05 * ("charlie" in after))


def test_work_that_games_share_changes_no_edge():
    rules = load_rules("macau", {"decks": 2})
    for effect in effects(rules):
        for kept in (best_edge, full_shoe_opening, shared_work):
            kept.cache_clear()
        alone = best_edge(replace(rules, **{effect.key: effect.value}, **effect.together_with))
        assert alone - best_edge(rules) == effect.change


def test_a_split_hand_is_valued_as_if_it_held_the_original_bet():
    table = dealt("8S 8H TD 3C 3D", "macau")
    act(table, "split")
    left = analyse(position_in(table.view()))
    act(table, "stand")
    unsplit = described(table.rules, "83", "T", seen="83")
    assert analyse(position_in(table.view())).values == left.values
    assert left.values.items() < analyse(unsplit).values.items()


def test_each_spot_has_its_own_splits_and_all_share_the_chips():
    table = seated("8S 9S 5C 8H 9H 6D TS TH", "strip", chips=125, max_splits=1)
    for command in (Start(), Bet(0, 2500, 2)):
        table.do(command)
    first = position_in(table.view())
    act(table, "split", "stand", "stand")
    second = position_in(table.view())
    assert (first.splits, first.spare_bets, first.other_totals) == (0, 3, (18,))
    assert (second.splits, second.spare_bets, second.other_totals) == (0, 2, ())
    assert analyse(second).best == "split"


def test_rules_that_only_go_together_are_changed_together():
    rules = load_rules()
    found = {(each.key, each.value): each for each in effects(rules)}
    early = found["surrender", "early"]
    assert early.together_with == {"hole_card": "none"}
    assert early.change == best_edge(replace(rules, hole_card="none", surrender="early")) - best_edge(rules)
    assert found["hole_card", "none"].together_with == {"surrender": "early-ten"}
    assert found["blackjack_takes", "original"].change > found["hole_card", "none"].change
    assert found["charlie", 5].together_with == {}


@settings(max_examples=25)
@given(rule_sets(decks=1, reshuffle_below=0.1), st.integers(0, 9999))
def test_a_shoe_that_runs_out_still_gets_advice_marked_as_an_estimate(rules, seed):
    for position in positions(replace(rules, turn_order="seat"), 7, seed, rounds=4):
        found = analyse(position)
        assert all(isfinite(value) and abs(value) <= 16 for value in found.values.values())
        assert sum(position.unseen) > 2 or sum(position.hand) > 11 or "stand" in found.estimates


@settings(max_examples=40)
@given(rule_sets(decks=2), st.integers(0, 9999))
def test_changing_hidden_cards_never_changes_advice(rules, seed):
    order = random_shuffler(seed)(DECK * 2, 0)
    other = [*order[:4], *reversed(order[4:])]
    if rules.hole_card != "none":
        other[1], other[-1] = other[-1], other[1]
    views = []
    for cards in (order, other):
        table = Table(rules, [Player("Ann", 9000)], shuffler=lambda *_, cards=cards: cards)
        for command in (Buy(0, 9000), Start(), Bet(0, 100 * rules.min_bet)):
            table.do(command)
        if table.phase == "insurance":
            act(table, False)
        assume(table.phase == "play" and (rules.hole_card == "none" or "??" in table.view().dealer.cards))
        views.append(table.view())
    one, another = (analyse.__wrapped__(position_in(view)) for view in views)
    assert one == another


def test_a_hole_card_turned_up_at_the_end_of_a_round_is_remembered():
    table = dealt("TS 5C 6S 9D KH 9S 2C 7H 8D")
    act(table, "hit")
    for command in (Start(), Bet(0, 1000)):
        table.do(command)
    same = described(table.rules, ["9", "7"], "8", seen=["T", "5", "6", "9", "K"])
    assert analyse(position_in(table.view())).values == analyse(same).values


def test_aces_that_cannot_be_split_for_lack_of_chips_get_advice():
    position = position_in(dealt("AS 9C AH 6D", chips=15).view())
    assert (analyse(position).best, by_chart(position)) == ("hit", "hit")


def test_a_split_is_worth_less_without_the_chips_to_split_or_double_again():
    rich, poor = (
        analyse(position_in(dealt("8S 9C 8H 6D", "strip", chips=chips).view())) for chips in (500, 50)
    )
    no_more = analyse(
        described(load_rules("strip", {"max_splits": 1, "double_after_split": False}), "88", "6")
    )
    assert rich.values["split"] > poor.values["split"] == no_more.values["split"]


def test_the_chart_follows_a_rule_change():
    cell = Row("hard", 11), "A"
    assert [chart_for(load_rules(changes={"dealer_stands_on": rule}))[cell] for rule in ("s17", "h17")] == [
        "H",
        "Dh",
    ]


def test_the_best_play_is_never_worse_than_the_chart_and_rotation_helps():
    for preset in ("classic-literal", "european", "home", "home-casino"):
        rules = load_rules(preset)
        assert 0 <= best_edge(rules) - chart_edge(rules, chart_for(rules)) < 0.001
    assert best_edge(load_rules("home")) > best_edge(load_rules("home-casino")) + 0.03


@pytest.mark.parametrize(
    ("hand", "up", "known", "reason"),
    [
        ("2222", "2", {}, "5 cards of rank 2"),
        ("KK", "K", {"seen": "KK"}, "5 cards of rank K"),
        ("55", "9", {"unseen": [4] * 8 + [3, 16]}, "6 cards of rank 5"),
        ("T6", "9", {"unseen": [1, 2, 3]}, "ten counts"),
        ("T6", "A", {"unseen": [0] * 9 + [5]}, "No hole card"),
        ("T66", "9", {}, "bust"),
        ("AK", "9", {}, "blackjack"),
        ("T", "9", {}, "two cards"),
        ("TX", "9", {}, "not a rank"),
        ("T6", "9", {"hole": "5"}, "expose"),
        ("T6", "T", {"draws": "99"}, "No hole card"),
    ],
)
def test_an_impossible_hand_or_shoe_gets_a_message(hand, up, known, reason):
    with pytest.raises(Refused, match=reason):
        described(load_rules("home"), hand, up, **known)


@pytest.mark.parametrize("hand", ["22334", "A22334"])
def test_a_charlie_has_nothing_to_decide(hand):
    with pytest.raises(Refused, match="Charlie at 5 cards"):
        described(load_rules(changes={"charlie": 5}), hand, "T")


def test_the_protocol_gives_insurance_on_a_soft_hand_and_refuses_advice_out_of_turn():
    opening = {
        "op": "open",
        "players": [{"name": "A", "money_cents": 9000}],
        "stack": ["AS", "5C", "6S", "AD"],
    }
    steps = [
        opening,
        {"op": "buy", "seat": 0, "cents": 9000},
        {"op": "start"},
        {"op": "bet", "seat": 0, "cents": 1000},
    ]
    early, *_, refused, insurance = engine(
        {"op": "advise"}, *steps, {"op": "advise"}, {"op": "advise_insurance"}
    )
    assert (early["error"]["code"], refused["error"]["code"]) == ("no_table", "wrong_phase")
    assert (insurance["take"], insurance["ev"]) == (False, pytest.approx((3 * 96 / 309 - 1) / 2))


def test_the_commands():
    for typed in ("T,6", "10 6", "t6", "KS 6d"):
        values = json.loads(blackjack("hand", *typed.split(), "--vs", "10", "--json").stdout)["values"]
        assert values == analyse(described(load_rules(), "T6", "T")).values
    assert "an estimate" in blackjack("hand", "8,8", "--vs", "6", "--preset", "home").stdout
    assert "--hole" in blackjack("hand", "T,6", "--vs=T", "--preset=classic-literal").stdout
    assert blackjack("hand", "X6", "--vs", "T").returncode == 2
    assert "first pass" in blackjack("chart", "--preset", "home").stdout
    assert "S18" in blackjack("chart", "--preset", "classic-literal").stdout
    assert "hard 16,S,S,S,S,S,H,H,Rh,Rh,Rh\n" in blackjack("chart", "--csv").stdout
    assert blackjack("chart", "--html").stdout.count("<td") == 360
    edge = json.loads(blackjack("edge", "--json").stdout)
    effect = next(each for each in edge["effects"] if each["value"] == "6:5")
    assert effect["change"] == pytest.approx(-0.0136, abs=5e-5)
    assert edge["chart_ev"] < edge["ev"] == best_edge(load_rules())
