"""Gets the edge of the rules on the set-up screen from another process, which keeps the screen quick
and the game small: the odds take a second to load, and longer to compile the first time."""

import asyncio
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import msgspec

from blackjack.engine import Rules

_DELAY_SECONDS: Final = 0.2  # so that the first frame has the processor to itself


class EdgeFinder:
    def __init__(self, show: Callable[[float | None], None]) -> None:
        """`show` gets None while an edge is being worked out."""
        self._show = show
        self._wanted: Rules | None = None
        self._changed = asyncio.Event()
        self._known: dict[Rules, float] = {}

    def want(self, rules: Rules) -> None:
        self._wanted = rules
        self._show(self._known.get(rules))
        self._changed.set()

    async def run(self) -> None:
        """Runs until it is cancelled. Without the other process, the screen does without the edge."""
        await asyncio.sleep(_DELAY_SECONDS)
        with suppress(OSError, ValueError, KeyError):
            command = (sys.executable, "-P", "-m", "blackjack", "engine")
            engine = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
            assert engine.stdin and engine.stdout
            try:
                while await self._changed.wait():
                    self._changed.clear()
                    if (rules := self._wanted) and rules not in self._known:
                        engine.stdin.write(msgspec.json.encode({"op": "edge", "rules": rules}) + b"\n")
                        self._known[rules] = msgspec.json.decode(await engine.stdout.readline())["ev"]
                        if rules == self._wanted:
                            self._show(self._known[rules])
            finally:
                engine.kill()
                await engine.communicate()
