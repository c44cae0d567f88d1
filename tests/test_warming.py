"""What is worked out before it is asked for, and what is never worked out twice."""

import signal
import subprocess
import threading
import time
from io import StringIO

import pytest
from support import command_after
from terminals import at_terminal

from blackjack.cli.waiting import while_waiting
from blackjack.odds.idle_cores import working_ahead

GAME = ("--player=Ann", "--seed=3", "--no-log")
SAYS_IF_LOADED = """
import atexit, sys
atexit.register(lambda: print("Numba:", "numba" in sys.modules, file=sys.stderr))
"""
# Once the warm-up is over, says so, and refuses to compile or load any more.
THEN_NO_KERNELS = """
import os
from blackjack import warming
def work_out(rules, usual=warming._work_out):
    usual(rules)
    from numba.core.dispatcher import Dispatcher
    Dispatcher.compile = lambda *_: os._exit(7)
    os.write(1, b"warm!")
warming._work_out = work_out
"""
SAYS_WHEN_COMPILING = """
import os
from numba.core.codegen import CPUCodeLibrary
def optimise(library, usual=CPUCodeLibrary._optimize_final_module):
    os.write(1, b"compiling!")
    usual(library)
CPUCodeLibrary._optimize_final_module = optimise
"""


def run(prelude, *arguments, typed=""):
    done = subprocess.run([*command_after(prelude), *arguments], input=typed, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


@pytest.mark.parametrize("preset", ["classic", "home"])
def test_a_hint_needs_no_kernel_that_the_warm_up_has_not_loaded(preset):
    with at_terminal("--plain", f"--preset={preset}", *GAME, command=command_after(THEN_NO_KERNELS)) as game:
        game.shows(b"warm!")
        game.press(b"\n\n?\n")
        game.shows(b"On average")
        game.press(b"quit\n")
        assert game.status() == 0


def test_a_scripted_game_gets_no_warm_up():
    refusing = "import os\nfrom blackjack import warming\nwarming.warm_up = lambda _: os._exit(7)\n"
    assert "Ann" in run(refusing, "--plain", *GAME, typed="\n\ns\n").stdout


def test_ctrl_c_while_a_kernel_compiles_ends_the_game_quietly(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    with at_terminal("--plain", *GAME, command=command_after(SAYS_WHEN_COMPILING)) as game:
        game.shows(b"compiling!")
        game.process.send_signal(signal.SIGINT)
        assert game.status() in (0, 130)
        assert b"Traceback" not in game.seen


@pytest.mark.parametrize("command", ["edge", "chart"])
def test_an_answer_comes_again_without_numba(command):
    first, again = (run(SAYS_IF_LOADED, command, "--json", "--decks=2") for _ in range(2))
    assert (first.stderr, again.stderr) == ("Numba: True\n", "Numba: False\n")
    assert again.stdout == first.stdout
    assert run("", command, "--json", "--decks=1").stdout != first.stdout


def test_helpers_start_from_the_end_and_stop_with_the_block(monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0, 1}, raising=False)
    helpers, done, started, over = [], [], threading.Event(), threading.Event()

    def last():
        helpers.append(threading.current_thread())
        started.set()
        over.wait(60)

    with working_ahead([lambda: done.append("first"), last]):
        assert started.wait(60)
    over.set()
    helpers[0].join()
    assert not done


def test_a_long_wait_is_explained_at_a_terminal_and_then_wiped(monkeypatch):
    class Screen(StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr("blackjack.cli.waiting._PATIENCE_SECONDS", 0)
    monkeypatch.setattr("sys.stderr", screen := Screen())
    with while_waiting():
        while "Working out" not in screen.getvalue():
            time.sleep(0.001)
    said, wiped, rest = screen.getvalue().split("\r")
    assert (wiped, rest) == (" " * len(said), "")
