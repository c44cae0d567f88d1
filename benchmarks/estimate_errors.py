"""How far each kind of estimate is from what the real table pays. It takes about a quarter of an hour."""

import random
import statistics
from functools import cache
from math import sqrt

from measuring import report

from blackjack.engine import Act, Bet, Buy, Insure, Player, Start, Table
from blackjack.engine.cards import DECK
from blackjack.odds.decision import analyse
from blackjack.odds.describing import described
from blackjack.odds.position import position_in
from blackjack.rulebook import load_rules
from blackjack.strategies import DealerBot

BET = 1000
remembered = cache(analyse)


def table_of(rules, seats, seed, stack=()):
    table = Table(rules, [Player(f"P{at}", 10**10) for at in range(seats)], seed=seed, stack=stack)
    for seat in range(seats):
        table.do(Buy(seat, 10**10))
    return table


def deal(table):
    table.do(Start())
    for seat in table.view().to_bet:
        table.do(Bet(seat, BET))
    while table.phase == "insurance":
        table.do(Insure(table.turn.seat, False))


def error(errors):
    return f"{statistics.fmean(errors):+.3f} ± {1.96 * statistics.stdev(errors) / sqrt(len(errors)):.3f}"


def under_rotation(name, stack, seats, action, rounds):
    """The first seat takes the action, and then follows the advice. The others play like the dealer."""
    rules, errors = load_rules("home"), []
    for seed in range(rounds):
        cards = stack.split()
        hole = random.Random(seed).choice([card for card in DECK if card not in cards])
        table = table_of(rules, seats, seed, [*cards[:seats], hole, *cards[seats:]])
        deal(table)
        if table.turn:
            estimate = remembered(position_in(table.view())).values[action]
            table.do(Act(0, action))
            while turn := (view := table.view()).turn:
                move = DealerBot().act(view, turn.seat) if turn.seat else remembered(position_in(view)).best
                table.do(Act(turn.seat, move))
            errors.append(estimate - view.seats[0].net_cents / BET)
    report(name, error(errors))


def tens_by_rank():
    """The worst case: the rank's other two cards are gone, so there is in truth no second split."""
    rules = load_rules("home-casino")
    estimate, exact = (
        analyse(described(each, "KK", "6", seen="KK")).values["split"]
        for each in (rules, load_rules("home-casino", {"max_splits": 1}))
    )
    report("K,K split against 6, one deck, with no king left", f"{estimate - exact:+.3f}")


def running_out(rounds):
    """Seven seats play one deck nearly to its end. Only the last seat's first decision is followed up."""
    table, errors = table_of(load_rules("single-deck", {"reshuffle_below": 0.1, "max_splits": 0}), 7, 1), []
    for _ in range(rounds):
        deal(table)
        estimate = None
        while turn := (view := table.view()).turn:
            if turn.seat < 6:
                table.do(Act(turn.seat, DealerBot().act(view, turn.seat)))
                continue
            found = analyse(position_in(view))
            if len(view.seats[6].hands[0].cards) == 2 and found.best in found.estimates:
                estimate = found.values[found.best]
            table.do(Act(6, found.best))
        if estimate is not None:
            errors.append(estimate - view.seats[6].hands[0].net_cents / BET)
    report("The best action where the shoe could run out, or has", error(errors))


if __name__ == "__main__":
    tens_by_rank()
    running_out(300_000)
    under_rotation("Rotation: 8,8 split against 6", "8S 8H 6C", 1, "split", 150_000)
    under_rotation("Rotation: A,A split against T", "AS AH TC", 1, "split", 150_000)
    under_rotation("Rotation: 3,3 split against 4", "3S 3H 4C", 1, "split", 150_000)
    under_rotation("Rotation: 5,3 hit against 6, four seats", "5S TS 9S 7S 3H 4H 3D 6H 6C", 4, "hit", 100_000)
