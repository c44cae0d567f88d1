"""Slow work, off the thread that must stay responsive."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


def in_background(work: Callable[[], T]) -> "asyncio.Future[T]":
    """Unlike `asyncio.to_thread`, work that is still running does not keep the user from quitting."""
    result: Future[T] = Future()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

    Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(result)
