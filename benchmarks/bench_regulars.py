"""The front door, the regulars and the standings, with many games in the logs."""

import statistics
import sys
import time

from bench_game import EMPTY_APP, LAST_ROW
from measuring import BLACKJACK, HOME, median_of, ms, report, run, seconds_until, terminal
from playing import played

ROUNDS, SEATS, KINDS = 30, 3, 20


def write_logs(first, last):
    """Copies of a few real games."""
    games = [played(ROUNDS, SEATS, HOME / "originals") for _ in range(KINDS)]
    for game in games:
        game.put_away()
    (HOME / "games").mkdir(exist_ok=True)
    for number in range(first, last):
        log = games[number % KINDS].log_path.read_bytes()
        (HOME / "games" / f"2027-01-01-game{number + 1}.jsonl").write_bytes(log)


def walk():
    """From the first frame to the regulars, and from each key to its screen."""
    with terminal(BLACKJACK) as screen:
        seen, times = screen.until("Quit"), []
        for keys, text in (
            ("", "Regulars"),
            ("s", "Older games"),
            ("s", "By skill"),
            ("q", "Older"),
            ("q", "Host"),
        ):
            pressed = screen.type(keys)
            if keys or text not in seen:
                screen.until(text)
            times.append(time.perf_counter() - pressed)
            screen.settle(0.3)
        pressed = screen.type("p")
        screen.until("Regulars")
        return [*times[:3], time.perf_counter() - pressed]


def measure(games):
    what = f"{games:,} games"
    report(f"{what}: `standings`, with nothing in the cache", ms(run("standings")[0]))
    report(f"{what}: `standings`, the whole command", ms(median_of(7, lambda: run("standings")[0])), "300 ms")
    starts = ((LAST_ROW, sys.executable, "-c", EMPTY_APP), ("Quit", BLACKJACK))
    times = [[seconds_until(*start) for start in starts] for _ in range(15)]
    empty, door = map(statistics.median, zip(*times, strict=True))
    report(f"{what}: the front door's first frame", f"{ms(door)}, {door / empty:.2f} times", "1.5 times")
    screens = ("the regulars, after the first frame", "the list of games", "the standings", "the set-up")
    for name, seconds in zip(screens, zip(*(walk() for _ in range(5)), strict=True), strict=True):
        report(f"{what}: {name}", ms(statistics.median(seconds)), "300 ms")


if __name__ == "__main__":
    write_logs(0, 2_000)
    measure(2_000)
    write_logs(2_000, 20_000)
    measure(20_000)
