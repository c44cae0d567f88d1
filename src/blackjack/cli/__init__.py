"""The command line: how it starts, and how it ends."""

import io
import os
import sys

from blackjack.engine import Refused


def _start(arguments: list[str]) -> None:
    if arguments:
        from blackjack.cli.commands import dispatch

        dispatch(arguments)
    else:  # with nothing to parse, the first screen need not wait for Typer
        from blackjack.cli.consoles import Console
        from blackjack.cli.evening import Evening
        from blackjack.history.library import Library

        Evening(Console(), Library()).begin(None, None)


def run() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            _start(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except Refused as refusal:
        print(f"blackjack: {refusal}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader has gone. Python flushes once more at exit, and that must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"blackjack: {error}", file=sys.stderr)
        sys.exit(1)
