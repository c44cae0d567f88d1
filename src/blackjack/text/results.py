"""Who is ahead, who won, and how, in words."""

from typing import NamedTuple

from blackjack.engine import SeatView, View
from blackjack.engine.laws import is_blackjack, is_bust
from blackjack.engine.match import place_among
from blackjack.engine.money import format_money
from blackjack.engine.view import rounds_left
from blackjack.history.analysis.story import Moment, Story
from blackjack.rulebook import words
from blackjack.text.wording import count_of, listing


class Placed(NamedTuple):
    place: int
    seat: SeatView
    cents: int  # the chips in a match, and the winnings in any other game
    resigned: bool = False


def ranking(view: View) -> list[Placed]:
    """The leader first. Someone who left without a round has no place."""
    if match := view.match:
        everyone = [
            Placed(place, seat, match.chips_cents + seat.net_cents, number in match.resigned)
            for number, (seat, place) in enumerate(zip(view.seats, match.places, strict=True))
            if seat.rounds or seat.seated
        ]
    else:
        seats = [seat for seat in (*view.seats, *view.former) if seat.rounds]
        nets = [seat.net_cents for seat in seats]
        everyone = [Placed(place_among(seat.net_cents, nets), seat, seat.net_cents) for seat in seats]
    return sorted(everyone, key=lambda each: each.place)


def ordinal(place: int) -> str:
    return f"{place:,}{'th' if 10 < place % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def stage_words(view: View) -> str:
    """How much of a match is left."""
    assert view.match is not None
    if view.match.over:
        return "Match over"
    return "LAST ROUND" if (left := rounds_left(view)) == 1 else f"{left:,} rounds to go"


def game_words(view: View) -> str:
    """What is played there."""
    match = [f"A match of {count_of(view.match.rounds, 'round')}"] if view.match else []
    return ", ".join([*match, *words.headline(view.rules)]) + "."


def match_words(view: View) -> str:
    places = (
        f"{each.seat.name} resigned"
        if each.resigned
        else f"{ordinal(each.place)} {each.seat.name} {format_money(each.cents)}"
        for each in ranking(view)
    )
    return f"{stage_words(view)}. {'; '.join(places)}".strip().rstrip(".") + "."


def score_words(view: View) -> str:
    """Of a game for money."""
    places = (f"{ordinal(each.place)} {each.seat.name}, {_up_or_down(each.cents)}" for each in ranking(view))
    return ("; ".join(places) or "No round has been played") + "."


def _up_or_down(cents: int) -> str:
    return f"{'up' if cents > 0 else 'down'} {format_money(abs(cents))}" if cents else "even"


def verdict(view: View) -> str:
    """Names the winner of a game that has ended."""
    if not (view.round and (everyone := ranking(view))):
        return "No round was played."
    first = [each for each in everyone if each.place == everyone[0].place]
    names, net = listing([each.seat.name for each in first]), first[0].seat.net_cents
    amount = format_money(abs(net))
    if len(everyone) == 1:
        if net < 0:
            return f"The house wins: {names} is down {amount}."
        return f"{names} beats the house, by {amount}!" if net else f"{names} and the house draw."
    if view.match:
        chips = format_money(first[0].cents)
        early = f", after {count_of(view.round, 'round')} of {view.match.rounds:,}" * (
            view.round < view.match.rounds
        )
        if len(first) > 1:
            return f"{names} share the match, with {chips} each{early}."
        return f"{names} wins the match with {chips}{early}!"
    result = _up_or_down(net)
    if len(first) > 1:
        return f"{names} share first place, {'all' if len(first) > 2 else 'both'} {result}."
    return f"{names} wins, {result}!" if net > 0 else f"{names} wins by losing least, and ends {result}."


def moments(view: View, story: Story) -> list[tuple[str, str]]:
    """Each with its heading."""
    told = [
        (heading, _moment_words(moment))
        for heading, best in (("Best", True), ("Worst", False))
        if (moment := story.moment(best, with_bots=bool(view.match)))
    ]
    resigned = view.match and view.match.resigned  # then the lead in chips may not be the winner's
    if story.leader and len(story.runners) > 1 and story.rounds > 1 and not resigned:
        name, since = story.leader.name, story.leading_since
        lead = (
            f"{name} was ahead from the start."
            if since == 1
            else f"{name} went ahead for good in round {since:,}."
        )
        told.append(("Lead", lead))
    return told


def _moment_words(moment: Moment) -> str:
    played, seat = moment
    hand, cards = seat.hands[0], played.dealer.split()
    dealer = (
        "as the dealer went bust"
        if is_bust(played.dealer_total)
        else "against the dealer's blackjack"
        if is_blackjack(played.dealer_total, len(cards))
        else f"against the dealer's {played.dealer_total}"
    )
    if len(seat.hands) > 1:
        how = f"on {len(seat.hands)} {'split ' * (len(seat.hands) > seat.spots)}hands"
    elif hand.result == "push":
        how = "on insurance"
    elif hand.result in ("win", "lose"):
        how = f"{'doubling to' if hand.doubled else 'with'} {hand.total} {dealer}"
    else:
        how = {
            "blackjack": "with blackjack",
            "charlie": "with a Charlie",
            "surrender": f"surrendering {hand.total}",
            "bust": f"busting with {hand.total}",
        }[hand.result]
    verb = "won" if seat.net_cents > 0 else "lost"
    return f"{seat.name} {verb} {format_money(abs(seat.net_cents))} in round {played.round:,}, {how}."
