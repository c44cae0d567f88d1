"""Who won and lost what: in one game, and over all of them."""

from collections.abc import Sequence
from typing import Final

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from blackjack.engine import SeatView, View
from blackjack.engine.match import place_among
from blackjack.engine.money import CHIP, format_money
from blackjack.engine.view import worth
from blackjack.history.analysis.regulars import LEAST_DECISIONS, Regular
from blackjack.history.analysis.story import Story
from blackjack.reports.layout import TONE_STYLE, SeenOrHeard, gain, grid, heading
from blackjack.reports.plots import Line, Plot
from blackjack.text import results
from blackjack.text.wording import count_of, listing, tone_of

_PAGE_ROWS: Final = 19  # of the smallest full screen
_MOST_ABOVE_THE_PLOT: Final = 2  # players
_WIDEST_BESIDE_THE_PLOT: Final = 38


def summary(view: View) -> RenderableType:
    """Who won and lost what, the biggest winner first."""
    playing, everyone = view.phase not in ("between", "closed"), results.ranking(view)
    rows = [
        (
            _place(each),
            each.seat.name,
            f"{each.seat.rounds - (playing and bool(each.seat.hands)):,}",
            format_money(worth(each.seat)),
            _outcome(each.seat),
        )[len(everyone) == 1 :]
        for each in everyone
    ]
    headers = ("Place", "Player", "Rounds", _holds(view), "Result")[len(everyone) == 1 :]
    return Group(
        *_verdict(view),
        *[grid(headers, rows, left=len(headers) - 3)] * bool(rows),
        *[Text(f"Round {view.round:,} is unfinished. Bets still open are counted as the players' own.")]
        * playing,
    )


def result_page(view: View, story: Story) -> RenderableType:
    """The winner, the race, and its best and worst moments."""
    told = [Text.assemble((f"{title}: ", "bold"), text) for title, text in results.moments(view, story)]
    start = view.match.chips_cents if view.match else 0
    lines = [
        Line(each.name.removesuffix(" (bot)"), xs, [(start + y) / CHIP for y in ys])
        for each in story.front_runners()
        for xs, ys in [each.race()]
    ]
    title, rows = "Chips" if view.match else "Winnings", _PAGE_ROWS - 2 - len(told)
    if len(lines) <= _MOST_ABOVE_THE_PLOT:
        return Group(
            summary(view), Plot(f"{title} by round", lines, rows - 1 - len(lines), tight=True), *told
        )
    # More lines need more height to be told apart, so the table stands beside them.
    places = [
        (_place(each), each.seat.name, format_money(worth(each.seat)), gain(each.seat.net_cents))
        for each in results.ranking(view)
    ]
    sides = Table.grid(padding=(0, 2), expand=True)
    sides.add_column(max_width=_WIDEST_BESIDE_THE_PLOT)
    sides.add_column(ratio=1)
    sides.add_row(grid(("", "", "Ends with", ""), places, left=2), Plot(title, lines, rows - 2, tight=True))
    return Group(SeenOrHeard(Group(*_verdict(view), sides), summary(view)), *told)


def _verdict(view: View) -> list[Text]:
    return [Text(results.verdict(view), "bold yellow")] * (view.phase == "closed")


def _place(placed: results.Placed) -> str:
    return "left" if placed.resigned else results.ordinal(placed.place)


def _holds(view: View) -> str:
    return "Chips" if view.match else "Leaves with" if view.phase == "closed" else "Has"


def _outcome(seat: SeatView) -> Text:
    text = f"{'won' if seat.net_cents > 0 else 'lost'} {format_money(abs(seat.net_cents))}"
    return Text(text if seat.net_cents else "broke even", style=TONE_STYLE[tone_of(seat.net_cents)])


def standings_page(everyone: Sequence[Regular]) -> RenderableType:
    """`everyone` is in order of their winnings."""
    if not everyone:
        return Text("Nobody has played a round yet.")
    nets = [each.net_cents for each in everyone]
    by_money = [
        (
            results.ordinal(place_among(each.net_cents, nets)),
            each.name,
            gain(each.net_cents),
            "" if each.money_cents is None else format_money(each.money_cents),
            count_of(each.stakes, "time") if each.stakes else "",
            f"{each.games:,}",
            f"{each.matches_won:,} of {each.matches:,}" if each.matches else "",
        )
        for each in everyone
    ]
    headers = ("Place", "Player", "Net", "Has now", "Went broke", "Games", "Matches won")
    used = [at for at in range(len(headers)) if any(row[at] for row in by_money)]
    skills = sorted(
        ((each.skill, each) for each in everyone if each.skill is not None), key=lambda each: -each[0]
    )
    by_skill = [
        (
            results.ordinal(place_among(skill, (other for other, _ in skills))),
            each.name,
            f"{skill:.1%}",
            f"{each.decisions:,}",
        )
        for skill, each in skills
    ]
    new = listing([each.name for each in everyone if each.skill is None])
    return Group(
        Text.assemble(("By money", "bold yellow"), ", which leaves out the chips of matches"),
        grid([headers[at] for at in used], [[row[at] for at in used] for row in by_money], left=2),
        heading("By skill"),
        *[grid(("Place", "Player", "By the book", "Decisions"), by_skill, left=2)] * bool(by_skill),
        *[Text(f"Not ranked yet, with under {count_of(LEAST_DECISIONS, 'decision')}: {new}.")] * bool(new),
    )
