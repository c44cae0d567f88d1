"""Who won and lost what: in one game, and over all of them."""

from collections.abc import Sequence
from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.engine import SeatView, View
from blackjack.engine.money import CHIP, format_money
from blackjack.engine.view import worth
from blackjack.history.analysis.regulars import LEAST_DECISIONS, Regular
from blackjack.history.analysis.story import Story
from blackjack.reports.layout import TONE_STYLE, gain, grid, heading
from blackjack.reports.plots import Line, Plot
from blackjack.text import results
from blackjack.text.wording import count_of, listing, tone_of

_PAGE_ROWS: Final = 20  # of the smallest full screen
_LEAST_PLOT_ROWS: Final = 7


def summary(view: View) -> RenderableType:
    """Who won and lost what, the biggest winner first."""
    playing = view.phase not in ("between", "closed")
    rows = [
        (
            "resigned" if each.resigned else results.ordinal(each.place),
            each.seat.name,
            f"{each.seat.rounds - (playing and bool(each.seat.hands)):,}",
            format_money(worth(each.seat)),
            _outcome(each.seat),
        )
        for each in results.ranking(view)
    ]
    holds = "Chips" if view.match else "Leaves with" if view.phase == "closed" else "Has"
    return Group(
        *[Text(results.verdict(view), "bold yellow")] * (view.phase == "closed"),
        *[grid(("Place", "Player", "Rounds", holds, "Result"), rows, left=2)] * bool(rows),
        *[Text(f"Round {view.round:,} is unfinished. Bets still open are counted as the players' own.")]
        * playing,
    )


def result_page(view: View, story: Story) -> RenderableType:
    """The winner, the race, and its best and worst moments."""
    told = results.moments(view, story)
    start = view.match.chips_cents if view.match else 0
    lines = [
        Line(each.name, xs, [(start + y) / CHIP for y in ys])
        for each in story.front_runners()
        for xs, ys in [each.curve.xy(story.rounds, each.net_cents)]
    ]
    height = max(_PAGE_ROWS - 4 - len(lines) - len(told), _LEAST_PLOT_ROWS)
    return Group(
        summary(view),
        *[Plot("Chips by round" if view.match else "Winnings by round", lines, height)] * bool(lines),
        *(Text.assemble((f"{title}: ", "bold"), text) for title, text in told),
    )


def _outcome(seat: SeatView) -> Text:
    text = f"{'won' if seat.net_cents > 0 else 'lost'} {format_money(abs(seat.net_cents))}"
    return Text(text if seat.net_cents else "broke even", style=TONE_STYLE[tone_of(seat.net_cents)])


def standings_page(everyone: Sequence[Regular]) -> RenderableType:
    """`everyone` is in order of their winnings."""
    if not everyone:
        return Text("Nobody has played a round yet.")
    by_money = [
        (
            results.ordinal(1 + sum(other.net_cents > each.net_cents for other in everyone)),
            each.name,
            gain(each.net_cents),
            "" if each.money_cents is None else format_money(each.money_cents),
            f"{each.stakes:,}" if each.stakes else "",
            f"{each.games:,}",
            f"{each.matches_won:,} of {each.matches:,}" if each.matches else "",
        )
        for each in everyone
    ]
    skills = sorted(
        ((each.skill, each) for each in everyone if each.skill is not None), key=lambda each: -each[0]
    )
    by_skill = [
        (
            results.ordinal(1 + sum(other > skill for other, _ in skills)),
            each.name,
            f"{skill:.1%}",
            f"{each.decisions:,}",
        )
        for skill, each in skills
    ]
    new = listing([each.name for each in everyone if each.skill is None])
    return Group(
        Text("By money", "bold yellow"),
        grid(("Place", "Player", "Winnings", "Has now", "Staked", "Games", "Matches won"), by_money, left=2),
        heading("By skill"),
        *[grid(("Place", "Player", "By the book", "Decisions"), by_skill, left=2)] * bool(by_skill),
        *[Text(f"Ranked after {count_of(LEAST_DECISIONS, 'decision')}: {new}.")] * bool(new),
    )
