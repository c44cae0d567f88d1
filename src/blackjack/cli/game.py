"""The command that plays."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from typer import Option

from blackjack.cli import options
from blackjack.cli.consoles import Console
from blackjack.console.play import play as play_flow
from blackjack.console.setup import Setup, load_settings, newcomer, remember
from blackjack.console.sitting import Sitting
from blackjack.console.steps import Flow
from blackjack.engine import Player, Refused, Rules
from blackjack.engine.errors import quoted
from blackjack.engine.money import parse_money
from blackjack.engine.players import check_player
from blackjack.game import Game, usual_money
from blackjack.plain.setup_questions import ask_setup
from blackjack.plain.terminal import Stopped
from blackjack.rulebook import load_rules

if TYPE_CHECKING:
    from blackjack.tui.app import BlackjackApp

Players = Annotated[
    list[str] | None,
    Option("--player", metavar="NAME:MONEY", help="Seat a player and skip the set-up. Repeatable."),
]


def play(
    player: Players = None,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    decks: options.Decks = None,
    min_bet: options.MinBet = None,
    seed: options.Seed = None,
    plain: options.Plain = False,
    words: options.Words = False,
    ascii_only: options.Ascii = False,
) -> None:
    """Play a game. This is what `blackjack` alone does."""
    rules = None
    if any(each is not None for each in (player, preset, rules_file, changes, decks, min_bet)):
        rules = options.chosen_rules(preset, rules_file, changes, decks=decks, min_bet=min_bet)
    setup = Setup(rules, read_players(player, rules)) if rules and player else None
    Evening(Console(plain, words, ascii_only), seed).run(setup, rules)


def read_players(texts: list[str], rules: Rules) -> tuple[Player, ...]:
    players: list[Player] = []
    for text in texts:
        name, colon, money = text.rpartition(":")
        try:
            player = Player(name, parse_money(money)) if colon else Player(text, usual_money(rules))
            players.append(check_player(player, (each.name for each in players)))
        except Refused as refusal:
            raise Refused(refusal.code, f"--player {quoted(text)}: {refusal}") from None
    return tuple(players)


class Evening:
    """One run of the game, from the set-up to the last word, on either console."""

    def __init__(self, console: Console, seed: int | None) -> None:
        self._console = console
        self._seed = seed
        self._game: Game | None = None

    def run(self, setup: Setup | None, rules: Rules | None) -> None:
        with suppress(Stopped, KeyboardInterrupt):
            if self._console.full_screen:
                from blackjack.tui.app import BlackjackApp

                app = BlackjackApp(lambda app: self.on_screen(app, setup, rules), self._console.ascii_only)
                app.run_guarded()
            else:
                self._in_lines(setup, rules)
        self._say_goodbye()

    async def on_screen(self, app: "BlackjackApp", setup: Setup | None, rules: Rules | None) -> None:
        if setup is None:
            last = load_settings().setup
            rules = rules or (last.rules if last else load_rules())
            setup = await app.set_up(Setup(rules, last.players if last else (newcomer(rules, 0),)))
        app.quit_warning = self._quit_warning
        await app.run_flow(self._play(setup))

    def _in_lines(self, setup: Setup | None, rules: Rules | None) -> None:
        terminal = self._console.terminal
        if setup is None:
            setup = terminal.run(ask_setup(rules, load_settings().setup))
            remember(setup=setup)
        terminal.run(self._play(setup))

    def _play(self, setup: Setup) -> Flow[None]:
        self._game = Game(setup.rules, setup.players, seed=self._seed)
        yield from play_flow(Sitting(self._game, self._console.manner))

    def _quit_warning(self) -> str | None:
        return (
            "Quit in the middle of the game?" if self._game and self._game.view().phase != "closed" else None
        )

    def _say_goodbye(self) -> None:
        """The standings stay in the terminal, unless a plain game has just printed them."""
        view = self._game and self._game.view()
        if view and view.round and (self._console.full_screen or view.phase != "closed"):
            from blackjack.console.reports import summary

            self._console.terminal.write()
            self._console.terminal.print(summary(view))
