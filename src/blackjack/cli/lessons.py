"""The command for a first-time player."""

from typing import Annotated

from typer import Option

from blackjack.cli import options
from blackjack.cli.consoles import Console
from blackjack.engine import Rules
from blackjack.engine.money import CHIP
from blackjack.rulebook import words as rule_words
from blackjack.text.thumbs import dealers_way, sentence, thumb_words
from blackjack.training.rules_of_thumb import HANDS, in_cents, rules_of_thumb


def learn(
    only_rules: Annotated[
        bool, Option("--rules-of-thumb", help="Only print the rules of thumb, as --json does.")
    ] = False,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    decks: options.Decks = None,
    min_bet: options.MinBet = None,
    json: options.Json = False,
    plain: options.Plain = False,
    words: options.Words = False,
    ascii_only: options.Ascii = False,
) -> None:
    """Learn the game in five minutes, and a few rules of thumb."""
    rules = options.chosen_rules(preset, rules_file, changes, decks=decks, min_bet=min_bet)
    console = Console(plain, words, ascii_only)
    if json:
        options.print_json(_as_json(rules))
    elif only_rules:
        from blackjack.reports.rules_of_thumb import rules_of_thumb_page

        console.terminal.print(rules_of_thumb_page(rules), f"Rules of thumb: {rule_words.caption(rules)}")
    else:
        from blackjack.flows.lessons import lessons

        console.run(lessons(console.style, rules))


def _as_json(rules: Rules) -> dict[str, object]:
    found = rules_of_thumb(rules)
    return {
        "hands": HANDS,
        "bet_cents": rules.min_bet * CHIP,
        "first_pass_only": rules.turn_order == "rotation",
        "baseline": sentence(dealers_way(rules)),
        "rules_of_thumb": [
            {
                "text": sentence(thumb_words(rules, thumb)),
                **thumb._asdict(),
                "saving": saving,
                "saving_cents": round(in_cents(rules, saving)),
            }
            for thumb, saving, _ in found.listed
        ],
        "baseline_edge": found.dealers_way,
        "edge": found.edge,
        "chart_edge": found.chart_edge,
        "share": found.share,
    }
