"""The drill on betting by a plan, and what it shares with the casino test."""

from functools import partial
from math import floor
from typing import Final

from rich.text import Text

from blackjack.counting.bet_grades import BetJudge
from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.bets import SIT_OUT, Wager, ramp_text
from blackjack.counting.loading import load_system
from blackjack.counting.systems import System
from blackjack.engine import Refused, Rules, laws
from blackjack.engine.cards import full_shoe
from blackjack.engine.money import CHIP, MAX_MONEY
from blackjack.flows.answers import go_on, marked
from blackjack.flows.bets import Stake, read_stake
from blackjack.flows.drills.counting import TRAY_ROWS
from blackjack.flows.drills.pupil import Pupil
from blackjack.flows.planned_bets import judge_of
from blackjack.flows.steps import Flow, Option, Page, Question, ask, work
from blackjack.reports.tray import tray_picture
from blackjack.text.bet_coach import plan_says, price_words, ramp_rows
from blackjack.text.lines import Say
from blackjack.text.wording import count_text
from blackjack.training.eye import fair_counts
from blackjack.training.kept_plans import no_plan_words

OUT: Final = Option("o", "out", "Sit out")
_USUAL_BANKROLL: Final = 1000  # minimum bets
_USUAL_PACE: Final = 100  # rounds an hour
_SHALLOWEST, _DEEPEST = 0.15, 0.75  # of the shoe, in the tray
_RAREST: Final = 0.002  # of the counts that are asked


def pupils_judge(pupil: Pupil, plan: BetPlan | None, system: str) -> Flow[BetJudge]:
    """A player without a plan is lent one, with the system's own ramp."""

    def lend() -> BetPlan:
        from blackjack.counting.ramps import with_ramp
        from blackjack.planning.results import check_game

        check_game(rules)
        ramp = ramp_text(with_ramp(rules, load_system(system)).ramp or ()) or "0:1"
        bankroll = min(_USUAL_BANKROLL * rules.min_bet * CHIP, MAX_MONEY)
        return BetPlan(
            system=system,
            ramp=ramp,
            rules=rules,
            others=0,
            rounds_per_hour=_USUAL_PACE,
            bankroll_cents=bankroll,
        )

    rules = plan.rules if plan else pupil.rules
    if laws.shuffle_point(rules) >= sum(full_shoe(rules.decks)):
        raise Refused("bad_rules", "These rules shuffle before every round, so there is no count to bet by.")
    return (yield from judge_of(plan or (yield from work(lend, "Working out the bets…"))))


def _lent_words(pupil: Pupil, judge: BetJudge) -> str:
    steps = "; ".join(f"{counts}: {bet}" for counts, bet in ramp_rows(judge))
    return f"{no_plan_words(pupil.progress.name)} This goes by {judge.system.name}'s usual ramp ({steps})."


def read_wager(question: Question, rules: Rules, chips_cents: int, answer: str, spots: int = 1) -> Wager:
    """A bare amount is on so many `spots`."""
    if question.option(answer) is OUT or answer == "0":
        return SIT_OUT
    if not answer or answer.isalpha():
        raise question.refuse(answer)
    wager = Wager(*read_stake(answer, Stake(0, spots)))
    if cause := laws.why_not_spots(wager.spots, 0) or laws.why_not_bet(
        rules, wager.cents, chips_cents, wager.spots
    ):
        raise Refused("bad_amount", cause)
    return wager


def bets(pupil: Pupil, plan: BetPlan | None, system: str) -> Flow[None]:
    judge = yield from pupils_judge(pupil, plan, system)
    counted, rules = judge.system, judge.plan.rules
    counts = _worth_asking(judge)
    for turn in pupil.turns():
        target = pupil.chance.choice(counts)
        share = pupil.chance.uniform(_depth_for(counted, rules.decks, target), _DEEPEST)
        left, running, title = rules.decks * (1 - share), target, pupil.title("Bets")
        if counted.balanced:
            running = round((target + pupil.chance.random()) * left)
            yield Page(title, tray_picture(share, rules.decks, pupil.chance.randint(*TRAY_ROWS)))
        else:
            yield Page(title, Text(f"{counted.name} bets by its running count."))
        if not (plan or turn):
            yield Say(_lent_words(pupil, judge), "faint")
        question = Question(
            f"The running count is {count_text(running)}. Your bet?", (OUT,), entry="number", subject=turn
        )
        bet = yield from ask(question, partial(read_wager, question, rules, MAX_MONEY))
        count = floor(running / left) if counted.balanced else running
        graded = judge.grade(count, bet)
        right = bet in map(judge.planned, fair_counts(counted, running, left, rules.decks))
        said = f"{left:.1f} decks are left. " * counted.balanced + plan_says(counted, count, graded.planned)
        if not graded.right:
            said += " Yours fits a fair reading of the tray." if right else f" {price_words(graded)}"
        yield marked(right, said)
        yield from pupil.score(right, partial(pupil.progress.record, "bets", right))
        yield from go_on(pupil.style, turn)


def _depth_for(system: System, decks: int, count: int) -> float:
    """The share of the shoe from which a true count is within two standard deviations of 0."""
    spread = sum(tag**2 * cards for tag, cards in zip(system.tags, full_shoe(1), strict=True)) / decks
    odds = (count / 2) ** 2 / spread * system.balanced
    return min(max(odds / (1 + odds), _SHALLOWEST), _DEEPEST - 0.15)


def _worth_asking(judge: BetJudge) -> list[int]:
    """The counts that come up, from a little under the ramp's first step to a little over its last."""
    common = [count for count, share in judge.shares.items() if share >= _RAREST]
    return [count for count in common if judge.ramp[0].at - 3 <= count <= judge.ramp[-1].at + 1] or common
