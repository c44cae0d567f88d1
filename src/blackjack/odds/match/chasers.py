"""Opponents who play after us in the last round. They see how we finish, and play to pass us."""

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import SeatView, View
from blackjack.engine.money import CHIP
from blackjack.odds.match.playing import Play, finishes_for
from blackjack.odds.match.prospects import known_gains, situation_in
from blackjack.odds.match.scenes import Scenes
from blackjack.odds.match.standings import opponents, score


def chasers_of(view: View, seat: int) -> list[SeatView]:
    """Those with one hand left to play. It is taken for its total, and so is not split."""
    later = (each for each in opponents(view, seat) if each in view.seats[seat + 1 :])
    return [each for each in later if sum(not hand.finished for hand in each.hands) == 1]


def chance_to_hold_off(view: View, scenes: Scenes, chaser: SeatView, finals: Array, odds: Array) -> Array:
    """That we end ahead of them, a tie being half. It goes by our finish, scene, ending and outcome.

    `finals` are our chips, by any axes for our finish, and then by ending and the outcome of our other
    stakes. `odds` has the chance of those last two, by scene.
    """
    gains = known_gains(scenes, chaser) + finishes_for(scenes.rules).gains
    theirs = score(view, chaser) + gains * ((chaser.last_bet_cents or 0) // CHIP)
    ahead = np.array([(np.sign(finals - each[:, None]) + 1) / 2 for each in theirs])
    ahead = ahead.reshape(*ahead.shape[:-2], 1, -1).repeat(len(odds), -2)
    passed = 1 - (ahead * odds.reshape(len(odds), -1)).sum(-1, keepdims=True)
    (hand,) = (each for each in chaser.hands if not each.finished)
    played = Play(scenes, np.concatenate([passed, ahead], -1)).best(situation_in(scenes, chaser, hand))
    return played[..., 1:].reshape(*finals.shape[:-2], *odds.shape)
