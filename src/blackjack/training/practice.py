"""A table for practice, with stacked cards."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from blackjack.engine import Buy, Player, Rules, Start, Table
from blackjack.engine.cards import Card
from blackjack.engine.money import CHIP

_HIGHEST_BET: Final = 1_000_000  # so that a wallet can hold a hundred


def bet_cents(rules: Rules) -> int:
    """What practice hands are played for."""
    return min(rules.min_bet, _HIGHEST_BET) * CHIP


def practice_table(rules: Rules, name: str, stack: Sequence[Card], seed: int | None = None) -> Table:
    """With one player, who has chips to spare and has yet to bet `bet_cents`."""
    bet = bet_cents(rules)
    table = Table(replace(rules, min_bet=bet // CHIP), [Player(name, 100 * bet)], stack=stack, seed=seed)
    table.do(Buy(0, 100 * bet))
    table.do(Start())
    return table


def stack_of(rules: Rules, cards: Sequence[Card], dealer_draws: Sequence[Card] = ()) -> list[Card]:
    """`cards` are the player's first, the hole card, the player's second, the upcard and the player's draws.

    Where there is no hole card, that one comes after them.
    """
    first, hole, *others = cards
    return [first, *others, hole, *dealer_draws] if rules.hole_card == "none" else [*cards, *dealer_draws]
