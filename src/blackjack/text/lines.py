"""A line that is said to the players, and its tone."""

from typing import Literal

from msgspec import Struct

Tone = Literal["plain", "good", "bad", "notice", "faint"]


class Say(Struct, frozen=True):
    text: str
    tone: Tone = "plain"
    answer: str = ""  # what a piece of advice says to type
