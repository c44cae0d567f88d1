"""The command that serves a table to phones and browsers."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from blackjack.cli import options
from blackjack.cli.game import read_players, resumed
from blackjack.engine import Refused
from blackjack.flows.steps import Stopped, confirm
from blackjack.game import Game
from blackjack.history.folder import LogFolder
from blackjack.history.reading import shown_path
from blackjack.plain.terminal import Terminal
from blackjack.settings import Setup, with_bots
from blackjack.text.glyphs import can_draw
from blackjack.text.results import game_words
from blackjack.text.shell import command_line
from blackjack.text.wording import listing

if TYPE_CHECKING:
    from blackjack.web.seats_file import SeatsFile

USUAL_PORT, USUAL_WAIT = 8021, 30


def serve(
    game: options.GameName = None,
    lan: Annotated[
        bool, Option("--lan", help="Open the table to the local network, behind a join code.")
    ] = False,
    port: Annotated[
        int | None,
        Option(
            min=0, max=65535, metavar="N", help=f"By default {USUAL_PORT} or the next free one. 0 is any."
        ),
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Go on with GAME, by default the latest unfinished.")
    ] = False,
    hints: Annotated[bool, Option("--hints", help="Let players ask the coach.")] = False,
    away_after: Annotated[
        int | None,
        Option(
            min=0,
            max=3600,
            metavar="SECONDS",
            help=f"How long a player is waited for: {USUAL_WAIT} by default, and 0 for ever.",
        ),
    ] = None,
    host_token: Annotated[
        bool, Option("--host-token", help="Print the token with which a program can open tables.")
    ] = False,
    player: Annotated[
        list[str] | None, Option(metavar="NAME:MONEY", help="Keep a seat for this name. Repeatable.")
    ] = None,
    bot: options.Bots = None,
    match: options.MatchRounds = None,
    chips: options.MatchChips = None,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    decks: options.Decks = None,
    min_bet: options.MinBet = None,
    seed: options.Seed = None,
    log_dir: options.LogDir = None,
    no_log: options.NoLog = False,
) -> None:
    """Host a table for phones and browsers."""
    from blackjack.web import server, terminal
    from blackjack.web.opening import new_table, open_room
    from blackjack.web.reopening import last_with_players
    from blackjack.web.seats_file import SeatsFile

    logs = LogFolder(log_dir)
    folder = None if no_log else logs.folder
    rules = options.chosen_rules(preset, rules_file, changes, decks=decks, min_bet=min_bet)
    contest = options.chosen_match(rules, match, chips)
    setup = with_bots(Setup(rules, read_players(player or [], rules), match=contest), bot or ())
    going_on = resume or game is not None
    table_options = (player, bot, match, preset, rules_file, changes, decks, min_bet, seed)
    is_described = no_log or any(each is not None for each in table_options)
    if going_on and is_described:
        raise Refused(
            "malformed", "A resumed game keeps its own rules, players and log. Leave those options out."
        )
    passed_over = None if going_on or no_log else last_with_players(logs)
    if passed_over and _at_the_keyboard() and _wants_to_go_on(logs, passed_over, usually=not is_described):
        last = SeatsFile(passed_over).record
        game, going_on, passed_over = str(passed_over), True, None
        lan, hints = lan or last.lan, hints or last.hints
        away_after = last.away_after if away_after is None else away_after
    away_after = USUAL_WAIT if away_after is None else away_after
    # A port that is refused must not leave a new game behind.
    chosen = None if port is None else server.listen(port, lan, or_next=False)
    earlier = table_to_go_on(logs, game) if going_on else None
    last_port = earlier[1].record.port if earlier else None
    listener = chosen or server.listen(last_port or USUAL_PORT, lan, or_next=True)
    port = listener.getsockname()[1]
    first, file = table = earlier or new_table(setup, seed, folder)
    room = open_room(table, not going_on, folder, listener, hints, away_after)
    owners, code = room.owners, file.record.code if lan else None

    def how_to_go_on() -> str:
        if (log := room.handler.game.log_path) is None:
            return ""
        kept = {"--lan": lan, "--hints": hints, "--host-token": host_token}
        values = {"--port": (port, USUAL_PORT), "--away-after": (away_after, USUAL_WAIT)}
        again = [option for option, given in kept.items() if given]
        again += [f"{option}={value}" for option, (value, usual) in values.items() if value != usual]
        return f"`{_resume_command(logs, log, again)}` goes on."

    room.on_new_game = lambda: terminal.mention(f"A new game has begun. {how_to_go_on()}")

    print(game_words(first.view()), *filter(None, [first.notice]), sep="\n")
    server.invite(port, code, can_draw(sys.stdout.encoding))
    if host_token:  # not by default, as friends look at this screen to scan the code
        print(f"The host's token, for programs that open tables: {room.host_token}")
    if first.log_path:
        print(f"Log: {shown_path(first.log_path)}")
    if passed_over:
        command = _resume_command(logs, passed_over, ["--lan"] * lan)
        print(f"This is a new table. For the last one's seats and money, stop and run `{command}`.")
    if last_port not in (None, port) and file.record.seats:
        print(f"This table was on port {last_port}. At a new address, each phone needs a code for its seat.")
    if keyless := [each.name for each in owners.everyone().values() if each.held_by == "nobody"]:
        print(f"It takes a code to sit down as {listing(keyless)}. Type, for example: code {keyless[0]}")
    if sys.stdin.isatty():
        print("Type seats to see the players, code NAME to let one back in, remove NAME, or help.")
    print(f"Ctrl-C stops. {how_to_go_on()}".strip(), flush=True)

    server.serve(room, listener, code)
    farewell = "" if room.lost else how_to_go_on()
    if losses := room.close():
        if not room.lost:
            terminal.say(f"\n{terminal.standings(room.standings())}")
        for loss in losses:
            terminal.warn(loss)
        sys.exit(1)
    terminal.say(f"\nStopped. {farewell}".rstrip())


def _at_the_keyboard() -> bool:
    """A server in the background would be suspended for asking."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    try:
        return sys.platform == "win32" or os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:  # the terminal does not control this process, so it cannot suspend it
        return True


def _wants_to_go_on(logs: LogFolder, log: Path, usually: bool) -> bool:
    from blackjack.web.reopening import evening_words

    try:
        return Terminal().run(confirm(f"{evening_words(logs, log)} Go on with it?", usually))
    except Stopped:
        raise KeyboardInterrupt from None


def table_to_go_on(logs: LogFolder, name: str | None) -> tuple[Game, "SeatsFile"]:
    from blackjack.web.reopening import latest_to_go_on, reopened
    from blackjack.web.seats_file import SeatsFile

    path = logs.find(name) if name else latest_to_go_on(logs)
    # A log from elsewhere is not trusted to name the bots of a new game.
    if path and path.parent == logs.folder and (found := reopened(path)):
        return found
    logs.notices.clear()  # they are met again
    game = resumed(logs, str(path) if path else None)
    return game, SeatsFile(game.log_path)


def _resume_command(logs: LogFolder, log: Path, again: list[str]) -> str:
    """It names the game, as another may be played or served meanwhile."""
    command = ["blackjack", "serve", "--resume", str(logs.numbers().get(log, log)), *again]
    if logs.folder != LogFolder().folder:
        command += ["--log-dir", str(logs.folder)]
    return command_line(command)
