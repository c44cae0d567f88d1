"""The pages of the casino test, and a player's plan."""

from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.counting.bet_grades import BetJudge, GradedBet
from blackjack.engine.cards import HIDDEN
from blackjack.engine.money import format_money
from blackjack.reports.layout import TONE_STYLE, grid, heading
from blackjack.rulebook import words
from blackjack.text.bet_coach import ramp_rows, wager_words
from blackjack.text.glyphs import CardStyle, card_names
from blackjack.text.wording import average, count_of, count_text, signed
from blackjack.training.exam import Error, Exam, Skill
from blackjack.training.exam_price import (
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
_DRILLS: Final[dict[Skill, tuple[str, str]]] = {
    "play": ("Strategy drill", "strategy"),
    "indexes": ("Index plays", "deviations"),
    "running count": ("Count a table", "count --mode rounds"),
    "true count": ("True count", "count --mode tray"),
    "bets": ("Bet by the count", "bets"),
}
_VERDICTS: Final[dict[Verdict, str]] = {
    "ready": f"Ready: your errors cost under {MOST_LOST:.0%} of the win.",
    "not ready": f"Not ready: that takes {LEAST_RIGHT:.0%} right in each skill, "
    f"and under {MOST_LOST:.0%} of the win lost.",
    "too short": f"Good so far. Ready takes {FEWEST_ROUNDS} rounds that reach the plan's big bets.",
    "no win": "This plan loses even without errors. Make another before you play it.",
}


def plan_page(judge: BetJudge) -> RenderableType:
    plan = judge.plan
    return Group(
        Text(f"{judge.system.name} at {', '.join(words.headline(plan.rules))}."),
        Text(
            f"A bankroll of {format_money(plan.bankroll_cents)}. "
            f"With {count_of(plan.others, 'other player')} "
            f"and {plan.rounds_per_hour:g} rounds an hour, "
            f"it comes to {signed(judge.win_per_hour)} an hour.\n"
        ),
        grid(("True count" if judge.system.balanced else "Running count", "Bet"), ramp_rows(judge)),
    )


def result_page(exam: Exam, priced: Price, style: CardStyle) -> RenderableType:
    rows = [
        (skill.capitalize(), f"{sum(marks)} of {len(marks)}", average(priced.by_skill[skill]))
        for skill, marks in exam.marks().items()
        if marks or priced.by_skill[skill]
    ]
    found = verdict(exam, priced)
    lines = [Text(_VERDICTS[found], TONE_STYLE["good" if found == "ready" else "notice"])]
    if skill := weakest(exam, priced):
        entry, command = _DRILLS[skill]
        lines.append(Text(f"Practise next: {skill}, with {entry} (`blackjack train {command}`).", "bold"))
    return Group(
        grid((count_of(len(exam.counts), "round"), "Right", "Cost an hour"), rows),
        Text(),
        *map(Text, _price_words(priced)),
        *lines,
        *_errors(exam, priced.errors, style),
    )


def _price_words(priced: Price) -> list[str]:
    win = priced.win
    said = [f"Without errors the plan comes to {signed(win)} an hour, in the long run."]
    if priced.cost:
        said.append(
            f"Your errors cost {average(priced.cost)} an hour, which leaves {signed(win - priced.cost)} "
            f"(95% interval: {signed(win - priced.high)} to {signed(win - priced.low)})."
        )
        if priced.risk >= 0.5:
            money = signed(win - priced.cost + priced.risk)
            said.append(
                f"That counts {average(priced.risk)} for added risk. In money alone, {money} is left."
            )
    else:
        said.append(
            "Your errors cost nothing." if priced.errors else "You made no error, and keep all of it."
        )
        said.append(
            f"A test this long can miss errors of up to {average(priced.high)} an hour (95% interval)."
        )
    if priced.unmet >= MOST_UNMET:
        said.append(
            f"Untested: counts that never came up, where the plan bets {priced.unmet:.0%} of its money."
        )
    return said


def _errors(exam: Exam, errors: list[Error], style: CardStyle) -> list[RenderableType]:
    rows = []
    for answer, cause, close in errors[:_LISTED]:
        if isinstance(what := answer.what, GradedBet):
            story = "the bet", wager_words(what.bet), wager_words(what.planned)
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
                average(answer.cost_cents),
            )
        )
    table = grid(("Round", "Count", "On", "Chose", "Right", "Cause", "Cost"), rows, left=6)
    more = [Text(f"And {count_of(len(errors) - _LISTED, 'smaller one')}.")] * (len(errors) > _LISTED)
    return [heading("The costliest errors"), table, *more] if errors else []
