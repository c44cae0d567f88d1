"""A word for someone who waits on work whose length cannot be told."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Final

_PATIENCE_SECONDS: Final = 0.7
_WORDS: Final = "Working out the odds. Next time this will be quicker..."


@contextmanager
def while_waiting() -> Iterator[None]:
    """It shows only at a terminal, once the work has taken a while, and is wiped when the work is done."""
    done = Event()

    def say() -> None:
        if sys.stderr.isatty() and not done.wait(_PATIENCE_SECONDS):
            print(_WORDS, end="\r", file=sys.stderr, flush=True)
            done.wait()
            print(" " * len(_WORDS), end="\r", file=sys.stderr, flush=True)

    (speaker := Thread(target=say, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        speaker.join()
