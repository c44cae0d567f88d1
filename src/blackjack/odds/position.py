"""What a player knows at a decision, taken from a view or from a description of the hand."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Final, NamedTuple

from blackjack.engine import Action, Refused, Rules, View, laws
from blackjack.engine.cards import RANK_VALUE, RANKS, SUITS, TEN, VALUE, full_shoe
from blackjack.engine.errors import quoted
from blackjack.engine.laws import BEST_TOTAL, Situation, add_card

VALUES: Final = range(1, TEN + 1)
# Sets of values that the hole card can have are bit masks. Bit 0 stands for a hole card that is face up.
SHOWN: Final = 1
ANY_CARD: Final = sum(1 << value for value in VALUES)

Counts = tuple[float, ...]
"""Cards by value, ace to ten. They are fractions only in the average shoe for a count."""


class Dealer(NamedTuple):
    """The dealer's face-up total, and what his hidden card can be.

    A second card that is yet to be dealt is as good as a hidden one that can be anything.
    """

    total: int
    soft: bool
    holes: int
    one_card: bool  # so that the hidden card could make blackjack
    stood: bool = False

    def possible(self) -> list[int]:
        return [value for value in range(TEN + 1) if self.holes >> value & 1]

    def keeping(self, values: Iterable[int]) -> "Dealer":
        return self._replace(holes=sum(1 << value for value in values))

    def yet_to_act(self, face_up: int) -> bool:
        return not self.stood and face_up == 1 + (self.holes == SHOWN)

    def with_hole(self, value: int) -> tuple[int, bool]:
        return add_card(self.total, self.soft, value)


def dealer_showing(rules: Rules, upcard: int, hole: int | None = None) -> Dealer:
    """The dealer as play begins: after his check, if he makes one."""
    if hole:
        return Dealer(*laws.hand_total((upcard, hole)), SHOWN, False)
    dealer = Dealer(*laws.hand_total((upcard,)), ANY_CARD, True)
    if laws.dealer_checks(rules, upcard):
        return dealer.keeping(value for value in VALUES if dealer.with_hole(value)[0] != BEST_TOTAL)
    return dealer


@cache
def after_standing(rules: Rules, dealer: Dealer) -> Dealer:
    standing = (
        value for value in dealer.possible() if not laws.dealer_draws(rules, *dealer.with_hole(value))
    )
    return dealer.keeping(standing)._replace(stood=True)


@cache
def after_drawing(rules: Rules, dealer: Dealer, card: int) -> tuple[Dealer, int]:
    """The dealer who drew that card and is still in, and the hole cards with which it would have bust him."""
    drawing = dealer.holes & ~after_standing(rules, dealer).holes
    drawn = Dealer(*add_card(dealer.total, dealer.soft, card), drawing, False)
    alive = drawn.keeping(value for value in drawn.possible() if drawn.with_hole(value)[0] <= BEST_TOTAL)
    return alive, drawing & ~alive.holes


class Position(NamedTuple):
    rules: Rules
    hand: tuple[int, ...]  # card values
    dealer: Dealer
    dealer_cards: tuple[int, ...]  # those face up, the upcard first
    unseen: Counts  # the hidden hole card among them
    legal: tuple[Action, ...]
    splits: int = 0
    spare_bets: int = 99  # how many more bets the seat can pay for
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


def position_in(view: View) -> Position:
    """The position of the hand in turn."""
    turn, rules = view.turn, view.rules
    if turn is None or view.phase != "play":
        raise Refused("wrong_phase", "Advice is for a hand in turn, and none is being played.")
    seat = view.seats[turn.seat]
    hand = seat.hands[turn.hand]
    dealer, face_up = dealer_in(view)
    others = tuple(
        other.total - 10 * other.soft
        for each in view.seats
        for other in each.hands
        if not other.finished and other is not hand
    )
    values = tuple(VALUE[card] for card in hand.cards)
    spare = min(seat.chips_cents // hand.bet_cents, 99)
    splits = len(seat.hands) - 1
    return Position(
        rules, values, dealer, face_up, view.shoe.unseen, view.legal, splits, spare, others, view.shoe.ran_out
    )


def dealer_in(view: View) -> tuple[Dealer, tuple[int, ...]]:
    """The dealer during play, and the values of his face-up cards."""
    values = tuple(map(VALUE.get, view.dealer.cards))
    hole, upcard, *draws = (None, *values) if view.rules.hole_card == "none" else values
    return _dealer(view.rules, upcard, hole, tuple(draws), view.dealer.stood)


def described(
    rules: Rules,
    hand: Sequence[str],
    up: str,
    *,
    unseen: Sequence[int] | None = None,
    seen: Sequence[str] = (),
    hole: str | None = None,
    draws: Sequence[str] = (),
    stood: bool = False,
    splits: int = 0,
) -> Position:
    """A position from ranks, such as ["T", "6"] against "T". One that cannot arise is refused."""
    ranks, upcard, drawn = list(map(read_rank, hand)), read_rank(up), list(map(read_rank, draws))
    exposed = [] if hole is None else [read_rank(hole)]
    counts = _unseen(rules, [*ranks, upcard, *exposed, *drawn, *map(read_rank, seen)], unseen)
    values = tuple(RANK_VALUE[rank] for rank in ranks)
    total, soft = laws.hand_total(values)
    if len(values) < 2:
        raise _impossible("A hand has at least two cards.")
    if total > BEST_TOTAL:
        raise _impossible(f"That hand is bust, with {total}.")
    if laws.is_blackjack(total, len(values), splits):
        raise _impossible("That hand is a blackjack, so there is nothing to decide.")
    if not 0 <= splits <= rules.max_splits:
        raise _impossible(f"These rules allow 0 to {rules.max_splits} splits.")
    if exposed and (rules.hole_card != "expose" or not laws.dealer_checks(rules, RANK_VALUE[upcard])):
        raise _impossible('The hole card is shown only with hole_card = "expose", under an ace or a ten.')
    if (drawn or stood) and rules.turn_order != "rotation":
        raise _impossible('The dealer takes turns during play only with turn_order = "rotation".')
    hole_value = RANK_VALUE[exposed[0]] if exposed else None
    dealer, face_up = _dealer(
        rules, RANK_VALUE[upcard], hole_value, tuple(RANK_VALUE[rank] for rank in drawn), stood
    )
    if dealer.holes == SHOWN and laws.is_blackjack(dealer.total, len(face_up)):
        raise _impossible("The dealer has blackjack, so the round is over.")
    if not any(not value or counts[value - 1] for value in dealer.possible()):
        raise _impossible("No hole card among the unseen cards fits what the dealer has done.")
    two = len(ranks) == 2
    pair = two and laws.is_pair(rules, *ranks)
    situation = Situation(total, soft, two, pair, ranks[0] == "A", splits, True, bool(drawn or stood))
    return Position(rules, values, dealer, face_up, counts, laws.legal_actions(rules, situation), splits)


def read_rank(text: str) -> str:
    """A rank as people write it. A suit after it makes no difference."""
    rank = text.strip().upper().replace("10", "T")
    if not rank or rank[0] not in RANKS or rank[1:] not in ("", *SUITS):
        raise Refused("bad_card", f"{quoted(text)} is not a rank. The ranks are A, 2 to 10, T, J, Q and K.")
    return rank[0]


def checked_shoe(rules: Rules, unseen: Sequence[int] | None) -> Counts:
    """The cards that a round is to be dealt from."""
    counts = _unseen(rules, [], unseen)
    if sum(counts) < 4:
        raise _impossible("A round takes at least four cards.")
    return counts


def _unseen(rules: Rules, shown: list[str], unseen: Sequence[int] | None) -> Counts:
    decks = f"{rules.decks} deck{'s' * (rules.decks > 1)}"
    for rank in "JQK":  # T may stand for any ten-value card
        if shown.count(rank) > len(SUITS) * rules.decks:
            raise _impossible(f"{decks} cannot give {shown.count(rank)} cards of rank {rank}.")
    left = without(full_shoe(rules.decks), (RANK_VALUE[rank] for rank in shown))
    if unseen is not None and (len(unseen) != TEN or min(unseen) < 0 or not any(unseen)):
        raise _impossible("unseen is ten counts, ace to ten-value, none negative and not all 0.")
    counts = left if unseen is None else tuple(unseen)
    for rank, whole, most, count in zip(RANKS, full_shoe(rules.decks), left, counts, strict=False):
        if (excess := max(count, 0) - most) > 0:
            raise _impossible(f"{decks} cannot give {quoted(whole + excess)[1:-1]} cards of rank {rank}.")
    return counts


@lru_cache(maxsize=4096)
def _dealer(
    rules: Rules, upcard: int, hole: int | None, draws: tuple[int, ...], stood: bool
) -> tuple[Dealer, tuple[int, ...]]:
    dealer = dealer_showing(rules, upcard, hole)
    for card in draws:
        dealer, _ = after_drawing(rules, dealer, card)
    return after_standing(rules, dealer) if stood else dealer, (upcard, *filter(None, [hole]), *draws)


def _impossible(message: str) -> Refused:
    return Refused("impossible", message)
