"""Keeps a served table moving: starts rounds, lets bots play, and acts for those who are away."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Final

from blackjack.background import in_background
from blackjack.engine import Command, Leave, Refused, SitOut, Start, View
from blackjack.game import Game
from blackjack.protocol.handler import Handler, LogLost
from blackjack.protocol.socket_messages import Clock
from blackjack.strategies.harness import idle_command

_BOT_PACE_SECONDS: Final = 0.6


class RoundRunner:
    def __init__(
        self, handler: Handler, away_after: float, changing: Callable[[], AbstractContextManager[list[str]]]
    ) -> None:
        """What is done inside `changing` is told to the clients, with the sentences added to its list."""
        self._handler, self._away_after, self._changing = handler, away_after, changing
        # The names of those who let a clock run out. They are not waited for between rounds.
        self.away: set[str] = set()
        self._timed_out: set[str] = set()  # those of them who are not waited for in this round either
        self.leaving: set[str] = set()  # the names of those whom the host removes
        self._absent: set[int] = set()  # seats that were not ready when this round started
        self._timer: asyncio.TimerHandle | None = None
        self._timing: object = None
        self._bots: asyncio.Task[None] | None = None

    def advance(self) -> None:
        """Does all that is due at once, and sets the clock for what is not."""
        game = self._handler.game
        while command := self._due(game, view := game.view()):
            self._handler.do(command, timed_out=not isinstance(command, Start | Leave))
        timing = (id(game), _decision(view)) if self._waited_for(view) else None
        if timing != self._timing:
            if self._timer:
                self._timer.cancel()
            self._timing, self._timer = timing, None
            if timing and self._away_after:
                self._timer = asyncio.get_running_loop().call_later(self._away_after, self._time_up)
        if game.bot_to_move(view) is not None and not (self._bots and not self._bots.done()):
            self._bots = asyncio.create_task(self._play_bots())

    def wait_for_again(self, name: str) -> None:
        self.away.discard(name)
        self._timed_out.discard(name)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._bots:
            self._bots.cancel()

    def clock(self, view: View) -> Clock | None:
        if self._timer is None:
            return None
        left = max(self._timer.when() - asyncio.get_running_loop().time(), 0)
        return Clock(self._waited_for(view), round(left, 2), self._away_after)

    def _waited_for(self, view: View) -> list[int]:
        people = self._handler.game.people(view)
        if view.phase != "between":
            return [at for at in ((view.turn.seat,) if view.turn else view.to_bet) if at in people]
        if view.match:  # bets go in turn, and the clock is for the sake of others who are there
            others = [view.seats[at] for at in people if at not in view.to_bet[:1]]
            waiting = any(each.name not in self.away and (view.round or each.ready) for each in others)
            return [at for at in view.to_bet[:1] if at in people and waiting]
        if not any(view.seats[at].ready for at in people):
            return []
        return [at for at in people if not view.seats[at].ready and view.seats[at].name not in self.away]

    def _due(self, game: Game, view: View) -> Command | None:
        leaving = [at for at, seat in enumerate(view.seats) if seat.seated and seat.name in self.leaving]
        if leaving and view.phase == "between":
            return Leave(leaving[0])
        if view.phase != "between" and (gone := self.leaving | self._timed_out):
            for at in self._waited_for(view):
                if view.seats[at].name in gone:
                    return idle_command(view, at)
        if view.phase == "bet":
            return next((SitOut(at) for at in view.to_bet if at in self._absent), None)
        people = game.people(view)
        if view.match and view.phase == "between":
            return self._due_in_a_match(game, view)
        if view.phase != "between" or not any(view.seats[at].ready for at in people):
            return None
        if self._waited_for(view) or game.bot_to_move(view) is not None:
            return None
        self._absent = {at for at in people if not view.seats[at].ready}
        self._timed_out.clear()
        return Start()

    def _due_in_a_match(self, game: Game, view: View) -> Command | None:
        """Whoever is away bets the minimum."""
        if view.to_bet:
            away = [at for at in self._waited_for(view) if view.seats[at].name in self.away]
            return idle_command(view, away[0]) if away else None
        if not game.people(view) or (game.people_are_out(view) and game.bot_to_move(view) is not None):
            return None
        self._timed_out.clear()
        return Start()

    def _time_up(self) -> None:
        view, self._timing = self._handler.game.view(), None
        self._timer = None
        late = self._waited_for(view)
        names = [view.seats[at].name for at in late]
        self.away.update(names)
        self._timed_out.update(names)
        with self._changing() as notices:
            notices += (f"{name} is away." for name in names)
            for at in late:
                if command := idle_command(view, at):
                    self._handler.do(command, timed_out=True)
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


def _decision(view: View) -> object:
    """What is being waited for. Only deciding changes it, so buying chips or changing a bet wins no time."""
    hands = view.seats[view.turn.seat].hands if view.turn else ()
    return view.round, view.phase, view.turn, hands, view.to_bet[:1] if view.match else ()
