"""Users' bots that misbehave end a simulation with a message."""

import multiprocessing
import subprocess
import sys
import time
from threading import Event

import pytest
from support import blackjack

from blackjack.engine import Refused
from blackjack.rulebook import load_rules
from blackjack.simulation import simulate
from blackjack.strategies import DealerBot


def bot_file(folder, body):
    (file := folder / "mine.py").write_text(
        f"import os, re\nfrom blackjack.strategies import DealerBot\nclass Mine(DealerBot):\n    {body}\n"
    )
    return f"{file}:Mine"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("blackjack.simulation.workers.PATIENCE_SECONDS", 1)


@pytest.mark.parametrize(
    ("body", "workers", "reason"),
    [
        ("def act(self, view, seat): exit()", 1, "It raised SystemExit"),
        ("def act(self, view, seat): os._exit(0)", 1, "the process that played it ended"),
        ("def bet(self, view, seat): os._exit(0)", 2, "the process that played it ended"),
        ("def act(self, view, seat): raise KeyboardInterrupt", 2, "raised KeyboardInterrupt"),
        ("def __init__(self): os._exit(0)", 1, "cannot be loaded"),
        ("os._exit(0)", 2, "cannot be loaded"),
    ],
)
def test_a_bot_that_exits_is_named(tmp_path, body, workers, reason):
    done = blackjack("simulate", f"--strategy={bot_file(tmp_path, body)}", f"--workers={workers}")
    assert (done.returncode, "Mine" in done.stderr, reason in done.stderr) == (2, True, True)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bot_that_hangs_is_named_and_its_processes_are_ended(tmp_path, impatient, workers):
    # This match never lets go of the interpreter's lock.
    strategy = bot_file(tmp_path, "def act(self, view, seat): re.match('(a*)*b', 'a' * 99)")
    with pytest.raises(Refused, match=r"Mine is at fault\. It took over 1 seconds"):
        simulate(strategy=strategy, workers=workers)
    assert multiprocessing.active_children() == []


def test_a_local_class_that_hangs_or_exits_is_named(impatient):
    released = Event()

    class Hangs(DealerBot):
        def insure(self, view, seat):
            return released.wait()

    class Exits(DealerBot):
        def __init__(self):
            sys.exit()

    with pytest.raises(Refused, match=r"Hangs is at fault\. It took over"):
        simulate(strategy=Hangs, workers=1)
    released.set()
    with pytest.raises(Refused, match="Exits raised SystemExit"):
        simulate(strategy=Exits, workers=1)
    with pytest.raises(Refused, match="top level of a file"):
        simulate(strategy=Exits, workers=2)


def test_the_time_limit_is_for_each_answer_not_for_the_run(impatient):
    class Slow(DealerBot):
        def bet(self, view, seat):
            time.sleep(0.01)
            return super().bet(view, seat)

    assert simulate(strategy=Slow, rounds=150, workers=1).rounds == 150


def test_a_bot_sees_the_tables_real_limits_and_prints_apart_from_the_results(capsys):
    class Fixed(DealerBot):
        def bet(self, view, seat):
            print("betting")
            return 250_000

    rules = load_rules("strip", {"min_bet": 2000, "max_bet": 3000})
    assert simulate(rules, Fixed, rounds=3).average_bet == 1.25
    assert tuple(capsys.readouterr()) == ("", "betting\n" * 3)


def test_a_script_that_simulates_a_file_is_not_run_again_by_the_workers(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import sys\nfrom blackjack.simulation import simulate\n"
        "print(simulate(strategy=sys.argv[1], rounds=2001, workers=2).rounds)"
    )
    assert subprocess.check_output([sys.executable, script, bot_file(tmp_path, "pass")]).split() == [b"2001"]


def processes_on_many_cores(folder, before_each_bet, after_the_class=""):
    """That played the bot, with any that tried it out."""
    sign = "os.write(2, b'%d ' % os.getpid())"
    bot = bot_file(
        folder, f"def bet(self, view, seat): {before_each_bet}; {sign}; return 1000\n{after_the_class}"
    )
    script = "import os; os.sched_getaffinity = lambda _: range(64); import blackjack.__main__ as m; m.main()"
    command = [sys.executable, "-c", script, "simulate", "--strategy", bot, "--rounds=24000"]
    return len(set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()))


def test_on_many_cores_a_simple_bots_workers_are_few_and_load_no_compiler(tmp_path):
    assert processes_on_many_cores(tmp_path, "assert 'numba' not in os.sys.modules") == 7 + 1


def test_a_bot_that_only_comes_to_the_odds_in_play_gets_as_few_workers_as_fit(tmp_path):
    assert processes_on_many_cores(tmp_path, "view.round > 5 and __import__('blackjack.odds.edge')") == 2 + 1
    for line in ("from blackjack.strategies import PerfectBot", "from blackjack import strategies"):
        assert processes_on_many_cores(tmp_path, "pass", line) == 2
