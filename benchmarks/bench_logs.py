"""What logging costs, and how fast logs are read."""

import shutil
from itertools import product
from unittest.mock import patch

from measuring import BLACKJACK, HOME, median_of, ms, report, run, seconds_until, spread, timed
from playing import next_command, played

GAMES = HOME / "games"


def cost_of_logging():
    for folder in (None, GAMES):
        game = played(0, 7, folder)
        times = []
        for _ in range(3000):
            command = next_command(game.view())
            times.append(timed(lambda command=command, game=game: game.do(command)))
        report(f"A command, {'logged and synced' if folder else 'with no log'}", spread(times))
        game.close_log()


def resume():
    for seats in (1, 7):
        played(1000, seats, GAMES).close_log()
        for name, options in (("plain", ["--plain"]), ("full screen", [])):
            seconds = median_of(
                5, lambda options=options: seconds_until("goes on", BLACKJACK, "resume", *options)
            )
            report(f"Resume 1,000 rounds, seats: {seats}, {name}", ms(seconds), "500 ms")


def long_logs():
    """100,000 rounds are ten different games. Only the million, which is for memory, repeats them."""
    for seats in (1, 7):
        shutil.rmtree(GAMES)
        for _ in range(10):
            with patch("blackjack.history.writing.sync"):  # two million syncs would take minutes
                played(10_000, seats, GAMES).close_log()
        run("stats", 1)  # the chart is worked out once for a set of rules
        for command in ("stats", "history", "standings"):
            report_run(f"{command}, 100,000 rounds, seats: {seats}", command)
        for path, copy in product(list(GAMES.glob("*.jsonl")), range(9)):
            (GAMES / f"copy-{copy}-of-{path.stem}-here.jsonl").hardlink_to(path)
        report_run(f"stats, 1,000,000 rounds, seats: {seats}", "stats")


def report_run(what, *arguments):
    seconds, peak = run(*arguments)
    report(what, f"{seconds:.2f} s, {peak:.0f} MB")


if __name__ == "__main__":
    cost_of_logging()
    resume()
    long_logs()
