"""The small JSON files that are kept for each player."""

from hashlib import sha256
from pathlib import Path
from typing import Final, TypeVar

import msgspec
from msgspec import Struct

from blackjack.engine import Refused
from blackjack.engine.errors import quoted
from blackjack.engine.players import name_key
from blackjack.history.reading import shown_path
from blackjack.storage import data_folder

VERSION: Final = 1
_MAX_BYTES: Final = 16 << 20

T = TypeVar("T")


class _Version(Struct):
    version: int


def player_path(name: str, suffix: str) -> Path:
    """A name can be any text, so only its letters and digits go into the file's name."""
    key = name_key(name)
    letters = "".join(each for each in key if each.isascii() and each.isalnum())
    return data_folder() / "progress" / f"{letters}-{sha256(key.encode()).hexdigest()[:8]}{suffix}"


def read_player_file(path: Path, kind: type[T], what: str) -> T | None:
    """None if there is no such file. One that is damaged, or newer, is refused."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(_MAX_BYTES)
        if (version := msgspec.json.decode(text, type=_Version).version) == VERSION:
            return msgspec.json.decode(text, type=kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, RecursionError, Refused) as error:
        advice = "It is left as it is. Mend it, or move it away to start afresh."
        fault = f"{shown_path(path)} cannot be read ({str(error)[:200]!r})."
        raise Refused("bad_file", f"The {what} file {fault} {advice}") from None
    fault = f"its format is version {quoted(version)}, and this release reads {VERSION}"
    raise Refused("bad_file", f"{shown_path(path)} is left as it is: {fault}.")


def unsaved(what: str, path: Path, error: OSError) -> Refused:
    fault = error.strerror or "another program holds it"
    return Refused("bad_file", f"{what} cannot be saved in {shown_path(path)}: {fault}.")
