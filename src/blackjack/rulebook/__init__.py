"""Rule sets: the presets, users' rules files, and both in plain words."""

from blackjack.rulebook.loading import PRESETS, load_rules

__all__ = ["PRESETS", "load_rules"]
