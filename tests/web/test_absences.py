"""Who is waited for, and for how long."""

import time

from serving import in_a_round, served


def away(player):
    push = player.last_push()
    return push["away"], push["timed_out"]


def test_sitting_out_lasts_until_a_bet_whatever_else_is_done_and_across_a_kill():
    with served("--away-after=0") as server:
        server.stack("TS QH 6D 9C " * 2)
        ann, bo = server.player("Ann"), server.player("Bo")
        bo.do("ready", cents=2000)
        assert bo.do("sit_out")["seats"][1]["next_bet_cents"] is None
        bo.do("buy", cents=100)
        server.back(bo.token)
        assert ann.do("ready", cents=1000)["seats"][1]["sitting_out"]
        ann.do("act", action="stand")
    with served("--resume", "--away-after=0") as server:
        ann, bo = server.back(ann.token), server.back(bo.token)
        assert away(bo) == ([1], [])
        assert ann.do("ready", cents=1000)["round"] == 2
        ann.do("act", action="stand")
        bo.do("ready", cents=1000)
    with served("--resume", "--away-after=0") as server:
        assert away(server.back(bo.token)) == ([], [])


def test_nobody_is_waited_for_twice_until_they_say_that_they_are_back():
    with served("--away-after=1") as server:
        server.stack("TS TD TC 9S 5H 6S 6D 6C 8D AC TH")
        ann, bo = server.player("Ann"), server.player("Bo")
        ann.do("ready", cents=1000, spots=3)
        bo.do("ready", cents=1000)
        bo.until(lambda push: push["timed_out"] == [0])
        bo.heard.clear()
        server.back(ann.token)  # as a page does by itself
        # What the clock does for Bo, if this machine is slow, is the same.
        bo.attempt("insure", seat=1, take=False)
        bo.attempt("act", seat=1, action="stand")
        assert bo.do("ready", cents=1000)["round"] == 2
        assert not any(0 in each["clock"]["seats"] for each in bo.heard if each.get("clock"))
    with served("--resume", "--away-after=0") as server:
        ann = server.back(ann.token)
        assert 0 in ann.last_push()["timed_out"]
        ann.ask("back")
        assert (0 in ann.last_push()["away"], ann.last_push()["account"]) == (False, ["Ann is here."])


def test_a_newcomer_gets_a_whole_clock_and_wins_the_others_no_time():
    with served("--away-after=3") as server:
        ann, bo = server.player("Ann"), server.player("Bo")
        ann.do("ready", cents=1000)
        while bo.do("buy", cents=1) and bo.last_push()["clock"]["seconds_left"] > 2.7:
            time.sleep(0.1)
        server.player("Cy")
        clock = ann.until(lambda push: (push["clock"] or {}).get("seats") == [1, 2])["clock"]
        assert clock["seconds_left"] == clock["each_left"][0] <= 2.7 < clock["each_left"][1]
        first = ann.until(lambda push: push["timed_out"])
        assert (first["timed_out"], first["view"]["round"], first["clock"]["seats"]) == ([1], 0, [2])


def test_a_kept_seat_is_waited_for_once_its_player_has_come():
    with served("--player=Ann:500", "--player=Bo:500") as server:
        ann = server.client()
        assert away(ann) == ([0, 1], [])
        ann.ask("join", name="Ann", money_cents=0, buy_in=True)
        assert away(ann) == ([1], [])


def test_someone_who_sat_out_and_left_is_waited_for_when_they_sit_down_again():
    with served("--away-after=0") as server:
        ann, bo = in_a_round(server)
        ann.do("act", action="stand")
        bo.do("act", action="stand")
        bo.do("sit_out")
        bo.do("leave")
        bo.ask("join", name="Bo", money_cents=0, buy_in=True)
        assert ann.do("ready", cents=1000)["round"] == 1
