"""A hand's values, as a page."""

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.engine import Action
from blackjack.engine.cards import RANKS
from blackjack.odds.chart.cells import column_of, columns
from blackjack.odds.decision import analyse
from blackjack.odds.position import Position
from blackjack.reports.chart_words import column_words
from blackjack.reports.layout import TONE_STYLE, grid
from blackjack.rulebook import words
from blackjack.strategies.actions import by_chart
from blackjack.text.wording import tone_of, total_words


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
