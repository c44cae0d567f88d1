"""What everyone at a served table is told. It is enough for a client that knows no rule."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec import UNSET

from blackjack.engine import Event, Frame, View, laws
from blackjack.engine.events import CARDS_SHOWN, BetPlaced
from blackjack.engine.money import CHIP, MAX_MONEY
from blackjack.engine.view import can_buy_in, chips_to_buy, spots_kept_from, usual_bet
from blackjack.game import usual_money
from blackjack.protocol.handler import Handler
from blackjack.protocol.messages import PROTOCOL_VERSION
from blackjack.protocol.socket_messages import About, BetLimits, DealStep, Push, SeatHands
from blackjack.rulebook import words
from blackjack.strategies.bots import usual_buy_in
from blackjack.text.narration import narrate
from blackjack.text.prompts import turn_prompt
from blackjack.text.results import match_words, verdict
from blackjack.text.wording import RESULT_WORD, fewer_spots
from blackjack.web.clients import Client
from blackjack.web.round_runner import RoundRunner


class Announcer:
    """Gathers what one change to the table brings, and sends it as one push."""

    def __init__(self, handler: Handler, runner: RoundRunner, hints: bool) -> None:
        self.frames: list[Frame] = []
        self.notices: list[str] = []
        self.game_is_new = False
        self._handler, self._runner, self._hints = handler, runner, hints
        self._announced = handler.game.view()

    def events(self) -> tuple[Event, ...]:
        """Those that have yet to be announced."""
        return tuple([frame.event for frame in self.frames])

    def announce(self, clients: Iterable[Client]) -> None:
        if self.frames or self.notices or self.game_is_new:
            push = self._push(self.frames, self.notices, self.game_is_new)
            self.frames, self.notices, self.game_is_new, self._announced = [], [], False, push.view
            text = msgspec.json.encode(push).decode()
            for client in clients:
                client.send(text)

    def greet(self, client: Client) -> None:
        client.send(self._push((), (), with_about=True))

    def _push(self, frames: Sequence[Frame], notices: Sequence[str], with_about: bool) -> Push:
        game, runner = self._handler.game, self._runner
        view = game.view()
        may_bet = (
            view.to_bet[:1] if view.match else game.people(view) if view.phase == "between" else view.to_bet
        )
        return Push(
            events=[frame.event for frame in frames],
            dealing=[] if with_about else list(deal_steps(self._announced, frames)),
            account=[
                *notices,
                *lost_spots(self._announced, frames),
                *(said.text for frame in frames if (said := narrate(frame))),
            ],
            prompt=turn_prompt(view) if view.turn else "",
            standings=_standings(view),
            limits=[bet_limits(view, seat) for seat in may_bet],
            buys=chips_to_buy(view),
            clock=runner.clock(view),
            away=[at for at, seat in enumerate(view.seats) if seat.seated and seat.name in runner.away],
            warning="The host cannot save the game just now. Play goes on." if game.log.behind else "",
            about=about_table(view, self._hints) if with_about else UNSET,
            view=view,
        )


def _standings(view: View) -> str:
    if not view.match:
        return ""
    return f"{verdict(view)} " * (view.phase == "closed") + match_words(view)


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


def about_table(view: View, hints: bool) -> About:
    rules = view.rules
    return About(
        PROTOCOL_VERSION,
        " · ".join(words.headline(rules)),
        words.describe(rules),
        RESULT_WORD,
        hints,
        usual_money(rules),
        usual_buy_in(rules, MAX_MONEY),
    )
