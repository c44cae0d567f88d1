import re

import pytest
from screens import from_the_start, showing
from support import ROOT, blackjack, dealt

from blackjack.flows.console_game import ConsoleGame, ConsoleStyle
from blackjack.flows.play import play
from blackjack.game import Game
from blackjack.settings import Aids, load_settings
from blackjack.text.coach import advice


@pytest.mark.parametrize("preset", ["classic", "home", "classic-literal", "european"])
def test_a_table_of_bots_plays_without_a_fault(preset):
    bots = [f"--bot={kind}" for kind in ("dealer", "chart", "chart", "counter:ko", "counter", "perfect")]
    said = blackjack(*bots, "--preset", preset, "--rounds", 12, "--seed", 1).stdout
    assert ("Round 12" in said, "Round 13" in said, "removed" in said) == (True, False, False)
    assert "Chart 2 (bot)" in said.partition("The game is over")[2]


def test_bots_resume_with_the_game_and_leave_with_the_last_person():
    blackjack("--player=Ann", "--bot=dealer", "--seed=3", typed="\n\n")
    said = blackjack("resume", typed="s\nn\n").stdout
    assert "Dealer (bot) cashes" in said
    assert "Round 2" not in said


@pytest.mark.parametrize(
    ("method", "reason"),
    [
        ("def act(self, view, seat): return 1 / 0", "ZeroDivisionError"),
        ("def act(self, view, seat): raise SystemExit", "SystemExit"),
        ("def act(self, view, seat): exit()", "SystemExit"),
        ("def act(self, view, seat): __import__('os')._exit(0)", "ended its own process"),
        ("def act(self, view, seat): return input()", "EOFError"),
        ("def act(self, view, seat): return 'fold'", "gave 'fold'"),
        ("def bet(self, view, seat): return 1", "whole number of chips"),
        ("def buy(self, view, seat): return 10**15", "buy method"),
    ],
)
def test_a_faulty_bot_is_named_and_removed_and_the_game_goes_on(tmp_path, method, reason):
    (file := tmp_path / "mine.py").write_text(
        f"from blackjack.strategies import Bot\nclass Mine(Bot):\n  {method}"
    )
    said = blackjack(f"--bot={file}:Mine", "--bot=dealer", "--rounds=4", "--seed=1").stdout
    assert said.count("Mine (bot) is removed") == 1
    assert reason in said
    assert "Mine" not in said.partition("Round 4")[2].partition("closed")[0]


def test_the_bot_in_the_docs_plays_and_a_log_from_elsewhere_does_not_run_it(tmp_path):
    (code,) = re.findall(
        r"```python[^\n]*\n(.*?)```", (ROOT / "docs" / "ai.md").read_text(encoding="utf-8"), re.DOTALL
    )
    (tmp_path / "my_bot.py").write_text(code)
    said = blackjack("--bot=my_bot.py:Cautious", "--log-dir=logs", typed="20\n", cwd=tmp_path).stdout
    assert ("Round 21" in said, "removed" in said) == (True, False)
    (log,) = (tmp_path / "logs").glob("*.jsonl")
    assert "would run" in blackjack("resume", log).stderr
    assert "Round 22" in blackjack("resume", "--log-dir", tmp_path / "logs", typed="\n").stdout
    assert blackjack("--bot=missing.py:Bot").returncode == blackjack("--bot=clever").returncode == 2


def test_the_coach_answers_in_money_and_a_sentence():
    view = dealt("TS 9C 6S KD", surrender="never", insurance="never").view()
    assert [said.text for said in advice(view)] == [
        "Hit. By the chart, hit hard 12 to 16 against 7 to ace. The dealer busts only 23% of the time.",
        "On average: hit -5.35 · stand -5.41 · double -10.69",
    ]
    view = dealt("TS 4C 5C 9C 6S 5H 5D KD", seats=3, surrender="never", insurance="never").view()
    assert advice(view)[0].text.endswith(
        "That is the chart's play, though this once the cards seen make standing 0.10 better."
    )
    assert [said.text for said in advice(dealt("AS 5C 6S AD").view())] == [
        "Decline. Rule of thumb: never take insurance. "
        "The dealer has blackjack 31.1% of the time, and insurance needs 33.3%.",
        "Insuring loses 0.34 on average.",
    ]


def test_the_plain_coach_warns_only_of_mistakes():
    said = blackjack("--player=Ann", "--seed=3", "--coach", typed="\n\ns\n\n?\nh\n").stdout
    assert said.count("Do it anyway?") == 1
    assert ("Hit. " in said, "Ann stands" in said, "Ann hits" in said) == (True, False, True)
    live = blackjack("--player=Ann", "--seed=3", "--coach=live", "--count=zen", typed="\n\n").stdout
    assert "Count: Zen +3, true +0.5.\nHit. " in live


async def test_the_full_screen_coach():
    game = dealt("TS 9C 6S KD", kind=Game.new, surrender="never", insurance="never")
    async with showing(
        play(ConsoleGame(game, ConsoleStyle(one_key=True), aids=Aids("warn", "hi-lo")))
    ) as player:
        await player.sees("Hi-Lo -1, true -0.2")
        await player.press("?")
        await player.sees("hit -5.35")
        await player.press("d")
        await player.sees("Do it anyway?")
        await player.press("enter", "g")
        await player.sees("13-16")
    assert game.view().phase == "play"


async def test_the_set_up_shows_the_edge_and_seats_a_bot():
    async with from_the_start() as player:
        await player.sees("The house edge is 0.47%")
        await player.press("f5", "down")
        await player.sees("13.99%. No casino")
        await player.press("f3", "left", "left", "enter", "enter", "enter")
        await player.sees("against the dealer's")
    assert load_settings().setup.bots == {"Dealer (bot)": "dealer"}
