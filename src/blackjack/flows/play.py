"""The flow of a game. It goes by the view alone, so it can pick a game up at any point."""

from collections.abc import Sequence
from typing import Final

from blackjack.counting.systems import System
from blackjack.engine import Leave, Refused, View
from blackjack.engine.money import format_money
from blackjack.flows import references
from blackjack.flows.bets import ask_bet
from blackjack.flows.between_rounds import between_rounds
from blackjack.flows.console_game import ConsoleGame
from blackjack.flows.decisions import decide
from blackjack.flows.planned_bets import take_up_plans
from blackjack.flows.steps import (
    NO,
    YES,
    Flow,
    Gauge,
    Leaving,
    Option,
    Question,
    Show,
    Wait,
    ask,
    choose,
)
from blackjack.odds.position import unseen_for_betting
from blackjack.strategies.judging import counting_with
from blackjack.text.lines import Say
from blackjack.text.wording import count_of, count_words
from blackjack.warming import warm_up

_KEEP_PLAYING: Final = Option("n", "no", "Keep playing")


def play(console_game: ConsoleGame, rounds: int | None = None, news: Sequence[str] = ()) -> Flow[bool]:
    """With `rounds`, everyone leaves after so many more. Gives whether to play another game."""
    yield from _welcome(console_game, news)
    system = yield from _counting(console_game)
    yield from take_up_plans(console_game)
    last_round = None if rounds is None else console_game.view().round + rounds
    while True:
        try:
            yield from _rounds(console_game, system, last_round)
            break
        except Leaving:
            yield from _ask_to_stop(console_game)

    from blackjack.flows.after_game import after_game  # Rich is slow to import

    return (yield from after_game(console_game))


def _rounds(console_game: ConsoleGame, system: System | None, last_round: int | None) -> Flow[None]:
    game = console_game.game
    watched_until = last_round or game.view().round + 1
    while (view := game.view()).phase != "closed":
        if view.phase == "between":
            if (
                system
                and console_game.aids.quiz
                and view.round >= console_game.quizzed + console_game.aids.quiz
            ):
                from blackjack.flows.quiz import quiz

                yield from quiz(console_game, view, system)
                console_game.quizzed = view.round
            if view.round and all(seat.name in game.bots for seat in (*view.seats, *view.former)):
                watched_until = yield from _watch(console_game, view, watched_until, last_round)
            elif view.round == last_round:
                yield Wait(7, always=True)  # or the last hands would never be seen
            if view.round == last_round or not watched_until:
                yield from console_game.end_game()
            else:
                yield from between_rounds(console_game)
        elif (yield from console_game.let_a_bot_move()):
            continue
        elif view.phase == "bet":
            yield from ask_bet(console_game, view.to_bet[0])
        else:
            yield from decide(console_game, view)


def _ask_to_stop(console_game: ConsoleGame) -> Flow[None]:
    """One stray key must not stop a game. Raises `Leaving` unless it is to go on, or has been ended."""
    game, view = console_game.game, console_game.view()
    if not console_game.style.one_key or view.phase == "closed":
        raise Leaving
    if game.log.behind:
        text, stop = "Stop? The log is behind, and the game is lost unless it catches up.", "Stop"
    elif not view.round:
        text, stop = "Stop playing? No hand has been dealt yet.", "Stop"
    elif game.log_path:
        text, stop = "Stop playing? A saved game goes on later, from this very place.", "Save and stop"
    else:
        text, stop = "Stop? This game has no log, so it cannot go on later.", "Stop"
    resigns = isinstance(game.ending_command(view), Leave)
    end = (Option("e", "end", "Resign" if resigns else "End the game"),) * (view.phase == "between")
    options = (Option("y", "yes", stop), *end, _KEEP_PLAYING)
    chosen = yield from choose(Question(text, options, _KEEP_PLAYING, way_out=_KEEP_PLAYING))
    if chosen is options[0]:
        raise Leaving
    yield from console_game.secure_log()
    yield Show(view)
    if chosen in end:
        yield from console_game.end_game()


def _counting(console_game: ConsoleGame) -> Flow[System | None]:
    """Holds the people to the count that they keep, and shows it unless it is to be asked for."""
    aids = console_game.aids
    if not (aids.count or aids.quiz):
        return None
    try:
        standard = counting_with(aids.count or "hi-lo")
        standard.check(console_game.view().rules)
    except Refused as refusal:  # a remembered file may be gone, or be for other rules
        yield Say(f"The count is not kept. {refusal}", "bad")
        return None
    console_game.game.standard = standard
    if (system := standard.system) and not aids.quiz:
        yield Gauge(lambda view: count_words(system, unseen_for_betting(view)))
    return system


def _welcome(console_game: ConsoleGame, news: Sequence[str]) -> Flow[None]:
    game, view = console_game.game, console_game.view()
    yield Show(view)
    if console_game.style.attended:
        warm_up(view.rules)
    yield from console_game.secure_log()
    yield from references.offers(console_game)
    if view.round:
        yield Say(f"The game goes on from round {view.round:,}.", "notice")
    elif view.match:
        rounds, chips = count_of(view.match.rounds, "round"), format_money(view.match.chips_cents)
        yield Say(
            f"A match of {rounds}, from {chips} in chips each. The most chips at the end win.", "notice"
        )
    elif any(view.seats[at].chips_cents for at in game.people(view)):
        yield Say("Chips are bought for you. The cashier sells more, and buys them back.", "faint")
    for line in filter(None, [*news, game.notice]):
        yield Say(line, "notice")


def _watch(console_game: ConsoleGame, view: View, until: int, last_round: int | None) -> Flow[int]:
    """At a table of bots alone. Gives the round to play on to, or 0 to end the game."""
    if console_game.style.one_key:
        yield Wait(7, always=True)
    if console_game.style.one_key or view.round < until or last_round or view.match:
        return until
    question = Question("Deal another round, or how many?", (YES, NO), YES, "number")

    def read(answer: str) -> int:
        more = {YES.word: "1", NO.word: "0"}.get(answer, answer)
        if not (more.isdecimal() and len(more) < 8):
            raise question.refuse(answer)
        return int(more) and view.round + int(more)

    return (yield from ask(question, read))
