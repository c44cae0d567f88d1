"""Every decision that a player of the chart comes to against one column, and how often."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Final, NamedTuple

from blackjack.engine import Action, Rules, laws
from blackjack.engine.cards import full_shoe
from blackjack.odds.chart.building import chart_for
from blackjack.odds.chart.cells import Column, Row, cards_that_count, look_up, rows_of
from blackjack.odds.position import VALUES, Counts, without
from blackjack.odds.splitting import pair_share
from blackjack.odds.two_cards import CARDS, situation, without_split

_TOO_RARE: Final = 1e-6

Hand = tuple[int, ...]


class Occasion(NamedTuple):
    hand: Hand  # sorted
    split_off: Hand  # the cards that went to other hands
    legal: tuple[Action, ...]

    @property
    def row(self) -> Row:
        return rows_of(*laws.hand_total(self.hand), self.legal, 0)[0]


def deal_chance(shoe: Counts, cards: Hand) -> float:
    """Of these cards in this order."""
    left, chance = list(shoe), 1.0
    for card in cards:
        chance *= max(left[card - 1], 0) / sum(left)
        left[card - 1] -= 1
    return chance


def hand_chance(shoe: Counts, hand: Hand) -> float:
    """With its first two cards in either order."""
    return deal_chance(shoe, hand) * (1 + (hand[0] != hand[1]))


def occasions(rules: Rules, column: Column) -> dict[Occasion, float]:
    """The times in a round that each comes, given the dealer's cards. Under rotation, in the first pass."""
    shoe, found = without(full_shoe(rules.decks), column.cards), defaultdict[Occasion, float](float)
    reached = {
        each: share * hand_chance(shoe, hand)
        for hand in CARDS
        for each, share in _as(rules, column, hand, ())
    }
    while reached:
        following = defaultdict[Occasion, float](float)
        for occasion, chance in reached.items():
            found[occasion] += chance
            if chance > _TOO_RARE and rules.turn_order == "seat":
                for each, share in _after(rules, column, shoe, occasion):
                    following[each] += chance * share
        reached = following
    return found


def _as(rules: Rules, column: Column, hand: Hand, split_off: Hand) -> Iterator[tuple[Occasion, float]]:
    """The decisions that these cards can be, with their shares: two ten-values are not always a pair."""
    total, _ = laws.hand_total(hand)
    if total == laws.BEST_TOTAL or laws.own_result(rules, total, len(hand), len(split_off)):
        return
    legal = laws.legal_actions(rules, situation(hand, column.upcard, len(split_off)))
    if "hit" in legal:  # a split ace that may not draw has no use for an index
        share = pair_share(rules, hand[0], 1) if "split" in legal else 1
        yield Occasion(hand, split_off, legal), share
        if share < 1:
            yield Occasion(hand, split_off, without_split(legal)), 1 - share


def _after(rules: Rules, column: Column, shoe: Counts, at: Occasion) -> Iterator[tuple[Occasion, float]]:
    cards = cards_that_count(rules, len(at.hand))
    action = look_up(chart_for(rules), column.label, *laws.hand_total(at.hand), at.legal, cards)
    if action not in ("hit", "split"):
        return
    kept, split_off, hands = at.hand, at.split_off, 1
    if action == "split":
        kept, split_off, hands = at.hand[:1], split_off + at.hand[1:], 2
    left = without(shoe, at.hand + at.split_off)
    for card in VALUES:
        if chance := hands * deal_chance(left, (card,)):
            for each, share in _as(rules, column, tuple(sorted((*kept, card))), split_off):
                yield each, chance * share
