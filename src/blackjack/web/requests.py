"""Who may ask a served table for what, and the answers."""

from typing import Final

from msgspec import UNSET

from blackjack.engine import (
    Act,
    Bet,
    Close,
    Command,
    Insure,
    Join,
    Leave,
    Ready,
    Refused,
    SitOut,
    Start,
    TakeBack,
)
from blackjack.engine.money import parse_money
from blackjack.protocol.handler import Asked, LogLost, refusal_reply
from blackjack.protocol.messages import BaseReply, GetView, OddsRequest, Open, Request
from blackjack.protocol.parsing import by_op
from blackjack.protocol.socket_messages import (
    AmountReply,
    Claim,
    CodeReply,
    ComeBack,
    Hint,
    HostRequest,
    IssueCode,
    Ping,
    PingReply,
    ReadAmount,
    Recover,
    Remove,
    SeatReply,
    SeatsReply,
    SocketRequest,
    Summarise,
    TakeSeat,
)
from blackjack.web.clients import GARBAGE_COSTS, PLAY_EARNS, Client
from blackjack.web.room import Room
from blackjack.web.tokens import digest

_REQUESTS: Final = by_op(Request) | by_op(SocketRequest)


def answer_client(room: Room, client: Client, message: bytes) -> None:
    client.spend(1)
    if client.dropped.done():
        return
    asked = room.handler.read(message, _REQUESTS)
    reply = None
    with room.changing():
        try:
            reply = _answer(room, client, asked)
        except LogLost:
            raise
        except Refused as refusal:
            reply = refusal_reply(refusal)
            if refusal.code in ("malformed", "too_large", "bad_token", "bad_code"):
                client.spend(GARBAGE_COSTS, "Too many bad requests.")
    if reply:
        reply.id = asked.id
        client.send(reply)


def answer_terminal(room: Room, request: HostRequest) -> CodeReply | SeatsReply:
    if not room.lost:
        with room.changing():
            return _answer_host(room, request)
    raise Refused("no_table", "The table has stopped.")


def _answer(room: Room, client: Client, asked: Asked) -> BaseReply | None:
    request: Request | SocketRequest | Refused = asked.request
    if isinstance(request, Refused):
        raise request
    if isinstance(request, Ping):
        return PingReply(pong=True)
    if asked.repeated and not isinstance(request, TakeSeat):
        return room.handler.repeat_reply()
    if isinstance(request, Summarise):
        if not (me := room.owners.held_with(client.token)):
            raise _forbidden("Join the table, or claim your seat, first.")
        room.adviser.summarise(client, asked.id, me.name, room.owners.logs())
        return None
    if isinstance(request, OddsRequest | Hint):
        if not (room.hints or client.is_host):
            raise _forbidden("The host has not allowed hints.")
        view = room.handler.game.view()
        room.adviser.advise(client, room.owners.seat_of(client.token, view), asked.id, request, view)
        return None
    if isinstance(request, Open | HostRequest) and not client.is_host:
        raise _forbidden("Only the host may do that.")
    if isinstance(request, HostRequest):
        return _answer_host(room, request)
    if isinstance(request, Open):
        return room.open(request)
    if isinstance(request, TakeSeat | Recover | Claim):
        return _let_in(room, client, request, asked)
    if isinstance(request, ReadAmount):
        return AmountReply(cents=parse_money(request.text))
    if isinstance(request, GetView):
        return room.handler.carry_out(request)
    _play(room, client, request, asked.key)
    room.runner.advance()
    return room.handler.table_reply(room.announcer.events())


def _answer_host(room: Room, request: HostRequest) -> CodeReply | SeatsReply:
    if isinstance(request, IssueCode):
        return room.sign_in.issue_code(request.name)
    if isinstance(request, Remove):
        if (player := room.sign_in.find(request.name)).seat is None:
            raise Refused("bad_seat", f"{player.name} has left the table already.")
        room.runner.leaving.add(player.name)
        room.announcer.notices.append(f"The host removes {player.name}.")
        room.runner.advance()
    return room.standings()


def _let_in(room: Room, client: Client, request: TakeSeat | Recover | Claim, asked: Asked) -> SeatReply:
    held_with = room.owners.held_with
    if isinstance(request, TakeSeat):
        # A late copy must not seat a player again who has left since.
        is_late = asked.repeated and held_with(token := request.token or client.token)
        client.token = token if is_late else room.sign_in.join(client, request, asked.key)
    elif isinstance(request, Recover):
        before = [each for each in room.clients - {client} if held_with(each.token)]
        client.token = room.sign_in.recover(request)
        for each in before:
            if held_with(each.token) is None:
                room.announcer.greet(each)  # which makes it claim again, and so find out
    elif digest(request.token) == digest(room.host_token):
        client.is_host = True
    elif held_with(request.token):
        client.token = request.token
    else:
        raise Refused("bad_token", "That token holds no seat at this table.")
    if (me := held_with(client.token)) and room.owners.absence(me.name) == "not_here":
        _come_back(room, me.name)
    room.runner.advance()
    me = held_with(client.token)
    return SeatReply(
        seat=me.seat if me else None,
        you=me,
        host=client.is_host,
        token=UNSET if isinstance(request, Claim) else client.token,
        events=room.announcer.events(),
        view=room.handler.game.view(),
    )


def _play(room: Room, client: Client, command: Command | ComeBack, key: str) -> None:
    view = room.handler.game.view()
    seat = room.owners.seat_of(client.token, view)
    if client.is_host and isinstance(command, Leave) and command.seat != seat:
        room.handler.do(command)
        room.owners.note_departure(view.seats[command.seat].name, "removed")
        return
    if isinstance(command, Close):
        if not client.is_host:
            raise _forbidden("Only the host may do that.")
        room.handler.do(command)
        return
    if seat is None:
        raise _forbidden("Join the table, or claim your seat, first.")
    me = view.seats[seat]
    if isinstance(command, ComeBack):
        _come_back(room, me.name)
        return
    if isinstance(command, Start):
        # One player cannot start for all. The round starts when everyone is ready.
        if me.ready:
            return  # and the bet that they named stands
        command = Ready(seat)
    if isinstance(command, Join) or command.seat != seat:
        raise _forbidden(f"You can act only for your own seat, which is {seat}.")
    if isinstance(command, SitOut) and view.phase == "between" and not view.match:
        if me.ready:
            room.handler.do(TakeBack(seat), key=key)
        elif key:  # a late copy must not take back a bet that has been made since
            room.handler.game.keys.append(key)
        room.owners.note_absence(me.name, "sits_out")
        room.announcer.notices.append(f"{me.name} sits out.")
        return
    room.handler.do(command, key=key)
    if isinstance(command, Ready | Bet | Insure | Act):
        room.owners.note_absence(me.name, None)
    if isinstance(command, Bet | SitOut | Insure | Act):
        client.spend(-PLAY_EARNS)


def _come_back(room: Room, name: str) -> None:
    if room.owners.absence(name):
        room.owners.note_absence(name, None)
        room.announcer.notices.append(f"{name} is here.")


def _forbidden(message: str) -> Refused:
    return Refused("forbidden", message)
