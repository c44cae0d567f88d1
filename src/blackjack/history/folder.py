"""The folder of logs: finding a game in it, and telling what each holds."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import Final, Literal

from msgspec import Struct

from blackjack.engine import Match, Refused, Rules
from blackjack.engine.errors import quoted
from blackjack.engine.players import name_key
from blackjack.history.marks import is_behind
from blackjack.history.naming import numbered_logs
from blackjack.history.reading import CLOSING_EVENT, Damaged, Empty, LogReader, OnProgress, shown_path
from blackjack.storage import data_folder

_WORTH_SKIMMING: Final = 40_000_000  # bytes, to repay the loading of NumPy


class GameSummary(Struct):
    number: int | None  # a log from elsewhere has none
    game: str
    path: str
    started: datetime
    rules: Rules
    match: Match | None
    rounds: int
    state: Literal["open", "finished", "cut short", "damaged"]
    net_cents: dict[str, int]
    played: list[str] = []  # those of them who had a round


class LogFolder:
    """Games are numbered from 1, oldest first. `notices` gathers what was wrong with the files read."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or data_folder() / "games").expanduser().absolute()
        self.notices: list[str] = []

    def paths(self) -> list[Path]:
        return list(numbered_logs(self.folder).values())

    def numbers(self) -> dict[Path, int]:
        return {path: number for number, path in numbered_logs(self.folder).items()}

    def latest_first(self) -> list[Path]:
        """By when they were last played."""
        return sorted(self.paths(), key=lambda path: (path.lstat().st_mtime_ns, path.name), reverse=True)

    def find(self, game: str | None) -> Path:
        """A game by its number, a part of its name, or its path; by default the latest that was played in."""
        if game is None:
            if latest := self._first_played(self.latest_first()):
                return latest
            raise Refused("bad_file", f"There are no games in {shown_path(self.folder)} yet.")
        game = game.strip()
        if game in (numbered := {str(number): path for number, path in numbered_logs(self.folder).items()}):
            return numbered[game]
        if Path(game).is_file():
            return Path(game).absolute()
        matches = [
            path
            for path in numbered.values()
            if path.name.startswith(game) and (len(game) >= 4 or not game.isdecimal())
        ]
        if len(matches) != 1:
            fault = f"{len(matches)} games match" if matches else "There is no game"
            raise Refused("bad_file", f"{fault} {quoted(game)}. `blackjack history` lists them by number.")
        return matches[0]

    def latest_unfinished(self) -> Path | None:
        """One that is cut short comes up only as the last game played, to be named and not passed over."""
        latest = enumerate(self.latest_first())
        still_open = (path for place, path in latest if _may_go_on(path, is_latest=not place))
        return self._first_played(still_open, "round_started")

    def read(
        self, paths: Sequence[Path], use: Callable[[LogReader], None], progress: OnProgress | None = None
    ) -> None:
        """Hands each log to `use`. A damaged one is used up to the damage, and stops no other."""
        sizes = [path.lstat().st_size for path in paths]
        total, done = sum(sizes) or 1, 0

        def advance(size: int, share: float) -> None:
            if progress:
                progress((done + size * share) / total)

        for path, size in zip(paths, sizes, strict=True):
            try:
                with (
                    reader := LogReader(path, partial(advance, size), total > _WORTH_SKIMMING)
                ).up_to_damage():
                    use(reader)
                self.notices += map(str, filter(None, [reader.notice, reader.damage]))
            except Damaged as damage:
                self.notices.append(damage.message)
            advance(size, 1)
            done += size

    def summaries(self, paths: Sequence[Path], progress: OnProgress | None = None) -> list[GameSummary]:
        numbers = self.numbers()
        games: list[GameSummary] = []

        def summarise(reader: LogReader) -> None:
            header, path = reader.header, reader.path
            net = {player.name: 0 for player in header.players}
            names = {name_key(name): name for name in net}  # each player's first spelling
            spelled = cache(lambda name: names.setdefault(name_key(name), name))
            games.append(
                game := GameSummary(
                    numbers.get(path),
                    path.stem,
                    str(path),
                    header.time,
                    header.rules,
                    header.match,
                    0,
                    "damaged",
                    net,
                )
            )
            for each in reader.outcomes():
                game.rounds += 1
                for seat in each.outcome.seats:
                    name = spelled(seat.name)
                    net[name] = net.get(name, 0) + seat.net_cents
                    if name not in game.played:
                        game.played.append(name)
            game.state = "cut short" if reader.cut_short else "finished" if reader.closed else "open"

        self.read(paths, summarise, progress)
        return games

    def _first_played(self, paths: Iterable[Path], sign: str = "round_ended") -> Path | None:
        """A table that was opened and left again must not hide a real game. It is taken if there is none."""
        idle = None
        for path in filter(self._holds_a_game, paths):
            if was_played(path, sign):
                return path
            idle = idle or path
        return idle

    def _holds_a_game(self, path: Path) -> bool:
        """A damaged game counts, so that it is reported and not passed over for an older one."""
        try:
            LogReader(path)
        except Empty as notice:
            self.notices.append(notice.message)
            return False
        except Damaged:
            pass
        return True


def was_played(path: Path, sign: str = "round_started") -> bool:
    """Whether it has such an event, or may have had."""
    try:
        return (reader := LogReader(path)).cut_short or any(reader.outcomes_and(sign))
    except Damaged:
        return True


def _may_go_on(path: Path, is_latest: bool) -> bool:
    if is_latest:
        return not ends_closed(path)
    return not (_last_line_closes(path) or is_behind(path))  # the cheaper test first, as most are closed


def ends_closed(path: Path) -> bool:
    return _last_line_closes(path) and not is_behind(path)


def _last_line_closes(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        file.seek(max(path.stat().st_size - 200, 0))
        tail = file.read()
        return (
            CLOSING_EVENT in tail
            and b'"crc"' in tail.partition(CLOSING_EVENT)[2]
            and tail.rstrip().endswith(b'"}')
        )
    return False
