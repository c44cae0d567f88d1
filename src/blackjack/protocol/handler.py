"""Answers requests, whatever carried them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Final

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
from blackjack.protocol.parsing import by_op, read_object, read_request
from blackjack.rulebook import load_rules

_REQUESTS: Final = by_op(Request)


def refusal_reply(refusal: Refused) -> ErrorReply:
    return ErrorReply(error=Error(refusal.code, refusal.message))


class Handler:
    def __init__(self, log_folder: Path | None = None, game: Game | None = None) -> None:
        self.listener: Callable[[Sequence[Frame]], None] | None = None  # is told of every change
        self._log_folder, self._game = log_folder, game
        self._log_problem = ""

    @property
    def game(self) -> Game:
        if self._game is None:
            raise Refused("no_table", 'No table is open. Send an "open" request first.')
        return self._game

    def answer(self, line: bytes) -> Reply:
        request_id, request = self.read(line, _REQUESTS)
        try:
            if isinstance(request, Open) and not request.players:
                raise Refused("bad_seat", "A table needs at least one player.")
            reply = refusal_reply(request) if isinstance(request, Refused) else self.carry_out(request)
        except Refused as refusal:
            reply = refusal_reply(refusal)
        reply.id = request_id
        if isinstance(reply, TableReply):
            reply.log_error = self.take_log_problem() or UNSET
        return reply

    def read(self, line: bytes, kinds: dict[str, Any]) -> tuple[Any, Any]:
        """The request's id, and the request or why it is refused."""
        request_id: Any = UNSET
        try:
            fields = read_object(line)
            request_id = fields.pop("id", UNSET)
            self._check_step(fields.pop("step", None))
            return request_id, read_request(fields, kinds)
        except Refused as refusal:
            return request_id, refusal

    def carry_out(self, request: Request) -> Reply:
        if isinstance(request, Open):
            return self._open(request)
        if isinstance(request, OddsRequest):
            from blackjack.protocol.analysis import answer_odds  # loads Numba

            return answer_odds(request, None if isinstance(request, Analyze | Edge) else self.game.view())
        return self.table_reply(() if isinstance(request, GetView) else self._do(request))

    def table_reply(self, events: tuple[Event, ...]) -> TableReply:
        return TableReply(events=events, view=self.game.view())

    def replace_game(self, game: Game) -> None:
        if self._game:
            self._game.stop_logging()
        self._game = game
        self._check_log()

    def take_log_problem(self) -> str:
        """Why logging has stopped, once."""
        problem, self._log_problem = self._log_problem, ""
        return problem

    def _do(self, command: Command) -> tuple[Event, ...]:
        if self.listener:
            self.listener(frames := self.game.frames(command))
            happened = tuple([frame.event for frame in frames])
        else:
            happened = self.game.do(command)
        self._check_log()
        return happened

    def _open(self, request: Open) -> TableReply:
        rules = load_rules(request.preset, request.rules)
        # Steps go on rising, so that a request meant for the old table cannot act on the new one.
        step = self._game.view().step + 1 if self._game else 0
        stack, folder = request.stack or (), self._log_folder
        self.replace_game(
            Game.new(rules, request.players, seed=request.seed, stack=stack, step=step, log_folder=folder)
        )
        reply = self.table_reply(())
        reply.protocol = PROTOCOL_VERSION
        reply.log = str(self.game.log_path) if self.game.log_path else UNSET
        return reply

    def _check_log(self) -> None:
        """A program cannot be asked what to do, so it is told, and play goes on."""
        if problem := self.game.log_problem:
            self._log_problem = problem
            self.game.stop_logging()

    def _check_step(self, step: object) -> None:
        if step is None:
            return
        if type(step) is not int:
            raise Refused("malformed", f"step is a whole number, not {quoted(step)}.")
        if self._game and step != (now := self._game.view().step):
            raise Refused("stale_step", f"The request is for step {quoted(step)}, and the table is at {now}.")
