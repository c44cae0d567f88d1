"""The game's words, as a page."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.reports.layout import glossary, heading
from blackjack.text.terms import TOPICS, Term


def terms_page(terms: Sequence[Term] | None = None) -> RenderableType:
    """These terms, or all of them by topic."""
    if terms is None:
        return Group(*(part for topic, some in TOPICS.items() for part in (heading(topic), terms_page(some))))
    if not terms:
        return Text("There is no word here that needs explaining.")
    return glossary((term.name, term.meaning) for term in terms)
