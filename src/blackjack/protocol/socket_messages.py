"""What the WebSocket adds to the protocol: seats that are held by a token, and pushes."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from blackjack.engine import Action, DealerView, Event, HandView, Result, View
from blackjack.protocol.messages import BaseReply, BaseRequest

Departure = Literal["left", "put_out", "removed"]
HeldBy = Literal["token", "name", "nobody", "bot"]
_OwnToken = Annotated[str, Meta(min_length=16, max_length=200)]


class TakeSeat(BaseRequest, frozen=True, tag="join"):
    """`join` over the WebSocket. A client that makes up its own random `token` can lose the reply safely.

    A player who comes back has the money that they left with, or `money_cents` if that is more.
    """

    name: str
    money_cents: int
    token: _OwnToken | None = None


class Recover(BaseRequest, frozen=True, tag="recover"):
    """WebSocket only: trades a code from the host for a new token, and voids the player's old one."""

    name: str
    code: str
    token: _OwnToken | None = None


class Claim(BaseRequest, frozen=True, tag="claim"):
    """WebSocket only: takes back the seat that `join` gave this token for, or acts as the host."""

    token: str


class Hint(BaseRequest, frozen=True, tag="hint"):
    """WebSocket only, on the client's own turn: the coach's advice in words."""


class ReadAmount(BaseRequest, frozen=True, tag="amount"):
    """WebSocket only: reads money as a player typed it, such as "$1,000" or "7.50"."""

    text: str


class ListSeats(BaseRequest, frozen=True, tag="seats"):
    """The host only: lists everyone who has had a seat."""


class IssueCode(BaseRequest, frozen=True, tag="code"):
    """The host only: makes a one-time code for a player who has lost their token."""

    name: str


class Remove(BaseRequest, frozen=True, tag="remove"):
    """The host only: cashes a player out, at once or when the round ends. They keep their money and token."""

    name: str


class Standing(Struct, kw_only=True):
    """Someone who has a `seat`, or had one until their `departure`. `money_cents` is wallet and chips.

    `net_cents` is the running total. The view's leaves out `earlier_net_cents`, from before the table last
    closed. `held_by` is `name` for a reserved seat, and `nobody` where only a code will open it.
    `can_go_on` says that the money covers a bet.
    """

    name: str
    seat: int | None
    departure: Departure | None
    money_cents: int
    can_go_on: bool
    net_cents: int
    earlier_net_cents: int
    held_by: HeldBy


class SeatReply(BaseReply, kw_only=True):
    """To `join`, `recover` and `claim`. `token` is secret, and does not come from `claim`.

    `seat` is null for a player who has left, and `you` too for a host who does not play.
    """

    ok: bool = True
    seat: int | None
    you: Standing | None
    host: bool
    token: str | UnsetType = UNSET
    events: tuple[Event, ...]
    view: View


class SeatsReply(BaseReply, kw_only=True):
    """To `seats` and `remove`. `connected` have the table open now, and `leaving` go when the round ends."""

    ok: bool = True
    players: list[Standing]
    connected: list[str]
    leaving: list[str]


class CodeReply(BaseReply, kw_only=True):
    ok: bool = True
    name: str
    code: str
    seconds: int


class HintReply(BaseReply, kw_only=True):
    ok: bool = True
    text: list[str]


class AmountReply(BaseReply, kw_only=True):
    ok: bool = True
    cents: int


class BetLimits(Struct, gc=False):
    """What a seat may bet on each spot. `most_cents` is for one spot, two and so on, as far as the chips go.

    The other players leave room for `most_spots`. `can_go_on` says that chips and wallet cover a bet.
    """

    seat: int
    least_cents: int
    most_cents: list[int]
    most_spots: int
    usual_cents: int
    usual_spots: int
    can_go_on: bool


class SeatHands(Struct, gc=False):
    seat: int
    chips_cents: int
    hands: tuple[HandView, ...]


class DealStep(Struct, gc=False):
    """The table as a card is shown: what has changed since the last step, or the last push's view.

    `event` is the place of the card's event in the push's `events`.
    """

    event: int
    seats: list[SeatHands]
    dealer: DealerView | UnsetType = UNSET


class Clock(Struct):
    """When it runs out, the `seats` sit the round out, or decline insurance and stand on all their spots."""

    seats: list[int]
    seconds_left: float
    seconds: float


class About(Struct):
    protocol: int
    title: str
    rules: list[tuple[str, str]]
    results: dict[Result, str]
    hints: bool
    usual_money_cents: int
    usual_buy_in_cents: int


class Push(Struct, kw_only=True):
    """Sent to every client on connecting and after each change. It has no `ok`, as it answers nothing.

    `account` tells the events in words, `prompt` puts the decision in turn, and `away` lists seats that are
    not waited for. `about` comes with the first push, and whenever the client should claim its seat again.
    `warning` is to be shown for as long as it is not empty. `limits` has an entry for each player who may
    bet now, and `buys` the cents that each action would buy which is `offered` but not `legal`.
    `standings` puts a match's places and the rounds left in words.
    """

    push: Literal["table"] = "table"
    events: list[Event]
    dealing: list[DealStep]
    account: list[str]
    prompt: str
    standings: str
    limits: list[BetLimits]
    buys: dict[Action, int]
    clock: Clock | None
    away: list[int]
    warning: str
    about: About | UnsetType = UNSET
    view: View


HostRequest = ListSeats | IssueCode | Remove
SocketRequest = TakeSeat | Recover | Claim | Hint | ReadAmount | HostRequest
SocketReply = SeatReply | SeatsReply | CodeReply | HintReply | AmountReply
