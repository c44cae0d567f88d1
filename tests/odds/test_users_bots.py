"""Whatever a user's bot does, the people play on."""

import pytest
from support import blackjack, closed_log, logged

from blackjack.engine import Buy, Leave, Player, Refused, Start
from blackjack.game import Game
from blackjack.rulebook import load_rules


def bot_file(folder, body):
    (file := folder / "mine.py").write_text(f"from blackjack.strategies import DealerBot\n{body}")
    return f"{file}:Mine"


def with_bot(kind, make=Game.new):
    return make(load_rules(), [Player("Ann", 90_000), Player("Bot", 90_000)], bots={"Bot": kind}, seed=3)


@pytest.mark.parametrize("hang", ["while True: pass", "10 ** 10 ** 10"])
def test_a_bot_that_hangs_leaves(tmp_path, monkeypatch, hang):
    game = with_bot(bot_file(tmp_path, f"class Mine(DealerBot):\n def buy(self, view, seat):\n  {hang}"))
    monkeypatch.setattr("blackjack.strategies.bot_process.PATIENCE_SECONDS", 0.2)
    assert game.bot_command(game.view(), 1) == Leave(1)
    assert game.take_bot_faults() == ["Bot is removed. It took over 0.2 seconds."]


def test_a_file_that_hangs_as_it_loads_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("blackjack.strategies.bot_process.PATIENCE_SECONDS", 0.5)
    with pytest.raises(Refused, match="cannot be loaded: it took over"):
        with_bot(bot_file(tmp_path, "while True: pass"))


def test_a_bot_that_exits_does_not_take_the_peoples_input_with_it(tmp_path):
    kind = bot_file(tmp_path, "class Mine(DealerBot):\n def bet(self, view, seat): print('hello'); exit()")
    said = blackjack("--player=Ann", f"--bot={kind}", "--seed=3", typed="\n\ns\n10\n").stdout
    assert all(text in said for text in ("hello", "Mine (bot) is removed", "Round 2"))


@pytest.mark.parametrize("which", ["bot", "system"])
def test_a_game_goes_on_without_a_bot_whose_file_has_gone(tmp_path, which):
    (tmp_path / "mine.toml").write_text("tags = {A=-1, 2=1, 3=1, 4=1, 5=1, 6=1, 7=0, 8=0, 9=0, T=-1}")
    kinds = {
        "bot": bot_file(tmp_path, "class Mine(DealerBot): pass"),
        "system": f"counter:{tmp_path}/mine.toml",
    }
    blackjack("--player=Ann", f"--bot={kinds[which]}", "--seed=3", typed="\n\n")
    for file in list(tmp_path.glob("mine.*")):
        file.unlink()
    done = blackjack("resume", typed="s\n10\n")
    assert (done.returncode, "(bot) is removed" in done.stdout, "Round 2" in done.stdout) == (0, True, True)
    assert done.stdout.index("unless you quit and mend this") < done.stdout.index("against the dealer's")


def test_a_bot_that_has_left_keeps_its_kind(games):
    game = with_bot("counter:zen", logged(games))
    for command in (Buy(0, 5000), Start()):
        game.do(command)
    assert not game.view().seats[1].seated
    assert Game.resume(closed_log(game)).bots["Bot"].kind == "counter:zen"


def test_the_set_up_asks_again_for_a_bot_that_cannot_be_loaded(tmp_path):
    kind = bot_file(tmp_path, "class Mine(DealerBot): pass")
    said = blackjack("--no-log", typed=f"\nb\nnope.py:X\n{kind}\n\n").stdout
    assert ("cannot be loaded" in said, "your bet" in said) == (True, True)
    (tmp_path / "mine.py").unlink()
    done = blackjack("--no-log", typed="\n\nb\nnone\n\n")
    assert (done.returncode, "cannot be loaded" in done.stdout, "your bet" in done.stdout) == (
        0,
        True,
        True,
    )


def test_a_bots_error_names_its_line(tmp_path):
    game = with_bot(bot_file(tmp_path, "class Mine(DealerBot):\n def buy(self, view, seat):\n  view.oops"))
    game.bot_command(game.view(), 1)
    assert game.take_bot_faults()[0].endswith("no attribute 'oops' (mine.py, line 4)")
