"""Picks the console that the terminal and the options call for."""

import os
import sys

from blackjack.console.sitting import Manner
from blackjack.plain.terminal import Terminal


class Console:
    def __init__(self, plain: bool = False, words: bool = False, ascii_only: bool = False) -> None:
        # Textual draws on standard error.
        at_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
        self.full_screen = at_terminal and not (plain or words or os.environ.get("TERM") == "dumb")
        self.ascii_only = ascii_only
        self.manner = Manner(self.full_screen, "words" if words else "symbols")
        self.terminal = Terminal(self.manner.cards, ascii_only)
