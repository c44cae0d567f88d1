"""The compiled loops. They know no rule: they walk tables that were built from the engine's laws.

They share one file because Numba's cache notices changes only to a kernel's own file.

Every value here is weighted: it is the gain times the chance that the hole card is one that the dealer's
play allows. Weighted values add up over cards without renormalising, and one division at the end gives
the gain that a player can expect, knowing what they know.
"""

from typing import Final

import numpy as np
from numpy import int64, uint64

from blackjack.compiling import Array, kernel

LANES: Final = 64  # hands that the dealer's program works on at once

# The rows that a dealer's program starts from and ends in: ten counts, their sum, ones, and seven endings.
SIZE_ROW: Final = 10
ONES_ROW: Final = 11
ENDING_ROW: Final = 12
ENDINGS: Final = 7

# A step of a program is (operation, row, a, b, number).
SET: Final = 0  # row = number * a * b
ADD: Final = 1  # row += number * a * b
FALL: Final = 2  # row = a * (b - number), a step of a falling factorial
DIVIDE: Final = 3  # row = a / (b - number)
ROWS: Final = 256

BEST: Final = 0
HIT: Final = 1
STAND: Final = 2
DOUBLE: Final = 3
BUST: Final = -1  # in place of a hand's child


@kernel
def run_program(program: Array, work: Array) -> None:
    """Gives the chance of each ending, for the shoe in each lane."""
    lanes = uint64(LANES)
    for at in range(ENDING_ROW * LANES, (ENDING_ROW + ENDINGS) * LANES):
        work[at] = 0.0
    for step in range(len(program)):
        operation, number = program[step, 0], float(program[step, 4])
        row, a, b = (
            uint64(program[step, 1]) * lanes,
            uint64(program[step, 2]) * lanes,
            uint64(program[step, 3]) * lanes,
        )
        if operation == ADD:
            for lane in range(lanes):
                work[row + lane] += number * work[a + lane] * work[b + lane]
        elif operation == SET:
            for lane in range(lanes):
                work[row + lane] = number * work[a + lane] * work[b + lane]
        elif operation == FALL:
            for lane in range(lanes):
                work[row + lane] = work[a + lane] * max(work[b + lane] - number, 0.0)
        else:
            for lane in range(lanes):
                work[row + lane] = work[a + lane] / max(work[b + lane] - number, 1.0)


@kernel
def _stand(
    program: Array, drawn: Array, pays: Array, shoes: Array, hands: Array, work: Array, stand: Array
) -> None:
    """The value of standing on each of the hands, against each of the shoes."""
    count, jobs = len(hands), len(hands) * len(shoes)
    for lane in range(LANES):
        work[ONES_ROW * LANES + lane] = 1.0
    for first in range(0, jobs, LANES):
        used = min(LANES, jobs - first)
        shoe, place = first // count, first % count
        for lane in range(uint64(used)):
            size, hand = 0.0, uint64(hands[uint64(place)])
            for value in range(uint64(10)):
                left = max(shoes[uint64(shoe), value] - drawn[hand, value], 0.0)
                work[value * uint64(LANES) + lane] = left
                size += left
            work[uint64(SIZE_ROW * LANES) + lane] = size
            shoe, place = (shoe + 1, 0) if place + 1 == count else (shoe, place + 1)
        run_program(program, work)
        shoe, place = first // count, first % count
        for lane in range(uint64(used)):
            gain, hand = 0.0, uint64(hands[uint64(place)])
            for ending in range(uint64(ENDINGS)):
                gain += pays[hand, ending] * work[(uint64(ENDING_ROW) + ending) * uint64(LANES) + lane]
            stand[uint64(shoe), hand] = gain
            shoe, place = (shoe + 1, 0) if place + 1 == count else (shoe, place + 1)


@kernel
def _draw(drawn: Array, children: Array, hand: int, shoe: Array, holes: int, values: Array) -> float:
    """The value of one more card, where `values` holds the worth of each hand that it can make."""
    gain = size = fitting = busting = both = 0.0
    for value in range(uint64(10)):
        # Without branches, which the processor could not foresee.
        left, child = max(shoe[value] - drawn[uint64(hand), value], 0.0), children[uint64(hand), value]
        fits, busts = holes >> (int64(value) + 1) & 1, child == BUST
        size += left
        fitting += left * fits
        busting += left * busts
        both += left * (fits & busts)
        gain += left * (not busts) * values[uint64(max(child, 0))]
    lost = busting if holes & 1 else (busting * fitting - both) / max(size - 1, 1.0)
    return (gain - lost) / max(size, 1.0)


@kernel
def play_out(
    program: Array, holes: int, drawn: Array, children: Array, pays: Array, choices: Array, shoes: Array,
    first: int, last: int, work: Array, values: Array,
) -> None:  # fmt: skip
    """Values the hands from `first` up to `last`, and all that `choices` leads to from them.

    `values` gets four planes of (shoe, hand): as played, hit, stand, and double for hands that ask for it.
    The first shoe holds every card that the others do.
    """
    total = len(drawn)
    # 1 for a hand that is played on, 2 for one that is stood on.
    wanted = np.zeros(total, np.uint8)
    played, stood = np.empty(total, np.int64), np.empty(total, np.int64)
    playing = standing = 0
    for hand in range(first, total):
        if hand < last:
            wanted[hand] |= 1
            for value in range(10):
                if drawn[hand, value] >= shoes[0, value] + 1:
                    wanted[hand] = 0
        choice = choices[hand]
        if wanted[hand] & 1:
            played[playing] = hand
            playing += 1
            wanted[hand] |= 2 if choice in (BEST, STAND) else 0
            for value in range(10 if choice != STAND else 0):
                if children[hand, value] != BUST and drawn[hand, value] < shoes[0, value]:
                    wanted[children[hand, value]] |= 2 if choice == DOUBLE else 1
        if wanted[hand] & 2:
            stood[standing] = hand
            standing += 1
    _stand(program, drawn, pays, shoes, stood[:standing], work, values[STAND])
    for at in range(len(shoes)):
        shoe, best, hit, stand = shoes[at], values[BEST, at], values[HIT, at], values[STAND, at]
        for place in range(playing - 1, -1, -1):
            hand = played[place]
            choice = choices[hand]
            if choice == STAND:
                best[hand] = stand[hand]
            elif choice == DOUBLE:
                best[hand] = 2 * _draw(drawn, children, hand, shoe, holes, stand)
            else:
                hit[hand] = _draw(drawn, children, hand, shoe, holes, best)
                best[hand] = hit[hand] if choice == HIT else max(hit[hand], stand[hand])


@kernel
def doubles(
    drawn: Array, children: Array, shoe: Array, holes: int, first: int, last: int, values: Array
) -> None:
    """Fills the fourth plane for hands whose children all have a value for standing."""
    for hand in range(first, last):
        values[DOUBLE, 0, hand] = 2 * _draw(drawn, children, hand, shoe, holes, values[STAND, 0])


@kernel
def play_in_rotation(
    programs: Array, turns: Array, drawn: Array, children: Array, pays: Array, choices: Array, levels: Array,
    shoe: Array, work: Array, values: Array,
) -> None:  # fmt: skip
    """As `play_out` for the first level of hands, where the dealer takes a turn after each hit.

    A row of `turns` is a dealer who has drawn some cards: see `tables.dealer_turns`. A hand of level k
    meets only dealers with k draws, or ones who have stood.
    """
    widest = 0
    for level in range(len(levels) - 1):
        widest = max(widest, levels[level + 1] - levels[level])
    worth = np.zeros((len(turns), widest))
    onward, left = np.zeros(len(drawn)), np.empty((1, 10))
    hands = np.arange(len(drawn))
    best, hit, stand = values[BEST, 0], values[HIT, 0], values[STAND, 0]
    for at in range(len(turns) - 1, -1, -1):
        turn = turns[at]
        level, holes, stood_holes = turn[0], turn[1], turn[2]
        can_happen = level + 2 < len(levels)
        for value in range(10):
            left[0, value] = shoe[value] - turn[7 + value]
            can_happen = can_happen and left[0, value] >= 0
        if not can_happen:
            continue
        first, middle, last = levels[level], levels[level + 1], levels[level + 2]
        for hand in range(middle, last):
            best[hand] = 0.0
        if stood_holes:
            stood = programs[turn[5] : turn[6]]
            play_out(stood, stood_holes, drawn, children, pays, choices, left, middle, last, work, values)
        _stand(programs[turn[3] : turn[4]], drawn, pays, left, hands[first:last], work, values[STAND])
        for hand in range(middle, last):
            gain = size = 0.0
            for value in range(10):
                size += max(left[0, value] - drawn[hand, value], 0.0)
            for value in range(10):
                count, following, busting = (
                    left[0, value] - drawn[hand, value],
                    turn[17 + value],
                    turn[27 + value],
                )
                if count > 0 and choices[hand] != STAND:
                    if following:
                        gain += count * worth[following, hand - middle]
                    fitting = 0.0
                    for hole in range(10 if busting > 1 else 0):
                        if busting >> (hole + 1) & 1:
                            fitting += left[0, hole] - drawn[hand, hole] - (hole == value)
                    gain += count * (1.0 if busting & 1 else fitting / max(size - 1, 1.0))
            onward[hand] = stand[hand] if choices[hand] == STAND else best[hand] + gain / max(size, 1.0)
        for hand in range(first, middle):
            best[hand] = stand[hand]
            if choices[hand] != STAND:
                hit[hand] = _draw(drawn, children, hand, left[0], holes, onward)
                best[hand] = max(hit[hand], stand[hand])
            worth[at, hand - first] = best[hand]
