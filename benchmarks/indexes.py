"""The figures in docs/counting.md: what index plays add to the same bets. It takes 10 minutes."""

from math import hypot

from measuring import report
from rankings import interval

from blackjack.counting.loading import SYSTEMS, load_system
from blackjack.counting.ranking import ranking_for
from blackjack.rulebook import load_rules
from blackjack.simulation import simulate

if __name__ == "__main__":
    for system in SYSTEMS:
        for decks in (1, 2, 6):
            rules = load_rules("downtown", {"decks": decks})
            plain, indexed = (
                simulate(rules, system=system, indexes=indexes, rounds=2e8, seed=1 + indexes)
                for indexes in (False, True)
            )
            worth = ranking_for(rules, load_system(system)).worth
            report(
                f"{system}, {decks} decks: {100 * plain.ev:+.2f} without indexes. "
                f"They are ranked as worth {100 * worth:+.2f}, and add",
                interval(indexed.ev - plain.ev, hypot(indexed.stderr, plain.stderr)),
            )
