"""A served table outlasts its games: when the last player has left, the next to sit down begins another."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from blackjack.engine import Join, Refused, View
from blackjack.engine.match import match_in
from blackjack.engine.players import MAX_SEATS
from blackjack.game import KEYS_KEPT, Game
from blackjack.history.folder import LogFolder, ends_closed
from blackjack.history.marks import is_behind
from blackjack.history.reading import Empty, LogReader
from blackjack.history.rerun import Replay
from blackjack.settings import Setup, with_bots
from blackjack.text.wording import day_words, listing
from blackjack.web.seat_owners import carry_over
from blackjack.web.seats_file import SeatsFile


def game_like(view: View, kinds: Iterable[str], step: int, folder: Path | None, follows: Path | None) -> Game:
    """A game like the one in view, with those kinds of bot, and no people yet."""
    like = with_bots(Setup(view.rules, ()), kinds)
    return Game.new(
        view.rules,
        like.players,
        match=match_in(view),
        step=step,
        log_folder=folder,
        bots=like.bots,
        again=True,
        follows=follows,
    )


def recall_keys(game: Game, earlier_logs: Sequence[Path]) -> None:
    """A request that was done in an earlier game of the table must not be done again in this one."""
    for log in reversed(earlier_logs):
        if not (room := KEYS_KEPT - len(game.keys)):
            return
        with suppress(Refused):  # a log that has been deleted or damaged stops no later game
            keys = [entry.key for entry in LogReader(log).entries() if entry.key]
            game.keys.extendleft(reversed(keys[-room:]))


def latest_to_go_on(logs: LogFolder) -> Path | None:
    """The latest game that can go on: an unfinished one, or a closed one whose players hold tokens.

    One that is cut short is not passed over, as an older game has older money. A table that nobody came to
    is taken only where there is no other.
    """
    for path in logs.latest_first():
        if not ends_closed(path):
            if is_behind(path) or not _nobody_came(path):
                return path
        else:
            with suppress(Refused):
                if _has_players(path):
                    return path
    return None


def last_with_players(logs: LogFolder) -> Path | None:
    """The last game, if it was served and its players could come back to their money."""
    with suppress(Refused):
        for path in logs.latest_first():
            if not _nobody_came(path):
                return path if _has_players(path) and not is_behind(path) else None
    return None


def evening_words(logs: LogFolder, log: Path) -> str:
    """About a table that could go on."""
    record = SeatsFile(log).record
    names = listing(sorted(record.seats.values())[:MAX_SEATS])
    when = "".join(f" from {day_words(each.started)}" for each in logs.summaries([log]))
    return f"There is a table{when}{', open to the local network' * record.lan}, with seats for {names}."


def _has_players(path: Path) -> bool:
    return bool(SeatsFile(path).record.seats)


def _nobody_came(path: Path) -> bool:
    try:
        reader = LogReader(path)
        people = any(player.name not in reader.header.bots for player in reader.header.players)
        joined = (isinstance(entry.command, Join) for entry in reader.entries())
        return not (people or _has_players(path) or any(joined))
    except Refused as refusal:
        return isinstance(refusal, Empty)


def reopened(path: Path) -> tuple[Game, SeatsFile] | None:
    """The game that follows a served one, if that has closed."""
    if not (ends_closed(path) and (file := SeatsFile(path)).record.seats):
        return None
    closed = Replay(reader := LogReader(path)).last_view
    if reader.damage:
        raise reader.damage
    game = game_like(closed, reader.header.bots.values(), closed.step + 1, path.parent, path)
    if not game.log.problem:
        carry_over(file, closed, reader.header.bots, (path, game.log_path))
    return game, file
