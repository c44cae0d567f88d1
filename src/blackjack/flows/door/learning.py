"""The menu of lessons and drills."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Final

from rich.console import RenderableType
from rich.text import Text

from blackjack.counting.loading import load_system
from blackjack.counting.systems import System
from blackjack.engine import Refused
from blackjack.engine.players import check_name
from blackjack.flows.door.choices import Choices
from blackjack.flows.drills import counting
from blackjack.flows.drills.bets import bets
from blackjack.flows.drills.countdown import countdown
from blackjack.flows.drills.pupil import Pupil, usual_player
from blackjack.flows.menus import Part, menu, numbered, pick, show_page
from blackjack.flows.planned_bets import judge_of
from blackjack.flows.steps import (
    Flow,
    Fresh,
    Leaving,
    Option,
    Page,
    Question,
    ask,
    choose,
    confirm,
    default,
    work,
    work_through,
)
from blackjack.history.analysis.regulars import regulars
from blackjack.reports.progress import trend_page
from blackjack.settings import load_settings
from blackjack.text.drills import TITLES
from blackjack.training.kept_plans import keep_plan, kept_plan, people_with_plans, readable_plan
from blackjack.training.progress import Progress

_LESSONS: Final = Option("f", "first", "First lessons", about="the game from the start, in five minutes")
RULES_OF_THUMB: Final = Option(
    "r", "thumb", "Rules of thumb", about="a few rules that save most of the money"
)
_STRATEGY: Final = Option("s", "strategy", TITLES["strategy"], about="hands, until the best play is a habit")
_MISTAKES: Final = Option(
    "m", "mistakes", TITLES["mistakes"], about="the hands that went wrong in real games"
)
_CARDS: Final = Option("c", "count", TITLES["count"], about="keep a running count as single cards go by")
_COUNTDOWN: Final = Option(
    "k", "countdown", TITLES["countdown"], about="against the clock, singly or in pairs"
)
_ROUNDS: Final = Option("d", "dealt", TITLES["rounds"], about="keep it through whole rounds")
_TRAY: Final = Option("t", "true", TITLES["tray"], about="convert it, going by the discard tray")
_INDEXES: Final = Option("i", "indexes", TITLES["deviations"], about="where the count changes the best play")
_BETS: Final = Option("e", "bets", TITLES["bets"], about="your plan's bet, from a count and a tray")
_CASINO: Final = Option(
    "x", "casino", "The casino test", about="whole shoes, and what your errors cost an hour"
)
_PLAN: Final = Option("y", "plan", "Your plan", about="see it, lay its table, or forget it")
_PROGRESS: Final = Option("p", "progress", "Progress", about="how your answers are coming on")


def learning_menu(choices: Choices) -> Flow[None]:
    def parts() -> dict[Option, Part]:
        if plan := readable_plan(_player(choices)):
            choices.suggest_rules(plan.rules)
        another = Option("a", "another", "Another player", about=f"now {_player(choices)}")
        return {
            _LESSONS: partial(first_lessons, choices),
            RULES_OF_THUMB: partial(rules_of_thumb, choices),
            **{option: partial(_drill, choices, run) for option, run in drills.items()},
            _PLAN: partial(_plan, choices),
            _PROGRESS: partial(_progress, choices),
            another: partial(_pick_player, choices),
            **choices.rules_entry(),
        }

    seconds = 1 / counting.USUAL_SPEED
    drills: dict[Option, Callable[[Pupil], Flow[None]]] = {
        _STRATEGY: _strategy,
        _MISTAKES: partial(_mistakes, choices),
        _CARDS: lambda pupil: counting.single_cards(pupil, _system(pupil), counting.USUAL_CARDS, seconds),
        _COUNTDOWN: _countdown,
        _ROUNDS: lambda pupil: counting.whole_rounds(pupil, _system(pupil), seconds),
        _TRAY: lambda pupil: counting.true_counts(pupil, _system(pupil)),
        _INDEXES: _deviations,
        _BETS: _bets,
        _CASINO: partial(_casino, seconds),
    }
    return menu("Learn and practise", parts)


def first_lessons(choices: Choices) -> Flow[None]:
    from blackjack.flows.lessons import lessons

    return lessons(choices.style, choices.rules)


def rules_of_thumb(choices: Choices) -> Flow[None]:
    def build() -> RenderableType:
        from blackjack.reports.rules_of_thumb import rules_of_thumb_page

        return rules_of_thumb_page(choices.rules)

    return show_page(choices.style, "Rules of thumb", build)


def _player(choices: Choices) -> str:
    choices.player = choices.player or usual_player(choices.logs)
    return choices.player


def _pick_player(choices: Choices) -> Flow[None]:
    known = yield from work_through(partial(regulars, choices.logs), "Reading the logs…")
    names = list(
        dict.fromkeys([_player(choices), *people_with_plans(), *(each.name for each in known.values())])
    )[:10]
    people = {numbered(place, name): name for place, name in enumerate(names)}
    name = yield from pick("Who is practising?", people | {Option("n", "new", "Someone new"): ""}, names[0])
    back = default("", "Back")
    question = Question("Your name?", default=back, entry="text", way_out=back)
    choices.player = name or (yield from ask(question, lambda typed: typed and check_name(typed))) or names[0]


def _drill(choices: Choices, run: Callable[[Pupil], Flow[None]]) -> Flow[str | None]:
    pupil = Pupil(Progress(_player(choices)), choices.style, choices.rules)
    yield pupil.offer()
    with suppress(Leaving):
        yield from run(pupil)
    return pupil.score_words() if pupil.asked else None


def _system_name(pupil: Pupil) -> str:
    """The one in the player's plan, or else the one that is kept at the table."""
    if plan := kept_plan(pupil.progress.name):
        return plan.system
    return ((setup := load_settings().setup) and setup.aids.count) or "hi-lo"


def _system(pupil: Pupil) -> System:
    return load_system(_system_name(pupil))


def _bets(pupil: Pupil) -> Flow[None]:
    return bets(pupil, kept_plan(pupil.progress.name), _system_name(pupil))


def _casino(seconds: float, pupil: Pupil) -> Flow[None]:
    yield from _load_odds()
    from blackjack.flows.drills.casino import CasinoTest

    yield from CasinoTest(pupil, seconds).run(kept_plan(pupil.progress.name), _system_name(pupil))


def _plan(choices: Choices) -> Flow[str | None]:
    if not (plan := kept_plan(name := _player(choices))):
        return f"{name} has no plan yet. Make one at the front door, or with `blackjack plan --player NAME`."
    try:
        judge = yield from judge_of(plan)
    except Refused as refusal:  # its system's file may have gone, and it can still be forgotten
        yield Page(f"{name}'s plan", Text(refusal.message))
    else:
        from blackjack.reports.casino import plan_page

        yield Page(f"{name}'s plan", plan_page(judge))
    back, forget = default("back", "Back"), Option("f", "forget", "Forget it")
    rules = Option("u", "use", "Use its table")
    chosen = yield from choose(Question("What next?", (rules, forget), back, subject="plan", way_out=back))
    if chosen is rules:
        choices.lay_table(name, plan)
        return "The next game that you set up has the plan's rules, count and other players."
    if chosen is forget and (yield from confirm(f"Forget {name}'s plan?", False, subject="forget")):
        keep_plan(name, None)
        return f"{name} has no plan now, so bets are not graded."
    return None


def _countdown(pupil: Pupil) -> Flow[None]:
    ways = {Option("s", "singly", "Singly"): 1, Option("p", "pairs", "In pairs"): 2}
    if at_once := (yield from pick(TITLES["countdown"], ways, 0)):
        yield Fresh()
        yield pupil.offer()
        yield from countdown(pupil, _system(pupil), at_once)


def _load_odds() -> Flow[None]:
    """The drills on hands load Numba, which must not hold the screen still."""
    yield from work(partial(import_module, "blackjack.flows.drills.hands"), "Loading the odds…")


def _strategy(pupil: Pupil) -> Flow[None]:
    yield from _load_odds()
    from blackjack.flows.drills.hands import strategy

    yield from strategy(pupil)


def _mistakes(choices: Choices, pupil: Pupil) -> Flow[None]:
    yield from _load_odds()
    from blackjack.flows.drills.hands import mistakes

    yield from mistakes(pupil, choices.logs)


def _deviations(pupil: Pupil) -> Flow[None]:
    yield from _load_odds()
    from blackjack.flows.drills.deviations import deviations

    yield from deviations(pupil, _system(pupil))


def _progress(choices: Choices) -> Flow[None]:
    progress = Progress(_player(choices))
    return show_page(choices.style, f"{progress.name}'s progress", partial(trend_page, progress))
