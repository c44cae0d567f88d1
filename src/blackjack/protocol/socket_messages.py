"""What the WebSocket adds to the protocol: seats that are held by a token, and pushes."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from blackjack.engine import Action, DealerView, Event, HandView, Result, Turn, View
from blackjack.protocol.messages import BaseReply, BaseRequest

Departure = Literal["left", "put_out", "removed"]
Absence = Literal["sits_out", "timed_out", "not_here"]
HeldBy = Literal["token", "name", "nobody", "bot"]
_OwnToken = Annotated[str, Meta(min_length=16, max_length=200)]


class TakeSeat(BaseRequest, frozen=True, tag="join"):
    """`join` over the WebSocket. A client that makes up its own random `token` can lose the reply safely.

    A player who comes back has the money that they left with, or `money_cents` if that is more.
    `buy_in` also buys the usual chips.
    """

    name: str
    money_cents: int
    token: _OwnToken | None = None
    buy_in: bool = False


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


class Ping(BaseRequest, frozen=True, tag="ping"):
    """WebSocket only: asks for nothing but a reply, as browsers hide the WebSocket's own pings."""


class ComeBack(BaseRequest, frozen=True, tag="back"):
    """WebSocket only: a player who is away is to be waited for again."""


class Summarise(BaseRequest, frozen=True, tag="summary"):
    """WebSocket only: how well the client's player has played at this table, in words."""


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


class PingReply(BaseReply, kw_only=True):
    """`pong` is there to tell it from other replies."""

    ok: bool = True
    pong: bool


class HintReply(BaseReply, kw_only=True):
    """To `hint` and `summary`."""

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
    """When it runs out, the `seats` sit the round out, or decline insurance and stand on all their spots.

    Each has a whole clock, with `each_left` on it. `seconds_left` is the least of those.
    """

    seats: list[int]
    each_left: list[float]
    seconds_left: float
    seconds: float


class Place(Struct, gc=False):
    """`cents` are the chips in a match, and otherwise the running total."""

    name: str
    place: int
    cents: int
    resigned: bool = False


class RaceLine(Struct):
    """A player's winnings after each of those rounds."""

    name: str
    rounds: list[float]
    cents: list[float]


class Ending(Struct):
    """Of a table that has closed."""

    verdict: str
    moments: list[str]
    race: list[RaceLine]


class About(Struct):
    protocol: int
    title: str
    rules: list[tuple[str, str]]
    results: dict[Result, str]
    hints: bool
    usual_money_cents: int
    usual_buy_in_cents: int
    recent: list[str]  # the account so far


class Push(Struct, kw_only=True):
    """Sent to every client on connecting and after each change. It has no `ok`, as it answers nothing.

    `account` tells the events in words, `prompt` puts the decision in turn, and `away` lists seats that are
    not waited for. `about` comes with the first push, and whenever the client should claim its seat again.
    `warning` is to be shown for as long as it is not empty. `limits` has an entry for each player who may
    bet now, and `buys` the cents that each action would buy which is `offered` but not `legal`.
    `spoken` is the account with cards in words, `stage` says how much of a match is left, `timed_out` are
    those of `away` whose clock ran out, and `waiting` the hands that have won but for the dealer's blackjack.
    `removed` are the seats that the host has removed, which go when the round ends.
    """

    push: Literal["table"] = "table"
    events: list[Event]
    dealing: list[DealStep]
    account: list[str]
    spoken: list[str]
    prompt: str
    stage: str
    standings: list[Place]
    ending: Ending | None
    waiting: list[Turn]
    limits: list[BetLimits]
    buys: dict[Action, int]
    clock: Clock | None
    away: list[int]
    timed_out: list[int]
    removed: list[int]
    warning: str
    about: About | UnsetType = UNSET
    view: View


HostRequest = ListSeats | IssueCode | Remove
SocketRequest = TakeSeat | Recover | Claim | Hint | Ping | ComeBack | Summarise | ReadAmount | HostRequest
SocketReply = SeatReply | SeatsReply | CodeReply | PingReply | HintReply | AmountReply
