"""The review of a game: the figures, and the costliest mistakes to try again."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

from rich.console import Group
from rich.text import Text

from blackjack.flows.answers import go_on, marked, pose
from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.menus import pause
from blackjack.flows.steps import Flow, Offer, Page, Scene, Tab, confirm, work, work_through
from blackjack.history.analysis.review import Mistake, PlayerReview, Reviewer
from blackjack.history.reading import LogReader
from blackjack.reports.review import decisions_page, figures_page, mistakes_page
from blackjack.text.lines import Say
from blackjack.text.wording import average, count_at

_RETRIES: Final = 5  # for each player


def review_log(style: ConsoleStyle, reviewer: Reviewer, path: Path) -> Flow[None]:
    players = yield from reviewed(reviewer, path)
    yield from review(style, players)


def reviewed(reviewer: Reviewer, path: Path) -> Flow[list[PlayerReview]]:
    return work_through(lambda progress: reviewer.review(LogReader(path, progress)), "Reviewing the game…")


def review(style: ConsoleStyle, players: Sequence[PlayerReview], title: str = "Review") -> Flow[None]:
    figures = yield from work(lambda: figures_page(players), "Weighing the luck…")
    yield Offer(
        "d", "Decisions", (Tab("decisions", "Every decision", lambda: decisions_page(players, style.cards)),)
    )
    yield Page(title, figures)
    retries = [mistake for each in players if not each.is_bot for mistake in each.wrong[:_RETRIES]]
    retries.sort(key=lambda each: -each.decision.cost_cents)
    which = f"the {len(retries)} costliest mistakes" if len(retries) > 1 else "the mistake"
    if retries and (
        yield from confirm(f"Try {which} again, before you see the answers?", True, subject="retry")
    ):
        for number, mistake in enumerate(retries, start=1):
            yield from _retry(style, f"Mistake {number} of {len(retries)}", mistake)
    if any(each.wrong or each.wrong_bets for each in players):
        mistakes = mistakes_page(players, style.cards)
        yield Page(
            title if style.one_key else "", Group(mistakes, Text(), figures) if style.one_key else mistakes
        )
    yield from pause(style, "Close")


def _retry(style: ConsoleStyle, title: str, mistake: Mistake) -> Flow[None]:
    decision, view, standard, shown = mistake
    scene = Scene(shown, (Say(f"{title}, from round {decision.round:,}.", "faint"),), title)
    choice = yield from pose(style, scene, title, count_lead(mistake))
    why = yield from work(lambda: explain(mistake, choice), "Working it out…")
    yield marked(standard.judge(view, choice).right, why)
    cost = f", which gave away {average(decision.cost_cents)}" if decision.cost_cents else ""
    yield Say(f"In the game you chose to {decision.chose}{cost}.")
    yield from go_on(style, title)


def count_lead(mistake: Mistake) -> str:
    """What a counter needs to know before the question."""
    system, count = mistake.standard.system, mistake.decision.count
    return f"{count_at(system, count)}. " if system and count is not None else ""


def explain(mistake: Mistake, choice: str) -> str:
    """About the answer just given or, where that is the right one, about the one given in the game."""
    from blackjack.text.coach import (
        reason,
        verdict_on,
    )  # loads Numba, which a flawless game can do without

    verdict = verdict_on(mistake.view, mistake.standard)
    other = mistake.decision.chose if choice == verdict.right else choice
    return f"the play is to {verdict.right}. {reason(verdict, other)}"
