"""The drills on keeping a count."""

import re
from functools import partial
from math import floor
from typing import Final

from msgspec.structs import replace

from blackjack.counting.systems import System
from blackjack.engine import Buy, Player, Refused, Start, Table
from blackjack.engine.cards import DECK, RANKS, VALUE, full_shoe
from blackjack.engine.errors import quoted
from blackjack.engine.money import CHIP
from blackjack.flows.answers import go_on, marked
from blackjack.flows.drills.pupil import Pupil
from blackjack.flows.steps import Flash, Flow, Page, Question, Scene, Show, Sweep, ask, choose, default
from blackjack.reports.tray import tray_picture
from blackjack.strategies.bots import DealerBot
from blackjack.strategies.harness import Harness
from blackjack.text.glyphs import card_name
from blackjack.text.lines import Say
from blackjack.text.wording import count_text
from blackjack.training.eye import is_fair, swept, true_count

USUAL_SPEED: Final = 1.5  # cards a second
USUAL_CARDS: Final = 15  # before each question
_SEATS: Final = 3
TRAY_ROWS: Final = (8, 11)  # it varies, so that no row stands for a number of cards
LAST_LOOK: Final = 3  # at a finished round, in the time of so many cards


def read_count(typed: str) -> float:
    text = typed.replace(" ", "").replace("−", "-")
    if not re.fullmatch(r"[+-]?(\d{1,4}(\.\d{0,2})?|\.5)", text):
        raise Refused("malformed", f"{quoted(typed)} is not a count. Type a number such as 3, -2 or 1.5.")
    return float(text)


def ask_count(text: str, subject: object) -> Flow[float]:
    return ask(Question(text, entry="number", subject=subject), read_count)


def tags_words(system: System) -> str:
    groups: dict[float, list[str]] = {}
    for value in (*range(2, 11), 1):
        groups.setdefault(system.tags[value - 1], []).append("10-K" if value == 10 else RANKS[value - 1])
    return f"{system.name}: " + "; ".join(
        f"{' '.join(ranks)} count {count_text(tag)}" for tag, ranks in groups.items()
    )


def single_cards(pupil: Pupil, system: System, cards: int, seconds: float) -> Flow[None]:
    for turn in pupil.turns():
        yield Flash((), 0, pupil.title("Count"))
        yield Say(tags_words(system) + ".", "faint")
        yield from when_ready(f"{cards} cards, counting from 0.", turn)
        dealt = pupil.chance.sample(DECK * max(pupil.rules.decks, -(-cards // len(DECK))), cards)
        yield Flash(tuple(dealt), seconds, pupil.title("Count"))
        tags = [system.tags[VALUE[card] - 1] for card in dealt]
        right = (yield from ask_count("The running count?", turn)) == sum(tags)
        up, down = sum(tag for tag in tags if tag > 0), sum(tag for tag in tags if tag < 0)
        sums = f"the plus cards make {count_text(up)}, and the minus cards {count_text(down)}"
        yield marked(right, f"it is {count_text(sum(tags))}: {sums}.")
        if not right and cards <= 26:
            yield Say(" ".join(card_name(card, pupil.style.cards) for card in dealt), "faint")
        yield from pupil.score(right, partial(pupil.progress.record, "count", right))
        yield from go_on(pupil.style, turn)


def whole_rounds(pupil: Pupil, system: System, seconds: float) -> Flow[None]:
    """The count runs on from round to round, until the shuffle."""
    seats = [Harness(f"Seat {number + 1}", DealerBot()) for number in range(_SEATS)]
    rules = replace(pupil.rules, min_bet=1)  # so that the seats never run out of chips
    table = Table(
        rules, [Player(each.name, 1_000_000 * CHIP) for each in seats], seed=pupil.chance.getrandbits(64)
    )
    for seat in range(_SEATS):
        table.do(Buy(seat, 1_000_000 * CHIP))
    for turn in pupil.turns():
        shoe = table.view().shoe
        fresh = shoe.shuffle_due or not turn
        before = system.first_running(pupil.rules.decks) if fresh else system.running(shoe.unseen)
        yield Scene(swept(table.view()), (Say(tags_words(system) + ".", "faint"),), pupil.title("Count"))
        yield from when_ready(
            f"{'A new shoe: the count starts' if fresh else 'The count goes on'} from {count_text(before)}.",
            turn,
        )
        frames = list(table.frames(Start()))
        while (view := table.view()).phase not in ("between", "closed"):
            seat = view.turn.seat if view.turn else view.to_bet[0]
            frames += table.frames(seats[seat].command(view, seat))
        yield Show(view, tuple(frames), seconds)
        yield Sweep(swept(view), LAST_LOOK * seconds)
        running = system.running(view.shoe.unseen)
        right = (yield from ask_count("The running count?", turn)) == running
        yield marked(right, f"it is {count_text(running)}. This round added {count_text(running - before)}.")
        yield from pupil.score(right, partial(pupil.progress.record, "rounds", right))
        yield from go_on(pupil.style, turn)


def true_counts(pupil: Pupil, system: System) -> Flow[None]:
    decks, pivot = pupil.rules.decks, system.total(full_shoe(1))
    for turn in pupil.turns():
        share = pupil.chance.uniform(0.08, 0.8)
        left = round(decks * (1 - share), 2)
        running = round(pivot + left * (pupil.chance.uniform(-4, 7) - pivot))
        true = true_count(system, running, left)
        yield Page(pupil.title("True count"), tray_picture(share, decks, pupil.chance.randint(*TRAY_ROWS)))
        if pivot:
            yield Say(
                f"{system.name} is played by its running count. To compare it with a true count, divide its "
                f"distance from the pivot of {count_text(pivot)} by the decks left, and add the pivot back.",
                "faint",
            )
        answer = yield from ask_count(f"The running count is {count_text(running)}. The true count?", turn)
        right = is_fair(answer, system, running, left, decks)
        sum_ = (
            f"{count_text(running)} / {left:g}"
            if not pivot
            else f"{pivot:g} + ({count_text(running)} - {pivot:g}) / {left:g}"
        )
        gone = f"{decks - left:.3g} of {decks} decks are gone, leaving {left:g}"
        working = f"{gone}; {sum_} is {count_text(round(true, 1))}"
        yield marked(right, f"it is {count_text(floor(true))}, rounded down. {working}.")
        yield from pupil.score(right, partial(pupil.progress.record, "tray", right))
        yield from go_on(pupil.style, turn)


def when_ready(text: str, turn: int) -> Flow[None]:
    yield from choose(Question(text, default=default("go", "Go"), subject=("ready", turn)))
