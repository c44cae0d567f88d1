"""Spots and buying in mid-hand at a served table, and what a push tells a client that knows no rule."""

import time

import pytest
from serving import SCHEMA, served
from support import NAMES


def limits_of(player):
    return next(each for each in player.last_push()["limits"] if each["seat"] == player.seat)


def spots_of(view):
    return [[hand["spot"] for hand in seat["hands"]] for seat in view["seats"]]


def test_the_limits_follow_the_chips_the_maximum_and_the_other_players():
    with served("--away-after=0") as server:
        server.stack("TS TC TD TH 9H 9C 9D 9S", max_bet=200)
        ann = server.player("Ann")
        assert limits_of(ann) == {
            "seat": 0,
            "least_cents": 1000,
            "most_cents": [20_000, 20_000, 16_600],
            "most_spots": 3,
            "usual_cents": 1000,
            "usual_spots": 1,
            "can_go_on": True,
        }
        assert ann.refused("ready", seat=0, cents=16_700, spots=3) == "not_enough"
        ann.do("ready", cents=16_600, spots=3)
        for _ in range(3):
            ann.do("act", action="stand")
        usual = []
        for cashed in (100, 10_000, 30_000, 7400, 1600):
            ann.do("cash", cents=cashed)
            limits = limits_of(ann)
            usual.append((limits["usual_cents"], limits["usual_spots"], len(limits["most_cents"])))
        assert usual[:-1] == [(16_600, 3, 3), (16_600, 2, 3), (1000, 3, 3), (1000, 2, 2)]
        assert (limits["most_cents"], limits["can_go_on"]) == ([], True)
        bo, *_ = map(server.player, NAMES[1:6])
        assert (limits_of(bo)["most_spots"], limits_of(bo)["most_cents"]) == (2, [20_000, 20_000])


def test_start_keeps_a_named_bet_and_a_newcomer_gets_a_spot():
    with served("--away-after=0") as server:
        ann, bo, cy = map(server.player, NAMES[:3])
        ann.do("ready", cents=1000, spots=3)
        bo.do("ready", cents=2000, spots=3)
        assert cy.refused("ready", seat=2, cents=1000, spots=2) == "bad_amount"
        di = server.player("Di")
        assert ann.ask("start")["view"]["seats"][0]["next_spots"] == 3
        cy.do("ready", cents=1000)
        assert spots_of(di.do("ready", cents=1000)) == [[0, 1, 2], [0, 1], [0], [0]]
        assert "The other players leave Bo 2 spots, not 3." in bo.last_push()["account"]


@pytest.mark.parametrize("comes_back", [False, True])
def test_the_clock_runs_out_once_for_all_of_a_players_spots_unless_they_come_back(comes_back):
    with served("--away-after=2") as server:
        server.stack("TS TC TD TH 5S 9S 9H 9C 9D AS")
        ann, bo = server.player("Ann"), server.player("Bo")
        ann.do("ready", cents=1000, spots=3)
        bo.do("ready", cents=1000)
        push = bo.until(lambda message: message["away"])
        assert [event["spot"] for event in push["events"]] == [0, 1, 2]
        if comes_back:
            ann.ask("back")
        assert bo.do("insure", take=False)["turn"] == {"seat": 0 if comes_back else 1, "hand": 0}


def test_buying_on_ones_turn_leaves_the_clock_running_and_a_decision_resets_it():
    with served("--away-after=600") as server:
        server.stack("2S 9C 3S 9D 4H")
        ann = server.player("Ann")
        ann.do("ready", cents=1000)
        time.sleep(0.5)
        ann.do("buy", cents=100)
        assert ann.last_push()["clock"]["seconds_left"] <= 599.5
        ann.do("act", action="hit")
        assert ann.last_push()["clock"]["seconds_left"] > 599.5


def test_a_hint_weighs_what_the_wallet_can_pay_for_and_advice_keeps_to_the_chips():
    with served("--hints") as server:
        server.stack("6S 9C 5S 6D TH")
        ann = server.player("Ann")
        ann.do("ready", cents=30_000)
        assert ann.last_push()["buys"] == {"double": 10_000}
        assert (ann.ask("hint")["text"][0].split(".")[0], ann.ask("advise")["best"]) == ("Double", "hit")
        bought, *_ = ann.ask("act", seat=0, action="double", buy=True)["events"]
        assert bought == {"event": "bought", "seat": 0, "cents": 10_000}
        assert all(map(SCHEMA.is_valid, ann.heard))


def test_a_game_with_spots_resumes_after_a_kill_and_its_steps_deal_each_card():
    with served("--away-after=0") as server:
        server.stack("8S 6H 7C 8H 5H AD 3D KS 9S")
        ann = server.player("Ann")
        ann.do("ready", cents=20_000, spots=2)
        ann.do("insure", take=True)
        before = ann.do("act", action="split", buy=True)
        assert (spots_of(before), before["seats"][0]["money_cents"]) == ([[0, 0, 1]], 30_000)
        push = ann.last_push()
        steps = [
            (push["events"][step["event"]]["card"], [hand["total"] for hand in step["seats"][0]["hands"]])
            for step in push["dealing"]
        ]
        assert steps == [("3D", [11, 8, 11]), ("KS", [11, 18, 11])]
        assert not any("7C" in str(message) for message in ann.heard)
        assert all(map(SCHEMA.is_valid, ann.heard))
    with served("--resume", "--away-after=0") as server:
        ann = server.back(ann.token)
        assert (ann.claimed["view"], ann.heard[0]["buys"]) == (before, {})
        ann.do("act", action="stand")
        ann.do("act", action="stand")
        hands = ann.do("act", action="double", buy=True)["seats"][0]["hands"]
        assert [hand["net_cents"] for hand in hands] == [-20_000, 0, 40_000]
        assert (limits_of(ann)["usual_cents"], limits_of(ann)["usual_spots"]) == (20_000, 2)


def test_anyone_may_have_an_amount_read():
    with served() as server:
        client = server.client()
        assert client.ask("amount", text=" $1,000.5 ")["cents"] == 100_050
        assert client.refused("amount", text="9" * 5000) == client.refused("amount", text="") == "bad_amount"
        assert all(map(SCHEMA.is_valid, client.heard))
