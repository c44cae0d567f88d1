"""Each player's plan, in a file beside their progress."""

from contextlib import suppress
from typing import Final

import msgspec
from msgspec import Struct

from blackjack.counting.bet_plans import BetPlan
from blackjack.engine import Refused
from blackjack.engine.players import check_name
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


def readable_plan(name: str) -> BetPlan | None:
    """A damaged one counts as none. It is named by whatever cannot do without it."""
    with suppress(Refused):
        return kept_plan(name)
    return None


def people_with_plans() -> list[str]:
    """The latest first. A damaged file is named when its player asks for it."""
    found = []
    for path in player_path("", _SUFFIX).parent.glob(f"*{_SUFFIX}"):
        with suppress(Refused, OSError):
            if (file := read_player_file(path, _File, "plan")) and file.plan:
                found.append((path.stat().st_mtime, check_name(file.name)))
    return [name for _, name in sorted(found, reverse=True)]


def needed_plan(name: str) -> BetPlan:
    """For a command that cannot do without."""
    if plan := kept_plan(name):
        return plan
    raise Refused("bad_name", no_plan_words(name))


def no_plan_words(name: str) -> str:
    others = people_with_plans()
    advice = f"These people do: {', '.join(others[:10])}." if others else "Make one with `blackjack plan`."
    return f"{name} keeps no plan. {advice}"
