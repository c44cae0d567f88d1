"""Each player's plan, in a file beside their progress."""

from typing import Final

import msgspec
from msgspec import Struct

from blackjack.counting.bet_plans import BetPlan
from blackjack.storage import replace_file
from blackjack.training.player_files import VERSION, player_path, read_player_file, unsaved

_SUFFIX: Final = ".plan.json"


class _File(Struct):
    version: int
    name: str
    plan: BetPlan | None


def keep_plan(name: str, plan: BetPlan | None) -> None:
    """Takes the place of the player's plan; None leaves them without. Raises `Refused` if it cannot."""
    path = player_path(name, _SUFFIX)
    try:
        replace_file(path, msgspec.json.format(msgspec.json.encode(_File(VERSION, name, plan))))
    except OSError as error:
        raise unsaved("The plan", path, error) from None


def kept_plan(name: str) -> BetPlan | None:
    """Raises `Refused` if the file is damaged."""
    found = read_player_file(player_path(name, _SUFFIX), _File, "plan")
    return found.plan if found else None
