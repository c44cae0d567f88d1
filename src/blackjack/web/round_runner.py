"""Keeps a served table moving: starts rounds, lets bots play, and acts for those who are away."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Final

from blackjack.background import in_background
from blackjack.engine import Command, Leave, Refused, SeatView, Start, View
from blackjack.game import Game
from blackjack.protocol.handler import Handler, LogLost
from blackjack.strategies.harness import idle_command
from blackjack.web.seat_owners import SeatOwners
from blackjack.web.turn_clock import TurnClock

_BOT_PACE_SECONDS: Final = 0.6


class RoundRunner:
    def __init__(
        self,
        handler: Handler,
        owners: SeatOwners,
        away_after: float,
        changing: Callable[[], AbstractContextManager[list[str]]],
    ) -> None:
        """What is done inside `changing` is told to the clients, with the sentences added to its list."""
        self._handler, self._owners, self._changing = handler, owners, changing
        self.leaving: set[str] = set()  # the names of those whom the host removes
        self.clock = TurnClock(away_after, self._time_up)
        self._bots: asyncio.Task[None] | None = None

    def advance(self) -> None:
        """Does all that is due at once, and sets the clock for what is not."""
        game = self._handler.game
        while command := self._due(game, view := game.view()):
            self._handler.do(command, timed_out=not isinstance(command, Start | Leave))
        self.clock.wait_for({at: (id(game), _decision(view, at)) for at in self._waited_for(view)})
        if game.bot_to_move(view) is not None and not (self._bots and not self._bots.done()):
            self._bots = asyncio.create_task(self._play_bots())

    def stop(self) -> None:
        self.clock.wait_for({})
        if self._bots:
            self._bots.cancel()

    def _is_gone(self, seat: SeatView) -> bool:
        return seat.name in self.leaving or bool(self._owners.absence(seat.name))

    def _waited_for(self, view: View) -> list[int]:
        """Between rounds, people are waited for only for the sake of another who is ready to play."""
        people = self._handler.game.people(view)
        if view.phase != "between":
            return [at for at in ((view.turn.seat,) if view.turn else view.to_bet) if at in people]
        if view.match:
            others = [view.seats[at] for at in people if at not in view.to_bet[:1]]
            waiting = any(not self._is_gone(each) and (view.round or each.ready) for each in others)
            return [at for at in view.to_bet[:1] if at in people and waiting]
        if not any(view.seats[at].ready for at in people):
            return []
        return [at for at in people if not (view.seats[at].ready or self._is_gone(view.seats[at]))]

    def _due(self, game: Game, view: View) -> Command | None:
        leaving = [at for at, seat in enumerate(view.seats) if seat.seated and seat.name in self.leaving]
        if leaving and view.phase == "between":
            return Leave(leaving[0])
        if waited_for := self._waited_for(view):
            return next((idle_command(view, at) for at in waited_for if self._is_gone(view.seats[at])), None)
        people = game.people(view)
        if view.phase != "between" or view.to_bet or game.bot_to_move(view) is not None:
            return None
        return Start() if any(view.match or view.seats[at].ready for at in people) else None

    def _time_up(self, late: list[int]) -> None:
        with self._changing() as notices:
            for name in (self._handler.game.view().seats[at].name for at in late):
                self._owners.note_absence(name, "timed_out")
                notices.append(f"{name} is away.")
            self.advance()

    async def _play_bots(self) -> None:
        while (seat := (game := self._handler.game).bot_to_move(view := game.view())) is not None:
            thinking = in_background(partial(game.bot_command, view, seat))
            await asyncio.sleep(_BOT_PACE_SECONDS if view.phase == "play" else 0)
            command = await thinking
            if game is not self._handler.game or game.view().seats[seat].name != view.seats[seat].name:
                continue
            with self._changing() as notices:
                try:
                    self._handler.do(command)
                except LogLost:
                    raise
                except Refused:
                    pass  # the table has moved on meanwhile, so the bot is asked again
                self.advance()
                notices += game.take_bot_faults()
            await asyncio.sleep(0)  # where `stop` takes effect


def _decision(view: View, seat: int) -> object:
    """What is being waited for. Only deciding changes it, so buying chips or changing a bet wins no time."""
    hands = view.seats[view.turn.seat].hands if view.turn else ()
    return view.seats[seat].name, view.round, view.phase, view.turn, hands
