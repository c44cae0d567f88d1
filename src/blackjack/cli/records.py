"""The commands that read logs."""

from pathlib import Path
from typing import Annotated

from typer import Option

from blackjack.cli import options
from blackjack.cli.consoles import Console, progress_bar, warn
from blackjack.engine import Refused
from blackjack.engine.errors import quoted
from blackjack.engine.players import name_key
from blackjack.history.library import Library
from blackjack.history.reading import LogReader, shown_path
from blackjack.history.rerun import Replay
from blackjack.history.tally import tally_logs
from blackjack.plain.terminal import Terminal


def chosen_games(library: Library, game: str | None) -> list[Path]:
    return [library.find(game)] if game else library.paths()


def history(
    game: options.GameName = None,
    csv: Annotated[bool, Option("--csv", help="Write every finished hand as a row of CSV.")] = False,
    output: options.Output = None,
    log_dir: options.LogDir = None,
    json: options.Json = False,
) -> None:
    """List past games, or export their hands."""
    from blackjack.console.stats_pages import history_page
    from blackjack.history.export import write_hands

    library = Library(log_dir)
    paths = chosen_games(library, game)
    with progress_bar("Reading logs") as progress:
        if csv or output:
            if output and output.suffix == ".jsonl":
                raise Refused("bad_file", "That name is for logs. Export to a name that ends in .csv.")
            with options.text_output(output) as out:
                write_hands(library, paths, out, progress)
            return warn(library)
        games = library.summaries(paths, progress)
    if json:
        options.print_json({"games": games})
    elif games:
        Terminal().print(history_page(games))
    else:
        print(f"There are no games in {shown_path(library.folder)} yet.")
    return warn(library)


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
    from blackjack.console.replay import hand_history, step_through

    library, console = Library(log_dir), Console(plain, words, ascii_only)
    path = library.find(game)
    with progress_bar("Checking the game") as progress:
        reader = LogReader(path, progress)
        checked = Replay(reader)
    library.notices += filter(None, [reader.notice])
    warn(library)
    if json:
        rounds = [[frame.event for frame in checked.frames(number)] for number in range(checked.rounds + 1)]
        options.print_json({"game": path.stem, "events_by_round": rounds, "view": checked.last_view})
    elif console.full_screen:
        console.run(step_through(checked, first_round))
    else:
        for line in hand_history(reader.header, checked, console.manner.cards):
            console.terminal.write(line)
    if reader.damage:
        raise reader.damage


def stats(
    game: options.GameName = None,
    player: Annotated[str | None, Option(metavar="NAME", help="Only this player.")] = None,
    log_dir: options.LogDir = None,
    json: options.Json = False,
    words: Annotated[bool, Option("--words", help="Leave out the plots, for screen readers.")] = False,
) -> None:
    """Show each player's record, over all games or one."""
    from blackjack.console.stats_pages import stats_page

    library = Library(log_dir)
    with progress_bar("Reading logs") as progress:
        records = tally_logs(library, chosen_games(library, game), progress).players
    warn(library)
    if player is not None and not (
        records := [r for r in records if name_key(r.name) == name_key(player.strip())]
    ):
        raise Refused("bad_name", f"Nobody called {quoted(player)} has played.")
    if json:
        options.print_json({"players": records})
    else:
        Console(words=words).terminal.print(stats_page(records))
