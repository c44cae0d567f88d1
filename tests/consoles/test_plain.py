"""The plain game, as a real process."""

import json
import os
import signal
import subprocess
import sys

import pytest
from support import COMMAND, blackjack

ANN = ("--player", "Ann:1000", "--seed", 3)


def test_a_whole_game(snapshot):
    done = blackjack(*ANN, "--player", "李:$50", typed="\n\n25\n\nh\ns\nstand\nc\nc\n7.50\n\nn\ns\nn\nn\n")
    assert done.returncode == 0
    assert "The game is over" in done.stdout
    assert [line for line in done.stdout.splitlines() if "jsonl" not in line] == snapshot


def test_empty_lines_get_a_newcomer_to_a_hand_and_never_play_it():
    done = blackjack("--seed", 3, typed="\n" * 30)
    assert "Player 1 bets 10." in done.stdout
    assert "This needs an answer." in done.stdout
    assert "Player 1 stands" not in done.stdout
    assert done.returncode == 0


def test_the_set_up_is_asked_again_when_wrong_and_then_remembered():
    answers = [
        "",
        "r",
        "hme",
        "Home",
        "9",
        "2",
        "",
        "y",
        "Surrender = late",
        "hole_card=none",
        "surrender=late",
        "",
    ]
    answers += ["m", "1001", "no", "a,b,c,d,e,f,g,h", "[/bob], [/BOB]", "[/bob], Al", "w", "1", "$1,000", ""]
    answers += ["b", "clever", "chart", ""]
    said = blackjack(typed="\r\n".join(answers) + "\r\n").stdout
    for complaint in (
        "Did you mean home?",
        "1 to 8",
        "surrender is now: before the dealer",
        "hole card is now: checked",
        "1 to 1,000 rounds",
        "at most 7",
        "under the minimum",
        "is taken",
    ):
        assert complaint in said
    assert (
        "Custom rules, 2 decks, min 5, blackjack pays 3:2; [/bob] with 1,000, Al with"
        in blackjack("--no-log", typed="\n").stdout
    )


def test_a_typo_never_costs_a_bet():
    typos = ["nan", "-5", "1e309", "1,5", "7.50", "5", "501", "x" * 5000]
    said = blackjack(*ANN, typed=b"\xef\xbb\xbf\n\xff\n" + "\n".join([*typos, " $25 "]).encode()).stdout
    assert said.count("your bet,") == len(typos) + 2
    assert [line for line in said.splitlines() if " bets " in line] == ["Ann bets 25."]


def test_an_illegal_action_says_why():
    assert "You can split only two cards of the same value." in blackjack(*ANN, typed="\n\nP\n").stdout


def test_a_player_short_of_chips_is_offered_the_cashier_before_being_put_out():
    said = blackjack(*ANN, typed="10\n\nr\n20\n\n\n").stdout
    assert "Ann has only 5 in chips, under the minimum bet of 10, and must buy more to play on." in said
    assert said.count("Ann bets 10.") == 2
    assert "Ann is out" in blackjack(*ANN, typed="10\n\nr\nn\n").stdout


def test_a_player_joins_between_rounds():
    said = blackjack(*ANN, typed="\n\nr\nj\nann\nBo\n200\nall\n15\n20\n").stdout
    assert "Ann bets 15.\nBo bets 20." in said


def test_cards_can_be_spelled_out_or_kept_to_ascii():
    assert "three of diamonds" in blackjack(*ANN, "--words", typed="\n\ntable\nhelp\n").stdout
    narrow = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert "Ann has 3d" in blackjack(*ANN, typed="\n\n", env=narrow).stdout
    assert "? buys" in blackjack("--player", "李", typed="\n", env=narrow).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")
@pytest.mark.parametrize("ending", ["ctrl-c", "closed pipe"])
def test_it_ends_quietly(ending):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *map(str, ANN)], **pipes) as process:
        seen = b""
        while b"chips?" not in seen:
            seen += process.stdout.read1()
        if ending == "ctrl-c":
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
            process.stdin.write(b"\n\n")
            process.stdin.close()
        assert process.stderr.read() == b""


def test_the_first_prompt_needs_no_heavy_library():
    done = blackjack(*ANN, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"rich", "textual", "numpy", "numba"}


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--player Ann:lots", "not an amount"),
        ("--player Ann --player ann", "taken"),
        ("--decks 0", "1 to 8"),
        ("--set decks", "KEY=VALUE"),
        ("--set decks=2 --decks 4", "disagree"),
        ("rules --preset reno", "no preset"),
        ("--rules missing.toml", "missing.toml"),
        ("--seed x", "seed"),
        (" ".join(f"--player P{n}" for n in range(8)), "at most 7"),
    ],
)
def test_bad_options_get_status_2(arguments, reason):
    done = blackjack(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert reason in done.stderr


def test_rules_are_listed_described_and_given_as_json():
    assert "single-deck" in blackjack("rules").stdout
    assert "hits soft 17 (H17)" in blackjack("rules", "--preset", "home").stdout
    rules = json.loads(blackjack("rules", "--preset", "classic-literal", "--set", "decks=2", "--json").stdout)
    assert (rules["dealer_stands_on"], rules["max_bet"], rules["decks"]) == ("18", None, 2)
