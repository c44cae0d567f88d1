import json
import random
import statistics
from math import sqrt

import pytest
from screens import playing, showing
from support import act, blackjack, closed_log, dealt, logged, one_round_game, seated

from blackjack.engine import Act, Bet, Insure, Leave, Start
from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.review import review
from blackjack.history.analysis.review import Reviewer
from blackjack.history.reading import LogReader
from blackjack.odds.chart.stored import stored_chart
from blackjack.odds.decision import analyse
from blackjack.odds.position import position_in
from blackjack.reports.review import luck_words
from blackjack.rulebook import load_rules
from blackjack.strategies import ChartBot
from blackjack.strategies.judging import load_standard


def reviewed(game, standard="chart"):
    return Reviewer(load_standard(standard)).review(LogReader(game.log_path))


@pytest.mark.parametrize(
    ("bot", "standard", "preset"),
    [("chart", "chart", "classic"), ("chart", "chart", "home"), ("chart", "chart", "classic-literal"),
     ("counter", "count", "downtown"), ("perfect", "perfect", "single-deck")],
)  # fmt: skip
def test_a_bot_reviews_at_100_percent_by_its_own_standard(bot, standard, preset):
    blackjack("--bot", bot, "--bot=dealer", "--preset", preset, "--rounds=50", "--seed=2")
    ours, dealer = json.loads(blackjack("review", "--standard", standard, "--json").stdout)["players"]
    assert (ours["accuracy"], ours["mistakes_cents"]) == (1, 0)
    assert dealer["accuracy"] < 1
    assert dealer["mistakes_cents"] < 0
    for player, record in zip(
        (ours, dealer), json.loads(blackjack("stats", "--json").stdout)["players"], strict=True
    ):
        assert player["net_cents"] == record["net_cents"]
    # The dealer bot bets the minimum, so each part of its net can be worked out from elsewhere.
    rules, costs = load_rules(preset), sum(each["cost_cents"] for each in dealer["decisions"])
    assert dealer["mistakes_cents"] == -round(costs)
    if standard == "chart" and rules.decks > 1:
        expected = 50 * 100 * rules.min_bet * stored_chart(rules).edge
        assert (ours["game_cents"], ours["luck_cents"]) == (
            round(expected),
            ours["net_cents"] - round(expected),
        )


def test_a_planted_mistake_costs_exactly_the_odds_difference(games):
    game = dealt("6S 9C 5S AD", kind=logged(games), bet=40)
    act(game, True)
    values = analyse(position_in(game.view())).values
    act(game, "stand")
    (ann,) = reviewed(game)
    stood, insured = (decision for decision, *_ in ann.wrong)
    assert stood.cost_cents == pytest.approx(4000 * (values["hit"] - values["stand"]), abs=1e-6)
    assert insured.cost_cents == pytest.approx(2000 * (1 - 3 * 96 / 309))
    assert (stood.grade, insured.grade, ann.accuracy) == ("blunder", "mistake", 0)
    assert ann.parts[:2] == (
        round(4000 * stored_chart(game.view().rules).edge),
        -round(stood.cost_cents + insured.cost_cents),
    )
    (record,) = json.loads(blackjack("stats", "--json").stdout)["players"]
    assert record["errors"] == {"insurance": 1, "hard 11 vs A": 1}
    assert "Where Ann left the chart" in blackjack("stats").stdout


def test_a_choice_that_beats_the_chart_is_no_mistake(games):
    game = dealt("TS 4C 5C 9C 6S 5H 5D KD", seats=3, kind=logged(games), surrender="never", insurance="never")
    act(game, "stand", "stand", "stand")
    assert reviewed(game)[0].accuracy == reviewed(game, "perfect")[0].accuracy == 1


def test_luck_averages_zero_and_is_as_unusual_as_it_says(games, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    monkeypatch.setattr("blackjack.history.analysis.luck.GAMES", 2000)
    lucks, chances, bot = [], [], ChartBot()
    for seed in range(500):
        chance, game = random.Random(seed), seated(kind=logged(games), chips=1000, seed=seed, min_bet=1)
        for _ in range(25):
            game.do(Start())
            game.do(Bet(0, chance.choice([100, 100, 300, 1000])))
            while (view := game.view()).turn:
                careless = chance.random() < 0.2
                move = chance.choice(view.legal or [""]) if careless else view.legal and bot.act(view, 0)
                game.do(Act(0, move) if view.legal else Insure(0, careless))
        (ann,) = Reviewer().review(LogReader(closed_log(game)))
        lucks.append(ann.parts[2])
        chances.append(ann.luck_chance())
    assert abs(statistics.fmean(lucks)) < 3 * statistics.stdev(lucks) / sqrt(len(lucks))
    for claimed in (0.05, 1 / 6, 1 / 3):
        for side in (1, -1):
            share = statistics.fmean(
                p <= claimed and luck * side > 0 for p, luck in zip(chances, lucks, strict=True)
            )
            assert abs(share - claimed) < 3 * sqrt(claimed * (1 - claimed) / len(lucks)) + 0.01


def test_luck_in_words():
    assert luck_words(-5000, 0.166) == "1 game in 6 goes this badly."
    assert luck_words(5000, 0.45) == "That is ordinary luck."
    assert luck_words(5000, 0) == "Fewer than 1 game in 5,000 goes this well."


def test_a_game_with_no_decisions_gets_a_clear_message(games):
    closed_log(seated(kind=logged(games)))
    assert "nothing to review" in blackjack("review").stdout
    closed_log(dealt("AS 9C KS 9D", kind=logged(games)))
    assert "No decisions were graded in 1 round." in blackjack("review").stdout


def test_the_plain_game_offers_a_review_whose_mistake_is_tried_before_the_answer():
    said = blackjack("--player=Ann", "--seed=3", typed="\n\ns\nn\nr\n\nh\n").stdout
    before, after = said.partition("Mistake 1 of 1")[::2]
    assert ("Accuracy 0.0%" in before, "Better" in before) == (True, False)
    assert "Right. The play is to hit." in after
    assert "stand  hit" in after
    assert "stand  hit" in blackjack("review").stdout


def test_a_damaged_stored_chart_is_worked_out_again(home):
    rules = load_rules()
    stored_chart.cache_clear()
    right = stored_chart(rules)
    (file,) = (home / "cache").iterdir()
    file.write_text(file.read_text().replace("Dh", "S", 1))
    stored_chart.cache_clear()
    assert stored_chart(rules) == right


async def test_the_full_screen_review(games):
    game = dealt("6S 9C 5S 6D", kind=logged(games), names=["[/bob]"])
    act(game, "stand")
    async with showing(review(ConsoleStyle(one_key=True), reviewed(game))) as player:
        await player.sees("Try the mistake again")
        await player.press("enter", "h")
        await player.sees("Wrong. The play is to double.")
        await player.press("enter")
        await player.sees("[/bob]'s mistakes")
    game.do(Leave(0))
    async with playing(game) as player:
        await player.click("Review")
        await player.answers(("Accuracy 0.0%", "q"), ("What next?", "t"), ("Statistics of this game",))


def test_a_review_and_a_game_that_is_put_away_say_which_game_they_took(games):
    for finish in (False, True):
        one_round_game(games, "TS TC 7S 9D", 10, finish=finish)
    assert "Review of game 2, begun today at" in blackjack("review").stdout
    assert "Put away: game 1, begun today at" in blackjack("close").stdout
    assert "Review of game 1, begun today at" in blackjack("review").stdout


async def test_a_retry_shows_the_wallet_as_it_was_and_still_offers_what_it_could_pay_for(games):
    game = dealt("6S 9C 5S 6D", kind=logged(games), chips=14)
    game.do(Act(0, "stand", buy=True))
    async with showing(review(ConsoleStyle(one_key=True), reviewed(game))) as player:
        await player.sees("Try the mistake again")
        await player.press("enter")
        await player.sees("chips 4 · wallet 986")
        await player.press("d")
        await player.sees("Right. The play is to double.")
