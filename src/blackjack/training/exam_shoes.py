"""How many shoes a casino test takes, and which.

Most of a plan's money is bet in a few of its rounds, so a test on shoes as they come would say little of
those. Each shoe is therefore the most telling of several honest shuffles. The price stays fair, as it weights
each count by how often it really comes.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from random import Random
from typing import Final

from blackjack.counting.bet_grades import BetJudge
from blackjack.counting.bets import Wager
from blackjack.engine import Rules, laws
from blackjack.engine.cards import DECK, count_values
from blackjack.engine.shuffling import random_shuffler

CARDS_A_ROUND: Final = 22  # on average, at a full table
_SHUFFLES: Final = 12


def shoes_for(rules: Rules, rounds: int) -> int:
    return ceil(rounds / len(_depths(rules)))


def rounds_in(rules: Rules, shoes: int) -> int:
    return shoes * len(_depths(rules))


def telling_seed(judge: BetJudge, met: Sequence[int], chance: Random) -> int:
    """For the shoe that adds most to a test whose bets so far were at the counts `met`."""

    def kind(count: int) -> tuple[Wager, bool]:
        return judge.planned(count), count < 0

    least = judge.least().cents
    stakes: dict[tuple[Wager, bool], float] = {}
    for count, share in judge.shares.items():
        stakes[kind(count)] = stakes.get(kind(count), 0) + share * (judge.planned(count).total_cents or least)
    so_far = Counter(map(kind, met))

    def doubt(seed: int) -> float:
        """In proportion to the variance of the price, if errors cost in proportion to the bet."""
        rounds = so_far + Counter(map(kind, _counts(judge, seed)))
        return sum(stake**2 / (rounds[each] + 0.5) for each, stake in stakes.items())

    return min((chance.getrandbits(64) for _ in range(_SHUFFLES)), key=doubt)


def _depths(rules: Rules) -> range:
    """About where each round starts."""
    return range(0, rules.decks * len(DECK) - laws.shuffle_point(rules) + 1, CARDS_A_ROUND)


def _counts(judge: BetJudge, seed: int) -> Iterator[int]:
    cards = random_shuffler(seed)(DECK * judge.plan.rules.decks, 0)
    return (judge.system.count(count_values(cards[depth:])) for depth in _depths(judge.plan.rules))
