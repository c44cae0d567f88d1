"""The judge of a kept plan's bets, from the same results by count that the plan was made on."""

from typing import Final

from blackjack.counting.best_ramp import smoothed_edges
from blackjack.counting.bet_grades import BetJudge
from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.bets import Wager, read_ramp
from blackjack.counting.by_count import ByCount, CountRow
from blackjack.counting.loading import check_system, load_system
from blackjack.planning.results import Progress, results_by_count

_FEWEST_ROUNDS: Final = 1000
_LOOSEST: Final = 0.004  # the standard error of a count's edge, beyond which a nearer count stands in


def bet_judge(plan: BetPlan, progress: Progress = lambda _: None) -> BetJudge:
    rules, system, ramp = plan.rules, load_system(plan.system), read_ramp(plan.ramp)
    check_system(rules, system)
    results = results_by_count(rules, system, plan.others, ramp, progress=progress)
    known = _well_known(results) or results.rows

    def moments(count: int, wager: Wager) -> tuple[float, float]:
        row = min(known, key=lambda each: abs(each.at - count))
        mean = wager.total_cents * row.ev
        return mean, wager.cents**2 * row.square(wager.spots) - mean**2

    shares = {row.at: row.frequency for row in results.rows_with(ramp)}
    win = results.figures(ramp).win_cents(plan.rounds_per_hour)
    return BetJudge(plan, system, ramp, shares, moments, win)


def _well_known(results: ByCount) -> list[CountRow]:
    """Counts that the plan sits out were only glanced at, so their edges are taken from a smooth curve."""
    smooth, known = smoothed_edges(results), []
    for row in results.rows:
        if not row.spots and row.at in smooth:
            known.append(row._replace(ev=smooth[row.at]))
        elif 0 < row.stderr <= _LOOSEST and row.frequency * results.rounds > _FEWEST_ROUNDS:
            known.append(row)
    return known
