"""Blackjack for a terminal. The Python API is `blackjack.engine` and `blackjack.rulebook`."""
