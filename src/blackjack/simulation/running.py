"""Runs a simulation on all the cores."""

import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, nullcontext
from pathlib import Path
from secrets import randbits
from typing import Final

from blackjack.counting.by_count import Z_95
from blackjack.engine import Refused, Rules
from blackjack.engine.errors import quoted
from blackjack.odds.idle_cores import cores
from blackjack.rulebook import load_rules
from blackjack.simulation.batches import Batch, Batches, EngineBatches
from blackjack.simulation.choosing import check_used, strategy_for
from blackjack.simulation.results import Results
from blackjack.simulation.strategy import Strategy
from blackjack.simulation.workers import engine_workers, workers_that_fit
from blackjack.strategies.bots import Bot

MOST_ROUNDS: Final = {"kernel": 10**12, "engine": 10**9}
USUAL_ROUNDS: Final = {"kernel": 10**8, "engine": 20_000}
_USUAL_IN_ROTATION: Final = 10**7
MOST_WORKERS: Final = 256
_LEAST_FOR_A_PRECISION: Final = 1000

Watcher = Callable[[Results, float], None]
"""Is told the results so far, and the share of the run that is done."""


def simulate(
    rules: Rules | None = None,
    strategy: str | Path | type[Bot] = "chart",
    *,
    rounds: float | None = None,
    precision: float | None = None,
    system: str | None = None,
    ramp: str | None = None,
    indexes: bool = True,
    spots: int = 1,
    others: int = 0,
    seed: int | None = None,
    workers: int | None = None,
    watcher: Watcher | None = None,
) -> Results:
    """Plays one seat for `rounds`, or until the 95% interval of `ev` is within `precision`.

    Ctrl-C gives the results so far. Bad input raises `Refused` before any round is played.
    """
    chosen = strategy_for(rules or load_rules(), strategy, system, ramp, indexes, spots, others)
    check_used([chosen], system=system, ramp=ramp)
    return run(chosen, check_size(chosen, rounds, precision, workers), precision, seed, workers, watcher)


def check_size(strategy: Strategy, rounds: float | None, precision: float | None, workers: int | None) -> int:
    """Gives the most rounds that the run may take."""
    path = "kernel" if strategy.table else "engine"
    most = MOST_ROUNDS[path]
    if rounds is not None and not (1 <= rounds <= most and rounds == int(rounds)):
        raise _bad(
            f"The rounds are a whole number from 1 to {most:,} on the {path}, not {quoted(f'{rounds:g}')}."
        )
    if precision is not None and not (least := Z_95 * (1.3 * strategy.spots / most) ** 0.5) <= precision <= 1:
        raise _bad(f"The precision is from {least:.1g} to 1 on the {path}, not {quoted(precision)}.")
    if workers is not None and not 1 <= workers <= MOST_WORKERS:
        raise _bad(f"The workers are from 1 to {MOST_WORKERS}, not {quoted(workers)}.")
    usual = USUAL_ROUNDS[path]
    if strategy.rules.turn_order == "rotation":
        usual = min(usual, _USUAL_IN_ROTATION)
    return int(rounds or (most if precision else usual))


def run(
    strategy: Strategy,
    rounds: int,
    precision: float | None,
    seed: int | None,
    workers: int | None,
    watcher: Watcher | None,
) -> Results:
    seed = randbits(32) if seed is None else seed
    results = Results(
        strategy.name,
        strategy.rules,
        strategy.system,
        seed,
        strategy.why_engine,
        "ramp" in strategy.takes,
        strategy.spots,
        strategy.others,
    )
    started = time.perf_counter()
    try:
        batches = _batches(strategy, seed)
        started = time.perf_counter()
        jobs = -(-rounds // batches.size)
        workers = min(workers, jobs) if workers else _usual_workers(batches, jobs)
        # Batches are added in order, so where a run stops does not depend on the number of workers.
        with closing(_in_order(batches, rounds, workers)) as played:
            for batch in played:
                results.add(batch.rounds, batch.expected)
                done = results.rounds / rounds
                if precision and results.rounds >= _LEAST_FOR_A_PRECISION:
                    done = max(done, (precision / max(Z_95 * results.stderr, precision)) ** 2)
                if watcher:
                    watcher(results, done)
                if done >= 1:
                    break
    except KeyboardInterrupt:
        results.interrupted = True
    results.seconds = time.perf_counter() - started
    return results


def load_kernel(strategy: Strategy) -> None:
    """`run` does so too. After an install it takes seconds, which a caller may want to explain."""
    if strategy.table:
        _batches(strategy, 0)


def _batches(strategy: Strategy, seed: int) -> Batches:
    if not strategy.table:
        return EngineBatches(strategy, seed)
    from blackjack.simulation.compiled_batches import compiled_batches  # loads Numba

    return compiled_batches(strategy, seed)


def _in_order(batches: Batches, rounds: int, workers: int) -> Generator[Batch, None, None]:
    jobs = (
        (number, min(batches.size, rounds - first))
        for number, first in enumerate(range(0, rounds, batches.size))
    )
    # Threads serve both paths: the kernel lets go of the interpreter's lock, and the engine's only wait.
    pool = ThreadPoolExecutor(workers)
    under_way: deque[Future[Batch]] = deque()
    players = engine_workers(batches, workers) if isinstance(batches, EngineBatches) else nullcontext(batches)
    try:
        with players as play:
            if workers == 1:
                yield from (play(*job) for job in jobs)
                return
            for job in jobs:
                under_way.append(pool.submit(play, *job))
                if len(under_way) > 2 * workers:
                    yield under_way.popleft().result()
            yield from (each.result() for each in under_way)
    finally:
        pool.shutdown(cancel_futures=True)


def _usual_workers(batches: Batches, jobs: int) -> int:
    wanted = min(cores(), jobs)
    return workers_that_fit(batches, wanted) if isinstance(batches, EngineBatches) else wanted


def _bad(message: str) -> Refused:
    return Refused("bad_amount", message)
