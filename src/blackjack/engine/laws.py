"""Each rule of play, once, as a pure function. The table and everything that reasons about it call these."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import Final, Literal, NamedTuple, get_args

from blackjack.engine.cards import ACE, DECK, RANK_VALUE, TEN
from blackjack.engine.money import CHIP, format_money
from blackjack.engine.rules import Rules

Action = Literal["hit", "stand", "double", "split", "surrender"]
Result = Literal["blackjack", "win", "push", "lose", "bust", "surrender"]

ACTIONS: Final[tuple[Action, ...]] = get_args(Action)
BEST_TOTAL: Final = 21
HIGHEST_BUST: Final = BEST_TOTAL - 1 + TEN
INSURANCE_PAYS: Final = 2

_BLACKJACK_ODDS: Final = {"3:2": (3, 2), "6:5": (6, 5), "1:1": (1, 1), "2:1": (2, 1)}
_DOUBLING_TOTALS: Final = {"9-11": (9, 10, 11), "10-11": (10, 11)}
_INSURED_UPCARDS: Final = {"ace": (ACE,), "ace-or-ten": (ACE, TEN), "never": ()}


def add_card(total: int, soft: bool, value: int) -> tuple[int, bool]:
    """A hand's total, and whether it is soft, after one more card. An empty hand is (0, False)."""
    hard = total + value - (10 if soft else 0)
    if (soft or value == ACE) and hard + 10 <= BEST_TOTAL:
        return hard + 10, True
    return hard, False


def hand_total(values: Iterable[int]) -> tuple[int, bool]:
    total, soft = 0, False
    for value in values:
        total, soft = add_card(total, soft, value)
    return total, soft


def is_blackjack(total: int, cards: int, splits: int = 0) -> bool:
    return total == BEST_TOTAL and cards == 2 and not splits


def is_pair(rules: Rules, first: str, second: str) -> bool:
    """Whether two ranks, or two cards, are alike enough to split."""
    if rules.split_by == "rank":
        return first[0] == second[0]
    return RANK_VALUE[first[0]] == RANK_VALUE[second[0]]


def dealer_draws(rules: Rules, total: int, soft: bool) -> bool:
    if total != 17:
        return total < 17
    return rules.dealer_stands_on == "18" or (soft and rules.dealer_stands_on == "hard17")


def may_have_blackjack(upcard: int) -> bool:
    return upcard in (ACE, TEN)


def dealer_checks(rules: Rules, upcard: int) -> bool:
    return rules.hole_card != "none" and may_have_blackjack(upcard)


def offers_insurance(rules: Rules, upcard: int) -> bool:
    return upcard in _INSURED_UPCARDS[rules.insurance]


def insurance_cost(bet_cents: int) -> int:
    return bet_cents // 2


def shuffle_point(rules: Rules) -> int:
    """The shoe is shuffled before a round if it holds fewer cards than this."""
    # Rounded first, as 0.55 * 260 is a hair over 143 in floating point.
    return ceil(round(rules.reshuffle_below * rules.decks * len(DECK), 9))


def largest_bet(rules: Rules, chips_cents: int) -> int:
    """The most, in cents, that the limit and these chips allow. It may be under the minimum."""
    chips = chips_cents // CHIP
    return CHIP * (chips if rules.max_bet is None else min(chips, rules.max_bet))


def why_not_bet(rules: Rules, cents: int, chips_cents: int) -> str | None:
    if cents % CHIP:
        return f"A bet is a whole number of chips, so not {format_money(cents)}."
    if cents < rules.min_bet * CHIP:
        return f"The minimum bet is {rules.min_bet:,}."
    if rules.max_bet is not None and cents > rules.max_bet * CHIP:
        return f"The maximum bet is {rules.max_bet:,}."
    if cents > chips_cents:
        return f"You have only {format_money(chips_cents)} in chips."
    return None


class Situation(NamedTuple):
    """All that decides which actions a hand may take."""

    total: int
    soft: bool
    two_cards: bool = True
    pair: bool = False
    ace_first: bool = False
    splits: int = 0  # made by this seat in this round
    can_pay: bool = True  # the seat has chips for another bet
    splitting_over: bool = False  # only under rotation


def why_not(rules: Rules, action: Action, hand: Situation) -> str | None:
    """Why the hand may not take the action, or None if it may."""
    if action == "stand":
        return None
    if hand.total >= BEST_TOTAL:
        return f"A hand of {hand.total} is finished."
    if action == "split":
        return _why_not_split(rules, hand)
    if action == "surrender":
        if rules.surrender == "never":
            return "This table has no surrender."
        if hand.splits:
            return "A split hand cannot surrender."
        return None if hand.two_cards else "Surrender must be a hand's first action."
    if hand.splits and hand.ace_first and not rules.hit_split_aces:
        return "A split ace takes only one card at this table."
    return _why_not_double(rules, hand) if action == "double" else None


def _why_not_double(rules: Rules, hand: Situation) -> str | None:
    if rules.double_on == "never":
        return "This table has no doubling."
    if not hand.two_cards:
        return "You can double only on a hand's first two cards."
    if hand.splits and not rules.double_after_split:
        return "This table has no doubling after a split."
    if rules.double_on != "any" and (hand.soft or hand.total not in _DOUBLING_TOTALS[rules.double_on]):
        return f"This table doubles only on hard {rules.double_on.replace('-', ' to ')}."
    return None if hand.can_pay else "You do not have the chips to double."


def _why_not_split(rules: Rules, hand: Situation) -> str | None:
    if not rules.max_splits:
        return "This table has no splitting."
    if not hand.two_cards:
        return "You can split only a hand's first two cards."
    if not hand.pair:
        return f"You can split only two cards of the same {rules.split_by}."
    if hand.splits >= rules.max_splits:
        return f"This table allows {rules.max_splits} split{'s' * (rules.max_splits > 1)} a round."
    if hand.splits and hand.ace_first and not rules.resplit_aces:
        return "Aces cannot be split again at this table."
    if hand.splitting_over:
        return "Splitting comes before any other action at this table, so yours is over."
    return None if hand.can_pay else "You do not have the chips to split."


@lru_cache(maxsize=8192)
def legal_actions(rules: Rules, hand: Situation) -> tuple[Action, ...]:
    """A hand whose only legal action is to stand does so by itself."""
    return tuple(action for action in ACTIONS if why_not(rules, action, hand) is None)


def showdown(total: int, dealer_total: int) -> Result:
    """How a hand that is still in fares against the dealer's last total, with no blackjack on either side."""
    if dealer_total > BEST_TOTAL or total > dealer_total:
        return "win"
    return "push" if total == dealer_total else "lose"


def net_gain(rules: Rules, result: Result, stake_cents: int) -> int:
    """What a result adds to a player's chips, counted from before the stake. Exact for whole chips."""
    if result == "win":
        return stake_cents
    if result == "push":
        return 0
    if result == "blackjack":
        paid, staked = _BLACKJACK_ODDS[rules.blackjack_pays]
        return stake_cents * paid // staked
    return -stake_cents // 2 if result == "surrender" else -stake_cents
