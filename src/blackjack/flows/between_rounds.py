"""From one round to the next: who plays on, with what bet, and who joins or leaves."""

from typing import Final

from blackjack.engine import Leave, Ready, SitOut, Start, TakeBack, View
from blackjack.engine.laws import may_play, shuffle_point
from blackjack.engine.money import format_money
from blackjack.engine.players import MAX_SEATS
from blackjack.engine.view import can_buy_in
from blackjack.flows import bets, cashier, joining
from blackjack.flows.console_game import ConsoleGame
from blackjack.flows.menus import pause
from blackjack.flows.planned_bets import objection_to_bet, take_up_plans
from blackjack.flows.steps import YES, Flow, Option, Question, Show, choose, confirm, default
from blackjack.text.lines import Say
from blackjack.text.results import match_words
from blackjack.text.wording import fewer_spots

_SAME: Final = Option("a", "all", "Usual for all")
_SIT_OUT: Final = Option("o", "out", "Sit out")
_UNDO: Final = Option("u", "undo", "Undo")
_CASHIER: Final = Option("c", "cashier", "Cashier")
_JOIN: Final = Option("j", "join", "Join")
_STAY: Final = Option("n", "no", "Stay")
_EVERYONE: Final = Option("e", "end", "End for all")
_STAKE: Final = Option("s", "stake", "Stake again")


def between_rounds(console_game: ConsoleGame) -> Flow[None]:
    game = console_game.game
    if not console_game.view().seats:  # a served table that nobody came to
        yield from joining.join(console_game)
    view = console_game.view()
    if view.match and (view.match.over or game.people_are_out(view)):
        if view.round:  # the last hands stay on the table until they have been seen
            yield from pause(console_game.style, "See the result", "The match is over.")
        yield from console_game.end_game()
        return
    yield from _announce(console_game, view)
    yield from _gather_bets(console_game)
    if console_game.view().phase == "between":
        yield from _start_round(console_game)


def _announce(console_game: ConsoleGame, view: View) -> Flow[None]:
    if view.match and not console_game.style.one_key:  # the full screen always shows this
        yield Say(match_words(view))
    if view.shoe.shuffle_due and shuffle_point(view.rules) < view.shoe.size:
        yield Say("The shoe is low: the next round starts with a shuffle.", "notice")


def _gather_bets(console_game: ConsoleGame) -> Flow[None]:
    """In a match everyone bets in turn. Otherwise the people go first, and the bots follow."""
    view, all_the_same = console_game.view(), False
    for number in _undecided(console_game, view):
        if not (view.seats[number].rounds or view.seats[number].chips_cents) and can_buy_in(view, number):
            yield from cashier.buy_or_go(console_game, number)
    while (view := console_game.view()).phase == "between":
        waiting = _undecided(console_game, view)
        if (view.match or not waiting) and (yield from console_game.let_a_bot_move()):
            continue
        if not waiting:
            return
        yield from take_up_plans(console_game)
        if all_the_same and (command := bets.repeated(view, waiting[0])):
            yield from console_game.do(command)
        elif errand := (yield from _consult(console_game, view, waiting)):
            all_the_same = errand is _SAME
        if objection := objection_to_bet(console_game, waiting[0]):
            yield objection
            subject = "warning", console_game.view().step
            anyway = confirm("Do it anyway?", False, waiting[0], subject)
            all_the_same &= yield from _hold_back_until(anyway, console_game, waiting[0])


def _hold_back_until(agreed: Flow[bool], console_game: ConsoleGame, number: int) -> Flow[bool]:
    """A bet is off the table while it is questioned, so that no way of quitting leaves it placed."""
    seat = console_game.view().seats[number]
    again = Ready(number, seat.next_bet_cents, seat.next_spots) if seat.next_spots else SitOut(number)
    taken_back = console_game.game.frames(TakeBack(number))  # shown only if it stays so
    if stands := (yield from agreed):
        console_game.game.do(again)
    else:
        yield Show(console_game.view(), taken_back)
    return stands


def _start_round(console_game: ConsoleGame) -> Flow[None]:
    """A player who joined after a bet was named may take one of its spots."""
    before = console_game.view()
    yield from console_game.do(Start())
    for named, seat in zip(before.seats, console_game.view().seats, strict=True):
        if named.next_bet_cents and seat.last_spots < named.next_spots:
            yield Say(fewer_spots(seat.name, seat.last_spots, named.next_spots), "notice")


def _undecided(console_game: ConsoleGame, view: View) -> list[int]:
    """The people who have yet to say whether they play on, in the order that they are asked."""
    people = console_game.game.people(view)
    return [at for at in (view.to_bet if view.match else people) if at in people and not view.seats[at].ready]


def _last_to_decide(console_game: ConsoleGame, view: View, number: int) -> int | None:
    """The person before this one, if their bet can still be taken back."""
    before = [at for at, seat in enumerate(view.seats) if seat.seated and seat.ready]
    people = console_game.game.people(view)
    if not view.match:
        before = [at for at in before if at in people]
    last = min(before, key=lambda at: (number - at) % len(view.seats), default=None)
    return last if last in people else None


def _consult(console_game: ConsoleGame, view: View, waiting: list[int]) -> Flow[Option | None]:
    """Asks the first who is waiting. Gives the errand that they chose in place of a bet."""
    number, seated = waiting[0], sum(seat.seated for seat in view.seats)
    if not may_play(view.rules, view.seats[number].chips_cents):
        yield Say(cashier.short_words(view, number), "notice")
        yield from (cashier.buy_or_go if can_buy_in(view, number) else _broke)(console_game, number)
        return None
    last = _last_to_decide(console_game, view, number)
    offered = {
        _SAME: len(waiting) > 1 and any(bets.repeated(view, at) for at in waiting),
        _UNDO: last is not None,
        _SIT_OUT: seated > 1 and not view.match,
        _CASHIER: not view.match,
        _EVERYONE: not console_game.style.one_key and len(console_game.game.people(view)) > 1,
        _JOIN: seated < MAX_SEATS and not (view.match and view.round),
    }
    errand = yield from bets.ask_bet(console_game, number, tuple(each for each in offered if offered[each]))
    if errand is _UNDO and last is not None:
        yield from _take_back(console_game, last)
    elif errand is _EVERYONE:
        yield from console_game.end_game()
    elif errand is None and len(waiting) == 1 and console_game.style.one_key and not view.match:
        yield from _second_look(console_game, number)
    elif errand is _SIT_OUT:
        yield from console_game.do(SitOut(number))
    elif errand is _CASHIER:
        yield from cashier.visit(console_game, number)
    elif errand is _JOIN:
        yield from joining.join(console_game)
    elif errand in (bets.NOT_AGAIN, bets.LEAVE):
        yield from _leave(console_game, view, number)
    return errand


def _second_look(console_game: ConsoleGame, number: int) -> Flow[None]:
    """The last bet starts the deal, so nobody else's question leaves time to undo it."""
    view = console_game.view()
    if bets.looks_like_a_slip(seat := view.seats[number], view.rules):
        bet, chips = format_money(seat.next_bet_cents or 0), format_money(seat.chips_cents)
        text = f"{seat.name} bets {bet} of {chips}. Deal?"
        question = Question(
            text, (_UNDO,), default("deal", "Deal"), seat=number, subject="slip", way_out=_UNDO
        )

        def meant() -> Flow[bool]:
            return (yield from choose(question)) is not _UNDO

        yield from _hold_back_until(meant(), console_game, number)


def _take_back(console_game: ConsoleGame, number: int) -> Flow[None]:
    view = console_game.view()
    if (seat := view.seats[number]).next_bet_cents and not bets.looks_like_a_slip(seat, view.rules):
        console_game.taken_back[number] = seat.next_bet_cents, seat.next_spots
    yield from console_game.do(TakeBack(number))


def _broke(console_game: ConsoleGame, number: int) -> Flow[None]:
    """Where others play on, a new stake keeps the seat. Otherwise it comes with the next game."""
    view = console_game.view()
    text = f"{view.seats[number].name} is out of money."
    if len(console_game.game.people(view)) == 1:
        if console_game.style.one_key:  # the last hand stays on the table until it has been seen
            yield from pause(console_game.style, "Go on", text)
    else:
        usual = _STAKE if console_game.style.one_key else bets.LEAVE  # as Enter is pressed all evening
        question = Question(text, (_STAKE, bets.LEAVE), usual, seat=number, subject="out")
        if (yield from choose(question)) is _STAKE:
            yield from joining.stake_again(console_game, number)
            return
    yield from console_game.do(Ready(number))


def _leave(console_game: ConsoleGame, view: View, number: int) -> Flow[None]:
    """One stray key must not end a player's game."""
    chosen = YES
    if console_game.style.one_key or view.match:
        everyone = (_EVERYONE,) * (len(console_game.game.people(view)) > 1)
        what = "resign the match" if view.match else "cash out and leave the table"
        text = f"{view.seats[number].name}, {what}?"
        chosen = yield from choose(
            Question(text, (YES, *everyone, _STAY), _STAY, seat=number, subject=number, way_out=_STAY)
        )
    if chosen is _EVERYONE:
        yield from console_game.end_game()
    elif chosen is YES:
        yield from console_game.do(Leave(number))
