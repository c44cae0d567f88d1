"""The marks of a casino test: what was right, what each error cost, and which skill was at fault."""

from collections.abc import Callable, Sequence
from functools import partial
from math import floor
from typing import Final, Literal, NamedTuple, get_args

from blackjack.counting.bet_grades import BetJudge, GradedBet
from blackjack.counting.bets import Wager
from blackjack.counting.indexes import CountedChart, indexes_for
from blackjack.counting.systems import System
from blackjack.engine import View
from blackjack.engine.cards import DECK, VALUE
from blackjack.odds.chart.building import chart_for
from blackjack.odds.position import position_in
from blackjack.strategies.actions import by_chart
from blackjack.strategies.judging import CHART, Standard
from blackjack.training.eye import fair_counts, is_fair

Skill = Literal["play", "indexes", "running count", "true count", "bets"]
SKILLS: Final[tuple[Skill, ...]] = get_args(Skill)
_NEAR: Final = 3  # a hand is one for an index if its play changes within so many points of the count


class Played(NamedTuple):
    view: View
    chose: str
    right: str


class Answer(NamedTuple):
    """A bet or a play. `fits` says whether it would have been right at another count."""

    skill: Skill
    shoe: int
    round: int  # of the whole test, from 0
    unseen: Sequence[int]
    what: GradedBet | Played
    right: bool
    cost_cents: float
    fits: Callable[[int], bool]


class Check(NamedTuple):
    """The counts as the player gave them, before a round's bet."""

    shoe: int
    round: int
    drift: float  # of the running count, from the real one
    true: float | None


class Error(NamedTuple):
    answer: Answer
    cause: Skill
    close: bool  # it fits a fair reading of the tray, so it is priced but not marked wrong


class Exam:
    def __init__(self, judge: BetJudge) -> None:
        self.judge, self.shoe = judge, 0
        self.counts: list[int] = []  # at each round's bet
        self.answers: list[Answer] = []
        self.counted: dict[Skill, list[bool]] = {"running count": [], "true count": []}
        self._system, self._decks = judge.system, judge.plan.rules.decks
        self._standard = Standard("count", judge.system)
        self._checks: list[Check] = []

    def check(self, view: View, running: float, true: float | None) -> None:
        """One slip is one error: a count that is kept well from a wrong start is right, and so is a true
        count that follows from the player's own running count."""
        drift = running - self._system.running(view.shoe.unseen)
        before = [each.drift for each in self._checks if each.shoe == self.shoe][-1:]
        self.counted["running count"].append(drift in (0, *before))
        if true is not None:
            left = sum(view.shoe.unseen) / len(DECK)
            self.counted["true count"].append(is_fair(true, self._system, running, left, self._decks))
        self._checks.append(Check(self.shoe, len(self.counts), drift, true))

    def bet(self, view: View, wager: Wager) -> None:
        self.counts.append(count := self._system.count(view.shoe.unseen))
        graded = self.judge.grade(count, wager)
        self._add(
            "bets", view, graded, graded.right, graded.cost_cents, lambda at: self.judge.planned(at) == wager
        )

    def play(self, view: View, chose: str) -> None:
        count, choice_at = self._system.count(view.shoe.unseen), partial(_choice_at, self._system, view)
        judged, right = self._standard.judge(view, chose), self._standard.choice(view)
        nearby = {CHART.choice(view), *map(choice_at, range(count - _NEAR, count + _NEAR + 1))}
        by_index = view.phase == "insurance" or (len(nearby) > 1 and chose in nearby)
        skill: Skill = "indexes" if by_index else "play"
        self._add(skill, view, Played(view, chose, right), *judged, lambda at: choice_at(at) == chose)

    def errors(self) -> list[Error]:
        return [self._trace(each) for each in self.answers if not each.right]

    def marks(self) -> dict[Skill, list[bool]]:
        """A bet or a play that follows from a wrong count is not marked wrong a second time."""
        marks: dict[Skill, list[bool]] = {skill: list(self.counted.get(skill, ())) for skill in SKILLS}
        for each in self.answers:
            marks[each.skill].append(each.right or self._trace(each).cause != each.skill)
        return marks

    def _add(
        self,
        skill: Skill,
        view: View,
        what: GradedBet | Played,
        right: bool,
        cost: float,
        fits: Callable[[int], bool],
    ) -> None:
        self.answers.append(
            Answer(skill, self.shoe, len(self.counts) - 1, view.shoe.unseen, what, right, cost, fits)
        )

    def _trace(self, answer: Answer) -> Error:
        running, left = self._system.running(answer.unseen), sum(answer.unseen) / len(DECK)

        def fits(drift: float) -> bool:
            return any(map(answer.fits, fair_counts(self._system, running + drift, left, self._decks)))

        checks = [each for each in self._checks if each.shoe == answer.shoe]
        before = [each for each in checks if each.round <= answer.round][-1:]
        # The count may have slipped at any time between the two checks.
        around = before + [each for each in checks if each.round > answer.round][:1]
        if any(each.drift and fits(each.drift) for each in around):
            return Error(answer, "running count", False)
        if fits(0):
            return Error(answer, "true count", True)
        said = before[0].true if before and before[0].round == answer.round else None
        if said is not None and answer.skill == "bets" and answer.fits(floor(said)):
            return Error(answer, "true count", False)
        return Error(answer, answer.skill, False)


def _choice_at(system: System, view: View, count: int) -> str:
    indexes = indexes_for(view.rules, system)
    if view.phase == "insurance":
        return "insure" if indexes.insures(VALUE[view.dealer.cards[-1]], count) else "decline"
    return by_chart(position_in(view), CountedChart(chart_for(view.rules), indexes, count))
