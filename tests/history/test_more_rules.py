"""Spots, Charlies, original bets and chips bought in mid-hand, as the reports tell them."""

import csv
import json

import pytest
from support import act, blackjack, closed_log, dealt, logged, seated

from blackjack.engine import Act, Bet, Start
from blackjack.game import Game
from blackjack.history.analysis.review import Reviewer
from blackjack.history.reading import LogReader
from blackjack.odds.chart.stored import stored_chart


def figures(*keys):
    (record,) = json.loads(blackjack("stats", "--json").stdout)["players"]
    return [record[key] for key in keys]


def test_three_spots_are_one_round_and_no_split(games):
    game = seated("8S AS 2S TC 8H KS 3S 7C TH 9H 2H 2D 4S", kind=logged(games), charlie=5)
    for command in (Start(), Bet(0, 1000, 3)):
        game.do(command)
    act(game, "split")
    game = Game.resume(closed_log(game))
    act(game, "stand", "stand", "hit", "hit", "hit")
    keys = ("rounds", "hands", "splits", "blackjacks", "charlies", "wins", "pushes", "bet_cents", "net_cents")
    assert figures(*keys) == [1, 4, 1, 1, 1, 3, 1, 4000, 3500]
    rows = list(csv.DictReader(blackjack("history", "--csv").stdout.splitlines()))
    assert [(row["spot"], row["result"]) for row in rows] == [
        ("1", "win"),
        ("1", "push"),
        ("2", "blackjack"),
        ("3", "charlie"),
    ]
    (ann,) = Reviewer().review(LogReader(game.log_path))
    assert (ann.accuracy, ann.game) == (1, pytest.approx(3000 * stored_chart(game.view().rules).edge))
    assert "Charlie" in blackjack("replay", "--plain").stdout


def test_a_hand_whose_stake_came_back_is_still_a_loss(games):
    act(dealt("8S 8H TC TS 9S TH 7H AH", "macau", kind=logged(games)), "split", "hit", "hit")
    assert figures("losses", "busts", "pushes", "net_cents") == [2, 2, 0, -2500]
    rows = list(csv.DictReader(blackjack("history", "--csv").stdout.splitlines()))
    assert [row["net"] for row in rows] == ["-25.00", "0.00"]


@pytest.mark.parametrize(("buy", "errors"), [(True, {"hard 11 vs 6": 1}), (False, {})])
def test_a_double_that_the_wallet_offered_is_graded_as_any_other(games, buy, errors):
    game = dealt("6S 9C 5S 6D KH", kind=logged(games), chips=10)
    game.do(Act(0, "hit", buy=buy))
    assert figures("errors") == [errors]
    assert [each.decision.standard for each in Reviewer().review(LogReader(game.log_path))[0].wrong] == [
        "double"
    ] * buy


def test_under_a_charlie_a_play_is_graded_by_its_number_of_cards(games):
    game = dealt("2S 9C 3S 6D 4S 4H", kind=logged(games), charlie=5)
    act(game, "hit", "hit", "stand")
    assert figures("errors") == [{"hard 13 with 4 cards vs 6": 1}]
    assert Reviewer().review(LogReader(game.log_path))[0].accuracy == pytest.approx(2 / 3)
    assert "Hard 13 with 4 cards against 6" in blackjack("stats").stdout
