"""Drives the full-screen game with real key presses."""

import asyncio
from contextlib import asynccontextmanager

from blackjack.cli.host_menu import host_menu
from blackjack.flows.console_game import ConsoleGame, ConsoleStyle
from blackjack.flows.door.front import FrontDoor
from blackjack.flows.play import play
from blackjack.flows.whole_game import WholeGame
from blackjack.history.folder import LogFolder
from blackjack.tui.app import BlackjackApp
from blackjack.tui.setup_screen import SetupScreen


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.app.screen._compositor.render_strips())

    async def until(self, holds, what="it"):
        for _ in range(1000):
            await self.pilot.pause()
            if holds():
                return
            await asyncio.sleep(0.02)
        raise AssertionError(f"{what!r} never showed in:\n{self.text()}")

    async def sees(self, text):
        await self.until(lambda: text in self.text(), text)

    async def answers(self, *turns):
        """Each turn is a text to wait for, and then the keys to press."""
        for text, *keys in turns:
            await self.sees(text)
            await self.press(*keys)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def click(self, text):
        await self.sees(text)
        y, line = [(y, line) for y, line in enumerate(self.text().splitlines()) if text in line][-1]
        await self.pilot.click(offset=(line.index(text), y))
        await self.pilot.pause()


@asynccontextmanager
async def showing(flow, speed="instant", size=(80, 24), reading_seconds=0, **options):
    app = BlackjackApp(flow, speed=speed, reading_seconds=reading_seconds, **options)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)


def at_the_door(logged=True, **options):
    games = WholeGame(ConsoleStyle(one_key=True), LogFolder(), seed=3, logged=logged)
    return showing(FrontDoor(games, host_menu).open(), **options)


@asynccontextmanager
async def from_the_start(**options):
    """At the set-up form."""
    async with at_the_door(**options) as player:
        await player.press("p")
        await player.until(lambda: isinstance(player.app.screen, SetupScreen))
        yield player


def playing(game, aids=None, **options):
    return showing(play(ConsoleGame(game, ConsoleStyle(one_key=True), aids=aids)), **options)
