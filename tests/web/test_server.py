import http.client
import json
import re
import shlex
import socket
import subprocess
import sys
from contextlib import suppress

import pytest
from serving import SCHEMA, Client, closed_with, in_a_round, served
from support import ROOT, blackjack
from websockets.exceptions import ConnectionClosed, InvalidStatus

from blackjack.web.app import STATIC
from blackjack.web.clients import MAX_CLIENTS, MAX_UNSENT
from blackjack.web.clients import Client as Connection


def patched(change, *arguments, **options):
    """A server that first runs a line of Python."""
    program = f"import sys, blackjack.cli.hosting; {change}; blackjack.cli.run()"
    return served(*arguments, command=[sys.executable, "-c", program], **options)


def test_each_client_acts_for_its_own_seat_and_sees_no_secret():
    with served() as server:
        watcher = server.client()
        ann, bo = in_a_round(server)
        assert (
            bo.refused("act", seat=0, action="hit")
            == watcher.refused("act", seat=0, action="hit")
            == "forbidden"
        )
        assert bo.refused("act", seat=1, action="hit") == "not_your_turn"
        assert (
            ann.refused("open", players=[], seed=1)
            == ann.refused("advise")
            == ann.refused("edge")
            == "forbidden"
        )
        assert watcher.refused("claim", token="guess") == "bad_token"
        assert watcher.refused("join", name="ANN", money_cents=1) == "name_held"
        assert watcher.refused("join", name="Cy", money_cents=1) == "wrong_phase"
        ann.do("act", action="stand")
        pushed = watcher.until(lambda message: message.get("view", {}).get("turn") == {"seat": 1, "hand": 0})
        assert (pushed["account"], pushed["prompt"]) == (
            ["Ann stands on 16."],
            "Bo, 17 against the dealer's 9?",
        )
        for client, others_token in ((watcher, ann.token), (bo, ann.token), (ann, bo.token)):
            heard = json.dumps(client.heard)
            assert not any(secret in heard for secret in ('"QH"', "918273645", others_token, ".jsonl"))
            assert all(map(SCHEMA.is_valid, client.heard))
        assert [seat["net_cents"] for seat in bo.do("act", action="stand")["seats"]] == [-1000, -2000]
        assert watcher.refused("join", name="ANN", money_cents=1) == "name_held"


def test_the_engines_own_requests_play_a_round():
    with served("--player=Ann:500", "--player=Late:500", "--seed=3") as server:
        ann = server.client()
        assert ann.ask("join", name="ann", money_cents=7)["view"]["seats"][0]["chips_cents"] == 50_000
        assert ann.ask("start")["view"]["phase"] == "bet"
        assert ann.heard[-1]["view"]["seats"][1]["sitting_out"]
        step = ann.ask("bet", seat=0, cents=1000)["view"]["step"]
        ann.ask("act", seat=0, action="hit", step=step)
        assert ann.refused("act", seat=0, action="hit", step=step) == "stale_step"


def test_a_token_gets_the_seat_back_even_after_the_server_is_killed():
    with served("--lan") as server:
        ann, _ = in_a_round(server)
        before = ann.ask("view")["view"]
    with served("--lan", "--resume") as again:
        assert again.query == server.query
        back = again.client().ask("claim", token=ann.token)
        assert (back["seat"], back["view"]) == (0, before)


def test_a_player_who_sits_out_is_not_waited_for():
    with served("--away-after=0") as server:
        ann, bo = server.player("Ann"), server.player("Bo")
        assert ann.do("ready", cents=1000)["round"] == 0
        assert bo.do("sit_out")["seats"][1]["sitting_out"]


def test_nobody_can_freeze_the_table(games):
    with served("--away-after=1") as server:
        server.stack("TS 9S 5H 6D 8D AC")
        ann, bo, cy = map(server.player, ("Ann", "Bo", "Cy"))
        ann.do("ready", cents=1000)
        bo.do("ready", cents=1000)
        clock = cy.until(lambda message: (message.get("clock") or {}).get("seats") == [2])["clock"]
        assert 0 < clock["seconds_left"] <= clock["seconds"] == 1
        ended = cy.until(lambda message: message["view"]["round"] and message["view"]["phase"] == "between")
        assert [[hand["cards"] for hand in seat["hands"]] for seat in ended["view"]["seats"]] == [
            [["TS", "6D"]],
            [["9S", "8D"]],
            [],
        ]
        assert (ended["away"], [seat["insurance_cents"] for seat in ended["view"]["seats"]]) == (
            [0, 1, 2],
            [0, 0, 0],
        )
        assert cy.do("ready", cents=1000)["round"] == 2
    entries = [json.loads(line) for line in max(games.glob("*.jsonl")).read_text().splitlines()[1:]]
    by_the_clock = [each["command"]["op"] for each in entries if each.get("timed_out")]
    assert by_the_clock[:5] == ["sit_out", "insure", "insure", "act", "act"]
    assert set(by_the_clock[5:]) == {"sit_out"}


def test_the_example_client_plays_beside_a_bot_and_the_table_opens_again_for_the_next():
    with served("--bot=dealer", "--seed=1") as server:
        done = subprocess.run(
            [sys.executable, ROOT / "examples" / "client.py", server.socket], capture_output=True, timeout=120
        )
        assert re.fullmatch(rb"Net after three rounds: [+-]\d+\.\d\d\s+", done.stdout), done.stderr
        watcher = server.client()
        watcher.until(lambda message: message["view"]["phase"] == "closed")
        view = server.player("Ann").ask("view")["view"]
        assert ([seat["name"] for seat in view["seats"]], view["round"]) == (["Dealer (bot)", "Ann"], 0)


def test_a_slow_request_for_odds_does_not_hold_up_the_table():
    with served("--hints") as server:
        ann, bo = in_a_round(server)
        assert bo.refused("hint") == "not_your_turn"
        assert ann.ask("hint")["text"][0].startswith("Surrender.")
        bo.send("edge", preset="home", id="slow")
        assert bo.refused("edge") == "busy"
        ann.do("act", action="stand")
        assert bo.do("act", action="stand")["phase"] == "between"
        assert bo.until(lambda message: message.get("id") == "slow")["ev"] > 0.03


@pytest.mark.parametrize(
    ("messages", "codes"),
    [(['{"op": "view"}'] * 3000, {1008}), ([b"\xff\x00"] * 30, {1008}), (["x" * 70_000], {1009})],
    ids=["flood", "garbage", "too large"],
)
def test_a_bad_client_is_dropped_and_the_others_play_on(messages, codes):
    with served() as server:
        ann, _ = in_a_round(server)
        bad = server.client()
        with suppress(ConnectionClosed):
            for message in messages:
                bad.socket.send(message)
        assert closed_with(bad) in codes | {None}  # a reset can overtake the closing message
        assert ann.do("act", action="stand")["turn"]["seat"] == 1


async def test_a_client_that_does_not_read_is_dropped():
    client = Connection("127.0.0.1")
    for _ in range(MAX_UNSENT):
        client.send("push")
    assert not client.dropped.done()
    client.send("push")
    assert "does not read" in client.dropped.result()


def test_connections_are_limited():
    with served() as server:
        for _ in range(MAX_CLIENTS):
            server.client().hear()
        assert closed_with(server.client()) == 1013


def fetch(server, path="/", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", path, headers=headers)
    return connection.getresponse()


@pytest.mark.parametrize("options", [(), ("--lan",)])
def test_other_sites_are_turned_away(options):
    with served(*options) as server:
        assert fetch(server).status == fetch(server, Host=f"localhost:{server.port}").status == 200
        assert (
            fetch(server, Host=f"elsewhere.example:{server.port}").status
            == fetch(server, Host="[").status
            == 403
        )
        assert fetch(server, "/../room.py").status == 404
        assert "default-src 'self'" in fetch(server).headers["Content-Security-Policy"]
        here = f"127.0.0.1:{server.port}"
        for scheme in ("http", "ws"):  # a browser's, and that of the Swift library Starscream
            assert server.client(origin=f"{scheme}://{here}").hear()["push"] == "table"
            for other in (f"elsewhere.example:{server.port}", "127.0.0.1:1", f"{here}.elsewhere.example"):
                with pytest.raises(InvalidStatus, match="403"):
                    server.client(origin=f"{scheme}://{other}")
        with pytest.raises(InvalidStatus, match="403"):
            server.client(origin="null")


def test_without_a_port_it_takes_the_next_free_one_and_a_resumed_table_its_last():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = taken.getsockname()[1]
        with patched(f"blackjack.cli.hosting.USUAL_PORT = {busy}", port=None) as server:
            ann = server.player("Ann")
    assert busy < server.port < busy + 100
    assert f"--port={server.port}" in server.said
    with served("--resume", port=None) as again:
        assert again.port == server.port
    with socket.create_server(("127.0.0.1", server.port)), served("--resume", port=None) as moved:
        assert f"This table was on port {server.port}." in moved.said
        assert moved.back(ann.token).seat == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_the_printed_command_goes_on_with_this_game_and_no_later_one(tmp_path):
    folder = tmp_path / "Ann's games"
    with served("--lan", "--hints", "--away-after=0", "--log-dir", folder) as server:
        ann, _ = in_a_round(server)
        status, farewell, _ = server.stop()
    with served("--log-dir", folder) as other:
        other.player("Cy")
    with served(*shlex.split(farewell.split("`")[1])[2:], port=None) as again:
        assert (status, again.page) == (0, server.page)
        ann = again.back(ann.token)
        assert (ann.seat, ann.heard[0]["about"]["hints"], ann.heard[0]["clock"]) == (0, True, None)


@pytest.mark.parametrize(
    "failure", ["sys.modules['numba'] = None", "adviser.HintReply = lambda text: sys.exit()"]
)
def test_a_hint_that_fails_is_answered_and_play_goes_on(failure):
    with patched(f"from blackjack.web import adviser; {failure}", "--hints") as server:
        ann, _ = in_a_round(server)
        assert ann.refused("hint") == ann.refused("hint") == "failed"
        assert ann.do("act", action="stand")["turn"]["seat"] == 1


def test_a_bot_that_went_broke_comes_back_as_its_own_kind(tmp_path):
    (tmp_path / "bots.py").write_text(
        "from blackjack.strategies import Bot\n"
        "class Rash(Bot):\n"
        "    def buy(self, view, seat): return view.seats[seat].money_cents\n"
        "    def bet(self, view, seat): return view.seats[seat].chips_cents // 100 * 100\n"
        "    def act(self, view, seat): return 'hit'\n"
    )
    with served(f"--bot={tmp_path / 'bots.py'}:Rash", "--seed=1") as server:
        ann = server.player("Ann")
        while (view := ann.ask("view")["view"])["seats"][0]["seated"]:
            if view["phase"] == "between" and not view["seats"][1]["ready"]:
                ann.do("ready")
            elif 1 in view["to_bet"]:
                ann.do("sit_out")
            else:
                ann.hear()
        ann.do("sit_out")
    with served("--resume") as server:
        server.back(ann.token).do("leave")
        view = server.player("Bo").ask("view")["view"]
        assert [seat["name"] for seat in view["seats"]] == ["Rash (bot)", "Bo"]


def test_it_listens_on_loopback_alone_unless_told_and_then_wants_the_code():
    with served() as server, socket.socket() as other_address:
        if sys.platform == "linux":  # where all of 127.0.0.0/8 is this machine
            assert other_address.connect_ex(("127.0.0.2", server.port)) != 0
        assert blackjack("serve", "--port", server.port).returncode == 2
    with served("--lan") as server:
        assert "█" in server.said
        assert len(server.query) >= len("?code=") + 16
        for query in ("", "?code=wrong"):
            stranger = Client(f"ws://127.0.0.1:{server.port}/ws{query}")
            assert (closed_with(stranger), stranger.heard) == (4401, [])


def test_the_join_code_may_be_typed_as_it_is_printed_or_in_capitals():
    with served("--lan") as server:
        groups = re.search(r"join code takes: (.*)", server.said)[1].split()
        for typed in ("%20".join(groups), "-".join(groups).upper()):
            server.clients.append(friend := Client(f"ws://127.0.0.1:{server.port}/ws?code={typed}"))
            assert friend.hear()["push"] == "table"


def test_the_page_is_small_and_loads_nothing_from_elsewhere():
    assert sum(file.stat().st_size for file in STATIC.iterdir()) < 150_000
    assert not any(re.search(rb"https?://|innerHTML", file.read_bytes()) for file in STATIC.iterdir())
