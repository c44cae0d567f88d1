"""Games to measure with."""

from blackjack.engine import Act, Buy, Insure, Player, Ready, Start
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
