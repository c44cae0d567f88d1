"""A few figures from every log in a folder, without reading them all each time.

They are kept in the cache with each file's size and time, so a log that changes or goes is always followed.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from blackjack.history.folder import LogFolder
from blackjack.history.reading import LogReader, OnProgress
from blackjack.odds.stored import recall, store

T = TypeVar("T")


def digests(
    logs: LogFolder,
    name: str,
    kind: type[T],
    fill: Callable[[T, LogReader], bool],
    progress: OnProgress | None = None,
) -> dict[str, T]:
    """By file name. `fill` adds a log to an empty `kind`, and says whether it rests on the log alone."""
    stamps = _stamps(logs)
    stored_kind: Any = dict[str, tuple[str, kind]]  # type: ignore[valid-type]
    before = recall(name, str(logs.folder), stored_kind) or {}
    kept = {file: each for file, each in before.items() if stamps.get(file) == each[0]}
    found = {file: digest for file, (_, digest) in kept.items()}

    def read(reader: LogReader) -> None:
        file = reader.path.name
        found[file] = kind()
        if fill(found[file], reader) and not reader.notice:  # one with a fault is read, and named, every time
            kept[file] = stamps[file], found[file]

    logs.read([logs.folder / file for file in sorted(stamps.keys() - kept.keys())], read, progress)
    if kept != before:
        store(name, str(logs.folder), kept)
    return found


def _stamps(logs: LogFolder) -> dict[str, str]:
    stamps = {}
    with suppress(OSError), os.scandir(logs.folder) as files:
        for file in files:
            if file.name.endswith(".jsonl"):
                with suppress(OSError):
                    stat = file.stat()
                    stamps[file.name] = f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"
    return stamps
