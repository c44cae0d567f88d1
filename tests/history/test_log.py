"""Writing, resuming and damage."""

import json
import random
import shutil
import stat
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support import COMMAND, NAMES, blackjack, closed_log, dealt, engine, logged, play_on, rule_sets, seated

from blackjack.engine import Act, Buy, Leave, Player, Refused, events
from blackjack.game import Game
from blackjack.history.reading import LogReader
from blackjack.history.rerun import Replay
from blackjack.history.writing import LogWriter

VERSION_1 = Path(__file__).with_name("version-1.jsonl")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


def view_in(path):
    view = Replay(reader := LogReader(path)).last_view
    assert reader.damage is None
    return view


def test_a_version_1_log_opens_and_goes_on(tmp_path):
    game = Game.resume(Path(shutil.copy(VERSION_1, tmp_path)))
    assert [(seat.name, seat.chips_cents) for seat in game.view().seats] == [
        ("Ann", 40250),
        ("李", 0),
        ("=1+1", 4000),
    ]
    assert game.do(Act(0, "hit"))[1] == events.CardDealt(0, 0, "8H")
    assert view_in(game.log_path) == game.view()


@settings(max_examples=40)
@given(rule_sets(decks=1), st.integers(1, 7), st.integers(0, 99))
def test_an_unseeded_random_game_replays_to_the_same_view(rules, seats, seed):
    with tempfile.TemporaryDirectory() as folder:
        game = Game.new(rules, [Player(name, 9000) for name in NAMES[:seats]], log_folder=Path(folder))
        for seat in range(seats):
            game.do(Buy(seat, 9000))
        assert view_in(closed_log(play_on(game, 6, seed, several_spots=True))) == game.view()


def test_a_resumed_game_deals_what_the_unbroken_one_would(games):
    broken = Game.resume(closed_log(play_on(seated(kind=logged(games), decks=1), 3)))
    whole = play_on(seated(kind=Game.new, decks=1), 3)
    assert play_on(broken, 20).view() == play_on(whole, 20).view()
    assert broken.tally.players == whole.tally.players


def test_any_round_of_a_long_game_can_be_had_in_any_order(games):
    replay = Replay(LogReader(closed_log(play_on(seated(kind=logged(games), chips=1000, min_bet=1), 420))))
    in_order = [replay.frames(number) for number in range(replay.rounds + 1)]
    for number in (420, 399, 400, 200, 199, 0, 201):
        assert replay.frames(number) == in_order[number]


def test_a_log_cut_at_every_byte_of_its_last_round_resumes_at_the_last_whole_line(games, tmp_path):
    game, views = play_on(seated(kind=logged(games), decks=1), 1), {}
    start = game.log_path.stat().st_size
    views[start] = game.view()
    do = game.do
    game.do = lambda command: (do(command), views.update({game.log_path.stat().st_size: game.view()}))
    data = closed_log(play_on(game, 2)).read_bytes()
    for size in range(start, len(data) + 1):
        (cut := tmp_path / "cut.jsonl").write_bytes(data[:size])
        whole = max(end for end in views if end <= size + 1)  # a line lacking only its newline is whole
        resumed = Game.resume(cut)
        assert (resumed.view(), bool(resumed.notice)) == (views[whole], size > whole)
        assert closed_log(resumed).read_bytes() == data[:whole]


@posix
def test_a_game_killed_at_random_moments_loses_nothing_that_it_showed(games):
    chance, first = random.Random(5), ["--player=Ann:100000", "--player=Bo:100000", "--min-bet=1", "--seed=1"]
    for arguments in [first, *[["resume"]] * 7]:
        with subprocess.Popen(
            [*COMMAND, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as process:
            process.stdin.write(b"all\nall\n" + b"\nh\n\ns\n" * 2000)
            process.stdin.flush()
            shown = process.stdout.read(chance.randint(4000, 8000))
            threading.Timer(chance.random() / 200, process.kill).start()
            shown += process.stdout.read()
        assert process.returncode == -9
        rounds = [line for line in shown.decode().splitlines() if line.startswith("Round ")]
        history = blackjack("replay", "--plain").stdout.splitlines()
        told = [line for line in shown.decode().splitlines() if " wins " in line or " loses " in line]
        assert set(rounds + told) <= set(history)
    (log,) = games.glob("*.jsonl")
    unbroken = Game.new(LogReader(log).header.rules, LogReader(log).header.players, seed=1)
    assert all(unbroken.do(entry.command) == entry.events for entry in LogReader(log).entries())
    assert unbroken.view().round > 20


def test_resume_returns_to_the_same_question():
    before = blackjack("--player", "Ann", "--seed", 3, typed="\n\nh\n").stdout
    question = [line for line in before.splitlines() if "against" in line][-1]
    assert "blackjack resume" in before
    assert question in blackjack("resume").stdout
    assert question in blackjack(typed="g\n").stdout


def test_resume_keeps_the_coach_and_the_count():
    blackjack("--player=Ann", "--seed=3", "--coach=live", "--count=zen", typed="\n\n")
    assert "Count: Zen +3, true +0.5.\nHit. " in blackjack("resume").stdout
    assert "Hit. " not in blackjack("resume", "--coach=hint").stdout


def test_a_finished_game_is_not_resumed(games):
    game = seated(kind=logged(games))
    game.do(Leave(0))
    closed_log(game)
    assert [path.suffix for path in games.iterdir()] == [".jsonl"]
    assert "no unfinished game" in blackjack("resume").stderr
    assert "finished game" in blackjack("resume", 1).stderr


def test_two_programs_cannot_write_to_one_game(games):
    game = seated(kind=logged(games))
    done = blackjack("resume")
    assert (done.returncode, "another program" in done.stderr) == (2, True)
    closed_log(game)
    assert blackjack("resume").returncode == 0


@posix
def test_only_its_owner_can_read_a_log(games):
    assert stat.S_IMODE(seated(kind=logged(games)).log_path.stat().st_mode) == 0o600


def test_logs_go_where_they_are_told_and_the_engine_logs_only_when_asked(home, tmp_path):
    opening = {"op": "open", "players": [{"name": "Ann", "money_cents": 100}]}
    blackjack("--player", "Ann", "--no-log")
    engine(opening)
    said = blackjack("--player", "Ann", "--log-dir", tmp_path / "mine").stdout
    assert not list(home.rglob("*.jsonl"))
    assert str(next((tmp_path / "mine").glob("*.jsonl"))) in said
    first, second = engine(opening, {"op": "buy", "seat": 0, "cents": 40}, options=["--log"])
    assert view_in(Path(first["log"])).seats[0].chips_cents == second["view"]["seats"][0]["chips_cents"] == 40


def test_a_log_saved_on_windows_reads_the_same(tmp_path):
    (copy := tmp_path / "copy.jsonl").write_bytes(
        b"\xef\xbb\xbf" + VERSION_1.read_bytes().replace(b"\n", b"\r\n\r\n")
    )
    game = Game.resume(copy)
    assert game.view() == view_in(VERSION_1)
    assert view_in(play_on(game, 15).log_path) == game.view()


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda lines: [*lines[:5], lines[5].replace(b"1000", b"9000"), *lines[6:]], "line 6: the checksum"),
        (lambda lines: lines[:5] + lines[6:], "line 6: the checksum"),
        (lambda lines: [*lines[:5], lines[5][:50] + b"\n", *lines[6:]], "line 6: the checksum"),
        (lambda lines: [*lines[:5], lines[5].replace(b"1000", b"9000").rstrip()], "line 6: the checksum"),
        (lambda lines: [*lines[:3], b"x" * 3_000_000], "line 4: a line is at most"),
        (lambda lines: [b'{"format":"blackjack-log","version":3}\n'], "line 1: .*version '3'.*newer release"),
        (lambda lines: [b"a shopping list"], "line 1: this is not a blackjack log"),
        (lambda lines: [b"[" * 100_000 + b"\n"], "line 1: this is not a blackjack log"),
    ],
)
def test_damage_is_named_and_never_repaired(tmp_path, harm, message):
    data = b"".join(harm(VERSION_1.read_bytes().splitlines(keepends=True)))
    (bad := tmp_path / "bad.jsonl").write_bytes(data)
    with pytest.raises(Refused, match=f"bad.jsonl, {message}"):
        Game.resume(bad)
    assert bad.read_bytes() == data


def test_a_log_that_the_rules_disagree_with_is_refused_though_its_checksums_hold(tmp_path):
    reader, writer = LogReader(VERSION_1), LogWriter(tmp_path / "forged.jsonl")
    writer.add(replace(reader.header, rules=replace(reader.header.rules, blackjack_pays="6:5")))
    for entry in reader.entries():
        writer.add(entry)
    writer.save()
    writer.close()
    with pytest.raises(Refused, match=r"line \d+: the rules give another result"):
        Game.resume(writer.path)


def test_every_report_uses_a_damaged_game_up_to_the_damage_and_names_it(games):
    path = closed_log(play_on(seated(kind=logged(games)), 10))
    lines = path.read_bytes().splitlines(keepends=True)
    last_of_five = [at for at, line in enumerate(lines) if b'"outcome"' in line][4]
    path.write_bytes(b"".join([*lines[: last_of_five + 1], b"junk\n", *lines[last_of_five + 2 :]]))
    where = f"line {last_of_five + 2}: the checksum"
    for command in ("review", "stats"):
        done = blackjack(command, "--json")
        assert (json.loads(done.stdout)["players"][0]["rounds"], where in done.stderr) == (5, True)
    done = blackjack("replay")
    assert ("Round 5" in done.stdout, "Round 6" in done.stdout, where in done.stderr, done.returncode) == (
        True,
        False,
        True,
        2,
    )
    assert "damaged" in blackjack("history").stdout
    assert all(text in blackjack("train", "mistakes").stdout for text in (where, "against the dealer's"))


def test_one_bad_file_does_not_stop_the_reports_on_the_others(games):
    closed_log(play_on(seated(kind=logged(games)), 4))
    (games / "0-bad.jsonl").write_text("junk\n")
    (games / "0-empty.jsonl").touch()
    (games / "0-folder.jsonl").mkdir()
    for command, key in (("stats", "players"), ("history", "games")):
        done = blackjack(command, "--json")
        assert [each["rounds"] for each in json.loads(done.stdout)[key]] == [4]
        assert len(done.stderr.splitlines()) == 3
        assert "0-bad.jsonl, line 1" in done.stderr


def test_an_unwritable_folder_is_reported_at_once_and_the_players_choose(tmp_path):
    (tmp_path / "file").touch()
    arguments = ("--player", "Ann", "--log-dir", tmp_path / "file" / "logs")
    stopped = blackjack(*arguments, typed="\nt\nn\n\n").stdout
    assert stopped.count("The log cannot be written") == 2
    assert "chips?" not in stopped
    assert "Ann buys 500" in blackjack(*arguments, typed="y\n\n").stdout
    (reply,) = engine({"op": "open", "players": [{"name": "A", "money_cents": 1}]}, options=arguments[2:])
    assert "cannot be written" in reply["log_error"]


@posix
def test_a_result_that_could_not_be_logged_is_not_shown(games):
    import resource

    size = closed_log(dealt("2S 9C 3S 9D KH", kind=logged(games))).stat().st_size
    limit = (resource.RLIMIT_FSIZE, (size + 40, size + 40))
    said = blackjack("resume", typed="h\nn\n", preexec_fn=lambda: resource.setrlimit(*limit)).stdout
    assert "File too large" in said
    assert "K♥" not in said
    assert next(games.glob("*.jsonl")).stat().st_size == size


def test_a_log_stays_readable_when_an_event_gains_a_field(tmp_path, monkeypatch):
    """Here the new field is `spots`, and it comes out otherwise than its default, as a new total might."""
    placed = events.BetPlaced
    monkeypatch.setattr(events, "BetPlaced", lambda seat, cents, _spots: placed(seat, cents, 99))
    assert Game.resume(Path(shutil.copy(VERSION_1, tmp_path))).view().seats[0].chips_cents == 40250
