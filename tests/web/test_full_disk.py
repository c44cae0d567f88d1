"""A served table whose files cannot be written."""

import os
import re
import shutil
import signal

import pytest
from serving import closed_with, in_a_round, served
from support import blackjack

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")


def disk(server, full):
    most = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0 if full else most, most))


def behind(server):
    ann, bo = in_a_round(server)
    disk(server, full=True)
    ann.do("act", action="stand")
    assert "File too large. The log is behind" in server.warning()
    return ann, bo


def test_everyone_is_told_and_the_log_catches_up_while_nobody_plays():
    with served("--away-after=0") as server:
        ann, bo = behind(server)
        assert bo.until(lambda push: push.get("warning"))["account"][0].startswith("The log is behind")
        late = server.client()
        assert "cannot save" in late.hear()["warning"]
        disk(server, full=False)
        caught_up = late.hear()
        assert (caught_up["account"], caught_up["warning"]) == (["The log has caught up with the game."], "")
        assert "caught up" in server.warning()
    with served("--resume") as server:
        assert server.back(ann.token).claimed["view"] == caught_up["view"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_makes_a_last_try(how):
    with served() as server:
        _, bo = behind(server)
        disk(server, full=False)
        assert server.stop(how)[0] == 0
    with served("--resume") as server:
        assert server.back(bo.token).claimed["view"]["turn"]["seat"] == 1
        disk(server, full=True)
        server.back(bo.token).do("act", action="stand")
        server.warning()
        status, farewell, errors = server.stop(how)
        assert (status, "Ann       990    -10" in farewell, "goes on" in farewell) == (1, True, False)
        assert errors.endswith("it cannot be resumed.\n")
    assert "cut short" in blackjack("serve", "--resume", "--port=0").stderr


@pytest.mark.parametrize("mover", ["a player", "the clock", "the host"])
def test_the_server_stops_without_showing_what_it_can_neither_log_nor_mark(mover, home):
    with served(f"--away-after={2 if mover == 'the clock' else 0}") as server:
        ann, bo = in_a_round(server)
        step = bo.ask("view")["view"]["step"]
        shutil.rmtree(home)
        home.touch()  # so that no mark can be made in it
        disk(server, full=True)
        if mover == "a player":
            ann.send("act", seat=0, action="hit")
        elif mover == "the host":
            server.type("remove Ann")
        for client in (ann, bo):
            closed_with(client)
            assert client.heard[-1]["view"]["step"] == step
        assert server.process.wait(30) == 1
        assert server.process.stderr.read().splitlines()[0].endswith("and can be resumed from its log.")


def test_the_seats_are_saved_as_soon_as_they_can_be():
    with served() as server:
        disk(server, full=True)
        ann = server.player("Ann")
        assert ".seats cannot be written" in server.warning() + server.warning()
        disk(server, full=False)
        assert "The seats are saved." in server.warning() + server.warning()
    with served("--resume") as server:
        assert server.back(ann.token).seat == 0


@pytest.mark.parametrize("name", ["Ann", "Reserved"])
def test_a_seats_file_that_fell_behind_lets_no_wrong_person_in(name):
    with served("--player=Reserved:500") as server:
        ann = server.player("Ann")
        disk(server, full=True)
        if name == "Ann":
            server.client().ask("recover", name=name, code=server.code_for(name))
        else:
            server.client().ask("join", name=name, money_cents=0)
        assert ".seats cannot be written" in server.warning()
    with served("--resume") as server:
        assert server.client().refused("claim", token=ann.token) == "bad_token"
        assert server.client().refused("join", name=name, money_cents=0) == "name_held"


def test_a_hosts_first_ctrl_c_does_not_throw_away_a_game_that_is_behind():
    _, keyboard = os.openpty()
    with served("--away-after=0", stdin=keyboard) as server:
        behind(server)
        server.process.send_signal(signal.SIGINT)
        assert "Ctrl-C again stops, and loses the game" in server.warning()
        status, farewell, errors = server.stop()
        assert (status, re.findall(r"(\w+) +1,000", farewell), "cannot be resumed" in errors) == (
            1,
            ["Ann", "Bo"],
            True,
        )


def test_a_reopened_table_of_which_nothing_was_saved_does_not_go_back_to_the_money_before():
    with served() as server:
        (ann := server.player("Ann")).do("leave")
        disk(server, full=True)
        ann.ask("join", name="Ann", money_cents=0, token=ann.token)
        server.stop()
    for _ in range(2):
        assert "cut short" in blackjack("serve", "--resume", "--port=0").stderr
        blackjack("--player=Later", "--seed=3", typed="\n\ns\nn\nn\n")
