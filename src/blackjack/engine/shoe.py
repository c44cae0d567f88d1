"""The cards still to come, and a count of those that players have not seen."""

from typing import Final

from blackjack.engine.cards import DECK, VALUE, Card, count_values, full_shoe
from blackjack.engine.events import Shuffled
from blackjack.engine.laws import shuffle_point
from blackjack.engine.rules import Rules
from blackjack.engine.shuffling import Shuffler
from blackjack.engine.view import ShoeView

_PLACE: Final = {card: value - 1 for card, value in VALUE.items()}  # among the ten counts


class Shoe:
    def __init__(self, rules: Rules, shuffler: Shuffler) -> None:
        self._all_cards = DECK * rules.decks
        self._size = len(self._all_cards)
        self._all_counts = full_shoe(rules.decks)
        self._shuffle_point = shuffle_point(rules)
        self._shuffler = shuffler
        self._shuffles = 0
        self.shuffle()

    def shuffle(self) -> Shuffled:
        self._load(self._all_cards)
        self._unseen = list(self._all_counts)
        self._ran_out = False
        return Shuffled("shoe", len(self.cards))

    def refill(self) -> Shuffled:
        """Goes on with a round that has emptied the shoe."""
        discards = tuple(self._order[: self._discards])
        self._load(discards or DECK)
        self._unseen = [old + new for old, new in zip(self._unseen, count_values(self._order), strict=True)]
        self._ran_out = True
        return Shuffled("discards" if discards else "new_deck", len(self.cards))

    def _load(self, cards: tuple[Card, ...]) -> None:
        self._order = list(self._shuffler(cards, self._shuffles))
        self._shuffles += 1
        self._discards = 0
        self.cards = self._order[::-1]  # the next one last

    def shuffle_due(self) -> bool:
        return self._ran_out or len(self.cards) < self._shuffle_point

    def discard_dealt_cards(self) -> None:
        self._discards = len(self._order) - len(self.cards)

    def draw(self) -> Card:
        card = self.cards.pop()
        self._unseen[_PLACE[card]] -= 1
        return card

    def draw_face_down(self) -> Card:
        return self.cards.pop()

    def show(self, card: Card) -> None:
        """Counts a card that was drawn face down as seen."""
        self._unseen[_PLACE[card]] -= 1

    def view(self) -> ShoeView:
        return ShoeView(len(self.cards), self._size, self.shuffle_due(), self._ran_out, tuple(self._unseen))
