"""A game in progress: the one thing that every front end drives."""

from collections.abc import Iterable

from blackjack.engine import Command, Event, Frame, Player, Rules, Table, View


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
