"""The edge against a reckoning that shares nothing with the engine, for a shoe that draws do not change."""

from functools import cache

import pytest

from blackjack.engine.cards import full_shoe
from blackjack.odds.edge import best_edge
from blackjack.rulebook import load_rules

CHANCE = {value: (4 if value == 10 else 1) / 13 for value in range(1, 11)}


def total(pips, ace):
    return pips + 10 * (ace and pips <= 11)


def after_a_card(worth, pips, ace, but=None):
    return sum(
        chance * worth(pips + card, ace or card == 1) for card, chance in CHANCE.items() if card != but
    )


@cache
def showdown(own, pips, ace):
    if (his := total(pips, ace)) < 17:
        return after_a_card(lambda *hand: showdown(own, *hand), pips, ace)
    return 1 if his > 21 else (own > his) - (own < his)


def against(upcard, charlie):
    """He peeks and stands on soft 17. Any two cards double. Pairs split to four hands, aces to two."""
    blackjack_hole = {1: 10, 10: 1}.get(upcard)
    clear = 1 - CHANCE.get(blackjack_hole, 0)

    @cache
    def stand(pips, ace):
        if pips > 21:
            return -1
        own = total(pips, ace)
        return after_a_card(lambda *his: showdown(own, *his), upcard, upcard == 1, blackjack_hole) / clear

    @cache
    def best(cards, pips, ace):
        if cards == charlie and pips <= 21:
            return 1
        if total(pips, ace) >= 21:
            return stand(pips, ace)
        hit = after_a_card(lambda *hand: best(cards + 1, *hand), pips, ace)
        return max(stand(pips, ace), hit, 2 * after_a_card(stand, pips, ace) if cards == 2 else -1)

    def split(card, hands=2, splits_left=2):
        if card == 1:
            return 2 * after_a_card(stand, 1, True)
        if not (hands and splits_left):
            return hands * after_a_card(lambda *hand: best(2, *hand), card, False)
        rest = split(card, hands - 1, splits_left)
        unpaired = after_a_card(lambda *hand: best(2, *hand) + rest, card, False, but=card)
        return unpaired + CHANCE[card] * split(card, hands + 1, splits_left - 1)

    def dealt(one, other):
        if {one, other} == {1, 10}:
            return 1.5 * clear
        played = max(best(2, one + other, 1 in (one, other)), split(one) if one == other else -1)
        return played * clear - (1 - clear)

    return sum(CHANCE[one] * CHANCE[other] * dealt(one, other) for one in CHANCE for other in CHANCE)


@pytest.mark.parametrize("charlie", [None, 5, 6, 7])
def test_the_edge_of_a_huge_shoe_is_that_of_an_endless_one(charlie):
    rules = load_rules("strip", {"surrender": "never", "resplit_aces": False, "charlie": charlie})
    endless = sum(chance * against(upcard, charlie) for upcard, chance in CHANCE.items())
    assert best_edge(rules, full_shoe(10**7)) == pytest.approx(endless, abs=1e-8)
