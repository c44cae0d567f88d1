"""Games to measure with."""

import time
from itertools import pairwise
from statistics import median

from blackjack.engine import Act, Bet, Buy, Insure, Player, Ready, Start, Table
from blackjack.game import Game
from blackjack.rulebook import load_rules


def next_command(view):
    """As the consoles send them, for players who hit below 17."""
    if view.phase == "between":
        return next((Ready(at, 2500) for at, seat in enumerate(view.seats) if not seat.ready), Start())
    if view.phase == "insurance":
        return Insure(view.turn.seat, False)
    hand = view.seats[view.turn.seat].hands[view.turn.hand]
    return Act(view.turn.seat, "hit" if hand.total < 17 else "stand")


def played(rounds, seats, folder, preset="classic"):
    game = Game.new(load_rules(preset), [Player(f"P{at}", 10**10) for at in range(seats)], log_folder=folder)
    for seat in range(seats):
        game.do(Buy(seat, 10**10))
    while (view := game.view()).round < rounds or view.phase != "between":
        game.do(next_command(view))
    return game


def api_speed(preset="classic", rounds=20_000):
    """Rounds a second of CPU time, with the operating system's shuffles and a view at each decision."""
    table = Table(load_rules(preset), [Player("Ann", 10**11)])
    table.do(Buy(0, 10**11))
    start = time.process_time()
    for _ in range(rounds):
        table.do(Start())
        table.do(Bet(0, 1000))
        while table.turn:
            view = table.view()
            total = view.seats[0].hands[0].total
            table.do(Act(0, "hit" if total < 17 else "stand") if view.legal else Insure(0, False))
    return rounds / (time.process_time() - start)


def one_core_speed(strategy, preset="strip", rounds=4.2e7, spots=1, others=0, **changes):
    """The median of the run's batches, by CPU time, which other programs disturb less."""
    from blackjack.simulation import simulate

    marks = []

    def mark(results, _done):
        marks.append((results.rounds, time.process_time()))

    rules, rounds = load_rules(preset, changes), round(rounds / min(spots + others, 4))
    simulate(rules, strategy, spots=spots, others=others, rounds=rounds, workers=1, watcher=mark)
    return median((done - before) / (end - start) for (before, start), (done, end) in pairwise(marks[:-1]))
