"""A game in progress: the one thing that every front end drives."""

from collections.abc import Iterable

from blackjack.engine import Command, Event, Frame, Player, Rules, Table, View
from blackjack.engine.money import CHIP, MAX_MONEY


class Game:
    def __init__(
        self,
        rules: Rules,
        players: Iterable[Player],
        *,
        seed: int | None = None,
        stack: Iterable[str] = (),
        step: int = 0,
    ) -> None:
        self._table = Table(rules, players, seed=seed, stack=stack, step=step)

    def view(self) -> View:
        return self._table.view()

    def do(self, command: Command) -> tuple[Event, ...]:
        return self._table.do(command)

    def frames(self, command: Command) -> tuple[Frame, ...]:
        return self._table.frames(command)


def usual_money(rules: Rules) -> int:
    """The wallet that is suggested to a new player: a hundred minimum bets."""
    return min(100 * rules.min_bet * CHIP, MAX_MONEY)


def usual_buy_in(rules: Rules, money_cents: int) -> int:
    """The purchase that is suggested at the cashier: fifty minimum bets."""
    return min(50 * rules.min_bet * CHIP, money_cents)
