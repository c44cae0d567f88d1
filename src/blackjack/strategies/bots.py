"""Players that are programs. They import the odds when they first need them, as that takes a moment."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from blackjack.counting.loading import load_system
from blackjack.counting.systems import USUAL_SPREAD, System
from blackjack.engine import Action, Rules, View, laws
from blackjack.engine.cards import VALUE, full_shoe
from blackjack.engine.money import CHIP
from blackjack.odds.chart.cells import Cells
from blackjack.odds.insurance import insurance_value, insured_chance
from blackjack.odds.position import position_in, unseen_for_betting
from blackjack.strategies.actions import by_chart, by_count, by_odds

_USUAL_BUY_IN: Final = 50  # minimum bets
_EDGE_PER_UNIT: Final = 0.0025


def usual_buy_in(rules: Rules, money_cents: int) -> int:
    """The purchase that is suggested at the cashier."""
    return min(_USUAL_BUY_IN * rules.min_bet * CHIP, money_cents)


def bet_of(units: float, view: View, seat: int) -> int:
    """So many minimum bets in cents, or as near as the limit and the chips allow."""
    return min(
        round(units * view.rules.min_bet) * CHIP, laws.largest_bet(view.rules, view.seats[seat].chips_cents)
    )


def as_dealer(rules: Rules, total: int, soft: bool, legal: Sequence[Action]) -> Action:
    return "hit" if "hit" in legal and laws.dealer_draws(rules, total, soft) else "stand"


class Bot:
    """Subclass this and write `act`. Each method gets the view that any player has, and the bot's seat."""

    def buy(self, view: View, seat: int) -> int:
        """Between rounds: the cents to spend on chips. By default it keeps enough to split and double."""
        me = view.seats[seat]
        short = me.chips_cents < 4 * USUAL_SPREAD * view.rules.min_bet * CHIP
        return usual_buy_in(view.rules, me.money_cents) if short else 0

    def bet(self, view: View, seat: int) -> int:
        """The bet in cents, by default the minimum. A match asks before any shuffle, and others after it."""
        return bet_of(1, view, seat)

    def insure(self, view: View, seat: int) -> bool:
        return False

    def act(self, view: View, seat: int) -> Action:
        """One of `view.legal`, for the hand that `view.turn` names."""
        raise NotImplementedError("a bot needs an act method")


class DealerBot(Bot):
    """Plays its hand by the dealer's rule."""

    def act(self, view: View, seat: int) -> Action:
        return as_dealer(view.rules, *position_in(view).total, view.legal)


class ChartBot(Bot):
    """Bets the minimum and plays the table's chart, or one that it is given."""

    def __init__(self, cells: Cells | None = None) -> None:
        self.cells = cells

    def act(self, view: View, seat: int) -> Action:
        return by_chart(position_in(view), self.cells)


class CounterBot(ChartBot):
    """Counts cards: index plays, insurance and a bet ramp."""

    def __init__(self, system: System | None = None, cells: Cells | None = None) -> None:
        super().__init__(cells)
        self.system = system or load_system("hi-lo")

    def bet(self, view: View, seat: int) -> int:
        from blackjack.counting.ramps import with_ramp

        system = with_ramp(view.rules, self.system)
        cents = system.wager(view.rules, system.count(unseen_for_betting(view))).cents
        # A bot that is asked for a bet cannot sit out.
        return bet_of(max(cents / (view.rules.min_bet * CHIP), 1), view, seat)

    def insure(self, view: View, seat: int) -> bool:
        from blackjack.counting.indexes import indexes_for

        count = self.system.count(view.shoe.unseen)
        return indexes_for(view.rules, self.system).insures(VALUE[view.dealer.cards[-1]], count)

    def act(self, view: View, seat: int) -> Action:
        return by_count(position_in(view), self.system, self.cells)


class PerfectBot(Bot):
    """Makes the best play for the unseen cards, and bets one unit for each quarter percent of edge."""

    def bet(self, view: View, seat: int) -> int:
        return bet_of(min(max(ceil(shoe_edge(view) / _EDGE_PER_UNIT), 1), USUAL_SPREAD), view, seat)

    def insure(self, view: View, seat: int) -> bool:
        return insurance_value(insured_chance(view)) > 0

    def act(self, view: View, seat: int) -> Action:
        return by_odds(position_in(view))


def shoe_edge(view: View) -> float:
    """The gain of a round dealt from the cards now unseen, with the best play."""
    from blackjack.odds.edge import best_edge

    unseen = unseen_for_betting(view)
    return best_edge(view.rules, None if unseen == full_shoe(view.rules.decks) else unseen)
