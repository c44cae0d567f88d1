"""One round, from the deal to the settlement.

Each step changes the table and then adds the event to `happened`, so a view taken as an event is added shows
that very moment. The table has checked a command before it gets here.
"""

from blackjack.engine import events, laws
from blackjack.engine.cards import HIDDEN, VALUE
from blackjack.engine.dealer import Dealer
from blackjack.engine.events import Event
from blackjack.engine.laws import Action, Result, Situation
from blackjack.engine.rules import Rules
from blackjack.engine.seats import Hand, Seat, Spot
from blackjack.engine.shoe import Shoe
from blackjack.engine.turns import InTurn, next_by_seat, next_in_pass
from blackjack.engine.view import Phase, Turn


class Round:
    def __init__(self, number: int, rules: Rules, shoe: Shoe, happened: list[Event]) -> None:
        self.happened = happened  # since the last command was given
        self.number = number
        self.phase: Phase = "bet" if number else "between"
        self.turn: Turn | None = None
        self.in_turn: InTurn | None = None
        self.dealer = Dealer()
        self._rules = rules
        self._shoe = shoe
        self._spots: list[Spot] = []
        self._upcard = 0
        self._blackjack_feared = False  # the dealer's, while hands are played
        self._pass = 1

    def deal(self, spots: list[Spot]) -> None:
        self._spots = spots
        if not spots:
            self._end()
            return
        self.phase = "play"
        for spot in spots:
            self._deal_to(spot, spot.hands[0])
        if self._rules.hole_card != "none":
            self._deal_hole_card()
        for spot in spots:
            self._deal_to(spot, spot.hands[0])
        self._deal_to_dealer()
        self._upcard = VALUE[self.dealer.cards[-1]]
        if not (laws.offers_insurance(self._rules, self._upcard) and self._offer_insurance(spots)):
            self._begin_play()

    def insure(self, spot: Spot, take: bool) -> None:
        self.turn = self.in_turn = None
        spot.insured, stake = take, laws.insurance_cost(spot.hands[0].bet) if take else 0
        spot.seat.insurance += stake
        spot.seat.chips -= stake
        self.happened.append(events.InsuranceAnswered(spot.seat.number, stake, spot.number))
        if not self._offer_insurance(self._spots[self._spots.index(spot) + 1 :]):
            self._begin_play()

    def buy(self, seat: Seat, cents: int) -> None:
        seat.buy(cents)
        self.happened.append(events.Bought(seat.number, cents))
        if self.turn:
            self._update_actions(seat.spots)

    def act(self, spot: Spot, hand: Hand, action: Action, buys: bool) -> None:
        seat, spot.buys = spot.seat, buys
        if stake := laws.added_stake(action, hand.bet):
            if stake > seat.chips:
                self.buy(seat, stake - seat.chips)
            seat.chips -= stake
        if action == "split":
            other = spot.split(hand, stake)
            self.happened.append(events.Acted(seat.number, hand.place, action))
            self._hit(spot, hand)
            self._hit(spot, other)
        else:
            if action == "double":
                hand.double(stake)
            hand.finished, hand.last_pass = action != "hit", self._pass
            spot.splitting_over = self._rules.turn_order == "rotation"
            self.happened.append(events.Acted(seat.number, hand.place, action))
            if action == "surrender":
                self._settle(spot, hand, "surrender")
            elif action != "stand":
                self._hit(spot, hand)
        self._update_actions(seat.spots)  # they share the chips
        self._go_on()

    def situation(self, spot: Spot, hand: Hand, funds: int) -> Situation:
        cards, can_pay = hand.cards, funds >= laws.added_stake("double", hand.bet)
        pair = len(cards) == 2 and laws.is_pair(self._rules, cards[0], cards[1])
        return Situation(
            hand.total, hand.soft, len(cards), pair, cards[0][0] == "A", self._upcard,
            spot.splits, can_pay, spot.splitting_over,
        )  # fmt: skip

    def _offer_insurance(self, spots: list[Spot]) -> bool:
        for spot in spots:
            if laws.may_insure(spot.hands[0].bet, spot.seat.chips):
                self.phase = "insurance"
                self._give_turn((spot, spot.hands[0]))
                return True
        return False

    def _begin_play(self) -> None:
        self.phase = "play"
        for spot in self._spots:
            self._earn(spot, spot.hands[0])
        blackjack = False
        if laws.dealer_checks(self._rules, self._upcard):
            self.dealer.checked, blackjack = True, self.dealer.has_blackjack()
            self.happened.append(events.DealerChecked(blackjack))
            if blackjack or laws.exposes_hole_card(self._rules, self._upcard):
                self._show_hole_card()
        else:
            self._blackjack_feared = laws.blackjack_comes_late(self._rules, self._upcard)
        if not self._blackjack_feared:
            self._settle_dealer_blackjack(blackjack)
        if blackjack:
            self._end()
            return
        self._update_actions(self._spots)
        self._go_on()

    def _hit(self, spot: Spot, hand: Hand) -> None:
        self._deal_to(spot, hand)
        earned = self._earn(spot, hand)
        if earned and not (self._blackjack_feared and laws.waits_for_dealer(earned)):
            self._settle(spot, hand, earned)

    def _earn(self, spot: Spot, hand: Hand) -> Result | None:
        """Finishes a hand whose cards alone give it a result."""
        if earned := laws.own_result(self._rules, hand.total, len(hand.cards), spot.splits):
            hand.earned, hand.finished = earned, True
        return earned

    def _settle_dealer_blackjack(self, blackjack: bool) -> None:
        """Settles all that turns on whether the dealer has blackjack, as soon as that is known."""
        if blackjack:
            self.happened.append(events.DealerBlackjack())
        for spot in self._spots:
            if spot.insured and (seat := spot.seat).insurance_net is None:
                seat.insurance_net = laws.insurance_gain(seat.insurance, blackjack)
                seat.pay(seat.insurance, seat.insurance_net)
                self.happened.append(events.InsuranceSettled(seat.number, seat.insurance_net))
        for spot in self._spots:
            for hand in spot.hands:
                if (
                    result := laws.against_blackjack(hand.earned) if blackjack else hand.earned
                ) and not hand.result:
                    self._settle(spot, hand, result)
                if blackjack and (cents := laws.stake_returned(self._rules, hand.added)):
                    hand.net = (hand.net or 0) + cents
                    spot.seat.pay(0, cents)
                    self.happened.append(events.StakeReturned(spot.seat.number, hand.place, cents))

    def _update_actions(self, spots: list[Spot]) -> None:
        for spot in spots:
            for hand in spot.hands:
                if hand.finished:
                    continue
                seat = spot.seat
                situation = self.situation(spot, hand, seat.chips)
                hand.legal = hand.offered = laws.legal_actions(self._rules, situation)
                if not situation.can_pay:
                    with_wallet = self.situation(spot, hand, seat.chips + seat.money)
                    hand.offered = laws.legal_actions(self._rules, with_wallet)
                if len(spot.choices(hand)) == 1:
                    hand.finished = True
                    self.happened.append(events.Acted(seat.number, hand.place, "stand", automatic=True))

    def _give_turn(self, in_turn: InTurn) -> None:
        spot, hand = self.in_turn = in_turn
        self.turn = Turn(spot.seat.number, hand.place)

    def _go_on(self) -> None:
        """Gives the turn to the next hand, letting the dealer play wherever it is his turn."""
        rotates = self._rules.turn_order == "rotation"
        if following := next_in_pass(self._spots, self._pass) if rotates else next_by_seat(self._spots):
            self._give_turn(following)
            return
        self.turn = self.in_turn = None
        self._pass += 1
        if rotates and (following := next_in_pass(self._spots, self._pass)):
            self._dealer_takes_a_turn()
            if not laws.is_bust(self.dealer.true_total()[0]):
                self._give_turn(following)
                return
        self._finish()

    def _dealer_takes_a_turn(self) -> None:
        dealer = self.dealer
        if laws.dealer_draws(self._rules, *dealer.true_total()):
            self._deal_to_dealer()
        else:
            dealer.stood = True
            self.happened.append(events.DealerStood(None if dealer.hole else dealer.total))

    def _finish(self) -> None:
        dealer = self.dealer
        if self._rules.hole_card != "none":
            self._show_hole_card()
        elif self._second_card_matters():
            self._deal_to_dealer()
            if self._blackjack_feared:
                self._settle_dealer_blackjack(dealer.has_blackjack())
        if hands_in := self._unsettled():
            while laws.dealer_draws(self._rules, dealer.total, dealer.soft):
                self._deal_to_dealer()
            dealer.stood = not laws.is_bust(dealer.total)
            self.happened.append(
                events.DealerStood(dealer.total) if dealer.stood else events.DealerBust(dealer.total)
            )
            for spot, hand in hands_in:
                self._settle(spot, hand, laws.showdown(hand.total, dealer.total))
        self._end()

    def _second_card_matters(self) -> bool:
        if self._unsettled() or any(spot.insured for spot in self._spots):
            return True
        added = sum(hand.added for spot in self._spots for hand in spot.hands)
        return self._blackjack_feared and bool(laws.stake_returned(self._rules, added))

    def _unsettled(self) -> list[InTurn]:
        unsettled = []
        for spot in self._spots:
            for hand in spot.hands:
                if not hand.result:
                    unsettled.append((spot, hand))
        return unsettled

    def _deal_to(self, spot: Spot, hand: Hand) -> None:
        if not self._shoe.cards:
            self.happened.append(self._shoe.refill())
        card = self._shoe.draw()
        hand.take(card)
        self.happened.append(events.CardDealt(spot.seat.number, hand.place, card))

    def _deal_to_dealer(self) -> None:
        if not self._shoe.cards:
            self.happened.append(self._shoe.refill())
        card = self._shoe.draw()
        self.dealer.take(card)
        self.happened.append(events.DealerCard(card))

    def _deal_hole_card(self) -> None:
        if not self._shoe.cards:
            self.happened.append(self._shoe.refill())
        self.dealer.take_face_down(self._shoe.draw_face_down())
        self.happened.append(events.DealerCard(HIDDEN))

    def _show_hole_card(self) -> None:
        if hole := self.dealer.hole:
            self.dealer.turn_up(hole)
            self._shoe.show(hole)
            self.happened.append(events.HoleCardShown(hole))

    def _settle(self, spot: Spot, hand: Hand, result: Result) -> None:
        hand.finished, hand.result = True, result
        hand.net = laws.net_gain(self._rules, result, hand.bet)
        spot.seat.pay(hand.bet, hand.net)
        self.happened.append(events.HandSettled(spot.seat.number, hand.place, result, hand.bet, hand.net))

    def _end(self) -> None:
        self.phase = "between"
        self.happened.append(events.RoundEnded(self.number))
