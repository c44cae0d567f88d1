"""The value of each action at one decision, in opening bets."""

from functools import lru_cache
from itertools import cycle
from typing import Final, NamedTuple

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import Action, Rules
from blackjack.engine.cards import TEN
from blackjack.engine.laws import BEST_TOTAL, HIGHEST_BUST
from blackjack.odds import payouts, solving, splitting
from blackjack.odds.endings import endings_for
from blackjack.odds.hand_graph import hands_from
from blackjack.odds.kernels import BUST, TIE, Hands
from blackjack.odds.position import Position, drawing_totals
from blackjack.odds.solving import CHOICE, PIPS
from blackjack.odds.splitting import SECOND_CARDS, Split, pair_share

# A deck's values in an order whose every start is about average.
_FILLER: Final = (10, 4, 7, 10, 2, 8, 5, 10, 1, 9, 6, 10, 3)


class Analysis(NamedTuple):
    values: dict[Action, float]
    estimates: dict[Action, str]  # why a value is not exact
    bust_chance: float  # of the next card
    dealer_endings: dict[str, float]  # if the hand stands

    @property
    def best(self) -> Action:
        return best_of(self.values)


def best_of(values: dict[Action, float]) -> Action:
    """Of equal actions the first, whatever rounding has done to them."""
    most = max(values.values())
    return next(action for action, value in values.items() if value > most - TIE)


@lru_cache(maxsize=512)
def action_values(position: Position) -> dict[Action, float]:
    """A split hand is valued as though it held the original bet: see docs/odds.md."""
    hands, shoe, weight = _laid_out(position)
    weighted = solving.best_play(position.rules, position.dealer, hands, shoe, 0)[:, 0]
    values: dict[Action, float] = {}
    for action in position.legal:
        if action == "surrender":
            values[action] = payouts.gain(position.rules, "surrender")
        elif action == "split":
            values[action] = _split(position, np.array(position.unseen, np.float64))
        else:
            values[action] = float(weighted[CHOICE[action]]) / weight
    return values


@lru_cache(maxsize=512)
def analyse(position: Position) -> Analysis:
    """The values, with all that explains them."""
    rules, dealer = position.rules, position.dealer
    hands, shoe, weight = _laid_out(position)
    after_a_card = solving.fitting(dealer, shoe - np.eye(TEN)) * shoe / shoe.sum() / weight
    endings = solving.ending_chances(rules, dealer, shoe) / weight
    return Analysis(
        action_values(position),
        estimates_in(position),
        float(after_a_card[hands.children[0] == BUST].sum()) if position.total[0] < BEST_TOTAL else 0.0,
        dict(zip(endings_for(rules).names, endings.tolist(), strict=True)),
    )


def _laid_out(position: Position) -> tuple[Hands, Array, float]:
    """The hands that this one can become, the shoe, and the chance that its hole card fits the dealer."""
    hands = hands_from(position.rules, *position.total, len(position.hand), position.splits)
    shoe = topped_up(np.array(position.unseen, np.float64), _pips_needed(position, sum(position.hand)))
    return hands, shoe, float(solving.fitting(position.dealer, shoe))


def topped_up(shoe: Array, pips: int) -> Array:
    """A shoe that cannot run out before more than so many pips are drawn: this one, or this one with the
    fewest average cards added."""
    if shoe @ PIPS > pips:
        return shoe
    shoe, filler = shoe.copy(), cycle(_FILLER)
    while shoe @ PIPS <= pips:
        shoe[next(filler) - 1] += 1
    return shoe


def _pips_needed(position: Position, hard_total: int) -> int:
    """The most pips, with aces as one, that can be drawn before the last card that a hand's value needs."""
    shown = sum(position.dealer_cards)
    if position.rules.turn_order == "rotation":  # the dealer may draw though the hand goes on to bust
        return HIGHEST_BUST - hard_total + BEST_TOTAL - min(shown, BEST_TOTAL)
    return max(BEST_TOTAL + max(_last_to_draw(position.rules) - shown, 0), HIGHEST_BUST) - hard_total


@lru_cache(maxsize=256)
def _last_to_draw(rules: Rules) -> int:
    return max((total for total, _ in drawing_totals(rules)), default=0)


def _split_in(position: Position) -> Split:
    card, upcard = position.hand[0], position.dealer_cards[0]
    return Split(position.rules, card, upcard, position.splits + 1, position.spare_bets - 1)


def _split(position: Position, unseen: Array) -> float:
    rules, dealer, split = position.rules, position.dealer, _split_in(position)
    removed = min(2 * splitting.resplits(split), int(unseen[split.card - 1])) * split.card
    shoe = topped_up(unseen, _pips_needed(position, split.card) + removed)
    hands = split.hands()
    values = solving.best_play(rules, dealer, hands, shoe, 1)
    two_cards = values[:, SECOND_CARDS] + splitting.allowed_after(split)
    if solving.in_rotation(rules, dealer):
        value = splitting.split_value_in_rotation(split, shoe, two_cards.max(0))
    else:
        choices = solving.best_choices(values, hands)
        choices[SECOND_CARDS] = solving.best_ways(two_cards)
        value = splitting.split_value(split, dealer, shoe, choices)
    return value / float(solving.fitting(dealer, shoe))


def estimates_in(position: Position) -> dict[Action, str]:
    """The actions whose values are not exact, and why."""
    return {action: reason for action in position.legal if (reason := _why_estimated(position, action))}


def _why_estimated(position: Position, action: Action) -> str | None:
    rules = position.rules
    if action == "surrender":
        return None
    needed = _pips_needed(position, sum(position.hand))
    needed += sum(HIGHEST_BUST - total for total in position.other_totals)
    resplits = splitting.resplits(_split_in(position)) if action == "split" else 0
    if action == "split":
        needed += HIGHEST_BUST * (1 + resplits)
    if position.shoe_ran_out or np.dot(position.unseen, PIPS) <= needed:
        return "the shoe could run out within the hand"
    if rules.turn_order == "rotation" and action == "split":
        return "split hands see each other's cards under rotation"
    if rules.turn_order == "rotation" and action == "hit" and position.other_totals:
        return "other hands will show more cards before this one's next turn"
    if resplits and pair_share(rules, position.hand[0], 2) < 1:
        return "the count of ten-values does not tell their ranks apart"
    return None
