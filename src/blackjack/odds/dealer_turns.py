"""Under rotation, each turn that the dealer can come to: the cards that he has drawn, and what they tell."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from blackjack.engine import Rules, laws
from blackjack.engine.cards import TEN
from blackjack.odds.card_sets import ONE_CARD, counts_in
from blackjack.odds.endings import Endings, endings_for
from blackjack.odds.position import (
    VALUES,
    Drawing,
    KnownDealer,
    after_drawing,
    after_standing,
    drawing_totals,
)
from blackjack.odds.rotation_kernels import DRAWS, Turns


class _Moves(NamedTuple):
    """What a dealer can do in one turn. `Turns` describes the last two."""

    draws: list[tuple[int, KnownDealer]]  # each card that he can draw and stay in, and who he is then
    endings: list[int]
    odd_busts: list[list[int]]


@lru_cache(maxsize=256)
def turns_for(rules: Rules, dealer: KnownDealer) -> Turns:
    return _turns(drawing_totals(rules), endings_for(rules), dealer)


@lru_cache(maxsize=256)
def _turns(drawing: Drawing, endings: Endings, start: KnownDealer) -> Turns:
    # Many sets of draws leave the same dealer, and all the rest depends on him alone.
    moves: dict[KnownDealer, _Moves] = {}
    found, places, following = [(0, start)], {(0, start): 0}, []
    for cards, dealer in found:
        if dealer not in moves:
            moves[dealer] = _moves(drawing, endings, dealer)
        following.append(row := [0] * TEN)
        for value, drawn in moves[dealer].draws:
            row[value - 1] = places.setdefault(turn := (cards + ONE_CARD[value], drawn), len(found))
            if row[value - 1] == len(found):
                found.append(turn)
    numbers = {dealer: number for number, dealer in enumerate(moves)}
    which, counts = (
        np.array([numbers[dealer] for _, dealer in found]),
        counts_in([cards for cards, _ in found]),
    )
    onward = np.array(following, np.int64)
    return Turns(
        draws=counts.sum(1),
        drawn=counts,
        holes=np.array([dealer.holes for dealer in moves], np.int64)[which],
        endings=np.array([each.endings for each in moves.values()], np.int64)[which],
        following=onward,
        odd_busts=np.array([each.odd_busts for each in moves.values()], np.int64)[which],
        first_bust=endings.by_total[laws.BEST_TOTAL + 1],
        reach=int((onward.max(1) - np.arange(len(found))).max()) + 1,
    )


@cache
def _moves(drawing: Drawing, endings: Endings, dealer: KnownDealer) -> _Moves:
    def ending(finished: KnownDealer, hole: int) -> int:
        blackjack = hole and hole == finished.blackjack_hole
        return endings.blackjack if blackjack else endings.by_total[finished.with_hole(hole)[0]]

    by_hole = [DRAWS] * (TEN + 1)
    for hole in after_standing(drawing, dealer).possible():
        by_hole[hole] = ending(dealer, hole)
    odd_endings = range(endings.by_total[laws.BEST_TOTAL + 1], endings.bust)
    draws, odd_busts = [], []
    for value in VALUES:
        drawn, bust = after_drawing(drawing, dealer, value)
        draws += [(value, drawn)] * bool(drawn.holes)
        odd_busts.append(
            [sum(1 << hole for hole in bust.possible() if ending(bust, hole) == odd) for odd in odd_endings]
        )
    return _Moves(draws, by_hole, odd_busts)
