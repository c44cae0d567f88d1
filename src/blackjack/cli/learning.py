"""The commands that teach: the review of a game, and the drills."""

import sys
from typing import TYPE_CHECKING, Annotated, Final

import msgspec
from typer import Argument, Option

from blackjack.cli import options
from blackjack.cli.consoles import Console, progress_bar, warn
from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.loading import check_system, load_system
from blackjack.engine import Refused
from blackjack.engine.errors import quoted
from blackjack.engine.players import check_name
from blackjack.flows.steps import Flow
from blackjack.history.analysis.review import PlayerReview, Reviewer
from blackjack.history.folder import LogFolder
from blackjack.history.reading import LogReader
from blackjack.history.records import Header
from blackjack.strategies.judging import STANDARDS, Standard, StandardName, counting_with
from blackjack.text.wording import game_words

if TYPE_CHECKING:
    from blackjack.flows.drills.pupil import Pupil

_DRILLS: Final = ("strategy", "mistakes", "count", "countdown", "deviations", "bets", "casino", "progress")
_MODES: Final = ("cards", "rounds", "tray")


def review(
    game: options.GameName = None,
    standard: Annotated[
        str | None,
        Option(metavar="NAME", help="Grade against chart, count or perfect, not what each player played by."),
    ] = None,
    system: Annotated[
        str | None, Option(metavar="NAME", help="Grade against this count. By default the game's, or hi-lo.")
    ] = None,
    player: Annotated[str | None, Option(metavar="NAME", help="Only this player.")] = None,
    every: Annotated[bool, Option("--all", help="List every bet and decision, with the count.")] = False,
    log_dir: options.LogDir = None,
    json: options.Json = False,
    plain: options.Plain = False,
    words: options.Words = False,
    ascii_only: options.Ascii = False,
) -> None:
    """Show what each mistake in a game cost, and what was luck."""
    name = options.one_of(standard, STANDARDS, "standard") if standard else "count" if system else None
    if system and name != "count":
        raise Refused("malformed", f"--system is for --standard count, and would do nothing with {name}.")
    logs = LogFolder(log_dir)
    path = logs.find(game)
    with progress_bar("Reviewing") as progress:
        reader = LogReader(path, progress)
        chosen = name and _standard(name, system, reader.header)
        if chosen and system:
            chosen.check(reader.header.rules)
        players = Reviewer(chosen).review(reader, only=player and player.strip())
    logs.notices += filter(None, [reader.notice])
    warn(logs)
    if not players:
        raise reader.damage or Refused(
            "bad_name", f"Nobody{f' called {quoted(player)}' * bool(player)} played in that game."
        )
    if json:
        usual = min(players, key=lambda each: each.is_bot).standard.name
        options.print_json({"game": path.stem, "standard": usual, "players": list(map(_as_json, players))})
    elif every:
        from blackjack.reports.review import decisions_page, review_figures

        console = Console(True, words, ascii_only)
        for page in (*map(review_figures, players), decisions_page(players, console.style.cards)):
            console.terminal.print(page)
    else:
        title = f"Review of {game_words(logs.numbers().get(path), reader.header.time)}"
        _show_review(Console(plain, words, ascii_only), players, title)
    if reader.damage:
        raise reader.damage


def _standard(name: StandardName, system: str | None, header: Header) -> Standard:
    return (
        counting_with(system or str(header.aids.get("count") or "hi-lo"))
        if name == "count"
        else Standard(name)
    )


def _show_review(console: Console, players: list[PlayerReview], title: str) -> None:
    from blackjack.flows.review import review as review_flow
    from blackjack.reports.review import mistakes_page

    if not console.run(review_flow(console.style, players, title)) and not sys.stdin.isatty():
        # Nobody was there to try the mistakes again, so the answers are simply given.
        console.terminal.print(mistakes_page(players, console.style.cards))


def _as_json(player: PlayerReview) -> dict[str, object]:
    return {
        "name": player.name,
        "standard": player.standard.name,
        "system": player.standard.system and player.standard.system.name,
        "net_cents": player.net_cents,
        **dict(zip(("game_cents", "mistakes_cents", "luck_cents"), player.parts, strict=True)),
        "luck_chance": player.luck_chance(),
        "accuracy": player.accuracy,
        "rounds": len(player.rounds),
        "decisions": msgspec.to_builtins(player.decisions),
        "bets": [
            {
                "round": number,
                **msgspec.structs.asdict(bet),
                "bet": bet.bet._asdict(),
                "planned": bet.planned._asdict(),
                "cost_cents": bet.cost_cents,
            }
            for number, bet in player.bets
        ],
    }


def train(
    drill: Annotated[str, Argument(metavar="DRILL", help=f"One of {', '.join(_DRILLS)}.")] = "strategy",
    player: Annotated[str | None, Option(metavar="NAME", help="Whose progress it is.")] = None,
    hands: Annotated[str, Option(metavar="KIND", help="strategy: all, hard, soft or pairs.")] = "all",
    system: Annotated[
        str | None,
        Option(metavar="NAME", help="The count: a name or a file. By default the plan's, or hi-lo."),
    ] = None,
    mode: Annotated[str, Option(metavar="NAME", help="count: cards, rounds or tray.")] = "cards",
    speed: Annotated[float, Option(metavar="N", help="count, casino: cards a second, 0.1 to 20.")] = 1.5,
    cards: Annotated[
        int, Option(min=1, max=416, metavar="N", help="count: cards before each question.")
    ] = 15,
    pairs: Annotated[bool, Option("--pairs", help="countdown: two cards at a time.")] = False,
    top: Annotated[int | None, Option(min=1, metavar="N", help="deviations: the N most valuable.")] = None,
    shoes: Annotated[int | None, Option(min=1, max=100, metavar="N", help="casino: how many shoes.")] = None,
    questions: Annotated[int | None, Option(min=1, metavar="N", help="Stop after so many.")] = None,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    decks: options.Decks = None,
    seed: options.Seed = None,
    log_dir: options.LogDir = None,
    plain: options.Plain = False,
    words: options.Words = False,
    ascii_only: options.Ascii = False,
) -> None:
    """Drill strategy, your own mistakes, counting, index plays or bets, or take the casino test."""
    drill, mode = options.one_of(drill, _DRILLS, "drill"), options.one_of(mode, _MODES, "mode")
    kind = options.one_of(hands, ("all", "hard", "soft", "pairs"), "kind of hand")
    if not 0.1 <= speed <= 20:
        raise Refused("malformed", f"--speed is from 0.1 to 20 cards a second, not {speed:g}.")
    for given, name, its in (
        (pairs, "--pairs", "countdown"),
        (shoes, "--shoes", "casino"),
        (top, "--top", "deviations"),
    ):
        if given and drill != its:
            raise Refused("malformed", f"{name} is for `train {its}`, and would do nothing with {drill}.")
    if questions and drill == "casino":
        raise Refused(
            "malformed", "The casino test goes by whole shoes. Use --shoes in place of --questions."
        )

    from blackjack.flows.drills import counting
    from blackjack.flows.drills.bets import bets
    from blackjack.flows.drills.countdown import countdown
    from blackjack.flows.drills.pupil import Pupil, usual_player
    from blackjack.flows.planned_bets import at_table
    from blackjack.reports.progress import trend_page
    from blackjack.training.kept_plans import kept_plan
    from blackjack.training.progress import Progress

    console, logs = Console(plain, words, ascii_only), LogFolder(log_dir)
    progress = Progress(check_name(player) if player is not None else usual_player(logs))
    plan = kept_plan(progress.name) if drill not in ("mistakes", "progress") else None
    rules = options.chosen_rules(preset, rules_file, changes, plan.rules if plan else None, decks=decks)
    system = system or (plan.system if plan else "hi-lo")
    check_system(rules, counted := load_system(system))
    if plan and drill in ("bets", "casino"):
        plan = at_table(progress.name, plan, rules)
        if counted != (own := load_system(plan.system)):
            raise Refused(
                "malformed", f"{progress.name}'s plan is for {own.name}. Leave --system out, or plan anew."
            )
    if kind == "pairs" and not rules.max_splits:
        raise Refused("bad_rules", "These rules have no splitting, so pairs are played by their totals.")

    pupil = Pupil(progress, console.style, rules, questions, seed)
    if drill == "casino":
        return _casino(console, pupil, 1 / speed, plan, system, shoes)

    def flow() -> Flow[None]:
        yield pupil.offer()
        if drill == "count":
            yield from {
                "cards": counting.single_cards(pupil, counted, cards, 1 / speed),
                "rounds": counting.whole_rounds(pupil, counted, 1 / speed),
                "tray": counting.true_counts(pupil, counted),
            }[mode]
        elif drill == "countdown":
            yield from countdown(pupil, counted, 1 + pairs)
        elif drill == "bets":
            yield from bets(pupil, plan, system)
        elif drill == "mistakes":
            yield from on_hands.mistakes(pupil, logs)
        elif drill == "deviations":
            yield from deviations(pupil, counted, top)
        else:
            yield from on_hands.strategy(pupil, on_hands.KINDS if kind == "all" else (kind,))

    if drill not in ("count", "countdown", "bets", "progress"):
        from blackjack.flows.drills import hands as on_hands  # these load Numba
        from blackjack.flows.drills.deviations import deviations
    if drill != "progress":
        console.run(flow())
    if pupil.asked or drill == "progress":
        console.terminal.write(f"\n{pupil.right} of {pupil.asked} right.\n" * bool(pupil.asked), end="")
        console.terminal.print(trend_page(progress), f"{progress.name}'s progress")
    return None


def _casino(
    console: Console, pupil: "Pupil", seconds: float, plan: BetPlan | None, system: str, shoes: int | None
) -> None:
    """The result stays in the terminal, and a test that was cut short has one too."""
    from blackjack.flows.drills.casino import CasinoTest

    test = CasinoTest(pupil, seconds)
    console.run(test.run(plan, system, shoes))
    if test.result and console.full_screen:
        console.terminal.print(test.result.body, test.result.title)
    console.run_in_lines(test.mark())
