"""The countdown of a deck against the clock, at the player's own pace."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Final

from blackjack.counting.systems import System
from blackjack.engine.cards import DECK, VALUE
from blackjack.flows.answers import go_on, marked
from blackjack.flows.drills.counting import ask_count, tags_words, when_ready
from blackjack.flows.drills.pupil import Pupil
from blackjack.flows.steps import Flash, Flow, Hold, Option, Question, Sweep, default
from blackjack.text.glyphs import card_names
from blackjack.text.lines import Say
from blackjack.text.wording import count_text

_HELD_BACK: Final = 4  # or the count would be known without looking
_FASTEST: Final = 4  # seconds for a deck: less is a key held down, and a lucky guess
_SPACE: Final = Option("space", "space", "Next, too")


def countdown(
    pupil: Pupil, system: System, at_once: int, clock: Callable[[], float] = monotonic
) -> Flow[None]:
    event = f"{system.name}, {'in pairs' if at_once > 1 else 'singly'}"
    turn_over = Question("", (_SPACE,) * pupil.style.one_key, default("next", "Next"))
    for turn in pupil.turns():
        best, title = pupil.progress.bests.get(event), pupil.title("Countdown")
        yield Flash((), 0, title)
        yield Say(tags_words(system) + ".", "faint")
        record = f" Your best is {best.seconds:.1f} seconds." if best else ""
        yield Say(f"Enter turns the next {'pair' if at_once > 1 else 'card'} over.{record}")
        yield from when_ready(f"A deck less {_HELD_BACK} cards, from 0, against the clock.", turn)
        deck = pupil.chance.sample(DECK, len(DECK))
        hidden, dealt, began = deck[:_HELD_BACK], deck[_HELD_BACK:], clock()
        for place, first in enumerate(range(0, len(dealt), at_once)):
            yield Hold(tuple(dealt[first : first + at_once]), place, title)
            yield turn_over  # any answer will do: there is no time to be told of a slip
        seconds = round((clock() - began) * len(DECK) / len(dealt), 1)
        yield Sweep()
        running = sum(system.tags[VALUE[card] - 1] for card in dealt)
        right = (yield from ask_count("The running count?", turn)) == running
        yield marked(
            right, f"it is {count_text(running)}. Held back: {card_names(hidden, pupil.style.cards)}."
        )
        counts = right and seconds >= _FASTEST
        yield _time_words(seconds, best.seconds if best else None, right)
        save = partial(pupil.progress.record, "countdown", right, best=(event, seconds) if counts else None)
        yield from pupil.score(right, save)
        yield from go_on(pupil.style, turn)


def _time_words(seconds: float, best: float | None, right: bool) -> Say:
    took = f"{seconds:.1f} seconds for a deck"
    if not right:
        return Say(f"{took}. Only a right count can set a best.")
    if seconds < _FASTEST:
        return Say(f"{took} is faster than cards can be read, so it sets no best.")
    if best is None or seconds < best:
        return Say(f"{took}: a new best{f', by {best - seconds:.1f}' if best else ''}!", "good")
    return Say(f"{took}. Your best is {best:.1f}.")
