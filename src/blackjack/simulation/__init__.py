"""Plays a strategy for millions of rounds. See docs/simulator.md."""

from blackjack.simulation.results import Results
from blackjack.simulation.running import simulate

__all__ = ["Results", "simulate"]
