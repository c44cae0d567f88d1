"""Each rule of play, once, as a pure function. The table and everything that reasons about it call these."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import ceil
from typing import Final, Literal, get_args

from msgspec import Struct

from blackjack.engine.cards import ACE, DECK, RANK_VALUE, TEN
from blackjack.engine.money import CHIP, format_money
from blackjack.engine.rules import Rules

Action = Literal["hit", "stand", "double", "split", "surrender"]
Result = Literal["blackjack", "win", "push", "lose", "bust", "surrender", "charlie"]

ACTIONS: Final[tuple[Action, ...]] = get_args(Action)
BEST_TOTAL: Final = 21
HIGHEST_BUST: Final = BEST_TOTAL - 1 + TEN
INSURANCE_PAYS: Final = 2
MOST_SPOTS: Final = 3  # for one player
SPOTS_AT_A_TABLE: Final = 7

_BLACKJACK_ODDS: Final = {"3:2": (3, 2), "6:5": (6, 5), "1:1": (1, 1), "2:1": (2, 1)}
_DOUBLING_TOTALS: Final = {"9-11": (9, 10, 11), "10-11": (10, 11)}
_INSURED_UPCARDS: Final = {"ace": (ACE,), "ace-or-ten": (ACE, TEN), "never": ()}


@cache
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


def is_bust(total: int) -> bool:
    return total > BEST_TOTAL


def is_blackjack(total: int, cards: int, splits: int = 0) -> bool:
    return total == BEST_TOTAL and cards == 2 and not splits


@lru_cache(maxsize=1 << 12)
def own_result(rules: Rules, total: int, cards: int, splits: int) -> Result | None:
    """The result that a hand earns by its cards alone, and that finishes it."""
    if is_bust(total):
        return "bust"
    if is_blackjack(total, cards, splits):
        return "blackjack"
    return "charlie" if cards == rules.charlie else None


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


def exposes_hole_card(rules: Rules, upcard: int) -> bool:
    return rules.hole_card == "expose" and dealer_checks(rules, upcard)


def blackjack_comes_late(rules: Rules, upcard: int) -> bool:
    """Whether hands are played with the dealer's blackjack still to be feared."""
    return may_have_blackjack(upcard) and not dealer_checks(rules, upcard)


def offers_insurance(rules: Rules, upcard: int) -> bool:
    return upcard in _INSURED_UPCARDS[rules.insurance]


def insurance_cost(bet_cents: int) -> int:
    return bet_cents // 2


def may_insure(bet_cents: int, chips_cents: int) -> bool:
    return chips_cents >= insurance_cost(bet_cents)


def insurance_gain(stake_cents: int, dealer_blackjack: bool) -> int:
    return stake_cents * INSURANCE_PAYS if dealer_blackjack else -stake_cents


def shuffle_point(rules: Rules) -> int:
    """The shoe is shuffled before a round if it holds fewer cards than this."""
    # Rounded first, as 0.55 * 260 is a hair over 143 in floating point.
    return ceil(round(rules.reshuffle_below * rules.decks * len(DECK), 9))


def may_play(rules: Rules, chips_cents: int) -> bool:
    """Whether these chips keep a player in when a round starts."""
    return chips_cents >= rules.min_bet * CHIP


def largest_bet(rules: Rules, chips_cents: int, spots: int = 1) -> int:
    """The most, in cents, that the limit and these chips allow on each spot. It may be under the minimum."""
    chips = chips_cents // CHIP // spots
    return CHIP * (chips if rules.max_bet is None else min(chips, rules.max_bet))


def why_not_bet(rules: Rules, cents: int, chips_cents: int, spots: int = 1) -> str | None:
    if cents % CHIP:
        return f"A bet is a whole number of chips, so not {format_money(cents)}."
    if cents < rules.min_bet * CHIP:
        return f"The minimum bet is {rules.min_bet:,}."
    if rules.max_bet is not None and cents > rules.max_bet * CHIP:
        return f"The maximum bet is {rules.max_bet:,}."
    if cents * spots > chips_cents:
        too_few = f", too few for that on {spots} spots" * (spots > 1)
        return f"You have only {format_money(chips_cents)} in chips{too_few}."
    return None


def most_spots(kept_for_others: int) -> int:
    """Others keep the spots that they have bet on, or one if they have yet to bet."""
    return min(MOST_SPOTS, SPOTS_AT_A_TABLE - kept_for_others)


def why_not_spots(spots: int, kept_for_others: int) -> str | None:
    if not 1 <= spots <= MOST_SPOTS:
        return f"A player bets on 1 to {MOST_SPOTS} spots."
    if spots > (most := most_spots(kept_for_others)):
        return f"The table has {SPOTS_AT_A_TABLE} spots, and the other players leave you {most}."
    return None


class Situation(Struct, frozen=True, gc=False):
    """All that decides which actions a hand may take. No field has a default, so none can be overlooked."""

    total: int
    soft: bool
    cards: int
    pair: bool
    ace_first: bool
    upcard: int
    splits: int  # made on this spot in this round
    can_pay: bool  # the player has chips for another bet
    splitting_over: bool  # only under rotation


def situation_of(
    rules: Rules, ranks: Sequence[str], upcard: int, splits: int, can_pay: bool, splitting_over: bool
) -> Situation:
    """From a hand's ranks, or its cards."""
    total, soft = hand_total([RANK_VALUE[rank[0]] for rank in ranks])
    pair = len(ranks) == 2 and is_pair(rules, *ranks)
    return Situation(
        total, soft, len(ranks), pair, ranks[0][0] == "A", upcard, splits, can_pay, splitting_over
    )


def why_not(rules: Rules, action: Action, hand: Situation) -> str | None:
    """Why the hand may not take the action, or None if it may."""
    if action == "stand":
        return None
    if hand.total >= BEST_TOTAL or own_result(rules, hand.total, hand.cards, hand.splits):
        return f"A hand of {hand.total} is finished."
    if action == "split":
        return _why_not_split(rules, hand)
    if action == "surrender":
        return _why_not_surrender(rules, hand)
    if hand.splits and hand.ace_first and not rules.hit_split_aces:
        return "A split ace takes only one card at this table."
    return _why_not_double(rules, hand) if action == "double" else None


def _why_not_surrender(rules: Rules, hand: Situation) -> str | None:
    if rules.surrender == "never":
        return "This table has no surrender."
    if hand.splits:
        return "A split hand cannot surrender."
    if rules.surrender == "early-ten" and hand.upcard == ACE:
        return "This table has no surrender against an ace."
    return None if hand.cards == 2 else "Surrender must be a hand's first action."


def _why_not_double(rules: Rules, hand: Situation) -> str | None:
    if rules.double_on == "never":
        return "This table has no doubling."
    if hand.cards != 2:
        return "You can double only on a hand's first two cards."
    if hand.splits and not rules.double_after_split:
        return "This table has no doubling after a split."
    if rules.double_on != "any" and (hand.soft or hand.total not in _DOUBLING_TOTALS[rules.double_on]):
        return f"This table doubles only on hard {rules.double_on.replace('-', ' to ')}."
    return None if hand.can_pay else "You do not have the chips to double."


def _why_not_split(rules: Rules, hand: Situation) -> str | None:
    if not rules.max_splits:
        return "This table has no splitting."
    if hand.cards != 2:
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


@lru_cache(maxsize=1 << 14)
def legal_actions(rules: Rules, hand: Situation) -> tuple[Action, ...]:
    """A hand whose only legal action is to stand does so by itself."""
    return tuple([action for action in ACTIONS if why_not(rules, action, hand) is None])


def added_stake(action: Action, bet_cents: int) -> int:
    """What an action costs: a double adds it to the hand's stake, and a split puts it on the new hand."""
    return bet_cents if action in ("double", "split") else 0


def showdown(total: int, dealer_total: int) -> Result:
    """How a hand that is still in fares against the dealer's last total, with no blackjack on either side."""
    if is_bust(dealer_total) or total > dealer_total:
        return "win"
    return "push" if total == dealer_total else "lose"


def waits_for_dealer(result: Result) -> bool:
    """Whether a result is paid only once the dealer is known to have no blackjack."""
    return result in ("blackjack", "charlie")


def against_blackjack(own: Result | None) -> Result:
    """How a hand that is not yet settled fares against the dealer's blackjack, given its `own_result`."""
    return "push" if own == "blackjack" else "lose"


def stake_returned(rules: Rules, added_cents: int) -> int:
    """What the dealer's blackjack gives back of a stake added by doubling or splitting, bust or not."""
    return added_cents if rules.blackjack_takes == "original" else 0


def net_gain(rules: Rules, result: Result, stake_cents: int) -> int:
    """What a result adds to a player's chips, counted from before the stake. Exact for whole chips."""
    if result in ("win", "charlie"):
        return stake_cents
    if result == "push":
        return 0
    if result == "blackjack":
        paid, staked = _BLACKJACK_ODDS[rules.blackjack_pays]
        return stake_cents * paid // staked
    return -stake_cents // 2 if result == "surrender" else -stake_cents
