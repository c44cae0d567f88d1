"""How the dealer's hand can end, and how a hand fares against each ending. The simulator shares this."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from blackjack.engine import Result, Rules, laws
from blackjack.engine.laws import BEST_TOTAL, HIGHEST_BUST
from blackjack.engine.rules import CHOICES


class Endings(NamedTuple):
    """Each total that the dealer can stand on, then his busts, then his blackjack.

    Busts that every hand fares alike against are one ending. So the names are usually 17, 18, 19, 20, 21,
    bust and blackjack.
    """

    names: tuple[str, ...]
    totals: tuple[int, ...]  # one that stands for each ending but the blackjack
    by_total: tuple[int, ...]  # the ending of each total, or -1 where he always draws

    @property
    def bust(self) -> int:
        return len(self.totals) - 1

    @property
    def blackjack(self) -> int:
        return len(self.totals)

    def results(self, total: int, earned: Result | None = None) -> list[Result]:
        """Against each ending, for a finished hand with this total and this `laws.own_result`."""
        if earned is None:
            return [*(laws.showdown(total, each) for each in self.totals), laws.against_blackjack(None)]
        last = laws.against_blackjack(earned) if laws.waits_for_dealer(earned) else earned
        return [*[earned] * len(self.totals), last]


@lru_cache(maxsize=256)
def endings_for(rules: Rules) -> Endings:
    # Whatever he does on 17, so that every table's replies name the same endings.
    tables = [replace(rules, dealer_stands_on=each) for each in CHOICES["dealer_stands_on"]]
    alike: dict[object, list[int]] = {}
    for total in range(HIGHEST_BUST + 1):
        if laws.is_bust(total):
            results = tuple(laws.showdown(hand, total) for hand in range(BEST_TOTAL + 1))
            alike.setdefault(results, []).append(total)
        elif not all(laws.dealer_draws(table, total, soft) for table in tables for soft in (False, True)):
            alike[total] = [total]
    groups = list(alike.values())
    places = {total: place for place, group in enumerate(groups) for total in group}
    return Endings(
        (*(str(group[0]) for group in groups[:-1]), "bust", "blackjack"),
        tuple(group[0] for group in groups),
        tuple(places.get(total, -1) for total in range(HIGHEST_BUST + 1)),
    )
