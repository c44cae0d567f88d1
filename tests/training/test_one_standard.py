"""Advice is tested by following it: the coach, the review, the statistics and the drills must agree."""

import json
import random
import re
import textwrap
from pathlib import Path

import pytest
from flows import last, pupil, run
from support import act, blackjack, closed_log, dealt, logged, seated

from blackjack.engine import Act, Bet, Insure, Start
from blackjack.flows.console_game import ConsoleGame, ConsoleStyle
from blackjack.flows.drills import hands
from blackjack.flows.play import play
from blackjack.flows.review import review
from blackjack.flows.steps import Question, Scene
from blackjack.game import Game
from blackjack.history.analysis.review import Reviewer
from blackjack.history.analysis.statistics import tally_logs
from blackjack.history.folder import LogFolder
from blackjack.history.reading import LogReader
from blackjack.odds.chart.cells import ROWS, columns
from blackjack.rulebook import load_rules
from blackjack.settings import Aids
from blackjack.strategies.judging import CHART, counting_with
from blackjack.text.coach import advice, objection, reason, verdict_on
from blackjack.text.lines import Say
from blackjack.training.questions import Cell, deal

HI_LO = counting_with("hi-lo")
NO_EXTRAS = {"surrender": "never", "insurance": "never"}
RICH = "TS 2C 3C 4C 9C 6S 5H 5D 6D KD"  # 16 against a king, with six low cards on the table


def told(steps):
    return "\n".join(step.text for step in steps if isinstance(step, Say | Question))


def coached(question):
    said = [each.text for each in question.advice()]
    assert sum(len(textwrap.wrap(text, 78)) for text in said) <= 3, "a screen of 80x24 has three lines for it"
    word = said[0].partition(".")[0].lower()
    return {"insure": "yes", "decline": "no"}.get(word, word)


@pytest.mark.parametrize(
    ("preset", "count"),
    [("single-deck", None), ("home", None), ("downtown", "hi-lo"), ("single-deck", "ko"), ("home", "zen")],
)
def test_a_player_who_follows_the_coach_is_never_marked_wrong(games, preset, count):
    game = seated(preset=preset, kind=logged(games), chips=1000, min_bet=1)
    path = game.log_path

    def answer(question, _steps):
        assert "anyway" not in question.text
        return coached(question) if question.advice else "no" if question.subject == "end" else "2"

    run(play(ConsoleGame(game, ConsoleStyle(), aids=Aids("warn", count)), rounds=150), answer)
    (ann,) = Reviewer().review(LogReader(path))
    (record,) = tally_logs(LogFolder(games), [path]).players
    assert (ann.accuracy, ann.parts[1], record.errors, ann.graded > 120) == (1, 0, {}, True)
    assert "no mistakes by Ann" in told(run(hands.mistakes(pupil(), LogFolder(games)), lambda *_: "no"))
    if count == "hi-lo":
        assert Reviewer(CHART).review(LogReader(path))[0].decisions != ann.decisions


@pytest.mark.parametrize("standard", [CHART, HI_LO], ids=str)
def test_the_coach_warns_exactly_where_the_review_finds_fault(games, standard):
    game, chance, warned = (
        seated(preset="downtown", kind=logged(games), chips=1000, min_bet=1),
        random.Random(1),
        [],
    )
    game.standard = standard
    for _ in range(150):
        game.do(Start())
        game.do(Bet(0, 100))
        while (view := game.view()).turn:
            command = (
                Act(0, chance.choice(view.legal[:2])) if view.legal else Insure(0, chance.random() < 0.5)
            )
            warned.append(objection(view, command, standard) is not None)
            game.do(command)
    (ann,) = Reviewer().review(LogReader(game.log_path))
    assert [each.grade != "right" for each in ann.decisions] == warned
    assert 30 < sum(warned) < len(warned) - 30
    if standard.system:
        assert sum(tally_logs(LogFolder(games), [game.log_path]).players[0].errors.values()) == sum(warned)


def test_the_best_play_for_the_very_cards_is_right_in_the_strategy_drill():
    def best(_question, steps):
        cents = verdict_on(last(steps, Scene).view).cents
        return max(cents, key=cents.get)

    ann = pupil(load_rules("single-deck"), questions=300)
    assert "though this once" in told(run(hands.strategy(ann), best))
    assert ann.right == 300


def test_an_index_play_is_advised_and_drilled_with_its_count(games):
    game = dealt(RICH, seats=4, kind=logged(games), decks=2, **NO_EXTRAS)
    game.standard = HI_LO
    assert advice(game.view(), HI_LO)[0].text == "Stand. True count +2.7, which overrules the chart's hit."
    act(game, "hit", "stand", "stand", "stand")
    closed_log(game)
    assert re.search(r"K♦ +\+2 +hit +stand", blackjack("review", "--player=Ann").stdout)
    said = told(run(hands.mistakes(pupil(questions=1), LogFolder(games)), lambda *_: "s"))
    assert ("True count +2. Ann, 16 against" in said, "Right. The play is to stand" in said) == (True, True)


def test_a_missed_index_is_a_departure_even_where_the_unseen_cards_favoured_it(games):
    # Twos and sixes raise the count, and the fives that a 16 wants are all still there.
    game = dealt("TS 2C 6C 2H 9C 6S 6H 2D 6D KD", seats=4, kind=logged(games), decks=2, **NO_EXTRAS)
    assert "which a count cannot tell" in advice(game.view(), HI_LO)[0].text
    act(game, "hit", "stand", "stand", "stand")
    ann = json.loads(blackjack("review", "--standard=count", "--json").stdout)["players"][0]
    assert [(each["grade"], each["cost_cents"], each["count"]) for each in ann["decisions"]] == [
        ("departure", 0, 2)
    ]
    assert (ann["accuracy"], ann["mistakes_cents"]) == (0, 0)


def test_a_counted_game_from_release_1_is_held_to_its_count():
    log = Path(__file__).with_name("version-1-counted.jsonl")
    ann, bot = json.loads(blackjack("review", log, "--json").stdout)["players"]
    assert (ann["system"], bot["system"]) == ("Hi-Lo", "Zen")
    records = json.loads(blackjack("stats", log, "--json").stdout)["players"]
    assert [each["by_the_chart"] / each["decisions"] for each in records] == pytest.approx(
        [ann["accuracy"], bot["accuracy"]]
    )


def test_what_the_clock_did_is_not_graded(games):
    game = dealt("6S 9C 5S AD", kind=logged(games))
    game.do(Insure(0, False))
    game.do(Act(0, "stand"), timed_out=True)
    closed_log(game)
    (ann,) = json.loads(blackjack("review", "--json").stdout)["players"]
    assert ([each["grade"] for each in ann["decisions"]], ann["accuracy"], ann["mistakes_cents"]) == (
        ["right", "timed out"],
        1,
        0,
    )
    assert "Timed out, and not graded: 1 decision" in blackjack("review").stdout
    assert json.loads(blackjack("stats", "--json").stdout)["players"][0]["decisions"] == 1


@pytest.mark.parametrize(("again", "about"), [("h", "Hitting"), ("r", "Surrendering"), ("d", "Standing")])
def test_a_retry_is_explained_for_the_answer_just_given(games, again, about):
    act(game := dealt("6S 9C 5S 6D", kind=logged(games)), "stand")
    flow = review(ConsoleStyle(), Reviewer().review(LogReader(game.log_path)))
    assert f"The play is to double. {about} " in told(
        run(flow, lambda asked, _: "y" if asked.default else again)
    )


def reasons(rules):
    for row in ROWS:
        for column in columns(rules):
            verdict = verdict_on(deal(rules, "Ann", Cell(row, column), random.Random(1)))
            for other in verdict.cents.keys() - {verdict.right}:
                yield f"{row} vs {column.label}", verdict, other, reason(verdict, other)


def test_the_dealers_blackjack_is_the_reason_just_where_it_changes_the_play():
    blamed = {(cell, other) for cell, _, other, why in reasons(load_rules("european")) if "would take" in why}
    assert blamed == {
        ("hard 11 vs T", "double"), ("8,8 vs T", "split"), ("8,8 vs A", "split"), ("A,A vs A", "split"),
        ("soft 12 vs A", "split"),
    }  # fmt: skip
    assert not any("would take" in why for *_, why in reasons(load_rules("macau")))


@pytest.mark.parametrize("preset", ["classic", "classic-literal"])
def test_a_reason_argues_for_the_play_that_it_is_given_for(preset):
    claims = {
        "cannot bust you": lambda verdict, _: verdict.right == "hit" and not verdict.analysis.bust_chance,
        "free to draw again": lambda verdict, _: verdict.cents["hit"] > verdict.cents["double"] / 2 >= 0,
        "the favourite": lambda verdict, _: verdict.cents["double"] > 0,
        "the underdog": lambda verdict, _: verdict.cents["double"] < 0,
        "playing on loses more": lambda verdict, other: verdict.cents[other] < -499,
        "two hands": lambda verdict, other: "split" in (verdict.right, other),
    }
    met = set()
    for cell, verdict, other, why in reasons(load_rules(preset)):
        for claim in filter(why.__contains__, claims):
            met.add(claim)
            assert claims[claim](verdict, other), (cell, why)
    assert met == set(claims)


@pytest.mark.parametrize("coach", ["live", "warn"])
def test_a_coach_that_fails_does_not_end_the_game(monkeypatch, coach):
    def broken(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("blackjack.odds.decision.analyse", broken)
    monkeypatch.setattr("blackjack.odds.decision.action_values", broken)
    monkeypatch.setattr("blackjack.text.coach.analyse", broken)
    game, heard = dealt("TS 9C 6S 9D", kind=Game.new), []

    def answer(question, _steps):
        heard.extend(question.advice() if question.advice else ())
        return "stand" if question.advice else "no"

    run(play(ConsoleGame(game, ConsoleStyle(), aids=Aids(coach))), answer)
    assert ("The coach cannot answer" in heard[0].text, game.view().phase) == (True, "closed")


def test_the_edge_says_that_it_is_for_a_fresh_shoe():
    said = " ".join(blackjack("edge", "--preset=downtown").stdout.split())
    assert ("0.38% on a fresh shoe" in said, "`blackjack simulate`" in said) == (True, True)


def test_a_charlie_is_the_reason_where_it_changes_the_play():
    rules = load_rules("vegas", {"charlie": 5})
    blamed = {cell for cell, _, _, why in reasons(rules) if "chance of a Charlie" in why}
    assert ("A,A vs T" in blamed, "hard 8 vs T" in blamed) == (True, False)
