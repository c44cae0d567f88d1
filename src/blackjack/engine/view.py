"""All that a player may see, and enough to draw the whole table."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from blackjack.engine.cards import Card
from blackjack.engine.events import Event
from blackjack.engine.laws import Action, Result, added_stake, may_play, most_spots, why_not_bet
from blackjack.engine.money import CHIP
from blackjack.engine.rules import Rules

Phase = Literal["between", "bet", "insurance", "play", "closed"]


class Turn(Struct, frozen=True, gc=False):
    seat: int
    hand: int


class HandView(Struct, frozen=True, gc=False):
    """`bet_cents` includes a double. `result` and `net_cents` are null until the hand is settled.

    `spot` counts from 0 within the seat. `splits` and `insured` are the spot's.
    """

    cards: tuple[Card, ...]
    total: int
    soft: bool
    bet_cents: int
    doubled: bool
    finished: bool
    result: Result | None
    net_cents: int | None
    spot: int
    splits: int
    insured: bool


class SeatView(Struct, frozen=True, gc=False):
    """`net_cents` is what the player has won at this table so far, and `rounds` how many they have bet in.

    `hands` and the insurance are those of all the seat's spots. The last and the next bet are for each spot.
    `next_spots` is 0 for a player who will sit the next round out.
    """

    name: str
    seated: bool
    money_cents: int
    chips_cents: int
    net_cents: int
    rounds: int
    hands: tuple[HandView, ...]
    insurance_cents: int
    insurance_net_cents: int | None
    last_bet_cents: int | None
    last_spots: int
    ready: bool
    next_bet_cents: int | None
    next_spots: int
    sitting_out: bool


class DealerView(Struct, frozen=True, gc=False):
    """`total` and `soft` are of the face-up cards. `checked` says that he has looked at the hole card."""

    cards: tuple[Card, ...]
    total: int
    soft: bool
    checked: bool
    stood: bool
    blackjack: bool
    bust: bool


class ShoeView(Struct, frozen=True, gc=False):
    """`unseen` counts the cards not seen since the shuffle, ace to ten-value, the hole card among them."""

    remaining: int
    size: int
    shuffle_due: bool
    ran_out: bool
    unseen: tuple[int, ...]


class MatchView(Struct, frozen=True, gc=False):
    """`places` go by seat, from 1. A player's score is `chips_cents` plus the seat's `net_cents`.

    Once it is `over`, no more bets are taken, and `start` closes the table.
    """

    rounds: int
    chips_cents: int
    places: tuple[int, ...]
    resigned: tuple[int, ...]
    over: bool


class View(Struct, frozen=True, gc=False):
    """`to_bet` lists the seats yet to bet. `former` holds players whose seat went to someone else.

    `offered` is `legal` with the doubles and splits that the wallet could pay for. In a `match`, bets are
    named between rounds, in the order of `to_bet`.
    """

    step: int
    phase: Phase
    round: int
    rules: Rules
    turn: Turn | None
    legal: tuple[Action, ...]
    offered: tuple[Action, ...]
    to_bet: tuple[int, ...]
    dealer: DealerView
    shoe: ShoeView
    seats: tuple[SeatView, ...]
    former: tuple[SeatView, ...]
    match: MatchView | None = None


class Frame(Struct, frozen=True, gc=False):
    """An event and the table just after it, for showing a deal card by card."""

    event: Event
    view: View


def with_wallet(view: View) -> View:
    """A turn as it is for a player who buys chips as they need them: the wallet counts as chips."""
    if not (view.turn and view.legal and (seat := view.seats[view.turn.seat]).money_cents):
        return view
    if seat.chips_cents >= 2 * (view.rules.max_splits + 1) * seat.hands[view.turn.hand].bet_cents:
        return view  # the chips alone pay for every split and double that could follow
    seats = list(view.seats)
    seats[view.turn.seat] = replace(seat, money_cents=0, chips_cents=seat.chips_cents + seat.money_cents)
    return replace(view, legal=view.offered, seats=tuple(seats))


def spots_kept_from(view: View, seat: int) -> int:
    """The spots that the other players have, or have a right to, in the round that is being bet on."""
    return sum(
        (len(each.hands) or (not each.sitting_out) if view.phase == "bet" else each.next_spots)
        for at, each in enumerate(view.seats)
        if each.seated and at != seat
    )


def usual_bet(view: View, number: int) -> tuple[int, int]:
    """The cents and spots of a seat's last bet, giving up spots before size where it must.

    All of a player's chips are never suggested: the minimum is, as it is at first.
    """
    seat = view.seats[number]
    cents = seat.last_bet_cents or 0
    if not 0 < cents <= seat.chips_cents - CHIP:
        cents = view.rules.min_bet * CHIP
    # After someone joins, the others may have named all seven spots, but one is every player's right.
    spots = max(min(seat.last_spots, most_spots(spots_kept_from(view, number))), 1)
    while spots > 1 and why_not_bet(view.rules, cents, seat.chips_cents - CHIP, spots):
        spots -= 1
    return cents, spots


def can_buy_in(view: View, number: int) -> bool:
    """Whether a seat's chips and wallet together cover a bet."""
    seat = view.seats[number]
    return may_play(view.rules, seat.chips_cents + seat.money_cents)


def chips_to_buy(view: View) -> dict[Action, int]:
    """The cents that each action would buy, where it is offered but not legal."""
    if not view.turn:
        return {}
    seat = view.seats[view.turn.seat]
    bet = seat.hands[view.turn.hand].bet_cents
    return {
        each: added_stake(each, bet) - seat.chips_cents for each in view.offered if each not in view.legal
    }


def rounds_left(view: View) -> int | None:
    """Of a match, with the round that is being bet on or played: 1 in the last round."""
    return view.match.rounds - view.round + (view.phase not in ("between", "closed")) if view.match else None


def at_stake(seat: SeatView) -> int:
    """The stakes on the hands that are not yet settled."""
    return sum(hand.bet_cents for hand in seat.hands if hand.result is None)


def worth(seat: SeatView) -> int:
    """Money and chips, with the stakes that are still open."""
    insurance = seat.insurance_cents if seat.insurance_net_cents is None else 0
    return seat.money_cents + seat.chips_cents + at_stake(seat) + insurance
