"""Spots, buying in mid-hand, Charlies and original bets, as a player meets them."""

import io
from contextlib import suppress

import pytest
from screens import playing
from support import act, blackjack, closed_log, dealt, logged, seated

from blackjack.engine import Bet, Start
from blackjack.flows.answers import pose
from blackjack.flows.console_game import ConsoleGame, ConsoleStyle
from blackjack.flows.play import play
from blackjack.flows.steps import Scene, Stopped
from blackjack.game import Game
from blackjack.history.analysis.review import Reviewer
from blackjack.history.reading import LogReader
from blackjack.plain.terminal import Terminal
from blackjack.reports.standings import summary
from blackjack.settings import Aids

TWO_LOSSES = "TS TH TC 7S 7H 9D"
TWO_WINS = "TS TH TC KS KH 9D"


@pytest.fixture
def typing(monkeypatch, capsys):
    """Plays in lines until the answers run out, and gives all that was printed."""

    def typed(game, *answers, cards="symbols", aids=None):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in answers)))
        with suppress(Stopped):
            Terminal(cards).run(play(ConsoleGame(game, ConsoleStyle(cards=cards), aids=aids)))
        return capsys.readouterr().out

    return typed


def bets(game, seat=0):
    return [hand.bet_cents // 100 for hand in game.view().seats[seat].hands]


def on_spots(stack, spots, bet=10, **options):
    game = seated(stack, kind=Game.new, **options)
    game.do(Start())
    game.do(Bet(0, 100 * bet, spots))
    return game


@pytest.mark.parametrize(
    "answers", ["25x2", " $25 X 2 ", "25×2", "25*2 spots", "x|25", "x|x|25x2", "x|x|x|X|25"]
)
def test_the_ways_to_bet_on_two_spots(typing, answers):
    game = seated(TWO_WINS, kind=Game.new)
    assert "Ann bets 25 on each of 2 spots." in typing(game, *answers.split("|"))
    assert bets(game) == [25, 25]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("25x4", "1 to 3 spots"),
        ("25x0", "1 to 3 spots"),
        ("12x25", "as in 25x2"),
        ("25x", "as in 25x2"),
        ("25x2x2", "as in 25x2"),
        ("200x3", "too few for that on 3 spots"),
        ("5x2", "The minimum bet is 10."),
        ("1,5x2", "ambiguous"),
    ],
)
def test_a_refused_bet_gives_the_reason_and_costs_nothing(typing, answer, reason):
    game = seated(kind=Game.new)
    before = game.view()
    assert reason in typing(game, answer)
    assert game.view() == before


def test_a_full_table_offers_no_more_spots_and_says_why(typing):
    said = typing(seated(seats=7, kind=Game.new), "x")
    assert "the other players leave you 1." in said
    assert "x 2 spots" not in said


def test_enter_repeats_the_spots(typing):
    said = typing(seated(TWO_WINS, kind=Game.new), "25x2", "s", "s", "", "")
    assert "In all, Ann wins 50.\n" in said
    assert said.count("Ann bets 25 on each of 2 spots.") == 2


@pytest.mark.parametrize(("chips", "again"), [(80, "Ann bets 25."), (70, "Ann bets 10.")])
def test_a_repeat_that_the_chips_do_not_cover_says_so(typing, chips, again):
    said = typing(seated(TWO_LOSSES, kind=Game.new, chips=chips), "25x2", "s", "s", "", "")
    assert "Ann has too few chips for 25 on each of 2 spots again." in said
    assert again in said


def test_a_repeat_that_the_table_has_no_room_for_says_so(typing):
    game = seated(seats=5, kind=Game.new)
    game.do(Start())
    for seat in range(5):
        game.do(Bet(seat, 1000, 3 if seat == 4 else 1))
    while game.view().turn:
        act(game, "stand" if game.view().legal else False)
    said = typing(game, "10x2", "10", "10", "10", "", "")
    assert "The other players leave Eve 2 spots, not 3." in said
    assert bets(game, 4) == [10, 10]


def test_a_spot_that_goes_to_a_newcomer_is_mentioned(typing):
    game = dealt("TS TH TD TC KS KH KD 9D", seats=3, kind=Game.new)
    act(game, "stand", "stand", "stand")
    said = typing(game, "10x3", "10x3", "j", "Di", "", "", "10", "10")
    assert "The other players leave Bo 2 spots, not 3." in said


def test_spots_and_hands_are_named_in_words(typing, snapshot):
    game = seated("2S AS 8C 2H KD 8D AH 3C 2D 4H 3S 2C TS KH", "macau", kind=Game.new, chips=100, charlie=5)
    answers = ("25x3", "y", "y", "h", "h", "h", "p", "table", "d", "s", "table")
    assert typing(game, *answers, cards="words").splitlines() == snapshot
    assert game.view().seats[0].net_cents == 0


def test_a_summary_counts_every_open_stake(capsys):
    game = on_spots("8S 9H 8H 9D AS 2C 3C", 2, bet=50, preset="macau")
    act(game, True, True, "split")
    Terminal().print(summary(game.view()))
    assert ["Ann", "0", "1,000", "broke", "even"] in map(str.split, capsys.readouterr().out.splitlines())


def test_the_coach_counts_the_wallet_as_the_review_does(typing, games):
    game = dealt("6S TC 5H 6D TS", kind=logged(games), chips=14)
    said = typing(game, "?", "h", "n", "d", aids=Aids("warn"))
    assert "d double and buy 6" in said
    assert ("\nDouble. " in said, "The chart says double." in said) == (True, True)
    assert "Ann buys 6 in chips.\nAnn doubles to 20" in said
    assert Reviewer().review(LogReader(closed_log(game)))[0].accuracy == 1


def test_a_question_with_a_right_answer_offers_no_purchase():
    flow = pose(ConsoleStyle(), Scene(dealt("6S TC 5H 6D", chips=10).view()), 1)
    next(flow)
    assert [option.word for option in next(flow).options] == ["hit", "stand", "surrender"]


@pytest.mark.parametrize(
    ("preset", "changes", "there", "absent"),
    [
        ("classic", {}, ["Spots", "Buying in", "R  Surrender"], ["Waiting", "Original bets", "has not bust"]),
        ("macau", {"charlie": 6}, ["Waiting", "Original bets", "6 cards that has not", "not against an"], []),
        ("home", {"double_on": "never", "max_splits": 0}, [], ["Buying in", "D  Double", "R  Surrender"]),
    ],
)
def test_help_explains_only_what_the_table_has(typing, preset, changes, there, absent):
    said = typing(seated(preset=preset, kind=Game.new, **changes), "help")
    assert [term for term in there + absent if term in said] == there


async def test_one_key_chooses_spots_and_enter_repeats_them():
    game = seated(TWO_WINS, kind=Game.new)
    async with playing(game) as player:
        await player.click("X 2 spots")
        await player.sees("spot 2")
        await player.press(*"25", "enter", "s", "s")
        await player.sees("Enter Bet 25 × 2")
        await player.press("enter")
    assert (game.view().round, bets(game)) == (2, [25, 25])


async def test_the_arrows_keep_typed_spots():
    game = seated(TWO_WINS, kind=Game.new)
    async with playing(game) as player:
        await player.press(*"25x2", "up", "enter")
    assert bets(game) == [35, 35]


async def test_spots_typed_during_the_last_deal_are_not_taken_for_digits(monkeypatch):
    monkeypatch.setattr("blackjack.tui.stage.pause_after", lambda *_: 3600)
    async with playing(dealt("TS 9C TH 9D", kind=Game.new)) as player:
        await player.press("s")
        await player.sees("Skip ahead")
        for character in "25x2":  # with no time between them for the deal to end
            player.app.screen._press(character, character, 0)
        await player.sees("25x2_")


@pytest.mark.parametrize(("stack", "key"), [(TWO_WINS, "s"), ("TS TH 9C 6S 6H AD", "y")])
async def test_type_ahead_decides_nothing_for_the_next_spot(stack, key):
    game = on_spots(stack, 2)
    async with playing(game, reading_seconds=3600) as player:
        player.app.screen.guard._answered = True
        await player.press(key, key, "enter")
        await player.sees("Ann (spot 2), ")
    assert game.view().turn.hand == 1


async def test_one_key_buys_the_chips_and_splits():
    game = dealt("8S TC 8H 6D 3C 2C", kind=Game.new, chips=14)
    async with playing(game) as player:
        await player.sees("P Split (buy 6)")
        await player.press("p")
    assert (bets(game), game.view().seats[0].money_cents) == ([10, 10], 98_000)


async def test_the_keys_fit_80_columns_with_two_large_purchases():
    async with playing(dealt("8S TC 8H 6D", kind=Game.new, chips=387.5, bet=300)) as player:
        await player.sees("D Double (buy 212.50)   P Split (buy 212.50)   R Surrender")
        assert [key for key in ("? Hint", "G Chart", "Q Quit") if key not in player.text()] == []


async def test_a_stake_that_came_back_and_a_waiting_charlie_read_sensibly():
    game = on_spots("2S 8C 2H 8D TH 3C 2D 4H 3S 2C TS AH", 2, bet=25, preset="macau", charlie=5)
    async with playing(game) as player:
        await player.press("h", "h", "h")
        await player.sees("Charlie waits")
        assert "5 cards win · His blackjack takes first bets only" in player.text()
        await player.press("p", "d", "s")
        for result in ("13 Lose -25", "21 Lose -25 of 50", "10 Lose 0 of 25"):
            await player.sees(result)


def test_a_player_who_cannot_pay_for_insurance_is_told_so():
    said = blackjack("--preset=vegas", "--player=Me:1000", "--seed=23", typed="45\n15x3\n").stdout
    assert "The dealer shows A♦. Me has too few chips to insure." in said
