"""The question of a bet: how much, and on how many spots."""

import re
from functools import partial
from typing import Final, NamedTuple

from msgspec.structs import replace

from blackjack.engine import Bet, Command, Ready, Refused, Rules, SeatView, SitOut, View, laws
from blackjack.engine.errors import quoted
from blackjack.engine.match import ONE_SPOT
from blackjack.engine.money import CHIP, format_money, parse_money
from blackjack.engine.view import rounds_left, spots_kept_from, usual_bet
from blackjack.flows.coaching import advice
from blackjack.flows.console_game import ConsoleGame
from blackjack.flows.planned_bets import with_coach
from blackjack.flows.steps import YES, Flow, Option, Question, Show, default
from blackjack.text.lines import Say
from blackjack.text.wording import count_of, fewer_spots, on_spots

LEAVE: Final = Option("n", "leave", "Leave")
NOT_AGAIN: Final = Option("n", "no", "Leave")

_SPOTS: Final = Option("x", "spots", "")
_BET_ON_SPOTS: Final = re.compile(
    r"(?P<amount>[\d$.,\s]*)(?:[x×*]|(?<=[\d ])on)\s*(?P<spots>.*?)(\s*spots?)?", re.IGNORECASE
)
_SPOTS_FIRST: Final = re.compile(r"(?P<spots>[1-3])\s*[x×*]\s*(?P<amount>[\d$.,]+)", re.IGNORECASE)


class Stake(NamedTuple):
    cents: int  # on each spot
    spots: int


def read_stake(typed: str, usual: Stake) -> Stake:
    """25x2, or either half of it with the other as usual; or +5, to add to the usual bet."""
    if typed.startswith("+"):
        more = read_stake(typed.lstrip("+"), Stake(0, usual.spots))
        return Stake(usual.cents + more.cents, more.spots)
    if not (match := _BET_ON_SPOTS.fullmatch(typed)):
        return Stake(parse_money(typed), usual.spots)
    if (spots_first := _SPOTS_FIRST.fullmatch(typed)) and not re.fullmatch(r"\d", spots_first["amount"]):
        match = spots_first  # as a plan writes it: 2×$60
    if not re.fullmatch(r"\d", match["spots"]):
        advice = f"Type the bet and then 1 to {laws.MOST_SPOTS} spots, as in 25x2."
        raise Refused("bad_amount", f"{quoted(typed)} is not a bet on spots. {advice}")
    return Stake(parse_money(match["amount"]) if match["amount"] else usual.cents, int(match["spots"]))


def repeated(view: View, number: int) -> Ready | SitOut | None:
    """What a player did last round, or the minimum bet, if they can still do just that."""
    seat, usual = view.seats[number], Stake(*usual_bet(view, number))
    if not laws.may_play(view.rules, seat.chips_cents):
        return None
    if seat.sitting_out:
        return SitOut(number)
    return None if _why_not_repeated(view, number, usual) else Ready(number, *usual)


def looks_like_a_slip(seat: SeatView, rules: Rules) -> bool:
    """Of the bet that has just been named: a zero too many, and most of the player's chips."""
    cents, usual = seat.next_bet_cents or 0, seat.last_bet_cents or rules.min_bet * CHIP
    return cents >= 10 * usual and 2 * cents > seat.chips_cents


def ask_bet(console_game: ConsoleGame, number: int, errands: tuple[Option, ...] = ()) -> Flow[Option | None]:
    """Places the player's bet or, between rounds, names it. Gives the errand that was chosen instead."""
    view = console_game.view()
    seat, between = view.seats[number], view.phase == "between"
    stake = Stake(*usual_bet(view, number))
    if taken_back := console_game.taken_back.pop(number, None):
        stake = Stake(*taken_back)
    elif reason := _why_not_repeated(view, number, stake):
        yield Say(reason, "notice")
    wanted_cents = seat.last_bet_cents or stake.cents
    again = between and bool(seat.last_bet_cents) and not view.match

    def read(answer: str) -> Command | Option:
        if answer.casefold() in (_SPOTS.key, _SPOTS.word):
            if stake.spots == 1 and (reason := _why_not_spots(view, number, 2)):
                raise Refused("bad_amount", reason)
            return _SPOTS
        if between and console_game.style.one_key and answer.casefold() in (YES.key, YES.word):
            return Ready(number, *stake)
        if option := question.option(answer):
            return option
        if answer.isalpha():
            raise question.refuse(answer)
        return (Ready if between else Bet)(number, *read_stake(answer, stake))

    while True:
        if again:
            question = _again_question(view, number, stake, errands, console_game.style.one_key)
        else:
            question = _bet_question(view, number, stake, (*errands, LEAVE) if between else ())
        if view.match:
            question = replace(
                question,
                advice=partial(advice, view, console_game.game.standard),
                coach=console_game.aids.coach,
            )
        question = with_coach(console_game, question, view, number)
        chosen = yield from console_game.ask_and_do(question, read)
        if chosen is _SPOTS:
            spots = _next_spots(view, number, stake.spots)
            stake = Stake(min(wanted_cents, laws.largest_bet(view.rules, seat.chips_cents, spots)), spots)
        elif chosen is not YES:
            if chosen:
                yield Show(view)  # as it really is
            return chosen
        if console_game.style.one_key:
            yield Show(_with_empty_spots(view, number, stake.spots))
        else:
            again = False


def _with_empty_spots(view: View, number: int, spots: int) -> View:
    """The table as it will be for the bet, to be seen while the spots are chosen."""
    seats = list(view.seats)
    seats[number] = replace(seats[number], hands=(), insurance_cents=0, last_spots=spots)
    return replace(view, seats=tuple(seats))


def _why_not_repeated(view: View, number: int, usual: Stake) -> str | None:
    seat = view.seats[number]
    if not (last := seat.last_bet_cents) or usual == (last, seat.last_spots):
        return None
    if laws.why_not_bet(view.rules, last, seat.chips_cents, min(usual.spots + 1, seat.last_spots)):
        return f"{seat.name} has too few chips for {format_money(last)}{on_spots(seat.last_spots)} again."
    if usual.cents < last or not laws.why_not_spots(usual.spots + 1, spots_kept_from(view, number)):
        return f"{format_money(last)}{on_spots(seat.last_spots)} again would be all of {seat.name}'s chips."
    return fewer_spots(seat.name, usual.spots, seat.last_spots)


def _why_not_spots(view: View, number: int, spots: int) -> str | None:
    """Why not even the least bet can go on so many."""
    if view.match:
        return ONE_SPOT
    return laws.why_not_spots(spots, spots_kept_from(view, number)) or (
        laws.why_not_bet(view.rules, view.rules.min_bet * CHIP, view.seats[number].chips_cents, spots)
    )


def _next_spots(view: View, number: int, spots: int) -> int:
    return 1 if _why_not_spots(view, number, spots + 1) else spots + 1


def _spots_key(view: View, number: int, stake: Stake) -> tuple[Option, ...]:
    spots = _next_spots(view, number, stake.spots)
    return (Option(_SPOTS.key, _SPOTS.word, count_of(spots, "spot")),) * (spots != stake.spots)


def _on_enter(stake: Stake) -> Option:
    amount = format_money(stake.cents)
    return default(amount, f"Bet {amount}" + f" × {stake.spots}" * (stake.spots > 1))


def _bet_question(view: View, number: int, stake: Stake, errands: tuple[Option, ...]) -> Question:
    seat = view.seats[number]
    most = laws.largest_bet(view.rules, seat.chips_cents, stake.spots)
    least = view.rules.min_bet * CHIP
    span = f"{format_money(least)} to {format_money(most)}" if most > least else f"{format_money(least)} only"
    which = " in the last round" if rounds_left(view) == 1 else on_spots(stake.spots)
    text = f"{seat.name}, your bet{which}, {span}?"
    return Question(
        text, (*_spots_key(view, number, stake), *errands), _on_enter(stake), "money", number, number
    )


def _again_question(
    view: View, number: int, stake: Stake, errands: tuple[Option, ...], one_key: bool
) -> Question:
    """An amount answers this and the bet at once, and so does Enter."""
    seat = view.seats[number]
    options = (
        (*_spots_key(view, number, stake), *errands, NOT_AGAIN) if one_key else (YES, NOT_AGAIN, *errands)
    )
    text = f"{seat.name}, play again{f' on {stake.spots} spots' * (stake.spots > 1)}?"
    detail = f"{seat.name} has {format_money(seat.chips_cents)} in chips."
    return Question(text, options, _on_enter(stake), "money", number, number, detail)
