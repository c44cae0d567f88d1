"""Answers requests, whatever carried them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Final, NamedTuple

from msgspec import UNSET

from blackjack.engine import Command, Event, Frame, Refused
from blackjack.engine.errors import quoted
from blackjack.game import Game
from blackjack.protocol.messages import (
    PROTOCOL_VERSION,
    Analyze,
    Edge,
    Error,
    ErrorReply,
    GetView,
    OddsRequest,
    Open,
    Reply,
    Request,
    TableReply,
)
from blackjack.protocol.parsing import by_op, read_key, read_object, read_request
from blackjack.rulebook import load_rules

_REQUESTS: Final = by_op(Request)


def refusal_reply(refusal: Refused) -> ErrorReply:
    return ErrorReply(error=Error(refusal.code, refusal.message))


class Asked(NamedTuple):
    id: Any
    request: Any  # or why it is refused
    key: str = ""
    repeated: bool = False  # the table has already done what came with this key


class LogLost(Refused):
    """The log can be neither written nor marked as behind. Nothing more may be shown: the table is gone."""


class Handler:
    def __init__(self, log_folder: Path | None = None, game: Game | None = None) -> None:
        self.listener: Callable[[Sequence[Frame]], None] | None = None  # is told of every change
        self._log_folder, self._game = log_folder, game
        self._earlier: list[Game] = []  # replaced, with logs that have yet to catch up

    @property
    def game(self) -> Game:
        if self._game is None:
            raise Refused("no_table", 'No table is open. Send an "open" request first.')
        return self._game

    def answer(self, line: bytes) -> Reply:
        asked = self.read(line, _REQUESTS)
        try:
            if isinstance(request := asked.request, Refused):
                raise request
            if isinstance(request, Open) and not request.players:
                raise Refused("bad_seat", "A table needs at least one player.")
            reply = self.repeat_reply() if asked.repeated else self.carry_out(request, asked.key)
        except Refused as refusal:
            reply = refusal_reply(refusal)
        reply.id = asked.id
        if isinstance(reply, TableReply):
            behind = self.game.log.behind
            reply.log_error = self.game.log.problem if self.log_news() and behind else UNSET
            reply.log_behind = behind or UNSET
        return reply

    def read(self, line: bytes, kinds: dict[str, Any]) -> Asked:
        request_id: Any = UNSET
        try:
            fields = read_object(line)
            request_id, key = fields.pop("id", UNSET), read_key(fields.pop("key", None))
            repeated = bool(key and self._game and key in self._game.keys)
            for name in ("step", "round"):
                self._check_moment(name, fields.pop(name, None), repeated)
            return Asked(request_id, read_request(fields, kinds), key, repeated)
        except Refused as refusal:
            return Asked(request_id, refusal)

    def carry_out(self, request: Request, key: str = "") -> Reply:
        """May raise `LogLost`."""
        if isinstance(request, Open):
            return self._open(request)
        if isinstance(request, OddsRequest):
            from blackjack.protocol.analysis import answer_odds  # loads Numba

            return answer_odds(request, None if isinstance(request, Analyze | Edge) else self.game.view())
        return self.table_reply(() if isinstance(request, GetView) else self.do(request, key=key))

    def do(self, command: Command, timed_out: bool = False, key: str = "") -> tuple[Event, ...]:
        """`timed_out` marks what is done for a player who did not answer. May raise `LogLost`."""
        if self._earlier:
            self._save_earlier()
        if not self.listener:
            happened = self.game.do(command, timed_out, key)
            self._check_log()
            return happened
        frames = self.game.frames(command, timed_out, key)
        self._check_log()
        self.listener(frames)
        return tuple([frame.event for frame in frames])

    def table_reply(self, events: tuple[Event, ...]) -> TableReply:
        return TableReply(events=events, view=self.game.view())

    def repeat_reply(self) -> TableReply:
        return TableReply(repeated=True, events=(), view=self.game.view())

    def replace_game(self, game: Game) -> None:
        game.keys += self._game.keys if self._game else ()
        self._earlier += filter(None, [self._game])
        self._game = game
        self._save_earlier()
        self._check_log()

    def log_news(self) -> str:
        """A sentence, once, when the table's log falls behind and when it has caught up."""
        return self._game.log.news() if self._game else ""

    def save_logs(self) -> None:
        """Tries again to write what is behind, for tables that were replaced too. Each command does so."""
        self._save_earlier()
        if self._game and self._game.log.problem:
            self._game.log.save()

    def close_logs(self) -> list[str]:
        """After a last try. Gives a sentence for each log that stays cut short."""
        games, self._earlier = [*self._earlier, *filter(None, [self._game])], []
        return [lost for game in games if (lost := game.close_log())]

    def _save_earlier(self) -> None:
        for game in tuple(self._earlier):
            game.log.save()
            if not game.log.behind:
                game.close_log()
                self._earlier.remove(game)

    def _open(self, request: Open) -> TableReply:
        rules = load_rules(request.preset, request.rules)
        # Steps go on rising, so that a request meant for the old table cannot act on the new one.
        step = self._game.view().step + 1 if self._game else 0
        stack, folder = request.stack or (), self._log_folder
        self.replace_game(
            Game.new(
                rules,
                request.players,
                seed=request.seed,
                stack=stack,
                step=step,
                log_folder=folder,
                match=request.match,
            )
        )
        reply = self.table_reply(())
        reply.protocol = PROTOCOL_VERSION
        reply.log = str(self.game.log_path) if self.game.log_path else UNSET
        return reply

    def _check_log(self) -> None:
        """A program cannot be asked what to do, so play goes on wherever that is safe."""
        game = self.game
        if (problem := game.log.problem) and not game.log.fall_behind():
            game.close_log()
            self._game = None
            raise LogLost("bad_file", f"{problem} The game stops here, and can be resumed from its log.")

    def _check_moment(self, name: str, wanted: object, repeated: bool) -> None:
        """A request may be for just one `step`, or one `round`, of the view."""
        if wanted is None:
            return
        if type(wanted) is not int:
            raise Refused("malformed", f"{name} is a whole number, not {quoted(wanted)}.")
        if self._game and not repeated and wanted != (now := getattr(self._game.view(), name)):
            raise Refused(
                "stale_step", f"The request is for {name} {quoted(wanted)}, and the table is at {now}."
            )
