"""How one game went, gathered round by round in a fixed amount of memory."""

from collections.abc import Container
from typing import NamedTuple

from blackjack.engine.players import MAX_SEATS, name_key
from blackjack.history.analysis.statistics import Curve
from blackjack.history.records import RoundRecord, SeatRecord


class Moment(NamedTuple):
    played: RoundRecord
    seat: SeatRecord

    @property
    def size(self) -> tuple[int, int]:
        """Of equal amounts, the one with the higher total: a 21 that wins, or a 20 that loses."""
        totals = (hand.total for hand in self.seat.hands if hand.result != "bust")
        return abs(self.seat.net_cents), max(totals, default=0)


class Runner:
    def __init__(self, name: str) -> None:
        self.name, self.net_cents, self.curve = name, 0, Curve()
        self.last_round = 0  # that they played in

    def race(self) -> tuple[list[float], list[float]]:
        """The rounds and the winnings after each, for as long as they played."""
        points = Curve(self.curve.stride, self.curve.points[: self.last_round // self.curve.stride + 1])
        return points.xy(self.last_round, self.net_cents)


class Story:
    """The best and worst moments are the people's, wherever a person played."""

    def __init__(self, bots: Container[str]) -> None:
        self.rounds = 0
        self.runners: dict[str, Runner] = {}
        self.leader: Runner | None = None  # alone in front
        self.leading_since = 0
        self._bots = bots
        self._moments: dict[tuple[bool, bool], Moment] = {}  # by whether it is a person's, and a win

    def add(self, played: RoundRecord) -> None:
        for seat in played.seats:
            runner = self._runner(seat.name)
            runner.net_cents, runner.last_round = runner.net_cents + seat.net_cents, self.rounds + 1
            kind, moment = (seat.name not in self._bots, seat.net_cents > 0), Moment(played, seat)
            if seat.net_cents and moment.size >= self._moments.get(kind, moment).size:
                self._moments[kind] = moment
        self.rounds += 1
        for runner in self.runners.values():
            runner.curve.add(self.rounds, runner.net_cents)
        most = max((each.net_cents for each in self.runners.values()), default=0)
        ahead = [each for each in self.runners.values() if each.net_cents == most]
        if (leader := ahead[0] if len(ahead) == 1 else None) is not self.leader:
            self.leader, self.leading_since = leader, played.round

    def front_runners(self) -> list[Runner]:
        """As many as a table seats, the leader first."""
        return sorted(self.runners.values(), key=lambda each: -each.net_cents)[:MAX_SEATS]

    def moment(self, best: bool, with_bots: bool = False) -> Moment | None:
        """A person's, where there are any, unless the bots are in the race too."""
        people = any(each.name not in self._bots for each in self.runners.values())
        found = (self._moments.get((whose, best)) for whose in ((True, False) if with_bots else (people,)))
        return max(filter(None, found), key=lambda each: each.size, default=None)

    def _runner(self, name: str) -> Runner:
        if (runner := self.runners.get(key := name_key(name))) is None:
            runner = self.runners[key] = Runner(name)
            for before in range(1, self.rounds + 1):  # a newcomer has been even until now
                runner.curve.add(before, 0)
        return runner
