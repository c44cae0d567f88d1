"""A request is safe to send twice, and one that comes late is refused."""

from secrets import token_hex

import pytest
from serving import SCHEMA, served

TOKEN = "a token that the client made up"
JOIN = {"op": "join", "name": "Ann", "money_cents": 100_000, "token": TOKEN, "buy_in": True}
# Ann's eights against an ace with no blackjack, while Bo sits out. Each has her wallet and chips after it.
EVENING = [
    (JOIN, (50_000, 50_000)),
    ({"op": "buy", "seat": 1, "cents": 3000}, (47_000, 53_000)),
    ({"op": "cash", "seat": 1, "cents": 1000}, (48_000, 52_000)),
    ({"op": "ready", "seat": 1}, (48_000, 52_000)),
    ({"op": "bet", "seat": 1, "cents": 2000}, (48_000, 50_000)),
    ({"op": "insure", "seat": 1, "take": True}, (48_000, 49_000)),
    ({"op": "act", "seat": 1, "action": "split"}, (48_000, 47_000)),
    ({"op": "act", "seat": 1, "action": "double"}, (48_000, 45_000)),
    ({"op": "act", "seat": 1, "action": "hit"}, (48_000, 45_000)),
    ({"op": "act", "seat": 1, "action": "stand"}, (48_000, 53_000)),
    ({"op": "leave", "seat": 1}, (101_000, 0)),
]


def keyed(request):
    return request | {"key": token_hex(8)}


def holdings(view):
    return view["seats"][1]["money_cents"], view["seats"][1]["chips_cents"]


def changes_nothing(client, request):
    before, again = client.ask("view")["view"], client.ask(**request)
    assert SCHEMA.is_valid(again)
    if request["op"] != "join":  # which is answered with the seat, as at first
        assert (again["repeated"], again["events"]) == (True, [])
    return again["view"] == before


@pytest.mark.parametrize("killed_after", [4, 7, len(EVENING)], ids=["betting", "a split", "leaving"])
def test_each_request_that_moves_money_is_done_once_even_across_a_kill(killed_after):
    requests = [(keyed(request), after) for request, after in EVENING]

    def play(ann, steps):
        for request, after in steps:
            assert SCHEMA.is_valid(request)
            first = ann.ask(**request)
            assert (holdings(first["view"]), "repeated" in first) == (after, False), request
            assert changes_nothing(ann, request), request

    with served("--away-after=0") as server:
        server.stack("8S 7H 8D AC 3S 2D TS 4C", double_after_split=True)
        server.player("Bo").do("sit_out")
        play(server.client(), requests[:killed_after])
    with served("--resume", "--away-after=0") as server:
        ann = server.back(TOKEN)
        assert [request for request, _ in requests[:killed_after] if not changes_nothing(ann, request)] == []
        play(ann, requests[killed_after:])


def test_a_bet_that_comes_again_after_its_round_is_not_placed_in_the_next():
    with served() as server:
        server.stack("TS QH 6D 9C")
        ann, bet = server.player("Ann"), keyed({"op": "ready", "seat": 0, "cents": 1000, "round": 0})
        ann.ask(**bet)
        ann.do("act", action="stand")
        assert changes_nothing(ann, bet)
        assert ann.refused(**keyed(bet)) == "stale_step"
        assert ann.ask("view")["view"]["seats"][0]["chips_cents"] == 49_000
        assert ann.ask(**keyed(bet) | {"round": 1})["view"]["round"] == 2


def test_a_late_copy_of_sitting_out_leaves_a_later_bet_alone():
    with served("--away-after=0") as server:
        ann, _ = server.player("Ann"), server.player("Bo")
        ann.ask(**(sit_out := keyed({"op": "sit_out", "seat": 0})))
        ann.do("ready", cents=1000)
        assert changes_nothing(ann, sit_out)
        assert ann.last_push()["away"] == []


def test_keys_hold_in_the_tables_later_games_and_a_lost_log_stops_none(games):
    requests = [keyed(JOIN), keyed({"op": "buy", "seat": 0, "cents": 700}), keyed({"op": "leave", "seat": 0})]
    with served() as server:
        ann = server.client()
        for request in requests:
            ann.ask(**request)
    with served("--resume") as server:
        ann = server.back(TOKEN)
        assert all(changes_nothing(ann, request) for request in requests)
        ann.ask(**keyed(JOIN))
        ann.ask("leave", seat=0)
        ann.ask(**keyed(JOIN))
        assert all(changes_nothing(ann, request) for request in requests)
    with served("--resume") as server:
        assert all(changes_nothing(server.back(TOKEN), request) for request in requests)
    min(games.glob("*.jsonl")).unlink()
    with served("--resume") as server:
        assert server.back(TOKEN).seat == 0


def test_a_request_that_was_refused_has_not_used_up_its_key():
    with served() as server:
        ann, cash = server.player("Ann"), keyed({"op": "cash", "seat": 0, "cents": 60_000})
        assert ann.refused(**cash) == "not_enough"
        ann.do("buy", cents=10_000)
        assert ann.ask(**cash)["view"]["seats"][0]["money_cents"] == 100_000


def test_a_ping_is_answered_for_anyone_and_tells_nobody_else():
    with served() as server:
        watcher, other = server.client(), server.client()
        assert watcher.ask("ping", id=1) == {"id": 1, "ok": True, "pong": True}
        other.ask("view")
        assert len(other.heard) == 2  # the greeting and the reply
