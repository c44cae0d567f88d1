"""What the drills are called."""

from typing import Final

TITLES: Final = {
    "strategy": "Strategy drill",
    "mistakes": "Your mistakes",
    "count": "Count cards",
    "countdown": "Count down a deck",
    "rounds": "Count a table",
    "tray": "True count",
    "deviations": "Index plays",
    "bets": "Bet by the count",
    "quiz": "Count in a game",
}
"""By the name that progress is kept under."""

_FOR_SKILL: Final = {
    "play": ("strategy", "strategy"),
    "indexes": ("deviations", "deviations"),
    "running count": ("rounds", "count --mode rounds"),
    "true count": ("tray", "count --mode tray"),
    "bets": ("bets", "bets"),
}


def practise_next(skill: str | None) -> list[str]:
    """A line, if the casino test has found a skill at fault."""
    if skill not in _FOR_SKILL:
        return []
    drill, command = _FOR_SKILL[skill]
    return [f"Practise next: {TITLES[drill]} (`blackjack train {command}`)."]
