"""What the errors of a casino test come to in an hour of the plan."""

from collections import Counter
from collections.abc import Callable
from typing import Final, Literal, NamedTuple

import numpy as np

from blackjack.counting.bet_grades import BetJudge, GradedBet
from blackjack.training.exam import SKILLS, Error, Exam, Played, Skill

Verdict = Literal["ready", "not ready", "good so far", "too few rounds", "no win"]

FEWEST_PRICED: Final = 20  # rounds, to say anything of an hour
FEWEST_ROUNDS: Final = 100  # for a player to be called ready
MOST_LOST: Final = 0.25  # of the plan's win, by a player who is ready
LEAST_RIGHT: Final = 0.9  # in each skill
MOST_UNMET: Final = 0.1  # of the plan's money, bet at steps that the test never reached
_UNSEEN_ERROR: Final = 0.15  # of the bet: the least that an error which was missed is taken to cost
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
    unmet, untested_win = _untested(judge, exam.counts)
    weights = _weights(judge, exam.counts, lambda count: judge.planned(count).total_cents)
    bet_weights = _weights(judge, exam.counts, lambda count: judge.moments(count, judge.planned(count))[0])
    by_round, by_skill, risk = np.zeros(len(weights)), dict.fromkeys(SKILLS, 0.0), 0.0
    for answer, cause, _ in errors:
        weight = (bet_weights if isinstance(answer.what, GradedBet) else weights)[answer.round]
        cost = weight * answer.cost_cents
        by_round[answer.round] += cost
        by_skill[cause] += cost
        if isinstance(answer.what, GradedBet) and cost:
            risk += weight * answer.what.risk_cents
    low, high = _interval(by_round.tolist(), _one_more(exam, weights, by_round.tolist()))
    high += untested_win
    return Price(judge.win_per_hour, float(by_round.sum()), low, high, risk, by_skill, unmet, errors)


def verdict(exam: Exam, priced: Price) -> Verdict:
    if priced.win <= 0:
        return "no win"
    if len(exam.counts) < FEWEST_PRICED:
        return "too few rounds"
    shaky = any(sum(marks) < LEAST_RIGHT * len(marks) for marks in exam.marks().values())
    if shaky or priced.cost > MOST_LOST * priced.win:
        return "not ready"
    sure = len(exam.counts) >= FEWEST_ROUNDS and priced.unmet < MOST_UNMET
    return "ready" if sure else "good so far"


def weakest(exam: Exam, priced: Price) -> Skill | None:
    """The skill whose errors cost most or, if they were all free, the one with the most wrong."""
    wrong = {skill: marks.count(False) for skill, marks in exam.marks().items()}
    skill = max(SKILLS, key=lambda each: (priced.by_skill[each], wrong[each]))
    return skill if priced.by_skill[skill] or wrong[skill] else None


def _weights(judge: BetJudge, counts: list[int], at_stake: Callable[[int], float]) -> list[float]:
    """How many rounds of an hour each round stands for. A few shoes may be all hot or all cold, so each
    count is given its long-run share. One that never came up goes by the nearest that did, with the same
    bet if there is one, and in proportion to what is `at_stake` at each."""
    met = Counter(counts)
    bets, shares = {count: judge.planned(count) for count in met}, dict.fromkeys(met, 0.0)
    for count, share in judge.shares.items():
        bet = judge.planned(count)
        *_, nearest = min((bets[each] != bet, abs(each - count), each) for each in met)
        there, here = at_stake(count), at_stake(nearest)
        shares[nearest] += share * (there / here if there > 0 < here else 1)
    pace = judge.plan.rounds_per_hour
    return [pace * shares[count] / met[count] for count in counts]


def _untested(judge: BetJudge, counts: list[int]) -> tuple[float, float]:
    """Of the steps that never came up: their share of the money bet, and their hourly win, which a player
    might lose altogether."""
    met, bets = set(map(judge.planned, counts)), {count: judge.planned(count) for count in judge.shares}
    stakes = {count: share * bets[count].total_cents for count, share in judge.shares.items()}
    unmet = [count for count, bet in bets.items() if bet not in met]
    win = sum(judge.shares[count] * abs(judge.moments(count, bets[count])[0]) for count in unmet)
    return sum(stakes[count] for count in unmet) / (
        sum(stakes.values()) or 1
    ), win * judge.plan.rounds_per_hour


def _one_more(exam: Exam, weights: list[float], costs: list[float]) -> float:
    """The hourly cost of an error that the test might just have missed. Misplays are made on small bets far
    more often than on the large ones that matter, so the worst is taken as a share of its bet."""
    bets = [each.what.bet.total_cents for each in exam.answers if isinstance(each.what, GradedBet)]
    shares = [each.cost_cents / bets[each.round] for each in exam.answers if isinstance(each.what, Played)]
    stakes = [weight * bet for weight, bet in zip(weights, bets, strict=True)]
    usual = sum(each**2 for each in stakes) / (sum(stakes) or 1)  # the one that a chip is likely to be in
    return max(*costs, usual * max([_UNSEEN_ERROR, *shares]))


def _interval(costs: list[float], one_more: float) -> tuple[float, float]:
    """Errors are few and of very different sizes, so this is Fay and Feuer's gamma interval for a weighted
    sum of rare events. Its upper end allows for one more."""
    total, variance = sum(costs), sum(each**2 for each in costs)

    def quantile(mean: float, variance: float, share: float) -> float:
        if not mean:
            return 0
        draws = np.random.default_rng(0).gamma(mean**2 / variance, variance / mean, _DRAWS)
        return float(np.quantile(draws, share))

    return quantile(total, variance, 0.025), quantile(total + one_more, variance + one_more**2, 0.975)
