"""The review of a game: the figures, and the costliest mistakes to try again."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.console.answers import go_on, marked, pose
from blackjack.console.glyphs import CardStyle, card_names
from blackjack.console.plots import Line, Plot
from blackjack.console.reports import TONE_STYLE, grid, heading
from blackjack.console.sitting import Manner
from blackjack.console.steps import Flow, Page, Question, Say, Scene, Work, choose, confirm, default
from blackjack.console.wording import average, count_of, signed, tone_of
from blackjack.engine import View
from blackjack.engine.cards import HIDDEN
from blackjack.engine.money import CHIP
from blackjack.history.luck import GAMES
from blackjack.history.reading import LogReader
from blackjack.history.review import Decision, PlayerReview, Reviewer, gains_in

_RETRIES: Final = 5  # for each player
_LISTED: Final = 15
_STANDARD_WORDS: Final = {"chart": "the chart", "count": "the count", "perfect": "perfect play"}


def review_log(manner: Manner, reviewer: Reviewer, path: Path) -> Flow[None]:
    done = [0.0]

    def work() -> list[PlayerReview]:
        return reviewer.review(LogReader(path, done.append))

    players = yield Work(work, "Reviewing the game…", lambda: done[-1])
    yield from review(manner, reviewer, players)


def review(manner: Manner, reviewer: Reviewer, players: Sequence[PlayerReview]) -> Flow[None]:
    title = f"Review, against {_STANDARD_WORDS[reviewer.standard]}"
    figures = yield Work(lambda: Group(*map(_figures, players)), "Weighing the luck…")
    yield Page(title, figures)
    retries = [mistake for each in players if not each.is_bot for mistake in each.wrong[:_RETRIES]]
    retries.sort(key=lambda each: -each[0].cost_cents)
    which = f"the {len(retries)} costliest mistakes" if len(retries) > 1 else "the mistake"
    if retries and (
        yield from confirm(f"Try {which} again, before you see the answers?", True, subject="retry")
    ):
        for number, (decision, view) in enumerate(retries, start=1):
            yield from _retry(manner, f"Mistake {number} of {len(retries)}", decision, view)
    if any(each.wrong for each in players):
        mistakes = mistakes_page(players, manner.cards)
        yield Page(
            title if manner.one_key else "", Group(mistakes, Text(), figures) if manner.one_key else mistakes
        )
    if manner.one_key:
        yield from choose(Question("", default=default("close", "Close"), subject="reviewed"))


def mistakes_page(players: Sequence[PlayerReview], style: CardStyle) -> RenderableType:
    return Group(*(_mistakes(each, style) for each in players if each.wrong))


def _retry(manner: Manner, title: str, decision: Decision, view: View) -> Flow[None]:
    choice = yield from pose(
        manner, Scene(view, (Say(f"{title}, from round {decision.round:,}.", "faint"),), title), title
    )
    why = yield Work(lambda: explain(view, decision.standard, decision.chose), "Working it out…")
    gains = gains_in(view)
    yield marked(gains[choice] >= gains[decision.standard], why)
    yield Say(f"In the game you chose to {decision.chose}, which gave away {average(decision.cost_cents)}.")
    yield from go_on(manner, title)


def explain(view: View, right: str, other: str | None) -> str:
    from blackjack.console.coach import (
        reason,
        verdict_on,
    )  # loads Numba, which a flawless game can do without

    return f"the play is to {right}. {reason(view, verdict_on(view), right, other)}"


def luck_words(luck_cents: int, chance: float) -> str:
    if chance > 0.35:
        return "That is ordinary luck."
    how = "well" if luck_cents > 0 else "badly"
    if chance < 4 / GAMES:
        return f"Fewer than 1 game in {GAMES // 4:,} goes this {how}."
    return f"1 game in {float(f'{1 / chance:.2g}'):,.0f} goes this {how}."


def _figures(player: PlayerReview) -> RenderableType:
    title = Text(player.name, "bold yellow")
    if (chance := player.luck_chance()) is None:
        return Group(title, Text("No round was finished, so there is nothing to review.\n"))
    rounds, right = count_of(len(player.rounds), "round"), len(player.decisions) - len(player.wrong)
    decisions = count_of(len(player.decisions), "decision")
    accuracy = f"Accuracy {player.accuracy or 0:.1%}: {right:,} of {decisions} right"
    game, errors, luck = player.parts
    rows = [
        ("The game", game, "what these bets come to on average, with no mistake"),
        (
            "Mistakes",
            errors,
            f"what {count_of(len(player.wrong), 'mistake')} gave away on average" if player.wrong else "none",
        ),
        ("Luck", luck, luck_words(luck, chance)),
        ("Net", player.net_cents, ""),
    ]
    table = grid(
        ("", "", ""),
        [(name, Text(signed(cents), TONE_STYLE[tone_of(cents)]), note) for name, cents, note in rows],
    )
    table.columns[2].justify = "left"
    played = len(player.rounds)
    curves = (("real", player.real, player.net_cents), ("expected", player.expected, game + errors))
    lines = [
        Line(name, xs, [y / CHIP for y in ys])
        for name, curve, last in curves
        for xs, ys in [curve.xy(played, last)]
    ]
    return Group(
        title,
        Text(f"{accuracy}, in {rounds}." if player.decisions else f"No decisions came up in {rounds}."),
        table,
        *([Plot("Winnings by round", lines, height=10)] if played > 2 else []),
        Text(),
    )


def _mistakes(player: PlayerReview, style: CardStyle) -> RenderableType:
    rows = [
        (
            f"{each.round:,}",
            card_names(each.hand, style),
            card_names((card for card in each.dealer if card != HIDDEN), style),
            each.chose,
            each.standard,
            each.grade,
            average(each.cost_cents),
        )
        for each, _ in player.wrong[:_LISTED]
    ]
    more = [Text(f"And {len(player.wrong) - _LISTED:,} smaller ones: --json lists every decision.")]
    table = grid(("Round", "Hand", "Dealer", "Chose", "Better", "Grade", "Cost"), rows, left=6)
    return Group(heading(f"{player.name}'s mistakes"), table, *more * (len(player.wrong) > _LISTED))
