"""A hand's values, the chart and the edge, as pages."""

from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.engine import Rules
from blackjack.engine.rules import spell
from blackjack.odds.decision import Analysis
from blackjack.odds.effects import Effect
from blackjack.reports.layout import TONE_STYLE, grid, heading
from blackjack.rulebook import words
from blackjack.text.wording import edge_words, tone_of

_LATER_ROUNDS: Final = (
    "\nThese are for the first round after a shuffle. Play down to the shuffle point does a little worse: "
    "`blackjack simulate`, with the same rules, gives that figure."
)


def percent(share: float, decimals: int = 2) -> Text:
    shown = round(100 * share, decimals)
    return Text(f"{shown:+.{decimals}f}%" if shown else f"{0:.{decimals}f}%", TONE_STYLE[tone_of(shown)])


def hand_page(found: Analysis, chart_action: str | None) -> RenderableType:
    rows = []
    for action, value in sorted(found.values.items(), key=lambda each: -each[1]):
        marks = ["best"] * (action == found.best) + ["the chart's play"] * (action == chart_action)
        marks += [f"an estimate: {found.estimates[action]}"] if action in found.estimates else []
        rows.append(
            (action.capitalize(), Text(f"{value:+.6f}", TONE_STYLE[tone_of(value)]), ", ".join(marks))
        )
    table = grid(("Action", "Gain in bets", ""), rows)
    table.columns[2].justify = "left"
    endings = {
        ending: chance for ending, chance in found.dealer_endings.items() if ending != "blackjack" or chance
    }
    return Group(
        table,
        Text(
            f"\nOne more card busts this hand {found.bust_chance:.1%} of the time.\n"
            if "hit" in found.values
            else ""
        ),
        grid(("The dealer ends on", *endings), [("", *(f"{chance:.1%}" for chance in endings.values()))]),
    )


def _changed_to(effect: Effect) -> str:
    others = " and ".join(f"{key}={spell(value)}" for key, value in effect.together_with.items())
    return words.casino_phrase(effect.key, effect.value) + f",\nwith {others}" * bool(others)


def edge_page(
    rules: Rules, chart: float, best: float, estimate: str | None, changes: list[Effect], fresh: bool
) -> RenderableType:
    parts: list[RenderableType] = [
        Text(f"{words.brief(rules)}\n\n{edge_words(best, fresh)}\n"),
        grid(
            ("Your gain a round", ""),
            [("By the chart", percent(chart, 3)), ("With the best play", percent(best, 3))],
        ),
    ]
    if fresh and rules.reshuffle_below < 1:
        parts.append(Text(_LATER_ROUNDS))
    if estimate:
        parts.append(Text(f"These are estimates: {estimate}."))
    if changes:
        rows = [(words.LABELS[each.key], _changed_to(each), percent(each.change)) for each in changes]
        parts += [heading("If one rule were different"), grid(("", "", ""), rows, left=2)]
        if rules.turn_order == "rotation":
            parts.append(Text("The changes after the first are worked out for seat order."))
    return Group(*parts)
