"""A plan on results by count that are simple enough to price by hand."""

from math import exp

from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.by_count import ByCount, CountRow
from blackjack.rulebook import load_rules

RULES = load_rules("strip", {"min_bet": 10, "max_bet": 1000})
VARIANCE, COVARIANCE, BANKROLL = 1.3, 0.5, 1_000_000
_OFTEN = {count: exp(-abs(count + 0.3) / 1.7) for count in range(-20, 21)}
SHARES = {count: often / sum(_OFTEN.values()) for count, often in _OFTEN.items()}


def edge(count):
    return 0.005 * count - 0.004


def plan(ramp="2:$30,3:$60,4:$80", rules=RULES, system="hi-lo"):
    return BetPlan(
        system=system, ramp=ramp, rules=rules, others=2, rounds_per_hour=100, bankroll_cents=BANKROLL
    )


def simple_results(monkeypatch):
    rows = tuple(
        CountRow(at, often, 1, edge(at), 1e-4, VARIANCE, COVARIANCE, None) for at, often in SHARES.items()
    )
    monkeypatch.setattr(
        "blackjack.planning.judges.results_by_count",
        lambda rules, _system, others, *_, **__: ByCount(rules, others, 10**12, rows),
    )
