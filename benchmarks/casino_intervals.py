"""How often the casino test's 95% interval holds a scripted player's long-run cost.

The long-run cost is the plain average over 30 shoes for each test, on shoes as they come.
"""

import sys
from collections.abc import Callable
from random import Random
from statistics import fmean

from blackjack.counting.bet_grades import BetJudge
from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.bets import Wager
from blackjack.engine import Act, Insure, View
from blackjack.planning.judges import bet_judge
from blackjack.rulebook import load_rules
from blackjack.strategies.judging import CHART, counting_with
from blackjack.training.exam import Exam
from blackjack.training.exam_price import price, verdict
from blackjack.training.exam_shoes import telling_seed
from blackjack.training.full_table import FullTable


def sit(
    judge: BetJudge,
    bet: Callable[[int], Wager],
    play: Callable[[View], str],
    chance: Random,
    shoes: int,
    picked: bool = True,
) -> Exam:
    exam = Exam(judge)
    for _ in range(shoes):
        table = FullTable(
            judge, "Ann", telling_seed(judge, exam.counts, chance) if picked else chance.getrandbits(64)
        )
        while not ((view := table.view()).round and view.shoe.shuffle_due):
            exam.bet(view, wager := bet(judge.system.count(view.shoe.unseen)))
            table.deal(wager)
            table.others_play()
            while (view := table.view()).turn:
                exam.play(view, choice := play(view))
                action = next((each for each in view.legal if each == choice), None)
                table.do(Act(table.seat, action) if action else Insure(table.seat, choice == "insure"))
                table.others_play()
            table.restake()
    return exam


def main(tests: int) -> None:
    plan = BetPlan(
        system="hi-lo",
        ramp="2:2,3:4,4:6",
        rules=load_rules("strip"),
        others=6,
        rounds_per_hour=100,
        bankroll_cents=2_000_000,
    )
    judge, chance, right = bet_judge(plan), Random(1), counting_with("hi-lo").choice

    def careless(view: View) -> str:
        return chance.choice(view.legal) if view.legal and chance.random() < 0.05 else right(view)

    def timid(view: View) -> str:
        big = view.seats[-1].hands[0].bet_cents >= 4000
        return "hit" if (choice := right(view)) == "double" and big else choice

    players: dict[str, tuple[Callable[[int], Wager], Callable[[View], str]]] = {
        "180 at negative counts": (
            lambda count: Wager(18_000, 1) if count < 0 else judge.planned(count),
            right,
        ),
        "perfect": (judge.planned, right),
        "flat bets": (lambda _: judge.planned(0), right),
        "1 play in 20 at random": (judge.planned, careless),
        "hesitates from +4": (lambda count: judge.planned(min(count, 3)), right),
        "never doubles a big bet": (judge.planned, timid),
        "no indexes": (judge.planned, CHART.choice),
    }
    print(f"The plan wins {judge.win_per_hour / 100:.2f} an hour. {tests} tests of each length.")
    for name, (bet, play) in players.items():
        plain = [sit(judge, bet, play, chance, 30, picked=False) for _ in range(tests)]
        costs = sum(answer.cost_cents for exam in plain for answer in exam.answers)
        real = plan.rounds_per_hour * costs / sum(len(exam.counts) for exam in plain)
        for shoes in (3, 11):
            exams = [sit(judge, bet, play, chance, shoes) for _ in range(tests)]
            prices = list(map(price, exams))
            held = fmean(each.low <= real <= each.high for each in prices)
            ready = fmean(verdict(*each) == "ready" for each in zip(exams, prices, strict=True))
            print(
                f"{name}, {shoes} shoes: costs {real / 100:.2f}, "
                f"priced {fmean(each.cost for each in prices) / 100:.2f}, "
                f"held {held:.0%}, called ready {ready:.0%}"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
