"""The pages of the casino test, and a player's plan."""

from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.counting.bet_grades import BetJudge, GradedBet
from blackjack.engine.cards import HIDDEN
from blackjack.reports.layout import TONE_STYLE, grid, heading
from blackjack.rulebook import words
from blackjack.text.bet_coach import count_heading, ramp_rows, wager_words
from blackjack.text.drills import practise_next
from blackjack.text.glyphs import CardStyle, card_names
from blackjack.text.money import about
from blackjack.text.wording import count_of, count_text
from blackjack.training.exam import Error, Exam
from blackjack.training.exam_price import (
    FEWEST_PRICED,
    FEWEST_ROUNDS,
    LEAST_RIGHT,
    MOST_LOST,
    MOST_UNMET,
    Price,
    Verdict,
    verdict,
    weakest,
)

_LISTED: Final = 10
_CLOSE: Final = "A close call fits a fair reading of the tray. It is marked right, but its cost counts."
_FOLLOWED: Final = "A bet or a play that follows from a wrong count is marked against that count alone."
_VERDICTS: Final[dict[Verdict, str]] = {
    "ready": f"Ready: {LEAST_RIGHT:.0%} right in each skill, and under {MOST_LOST:.0%} of the win lost.",
    "not ready": f"Not ready: that takes {LEAST_RIGHT:.0%} right in each skill, "
    f"and under {MOST_LOST:.0%} of the win lost.",
    "good so far": f"Good so far. Ready takes the full test: {FEWEST_ROUNDS} rounds that reach the big bets.",
    "too few rounds": f"Too few rounds to say what your errors cost in an hour: that takes {FEWEST_PRICED}.",
    "no win": "This plan loses even without errors. Make another before you play it.",
}


def plan_page(judge: BetJudge) -> RenderableType:
    plan = judge.plan
    return Group(
        Text(f"{judge.system.name} at {', '.join(words.headline(plan.rules))}."),
        Text(
            f"A bankroll of {about(plan.bankroll_cents)}. "
            f"With {count_of(plan.others, 'other player') if plan.others else 'nobody else'} "
            f"and {plan.rounds_per_hour:g} rounds an hour, "
            f"it comes to {about(judge.win_per_hour, sign=True)} an hour.\n"
        ),
        grid((count_heading(judge.system, plan.rules.decks), "Bet"), ramp_rows(judge)),
    )


def result_page(exam: Exam, priced: Price, style: CardStyle) -> RenderableType:
    found = verdict(exam, priced)
    hourly = len(exam.counts) >= FEWEST_PRICED
    lines = [Text(_VERDICTS[found], TONE_STYLE["good" if found == "ready" else "notice"])]
    if hourly:
        lines += map(Text, _price_words(priced))
        lines += (Text(each, "bold") for each in practise_next(weakest(exam, priced)))
    rows = [
        (skill.capitalize(), f"{sum(marks)} of {len(marks)}", *[about(priced.by_skill[skill])] * hourly)
        for skill, marks in exam.marks().items()
        if marks or priced.by_skill[skill]
    ]
    headers = ("Skill", "Right", *["Cost an hour"] * hourly)
    return Group(*lines, Text(), grid(headers, rows), *_errors(exam, priced.errors, style))


def _price_words(priced: Price) -> list[str]:
    win = priced.win
    if priced.cost:
        left, worst, best = (about(win - each, sign=True) for each in (priced.cost, priced.high, priced.low))
        said = [
            f"Your errors cost {about(priced.cost)} an hour, and turn the plan's {about(win, sign=True)} "
            f"into {left} (95% interval: {worst} to {best})."
            + f" Of that cost, {about(priced.risk)} is the price of added risk."
            * (priced.risk >= 0.5)
        ]
    else:
        said = [
            f"{'Your errors cost nothing' if priced.errors else 'You made no error'}, so you keep the plan's "
            f"{about(win, sign=True)} an hour. "
            f"One test can miss rare slips, "
            f"which could cost up to {about(priced.high)} an hour (95% interval). "
            "Each further test without one makes them less likely."
        ]
    if priced.unmet >= MOST_UNMET:
        said.append(
            f"Untested: counts that never came up, where the plan bets {priced.unmet:.0%} of its money."
        )
    return said


def _errors(exam: Exam, errors: list[Error], style: CardStyle) -> list[RenderableType]:
    rows = []
    for answer, cause, close in errors[:_LISTED]:
        if isinstance(what := answer.what, GradedBet):
            story = "the bet", wager_words(what.bet, "$"), wager_words(what.planned, "$")
        else:
            view, turn = what.view, what.view.turn
            assert turn is not None
            hand = card_names(view.seats[turn.seat].hands[turn.hand].cards, style)
            dealer = card_names((card for card in view.dealer.cards if card != HIDDEN), style)
            story = f"{hand} against {dealer}", what.chose, what.right
        count = count_text(exam.judge.system.count(answer.unseen))
        rows.append(
            (
                f"{answer.round + 1:,}",
                count,
                *story,
                "close call" if close else cause,
                about(answer.cost_cents),
            )
        )
    table = grid(("Round", "Count", "On", "Chose", "Right", "Cause", "Cost"), rows, left=6)
    more = [Text(f"And {count_of(len(errors) - _LISTED, 'smaller one')}.")] * (len(errors) > _LISTED)
    notes = dict.fromkeys(
        _CLOSE if close else _FOLLOWED for answer, cause, close in errors if cause != answer.skill
    )
    return [heading("The costliest errors"), table, *more, *map(Text, notes)] if errors else []
