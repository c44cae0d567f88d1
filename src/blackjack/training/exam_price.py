"""What the errors of a casino test come to in an hour of the plan."""

from collections import Counter
from typing import Final, Literal, NamedTuple

import numpy as np

from blackjack.counting.bet_grades import BetJudge, GradedBet
from blackjack.training.exam import SKILLS, Error, Exam, Skill

Verdict = Literal["ready", "not ready", "too short", "no win"]

FEWEST_ROUNDS: Final = 40  # for a player to be called ready
MOST_LOST: Final = 0.25  # of the plan's win, by a player who is ready
LEAST_COUNTED: Final = 0.9  # the share of right counts that such a player gives
_DRAWS: Final = 40_000


class Price(NamedTuple):
    """In cents an hour. `low` and `high` are a 95% interval for `cost`, and `risk` is the part of it that
    is the price of added risk. `unmet` is the share of the plan's money bet at steps that never came up."""

    win: float
    cost: float
    low: float
    high: float
    risk: float
    by_skill: dict[Skill, float]
    unmet: float
    errors: list[Error]  # the costliest first


def price(exam: Exam) -> Price:
    """Needs a round."""
    judge, errors = exam.judge, sorted(exam.errors(), key=lambda each: -each.answer.cost_cents)
    weights, unmet = _weights(judge, exam.counts)
    by_round, by_skill, risk = np.zeros(len(weights)), dict.fromkeys(SKILLS, 0.0), 0.0
    for answer, cause, _ in errors:
        cost = weights[answer.round] * answer.cost_cents
        by_round[answer.round] += cost
        by_skill[cause] += cost
        if isinstance(answer.what, GradedBet) and cost:
            risk += weights[answer.round] * answer.what.risk_cents
    low, high = _interval(by_round.tolist())
    return Price(judge.win_per_hour, float(by_round.sum()), low, high, risk, by_skill, unmet, errors)


def verdict(exam: Exam, priced: Price) -> Verdict:
    if priced.win <= 0:
        return "no win"
    counts = [right for marks in exam.counted.values() for right in marks]
    if priced.cost > MOST_LOST * priced.win or sum(counts) < LEAST_COUNTED * len(counts):
        return "not ready"
    sure = len(exam.counts) >= FEWEST_ROUNDS and priced.high <= MOST_LOST * priced.win
    return "ready" if sure else "too short"


def weakest(exam: Exam, priced: Price) -> Skill | None:
    """The skill whose errors cost most or, if they were all free, the one with the most wrong."""
    wrong = {skill: marks.count(False) for skill, marks in exam.marks().items()}
    skill = max(SKILLS, key=lambda each: (priced.by_skill[each], wrong[each]))
    return skill if priced.by_skill[skill] or wrong[skill] else None


def _weights(judge: BetJudge, counts: list[int]) -> tuple[list[float], float]:
    """How many rounds of an hour each round stands for. A few shoes may be all hot or all cold, so each
    count is given its long-run share. One that never came up goes by the nearest that did, with the same
    bet if there is one."""
    met = Counter(counts)
    bets, shares = {count: judge.planned(count) for count in met}, dict.fromkeys(met, 0.0)
    staked = unmet = 0.0
    for count, share in judge.shares.items():
        bet = judge.planned(count)
        staked += share * bet.total_cents
        unmet += share * bet.total_cents * (bet not in bets.values())
        *_, nearest = min((bets[each] != bet, abs(each - count), each) for each in met)
        shares[nearest] += share
    pace = judge.plan.rounds_per_hour
    return [pace * shares[count] / met[count] for count in counts], unmet / (staked or 1)


def _interval(costs: list[float]) -> tuple[float, float]:
    """Errors are few and of very different sizes, so this is Fay and Feuer's gamma interval for a weighted
    sum of rare events. Its upper end allows for one more error as costly as the worst."""
    total, variance, worst = sum(costs), sum(each**2 for each in costs), max(costs)
    if not total:
        return 0, 0

    def quantile(mean: float, variance: float, share: float) -> float:
        draws = np.random.default_rng(0).gamma(mean**2 / variance, variance / mean, _DRAWS)
        return float(np.quantile(draws, share))

    return quantile(total, variance, 0.025), quantile(total + worst, variance + worst**2, 0.975)
