"""Keeps a served table moving: starts rounds, lets bots play, and acts for those who are away."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final

from blackjack.background import in_background
from blackjack.engine import Command, Refused, SitOut, Start, View
from blackjack.game import Game
from blackjack.protocol.handler import Handler
from blackjack.protocol.socket_messages import Clock
from blackjack.strategies.seating import idle_command

_BOT_PACE_SECONDS: Final = 0.6
_BOT_PATIENCE_SECONDS: Final = 60


class Croupier:
    def __init__(self, handler: Handler, away_after: float, announce: Callable[..., None]) -> None:
        """`announce` tells the clients what has happened, with any further sentences that it is given."""
        self._handler, self._away_after, self._announce = handler, away_after, announce
        # The names of those who let a clock run out. They are not waited for between rounds.
        self.away: set[str] = set()
        self._absent: set[int] = set()  # seats that were not ready when this round started
        self._timer: asyncio.TimerHandle | None = None
        self._timing: object = None
        self._bots: asyncio.Task[None] | None = None

    def advance(self) -> None:
        """Does all that is due at once, and sets the clock for what is not."""
        game = self._handler.game
        while command := self._due(game, view := game.view()):
            self._handler.carry_out(command)
        # Only its own player can change a turn. Other waits go by the round, so nobody can stretch them.
        timing = (
            (id(game), view.phase, view.step if view.turn else view.round) if self._waited_for(view) else None
        )
        if timing != self._timing:
            if self._timer:
                self._timer.cancel()
            self._timing, self._timer = timing, None
            if timing and self._away_after:
                self._timer = asyncio.get_running_loop().call_later(self._away_after, self._time_up)
        if game.bot_to_move(view) is not None and not (self._bots and not self._bots.done()):
            self._bots = asyncio.create_task(self._play_bots())

    def clock(self, view: View) -> Clock | None:
        if self._timer is None:
            return None
        left = max(self._timer.when() - asyncio.get_running_loop().time(), 0)
        return Clock(self._waited_for(view), round(left, 2), self._away_after)

    def _waited_for(self, view: View) -> list[int]:
        people = self._handler.game.people(view)
        if view.phase != "between":
            return [at for at in ((view.turn.seat,) if view.turn else view.to_bet) if at in people]
        if not any(view.seats[at].ready for at in people):
            return []
        return [at for at in people if not view.seats[at].ready and view.seats[at].name not in self.away]

    def _due(self, game: Game, view: View) -> Command | None:
        if view.phase == "bet":
            return next((SitOut(at) for at in view.to_bet if at in self._absent), None)
        people = game.people(view)
        if view.phase != "between" or not any(view.seats[at].ready for at in people):
            return None
        if self._waited_for(view) or game.bot_to_move(view) is not None:
            return None
        self._absent = {at for at in people if not view.seats[at].ready}
        return Start()

    def _time_up(self) -> None:
        view, self._timing = self._handler.game.view(), None
        self._timer = None
        late = self._waited_for(view)
        names = [view.seats[at].name for at in late]
        self.away.update(names)
        for at in late:
            if command := idle_command(view, at):
                self._handler.carry_out(command)
        self.advance()
        self._announce(*(f"{name} is away." for name in names))

    async def _play_bots(self) -> None:
        while (seat := (game := self._handler.game).bot_to_move(view := game.view())) is not None:
            thinking = in_background(partial(game.bot_command, view, seat))
            await asyncio.sleep(_BOT_PACE_SECONDS if view.phase == "play" else 0)
            try:
                command = await asyncio.wait_for(thinking, _BOT_PATIENCE_SECONDS)
            except TimeoutError:
                game.bots[
                    view.seats[seat].name
                ].fault = f"It took over {_BOT_PATIENCE_SECONDS} seconds to answer."
                continue
            if game is self._handler.game:
                with suppress(Refused):  # the table has moved on meanwhile, so the bot is asked again
                    self._handler.carry_out(command)
                self.advance()
                self._announce(*game.take_bot_faults())
