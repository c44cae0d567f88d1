"""A game's set-up, and the settings that are remembered from one game to the next."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Final, Literal, get_args

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from blackjack.engine import Match, Player, Refused, Rules
from blackjack.engine.laws import may_play
from blackjack.engine.match import check_match
from blackjack.engine.money import format_money, parse_money
from blackjack.engine.players import MAX_SEATS, check_name, check_player
from blackjack.game import usual_money
from blackjack.storage import data_folder, replace_file
from blackjack.strategies.kinds import bot_name, read_kind

Coach = Literal["hint", "warn", "live"]
Speed = Literal["slow", "normal", "fast", "instant"]
COACHES: Final[tuple[Coach, ...]] = get_args(Coach)
SPEEDS: Final[tuple[Speed, ...]] = get_args(Speed)


class Aids(Struct, frozen=True):
    coach: Coach = "hint"
    count: str | None = None  # the counting system whose count is shown, or asked for
    quiz: Annotated[int, Meta(ge=0)] = 0  # the rounds between questions on the count


class Setup(Struct, frozen=True):
    rules: Rules
    players: tuple[Player, ...]
    bots: dict[str, str] = {}  # the kind of each player that is a bot, by name
    aids: Aids = Aids()
    match: Match | None = None

    def __post_init__(self) -> None:
        for place, player in enumerate(self.players):
            check_player(player, (other.name for other in self.players[:place]))


class Settings(Struct, frozen=True):
    version: Literal[1] = 1
    setup: Setup | None = None
    speed: Speed = "normal"


def newcomer(rules: Rules, place: int) -> Player:
    return Player(f"Player {place + 1}", usual_money(rules))


def check_seats(players: int) -> None:
    if not players:
        raise Refused("bad_seat", "A table needs at least one player.")
    if players > MAX_SEATS:
        raise Refused("table_full", f"A table has at most {MAX_SEATS} seats.")


def read_name(setup: Setup, typed: str) -> str:
    return check_name(typed, (each.name for each in setup.players))


def read_money(rules: Rules, name: str, typed: str) -> int:
    """Too little money for one bet can only be a slip."""
    if not may_play(rules, cents := parse_money(typed)):
        amount, least = format_money(cents), rules.min_bet
        raise Refused("not_enough", f"{name}'s {amount} is under the minimum bet of {least:,}.")
    return cents


def with_player(setup: Setup, name: str, typed_money: str) -> Setup:
    return replace(setup, players=(*setup.players, Player(name, read_money(setup.rules, name, typed_money))))


def with_bot(setup: Setup, kind: str, typed_money: str) -> Setup:
    name = bot_name(kind, (each.name for each in setup.players))
    check_seats(len(setup.players) + 1)
    return replace(with_player(setup, name, typed_money), bots=setup.bots | {name: kind})


def with_bots(setup: Setup, typed_kinds: Iterable[str]) -> Setup:
    for typed in typed_kinds:
        setup = with_bot(setup, read_kind(typed), format_money(usual_money(setup.rules)))
    return setup


def read_match(rules: Rules, rounds: int, typed_chips: str | None = None) -> Match:
    return check_match(
        rules, Match(rounds, usual_money(rules) if typed_chips is None else parse_money(typed_chips))
    )


def _settings_file() -> Path:
    return data_folder() / "settings.json"


def load_settings() -> Settings:
    """Settings only save typing, so ones that cannot be read give way to the defaults."""
    try:
        return msgspec.json.decode(_settings_file().read_text(encoding="utf-8-sig"), type=Settings)
    except (OSError, ValueError, RecursionError, Refused):
        return Settings()


def remember(**changes: object) -> None:
    with suppress(OSError):
        replace_file(_settings_file(), msgspec.json.encode(replace(load_settings(), **changes)))
