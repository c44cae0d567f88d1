"""Reads a log line by line, and checks each line. It never changes the file."""

import os
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache, partial
from io import BytesIO
from pathlib import Path
from typing import Final, TypeVar
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.json import Decoder

from blackjack.engine import Refused
from blackjack.engine.errors import quoted
from blackjack.engine.players import check_name
from blackjack.history.marks import is_behind
from blackjack.history.records import (
    BEFORE_A_ROUNDS_SEAL,
    FORMAT,
    MAX_LINE_BYTES,
    SEAL,
    SEAL_BYTES,
    VERSION,
    Entry,
    Header,
    RoundRecord,
)

T = TypeVar("T")
OnProgress = Callable[[float], None]
"""Is told the share of the work that is done."""


class Damaged(Refused):
    """A file that cannot be read as a log, or not to its end."""

    def __init__(self, path: Path, line: int, fault: str) -> None:
        super().__init__("bad_file", f"{shown_path(path)}{f', line {line}' if line else ''}: {fault}")


class Empty(Damaged):
    """The program stopped before it had written the first line."""


class _Label(Struct):
    format: str = ""
    version: int = 0


class Outcome(Struct, gc=False):
    time: datetime
    outcome: RoundRecord


_HEADER: Final = Decoder(Header)
_ENTRY: Final = Decoder(Entry)
_OUTCOME: Final = Decoder(Outcome)
_BOM: Final = "\ufeff".encode()
_BLOCK_BYTES: Final = 3 * MAX_LINE_BYTES // 4  # a block is skimmed only if it is shorter than a line may be
CUT_SHORT: Final = "is cut short: it could not be written, and its game went on past where it ends."
CLOSING_EVENT: Final = b'{"event":"table_closed"}'
_tidy_name: Final = lru_cache(maxsize=1 << 10)(check_name)  # the same few come in log after log


def shown_path(path: Path) -> str:
    return str(path) if str(path).isprintable() else repr(str(path))


def _ends_a_round(line: bytes) -> bool:
    return line.endswith(BEFORE_A_ROUNDS_SEAL, 0, -SEAL_BYTES)


class LogReader:
    """Once all lines are read, `size`, `crc`, `closed` and `notice` tell how the file ends.

    It `skims` for the finished rounds where there is so much to read that it pays.
    """

    def __init__(self, path: Path, on_progress: OnProgress | None = None, skims: bool = False) -> None:
        self.path = path
        self.line = 0
        self.text = b""  # of the entry last given
        self.size = 0  # of the whole lines
        self.crc = 0
        self.closed = False
        self.cut_short = is_behind(path)
        self.notice = f"{shown_path(path)} {CUT_SHORT}" * self.cut_short
        self.damage: Refused | None = None
        self._on_progress = on_progress
        self._sound_names: set[str] = set()
        self._labelled = False
        self._last = b""  # of the sound lines
        self._skims = skims
        self._needs_every_line: Callable[[bytes], object] = lambda _block: True
        self._lines = self._checked_lines()
        first = next(self._lines, None)
        if first is None and self.cut_short:
            raise Damaged(path, 0, "this game is cut short: none of it could be written.")
        if first is None:
            raise Empty(path, 0, "the file holds no whole line, so there is no game in it.")
        self.header = self._decode(_HEADER, first)
        self._check_names([player.name for player in self.header.players])

    def damaged(self, fault: str) -> Damaged:
        return Damaged(self.path, self.line, fault)

    @contextmanager
    def up_to_damage(self) -> Iterator[None]:
        """Damage ends the block early, and is kept in `damage` to be reported."""
        try:
            yield
        except Damaged as damage:
            self.damage = Refused("bad_file", f"{damage} The game counts up to that line.")

    def entries(self) -> Iterator[Entry]:
        for line in self._lines:
            self.text = line
            yield self._decode(_ENTRY, line)

    def outcomes(self) -> Iterator[Outcome]:
        """Only the finished rounds, which is several times as fast."""
        self._needs_every_line = lambda _block: False
        return map(self._outcome, filter(_ends_a_round, self._lines))

    def outcomes_and(self, *tags: str) -> Iterator[Outcome | Entry]:
        """The finished rounds, and among them the entries that have an event with one of these tags."""
        has_event = re.compile(b'{"event":"(%s)"' % "|".join(tags).encode()).search
        self._needs_every_line = has_event
        for line in self._lines:
            if _ends_a_round(line):
                yield self._outcome(line)
            elif has_event(line):
                yield self._decode(_ENTRY, line)

    def _outcome(self, line: bytes) -> Outcome:
        outcome = self._decode(_OUTCOME, line)
        for seat in outcome.outcome.seats:
            if seat.name not in self._sound_names:
                self._check_names([seat.name])
                self._sound_names.add(seat.name)
        return outcome

    def _checked_lines(self) -> Iterator[bytes]:
        try:
            with self.path.open("rb") as file:
                whole = os.fstat(file.fileno()).st_size
                # The header comes by itself, as it is often all that is wanted.
                while block := file.read(_BLOCK_BYTES * self._labelled) + file.readline(MAX_LINE_BYTES):
                    if not (yield from self._skimmed(block)) and not (yield from self._one_by_one(block)):
                        break
                    if self._on_progress and self.size > _BLOCK_BYTES:
                        self._on_progress(self.size / max(whole, self.size))
        except OSError as error:
            raise Damaged(self.path, 0, f"{error.strerror}.") from None
        self.closed = CLOSING_EVENT in self._last

    def _skimmed(self, block: bytes) -> Generator[bytes, None, bool]:
        """The lines that end a round. Says whether the block could be read so."""
        if not self._skims or len(block) >= MAX_LINE_BYTES or self._needs_every_line(block):
            return False
        from blackjack.history.skimming import skim  # loads NumPy

        if not (skimmed := skim(block, self.crc)):
            return False
        before = self.line
        for place, line in skimmed.round_ends:
            self.line = before + place + 1
            yield line
        self.line, self.crc, self.size = before + skimmed.lines, skimmed.crc, self.size + len(block)
        self._last = block[block.rfind(b"\n", 0, -1) + 1 :]
        return True

    def _one_by_one(self, block: bytes) -> Generator[bytes, None, bool]:
        """Says whether the last line was whole."""
        for raw in iter(partial(BytesIO(block).readline, MAX_LINE_BYTES), b""):
            self.line += 1
            if text := raw.strip():
                if not self._labelled:
                    text, self._labelled = text.removeprefix(_BOM), True
                    self._check_label(text, whole=raw.endswith(b"\n"))
                crc = crc32(text[:-SEAL_BYTES], self.crc)
                if not text.endswith(SEAL % crc):
                    self._drop_if_half_written(raw)
                    return False
                self._last, self.crc = text, crc
                yield text
            self.size += len(raw)
        return True

    def _check_label(self, text: bytes, whole: bool) -> None:
        """Comes before the checksum, which a later format may do differently."""
        start = b'{"format":"%s"' % FORMAT.encode()
        try:
            label = msgspec.json.decode(text, type=_Label)
        except (ValueError, RecursionError):
            if text.startswith(start) or (not whole and start.startswith(text.rstrip(b"\0"))):
                return
            label = _Label()
        if label.format != FORMAT:
            raise self.damaged("this is not a blackjack log.")
        if not 1 <= label.version <= VERSION:
            advice = " It was written by a newer release: upgrade to open it." * (label.version > VERSION)
            raise self.damaged(f"the log's format, version {quoted(label.version)}, is unknown.{advice}")

    def _drop_if_half_written(self, raw: bytes) -> None:
        if len(raw) == MAX_LINE_BYTES:
            raise self.damaged(f"a line is at most {MAX_LINE_BYTES:,} bytes.")
        # A line that was cut short has no whole checksum in it; one that has was changed afterwards.
        if raw.endswith(b"\n") or 0 <= raw.find(SEAL[:8]) <= len(raw.rstrip(b"\0")) - SEAL_BYTES:
            raise self.damaged("the checksum is wrong: this line was changed, or one before it is missing.")
        self.notice = self.notice or (
            f"{shown_path(self.path)}, line {self.line}: the last line is half written, and is dropped."
        )

    def _decode(self, decoder: Decoder[T], line: bytes) -> T:
        try:
            return decoder.decode(line)
        except (ValueError, RecursionError, Refused) as error:
            raise self.damaged(f"this is not a line of a log ({str(error)[:200]!r}).") from None

    def _check_names(self, names: list[str]) -> None:
        try:
            if any(_tidy_name(name) != name for name in names):
                raise Refused("bad_name", "A name has spaces around it.")
        except Refused as refusal:
            raise self.damaged(refusal.message) from None
