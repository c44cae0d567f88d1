"""What each rule costs or gives."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from blackjack.engine import Rules
from blackjack.engine.rules import CHOICES, RuleValue
from blackjack.odds.edge import best_edge
from blackjack.odds.stored_edges import Changes, Effect
from blackjack.rulebook.fitting import changes_to_fit

_TRIED: Final = dict(CHOICES) | {
    "decks": (1, 2, 4, 6, 8),
    "max_splits": (0, 1, 3),
    "insurance": (),
    "turn_order": (),
}


def effects(rules: Rules) -> Iterator[Effect]:
    """Each rule changed as nearly alone as it can be. Rotation is slow, so the others are in seat order."""
    seat_order = replace(rules, turn_order="seat")
    if seat_order != rules:
        yield Effect("turn_order", "seat", best_edge(seat_order) - best_edge(rules), {})
    tried = {seat_order}
    for key, values in _TRIED.items():
        for value in values:
            if value == getattr(rules, key):
                continue
            changed, others = _nearest_with(seat_order, key, value)
            if changed not in tried:
                tried.add(changed)
                yield Effect(key, value, best_edge(changed) - best_edge(seat_order), others)


def _nearest_with(rules: Rules, key: str, value: RuleValue) -> tuple[Rules, Changes]:
    """The nearest game in which a rule has that value and matters, and what else differs in it."""
    if key == "blackjack_takes" and rules.hole_card != "none":
        others: Changes = {"hole_card": "none", **changes_to_fit(rules, "hole_card", "none")}
    else:
        others = changes_to_fit(rules, key, value)
    return replace(rules, **{key: value}, **others), others
