"""The one judge of a decision. The coach, the review and the drills all ask it, so they cannot disagree."""

from contextlib import suppress
from typing import Final, Literal, NamedTuple, get_args

from blackjack.counting.loading import check_system, load_system
from blackjack.counting.systems import System
from blackjack.engine import Act, Insure, Refused, Rules, View
from blackjack.odds.chart.cells import Cells
from blackjack.odds.insurance import insurance_value, insured_chance
from blackjack.odds.position import position_in
from blackjack.strategies.bots import Bot, ChartBot, CounterBot, PerfectBot

StandardName = Literal["chart", "count", "perfect"]
STANDARDS: Final[tuple[StandardName, ...]] = get_args(StandardName)
_LEAST_COST: Final = 0.5  # in cents: less would show as 0.00


class Judgement(NamedTuple):
    """`cost_cents` is what the choice gives away on average, against the standard's. Never below 0."""

    right: bool
    cost_cents: float = 0.0


class Standard(NamedTuple):
    """The play that someone is held to."""

    name: StandardName = "chart"
    system: System | None = None  # for the count
    source: str = ""  # the system's name or path

    def __str__(self) -> str:
        """As `load_standard` reads it."""
        return f"counter:{self.source}" if self.system else self.name

    def check(self, rules: Rules) -> None:
        """Refuses a system with plays that could never be made under these rules."""
        if self.system:
            check_system(rules, self.system)

    def choice(self, view: View, cells: Cells | None = None) -> str:
        """An action, "insure" or "decline". `cells` saves working the table's chart out."""
        assert view.turn is not None
        bot, seat = self._bot(cells), view.turn.seat
        return (
            bot.act(view, seat) if view.phase == "play" else choice_of(Insure(seat, bot.insure(view, seat)))
        )

    def is_strict(self, view: View) -> bool:
        """A counter knows the count and not the unseen cards, so a play that they happen to favour is still
        a departure. Past the first pass of rotation a count has nothing to say."""
        return self.system is not None and (view.phase != "play" or position_in(view).first_pass)

    def judge(self, view: View, chose: str, cells: Cells | None = None) -> Judgement:
        if chose == (standard := self.choice(view, cells)):
            return Judgement(True)
        gains = gains_in(view)
        if (cost := gains[standard] - gains[chose]) >= _LEAST_COST:
            return Judgement(False, cost)
        return Judgement(not self.is_strict(view))

    def _bot(self, cells: Cells | None) -> Bot:
        if self.system:
            return CounterBot(self.system, cells)
        return PerfectBot() if self.name == "perfect" else ChartBot(cells)


CHART: Final = Standard()


def counting_with(system: str) -> Standard:
    return Standard("count", load_system(system), system)


def load_standard(kind: str) -> Standard:
    """From the kind of bot that plays by it. Other kinds are held to the chart."""
    word, _, system = kind.partition(":")
    if word == "counter":
        return counting_with(system or "hi-lo")
    return Standard("perfect") if kind in ("perfect", "rival") else CHART


def standard_or_chart(kind: str) -> Standard:
    """For where a system's file may have gone, and that is told elsewhere."""
    with suppress(Refused):
        return load_standard(kind)
    return CHART


def choice_of(command: Act | Insure) -> str:
    return command.action if isinstance(command, Act) else "insure" if command.take else "decline"


def gains_in(view: View) -> dict[str, float]:
    """What each choice gains on average, in cents, by every card seen."""
    assert view.turn is not None
    bet = view.seats[view.turn.seat].hands[view.turn.hand].bet_cents
    if view.phase == "insurance":
        return {"insure": bet * insurance_value(insured_chance(view)), "decline": 0}
    from blackjack.odds.decision import action_values  # loads Numba

    return {action: bet * value for action, value in action_values(position_in(view)).items()}
