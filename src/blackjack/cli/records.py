"""The commands that read logs."""

from pathlib import Path
from typing import Annotated

from msgspec.structs import asdict
from typer import Option

from blackjack.cli import options
from blackjack.cli.consoles import Console, progress_bar, warn
from blackjack.engine import Refused
from blackjack.engine.errors import quoted
from blackjack.engine.players import name_key
from blackjack.history.analysis import regulars
from blackjack.history.analysis.statistics import tally_logs
from blackjack.history.folder import LogFolder
from blackjack.history.reading import LogReader, shown_path
from blackjack.history.rerun import Replay


def chosen_games(logs: LogFolder, game: str | None) -> list[Path]:
    return [logs.find(game)] if game else logs.paths()


def history(
    game: options.GameName = None,
    csv: Annotated[bool, Option("--csv", help="Write every finished hand as a row of CSV.")] = False,
    output: options.Output = None,
    log_dir: options.LogDir = None,
    json: options.Json = False,
    words: options.Words = False,
) -> None:
    """List past games, or export their hands."""
    from blackjack.history.analysis.export import write_hands
    from blackjack.reports.statistics import history_page

    logs = LogFolder(log_dir)
    paths = chosen_games(logs, game)
    with progress_bar("Reading logs") as progress:
        if csv or output:
            if output and output.suffix == ".jsonl":
                raise Refused("bad_file", "That name is for logs. Export to a name that ends in .csv.")
            with options.text_output(output) as out:
                write_hands(logs, paths, out, progress)
            return warn(logs)
        games = logs.summaries(paths, progress)
    if json:
        options.print_json({"games": games})
    elif games:
        Console(words=words).terminal.print(history_page(games))
    else:
        print(f"There are no games in {shown_path(logs.folder)} yet.")
    return warn(logs)


def replay(
    game: options.GameName = None,
    first_round: Annotated[int, Option("--round", min=0, metavar="N", help="The round to open at.")] = 1,
    log_dir: options.LogDir = None,
    json: options.Json = False,
    plain: Annotated[bool, Option("--plain", help="Write the game as a hand history.")] = False,
    words: options.Words = False,
    ascii_only: options.Ascii = False,
) -> None:
    """Step through a game, by default the latest."""
    from blackjack.flows.replay import hand_history, step_through

    logs, console = LogFolder(log_dir), Console(plain, words, ascii_only)
    path = logs.find(game)
    with progress_bar("Checking the game") as progress:
        reader = LogReader(path, progress)
        checked = Replay(reader)
    logs.notices += filter(None, [reader.notice])
    warn(logs)
    if json:
        rounds = [checked.events(number) for number in range(checked.rounds + 1)]
        options.print_json({"game": path.stem, "events_by_round": rounds, "view": checked.last_view})
    elif console.full_screen:
        console.run(step_through(checked, first_round))
    else:
        for line in hand_history(reader.header, checked, console.style.cards):
            console.terminal.write(line)
    if reader.damage:
        raise reader.damage


def standings(
    log_dir: options.LogDir = None, json: options.Json = False, words: options.Words = False
) -> None:
    """Rank everyone who has played, by money and by skill."""
    logs = LogFolder(log_dir)
    with progress_bar("Reading logs") as progress:
        everyone = regulars.standings(logs, progress)
    warn(logs)
    if json:
        options.print_json({"players": [asdict(each) | {"skill": each.skill} for each in everyone]})
    else:
        from blackjack.reports.standings import standings_page

        Console(words=words).terminal.print(standings_page(everyone))


def stats(
    game: options.GameName = None,
    player: Annotated[str | None, Option(metavar="NAME", help="Only this player.")] = None,
    log_dir: options.LogDir = None,
    json: options.Json = False,
    words: Annotated[bool, Option("--words", help="Leave out the plots, for screen readers.")] = False,
) -> None:
    """Show each player's record, over all games or one."""
    from blackjack.reports.statistics import stats_page

    logs = LogFolder(log_dir)
    with progress_bar("Reading logs") as progress:
        records = tally_logs(logs, chosen_games(logs, game), progress).players
    warn(logs)
    if player is not None and not (
        records := [r for r in records if name_key(r.name) == name_key(player.strip())]
    ):
        raise Refused("bad_name", f"Nobody called {quoted(player)} has played.")
    if json:
        options.print_json({"players": records})
    else:
        Console(words=words).terminal.print(stats_page(records))
