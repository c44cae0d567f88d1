"""The changing state of a player's seat, its betting spots and their hands. Only the table touches these."""

from blackjack.engine.cards import VALUE, Card
from blackjack.engine.laws import Action, Result, add_card
from blackjack.engine.players import Player
from blackjack.engine.view import HandView, SeatView


class Hand:
    __slots__ = (
        "added", "bet", "cards", "doubled", "earned", "finished", "last_pass", "legal", "net", "offered",
        "place", "result", "soft", "total",
    )  # fmt: skip

    def __init__(self, place: int, bet: int) -> None:
        self.place = place  # among all of the seat's hands
        self.bet = bet
        self.added = 0  # the part of the bet that came from a double or a split
        self.cards: tuple[Card, ...] = ()
        self.total = 0
        self.soft = False
        self.doubled = False
        self.finished = False
        self.legal: tuple[Action, ...] = ()
        self.offered: tuple[Action, ...] = ()  # what would be legal if the wallet were chips
        self.last_pass = 0
        self.earned: Result | None = None  # by its cards alone; it may have to wait for the dealer
        self.result: Result | None = None
        self.net: int | None = None

    def take(self, card: Card) -> None:
        self.cards += (card,)
        self.total, self.soft = add_card(self.total, self.soft, VALUE[card])

    def double(self, stake: int) -> None:
        self.bet += stake
        self.added += stake
        self.doubled = True


class Spot:
    """One bet's place on the felt for one round. Splitting gives it more hands."""

    __slots__ = ("buys", "hands", "insured", "number", "seat", "splits", "splitting_over")

    def __init__(self, seat: "Seat", number: int, bet: int) -> None:
        self.seat = seat
        self.number = number
        self.hands = [Hand(number, bet)]
        self.splits = 0
        self.insured = False
        self.splitting_over = False
        self.buys = False  # its player buys chips as they need them

    def choices(self, hand: Hand) -> tuple[Action, ...]:
        """The actions that the hand gets a turn for."""
        return hand.offered if self.buys else hand.legal

    def split(self, hand: Hand, stake: int) -> Hand:
        """The hand keeps its first card. Gives the new hand, which has the second."""
        first, second = hand.cards
        hand.cards, hand.total, hand.soft = (), 0, False
        hand.take(first)
        other = Hand(0, stake)
        other.added = stake
        other.take(second)
        self.hands.insert(self.hands.index(hand) + 1, other)
        self.splits += 1
        for place, each in enumerate(each for spot in self.seat.spots for each in spot.hands):
            each.place = place
        return other


class Seat:
    """A player, with the wallet and the chips that all their spots draw on."""

    def __init__(self, number: int, player: Player, match_chips: int = 0) -> None:
        self.number = number
        self.name = player.name
        self.money = 0 if match_chips else player.money_cents
        self.chips = match_chips
        self.resigned = False
        self.net = 0
        self.rounds = 0
        self.seated = True
        self.last_bet: int | None = None
        self.last_spots = 1
        self.clear()

    def clear(self) -> None:
        """Forgets the last round."""
        self.spots: list[Spot] = []
        self.insurance = 0
        self.insurance_net: int | None = None
        self.sitting_out = False
        self.forget_next_bet()

    def forget_next_bet(self) -> None:
        self.ready = False
        self.next_bet: int | None = None
        self.next_spots = 1  # 0 to sit the next round out

    def yet_to_bet(self) -> bool:
        return self.seated and not self.spots and not self.sitting_out

    def bet(self, cents: int, spots: int) -> None:
        self.chips -= cents * spots
        self.last_bet, self.last_spots = cents, spots
        self.rounds += 1
        while (number := len(self.spots)) < spots:
            self.spots.append(Spot(self, number, cents))

    def pay(self, stake: int, net: int) -> None:
        self.chips += stake + net
        self.net += net

    def buy(self, cents: int) -> None:
        self.money -= cents
        self.chips += cents

    def cash(self, cents: int) -> None:
        self.buy(-cents)
        self.forget_next_bet()  # it may no longer be covered

    def view(self) -> SeatView:
        hands: tuple[HandView, ...] = ()
        for spot in self.spots:
            for hand in spot.hands:
                hands += (
                    HandView(
                        hand.cards, hand.total, hand.soft, hand.bet, hand.doubled, hand.finished,
                        hand.result, hand.net, spot.number, spot.splits, spot.insured,
                    ),
                )  # fmt: skip
        return SeatView(
            self.name, self.seated, self.money, self.chips, self.net, self.rounds, hands,
            self.insurance, self.insurance_net, self.last_bet, self.last_spots,
            self.ready, self.next_bet, self.next_spots, self.sitting_out,
        )  # fmt: skip
