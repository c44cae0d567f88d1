"""What everyone at a served table is told. It is enough for a client that knows no rule."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

import msgspec
from msgspec import UNSET

from blackjack.engine import Event, Frame, Turn, View, laws
from blackjack.engine.events import CARDS_SHOWN, BetPlaced
from blackjack.engine.money import CHIP, MAX_MONEY
from blackjack.engine.view import can_buy_in, chips_to_buy, spots_kept_from, usual_bet
from blackjack.game import Game, usual_money
from blackjack.history.reading import LogReader
from blackjack.history.rerun import Replay
from blackjack.protocol.handler import Handler
from blackjack.protocol.messages import PROTOCOL_VERSION
from blackjack.protocol.socket_messages import About, BetLimits, DealStep, Push, SeatHands
from blackjack.rulebook import words
from blackjack.strategies.bots import usual_buy_in
from blackjack.text.glyphs import CardStyle
from blackjack.text.narration import narrate
from blackjack.text.prompts import turn_prompt
from blackjack.text.results import stage_words
from blackjack.text.wording import RESULT_WORD, fewer_spots, is_waiting
from blackjack.web.clients import Client
from blackjack.web.round_runner import RoundRunner
from blackjack.web.scores import ending, places
from blackjack.web.seat_owners import SeatOwners

_RECENT_LINES: Final = 200
_RECENT_ROUNDS: Final = 5  # that are read from the log of a resumed game


class Announcer:
    """Gathers what one change to the table brings, and sends it as one push."""

    def __init__(self, handler: Handler, owners: SeatOwners, runner: RoundRunner, hints: bool) -> None:
        self.frames: list[Frame] = []
        self.notices: list[str] = []
        self.game_is_new = False
        self._handler, self._owners, self._runner, self._hints = handler, owners, runner, hints
        self._announced = handler.game.view()
        self._recent = deque(_told(_last_frames(handler.game), "symbols"), maxlen=_RECENT_LINES)

    def events(self) -> tuple[Event, ...]:
        """Those that have yet to be announced."""
        return tuple([frame.event for frame in self.frames])

    def announce(self, clients: Iterable[Client]) -> None:
        if self.frames or self.notices or self.game_is_new:
            push = self._push(self.frames, self.notices, self.game_is_new)
            self.frames, self.notices, self.game_is_new, self._announced = [], [], False, push.view
            self._recent += push.account
            text = msgspec.json.encode(push).decode()
            for client in clients:
                client.send(text)

    def greet(self, client: Client) -> None:
        client.send(self._push((), (), with_about=True))

    def _push(self, frames: Sequence[Frame], notices: Sequence[str], with_about: bool) -> Push:
        game, view = self._handler.game, self._handler.game.view()
        anyone = view.phase == "between" and not view.match
        notices = [*notices, *lost_spots(self._announced, frames)]
        away = {at: self._owners.absence(seat.name) for at, seat in enumerate(view.seats) if seat.seated}
        return Push(
            events=[frame.event for frame in frames],
            dealing=[] if with_about else list(deal_steps(self._announced, frames)),
            account=[*notices, *_told(frames, "symbols")],
            spoken=[*notices, *_told(frames, "words")],
            prompt=turn_prompt(view) if view.turn else "",
            stage=stage_words(view) if view.match else "",
            standings=places(view, self._owners),
            ending=ending(view, game.story, self._owners) if view.phase == "closed" else None,
            waiting=[
                Turn(at, place)
                for at, seat in enumerate(view.seats)
                for place, hand in enumerate(seat.hands)
                if is_waiting(view, hand)
            ],
            limits=[
                bet_limits(view, seat)
                for seat in (game.people(view) if anyone else view.to_bet[: 1 if view.match else None])
            ],
            buys=chips_to_buy(view),
            clock=self._runner.clock.reading(),
            away=[at for at, why in away.items() if why],
            timed_out=[at for at, why in away.items() if why == "timed_out"],
            removed=[at for at in away if view.seats[at].name in self._runner.leaving],
            warning="The host cannot save the game just now. Play goes on." if game.log.behind else "",
            about=about_table(view, self._hints, list(self._recent)) if with_about else UNSET,
            view=view,
        )


def _told(frames: Iterable[Frame], style: CardStyle) -> list[str]:
    return [said.text for frame in frames if (said := narrate(frame, style))]


def _last_frames(game: Game) -> list[Frame]:
    if not (game.log_path and game.view().round):
        return []
    replay = Replay(LogReader(game.log_path))
    return [frame for number in range(replay.rounds + 1)[-_RECENT_ROUNDS:] for frame in replay.frames(number)]


def deal_steps(before: View, frames: Sequence[Frame]) -> Iterator[DealStep]:
    for place, frame in enumerate(frames):
        if isinstance(frame.event, CARDS_SHOWN):
            now = frame.view
            seats = [
                SeatHands(at, seat.chips_cents, seat.hands)
                for at, (was, seat) in enumerate(zip(before.seats, now.seats, strict=False))
                if seat != was
            ]
            yield DealStep(place, seats, UNSET if now.dealer == before.dealer else now.dealer)
            before = now


def lost_spots(before: View, frames: Sequence[Frame]) -> Iterator[str]:
    """Tells of each bet that was named for more spots than a newcomer has left it."""
    for frame in frames:
        if isinstance(bet := frame.event, BetPlaced) and bet.seat < len(before.seats):
            seat = before.seats[bet.seat]
            if bet.spots < seat.next_spots:
                yield fewer_spots(seat.name, bet.spots, seat.next_spots)


def bet_limits(view: View, number: int) -> BetLimits:
    rules, seat = view.rules, view.seats[number]
    least, most_spots = (
        rules.min_bet * CHIP,
        1 if view.match else laws.most_spots(spots_kept_from(view, number)),
    )
    largest = [laws.largest_bet(rules, seat.chips_cents, spots) for spots in range(1, most_spots + 1)]
    most = [cents for cents in largest if cents >= least]
    return BetLimits(number, least, most, most_spots, *usual_bet(view, number), can_buy_in(view, number))


def about_table(view: View, hints: bool, recent: list[str]) -> About:
    rules = view.rules
    return About(
        PROTOCOL_VERSION,
        " · ".join(words.headline(rules)),
        words.describe(rules),
        RESULT_WORD,
        hints,
        usual_money(rules),
        usual_buy_in(rules, MAX_MONEY),
        recent,
    )
