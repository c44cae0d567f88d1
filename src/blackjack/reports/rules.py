"""The rules and the help, as pages."""

from collections.abc import Iterable, Iterator
from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.engine import Rules
from blackjack.engine.laws import INSURANCE_PAYS, MOST_SPOTS, SPOTS_AT_A_TABLE
from blackjack.reports.layout import glossary, heading
from blackjack.rulebook import words
from blackjack.rulebook.originals import RULEBOOKS, Rulebook

_HOW_TO_PLAY: Final = (
    "Get closer to 21 than the dealer without going over. Pictures count 10, and an ace counts 11 (a soft "
    "hand) unless that would bust you. A win pays your bet. An ace and a ten-value as your first two cards "
    "is blackjack."
)
_SURRENDER: Final = {
    "late": "give up the hand and half the bet",
    "early": "give up the hand and half the bet, before the dealer can turn out to have blackjack",
    "early-ten": "give up the hand and half the bet, before the dealer can turn out to have blackjack; "
    "not against an ace",
}


def _moves(rules: Rules) -> Iterator[tuple[str, str]]:
    """The moves and terms that this table has."""
    doubles, splits = rules.double_on != "never", bool(rules.max_splits)
    yield "H  Hit", "take a card"
    yield "S  Stand", "take no more"
    if doubles:
        yield "D  Double", "double your bet and take exactly one card"
    if splits:
        yield "P  Split", "play a pair as two hands, with a second bet"
    if rules.surrender in _SURRENDER:
        yield "R  Surrender", _SURRENDER[rules.surrender]
    if rules.insurance != "never":
        yield (
            "Insurance",
            f"a side bet of half your bet that the dealer has blackjack; it pays {INSURANCE_PAYS}:1",
        )
    yield (
        "Spots",
        f"the same bet on up to {MOST_SPOTS} of the table's {SPOTS_AT_A_TABLE} spots, each with its own hand",
    )
    if raises := " or ".join(["double"] * doubles + ["split"] * splits):
        yield "Buying in", f"to {raises} with too few chips, the same key buys the rest from your wallet"
    if rules.charlie:
        yield "Charlie", f"a hand of {rules.charlie} cards that has not bust wins your bet"
    if rules.hole_card == "none":
        what = "a blackjack or a Charlie" if rules.charlie else "a blackjack"
        yield (
            "Waiting",
            f"against an ace or a ten, {what} is paid once the dealer's second card makes no blackjack",
        )
    if raises and words.spares_added_bets(rules):
        yield (
            "Original bets",
            f"the dealer's blackjack takes your first bet, and gives back what you added to {raises}",
        )


def rules_page(rules: Rules) -> RenderableType:
    return Group(Text(words.about(rules)), Text(), glossary(words.describe(rules)))


def rulebooks_page(rulebooks: Iterable[Rulebook] = RULEBOOKS) -> RenderableType:
    """What each rulebook asks, step by step, and how the presets follow it."""
    parts: list[RenderableType] = []
    for book in rulebooks:
        parts += [
            heading(f"{book.title}, step by step"),
            glossary((f"Step {number}", step) for number, step in enumerate(book.steps, start=1)),
            Text(),
            *(Text.assemble("The preset ", (name, "bold"), f" {how}") for name, how in book.presets.items()),
            Text(f"Both fill its gaps alike: {book.gaps}"),
        ]
    return Group(*parts)


def help_page(rules: Rules, controls: Iterable[tuple[str, str]]) -> RenderableType:
    return Group(
        Text(_HOW_TO_PLAY),
        heading("Your moves"),
        glossary(_moves(rules)),
        heading(f"This table: {words.title(rules)}"),
        rules_page(rules),
        heading("Controls"),
        glossary(controls),
    )
