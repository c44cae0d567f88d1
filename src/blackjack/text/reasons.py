"""Why one play beats another, in a clause that is true of the hand at hand."""

from collections.abc import Mapping
from typing import Final

from msgspec.structs import replace

from blackjack.engine import laws
from blackjack.engine.cards import ACE, RANKS, TEN
from blackjack.engine.money import CHIP
from blackjack.odds.decision import Analysis, analyse
from blackjack.odds.endings import endings_for
from blackjack.odds.position import Position

_RARELY: Final = 0.3  # the dealer's chance to bust
_RAISES: Final = {"double": "the double", "split": "both hands"}


def because(position: Position, found: Analysis, gains: Mapping[str, float], right: str, other: str) -> str:
    """`gains` are in bets, and `right` gains more than `other`."""
    blackjack = found.dealer_endings["blackjack"]
    raise_lost = blackjack * (1 - laws.stake_returned(position.rules, CHIP) / CHIP)
    if raise_lost and other in _RAISES and right not in _RAISES and gains[other] + raise_lost > gains[right]:
        return f"the dealer makes blackjack {blackjack:.0%} of the time, and it would take {_RAISES[other]}"
    if right == "surrender" and blackjack:
        return f"it saves half even from the dealer's blackjack, which comes {blackjack:.0%} of the time"
    if right == "surrender":
        return "playing on loses more than the half bet that surrender costs"
    if other == "surrender":
        return "the hand is worth more than the half bet that surrender gives back"
    if (charlie := position.rules.charlie) and right == "hit":
        if len(position.hand) + 1 == charlie:
            return f"one more card makes a Charlie {1 - found.bust_chance:.0%} of the time"
        without = analyse(position._replace(rules=replace(position.rules, charlie=None))).values
        if any(action == other and value > without["hit"] for action, value in without.items()):
            return f"the chance of a Charlie, {charlie - len(position.hand)} cards away, tips it"
    if "split" in (right, other):
        return _of_a_pair(position, right == "split")
    if right == "double":
        return "one more card leaves you the favourite, so a bigger bet pays"
    if right == "stand":
        return _for_standing(position, found)
    if other == "double":
        if gains["double"] < 0:
            return "one card alone leaves you the underdog, so doubling loses more"
        return "hitting leaves you free to draw again"
    return _for_hitting(position, found)


def _of_a_pair(position: Position, splits: bool) -> str:
    card, (total, soft) = position.hand[0], position.total
    start = "an ace" if card == ACE else "10" if card == TEN else RANKS[card - 1]
    two, one = f"two hands that start from {start}", f"one hand of {'soft ' * soft}{total}"
    return f"{two} do better than {one}" if splits else f"{one} does better than {two}"


def _standing(position: Position, found: Analysis, result: laws.Result) -> float:
    """The chance of that result for a hand that stands."""
    endings = endings_for(position.rules)
    results = zip(endings.names, endings.results(position.total[0]), strict=True)
    return sum(found.dealer_endings[ending] for ending, each in results if each == result)


def _for_standing(position: Position, found: Analysis) -> str:
    wins, busts = _standing(position, found, "win"), found.dealer_endings["bust"]
    chance = (
        f"the dealer busts {busts:.0%}" if wins - busts < 1e-9 else f"{position.total[0]} wins {wins:.0%}"
    )
    if not found.bust_chance:
        return f"{chance} of the time, and another card could spoil the hand"
    return f"one more card busts you {found.bust_chance:.0%} of the time, and {chance}"


def _for_hitting(position: Position, found: Analysis) -> str:
    busts = found.dealer_endings["bust"]
    if not found.bust_chance:
        return "one more card cannot bust you"
    if not busts:
        return "the dealer cannot bust"
    if busts < _RARELY and _standing(position, found, "win") - busts < 1e-9:
        return f"the dealer busts only {busts:.0%} of the time"
    loses = _standing(position, found, "lose")
    risk = f"a card busts you {'only ' * (found.bust_chance < loses)}{found.bust_chance:.0%} of the time"
    return f"{risk}, while {position.total[0]} as it is loses {loses:.0%}"
