import random
import re
from itertools import cycle, pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from rich.cells import cell_len
from support import act, play_on, random_move, seated

from blackjack.engine import Bet, Start
from blackjack.engine.money import format_gain
from blackjack.game import Game
from blackjack.tui.drawing.table import draw_table

NAMES = ["李小龍" * 6, "e\u0301" * 20, "👩‍👩‍👧 Zoe", "Di", "Eve", "Flo", "Gus"]


def picture(view, width, height):
    return ["".join(segment.text for segment in line) for line in draw_table(view, 0, width, height, True)]


@settings(max_examples=80)
@given(st.integers(1, 7), st.integers(1, 220), st.integers(1, 60), st.integers(0, 999))
def test_every_line_is_as_wide_as_the_window(seats, width, height, seed):
    table, chance = seated(seats=seats, names=NAMES, seed=seed), random.Random(seed)
    for _ in range(chance.randint(0, 30)):
        table.do(random_move(table.view(), chance, several_spots=True))
    assert [cell_len(line) for line in picture(table.view(), width, height)] == [width] * height


def on_spots(stack, spots, **changes):
    table = seated(" ".join(stack), seats=len(spots), decks=8, chips=1000, **changes)
    table.do(Start())
    for seat, each in enumerate(spots):
        table.do(Bet(seat, 2500, each))
    return table


FULL_TABLES = [
    spots for seats in range(3, 8) for spots in product((1, 2, 3), repeat=seats) if sum(spots) == 7
]


@pytest.mark.parametrize("spots", [(3,), (3, 3), *FULL_TABLES], ids=str)
def test_all_shows_on_a_felt_of_80_by_16_when_every_spot_is_insured_and_split_to_four_hands(spots):
    tens, count = [rank + suit for rank in "TJQK" for suit in "SHDC"] * 8, sum(spots)
    table = on_spots([*tens[:count], "8S", *tens[count : 2 * count], "AH", *tens[2 * count : 70]], spots)
    while table.turn:
        view = table.view()
        if view.legal and "split" not in view.legal and view.turn.hand % 4 == 0:
            text = "\n".join(picture(view, 80, 16))
            assert " ▶ 20 " in text
            assert len(re.findall(r"\b20\b", text)) == sum(len(seat.hands) for seat in view.seats)
        act(table, "split" if "split" in view.legal else "stand" if view.legal else True)
    text = "\n".join(picture(table.view(), 80, 16))
    assert len(re.findall(r"20 (Win )?\+25", text)) == 4 * count
    assert text.count(" ins") == count
    assert re.findall(r"(?:spot |#)(\d)", text) == [
        str(n + 1) for each in spots if each > 1 for n in range(each)
    ]
    assert all(seat.name in text for seat in table.view().seats)


@pytest.mark.parametrize("spots", [(1,), (3, 3, 1), (2, 3, 2), (1,) * 7], ids=str)
def test_every_card_of_a_seven_card_charlie_can_be_read_on_a_felt_of_80_by_16(spots):
    count, suits = sum(spots), cycle("SHDC")
    ranks = ["2"] * count + ["9"] + ["3"] * count + ["8"] + list("43A2A") * count
    table = on_spots([rank + next(suits) for rank in ranks], spots, charlie=7)
    act(table, *["hit"] * 5 * count)
    text = "\n".join(picture(table.view(), 80, 16))
    assert len(re.findall(r"\D{1,4}".join("2343A2A"), text)) == text.count("16 Charlie! +25") == count


def shape(view):
    return [[hand.spot for hand in seat.hands] for seat in view.seats]


def name_places(view, width, height):
    """With no score or arrow beside them, names are in the middle of their seats."""
    bare = replace(view, turn=None, seats=tuple(replace(seat, net_cents=0) for seat in view.seats))
    lines = ["".join(part.text for part in line) for line in draw_table(bare, None, width, height, True)]
    brackets = [[found.span() for found in re.finditer(r"╭─* Z[^╮]*╮", line)] for line in lines]
    return brackets, [
        (y, found.start()) for y, line in enumerate(lines) for found in re.finditer("(?<![╭─] )Z", line)
    ]


def random_frames(seats, seed, several_spots):
    """Pairs of views, one event apart, of a round that has been bet on and has the same hands in both."""
    game = seated(
        seats=seats, preset="strip", kind=Game.new, names=[f"Z{n}" for n in range(7)], seed=seed, min_bet=5
    )
    chance, views = random.Random(seed), []
    while game.view().round < 3:
        views += [frame.view for frame in game.frames(random_move(game.view(), chance, several_spots))]
    return [pair for pair in pairwise(views) if shape(pair[0]) == shape(pair[1]) and all(shape(pair[0]))]


WINDOWS = st.sampled_from([(80, 16), (80, 17), (64, 20), (100, 26), (150, 40)])


@settings(max_examples=30)
@given(st.integers(1, 7), st.integers(0, 999), st.booleans(), WINDOWS)
def test_seats_keep_their_places_as_cards_and_results_come(seats, seed, several_spots, window):
    for before, after in random_frames(seats, seed, several_spots):
        assert name_places(before, *window) == name_places(after, *window)


@settings(max_examples=30)
@given(st.integers(1, 7), st.integers(0, 999), WINDOWS)
def test_the_cards_of_ordinary_hands_stay_where_they_were_dealt(seats, seed, window):
    def corners(view):
        lines = picture(view, *window)
        return {(y, found.start()) for y, line in enumerate(lines) for found in re.finditer(r"╭(?=\w)", line)}

    for before, after in random_frames(seats, seed, False):
        hands = [hand for seat in after.seats for hand in seat.hands]
        if len(after.dealer.cards) <= 4 and all(len(hand.cards) <= 3 and not hand.splits for hand in hands):
            assert corners(before) <= corners(after)


@pytest.mark.parametrize("height", [16, 17])
@pytest.mark.parametrize("seats", range(1, 8))
def test_every_seat_shows_its_score_and_all_or_none_their_wallets(seats, height):
    table = seated(seats=seats, names=[f"Counter {n} (bot)" for n in range(1, 8)], preset="strip", chips=900)
    for rounds in range(1, 9):
        view = play_on(table, rounds, several_spots=rounds > 4).view()
        nets = [123_450 * (at - 1) + 100 * at * (at > 1) for at in range(seats)]
        view = replace(
            view,
            seats=tuple(replace(seat, net_cents=net) for seat, net in zip(view.seats, nets, strict=True)),
        )
        text = "\n".join(picture(view, 80, height))
        assert [net for net in nets if (format_gain(net) if net else "even") not in text] == []
        assert text.count("wallet") in (0, seats)
