"""What the coach says of a bet."""

from blackjack.counting.bet_grades import BetJudge, GradedBet
from blackjack.counting.bets import Wager
from blackjack.counting.systems import System
from blackjack.engine.money import format_money
from blackjack.text.wording import average, count_at, count_text


def wager_words(wager: Wager, sign: str = "") -> str:
    """A plan speaks of money, with a `sign`, and the table of chips."""
    if not wager.spots:
        return "sit out"
    return sign + format_money(wager.cents) + f" × {wager.spots}" * (wager.spots > 1)


def plan_says(system: System, count: int, planned: Wager) -> str:
    what = f"bets {wager_words(planned, '$')}" if planned.spots else "sits out"
    return f"{count_at(system, count)}: your plan {what}."


def price_words(graded: GradedBet) -> str:
    """Of a bet that is not the plan's."""
    graded = graded.in_whole_cents()
    what = f"Betting {wager_words(graded.bet, '$')}" if graded.bet.spots else "Sitting out"
    win, risk, cost = (
        f"${average(each)}" for each in (graded.win_cents, graded.risk_cents, graded.cost_cents)
    )
    if graded.cost_cents < 0.5:
        return f"{what} costs nothing here, but it is not the plan."
    if graded.risk_cents < 0.5:
        return f"{what} costs {cost} on average."
    if not graded.win_cents:
        return f"{what} wins no more on average, and adds {risk} of risk."
    if graded.win_cents > 0:
        return f"{what} costs {cost}: it wins {win} more on average, but adds {risk} of risk."
    return f"{what} costs {cost}: it loses {win} more on average, and adds {risk} of risk."


def ramp_rows(judge: BetJudge) -> list[tuple[str, str]]:
    """Each stretch of counts, and its bet."""
    starts = [step.at for step in judge.ramp if judge.planned(step.at) != judge.planned(step.at - 1)]
    below = (f"{count_text(starts[0] - 1)} or less", starts[0] - 1) if starts else ("any", 0)
    stretches = [below, *((f"from {count_text(at)}", at) for at in starts)]
    return [(counts, wager_words(judge.planned(at), "$")) for counts, at in stretches]


def count_heading(system: System, decks: int) -> str:
    """What a ramp goes by. Books start an unbalanced count in several places, so ours is named."""
    if system.balanced:
        return "True count"
    return f"Running count (starts at {count_text(system.first_running(decks))})"
