"""Answers requests, whatever carried them."""

from pathlib import Path
from typing import Any, Final

from msgspec import UNSET

from blackjack.engine import Event, Refused
from blackjack.engine.errors import quoted
from blackjack.game import Game
from blackjack.protocol.messages import (
    PROTOCOL_VERSION,
    Advise,
    AdviseInsurance,
    Analyze,
    Edge,
    Error,
    ErrorReply,
    GetView,
    Open,
    Reply,
    Request,
    TableReply,
)
from blackjack.protocol.parsing import by_op, read_object, read_request
from blackjack.rulebook import load_rules

REQUESTS: Final = by_op(Request)


class Handler:
    def __init__(self, log_folder: Path | None = None) -> None:
        self._log_folder = log_folder
        self._game: Game | None = None

    @property
    def game(self) -> Game:
        if self._game is None:
            raise Refused("no_table", 'No table is open. Send an "open" request first.')
        return self._game

    def answer(self, line: bytes) -> Reply:
        request_id: Any = UNSET
        try:
            fields = read_object(line)
            request_id = fields.pop("id", UNSET)
            self._check_step(fields.pop("step", None))
            reply = self.carry_out(read_request(fields, REQUESTS))
        except Refused as refusal:
            reply = ErrorReply(error=Error(refusal.code, refusal.message))
        reply.id = request_id
        return reply

    def carry_out(self, request: Request) -> Reply:
        match request:
            case Open():
                self._open(request)
                reply = self._table_reply(())
                reply.protocol = PROTOCOL_VERSION
                reply.log = str(self.game.log_path) if self.game.log_path else UNSET
                return reply
            case GetView():
                return self._table_reply(())
            case Advise() | AdviseInsurance() | Analyze() | Edge():
                from blackjack.protocol.analysis import answer_odds  # loads Numba

                return answer_odds(request, None if isinstance(request, Analyze | Edge) else self.game.view())
            case _:
                return self._table_reply(self.game.do(request))

    def _table_reply(self, events: tuple[Event, ...]) -> TableReply:
        reply = TableReply(events=events, view=self.game.view())
        if self.game.log_problem:
            reply.log_error = self.game.log_problem
            self.game.stop_logging()
        return reply

    def _open(self, request: Open) -> None:
        rules = load_rules(request.preset, request.rules)
        # Steps go on rising, so that a request meant for the old table cannot act on the new one.
        step = self._game.view().step + 1 if self._game else 0
        stack, folder = request.stack or (), self._log_folder
        game = Game.new(rules, request.players, seed=request.seed, stack=stack, step=step, log_folder=folder)
        if self._game:
            self._game.stop_logging()
        self._game = game

    def _check_step(self, step: object) -> None:
        if step is None:
            return
        if type(step) is not int:
            raise Refused("malformed", f"step is a whole number, not {quoted(step)}.")
        if self._game and step != (now := self._game.view().step):
            raise Refused("stale_step", f"The request is for step {quoted(step)}, and the table is at {now}.")
