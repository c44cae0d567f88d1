"""What happens at a table. Every event may be shown to every player."""

from typing import Literal

from msgspec import Struct

from blackjack.engine.cards import Card
from blackjack.engine.laws import Action, Result


class _Event(Struct, frozen=True, tag_field="event", gc=False):
    pass


class Joined(_Event, frozen=True, tag="joined"):
    seat: int
    name: str
    money_cents: int


class Bought(_Event, frozen=True, tag="bought"):
    seat: int
    cents: int


class Cashed(_Event, frozen=True, tag="cashed"):
    seat: int
    cents: int


class Left(_Event, frozen=True, tag="left"):
    """A player left, or was put out for having fewer chips than the minimum bet."""

    seat: int
    put_out: bool
    cashed_cents: int


class Readied(_Event, frozen=True, tag="readied"):
    """`spots` is 0 for a player who will sit the round out."""

    seat: int
    cents: int | None
    spots: int = 1


class TakenBack(_Event, frozen=True, tag="taken_back"):
    seat: int


class RoundStarted(_Event, frozen=True, tag="round_started"):
    round: int


class Shuffled(_Event, frozen=True, tag="shuffled"):
    """The whole shoe was shuffled or, where it ran out in a round, the discards or a new deck."""

    source: Literal["shoe", "discards", "new_deck"]
    cards: int


class BetPlaced(_Event, frozen=True, tag="bet_placed"):
    """`cents` is on each of the spots."""

    seat: int
    cents: int
    spots: int = 1


class SatOut(_Event, frozen=True, tag="sat_out"):
    seat: int


class CardDealt(_Event, frozen=True, tag="card_dealt"):
    seat: int
    hand: int
    card: Card


class DealerCard(_Event, frozen=True, tag="dealer_card"):
    """The dealer took a card. The hole card is "??"."""

    card: Card


class InsuranceAnswered(_Event, frozen=True, tag="insurance_answered"):
    """`cents` is the stake, or 0 where insurance was declined."""

    seat: int
    cents: int
    spot: int = 0


class DealerChecked(_Event, frozen=True, tag="dealer_checked"):
    """The dealer looked at the hole card."""

    blackjack: bool


class HoleCardShown(_Event, frozen=True, tag="hole_card_shown"):
    card: Card


class InsuranceSettled(_Event, frozen=True, tag="insurance_settled"):
    """For all of the seat's spots."""

    seat: int
    net_cents: int


class Acted(_Event, frozen=True, tag="acted"):
    """After a split the hand's second card is the first of hand + 1. `automatic` marks a forced stand."""

    seat: int
    hand: int
    action: Action
    automatic: bool = False


class DealerStood(_Event, frozen=True, tag="dealer_stood"):
    """`total` is null where he stands between passes with the hole card hidden."""

    total: int | None


class DealerBust(_Event, frozen=True, tag="dealer_bust"):
    total: int


class DealerBlackjack(_Event, frozen=True, tag="dealer_blackjack"):
    pass


class HandSettled(_Event, frozen=True, tag="hand_settled"):
    """The seat got back `bet_cents` + `net_cents`."""

    seat: int
    hand: int
    result: Result
    bet_cents: int
    net_cents: int


class StakeReturned(_Event, frozen=True, tag="stake_returned"):
    """The dealer's blackjack takes original bets only, so a settled hand gets back what was added to them."""

    seat: int
    hand: int
    cents: int


class RoundEnded(_Event, frozen=True, tag="round_ended"):
    round: int


class MatchEnded(_Event, frozen=True, tag="match_ended"):
    """`winners` has the names of all who share the first place."""

    winners: tuple[str, ...]


class TableClosed(_Event, frozen=True, tag="table_closed"):
    pass


Event = (
    Joined
    | Bought
    | Cashed
    | Left
    | Readied
    | TakenBack
    | RoundStarted
    | Shuffled
    | BetPlaced
    | SatOut
    | CardDealt
    | DealerCard
    | InsuranceAnswered
    | DealerChecked
    | HoleCardShown
    | InsuranceSettled
    | Acted
    | DealerStood
    | DealerBust
    | DealerBlackjack
    | HandSettled
    | StakeReturned
    | RoundEnded
    | MatchEnded
    | TableClosed
)

CARDS_SHOWN = (CardDealt, DealerCard, HoleCardShown)
