"""Regulars and standings come from the logs alone."""

import json
import shutil
from pathlib import Path

from support import act, blackjack, closed_log, logged, one_round_game, play_on, seated

from blackjack.engine import Buy, Join, Leave, Match, Ready, Start
from blackjack.game import Game
from blackjack.history.analysis.regulars import regulars, standings
from blackjack.history.analysis.statistics import tally_logs
from blackjack.history.folder import LogFolder

WIN, LOSS = "TS 9C TH 9D", "TS TC 7S 9D"
FIRST_WINS = "TS 8S TH TD 8D 7H"  # 20 and 16 against 17


def figures(*fields):
    return {each.name: tuple(getattr(each, field) for field in fields) for each in standings(LogFolder())}


def test_a_regular_has_what_they_left_with_whatever_the_spelling(games):
    one_round_game(games, WIN, 250)
    one_round_game(games, LOSS, 40, names=["ANN"], money=1250)
    assert figures("money_cents", "net_cents", "games", "stakes") == {"ANN": (121_000, 21_000, 2, 0)}


def test_a_stake_is_counted_only_for_someone_who_was_broke_and_is_no_winning(games):
    one_round_game(games, LOSS, 995)
    assert figures("money_cents", "stakes") == {"Ann": (500, 0)}
    one_round_game(games, LOSS, 100)
    one_round_game(games, WIN, 100)  # she brings 1,000 again, but had 900
    assert figures("money_cents", "net_cents", "stakes") == {"Ann": (110_000, -99_500, 1)}


def test_a_stake_in_the_middle_of_a_game_is_counted(games):
    game = seated(f"{FIRST_WINS} {FIRST_WINS}", seats=2, chips=1000, kind=logged(games))
    for commands in ([Ready(1, 100_000)], [Leave(1), Join("bo", 30_000), Buy(1, 30_000), Ready(1, 1000)]):
        for command in (*commands, Ready(0, 1000), Start()):
            game.do(command)
        act(game, "stand", "stand")
    closed_log(game)
    assert figures("money_cents", "games", "stakes") == {"Ann": (102_000, 1, 0), "Bo": (29_000, 1, 1)}


def test_quitting_undoes_no_loss_and_resuming_an_older_game_loses_no_winnings(games):
    older = one_round_game(games, f"{LOSS} {WIN}", 300, finish=False)
    assert figures("money_cents") == {"Ann": (70_000,)}
    one_round_game(games, WIN, 50, money=700)
    game = Game.resume(older)
    for command in (Ready(0, 2000), Start()):
        game.do(command)
    act(game, "stand")
    closed_log(game)
    assert figures("money_cents", "net_cents") == {"Ann": (77_000, -23_000)}


def test_a_match_is_won_or_lost_but_moves_no_money_and_bots_are_no_regulars(games):
    one_round_game(games, WIN, 10)
    one_round_game(games, FIRST_WINS, 500, 500, match=Match(1, 100_000))
    one_round_game(games, FIRST_WINS, 500, 10, match=Match(9, 100_000), bots={"Bo": "chart"})  # she resigns
    assert figures("money_cents", "net_cents", "matches_won", "matches") == {
        "Ann": (101_000, 1000, 1, 2),
        "Bo": (None, 0, 0, 1),
    }


def test_the_cache_follows_a_log_that_goes_changes_or_is_damaged(games, home):
    first, second = one_round_game(games, WIN, 10), one_round_game(games, WIN, 20, money=1010)
    assert figures("net_cents") == {"Ann": (3000,)}
    second.unlink()
    assert figures("net_cents") == {"Ann": (1000,)}
    for cached in (home / "cache").iterdir():
        cached.write_bytes(cached.read_bytes().replace(b"1000", b"9000"))
    assert figures("net_cents") == {"Ann": (1000,)}
    first.write_bytes(first.read_bytes().replace(b'"cents":1000,', b'"cents":9000,'))
    for _ in range(2):
        assert regulars(logs := LogFolder()) == {}
        assert "checksum" in logs.notices[0]


def test_the_standings_agree_with_the_statistics_and_read_a_log_of_the_first_release(games):
    for seed in range(3):
        closed_log(play_on(seated(seats=3, kind=logged(games), seed=seed), 12, seed))
    shutil.copy(Path(__file__).with_name("version-1.jsonl"), games)
    logs = LogFolder()
    records = {
        each.name: (each.net_cents, each.rounds, each.decisions, each.by_the_chart)
        for each in tally_logs(logs, logs.paths()).players
        if "(bot)" not in each.name
    }
    assert len(records) >= 3
    assert figures("net_cents", "rounds", "decisions", "by_the_book") == records
    listed = json.loads(blackjack("standings", "--json").stdout)["players"]
    assert [each["net_cents"] for each in listed] == sorted(
        (net for net, *_ in records.values()), reverse=True
    )
    by_skill = blackjack("standings").stdout.partition("By skill")[2]
    best = max((each for each in listed if each["skill"]), key=lambda each: each["skill"])
    assert f"1st {best['name']} {best['skill']:.1%}" in " ".join(by_skill.split())


def test_an_idle_table_hides_no_game_and_a_game_can_be_put_away(games):
    blackjack("--player=Ann", "--seed=3", typed="\n\ns\n\n")
    blackjack("--player=Idle")
    assert "Ann, soft 18" in blackjack("resume").stdout
    assert "Ann" in blackjack("review").stdout
    assert "Ann and the house draw." in blackjack("close").stdout
    assert "Idle, your wallet" in blackjack("resume").stdout
    blackjack("close")
    assert "no unfinished game" in blackjack("resume").stderr
