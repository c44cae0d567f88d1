"""Options that several commands take."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO, TextIO, TypeVar

import msgspec
from typer import Argument, Option

from blackjack.counting.loading import SYSTEMS
from blackjack.engine import Match, Refused, Rules
from blackjack.engine.errors import quoted, suggestion
from blackjack.engine.rules import read_value
from blackjack.rulebook import PRESETS, load_rules
from blackjack.rulebook.loading import read_assignments, with_changes
from blackjack.settings import read_match
from blackjack.storage import replacing

Word = TypeVar("Word", bound=str)

Preset = Annotated[str | None, Option(metavar="NAME", help=f"House rules: {', '.join(PRESETS)}.")]
RulesFile = Annotated[Path | None, Option("--rules", metavar="FILE", help="A TOML file of rules.")]
Changes = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a rule. Repeatable.")]
Decks = Annotated[str | None, Option(metavar="N", help="The number of decks, 1 to 8.")]
MinBet = Annotated[str | None, Option(metavar="CHIPS", help="The minimum bet.")]
Seed = Annotated[int | None, Option(metavar="N", help="Shuffle the same way every time.")]
LogDir = Annotated[
    Path | None, Option(metavar="FOLDER", help="Where the logs are, if not in the data folder.")
]
NoLog = Annotated[bool, Option("--no-log", help="Keep no log. The game cannot be resumed.")]
GameName = Annotated[
    str | None, Argument(metavar="[GAME]", help="A number from `history`, or a log's name or path.")
]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Export to this file.")]
Bots = Annotated[
    list[str] | None,
    Option(
        "--bot",
        metavar="KIND",
        help="Seat a bot: chart, counter[:SYSTEM], perfect, rival, dealer or FILE.py:CLASS. Repeatable.",
    ),
]
MatchRounds = Annotated[
    int | None, Option("--match", metavar="N", help="Play a match of N rounds, from equal chips.")
]
MatchChips = Annotated[
    str | None,
    Option("--chips", metavar="CHIPS", help="Each player's chips in a match. By default 100 minimum bets."),
]
CoachMode = Annotated[
    str | None,
    Option(
        "--coach",
        metavar="MODE",
        help="hint: on ?. warn: asks before a mistake. live: always shows the values.",
    ),
]
Count = Annotated[
    str | None, Option(metavar="SYSTEM", help=f"Show the count: {', '.join(SYSTEMS)} or a file.")
]
System = Annotated[str, Option(metavar="NAME", help=f"The counting system: {', '.join(SYSTEMS)} or a file.")]
Others = Annotated[int, Option(metavar="N", help="Other players at the table, who follow the chart.")]
Quiz = Annotated[int | None, Option(min=1, metavar="N", help="Ask for the running count every N rounds.")]
Json = Annotated[bool, Option("--json", help="Write JSON.")]
Plain = Annotated[bool, Option("--plain", help="Go line by line, not full screen.")]
Words = Annotated[bool, Option("--words", help="Write in words, line by line, for screen readers.")]
Ascii = Annotated[bool, Option("--ascii", help="Use no Unicode symbols.")]


def chosen_rules(
    preset: str | None,
    file: Path | None,
    changes: list[str] | None,
    usual: Rules | None = None,
    **short: str | None,
) -> Rules:
    """`short` holds options such as --decks, each of which stands for a --set. `usual` are the rules
    to change where no preset or file is given."""
    given = {key: value for key, value in short.items() if value is not None}
    assigned = read_assignments(changes or ())
    for key in given.keys() & assigned.keys():
        if read_value(key, given[key]) != read_value(key, assigned[key]):
            raise Refused("bad_rules", f"--{key.replace('_', '-')} and --set {key} disagree. Give only one.")
    if usual and not (preset or file):
        return with_changes(usual, assigned | given)
    return load_rules(preset, assigned | given, file=file)


def chosen_match(rules: Rules, rounds: int | None, chips: str | None) -> Match | None:
    if rounds is None and chips is not None:
        raise Refused("malformed", "--chips is for a match. Add --match and its number of rounds.")
    return None if rounds is None else read_match(rules, rounds, chips)


def one_of(typed: str, choices: Sequence[Word], what: str) -> Word:
    for choice in choices:
        if choice == typed.strip().lower():
            return choice
    raise Refused("malformed", f"There is no {what} called {quoted(typed)}. {suggestion(typed, choices)}")


def print_json(value: object, out: TextIO | None = None) -> None:
    import json  # escapes what is not ASCII, so the output is right in any encoding

    print(json.dumps(msgspec.to_builtins(value), indent=2), file=out)


@contextmanager
def text_output(file: Path | None, mark: bool = True) -> Iterator[TextIO]:
    """In UTF-8, so that no name is lost. `mark` gives a file the byte-order mark that Excel looks for."""
    if file:
        try:
            with _export(file) as raw:
                yield (out := io.TextIOWrapper(raw, encoding="utf-8-sig" if mark else "utf-8"))
                out.detach()
        except OSError as error:
            raise OSError(f"{str(file)!r} cannot be written: {error.strerror}.") from None
        if sys.stderr.isatty():
            print(f"Saved as {str(file)!r}.", file=sys.stderr)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        yield sys.stdout


def _export(file: Path) -> AbstractContextManager[BinaryIO]:
    """An older export stays whole until the new one is, and hands on its permissions."""
    if not file.exists():
        return replacing(file.resolve(), 0o666)
    if not file.is_file():  # a pipe or a device
        return file.open("wb")
    file.open("ab").close()  # a write-protected file is refused, not replaced
    return replacing(file.resolve(), file.stat().st_mode & 0o777)
