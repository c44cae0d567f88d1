"""The menu of odds and rules."""

import re
from collections.abc import Callable
from functools import partial
from typing import Final

from rich.console import RenderableType
from rich.text import Text

from blackjack.counting.at_count import CountedHand, counted_hand, read_count
from blackjack.counting.systems import System
from blackjack.engine import Refused, Rules
from blackjack.flows.door.choices import Choices
from blackjack.flows.door.indexes import IndexMenu
from blackjack.flows.door.learning import RULES_OF_THUMB, rules_of_thumb
from blackjack.flows.menus import Part, menu, show_page
from blackjack.flows.steps import Flow, Option, Page, Question, ask, default, work
from blackjack.odds.describing import described, split_hand, split_ranks
from blackjack.odds.position import Position
from blackjack.reports.rules import rulebooks_page, rules_page
from blackjack.reports.terms import terms_page
from blackjack.rulebook import words

_CHART: Final = Option("c", "chart", "The chart", about="the best play for every hand")
_INDEXES: Final = Option("i", "indexes", "Indexes", about="where a count changes the chart, the best first")
_HAND: Final = Option("h", "hand", "Any hand", about="what each move is worth, for cards that you name")
_EDGE: Final = Option("e", "edge", "The house edge", about="what the game costs, and each rule's share")
_RULES: Final = Option("t", "these", "These rules", about="every rule of the table, in words")
_RULEBOOKS: Final = Option("k", "rulebooks", "The two rulebooks", about="what each asks, step by step")
_GLOSSARY: Final = Option("g", "glossary", "Glossary", about="every word of the game, explained")
_HOW_TO_TYPE: Final = (
    "Type the cards with spaces between, as in: 10 6 vs K, or A 7 vs 9.\n"
    "A total will do: 16 vs 10.\n"
    "To give a count too: 10 2 vs 3 at +2."
)


def odds_menu(choices: Choices) -> Flow[None]:
    indexes = IndexMenu(choices)

    def parts() -> dict[Option, Part]:
        rules, style, caption = choices.rules, choices.style, words.caption(choices.rules)
        return {
            _CHART: partial(show_page, style, f"The chart: {caption}", partial(_chart, rules)),
            RULES_OF_THUMB: partial(rules_of_thumb, choices),
            _INDEXES: indexes.run,
            _HAND: partial(_hands, rules, lambda: indexes.system, style.cards == "words"),
            _EDGE: partial(show_page, style, f"The edge: {caption}", partial(_edge, rules)),
            _RULES: partial(show_page, style, words.title(rules), partial(rules_page, rules)),
            _RULEBOOKS: partial(show_page, style, _RULEBOOKS.label, rulebooks_page),
            _GLOSSARY: partial(show_page, style, _GLOSSARY.label, terms_page),
            **choices.rules_entry(),
        }

    return menu("Odds and rules", parts)


def _chart(rules: Rules) -> RenderableType:
    from blackjack.odds.chart.stored import stored_chart
    from blackjack.reports.chart import chart_page

    return chart_page(rules, stored_chart(rules).cells)


def _edge(rules: Rules) -> RenderableType:
    from blackjack.odds.stored_edges import edges_for
    from blackjack.reports.edge import edge_page

    return edge_page(rules, edges_for(rules))


def _hand(hand: Position | CountedHand, spoken: bool) -> tuple[str, RenderableType]:
    from blackjack.reports.counted_hand import counted_page
    from blackjack.reports.odds import hand_page, hand_title

    if isinstance(hand, CountedHand):
        return hand_title(hand.position, spoken), counted_page(hand)
    return hand_title(hand, spoken), hand_page(hand)


def _hands(rules: Rules, system: Callable[[], System], spoken: bool) -> Flow[None]:
    def read(typed: str) -> Position | CountedHand | None:
        cards, *count = re.split(r"\bat\b|@", typed, maxsplit=1, flags=re.IGNORECASE)
        ranks = [each for each in split_ranks(cards) if each.casefold() not in ("v", "vs", "against")]
        if len(sides := re.split(r"\b(?:vs?|against)\b", cards, flags=re.IGNORECASE)) == 2:
            ranks = split_hand(sides[0]) + split_ranks(sides[1])
        if typed and len(ranks) < 3:
            raise Refused("bad_card", "Give your cards, and then the dealer's, as in: 10 6 vs K")
        position = described(rules, ranks[:-1], ranks[-1]) if typed else None
        return counted_hand(position, system(), read_count(count[0])) if position and count else position

    back = default("", "Back")
    question = Question("Your cards, then the dealer's:", default=back, entry="text", way_out=back)
    yield Page(_HAND.label, Text(_HOW_TO_TYPE))
    while position := (yield from ask(question, read)):
        yield Page(*(yield from work(partial(_hand, position, spoken), "Working it out…")))
