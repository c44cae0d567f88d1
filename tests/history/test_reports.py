"""History, replay, export and statistics."""

import csv
import json

from screens import at_the_door, playing, showing
from support import act, blackjack, closed_log, dealt, logged, play_on, seated

from blackjack.engine import Bet, Buy, Join, Leave, Start
from blackjack.flows.replay import step_through
from blackjack.history.analysis.statistics import Curve
from blackjack.history.reading import LogReader
from blackjack.history.rerun import Replay

ROUNDS = [
    ("AS 9C KS 9D", []),  # +15
    ("5S 9C 6S 9D TH", ["double"]),  # +20
    ("TS 9C 8S 9H", ["stand"]),  # 0
    ("8H 9S 8D 9H TC 6C KH", ["split", "stand", "hit"]),  # 0 - 10
    ("TD KC 6D AD", [True]),  # -10 + 10
    ("TD 5C 6D AH", [True, "surrender"]),  # -5 - 5
]


def known_game(games, names=("=1+1",)):
    game = seated(" ".join(cards for cards, _ in ROUNDS), kind=logged(games), names=names)
    for _, answers in ROUNDS:
        game.do(Start())
        game.do(Bet(0, 1000))
        act(game, *answers)
    return game


def test_every_figure_of_a_known_game(games):
    game = known_game(games)
    (record,) = json.loads(blackjack("stats", "--json").stdout)["players"]
    assert record.pop("bankroll")["points"] == [0, 1500, 3500, 3500, 2500, 2500, 1500]
    wanted = {
        "name": "=1+1", "rounds": 6, "hands": 7, "wins": 2, "pushes": 2, "losses": 3, "blackjacks": 1,
        "busts": 1, "surrenders": 1, "doubles": 1, "splits": 1, "insurance_taken": 2, "insurance_won": 1,
        "insurance_net_cents": 500, "bet_cents": 8000, "net_cents": 1500, "best_run": 2, "worst_run": 2,
        "best_rise_cents": 3500, "worst_fall_cents": 2000,
    }  # fmt: skip
    assert {key: record[key] for key in wanted} == wanted
    assert {key: getattr(game.tally.players[0], key) for key in wanted} == wanted


def test_a_player_is_followed_over_games_whatever_the_letter_case(games):
    for name in ("Ann", "ANN", "[/bob]"):
        known_game(games, [name])
    assert [
        (each["name"], each["rounds"]) for each in json.loads(blackjack("stats", "--json").stdout)["players"]
    ] == [
        ("Ann", 12),
        ("[/bob]", 6),
    ]
    page = blackjack("stats", 3).stdout
    assert ("[/bob]" in page, "Ann" in page, "Bankroll" in page) == (True, False, True)
    assert "[/bob] +15" in blackjack("history").stdout
    assert blackjack("stats", "--player", "Cy").returncode == blackjack("replay", 4).returncode == 2


def test_a_player_who_comes_back_in_another_letter_case_is_one_player(games):
    game = play_on(seated(kind=logged(games), seats=2), 2)
    for command in (Leave(1), Join("bo", 90_000), Buy(1, 90_000)):
        game.do(command)
    nets = [seat.net_cents for seat in play_on(game, 5).view().seats]
    (listed,) = json.loads(blackjack("history", "--json").stdout)["games"]
    assert listed["net_cents"] == dict(zip(("Ann", "Bo"), nets, strict=True))


def test_with_no_games_each_report_says_so():
    assert "no games" in blackjack("history").stdout
    assert "No round" in blackjack("stats").stdout
    assert "no games" in blackjack("replay").stderr
    assert json.loads(blackjack("stats", "--json").stdout) == {"players": []}


def test_the_export_has_a_row_a_hand_and_a_name_stays_text(games, tmp_path):
    known_game(games)
    blackjack("history", "-o", tmp_path / "hands.csv")
    text = (tmp_path / "hands.csv").read_text(encoding="utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert text == blackjack("history", "--csv").stdout
    assert [row["player"] for row in rows] == ["'=1+1"] * 7
    assert sum(float(row["net"]) + float(row["insurance_net"]) for row in rows) == 15
    assert (rows[4]["cards"], rows[4]["result"], rows[4]["hand"]) == ("8D 6C KH", "bust", "2")


def test_nothing_gives_away_a_card_that_an_unfinished_game_has_not_shown(games):
    closed_log(dealt("2S QH 3S 9D JC", kind=logged(games)))
    for command in ("replay --plain", "replay --json", "history --csv", "history --json", "stats --json"):
        said = blackjack(*command.split()).stdout
        assert not any(card in said for card in ("QH", "Q♥", "JC", "J♣"))
    assert "The dealer shows 9♦.\nThe game is unfinished." in blackjack("replay").stdout


def test_the_bankroll_takes_a_fixed_amount_of_memory():
    curve = Curve()
    for rounds in range(1, 100_001):
        curve.add(rounds, 3 * rounds)
    xs, ys = curve.xy(100_000, 300_000)
    assert len(xs) <= 402
    assert ys == [3 * x for x in xs]


async def test_replay_steps_forwards_and_backwards(games):
    replay = Replay(LogReader(known_game(games).log_path))
    async with showing(step_through(replay, 1)) as player:
        await player.press("right", "right", "enter", "right")
        await player.sees("Blackjack! +15")
        await player.press("left")
        assert "Blackjack! +15" not in player.text()
        await player.press("down", "left")
        await player.sees("Round 1 of 6")
        await player.press("9", "enter")
        await player.sees("up to 6")
        await player.press("6", "enter", "down")
        await player.sees("Surrender -5")
        await player.sees("the end")


async def test_the_game_has_a_statistics_screen(games):
    known_game(games, ["Bo"])
    async with playing(known_game(games, ["[/bob]"])) as player:
        await player.press("t")
        await player.sees("Hands won")
        assert "Bo " not in player.text()
        await player.press("tab")
        await player.sees("Bo ")


async def test_the_front_door_offers_an_unfinished_game_and_says_when_it_is_in_use(games):
    game = play_on(seated(kind=logged(games)), 3)
    for wanted in ("another program", "goes on from round 3"):
        async with at_the_door() as player:
            await player.sees("today, after round 3: Ann")
            await player.click("Go on")
            await player.sees(wanted)
        game.close_log()
