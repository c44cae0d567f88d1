"""What each rule costs or gives."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final, NamedTuple

from msgspec.structs import replace

from blackjack.engine import Refused, Rules
from blackjack.engine.rules import CHOICES, RuleValue
from blackjack.odds.edge import best_edge

_TRIED: Final = dict(CHOICES) | {
    "decks": (1, 2, 4, 6, 8),
    "max_splits": (0, 1, 3),
    "insurance": (),
    "turn_order": (),
}


class Effect(NamedTuple):
    key: str
    value: RuleValue
    change: float  # in the player's gain, if the rule had that value


def effects(rules: Rules) -> Iterator[Effect]:
    """Each rule changed alone. Rotation is slow to work out, so the others are changed in seat order."""
    seat_order = replace(rules, turn_order="seat")
    if seat_order != rules:
        yield Effect("turn_order", "seat", best_edge(seat_order) - best_edge(rules))
    for key, values in _TRIED.items():
        for value in values:
            if value != getattr(rules, key):
                with suppress(Refused):  # some rules cannot go together
                    yield Effect(
                        key, value, best_edge(replace(seat_order, **{key: value})) - best_edge(seat_order)
                    )
