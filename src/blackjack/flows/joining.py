"""Sitting down at a game that is under way."""

from functools import partial
from typing import Final

from blackjack.engine import Join, Leave, View
from blackjack.engine.money import format_money
from blackjack.engine.players import check_name, name_key
from blackjack.engine.view import worth
from blackjack.flows import cashier, seating
from blackjack.flows.console_game import ConsoleGame
from blackjack.flows.steps import Flow, Option, Question, ask, default, work_through
from blackjack.history.analysis.regulars import regulars
from blackjack.settings import read_money
from blackjack.text.lines import Say

_BACK: Final = Option("b", "back", "Back")
_REGULARS_NAMED: Final = 6


def join(console_game: ConsoleGame) -> Flow[None]:
    view = console_game.view()
    taken = [*(seat.name for seat in view.seats if seat.seated), *console_game.game.bots]
    known = yield from work_through(partial(regulars, console_game.logs), "Reading the logs…")
    if others := [each for key, each in known.items() if key not in map(name_key, taken)][:_REGULARS_NAMED]:
        yield Say(
            f"Regulars: {', '.join(seating.purse_words(each, view.rules) for each in others)}.", "faint"
        )
    back = default("", "Back")
    question = Question("The new player's name?", default=back, entry="text", subject="join", way_out=back)
    if not (name := (yield from ask(question, lambda typed: typed and check_name(typed, taken)))):
        return
    name = seating.spelled(name, known)
    if view.match:
        yield from console_game.do(Join(name, 0))
        return
    before = (worth(seat) for seat in (*view.seats, *view.former) if name_key(seat.name) == name_key(name))
    if cents := (yield from _ask_money(view, name, next(before, seating.money_of(name, known)))):
        yield from console_game.do(Join(name, cents))
        yield from _first_chips(console_game, name)


def stake_again(console_game: ConsoleGame, number: int) -> Flow[None]:
    view = console_game.view()
    name = view.seats[number].name
    if cents := (yield from _ask_money(view, name, worth(view.seats[number]))):
        console_game.game.do(Leave(number))  # unannounced: to everyone else they have stayed
        yield from console_game.do(Join(name, cents))
        yield from _first_chips(console_game, name)


def _ask_money(view: View, name: str, had: int | None) -> Flow[int]:
    """Gives 0 to go back."""
    usual = format_money(cents := seating.or_a_stake(had or 0, view.rules))
    text = f"How much money does {name} bring?"
    if had is not None and cents > had:
        text = f"A new stake for {name}, which is counted. How much?"
    question = Question(
        text, (_BACK,), default(usual, f"Bring {usual}"), "money", subject="join", way_out=_BACK
    )
    return ask(question, lambda typed: 0 if question.option(typed) else read_money(view.rules, name, typed))


def _first_chips(console_game: ConsoleGame, name: str) -> Flow[None]:
    for number, seat in enumerate(console_game.view().seats):
        if seat.seated and seat.name == name:
            yield from cashier.buy_or_go(console_game, number)
