"""The loop of every drill on hands: pick a question, pose it, mark it, and schedule it again."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from blackjack.engine import View
from blackjack.flows.answers import go_on, marked, pose
from blackjack.flows.drills.pupil import Pupil
from blackjack.flows.steps import Flow, Scene
from blackjack.strategies.judging import Standard
from blackjack.text.lines import Say
from blackjack.training import questions
from blackjack.training.progress import now
from blackjack.training.schedule import Schedule

T = TypeVar("T")


class Posed(NamedTuple):
    view: View
    right: str
    why: Callable[[str | None], str]  # given another choice than the right one, or None
    lead: str = ""
    standard: Standard | None = None  # which may take another choice as right too
    shown: View | None = None  # where the player is shown another table than the one that is judged


def drill(
    pupil: Pupil, name: str, pool: Mapping[str, tuple[T, float]], posed: Callable[[T], Posed]
) -> Flow[None]:
    """A right answer brings the next hand at once, with the reason still in sight. A wrong one waits."""
    schedule = Schedule(pupil.progress, name, questions.costs(pool), pupil.chance)
    last: tuple[Say, ...] = ()
    for turn in pupil.turns():
        key = schedule.next(now())
        hand = posed(pool[key][0])
        account = last if pupil.style.one_key else (Say(""),)
        scene = Scene(hand.shown or hand.view, account, pupil.title(name.capitalize()))
        choice = yield from pose(pupil.style, scene, turn, hand.lead)
        other = None if choice == hand.right else choice
        right = not other or bool(hand.standard and hand.standard.judge(hand.view, other).right)
        if last:  # the reason for the hand before must not stand beside this one's
            yield replace(scene, account=())
        yield (said := marked(right, hand.why(other)))
        yield from pupil.score(right, partial(schedule.answered, key, right, now()))
        last = (replace(said, text=f"The hand before: {said.text}"),) if right and not pupil.waits else ()
        if not last:
            yield from go_on(pupil.style, turn)
