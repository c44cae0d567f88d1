"""The engine's table for a simulation: the player in the first seat, and chart players after them."""

from typing import Any, Final

from msgspec.structs import replace

from blackjack.engine import Bet, Buy, Player, Table, View
from blackjack.engine.commands import Command, SitOut
from blackjack.engine.money import MAX_MONEY
from blackjack.simulation.strategy import Strategy
from blackjack.strategies.bots import ChartBot
from blackjack.strategies.harness import Harness

_OTHER: Final = Harness("Chart", ChartBot())


def laid_table(strategy: Strategy, **shuffling: Any) -> Table:
    """A player who sits out at an empty table has a stand-in, or the cards would never move on."""
    seating = strategy.seating()
    chips = MAX_MONEY * strategy.rules.min_bet * max(seating.own_spots)
    others = max(strategy.others, 0 in seating.own_spots)
    players = [Player(f"Bot {seat}", chips) for seat in range(1 + others)]
    table = Table(strategy.rules, players, most_money=chips, **shuffling)
    for seat in range(len(players)):
        table.do(Buy(seat, chips))
    return table


def next_command(view: View, player: Harness, spots: int, others: int) -> Command:
    """In a round in which the player takes so many spots."""
    seat = view.turn.seat if view.turn else view.to_bet[0]
    if seat:
        not_needed = view.phase == "bet" and spots and not others
        return SitOut(seat) if not_needed else _OTHER.command(view, seat)
    if not spots:
        return SitOut(seat)
    command = player.command(view, seat)
    return replace(command, spots=spots) if isinstance(command, Bet) else command
