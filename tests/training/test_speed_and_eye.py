import pytest

from blackjack.counting.loading import load_system
from blackjack.engine.cards import VALUE
from blackjack.flows.drills.countdown import countdown
from blackjack.flows.steps import Hold, Sweep
from blackjack.text.lines import Say
from blackjack.text.tray import stack, tray_words
from blackjack.training.eye import is_fair
from blackjack.training.progress import Progress
from tests.flows import pupil, run
from tests.screens import showing
from tests.support import blackjack

HI_LO = load_system("hi-lo")


def count_down(at_once, seconds, off_by=0):
    def answer(question, steps):
        if not question.entry:
            return ""
        assert isinstance(steps[-2], Sweep)
        shown = [card for step in steps if isinstance(step, Hold) for card in step.cards]
        assert len(set(shown)) == len(shown) == 48
        return str(sum(HI_LO.tags[VALUE[card] - 1] for card in shown) + off_by)

    clock = iter([100, 100 + seconds * 48 / 52]).__next__
    steps = run(countdown(pupil(questions=1), HI_LO, at_once, clock), answer)
    assert {len(step.cards) for step in steps if isinstance(step, Hold)} == {at_once}
    return " ".join(step.text for step in steps if isinstance(step, Say))


def test_only_a_right_and_faster_countdown_sets_a_best():
    assert "30.0 seconds for a deck: a new best!" in count_down(1, 30)
    assert "Only a right count" in count_down(1, 20, off_by=1)
    assert "Your best is 30.0" in count_down(1, 31)
    assert "sets no best" in count_down(1, 1)
    assert "a new best, by 5.0!" in count_down(1, 25)
    assert "a new best!" in count_down(2, 40)
    bests = {event: best.seconds for event, best in Progress("ann").bests.items()}
    assert bests == {"Hi-Lo, singly": 25, "Hi-Lo, in pairs": 40}
    assert "Hi-Lo, in pairs" in blackjack("train", "progress", "--player=Ann").stdout


def test_progress_from_before_there_were_bests_still_opens():
    (path := Progress("Ann").path).parent.mkdir(parents=True)
    path.write_text('{"version": 1, "name": "Ann", "memories": {}, "history": {}}')
    assert "a new best!" in count_down(1, 30)


def test_the_tray_is_one_stack_and_its_words_give_no_figure():
    assert "".join(stack(0.45, 10)) == "     ▄████"
    assert tray_words(0.36, 6) == "The tray is a little over a third full. It holds 6 decks."


@pytest.mark.parametrize(("answer", "fair"), [(2, False), (3, True), (4, True), (4.5, True), (6, False)])
def test_a_true_count_may_come_from_any_fair_reading(answer, fair):
    assert is_fair(answer, HI_LO, running=12, left=3, decks=6) == fair


async def test_space_turns_the_cards_on_the_full_screen():
    async with showing(countdown(pupil(one_key=True), HI_LO, 2)) as player:
        await player.press("enter")
        await player.sees("SPACE Next")
        await player.press(*["space"] * 24)
        await player.sees("The running count?")
