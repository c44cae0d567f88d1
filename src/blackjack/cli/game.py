"""The commands that play."""

from contextlib import suppress
from typing import Annotated

from typer import Option

from blackjack.cli import options
from blackjack.cli.consoles import Console, warn
from blackjack.counting.loading import check_system, lasting_name, load_system
from blackjack.engine import Player, Refused, Rules
from blackjack.engine.errors import quoted
from blackjack.engine.money import parse_money
from blackjack.engine.players import check_player
from blackjack.flows.whole_game import WholeGame
from blackjack.game import Game, usual_money
from blackjack.history.folder import LogFolder
from blackjack.history.reading import LogReader, shown_path
from blackjack.settings import COACHES, Setup, with_bots
from blackjack.text.wording import game_words

Players = Annotated[
    list[str] | None,
    Option("--player", metavar="NAME:MONEY", help="Seat a player and skip the set-up. Repeatable."),
]


def play(
    player: Players = None,
    bot: options.Bots = None,
    match: options.MatchRounds = None,
    chips: options.MatchChips = None,
    coach: options.CoachMode = None,
    count: options.Count = None,
    quiz: options.Quiz = None,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    decks: options.Decks = None,
    min_bet: options.MinBet = None,
    seed: options.Seed = None,
    rounds: Annotated[
        int | None, Option(min=1, metavar="N", help="End the game after so many rounds.")
    ] = None,
    log_dir: options.LogDir = None,
    no_log: options.NoLog = False,
    plain: options.Plain = False,
    words: options.Words = False,
    ascii_only: options.Ascii = False,
) -> None:
    """Open the front door, as `blackjack` alone does. Rules or players go straight to a table."""
    if match is not None and rounds:
        raise Refused("malformed", "A match has its own number of rounds. Leave --rounds out.")
    rules = options.chosen_rules(preset, rules_file, changes, decks=decks, min_bet=min_bet)
    contest = options.chosen_match(rules, match, chips)
    setup = with_bots(Setup(rules, read_players(player or [], rules), match=contest), bot or ())
    chosen = any(
        each is not None for each in (player, bot, match, preset, rules_file, changes, decks, min_bet)
    )
    console, aids = Console(plain, words, ascii_only), _aids(coach, count, quiz)
    if chosen and count:
        check_system(rules, load_system(count))
    whole_game = WholeGame(console.style, LogFolder(log_dir), aids, seed, logged=not no_log, rounds=rounds)
    if setup.players:
        whole_game.start(setup)
    console.play(whole_game, whole_game.play(rules, contest) if chosen else None)


def _aids(coach: str | None, count: str | None, quiz: int | None) -> dict[str, object]:
    """The aids that options set, which win over those of a set-up."""
    aids: dict[str, object] = {"coach": options.one_of(coach, COACHES, "coach")} if coach else {}
    return aids | ({"count": lasting_name(count)} if count else {}) | ({"quiz": quiz} if quiz else {})


def resume(
    game: options.GameName = None,
    coach: options.CoachMode = None,
    count: options.Count = None,
    quiz: options.Quiz = None,
    log_dir: options.LogDir = None,
    plain: options.Plain = False,
    words: options.Words = False,
    ascii_only: options.Ascii = False,
) -> None:
    """Go on with an unfinished game, by default the latest."""
    logs, aids = LogFolder(log_dir), _aids(coach, count, quiz)
    going_on = resumed(logs, game)
    assert going_on.log_path is not None
    spoken = not plain and LogReader(going_on.log_path).header.aids.get("cards") == "words"
    console = Console(plain, words or spoken, ascii_only)
    whole_game = WholeGame(console.style, logs, aids)
    whole_game.resume(going_on)
    console.play(whole_game, whole_game.play())


def close(game: options.GameName = None, log_dir: options.LogDir = None) -> None:
    """Put an unfinished game away: open hands stand, and everyone cashes out."""
    from blackjack.reports.standings import summary

    closing = resumed(logs := LogFolder(log_dir), game)
    path = closing.log_path
    assert path is not None
    which = game_words(logs.numbers().get(path), LogReader(path).header.time)
    closing.put_away()
    problem = closing.log.problem
    closing.close_log()
    if problem:
        raise Refused("bad_file", f"{problem} The game is still open.")
    Console().terminal.print(summary(closing.view()), f"Put away: {which}")


def resumed(logs: LogFolder, game: str | None) -> Game:
    path = logs.find(game) if game else logs.latest_unfinished()
    warn(logs)
    if path is None:
        raise Refused("bad_file", f"There is no unfinished game in {shown_path(logs.folder)}.")
    return Game.resume(path, trusted=path.parent == logs.folder)


def read_players(texts: list[str], rules: Rules) -> tuple[Player, ...]:
    players: list[Player] = []
    for text in texts:
        name, colon, money = text.rpartition(":")
        try:
            player = Player(name, parse_money(money)) if colon else Player(text, _money_for(text, rules))
            players.append(check_player(player, (each.name for each in players)))
        except Refused as refusal:
            raise Refused(refusal.code, f"--player {quoted(text)}: {refusal}") from None
    return tuple(players)


def _money_for(name: str, rules: Rules) -> int:
    """The bankroll of their plan, if it is for this table."""
    from blackjack.flows.planned_bets import at_table
    from blackjack.training.kept_plans import kept_plan

    with suppress(Refused):  # the table says why it goes without the plan
        if plan := kept_plan(name):
            return at_table(name, plan, rules).bankroll_cents
    return usual_money(rules)
