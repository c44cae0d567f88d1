"""`blackjack` alone leads to everything, and everything leads back."""

import json
import re
from urllib.request import ProxyHandler, build_opener

import pytest
import segno
from screens import at_the_door, from_the_start
from serving import Client
from support import blackjack, one_round_game

from blackjack.reports.hosting import qr_code
from blackjack.settings import load_settings

DOOR = "Host phones"
WIN, LOSS = "TS 9C TH 9D", "TS TC 7S 9D"
PLACES = [
    ("p", "Who is playing?"),
    ("m", "a match of 10 rounds"),
    ("c m", "Largest bet"),
    ("l f", "Lesson 1 of"),
    ("l r", "Stand on hard"),
    ("l s", "H Hit"),
    ("l m", "Ann, 17 against|no mistakes by Ann"),
    ("l c", "counting from 0"),
    ("l d", "A new shoe"),
    ("l t", "The true count?"),
    ("l i", "True count"),
    ("l p", "has not trained"),
    ("l a", "Someone new"),
    ("s s", "By skill"),
    ("s t", "Ann"),
    ("s 1 s", "Ann beats the house, by 240!"),
    ("s 1 v", "Round 1 of 1"),
    ("s 1 r", "Accuracy 100.0%"),
    ("o c", "surrender"),
    ("o h", "10 6 vs K"),
    ("o i", "Ranked list"),
    ("o e", "house edge is"),
    ("o t", "Double after split"),
    ("o k", "rulebook"),
    ("o g", "Cards and hands"),
    ("o u", "Downtown"),
]


async def open_place(player, keys):
    for key in keys.split():
        screen = player.app.screen
        await player.press(key)
        await player.until(lambda screen=screen: player.app.screen is not screen)


async def test_every_part_opens_on_the_full_screen_and_leads_back(games):
    one_round_game(games, WIN, 240)
    async with at_the_door() as player:
        await player.sees("Regulars: Ann (1,240).")
        for keys, text in PLACES:
            await open_place(player, keys)
            await player.until(lambda text=text: re.search(text, player.text()), text)
            for _ in keys.split():
                await open_place(
                    player, "escape" if "Esc" in player.text() or "10 6" in player.text() else "q"
                )
            await player.sees(DOOR)


@pytest.mark.parametrize("option", ["--plain", "--words"])
def test_every_part_opens_in_lines_and_leads_back(games, option):
    one_round_game(games, WIN, 240)
    shown_and_left = {
        "l r",
        "l p",
        "s s",
        "s t",
        "s 1 s",
        "s 1 v",
        "s 1 r",
        "o c",
        "o e",
        "o t",
        "o k",
        "o g",
    }
    typed = [
        answer
        for keys, _ in PLACES
        for answer in (
            *keys.split(),
            *[""] * (keys == "o h"),
            *["quit"] * (len(keys.split()) - (keys in shown_and_left | {"o h"})),
        )
    ]
    done = blackjack(option, typed="\n".join([*typed, "g", "q", "never read"]) + "\n")
    wanted = [
        "A match of 10 rounds",
        "Lesson 1 of",
        "Stand on hard",
        "By skill",
        "Ann beats the house",
        "Downtown",
    ]
    assert [text for text in [*wanted, "No game is waiting."] if text not in done.stdout] == []
    assert ("is not an answer" in done.stdout, done.returncode) == (False, 0)


async def test_names_are_typed_one_after_another_and_regulars_bring_their_money(games):
    one_round_game(games, LOSS, 1000, names=["Cy"])
    one_round_game(games, WIN, 75, names=["Di"])
    one_round_game(games, WIN, 240)
    async with from_the_start() as player:
        await player.sees("1,240")
        await player.press("tab", "tab", "tab", *"Bo", "enter", *"cy", "enter")
        await player.sees("cy is broke, and is staked again")
        await player.click("Di (1,075)")
        await player.press("enter")
        await player.sees("Ann, your bet")
    assert [(each.name, each.money_cents // 100) for each in load_settings().setup.players] == [
        ("Ann", 1240), ("Bo", 1000), ("Cy", 1000), ("Di", 1075),
    ]  # fmt: skip


def test_in_lines_regulars_are_named_and_player_keeps_its_meaning(games):
    one_round_game(games, LOSS, 1000, names=["Cy"])
    one_round_game(games, WIN, 240)
    said = blackjack("--seed=3", typed="\nann and cy\n\na\ntable\ns\ns\n").stdout
    assert "Regulars: Ann (1,240), Cy (broke)." in said
    assert "Cy is broke, and is staked again" in said
    assert "Ann has 490 in chips and 740 in the wallet." in said
    assert [each["stakes"] for each in json.loads(blackjack("standings", "--json").stdout)["players"]] == [
        0,
        1,
    ]
    assert "your wallet has 55." in blackjack("--player=Ann:55").stdout


async def test_a_game_is_saved_gone_on_with_ended_practised_and_played_again():
    async with from_the_start() as player:
        await player.answers(("House rules", "enter"), ("your bet", "enter"), ("7 against", "q"))
        await player.answers(("Stop playing?", "enter"), ("7 against", "q"), ("Stop playing?", "y"))
        await player.answers(("The game is saved.", "g"), ("7 against", "s"), ("play again?", "q"))
        await player.answers(("End the game", "e"), ("The house wins: Player 1 is down 10.", "p"))
        await player.answers(("7 against", "h"), ("Right.", "enter"), ("Player 1 got 1 of 1 right.", "a"))
        await player.answers(
            ("chips 500 · wallet 490", "n"), ("leave the table?", "y"), ("No round", "enter")
        )
        await player.sees("Regulars: Player 1 (990).")


async def test_the_words_on_any_screen_can_be_looked_up():
    async with from_the_start() as player:
        await player.answers(
            ("House rules", "f1"), ("The words on this screen", "escape"), ("House rules", "enter")
        )
        await player.answers(("your bet", "w"), ("The words on this screen",))
        await player.sees("Dealer")
        assert "Bust" not in player.text()
    said = blackjack("--player=Ann", "--seed=3", typed="\n\nwhat is surrender?\nwhat\nwhat is a zzz\n").stdout
    assert (said.count("\nSurrender  "), "not in the glossary" in said) == (2, True)


async def test_phones_are_hosted_with_the_whole_code_on_screen(monkeypatch):
    monkeypatch.setattr("blackjack.web.server.lan_addresses", lambda: ["192.168.100.100"])
    monkeypatch.setattr("blackjack.cli.host_menu.USUAL_PORT", 0)
    async with at_the_door() as player:
        await player.answers((DOOR, "h"), ("Open a table", "enter"), ("Nobody has joined yet.",))
        link = re.search(
            r"http://192.168.100.100:(\d+)/\?code=([\w-]{16})", re.sub(r"[\s▀▄█]", "", player.text())
        )
        assert [row for row in qr_code(link[0]).plain.splitlines() if row.rstrip() not in player.text()] == []
        assert "Join code: " + " ".join(re.findall("....", link[2])) in player.text()
        phone = Client(f"ws://127.0.0.1:{link[1]}/ws?code={link[2]}")
        phone.ask("join", name="Bo", money_cents=77_700)
        await player.answers(("777", *"code bo", "enter"), ("Bo's code is", "escape"), ("Stop hosting?", "y"))
        await player.sees("The table has stopped. Go on opens it again.")
        with pytest.raises(OSError, match="refused"):
            build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{link[1]}/")
        await player.answers(("its seats and its money", "g"), ("777",))


def test_the_code_on_screen_is_the_link_square_for_square():
    link = "http://192.168.1.2:8021/?code=abcdefgh12345678"
    lines = qr_code(link).plain.splitlines()
    squares = [[int(each in dark) for each in line] for line in lines for dark in ("▀█", "▄█")]
    assert [row[2:-2] for row in squares[2:-3]] == [list(row) for row in segno.make(link, micro=False).matrix]


def test_a_saved_game_comes_first_and_its_money_cannot_be_spent_twice():
    blackjack("--seed=3", typed="\nAnn, Bo\n\n300\n\n")  # stopped at Ann's 7 against 8
    assert "The game goes on from round 1." in blackjack(typed="\n").stdout
    said = blackjack(typed="p\nAnn\n\nstand\ntable\nquit\ng\ntable\n").stdout
    assert "A new game cashes Ann out of the saved one." in said
    new, saved = said.split("The game goes on from")
    (settled,) = re.findall(r"Ann has 500 in chips and (200|800) in the wallet", new)
    assert ("Ann has" in saved, "Bo has" in saved) == (False, True)
    assert (
        json.loads(blackjack("stats", "--player=Ann", "--json").stdout)["players"][0]["net_cents"]
        == (int(settled) - 500) * 100
    )


def test_a_new_game_asks_before_it_ends_a_saved_round():
    blackjack("--seed=3", typed="\nAnn, Bo\n\n300\n\n")
    said = blackjack(typed="p\nAnn\n\nback\n\n\n").stdout
    assert said.count("A saved game stopped in the middle of round 1, with Ann and Bo.") == 2
    assert "The game goes on from round 1." in said
    assert [each["rounds"] for each in json.loads(blackjack("history", "--json").stdout)["games"]] == [0]


async def test_clearing_a_name_does_not_start_the_game_and_escape_leads_back():
    async with from_the_start() as player:
        await player.press(
            *"Eve", "enter", *"Bo", "enter", "shift+tab", "shift+tab", "shift+tab", "backspace", "enter"
        )
        assert "Who is playing?" in player.text()
        await player.answers(("Play (Enter)", "enter"), ("Eve, your bet", "escape"), ("Stop playing?", "y"))
        await player.answers((DOOR, "l"), ("Strategy drill", "s"), ("H Hit", "escape"), ("Strategy drill",))
