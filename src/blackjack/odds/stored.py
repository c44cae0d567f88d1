"""Answers that are slow to work out, kept on disk."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Final, TypeVar
from zlib import crc32

import msgspec

from blackjack.storage import data_folder, replace_file

T = TypeVar("T")

_CODE: Final = ("engine", "rulebook", "odds", "counting", "history", "simulation", "training")


@cache
def _fingerprint() -> int:
    """Of the code behind the answers, so that no other release's or other laws' is taken for this one's."""
    files = sorted(file for folder in _CODE for file in (Path(__file__).parents[1] / folder).rglob("*.py"))
    return crc32(b"".join(file.read_bytes() for file in files))


def stored(name: str, question: object, kind: type[T], work_out: Callable[[], T]) -> T:
    """The `repr` of `question` must show all that the answer depends on. A damaged file is written anew."""
    if (answer := recall(name, question, kind)) is None:
        store(name, question, answer := work_out())
    return answer


def recall(name: str, question: object, kind: type[T]) -> T | None:
    path, key = _place(name, question)
    with suppress(OSError, ValueError):
        check, data = msgspec.json.decode(path.read_bytes(), type=tuple[int, msgspec.Raw])
        if check == crc32(key + data):
            return msgspec.json.decode(data, type=kind)
    return None


def store(name: str, question: object, answer: object) -> None:
    (path, key), data = _place(name, question), msgspec.Raw(msgspec.json.encode(answer))
    with suppress(OSError):
        replace_file(path, msgspec.json.encode((crc32(key + data), data)))


def _place(name: str, question: object) -> tuple[Path, bytes]:
    from hashlib import sha256  # loads OpenSSL, which a game can start without

    key = sha256(f"{_fingerprint()} {question!r}".encode()).hexdigest()
    return data_folder() / "cache" / f"{name}-{key[:16]}.json", key.encode()
