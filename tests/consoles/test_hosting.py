"""Several friends at one keyboard."""

from screens import playing
from support import blackjack, dealt, seated

from blackjack.engine import Ready, Start
from blackjack.game import Game

TWO = ("--player=Ann:1000", "--player=Bo:1000", "--seed=3")


def bets(game):
    return [seat.hands[0].bet_cents // 100 if seat.hands else None for seat in game.view().seats]


async def test_four_friends_who_change_nothing_need_one_key():
    game = seated("TS TH TD 9S KS KH KD 9H", seats=4, kind=Game.new)
    async with playing(game) as player:
        await player.press(*"20", "enter", "o", *"+30", "enter", "y")
        assert bets(game) == [20, None, 40, 10]
        await player.press("s", "s", "s")
        await player.answers(("Ann, play again?", "a"), ("Round 2",))
    assert bets(game) == [20, None, 40, 10]


async def test_same_for_all_stops_for_someone_who_cannot_bet_the_same():
    game = dealt("TS 9S TH 9C TD 7D KH 9D", seats=3, kind=Game.new, bet=60, chips=100)
    async with playing(game) as player:
        await player.press("s", "s", "s", "a")
        await player.answers(("Bo has too few chips for 60 again.", *"15", "enter"), ("Round 2",))
    assert bets(game) == [60, 15, 60]


async def test_a_bet_is_taken_back_before_the_deal():
    game = seated(seats=3, kind=Game.new)
    async with playing(game) as player:
        assert "Undo" not in player.text()
        await player.press(*"500", "enter", "o", "u", "u")
        await player.answers(("Ann, your bet", *"50", "enter", "a"), ("Round 1",))
    assert bets(game) == [50, 10, 10]


async def test_one_key_declines_insurance_for_the_people_but_not_for_a_bot():
    game = seated(
        "TS TH TD 9S KS KH KD AH", seats=3, kind=lambda *a, **k: Game.new(*a, **k, bots={"Bo": "chart"})
    )
    for command in (*(Ready(seat, 1000) for seat in range(3)), Start()):
        game.do(command)
    asked, decide = [], game.bot_command
    game.bot_command = lambda view, seat: asked.append(view.phase) or decide(view, seat)
    async with playing(game) as player:
        await player.answers(("A Nobody insures", "a"), ("Ann, 20 against",))
    assert ([seat.insurance_cents for seat in game.view().seats], asked) == ([0, 0, 0], ["insurance"])


def test_in_lines_one_enter_repeats_a_bet_and_the_same_words_work():
    said = blackjack(*TWO, typed="\n\n25\nundo\n30\nout\ns\n\n\n").stdout
    assert "Ann bets 30.\nBo sits this round out." in said.partition("Round 1")[2]
    assert "Round 2\nAnn bets 30.\nBo bets 10." in said
    assert "Round 1\nAnn bets 10.\nBo bets 10." in blackjack(*TWO, typed="\n\nALL\n").stdout


async def test_a_broke_friend_is_staked_again_and_never_sits_down_with_nothing():
    game = dealt("TS 8S TH TD 8D 7H " * 2, seats=2, kind=Game.new, bet=1000, chips=1000)
    async with playing(game) as player:
        await player.press("s", "s", *"10", "enter")
        await player.answers(("Bo is out of money.", "enter"), ("A new stake for Bo", "enter"))
        assert "leaves" not in player.text()
        await player.answers(("Bo, your wallet has 1,000", "a"))
        await player.answers(
            ("Bo, your bet", *"1000", "enter"), ("Deal?", "enter"), ("Ann, 20", "s", "s", "enter")
        )
        await player.answers(("Bo is out of money.", "n"), ("Round 3",))
        while game.view().phase != "between":
            await player.press("n" if game.view().phase == "insurance" else "s")
        await player.answers(("play again?", "j"), ("name?", *"bo", "enter"), ("new stake", *"0", "enter"))
        await player.sees("under the minimum bet")


def test_bots_do_not_play_on_once_the_last_person_is_out():
    said = blackjack(
        "--player=Ann:10", "--bot=counter", "--bot=dealer", "--seed=8", typed="\n\n" + "s\nn\n" * 6
    ).stdout
    assert ("Ann is out" in said, "The game is over" in said) == (True, True)
    assert "Round" not in said.partition("not enough for the minimum")[2].partition("The game is over")[0]


def test_resume_remembers_words_and_no_path_greets_a_game():
    assert "jsonl" not in blackjack(*TWO, "--words", typed="\n\na\n").stdout.partition("Round 1")[0]
    assert " of diamonds" in blackjack("resume").stdout
    assert " of diamonds" not in blackjack("resume", "--plain").stdout


async def test_a_zero_too_many_in_the_last_bet_can_be_undone_and_enter_never_bets_everything():
    game = seated("TS TC 7S 9D", kind=Game.new)
    async with playing(game) as player:
        await player.answers(("your bet", *"500", "enter"), ("Ann bets 500 of 500. Deal?", "u"))
        await player.answers(("your bet", *"500", "enter"), ("Deal?", "enter"), ("17 against", "s"))
        await player.answers(
            ("Buy 500", "enter"), ("500 again would be all of Ann's chips.", "enter"), ("Round 2",)
        )
    assert bets(game) == [10]


def test_in_lines_the_score_is_told_a_game_is_ended_for_all_and_resigning_is_asked_twice():
    said = blackjack(*TWO, "--words", typed="\n\n30\n\ns\nscore\nend\ndone\n").stdout
    assert ("1st Bo, " in said, "The game is over" in said, "not an answer" in said) == (True, True, False)
    assert "resigns" not in blackjack(*TWO, "--match=3", typed="n\n\n").stdout
