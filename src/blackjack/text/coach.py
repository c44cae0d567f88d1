"""Advice in money and in a sentence. It teaches the player's standard: the chart, or the count they keep."""

from collections.abc import Mapping
from textwrap import wrap
from typing import Final, NamedTuple

from blackjack.engine import Act, Insure, View
from blackjack.engine.cards import VALUE
from blackjack.odds.decision import Analysis, analyse
from blackjack.odds.insurance import insured_chance
from blackjack.odds.position import position_in
from blackjack.strategies.judging import CHART, Standard, choice_of, gains_in
from blackjack.text.lines import Say
from blackjack.text.reasons import because
from blackjack.text.thumbs import sentence, thumb_words
from blackjack.text.wording import average, count_at, count_text, signed, true_count_text
from blackjack.training.hand_rule import rule_for

DOING: Final = {
    "hit": "hitting",
    "stand": "standing",
    "double": "doubling",
    "split": "splitting",
    "surrender": "surrendering",
    "insure": "insuring",
    "decline": "declining",
}
_CLOSE_TO_SURRENDER: Final = 0.8  # of what surrender loses
_LINES, _WIDTH = 3, 78  # the room for a hint on a screen of 80x24
_SOURCES: Final = {"list": "Rule of thumb:", "chart": "By the chart,", "exception": "An exception:"}


class Verdict(NamedTuple):
    """A decision's choices with what each gains on average, in cents, and the one that the standard makes."""

    view: View
    cents: Mapping[str, float]
    right: str
    analysis: Analysis | None  # None for insurance
    standard: Standard = CHART

    def amount(self, cents: float, *of: str) -> str:
        rough = bool(self.analysis and self.analysis.estimates.keys() & set(of))
        return "≈" * rough + average(cents)


def verdict_on(view: View, standard: Standard = CHART) -> Verdict:
    found = None if view.phase == "insurance" else analyse(position_in(view))
    return Verdict(view, gains_in(view), standard.choice(view), found, standard)


def advice(view: View, standard: Standard = CHART) -> tuple[Say, ...]:
    """The play, its rule and a reason, and then the figures."""
    verdict = verdict_on(view, standard)
    said = [f"{verdict.right.capitalize()}.", *filter(None, [_rule_words(verdict)]), plain_reason(verdict)]
    figures = _figure_lines(verdict)
    # Where room is short, the worst plays' figures go first, then the line break, and last the reason.
    hints = [
        *((Say(" ".join(said), "notice"), Say(line, "faint")) for line in figures),
        (Say(" ".join([*said, f"({figures[-1]})"]), "notice"),),
        (Say(" ".join(said[:2]), "notice"), Say(figures[-1], "faint")),
    ]
    fitting = (hint for hint in hints if sum(len(wrap(each.text, _WIDTH)) for each in hint) <= _LINES)
    return next(fitting, hints[-1])


def objection(view: View, command: Act | Insure, standard: Standard = CHART) -> str | None:
    """What is wrong with a choice, exactly where the review would find fault with it."""
    choice = choice_of(command)
    if (view.legal and choice not in view.legal) or standard.judge(view, choice).right:
        return None
    verdict = verdict_on(view, standard)
    by = CHART if standard.system and CHART.choice(view) == verdict.right else standard
    return f"The {by.name} says {verdict.right}. {reason(verdict, choice)}"


def reason(verdict: Verdict, other: str | None = None) -> str:
    """Why the right choice is not `other`, by default the best of the rest."""
    other = other or _runner_up(verdict)
    index = _index_words(verdict, other)
    if aside := _this_once(verdict, other):
        return index + aside
    if not verdict.analysis:
        return f"{index}{_insurance_figure(verdict)}; {_because(verdict, other)}."
    why = "" if index else f"; {_because(verdict, other)}"  # an index is the reason
    return f"{index}{_figures(verdict, other)}{why}."


def plain_reason(verdict: Verdict, other: str | None = None) -> str:
    """As `reason`, without what each choice gains."""
    other = other or _runner_up(verdict)
    index = _index_words(verdict, other)
    if aside := _this_once(verdict, other):
        return index + aside
    return index.strip() if index and verdict.analysis else index + sentence(_because(verdict, other))


def _this_once(verdict: Verdict, other: str) -> str:
    """Where the cards seen favour the other choice."""
    cents, right = verdict.cents, verdict.right
    if round(cents[other]) <= round(cents[right]):
        return ""
    gain = verdict.amount(cents[other] - cents[right], right, other)
    aside = f"the cards seen make {DOING[other]} {gain} better"
    if verdict.standard.is_strict(verdict.view):
        return f"This once {aside}, which a count cannot tell."
    return f"That is the chart's play, though this once {aside}."


def _rule_words(verdict: Verdict) -> str:
    """Nothing where the play is not the chart's: at a count's index, or past the first pass of rotation."""
    view = verdict.view
    if not verdict.analysis:
        never = verdict.right == "decline" and not verdict.standard.system
        return "Rule of thumb: never take insurance." * never
    found = rule_for(position_in(view))
    if not found or found.thumb.action != verdict.right:
        return ""
    unless = f" if you cannot {' or '.join(found.barred)}" * bool(found.barred)
    return f"{_SOURCES[found.source]} {thumb_words(view.rules, found.thumb)}{unless}."


def _runner_up(verdict: Verdict) -> str:
    """Nobody thinks of giving up a 19, so surrender comes up only where it is close."""
    cents = verdict.cents
    first, *others = sorted(cents.keys() - {verdict.right}, key=lambda each: (-cents[each], each))
    far_fetched = first == "surrender" and cents[verdict.right] > _CLOSE_TO_SURRENDER * cents[first]
    return others[0] if far_fetched and others else first


def _index_words(verdict: Verdict, other: str) -> str:
    """Where a player keeps a count: what it is, and what it does to the chart."""
    view, system = verdict.view, verdict.standard.system
    if not (system and verdict.standard.is_strict(view)):
        return ""
    count = count_at(system, system.count(view.shoe.unseen))
    if system.balanced:  # to the tenth, as the screen shows it
        count = f"True count {true_count_text(system, view.shoe.unseen)}"
    if view.phase == "insurance":
        from blackjack.counting.indexes import indexes_for

        indexes = indexes_for(view.rules, system)
        index = indexes.insurance
        applies = index is not None and indexes.insures(VALUE[view.dealer.cards[-1]], index)
        return f"{count}, and the index is {count_text(index or 0)}. " if applies else f"{count}. "
    if (chart := CHART.choice(view)) != verdict.right:
        return f"{count}, which overrules the chart's {chart}. "
    return (
        f"{count}, so the chart holds. " if round(verdict.cents[other]) > round(verdict.cents[chart]) else ""
    )


def _insurance_figure(verdict: Verdict) -> str:
    gain = verdict.cents["insure"]
    return f"Insuring {_verb(gain)} {average(gain)} on average"


def _because(verdict: Verdict, other: str) -> str:
    view, found = verdict.view, verdict.analysis
    if not found:
        return f"the dealer has blackjack {insured_chance(view):.1%} of the time, and insurance needs 33.3%"
    assert view.turn is not None
    bet = view.seats[view.turn.seat].hands[view.turn.hand].bet_cents
    gains = {choice: cents / bet for choice, cents in verdict.cents.items()}
    return because(position_in(view), found, gains, verdict.right, other)


def _figures(verdict: Verdict, other: str) -> str:
    cents, right = verdict.cents, verdict.right
    verb = "" if _verb(cents[right]) == _verb(cents[other]) else f"{_verb(cents[right])} "
    worse = f"{DOING[other].capitalize()} {_verb(cents[other])} {verdict.amount(cents[other], other)}"
    return f"{worse} on average and {DOING[right]} {verb}{verdict.amount(cents[right], right)}"


def _figure_lines(verdict: Verdict) -> list[str]:
    """From the fullest to the shortest."""
    if not verdict.analysis:
        return [f"{_insurance_figure(verdict)}."]
    estimates = verdict.analysis.estimates
    ranked = sorted(verdict.cents.items(), key=lambda each: -each[1])
    values = [f"{choice} {'≈' * (choice in estimates)}{signed(cents)}" for choice, cents in ranked]
    shorter = (" · ".join(values[:kept]) for kept in range(len(values), 1, -1))
    return [f"On average: {' · '.join(values)}", *shorter]


def _verb(cents: float) -> str:
    return "wins" if cents > 0 else "loses"
