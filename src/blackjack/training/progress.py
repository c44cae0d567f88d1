"""One player's progress, in a file that is whole after any crash."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import partial
from typing import Annotated, Final

import msgspec
from filelock import FileLock
from msgspec import Meta, Struct

from blackjack.storage import replace_file
from blackjack.training.player_files import VERSION, player_path, read_player_file, unsaved

ANSWERS_IN_A_SET: Final = 20

_Time = Annotated[datetime, Meta(tz=True)]
_Count = Annotated[int, Meta(ge=0, le=10**9)]


class Memory(Struct):
    """How well one question is known, in the terms of the FSRS scheduler."""

    state: Annotated[int, Meta(ge=1, le=3)]
    step: Annotated[int, Meta(ge=0)] | None
    stability: Annotated[float, Meta(gt=0, le=1e6)]
    difficulty: Annotated[float, Meta(ge=1, le=10)]
    due: _Time
    last_review: _Time
    lapses: _Count


class AnswerSet(Struct):
    """Up to twenty answers in a row, given on one day."""

    day: date
    asked: Annotated[int, Meta(ge=1, le=ANSWERS_IN_A_SET)]
    right: _Count


class Best(Struct):
    """The fastest countdown of a deck."""

    day: date
    seconds: Annotated[float, Meta(gt=0)]


class Sitting(Struct):
    """A casino test: what the plan wins in an hour, and what the errors cost of that."""

    day: date
    rounds: _Count
    win_cents: int
    cost_cents: int
    verdict: str = ""
    weakest: str | None = None  # the skill to practise next


class _File(Struct):
    version: int
    name: str
    memories: dict[str, Memory]
    history: dict[str, list[AnswerSet]]
    bests: dict[str, Best] = {}
    sittings: list[Sitting] = []


class Progress:
    """Each answer is saved at once, on top of what another drill may have saved meanwhile."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.path = player_path(name, ".json")
        self.memories: dict[str, Memory] = {}
        self.history: dict[str, list[AnswerSet]] = {}
        self.bests: dict[str, Best] = {}
        self.sittings: list[Sitting] = []
        self._unsaved: list[Callable[[], None]] = []
        self._load()

    def record(
        self,
        drill: str,
        right: bool,
        memory: tuple[str, Memory] | None = None,
        best: tuple[str, float] | None = None,
    ) -> None:
        """Raises `Refused` if it cannot be saved, and then saves it with the next answer. `best` is a kind of
        countdown and its seconds, which are kept if none were fewer."""
        self._save(partial(self._add, drill, right, memory, best))

    def record_sitting(self, sitting: Sitting) -> None:
        self._save(lambda: self.sittings.append(sitting))

    def _save(self, change: Callable[[], None]) -> None:
        self._unsaved.append(change)
        change()  # the drill goes by it even where the file cannot be reached
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(f"{self.path}.lock", timeout=5):
                self._load()
                for each in self._unsaved:
                    each()
                replace_file(
                    self.path,
                    msgspec.json.encode(
                        _File(VERSION, self.name, self.memories, self.history, self.bests, self.sittings)
                    ),
                )
            self._unsaved.clear()
        except OSError as error:
            raise unsaved("Progress", self.path, error) from None

    def _add(
        self, drill: str, right: bool, memory: tuple[str, Memory] | None, best: tuple[str, float] | None
    ) -> None:
        sets, today = self.history.setdefault(drill, []), date.today()
        if not sets or sets[-1].day != today or sets[-1].asked == ANSWERS_IN_A_SET:
            sets.append(AnswerSet(today, 0, 0))
        sets[-1].asked += 1
        sets[-1].right += right
        self.memories.update([memory] if memory else [])
        if best and (best[0] not in self.bests or best[1] < self.bests[best[0]].seconds):
            self.bests[best[0]] = Best(today, best[1])

    def _load(self) -> None:
        found = read_player_file(self.path, _File, "progress") or _File(VERSION, self.name, {}, {})
        self.memories, self.history = found.memories, found.history
        self.bests, self.sittings = found.bests, found.sittings


def now() -> datetime:
    return datetime.now(UTC)
