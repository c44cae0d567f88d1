"""What a player knows at a decision, and how it is read from a view."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Final, NamedTuple

from blackjack.engine import Action, Refused, Rules, View, laws
from blackjack.engine.cards import TEN, VALUE, full_shoe
from blackjack.engine.laws import BEST_TOTAL, add_card

VALUES: Final = range(1, TEN + 1)
# Sets of values that the hole card can have are bit masks. Bit 0 stands for a hole card that is face up.
SHOWN: Final = 1
ANY_CARD: Final = sum(1 << value for value in VALUES)
MANY_BETS: Final = 99  # more than a round can use

Drawing = frozenset[tuple[int, bool]]
"""The totals, each soft or not, on which the dealer draws. They are all that his play depends on."""

Counts = tuple[float, ...]
"""Cards by value, ace to ten. They are fractions only in the average shoe for a count."""


class KnownDealer(NamedTuple):
    """The dealer's face-up total, and what his hidden card can be.

    A second card that is yet to be dealt is as good as a hidden one that can be anything.
    """

    total: int
    soft: bool
    holes: int
    blackjack_hole: int = 0  # the value that would make a blackjack that he has not checked for
    stood: bool = False

    def possible(self) -> list[int]:
        return [value for value in range(TEN + 1) if self.holes >> value & 1]

    def keeping(self, values: Iterable[int]) -> "KnownDealer":
        return self._replace(holes=sum(1 << value for value in values))

    def yet_to_act(self, face_up: int) -> bool:
        return not self.stood and face_up == 1 + (self.holes == SHOWN)

    def with_hole(self, value: int) -> tuple[int, bool]:
        return add_card(self.total, self.soft, value)


@cache
def blackjack_hole(upcard: int) -> int:
    """The value that makes blackjack with an upcard, or 0."""
    return next((hole for hole in VALUES if laws.is_blackjack(laws.hand_total((upcard, hole))[0], 2)), 0)


def dealer_showing(rules: Rules, upcard: int, hole: int | None = None) -> KnownDealer:
    """The dealer as play begins: after his check, if he makes one."""
    if hole:
        return KnownDealer(*laws.hand_total((upcard, hole)), SHOWN)
    total, soft = laws.hand_total((upcard,))
    if laws.dealer_checks(rules, upcard):
        return KnownDealer(total, soft, ANY_CARD & ~(1 << blackjack_hole(upcard)))
    return KnownDealer(total, soft, ANY_CARD, blackjack_hole(upcard))


@lru_cache(maxsize=256)
def drawing_totals(rules: Rules) -> Drawing:
    totals = ((total, soft) for total in range(BEST_TOTAL) for soft in (False, True))
    return frozenset(total for total in totals if laws.dealer_draws(rules, *total))


@lru_cache(maxsize=4096)
def _holes_that_end(drawing: Drawing, total: int, soft: bool) -> tuple[int, int]:
    """Under that face-up total: the hole cards with which he draws no more, and those that bust him."""
    totals = {1 << hole: add_card(total, soft, hole) for hole in range(TEN + 1)}
    return (
        sum(hole for hole, each in totals.items() if each not in drawing),
        sum(hole for hole, each in totals.items() if laws.is_bust(each[0])),
    )


def after_standing(drawing: Drawing, dealer: KnownDealer) -> KnownDealer:
    standing, _ = _holes_that_end(drawing, dealer.total, dealer.soft)
    return dealer._replace(holes=dealer.holes & standing, stood=True)


def after_drawing(drawing: Drawing, dealer: KnownDealer, card: int) -> tuple[KnownDealer, KnownDealer]:
    """The dealer who drew that card and is still in, and the one whom it has bust."""
    holes = dealer.holes & ~_holes_that_end(drawing, dealer.total, dealer.soft)[0]
    total, soft = add_card(dealer.total, dealer.soft, card)
    _, busting = _holes_that_end(drawing, total, soft)
    return KnownDealer(total, soft, holes & ~busting), KnownDealer(total, soft, holes & busting)


class Position(NamedTuple):
    rules: Rules
    hand: tuple[int, ...]  # card values
    dealer: KnownDealer
    dealer_cards: tuple[int, ...]  # those face up, the upcard first
    unseen: Counts  # the hidden hole card among them
    legal: tuple[Action, ...]
    splits: int = 0  # made on this spot
    spare_bets: int = MANY_BETS  # how many more bets the player's chips can pay for
    other_totals: tuple[int, ...] = ()  # the hard totals of other hands that may still draw
    shoe_ran_out: bool = False

    @property
    def total(self) -> tuple[int, bool]:
        return laws.hand_total(self.hand)

    @property
    def first_pass(self) -> bool:
        """Whether the dealer has yet to take a turn. In seat order that is always so."""
        return self.dealer.yet_to_act(len(self.dealer_cards))

    def off_the_top(self) -> "Position":
        """As someone sees it who remembers no card but this hand's and the dealer's."""
        unseen = without(full_shoe(self.rules.decks), (*self.hand, *self.dealer_cards))
        return self._replace(
            hand=(self.hand[0], *sorted(self.hand[1:])),
            unseen=tuple(max(count, 0) for count in unseen),
            other_totals=(),
            shoe_ran_out=False,
        )


def without(counts: Sequence[float], values: Iterable[int]) -> Counts:
    left = list(counts)
    for value in values:
        left[value - 1] -= 1
    return tuple(left)


def unseen_for_betting(view: View) -> tuple[int, ...]:
    """Between rounds a shuffle may be due, and then what matters to a bet is the new shoe."""
    shuffling = view.phase == "between" and view.shoe.shuffle_due
    return full_shoe(view.rules.decks) if shuffling else view.shoe.unseen


def position_in(view: View) -> Position:
    """The position of the hand in turn."""
    turn, rules = view.turn, view.rules
    if turn is None or view.phase != "play":
        raise Refused("wrong_phase", "Advice is for a hand in turn, and none is being played.")
    seat = view.seats[turn.seat]
    hand = seat.hands[turn.hand]
    dealer, face_up = dealer_in(view)
    waiting = [other for each in view.seats for other in each.hands if not (other.finished or other is hand)]
    others = tuple([sum(map(VALUE.__getitem__, other.cards)) for other in waiting])
    values = tuple(map(VALUE.__getitem__, hand.cards))
    spare = min(seat.chips_cents // hand.bet_cents, MANY_BETS)
    splits = hand.splits
    return Position(
        rules, values, dealer, face_up, view.shoe.unseen, view.legal, splits, spare, others, view.shoe.ran_out
    )


def dealer_in(view: View) -> tuple[KnownDealer, tuple[int, ...]]:
    """The dealer during play, and the values of his face-up cards."""
    values = tuple(map(VALUE.get, view.dealer.cards))
    hole, upcard, *draws = (None, *values) if view.rules.hole_card == "none" else values
    return dealer_after(view.rules, upcard, hole, tuple(draws), view.dealer.stood)


@lru_cache(maxsize=4096)
def dealer_after(
    rules: Rules, upcard: int, hole: int | None, draws: tuple[int, ...], stood: bool
) -> tuple[KnownDealer, tuple[int, ...]]:
    dealer, drawing = dealer_showing(rules, upcard, hole), drawing_totals(rules)
    for card in draws:
        dealer, _ = after_drawing(drawing, dealer, card)
    return after_standing(drawing, dealer) if stood else dealer, (upcard, *filter(None, [hole]), *draws)
