"""What a player who has yet to bet may bet in the last round, in answer to ours. It is a guess."""

from typing import Final

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import SeatView, View, laws
from blackjack.engine.money import CHIP
from blackjack.odds.match.standings import opponents, score, still_bets, was_behind

# The chance of the same bet as last time, from a player who then:
_STAYED_LOW_BEHIND: Final = 0.95
_STAYED_LOW_AHEAD: Final = 0.5
_RAISED: Final = 0.2
# How the rest is shared: passing the leader's chips, passing every open bet's win, and staking the most.
_OTHER_WAYS: Final = (0.4, 0.45, 0.15)
_MARGIN: Final = 2  # minimum bets


def likely_bets(view: View, seat: int, other: SeatView, own_bets: Array) -> list[tuple[float, Array]]:
    """Chances, each with that player's bet for each of `own_bets`."""
    if other.next_bet_cents or not still_bets(view, other):
        return [(1.0, np.full_like(own_bets, other.next_bet_cents or 0))]
    least, most = view.rules.min_bet * CHIP, laws.largest_bet(view.rules, other.chips_cents)
    last = other.last_bet_cents or least
    same = _RAISED if last > least else _STAYED_LOW_BEHIND if was_behind(view, other) else _STAYED_LOW_AHEAD
    own, rest = score(view, view.seats[seat]), [each for each in opponents(view, seat) if each is not other]
    lead = max([own, *(score(view, each) for each in rest)])
    won = max((score(view, each) + (each.next_bet_cents or 0) for each in rest), default=0)
    aims = (lead, np.maximum(own + own_bets, won))
    bets = [last, *(aim + _MARGIN * least - score(view, other) for aim in aims), most]
    chances = [same, *((1 - same) * share for share in _OTHER_WAYS)]
    return [
        (chance, np.broadcast_to(np.clip(bet // CHIP * CHIP, least, most), own_bets.shape))
        for chance, bet in zip(chances, bets, strict=True)
    ]
