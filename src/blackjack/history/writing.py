"""Appends to a log, so that a line is on disk before anyone sees what it says."""

import os
from contextlib import suppress
from datetime import datetime, timedelta
from io import FileIO
from pathlib import Path
from zlib import crc32

import msgspec

from blackjack.engine import Refused
from blackjack.history.reading import shown_path
from blackjack.history.records import SEAL, Entry, Header


class LogWriter:
    """Lines are added, then saved. If saving fails they are kept, and it can be tried again."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # slow to import, and the set-up screen needs none

        self.path = path
        self._lock = FileLock(
            f"{os.path.realpath(path)}.lock", blocking=False, mode=0o600, thread_local=False
        )
        self._file: FileIO | None = None
        self._unsaved = b""
        self._size = 0
        self._crc = 0
        self._end_is_sound = True

    @classmethod
    def new(cls, folder: Path) -> "LogWriter":
        """Touches no file until the first save."""
        time = datetime.now()
        while os.path.lexists(path := folder / f"{time:%Y-%m-%d-%H%M%S-%f}.jsonl"):
            time += timedelta(microseconds=1)
        return cls(path)

    def lock(self) -> None:
        try:
            self._lock.acquire()
        except TimeoutError:
            raise Refused(
                "bad_file", f"{shown_path(self.path)} is being played in another program."
            ) from None

    def go_on_from(self, size: int, crc: int) -> None:
        """Takes up a locked log after its whole lines. What follows them goes at the next save."""
        self._size, self._crc, self._end_is_sound = size, crc, False
        with self.path.open("rb") as file:
            file.seek(size - 1)
            self._unsaved = b"" if file.read(1) == b"\n" else b"\n"

    def add(self, record: Header | Entry) -> None:
        body = msgspec.json.encode(record)[:-1]
        self._crc = crc32(body, self._crc)
        self._unsaved += body + SEAL % self._crc + b"\n"

    def save(self) -> None:
        """Raises `OSError` if the lines could not be put on disk."""
        file = self._file = self._file or self._open()
        if not self._end_is_sound:
            file.truncate(self._size)
            file.seek(self._size)
        self._end_is_sound = False
        written = 0
        while written < len(self._unsaved):
            written += file.write(self._unsaved[written:])
        os.fsync(file.fileno())
        self._size, self._unsaved, self._end_is_sound = self._size + written, b"", True

    def close(self, for_good: bool = False) -> None:
        """`for_good` says that the game is over, so that nobody will need its lock file again."""
        with suppress(OSError):
            if self._file:
                if not self._end_is_sound:
                    self._file.truncate(self._size)
                self._file.close()
        self._lock.release(force=True)
        if for_good:
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()

    def _open(self) -> FileIO:
        if self._size:
            return FileIO(self.path, "r+")
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.lock()
        file = FileIO(self.path, "x", opener=lambda path, flags: os.open(path, flags, 0o600))
        # The file's name must outlast a power cut too. Windows and some file systems cannot sync a folder.
        with suppress(OSError):
            folder = os.open(self.path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
        return file
