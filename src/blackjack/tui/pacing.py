"""How long each moment of a round stays on screen."""

from typing import Final

from blackjack.engine import Frame, events
from blackjack.engine.laws import BEST_TOTAL
from blackjack.settings import Speed
from blackjack.text.wording import earned

PATIENCE_SECONDS: Final = 0.15  # work that is quicker than this goes unmentioned
_BEAT_SECONDS: Final[dict[Speed, float]] = {"slow": 0.5, "normal": 0.26, "fast": 0.11, "instant": 0}


def seconds_of(beats: float, speed: Speed) -> float:
    return beats * _BEAT_SECONDS[speed]


def pause_after(frame: Frame, speed: Speed, seconds_a_card: float | None = None) -> float:
    if seconds_a_card:
        return seconds_a_card * isinstance(frame.event, events.CARDS_SHOWN)
    return seconds_of(_beats(frame), speed)


def _beats(frame: Frame) -> float:
    event, view = frame.event, frame.view
    dealing = not view.dealer.total
    match event:
        case events.CardDealt() if dealing:
            # A full table is dealt faster, so that a deal takes about as long for seven as for three.
            return min(1, 3 / sum(len(seat.hands) for seat in view.seats))
        case events.CardDealt():
            hand = view.seats[event.seat].hands[event.hand]
            # A plain hit goes straight back to the player; a card that ends a hand gets a moment.
            ended = hand.finished or hand.total == BEST_TOTAL or earned(view.rules, hand)
            return 1.5 if ended or len(hand.cards) == 2 else 0
        case events.DealerCard():
            return 1 if len(view.dealer.cards) <= 2 else 2.2
        case events.HoleCardShown() | events.DealerChecked() | events.DealerStood(total=None):
            return 2.2
        case events.Shuffled():
            return 0.5 if view.rules.reshuffle_below == 1 else 3
        case (
            events.Acted(action="split")
            | events.HandSettled()
            | events.InsuranceSettled()
            | events.StakeReturned()
        ):
            return 0.6
    return 0
