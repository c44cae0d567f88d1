"""What follows a player through an evening, and what they are told of it."""

import re

import pytest
from serving import SCHEMA, in_a_round, served

from blackjack.engine.players import MAX_SEATS, MOST_FORMER


def totals(push):
    return [(each["place"], each["name"], each["cents"]) for each in push["standings"]]


def play(player, cents, *actions):
    player.do("ready", cents=cents)
    for action in actions:
        player.do("act", action=action)


def sit_down_again(player, name):
    player.seat = player.ask("join", name=name, money_cents=0, buy_in=True)["seat"]


def after_a_lost_round(server):
    ann, bo = in_a_round(server)
    ann.do("act", action="stand")
    bo.do("act", action="stand")
    return ann, bo


def visit(server, name):
    """Gives the token of someone who sits down and leaves."""
    visitor = server.client()
    joined = visitor.ask("join", name=name, money_cents=500)
    visitor.ask("leave", seat=joined["seat"])
    visitor.socket.close()
    return joined["token"]


def test_a_total_follows_its_player_out_and_back_and_into_the_next_game():
    with served() as server:
        ann, bo = after_a_lost_round(server)
        ann.do("leave")
        assert totals(bo.last_push()) == [(1, "Bo", -2000)]
        sit_down_again(ann, "Ann")
        assert totals(bo.last_push()) == [(1, "Ann", -1000), (2, "Bo", -2000)]
        ann.do("leave")
        bo.do("leave")
        closed = bo.last_push()
        assert totals(closed) == [(1, "Ann", -1000), (2, "Bo", -2000)]
        assert closed["ending"]["verdict"] == "Ann wins by losing least, and ends down 10."
        race = {
            each["name"]: dict(zip(each["rounds"], each["cents"], strict=True))
            for each in closed["ending"]["race"]
        }
        assert race == {"Ann": {0: 0, 1: -1000}, "Bo": {0: 0, 1: -2000}}
        sit_down_again(bo, "Bo")
    with served("--resume") as server:
        bo = server.back(bo.token)
        assert totals(bo.last_push()) == [(1, "Bo", -2000)]
        view = bo.do("ready", cents=1000)  # the cards of a later game cannot be stacked
        while view["turn"]:
            insuring = view["phase"] == "insurance"
            view = bo.do("insure", take=False) if insuring else bo.do("act", action="stand")
        bo.do("leave")
        closed = bo.last_push()
        now = {"Ann": -1000, "Bo": view["seats"][0]["net_cents"] - 2000}
        assert {name: cents for _, name, cents in totals(closed)} == now
        assert closed["ending"]["verdict"].startswith("This game: ")
        assert all(map(SCHEMA.is_valid, bo.heard))


def test_the_summary_has_the_accuracy_and_the_costliest_mistake_of_the_whole_evening():
    with served() as server:
        # Standing on 20 is right, and on 12 against 2 a slip. Hitting 20, for less, is a blunder.
        server.stack("TS 9H TD 8C  KS TH 2D 2C 5S  QS KH QD 6C AS 2H")
        ann = server.player("Ann")
        assert server.client().refused("summary") == "forbidden"
        assert ann.ask("summary")["text"] == ["You had no decisions to grade."]
        play(ann, 1000, "stand")
        assert ann.ask("summary")["text"] == ["Accuracy 100%: 1 of 1 decision right."]
        play(ann, 2000, "stand")
        play(ann, 1000, "hit")
        ann.do("leave")
        accuracy, mistake = said = ann.ask("summary")["text"]
        assert accuracy == "Accuracy 33%: 1 of 3 decisions right."
        words = "Costliest mistake: with Q♠ Q♦ against 6♣ you chose to hit, and the play was to stand."
        cost = re.fullmatch(re.escape(words) + r" That costs ([\d.]+) on average\.", mistake)
        assert cost, mistake
        # 20 against 6 is worth about 0.70 of the bet standing and -0.85 hitting.
        assert float(cost[1]) == pytest.approx(15.5, abs=0.2)
        sit_down_again(ann, "Ann")
    with served("--resume") as server:
        assert server.back(ann.token).ask("summary")["text"] == said


def test_without_a_log_the_summary_says_why_there_is_none():
    with served("--no-log") as server:
        assert "keeps no log" in server.player("Ann").ask("summary")["text"][0]


@pytest.mark.parametrize("bo_stays", [True, False], ids=["in one game", "in a game each"])
def test_any_number_may_come_and_go_and_those_who_never_played_are_forgotten_first(bo_stays):
    with served() as server:
        ann, bo = after_a_lost_round(server)
        ann.do("leave")
        if not bo_stays:
            bo.do("leave")
        for client in server.clients:
            client.socket.close()
        tokens = [visit(server, f"Guest {at}") for at in range(MOST_FORMER + 20)]
    early, last = tokens[10], tokens[-1]  # the very first are remembered by seats that nobody has needed
    with served("--resume") as server:
        assert len(server.host().ask("seats")["players"]) == MAX_SEATS + MOST_FORMER
        assert server.back(ann.token).claimed["you"]["net_cents"] == -1000
        assert server.back(last).claimed["you"]["money_cents"] == 500
        assert server.client().refused("claim", token=early) == "bad_token"
        assert server.client().ask("join", name="Guest 10", money_cents=7)["you"]["money_cents"] == 7
        assert server.client().refused("claim", token=early) == "bad_token"


def test_the_account_is_in_words_for_the_ear_and_outlasts_a_reload_and_a_kill():
    with served() as server:
        ann, _ = after_a_lost_round(server)
        ann.ask("view")
        account, spoken = (
            [line for each in ann.heard for line in each.get(key, ())] for key in ("account", "spoken")
        )
        assert "10♠" in " ".join(account)
        assert ("of spades" in " ".join(spoken), set("♠♥♦♣") & set("".join(spoken))) == (True, set())
        assert server.client().hear()["about"]["recent"] == account
    with served("--resume") as server:
        assert server.client().hear()["about"]["recent"] == account


def test_after_losing_everything_the_suggested_bet_is_the_minimum():
    with served() as server:
        server.stack("TS QH 6D 9C")
        ann = server.player("Ann")
        play(ann, 50_000, "stand")
        ann.do("buy", cents=50_000)
        (limits,) = ann.last_push()["limits"]
        assert limits["usual_cents"] == limits["least_cents"] == 1000


def test_the_rules_say_where_splitting_comes_first():
    for preset, says in (("home", True), ("classic", False)):
        with served(f"--preset={preset}") as server:
            rules = server.client().hear()["about"]["rules"]
            assert any("comes first" in words for _, words in rules) == says
