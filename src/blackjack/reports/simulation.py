"""A simulation's results, as a page."""

from collections.abc import Callable, Sequence
from math import ceil, sqrt
from typing import Final

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.counting.bets import MAX_COUNT, ramp_text
from blackjack.counting.by_count import RARE_COUNT, SURE, Z_90, Z_95, risk_of_ruin
from blackjack.engine.money import CHIP
from blackjack.reports.edge import percent
from blackjack.reports.layout import grid, heading
from blackjack.reports.plots import Line, Plot
from blackjack.simulation.results import MOST_RISK, AtCount, Results
from blackjack.text.money import about, give_or_take
from blackjack.text.wording import count_text

_SHOWN_OUTCOME: Final = 0.0005
_ROUNDS_AHEAD: Final = 20_000
_FEW_ROUNDS: Final = 100
_RUNS_ACROSS: Final = 3


def interval(value: float, stderr: float) -> Text:
    return Text.assemble(percent(value, 3), f" ± {100 * Z_95 * stderr:.3f}" if stderr else "")


def _if_sure(figure: Callable[[Results], str]) -> Callable[[Results], str]:
    """These figures swing wildly while it is not known whether the strategy wins at all."""
    return lambda run: (
        figure(run) if run.rounds >= _FEW_ROUNDS and abs(run.ev) > SURE * run.stderr else "too few rounds"
    )


def simulation_page(runs: Sequence[Results], bankroll: float, in_money: bool = False) -> RenderableType:
    """`in_money` leads with the figure that a plan gives."""

    def expected(run: Results) -> Text | str:
        return interval(*found) if (found := run.expected_ev()) else ""

    rows: dict[str, Callable[[Results], Text | str]] = {
        **({"An hour of 100 rounds": _hourly} if in_money else {}),
        "Rounds": lambda run: f"{run.rounds:,}",
        **({"Rounds played": _played} if any(run.rounds_played < run.rounds for run in runs) else {}),
        "Return a round": lambda run: interval(run.ev, run.stderr),
        "Return a unit bet": lambda run: interval(
            *(each / (run.average_bet or 1) for each in (run.ev, run.stderr))
        ),
        **({"Bets × exact edge": expected} if any(run.expected_ev() for run in runs) else {}),
        "Average bet": lambda run: f"{run.average_bet:.2f}",
        "Standard deviation": lambda run: f"{sqrt(run.variance):.3f}",
        "Win in 100 rounds": lambda run: f"{100 * run.ev:+.2f}",
        **(
            {} if in_money else {"The same in money": lambda run: about(run.ev * _hour_cents(run), sign=True)}
        ),
        "N0, in rounds": _if_sure(lambda run: f"{run.n0:,.0f}" if run.n0 else "never"),
        "SCORE": _if_sure(lambda run: f"{run.score:.1f}" if run.score else "none"),
        "Risk of ruin": _if_sure(lambda run: f"{run.risk_of_ruin(bankroll):.1%}"),
        "Won, pushed, lost": lambda run: " ".join(f"{_share(run, sign):.1%}" for sign in (1, 0, -1)),
    }
    parts: list[RenderableType] = []
    for start in range(0, len(runs), _RUNS_ACROSS):
        some = runs[start : start + _RUNS_ACROSS]
        table = [(label, *map(cell, some)) for label, cell in rows.items()]
        parts += [grid(("", *(run.strategy for run in some)), table), Text()]
    parts += [
        Text(
            f"A unit is the minimum bet, the bankroll is {_units(bankroll)} units, and ± is a 95% interval."
        ),
        *[Text(f"A round's figures are for its {runs[0].spots} spots together.")]
        * (runs[0].spots > 1 and runs[0].has_usual_spots),
        *[Text(f"Other players, who follow the chart: {runs[0].others}.")] * (runs[0].others > 0),
        *[Text("A round that is sat out counts as a round, with no bet.")] * ("Rounds played" in rows),
        *map(_how_it_ran, runs),
    ]
    if len(runs) == 1:
        parts += _details(runs[0])
    lines = [
        Line(run.strategy, [row.at for row in rows_], [100 * row.ev for row in rows_])
        for run in runs
        if len(rows_ := [row for row in run.by_count() if row.frequency >= RARE_COUNT and row.bet]) > 1
    ]
    parts += [Plot("Edge in %, by count", lines)] * bool(lines)
    return Group(*parts, *(_bankrolls(run, bankroll) for run in runs))


def ramp_advice(run: Results, bankroll: float, command: Callable[[str], str]) -> str:
    """How to bet, or why not to. `command` gives the command line that tries a ramp with this run's play."""
    if (suggestion := run.suggestion(bankroll)) is None:
        return ""
    verdict, result = suggestion
    who = (
        run.strategy if run.system.name in run.strategy else f"{run.strategy}, with bets by {run.system.name}"
    )
    if verdict == "cannot be beaten":
        return f"For {who}, this game cannot be beaten: no ramp within the table's limits wins."
    if result is None:
        return f"For {who}, these are too few rounds to show that any ramp wins. Try ten times as many."
    units, needed = _units(bankroll), result.bankroll_needed(MOST_RISK)
    sure = f"{needed:,} ({about(needed * result.unit_cents)})"
    if verdict == "too few rounds":
        return (
            f"For {who}, these are too few rounds to tell whether {units} units are enough. "
            f"About {sure} are, and a longer run may show that fewer will do."
        )
    if verdict == "bankroll too small":
        return (
            f"For {who}, a bankroll of {units} units is too small.\n"
            f"A ramp that wins, with a risk of ruin under {MOST_RISK:.0%}, takes "
            f"{ceil(result.least_bankroll(MOST_RISK)):,} units by this run. "
            f"About {sure} allows for the run's error."
        )
    win = f"{100 * result.ev:.2f} ± {100 * Z_95 * result.stderr:.2f}"
    each_spot = f", to bet on each of {run.spots} spots" * (run.spots > 1)
    risk = risk_of_ruin(result.ev, result.variance, bankroll)
    flat = len(result.ramp) == 1 and result.ramp[0].at == -MAX_COUNT
    same = f" It is {result.ramp[0].amount:g} units at every count." * flat
    return (
        f"A ramp for {who}, on a bankroll of {units} units{each_spot}:\n"
        f"{command(ramp_text(result.ramp))}\n"
        f"It wins {win} units ({about(result.win_cents(100))}) in 100 rounds, at all counts together. "
        f"The risk of ruin is {risk:.1%}.{same}"
    )


def _units(bankroll: float) -> str:
    return f"{round(bankroll, 2):,.10g}"


def _hour_cents(run: Results) -> int:
    """What a unit a round comes to in 100 rounds."""
    return 100 * run.rules.min_bet * CHIP


def _hourly(run: Results) -> Text:
    return Text(
        give_or_take(run.ev * _hour_cents(run), Z_95 * run.stderr * _hour_cents(run), sign=True), "bold"
    )


def _played(run: Results) -> str:
    return f"{run.rounds_played:,} ({run.rounds_played / run.rounds:.1%})"


def _bet(row: AtCount, run: Results) -> str:
    return f"{row.bet:.4g}" + f" x{row.spots}" * (row.spots != run.spots) if row.bet else "sit out"


def _share(run: Results, sign: int) -> float:
    return sum(share for net, share in run.outcomes().items() if (net > 0) - (net < 0) == sign)


def _how_it_ran(run: Results) -> Text:
    path = f"on the engine, as {run.why_engine}" if run.why_engine else "in the compiled kernel"
    stopped = ", until it was interrupted" * run.interrupted
    speed = f"{run.seconds:.1f} s, {run.rounds / run.seconds:,.0f} rounds a second"
    return Text(f"{run.strategy} ran {path}{stopped}: {speed}, seed {run.seed}.")


def _details(run: Results) -> list[RenderableType]:
    outcomes = {net: share for net, share in run.outcomes().items() if share >= _SHOWN_OUTCOME}
    counts = [
        (
            count_text(row.at),
            f"{row.frequency:.2%}",
            _bet(row, run),
            interval(row.ev, row.stderr) if row.bet else "",
        )
        for row in run.by_count()
        if row.frequency >= RARE_COUNT
    ]
    kind = "true" if run.system.balanced else "running"
    endings: list[RenderableType] = [
        heading("How a round ends, in opening bets"),
        Columns([Text(f"{count_text(net)}: {share:.2%}") for net, share in outcomes.items()], padding=(0, 3)),
    ]
    if len(counts) < 2:  # the shoe is shuffled every round
        return endings
    return [
        *endings,
        heading(f"By the {run.system.name} {kind} count at the bet"),
        grid(
            ("Count", "Rounds", "Bet" if run.spots == 1 else "Bet a spot", "Return on each unit"),
            counts,
            left=0,
        ),
    ]


def _bankrolls(run: Results, bankroll: float) -> Plot:
    """By the normal law, which sums of so many rounds follow closely."""
    rounds = range(0, _ROUNDS_AHEAD + 1, _ROUNDS_AHEAD // 100)
    lines = [
        Line(label, rounds, [max(bankroll + run.ev * n + z * sqrt(run.variance * n), 0) for n in rounds])
        for label, z in (("luckiest 5%", Z_90), ("median", 0), ("unluckiest 5%", -Z_90))
    ]
    return Plot(f"Bankroll by round, {run.strategy}", lines)
