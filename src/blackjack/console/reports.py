"""Pages that both consoles show, as Rich renderables. Users' text goes in as `Text`, never as markup."""

from collections.abc import Iterable, Sequence
from typing import Final

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from blackjack.console.steps import Tone
from blackjack.console.wording import tone_of
from blackjack.engine import Rules, SeatView, View
from blackjack.engine.money import format_gain, format_money
from blackjack.rulebook import words
from blackjack.rulebook.loading import nearest_preset

TONE_STYLE: Final[dict[Tone, str]] = {
    "plain": "",
    "good": "bold green",
    "bad": "red",
    "notice": "yellow",
    "faint": "dim",
}

_HOW_TO_PLAY: Final = (
    "Get closer to 21 than the dealer without going over. Pictures count 10, and an ace counts 11 (a soft "
    "hand) unless that would bust you. A win pays your bet. An ace and a ten-value as your first two cards "
    "is blackjack."
)
_MOVES: Final = (
    ("H  Hit", "take a card"),
    ("S  Stand", "take no more"),
    ("D  Double", "double your bet and take exactly one card"),
    ("P  Split", "play a pair as two hands, with a second bet"),
    ("R  Surrender", "give up the hand and half the bet"),
    ("Insurance", "a side bet of half your bet that the dealer has blackjack; it pays 2:1"),
)


def heading(text: str) -> Text:
    return Text(f"\n{text}", style="bold yellow")


def gain(cents: int) -> Text:
    return Text(format_gain(cents), style=TONE_STYLE[tone_of(cents)])


def grid(headers: Sequence[str], rows: Iterable[Sequence[str | Text]], left: int = 1) -> Table:
    """A table whose first `left` columns are words and the rest figures."""
    table = Table(box=None, show_header=any(headers), header_style="bold", pad_edge=False)
    for place, header in enumerate(headers):
        table.add_column(Text(header), justify="left" if place < left else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    return table


def glossary(rows: Iterable[tuple[str, str]]) -> Table:
    table = grid(("", ""), ((Text(term, style="bold"), meaning) for term, meaning in rows), left=2)
    table.columns[0].no_wrap = True
    return table


def rules_page(rules: Rules) -> RenderableType:
    preset, changed = nearest_preset(rules)
    about = words.ABOUT[preset]
    if changed:
        about += f" Changed here: {', '.join(words.LABELS[key].lower() for key in changed)}."
    return Group(Text(about), Text(), glossary(words.describe(rules)))


def help_page(rules: Rules, controls: Iterable[tuple[str, str]]) -> RenderableType:
    return Group(
        Text(_HOW_TO_PLAY),
        heading("Your moves"),
        glossary(_MOVES),
        heading(f"This table: {words.title(rules)}"),
        rules_page(rules),
        heading("Controls"),
        glossary(controls),
    )


def summary(view: View) -> RenderableType:
    """Who won and lost what, the biggest winner first."""
    playing = view.phase not in ("between", "closed")
    players = sorted((*view.seats, *view.former), key=lambda seat: -seat.net_cents)
    rows = [
        (
            seat.name,
            f"{seat.rounds - (playing and bool(seat.hands)):,}",
            format_money(_worth(seat)),
            _outcome(seat),
        )
        for seat in players
    ]
    house = -sum(seat.net_cents for seat in players)
    verdict = f"The house {'won' if house > 0 else 'lost'} {format_money(abs(house))}."
    holds = "Leaves with" if view.phase == "closed" else "Has"
    return Group(
        grid(("Player", "Rounds", holds, "Result"), rows),
        Text(),
        Text(verdict if house else "The house broke even."),
        *[Text(f"Round {view.round:,} is unfinished. Bets still open are counted as the players' own.")]
        * playing,
    )


def _worth(seat: SeatView) -> int:
    at_stake = sum(hand.bet_cents for hand in seat.hands if hand.result is None)
    at_stake += seat.insurance_cents if seat.insurance_net_cents is None else 0
    return seat.money_cents + seat.chips_cents + at_stake


def _outcome(seat: SeatView) -> Text:
    text = f"{'won' if seat.net_cents > 0 else 'lost'} {format_money(abs(seat.net_cents))}"
    return Text(text if seat.net_cents else "broke even", style=TONE_STYLE[tone_of(seat.net_cents)])
