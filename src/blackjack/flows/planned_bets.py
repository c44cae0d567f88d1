"""Holds each person at a table to the plan that they keep, and coaches their bets."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace

from blackjack.counting.bet_grades import BetJudge, Room
from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.bets import SIT_OUT, Wager, check_ramp, read_ramp
from blackjack.engine import Refused, Rules, View, laws
from blackjack.engine.money import format_money
from blackjack.engine.view import spots_kept_from
from blackjack.flows.console_game import ConsoleGame
from blackjack.flows.steps import Flow, Gauge, Question, work_through
from blackjack.odds.position import unseen_for_betting
from blackjack.strategies.judging import counting_with
from blackjack.text.bet_coach import plan_says, price_words, wager_words
from blackjack.text.lines import Say
from blackjack.text.wording import count_words, listing


def judge_of(plan: BetPlan) -> Flow[BetJudge]:
    def build(progress: Callable[[float], None]) -> BetJudge:
        from blackjack.planning.judges import bet_judge  # loads Numba

        return bet_judge(plan, progress)

    return work_through(build, "Working out what each count is worth…")


def at_table(name: str, plan: BetPlan, rules: Rules) -> BetPlan:
    """The plan at a table that differs from its own in the limits at most. Any other is refused."""
    ours, theirs = asdict(plan.rules), asdict(rules)
    if others := [key for key in ours if ours[key] != theirs[key] and key not in ("min_bet", "max_bet")]:
        values = [f"{key} = {str(ours[key]).lower()}" for key in others[:3]]
        values += [f"{len(others) - 3} more"] * (len(others) > 3)
        raise Refused("bad_rules", f"{name}'s plan is for other rules: {listing(values)}.")
    if rules.min_bet != plan.rules.min_bet:
        raise Refused("bad_rules", f"{name}'s plan is for a minimum bet of {plan.rules.min_bet:,}.")
    check_ramp(rules, read_ramp(plan.ramp))
    return replace(plan, rules=rules)


def take_up_plans(console_game: ConsoleGame) -> Flow[None]:
    """Of those who have sat down since it was last done. A match is not played for money."""
    game, view = console_game.game, console_game.view()
    for name in (view.seats[at].name for at in game.people(view) if not view.match):
        if name not in console_game.met:
            try:
                yield from _take_up(console_game, name)
            except Refused as refusal:
                way = "To play at the plan's own table, open Learn and practise, then Your plan."
                yield Say(f"{refusal.message} So {name}'s bets are not graded. {way}", "notice")
            console_game.met.add(name)


def _take_up(console_game: ConsoleGame, name: str) -> Flow[None]:
    from blackjack.training.kept_plans import kept_plan  # it would delay the first frame

    if not (plan := kept_plan(name)):
        return
    game, standard = console_game.game, counting_with(plan.system)
    assert standard.system is not None
    plan = at_table(name, plan, game.view().rules)
    if (shown := game.standard.system) and shown.tags != standard.system.tags:
        raise Refused(
            "bad_rules", f"{name}'s plan is for {standard.system.name}, and this table keeps {shown.name}."
        )
    game.hold_to(name, standard, (yield from judge_of(plan)))
    yield Say(f"{name} plays by a {standard.system.name} plan, so bets are graded too.", "faint")
    if not (shown or console_game.aids.quiz):
        systems = dict.fromkeys(each.system for each in game.bet_judges.values())
        yield Gauge(lambda view: "; ".join(count_words(each, unseen_for_betting(view)) for each in systems))


def _moment(judge: BetJudge, view: View, number: int) -> tuple[int, Room]:
    seat, company = view.seats[number], sum(each.seated for each in view.seats) > 1
    room = Room(seat.chips_cents + seat.money_cents, laws.most_spots(spots_kept_from(view, number)), company)
    return judge.system.count(unseen_for_betting(view)), room


def _plan_words(judge: BetJudge, count: int, planned: Wager) -> str:
    """`planned` is as near to the plan as the table lets the player come."""
    said = plan_says(judge.system, count, wanted := judge.planned(count))
    why = "You lack the money or the room" if wanted.spots else "Alone at a table you cannot"
    return said if planned == wanted else f"{said} {why}, so bet {wager_words(planned, '$')}."


def _advice(judge: BetJudge, view: View, number: int) -> tuple[Say, ...]:
    count, room = _moment(judge, view, number)
    said = _plan_words(judge, count, planned := judge.planned(count, room))
    spots = f"x{planned.spots}" * (planned.spots > 1 or view.seats[number].last_spots > 1)
    return (Say(said, "notice", answer=format_money(planned.cents) + spots if planned.spots else ""),)


def with_coach(console_game: ConsoleGame, question: Question, view: View, number: int) -> Question:
    """The question of a bet, with a hint for a player who has a plan."""
    if judge := console_game.game.bet_judges.get(view.seats[number].name):
        return replace(question, advice=partial(_advice, judge, view, number), coach=console_game.aids.coach)
    return question


def objection_to_bet(console_game: ConsoleGame, number: int) -> Say | None:
    """To one that has just been named, exactly where the review would find fault with it."""
    view = console_game.view()
    seat = view.seats[number]
    judge = console_game.game.bet_judges.get(seat.name)
    if not (judge and console_game.aids.coach == "warn" and view.phase == "between"):
        return None
    if not (seat.seated and seat.ready) or (seat.next_spots and not seat.next_bet_cents):  # out of chips
        return None
    count, room = _moment(judge, view, number)
    bet = Wager(seat.next_bet_cents, seat.next_spots) if seat.next_bet_cents else SIT_OUT
    if (graded := judge.grade(count, bet, room)).right:
        return None
    return Say(f"{_plan_words(judge, count, graded.planned)} {price_words(graded)}", "notice")
