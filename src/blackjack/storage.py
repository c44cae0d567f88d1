"""Where the program keeps its files, and how it reads and replaces one."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Final, TypeVar

from blackjack.engine import Refused

MAX_FILE_BYTES: Final = 64 * 1024

T = TypeVar("T")


def data_folder() -> Path:
    if home := os.environ.get("BLACKJACK_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("blackjack", appauthor=False)


def read_users_file(path: Path, what: str, parse: Callable[[str], T]) -> T:
    """Reads a small text file that a user wrote. Any refusal names the file."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_BYTES + 1)
        if len(text) > MAX_FILE_BYTES:
            raise Refused("too_large", f"It can be at most {MAX_FILE_BYTES // 1024} kB.")
        return parse(text)
    except OSError as error:
        problem = f"{error.strerror}."
    except UnicodeDecodeError:
        problem = "This is not UTF-8 text. Save it as UTF-8."
    except Refused as refusal:
        problem = refusal.message
    raise Refused("bad_file", f"{what} {str(path)!r}: {problem}")


def replace_file(path: Path, data: bytes) -> None:
    """Writes a file for its owner alone. A crash leaves the old content or the new, never a part."""
    from tempfile import NamedTemporaryFile  # slow to import, and not needed before the first prompt

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
        draft.write(data)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
