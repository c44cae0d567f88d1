"""The host's terminal: commands that are typed at the running server, and what it says there."""

import asyncio
import errno
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader, FileIO
from threading import Thread
from typing import Final, TextIO, cast

from blackjack.engine import Refused
from blackjack.engine.errors import quoted
from blackjack.engine.money import format_gain, format_money
from blackjack.protocol.socket_messages import (
    CodeReply,
    HostRequest,
    IssueCode,
    ListSeats,
    Remove,
    SeatsReply,
    Standing,
)

_LONGEST_LINE: Final = 1000
_HELP: Final = """\
seats        lists the players, with their money
code NAME    makes a one-time code for a player who has lost their seat, as on a new phone
remove NAME  cashes a player out; they keep their money, and can sit down again
Ctrl-C       stops the server"""
_DEPARTURES: Final = {"left": "left", "put_out": "put out for low chips", "removed": "removed"}

Ask = Callable[[HostRequest], CodeReply | SeatsReply]

_listeners: list[Callable[[str], None]] = []


@contextmanager
def told_to(listener: Callable[[str], None]) -> Iterator[None]:
    """For a host who has a screen of their own in place of the terminal."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def say(text: str, stream: TextIO | None = None) -> None:
    """A closed terminal or a full disk is no reason to stop the table."""
    if _listeners:
        _listeners[-1](text)
        return
    with suppress(OSError):
        print(text, file=stream, flush=True)


def warn(text: str) -> None:
    say(f"blackjack: {text}", sys.stderr)


def mention(text: str) -> None:
    """Only to a person: a pipe that nobody reads would fill up, and hold the table."""
    if _listeners or sys.stdout.isatty():
        say(text)


def take_commands(ask: Ask) -> None:
    """Answers each line that is typed, for as long as the running loop and the input last."""
    loop = asyncio.get_running_loop()
    if sys.platform != "win32":  # or a server in the background would be suspended for reading
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)

    def respond(line: str) -> None:
        if line.strip():
            say(answer(line, ask))

    def read() -> None:
        with suppress(RuntimeError):  # the loop has ended
            for line in _typed_lines():
                loop.call_soon_threadsafe(respond, line)
                time.sleep(0.01)  # endless input must not crowd out the players

    Thread(target=read, daemon=True).start()


def _typed_lines() -> Iterator[str]:
    # Unbuffered, since Python aborts at exit if a thread is waiting inside the buffer of its input.
    raw, typed_by_hand = cast("BufferedReader[FileIO]", sys.stdin.buffer).raw, sys.stdin.isatty()
    while True:
        try:
            if line := raw.readline(_LONGEST_LINE):
                yield line.decode(sys.stdin.encoding, "replace")
                continue
        except OSError as error:
            if error.errno != errno.EIO:
                return
        if not typed_by_hand:
            return
        time.sleep(0.5)  # after Ctrl-D, or in the background, there may be more to come


def answer(line: str, ask: Ask) -> str:
    word, *rest = line.split(maxsplit=1)
    name = "".join(rest).strip()
    try:
        match word.lower():
            case "help" | "?":
                return _HELP
            case "code" | "remove" as command if not name:
                return f"Say whose seat, as in: {command} Ann"
            case "seats":
                return _in_words(ask(ListSeats()))
            case "code":
                return _in_words(ask(IssueCode(name)))
            case "remove":
                return _in_words(ask(Remove(name)))
    except Refused as refusal:
        return refusal.message
    return f"There is no command {quoted(word)}. Type seats, code NAME, remove NAME or help. Ctrl-C stops."


def _in_words(reply: CodeReply | SeatsReply) -> str:
    if isinstance(reply, CodeReply):
        return (
            f"{reply.name}'s code is {reply.code}. It works once, within {reply.seconds // 60} minutes.\n"
            f"The page asks for it on joining as {reply.name}. Their old phone or browser is then shut out."
        )
    return standings(reply)


def standings(reply: SeatsReply) -> str:
    rows = [
        (each.name, format_money(each.money_cents), format_gain(each.net_cents), _state(each, reply))
        for each in reply.players
    ]
    if not rows:
        return "Nobody has joined yet."
    rows.insert(0, ("Player", "Money", "Total", ""))
    wide = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        f"{name:{wide[0]}}  {money:>{wide[1]}}  {net:>{wide[2]}}  {state}".rstrip()
        for name, money, net, state in rows
    )


def _state(player: Standing, reply: SeatsReply) -> str:
    if player.departure:
        where = _DEPARTURES[player.departure]
    elif player.name in reply.leaving:
        where = "is removed when this round ends"
    elif player.held_by == "token" and player.name not in reply.connected:
        where = "seated, not connected"
    else:
        where = "seated"
    return where + {"name": "; kept for the first to use the name", "nobody": "; needs a code"}.get(
        player.held_by, ""
    )
