"""The time that a served table gives each player whom it waits for."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Final

from blackjack.protocol.socket_messages import Clock

_TOGETHER_SECONDS: Final = 0.05  # clocks that run out this close are one event


class TurnClock:
    def __init__(self, seconds: float, time_up: Callable[[list[int]], None]) -> None:
        """With 0 seconds it never runs."""
        self._seconds, self._time_up = seconds, time_up
        self._due: dict[int, tuple[object, float]] = {}
        self._timer: asyncio.TimerHandle | None = None

    def wait_for(self, decisions: Mapping[int, object]) -> None:
        """A seat's clock runs on while its decision is the same, and any other gets a whole one."""
        if self._timer:
            self._timer.cancel()
        if not (self._seconds and decisions):
            self._due, self._timer = {}, None
            return
        loop, before = asyncio.get_running_loop(), self._due
        self._due = {
            seat: before[seat]
            if before.get(seat, (None,))[0] == decision
            else (decision, loop.time() + self._seconds)
            for seat, decision in decisions.items()
        }
        first = min(time for _, time in self._due.values())
        late = [seat for seat, (_, time) in self._due.items() if time < first + _TOGETHER_SECONDS]
        self._timer = loop.call_at(first, self._time_up, late)

    def reading(self) -> Clock | None:
        if not self._due:
            return None
        now = asyncio.get_running_loop().time()
        left = [round(max(time - now, 0), 2) for _, time in self._due.values()]
        return Clock(list(self._due), left, min(left), self._seconds)
