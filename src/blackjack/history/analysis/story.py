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
        return _size(self.seat)


def _size(seat: SeatRecord) -> tuple[int, int]:
    """Of equal amounts, the one with the higher total: a 21 that wins, or a 20 that loses."""
    highest = 0
    for hand in seat.hands:
        if hand.total > highest and hand.result != "bust":
            highest = hand.total
    return abs(seat.net_cents), highest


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
        self._sizes: dict[tuple[bool, bool], tuple[int, int]] = {}  # of those moments

    def add(self, played: RoundRecord) -> None:
        for seat in played.seats:
            runner = self._runner(seat.name)
            runner.net_cents, runner.last_round = runner.net_cents + seat.net_cents, self.rounds + 1
            if seat.net_cents:
                self._consider(played, seat)
        self.rounds += 1
        leader, most = None, None
        for runner in self.runners.values():
            runner.curve.add(self.rounds, runner.net_cents)
            if most is None or runner.net_cents >= most:
                leader, most = None if runner.net_cents == most else runner, runner.net_cents
        if leader is not self.leader:
            self.leader, self.leading_since = leader, played.round

    def front_runners(self) -> list[Runner]:
        """As many as a table seats, the leader first."""
        return sorted(self.runners.values(), key=lambda each: -each.net_cents)[:MAX_SEATS]

    def moment(self, best: bool, with_bots: bool = False) -> Moment | None:
        """A person's, where there are any, unless the bots are in the race too."""
        people = any(each.name not in self._bots for each in self.runners.values())
        found = (self._moments.get((whose, best)) for whose in ((True, False) if with_bots else (people,)))
        return max(filter(None, found), key=lambda each: each.size, default=None)

    def _consider(self, played: RoundRecord, seat: SeatRecord) -> None:
        kind, size = (seat.name not in self._bots, seat.net_cents > 0), _size(seat)
        if size >= self._sizes.get(kind, size):
            self._moments[kind], self._sizes[kind] = Moment(played, seat), size

    def _runner(self, name: str) -> Runner:
        if (runner := self.runners.get(key := name_key(name))) is None:
            runner = self.runners[key] = Runner(name)
            for before in range(1, self.rounds + 1):  # a newcomer has been even until now
                runner.curve.add(before, 0)
        return runner
