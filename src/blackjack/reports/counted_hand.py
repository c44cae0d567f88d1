"""A hand's values at a count, with the system's play and its indexes."""

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.counting.at_count import CountedHand
from blackjack.counting.indexes import indexes_for
from blackjack.counting.ranking import Index
from blackjack.counting.worth import Appraiser
from blackjack.engine import Action, laws
from blackjack.engine.cards import ACE
from blackjack.odds.chart.cells import ROWS, column_of, rows_of
from blackjack.odds.decision import analyse
from blackjack.reports.indexes import play_aloud, play_json
from blackjack.reports.layout import TONE_STYLE
from blackjack.reports.odds import hand_page, is_charted
from blackjack.strategies.actions import by_count
from blackjack.text.wording import count_at, count_text


def counted_page(hand: CountedHand) -> RenderableType:
    position, system, play = hand.position, hand.system, _play(hand)
    lines = [f"{count_at(system, hand.at)} by {system.name}" + (f": {play}." if play else ".")]
    if play:
        lines += list(map(play_aloud, _indexes(hand))) or [
            "This hand has no index" + f" among the plays of {system.name}" * (system.plays is not None) + "."
        ]
    index = indexes_for(position.rules, system).insurance if _is_insurable(hand) else None
    if index is not None:
        lines.append(
            f"{'Take' if hand.at >= index else 'Decline'} insurance: its index is {count_text(index)}."
        )
    notes = ["The values are for the average shoe at this count."] * hand.average
    if play and play != analyse(position).best:
        notes.append(
            "An index serves all hands of a total, so it can differ from the best play for these cards."
        )
    return Group(
        Text("\n".join(lines) + "\n"),
        hand_page(position, play),
        *[Text("\n" + " ".join(notes), TONE_STYLE["faint"])] * bool(notes),
    )


def counted_json(hand: CountedHand) -> dict[str, object]:
    return {
        "system": hand.system.name,
        "count": hand.at,
        "average_shoe": hand.average,
        "count_play": _play(hand),
        "indexes": list(map(play_json, _indexes(hand))),
    }


def _play(hand: CountedHand) -> Action | None:
    return by_count(hand.position, hand.system, count=hand.at) if is_charted(hand.position) else None


def _is_insurable(hand: CountedHand) -> bool:
    position = hand.position
    as_dealt = len(position.hand) == 2 and not position.splits and position.dealer_cards == (ACE,)
    return as_dealt and laws.offers_insurance(position.rules, ACE)


def _indexes(hand: CountedHand) -> list[Index]:
    """Those at which this very hand's play changes."""
    position = hand.position
    row = rows_of(*position.total, position.legal, 0)[0]
    if not (position.first_pass and is_charted(position) and row in ROWS):
        return []
    found = {}
    for each in Appraiser(position.rules, hand.system).in_cell(row, column_of(position)):
        below, above = (by_count(position, hand.system, count=count) for count in (each.at - 1, each.at))
        if below != above:
            found[each.at] = each._replace(at_or_above=above, below=below, only_without=None)
    return [found[at] for at in sorted(found)]
