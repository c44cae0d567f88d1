"""The laws' payouts in the form that the kernel adds up: tenths of a bet, for each way the dealer can end."""

from collections.abc import Callable, Collection
from fractions import Fraction
from functools import cache, partial
from typing import Final

from blackjack.engine import Action, Result, Rules, laws
from blackjack.engine.money import MAX_MONEY
from blackjack.odds.endings import endings_for

BET: Final = 10  # the opening bet, in tenths

Gain = tuple[int, ...]
"""By the dealer's ending, with his blackjack last."""


class TooMuchForKernel(Exception):
    """The kernel's table cannot hold this game. The text goes on from "It ran on the engine, as"."""


class Payouts:
    def __init__(self, rules: Rules, bets_cents: Collection[int]) -> None:
        self._rules, self._bets_cents = rules, bets_cents
        self.added_stake, self.returned = cache(self._added_stake), cache(self._returned)
        self._net = cache(self._net_gain)
        self.endings = endings_for(rules)

    def settled(self, result: Result, against_blackjack: Result, stake: int, added: int) -> Gain:
        """For a hand whose result does not turn on the dealer's total."""
        usual = [self._net(result, stake)] * len(self.endings.totals)
        return (*usual, self._net(against_blackjack, stake) + self.returned(added))

    def standing(self, total: int, stake: int, added: int) -> Gain:
        *showdowns, against_blackjack = (self._net(result, stake) for result in self.endings.results(total))
        return (*showdowns, against_blackjack + self.returned(added))

    def finished(self, total: int, earned: Result | None, stake: int) -> Gain:
        """Where his blackjack is found before any stake is added."""
        return tuple(self._net(result, stake) for result in self.endings.results(total, earned))

    def may_insure(self) -> bool:
        """The simulated player is never short of chips."""
        return all(laws.may_insure(bet, MAX_MONEY * bet) for bet in self._bets_cents)

    def insurance(self, spots: int) -> Gain:
        def gain(blackjack: bool, bet_cents: int) -> int:
            return laws.insurance_gain(spots * laws.insurance_cost(bet_cents), blackjack)

        won, lost = (self._in_tenths(partial(gain, blackjack), BET) for blackjack in (True, False))
        return (*[lost] * len(self.endings.totals), won)

    def _added_stake(self, action: Action, stake: int) -> int:
        return self._in_tenths(partial(laws.added_stake, action), stake)

    def _returned(self, added: int) -> int:
        return self._in_tenths(partial(laws.stake_returned, self._rules), added)

    def _net_gain(self, result: Result, stake: int) -> int:
        return self._in_tenths(partial(laws.net_gain, self._rules, result), stake)

    def _in_tenths(self, law: Callable[[int], int], tenths: int) -> int:
        """Asks a law in cents, as the engine does, for every bet that is made: one table serves them all."""
        share, *others = {Fraction(BET * law(bet * tenths // BET)) / bet for bet in self._bets_cents}
        if others or share.denominator != 1:
            raise TooMuchForKernel("a stake or a payout is not a whole number of tenths of the bet")
        return int(share)
