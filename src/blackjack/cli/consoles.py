"""Picks the console that the terminal and the options call for."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from threading import Timer
from typing import Final

from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.door.choices import Choices
from blackjack.flows.door.front import FrontDoor
from blackjack.flows.steps import Flow, Stopped
from blackjack.flows.whole_game import WholeGame
from blackjack.history.folder import LogFolder
from blackjack.plain.terminal import Terminal

_PATIENCE_SECONDS: Final = 0.4
_PLAIN_WELCOME: Final = (
    "Blackjack. Enter takes the answer in [brackets]. Type help, what or quit at any time."
)


class Console:
    def __init__(self, plain: bool = False, words: bool = False, ascii_only: bool = False) -> None:
        self.full_screen = not (plain or words) and _has_full_screen()
        self.ascii_only = ascii_only
        self.style = ConsoleStyle(self.full_screen, "words" if words else "symbols", sys.stdin.isatty())
        self.terminal = Terminal(self.style.cards, ascii_only)

    def run(self, flow: Flow[None]) -> bool:
        """Runs a flow to its end, or until the user stops. Gives False if a plain flow was cut short."""
        if not self.full_screen:
            return self.run_in_lines(flow)
        with suppress(KeyboardInterrupt):
            from blackjack.tui.app import BlackjackApp

            BlackjackApp(flow, self.ascii_only).run_guarded()
            return True
        return False

    def run_in_lines(self, flow: Flow[None]) -> bool:
        with suppress(Stopped, KeyboardInterrupt):
            self.terminal.run(flow)
            return True
        return False

    def play(self, games: WholeGame, flow: Flow[None] | None = None) -> None:
        """Runs a flow that plays those games, or else the front door.

        The last words are in lines on either console, so that they stay in the terminal.
        """
        if not self.full_screen:
            self.terminal.write(_PLAIN_WELCOME)
        with closing(flow or FrontDoor(games, _host).open()) as running:
            self.run(running)
        self.run_in_lines(games.catch_up())
        self.terminal.run(games.goodbye())


def _host(choices: Choices) -> Flow[str | None]:
    from blackjack.cli.host_menu import host_menu  # the server is slow to import

    return host_menu(choices)


def _has_full_screen() -> bool:
    # Textual draws on standard error.
    if not all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return False
    if sys.platform == "win32":
        from rich.console import detect_legacy_windows

        if detect_legacy_windows():  # Textual would fill it with raw escape codes
            return False
    return os.environ.get("TERM") != "dumb"


def warn(logs: LogFolder) -> None:
    """Says what was wrong with the logs that were read."""
    for notice in dict.fromkeys(logs.notices):
        print(f"blackjack: {notice}", file=sys.stderr)
    logs.notices.clear()


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[..., None]]:
    """A bar on standard error, which appears only at a terminal and once the work has taken a while."""
    from rich import progress
    from rich.console import Console as RichConsole

    label_column = progress.TextColumn("{task.description}", markup=False)
    columns = (label_column, *progress.Progress.get_default_columns()[1:])
    bar = progress.Progress(*columns, console=RichConsole(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(label, total=1)
    # By the clock, as the first step of the work may be a long one.
    opener = Timer(_PATIENCE_SECONDS, bar.start if sys.stderr.isatty() else lambda: None)
    opener.daemon = True
    try:
        opener.start()
        yield lambda share, text=label: bar.update(task, completed=share, description=text)
    finally:
        opener.cancel()
        if opener.is_alive():
            opener.join()
        if bar.live.is_started:
            bar.stop()
