"""The menus of standings and past games."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.engine.money import format_gain
from blackjack.flows.after_game import practise_game, review_game
from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.door.choices import Choices
from blackjack.flows.menus import BACK, Part, listed, menu, numbered, part, pause, show_page
from blackjack.flows.replay import hand_history, step_through
from blackjack.flows.steps import Flow, Option, Page, choose, work, work_through
from blackjack.game import Game
from blackjack.history.analysis.regulars import standings
from blackjack.history.analysis.story import Story
from blackjack.history.folder import GameSummary, LogFolder, ends_closed, was_played
from blackjack.history.reading import LogReader
from blackjack.history.rerun import Replay
from blackjack.reports.standings import result_page, standings_page
from blackjack.reports.statistics import logged_stats_page
from blackjack.rulebook import words
from blackjack.text.lines import Say
from blackjack.text.results import verdict
from blackjack.text.wording import count_of, day_words

Resume = Callable[[Path], Flow[str]]

_AT_A_TIME: Final = 9
_STANDINGS: Final = Option("s", "standings", "Standings", about="everyone, by money and by skill")
_STATISTICS: Final = Option("t", "statistics", "Statistics", about="each player's record, in full")
_OLDER: Final = Option("o", "older", "Older games")
_NEWER: Final = Option("n", "newer", "Newer games")
_RESULT: Final = Option("s", "result", "Result", about="who won, the race, and its best and worst moments")
_REPLAY: Final = Option("v", "replay", "Replay", about="card by card")
_REVIEW: Final = Option("r", "review", "Review", about="what mistakes cost, and what was luck")
_PRACTISE: Final = Option("p", "practise", "Practise mistakes", about="the hands that went wrong")
_GO_ON: Final = Option("g", "go on", "Go on", about="from where it was saved")
_PUT_AWAY: Final = Option("a", "away", "Put away", about="end it, so that it no longer waits")
_FOR_GOOD: Final = Option("y", "yes", "Put it away", about="open hands stand, and everyone cashes out")


def past_menu(choices: Choices, resume: Resume) -> Flow[None]:
    logs, style, skipped = choices.logs, choices.style, 0
    last, notes = "", tuple[Say, ...]()
    while True:
        logs.notices.clear()
        games, more = yield from work(partial(_latest, logs, skipped), "Reading the logs…")
        parts: dict[Option, Part] = {
            _STANDINGS: partial(_standings, style, logs),
            _STATISTICS: partial(
                show_page, style, "Statistics", lambda: logged_stats_page(logs, logs.paths())
            ),
        }
        for place, game in enumerate(games):
            parts[numbered(place, _when(game), _about(game))] = partial(_game_menu, style, game, resume)
        turns = {_NEWER: -_AT_A_TIME} if skipped else {}
        turns |= {_OLDER: _AT_A_TIME} if more else {}
        notes += tuple(Say(each, "bad") for each in logs.notices[:2])
        notes += (Say("Each game will be listed here, to replay and review.", "faint"),) * (not games)
        chosen = yield from choose(listed("Standings and games", [*parts, *turns], last, notes))
        if chosen is BACK:
            return
        skipped += turns.get(chosen, 0)
        last, notes = chosen.word, (yield from part(parts[chosen])) if chosen in parts else ()


def _latest(logs: LogFolder, skipped: int) -> tuple[list[GameSummary], bool]:
    """One page of the games that were played in, and whether there are more."""
    paths = list(islice(filter(was_played, reversed(logs.paths())), skipped, skipped + _AT_A_TIME + 1))
    return logs.summaries(paths[:_AT_A_TIME]), len(paths) > _AT_A_TIME


def _when(game: GameSummary) -> str:
    day = day_words(game.started)
    return f"{day[0].upper()}{day[1:]} {game.started.astimezone():%H:%M}"


def _about(game: GameSummary) -> str:
    state = {"finished": "", "open": "saved "}.get(game.state, f"{game.state} ")
    nets = sorted(
        ((name, game.net_cents[name]) for name in game.played or game.net_cents), key=lambda each: -each[1]
    )
    players = ", ".join(f"{name} {format_gain(net)}" for name, net in nets)
    rounds = "a match of " * bool(game.match) + count_of(game.rounds, "round")
    return f"{state}game {game.number}, {rounds}: {players}"


def _standings(style: ConsoleStyle, logs: LogFolder) -> Flow[None]:
    logs.notices.clear()
    everyone = yield from work_through(partial(standings, logs), "Reading the logs…")
    notices = (Text(notice, "yellow") for notice in dict.fromkeys(logs.notices))
    yield Page("Standings", Group(standings_page(everyone), *notices))
    yield from pause(style)


def _game_menu(style: ConsoleStyle, game: GameSummary, resume: Resume) -> Flow[None]:
    path = Path(game.path)

    def parts() -> dict[Option, Part]:
        found: dict[Option, Part] = {
            _RESULT: partial(show_page, style, title, partial(_result, path)),
            _REPLAY: partial(_replay, style, path),
            _REVIEW: partial(review_game, style, path),
            _PRACTISE: partial(practise_game, style, path),
        }
        if game.state == "open" and not ends_closed(path):
            found |= {_GO_ON: partial(resume, path), _PUT_AWAY: partial(_put_away, path)}
        return found

    title = f"{_when(game)}, {words.title(game.rules)} (game {game.number})"
    return menu(title, parts)


def _result(path: Path) -> RenderableType:
    view, reader = Replay(LogReader(path)).last_view, LogReader(path)
    story = Story(reader.header.bots)
    with reader.up_to_damage():
        for each in reader.outcomes():
            story.add(each.outcome)
    return result_page(view, story)


def _replay(style: ConsoleStyle, path: Path) -> Flow[None]:
    reader = LogReader(path)
    replay = yield from work(partial(Replay, reader), "Checking the game…")
    if style.one_key:
        yield from step_through(replay, 1)
    else:
        yield Say("\n".join(hand_history(reader.header, replay, style.cards)))


def _put_away(path: Path) -> Flow[str | None]:
    if (yield from choose(listed("Put this game away for good?", [_FOR_GOOD], BACK.word))) is BACK:
        return None
    game = yield from work(partial(Game.resume, path), "Checking the game…")
    game.put_away()
    problem = game.log.problem
    game.close_log()
    return problem or f"The game is put away. {verdict(game.view())}"
