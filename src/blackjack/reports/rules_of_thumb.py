"""A table's rules of thumb, as a page."""

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.engine import Rules
from blackjack.reports.layout import TONE_STYLE, grid
from blackjack.text.thumbs import dealers_way, money_for, outcome_words, over_hands, sentence, thumb_words
from blackjack.training.rules_of_thumb import RulesOfThumb, rules_of_thumb


def rules_of_thumb_page(rules: Rules) -> RenderableType:
    """Slow the first time for a set of rules."""
    found = rules_of_thumb(rules)
    rows = (
        (
            f"{number}.",
            sentence(thumb_words(rules, thumb)),
            Text(money_for(rules, saving), TONE_STYLE["good"]),
        )
        for number, (thumb, saving, _) in enumerate(found.listed, start=1)
    )
    return Group(
        Text(f"Play as the dealer does: {dealers_way(rules)}. But:\n"),
        grid(("", "Rule", "Saves in 100 hands"), rows, left=2),
        Text(f"\n{_figures(rules, found)}\n"),
        Text(" ".join(_notes(rules)), TONE_STYLE["faint"]),
    )


def _figures(rules: Rules, found: RulesOfThumb) -> str:
    dealers, listed, chart = (
        outcome_words(rules, each) for each in (found.dealers_way, found.edge, found.chart_edge)
    )
    if found.chart_edge <= 0:
        house = "The house keeps an edge either way."
    elif found.edge <= 0:
        house = "The house keeps an edge until you know more of the chart."
    else:
        house = "These table rules favour the player."
    return (
        f"Money is the average {over_hands(rules)}. If you copy the dealer you {dealers}, "
        f"with these rules you {listed}, and with the whole chart you {chart}. "
        f"So the rules get {found.share:.0%} of what the chart saves. {house}"
    )


def _notes(rules: Rules) -> list[str]:
    notes = [
        *["Never take insurance."] * (rules.insurance != "never"),
        "Where two rules fit, take the later one, if its play is allowed.",
        "A hand is soft if it counts an ace as 11, and otherwise hard.",
    ]
    if rules.hole_card == "expose":
        notes.append('"Against hard" and "against soft" mean the dealer\'s total, when he shows both cards.')
    if rules.turn_order == "rotation":
        notes.append(
            "The rules are for your first turn with a hand. After that ask for a hint: every figure assumes "
            "the best play from then on." + " Splits are estimated." * bool(rules.max_splits)
        )
    return notes
