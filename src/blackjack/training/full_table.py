"""One shoe at a table whose other spots are taken by players who follow the chart."""

from typing import Final

from blackjack.counting.bet_grades import BetJudge
from blackjack.counting.bets import Wager
from blackjack.engine import (
    Buy,
    Command,
    Frame,
    Join,
    Leave,
    Player,
    Ready,
    Refused,
    SitOut,
    Start,
    Table,
    View,
    laws,
)
from blackjack.engine.money import CHIP, MAX_MONEY
from blackjack.engine.players import name_key
from blackjack.strategies.bots import ChartBot
from blackjack.strategies.harness import Harness

_FEWEST_BETS: Final = 16  # with less, a split or a double might not be paid for
_OTHERS_BETS: Final = 100


class FullTable:
    def __init__(self, judge: BetJudge, name: str, seed: int) -> None:
        self._rules = rules = judge.plan.rules
        wagers = [judge.planned(step.at) for step in judge.ramp]
        self.seat = laws.SPOTS_AT_A_TABLE - max(1, *(each.spots for each in wagers))
        names = [f"Seat {at + 1}" for at in range(laws.SPOTS_AT_A_TABLE)]
        names = [*[each for each in names if name_key(each) != name_key(name)][: self.seat], name]
        self._others = [Harness(each, ChartBot()) for each in names[:-1]]
        least = rules.min_bet * CHIP
        self._needs = [_FEWEST_BETS * least] * self.seat + [_FEWEST_BETS * judge.largest_cents()]
        stakes = [_OTHERS_BETS * least] * self.seat + [max(judge.plan.bankroll_cents, 2 * self._needs[-1])]
        self._players = [
            Player(each, min(stake, MAX_MONEY)) for each, stake in zip(names, stakes, strict=True)
        ]
        self._table = Table(rules, self._players, seed=seed)
        for at, player in enumerate(self._players):
            self._table.do(Buy(at, player.money_cents))

    def view(self) -> View:
        return self._table.view()

    def do(self, command: Command) -> tuple[Frame, ...]:
        return self._table.frames(command)

    def check_room(self, wager: Wager) -> None:
        if wager.spots and (cause := laws.why_not_spots(wager.spots, self.seat)):
            raise Refused("bad_amount", cause)

    def deal(self, wager: Wager) -> tuple[Frame, ...]:
        for at in range(self.seat):
            self._table.do(Ready(at, self._rules.min_bet * CHIP))
        self._table.do(Ready(self.seat, *wager) if wager.spots else SitOut(self.seat))
        return self.do(Start())

    def others_play(self) -> tuple[Frame, ...]:
        """Until it is the pupil's turn, or the round is over."""
        frames: list[Frame] = []
        while (turn := self._table.turn) and turn.seat != self.seat:
            frames += self.do(self._others[turn.seat].command(self.view(), turn.seat))
        return tuple(frames)

    def restake(self) -> None:
        """Between rounds. Bad luck must not end a test, or keep anyone from the right play."""
        for at, player in enumerate(self._players):
            if self.view().seats[at].chips_cents < self._needs[at]:
                for command in (
                    Leave(at),
                    Join(player.name, player.money_cents),
                    Buy(at, player.money_cents),
                ):
                    self._table.do(command)
