"""What the method takes for granted about the laws. Where that is untrue, the odds refuse to give a number.

All else is read from the laws and follows them: what each result pays, who wins, when the dealer draws,
what a double adds, and what two cards may do.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import cycle, product
from typing import Final, get_args

from msgspec.structs import replace

from blackjack.engine import Refused, Result, Rules, laws
from blackjack.engine.cards import ACE, RANK_VALUE, RANKS, TEN
from blackjack.engine.laws import BEST_TOTAL, HIGHEST_BUST, Situation
from blackjack.engine.money import CHIP
from blackjack.odds.position import VALUES, blackjack_hole
from blackjack.odds.two_cards import CARDS, TOTALS, situation, without_split

_CHARTED_BEST: Final = 21  # a chart's rows end just under it
_ACE_BONUS: Final = 10
_BETS: Final = (2, 3, 7, 25, 1000, 1_000_003)  # in chips


@lru_cache(maxsize=256)
def check_laws(rules: Rules) -> None:
    for assumption, holds in _ASSUMPTIONS.items():
        if not holds(rules):
            raise _refusal(assumption)


@cache
def check_insurance() -> None:
    cost, gain = laws.insurance_cost, laws.insurance_gain
    if not all(blackjack_hole(one) == other for one, other in ((ACE, TEN), (TEN, ACE))):
        raise _refusal("an ace and a ten-value make blackjack")
    if not (_scales(lambda bet: gain(cost(bet), True)) and _scales(lambda bet: gain(cost(bet), False))):
        raise _refusal("insurance costs and pays in proportion to the bet")


def _refusal(assumption: str) -> Refused:
    return Refused("bad_rules", f"The odds cannot be worked out for this game. They need that {assumption}.")


def _scales(amount: Callable[[int], int]) -> bool:
    return all(amount(chips * CHIP) == chips * amount(CHIP) for chips in _BETS)


@cache
def _cards_add_up() -> bool:
    def total(pips: int, ace: bool) -> tuple[int, bool]:
        soft = ace and pips + _ACE_BONUS <= _CHARTED_BEST
        return pips + _ACE_BONUS * soft, soft

    return (
        BEST_TOTAL == _CHARTED_BEST
        and all(laws.is_bust(pips) == (pips > _CHARTED_BEST) for pips in range(HIGHEST_BUST + 1))
        and all(
            laws.add_card(*total(pips, ace), value) == total(pips + value, ace or value == ACE)
            for pips, ace, value in product(range(_CHARTED_BEST), (False, True), VALUES)
        )
    )


def _amounts_scale(rules: Rules) -> bool:
    def doubled(bet: int) -> int:
        return bet + laws.added_stake("double", bet)

    def pays_in_proportion(result: Result) -> bool:
        unit = laws.net_gain(rules, result, CHIP)
        stakes = [stake for chips in _BETS for stake in (chips * CHIP, doubled(chips * CHIP))]
        return all(laws.net_gain(rules, result, stake) * CHIP == unit * stake for stake in stakes)

    return (
        _scales(doubled)
        and _scales(lambda bet: laws.stake_returned(rules, bet))
        and _scales(lambda bet: laws.stake_returned(rules, doubled(bet) - bet))
        and all(map(pays_in_proportion, get_args(Result)))
    )


def _stakes_are_plain(_rules: Rules) -> bool:
    wanted: dict[laws.Action, int] = {"hit": 0, "stand": 0, "surrender": 0, "split": 1}
    return all(
        laws.added_stake(action, chips * CHIP) == bets * chips * CHIP
        for (action, bets), chips in product(wanted.items(), _BETS)
    )


def _blackjack_is_plain(rules: Rules) -> bool:
    return (
        all(
            laws.is_blackjack(total, 2) == bool(laws.own_result(rules, total, 2, 0)) == (total == BEST_TOTAL)
            for total, _ in set(TOTALS)
        )
        and not any(laws.own_result(rules, total, 2, 1) for total in range(BEST_TOTAL))
        and all(laws.may_have_blackjack(upcard) == (upcard in (ACE, TEN)) for upcard in VALUES)
    )


def _dealer_checks_his_hole_card(rules: Rules) -> bool:
    has_one = rules.hole_card != "none"
    return all(
        (laws.dealer_checks(rules, upcard), laws.blackjack_comes_late(rules, upcard))
        == ((has_one, not has_one) if laws.may_have_blackjack(upcard) else (False, False))
        for upcard in VALUES
    )


def _dealer_stops(rules: Rules) -> bool:
    totals = [(BEST_TOTAL, True), *((total, False) for total in range(BEST_TOTAL, HIGHEST_BUST + 1))]
    return not any(laws.dealer_draws(rules, *total) for total in totals)


def _busts_are_alike(rules: Rules) -> bool:
    busts = product(range(BEST_TOTAL + 1, HIGHEST_BUST + 1), range(3, TEN), (0, 1))
    return not laws.waits_for_dealer("bust") and all(
        laws.own_result(rules, *bust) == "bust" for bust in busts
    )


def _pairs_go_by_value(rules: Rules) -> bool:
    tens_alike = laws.is_pair(rules, "K", "Q")
    return all(
        laws.is_pair(rules, one, other)
        == (one == other or (tens_alike and RANK_VALUE[one] == RANK_VALUE[other]))
        for one, other in product(RANKS, repeat=2)
    )


@cache
def _short_hands(splits: int) -> list[Situation]:
    """Every hand of two cards, against every upcard."""
    return list(
        {situation(values, upcard, splits) for values in product(VALUES, VALUES) for upcard in VALUES}
    )


@cache
def _long_hands() -> list[Situation]:
    """Each total of three cards against each upcard. The other cases take the upcards in turn."""

    def one_more(hands: Iterable[tuple[int, ...]]) -> list[tuple[int, ...]]:
        grown = {laws.hand_total((*hand, value)): (*hand, value) for hand in hands for value in VALUES}
        return [hand for (total, _), hand in grown.items() if not laws.is_bust(total)]

    hands, upcards = one_more(CARDS), cycle(VALUES)
    found = [situation(hand, upcard) for hand, upcard in product(hands, VALUES)]
    found += [replace(situation(hand, next(upcards), 1), ace_first=False) for hand in hands]
    found += [replace(situation(hand, next(upcards), 0, False), splitting_over=True) for hand in hands]
    while hands := one_more(hands):
        found += [situation(hand, next(upcards)) for hand in hands]
    return found


def _long_hands_hit_or_stand(rules: Rules) -> bool:
    def holds(hand: Situation) -> bool:
        finished = hand.total == BEST_TOTAL or laws.own_result(rules, hand.total, hand.cards, hand.splits)
        return laws.legal_actions(rules, hand) == (("stand",) if finished else ("hit", "stand"))

    split_ace_hits = "hit" in laws.legal_actions(rules, situation((ACE, 2), TEN, 1))
    return all(map(holds, _long_hands())) and (not split_ace_hits or holds(situation((ACE, 2, 3), TEN, 1)))


def _splits_are_alike(rules: Rules) -> bool:
    def after(values: tuple[int, ...], splits: int) -> object:
        return without_split(laws.legal_actions(rules, situation(values, values[1], splits)))

    last = max(rules.max_splits, 1)
    return all(after(cards, 1) == after(cards, last) for cards in CARDS) and all(
        laws.own_result(rules, total, cards, last) == laws.own_result(rules, total, cards, int(cards == 2))
        for total, cards in {(BEST_TOTAL, 2), *((hand.total, hand.cards) for hand in _long_hands())}
    )


def _values_are_enough(rules: Rules) -> bool:
    def same(one: Situation, **changes: bool) -> bool:
        return laws.legal_actions(rules, replace(one, **changes)) == without_split(
            laws.legal_actions(rules, one)
        )

    return all(
        same(situation((TEN, TEN), value), pair=False)
        and (value == ACE or same(situation((ACE, value), value), ace_first=False))
        for value in VALUES
    )


@lru_cache(maxsize=2)
def _short_hands_actions(rules: Rules, splits: int) -> list[tuple[laws.Action, ...]]:
    return [laws.legal_actions(rules, hand) for hand in _short_hands(splits)]


def _two_cards_are_plain(rules: Rules) -> bool:
    def holds(hand: Situation, legal: tuple[laws.Action, ...]) -> bool:
        if hand.total == BEST_TOTAL:
            return legal == ("stand",)
        return "stand" in legal and (hand.pair or "split" not in legal)

    return all(all(map(holds, _short_hands(each), _short_hands_actions(rules, each))) for each in (0, 1))


def _no_surrender_after_a_split(rules: Rules) -> bool:
    return not any("surrender" in legal for legal in _short_hands_actions(rules, 1))


_ASSUMPTIONS: Final[dict[str, Callable[[Rules], bool]]] = {
    "an ace counts 1 or 11, and a hand busts past 21": lambda _rules: _cards_add_up(),
    "every amount is in proportion to the bet": _amounts_scale,
    "a split adds one bet, and only a double adds any other": _stakes_are_plain,
    "of two cards only an ace and a ten-value finish a hand, as a blackjack": _blackjack_is_plain,
    "the dealer checks a hole card just where he may have blackjack": _dealer_checks_his_hole_card,
    "the dealer does not draw to 21": _dealer_stops,
    "every bust is settled alike, and at once": _busts_are_alike,
    "a pair is two cards of one rank, or of one value": _pairs_go_by_value,
    "two cards can always stand, must on 21, and split only as a pair": _two_cards_are_plain,
    "a split hand cannot surrender": _no_surrender_after_a_split,
    "a hand of three cards or more can only hit or stand, and can do both until it is finished": (
        _long_hands_hit_or_stand
    ),
    "a split changes the laws only for two cards, and every split alike": _splits_are_alike,
    "what a hand may do depends on neither the order nor the ranks of its cards": _values_are_enough,
}
