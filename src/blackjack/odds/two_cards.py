"""The hands of two cards, by their values, and what the laws let each of them do."""

from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import Final, NamedTuple

from blackjack.engine import Action, Rules, laws
from blackjack.engine.cards import ACE, TEN
from blackjack.engine.laws import Situation
from blackjack.odds.position import VALUES

# In the order that `hand_graph` has them.
CARDS: Final[list[tuple[int, ...]]] = list(combinations_with_replacement(range(ACE, TEN + 1), 2))
TOTALS: Final = [laws.hand_total(cards) for cards in CARDS]
PAIRS: Final = {first: place for place, (first, second) in enumerate(CARDS) if first == second}
BLACKJACK: Final = CARDS.index((ACE, TEN))
HIT_OR_STAND: Final[tuple[Action, ...]] = ("hit", "stand")


@cache
def situation(values: tuple[int, ...], upcard: int, splits: int = 0, can_pay: bool = True) -> Situation:
    """Of a hand whose spot has done nothing but split. Two cards of one value are taken to be a pair."""
    pair = len(values) == 2 and values[0] == values[1]
    total, soft = laws.hand_total(values)
    return Situation(total, soft, len(values), pair, values[0] == ACE, upcard, splits, can_pay, False)


class ShortHands(NamedTuple):
    """Every hand of two cards against every upcard. Many of them are one situation to the laws."""

    situations: list[Situation]
    places: list[list[list[int]]]  # among those: by upcard, first card and second card, each less one


@cache
def short_hands(splits: int) -> ShortHands:
    found: dict[Situation, int] = {}
    places = [
        [
            [found.setdefault(situation((one, other), upcard, splits), len(found)) for other in VALUES]
            for one in VALUES
        ]
        for upcard in VALUES
    ]
    return ShortHands(list(found), places)


@lru_cache(maxsize=256)
def short_hands_actions(rules: Rules, splits: int) -> list[tuple[Action, ...]]:
    return [laws.legal_actions(rules, hand) for hand in short_hands(splits).situations]


def without_split(legal: tuple[Action, ...]) -> tuple[Action, ...]:
    return tuple(action for action in legal if action != "split") if "split" in legal else legal


@lru_cache(maxsize=4096)
def opening_actions(rules: Rules, upcard: int, pair: bool = False) -> list[tuple[Action, ...]]:
    """What each of `CARDS` may do as it is dealt, with or without taking pairs as pairs."""
    if not pair:
        return list(map(without_split, opening_actions(rules, upcard, pair=True)))
    actions, places = short_hands_actions(rules, 0), short_hands(0).places[upcard - 1]
    return [actions[places[one - 1][other - 1]] for one, other in CARDS]
