import json
import re
from collections import Counter

import pytest
from flows import last, pupil, run

from blackjack.counting.indexes import CountedChart, indexes_for
from blackjack.counting.loading import load_system
from blackjack.engine.cards import ACE
from blackjack.flows.drills.deviations import deviations
from blackjack.flows.steps import Scene
from blackjack.odds.chart.building import chart_for
from blackjack.odds.position import position_in
from blackjack.rulebook import load_rules
from blackjack.strategies.actions import by_chart
from blackjack.text.lines import Say
from blackjack.training.index_plays import plays_to_learn

BOOK = """
tags = { A = -1, 2 = 1, 3 = 1, 4 = 1, 5 = 1, 6 = 1, 7 = 0, 8 = 0, 9 = 0, T = -1 }
insurance = 1
plays = [
  "16 vs T: S at 0", "15 vs T: R at 0", "15 vs T: S at 4", "12 vs 4: S at 0",
  "A,8 vs 6: D at 1", "12 vs 2: S at -3",
]
"""


def follow(rules, system):
    """Answers as the counter bot would. Gives the count, the hand and what was said, for each question."""
    ann, indexes, asked = pupil(rules, questions=80), indexes_for(rules, system), []

    def answer(question, steps):
        view, count = last(steps, Scene).view, int(re.search(r"count (\S+)\.", question.text)[1])
        assert (view.rules.surrender, view.rules.double_on) == (rules.surrender, rules.double_on)
        asked.append((count, view.seats[0].hands[0].cards))
        if view.phase == "insurance":
            return "y" if indexes.insures(ACE, count) else "n"
        return by_chart(position_in(view), CountedChart(chart_for(rules), indexes, count))

    said = [step.text for step in run(deviations(ann, system), answer) if isinstance(step, Say)]
    assert ann.right == ann.asked == 80
    return [(*each, text) for each, text in zip(asked, said, strict=True)]


@pytest.mark.parametrize(
    ("preset", "system"),
    [
        ("strip", "hi-lo"),
        ("european", "hi-lo"),
        ("classic-literal", "hi-lo"),
        ("single-deck", "ko"),
        ("strip", BOOK),
    ],
    ids=lambda each: each[:15].strip(),
)
def test_a_counter_is_always_right_and_the_reasons_agree(tmp_path, preset, system):
    (own := tmp_path / "own.toml").write_text(BOOK)
    sides, with_figures = Counter(), 0
    for count, _, said in follow(load_rules(preset), load_system(str(own) if system == BOOK else system)):
        high, index, low = re.search(r"(\w+) from (\S+) up(?: and (\w+) below)?", said).groups()
        assert high != low
        sides[above := count >= int(index)] += 1
        if figures := re.findall(r"(wins|loses) ([\d.]+)", said):
            first, second = (float(amount) * (1 if word == "wins" else -1) for word, amount in figures)
            assert first >= second if above else first <= second
            with_figures += 1
        if chance := re.search(r"is ([\d.]+)%", said):
            assert (float(chance[1]) > 33.33) == above
    assert min(sides[True], sides[False], with_figures) > 25


def test_standing_on_16_is_asked_with_three_cards_where_two_would_surrender():
    asked = follow(load_rules("strip"), load_system("hi-lo"))
    sizes = {len(cards) for _, cards, said in asked if re.search("hard 16.* against 10, stand", said)}
    assert sizes == {3}


def test_the_famous_plays_are_among_those_learnt():
    keys = plays_to_learn(load_rules("strip", {"surrender": "never"}), load_system("hi-lo"))
    famous = {"hard 16 vs T: S at 0", "hard 15 vs T: S at 4", "hard 12 vs 3: S at 2", "hard 11 vs A: Dh at 1"}
    assert famous < set(keys)


def test_progress_from_the_first_release_opens_and_its_missed_play_comes_back_first():
    when = "2020-01-02T16:22:57.867946Z"
    missed = {"state": 1, "step": 0, "stability": 0.212, "difficulty": 6.4133, "lapses": 1}
    memories = {
        key: missed | {"due": when, "last_review": when}
        for key in ("hard 16 vs T: Rs at 0, Hi-Lo", "hard 12 vs 5: H at -17, KO")
    }
    history = {"deviations": [{"day": "2020-01-02", "asked": 4, "right": 1}]}
    (path := pupil().progress.path).parent.mkdir(parents=True)
    path.write_text(json.dumps({"version": 1, "name": "Ann", "memories": memories, "history": history}))
    (_, _, said), *_ = follow(load_rules("strip"), load_system("hi-lo"))
    assert "hard 16 of three cards or more against 10" in said
    assert set(memories) < set(pupil().progress.memories)
    assert pupil().progress.history["deviations"][0].asked == 4


def test_the_lessons_come_back_from_the_disk_as_they_were_worked_out(home):
    question = (load_rules("downtown"), load_system("ko"))
    first = plays_to_learn(*question)
    assert len(list(home.glob("cache/lessons-*"))) == 1
    assert repr(plays_to_learn(*question)) == repr(first)
