"""One table and its clients: who may ask for what, and telling everyone what came of it."""

import asyncio
import sys
from collections.abc import Callable
from functools import partial
from typing import Final

import msgspec
from msgspec import UNSET

from blackjack.background import in_background
from blackjack.console.decisions import decision_question
from blackjack.console.narration import narrate
from blackjack.engine import (
    Act,
    Bet,
    Command,
    Frame,
    Insure,
    Join,
    Leave,
    Ready,
    Refused,
    SitOut,
    Start,
    View,
)
from blackjack.engine.money import MAX_MONEY
from blackjack.engine.players import check_name, name_key
from blackjack.game import Game, usual_money
from blackjack.protocol.handler import Handler, refusal_reply
from blackjack.protocol.messages import Analyze, BaseReply, Edge, GetView, OddsRequest, Open, Request
from blackjack.protocol.parsing import by_op
from blackjack.protocol.socket_messages import About, Claim, Hint, HintReply, Push, SeatReply, SocketRequest
from blackjack.rulebook import words
from blackjack.strategies.bots import usual_buy_in
from blackjack.web.clients import GARBAGE_COSTS, PLAY_EARNS, Client
from blackjack.web.croupier import Croupier
from blackjack.web.keys import Keys, digest, new_secret

_REQUESTS: Final = by_op(Request | SocketRequest)
_MOST_PLAYERS: Final = 100  # over a table's life; the view lists them all


class Room:
    def __init__(
        self, handler: Handler, keys: Keys, next_game: Callable[[int], Game], hints: bool, away_after: float
    ) -> None:
        """`next_game` gives a table like the host's first, from a step, for when everyone has left."""
        self.clients: set[Client] = set()
        self.host_token = new_secret()
        self._handler, self._keys, self._next_game, self._hints = handler, keys, next_game, hints
        self._croupier = Croupier(handler, away_after, self._announce)
        self._frames: list[Frame] = []
        self._is_new = False
        # Hints have a turn of their own, so that they never wait behind an edge.
        self._odds_turns = {True: asyncio.Lock(), False: asyncio.Lock()}
        self._tasks: set[asyncio.Task[None]] = set()
        handler.listener = self._frames.extend

    def enter(self, client: Client) -> None:
        self.clients.add(client)
        self._croupier.advance()
        client.send(self._push([], about=True))

    def receive(self, client: Client, message: bytes) -> None:
        client.spend(1)
        if client.dropped.done():
            return None
        request_id, request = self._handler.read(message, _REQUESTS)
        try:
            if isinstance(request, Refused):
                raise request
            if isinstance(request, OddsRequest | Hint):
                return self._work_out(client, request_id, request)
            reply = self._carry_out(client, request)
        except Refused as refusal:
            reply = refusal_reply(refusal)
            if refusal.code in ("malformed", "too_large", "bad_token"):
                client.spend(GARBAGE_COSTS, "Too many bad requests.")
        reply.id = request_id
        self._announce()
        return client.send(reply)

    def _carry_out(self, client: Client, request: Open | GetView | Claim | Command) -> BaseReply:
        token: str | None = None
        match request:
            case GetView():
                return self._handler.carry_out(request)
            case Open():
                if not client.is_host:
                    raise _forbidden("Only the host opens a table.")
                reply = self._handler.carry_out(request)
                self._start_afresh()
                return reply
            case Claim():
                self._claim(client, request.token)
            case Join():
                token = self._join(client, request)
            case _:
                self._play(client, request)
        self._croupier.advance()
        happened, view = tuple(frame.event for frame in self._frames), self._handler.game.view()
        if isinstance(request, Claim | Join):
            return SeatReply(
                seat=self._seat_of(client),
                host=client.is_host,
                token=token or UNSET,
                events=happened,
                view=view,
            )
        return self._handler.table_reply(happened)

    def _play(self, client: Client, command: Command) -> None:
        seat, view = self._seat_of(client), self._handler.game.view()
        if not (client.is_host and isinstance(command, Leave)):
            if seat is None:
                raise _forbidden("Join the table, or claim your seat, first.")
            if isinstance(command, Start):
                # One player cannot start for all. The round starts when everyone is ready.
                command = Ready(seat, view.seats[seat].next_bet_cents)
            if isinstance(command, Join) or command.seat != seat:
                raise _forbidden(f"You can act only for your own seat, which is {seat}.")
            self._croupier.away.discard(view.seats[seat].name)
        self._handler.carry_out(command)
        if isinstance(command, Bet | SitOut | Insure | Act):
            client.spend(-PLAY_EARNS)

    def _join(self, client: Client, request: Join) -> str:
        """A seat that was set up by name, and has no token yet, goes to the first to ask for that name."""
        if self._seat_of(client) is not None:
            raise _forbidden("You have a seat already.")
        name = check_name(request.name, self._handler.game.bots)
        if (view := self._handler.game.view()).phase == "closed":
            self._handler.replace_game(self._next_game(view.step + 1))
            self._start_afresh()
            name, view = check_name(name, self._handler.game.bots), self._handler.game.view()
        seated = {seat.name for seat in view.seats if seat.seated}
        self._keys.seats = {token: holder for token, holder in self._keys.seats.items() if holder in seated}
        free = [each for each in seated - set(self._keys.seats.values()) if name_key(each) == name_key(name)]
        if not free:
            if len(view.former) >= _MOST_PLAYERS:
                raise Refused("table_full", f"{_MOST_PLAYERS} players have left this table. Open a new one.")
            self._handler.carry_out(request)
        token = self._keys.issue(free[0] if free else name)
        self._claim(client, token)
        self._save_keys()
        return token

    def _claim(self, client: Client, token: str) -> None:
        if digest(token) == digest(self.host_token):
            client.is_host = True
            return
        if self._seat_for(digest(token)) is None:
            raise Refused("bad_token", "That token holds no seat at this table. Join again.")
        client.token = digest(token)
        if (name := self._keys.seats[client.token]) in self._croupier.away:
            self._croupier.away.discard(name)
            self._croupier.advance()
            self._announce(f"{name} is back.")

    def _seat_of(self, client: Client) -> int | None:
        return self._seat_for(client.token)

    def _seat_for(self, token_digest: str) -> int | None:
        name = self._keys.seats.get(token_digest)
        return next(
            (
                at
                for at, seat in enumerate(self._handler.game.view().seats)
                if seat.seated and seat.name == name
            ),
            None,
        )

    def _start_afresh(self) -> None:
        self._keys.seats.clear()
        self._croupier.away.clear()
        self._is_new = True
        self._save_keys()
        self._croupier.advance()

    def _save_keys(self) -> None:
        try:
            self._keys.save(self._handler.game.log_path)
        except OSError as error:
            print(f"blackjack: seats will not outlast this server: {error}", file=sys.stderr)

    def _work_out(self, client: Client, request_id: object, request: OddsRequest | Hint) -> None:
        """Off the table's thread, and one at a time. The reply comes when it is ready."""
        view, for_a_turn = self._handler.game.view(), not isinstance(request, Analyze | Edge)
        if not (self._hints or client.is_host):
            raise _forbidden("The host has not allowed hints.")
        if for_a_turn and not (view.turn and view.turn.seat == self._seat_of(client)):
            raise Refused("not_your_turn", "Advice is for your own turn.")
        if client.thinking:
            raise Refused("busy", "Wait for the answer to your last request for odds.")

        async def answer() -> None:
            async with self._odds_turns[for_a_turn]:
                if client in self.clients:
                    reply = await in_background(partial(_odds, request, view))
                    reply.id, client.thinking = request_id, False
                    client.send(reply)

        client.thinking = True
        self._tasks.add(task := asyncio.create_task(answer()))
        task.add_done_callback(self._tasks.discard)

    def _announce(self, *notices: str) -> None:
        if problem := self._handler.take_log_problem():
            notices += ("The log cannot be written, so from here the game is not saved.",)
            print(f"blackjack: {problem} The game goes on without a log.", file=sys.stderr)
        if self._frames or notices or self._is_new:
            text = msgspec.json.encode(self._push(self._frames, self._is_new, notices)).decode()
            self._frames.clear()
            self._is_new = False
            for client in self.clients:
                client.send(text)

    def _push(self, frames: list[Frame], about: bool, notices: tuple[str, ...] = ()) -> Push:
        view = self._handler.game.view()
        return Push(
            events=[frame.event for frame in frames],
            account=[*notices, *(said.text for frame in frames if (said := narrate(frame)))],
            prompt=decision_question(view, "symbols").text if view.turn else "",
            clock=self._croupier.clock(view),
            away=[
                at for at, seat in enumerate(view.seats) if seat.seated and seat.name in self._croupier.away
            ],
            about=_about(view, self._hints) if about else UNSET,
            view=view,
        )


def _about(view: View, hints: bool) -> About:
    rules = view.rules
    return About(
        " · ".join(words.headline(rules)),
        words.describe(rules),
        hints,
        usual_money(rules),
        usual_buy_in(rules, MAX_MONEY),
    )


def _odds(request: OddsRequest | Hint, view: View) -> BaseReply:
    from blackjack.console.coach import advice  # these load Numba
    from blackjack.protocol.analysis import answer_odds

    try:
        return (
            HintReply(text=[said.text for said in advice(view)])
            if isinstance(request, Hint)
            else answer_odds(request, view)
        )
    except Refused as refusal:
        return refusal_reply(refusal)


def _forbidden(message: str) -> Refused:
    return Refused("forbidden", message)
