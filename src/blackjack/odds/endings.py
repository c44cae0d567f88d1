"""The ways that the dealer's hand can end, numbered as the odds and the simulator both need them."""

from typing import Final

from blackjack.engine import Result, laws

ENDINGS: Final = ("17", "18", "19", "20", "21", "bust", "blackjack")
BLACKJACK_ENDING: Final = ENDINGS.index("blackjack")
_BUST_ENDING: Final = ENDINGS.index("bust")
_LOWEST_TOTAL: Final = 17


def ending_of(total: int) -> int:
    """For a finished hand that is not a blackjack."""
    return min(total - _LOWEST_TOTAL, _BUST_ENDING)


def results_by_ending(total: int) -> list[Result]:
    """For a player who stands on that total, without a blackjack."""
    return [*(laws.showdown(total, _LOWEST_TOTAL + ending) for ending in range(BLACKJACK_ENDING)), "lose"]
