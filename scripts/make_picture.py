"""Plays the end of a stacked match on the real screen and saves it as docs/images/table.svg."""

import asyncio
import re
from pathlib import Path

from blackjack.engine import Act, Match, Player, Ready, Start
from blackjack.flows.console_game import ConsoleGame, ConsoleStyle
from blackjack.flows.play import play
from blackjack.game import Game
from blackjack.rulebook import load_rules
from blackjack.tui.app import BlackjackApp

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "table.svg"
FIRST_ROUND = "TS 9C TH TD 9H 9D 7C 8S"
LAST_ROUND = "AS 8C TC 5S KD 8D 7H 6H 3H TS"


async def main():
    players = [Player(name, 0) for name in ("Ann", "Bo", "Rival (bot)")]
    stack = f"{FIRST_ROUND} {LAST_ROUND}".split()
    game = Game.new(
        load_rules("strip"),
        players,
        seed=1,
        stack=stack,
        match=Match(2, 250_000),
        bots={"Rival (bot)": "rival"},
    )
    for bets in ((30_000, 12_500, 2500), (5000, 40_000, 65_000)):
        while game.view().turn:
            game.do(Act(game.view().turn.seat, "stand"))
        for seat in game.view().to_bet:
            game.do(Ready(seat, bets[seat]))
        game.do(Start())
    flow = play(ConsoleGame(game, ConsoleStyle(one_key=True)))
    app = BlackjackApp(flow, speed="instant", reading_seconds=0)
    async with app.run_test(size=(104, 35)) as pilot:
        await pilot.pause()
        await pilot.press("p", "?")
        await pilot.pause(5)  # for the coach
        picture = app.export_screenshot(title="blackjack", simplify=True)
    # The picture is shown with the reader's own fonts, and fetches none.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")
    PICTURE.write_text(picture, encoding="utf-8")


asyncio.run(main())
