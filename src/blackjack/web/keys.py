"""The secrets of a served game. They are kept beside its log, so that links and seats outlast the server."""

import secrets
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field

from blackjack.engine import Refused
from blackjack.history.reading import shown_path
from blackjack.storage import replace_file


def new_secret() -> str:
    return secrets.token_urlsafe(12)


def digest(secret: str) -> str:
    """Secrets are compared by digest, so the time that a comparison takes tells nothing about them."""
    return sha256(secret.encode(errors="replace")).hexdigest()


class Keys(Struct):
    version: Literal[1] = 1
    code: str = field(default_factory=new_secret)  # lets a phone on the network connect
    seats: dict[str, str] = {}  # each token's digest, with the name of its player

    def issue(self, name: str) -> str:
        self.seats[digest(token := new_secret())] = name
        return token

    def save(self, log: Path | None) -> None:
        if log:
            replace_file(_file_for(log), msgspec.json.encode(self))


def load_keys(log: Path | None) -> Keys:
    try:
        return msgspec.json.decode(_file_for(log).read_bytes(), type=Keys) if log else Keys()
    except FileNotFoundError:
        return Keys()
    except (OSError, ValueError, RecursionError):
        assert log is not None
        advice = "Move it away, and players get their seats back by joining under their names."
        raise Refused("bad_file", f"{shown_path(_file_for(log))} cannot be read. {advice}") from None


def _file_for(log: Path) -> Path:
    return log.with_suffix(".seats")
