"""Picks the coach. A match's bets and its last round are for the first place, and all else is for money."""

from blackjack.engine import Act, Insure, View
from blackjack.engine.view import rounds_left, with_wallet
from blackjack.strategies.judging import CHART, Standard
from blackjack.text import coach, match_coach
from blackjack.text.lines import Say


def hint(view: View, standard: Standard = CHART) -> tuple[Say, ...]:
    """For the player in turn or, in a match, the next to bet."""
    if view.turn is None:
        return match_coach.advice(view, view.to_bet[0])
    if rounds_left(view) == 1:
        return match_coach.advice(view, view.turn.seat)
    return coach.advice(with_wallet(view), standard)


def warning(view: View, command: Act | Insure, standard: Standard) -> str | None:
    if rounds_left(view) == 1:
        return match_coach.objection(view, command)
    return coach.objection(with_wallet(view), command, standard)
