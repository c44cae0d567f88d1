"""The command line. Only the command that runs is loaded, and it imports what is heavy as it needs it."""

import io
import os
import sys
from importlib import import_module
from itertools import pairwise
from typing import Annotated, Final

import typer

from blackjack.engine import Refused

# Each command, in the order of --help, with its module.
_COMMANDS: Final = {
    "play": "game",
    "resume": "game",
    "rules": "tools",
    "review": "learning",
    "train": "learning",
    "hand": "analysis",
    "chart": "analysis",
    "edge": "analysis",
    "simulate": "simulator",
    "history": "records",
    "replay": "records",
    "stats": "records",
    "serve": "hosting",
    "engine": "tools",
}

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"blackjack {version('blackjack-console')}")
        raise typer.Exit


@app.callback()
def _blackjack(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Blackjack for one to seven players. With no command it plays: see `blackjack play --help`."""


def _completed(arguments: list[str]) -> list[str]:
    """Fills in what Typer cannot leave out: the command `play`, and the mode after `--coach`."""
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = ["play", *arguments]
    return [
        "--coach=warn" if argument == "--coach" and following.startswith("-") else argument
        for argument, following in pairwise([*arguments, "-"])
    ]


def run() -> None:
    arguments = _completed(sys.argv[1:])
    for name in arguments[:1] if arguments[0] in _COMMANDS else _COMMANDS:
        app.command()(getattr(import_module(f"blackjack.cli.{_COMMANDS[name]}"), name))
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            app(arguments, prog_name="blackjack")
        finally:
            sys.stdout.flush()
    except Refused as refusal:
        print(f"blackjack: {refusal}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        # The reader has gone. Python flushes once more at exit, and that must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"blackjack: {error}", file=sys.stderr)
        sys.exit(1)
