"""Plans, tested by following them. The tests share a data folder, and so each game's simulation."""

import json
import re
import shlex
from itertools import combinations_with_replacement
from math import hypot

import numpy as np
import pytest
from flows import last, run
from msgspec.structs import replace
from rich.console import Console
from support import blackjack

from blackjack.counting.bets import Step, Wager, ramp_text, read_ramp, wager_at
from blackjack.counting.by_count import risk_of_ruin
from blackjack.counting.loading import load_system
from blackjack.engine import Refused
from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.door.choices import Choices
from blackjack.flows.door.planning import planning_menu
from blackjack.flows.steps import Page, Question
from blackjack.history.folder import LogFolder
from blackjack.planning.exporting import plan_json
from blackjack.planning.judges import bet_judge
from blackjack.planning.plans import make_plan
from blackjack.planning.requests import Answers, read_request, rival_requests
from blackjack.reports.plans import comparison_page, plan_page
from blackjack.rulebook import load_rules
from blackjack.simulation import simulate, tallies
from blackjack.training.kept_plans import keep_plan, kept_plan

DOWNTOWN = load_rules("downtown")


@pytest.fixture(autouse=True)
def home(shared_home, monkeypatch):
    monkeypatch.setenv("BLACKJACK_HOME", str(shared_home))
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.setenv("COLUMNS", "100")


def planned(rules=DOWNTOWN, with_changes=False, **answers):
    return make_plan(read_request(rules, Answers(**answers), str), with_changes=with_changes)


def shown(page, width=200):
    console = Console(width=width)
    with console.capture() as captured:
        console.print(page)
    return captured.get()


def visit(folder, player, *keys, rules=None):
    choices, typed = Choices(ConsoleStyle(False), LogFolder(folder), True), iter(keys)
    if rules:
        choices.try_rules(rules)
    choices.player = player
    return run(planning_menu(choices), lambda *_: next(typed))


def test_the_printed_command_agrees_with_the_printed_figures():
    options = ("--preset=downtown", "--bankroll=$10,000", "--others=2", "--sit-out", "--spots=2")
    page, found = blackjack("plan", *options).stdout, json.loads(blackjack("plan", *options, "--json").stdout)
    command = shlex.split(page.splitlines()[-1])[1:]
    assert f"--ramp={found['ramp']}" in command
    assert (found["ramp"].startswith("0:0,"), "x2" in found["ramp"]) == (True, True)
    assert page.count("most players lose") == 1
    fresh = json.loads(blackjack(*command, "--rounds=3e7", "--seed=1", "--json").stdout)
    assert abs(fresh["ev"] - found["ev"]) < 3 * hypot(fresh["stderr"], found["stderr"])
    assert found["win_per_hour"] == pytest.approx(found["ev"] * 10 * 100, abs=0.01)
    assert fresh["variance"] == pytest.approx(found["variance"], rel=0.01)
    assert fresh["rounds_played"] / fresh["rounds"] == pytest.approx(found["share_played"], abs=0.001)
    assert fresh["risk_of_ruin"] == pytest.approx(found["risk_of_ruin"], abs=0.006)
    assert 0.04 < found["risk_of_ruin"] <= 0.05


def test_a_small_bankroll_that_sits_out_alone_keeps_its_promise():
    figures = planned(bankroll="1500", sit_out=True).bet
    fresh = simulate(DOWNTOWN, system="hi-lo", ramp=ramp_text(figures.ramp), rounds=3e7, seed=1)
    assert abs(fresh.ev - figures.ev) < 3 * hypot(fresh.stderr, figures.stderr)
    assert fresh.variance == pytest.approx(figures.variance, rel=0.01)


def test_a_later_start_needs_no_new_simulation_and_keeps_its_promise(monkeypatch):
    game = {"others": "2", "sit_out": True, "spots": "2"}
    assert planned(bankroll="10000", **game).bet.ramp[0] == Step(0, 0)
    with monkeypatch.context() as patched:
        patched.delattr(tallies, "tally")
        figures = planned(bankroll="900", **game).bet
    assert figures.ramp[0].at > 1
    fresh = simulate(DOWNTOWN, system="hi-lo", ramp=ramp_text(figures.ramp), others=2, rounds=2e7, seed=1)
    assert abs(fresh.ev - figures.ev) < 3 * hypot(fresh.stderr, figures.stderr)
    assert fresh.variance == pytest.approx(figures.variance, rel=0.03)


@pytest.mark.parametrize("bankroll", ["7000", "12000", "40000"])
def test_bets_are_round_and_few_at_little_cost_unless_a_chip_is_given(bankroll):
    easy, exact = (planned(bankroll=bankroll, chip=chip).bet for chip in (None, "5"))
    amounts = [step.amount / 100 for step in easy.ramp]
    assert set(amounts[:-1]) <= {15, 20, 25, 30, 40, 50, 60, 75, 80, 100, 125, 150, 200, 250, 300, 400, 500}
    assert len(amounts) <= 7
    assert 0.93 * exact.ev < easy.ev < 1.01 * exact.ev
    assert easy.risk(100 * int(bankroll)) <= 0.05


def test_no_figure_is_broken_on_a_narrow_screen():
    plan = planned(with_changes=True, bankroll="50k", others="2")
    assert len(re.findall(r"\+\$[\d.]+ +\$[\d.]+ ± \$[\d.]+ +\S+ to \S+", shown(plan_page(plan), 54))) == 3
    page = shown(comparison_page([("Downtown, min_bet=25, max_bet=500", plan)]), 56)
    assert re.search(r"\$[\d.]+ ± \$[\d.]+ +[\d.]+ +\d+ h +\S+% +\$[\d,]+", page)


def test_no_other_ramp_of_the_same_chips_wins_much_more():
    plan = planned(bankroll="12000", max_bet="150", chip="25")
    bets = combinations_with_replacement([1000, *range(2500, 15001, 2500)], 6)
    ramps = (tuple(Step(at, cents, money=True) for at, cents in enumerate(each, 1)) for each in bets)
    safe = [each.ev for each in map(plan.game.figures, ramps) if each.least_bankroll(0.05) <= 1200]
    assert 100 < len(safe) < 924
    assert plan.bet.ev > 0.98 * max(safe)


@pytest.mark.parametrize("bankroll", ["8000", "40000", "1e6"])
def test_the_bets_keep_to_the_spread_the_chips_and_the_limit(bankroll):
    plan = planned(bankroll=bankroll, spread="1-8", chip="10")
    bets = [wager_at(DOWNTOWN, plan.bet.ramp, count).cents for count in range(-40, 40)]
    assert bets == sorted(bets)
    assert (bets[-1] <= min(8 * bets[0], 100_000), {each % 1000 for each in bets}) == (True, {0})
    assert plan.bet.risk(plan.bankroll_cents) <= 0.05


def test_other_money_needs_no_new_simulation(monkeypatch):
    first = planned(with_changes=True, bankroll="10000")
    assert [change for change, changed in first.changes if changed.playable] == [
        "sit out",
        "second spot",
        "deeper dealing",
    ]
    monkeypatch.delattr(tallies, "tally")
    richer = planned(with_changes=True, bankroll="30000")
    assert richer.hourly_cents > planned(with_changes=True, bankroll="30000", risk="0.5%").hourly_cents
    poor = planned(with_changes=True, bankroll="2000")
    assert "Sitting out would change that." in plan_page(poor).renderables[0].plain
    promised = first.changes[0][1].hourly_cents
    assert planned(bankroll="10000", sit_out=True).hourly_cents == pytest.approx(promised, rel=0.02)


def test_the_bankroll_that_is_said_to_be_needed_is_just_enough():
    poor = planned(bankroll="500")
    assert (poor.verdict, poor.bet) == ("bankroll too small", None)
    needed = poor.needed_cents // 100
    assert [planned(bankroll=str(each)).playable for each in (needed - 20, needed)] == [False, True]
    own = planned(ramp="1:2,2:4,3:8")
    assert own.bet.risk(own.needed_cents) == pytest.approx(0.047, abs=0.003)


def test_flat_bets_cannot_beat_the_game_and_nothing_is_kept():
    done = blackjack("plan", "--preset=downtown", "--bankroll=1e6", "--spread=1", "--player=Cy", "--json")
    found = json.loads(done.stdout)
    assert [found[key] for key in ("playable", "verdict", "ramp")] == [False, "cannot be beaten", None]
    assert (found["kept"], kept_plan("Cy")) == (False, None)
    assert "no bankroll is enough" in blackjack("plan", "--preset=downtown", "--ramp=0:1").stdout


def test_games_are_compared_side_by_side():
    options = ("plan", "--preset=downtown", "--bankroll=10000", "--compare=min_bet=100", "--words")
    page = blackjack(*options).stdout
    assert page.startswith("Downtown wins most.")
    assert re.search(r"2: Game, Downtown, min_bet=100; Win an hour, \$.*SCORE, \d.*N0.*Needs, \$", page)
    ((name, rival),) = rival_requests(DOWNTOWN, ["strip,decks=2,max_bet=1,000"], Answers(bankroll="1"), str)
    assert name == "Strip, decks=2, max_bet=1,000"
    assert rival.rules == load_rules("strip", {"decks": 2, "max_bet": 1000})


@pytest.mark.parametrize("typed", ["-1:0; 1:3/2; 3:$1,000x2", "-1:0 +1: 1.5\n3:$1,000 * 2,"])
def test_a_ramp_is_read_as_people_list_it(typed):
    assert ramp_text(read_ramp(typed)) == "-1:0,1:1.5,3:$1000x2"


@pytest.mark.parametrize(("typed", "cause"), [("1:1,5", "'5' has no colon"), ("1:2x$50", "spots come last")])
def test_a_ramp_that_could_be_misread_is_refused(typed, cause):
    with pytest.raises(Refused, match=cause):
        read_ramp(typed)


def test_the_risk_on_a_trip_is_that_of_a_random_walk():
    walks = np.random.default_rng(1).normal(0.03, 3, (4000, 2000)).cumsum(axis=1)
    assert risk_of_ruin(0.03, 9, 100, 2000) == pytest.approx((walks.min(axis=1) <= -100).mean(), abs=0.025)
    assert risk_of_ruin(0.03, 9, 100, 1e9) == pytest.approx(risk_of_ruin(0.03, 9, 100))
    assert risk_of_ruin(-0.1, 1, 1e6, 100) == 0


def test_the_front_door_makes_a_plan_and_comes_back_to_all_of_it(tmp_path):
    money = ("m", "r", "0.5", "2", "o", "y", "o", "", "l", "150", "c", "10", "b")
    steps = visit(
        tmp_path, "Bo", *money, "t", "h", "16", "b", "p", "lots", "9k", "k", "", "b", rules=DOWNTOWN
    )
    complaints = [step.complaint for step in steps if isinstance(step, Question) and step.complaint]
    assert ["0.5% or 50%" in complaints[0], complaints[1].startswith("The bankroll takes")] == [True, True]
    wanted = planned(bankroll="9000", risk="2%", sit_out=True, max_bet="150", chip="10")
    assert read_ramp(kept_plan("Bo").ramp) == wanted.bet.ramp
    page = shown(last(steps, Page).body)
    assert "\nblackjack simulate --preset=downtown --system=hi-lo " in page

    again = visit(tmp_path, "Bo", "p", "", "b")
    assert shown(last(again, Page).body) == page
    assert last(again, Question).options[0].about.startswith("Bo's kept plan")

    second_thoughts = visit(tmp_path, "Bo", "m", "m", "20k", "b", "p", "k", "", "n", "k", "b")
    assert "Replace Bo's plan for $9,000 at Downtown?" in [
        getattr(each, "text", "") for each in second_thoughts
    ]
    assert last(second_thoughts, Question).options[1].about == "$9,000, at a risk of 2%"
    assert kept_plan("Bo").bankroll_cents == 900_000


def test_the_door_plans_for_a_game_that_is_picked_from_a_comparison(tmp_path):
    rules = load_rules("downtown", {"min_bet": 100})
    steps = visit(tmp_path, "Di", "c", "10k", "min_bet=15 downtown", "4", "1", "k", "", "b", rules=rules)
    assert any("from 1 to 3" in getattr(step, "complaint", "") for step in steps)
    assert kept_plan("Di").rules == DOWNTOWN


def test_a_players_name_alone_shows_their_plan_and_options_change_it():
    def plan(*options):
        return json.loads(blackjack("plan", "--player=Sam", "--json", *options).stdout)

    assert "Sam keeps no plan" in blackjack("plan", "--player=Sam").stderr
    first = plan("--preset=downtown", "--min-bet=25", "--bankroll=20k", "--max-bet=200", "--hours=16")
    assert plan() == first
    page = blackjack("plan", "--player=Sam", "--bankroll=40k", "--max-bet=none").stdout
    assert "in place of the one for $20,000 at Downtown, min_bet=25" in page
    assert kept_plan("Sam").asked == Answers(bankroll="40k", hours="16")

    keep_plan("Sam", older := replace(kept_plan("Sam"), asked=None, ramp="2:$100,4:$200"))
    assert (plan()["ramp"], kept_plan("Sam")) == (older.ramp, older)


def test_a_plan_for_a_few_indexes_holds_the_player_to_just_those():
    whole, few = (planned(bankroll="10k", others="2", top=top) for top in (None, "18"))
    assert "Hi-Lo with all 91 index plays" in shown(plan_page(whole))
    assert "Hi-Lo with 18 index plays" in shown(plan_page(few))
    assert few.game.figures(whole.bet.ramp).ev < whole.bet.ev
    few.keep_for("Ed")
    judge = bet_judge(kept_plan("Ed"))
    assert judge.system.plays == load_system(few.request.system_name).plays is not None
    assert planned(bankroll="30k", others="2", top="18").request.system == few.request.system


def test_a_bankroll_that_misses_the_risk_is_shown_the_safest_ramp():
    plan = planned(bankroll="5000", risk="1")
    page, found = shown(plan_page(plan)), plan_json(plan)
    assert "cannot be beaten with $5,000 at a risk of 1%." in page
    assert (found["playable"], found["ramp"]) == (False, None)
    own = planned(bankroll="5000", ramp=found["safest"]["ramp"])
    assert f"its risk of ruin on $5,000 is {own.bet.risk(500_000):.1%}" in page


def test_a_count_with_an_edge_has_its_own_row():
    page = shown(plan_page(planned(ramp="3:8")))
    assert re.search(r"0 or less +\$10 .* -\d.*\n\+1 to \+2 +\$10 .* \+\d", page)


def test_a_simulation_in_money_leads_with_the_hour_and_suggests_nothing():
    page = blackjack("simulate", "--preset=downtown", "--system=hi-lo", "--ramp=2:$50", "--rounds=2e6").stdout
    assert re.search(r"An hour of 100 rounds +[+-]\$[\d.]+ ± \$[\d.]+ *\nRounds", page)
    assert not re.search("ramp for|For ", page)


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"bankroll": None}, "Give bankroll"),
        ({"bankroll": "-5"}, "money above 0"),
        ({"risk": "0"}, "from 0.0001% to 50%"),
        ({"spread": "0.5"}, "from 1 to 1,000"),
        ({"max_bet": "5"}, "minimum bet is 10"),
        ({"max_bet": "2000"}, "maximum bet is 1,000"),
        ({"max_bet": "50", "chip": "100"}, "over the largest bet"),
        ({"chip": "2.50"}, "whole amount"),
        ({"others": "6", "spots": "2"}, "no room"),
        ({"ramp": "1:2", "spread": "8"}, "cannot go with spread"),
        ({"top": "0"}, "from 1 to 1,000"),
        ({"hours": "0"}, "Hours takes"),
    ],
)
def test_what_cannot_be_is_named_before_any_work(answers, cause):
    with pytest.raises(Refused, match=cause):
        read_request(DOWNTOWN, Answers(**{"bankroll": "1000"} | answers), str)


def test_an_unbalanced_plan_says_where_its_count_starts_and_prices_worse_counts_higher():
    options = "--preset=downtown --system=ko --others=2 --bankroll=8000 --sit-out --player=Kay"
    page = blackjack("plan", *options.split()).stdout
    assert "Running count (starts at -4)" in page and "Any bets in $5 chips" in page
    judge = bet_judge(kept_plan("Kay"))
    costs = [judge.grade(count, Wager(1000, 1)).cost_cents for count in range(-5, -12, -1)]
    assert costs == sorted(set(costs))
