"""The drill on index plays."""

from collections.abc import Collection
from functools import partial
from typing import Final

from blackjack.counting.indexes import indexes_for
from blackjack.counting.ranking import Insurance, ranking_for
from blackjack.counting.systems import System
from blackjack.flows.drills.asking import Posed, drill
from blackjack.flows.drills.pupil import Pupil
from blackjack.flows.steps import Flow, work
from blackjack.odds.insurance import insurance_value
from blackjack.reports.chart_words import column_words, row_words
from blackjack.text.coach import DOING
from blackjack.text.lines import Say
from blackjack.text.wording import average, count_at, count_text
from blackjack.training import questions
from blackjack.training.index_plays import PLAYS_TO_LEARN, Lesson, plays_to_learn
from blackjack.training.kept_plans import kept_plan
from blackjack.training.planned_system import as_planned
from blackjack.training.practice import bet_cents

_LEAST_WEIGHT: Final = 0.02  # of the first play's, so that even one that adds nothing is asked


def deviations(pupil: Pupil, system: System, top: int | None = None) -> Flow[None]:
    """The first so many of the ranking for the player's bets, each as often as it is worth."""
    top = top or PLAYS_TO_LEARN
    system = as_planned(system, kept_plan(pupil.progress.name))

    def prepare() -> dict[str, tuple[Lesson | int, float]]:
        """Insurance is given by its index."""
        plays: dict[str, tuple[Lesson | int, float]] = {
            key: (lesson, lesson.play.worth)
            for key, lesson in plays_to_learn(pupil.rules, system, top).items()
        }
        for _, play, _ in ranking_for(pupil.rules, system).top(top).places:
            if isinstance(play, Insurance):
                plays[f"insurance: at {play.at}"] = play.at, play.worth
        least = _LEAST_WEIGHT * max((abs(worth) for _, worth in plays.values()), default=0) or 1
        return {f"{key}, {system.name}": (each, max(worth, least)) for key, (each, worth) in plays.items()}

    if plays := (yield from work(prepare, "Working out the indexes…")):
        yield from drill(pupil, "deviations", plays, partial(_posed, pupil, system))
    else:
        yield Say(f"{system.name} has no index plays for these rules.", "notice")


def _posed(pupil: Pupil, system: System, lesson: Lesson | int) -> Posed:
    return _insurance(pupil, system, lesson) if isinstance(lesson, int) else _play(pupil, system, lesson)


def _insurance(pupil: Pupil, system: System, index: int) -> Posed:
    chances = indexes_for(pupil.rules, system).blackjack_chances
    count, cell = _near(pupil, index, chances), questions.insurance_cell(pupil.rules, pupil.chance)
    view = questions.deal(pupil.rules, pupil.progress.name, cell, pupil.chance, insurance=True)
    why = f"insure from {count_text(index)} up."
    if (insurance_value(chances[count]) > 0) == (count >= index):
        why += f" At {count_text(count)} the chance of blackjack is {chances[count]:.2%}; it needs 1 in 3."
    return Posed(view, "insure" if count >= index else "decline", lambda _: why, _lead(system, count))


def _play(pupil: Pupil, system: System, lesson: Lesson) -> Posed:
    play, high, low = lesson.play, lesson.high, lesson.low
    count, hand = _near(pupil, play.at, lesson.at_counts), pupil.chance.choice(lesson.hands)
    view = questions.deal(pupil.rules, pupil.progress.name, lesson.cell, pupil.chance, hand=hand)
    cards = " of three cards" * (len(hand) > 2)
    if pupil.rules.charlie and play.row.kind != "pairs":  # nearer to a Charlie, the index may not hold
        cards = cards or " of two cards"
    elif cards:
        cards += " or more"
    rule = f"{high} from {count_text(play.at)} up and {low} below"
    why = f"with {row_words(play.row)}{cards} against {column_words(play.column)}, {rule}."
    # A user's index, or one held back for the first hand of a shoe, may not be where the gains cross.
    if (lesson.gain(count) > 0) == (count >= play.at):
        gains, bet = lesson.at_counts[count].gains, bet_cents(pupil.rules)
        figures = " and ".join(
            f"{DOING[each]} {'wins' if gains[each] > 0 else 'loses'} {average(bet * gains[each])}"
            for each in (high, low)
        )
        why += f" At {count_text(count)}, {figures} on average."
    return Posed(view, high if count >= play.at else low, lambda _: why, _lead(system, count))


def _near(pupil: Pupil, index: int, counts: Collection[int]) -> int:
    """One of the two nearest counts on either side of an index, of those that come up."""
    below, above = ([count for count in counts if (count >= index) == side] for side in (False, True))
    return pupil.chance.choice(below[-2:] + above[:2])


def _lead(system: System, count: int) -> str:
    return f"{count_at(system, count)}. "
