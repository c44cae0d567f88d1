"""Start-up, key response, the engine's speed, and memory."""

import asyncio
import os
import statistics
import sys

from measuring import BLACKJACK, median_of, megabytes, ms, report, run, seconds_until, spread, terminal
from playing import api_speed

from blackjack.engine import Buy, Player
from blackjack.flows.console_game import ConsoleGame, ConsoleStyle
from blackjack.flows.play import play
from blackjack.game import Game
from blackjack.rulebook import load_rules
from blackjack.settings import remember

EMPTY_APP = "from textual.app import App; App().run()"
LAST_ROW = "\x1b[24;1H"
SEVEN = [f"--player=P{seat}:100000" for seat in range(7)]


def start_up():
    plain = median_of(15, lambda: seconds_until("chips?", BLACKJACK, "--plain", "--player", "Ann"))
    report("Plain game, first prompt", ms(plain), "150 ms")
    # Taken in turns, so that a busy moment slows all three alike.
    starts = (
        (LAST_ROW, sys.executable, "-c", EMPTY_APP),
        ("Quit", BLACKJACK),
        ("how many chips", BLACKJACK, *SEVEN),
    )
    times = [[seconds_until(*start) for start in starts] for _ in range(21)]
    empty, *ours = map(statistics.median, zip(*times, strict=True))
    report("Empty Textual app, first frame", ms(empty))
    for name, seconds in zip(("Front door", "Table"), ours, strict=True):
        report(f"{name}, first frame", f"{ms(seconds)}, {seconds / empty:.2f} times", "1.5 times")


def keys(size):
    """From a key to the last byte of the screen that it causes, at a pace that no held key has."""
    remember(speed="instant")
    times = []
    with terminal(BLACKJACK, "--seed=1", *SEVEN, size=size) as screen:
        screen.until("how many chips")
        screen.settle(0.8)
        shown = ""
        for turn in range(80):
            pressed = screen.type(
                "hs"[turn % 2] if "against" in shown or "needs an answer" in shown else "\r"
            )
            shown, last = screen.settle(0.8)
            times.append(last - pressed)
    report(f"A key at seven seats, {size[1]}x{size[0]}", spread(times), "30 ms")


def plain_memory():
    for lines in (1_000, 100_000):
        _, peak = run("--player=Ann:1000000", "--seed=1", typed=b"all\n" + b"\ns\n" * (lines // 2))
        report(f"Plain game, peak memory after {lines:,} answers", f"{peak:.0f} MB", "100 MB, flat")


async def screen_memory():
    from blackjack.tui.app import BlackjackApp

    game = Game.new(load_rules(), [Player("Ann", 10**11)], seed=1)
    game.do(Buy(0, 10**11))

    def rounds():
        flow, answer = play(ConsoleGame(game, ConsoleStyle(one_key=True))), None
        for last in (1_000, 10_000):
            while game.view().round < last:
                answer = yield flow.send(answer)
            report(
                f"Full screen, memory after {last:,} rounds",
                f"{megabytes(os.getpid()):.0f} MB",
                "100 MB, flat",
            )

    app = BlackjackApp(rounds(), speed="instant", reading_seconds=0)
    async with app.run_test() as pilot:
        await pilot.pause()
        while game.view().round < 10_000:
            if question := getattr(app.screen, "question", None):
                app.simulate_key("enter" if question.default else "s")
            await asyncio.sleep(0.0005)
        await asyncio.sleep(0.1)


if __name__ == "__main__":
    start_up()
    keys((24, 80))
    keys((50, 200))
    for preset in ("classic", "home"):
        report(f"Python API, one seat, {preset}", f"{api_speed(preset):,.0f} rounds/s")
    plain_memory()
    asyncio.run(screen_memory())
