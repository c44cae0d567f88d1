"""Commands that are shown for the user to paste."""

import shlex
import subprocess
import sys


def command_line(parts: list[str]) -> str:
    return subprocess.list2cmdline(parts) if sys.platform == "win32" else shlex.join(parts)


def command_with(command: str, options: list[tuple[str, object]]) -> str:
    """One of ours, with those of the options that have a value."""
    given = [f"--{option}" if value is True else f"--{option}={value}" for option, value in options if value]
    return command_line(["blackjack", command, *given])
