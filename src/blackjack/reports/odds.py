"""A hand's values and the edge, as pages."""

from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.engine import Action, Rules
from blackjack.engine.cards import RANKS
from blackjack.engine.rules import spell
from blackjack.odds.chart.building import chart_for
from blackjack.odds.chart.cells import column_of, columns
from blackjack.odds.decision import analyse
from blackjack.odds.edge import best_edge, chart_edge, why_estimated
from blackjack.odds.effects import Effect, effects
from blackjack.odds.position import Counts, Position
from blackjack.reports.chart_words import column_words
from blackjack.reports.layout import TONE_STYLE, grid, heading
from blackjack.rulebook import words
from blackjack.strategies.actions import by_chart
from blackjack.text.wording import edge_words, tone_of, total_words

_LATER_ROUNDS: Final = (
    "\nThese are for the first round after a shuffle. Play down to the shuffle point does a little worse: "
    "`blackjack simulate`, with the same rules, gives that figure."
)


def percent(share: float, decimals: int = 2) -> Text:
    shown = round(100 * share, decimals)
    return Text(f"{shown:+.{decimals}f}%" if shown else f"{0:.{decimals}f}%", TONE_STYLE[tone_of(shown)])


def is_charted(position: Position) -> bool:
    """With an exposed hole card the chart goes by the dealer's total, which may not have been given."""
    return not position.first_pass or any(
        each.label == column_of(position) for each in columns(position.rules)
    )


def hand_title(position: Position, spoken: bool) -> str:
    upcard = RANKS[position.dealer_cards[0] - 1]
    title = (
        f"{total_words(*position.total).capitalize()} against {column_words(upcard) if spoken else upcard}"
    )
    title += "" if is_charted(position) else ", taking the hole card as hidden (name it with --hole)"
    return f"{title}: {words.caption(position.rules)}"


def hand_page(position: Position, counts_play: Action | None = None) -> RenderableType:
    found, rows = analyse(position), []
    chart_action = by_chart(position) if is_charted(position) else None
    for action, value in sorted(found.values.items(), key=lambda each: -each[1]):
        marks = ["best"] * (action == found.best) + ["the chart's play"] * (action == chart_action)
        marks += ["the count's play"] * (action == counts_play)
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


def edge_page(rules: Rules, shoe: Counts | None = None) -> RenderableType:
    best, chart, fresh = best_edge(rules, shoe), chart_edge(rules, chart_for(rules), shoe), not shoe
    parts: list[RenderableType] = [
        Text(f"{words.brief(rules)}\n\n{edge_words(best, fresh)}\n"),
        grid(
            ("Your gain a round", ""),
            [("By the chart", percent(chart, 3)), ("With the best play", percent(best, 3))],
        ),
    ]
    if fresh and rules.reshuffle_below < 1:
        parts.append(Text(_LATER_ROUNDS))
    if estimate := why_estimated(rules, shoe):
        parts.append(Text(f"These are estimates: {estimate}."))
    if changes := list(effects(rules) if fresh else ()):
        rows = [(words.LABELS[each.key], _changed_to(each), percent(each.change)) for each in changes]
        parts += [heading("If one rule were different"), grid(("", "", ""), rows, left=2)]
        if rules.turn_order == "rotation":
            parts.append(Text("The changes after the first are worked out for seat order."))
    return Group(*parts)
