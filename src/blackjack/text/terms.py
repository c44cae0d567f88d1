"""Finds the game's words in a screen's text, and looks up one that was typed."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Final

from blackjack.text.glossary import TOPICS, Term

__all__ = ["TERMS", "TOPICS", "Term", "look_up", "terms_in"]

TERMS: Final = tuple(term for terms in TOPICS.values() for term in terms)

_LONGEST: Final = 4  # words in a term
_ASKING: Final = frozenset(
    ("what", "whats", "s", "is", "are", "does", "do", "mean", "means", "a", "an", "the")
)


def terms_in(text: str) -> list[Term]:
    """In the glossary's order, which has the basics first. "True count" is not also taken for "count"."""
    # The felt's lettering has spaces between its letters.
    words = _words(re.sub(r"(?<=\b[A-Z]) (?=[A-Z]\b)", "", text))
    found, at = set(), 0
    while at < len(words):
        phrases = (" ".join(words[at : at + size]) for size in range(_LONGEST, 0, -1))
        phrase = next((each for each in phrases if each in _forms()), "")
        found.add(_forms().get(phrase))
        at += phrase.count(" ") + 1
    return [term for term in TERMS if term in found]


def look_up(typed: str) -> Term | None:
    """Forgives letter case, inflection, a slip of the finger, and a question around the word."""
    from difflib import get_close_matches  # slow to import

    words = _words(typed[:200])
    asked = " ".join(word for word in words if word not in _ASKING)
    if term := _forms().get(" ".join(words)) or _forms().get(asked):
        return term
    if near := get_close_matches(asked, _forms(), n=1, cutoff=0.8):
        return _forms()[near[0]]
    return max(terms_in(asked), key=TERMS.index, default=None)  # the least basic is the likeliest question


def _words(text: str) -> list[str]:
    return re.findall(r"\d+:\d+|[^\W_]+|[≈±×]", text.casefold())


@cache
def _forms() -> dict[str, Term]:
    """A term's own spellings win over what is only an inflection of another's."""
    spellings = {" ".join(_words(each)): term for term in TERMS for each in (term.name, *term.also)}
    inflected = {form: term for each, term in spellings.items() for form in _inflections(each)}
    return inflected | spellings


def _inflections(word: str) -> Iterator[str]:
    if word[-1].isalpha() and word != "count":  # "an ace counts 11" is not about counting cards
        yield from (f"{word}s", f"{word[:-1]}ies" if word.endswith("y") else f"{word}es")
        for stem in (word.removesuffix("e"), word + word[-1]):
            yield from (f"{stem}ed", f"{stem}ing")
