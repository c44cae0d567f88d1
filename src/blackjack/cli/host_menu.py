"""Hosting phones from the front door."""

from collections import deque
from contextlib import nullcontext, suppress
from functools import partial
from typing import Final

from blackjack.cli.hosting import USUAL_PORT, USUAL_WAIT, table_to_go_on
from blackjack.flows.door.choices import Choices
from blackjack.flows.menus import Part, menu, numbered, pick
from blackjack.flows.steps import Flow, Leaving, Option, Page, Question, ask, confirm, default, work
from blackjack.reports.hosting import HostPage
from blackjack.settings import Setup, read_match, with_bots
from blackjack.text.lines import Say
from blackjack.text.results import game_words
from blackjack.web import server, terminal
from blackjack.web.opening import new_table, open_room
from blackjack.web.reopening import last_with_players
from blackjack.web.tokens import in_groups

_OPEN: Final = Option(
    "o", "open", "Open a table", about="phones on this network join by a code on the screen"
)
_GO_ON: Final = Option("g", "go on", "Go on", about="with the last table, its seats and its money")
_GAMES: Final = {
    0: "For money",
    5: "A match of 5 rounds",
    10: "A match of 10 rounds",
    20: "A match of 20 rounds",
}
_STOP: Final = Option("escape", "stop", "Stop hosting")


def host_menu(choices: Choices) -> Flow[None]:
    return menu("Host phones", _Host(choices).parts)


class _Host:
    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._rounds, self._bot, self._hints = 0, False, False

    def parts(self) -> dict[Option, Part]:
        game = Option("m", "match", "Money or a match", about=f"now {_GAMES[self._rounds].lower()}")
        bot = Option("a", "bot", "A bot plays too", about=f"now {'yes' if self._bot else 'no'}")
        hints = Option("h", "hints", "Hints for players", about=f"now {'on' if self._hints else 'off'}")
        waiting = self._choices.logged and last_with_players(self._choices.logs)
        return {
            **({_GO_ON: partial(self._serve, str(waiting))} if waiting else {}),
            _OPEN: partial(self._serve, None),
            game: self._pick_game,
            **self._choices.rules_entry(),
            bot: partial(self._switch, "_bot"),
            hints: partial(self._switch, "_hints"),
        }

    def _pick_game(self) -> Flow[None]:
        games = {numbered(place, label): rounds for place, (rounds, label) in enumerate(_GAMES.items())}
        self._rounds = yield from pick("What is played?", games, self._rounds)

    def _switch(self, setting: str) -> Flow[None]:
        setattr(self, setting, not getattr(self, setting))
        yield from ()

    def _setup(self) -> Setup:
        rules = self._choices.rules
        setup = Setup(rules, (), match=read_match(rules, self._rounds) if self._rounds else None)
        return with_bots(setup, ["rival" if self._rounds else "chart"] * self._bot)

    def _serve(self, earlier_log: str | None) -> Flow[str]:
        choices, news = self._choices, deque[str](maxlen=2)
        folder = choices.logs.folder if choices.logged else None
        earlier = earlier_log and (
            yield from work(partial(table_to_go_on, choices.logs, earlier_log), "Laying the table…")
        )
        listener = server.listen((earlier and earlier[1].record.port) or USUAL_PORT, lan=True, or_next=True)
        game, file = table = earlier or new_table(self._setup(), None, folder)
        room = open_room(table, not earlier, folder, listener, self._hints, USUAL_WAIT)
        links = server.links(listener.getsockname()[1], file.record.code)
        running = server.ServerThread(room, listener, file.record.code)

        seats = partial(terminal.answer, "seats", running.ask)
        invitation = HostPage(links, in_groups(file.record.code), lambda: [seats(), *news])
        page = Page(game_words(game.view()), invitation, live=True)
        try:
            with suppress(Leaving), terminal.told_to(news.append) if choices.style.one_key else nullcontext():
                yield page
                while line := (yield from _next_command(choices)):
                    said = terminal.answer(line, running.ask)
                    if not choices.style.one_key:
                        yield Say(said)
                    elif said != seats():
                        news.append(said)
        finally:
            running.stop()
            losses = room.close()
        return " ".join(losses) or "The table has stopped." + " Go on opens it again." * bool(
            folder and room.owners.file.record.seats
        )


def _next_command(choices: Choices) -> Flow[str]:
    """Gives nothing once the host wants to stop."""
    question = Question("Type code NAME, or remove NAME:", (), default("seats", "OK"), "text", way_out=_STOP)
    if not choices.style.one_key:
        question = Question(
            "Type seats, code NAME, remove NAME, or quit.", default=default("seats"), entry="number"
        )
    while (line := (yield from ask(question, str))) == _STOP.key or line.casefold() in ("q", "quit", "stop"):
        if (yield from confirm("Stop hosting? The phones lose the table until it is opened again.", False)):
            return ""
    return line
