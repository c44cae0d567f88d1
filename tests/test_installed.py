"""A short use of everything that rests on a library. `make lowest` runs it on the oldest that are allowed."""

import json
import re
import subprocess
import time
from http.client import HTTPConnection

import pytest
from support import blackjack, command_after, engine
from terminals import at_terminal
from websockets.frames import Opcode
from websockets.sync.client import ClientConnection, connect

ANN = ("--player", "Ann:1000", "--seed", "3")


def test_a_full_screen_game_from_the_set_up_with_a_hint_and_its_pages():
    with at_terminal("--seed", "3") as game:
        game.shows(b"First lessons")
        for keys, sign in [
            (b"\r", b"House rules"),
            (b"\r", b"your bet"),
            (b"\r", b"Surrender"),
            (b"?", b"average"),
            (b"g", b"Soft"),
            (b"q", b"Surrender"),
            (b"r", b"again"),
            (b"t", b"Rounds"),
        ]:
            time.sleep(0.3)  # a key that comes too soon is not taken as an answer
            game.press(keys)
            game.shows(sign)
        game.press(b"\x03")
        assert game.status() == 0
    assert b"cannot be shown" not in game.seen


def test_a_plain_game_with_a_hint_is_resumed_reviewed_and_plotted():
    assert "hit -2.13" in blackjack(*ANN, typed="\n\n?\n").stdout
    assert "Ann surrenders" in blackjack("resume", typed="r\n" + "\ns\n" * 20).stdout
    assert json.loads(blackjack("review", "--json").stdout)["players"][0]["rounds"] > 1
    assert "┤" in blackjack("stats").stdout


def test_a_drill_is_marked_and_saved():
    assert "of 2 right" in blackjack("train", "--questions", 2, "--seed", 1, typed="s\n\n" * 4).stdout


def test_a_simulation():
    done = blackjack("simulate", "--rounds", "1e6", "--seed", 1, "--json")
    assert json.loads(done.stdout)["ev"] == pytest.approx(-0.003, abs=0.005)


def test_the_engine_outlives_bad_requests():
    bad = [b"{", b"\xff", b'{"op": "fold"}', b'{"op": "view", "id": "\xff"}']
    *refusals, edge = engine(*bad, {"op": "edge"})
    assert [each["error"]["code"] for each in refusals] == ["malformed"] * len(bad)
    assert edge["ok"]


_QUICK_PINGS = """
import uvicorn
def hurried(*app, ws_ping_interval, usual=uvicorn.Config.__init__, **rest):
    usual(*app, ws_ping_interval=ws_ping_interval / 100, **rest)
uvicorn.Config.__init__ = hurried
"""


class Listening(ClientConnection):
    pinged = False

    def process_event(self, event):
        self.pinged |= getattr(event, "opcode", None) is Opcode.PING
        super().process_event(event)


def test_the_server_gives_its_page_seats_a_player_and_pings():
    command = [*command_after(_QUICK_PINGS), "serve", "--lan", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            invitation = next(line for line in server.stdout if "http://" in line)
            port, query = re.search(r":(\d+)/(\?\S+)", invitation).groups()
            browser = HTTPConnection("127.0.0.1", int(port), timeout=60)
            browser.request("GET", f"/{query}")
            assert b"<html" in browser.getresponse().read()
            with connect(
                f"ws://127.0.0.1:{port}/ws{query}", proxy=None, create_connection=Listening
            ) as phone:
                phone.send(json.dumps({"op": "join", "name": "Ann", "money_cents": 100_000}))
                assert next(reply for reply in map(json.loads, phone) if "ok" in reply)["ok"]
                deadline = time.monotonic() + 10
                while not phone.pinged and time.monotonic() < deadline:
                    time.sleep(0.02)
                assert phone.pinged
        finally:
            server.kill()
