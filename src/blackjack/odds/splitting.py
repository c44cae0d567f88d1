"""The weighted value (see `kernels`) of a split.

With a fixed way of playing, what other hands draw does not move a hand's value on average, but for the
pair cards that decide how many hands there are. So the value is a sum over shoes with 0, 1, 2... more of
those removed. With no second split it is just twice one hand's value.
"""

from functools import cache, lru_cache
from typing import Final, NamedTuple

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import Rules, laws
from blackjack.engine.cards import RANKS, SUITS, TEN
from blackjack.odds import payouts, solving
from blackjack.odds.hand_graph import hands_from, largest_pay
from blackjack.odds.kernels import BEST, DOUBLE, HIT, WAYS, Hands
from blackjack.odds.position import MANY_BETS, VALUES, KnownDealer
from blackjack.odds.two_cards import short_hands, short_hands_actions, situation, without_split

SECOND_CARDS: Final = slice(1, TEN + 1)  # the hands of two cards, among those that grow from one


class Split(NamedTuple):
    """A split that is about to be made."""

    rules: Rules
    card: int
    upcard: int
    splits: int = 1  # made on the spot, with this one
    spare_bets: int = MANY_BETS  # after this one

    @lru_cache(maxsize=4096)  # noqa: B019
    def hands(self) -> Hands:
        return hands_from(self.rules, *laws.add_card(0, False, self.card), 1, self.splits)

    @lru_cache(maxsize=4096)  # noqa: B019
    def terms(self) -> tuple[float, ...]:
        """All that its value takes from the rules, beyond its hands and how they are played."""
        share = pair_share(self.rules, self.card, 2)
        return self.card, resplits(self), share, payouts.returned(self.rules, "split")

    def legal(self, second: int, later_splits: int = 0) -> tuple[laws.Action, ...]:
        can_pay = self.spare_bets - later_splits >= payouts.added("double")
        hand = situation((self.card, second), self.upcard, self.splits + later_splits, can_pay)
        return laws.legal_actions(self.rules, hand)


class _Resplit(NamedTuple):
    """The terms of the sum, by the number of pair cards removed."""

    any_card: list[float]  # the weight of a hand with any second card
    pair_card: list[float]  # and of one with a pair card
    removed: Array  # [term, value]


@lru_cache(maxsize=4096)
def allowed_after(split: Split) -> Array:
    """By way and second card: 0 where a split hand may be played that way, and -inf elsewhere."""
    return _allowed(tuple([split.legal(value) for value in VALUES]))


@lru_cache(maxsize=4096)
def allowed_after_any(rules: Rules, upcard: int) -> Array:
    """The same for a first split, by way, split card and second card."""
    actions, places = short_hands_actions(rules, 1), short_hands(1).places[upcard - 1]
    return _allowed(tuple([actions[place] for row in places for place in row])).reshape(WAYS, TEN, TEN)


@cache
def _allowed(by_hand: tuple[tuple[laws.Action, ...], ...]) -> Array:
    allowed = np.full((WAYS, len(by_hand)), -np.inf)
    for place, legal in enumerate(by_hand):
        allowed[[solving.CHOICE[action] for action in without_split(legal)], place] = 0
    return allowed


@lru_cache(maxsize=4096)
def resplits(split: Split) -> int:
    """How many more splits could follow this one."""
    more = 0
    while more < split.spare_bets and "split" in split.legal(split.card, more):
        more += 1
    return more


def pair_share(rules: Rules, card: int, in_hand: int) -> float:
    """Of the other cards of a value, the share that pair with `in_hand` cards of one rank.

    Counts do not tell ten-values apart, so where their ranks matter each rank gets its share.
    """
    if card != TEN or laws.is_pair(rules, "K", "Q"):
        return 1
    of_a_rank = len(SUITS) * rules.decks
    return (of_a_rank - in_hand) / (of_a_rank * len(RANKS[TEN - 1 :]) - in_hand)


def split_value(
    split: Split, dealer: KnownDealer, shoe: Array, choices: Array, to_beat: float = -np.inf
) -> float:
    """All the hands of a split, each played by `choices` and split again whenever it may be.

    `shoe` lacks both cards of the pair. The later terms of the sum are small: where it stays under
    `to_beat` whatever they are, they are not worked out, and the result is that bound.
    """
    resplit = _resplit_weights(split, shoe)
    shoes, card = shoe - resplit.removed, split.card
    choices[0] = HIT  # the second card
    hands = split.hands()._replace(choices=choices)

    def terms(some: slice) -> float:
        values = solving.follow(split.rules, dealer, hands, shoes[some], 0)
        weights = zip(resplit.any_card[some], resplit.pair_card[some], strict=True)
        return sum(
            free * values.item(BEST, at, 0) + pair * values.item(BEST, at, card)
            for at, (free, pair) in enumerate(weights)
        )

    value = _bets_returned(split, dealer, shoes, choices, resplit) if dealer.blackjack_hole else 0.0
    if to_beat == -np.inf or len(shoes) <= 2:
        return value + terms(slice(None))
    value, swing = value + terms(slice(2)), _largest_swing(split, DOUBLE in choices[SECOND_CARDS].tolist())
    bound = value + swing * sum(map(abs, resplit.any_card[2:] + resplit.pair_card[2:]))
    return bound if bound < to_beat else value + terms(slice(2, None))


def split_value_in_rotation(split: Split, shoe: Array, two_cards: Array) -> float:
    """An estimate from the values of the ten two-card hands. It leaves out that each hand sees the other's
    cards, and takes a hand made by splitting again to be worth as much as the first two."""
    any_card, pair_card, _ = _resplit_weights(split, shoe)
    return float(sum(any_card) * (shoe @ two_cards) / shoe.sum() + sum(pair_card) * two_cards[split.card - 1])


def _bets_returned(
    split: Split, dealer: KnownDealer, shoes: Array, choices: Array, resplit: _Resplit
) -> float:
    """What the dealer's blackjack gives back: the bet of each hand but the original, and each double."""
    (any_card, pair_card, _), doubles = resplit, choices[SECOND_CARDS] == DOUBLE
    bet = payouts.returned(split.rules, "split")
    by_second_card = bet + doubles * payouts.returned(split.rules, "double")
    left = np.maximum(shoes[:, None] - np.eye(TEN), 0)  # by shoe and second card
    back = by_second_card * solving.late_blackjack(dealer, left)
    every_hand = any_card @ ((shoes * back).sum(1) / shoes.sum(1)) + pair_card @ back[:, split.card - 1]
    return float(every_hand - bet * solving.late_blackjack(dealer, shoes[0]))


@lru_cache(maxsize=4096)
def _largest_swing(split: Split, doubles: bool) -> float:
    """The most that one hand can gain or lose."""
    hands = split.hands()
    single = max(largest_pay(split.rules, split.splits), abs(hands.bust))
    return single * max(hands.doubled, 1) if doubles else single


def _resplit_weights(split: Split, shoe: Array) -> _Resplit:
    counts = shoe.tolist()
    alike = counts[split.card - 1] * pair_share(split.rules, split.card, 2)
    return _weights(split.card, resplits(split), alike, sum(counts))


@lru_cache(maxsize=256)
def _weights(card: int, splits_left: int, alike: float, size: float) -> _Resplit:
    any_card, pair_card = _hands_by_removal(2, splits_left)
    in_a_row = [1.0]
    while len(in_a_row) <= len(any_card) and in_a_row[-1]:
        drawn = len(in_a_row) - 1
        in_a_row.append(in_a_row[-1] * max(alike - drawn, 0) / max(size - drawn, 1))
    terms = len(in_a_row) - 1
    removed = np.zeros((terms, TEN))
    removed[:, card - 1] = range(terms)
    return _Resplit(
        (any_card[:terms] * in_a_row[:-1]).tolist(), (pair_card[:terms] * in_a_row[1:]).tolist(), removed
    )


@cache
def _hands_by_removal(waiting: int, splits_left: int) -> Array:
    """Two polynomials in "one more given card is a pair card": for hands whose own second card is free,
    and for hands whose own is a pair card. A card that is not a pair card is a free one less a pair card."""
    if not (waiting and splits_left):
        return np.array([[waiting], [0.0]])
    kept, split = _hands_by_removal(waiting - 1, splits_left), _hands_by_removal(waiting + 1, splits_left - 1)
    terms = np.zeros((2, max(kept.shape[1], split.shape[1]) + 1))
    terms[:, 0] = 1, -1
    terms[:, : kept.shape[1]] += kept
    terms[:, 1 : kept.shape[1] + 1] -= kept
    terms[:, 1 : split.shape[1] + 1] += split
    return terms
