import re
import subprocess
import sys
import textwrap

import pytest
from flows import last, run
from hypothesis import Phase, given, settings
from screens import showing
from support import blackjack, rule_sets

from blackjack.engine import events
from blackjack.engine.money import format_money
from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.lessons import lessons
from blackjack.flows.steps import Page, Question, Scene, Show, Teach
from blackjack.rulebook import PRESETS, load_rules
from blackjack.strategies.judging import CHART, gains_in

# What the texts say of each lesson's hand: the player's totals and results, and the dealer's total.
ENDINGS = {
    "The aim": ([(20, "win")], 18),
    "Aces": ([(19, "win")], 18),
    "A push": ([(19, "push")], 19),
    "Blackjack": ([(21, "blackjack")], None),
    "Doubling": ([(20, "win")], 18),
    "Splitting": ([(18, "win"), (18, "win")], 22),
    "Insurance": ([(19, "win")], 18),
    "Surrender": ([(16, "surrender")], None),
}


def course(rules, answer=lambda *_: ""):
    """The steps under each title."""
    parts = {}
    for step in run(lessons(ConsoleStyle(), rules), answer):
        if isinstance(step, Scene | Page):
            part = parts[step.title] = []
        part.append(step)
    return parts


def taught(steps):
    return [step.text for step in steps if isinstance(step, Teach) and step.text]


def wrong_at_first(question, steps):
    choices = [option.key for option in question.options[:-2] if option.word != question.default.word]
    return choices[0] if choices and not taught(steps)[-1].startswith("Not ") else ""


def check_course(rules):
    parts = course(rules, wrong_at_first)
    names = [title.partition(": ")[2] for title in parts if title.startswith("Lesson")]
    lacking = {
        "Doubling": rules.double_on == "never",
        "Splitting": not rules.max_splits,
        "Insurance": rules.insurance == "never",
        "Surrender": rules.surrender == "never",
    }
    assert names == [name for name in ENDINGS if not lacking.get(name)]
    for title, steps in parts.items():
        for at, step in enumerate(steps):
            if isinstance(step, Teach) and step.text:
                assert len(textwrap.wrap(step.text, 78, break_on_hyphens=False)) <= 3, step.text
                assert isinstance(steps[at + 1], Question), "it would be replaced unread"
        if name := title.partition(": ")[2]:
            view = last(steps, Show).view
            hands, (results, dealers) = view.seats[0].hands, ENDINGS[name]
            assert [(hand.total, hand.result) for hand in hands] == results
            assert dealers in (None, view.dealer.total)
            if name in ("The aim", "Blackjack", "Doubling", "Splitting"):
                assert re.search(rf"wins? {format_money(hands[0].net_cents)}\b", " ".join(taught(steps)))
        if name or re.match(r"Rule \d", title):
            check_moves(steps, only_first=not name)


def check_moves(steps, only_first):
    """What is taught is the chart's play, and gains more than any other."""
    asked = [at for at, step in enumerate(steps) if isinstance(step, Question) and len(step.options) > 2]
    for at in asked[:1] if only_first else asked:
        view, choice = last(steps[:at], Show).view, steps[at].default.word.replace("no", "decline")
        gains = gains_in(view)
        if "is worth playing" in " ".join(taught(steps[:at])):
            assert max(gains.values()) > gains[choice]
            continue
        assert choice == CHART.choice(view), taught(steps[:at])[-1]
        assert only_first or gains[choice] == max(gains.values()), taught(steps[:at])[-1]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_hand_goes_as_its_text_says(preset):
    check_course(load_rules(preset))


def test_surrender_is_not_praised_where_it_does_not_pay():
    check_course(rules := load_rules("classic", {"dealer_stands_on": "18"}))
    assert "is worth playing" in taught(course(rules)["Lesson 8 of 8: Surrender"])[1]


@settings(max_examples=25, phases=[Phase.generate])
@given(rule_sets(turn_order="seat"))
def test_under_any_rules_too(rules):
    check_course(rules)


def test_a_wrong_choice_is_explained_and_leaves_the_hand_as_it_was():
    steps = course(load_rules(), wrong_at_first)["Lesson 1 of 8: The aim"]
    assert "Not this time, and no harm done. With 12 you win only if" in taught(steps)[2]
    happened = [frame.event for step in steps if isinstance(step, Show) for frame in step.frames]
    assert [event.action for event in happened if isinstance(event, events.Acted)] == ["hit", "stand"]


def test_no_key_is_offered_before_its_lesson():
    first = {}
    for title, steps in course(load_rules()).items():
        for option in (each for step in steps if isinstance(step, Question) for each in step.options):
            first.setdefault(option.word, title.partition(": ")[2])
    assert [first[word] for word in ("double", "split", "surrender")] == [
        "Doubling",
        "Splitting",
        "Surrender",
    ]


def test_each_part_can_be_skipped():
    every = list(course(load_rules()))
    assert list(course(load_rules(), lambda *_: "k")) == every
    assert list(course(load_rules(), lambda *_: "t")) == [every[0], "Rules of thumb", "Your rules of thumb"]


def test_the_plain_game_takes_the_defaults_stops_at_the_end_of_input_and_logs_nothing(games):
    done = blackjack("learn", "--words", typed="\n" * 60)
    assert (done.returncode, "Good luck!" in done.stdout, "ace of spades" in done.stdout) == (0, True, True)
    assert done.stdout.isascii()
    done = blackjack("learn", "--ascii", typed="\nx\nh\n")
    assert (done.returncode, "Lesson 2" in done.stdout, done.stdout.isascii()) == (0, False, True)
    assert ("'x' is not an answer here" in done.stdout, "Player hits: 8c" in done.stdout) == (True, True)
    assert not games.exists()


def test_the_lessons_start_without_the_odds():
    code = "import sys, blackjack.flows.lessons; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


async def test_the_full_screen_keeps_the_text_beside_the_table():
    async with showing(lessons(ConsoleStyle(one_key=True), load_rules())) as player:
        await player.sees("Lesson 1 of 8: The aim")
        await player.press("enter")
        await player.sees("Press H to hit.")
        await player.press("s")
        await player.sees("Not this time")
        await player.press("h")
        await player.sees("Now you have 20")
        await player.press("k")
        await player.sees("Lesson 2 of 8")
        await player.press("t")
        await player.sees("copy the dealer")
        await player.press("k")
        await player.sees("Rule 1 of 4")
        await player.press("?")
        await player.sees("On average: stand")
        assert "The rule: stand on hard 13 to 16 against 2 to 6." in player.text()
        await player.press("s")
        await player.sees("saves you 29.16")
        await player.press("t")
        await player.sees("otherwise hard.")
        assert ("Play as the dealer does" in player.text(), "saves you" in player.text()) == (True, False)
