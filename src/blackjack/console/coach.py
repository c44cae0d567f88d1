"""Advice in money and in a sentence. It teaches the chart, and says when the cards seen know better."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from blackjack.console.steps import Say
from blackjack.console.wording import average, signed
from blackjack.engine import Act, Action, Insure, View
from blackjack.history.review import choice_of, gains_in
from blackjack.odds.decision import Analysis, analyse
from blackjack.odds.insurance import insured_chance
from blackjack.odds.position import position_in
from blackjack.strategies.standards import by_chart

DOING: Final = {
    "hit": "hitting",
    "stand": "standing",
    "double": "doubling",
    "split": "splitting",
    "surrender": "surrendering",
    "insure": "insuring",
    "decline": "declining",
}
_RARELY, _OFTEN = 0.3, 0.35  # the dealer's chance to bust


class Verdict(NamedTuple):
    """A decision's choices with what each gains on average, in cents, and the one that the chart makes."""

    cents: Mapping[str, float]
    chart: str
    analysis: Analysis | None  # None for insurance

    @property
    def best(self) -> str:
        """The chart's choice, unless another is better by enough to show."""
        best = max(self.cents, key=self.cents.__getitem__)
        return best if round(self.cents[best]) > round(self.cents[self.chart]) else self.chart


def verdict_on(view: View) -> Verdict:
    if view.phase == "insurance":
        return Verdict(gains_in(view), "decline", None)
    return Verdict(gains_in(view), by_chart(position := position_in(view)), analyse(position))


def advice(view: View) -> tuple[Say, ...]:
    verdict = verdict_on(view)
    if verdict.best == verdict.chart:
        sentence = f"{verdict.chart.capitalize()}. {reason(view, verdict, verdict.chart)}"
    else:
        rough = verdict.analysis and {verdict.best, verdict.chart} & verdict.analysis.estimates.keys()
        gain = "≈" * bool(rough) + average(verdict.cents[verdict.best] - verdict.cents[verdict.chart])
        better = f"{DOING[verdict.best]} is {gain} better on average"
        sentence = f"The chart says {verdict.chart}, but with the cards seen {better}."
    return (Say(sentence, "notice"), *([Say(values_line(verdict), "faint")] if verdict.analysis else []))


def values_line(verdict: Verdict) -> str:
    estimates: Mapping[Action, str] = verdict.analysis.estimates if verdict.analysis else {}
    ranked = sorted(verdict.cents.items(), key=lambda each: -each[1])
    return " · ".join(f"{choice} {'≈' * (choice in estimates)}{signed(cents)}" for choice, cents in ranked)


def reason(view: View, verdict: Verdict, right: str, other: str | None = None) -> str:
    """Why `right` beats `other`, by default the next best."""
    cents, found = verdict.cents, verdict.analysis
    if found is None:
        odds = f"the dealer has blackjack {insured_chance(view):.1%} of the time, and it needs 33.3%"
        return f"Insuring {_verb(cents['insure'])} {average(cents['insure'])} on average; {odds}."
    other = other or max(cents.keys() - {right}, key=cents.__getitem__)

    def amount(choice: str) -> str:
        return "≈" * (choice in found.estimates) + average(cents[choice])

    verb = "" if _verb(cents[right]) == _verb(cents[other]) else f"{_verb(cents[right])} "
    figures = f"{DOING[other].capitalize()} {_verb(cents[other])} {amount(other)} on average"
    return f"{figures} and {DOING[right]} {verb}{amount(right)}; {_chances(found, right, other)}."


def objection(view: View, command: Act | Insure) -> str | None:
    """What a choice gives away, if it is neither the chart's nor better than the chart's."""
    verdict, choice = verdict_on(view), choice_of(command)
    if choice not in verdict.cents or (cost := verdict.cents[verdict.chart] - verdict.cents[choice]) < 0.5:
        return None
    why = reason(view, verdict, verdict.chart, choice)
    return f"The chart says {verdict.chart}, which is {average(cost)} better. {why}"


def _verb(cents: float) -> str:
    return "wins" if cents > 0 else "loses"


def _chances(found: Analysis, right: str, other: str) -> str:
    dealer = found.dealer_endings["bust"]
    if not found.bust_chance and {right, other} == {"hit", "stand"}:
        return "one more card cannot bust you"
    if (
        right in ("stand", "surrender")
        and other in ("hit", "double")
        and found.bust_chance
        and dealer < _OFTEN
    ):
        return f"one more card busts you {found.bust_chance:.0%} of the time"
    if right == "hit" and other == "double":
        return "hitting leaves you free to draw again"
    if dealer == 0:
        return "the dealer cannot bust"
    return f"the dealer busts {'only ' * (dealer < _RARELY and right != 'stand')}{dealer:.0%} of the time"
