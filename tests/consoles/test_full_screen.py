from threading import Event

import pytest
from screens import at_the_door, from_the_start, playing, showing
from support import act, dealt, seated

from blackjack.flows.console_game import ConsoleStyle
from blackjack.flows.menus import part, pause
from blackjack.flows.steps import Page, work_through
from blackjack.game import Game
from blackjack.settings import Aids, load_settings
from blackjack.tui.guard import TypeAheadGuard

ODD_NAMES = ["Ann", "[/bob]", "李小龍", "Maximiliana Fontaine", "[@click=app.quit]x", "Flo", "Gus"]
FULL_TABLE = "AS 8S 5H TC 9S 2D 8C 7H KD 8H 6H 6C 9H 3D 8D 9C 8S 8H 8D 3C 2H TH 4S 2S"


async def test_enter_alone_gets_a_newcomer_to_a_hand(snapshot):
    async with at_the_door(logged=False) as player:
        await player.answers(("Never played?", "enter"), ("House rules", "enter"), ("your bet", "enter"))
        await player.sees("H Hit")
        assert player.text() == snapshot


async def test_the_set_up_names_what_is_wrong_and_is_remembered():
    async with from_the_start(logged=False) as player:
        await player.click("Home casino")
        await player.press("f2", *"player 1", "enter", "enter")
        await player.sees("is taken")
        await player.press(*"[/bob]", "tab", *"1,5", "enter")
        await player.sees("ambiguous")
        await player.press("0", "0", "f4")
        await player.click("3:2")
        await player.press("enter")
        await player.sees("Custom rules")
        await player.press("enter")
        await player.sees("your bet")
    setup = load_settings().setup
    assert (setup.rules.blackjack_pays, setup.rules.decks, setup.players[1].money_cents) == (
        "6:5",
        1,
        150_000,
    )
    async with from_the_start(logged=False) as player:
        await player.sees("[/bob]")
        await player.sees("Blackjack pays 6:5")


async def test_a_game_from_the_cashier_to_the_summary():
    game = seated("TS 6C TH AD 9H 5S 7C 6S 9D KH 2C", kind=Game.new, chips=0)
    async with playing(game) as player:
        await player.press(*"200", "enter", *"25", "enter")
        await player.sees("insure for 12.50")
        await player.press("y", "S")
        await player.sees("Win +25")
        await player.press("c", "c", *"12.5", "enter", "n")
        await player.sees("cash out and leave")
        await player.press("y")
        await player.sees("won 12.50")
    assert game.view().seats[0].money_cents == 101_250


async def test_every_scrolling_key_moves_a_long_page():
    def reading():
        yield Page("Long", "\n".join(f"line {number}." for number in range(100)))
        yield from pause(ConsoleStyle(one_key=True))

    async with showing(reading()) as player:
        await player.sees("line 0.")
        shown = player.text().count("line ")
        for key, line in (("end", 99), ("pageup", 100 - 2 * shown), ("home", 0), ("pagedown", 2 * shown - 1)):
            await player.press(key)
            await player.sees(f"line {line}.")


async def test_a_round_takes_one_key_besides_its_decisions():
    game = dealt("TS 9C TH 9D TD 8C TC 9H", kind=Game.new, bet=35)
    async with playing(game) as player:
        await player.press("s", "enter", "s")
    assert (game.view().round, game.view().seats[0].net_cents) == (2, 7000)


async def test_the_mouse_alone_plays_a_round():
    game = seated("TS 9C TH 9D", kind=Game.new, chips=0)
    async with playing(game) as player:
        for button in ("Buy 500", "+25", "+5 ", "OK", "Stand"):
            await player.click(button)
        await player.sees("Win +40")


@pytest.mark.parametrize("typo", ["nan", "-5", "1e309", "1,5", "n", "9999"])
async def test_a_typo_neither_bets_nor_leaves(typo):
    game = seated(kind=Game.new)
    before = game.view()
    async with playing(game) as player:
        await player.press(*typo)
        if typo != "nan":
            await player.press("enter")
        await player.sees("your bet,")
    assert game.view() == before


async def test_a_key_that_is_not_offered_says_why():
    async with playing(dealt("TS 9C 6H 9D", "downtown", kind=Game.new)) as player:
        assert "Surrender" not in player.text()
        await player.press("r")
        await player.sees("This table has no surrender.")


async def test_type_ahead_decides_nothing_for_the_next_player():
    game = dealt("TS TH 9C 6S 6H 9D", seats=2, kind=Game.new)
    async with playing(game, reading_seconds=3600) as player:
        player.app.screen.guard._answered = True
        await player.press("s", "s", "h", "enter")
    assert [seat.hands[0].finished for seat in game.view().seats] == [True, False]
    assert len(game.view().seats[1].hands[0].cards) == 2


@pytest.mark.parametrize("first_repeat", [0.2, 0.5, 0.66])
def test_a_held_key_never_answers_for_the_next_player(first_repeat):
    guard = TypeAheadGuard(0.25)
    guard.shown("Ann's hand", now=1)
    assert guard.press("s", 10) == 0
    guard.shown("Bo's hand", now=10.01)
    times = [10 + first_repeat + tick / 30 for tick in range(60)]
    waits = [guard.press("s", time) for time in times]
    assert waits[0] != 0
    assert waits[1:] == [None] * 59
    assert not guard.still_stands(times[0])
    assert guard.press("h", 13) == 0


def test_the_same_key_pressed_afresh_counts():
    guard = TypeAheadGuard(0.25)
    guard.press("s", 10)
    guard.shown("Bo's hand", now=10.01)
    assert guard.press("s", 10.6) == 0.125
    assert guard.still_stands(10.6)


async def test_enter_typed_ahead_does_not_bet_past_a_blackjack():
    game = seated("AS 9C KS 9D", kind=Game.new)
    async with playing(game, reading_seconds=3600) as player:
        player.app.screen.guard._answered = True
        await player.press("enter", "enter", "enter")
        await player.sees("Blackjack! +15")
    assert game.view().round == 1


async def test_the_last_hand_of_a_player_who_goes_broke_stays_in_sight():
    game = seated("TS 9C 6S TD", kind=Game.new, chips=1000)
    async with playing(game) as player:
        await player.press(*"1000", "enter", "enter", "n", "s")
        await player.sees("Ann is out of money.")
        assert "Lose -1,000" in player.text()
        await player.press("enter")
        await player.sees("lost 1,000")


async def test_a_key_during_the_deal_only_hurries_it(monkeypatch):
    monkeypatch.setattr("blackjack.tui.stage.pause_after", lambda *_: 3600)
    game = seated("TS 9C 6H 9D", kind=Game.new)
    async with playing(game) as player:
        await player.press("enter")
        await player.sees("Skip ahead")
        await player.press("h")
        await player.sees("16 against the dealer's 9")
    assert game.view().seats[0].hands[0].cards == ("TS", "6H")


async def test_seven_seats_and_four_hands_are_whole_at_80_by_24(snapshot):
    game = dealt(FULL_TABLE, "strip", seats=7, names=ODD_NAMES, kind=Game.new)
    async with playing(game) as player:
        await player.press("p", "p", "p")
        assert player.text() == snapshot


async def test_without_colour_or_unicode(snapshot, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    game = dealt("8S AH 7C 8H KD 9D 3C TS", seats=2, kind=Game.new)
    act(game, "split")
    async with playing(game, ascii_only=True) as player:
        assert player.text().isascii()
        assert player.text() == snapshot
        strips = player.app.screen._compositor.render_strips()
        assert all(segment.style.color.is_default for strip in strips for segment in strip if segment.style)


async def test_help_the_log_and_the_speed():
    async with playing(dealt("TS 9C 6H 9D", kind=Game.new, names=["[/bob]"])) as player:
        await player.press("f1")
        await player.sees("This table: Classic")
        await player.press("escape", "s", "l")
        await player.sees("[/bob] stands on 16.")
        await player.press("escape", "v")
    assert load_settings().speed == "slow"


@pytest.mark.parametrize("size", [(1, 1), (12, 5), (40, 10)])
async def test_a_tiny_window_loses_nothing(size):
    async with from_the_start(size=size) as player:
        await player.press("enter")
        await player.until(lambda: getattr(player.app.screen, "question", None))
        await player.press("enter", "f1", "escape")
        await player.pilot.resize_terminal(80, 24)
        await player.sees("H Hit")


async def test_escape_is_a_way_out_of_each_errand_and_a_notice_is_not_repeated():
    game = dealt("TS TC 7S 9D", kind=Game.new, bet=60, chips=100)
    async with playing(game) as player:
        await player.press("s")
        for keys, question in (("c", "Cash chips"), ("cb", "Buy how"), ("j", "name?"), ("n", "cash out and")):
            await player.sees("play again?")
            await player.press(*keys)
            await player.sees(question)
            await player.press("escape")
        await player.sees("play again?")
        assert player.text().count("too few chips") == 1
    assert (game.view().seats[0].chips_cents, game.view().seats[0].seated) == (4000, True)


async def test_a_hint_is_whole_on_a_small_screen():
    async with playing(dealt("JD 9C JH 5S", kind=Game.new), size=(60, 20)) as player:
        await player.answers(("H Hit", "?"), ("double -",))
        assert " Stand. " in player.text()


async def test_a_quiz_is_asked_again_after_second_thoughts_about_stopping():
    async with playing(seated("TS TC 7S 9D", kind=Game.new), Aids(quiz=1)) as player:
        await player.answers(("your bet", "enter"), ("H Hit", "s"), ("running count?", "escape"))
        await player.answers(("Stop?", "enter"), ("running count?", *"-2", "enter"), ("play again?",))
        assert "Right" in player.text()


async def test_escape_leaves_work_that_keeps_you_waiting():
    left = Event()

    def flow():
        yield from part(lambda: work_through(lambda _progress: left.wait(30), "Thinking"))
        yield from pause(ConsoleStyle(one_key=True), text="Back again")

    async with showing(flow()) as player:
        await player.answers(("Thinking", "escape"), ("Back again",))
        left.set()


async def test_the_cashier_suggests_the_last_purchase_again():
    async with playing(seated("TS TC 7S 9D", kind=Game.new, chips=0)) as player:
        await player.press(*"80", "enter", *"80", "enter", "s")
        await player.sees("must buy more to play on")
        await player.answers(("Enter Buy 80 ", "escape"), ("Without chips, Ann leaves", "escape"))
        await player.answers(("Enter Buy 80 ", "n"), ("Without chips, Ann leaves", "enter"))
        await player.sees("The house wins: Ann is down 80.")
