"""The end of a game: the result, and what to do next."""

from functools import partial
from pathlib import Path
from typing import Final

from blackjack.engine.laws import may_play
from blackjack.flows import references
from blackjack.flows.console_game import ConsoleGame, ConsoleStyle
from blackjack.flows.menus import Part, numbered, part, pick
from blackjack.flows.steps import Flow, Fresh, Option, Page, Question, choose
from blackjack.history.analysis.review import Reviewer
from blackjack.reports.standings import result_page
from blackjack.text.lines import Say
from blackjack.text.wording import count_of, listing

_AGAIN: Final = Option("a", "again", "Play again")
_REVIEW: Final = Option("r", "review", "Review")
_PRACTISE: Final = Option("p", "practise", "Practise mistakes")
_DONE: Final = Option("n", "no", "Done")


def after_game(console_game: ConsoleGame) -> Flow[bool]:
    """Gives whether to play again."""
    game, style = console_game.game, console_game.style
    view, path = game.view(), None if game.log.problem else game.log_path
    people = [seat for seat in (*view.seats, *view.former) if seat.name not in game.bots]
    page = Page("The match is over" if view.match else "The game is over", result_page(view, game.story))
    yield page
    if not (people or style.one_key):
        return False
    if broke := [seat.name for seat in people if not (view.match or may_play(view.rules, seat.money_cents))]:
        yield Say(f"Broke is not the end: the next game stakes {listing(broke)} again.", "notice")
    studies: dict[Option, Part] = {}
    if path and any(seat.rounds for seat in people):
        studies = {_REVIEW: partial(review_game, style, path), _PRACTISE: partial(practise_game, style, path)}
    question = Question("What next?", (_AGAIN, *studies, _DONE), _DONE, subject="end", way_out=_DONE)
    while (chosen := (yield from choose(question))) in studies:
        notes = yield from part(studies[chosen])
        if style.one_key:
            yield Fresh()
            yield from references.offers(console_game)
            yield page
        for note in notes:  # noqa: UP028
            yield note
    return chosen is _AGAIN


def review_game(style: ConsoleStyle, path: Path) -> Flow[None]:
    from blackjack.flows.review import review_log

    return review_log(style, Reviewer(), path)


def practise_game(style: ConsoleStyle, path: Path) -> Flow[str | None]:
    """Drills one person on the hands that they got wrong in this game."""
    from blackjack.flows.review import reviewed

    players = yield from reviewed(Reviewer(), path)
    erring = [each for each in players if each.wrong and not each.is_bot]
    if not erring and any(each.wrong_bets for each in players):
        return "Only bets went wrong. The learning menu has a drill for them."
    if not erring:
        return "There is nothing to practise: nobody made a mistake."
    choices = {
        numbered(place, each.name, count_of(len(each.wrong), "mistake")): each
        for place, each in enumerate(erring[:10])
    }
    player = erring[0] if len(erring) == 1 else (yield from pick("Whose mistakes?", choices, None))
    if player is None:
        return None

    from blackjack.flows.drills.hands import practise  # loads Numba

    return (yield from practise(style, player.name, player.wrong))
