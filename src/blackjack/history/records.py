"""The lines of a log."""

from datetime import datetime
from typing import Final

from msgspec import Struct

from blackjack.counting.bet_grades import GradedBet
from blackjack.engine import Command, Event, Match, Player, Result, Rules

FORMAT: Final = "blackjack-log"
VERSION: Final = 2  # a field that is added needs a default, which is what the logs before it mean
MAX_LINE_BYTES: Final = 1 << 20

# Each line ends in ,"crc":"xxxxxxxx"} : the CRC-32 of the line before that, carried on from the last line.
SEAL: Final = b',"crc":"%08x"}'
SEAL_BYTES: Final = len(SEAL % 0)
BEFORE_A_ROUNDS_SEAL: Final = b"}"  # the outcome comes last in its line; others end with the list of events


class Header(Struct, frozen=True, kw_only=True):
    """The first line. `shuffles` holds the first shoe's order, as cards with spaces between them."""

    format: str = FORMAT
    version: int = VERSION
    time: datetime
    rules: Rules
    players: tuple[Player, ...]
    bots: dict[str, str] = {}  # the kind of each player that is a bot, by name
    aids: dict[str, str | int | None] = {}  # the coach, count and quiz that the game was begun with
    match: Match | None = None
    seed: int | None
    step: int
    shuffles: tuple[str, ...]


class HandRecord(Struct, frozen=True, omit_defaults=True, gc=False):
    cards: str
    total: int
    bet_cents: int
    result: Result
    net_cents: int
    doubled: bool = False
    spot: int = 0


class SeatRecord(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    bet_cents: int  # the opening bet, on each spot
    net_cents: int  # with insurance
    hands: tuple[HandRecord, ...]
    spots: int = 1
    insurance_cents: int = 0
    insurance_net_cents: int = 0
    plays: tuple[str, ...] = ()  # see `recorder.play_note`
    standard: str = "chart"  # see `strategies.judging.load_standard`


class BetRecord(Struct, frozen=True, gc=False):
    """A bet as it was graded at the time, so that no later plan changes a review."""

    name: str
    graded: GradedBet


class RoundRecord(Struct, frozen=True, omit_defaults=True, gc=False):
    """A finished round in short, so that reports need not replay the game."""

    round: int
    dealer: str
    dealer_total: int
    seats: tuple[SeatRecord, ...]
    bets: tuple[BetRecord, ...] = ()  # of those with a plan, even if they sat out


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A command, and all that came of it."""

    time: datetime
    command: Command
    timed_out: bool = False  # the table did this for a player who did not answer
    key: str = ""  # by which a client's request is known if it comes again
    shuffles: tuple[str, ...] = ()
    events: tuple[Event, ...]
    outcome: RoundRecord | None = None
