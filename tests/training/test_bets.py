import re

import pytest
from rich.console import Console

from blackjack.counting.bet_grades import Room
from blackjack.counting.bets import SIT_OUT, Wager
from blackjack.counting.loading import load_system
from blackjack.engine import Buy, Player, Refused
from blackjack.flows.bets import Stake, read_stake
from blackjack.flows.console_game import ConsoleGame, ConsoleStyle
from blackjack.flows.drills.bets import bets
from blackjack.flows.play import play
from blackjack.game import Game
from blackjack.history.analysis.review import Reviewer
from blackjack.history.reading import LogReader
from blackjack.odds.position import unseen_for_betting
from blackjack.planning.judges import bet_judge
from blackjack.reports.review import review_figures
from blackjack.rulebook import load_rules
from blackjack.settings import Aids, load_settings
from blackjack.strategies.judging import counting_with
from blackjack.text.lines import Say
from blackjack.training.kept_plans import keep_plan, kept_plan
from blackjack.training.player_files import player_path
from tests.flows import pupil, run
from tests.screens import at_the_door, playing, showing
from tests.support import blackjack, closed_log
from tests.training.plans import BANKROLL, RULES, VARIANCE, edge, plan, simple_results

HI_LO = load_system("hi-lo")


@pytest.fixture(autouse=True)
def results(monkeypatch):
    simple_results(monkeypatch)


def new_game(games, rules=RULES, bots=()):
    players = [Player(name, 10_000_000) for name in ("Ann", *bots)]
    game = Game.new(rules, players, seed=5, log_folder=games, bots=dict.fromkeys(bots, "chart"))
    game.do(Buy(0, 5_000_000))
    return game


def played(game, bet_at, rounds=30, aids=None):
    """Ann plays by the count, and bets what `bet_at` gives for it. Gives all that was said."""

    def answer(question, _steps):
        view = game.view()
        if view.turn:
            choice = counting_with("hi-lo").choice(view)
            return {"insure": "y", "decline": "n"}.get(choice, choice)
        if question.text == "Do it anyway?":
            return "y"
        return bet_at(HI_LO.count(unseen_for_betting(view))) if question.entry else ""

    steps = run(play(ConsoleGame(game, ConsoleStyle(), aids=aids), rounds), answer)
    return " ".join(step.text for step in steps if isinstance(step, Say))


def reviewed(path):
    (ann,) = Reviewer().review(LogReader(path), only="Ann")
    screen = Console(width=200)
    with screen.capture() as page:
        screen.print(review_figures(ann))
    return ann, page.get()


def by_plan(count):
    return "10" if count < 2 else {2: "30", 3: "60"}.get(count, "80")


def test_a_plan_is_kept_by_name_and_a_damaged_one_is_named():
    keep_plan("Ann", plan())
    assert (kept_plan("ANN"), kept_plan("Bo")) == (plan(), None)
    (path := player_path("Ann", ".plan.json")).write_text(
        path.read_text().replace('"decks": 6', '"decks": 60')
    )
    with pytest.raises(Refused, match=r"plan file .* cannot be read"):
        kept_plan("Ann")
    keep_plan("Ann", None)
    assert kept_plan("Ann") is None


def test_a_big_bet_at_a_bad_count_costs_its_loss_and_its_risk():
    graded = bet_judge(plan()).grade(-2, Wager(18_000, 1))
    assert graded.win_cents == pytest.approx(17_000 * edge(-2))
    assert graded.risk_cents == pytest.approx((18_000**2 - 1000**2) * VARIANCE / 2 / BANKROLL, abs=0.01)


@pytest.mark.parametrize("ramp", ["2:$30,3:$60,4:$80", "0:1", "-1:0,0:1,2:3x2", "1:$500"])
def test_betting_more_than_the_plan_always_costs_and_more_costs_more(ramp):
    judge = bet_judge(plan(ramp))
    for count in range(-8, 12):
        planned, spots = max(judge.planned(count), (1000, 1))
        costs = [judge.grade(count, Wager(planned + more, spots)).cost_cents for more in (500, 2000, 10_000)]
        assert 0 < costs[0] < costs[1] < costs[2]


def test_nobody_is_faulted_for_a_bet_that_the_table_rules_out():
    judge = bet_judge(plan("-1:0,0:1,3:$100x2"))
    assert judge.planned(-3, Room(10**6, 3, may_sit_out=True)) == SIT_OUT
    assert judge.planned(-3, Room(10**6, 3, may_sit_out=False)) == (1000, 1)
    assert judge.planned(3, Room(10**6, 1, True)) == (10_000, 1)
    assert judge.planned(3, Room(15_000, 3, True)) == (7500, 2)


def test_the_coach_and_the_review_tell_the_same_price_and_a_new_plan_changes_nothing(games):
    keep_plan("Ann", plan())
    game = new_game(games)
    said = played(game, lambda count: "180" if count < 0 else by_plan(count), aids=Aids(coach="warn"))
    ann, page = reviewed(path := closed_log(game))
    negative = [bet.count for _, bet in ann.bets if bet.count < 0]
    assert len(ann.bets) == 30 and len(ann.wrong_bets) == len(negative) > 3 and not ann.wrong
    assert ann.mistakes == pytest.approx(sum(17_000 * edge(count) for count in negative))
    assert ann.accuracy < 1 and sum(ann.parts) == ann.net_cents and "for added risk" in page
    assert f"plays and {30 - len(negative)} of 30 bets right" in page
    assert f"what {len(negative)} wrong bets gave away" in page
    warned = [float(cost) for cost in re.findall(r"Betting \$180 costs \$([\d.]+):", said)]
    assert warned == [bet.in_whole_cents().cost_cents / 100 for _, bet in ann.bets if not bet.right]
    keep_plan("Ann", plan("-60:$180"))
    assert reviewed(path)[1] == page
    assert re.search(r"-\d +the bet +180 +10 +\d", blackjack("review", "--all").stdout)


def test_following_the_plan_is_flawless_with_rounds_sat_out_and_after_a_resume(games):
    keep_plan("Ann", plan("-1:0,0:1,1:$20x2"))
    game = new_game(games, bots=["Bo"])

    def bet_at(count):
        if game.view().round == 12 and not resumed:
            raise KeyboardInterrupt
        return "o" if count < 0 else "20x2" if count else "10x1"

    resumed = False
    with pytest.raises(KeyboardInterrupt):
        played(game, bet_at)
    game, resumed = Game.resume(closed_log(game)), True
    assert "costs" not in played(game, bet_at, 28, Aids(coach="warn"))
    ann, _ = reviewed(closed_log(game))
    assert (len(ann.bets), ann.accuracy, ann.mistakes) == (40, 1, 0)
    assert {bet.bet.spots for _, bet in ann.bets} == {0, 1, 2}


def test_a_counters_smallest_bets_are_priced_at_the_counts_where_they_were_made(games):
    keep_plan("Ann", plan("1:0,2:1"))
    game = new_game(games, bots=["Bo"])
    played(game, lambda count: "10" if count >= 2 else "o", 40)
    ann, _ = reviewed(closed_log(game))
    assert ann.rounds and ann.game > 0.003 * sum(bet for bet, _ in ann.rounds)


def test_a_plan_that_sits_out_comes_to_nothing_whatever_was_bet(games):
    keep_plan("Ann", plan("50:0,51:1"))
    game = new_game(games, bots=["Bo"])
    played(game, lambda count: "180" if count < 0 else "o", 20)
    ann, page = reviewed(closed_log(game))
    assert ann.game == 0 > ann.mistakes and f"and {20 - len(ann.rounds)} sat out" in page


def test_a_player_with_a_plan_brings_its_bankroll_and_buys_chips_for_its_big_bets():
    keep_plan("Ann", plan("2:$400"))
    done = blackjack("--player=Ann", "--preset=strip", "--min-bet=10", "--set=max_bet=1000", "--no-log")
    assert "your wallet has 10,000" in done.stdout and "3,200" in done.stdout


async def test_the_learning_menu_starts_with_whoever_has_a_plan_and_its_rules():
    keep_plan("Kim", plan(rules=load_rules("downtown")))
    async with at_the_door() as player:
        await player.answers(("Learn and practise", "l"))
        await player.sees("now Kim")
        await player.sees("now Downtown")


async def test_a_small_screen_shows_the_whole_of_a_long_verdict_and_takes_a_quick_enter():
    async with showing(bets(pupil(one_key=True), plan(), "hi-lo"), size=(60, 20)) as player:
        await player.answers(("Your bet?", *"1000", "enter"))
        await player.sees("of risk.")
        assert "decks are left" in player.text() and "the discards" in player.text()


def test_alone_at_a_table_the_warning_says_why_a_plan_that_sits_out_bets_the_minimum(games):
    keep_plan("Ann", plan("0:0,1:2"))
    said = played(new_game(games), lambda _: "180", 1, Aids(coach="warn"))
    assert "your plan sits out. Alone at a table you cannot, so bet $10. Betting $180 costs" in said


def test_at_another_table_the_plan_is_set_aside_but_bad_raises_are_still_priced(games):
    keep_plan("Ann", plan(rules=load_rules("strip", {"decks": 2})))
    game = new_game(games)
    said = played(game, lambda count: "180" if count < 0 else "10", aids=Aids(count="hi-lo"))
    assert "Ann's plan is for other rules: decks = 2. So Ann's bets are not graded." in said
    ann, page = reviewed(closed_log(game))
    assert not ann.bets and sum(ann.bad_raises) > 100 and "while the house had the edge" in page


def test_the_drill_takes_the_plans_bet_and_prices_another():
    keep_plan("Ann", ko := plan("-4:$20,0:$50x2", system="ko"))

    def answer(question, _steps):
        running = int(re.search(r"-?\d+", question.text)[0])
        return "50x2" if running >= 0 else "20" if running >= -4 else "10"

    ann = pupil(questions=20)
    run(bets(ann, ko, "ko"), answer)
    steps = run(bets(ann, plan(), "hi-lo"), lambda question, _: "180" if question.complaint else "5")
    assert (ann.right, ann.asked) == (20, 40)
    assert sum("Betting $180 costs" in step.text for step in steps if isinstance(step, Say)) == 20


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("bets --decks=2", "for other rules: decks = 6"),
        ("casino --system=ko", "plan is for Hi-Lo"),
        ("casino --questions=3", "Use --shoes"),
        ("bets --pairs", "--pairs is for `train countdown`"),
    ],
)
def test_options_that_contradict_the_plan_are_refused(options, cause):
    keep_plan("Ann", plan())
    done = blackjack("train", *options.split(), "--player=Ann", *["--preset=strip"] * ("decks" in options))
    assert (done.returncode, cause in done.stderr) == (2, True)


async def test_on_the_full_screen_a_warned_bet_is_taken_back_and_the_hint_is_typed(games):
    keep_plan("Ann", plan())
    game = new_game(games)
    async with playing(game, Aids(coach="warn")) as player:
        await player.answers(
            ("your bet", *"180", "enter"), ("Betting $180 costs", "enter"), ("your bet", "?")
        )
        await player.answers(("True count 0: your plan bets $10.", "enter"))
        await player.until(lambda: game.view().round)
    assert game.view().seats[0].last_bet_cents == 1000


@pytest.mark.parametrize(
    "keys", [[("Do it anyway", "escape")], [("Do it anyway", "q"), ("Stop playing", "enter")]]
)
async def test_backing_out_of_a_warning_places_no_bet(games, keys):
    keep_plan("Ann", plan())
    game = new_game(games)
    async with playing(game, Aids(coach="warn")) as player:
        await player.answers(("your bet", *"180", "enter"), *keys, ("your bet",))
    assert not game.view().round and not game.view().seats[0].ready


async def test_a_bet_that_is_being_questioned_is_not_in_the_saved_game(games):
    keep_plan("Ann", plan())
    game = new_game(games)
    async with playing(game, Aids(coach="warn")) as player:
        await player.answers(("your bet", *"180", "enter"), ("Do it anyway",))
        assert "thinks again" not in player.text()
    assert not Game.resume(closed_log(game)).view().seats[0].ready


def test_what_a_riskier_bet_adds_is_not_put_down_to_the_plan(games):
    keep_plan("Ann", plan())
    game = new_game(games)
    played(game, lambda count: "500" if count >= 1 else by_plan(count), 40)
    ann, page = reviewed(closed_log(game))
    game_row, gained = (float(re.search(rf"{row} +(\S+)", page)[1]) for row in ("The game", "Off the plan"))
    assert gained == pytest.approx(sum(bet.win_cents for _, bet in ann.bets) / 100, abs=0.006) and gained > 1
    assert game_row + gained == pytest.approx(ann.parts[0] / 100)


@pytest.mark.parametrize("typed", ["60x2", "$60 × 2", "2×$60", "2x60", "60 on 2 spots"])
def test_a_bet_on_spots_is_read_however_a_plan_writes_it(typed):
    assert read_stake(typed, Stake(0, 1)) == (6000, 2)


def test_a_bankroll_with_a_dot_for_thousands_is_not_taken_for_a_small_one():
    done = blackjack("plan", "--bankroll=20.000")
    assert (done.returncode, "could mean 20 or 20,000" in done.stderr) == (2, True)


async def test_the_learning_menu_shows_a_plan_and_forgets_it():
    keep_plan("Player 1", plan())
    async with at_the_door() as player:
        await player.answers(
            ("Learn and practise", "l"), ("Your plan", "y"), ("from +4", "f"), ("Forget", "y")
        )
        await player.sees("has no plan now")
    assert kept_plan("Player 1") is None


async def test_a_plans_table_is_laid_for_the_next_game():
    keep_plan("Kim", plan())
    async with at_the_door() as player:
        await player.answers(("Learn and practise", "l"), ("Your plan", "y"), ("from +4", "u"))
        await player.sees("next game")
    setup = load_settings().setup
    assert (setup.players[0].money_cents, len(setup.bots), setup.aids.count) == (BANKROLL, 2, "hi-lo")
