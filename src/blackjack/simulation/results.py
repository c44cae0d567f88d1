"""A simulation's figures, from how many rounds had each count, bet and result. A unit is a minimum bet."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from math import sqrt
from statistics import stdev
from typing import Final, NamedTuple

from blackjack.counting.best_ramp import Advice, best_ramp
from blackjack.counting.bets import Limits, ramp_text, wager_at
from blackjack.counting.by_count import Z_95, ByCount, CountRow, n0_of, risk_of_ruin, score_of
from blackjack.counting.ramps import in_units
from blackjack.counting.shoes import Shoes
from blackjack.counting.systems import System
from blackjack.engine import Rules
from blackjack.engine.money import CHIP

MOST_RISK: Final = 0.05


class AtCount(NamedTuple):
    """`bet` is on each spot. `ev` and `variance` are for one unit, spread over all the spots."""

    at: int
    frequency: float
    bet: float
    ev: float
    stderr: float
    variance: float
    spots: int


class Results:
    """`ev`, `variance` and `average_bet` are in units, for each round, with all its spots together.

    A round that is sat out counts among them, as it takes as long.
    """

    def __init__(
        self,
        strategy: str,
        rules: Rules,
        system: System,
        seed: int,
        why_engine: str,
        takes_ramp: bool = True,
        spots: int = 1,
        others: int = 0,
    ) -> None:
        self.strategy, self.rules, self.system, self.spots = strategy, rules, system, spots
        self.seed, self.why_engine, self._takes_ramp = seed, why_engine, takes_ramp
        self.path = "engine" if why_engine else "kernel"
        self.seconds, self.interrupted, self.others, self.rounds_played = 0.0, False, others, 0
        self._rounds: Counter[tuple[int, float, float]] = Counter()
        self._sums = (0, 0.0, 0.0, 0.0)  # rounds, bets, gains, and gains squared
        self._expected: list[tuple[int, float]] = []

    def add(self, rounds: Mapping[tuple[int, float, float], int], expected: float | None) -> None:
        count, bets, gains, squares = self._sums
        spots = {at: self.spots_at(at) for at in {at for at, _, _ in rounds}}
        for (at, bet, net), times in rounds.items():
            count, bets = count + times, bets + times * bet * spots[at]
            self.rounds_played += times * bool(bet)
            gains, squares = gains + times * bet * net, squares + times * (bet * net) ** 2
        if expected is not None:
            self._expected.append((count - self.rounds, expected))
        self._rounds.update(rounds)
        self._sums = (count, bets, gains, squares)

    def spots_at(self, count: int) -> int:
        return wager_at(self.rules, self.system.ramp or (), count, self.spots).spots

    @property
    def has_usual_spots(self) -> bool:
        """Whether every round is played, and on the same spots."""
        return all(self.spots_at(step.at) == self.spots for step in self.system.ramp or ())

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
        return n0_of(self.ev, self.variance)

    @property
    def score(self) -> float | None:
        return score_of(self.ev, self.variance)

    def expected_ev(self) -> tuple[float, float] | None:
        """For a bot that knows each shoe's edge: the mean of bet times edge, and its standard error."""
        if len(self._expected) < 2:
            return None
        means = [gain / rounds for rounds, gain in self._expected]
        return sum(gain for _, gain in self._expected) / self.rounds, stdev(means) / sqrt(len(means))

    def risk_of_ruin(self, bankroll: float) -> float:
        return risk_of_ruin(self.ev, self.variance, bankroll)

    def outcomes(self) -> dict[float, float]:
        """How often a round that is played nets each number of opening bets, of which each spot has one."""
        found: Counter[float] = Counter()
        for (_, bet, net), times in self._rounds.items():
            if bet:
                found[net] += times
        return {net: found[net] / self.rounds_played for net in sorted(found)}

    def by_count(self) -> list[AtCount]:
        sums: dict[int, list[float]] = {}
        spots = {at: self.spots_at(at) for at in {at for at, _, _ in self._rounds}}
        for (count, bet, net), times in self._rounds.items():
            row, each = sums.setdefault(count, [0, 0, 0, 0]), net / (spots[count] or 1)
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
                    spots[count],
                )
            )
        return rows

    def count_rows(self) -> list[CountRow]:
        """One run cannot tell a spot's variance from its covariance, so they hold for its own spots only."""
        usual = Shoes(self.rules, self.system).counts()
        return [
            CountRow(
                row.at,
                row.frequency,
                row.spots,
                row.ev,
                row.stderr,
                row.variance * row.spots,
                0,
                usual[row.at].richness if row.at in usual else None,
            )
            for row in self.by_count()
        ]

    def suggestion(self, bankroll: float) -> Advice | None:
        """How to bet with this run's play, if the strategy takes a ramp and played every round alike."""
        if not (self._takes_ramp and self.rounds and self.has_usual_spots):
            return None
        game = ByCount(self.rules, self.others, self.rounds, tuple(self.count_rows()), self.spots)
        unit = self.rules.min_bet * CHIP
        search = partial(best_ramp, limits=Limits(chip=unit), bankroll_cents=bankroll * unit, risk=MOST_RISK)
        verdict, found = search(game)
        if verdict == "bankroll too small" and search(game.at_best()).verdict == "playable":
            verdict = "too few rounds"
        return Advice(
            verdict, found and found._replace(ramp=tuple(in_units(self.rules, step) for step in found.ramp))
        )

    def as_json(self, bankroll: float) -> dict[str, object]:
        per_unit, expected = 1 / (self.average_bet or 1), self.expected_ev()
        names = "strategy path seed spots others rounds rounds_played seconds interrupted"
        names += " ev stderr variance average_bet n0 score"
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


def _suggestion_json(suggestion: Advice | None, bankroll: float) -> dict[str, object]:
    if suggestion is None:
        return {"suggested_ramp": {}, "suggestion": None}
    verdict, result = suggestion
    steps = {}
    figures: dict[str, object] = {"verdict": verdict, "bankroll_needed": None}
    if result and verdict == "playable":
        steps = {str(step.at): round(step.amount) for step in result.ramp}
        risk = risk_of_ruin(result.ev, result.variance, bankroll)
        figures |= {name: getattr(result, name) for name in ("ev", "stderr", "variance")}
        figures |= {"ramp": ramp_text(result.ramp), "risk_of_ruin": risk}
    elif result:
        figures["bankroll_needed"] = result.bankroll_needed(MOST_RISK)
    return {"suggested_ramp": steps, "suggestion": figures}
