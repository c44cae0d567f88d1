"""What each player may gain in the last round, if the hands that are still open are played for money."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from blackjack.arrays import Array
from blackjack.engine import HandView, SeatView, laws
from blackjack.engine.cards import VALUE
from blackjack.engine.laws import Situation
from blackjack.engine.money import CHIP
from blackjack.odds.match.playing import Play, Start, dealt, finishes_for, gains_of, on_blackjack
from blackjack.odds.match.scenes import NO_PLAY, Scenes
from blackjack.odds.match.standings import added_stakes


class Spread(NamedTuple):
    """Once the dealer's ending is given, one hand's result says next to nothing about another's."""

    gains: Array  # in cents for each chip of the opening bet
    chances: Array  # by scene, ending and gain


def situation_in(scenes: Scenes, seat: SeatView, hand: HandView) -> Situation:
    can_pay = seat.chips_cents >= laws.added_stake("double", hand.bet_cents)
    return laws.situation_of(scenes.rules, hand.cards, NO_PLAY, hand.splits, can_pay, False)


def may_split(scenes: Scenes, hand: Situation) -> bool:
    return "split" in laws.legal_actions(scenes.rules, replace(hand, upcard=max(scenes.upcards)))


def after_splitting(scenes: Scenes, hand: HandView) -> Start:
    """Either of the two hands."""
    return dealt(scenes.draws, VALUE[hand.cards[0]], hand.splits + 1)


def stake_back_after_splitting(scenes: Scenes) -> Array:
    return on_blackjack(scenes.rules, laws.stake_returned(scenes.rules, laws.added_stake("split", CHIP)))


def insurance_gains(scenes: Scenes) -> Array:
    stake = laws.insurance_cost(CHIP)
    return on_blackjack(scenes.rules, laws.insurance_gain(stake, True), laws.insurance_gain(stake, False))


def known_gains(scenes: Scenes, seat: SeatView) -> Array:
    """By ending, of what the seat has at stake with no choice left to make."""
    rules, bet = scenes.rules, seat.last_bet_cents or CHIP
    known = on_blackjack(rules, laws.stake_returned(rules, added_stakes(seat) * CHIP // bet))
    if seat.insurance_cents and seat.insurance_net_cents is None:
        known += insurance_gains(scenes)
    for hand in seat.hands:
        if hand.finished and not hand.result:
            earned = laws.own_result(rules, hand.total, len(hand.cards), hand.splits)
            known += gains_of(rules, hand.total, earned, hand.bet_cents * CHIP // bet)
    return known


class ForMoney:
    """The model of a player who has yet to act."""

    def __init__(self, scenes: Scenes) -> None:
        self._scenes, self._gains = scenes, finishes_for(scenes.rules).gains
        money = (self._gains @ scenes.endings.T)[..., None]
        # Averaging a flag for each finish gives the chance of that finish.
        flags = np.eye(len(money))[:, None].repeat(len(scenes.upcards), 1)
        self._play = Play(scenes, np.concatenate([money, flags], -1))

    def before_the_deal(self, can_pay: bool) -> Spread:
        start = [(chance, replace(hand, can_pay=can_pay)) for chance, hand in dealt(self._scenes.draws)]
        return self._spread(self._play.from_start(start))

    def of_seat(self, seat: SeatView, but: Iterable[int] = ()) -> Spread:
        """All that the seat still has at stake, but for the hands in those places."""
        hands = [hand for place, hand in enumerate(seat.hands) if not hand.finished and place not in but]
        spreads = [self._of_hand(seat, hand) for hand in hands]
        return reduce(_together, spreads, self._certain(known_gains(self._scenes, seat)))

    def _of_hand(self, seat: SeatView, hand: HandView) -> Spread:
        scenes, held = self._scenes, situation_in(self._scenes, seat, hand)
        whole = self._play.best(held)
        kept = self._spread(whole)
        if not may_split(scenes, held):
            return kept
        half, back = self._play.from_start(after_splitting(scenes, hand)), stake_back_after_splitting(scenes)
        split = reduce(_together, [self._spread(half)] * 2, self._certain(back))
        splits = (2 * half[:, 0] + scenes.endings @ back > whole[:, 0]) & (
            np.array(scenes.upcards) != NO_PLAY
        )
        by_scene = splits[:, None, None]
        chances = np.concatenate([kept.chances * ~by_scene, split.chances * by_scene], -1)
        return Spread(np.concatenate([kept.gains, split.gains]), chances)

    def _spread(self, played: Array) -> Spread:
        gains = np.unique(self._gains)
        return Spread(gains, np.tensordot(played[:, 1:], self._gains[..., None] == gains, 1))

    def _certain(self, by_ending: Array) -> Spread:
        gains = np.unique(by_ending)
        return Spread(gains, np.ones((len(self._scenes.upcards), 1, 1)) * (by_ending[:, None] == gains))


def _together(one: Spread, other: Spread) -> Spread:
    sums = np.add.outer(one.gains, other.gains)
    gains = np.unique(sums)
    both = one.chances[..., :, None] * other.chances[..., None, :]
    return Spread(gains, np.tensordot(both, sums[..., None] == gains, 2))
