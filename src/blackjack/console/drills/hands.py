"""The drills on how to play a hand: strategy, the player's own mistakes, and deviations."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Final, NamedTuple, TypeVar

from msgspec.structs import replace

from blackjack.console.answers import go_on, marked, pose
from blackjack.console.coach import DOING, Verdict, reason
from blackjack.console.drills.pupil import Pupil
from blackjack.console.review import explain
from blackjack.console.steps import Flow, Say, Scene, Work, confirm
from blackjack.console.wording import average, count_text
from blackjack.engine import View
from blackjack.engine.cards import ACE
from blackjack.engine.money import CHIP
from blackjack.history.library import Library
from blackjack.history.review import Decision, Reviewer
from blackjack.odds.cells import column_of, columns, pick, rows_of
from blackjack.odds.chart import chart_for
from blackjack.odds.decision import analyse, estimates_in
from blackjack.odds.insurance import blackjack_chance
from blackjack.odds.position import position_in
from blackjack.strategies.counting import IndexPlay, System
from blackjack.strategies.indexes import CountedChart, Indexes, indexes_for
from blackjack.training import questions
from blackjack.training.progress import now
from blackjack.training.questions import BET, Cell
from blackjack.training.schedule import Schedule

KINDS: Final = ("hard", "soft", "pairs")
_GAMES_READ: Final = 30
_WITHOUT: Final[dict[str, dict[str, object]]] = {"R": {"surrender": "never"}, "D": {"double_on": "never"}}

T = TypeVar("T")


class Posed(NamedTuple):
    view: View
    right: str
    why: Callable[[str | None], str]  # given a wrong choice, or None
    lead: str = ""


def strategy(pupil: Pupil, kinds: Sequence[str] = KINDS) -> Flow[None]:
    def prepare() -> dict[str, tuple[Cell, float]]:
        cells = questions.strategy_cells(pupil.rules, kinds)
        posed(next(iter(cells.values()))[0]).why(None)  # so that the first answer need not wait
        return cells

    def posed(cell: Cell) -> Posed:
        view, chart = (
            questions.deal(pupil.rules, pupil.progress.name, cell, pupil.chance),
            chart_for(pupil.rules),
        )
        right = str(pick(chart[cell.row, cell.column.label], view.legal))

        def why(wrong: str | None) -> str:
            cents: dict[str, float] = {
                key: BET * CHIP * gain for key, gain in chart.gains(cell.row, cell.column.label).items()
            }
            position = position_in(view)
            # The chart has the values already. Only the chances are wanted, and which values are estimates.
            found = analyse(position._replace(legal=("stand",)))._replace(estimates=estimates_in(position))
            verdict = Verdict(cents, right, found)
            return (
                f"with {cell.row} against {cell.column.label}, {right}. {reason(view, verdict, right, wrong)}"
            )

        return Posed(view, right, why)

    yield from _drill(pupil, "strategy", (yield Work(prepare, "Working out the chart…")), posed)


def mistakes(pupil: Pupil, library: Library) -> Flow[None]:
    found = yield Work(partial(_own_mistakes, pupil.progress.name, library), "Reading your games…")
    for notice in library.notices:
        yield Say(notice, "bad")
    if not found:
        yield Say(f"There are no mistakes by {pupil.progress.name} in the logs yet.", "notice")
        if (yield from confirm("Drill the strategy chart instead?", True)):
            yield from strategy(pupil)
        return

    def posed(cases: list[tuple[Decision, View]]) -> Posed:
        decision, view = pupil.chance.choice(cases)
        return Posed(
            view, decision.standard, lambda wrong: explain(view, decision.standard, wrong or decision.chose)
        )

    yield from _drill(pupil, "mistakes", found, posed)


def _own_mistakes(name: str, library: Library) -> dict[str, tuple[list[tuple[Decision, View]], float]]:
    """By cell, with all that each has cost, in bets."""
    found: dict[str, list[tuple[Decision, View]]] = {}
    wrong: list[tuple[Decision, View]] = []
    library.read(
        library.latest_first()[:_GAMES_READ],
        lambda reader: wrong.extend(
            each for player in Reviewer().review(reader, only=name) for each in player.wrong
        ),
    )
    for decision, view in wrong:
        cell = "insurance"
        if view.phase == "play":
            position = position_in(view)
            cell = f"{rows_of(*position.total, view.legal)[0]} vs {column_of(position)}"
        found.setdefault(f"{cell}: mistake, {decision.standard}", []).append((decision, view))
    return {
        key: (cases, sum(each.cost_cents / each.bet_cents for each, _ in cases))
        for key, cases in found.items()
    }


def deviations(pupil: Pupil, system: System) -> Flow[None]:
    indexes = indexes_for(pupil.rules, system)

    def prepare() -> dict[str, tuple[IndexPlay | None, float]]:
        plays: dict[str, tuple[IndexPlay | None, float]] = {}
        for key, (play, worth) in questions.plays_to_learn(pupil.rules, indexes).items():
            plays[f"{key}, {system.name}"] = play, worth
        if pupil.rules.insurance != "never" and indexes.insurance is not None:
            worth = 2 * max((worth for _, worth in plays.values()), default=1)
            plays[f"insurance: at {indexes.insurance}, {system.name}"] = None, worth
        return plays

    if plays := (yield Work(prepare, "Working out the indexes…")):
        yield from _drill(pupil, "deviations", plays, partial(_at_a_count, pupil, system, indexes))
    else:
        yield Say(f"{system.name} has no index plays for these rules.", "notice")


def _at_a_count(pupil: Pupil, system: System, indexes: Indexes, play: IndexPlay | None) -> Posed:
    """The count is one of the two nearest on either side of the index."""
    rules, name = pupil.rules, pupil.progress.name
    edge = (indexes.insurance or 0) if play is None else play.edge
    count = edge + pupil.chance.randint(-2, 1)
    index, here = count_text(edge), count_text(count)
    lead = f"{'True' if system.balanced else 'Running'} count {here}. "
    if play is None:
        view = questions.deal(
            rules, name, questions.insurance_cell(rules, pupil.chance), pupil.chance, insurance=True
        )
        chance = blackjack_chance(ACE, indexes.average_shoe(count, (ACE,)))
        why = f"insure from {index} up. At {here} the chance of blackjack is {chance:.2%}; it needs 1 in 3."
        return Posed(view, "insure" if count >= edge else "decline", lambda _: why, lead)
    key, chart = (play.row, play.column), chart_for(rules)
    below, above = (CountedChart(chart, indexes, each)[key] for each in (edge - 1, edge))
    if below[0] == above[0]:  # the play is for when the first choice is not allowed
        rules = replace(rules, **_WITHOUT.get(below[0], {}))
    cell = Cell(play.row, next(column for column in columns(rules) if column.label == play.column))
    view = questions.deal(rules, name, cell, pupil.chance)
    low, high, right = (
        pick(each, view.legal) or "hit" for each in (below, above, CountedChart(chart, indexes, count)[key])
    )
    gains = indexes.gains(*key, count)
    figures = " and ".join(
        f"{DOING[each]} {'wins' if gains[each] > 0 else 'loses'} {average(BET * CHIP * gains[each])}"
        for each in (high, low)
    )
    rule = f"with {play.row} against {play.column}, {high} from {index} up and {low} below"
    why = f"{rule}. At {here}, {figures} on average."
    return Posed(view, right, lambda _: why, lead)


def _drill(
    pupil: Pupil, name: str, pool: Mapping[str, tuple[T, float]], posed: Callable[[T], Posed]
) -> Flow[None]:
    """A right answer brings the next hand at once, with the reason still in sight. A wrong one waits."""
    schedule = Schedule(pupil.progress, name, questions.costs(pool), pupil.chance)
    last: tuple[Say, ...] = ()
    for turn in pupil.turns():
        key = schedule.next(now())
        hand = posed(pool[key][0])
        scene = Scene(hand.view, last if pupil.manner.one_key else (Say(""),), pupil.title(name.capitalize()))
        choice = yield from pose(pupil.manner, scene, turn, hand.lead)
        right = choice == hand.right
        yield (said := marked(right, hand.why(None if right else choice)))
        yield from pupil.score(right, partial(schedule.answered, key, right, now()))
        last = (said,) if right else ()
        if not right:
            yield from go_on(pupil.manner, turn)
