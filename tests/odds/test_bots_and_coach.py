import re

import pytest
from screens import running, showing
from support import ROOT, blackjack, dealt, seated

from blackjack.cli.consoles import Console
from blackjack.cli.evening import Evening
from blackjack.console.coach import advice
from blackjack.console.play import play
from blackjack.console.setup import Aids, load_settings, remember
from blackjack.console.sitting import Manner, Sitting
from blackjack.engine import Refused, Start
from blackjack.engine.cards import full_shoe
from blackjack.game import Game
from blackjack.history.library import Library
from blackjack.odds.cells import read_row
from blackjack.odds.describing import described
from blackjack.rulebook import load_rules
from blackjack.strategies import CounterBot, PerfectBot
from blackjack.strategies.counting import SYSTEMS, load_system
from blackjack.strategies.indexes import indexes_for
from blackjack.strategies.standards import by_count

HI_LO = load_system("hi-lo")
TAGS = "tags = { a = -1, 2 = 1, 3 = 1, 4 = 1, 5 = 1, 6 = 1, 7 = 0, 8 = 0, 9 = 0, 10 = -1 }\n"


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_count_starts_and_ends_where_it_should_and_never_divides_by_zero(name):
    system = load_system(name.upper().replace("-", " "))
    start, end = (-20, 4) if name == "ko" else (0, 0)
    assert (system.running(full_shoe(6)), system.running([0] * 10), system.count([0] * 10)) == (
        start,
        end,
        end,
    )


def test_the_hi_lo_indexes_are_within_a_point_of_the_published_ones():
    """Don Schlesinger's Illustrious 18 for six decks, as github.com/possibly-wrong/blackjack lists them.

    Lists differ by a point, with the rules and the rounding of the count.
    """
    published = {
        "16 T": 0, "15 T": 4, "T,T 5": 5, "T,T 6": 4, "10 T": 4, "12 3": 2, "12 2": 4, "11 A": 1, "9 2": 1,
        "10 A": 4, "9 7": 4, "16 9": 5, "13 2": -1, "12 4": 0, "12 5": -1, "12 6": -1, "13 3": -2,
    }  # fmt: skip
    indexes, exact = indexes_for(load_rules("strip", {"surrender": "never"}), HI_LO), 0
    for hand, index in published.items():
        (play,) = indexes.plays_in(read_row(hand.split()[0]), hand.split()[1])
        ours = play.count_from + (not play.rising)
        assert abs(ours - index) <= 1, hand
        exact += ours == index
    assert (indexes.insurance, exact) == (3, 12)


def test_an_index_play_does_not_override_surrender(tmp_path):
    (own := tmp_path / "own.toml").write_bytes(f'{TAGS}PLAYS = ["16 VS 10: stand at +0"]'.encode("utf-8-sig"))
    for system in (HI_LO, load_system(str(own))):
        two, three = (described(load_rules(), hand, "T", seen="2233445") for hand in ("T6", "T42"))
        assert system.count(two.unseen) == 1
        assert (by_count(two, system), by_count(three, system)) == ("surrender", "stand")
        assert by_count(described(load_rules(), "T42", "T", seen="KKQQ"), system) == "hit"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("tags = { A = 1 }", "lacks 2, 3"),
        (TAGS.replace("7 = 0", "7 = 0.3"), "whole or half"),
        (TAGS + "ramps = 1", "Did you mean ramp"),
        (TAGS + "ramp = { 2 = 0 }", "from 1 to 1,000"),
        (TAGS + 'plays = ["16 vs T: P at 0"]', "not a pair"),
        (TAGS + 'plays = ["stand on 16"]', "Write a play as"),
    ],
)
def test_a_bad_system_is_named(tmp_path, text, reason):
    (own := tmp_path / "own.toml").write_text(text)
    with pytest.raises(Refused, match=f"own.toml.*{reason}"):
        load_system(str(own))


@pytest.mark.parametrize("bot", [CounterBot(), PerfectBot()], ids=type)
def test_a_rich_shoe_raises_the_bet_and_is_insured(bot):
    low = "2S 3S 4S 5S 2H 3H 4H 5H 2D 3D 4D 5D 6D 6S 6H"
    table = dealt(f"{low} AS", seats=7, decks=1)
    assert bot.insure(table.view(), 0)
    assert bot.bet(table.view(), 0) == 8000
    fresh = seated()
    fresh.do(Start())
    assert bot.bet(fresh.view(), 0) == 1000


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
        r"```python\n(.*?)```", (ROOT / "docs" / "ai.md").read_text(encoding="utf-8"), re.DOTALL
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
        "Hit. Standing loses 5.41 on average and hitting 5.35; the dealer busts only 23% of the time.",
        "hit -5.35 · stand -5.41 · double -10.69",
    ]
    view = dealt("TS 4C 5C 9C 6S 5H 5D KD", seats=3, surrender="never", insurance="never").view()
    assert (
        advice(view)[0].text
        == "The chart says hit, but with the cards seen standing is 0.10 better on average."
    )
    assert "Decline. Insuring loses 0.34 on average" in advice(dealt("AS 5C 6S AD").view())[0].text


def test_the_plain_coach_warns_only_of_mistakes():
    said = blackjack("--player=Ann", "--seed=3", "--coach", typed="\n\ns\n\n?\nh\n").stdout
    assert said.count("Do it anyway?") == 1
    assert ("Hit. " in said, "Ann stands" in said, "Ann hits" in said) == (True, False, True)
    live = blackjack("--player=Ann", "--seed=3", "--coach=live", "--count=zen", typed="\n\n").stdout
    assert "Count: Zen +3, true +0.5.\nHit. " in live


async def test_the_full_screen_coach():
    game = dealt("TS 9C 6S KD", kind=Game.new, surrender="never", insurance="never")
    async with showing(play(Sitting(game, Manner(one_key=True), aids=Aids("warn", "hi-lo")))) as player:
        await player.sees("Hi-Lo -1, true -0.2")
        await player.press("?")
        await player.sees("hit -5.35")
        await player.press("d")
        await player.sees("Do it anyway?")
        await player.press("enter", "g")
        await player.sees("13-16")
    assert game.view().phase == "play"


async def test_the_set_up_shows_the_edge_and_seats_a_bot():
    remember(speed="instant")
    console = Console()
    async with running(lambda app: Evening(console, Library(), seed=3).on_screen(app, None)) as player:
        await player.sees("The house edge is 0.47%")
        await player.press("down")
        await player.sees("13.99%. No casino")
        await player.press("f3", "left", "enter", "enter", "enter")
        await player.sees("against the dealer's")
    assert load_settings().setup.bots == {"Dealer (bot)": "dealer"}
