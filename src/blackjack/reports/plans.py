"""A bet plan as a page, and several side by side."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from math import ceil, hypot, inf, sqrt
from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.counting.best_ramp import first_good_count
from blackjack.counting.bets import Wager, ramp_text, wager_at
from blackjack.counting.by_count import RARE_COUNT, Z_90, Z_95, CountRow, Figures
from blackjack.engine import Rules
from blackjack.engine.money import CHIP, format_money
from blackjack.planning.plans import Change, Plan
from blackjack.planning.requests import preset_changes
from blackjack.reports.layout import TONE_STYLE, grid, heading
from blackjack.reports.plots import Line, Plot
from blackjack.rulebook import words
from blackjack.text.bet_coach import count_heading
from blackjack.text.money import about, give_or_take
from blackjack.text.shell import command_with
from blackjack.text.wording import count_text, listing

_POINTS: Final = 100
_CAUTION: Final = (
    "These are long-run averages for play without a mistake, and most players lose. "
    "Ranges and ± are the simulation's 95% intervals."
)


def plan_page(plan: Plan) -> RenderableType:
    parts: list[RenderableType] = [
        Text(verdict_words(plan) + _way_to_win(plan), TONE_STYLE["good" if plan.playable else "notice"]),
        Text(_setting(plan)),
    ]
    if figures := plan.bet:
        rows = [(label, cell) for label, cell in _figures(plan, figures).items() if cell]
        parts += [Text(), _ramp(plan, figures), Text(), grid(("", ""), rows, left=2)]
    elif safest := plan.safest:
        parts += [
            heading("The safest ramp that wins"),
            Text(_safest_words(plan, safest)),
            _ramp(plan, safest),
        ]
    if plan.changes:
        rows_ = [_change(plan, *each) for each in plan.changes]
        parts += [
            heading("What each change would add"),
            grid(("", "Adds", "To win an hour", "With bets of"), rows_),
        ]
    parts.append(_bankrolls(plan, plan.bet) if plan.bet and plan.bankroll_cents else _edges(plan))
    return Group(*parts, Text(f"\n{_CAUTION}"))


def check_words(plan: Plan) -> str:
    """The command that simulates the plan's ramp, if it has one."""
    if not plan.bet:
        return ""
    request, (preset, changes) = plan.request, preset_changes(plan.request.rules)
    options: list[tuple[str, object]] = [
        ("preset", preset),
        *(("set", f"{key}={value}") for key, value in changes.items()),
        ("system", request.system_name),
        ("others", request.others),
        ("bankroll", plan.bankroll_cents and f"${format_money(plan.bankroll_cents)}"),
        ("ramp", ramp_text(plan.bet.ramp)),
    ]
    return f"\nTo check it on fresh cards:\n{command_with('simulate', options)}"


def best_first(plans: Sequence[tuple[str, Plan]]) -> list[tuple[str, Plan]]:
    """The playable games by their win, and then the others by the bankroll that they need."""

    def place(game: tuple[str, Plan]) -> tuple[bool, float]:
        plan = game[1]
        return not plan.playable, -plan.hourly_cents if plan.playable else plan.needed_cents or inf

    return sorted(plans, key=place)


def comparison_page(plans: Sequence[tuple[str, Plan]]) -> RenderableType:
    """The games are numbered as `best_first` has them."""
    ranked = best_first(plans)
    rows = [(str(number), name, *_in_brief(plan)) for number, (name, plan) in enumerate(ranked, 1)]
    table = grid(("", "Game", "Win an hour", "SCORE", "N0", "Risk", "Needs"), rows, left=2)
    for row, (_, plan) in zip(table.rows, ranked, strict=True):
        row.style = "" if plan.playable else TONE_STYLE["notice"]
    parts: list[RenderableType] = [_conclusion(ranked), Text(), table, Text()]
    if short := [str(number) for number, (_, plan) in enumerate(ranked, 1) if plan.safest]:
        games = f"game{'s' * (len(short) > 1)} {listing(short)}"
        note = f"Too risky on this bankroll, and shown with the safest ramp that wins: {games}."
        parts.append(Text(note, TONE_STYLE["notice"]))
    parts.append(Text(_setting(plans[0][1], with_table=False)))
    parts += [Text(f"\n{number}. {name}: {_in_full(plan)}") for number, (name, plan) in enumerate(ranked, 1)]
    return Group(*parts, Text(f"\n{_CAUTION}"))


def _conclusion(ranked: Sequence[tuple[str, Plan]]) -> Text:
    (name, best), request = ranked[0], ranked[0][1].request
    if best.playable:
        close = any(
            plan.playable and best.hourly_cents - plan.hourly_cents < hypot(_error(best), _error(plan))
            for _, plan in ranked[1:]
        )
        return Text(f"{name} wins most{', but by less than the error' * close}.", TONE_STYLE["good"])
    if not best.needed_cents:
        return Text("None of these games can be beaten with these bets.", TONE_STYLE["notice"])
    money = f"{about(request.bankroll_cents or 0)} at a risk of {_given(request.risk)}"
    least = f"{name} needs least: {about(best.needed_cents)}."
    return Text(f"None of these games can be beaten with {money}. {least}", TONE_STYLE["notice"])


def verdict_words(plan: Plan) -> str:
    request, needed = plan.request, about(plan.needed_cents or 0)
    risk, has = f"a risk of ruin of {_given(request.risk)}", about(request.bankroll_cents or 0)
    if request.ramp is not None:
        if plan.needed_cents:
            short = f" {has} is too little." * (not plan.playable)
            return f"This ramp wins {_hourly(plan)} an hour. For {risk} it needs {needed}.{short}"
        if plan.verdict == "cannot be beaten":
            return f"This ramp loses {about(-plan.hourly_cents)} an hour, so no bankroll is enough."
        return "This ramp is too close to breaking even to tell whether it wins."
    if plan.playable:
        return f"With {has}, this plan wins {_hourly(plan)} an hour."
    if plan.verdict == "bankroll too small":
        return (
            f"This game cannot be beaten with {has} at a risk of {_given(request.risk)}. That takes {needed}."
        )
    if plan.verdict == "cannot be beaten":
        return "This game cannot be beaten with these bets, whatever the bankroll."
    return "This game cannot be beaten by enough to measure with these bets, whatever the bankroll."


def _safest_words(plan: Plan, figures: Figures) -> str:
    bankroll = plan.bankroll_cents or 0
    risk = _ranged(figures, lambda each: each.risk(bankroll), _chance)
    near = " A plan keeps all of that range within your risk." * (figures.risk(bankroll) <= plan.request.risk)
    return f"It wins {_hourly(plan)} an hour, but its risk of ruin on {about(bankroll)} is {risk}.{near}\n"


def _way_to_win(plan: Plan) -> str:
    ways = [_label(*each).lower() for each in plan.changes if each[1].playable and not plan.playable]
    return f" {' or '.join(ways).capitalize()} would change that." * bool(ways)


def _plays_words(plan: Plan, with_table: bool) -> str:
    system, top = plan.request.system, plan.request.top
    plays = f"{plan.plays} index play{'s' * (plan.plays != 1)}"
    if system.plays is not None:
        name = system.name.removesuffix(f" top {plan.plays}")
        return f"{name} with {plays}" if with_table or top else f"{name} with its index plays"
    return f"{system.name} with all {plays if with_table else 'its index plays'}"


def _setting(plan: Plan, with_table: bool = True) -> str:
    request = plan.request
    rules, limits = request.rules, request.limits
    others = f"{request.others} other player{'s' * (request.others > 1)}" if request.others else "alone"
    table = [words.caption(rules), _limits_words(rules), dealt_words(rules)] * with_table
    said = [", ".join([*table, others, f"{request.rounds_per_hour:g} rounds an hour"])]
    said += [_plays_words(plan, with_table)]
    if request.ramp is None:
        bets = [f"a spread of at most {limits.spread:g} to 1"] if limits.spread else []
        bets += [f"bets of up to {about(limits.largest)}"] if limits.largest else []
        bets += [f"{about(limits.chip)} chips"] * (not limits.memorable)
        said[-1] += f", {', '.join(bets)}, and a risk of at most {_given(request.risk)}"
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in said)


def _limits_words(rules: Rules) -> str:
    least = about(rules.min_bet * CHIP)
    return f"bets {least} to {about(rules.max_bet * CHIP)}" if rules.max_bet else f"bets from {least}"


def dealt_words(rules: Rules) -> str:
    left = rules.reshuffle_below
    return f"{1 - left:.0%} dealt" if left < 1 else "shuffled every round"


def _steps(
    plan: Plan, figures: Figures, split_at: int | None = None
) -> Iterator[tuple[str, Wager, float, str]]:
    """The counts of each in words, its bet, its share of the rounds, and the edge in it with its error."""
    rows = plan.game.rows_with(figures.ramp)

    def step(row: CountRow) -> tuple[Wager, bool]:
        return wager_at(plan.request.rules, figures.ramp, row.at), split_at is None or row.at < split_at

    for (wager, _), run in groupby(rows, step):
        same = list(run)
        first, last = count_text(same[0].at), count_text(same[-1].at)
        counts = {
            (True, True): "any",
            (True, False): f"{last} or less",
            (False, True): f"{first} or more",
            (False, False): first if first == last else f"{first} to {last}",
        }[same[0] is rows[0], same[-1] is rows[-1]]
        share = sum(row.frequency for row in same)
        edge = sum(row.frequency * row.ev for row in same) / share
        error = Z_95 * hypot(*(row.frequency * row.stderr for row in same)) / share
        yield counts, wager, share, f"{edge:+.2%} ± {100 * error:.2f}"


def _wager(wager: Wager, briefly: bool = False) -> str:
    if wager.spots < 2:
        return about(wager.cents) if wager.spots else "sit out"
    return (
        f"{wager.spots}×{about(wager.cents)}" if briefly else f"{about(wager.cents)} on {wager.spots} spots"
    )


def _ramp(plan: Plan, figures: Figures) -> RenderableType:
    kind = count_heading(plan.request.system, plan.request.rules.decks)
    # A count with an edge is not averaged away among those without, though the bet is the same.
    rows = [
        (counts, Text(_wager(wager), "bold"), f"{share:.1%}", edge)
        for counts, wager, share, edge in _steps(plan, figures, first_good_count(plan.game))
    ]
    return grid((kind, "Bet", "Rounds", "Edge"), rows)


def _ramp_line(plan: Plan, figures: Figures) -> str:
    return "; ".join(f"{_wager(wager)} at {counts}" for counts, wager, _, _ in _steps(plan, figures))


def _bets(plan: Plan) -> str:
    wagers = [wager for _, wager, _, _ in _steps(plan, plan.bet) if wager.spots] if plan.bet else []
    ends = (pick(wagers, key=lambda each: each.total_cents) for pick in (min, max)) if wagers else ()
    return " to ".join(dict.fromkeys(_wager(each, briefly=True) for each in ends))


def _error(plan: Plan) -> float:
    return plan.figures.error_cents(plan.request.rounds_per_hour) if plan.figures else 0


def _hourly(plan: Plan) -> str:
    assert plan.figures
    return give_or_take(plan.figures.win_cents(plan.request.rounds_per_hour), _error(plan))


def _given(risk: float) -> str:
    return f"{100 * risk:g}%"


def _chance(chance: float) -> str:
    return "under 0.01%" if chance < 1e-4 else f"{chance:.{2 if chance < 0.01 else 1}%}"


def _ranged(figures: Figures, figure: Callable[[Figures], float | None], show: Callable[[float], str]) -> str:
    """With its interval, where that shows."""
    ends = [figure(figures.shifted(errors)) for errors in (-Z_95, Z_95)]
    if (value := figure(figures)) is None or None in ends:
        return ""
    low, high = (show(each) for each in sorted(each or 0 for each in ends))
    return show(value) + f" ({low} to {high})" * (low != high)


def _figures(plan: Plan, figures: Figures) -> dict[str, str]:
    request, bankroll = plan.request, plan.bankroll_cents
    hour, trip = request.rounds_per_hour, request.trip_rounds
    n0 = _ranged(figures, lambda each: each.n0, lambda rounds: f"{rounds / hour:,.0f}")

    def risk(rounds: float) -> str:
        return _ranged(figures, lambda each: each.risk(bankroll, rounds), _chance) if bankroll else ""

    bring = ceil(figures.trip_cents(request.risk, trip) / figures.unit_cents) * figures.unit_cents
    return {
        "An hour": f"{_hourly(plan)}; standard deviation {about(figures.deviation_cents(hour))}",
        "Rounds played": f"{figures.played:.1%}; the others count as time" * (round(figures.played, 9) < 1),
        "Average bet": about(figures.average_bet / (figures.played or 1) * figures.unit_cents),
        "N0, in hours": n0 and f"{n0}, or {figures.n0:,.0f} rounds",
        "SCORE": _ranged(figures, lambda each: each.score, "{:.1f}".format),
        "Risk of ruin, for life": risk(float("inf")),
        "Risk of ruin, on the trip": risk(trip),
        f"A trip of {request.hours:,g} hour{'s' * (request.hours != 1)}": (
            f"{about(figures.win_cents(trip), sign=True)} on average; "
            f"{figures.chance_behind(trip):.0%} of them end behind"
        ),
        "Money to bring": f"{about(bring)}, which runs out on at most {_given(request.risk)} of trips",
    }


def _in_brief(plan: Plan) -> tuple[str, ...]:
    if not (figures := plan.figures):
        return "does not win", "", "", "", ""
    return (
        _hourly(plan),
        f"{figures.score:.1f}" if figures.score else "none",
        f"{figures.n0 / plan.request.rounds_per_hour:,.0f} h" if figures.n0 else "never",
        _chance(figures.risk(plan.bankroll_cents or 0)).replace("under ", "<"),
        about(plan.needed_cents) if plan.needed_cents else "",
    )


def _in_full(plan: Plan) -> str:
    request, rules = plan.request, plan.request.rules
    said = [f"{rules.decks} deck{'s' * (rules.decks > 1)}, {_limits_words(rules)}, {dealt_words(rules)}"]
    if figures := plan.figures:
        line = _ramp_line(plan, figures)
        said.append(f"{count_heading(request.system, rules.decks)}: {line}")
        said.append(
            f"An hour's standard deviation is {about(figures.deviation_cents(request.rounds_per_hour))}"
        )
        if plan.bankroll_cents:
            said[-1] += (
                f", and a trip's risk {_chance(figures.risk(plan.bankroll_cents, request.trip_rounds))}"
            )
    return ". ".join(said) + "."


def _why_not(plan: Plan) -> str:
    if plan.playable:
        return ""
    return f"needs {about(plan.needed_cents)}" if plan.needed_cents else "does not win"


def _label(change: Change, changed: Plan) -> str:
    return {
        "sit out": "Sitting out",
        "second spot": "A second spot",
        "deeper dealing": dealt_words(changed.request.rules).capitalize(),
        "finer bets": f"Any bets in {about(changed.request.limits.chip)} chips",
    }[change]


def _change(plan: Plan, change: Change, changed: Plan) -> tuple[str, ...]:
    label = _label(change, changed)
    if not changed.bet:
        return label, "nothing", _why_not(changed), ""
    if (adds := plan.added_by(changed)) < CHIP / 2:
        return label, "nothing", "", ""
    return label, about(adds, sign=True), _hourly(changed), _bets(changed)


def _bankrolls(plan: Plan, figures: Figures) -> Plot:
    """As far as the trip or, if that is longer, until the win has caught up with one deviation."""
    hour, start = plan.request.rounds_per_hour, plan.bankroll_cents or 0
    last = max(plan.request.hours, (figures.n0 or 0) / hour if plan.needed_cents else 0)
    hours = [last * point / _POINTS for point in range(_POINTS + 1)]
    win, deviation = figures.win_cents(hour), figures.deviation_cents(hour)
    lines = [
        Line(label, hours, [max(start + win * each + z * deviation * sqrt(each), 0) / CHIP for each in hours])
        for label, z in (("luckiest 5%", Z_90), ("median", 0), ("unluckiest 5%", -Z_90))
    ]
    return Plot("Bankroll by hour", lines)


def _edges(plan: Plan) -> Plot:
    rows = [row for row in plan.game.rows if row.frequency >= RARE_COUNT]
    return Plot("Edge in %, by count", [Line("", [row.at for row in rows], [100 * row.ev for row in rows])])
