"""Which question comes next: spaced repetition, leaning towards what is weak and what is costly."""

from collections import deque
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Final

from fsrs import Card, Rating, Scheduler, State

from blackjack.training.progress import Memory, Progress

# A drill moves in seconds, so a miss comes back sooner than a flash card would.
_STEPS: Final = (timedelta(seconds=20), timedelta(minutes=3))
_LOWEST_RETENTION, _HIGHEST_RETENTION = 0.8, 0.96
_NOT_AGAIN_WITHIN: Final = 3


class Schedule:
    def __init__(self, progress: Progress, drill: str, costs: Mapping[str, float], chance: Random) -> None:
        """`costs` says, for each question's key, how much it matters to get it right."""
        self._progress, self._drill, self._chance = progress, drill, chance
        highest = max(costs.values())
        self._weights = {key: cost / highest for key, cost in costs.items()}
        self._recent: deque[str] = deque(maxlen=min(_NOT_AGAIN_WITHIN, len(costs) - 1))

    def next(self, now: datetime) -> str:
        """One that is due; or else one never asked; or else any, by its cost and how often it was missed."""
        memories = self._progress.memories
        keys = [key for key in self._weights if key not in self._recent]
        due = [key for key in keys if key in memories and memories[key].due <= now]
        if due:
            key = max(due, key=self._urgency)
        else:
            keys = [key for key in keys if key not in memories] or keys
            (key,) = self._chance.choices(keys, list(map(self._urgency, keys)))
        self._recent.append(key)
        return key

    def answered(self, key: str, right: bool, now: datetime) -> None:
        """A costly question is kept at a higher chance of recall, which brings it back sooner."""
        retention = _LOWEST_RETENTION + (_HIGHEST_RETENTION - _LOWEST_RETENTION) * self._weights[key]
        scheduler = Scheduler(
            desired_retention=retention,
            learning_steps=_STEPS,
            relearning_steps=_STEPS[:1],
            enable_fuzzing=False,
        )
        if known := self._progress.memories.get(key):
            state, last = State(known.state), min(known.last_review.astimezone(UTC), now)
            step = None if state == State.Review else known.step or 0
            card = Card(0, state, step, known.stability, known.difficulty, known.due, last)
        else:
            card = Card(0, due=now)
        rating = Rating.Again if not right else Rating.Good if known else Rating.Easy
        card, _ = scheduler.review_card(card, rating, now)
        assert card.stability and card.difficulty
        lapses = (known.lapses if known else 0) + (not right)
        memory = Memory(int(card.state), card.step, card.stability, card.difficulty, card.due, now, lapses)
        self._progress.record(self._drill, right, (key, memory))

    def _urgency(self, key: str) -> float:
        known = self._progress.memories.get(key)
        return self._weights[key] * (1 + 2 * known.lapses if known else 1)
