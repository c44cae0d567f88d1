"""The edge, as a page."""

from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.engine import Rules
from blackjack.engine.rules import spell
from blackjack.odds.stored_edges import Edges, Effect
from blackjack.reports.layout import TONE_STYLE, grid, heading
from blackjack.rulebook import words
from blackjack.text.wording import edge_words, tone_of

_LATER_ROUNDS: Final = (
    "\nThese are for the first round after a shuffle. Play down to the shuffle point does a little worse: "
    "`blackjack simulate`, with the same rules, gives that figure."
)
_BY_SEAT: Final = "All but the first are worked out as if each player finished before the dealer."


def percent(share: float, decimals: int = 2) -> Text:
    shown = round(100 * share, decimals)
    return Text(f"{shown:+.{decimals}f}%" if shown else f"{0:.{decimals}f}%", TONE_STYLE[tone_of(shown)])


def _changed_to(effect: Effect) -> str:
    others = " and ".join(f"{key}={spell(value)}" for key, value in effect.together_with.items())
    return words.casino_phrase(effect.key, effect.value) + f",\nwith {others}" * bool(others)


def edge_page(rules: Rules, edges: Edges, fresh: bool = True) -> RenderableType:
    best, chart, estimate, changes = edges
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
        parts += [
            heading("If one rule were different"),
            *[Text(_BY_SEAT)] * (rules.turn_order == "rotation"),
            grid(("", "", ""), rows, left=2),
        ]
    return Group(*parts)
