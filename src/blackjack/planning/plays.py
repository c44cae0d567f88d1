"""The index plays that a plan counts on: all of a system's, or the few that the player will learn."""

from zlib import crc32

from blackjack.counting.bets import Step
from blackjack.counting.loading import load_system
from blackjack.counting.ramps import with_ramp
from blackjack.counting.ranking import ranking_for
from blackjack.counting.systems import System
from blackjack.odds.stored import stored
from blackjack.planning.requests import Request
from blackjack.planning.results import without_limits
from blackjack.storage import data_folder, replace_file
from blackjack.training.player_files import unsaved


def plays_known(request: Request) -> int:
    """Insurance is one of them, as in a ranking."""
    return len(ranking_for(without_limits(request.rules), request.system).places)


def with_top_plays(request: Request) -> Request:
    """The cut system is kept as a file, so that all that takes a system can hold the player to it."""
    if request.top is None:
        return request
    whole = ranking_for(request.rules, _ranked_by(request))
    if request.top >= len(whole.places):
        return request

    def write() -> str:
        from blackjack.counting.exporting import system_text  # loads Numba

        return system_text(whole, request.top)

    text = stored("top-plays", (whole.rules, whole.system, request.top), str, write).encode()
    # It is named by what it holds, so no later plan changes a kept one's plays.
    path = data_folder().absolute() / "systems" / f"top-{request.top}-{crc32(text):08x}.toml"
    try:
        if not (path.is_file() and path.read_bytes() == text):
            replace_file(path, text)
    except OSError as error:
        raise unsaved("The plan's index plays", path, error) from None
    return request._replace(system=load_system(str(path))._replace(ramp=()), system_name=str(path))


def _ranked_by(request: Request) -> System:
    """With bets that do not turn on the bankroll, so other money keeps the plays and their simulation."""
    if request.ramp is not None:
        return request.system._replace(ramp=request.ramp)
    system = with_ramp(request.rules, load_system(request.system_name))
    if request.limits.sit_out and system.ramp and system.ramp[0].amount:
        return system._replace(ramp=(Step(system.ramp[0].at - 1, 0), *system.ramp))
    return system
