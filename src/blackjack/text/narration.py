"""The account of a round: a sentence for each event that deserves one."""

from typing import Final

from blackjack.engine import Frame, SeatView, View, events
from blackjack.engine.cards import HIDDEN, VALUE
from blackjack.engine.laws import BEST_TOTAL, may_insure, offers_insurance
from blackjack.engine.money import format_money
from blackjack.text import wording
from blackjack.text.glyphs import CardStyle, card_name
from blackjack.text.lines import Say

_SHUFFLES: Final = {
    "shoe": "The dealer shuffles.",
    "discards": "The shoe is empty, so the dealer shuffles the discards.",
    "new_deck": "The shoe is empty and there are no discards, so the dealer opens a new deck.",
}
PAIR_NAMES: Final = ("aces", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens")


def narrate(frame: Frame, style: CardStyle = "symbols") -> Say | None:
    event, view = frame.event, frame.view
    match event:
        case events.RoundStarted():
            return Say(f"Round {event.round}", "faint")
        case events.Shuffled():
            return Say(_SHUFFLES[event.source], "notice")
        case events.TableClosed():
            return Say("The table is closed.")
        case events.CardDealt():
            return _card_dealt(event, view, style)
        case events.Acted():
            return _acted(event, view)
        case events.HandSettled():
            return _settled(event, view)
        case events.RoundEnded():
            return _over_spots(view)
    return _dealer(event, view, style) or _money(event, view)


def _card_dealt(event: events.CardDealt, view: View, style: CardStyle) -> Say | None:
    seat = view.seats[event.seat]
    hand, owner = seat.hands[event.hand], wording.hand_owner(seat, event.hand)
    if len(hand.cards) == 1:
        return None
    if len(hand.cards) == 2:
        return Say(f"{owner} has {wording.hand_words(hand, style)}.")
    verb = f"doubles to {format_money(hand.bet_cents)}" if hand.doubled else "hits"
    card = card_name(event.card, style)
    text = f"{owner} {verb}: {card}, making {wording.hand_total(hand)}."
    if wording.is_waiting(view, hand):
        return Say(f"{text} A Charlie, which wins unless the dealer has blackjack.", "notice")
    return Say(text)


def _acted(event: events.Acted, view: View) -> Say | None:
    seat = view.seats[event.seat]
    hand = seat.hands[event.hand]
    if event.action == "split":
        return Say(f"{wording.spot_owner(seat, hand.spot)} splits {PAIR_NAMES[VALUE[hand.cards[0]] - 1]}.")
    if event.action == "stand":
        verb = "must stand" if event.automatic and hand.total < BEST_TOTAL else "stands"
        return Say(f"{wording.hand_owner(seat, event.hand)} {verb} on {wording.hand_total(hand)}.")
    return None  # the card or the settlement that follows tells it


def _settled(event: events.HandSettled, view: View) -> Say:
    seat = view.seats[event.seat]
    hand = seat.hands[event.hand]
    total, amount = wording.hand_total(hand), format_money(abs(event.net_cents))
    ending = {
        "blackjack": f"wins {amount} with blackjack!",
        "win": f"wins {amount} with {total}.",
        "push": f"pushes with {total}.",
        "lose": f"loses {amount} with {total}.",
        "bust": f"busts and loses {amount}.",
        "charlie": f"wins {amount} with a {wording.charlie_words(len(hand.cards))}!",
        "surrender": f"surrenders and loses {amount}.",
    }[event.result]
    if event.result == "lose" and wording.earned(view.rules, hand) == "charlie":
        ending = f"loses {amount}: blackjack beats a Charlie."
    return Say(f"{wording.hand_owner(seat, event.hand)} {ending}", wording.tone_of(event.net_cents))


def _over_spots(view: View) -> Say | None:
    """The round's sum, for each player who would otherwise have to add up spots or returned stakes."""
    nets = {
        seat.name: sum(hand.net_cents or 0 for hand in seat.hands) + (seat.insurance_net_cents or 0)
        for seat in view.seats
        if wording.spot_count(seat) > 1 or any(map(wording.stake_came_back, seat.hands))
    }
    sums = [
        f"{name} {'wins' if net > 0 else 'loses'} {format_money(abs(net))}" if net else f"{name} breaks even"
        for name, net in nets.items()
    ]
    tone = wording.tone_of(*nets.values()) if len(nets) == 1 else "plain"
    return Say(f"In all, {wording.listing(sums)}.", tone) if sums else None


def _dealer(event: events.Event, view: View, style: CardStyle) -> Say | None:
    dealer = view.dealer
    total = wording.dealer_total(dealer)
    match event:
        case events.DealerCard() if event.card != HIDDEN:
            card = card_name(event.card, style)
            if sum(each != HIDDEN for each in dealer.cards) == 1:
                waits = any(wording.is_waiting(view, hand) for seat in view.seats for hand in seat.hands)
                return Say(
                    f"The dealer shows {card}."
                    + " Blackjacks wait for his second card." * waits
                    + _uninsurable(view, event.card)
                )
            return Say(
                f"The dealer draws {card}, {'showing' if HIDDEN in dealer.cards else 'making'} {total}."
            )
        case events.HoleCardShown():
            return Say(f"The dealer turns up {card_name(event.card, style)}, making {total}.")
        case events.DealerChecked() if not event.blackjack:
            return Say("The dealer checks: no blackjack.")
        case events.DealerBlackjack():
            return Say("The dealer has blackjack.", "notice")
        case events.DealerStood():
            hidden = event.total is None
            return Say(
                "The dealer stands, with the hole card hidden."
                if hidden
                else f"The dealer stands on {total}."
            )
        case events.DealerBust():
            return Say(f"The dealer busts with {event.total}!", "notice")
    return None


def _uninsurable(view: View, upcard: str) -> str:
    """Those who are passed over are told why."""
    short = [
        seat.name
        for seat in view.seats
        if seat.hands
        and offers_insurance(view.rules, VALUE[upcard])
        and not may_insure(seat.hands[0].bet_cents, seat.chips_cents)
    ]
    return (
        f" {wording.listing(short)} {'has' if len(short) == 1 else 'have'} too few chips to insure."
        * bool(short)
    )


def _insured(event: events.InsuranceAnswered, seat: SeatView) -> Say:
    owner = wording.spot_owner(seat, event.spot)
    if not event.cents:
        return Say(f"{owner} declines insurance.")
    more = event.spot + 1 < wording.spot_count(seat)
    short = more and not may_insure(seat.hands[0].bet_cents, seat.chips_cents)
    return Say(
        f"{owner} insures for {format_money(event.cents)}{', leaving too few chips for more' * short}."
    )


def _money(event: events.Event, view: View) -> Say | None:
    name = view.seats[event.seat].name if hasattr(event, "seat") else ""
    match event:
        case events.Joined():
            return Say(f"{name} sits down with {format_money(event.money_cents)}.")
        case events.Bought():
            return Say(f"{name} buys {format_money(event.cents)} in chips.")
        case events.Cashed():
            return Say(f"{name} cashes {format_money(event.cents)} in chips.")
        case events.Left():
            wallet = format_money(view.seats[event.seat].money_cents)
            if event.put_out:
                return Say(f"{name} is out, with too few chips to bet, and leaves with {wallet}.", "notice")
            return Say(f"{name} cashes {format_money(event.cashed_cents)} in chips and leaves with {wallet}.")
        case events.BetPlaced():
            return Say(f"{name} bets {format_money(event.cents)}{wording.on_spots(event.spots)}.")
        case events.StakeReturned():
            owner = wording.hand_owner(view.seats[event.seat], event.hand)
            return Say(
                f"{owner} gets {format_money(event.cents)} back: only the original bet is lost.",
                "good",
            )
        case events.SatOut():
            return Say(f"{name} sits this round out.")
        case events.InsuranceAnswered():
            return _insured(event, view.seats[event.seat])
        case events.InsuranceSettled():
            verb, amount = "wins" if event.net_cents > 0 else "loses", format_money(abs(event.net_cents))
            return Say(f"{name} {verb} {amount} on insurance.", wording.tone_of(event.net_cents))
    return None
