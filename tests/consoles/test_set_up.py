"""The start of a game, and the steps that both consoles must know."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec import to_builtins
from screens import from_the_start, showing
from support import NAMES, blackjack, closed_log, logged, play_on, seated
from textual.worker import WorkerFailed

from blackjack.engine import Player
from blackjack.plain.terminal import Terminal
from blackjack.rulebook import PRESETS, load_rules, words
from blackjack.settings import Setup, load_settings, remember
from blackjack.storage import data_folder


def test_settings_of_the_first_release_open_whole():
    old = Path(__file__).with_name("settings-version-1.json")
    data_folder().mkdir(parents=True, exist_ok=True)
    shutil.copy(old, data_folder() / "settings.json")
    written = json.loads(old.read_bytes())
    written["setup"]["match"] = None
    written["setup"]["rules"] |= {"blackjack_takes": "all", "charlie": None}
    assert json.loads(json.dumps(to_builtins(load_settings()))) == written
    assert "Ann with 750, 李 with 500 and Chart (bot) with 500." in blackjack(typed="\n").stdout


@pytest.mark.parametrize("players", [1, 4, 6, 7])
async def test_the_set_up_is_whole_at_80_by_24(games, players):
    closed_log(play_on(seated(kind=logged(games), names=["Zoe"]), 1))
    rules = load_rules("macau", {"charlie": 7, "double_on": "9-11"})
    remember(setup=Setup(rules, tuple(Player(name, 100_000) for name in NAMES[:players])))
    async with from_the_start() as player:
        await player.sees("Play (Enter)")
        wanted = [
            "Zoe (",
            "Who is playing?",
            "busting win.",
            *map(words.preset_title, PRESETS),
            *NAMES[:players],
        ]
        assert [text for text in wanted if text not in player.text()] == []
        await player.press("f4")
        assert [label for label in words.LABELS.values() if label not in player.text()] == []


async def test_the_rules_form_changes_what_must_go_with_a_change():
    async with from_the_start() as player:
        await player.sees("House rules")
        await player.press("f4", *["down"] * 6, "left")
        await player.sees("To go with that, surrender is now: before the dealer's second card")
        await player.press("enter", "enter")
        await player.sees("your bet")
    assert load_settings().setup.rules == load_rules(changes={"hole_card": "none", "surrender": "early-ten"})


async def test_passing_through_early_surrender_leaves_the_hole_card():
    async with from_the_start() as player:
        await player.sees("House rules")
        await player.press("f4", *["down"] * 14, "right")
        await player.sees("hole card is now: none")
        await player.press("right", "right", "enter", "enter")
        await player.sees("your bet")
    assert load_settings().setup.rules == load_rules(changes={"surrender": "never"})


async def test_a_set_up_that_cannot_start_is_shown_again_with_the_reason():
    players = (Player("Ann", 77_700), Player("Gone (bot)", 100_000))
    remember(setup=Setup(load_rules(), players, {"Gone (bot)": "gone.py:Gone"}))
    async with from_the_start() as player:
        await player.sees("House rules")
        await player.press("enter")
        await player.sees("gone.py")
        assert "777" in player.text()


def strange_flow():
    yield "not a step"


def test_an_unknown_step_is_an_error_in_lines():
    with pytest.raises(AssertionError, match="not a step"):
        Terminal().run(strange_flow())


async def test_an_unknown_step_is_an_error_on_the_full_screen():
    with pytest.raises(WorkerFailed, match="not a step"):
        async with showing(strange_flow()) as player:
            await player.app.workers.wait_for_complete()
