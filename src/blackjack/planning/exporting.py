"""A plan as JSON. Sums are in money, not cents, and each `_error` is half a 95% interval."""

from blackjack.counting.bets import ramp_text, wager_at
from blackjack.counting.by_count import Z_95, Figures
from blackjack.engine.money import CHIP
from blackjack.planning.plans import Plan

_FIGURES = (
    "ramp win_per_hour win_per_hour_error deviation_per_hour ev stderr variance average_bet share_played n0 "
    "n0_interval score score_interval risk_of_ruin risk_of_ruin_interval trip"
)


def plan_json(plan: Plan) -> dict[str, object]:
    request = plan.request
    return _summary(plan) | {
        "system": request.system.name,
        "index_plays": plan.plays,
        "rules": request.rules,
        "others": request.others,
        "risk": request.risk,
        "rounds_per_hour": request.rounds_per_hour,
        "rounds_simulated": plan.game.rounds,
        "changes": [
            {"change": change, "adds_per_hour": _money(plan.added_by(changed))} | _summary(changed)
            for change, changed in plan.changes
        ],
        "by_count": _by_count(plan),
    }


def _summary(plan: Plan) -> dict[str, object]:
    return {
        "playable": plan.playable,
        "verdict": plan.verdict,
        "bankroll": plan.bankroll_cents and _money(plan.bankroll_cents),
        "bankroll_needed": plan.needed_cents and _money(plan.needed_cents),
        **(_figures(plan, plan.bet) if plan.bet else dict.fromkeys(_FIGURES.split())),
        "safest": _figures(plan, plan.safest) if plan.safest else None,
    }


def _figures(plan: Plan, figures: Figures) -> dict[str, object]:
    request, bankroll = plan.request, plan.bankroll_cents or 0
    hour, trip = request.rounds_per_hour, request.trip_rounds
    worse, better = figures.shifted(-Z_95), figures.shifted(Z_95)
    return {
        "ramp": ramp_text(figures.ramp),
        "win_per_hour": _money(figures.win_cents(hour)),
        "win_per_hour_error": _money(figures.error_cents(hour)),
        "deviation_per_hour": _money(figures.deviation_cents(hour)),
        "ev": figures.ev,
        "stderr": figures.stderr,
        "variance": figures.variance,
        "average_bet": figures.average_bet,
        "share_played": figures.played,
        "n0": figures.n0,
        "n0_interval": [better.n0, worse.n0],
        "score": figures.score,
        "score_interval": [worse.score, better.score],
        "risk_of_ruin": figures.risk(bankroll),
        "risk_of_ruin_interval": [better.risk(bankroll), worse.risk(bankroll)],
        "trip": {
            "hours": request.hours,
            "win": _money(figures.win_cents(trip)),
            "deviation": _money(figures.deviation_cents(trip)),
            "chance_behind": figures.chance_behind(trip),
            "risk_of_ruin": figures.risk(bankroll, trip),
            "money_to_bring": _money(figures.trip_cents(request.risk, trip)),
        },
    }


def _by_count(plan: Plan) -> list[dict[str, object]]:
    found: list[dict[str, object]] = []
    for row in plan.game.rows_with(plan.bet.ramp) if plan.bet else plan.game.rows:
        names = ("frequency", "ev", "stderr", "variance", "covariance")
        found.append({"count": row.at} | {name: getattr(row, name) for name in names})
        if plan.bet:
            cents, spots = wager_at(plan.request.rules, plan.bet.ramp, row.at)
            found[-1] |= {"bet": _money(cents), "spots": spots}
    return found


def _money(cents: float) -> float:
    return round(cents) / CHIP
