"""What each rule costs or gives."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from blackjack.engine import Rules
from blackjack.engine.cards import full_shoe
from blackjack.engine.rules import CHOICES, RuleValue
from blackjack.odds.chart.cells import Column, columns
from blackjack.odds.edge import best_edge, full_shoe_opening
from blackjack.odds.idle_cores import working_ahead
from blackjack.odds.stored_edges import Changes, Effect
from blackjack.rulebook.fitting import changes_to_fit

_TRIED: Final = dict(CHOICES) | {
    "decks": (1, 2, 4, 6, 8),
    "max_splits": (0, 1, 3),
    "insurance": (),
    "turn_order": (),
}


def effects(rules: Rules) -> list[Effect]:
    """Each rule changed as nearly alone as it can be. Rotation is slow, so the others are in seat order."""
    seat_order = replace(rules, turn_order="seat")
    if seat_order == rules:
        return list(_in_seat_order(rules))
    with working_ahead([partial(_best_value, rules, column) for column in columns(rules)]):
        others = list(_in_seat_order(seat_order))
        return [Effect("turn_order", "seat", best_edge(seat_order) - best_edge(rules), {}), *others]


def _best_value(rules: Rules, column: Column) -> float:
    return full_shoe_opening(rules, column).best_value()


def _in_seat_order(rules: Rules) -> Iterator[Effect]:
    tried = {rules}
    for key, values in _TRIED.items():
        for value in values:
            if value == getattr(rules, key):
                continue
            changed, others = _nearest_with(rules, key, value)
            if changed not in tried:
                tried.add(changed)
                # With the shoe given, its openings are not kept, and so do not push out the game's own.
                edge = best_edge(changed, full_shoe(changed.decks))
                yield Effect(key, value, edge - best_edge(rules), others)


def _nearest_with(rules: Rules, key: str, value: RuleValue) -> tuple[Rules, Changes]:
    """The nearest game in which a rule has that value and matters, and what else differs in it."""
    if key == "blackjack_takes" and rules.hole_card != "none":
        others: Changes = {"hole_card": "none", **changes_to_fit(rules, "hole_card", "none")}
    else:
        others = changes_to_fit(rules, key, value)
    return replace(rules, **{key: value}, **others), others
