"""The rules of blackjack, with no input or output. See docs/python.md."""

from blackjack.engine.commands import (
    Act,
    Bet,
    Buy,
    Cash,
    Close,
    Command,
    Insure,
    Join,
    Leave,
    Ready,
    SitOut,
    Start,
    TakeBack,
)
from blackjack.engine.errors import Refused
from blackjack.engine.events import Event
from blackjack.engine.laws import Action, Result
from blackjack.engine.match import Match
from blackjack.engine.players import Player
from blackjack.engine.rules import Rules
from blackjack.engine.table import Table
from blackjack.engine.view import DealerView, Frame, HandView, MatchView, SeatView, ShoeView, Turn, View

__all__ = [
    "Act", "Action", "Bet", "Buy", "Cash", "Close", "Command", "DealerView", "Event", "Frame", "HandView",
    "Insure", "Join", "Leave", "Match", "MatchView", "Player", "Ready", "Refused", "Result", "Rules",
    "SeatView", "ShoeView", "SitOut", "Start", "Table", "TakeBack", "Turn", "View",
]  # fmt: skip
