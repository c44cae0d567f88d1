"""Where the program keeps its files, and how it replaces one safely."""

import os
from pathlib import Path


def data_folder() -> Path:
    if home := os.environ.get("BLACKJACK_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("blackjack", appauthor=False)


def replace_file(path: Path, data: bytes) -> None:
    """Writes a file for its owner alone. A crash leaves the old content or the new, never a part."""
    from tempfile import NamedTemporaryFile  # slow to import, and not needed before the first prompt

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
        draft.write(data)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
