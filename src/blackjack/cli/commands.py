"""The list of commands. Only the one that runs is loaded, and it imports what is heavy as it needs it."""

import gc
from collections.abc import Callable
from functools import partial, wraps
from importlib import import_module
from itertools import pairwise
from typing import Annotated, Final

import typer

# Each command, in the order of --help, with its module.
_COMMANDS: Final = {
    "play": "game",
    "resume": "game",
    "close": "game",
    "learn": "lessons",
    "rules": "rulebook",
    "review": "learning",
    "train": "learning",
    "hand": "analysis",
    "chart": "analysis",
    "edge": "analysis",
    "indexes": "indexes",
    "simulate": "simulator",
    "plan": "planner",
    "history": "records",
    "replay": "records",
    "standings": "records",
    "stats": "records",
    "serve": "hosting",
    "engine": "engine",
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
    """Blackjack for one to seven players. With no command it opens a menu: see `blackjack play --help`."""


def _completed(arguments: list[str]) -> list[str]:
    """Fills in what Typer cannot leave out: the command `play`, and the mode after `--coach`."""
    if arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version"):
        arguments = ["play", *arguments]
    return [
        "--coach=warn" if argument == "--coach" and following.startswith("-") else argument
        for argument, following in pairwise([*arguments, "-"])
    ]


def dispatch(typed: list[str]) -> None:
    """Typer only reads the arguments. Inside it, any `EOFError` of a command would show as "Aborted!"."""
    chosen: list[Callable[[], None]] = []

    def put_off(command: Callable[..., None]) -> Callable[..., None]:
        return wraps(command)(lambda **options: chosen.append(partial(command, **options)))

    arguments = _completed(typed)
    for name in arguments[:1] if arguments[0] in _COMMANDS else _COMMANDS:
        app.command()(put_off(getattr(import_module(f"blackjack.cli.{_COMMANDS[name]}"), name)))
    try:
        app(arguments, prog_name="blackjack")
    except SystemExit as end:  # Typer always ends so
        if end.code or not chosen:
            raise
    gc.freeze()  # what has been loaded lives for good, and need not be searched for garbage
    chosen[0]()
