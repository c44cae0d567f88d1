"""The host's terminal."""

import os
import re
import select
import shlex
import signal
import subprocess
import sys
from functools import partial

import pytest
from serving import Client, in_a_round, served
from support import COMMAND
from terminals import at_terminal

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and job control")


def test_the_host_sees_who_is_there_and_is_told_what_is_wrong_with_a_command():
    with served("--away-after=0") as server:
        assert server.type("\nseats") == "Nobody has joined yet.\n"
        _, bo = in_a_round(server)
        assert "Ann     1,000      0  is removed when this round ends" in server.type(" Remove  ann \r", 3)
        bo.do("act", action="stand")
        assert server.type("seats", 3).splitlines() == [
            "Player  Money  Total",
            "Ann       990    -10  removed",
            "Bo        980    -20  seated",
        ]
        assert server.type("remove Ann") == "Ann has left the table already.\n"
        assert server.type("code Al") == "There is no player called 'Al'. The players are Ann, Bo.\n"
        assert server.type("code") == "Say whose seat, as in: code Ann\n"
        assert server.type("\x1b[2J").startswith("There is no command '\\x1b[2J'.")
        assert "remove NAME" in server.type("help", 4)


def test_a_bot_can_be_removed_but_its_seat_is_nobody_elses():
    with served("--bot=dealer") as server:
        server.player("Ann")
        assert "is a bot" in server.type("code dealer (bot)")
        assert re.search(r"Dealer \(bot\) +1,000 +0  removed", server.type("remove dealer (bot)", 3))


@posix
@pytest.mark.parametrize(
    "input_is",
    [{}, {"stdin": subprocess.DEVNULL}, {"preexec_fn": partial(os.close, 0)}],
    ids=["silent", "empty", "closed"],
)
def test_it_serves_and_stops_cleanly_whatever_its_input_is(input_is):
    with served(**input_is) as server:
        server.player("Ann")
        status, farewell, errors = server.stop(signal.SIGTERM)
        assert (status, farewell.split()[0], errors) == (0, "Stopped.", "")


@posix
def test_it_serves_in_the_background_and_takes_commands_once_it_is_brought_forward():
    import fcntl
    import termios

    keyboard, terminal = os.openpty()
    serve = shlex.join([*COMMAND, "serve", "--port=0"])
    shell = subprocess.Popen(
        ["bash", "-mc", f"{serve} & echo job $!; read; fg"],
        **dict.fromkeys(("stdin", "stdout", "stderr"), terminal),
        start_new_session=True,
        preexec_fn=partial(fcntl.ioctl, 0, termios.TIOCSCTTY, 0),
    )
    screen = ""

    def shown(pattern):
        nonlocal screen
        while not (found := re.search(pattern, screen)):
            assert select.select([keyboard], [], [], 60)[0], screen
            screen += os.read(keyboard, 4096).decode()
        return found

    job = int(shown(r"job (\d+)\s")[1])
    try:
        port = shown(r":(\d+)/")[1]
        ann, other = (Client(f"ws://127.0.0.1:{port}/ws") for _ in range(2))
        ann.ask("join", name="Ann", money_cents=1000)
        other.refused("join", name="ann", money_cents=1000)
        shown("If it is Ann, type: code Ann")
        os.write(keyboard, b"\n\x04code Ann\n")
        other.ask("recover", name="Ann", code=shown(r"code is (\d{3} \d{3})")[1])
        os.write(keyboard, b"\x03")
        shown("Stopped.")
        assert shell.wait(30) == 0
    except BaseException:
        os.kill(job, signal.SIGKILL)
        shell.kill()
        raise
    finally:
        os.close(keyboard)
        os.close(terminal)


@posix
@pytest.mark.parametrize(
    ("options", "answer", "goes_on"),
    [((), b"y", True), ((), b"", True), ((), b"n", False), (("--preset=home",), b"", False)],
    ids=["yes", "by default", "no", "another table is described"],
)
def test_an_unfinished_evening_is_offered(options, answer, goes_on):
    with served() as server:
        ann, _ = in_a_round(server)
        before = ann.ask("view")["view"]
    with at_terminal("serve", "--port=0", *options) as terminal:
        terminal.shows(b"Go on with it?")
        assert b"Ann and Bo" in terminal.seen
        terminal.press(answer + b"\n")
        terminal.shows(b"Ctrl-C stops")
        port = int(re.search(rb":(\d+)/", terminal.seen)[1])
        phone = Client(f"ws://127.0.0.1:{port}/ws")
        claimed = phone.attempt("claim", token=ann.token)
        phone.socket.close()
        assert claimed.get("view") == (before if goes_on else None)
    with served("--resume", 2) as server:  # the game with the stacked cards, whatever the answer was
        assert server.back(ann.token).claimed["view"] == before


@posix
def test_an_evening_that_is_offered_goes_on_as_it_was_served():
    with served("--lan", "--hints", "--away-after=0") as server:
        server.player("Ann")
    with at_terminal("serve", "--port=0") as terminal:
        terminal.shows(b"Go on with it?")
        assert b"open to the local network" in terminal.seen
        terminal.press(b"\n")
        terminal.shows(b"goes on.")
        assert re.search(rb"--resume 1 --lan --hints --port=\d+ --away-after=0`", terminal.seen)


@posix
def test_leaving_the_offer_unanswered_starts_no_table(games):
    with served() as server:
        server.player("Ann")
    with at_terminal("serve", "--port=0") as terminal:
        terminal.shows(b"Go on with it?")
        terminal.press(b"\x04")
        assert terminal.status() == 130
    assert len(list(games.glob("*.jsonl"))) == 1
