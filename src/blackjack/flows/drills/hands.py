"""The drills on how to play a hand: strategy, and the player's own mistakes."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.drills.asking import Posed, drill
from blackjack.flows.drills.pupil import Pupil
from blackjack.flows.review import count_lead, explain
from blackjack.flows.steps import Flow, confirm, work
from blackjack.history.analysis.review import Mistake, Reviewer
from blackjack.history.folder import LogFolder
from blackjack.odds.chart.building import chart_for
from blackjack.odds.chart.cells import cards_that_count, column_of, pick, rows_of
from blackjack.odds.decision import analyse, estimates_in
from blackjack.odds.position import position_in
from blackjack.strategies.judging import CHART
from blackjack.text.coach import Verdict, reason, verdict_on
from blackjack.text.lines import Say
from blackjack.training import questions
from blackjack.training.practice import bet_cents
from blackjack.training.progress import Progress
from blackjack.training.questions import Cell

KINDS: Final = ("hard", "soft", "pairs")
_GAMES_READ: Final = 30
_LEAST_WEIGHT: Final = 0.01  # in bets, for a departure that happened to cost nothing

_Mistakes = dict[str, tuple[list[Mistake], float]]
"""By cell, with all that each has cost, in bets."""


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

        def why(other: str | None) -> str:
            return f"with {cell.row} against {cell.column.label}, {right}. {reason(verdict(other), other)}"

        def verdict(other: str | None) -> Verdict:
            if other:
                return verdict_on(view)
            # A right answer gets the chart's own values, which are at hand. Only the chances are wanted.
            gains, position = chart.gains(cell.row, cell.column.label), position_in(view)
            found = analyse(position._replace(legal=("stand",)))._replace(estimates=estimates_in(position))
            return Verdict(
                view,
                {key: bet_cents(pupil.rules) * gain for key, gain in gains.items()},
                right,
                found,
            )

        return Posed(view, right, why, standard=CHART)

    yield from drill(pupil, "strategy", (yield from work(prepare, "Working out the chart…")), posed)


def mistakes(pupil: Pupil, logs: LogFolder) -> Flow[None]:
    found = yield from work(partial(_own_mistakes, pupil.progress.name, logs), "Reading your games…")
    for notice in logs.notices:
        yield Say(notice, "bad")
    if not found:
        yield Say(f"There are no mistakes by {pupil.progress.name} in the logs yet.", "notice")
        if (yield from confirm("Drill the strategy chart instead?", True)):
            yield from strategy(pupil)
        return
    yield from _drill_mistakes(pupil, found)


def practise(style: ConsoleStyle, name: str, wrong: Sequence[Mistake]) -> Flow[str]:
    """As many questions as there are kinds of mistake."""
    found = _by_cell(wrong)
    pupil = Pupil(Progress(name), style, wrong[0].view.rules, questions=len(found))
    pupil.waits = True
    yield from _drill_mistakes(pupil, found)
    return pupil.score_words()


def _drill_mistakes(pupil: Pupil, found: _Mistakes) -> Flow[None]:
    def posed(cases: list[Mistake]) -> Posed:
        mistake = pupil.chance.choice(cases)
        right = mistake.decision.standard
        return Posed(
            mistake.view,
            right,
            lambda other: explain(mistake, other or right),
            count_lead(mistake),
            mistake.standard,
            mistake.shown,
        )

    yield from drill(pupil, "mistakes", found, posed)


def _own_mistakes(name: str, logs: LogFolder) -> _Mistakes:
    wrong: list[Mistake] = []
    logs.read(
        logs.latest_first()[:_GAMES_READ],
        lambda reader: wrong.extend(
            each for player in Reviewer().review(reader, only=name) for each in player.wrong
        ),
    )
    return _by_cell(wrong)


def _by_cell(wrong: Sequence[Mistake]) -> _Mistakes:
    found: dict[str, list[Mistake]] = {}
    for mistake in wrong:
        cell, view = "insurance", mistake.view
        if view.phase == "play":
            position = position_in(view)
            cards = cards_that_count(view.rules, len(position.hand))
            cell = f"{rows_of(*position.total, view.legal, cards)[0]} vs {column_of(position)}"
        found.setdefault(f"{cell}: mistake, {mistake.decision.standard}", []).append(mistake)
    return {
        key: (cases, sum(max(each.cost_cents / each.bet_cents, _LEAST_WEIGHT) for each, *_ in cases))
        for key, cases in found.items()
    }
