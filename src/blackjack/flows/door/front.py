"""The first menu, which leads to everything. Each part is loaded only when it is opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from blackjack.engine import Refused
from blackjack.flows import seating
from blackjack.flows.door.choices import Choices
from blackjack.flows.menus import Part, listed, part
from blackjack.flows.steps import Flow, Leaving, Menu, Option, Question, choose, work
from blackjack.flows.whole_game import WholeGame
from blackjack.history.analysis.regulars import regulars
from blackjack.history.folder import LogFolder, was_played
from blackjack.history.marks import is_behind
from blackjack.history.reading import LogReader
from blackjack.history.rerun import Replay
from blackjack.settings import Setup, load_settings
from blackjack.text.lines import Say
from blackjack.text.wording import day_words, listing

_PLAY: Final = Option("p", "play", "Play", about="alone, with friends or with bots")
_MATCH: Final = Option("m", "match", "Match", about="equal chips, a few rounds, one winner")
_GO_ON: Final = Option("g", "go on", "Go on", about="with a game that was saved")
_LESSONS: Final = Option("f", "first", "First lessons", about="new to blackjack? It takes five minutes")
_LEARN: Final = Option("l", "learn", "Learn and practise", about="lessons, rules of thumb, drills, counting")
_PAST: Final = Option("s", "standings", "Standings and games", about="who is ahead; replays and reviews")
_ODDS: Final = Option("o", "odds", "Odds and rules", about="the best play for any hand, and what it is worth")
_PLAN: Final = Option("c", "counter", "Counter's plan", about="what to bet, and what it wins and risks")
_HOST: Final = Option("h", "host", "Host phones", about="friends scan a code, and play on their own")
_QUIT: Final = Option("q", "quit", "Quit")
_REGULARS_NAMED: Final = 7


class FrontDoor:
    def __init__(self, games: WholeGame, host: Callable[[Choices], Flow[str | None]]) -> None:
        """`host` is the part that serves a table."""
        self._games, self._host = games, host
        self._choices = Choices(games.style, games.logs, games.logged)

    def open(self) -> Flow[None]:
        parts: dict[str, Part] = {
            _PLAY.word: partial(self._play, seating.for_money),
            _MATCH.word: partial(self._play, seating.as_a_match),
            _GO_ON.word: self._go_on,
            _LESSONS.word: self._lessons,
            _LEARN.word: self._learn,
            _PAST.word: self._past,
            _ODDS.word: self._odds,
            _PLAN.word: self._plan,
            _HOST.word: partial(self._host, self._choices),
        }
        first, notes = "", tuple[Say, ...]()
        while (chosen := (yield from choose(self._question(first, notes)))) is not _QUIT:
            notes = yield from part(parts[chosen.word])
            first = (
                "" if chosen.word in (_PLAY.word, _MATCH.word, _LESSONS.word, _GO_ON.word) else chosen.word
            )

    def _question(self, first: str, notes: tuple[Say, ...]) -> Question:
        is_new = not (load_settings().setup or self._games.logs.folder.exists())
        options = [_PLAY, _MATCH, _LESSONS if is_new else _GO_ON, _LEARN, _PAST, _ODDS, _PLAN, _HOST]

        def fuller() -> Question:
            logs = LogFolder(self._games.logs.folder)  # its notices are for the parts to give
            go_on = replace(_GO_ON, about=_about(saved := _saved_game(logs)))
            known = list(regulars(logs).values())
            names = [seating.purse_words(each, self._choices.rules) for each in known[:_REGULARS_NAMED]]
            more = f", and {len(known) - len(names):,} more" * (len(known) > len(names))
            said = (*notes, *[Say(f"Regulars: {', '.join(names)}{more}.", "faint")] * bool(names))
            offered = [go_on if each is _GO_ON else each for each in options]
            return listed("", offered, first or (_GO_ON.word if saved else ""), said, _QUIT)

        if is_new:
            notes += (Say("Never played? Press F, and learn with the cards in your hands.", "notice"),)
        question = listed("", options, first, notes, _QUIT)
        return replace(question, menu=Menu("", notes, None if is_new else fuller))

    def _play(self, adapt: Callable[[Setup], Setup]) -> Flow[str]:
        yield from self._games.set_up(adapt=adapt)
        self._choices.follow_set_up()
        return (yield from self._at_the_table())

    def _go_on(self) -> Flow[str]:
        if not (path := (yield from work(partial(_saved_game, self._games.logs), "Looking for it…"))):
            return "No game is waiting. Q saves one at any time, in the middle of a hand too."
        return (yield from self._resume(path))

    def _resume(self, path: Path) -> Flow[str]:
        yield from self._games.resume_log(path)
        return (yield from self._at_the_table())

    def _at_the_table(self) -> Flow[str]:
        try:
            yield from self._games.play()
        except Leaving:
            pass
        except Refused:
            yield from self._games.close()
            raise
        return (yield from self._games.close())

    def _lessons(self) -> Flow[None]:
        from blackjack.flows.door.learning import first_lessons

        return first_lessons(self._choices)

    def _learn(self) -> Flow[None]:
        from blackjack.flows.door.learning import learning_menu

        return learning_menu(self._choices)

    def _past(self) -> Flow[None]:
        from blackjack.flows.door.past import past_menu

        return past_menu(self._choices, self._resume)

    def _odds(self) -> Flow[None]:
        from blackjack.flows.door.odds import odds_menu

        return odds_menu(self._choices)

    def _plan(self) -> Flow[None]:
        from blackjack.flows.door.planning import planning_menu

        return planning_menu(self._choices)


def _saved_game(logs: LogFolder) -> Path | None:
    path = logs.latest_unfinished()
    return path if path and was_played(path) and not is_behind(path) else None


def _about(saved: Path | None) -> str:
    if not saved:
        return "no game is waiting"
    try:
        view = Replay(reader := LogReader(saved)).last_view
    except Refused:
        return _GO_ON.about
    where = f"{'after' if view.phase == 'between' else 'in'} round {view.round:,}"
    where += f" of {view.match.rounds:,}" if view.match else ""
    names = listing([each.name for each in view.seats if each.seated])
    return f"{day_words(reader.header.time)}, {where}: {names}"
