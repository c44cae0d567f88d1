"""Who is training, and how they are doing."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from random import Random

from blackjack.engine import Refused, Rules
from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.steps import Flow, Offer, Tab
from blackjack.history.folder import LogFolder
from blackjack.history.records import Header
from blackjack.reports.progress import trend_page
from blackjack.settings import Setup, load_settings
from blackjack.text.lines import Say
from blackjack.training.kept_plans import people_with_plans
from blackjack.training.progress import Progress


class Pupil:
    def __init__(
        self,
        progress: Progress,
        style: ConsoleStyle,
        rules: Rules,
        questions: int | None = None,
        seed: int | None = None,
    ) -> None:
        self.progress, self.style, self.rules = progress, style, rules
        self.chance = Random(seed)
        self.asked = self.right = 0
        self.waits = False  # after a right answer too
        self._questions = questions
        self._unsaved = ""

    def turns(self) -> Iterator[int]:
        return count() if self._questions is None else iter(range(self._questions))

    def title(self, drill: str) -> str:
        return drill + (f": {self.right} of {self.asked} right" if self.asked else "")

    def score_words(self) -> str:
        return f"{self.progress.name} got {self.right} of {self.asked} right."

    def offer(self) -> Offer:
        page = partial(trend_page, self.progress)
        return Offer("t", "Progress", (Tab("progress", f"{self.progress.name}'s progress", page),))

    def score(self, right: bool, save: Callable[[], None]) -> Flow[None]:
        """A drill goes on where progress cannot be saved, and says so once."""
        self.asked += 1
        self.right += right
        try:
            save()
        except Refused as refusal:
            if refusal.message != self._unsaved:
                self._unsaved = refusal.message
                yield Say(refusal.message, "bad")


def usual_player(logs: LogFolder) -> str:
    """The first person in the latest game, or else in the last set-up, or else the last to make a plan."""
    tables: list[Header | Setup] = []
    logs.read(logs.latest_first()[:5], lambda reader: tables.append(reader.header))
    tables += filter(None, [load_settings().setup])
    logs.notices.clear()
    people = (each.name for table in tables for each in table.players if each.name not in table.bots)
    return next(people, None) or next(iter(people_with_plans()), "Player 1")
