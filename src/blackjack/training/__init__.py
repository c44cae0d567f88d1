"""Drills: what is asked, when, and each player's progress. See docs/training.md."""
