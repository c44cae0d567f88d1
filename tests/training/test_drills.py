import json
import re
import subprocess
from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from flows import last, pupil, run
from hypothesis import given, settings
from rich.console import Console
from screens import showing
from support import COMMAND, act, blackjack, closed_log, dealt, logged, rule_sets

from blackjack.counting.loading import SYSTEMS, load_system
from blackjack.engine.cards import VALUE
from blackjack.flows.drills import counting, hands
from blackjack.flows.steps import Flash, Page, Scene, Show
from blackjack.odds.position import position_in
from blackjack.rulebook import load_rules
from blackjack.strategies.actions import by_chart
from blackjack.text.lines import Say
from blackjack.training.progress import Progress
from blackjack.training.schedule import Schedule


@settings(max_examples=12)
@given(rule_sets(turn_order="seat"))
def test_the_charts_play_is_always_right_in_the_strategy_drill(rules):
    ann = pupil(rules)
    run(hands.strategy(ann), lambda _, steps: by_chart(position_in(last(steps, Scene).view)))
    assert ann.right == ann.asked == 30


def test_only_the_chosen_kind_of_hand_is_asked():
    steps = run(hands.strategy(pupil(), ["soft"]), lambda *_: "h")
    assert all(step.view.seats[0].hands[0].soft for step in steps if isinstance(step, Scene))


def test_weak_and_costly_questions_come_back_most():
    costs = {f"cheap {n}": 1 for n in range(10)} | {f"costly {n}": 5 for n in range(10)} | {"weak": 1}
    schedule, time, asked = (
        Schedule(Progress("Ann"), "strategy", costs, Random(1)),
        datetime.now(UTC),
        Counter(),
    )
    for _ in range(300):
        key = schedule.next(time := time + timedelta(seconds=3))
        schedule.answered(key, key != "weak", time)
        asked[key.split()[0]] += 1
    assert asked["weak"] > asked["costly"] / 10 > 2 * asked["cheap"] / 10
    memories = Progress("ANN").memories
    assert memories["weak"].due < memories["costly 0"].due < memories["cheap 0"].due


@pytest.mark.parametrize("name", SYSTEMS)
def test_each_count_drill_takes_the_right_count(name):
    system = load_system(name)

    def of_cards(question, steps):
        return (
            ""
            if question.default
            else str(sum(system.tags[VALUE[card] - 1] for card in last(steps, Flash).cards))
        )

    def of_rounds(question, steps):
        assert not any(seat.hands for seat in (steps[-2].view.seats if question.entry else ()))
        return "" if question.default else f"{system.running(last(steps, Show).view.shoe.unseen):+g}"

    def of_tray(question, steps):
        screen = Console(width=80)
        with screen.capture() as shown:
            screen.print(last(steps, Page).body)
        rows = [" ▁▂▃▄▅▆▇█".index(row[4]) / 8 for row in shown.get().splitlines()[:-1]]
        left, pivot = round(12 * (1 - sum(rows) / len(rows))) / 2, 4 * (name == "ko")  # to half a deck
        return f"{pivot + (int(re.search(r'-?[0-9]+', question.text)[0]) - pivot) / left:.1f}"

    ann = pupil(questions=20)
    run(counting.single_cards(ann, system, 15, 1), of_cards)
    run(counting.whole_rounds(ann, system, 1), of_rounds)
    run(counting.true_counts(ann, system), of_tray)
    assert ann.right == ann.asked == 60
    run(counting.true_counts(ann, system), lambda *_: "40")
    assert (ann.right, ann.asked) == (60, 80)


def test_the_mistakes_drill_asks_the_players_own_or_offers_strategy(games):
    said = blackjack("train", "mistakes", "--player=Ann", typed="\n").stdout
    assert ("no mistakes by Ann" in said, "against the dealer's" in said) == (True, True)
    game = dealt("6S 9C 5S 6D", kind=logged(games))
    act(game, "stand")
    closed_log(game)
    said = blackjack("train", "mistakes", typed="d\nd\n").stdout
    assert (said.count("Ann has 6♠ 5♠"), said.count("Right. The play is to double")) == (3, 2)


def test_progress_survives_a_kill_and_shows_as_a_trend():
    with subprocess.Popen(
        [*COMMAND, "train", "--player=../李"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as drill:
        drill.stdin.write(b"s\n" * 500)
        drill.stdin.flush()
        marks = (line for line in drill.stdout if line.startswith((b"Right", b"Wrong")))
        for _ in range(161):  # a few sets may score alike by chance, and a level line is not plotted
            next(marks)
        drill.kill()
    assert sum(each.asked for each in Progress("../李").history["strategy"]) >= 160
    assert "% right, by set" in blackjack("train", "progress", "--player=../李").stdout


@pytest.mark.parametrize(
    ("text", "reason"), [('{"version": 1, "name', "cannot be read"), ('{"version": 2}', "version '2'")]
)
def test_a_damaged_or_newer_progress_file_is_named_and_kept(text, reason):
    progress = Progress("Ann")
    progress.record("count", True)
    assert json.loads(progress.path.read_text())["version"] == 1
    progress.path.write_text(text)
    done = blackjack("train", "count", "--player=ann", typed="\n1\n")
    assert (done.returncode, reason in done.stderr, progress.path.read_text()) == (2, True, text)


def test_two_drills_at_once_keep_each_others_answers():
    one, two = Progress("Ann"), Progress("Ann")
    for progress in (one, two, one):
        progress.record("count", True)
    assert Progress("Ann").history["count"][0].right == 3


def test_the_quiz_runs_between_rounds_and_hides_the_count():
    said = blackjack("--player=Ann", "--seed=3", "--quiz=1", typed="\n\nr\nthree\n1\n").stdout
    assert "Count:" not in said
    assert "Right. The running count is +1" in said
    assert Progress("Ann").history["quiz"][0].right == 1


async def test_drills_on_the_full_screen():
    ann = pupil(one_key=True)
    async with showing(hands.strategy(ann)) as player:
        await player.sees("14 against the dealer's ace")
        await player.press("h")
        await player.sees("Right. With hard 14 against A, hit.")
        await player.press("r")
        await player.sees("Enter Next")
    async with showing(counting.single_cards(ann, load_system("hi-lo"), 3, 0.01)) as player:
        await player.press("enter")
        await player.sees("The running count?")
        await player.press("-", "9", "enter")
        await player.sees("Wrong. It is")


@pytest.mark.parametrize("charlie", [5, 7])
def test_under_a_charlie_the_drill_asks_where_the_number_of_cards_changes_the_play(charlie):
    ann = pupil(load_rules("strip", {"charlie": charlie, "decks": 1}), questions=450)
    steps = run(hands.strategy(ann), lambda _, steps: by_chart(position_in(last(steps, Scene).view)))
    said = " ".join(step.text for step in steps if isinstance(step, Say))
    assert (ann.right, f"with {charlie - 1} cards against" in said, "makes a Charlie" in said) == (
        450,
        True,
        True,
    )
