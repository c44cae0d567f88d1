"""Advice for finishing first in a match: what the rival would do, and why."""

from collections.abc import Mapping
from typing import Final

from msgspec.structs import replace

from blackjack.engine import Act, Insure, SeatView, View, laws
from blackjack.engine.cards import VALUE
from blackjack.engine.money import CHIP, format_money
from blackjack.engine.view import at_stake, rounds_left
from blackjack.odds.match.first_place import bet_chances, choice_chances
from blackjack.odds.match.standings import added_stakes, in_last_round, opponents, score, still_bets
from blackjack.strategies.judging import choice_of, gains_in
from blackjack.strategies.pacing import paced_bet
from blackjack.strategies.rival import RivalBot, best_bet, best_choice, likeliest
from blackjack.text.coach import DOING
from blackjack.text.lines import Say
from blackjack.text.wording import count_of, earned

_WIDTH: Final = 78
_MATERIAL: Final = 0.03  # of a chance. Less could be the estimate's error
_SLIM: Final = 0.01  # but half of a small chance is material too, down to this


def advice(view: View, seat: int) -> tuple[Say, ...]:
    """For a seat's bet in any round, or its turn in the last. Otherwise there is none."""
    if view.match and seat in view.to_bet:
        first, *rest = _last_bet(view, seat) if in_last_round(view) else _said(_early_bet(view, seat))
        return replace(first, answer=format_money(RivalBot().bet(view, seat))), *rest
    if not _has_last_turn(view, seat):
        return ()
    choice = best_choice(view)
    return _said(
        f"{choice.capitalize()}. {_reason(view, seat, choice)}", _listed(choice_chances(view), choice)
    )


def objection(view: View, command: Act | Insure) -> str | None:
    """In the last round, where a choice gives away a material chance of finishing first."""
    if not _has_last_turn(view, command.seat):
        return None
    chances, chose, best = choice_chances(view), choice_of(command), best_choice(view)
    if chose not in chances or chances[best] - chances[chose] < min(_MATERIAL, max(chances[best] / 2, _SLIM)):
        return None
    worse = f"{DOING[chose].capitalize()} finishes first {_percent(chances[chose])} of the time"
    return f"The rival would {best}. {worse}, and {DOING[best]} {_percent(chances[best])}."


def _has_last_turn(view: View, seat: int) -> bool:
    return in_last_round(view) and view.turn is not None and view.turn.seat == seat


def _said(sentences: str, *figures: str) -> tuple[Say, ...]:
    return Say(sentences, "notice"), *(Say(each, "faint") for each in figures)


def _percent(chance: float) -> str:
    return f"≈{chance:.0%}"


def _listed(chances: Mapping[str, float], best: str) -> str:
    ranked = sorted(chances, key=lambda choice: (choice != best, -chances[choice]))
    figures = " · ".join(f"{choice} {_percent(chances[choice])}" for choice in ranked)
    return line if len(line := f"To finish first: {figures}") <= _WIDTH else f"First: {figures}"


def _early_bet(view: View, seat: int) -> str:
    pace, chips = paced_bet(view, seat), view.seats[seat].chips_cents
    bet, others = f"Bet {format_money(pace.cents)}.", opponents(view, seat)
    if not any(still_bets(view, each) for each in others):
        return f"{bet} With nobody to beat, risk the least."
    lead = chips - max(score(view, each) for each in others)
    place = f"lead by {format_money(lead)}" if lead > 0 else f"trail by {format_money(-lead)}"
    standing = (
        f"You {place if lead else 'share the lead'} with {count_of(rounds_left(view) or 0, 'round')} left"
    )
    win = f"A win takes you to {format_money(chips + pace.cents)}"
    reasons = {
        "hold": f"{standing}, so let the others take the risks.",
        "wait": f"{standing}, so a big bet can wait.",
        "cover": f"{standing}, which is not safe. {win}.",
        "chase": f"{standing}, so it takes big wins to get clear. {win}.",
    }
    return f"{bet} {reasons[pace.plan]}"


def _last_bet(view: View, seat: int) -> tuple[Say, ...]:
    chances = bet_chances(view, seat)
    bet = best_bet(chances)
    figure = f"Your chance of finishing first is {_percent(chances[bet])}."
    return _said(f"Bet {format_money(bet)}. {_what_a_bet_does(view, seat, bet)}", figure)


def _what_a_bet_does(view: View, seat: int, bet: int) -> str:
    chips, others = view.seats[seat].chips_cents, opponents(view, seat)
    if not others:
        return "With nobody to beat, risk the least."
    best = max(score(view, each) for each in others)
    open_bets = [(score(view, each), each.next_bet_cents or 0) for each in others]
    win, loss = f"A win makes {format_money(chips + bet)}", f"A loss leaves {format_money(chips - bet)}"
    all_have_bet, another = view.to_bet == (seat,), others[0].name if len(others) == 1 else "another"
    if bet == view.rules.min_bet * CHIP:
        win = "No larger bet gives a better chance"
    elif any(cents for _, cents in open_bets) and all(chips + bet > has + cents for has, cents in open_bets):
        win += f", ahead even if {'all win' if all_have_bet else 'the open bets win'}"
    elif chips <= best < chips + bet:
        win += f", ahead unless {another} wins too"
    if all_have_bet and all(chips - bet > has + cents for has, cents in open_bets):
        loss += ", still ahead of any plain win"
    elif chips - bet > best:
        loss += f", ahead unless {another} wins"
    elif all(chips - bet > has - cents for has, cents in open_bets):
        loss += ", the most if everyone loses"
    return f"{win}. {loss}."


def _reason(view: View, seat: int, choice: str) -> str:
    chances = choice_chances(view)
    if len(likeliest(chances)) == len(chances):
        return "Each choice has about the same chance, so play for the money."
    gains = gains_in(view)
    richest = max(gains, key=gains.__getitem__)
    money = (
        "It is best for the money too."
        if gains[choice] == gains[richest]
        else f"For money you would {richest}."
    )
    why = (
        _insurance(view, view.seats[seat], choice) if view.phase == "insurance" else _race(view, seat, choice)
    )
    return f"{why} {money}"


def _insurance(view: View, me: SeatView, choice: str) -> str:
    (hand,) = me.hands
    stake = laws.insurance_cost(hand.bet_cents)
    if choice == "decline":
        return f"Unless the dealer has blackjack, insuring takes {format_money(stake)} off your total."
    bare = score(view, me) + laws.net_gain(
        view.rules, laws.against_blackjack(earned(view.rules, hand)), hand.bet_cents
    )
    insured = bare + laws.insurance_gain(stake, True)
    return f"A dealer's blackjack then leaves you {format_money(insured)}, not {format_money(bare)}."


def _race(view: View, seat: int, choice: str) -> str:
    """Against the opponent who has the most after a win."""
    me = view.seats[seat]
    threat = max(opponents(view, seat), key=lambda each: score(view, each) + at_stake(each))
    if _turns_on_blackjack(view, me) or _turns_on_blackjack(view, threat):
        return "It gives the best chance of first place."
    name, theirs, mine = threat.name, at_stake(threat), at_stake(me)
    lead = score(view, me) - score(view, threat)
    if choice == "surrender" and (kept := lead + laws.net_gain(view.rules, "surrender", mine)) > -theirs:
        when = " even if they win" if kept > theirs else " unless they win" if kept > 0 else " if they lose"
        return f"As the bets stand, it keeps you ahead of {name}{when * bool(theirs)}."
    if choice in ("double", "split") and lead + mine <= theirs < lead + mine + (me.last_bet_cents or 0):
        return f"It takes the second bet to pass {name}{' if you both win' * bool(theirs)}."
    if lead + mine <= -theirs:
        return f"As the bets stand, a win does not pass {name}."
    if not theirs:
        if lead > mine:
            return f"A plain loss still leaves you ahead of {name}."
        return (
            f"A push keeps you ahead of {name}."
            if lead > 0
            else f"A plain win passes {name}, and a push does not."
        )
    both = {
        (True, True): "if you both win or both lose",
        (True, False): "if you both win, but not if you both lose",
        (False, True): "if you both lose, but not if you both win",
        (False, False): "only with a better result",
    }
    return f"As the bets stand, you beat {name} {both[lead + mine > theirs, lead - mine > -theirs]}."


def _turns_on_blackjack(view: View, seat: SeatView) -> bool:
    """Whether the seat has more coming than its open stakes, won or lost, where there is no hole card."""
    if not laws.blackjack_comes_late(view.rules, VALUE[view.dealer.cards[-1]]):
        return False
    waiting = any(earned(view.rules, hand) and not hand.result for hand in seat.hands)
    return bool(waiting or seat.insurance_cents or laws.stake_returned(view.rules, added_stakes(seat)))
