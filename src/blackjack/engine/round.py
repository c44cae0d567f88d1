"""One round, from the deal to the settlement.

Each step is a generator that changes the table and then yields the event, so a view taken between two
events shows that very moment. The table has checked a command before it gets here.
"""

from collections.abc import Iterator

from blackjack.engine import events, laws
from blackjack.engine.cards import HIDDEN, VALUE
from blackjack.engine.events import Event
from blackjack.engine.laws import BEST_TOTAL, Action, Result
from blackjack.engine.rules import Rules
from blackjack.engine.seats import Dealer, Seat
from blackjack.engine.shoe import Shoe
from blackjack.engine.turns import NEXT_TURN
from blackjack.engine.view import Phase, Turn


class Round:
    def __init__(self, number: int, rules: Rules, shoe: Shoe) -> None:
        self.number = number
        self.phase: Phase = "bet" if number else "between"
        self.turn: Turn | None = None
        self.dealer = Dealer()
        self._rules = rules
        self._shoe = shoe
        self._seats: list[Seat] = []
        self._upcard = 0
        self._pass = 1

    def deal(self, seats: list[Seat]) -> Iterator[Event]:
        self._seats = seats
        if not seats:
            yield self._end()
            return
        self.phase = "play"
        for seat in seats:
            yield from self._deal_to(seat, 0)
        if self._rules.hole_card != "none":
            yield from self._deal_to_dealer(face_up=False)
        for seat in seats:
            yield from self._deal_to(seat, 0)
        yield from self._deal_to_dealer()
        self._upcard = VALUE[self.dealer.cards[-1]]
        if not (laws.offers_insurance(self._rules, self._upcard) and self._offer_insurance(after=-1)):
            yield from self._begin_play()

    def insure(self, seat: Seat, take: bool) -> Iterator[Event]:
        self.turn = None
        if take:
            seat.insurance = laws.insurance_cost(seat.hands[0].bet)
            seat.chips -= seat.insurance
        yield events.InsuranceAnswered(seat.number, seat.insurance)
        if not self._offer_insurance(after=seat.number):
            yield from self._begin_play()

    def act(self, seat: Seat, place: int, action: Action) -> Iterator[Event]:
        hand = seat.hands[place]
        if action in ("double", "split"):
            seat.chips -= hand.bet
        if action == "split":
            seat.hands.insert(place + 1, hand.split())
        else:
            hand.last_pass = self._pass
            seat.splitting_over = self._rules.turn_order == "rotation"
            if action != "hit":
                hand.legal = ()
            if action == "double":
                hand.bet, hand.doubled = 2 * hand.bet, True
        yield events.Acted(seat.number, place, action)

        if action == "surrender":
            yield self._settle(seat, place, "surrender")
        elif action != "stand":
            yield from self._deal_to(seat, place)
            if action == "split":
                yield from self._deal_to(seat, place + 1)
            elif hand.total > BEST_TOTAL:
                yield self._settle(seat, place, "bust")
        yield from self._update_legal_actions(seat)
        yield from self._go_on()

    def _offer_insurance(self, after: int) -> bool:
        for seat in self._seats:
            if seat.number > after and seat.chips >= laws.insurance_cost(seat.hands[0].bet):
                self.phase, self.turn = "insurance", Turn(seat.number, 0)
                return True
        return False

    def _begin_play(self) -> Iterator[Event]:
        self.phase = "play"
        if laws.dealer_checks(self._rules, self._upcard):
            self.dealer.checked = True
            blackjack = self.dealer.true_total()[0] == BEST_TOTAL
            yield events.DealerChecked(blackjack)
            if blackjack or self._rules.hole_card == "expose":
                yield from self._show_hole_card()
            yield from self._settle_dealer_blackjack(blackjack)
            if blackjack:
                yield self._end()
                return
        elif not laws.may_have_blackjack(self._upcard):
            yield from self._settle_dealer_blackjack(False)
        for seat in self._seats:
            if _has_blackjack(seat):
                seat.hands[0].legal = ()
            yield from self._update_legal_actions(seat)
        yield from self._go_on()

    def _settle_dealer_blackjack(self, blackjack: bool) -> Iterator[Event]:
        """Settles all that turns on whether the dealer has blackjack, as soon as that is known."""
        if blackjack:
            yield events.DealerBlackjack()
        for seat in self._seats:
            if seat.insurance:
                seat.insurance_net = seat.insurance * (laws.INSURANCE_PAYS if blackjack else -1)
                seat.pay(seat.insurance, seat.insurance_net)
                yield events.InsuranceSettled(seat.number, seat.insurance_net)
        for seat in self._seats:
            if _has_blackjack(seat):
                yield self._settle(seat, 0, "push" if blackjack else "blackjack")
            elif blackjack:
                for place, hand in enumerate(seat.hands):
                    if hand.result is None:
                        yield self._settle(seat, place, "lose")

    def _update_legal_actions(self, seat: Seat) -> Iterator[Event]:
        for place, hand in enumerate(seat.hands):
            if hand.legal:
                hand.legal = laws.legal_actions(self._rules, seat.situation(self._rules, hand))
                if len(hand.legal) == 1:
                    hand.legal = ()
                    yield events.Acted(seat.number, place, "stand", automatic=True)

    def _go_on(self) -> Iterator[Event]:
        """Gives the turn to the next hand, letting the dealer play wherever it is his turn."""
        next_turn = NEXT_TURN[self._rules.turn_order]
        self.turn = next_turn(self._seats, self._pass)
        if self.turn:
            return
        self._pass += 1
        if following := next_turn(self._seats, self._pass):
            yield from self._dealer_takes_a_turn()
            if self.dealer.true_total()[0] <= BEST_TOTAL:
                self.turn = following
                return
        yield from self._finish()

    def _dealer_takes_a_turn(self) -> Iterator[Event]:
        dealer = self.dealer
        if laws.dealer_draws(self._rules, *dealer.true_total()):
            yield from self._deal_to_dealer()
        else:
            dealer.stood = True
            yield events.DealerStood(None if dealer.hole else dealer.total)

    def _finish(self) -> Iterator[Event]:
        dealer = self.dealer
        if self._rules.hole_card != "none":
            yield from self._show_hole_card()
        elif self._hands_in() or any(seat.insurance for seat in self._seats):
            yield from self._deal_to_dealer()
            if laws.may_have_blackjack(self._upcard):
                yield from self._settle_dealer_blackjack(dealer.total == BEST_TOTAL)
        if hands_in := self._hands_in():
            while laws.dealer_draws(self._rules, dealer.total, dealer.soft):
                yield from self._deal_to_dealer()
            dealer.stood = dealer.total <= BEST_TOTAL
            yield events.DealerStood(dealer.total) if dealer.stood else events.DealerBust(dealer.total)
            for seat, place in hands_in:
                yield self._settle(seat, place, laws.showdown(seat.hands[place].total, dealer.total))
        yield self._end()

    def _hands_in(self) -> list[tuple[Seat, int]]:
        return [(seat, at) for seat in self._seats for at, hand in enumerate(seat.hands) if not hand.result]

    def _deal_to(self, seat: Seat, place: int) -> Iterator[Event]:
        if not self._shoe.remaining:
            yield self._shoe.refill()
        card = self._shoe.draw()
        seat.hands[place].take(card)
        yield events.CardDealt(seat.number, place, card)

    def _deal_to_dealer(self, face_up: bool = True) -> Iterator[Event]:
        if not self._shoe.remaining:
            yield self._shoe.refill()
        card = self._shoe.draw(face_up)
        if face_up:
            self.dealer.take(card)
        else:
            self.dealer.take_face_down(card)
        yield events.DealerCard(card if face_up else HIDDEN)

    def _show_hole_card(self) -> Iterator[Event]:
        if hole := self.dealer.hole:
            self.dealer.turn_up(hole)
            self._shoe.show(hole)
            yield events.HoleCardShown(hole)

    def _settle(self, seat: Seat, place: int, result: Result) -> Event:
        hand = seat.hands[place]
        hand.legal, hand.result = (), result
        hand.net = laws.net_gain(self._rules, result, hand.bet)
        seat.pay(hand.bet, hand.net)
        return events.HandSettled(seat.number, place, result, hand.bet, hand.net)

    def _end(self) -> Event:
        self.phase = "between"
        return events.RoundEnded(self.number)


def _has_blackjack(seat: Seat) -> bool:
    hand = seat.hands[0]
    return laws.is_blackjack(hand.total, len(hand.cards), len(seat.hands) - 1)
