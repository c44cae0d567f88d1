"""A round as a casino shows it: each card once, and never a total."""

from blackjack.engine import Frame, View, events
from blackjack.engine.cards import HIDDEN
from blackjack.engine.money import format_money
from blackjack.text import wording
from blackjack.text.glyphs import CardStyle, card_name, card_names
from blackjack.text.lines import Say
from blackjack.text.narration import narrate
from blackjack.text.tray import tray_words
from blackjack.training.eye import tray_share


def narrate_bare(frame: Frame, style: CardStyle) -> Say | None:
    event, view = frame.event, frame.view
    match event:
        case events.CardDealt():
            seat = view.seats[event.seat]
            hand, owner = seat.hands[event.hand], wording.hand_owner(seat, event.hand)
            if hand.splits or len(hand.cards) > 2:
                return Say(
                    f"{owner} {'doubles' if hand.doubled else 'draws'}: {card_name(event.card, style)}."
                )
            return Say(f"{owner} has {card_names(hand.cards, style)}.") if len(hand.cards) == 2 else None
        case events.DealerCard() | events.HoleCardShown() if event.card != HIDDEN:
            first = sum(card != HIDDEN for card in view.dealer.cards) == 1
            verb = "shows" if first else "draws" if isinstance(event, events.DealerCard) else "turns up"
            return Say(f"The dealer {verb} {card_name(event.card, style)}.")
        case events.HandSettled() if event.seat == len(view.seats) - 1:  # the pupil sits last
            amount = format_money(abs(event.net_cents))
            what = f"{'wins' if event.net_cents > 0 else 'loses'} {amount}" if event.net_cents else "pushes"
            return Say(f"{wording.hand_owner(view.seats[-1], event.hand)} {what}.")
        case events.Shuffled() | events.DealerBlackjack() | events.Acted(action="split"):
            return narrate(frame, style)
    return None


def bare_table_words(view: View, style: CardStyle) -> list[str]:
    hands = [
        (wording.hand_owner(seat, place), hand.cards)
        for seat in view.seats
        for place, hand in enumerate(seat.hands)
    ]
    return [
        *(
            f"{who} has {card_names(cards, style)}."
            for who, cards in [("The dealer", view.dealer.cards), *hands]
            if cards
        ),
        tray_words(tray_share(view), view.rules.decks),
    ]
