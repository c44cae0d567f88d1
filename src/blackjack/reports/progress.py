"""A player's progress, as a page."""

from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.reports.chart_words import place_words
from blackjack.reports.layout import grid
from blackjack.reports.plots import Line, Plot
from blackjack.text.drills import TITLES, practise_next
from blackjack.text.money import about
from blackjack.text.wording import count_of
from blackjack.training.progress import ANSWERS_IN_A_SET, AnswerSet, Progress, now

_RECENT_SETS: Final = 3
_POINTS: Final = 30
_SITTINGS: Final = 5


def _share(sets: list[AnswerSet]) -> float:
    return sum(each.right for each in sets) / sum(each.asked for each in sets)


def _records(progress: Progress) -> list[RenderableType]:
    bests = [
        (event, f"{best.seconds:.1f}", str(best.day))
        for event, best in sorted(progress.bests.items())
        if event.isprintable()
    ]
    sittings = progress.sittings[-_SITTINGS:]
    tests = [
        (
            str(each.day),
            f"{each.rounds:,}",
            each.verdict if each.verdict.isprintable() else "",
            *(about(each.win_cents - cost, sign=True) for cost in (0, each.cost_cents)),
        )
        for each in sittings
    ]
    tables = (
        (("Best countdown", "Seconds", "On"), bests),
        (("Casino test", "Rounds", "Verdict", "Plan/hour", "Yours"), tests),
    )
    return [Group(Text(), grid(headers, rows)) for headers, rows in tables if rows] + [
        Text(line, "bold") for each in sittings[-1:] for line in practise_next(each.weakest)
    ]


def trend_page(progress: Progress) -> RenderableType:
    history = {drill: sets for drill, sets in progress.history.items() if sets and drill.isalpha()}
    if not (history or progress.sittings):
        return Text(f"{progress.name} has not trained yet.")
    rows, lines = [], []
    for drill, sets in history.items():
        first, last = (f"{_share(some):.0%}" for some in (sets[:_RECENT_SETS], sets[-_RECENT_SETS:]))
        rows.append(
            (
                TITLES.get(drill, drill),
                f"{sum(each.asked for each in sets):,}",
                first,
                last,
                str(sets[-1].day),
            )
        )
        whole = [each for each in sets if each.asked >= ANSWERS_IN_A_SET // 4]
        size = len(whole) // _POINTS + 1
        if len(starts := range(0, len(whole), size)) > 1:
            lines.append(
                Line(
                    TITLES.get(drill, drill),
                    [at + 1 for at in starts],
                    [100 * _share(whole[at : at + size]) for at in starts],
                )
            )
    due = sum(each.due <= now() for each in progress.memories.values())
    weakest = sorted(
        (-each.lapses, key) for key, each in progress.memories.items() if each.lapses and key.isprintable()
    )
    missed = dict.fromkeys(place_words(key.partition(":")[0]) for _, key in weakest[:5])
    return Group(
        grid(("Drill", "Answers", "Right at first", "Lately", "Last"), rows) if rows else Text(),
        *_records(progress),
        *[Text(f"\n{count_of(len(progress.memories), 'hand')} met, {due:,} due for a repeat.")]
        * bool(progress.memories),
        *[Text(f"Most missed: {'; '.join(missed)}.")] * bool(missed),
        *[Plot(f"% right, by set of {ANSWERS_IN_A_SET} answers", lines, height=10)] * bool(lines),
    )
