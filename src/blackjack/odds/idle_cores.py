"""Lets idle cores fill a cache ahead of the thread that reads it. Kernels run without Python's lock."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Thread
from typing import Final

_MOST: Final = 3  # each takes memory, and more would only queue for Python's lock


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def working_ahead(tasks: Sequence[Callable[[], object]]) -> Iterator[None]:
    """The block should come to the same cached work in this order, as the helpers start from the end.

    They stop with the block, and nobody waits for them. An error is left for the block to meet.
    """
    left = list(tasks)

    def help_out() -> None:
        with suppress(Exception):  # IndexError, once none is left
            while True:
                left.pop()()

    for _ in range(min(cores() - 1, _MOST, len(left))):
        Thread(target=help_out, daemon=True).start()
    try:
        yield
    finally:
        left.clear()
