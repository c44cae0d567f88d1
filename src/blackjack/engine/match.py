"""A match: so many rounds from equal chips, with no cashier. Whoever ends with the most chips wins."""

from collections.abc import Iterable, Sequence
from typing import Final, TypeVar

from msgspec import Struct

from blackjack.engine import laws
from blackjack.engine.arguments import expect
from blackjack.engine.errors import Refused, quoted
from blackjack.engine.money import MAX_MONEY, format_money
from blackjack.engine.rules import Rules
from blackjack.engine.seats import Seat
from blackjack.engine.view import MatchView, View

MOST_ROUNDS: Final = 1000
ONE_SPOT: Final = "In a match each player names a bet, on one spot."

_Score = TypeVar("_Score", float, tuple[bool, int])


class Match(Struct, frozen=True, forbid_unknown_fields=True):
    """Each player starts with `chips_cents` in chips and no wallet, whatever money they bring."""

    rounds: int
    chips_cents: int


def match_in(view: View) -> Match | None:
    """To play another like it."""
    return Match(view.match.rounds, view.match.chips_cents) if view.match else None


def check_match(rules: Rules, match: Match) -> Match:
    expect(match, Match, "malformed", "A match is Match(rounds, chips_cents)")
    if type(match.rounds) is not int or not 1 <= match.rounds <= MOST_ROUNDS:
        raise Refused("bad_amount", f"A match has 1 to {MOST_ROUNDS:,} rounds, not {quoted(match.rounds)}.")
    cents = match.chips_cents
    if type(cents) is not int or cents > MAX_MONEY or not laws.may_play(rules, cents):
        span = f"the minimum bet of {rules.min_bet:,} to {format_money(MAX_MONEY)}"
        raise Refused("bad_amount", f"A match is played with chips from {span}.")
    return match


class Contest:
    """The changing state of a match. Only the table touches it."""

    def __init__(self, rules: Rules, match: Match, seats: Sequence[Seat]) -> None:
        self.match = check_match(rules, match)
        self.bet_first = -1  # in the last round
        self._rules, self._seats = rules, seats

    def order(self) -> list[Seat]:
        """Between rounds: those who are still in, in the order that they bet."""
        turned = (*self._seats[self.bet_first + 1 :], *self._seats[: self.bet_first + 1])
        return [seat for seat in turned if seat.seated and laws.may_play(self._rules, seat.chips)]

    def is_over(self, rounds_played: int) -> bool:
        """Between rounds. It ends early where nobody is left to play against."""
        starters = sum(bool(seat.rounds) for seat in self._seats)
        return rounds_played == self.match.rounds or len(self.order()) < min(starters, 2)

    def to_bet(self, rounds_played: int) -> tuple[int, ...]:
        return () if self.is_over(rounds_played) else tuple(s.number for s in self.order() if not s.ready)

    def places(self) -> tuple[int, ...]:
        """By seat, from 1. Equal chips share a place, and whoever resigns comes after all who did not."""
        scores = [(not seat.resigned, seat.net) for seat in self._seats]
        return tuple(place_among(score, scores) for score in scores)

    def view(self, over: bool) -> MatchView:
        resigned = tuple(seat.number for seat in self._seats if seat.resigned)
        return MatchView(self.match.rounds, self.match.chips_cents, self.places(), resigned, over)


def place_among(score: _Score, scores: Iterable[_Score]) -> int:
    """The highest is first, and equals share a place."""
    return 1 + sum(other > score for other in scores)
