"""How the rival bets before a match's last round: the minimum while there is time, and then boldly.

The numbers were tuned against flat, wild and chasing bettors. A little more or less of any changes little.
"""

from math import log2, sqrt
from typing import Final, Literal, NamedTuple

from blackjack.engine import SeatView, View, laws
from blackjack.engine.money import CHIP
from blackjack.engine.view import at_stake, rounds_left
from blackjack.odds.match.standings import opponents, score, still_bets

_CLOSING_ROUNDS: Final = 5
_DRIFT: Final = 2.5  # minimum bets that the leader may gain, times the root of the rounds after this one
_WIDEST_MARGIN: Final = 0.1  # of the leader's chips
_SAFE_LEAD: Final = 0.4  # of the margin

Plan = Literal["hold", "cover", "wait", "chase"]


class Pace(NamedTuple):
    cents: int
    plan: Plan


def paced_bet(view: View, seat: int) -> Pace:
    rules, chips, rounds = view.rules, view.seats[seat].chips_cents, rounds_left(view) or 1
    least, most = rules.min_bet * CHIP, laws.largest_bet(rules, chips)
    others = [each for each in opponents(view, seat) if still_bets(view, each)]
    if not others:
        return Pace(least, "hold")
    best = max(each.chips_cents for each in others)
    # Everyone plays the same dealer, so when we win they probably win too.
    if_all_win = max(each.chips_cents + (each.next_bet_cents or least) for each in others)
    margin = min(_DRIFT * least * sqrt(rounds - 1), _WIDEST_MARGIN * best)
    goal = if_all_win + margin
    bet = goal - chips
    if chips > best:
        if rounds > _CLOSING_ROUNDS or chips - if_all_win > _SAFE_LEAD * margin:
            return Pace(least, "hold")
    elif rounds > _rounds_needed(view, chips, goal):
        return Pace(least, "wait")
    else:
        # Chips that doubling up after each loss could not use in the time left may as well buy a wider lead.
        bet = max(bet, chips // (2 * (2**rounds - 1)))
    return Pace(min(max(int(bet) // CHIP * CHIP, least), most), "cover" if chips > best else "chase")


def _rounds_needed(view: View, chips: int, goal: float) -> float:
    """Enough to double the bet after each loss until the chips are gone, or the chips until the goal."""
    doublings = log2(goal / min(goal - chips, chips))
    limit = view.rules.max_bet
    return (_CLOSING_ROUNDS + doublings) * (max(goal / (limit * CHIP), 1) if limit else 1)


def raise_is_enough(view: View, seat: int) -> bool:
    """During play: whether the bet is over the minimum, and winning it takes the lead though all win."""

    def with_a_win(player: SeatView) -> int:
        return score(view, player) + at_stake(player)

    me = view.seats[seat]
    raised = (me.last_bet_cents or 0) > view.rules.min_bet * CHIP
    return raised and all(with_a_win(me) > with_a_win(each) for each in opponents(view, seat))
