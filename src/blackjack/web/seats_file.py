"""The `.seats` file beside a served game's log, with which links and seats outlast the server."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field

from blackjack.engine import Refused
from blackjack.history.reading import shown_path
from blackjack.protocol.socket_messages import Absence, Departure
from blackjack.storage import replace_file
from blackjack.web.tokens import new_join_code


class Balance(Struct):
    """What a player had when the table last closed."""

    name: str
    money_cents: int
    net_cents: int


class SeatsRecord(Struct):
    """`reserved`, `departures`, `away` and `purses` go by `name_key`."""

    version: Literal[1, 2] = 2
    code: str = field(default_factory=new_join_code)  # lets a phone on the network connect
    port: int | None = None  # a browser keeps its token for one address only
    lan: bool = False  # these three are how it was last served, for the offer to go on
    hints: bool = False
    away_after: int | None = None
    seats: dict[str, str] = {}  # each token's digest, with the name of its player
    reserved: set[str] = set()  # for the first to join under the name
    departures: dict[str, Departure] = {}
    away: dict[str, Absence] = {}  # those who are not waited for
    purses: dict[str, Balance] = {}
    earlier_logs: list[str] = []  # the file names of this table's games before this one


class SeatsFile:
    """A record that could not be saved is kept, and `problem` says why until it has been."""

    def __init__(self, log: Path | None) -> None:
        self.problem = ""
        self._path = self._on_disk = _beside(log)
        self.record = _read(self._path) if self._path else SeatsRecord()

    def follow(self, log: Path | None, keep_old: bool) -> None:
        """Goes on beside another log."""
        self._path = _beside(log)
        if keep_old:
            self._on_disk = self._path
        self.save()

    def save(self) -> None:
        self.problem = ""
        if self._path is None:
            return
        try:
            replace_file(self._path, msgspec.json.encode(self.record))
        except OSError as error:
            self.problem = f"{shown_path(self._path)} cannot be written: {error.strerror}."
            return
        if self._on_disk and self._on_disk != self._path:
            with suppress(OSError):
                self._on_disk.unlink()
        self._on_disk = self._path

    def catch_up(self) -> None:
        if self.problem:
            self.save()

    def revoke(self, record: SeatsRecord) -> None:
        """Takes a record that shuts someone out. A file that would let them in again must not stay behind."""
        before, self.record = self.record, record
        self.save()
        if self.problem and self._on_disk:
            try:
                self._on_disk.unlink(missing_ok=True)
            except OSError:
                self.record = before
                raise Refused(
                    "bad_file", "The host's disk cannot be written, so no seat can change hands for now."
                ) from None


def _beside(log: Path | None) -> Path | None:
    return log.with_suffix(".seats") if log else None


def _read(path: Path) -> SeatsRecord:
    try:
        return msgspec.json.decode(path.read_bytes(), type=SeatsRecord)
    except FileNotFoundError:
        return SeatsRecord()
    except (OSError, ValueError, RecursionError):
        advice = "Move it away, and give each player a code for their seat once the server runs."
        raise Refused("bad_file", f"{shown_path(path)} cannot be read. {advice}") from None
