"""What can be asked of a table. Seats count from 0, and amounts are integer cents."""

from msgspec import Struct

from blackjack.engine.laws import Action


class _Command(Struct, frozen=True, tag_field="op", forbid_unknown_fields=True, gc=False):
    pass


class Join(_Command, frozen=True, tag="join"):
    """Between rounds: a new player sits down, or one who left comes back."""

    name: str
    money_cents: int


class Buy(_Command, frozen=True, tag="buy"):
    """Between rounds, or on the seat's turn in play: turn money into chips."""

    seat: int
    cents: int


class Cash(_Command, frozen=True, tag="cash"):
    """Between rounds: turn chips into money."""

    seat: int
    cents: int


class Leave(_Command, frozen=True, tag="leave"):
    """Between rounds: cash all chips and go. The last player to leave closes the table.

    To leave a match is to resign it.
    """

    seat: int


class Close(_Command, frozen=True, tag="close"):
    """Between rounds: everyone leaves. A match ends where it stands, and nobody has resigned."""


class Ready(_Command, frozen=True, tag="ready"):
    """Between rounds, and optional: say that the seat plays on. `cents` is bet when the round starts.

    In a match this is how every bet is made: in turn, on one spot, and for all to see.
    """

    seat: int
    cents: int | None = None
    spots: int = 1


class TakeBack(_Command, frozen=True, tag="take_back"):
    """Between rounds: undo `ready` or `sit_out`. In a match, only until the next player has bet."""

    seat: int


class Start(_Command, frozen=True, tag="start"):
    """Between rounds: put out those who cannot pay the minimum, shuffle if it is time, and take bets."""


class Bet(_Command, frozen=True, tag="bet"):
    """Once for each seated player, in any order. The last bet starts the deal. Each spot gets `cents`."""

    seat: int
    cents: int
    spots: int = 1


class SitOut(_Command, frozen=True, tag="sit_out"):
    """In place of a bet, or of `ready`: keep the seat and skip one round."""

    seat: int


class Insure(_Command, frozen=True, tag="insure"):
    """On the seat's turn: take or decline insurance for the spot in turn."""

    seat: int
    take: bool


class Act(_Command, frozen=True, tag="act"):
    """On the seat's turn: play the hand in turn.

    With `buy`, any action in the view's `offered` is allowed, and buys the chips that it lacks. The spot's
    next turn then counts the wallet too, so that a further split is not passed over.
    """

    seat: int
    action: Action
    buy: bool = False


Command = Join | Buy | Cash | Leave | Close | Ready | TakeBack | Start | Bet | SitOut | Insure | Act
