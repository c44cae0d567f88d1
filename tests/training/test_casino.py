"""The casino test, taken by scripted players."""

import re
from io import StringIO
from math import floor

import pytest
from msgspec.structs import replace
from rich.console import Console

from blackjack.counting.loading import load_system
from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.drills.casino import CasinoTest
from blackjack.flows.steps import Scene, Show, Sweep
from blackjack.plain.terminal import Terminal
from blackjack.planning.judges import bet_judge
from blackjack.reports.casino import result_page
from blackjack.reports.progress import trend_page
from blackjack.rulebook import load_rules
from blackjack.strategies.judging import CHART, counting_with, gains_in
from blackjack.training.exam_price import price, verdict, weakest
from blackjack.training.progress import Progress
from tests.flows import last, pupil, run
from tests.screens import showing
from tests.training.plans import BANKROLL, RULES, SHARES, VARIANCE, edge, plan, simple_results


@pytest.fixture(autouse=True)
def results(monkeypatch):
    simple_results(monkeypatch)


class Perfect:
    """Goes by what the steps show."""

    def __init__(self, its_plan=None):
        self.plan = its_plan or plan()
        self.judge, self.system = bet_judge(self.plan), load_system(self.plan.system)
        self.standard = counting_with(self.plan.system)

    def running(self, view):
        return self.system.running(view.shoe.unseen)

    def count(self, view):
        running = self.running(view)
        return floor(running * 52 / sum(view.shoe.unseen) if self.system.balanced else running)

    def bet(self, count):
        wager = self.judge.planned(count)
        return f"{wager.cents // 100}x{wager.spots}" if wager.spots else "o"

    def choice(self, view):
        return self.standard.choice(view)

    def answer(self, question, steps):
        if question.default and question.default.word == "go":
            return ""
        view = last(steps, Scene | Show | Sweep).view
        if "count" in question.text:
            assert not view.dealer.cards and not any(seat.hands for seat in view.seats)
            return str(self.running(view) if "running" in question.text else self.count(view))
        if view.turn:
            return {"insure": "y", "decline": "n"}.get(choice := self.choice(view), choice)
        return self.bet(self.count(view))

    def sit(self, shoes, seed=1):
        ann = pupil()
        ann.chance.seed(seed)
        test = CasinoTest(ann, 1)
        run(test.run(self.plan, "hi-lo", shoes), self.answer)
        return test.exam, price(test.exam)


@pytest.mark.parametrize(
    "its_plan",
    [plan(), plan("-1:0,0:1,2:$50x3"), plan("2:8", load_rules("european"), "ko")],
    ids=["one spot", "sitting out and three spots", "unbalanced, no hole card"],
)
def test_a_perfect_player_loses_nothing(its_plan):
    exam, priced = Perfect(its_plan).sit(shoes=12)
    assert (priced.cost, priced.low, priced.errors) == (0, 0, [])
    assert all(all(marks) for marks in exam.marks().values())
    assert (verdict(exam, priced), weakest(exam, priced)) == ("ready", None)
    (sitting,) = Progress("Ann").sittings
    assert (sitting.rounds, sitting.cost_cents) == (len(exam.counts), 0)


def test_a_short_test_calls_nobody_ready_and_admits_what_it_may_miss():
    exam, short = Perfect().sit(shoes=2)
    assert verdict(exam, short) == "good so far" and short.high > Perfect().sit(shoes=12)[1].high > 0


def test_a_few_rounds_get_no_hourly_figure_and_no_advice_and_are_not_kept():
    class Reckless(Perfect):
        def bet(self, _count):
            return "180"

    exam, priced = Reckless().sit(shoes=1)
    Console(file=(page := StringIO()), width=80).print(result_page(exam, priced, "symbols"))
    assert "Too few rounds" in page.getvalue() and "the bet" in page.getvalue()
    assert not re.search("interval|Practise|Cost an hour", page.getvalue()) and not Progress("Ann").sittings


@pytest.mark.parametrize("changes", [{}, {"decks": 1}, {"decks": 2}, {"decks": 8, "reshuffle_below": 0.5}])
def test_the_usual_test_is_long_enough_to_pass(changes):
    exam, priced = Perfect(plan(rules=replace(RULES, **changes))).sit(shoes=None)
    assert verdict(exam, priced) == "ready" and len(exam.counts) < 150


def test_even_a_short_test_reaches_the_big_bets():
    for seed in range(5):
        assert Perfect().sit(shoes=3, seed=seed)[1].unmet == 0


def test_betting_180_at_every_negative_count_gets_its_price():
    class Reckless(Perfect):
        def bet(self, count):
            return "180" if count < 0 else super().bet(count)

    exam, priced = Reckless().sit(shoes=20)
    risk = (18_000**2 - 1000**2) * VARIANCE / 2 / BANKROLL
    known = 100 * sum(share * (risk - 17_000 * edge(count)) for count, share in SHARES.items() if count < 0)
    assert priced.low < known < priced.high and priced.cost == pytest.approx(known, rel=0.15)
    assert (verdict(exam, priced), weakest(exam, priced)) == ("not ready", "bets")


@pytest.mark.parametrize("seed", range(3))
def test_someone_who_never_bets_wins_nothing_even_at_counts_that_never_came_up(seed):
    class Absent(Perfect):
        def bet(self, _count):
            return "o"

    _, priced = Absent(plan("0:0,1:2,2:5,3:10,4:15,5:20,6:30,8:50")).sit(shoes=3, seed=seed)
    assert priced.cost == pytest.approx(priced.win, rel=0.03)
    Console(file=(page := StringIO()), width=80).print(trend_page(Progress("Ann")))
    assert "not ready" in page.getvalue() and "Practise next: Bet by the count" in page.getvalue()


def test_overbetting_good_counts_is_no_gain():
    class Greedy(Perfect):
        def bet(self, count):
            return "300" if count >= 2 else "10"

    _, priced = Greedy().sit(shoes=6)
    assert priced.risk > priced.cost > priced.low > 0  # it does win more money


def test_a_known_misplay_is_priced_by_the_odds_and_charged_to_play():
    lost = []

    class Timid(Perfect):
        def choice(self, view):
            if (right := super().choice(view)) != "double" or view.seats[-1].hands[0].total != 11:
                return right
            lost.append(gains_in(view)["double"] - gains_in(view)["stand"])
            return "stand"

    exam, priced = Timid(plan("0:1")).sit(shoes=10)
    assert sum(each.answer.cost_cents for each in priced.errors) == pytest.approx(sum(lost))
    assert priced.low < 100 * sum(lost) / len(exam.counts) < priced.high
    assert priced.by_skill["play"] == pytest.approx(priced.cost)


def test_missed_indexes_and_a_lost_count_are_told_apart():
    class NoIndexes(Perfect):
        def choice(self, view):
            return CHART.choice(view)

    class Adrift(Perfect):
        def running(self, view):
            return super().running(view) + 8 * (view.round >= 3)

    exam, priced = NoIndexes().sit(shoes=12)
    assert False in exam.marks()["indexes"] and priced.by_skill["indexes"] > 0
    assert priced.by_skill["play"] == priced.by_skill["bets"] == priced.by_skill["running count"] == 0
    exam, priced = Adrift().sit(shoes=3)
    assert priced.by_skill["running count"] == pytest.approx(priced.cost) and priced.cost > 0
    wrong = {skill: marks.count(False) for skill, marks in exam.marks().items() if False in marks}
    assert (wrong, weakest(exam, priced)) == ({"running count": 3}, "running count")


def test_line_by_line_there_is_no_total_and_quitting_marks_what_was_played(monkeypatch, capsys):
    asked = []

    def read(_self, prompt):
        asked.append(prompt)
        if len(asked) in (12, 80):
            return "table" if len(asked) == 12 else "quit"
        return "10" if "bet?" in prompt else "0" if "count?" in prompt else "s" if "play?" in prompt else ""

    monkeypatch.setattr(Terminal, "_read", read)
    ann = pupil()
    ann.style = ConsoleStyle(cards="words")
    Terminal("words").run(CasinoTest(ann, 1).run(plan(), "hi-lo"))
    dealt, result = capsys.readouterr().out.split("The count starts from 0.", 1)[1].split("the result")
    assert not re.search(r"\d", re.sub(r"Shoe .*|Seat \d|hand \d|(wins|loses|holds) [\d.]+", "", dealt))
    assert "95% interval" in result and "Practise next" in result


async def test_the_full_screen_has_a_tray_and_no_totals_and_asks_before_it_ends():
    async with showing(CasinoTest(pupil(one_key=True), 0.001).run(plan(), "hi-lo")) as player:
        await player.answers(("out of sight", "enter"), ("Your bet?", *"10", "enter"), ("Ann, your play?",))
        assert "╰──────╯" in player.text() and not re.search(r"▶ \d|shows|soft|Shoe ━", player.text())
        await player.answers(
            ("your play?", "q"), ("End the test", "n"), ("your play?", "q"), ("End the test", "y")
        )
        await player.sees("Too few rounds")
