"""The rules of blackjack, with no input or output. See docs/python.md."""

from blackjack.engine.commands import Act, Bet, Buy, Cash, Command, Insure, Join, Leave, Ready, SitOut, Start
from blackjack.engine.errors import Refused
from blackjack.engine.events import Event
from blackjack.engine.laws import Action, Result
from blackjack.engine.players import Player
from blackjack.engine.rules import Rules
from blackjack.engine.table import Table
from blackjack.engine.view import DealerView, Frame, HandView, SeatView, ShoeView, Turn, View

__all__ = [
    "Act", "Action", "Bet", "Buy", "Cash", "Command", "DealerView", "Event", "Frame", "HandView", "Insure",
    "Join", "Leave", "Player", "Ready", "Refused", "Result", "Rules", "SeatView", "ShoeView", "SitOut",
    "Start", "Table", "Turn", "View",
]  # fmt: skip
