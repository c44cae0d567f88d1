"""What the WebSocket adds to the protocol: seats that are held by a token, and pushes."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from blackjack.engine import Event, View
from blackjack.protocol.messages import BaseReply, BaseRequest


class Claim(BaseRequest, frozen=True, tag="claim"):
    """WebSocket only: takes back the seat that `join` gave this token for, or acts as the host."""

    token: str


class Hint(BaseRequest, frozen=True, tag="hint"):
    """WebSocket only, on the client's own turn: the coach's advice in words."""


class SeatReply(BaseReply, kw_only=True):
    """To `join` and `claim`. `token` is secret, and comes only from `join`. A host may have no seat."""

    ok: bool = True
    seat: int | None
    host: bool
    token: str | UnsetType = UNSET
    events: tuple[Event, ...]
    view: View


class HintReply(BaseReply, kw_only=True):
    ok: bool = True
    text: list[str]


class Clock(Struct):
    """When it runs out, the `seats` stand, decline insurance or sit the round out."""

    seats: list[int]
    seconds_left: float
    seconds: float


class About(Struct):
    protocol: int
    title: str
    rules: list[tuple[str, str]]
    hints: bool
    usual_money_cents: int
    usual_buy_in_cents: int


class Push(Struct, kw_only=True):
    """Sent to every client on connecting and after each change. It has no `ok`, as it answers nothing.

    `account` tells the events in words, `prompt` puts the decision in turn, and `away` lists seats that are
    not waited for. `about` comes with the first push and with a new table, which voids all seats.
    """

    push: Literal["table"] = "table"
    events: list[Event]
    account: list[str]
    prompt: str
    clock: Clock | None
    away: list[int]
    about: About | UnsetType = UNSET
    view: View


SocketRequest = Claim | Hint
SocketReply = SeatReply | HintReply
