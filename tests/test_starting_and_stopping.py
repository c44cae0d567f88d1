"""The command under Ctrl-C, and with streams that are closed, full or an old Windows console."""

import json
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import COMMAND, command_after
from terminals import at_terminal

from blackjack.cli import streams
from blackjack.cli.consoles import Console

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and a shell")
full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")

# Calls `strike` as the command line is first imported.
AT_THE_START = """
import ctypes, signal, sys, time
def ctrl_c(*_): signal.raise_signal(signal.SIGINT)
def strike():
{}
class Finder:
    def find_spec(name, *_):
        if name == "blackjack.cli":
            strike()
            time.sleep(600)
sys.meta_path.insert(0, Finder)
"""
STRIKES = {
    "an import": "    ctrl_c()",
    "a callback from C": "    ctypes.CFUNCTYPE(None)(ctrl_c)()",
    "a finalizer": "    type('Dying', (), {'__del__': ctrl_c})()",
    "code that swallows it": "    try: ctrl_c()\n    except BaseException: pass",
    "code that renames it": "    try: ctrl_c()\n    except BaseException: raise ImportError",
}
# Strikes once, as LLVM asks for a kernel's machine code.
IN_LLVM = """
import signal
from numba.core.codegen import JITCodeLibrary as LogFolder
def strike(module, fetch=LogFolder._object_getbuffer_hook, left=[signal.SIGINT]):
    if left:
        signal.raise_signal(left.pop())
    return fetch(module)
LogFolder._object_getbuffer_hook = strike
"""
AFTER_A_BATCH = """
import signal
from blackjack.simulation.results import Results
def strike(*batch, add=Results.add):
    add(*batch)
    signal.raise_signal(signal.SIGINT)
Results.add = strike
"""
# A worker runs this file again as it loads, under another name.
IN_A_WORKER = """
import os, signal
if __name__ == "__main__":
    from blackjack.__main__ import main
    main()
else:
    os.killpg(0, signal.SIGINT)
"""


def run(command, *arguments):
    return subprocess.run(
        [*command, *arguments], input="", capture_output=True, text=True, timeout=120, start_new_session=True
    )


@posix
@pytest.mark.parametrize("place", STRIKES)
def test_ctrl_c_stops_quietly_in(place):
    done = run(command_after(AT_THE_START.format(STRIKES[place])), "rules")
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


@posix
def test_ctrl_c_stops_quietly_while_a_kernel_loads():
    done = run(command_after(IN_LLVM), "simulate", "--rounds", "1e12")
    assert done.returncode in (0, 130)
    assert "Traceback" not in done.stderr


@posix
def test_ctrl_c_stops_quietly_while_workers_load(tmp_path):
    (script := tmp_path / "start.py").write_text(IN_A_WORKER)
    done = run([sys.executable, script], "simulate", "--strategy", "perfect", "--workers", "2")
    assert done.returncode in (130, -signal.SIGINT)
    assert "Traceback" not in done.stderr


@posix
def test_ctrl_c_gives_a_simulations_results_so_far():
    done = run(command_after(AFTER_A_BATCH), "simulate", "--rounds", "1e12", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert 0 < json.loads(done.stdout)["rounds"] < 1e12


@posix
def test_ctrl_c_in_a_comparison_names_what_did_not_run():
    done = run(command_after(AFTER_A_BATCH), "simulate", "--strategy=chart", "--strategy=dealer")
    assert "Stopped before there was a result for dealer." in done.stdout


def test_a_run_shows_its_bar_before_its_first_batch_is_done():
    stuck = "import time, blackjack.simulation.running as running; running.run = lambda *_: time.sleep(100)"
    with at_terminal("simulate", "--strategy=perfect", command=command_after(stuck)) as terminal:
        terminal.shows(b"perfect")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.status() == 130
        assert terminal.seen.rindex(b"\x1b[?25h") > terminal.seen.rindex(b"\x1b[?25l")  # the cursor is back


def test_an_end_of_file_error_is_not_taken_for_the_user_giving_up():
    broken = (
        "from blackjack.cli import rulebook\ndef rules(): raise EOFError('cut short')\nrulebook.rules = rules"
    )
    done = run(command_after(broken), "rules")
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, "EOFError: cut short")


@posix
@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("rules >&-", 1, "Standard output is closed."),
        ("engine <&-", 0, ""),
        ("--player Ann <&-", 0, ""),
        ("--player Ann 2>&-", 0, ""),
        ("rules --preset reno 2>&-", 2, ""),
        ("<&- >&- 2>&-", 1, ""),
        pytest.param("rules >/dev/full", 1, "No space left on device", marks=full_device),
        pytest.param("--help >/dev/full", 1, "No space left on device", marks=full_device),
        pytest.param("rules --preset reno 2>/dev/full", 2, "", marks=full_device),
    ],
)
def test_a_stream_that_is_closed_or_full(line, status, message):
    done = run(["sh", "-c", f'"$@" {line}', "sh", *COMMAND])
    assert (done.returncode, len(done.stderr.splitlines())) == (status, bool(message))
    assert message in done.stderr
    assert "reno" not in done.stdout


@pytest.mark.parametrize("takes_escape_codes", [True, False])
def test_windows_gets_the_full_screen_only_once_its_console_takes_escape_codes(
    takes_escape_codes, monkeypatch
):
    console = SimpleNamespace(vt=False, isatty=lambda: True, encoding="utf-8")
    colorama = SimpleNamespace(init=lambda strip: setattr(console, "vt", takes_escape_codes))
    with monkeypatch.context() as patch:
        patch.setattr("rich.console.WINDOWS", True)
        patch.setattr("rich.console.get_windows_console_features", lambda: console)
        patch.setitem(sys.modules, "colorama", colorama)
        patch.setenv("TERM", "xterm")
        for name in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, name, console)
        patch.setattr(sys, "platform", "win32")
        streams.prepare()
        assert Console().full_screen == takes_escape_codes
