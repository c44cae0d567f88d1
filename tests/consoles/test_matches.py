"""Matches at the consoles, and how every game ends."""

import json
import re
from functools import partial

import pytest
from screens import playing
from support import NAMES, act, blackjack, one_round_game, play_on, seated

from blackjack.engine import Match, Ready, Start
from blackjack.engine.money import parse_money
from blackjack.game import Game
from blackjack.history.reading import LogReader
from blackjack.history.rerun import Replay
from blackjack.text.results import moments, verdict

FIRST_WINS = "TS 8S TH TD 8D 7H "  # 20 and 16 against 17
STANDING = "\ns\n" * 40


def match(stack="", rounds=2, seats=2, **options):
    return seated(
        stack, seats=seats, chips=0, kind=partial(Game.new, match=Match(rounds, 100_000), **options)
    )


async def test_a_match_shows_its_standings_marks_its_last_round_and_names_its_winner(snapshot):
    async with playing(game := match(FIRST_WINS * 2)) as player:
        await player.sees("2 rounds to go")
        assert [key for key in ("Cashier", "Sit out", "spots") if key in player.text()] == []
        await player.answers(
            ("Ann, your bet", *"100", "enter"), ("Bo, your bet", "enter"), ("20 against", "s", "s")
        )
        await player.answers(
            ("Bo, your bet in the last round", *"200", "enter"), ("Ann, your bet in the last round",)
        )
        assert player.text() == snapshot
        await player.press("enter", "s", "s")
        await player.answers(("The match is over.", "enter"), ("Ann wins the match with 1,200!",))
        for text in ("Chips by round", "Worst: Bo lost 200 in round 2", "Ann was ahead from the start."):
            await player.sees(text)
    assert game.view().phase == "closed"


async def test_seven_standings_fit_80_columns():
    names = [f"{name} Longname" for name in NAMES]
    async with playing(
        seated(seats=7, chips=0, names=names, kind=partial(Game.new, match=Match(9, 250_000)))
    ) as player:
        assert player.text().splitlines()[1].count("2,500") == 7


def test_a_match_in_lines_resumes_replays_and_leaves_its_last_round_ungraded():
    start = ("--match=3", "--player=Ann:77", "--bot=rival", "--bot=chart", "--seed=3")
    first = blackjack(*start, typed="\ns\n").stdout
    assert "3 rounds to go. 1st Ann 1,000; 1st Rival (bot) 1,000; 1st Chart (bot) 1,000." in first
    rest = blackjack("resume", typed=STANDING).stdout
    assert "LAST ROUND. 1st " in rest
    history = blackjack("replay", "--plain").stdout
    bettors = [line.split()[0] for line in history.splitlines() if " bets " in line]
    assert bettors == ["Ann", "Rival", "Chart", "Rival", "Chart", "Ann", "Chart", "Ann", "Rival"]
    (winner,) = {
        line.partition("closed. ")[2] for line in (history + rest).splitlines() if "closed. " in line
    }
    assert "the match" in winner
    players = json.loads(blackjack("review", "--json").stdout)["players"]
    assert {each["round"] for player in players for each in player["decisions"]} == {1, 2}


def test_the_coach_goes_for_first_place_in_the_last_round():
    said = blackjack("--match=1", "--player=Ann", "--bot=chart", "--seed=3", typed="?\n\n?\n").stdout
    at_the_bet, in_play = said.split("Round 1 of 1")
    assert ("%" in at_the_bet, "%" in in_play, "cannot answer" in said) == (True, True, False)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--match 0", "1 to 1,000 rounds"),
        ("--match 5 --chips 3", "minimum bet of 10"),
        ("--chips 500", "--match"),
        ("--match 5 --rounds 5", "--rounds"),
        ("serve --match 5000", "1 to 1,000 rounds"),
    ],
)
def test_an_impossible_match_is_refused_before_it_starts(arguments, reason):
    done = blackjack(*arguments.split())
    assert (done.returncode, reason in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("stack", "bets", "wanted"),
    [
        (FIRST_WINS, (30, 10), "Ann wins, up 30!"),
        ("8S 8H TH 8C 8D 7H", (30, 10), "Bo wins by losing least, and ends down 10."),
        ("TS TH 9H TC TD 9D", (10, 10), "Ann and Bo share first place, both up 10."),
        ("TS 9C TH 9D", (10,), "Ann beats the house, by 10!"),
        ("TS TC 7S 9D", (10,), "The house wins: Ann is down 10."),
    ],
)
def test_every_game_names_a_winner(games, stack, bets, wanted):
    assert verdict(Replay(LogReader(one_round_game(games, stack, *bets))).last_view) == wanted


def test_the_story_of_a_resumed_game_is_whole(games):
    path = one_round_game(games, FIRST_WINS + "8S AS TH 8C KD 7H", 30, 10, finish=False)
    game = Game.resume(path)
    for command in (Ready(0, 1000), Ready(1, 5000), Start()):
        game.do(command)
    act(game, "stand")
    assert [text for _, text in moments(game.view(), game.story)] == [
        "Bo won 75 in round 2, with blackjack.",
        "Ann lost 10 in round 2, with 16 against the dealer's 17.",
        "Bo went ahead for good in round 2.",
    ]


async def test_a_hint_puts_its_bet_in_the_field():
    async with playing(game := match(rounds=1)) as player:
        await player.answers(("Ann, your bet", *"300", "enter"), ("Bo, your bet", "?"), ("Your chance",))
        advised = re.search(r" Bet ([\d,]+)\. ", player.text())[1]
        await player.press("enter")
    assert game.view().seats[1].last_bet_cents == parse_money(advised) != 1000


def test_in_the_plain_game_too_enter_bets_what_the_hint_says():
    said = blackjack("--plain", "--match=3", "--player=Cy", "--bot=rival", "--seed=11", typed="?\n\n").stdout
    advised = re.search(r"Bet (\d+)\. ", said)[1]
    assert advised != "10"
    assert f"[{advised}]" in said
    assert f"Cy bets {advised}." in said


def test_what_the_last_round_gave_up_is_not_called_the_games_own_cost(games):
    one_round_game(games, "5S TS TH 6D TD 6H 9C", 500, 10, match=Match(1, 100_000))  # she stands on 11
    said = " ".join(blackjack("review", "--player=Ann").stdout.split())
    assert "The game -2.3" in said
    assert re.search(r"Last round -4\d\d\.", said)


@pytest.mark.parametrize("seats", [1, 2, 3, 7])
async def test_the_result_is_whole_at_80_by_24(seats):
    game = play_on(seated(seats=seats, kind=Game.new, names=[f"{name}belle" for name in NAMES]), 12)
    game.put_away()
    async with playing(game) as player:
        await player.sees("What next?")
        wanted = ["Best: ", "Worst: ", "└", *(seat.name for seat in game.view().seats)]
        assert [text for text in wanted if text not in player.text()] == []
        assert player.app.screen.query_one("#page").max_scroll_y == 0
