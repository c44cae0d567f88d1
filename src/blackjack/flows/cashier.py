"""Buying and cashing chips."""

from typing import Final

from blackjack.engine import Buy, Cash, Command, Ready, View
from blackjack.engine.laws import may_play
from blackjack.engine.money import format_money, parse_money
from blackjack.engine.view import can_buy_in, worth
from blackjack.flows.console_game import ConsoleGame
from blackjack.flows.steps import NO, Flow, Option, Question, choose, default
from blackjack.strategies.bots import usual_buy_in
from blackjack.text.wording import holdings

_PLANNED_BETS: Final = 8  # of the largest, so that it can be split and doubled
_BUY: Final = Option("b", "buy", "Buy chips")
_CASH: Final = Option("c", "cash", "Cash chips")
_ALL: Final = Option("a", "all", "All")
_NONE: Final = Option("n", "none", "None")
_GO: Final = Option("y", "yes", "Leave")
_AFTER_ALL: Final = Option("b", "buy", "Buy chips after all")
_BACK: Final = default("back", "Back")


def visit(console_game: ConsoleGame, number: int) -> Flow[None]:
    seat = console_game.view().seats[number]
    options = (_BUY,) * bool(seat.money_cents) + (_CASH,) * bool(seat.chips_cents)
    text = f"{seat.name} has {holdings(seat)}."
    errand = yield from choose(Question(text, options, _BACK, seat=number, subject=number, way_out=_BACK))
    if errand is _BUY:
        yield from _buy(console_game, number)
    elif errand is _CASH:
        text = f"{seat.name}, cash how much of your {format_money(seat.chips_cents)} in chips?"
        yield from _exchange(console_game, number, Cash, text, 0, seat.chips_cents)


def _buy(console_game: ConsoleGame, number: int) -> Flow[bool]:
    """Gives whether any chips were bought."""
    view = console_game.view()
    seat = view.seats[number]
    text = f"{seat.name}, your wallet has {format_money(seat.money_cents)}. Buy how many chips?"
    usual = usual_buy_in(view.rules, seat.money_cents)
    if judge := console_game.game.bet_judges.get(seat.name):
        usual = min(max(usual, _PLANNED_BETS * judge.largest_cents()), seat.money_cents)
    if (last := console_game.last_bought.get(seat.name)) and may_play(view.rules, last):
        usual = min(last, seat.money_cents)
    if bought := (yield from _exchange(console_game, number, Buy, text, usual, seat.money_cents)):
        console_game.last_bought[seat.name] = seat.money_cents - console_game.view().seats[number].money_cents
    return bought


def buy_or_go(console_game: ConsoleGame, number: int) -> Flow[None]:
    """For someone with too few chips. One stray key must not end their game."""
    while not (yield from _buy(console_game, number)):
        seat = console_game.view().seats[number]
        text = f"Without chips, {seat.name} leaves the table, with {format_money(worth(seat))}."
        question = Question(text, (_GO, _AFTER_ALL), _GO, seat=number, subject="no chips", way_out=_AFTER_ALL)
        if not console_game.style.one_key or (yield from choose(question)) is _GO:
            yield from console_game.do(Ready(number))  # the start of the round puts them out
            return


def short_words(view: View, number: int) -> str:
    """About a player whose chips are under the minimum bet."""
    seat, minimum = view.seats[number], f"the minimum bet of {view.rules.min_bet:,}"
    if not can_buy_in(view, number):
        return f"{seat.name} has {holdings(seat)}, not enough for {minimum}."
    chips = f"only {format_money(seat.chips_cents)} in chips" if seat.chips_cents else "no chips"
    return f"{seat.name} has {chips}, under {minimum}, and must buy more to play on."


def _exchange(
    console_game: ConsoleGame,
    number: int,
    command: type[Buy] | type[Cash],
    text: str,
    usual: int,
    most: int,
) -> Flow[bool]:
    def read(answer: str) -> Command | Option:
        option = _NONE if answer.casefold() == NO.word else question.option(answer)
        cents = most if option is _ALL else 0 if option is _NONE else parse_money(answer)
        return command(number, cents) if cents else _NONE

    amount = format_money(usual)
    enter = default(amount, f"Buy {amount}") if usual else default(_NONE.word, "Back")
    question = Question(text, (_ALL, _NONE), enter, "money", seat=number, subject=number, way_out=_NONE)
    return (yield from console_game.ask_and_do(question, read)) is None
