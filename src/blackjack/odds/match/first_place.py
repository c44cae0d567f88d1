"""The chance of finishing first after each choice in a match's last round, with the best play from there.

A first place that is shared among so many counts as that share of one.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from typing import Final, NamedTuple

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import Action, View, laws
from blackjack.engine.money import CHIP
from blackjack.odds.match.chasers import chance_to_hold_off, chasers_of
from blackjack.odds.match.likely_bets import likely_bets
from blackjack.odds.match.playing import BARRED, Play, Start, dealt, finishes_for
from blackjack.odds.match.prospects import (
    ForMoney,
    Spread,
    after_splitting,
    insurance_gains,
    may_split,
    situation_in,
    stake_back_after_splitting,
)
from blackjack.odds.match.scenes import NO_PLAY, Scenes, scenes_in
from blackjack.odds.match.standings import opponents, score
from blackjack.odds.position import VALUES

_EVEN_STEPS: Final = 24  # bets that are tried besides those at which some result changes


class _Opponent(NamedTuple):
    finals: Array  # the chips that they may end with: by outcome and our bet
    weights: Array  # the chance of the bet behind each outcome: likewise
    chances: Array  # by scene, ending and outcome, given that bet


def _opponent(chips: int, ways: Sequence[tuple[Array, Array, Spread]]) -> _Opponent:
    """From each bet that they may make: its chance and its size, by our bet, and what it may gain."""
    return _Opponent(
        np.concatenate([chips + np.outer(spread.gains, bet // CHIP) for _, bet, spread in ways]),
        np.concatenate([np.tile(chance, (len(spread.gains), 1)) for chance, _, spread in ways]),
        np.concatenate([spread.chances for _, _, spread in ways], -1),
    )


def _shares(scenes: Scenes, others: Sequence[_Opponent], finals: Array) -> Array:
    """By bet, scene, ending and outcome: our share of first place on ending with those chips.

    A tie is as good as a lot drawn for it. If ours is t, from 0 to 1, each player who is level with us is
    beaten with chance t, and the mean of that product over t is exact at a few of Gauss's points.
    """
    gaps = [np.sign(finals[:, None] - other.finals.T[..., None]) for other in others]
    shares = np.zeros((len(finals), scenes.endings.size, finals.shape[1]))
    for lot, weight in _lots(len(others) // 2 + 1):
        beaten = np.full_like(shares, weight)
        for other, gap in zip(others, gaps, strict=True):
            ahead = np.array([lot, 1, 0])[gap] * other.weights.T[..., None]
            # A small product for each bet: a large one would go to threads, which stall on a busy machine.
            beaten *= other.chances.reshape(scenes.endings.size, -1) @ ahead
        shares += beaten
    return shares.reshape(len(finals), *scenes.endings.shape, -1)


@cache
def _lots(count: int) -> list[tuple[float, float]]:
    points, weights = np.polynomial.legendre.leggauss(count)
    return list(zip((points + 1) / 2, weights / 2, strict=True))


def _worth(
    scenes: Scenes, others: Sequence[_Opponent], chips: int, bets: Array, sums: Array, odds: Array
) -> Array:
    """The chance of beating the others with `sums`: our gains, whose last axes are the ending and the outcome
    of our other stakes. It goes by their other axes, and then by bet and scene. `odds` weighs those two."""
    levels = np.unique(sums)
    shares = _shares(scenes, others, chips + np.outer(bets // CHIP, levels))
    by_level = shares.transpose(2, 3, 0, 1)  # ending, level, bet, scene
    reached = by_level[np.arange(sums.shape[-2])[:, None], np.searchsorted(levels, sums)]
    return np.asarray(np.einsum("...eobs,...seo->...bs", reached, odds))


def bet_chances(view: View, seat: int, bets: Iterable[int] = ()) -> dict[int, float]:
    """By bet in cents, from the smallest. By default, for the bets that are worth telling apart."""
    scenes, chips = scenes_in(view), view.seats[seat].chips_cents
    own = np.array(sorted(bets) or _bets_to_try(view, seat))
    money, finishes = ForMoney(scenes), finishes_for(view.rules)
    spreads = {can_pay: money.before_the_deal(can_pay) for can_pay in (False, True)}
    others = []
    for other in opponents(view, seat):
        ways = [
            (chance * fits, bet, spread)
            for chance, bet in likely_bets(view, seat, other, own)
            for can_pay, spread in spreads.items()
            if (fits := (other.chips_cents - bet >= bet) == can_pay).any()
        ]
        others.append(_opponent(score(view, other), ways))
    # An axis for going without insurance or with it.
    gains = finishes.gains[:, None] + np.outer([0, 1], insurance_gains(scenes))
    staked = np.add.outer(CHIP + finishes.added, [0, laws.insurance_cost(CHIP)])[..., None] * (own // CHIP)
    worth = _worth(scenes, others, chips, own, gains[..., None], scenes.endings[..., None])
    play = Play(scenes, np.where(staked[..., None] > chips, BARRED, worth)[..., None])
    offered = np.array([laws.offers_insurance(view.rules, upcard) for upcard in VALUES])
    chances = np.zeros(len(own))
    for chance, hand in dealt(scenes.draws):
        bare, insured = play.best(hand)[..., 0] @ scenes.chances.T
        chances += chance * np.maximum(bare, insured * offered).sum(-1)
    return dict(zip(own.tolist(), np.clip(chances, 0, 1).tolist(), strict=True))


def _bets_to_try(view: View, seat: int) -> list[int]:
    """The least bet past each point where a result of ours draws level with one of theirs, or a further
    stake can no longer be paid. Others may answer our bet, so there are even steps too."""
    rules, chips = view.rules, view.seats[seat].chips_cents
    least, most = rules.min_bet, laws.largest_bet(rules, chips) // CHIP
    finishes = finishes_for(rules)
    gains = np.unique(finishes.gains)
    theirs = [
        score(view, other) + gains * ((other.next_bet_cents or other.last_bet_cents or least * CHIP) // CHIP)
        for other in opponents(view, seat)
    ]
    level = np.floor_divide.outer(np.ravel(theirs).astype(np.int64) - chips, gains[gains != 0]).ravel()
    stakes = np.add.outer(CHIP + np.unique(finishes.added), [0, laws.insurance_cost(CHIP)]).ravel()
    steps = np.geomspace(least, most, _EVEN_STEPS).astype(np.int64)
    tried = np.concatenate([level + 1, chips // stakes, steps, [least, most]])
    return [CHIP * bet for bet in np.unique(np.clip(tried, least, most)).tolist()]


@lru_cache(maxsize=16)
def choice_chances(view: View) -> dict[str, float]:
    """For the hand in turn: by legal action, or for "insure" and "decline"."""
    turn = _InTurn(view)
    if view.phase == "insurance":
        chances = {"insure": turn.insuring(True), "decline": turn.insuring(False)}
    else:
        by_action = turn.acting(view.legal, insured=False)
        chances = {action: by_scene[0] for action, by_scene in by_action.items()}
    return {choice: float(np.clip(chance, 0, 1)) for choice, chance in chances.items()}


class _InTurn:
    """The hand in turn is played for first place, and so is one more of the seat's. Any others are played
    for money, as are those of opponents who do not come after it."""

    def __init__(self, view: View) -> None:
        assert view.turn is not None
        self._scenes = scenes = scenes_in(view)
        self._seat, self._place = view.seats[view.turn.seat], view.turn.hand
        self._hand, self._chips = self._seat.hands[self._place], score(view, self._seat)
        self._held = situation_in(scenes, self._seat, self._hand)
        self._money, self._view, self._chasers = ForMoney(scenes), view, chasers_of(view, view.turn.seat)
        self._others = [
            _opponent(
                score(view, other),
                [(np.ones(1), np.array([other.last_bet_cents or 0]), self._money.of_seat(other))],
            )
            for other in opponents(view, view.turn.seat)
            if other not in self._chasers
        ]

    def insuring(self, take: bool) -> float:
        scenes = self._scenes
        by_action = self.acting(["split"] * may_split(scenes, self._held), take)
        best = self._play(take, False, [self._place], None).best(self._held)[:, 0]
        for split in by_action.values():
            best = np.where(np.array(scenes.upcards) == NO_PLAY, best, np.maximum(best, split))
        return float(scenes.chances.sum(0) @ best)

    def acting(self, actions: Sequence[Action], insured: bool) -> dict[str, Array]:
        """By scene."""
        scenes, seat, place = self._scenes, self._seat, self._place
        chances: dict[str, Array] = {}
        if whole := [action for action in actions if action != "split"]:
            waiting = [at for at, hand in enumerate(seat.hands) if not hand.finished and at != place][:1]
            second = [(1.0, situation_in(scenes, seat, seat.hands[at])) for at in waiting]
            play = self._play(insured, False, [place, *waiting], second)
            chances = {action: play.after(action, self._held)[:, 0] for action in whole}
        if "split" in actions:
            half = after_splitting(scenes, self._hand)
            chances["split"] = self._play(insured, True, [place], half).from_start(half)[:, 0]
        return chances

    def _play(self, insured: bool, split: bool, places: list[int], second: Start | None) -> Play:
        """Of a first hand, whose finishes are worth what the best play of any `second` then makes of them."""
        scenes, bet, finishes = self._scenes, self._hand.bet_cents, finishes_for(self._scenes.rules)
        gains = (
            finishes.gains + insured * insurance_gains(scenes) + split * stake_back_after_splitting(scenes)
        )
        added = finishes.added + insured * laws.insurance_cost(CHIP) + split * laws.added_stake("split", CHIP)
        if second:
            gains, added = finishes.gains[:, None] + gains, finishes.added[:, None] + added
        rest = self._money.of_seat(self._seat, but=places)
        sums, odds = gains[..., None] + rest.gains, scenes.endings[..., None] * rest.chances
        finals = self._chips + sums * (bet // CHIP)
        held_off = [chance_to_hold_off(self._view, scenes, each, finals, odds) for each in self._chasers]
        odds = reduce(np.multiply, held_off, odds)
        worth = _worth(scenes, self._others, self._chips, np.array([bet]), sums, odds)[..., 0, :, None]
        worth[added * (bet // CHIP) > self._seat.chips_cents] = BARRED
        return Play(scenes, Play(scenes, worth).from_start(second) if second else worth)
