"""The value of insurance, which needs no kernel."""

from blackjack.engine import Refused, View, laws
from blackjack.engine.cards import VALUE
from blackjack.engine.money import CHIP
from blackjack.odds.position import VALUES, Counts


def blackjack_chance(upcard: int, unseen: Counts) -> float:
    """Before the dealer has checked."""
    making = (value for value in VALUES if laws.is_blackjack(laws.hand_total((upcard, value))[0], cards=2))
    return sum(unseen[value - 1] for value in making) / (sum(unseen) or 1)


def insurance_value(chance: float) -> float:
    """What taking insurance gains on average, in opening bets. Declining gains nothing."""
    return laws.insurance_cost(CHIP) / CHIP * (chance * laws.INSURANCE_PAYS - (1 - chance))


def insured_chance(view: View) -> float:
    if view.phase != "insurance":
        raise Refused("wrong_phase", "Insurance is not being offered.")
    return blackjack_chance(VALUE[view.dealer.cards[-1]], view.shoe.unseen)
