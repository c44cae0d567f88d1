"""The figures in docs/simulator.md: each preset's edge, and how the bots rank. It takes 20 minutes."""

from measuring import report

from blackjack.odds.chart.stored import stored_chart
from blackjack.rulebook import PRESETS, load_rules
from blackjack.simulation import simulate


def interval(value, stderr):
    return f"{100 * value:+.3f} ± {196 * stderr:.3f}"


if __name__ == "__main__":
    for preset in PRESETS:
        rules = load_rules(preset)
        run = simulate(rules, rounds=4e8 if rules.turn_order == "rotation" else 1e9, seed=1)
        report(
            f"{preset}: off the top {100 * stored_chart(rules).edge:+.3f}; in play",
            interval(run.ev, run.stderr),
        )
    for bot in ("dealer", "chart", "counter", "perfect"):
        run = simulate(load_rules("strip"), bot, rounds=1e5 if bot == "perfect" else 1e9, seed=1)
        report(
            f"{bot}, average bet {run.average_bet:.2f}", interval(*run.expected_ev() or (run.ev, run.stderr))
        )
