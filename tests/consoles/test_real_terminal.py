"""The full-screen game on a pseudo-terminal: every way out must put the terminal back."""

import os
import select
import signal
import subprocess

import pytest
from support import COMMAND

termios = pytest.importorskip("termios")


def read_until(terminal, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([terminal], [], [], 60)[0], seen[-2000:]
        seen += os.read(terminal, 65536)
    return seen


@pytest.mark.parametrize("way_out", [b"\x03", signal.SIGINT, signal.SIGTERM])
def test_the_terminal_is_left_as_it_was(way_out):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    before = termios.tcgetattr(theirs)
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(
        [*COMMAND, "--player", "Ann"], env=os.environ | {"TERM": "xterm"}, **streams
    ) as game:
        try:
            read_until(ours, b"how many chips")
            os.write(ours, way_out) if isinstance(way_out, bytes) else game.send_signal(way_out)
            seen = read_until(ours, b"\x1b[?1049l")
            assert game.wait(60) == 0
        finally:
            game.kill()
    os.write(theirs, b"the end")
    assert b"Traceback" not in seen + read_until(ours, b"the end")
    assert termios.tcgetattr(theirs) == before
