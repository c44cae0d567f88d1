"""A simulation's figures, from how many rounds had each count, bet and result. A unit is a minimum bet."""

from collections import Counter
from collections.abc import Mapping
from math import sqrt
from statistics import stdev
from typing import Final

from blackjack.counting.bets import ramp_text
from blackjack.counting.systems import System
from blackjack.engine import Rules
from blackjack.simulation.ramps import AtCount, Suggestion, risk_of_ruin, suggest

Z_95: Final = 1.959964


class Results:
    """`ev`, `variance` and `average_bet` are in units, for each round, with all its spots together."""

    def __init__(
        self,
        strategy: str,
        rules: Rules,
        system: System,
        seed: int,
        why_engine: str,
        takes_ramp: bool = True,
        spots: int = 1,
    ) -> None:
        self.strategy, self.rules, self.system, self.spots = strategy, rules, system, spots
        self.seed, self.why_engine, self._takes_ramp = seed, why_engine, takes_ramp
        self.path = "engine" if why_engine else "kernel"
        self.seconds, self.interrupted = 0.0, False
        self._rounds: Counter[tuple[int, float, float]] = Counter()
        self._sums = (0, 0.0, 0.0, 0.0)  # rounds, bets, gains, and gains squared
        self._expected: list[tuple[int, float]] = []

    def add(self, rounds: Mapping[tuple[int, float, float], int], expected: float | None) -> None:
        count, bets, gains, squares = self._sums
        for (_, bet, net), times in rounds.items():
            count, bets = count + times, bets + times * bet * self.spots
            gains, squares = gains + times * bet * net, squares + times * (bet * net) ** 2
        if expected is not None:
            self._expected.append((count - self.rounds, expected))
        self._rounds.update(rounds)
        self._sums = (count, bets, gains, squares)

    @property
    def rounds(self) -> int:
        return self._sums[0]

    @property
    def average_bet(self) -> float:
        return self._sums[1] / max(self.rounds, 1)

    @property
    def ev(self) -> float:
        return self._sums[2] / max(self.rounds, 1)

    @property
    def variance(self) -> float:
        return max(self._sums[3] - self.rounds * self.ev**2, 0) / max(self.rounds - 1, 1)

    @property
    def stderr(self) -> float:
        return sqrt(self.variance / max(self.rounds, 1))

    @property
    def n0(self) -> float | None:
        """The rounds that it takes for the expected win to reach one standard deviation."""
        return self.variance / self.ev**2 if self.ev > 0 and self.variance else None

    @property
    def score(self) -> float | None:
        """The win in 100 rounds from a bankroll of 10,000, with the bets scaled to it at full Kelly."""
        return self.n0 and 1e6 / self.n0

    def expected_ev(self) -> tuple[float, float] | None:
        """For a bot that knows each shoe's edge: the mean of bet times edge, and its standard error."""
        if len(self._expected) < 2:
            return None
        means = [gain / rounds for rounds, gain in self._expected]
        return sum(gain for _, gain in self._expected) / self.rounds, stdev(means) / sqrt(len(means))

    def risk_of_ruin(self, bankroll: float) -> float:
        return risk_of_ruin(self.ev, self.variance, bankroll)

    def outcomes(self) -> dict[float, float]:
        """How often a round nets each number of opening bets, of which each spot has one."""
        found: Counter[float] = Counter()
        for (_, _, net), times in self._rounds.items():
            found[net] += times
        return {net: found[net] / self.rounds for net in sorted(found)}

    def by_count(self) -> list[AtCount]:
        sums: dict[int, list[float]] = {}
        for (count, bet, net), times in self._rounds.items():
            row, each = sums.setdefault(count, [0, 0, 0, 0]), net / self.spots
            row[:] = row[0] + times, row[1] + times * bet, row[2] + times * each, row[3] + times * each**2
        rows = []
        for count, (rounds, bets, nets, squares) in sorted(sums.items()):
            variance = max(squares - nets**2 / rounds, 0) / max(rounds - 1, 1)
            rows.append(
                AtCount(
                    count,
                    rounds / self.rounds,
                    bets / rounds,
                    nets / rounds,
                    sqrt(variance / rounds),
                    variance,
                )
            )
        return rows

    def suggestion(self, bankroll: float) -> Suggestion | None:
        """How to bet with this run's play. There is none for a strategy that cannot be given a ramp."""
        if not (self._takes_ramp and self.rounds):
            return None
        return suggest(self.rules, self.system, self.by_count(), self.rounds, self.spots, bankroll)

    def as_json(self, bankroll: float) -> dict[str, object]:
        per_unit, expected = 1 / (self.average_bet or 1), self.expected_ev()
        names = "strategy path seed spots rounds seconds interrupted ev stderr variance average_bet n0 score"
        return {name: getattr(self, name) for name in names.split()} | {
            "interval": [self.ev - Z_95 * self.stderr, self.ev + Z_95 * self.stderr],
            "standard_deviation": sqrt(self.variance),
            "ev_per_unit_bet": self.ev * per_unit,
            "stderr_per_unit_bet": self.stderr * per_unit,
            "win_per_100": 100 * self.ev,
            "expected_ev": expected and expected[0],
            "expected_stderr": expected and expected[1],
            "bankroll": bankroll,
            "risk_of_ruin": self.risk_of_ruin(bankroll),
            "system": self.system.name,
            **_suggestion_json(self.suggestion(bankroll), bankroll),
            "outcomes": {f"{net:g}": share for net, share in self.outcomes().items()},
            "by_count": [dict(zip(("count", *row._fields[1:]), row, strict=True)) for row in self.by_count()],
        }


def _suggestion_json(suggestion: Suggestion | None, bankroll: float) -> dict[str, object]:
    if suggestion is None:
        return {"suggested_ramp": {}, "suggestion": None}
    verdict, result = suggestion
    steps = {}
    figures: dict[str, object] = {"verdict": verdict, "bankroll_needed": None}
    if result and verdict == "playable":
        steps = {str(step.at): step.amount for step in result.ramp}
        risk = risk_of_ruin(result.ev, result.variance, bankroll)
        figures |= result._asdict() | {"ramp": ramp_text(result.ramp), "risk_of_ruin": risk}
    elif result:
        figures["bankroll_needed"] = result.bankroll_needed
    return {"suggested_ramp": steps, "suggestion": figures}
