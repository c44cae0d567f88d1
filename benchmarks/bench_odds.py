"""The odds, on one core, for shoes that have not been seen before."""

import os
import random
import shutil
import statistics
import tempfile
import time

from measuring import BLACKJACK, HOME, median_of, ms, report, run, spread, terminal, timed
from playing import next_command, played

from blackjack.engine.cards import full_shoe
from blackjack.odds.chart.building import Chart
from blackjack.odds.decision import action_values, analyse
from blackjack.odds.edge import best_edge, full_shoe_opening
from blackjack.odds.opening import shared_work
from blackjack.odds.position import position_in
from blackjack.rulebook import load_rules
from blackjack.settings import remember

chance = random.Random()


def edges():
    for decks in (1, 6, 8):
        rules = load_rules(changes={"decks": decks})
        shoes = [
            tuple(count - chance.randint(0, min(decks, 4)) for count in full_shoe(decks)) for _ in range(41)
        ]
        times = [timed(lambda shoe=shoe, rules=rules: best_edge(rules, shoe)) for shoe in shoes]
        report(f"An edge, decks: {decks}", ms(statistics.median(times)), "40 ms" if decks == 6 else "")


def decisions(preset, target):
    game, times = played(0, 3, None, preset), []
    while len(times) < 3000:
        if (view := game.view()).phase == "play":
            analyse.cache_clear()
            action_values.cache_clear()
            times.append(timed(lambda view=view: analyse(position_in(view))))
        game.do(next_command(view))
    report(f"A decision, {preset}", spread(times), target)


def chart():
    def work():
        full_shoe_opening.cache_clear()
        shared_work.cache_clear()
        return timed(lambda: dict(Chart(load_rules())))

    report("A chart", ms(median_of(9, work)), "200 ms")


def hint(preset, seconds):
    """In the full-screen game: the keys of its first seconds, and then from the key to the first advice."""
    remember(speed="instant")
    with terminal(BLACKJACK, "--player=Ann", "--seed=3", "--no-log", f"--preset={preset}") as screen:
        screen.until("chips?")
        keys, due = [], time.perf_counter() + seconds
        while time.perf_counter() < due:
            for key in "1\x7f":
                screen.settle(0.1)
                pressed = screen.type(key)
                screen.until("\x1b")
                keys.append(time.perf_counter() - pressed)
        for text in ("your bet", "against"):
            screen.type("\r")
            screen.until(text)
            screen.settle(0.4)
        pressed = screen.type("?")
        screen.until("On average")
        return time.perf_counter() - pressed, keys


def commands():
    for preset in ("classic", "home"):
        with tempfile.TemporaryDirectory() as cache:
            os.environ["NUMBA_CACHE_DIR"] = cache
            for when, seconds in (("after an install", 8), ("on later runs", 2)):
                advice, keys = hint(preset, seconds)
                report(f"A hint {seconds} s into a game {when}, {preset}", ms(advice), "50 ms")
                report("    A key until then", spread(keys), "30 ms")
            del os.environ["NUMBA_CACHE_DIR"]
    for command, target in (("chart", ""), ("edge", ""), ("edge --preset home", "400 MB")):
        run(*command.split(), "--decks=2")  # compiles the kernels
        shutil.rmtree(HOME / "cache")
        for when in ("", ", again"):
            seconds, peak = run(*command.split())
            report(f"blackjack {command}{when}", f"{seconds:.2f} s, {peak:.0f} MB", target)


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {0})
    commands()
    edges()
    decisions("classic", "2 ms, 99%: 25 ms")
    decisions("home", "99%: 250 ms")
    chart()
