"""A hand as it stands at a count, for someone who knows nothing else of the shoe."""

import re
from math import floor
from typing import NamedTuple

from blackjack.counting.loading import check_system
from blackjack.counting.systems import System
from blackjack.engine import Refused
from blackjack.engine.errors import quoted
from blackjack.odds.position import Position


def read_count(typed: str) -> int:
    """Rounded down, as play goes by it."""
    text = typed.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?(\d{1,4}(\.\d{1,9})?|\.\d{1,9})", text):
        raise Refused("malformed", f"A count is a number such as +3 or -1.5, not {quoted(typed)}.")
    return floor(float(text))


class CountedHand(NamedTuple):
    position: Position
    system: System
    at: int  # the count
    average: bool  # whether the unseen cards are only the count's average


def counted_hand(position: Position, system: System, count: int | None) -> CountedHand:
    """Without a count, it is that of the cards seen."""
    check_system(position.rules, system)
    if count is None:
        return CountedHand(position, system, system.count(position.unseen), average=False)
    return CountedHand(_at_count(position, system, count), system, count, average=True)


def _at_count(position: Position, system: System, count: int) -> Position:
    """On the average shoe for the count, which takes in the cards on the table."""
    from blackjack.counting.shoes import Shoes  # loads NumPy

    shoes, dealt = Shoes(position.rules, system), (*position.hand, *position.dealer_cards)
    dealt += position.hand[:1] * position.splits
    if count not in (counts := shoes.counts(dealt)):
        usual = f"Its counts run from {min(counts):+} to {max(counts):+}"
        usual += ", with gaps" * (min(counts) < count < max(counts))
        raise Refused("impossible", f"{system.name} all but never reaches {count:+} in this game. {usual}.")
    return position._replace(unseen=shoes.average(counts[count].richness, dealt))
