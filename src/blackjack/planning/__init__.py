"""Bet plans in money, from a game's simulated results by count. See docs/plan.md."""
