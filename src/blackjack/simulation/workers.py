"""Plays the engine's batches away from the caller, where a user's bot can exit or hang and be reported.

A worker is sent one batch at a time down a pipe. It answers with a `Batch` or a `Refused`, and meanwhile
sends None as a sign of life.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from multiprocessing import Pipe, get_context, parent_process, resource_tracker
from pickle import PicklingError
from queue import SimpleQueue
from threading import Thread
from types import ModuleType
from typing import Any, Final, TypeAlias

from blackjack.engine import Refused
from blackjack.interrupts import ctrl_c_held_back, stop_quietly
from blackjack.simulation.batches import Batch, EngineBatches
from blackjack.strategies.bot_process import PATIENCE_SECONDS

Play = Callable[[int, int], Batch]
"""From a batch's number and its rounds."""

PipeEnd: TypeAlias = Any  # Windows has a class of its own

_MOST_MEGABYTES, _MEGABYTES, _MEGABYTES_WITH_NUMBA = 400, 45, 165
_SIGN_OF_LIFE_SECONDS: Final = 0.2
_TRIAL_SECONDS: Final = 0.3
_CANNOT_START: Final = (
    "could not be started in a worker process. For a class of your own, define it at the top level of a file "
    'and call simulate under `if __name__ == "__main__":`, or give workers=1.'
)


def workers_that_fit(batches: EngineBatches, wanted: int) -> int:
    """Within `_MOST_MEGABYTES` for all the processes together."""
    heavy = "numba" in sys.modules
    room = _MOST_MEGABYTES - (_MEGABYTES_WITH_NUMBA if heavy else _MEGABYTES)
    few = max(room // _MEGABYTES_WITH_NUMBA, 1)
    if wanted > few and (heavy or batches.uses_odds or _comes_to_load_numba(batches)):
        return few
    return min(wanted, room // _MEGABYTES)


def _comes_to_load_numba(batches: EngineBatches) -> bool:
    """A bot may import the odds only as it needs them, so it plays ever more of the first batch on trial."""
    with _processes(batches, 1) as play:
        until, rounds = time.monotonic() + _TRIAL_SECONDS, 10
        while not (loaded := play(0, rounds).numba_loaded):
            if rounds == batches.size or time.monotonic() > until:
                break
            rounds = min(4 * rounds, batches.size)
    return loaded


@contextmanager
def engine_workers(batches: EngineBatches, workers: int) -> Iterator[Play]:
    """Gives a function that so many threads may call at once."""
    if workers == 1 and batches.origin == "built in":
        yield batches
    elif workers == 1 and batches.origin == "class":  # which another process may be unable to import
        with _thread(batches) as play:
            yield play
    else:
        with _processes(batches, workers) as play:
            yield play


@contextmanager
def _thread(batches: EngineBatches) -> Iterator[Play]:
    """A thread cannot be ended from outside, so one that hangs is left behind."""
    ours, theirs = Pipe()

    def play(number: int, rounds: int) -> Batch:
        with redirect_stdout(sys.stderr):  # what a bot prints must not get into the results
            return _ask(batches, ours, number, rounds)

    with ours:
        Thread(target=_serve, args=(batches, theirs), daemon=True).start()
        yield play


@contextmanager
def _processes(batches: EngineBatches, workers: int) -> Iterator[Play]:
    """Leaving ends them at once, busy or not."""
    idle: SimpleQueue[PipeEnd] = SimpleQueue()

    def play(number: int, rounds: int) -> Batch:
        pipe = idle.get()
        try:
            return _ask(batches, pipe, number, rounds)
        finally:
            idle.put(pipe)

    with ExitStack() as running:
        try:
            for pipe in [_start_process(batches, running) for _ in range(workers)]:
                pipe.recv()
                idle.put(pipe)
        except (PicklingError, AttributeError, EOFError, OSError):  # a local class gives AttributeError
            raise _fault(batches, _CANNOT_START) from None
        yield play


def _start_process(batches: EngineBatches, running: ExitStack) -> PipeEnd:
    ours, theirs = Pipe()
    process = get_context("spawn").Process(target=_work, args=(batches, theirs))
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # now, as starting it would undo `ctrl_c_held_back`
    main = sys.modules["__main__"]
    with theirs, ctrl_c_held_back():
        try:
            if batches.origin == "file":  # it needs nothing from the caller's script, which may have no guard
                sys.modules["__main__"] = ModuleType("__main__")
            process.start()
        finally:
            sys.modules["__main__"] = main
        running.callback(process.join)
        running.callback(process.kill)
    return ours


def _ask(batches: EngineBatches, pipe: PipeEnd, number: int, rounds: int) -> Batch:
    patience = None if batches.origin == "built in" else PATIENCE_SECONDS
    try:
        pipe.send((number, rounds))
        while pipe.poll(patience):
            answer: Batch | Refused | None = pipe.recv()
            if isinstance(answer, Refused):
                raise answer
            if answer:
                return answer
    except (EOFError, OSError):
        raise _fault(batches, "stopped, as the process that played it ended.") from None
    raise _fault(batches, f"is at fault. It took over {patience} seconds to answer.")


def _work(batches: EngineBatches, pipe: PipeEnd) -> None:
    """The whole life of a worker process."""

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)  # the bot may be in an endless loop

    stop_quietly()
    Thread(target=end_with_parent, daemon=True).start()
    sys.stdout = sys.stderr
    pipe.send(None)
    _serve(batches, pipe)


def _serve(batches: EngineBatches, pipe: PipeEnd) -> None:
    last_sign = 0.0

    def show_life() -> None:
        nonlocal last_sign
        if (now := time.monotonic()) > last_sign + _SIGN_OF_LIFE_SECONDS:
            last_sign = now
            pipe.send(None)

    with pipe, suppress(EOFError, OSError):  # the run is over
        while True:
            number, rounds = pipe.recv()
            try:
                answer: Batch | Refused = batches(number, rounds, show_life)
            except Refused as refusal:
                answer = refusal
            except BaseException as error:
                answer = _fault(batches, f"raised {error!r}.")
            pipe.send(answer)


def _fault(batches: EngineBatches, what: str) -> Refused:
    return Refused("illegal_action", f"{batches.name} {what}")
