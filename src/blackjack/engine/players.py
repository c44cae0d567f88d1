"""Who may sit down."""

import unicodedata
from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from blackjack.engine.arguments import expect
from blackjack.engine.errors import Refused, quoted
from blackjack.engine.money import MAX_MONEY, format_money

MAX_SEATS: Final = 7
MOST_FORMER: Final = 100  # players who are remembered after their seat has gone to another
MAX_NAME_LENGTH: Final = 20

_CONTROL_CATEGORIES: Final = {"Cc", "Cf", "Zl", "Zp"}
# Persian, Indic scripts and emoji are spelled with these two format characters.
_JOINERS: Final = "\u200c\u200d"


class Player(Struct, frozen=True, forbid_unknown_fields=True):
    """Someone about to take a seat, with the money in their wallet."""

    name: str
    money_cents: int


def name_key(name: str) -> str:
    """What two spellings of one player's name have in common."""
    return unicodedata.normalize("NFKC", name).casefold()


def check_name(typed: str, taken: Iterable[str] = ()) -> str:
    """The name without the spaces around it, if it is allowed."""
    name = expect(typed, str, "bad_name", "A name is text").strip()
    if len(name) > 4 * MAX_NAME_LENGTH or len(unicodedata.normalize("NFC", name)) > MAX_NAME_LENGTH:
        raise Refused("bad_name", f"The name {quoted(name)} is longer than {MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(each) == "Cs" for each in name):
        raise Refused("bad_name", f"The name {quoted(name)} is not text in this terminal's encoding.")
    if any(unicodedata.category(each) in _CONTROL_CATEGORIES and each not in _JOINERS for each in name):
        raise Refused("bad_name", f"The name {quoted(name)} has a control character in it.")
    if not any(unicodedata.category(each)[0] in "LNPS" for each in name):
        raise Refused("bad_name", "A name needs at least one visible character.")
    if name_key(name) in map(name_key, taken):
        raise Refused("bad_name", f"The name {name} is taken. Each player needs a name of their own.")
    return name


def check_player(player: Player, taken: Iterable[str] = (), most_money: int = MAX_MONEY) -> Player:
    """The player with a tidy name, if they may join those whose names are `taken`."""
    expect(player, Player, "malformed", "A player is Player(name, money_cents)")
    names = list(taken)
    if len(names) >= MAX_SEATS:
        raise Refused("table_full", f"A table has at most {MAX_SEATS} seats.")
    name = check_name(player.name, names)
    if type(player.money_cents) is not int or not 0 <= player.money_cents <= most_money:
        raise Refused("bad_amount", f"{name}'s money must be from 0 to {format_money(most_money)}.")
    return Player(name, player.money_cents)
