"""The changing state of a hand, a seat and the dealer. Only the table and its round touch these."""

from blackjack.engine.cards import HIDDEN, VALUE, Card
from blackjack.engine.laws import BEST_TOTAL, Action, Result, Situation, add_card, is_blackjack, is_pair
from blackjack.engine.players import Player
from blackjack.engine.rules import Rules
from blackjack.engine.view import DealerView, HandView, SeatView


class Hand:
    __slots__ = ("bet", "cards", "doubled", "last_pass", "legal", "net", "result", "soft", "total")

    def __init__(self, bet: int) -> None:
        self.bet = bet
        self.cards: tuple[Card, ...] = ()
        self.total = 0
        self.soft = False
        self.doubled = False
        self.legal: tuple[Action, ...] = ("stand",)  # empty once the hand is finished
        self.last_pass = 0
        self.result: Result | None = None
        self.net: int | None = None

    def take(self, card: Card) -> None:
        self.cards += (card,)
        self.total, self.soft = add_card(self.total, self.soft, VALUE[card])

    def split(self) -> "Hand":
        """Keeps the first card, and gives a new hand with the second."""
        first, second = self.cards
        self.cards, self.total, self.soft = (), 0, False
        self.take(first)
        other = Hand(self.bet)
        other.take(second)
        return other

    def view(self) -> HandView:
        return HandView(
            self.cards, self.total, self.soft, self.bet, self.doubled, not self.legal, self.result, self.net
        )


class Seat:
    def __init__(self, number: int, player: Player) -> None:
        self.number = number
        self.name = player.name
        self.money = player.money_cents
        self.chips = 0
        self.net = 0
        self.rounds = 0
        self.seated = True
        self.last_bet: int | None = None
        self.clear()

    def clear(self) -> None:
        """Forgets the last round."""
        self.hands: list[Hand] = []
        self.insurance = 0
        self.insurance_net: int | None = None
        self.splitting_over = False
        self.sitting_out = False
        self.ready = False
        self.next_bet: int | None = None

    def pay(self, stake: int, net: int) -> None:
        self.chips += stake + net
        self.net += net

    def cash(self, cents: int) -> None:
        self.chips -= cents
        self.money += cents
        # A bet named ahead may no longer be covered.
        self.ready, self.next_bet = False, None

    def situation(self, rules: Rules, hand: Hand) -> Situation:
        cards = hand.cards
        two_cards = len(cards) == 2
        return Situation(
            hand.total,
            hand.soft,
            two_cards,
            two_cards and is_pair(rules, *cards),
            cards[0][0] == "A",
            len(self.hands) - 1,
            self.chips >= hand.bet,
            self.splitting_over,
        )

    def view(self) -> SeatView:
        return SeatView(
            self.name,
            self.seated,
            self.money,
            self.chips,
            self.net,
            self.rounds,
            tuple(map(Hand.view, self.hands)),
            self.insurance,
            self.insurance_net,
            self.last_bet,
            self.ready,
            self.next_bet,
            self.sitting_out,
        )


class Dealer:
    """`cards`, `total` and `soft` hold only what is face up, so a view cannot leak the hole card."""

    __slots__ = ("cards", "checked", "hole", "soft", "stood", "total")

    def __init__(self) -> None:
        self.cards: tuple[Card, ...] = ()
        self.total = 0
        self.soft = False
        self.hole: Card | None = None
        self.checked = False
        self.stood = False

    def take_face_down(self, card: Card) -> None:
        self.cards, self.hole = (HIDDEN,), card

    def take(self, card: Card) -> None:
        self.cards += (card,)
        self.total, self.soft = add_card(self.total, self.soft, VALUE[card])

    def turn_up(self, hole: Card) -> None:
        self.total, self.soft = self.true_total()
        self.cards, self.hole = (hole, *self.cards[1:]), None

    def true_total(self) -> tuple[int, bool]:
        if self.hole is None:
            return self.total, self.soft
        return add_card(self.total, self.soft, VALUE[self.hole])

    def view(self) -> DealerView:
        blackjack = is_blackjack(self.total, len(self.cards)) and self.hole is None
        bust = self.total > BEST_TOTAL
        return DealerView(self.cards, self.total, self.soft, self.checked, self.stood, blackjack, bust)
