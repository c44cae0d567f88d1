"""Who is suggested for a table, and with what money: regulars bring what they left with."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from blackjack.engine import Player, Refused, Rules, View
from blackjack.engine.laws import may_play
from blackjack.engine.money import MAX_MONEY, format_money
from blackjack.engine.players import name_key
from blackjack.game import Game, usual_money
from blackjack.history.analysis.regulars import Regular
from blackjack.history.analysis.regulars import regulars as read_regulars
from blackjack.history.folder import LogFolder
from blackjack.history.reading import LogReader
from blackjack.history.rerun import Replay
from blackjack.settings import Setup, read_match, with_bots
from blackjack.text.wording import hand_total, listing

Regulars = Mapping[str, Regular]

USUAL_MATCH_ROUNDS: Final = 10
_RIVAL: Final = "rival"


def money_of(name: str, regulars: Regulars) -> int | None:
    regular = regulars.get(name_key(name.strip()))
    return regular.money_cents if regular else None


def is_broke(name: str, regulars: Regulars, rules: Rules) -> bool:
    return (cents := money_of(name, regulars)) is not None and not may_play(rules, cents)


def or_a_stake(cents: int, rules: Rules) -> int:
    """Someone who cannot make a bet is staked the usual money."""
    return min(cents, MAX_MONEY) if may_play(rules, cents) else usual_money(rules)


def brings(name: str, regulars: Regulars, rules: Rules, if_new: int = 0) -> int:
    cents = money_of(name, regulars)
    return or_a_stake(if_new if cents is None else cents, rules)


def with_their_money(setup: Setup, regulars: Regulars) -> Setup:
    players = (
        Player(
            each.name,
            brings(each.name, {} if each.name in setup.bots else regulars, setup.rules, each.money_cents),
        )
        for each in setup.players
    )
    return replace(setup, players=tuple(players))


def money_notes(names: list[str], regulars: Regulars, rules: Rules) -> str:
    """About those of them who are broke, or whose money is in a saved game."""
    broke = [name for name in names if is_broke(name, regulars, rules)]
    held = [name for name in names if saved_game_of(name, regulars)]
    verb = "is" if len(broke) == 1 else "are"
    notes = [f"{listing(broke)} {verb} broke, and {verb} staked again, as the standings will show."] * bool(
        broke
    )
    return " ".join(notes + [f"A new game cashes {listing(held)} out of the saved one."] * bool(held))


def saved_game_of(name: str, regulars: Regulars) -> str | None:
    return regular.seated_in if (regular := regulars.get(name_key(name.strip()))) else None


def spelled(name: str, regulars: Regulars) -> str:
    """A regular who is typed in a hurry keeps their capitals."""
    return regular.name if name.islower() and (regular := regulars.get(name_key(name))) else name


def open_rounds(logs: LogFolder, setup: Setup, known: Regulars) -> dict[Path, View]:
    """The saved games of these people that stopped in the middle of a round."""
    views = {}
    for path in _saved_games(logs, setup, known):
        with suppress(Refused):
            views[path] = Replay(LogReader(path)).last_view
    return {path: view for path, view in views.items() if view.phase not in ("between", "closed")}


def hands_words(view: View) -> str:
    """What is at stake in a round that was left open."""
    hands = [
        f"{seat.name} has {hand_total(hand)} for {format_money(hand.bet_cents)}"
        for seat in view.seats
        for hand in seat.hands
        if not hand.result
    ]
    return f"{listing(hands)}." if hands else "No cards have been dealt."


def settled_words(logs: LogFolder, rounds: Iterable[View]) -> list[str]:
    """What the people have, now that those rounds have been ended for them."""
    if not (names := [seat.name for view in rounds for seat in view.seats if seat.hands]):
        return []
    now = read_regulars(logs)
    money = [f"{name} {format_money(cents)}" for name in names if (cents := money_of(name, now)) is not None]
    return [f"The saved round is settled, which leaves {listing(money)}."]


def _with_own_money(setup: Setup) -> list[str]:
    return [each.name for each in setup.players if each.name not in setup.bots and not setup.match]


def _saved_games(logs: LogFolder, setup: Setup, known: Regulars) -> list[Path]:
    files = (saved_game_of(name, known) for name in _with_own_money(setup))
    return sorted({logs.folder / file for file in files if file})


def free_their_money(logs: LogFolder, setup: Setup, known: Regulars) -> Setup:
    """Money is at one table at a time, so the people leave any saved game in which they sit."""
    names = _with_own_money(setup)
    if not (paths := _saved_games(logs, setup, known)):
        return setup
    for path in paths:
        with suppress(Refused):  # it may be in use, or damaged
            game = Game.resume(path)
            game.put_away(only=names)
            game.close_log()
    now = read_regulars(logs)  # an open hand has been settled since
    players = (
        Player(each.name, brings(each.name, now, setup.rules))
        if each.name in names and each.money_cents == money_of(each.name, known)
        else each
        for each in setup.players
    )
    return replace(setup, players=tuple(players))


def purse_words(regular: Regular, rules: Rules) -> str:
    if regular.money_cents is None:
        return regular.name
    money = format_money(regular.money_cents) if may_play(rules, regular.money_cents) else "broke"
    return f"{regular.name} ({money})"


def for_money(setup: Setup) -> Setup:
    """The rival comes for matches alone."""
    if not setup.match:
        return setup
    bots = {name: kind for name, kind in setup.bots.items() if kind != _RIVAL}
    players = tuple(each for each in setup.players if each.name in bots or each.name not in setup.bots)
    return replace(setup, players=players or setup.players, bots=bots if players else setup.bots, match=None)


def as_a_match(setup: Setup) -> Setup:
    """Someone with nobody to play against gets the rival."""
    if setup.match:
        return setup
    setup = replace(setup, match=read_match(setup.rules, USUAL_MATCH_ROUNDS))
    return with_bots(setup, [_RIVAL]) if len(setup.players) == 1 else setup
