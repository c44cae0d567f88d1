"""A game from its set-up to the goodbye, and any that follow it at the same table, on either console."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final

from msgspec import ValidationError, convert
from msgspec.structs import asdict, replace

from blackjack.engine import Match, Player, Refused, Rules, View
from blackjack.engine.match import match_in
from blackjack.engine.money import format_money
from blackjack.flows import seating
from blackjack.flows.console_game import ConsoleGame, ConsoleStyle
from blackjack.flows.menus import listed
from blackjack.flows.play import play
from blackjack.flows.steps import (
    AskSetup,
    Flow,
    Fresh,
    Option,
    Page,
    choose,
    confirm,
    set_up,
    work,
    work_through,
)
from blackjack.game import Game, usual_money
from blackjack.history.analysis.regulars import regulars
from blackjack.history.folder import LogFolder
from blackjack.history.reading import LogReader, shown_path
from blackjack.rulebook import load_rules
from blackjack.settings import Aids, Setup, load_settings, newcomer, remember
from blackjack.text.lines import Say
from blackjack.text.wording import listing
from blackjack.warming import warm_up

_FINISH: Final = Option("g", "go", "Go on with it", about="instead of the new game")
_STAND: Final = Option(
    "s", "stand", "Stand its hands", about="everyone's, as they are, then start the new game"
)


class WholeGame:
    """Holds the game, so that there can be a goodbye however `play` ends."""

    def __init__(
        self,
        style: ConsoleStyle,
        logs: LogFolder,
        aids: Mapping[str, object] | None = None,
        seed: int | None = None,
        logged: bool = True,
        rounds: int | None = None,
    ) -> None:
        """`aids` are the fields of `Aids` that options have set."""
        self.style, self.logs, self.logged = style, logs, logged
        self.game: Game | None = None
        self._seed, self._rounds = seed, rounds
        self._option_aids = dict(aids or {})
        self._aids = replace(Aids(), **self._option_aids)
        self._news: list[str] = []

    def start(self, setup: Setup) -> None:
        self.game = Game.new(
            setup.rules,
            setup.players,
            seed=self._seed,
            log_folder=self.logs.folder if self.logged else None,
            bots=setup.bots,
            aids=asdict(self._aids) | ({"cards": "words"} if self.style.cards == "words" else {}),
            match=setup.match,
        )
        if self._seed is not None:
            self._seed += 1  # or the next game would have the same cards

    def resume(self, game: Game) -> None:
        assert game.log_path is not None
        self.game = game
        with suppress(ValidationError):
            self._aids = replace(convert(LogReader(game.log_path).header.aids, Aids), **self._option_aids)

    def resume_log(self, path: Path) -> Flow[None]:
        self.resume((yield from work(partial(Game.resume, path), "Laying the table…")))

    def set_up(
        self,
        rules: Rules | None = None,
        match: Match | None = None,
        adapt: Callable[[Setup], Setup] = seating.for_money,
    ) -> Flow[None]:
        """Suggests the last set-up, with the `rules` and the `match` of options, or as `adapt` changes it."""
        known = yield from work_through(partial(regulars, self.logs), "Reading the logs…")
        usual = rules or load_rules()
        if not (last := load_settings().setup):
            names = [each.name for each in known.values()][:1] or [newcomer(usual, 0).name]
            last = Setup(usual, (Player(names[0], usual_money(usual)),))
        last = replace(last, rules=rules or last.rules, aids=replace(last.aids, **self._option_aids))
        suggested = replace(seating.as_a_match(last), match=match) if match else adapt(last)
        request = AskSetup(seating.with_their_money(suggested, known), known, rules is not None)
        if self.style.attended:
            warm_up(request.suggested.rules)
        while self.game is None:
            answer = yield from set_up(request)
            # Only the form shows the aids, so only there can a player overrule the options.
            self._aids = replace(answer.aids, **({} if self.style.one_key else self._option_aids))
            try:
                rounds = seating.open_rounds(self.logs, answer, known) if self.logged else {}
                if not (yield from self._may_end(rounds)):
                    request = replace(request, suggested=answer, problem="")
                    continue
                self._start_with_chips(
                    seating.free_their_money(self.logs, answer, known) if self.logged else answer
                )
                self._news += seating.settled_words(self.logs, rounds.values())
                remember(setup=answer)
            except Refused as refusal:  # a remembered bot's file may be gone
                request = replace(request, suggested=answer, problem=refusal.message)

    def play(self, rules: Rules | None = None, match: Match | None = None) -> Flow[None]:
        """Without a game that is started or resumed, asks for one first."""
        if self.game is None:
            yield from self.set_up(rules, match)
        while game := self.game:
            news, self._news = self._news, []
            if not (
                yield from play(ConsoleGame(game, self.style, self.logs, self._aids), self._rounds, news)
            ):
                return
            yield from self.close()
            self._start_again(game)
            yield Fresh()

    def catch_up(self) -> Flow[None]:
        """The last chance for what is only in memory."""
        while (game := self.game) and game.log.behind:
            game.log.save()
            if not game.log.behind:
                yield Say(game.log.news())
                return
            yield Say(f"{game.log.problem} What it lacks will be lost when this game is closed.")
            if not (yield from confirm("Make room for it, and try again?", True)):
                return

    def close(self) -> Flow[str]:
        """Lets go of the game. Gives a sentence about it, for the front door."""
        yield from self.catch_up()
        game, self.game = self.game, None
        if not game:
            return ""
        saved = bool(game.log_path and game.view().round and game.view().phase != "closed")
        return game.close_log() or "The game is saved. Go on comes back to it." * saved

    def goodbye(self) -> Flow[None]:
        """Closes the log. The standings stay in the terminal, unless a plain game has just printed them."""
        if not (game := self.game):
            return
        view, path = game.view(), game.log_path
        unseen = game.log.problem and not game.log.behind  # the last result is neither saved nor shown
        lost = game.close_log()
        if view.round and not unseen and (self.style.one_key or view.phase != "closed"):
            from blackjack.reports.standings import summary  # Rich is slow to import

            yield Page("", summary(view))
        if lost:
            yield Say(lost)
        elif path and path.exists():
            yield Say(f"Log: {shown_path(path)}")
            if view.phase != "closed" or unseen:
                elsewhere = "" if path.parent == LogFolder().folder else " with that path"
                yield Say(f"Go on later with `blackjack resume`{elsewhere}.")
            if view.round > 1 and view.phase != "closed":
                yield Say("See what mistakes cost, and what was luck, with `blackjack review`.")

    def _may_end(self, rounds: Mapping[Path, View]) -> Flow[bool]:
        """Nobody's saved hand is played for them unasked. The saved game may be taken up instead."""
        for path, view in rounds.items():
            names = listing([each.name for each in view.seats if each.seated and not each.sitting_out])
            told = Say(f"A saved game stopped in the middle of round {view.round:,}, with {names}.", "notice")
            notes = [told, Say(seating.hands_words(view))]
            chosen = yield from choose(listed("An unfinished round", (_FINISH, _STAND), notes=notes))
            yield Fresh()
            if chosen is _FINISH:
                yield from self.resume_log(path)
            if chosen is not _STAND:
                return False
        return True

    def _start_with_chips(self, setup: Setup) -> None:
        self.start(setup)
        assert self.game is not None
        self.game.buy_in()

    def _start_again(self, last: Game) -> None:
        """The same table, with the money that each left with."""
        view = last.view()
        bots = {name: each.kind for name, each in last.bots.items() if not each.fault}
        seats = [each for each in view.seats if each.name in bots or each.name not in last.bots]
        players = tuple(Player(each.name, seating.or_a_stake(each.money_cents, view.rules)) for each in seats)
        match = match_in(view)
        staked = [
            new.name for old, new in zip(seats, players, strict=True) if new.money_cents > old.money_cents
        ]
        if staked and not match:
            self._news.append(
                f"A new stake of {format_money(usual_money(view.rules))} for {listing(staked)}."
            )
        names = {each.name for each in players}
        self._start_with_chips(
            Setup(view.rules, players, {n: k for n, k in bots.items() if n in names}, match=match)
        )
