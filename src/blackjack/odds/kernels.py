"""The compiled loops. They know no rule: they walk tables that were built from the engine's laws.

They share one file because Numba's cache notices changes only to a kernel's own file. Indexes are cast to
uint64 where it counts, as Numba tests every signed one for being negative.

Every value here is weighted: it is the gain times the chance that the hole card is one that the dealer's
play allows. Say he has checked under a ten, and 4 of the 49 unseen cards are aces: a sure win is then worth
45/49. Weighted values add up over cards without renormalising, and one division at the end gives the gain
that a player can expect, knowing what they know.

What the dealer's blackjack gives back of a double or a split is left for the caller to add.
"""

from typing import Final, NamedTuple

import numpy as np
from numpy import int64, uint64

from blackjack.compiling import Array, kernel

CARD_VALUES: Final = 10
LANES: Final = 64  # shoes that a dealer's program works on at once

# A dealer's program works in rows of lanes. It starts from the ten counts and these, and ends in a row for
# each ending. The rows after those are its own.
SIZE_ROW: Final = 10
ONES_ROW: Final = 11
ENDING_ROW: Final = 12
ROWS: Final = 1024

# A step of a program is (operation, row, a, b, number).
SET: Final = 0  # row = number * a * b
ADD: Final = 1  # row += number * a * b
FALL: Final = 2  # row = a * (b - number), a step of a falling factorial
DIVIDE: Final = 3  # row = a / (b - number)

# The ways to play a hand. Values come in an array by way, shoe and hand.
BEST: Final = 0
HIT: Final = 1
STAND: Final = 2
DOUBLE: Final = 3
WAYS: Final = 4

TIE: Final = 1e-12  # values nearer than this differ only by rounding
BUST: Final = -1  # in place of a hand's child
_SHOWN: Final = 1  # as a set of hole cards: see `position`
_PLAYED: Final = 1
_STOOD_ON: Final = 2


class Hands(NamedTuple):
    """The hands that one start can grow into (see `hand_graph`), and what they pay, in bets."""

    drawn: Array  # [hand, value]: the cards drawn since the start
    children: Array  # [hand, value]: the hand that one more card makes, or BUST
    levels: Array  # where the hands with 0, 1, 2... cards drawn start
    pays: Array  # [hand, ending]: the gain of standing
    choices: Array  # [hand]: the way that it is played; STAND for one that is finished
    bust: float  # the gain of busting
    doubled: float  # the stake after a double


class Program(NamedTuple):
    """A dealer who will play his hand out (see `dealer_programs`)."""

    steps: Array
    holes: int  # the set of values that his hidden card can have


class Turns(NamedTuple):
    """Under rotation, each dealer that draws can lead to. Fewer draws come first."""

    draws: Array  # [turn]: how many cards he has drawn
    drawn: Array  # [turn, value]: which
    holes: Array  # [turn]: the set of values that his hidden card can have
    standing_holes: Array  # [turn]: those with which he stands now
    steps: Array  # all programs, end to end
    program: Array  # [turn]: where his program starts and ends
    standing_program: Array  # [turn]: the same, once he has stood
    following: Array  # [turn, value]: the turn after he draws that card, or 0 for none
    busting_holes: Array  # [turn, bust, value]: the hidden cards with which that card busts him in that way
    first_bust: int  # the ending of the first way to bust


@kernel
def run_program(steps: Array, endings: int, work: Array) -> None:
    """Gives the chance of each ending, for the shoe in each lane."""
    lanes = uint64(LANES)
    for at in range(uint64(ENDING_ROW * LANES), uint64((ENDING_ROW + endings) * LANES)):
        work[at] = 0.0
    for step in range(len(steps)):
        operation, number = steps[step, 0], float(steps[step, 4])
        row, a, b = (
            uint64(steps[step, 1]) * lanes,
            uint64(steps[step, 2]) * lanes,
            uint64(steps[step, 3]) * lanes,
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
    steps: Array, drawn: Array, pays: Array, shoes: Array, some: Array, work: Array, stand: Array
) -> None:
    """The value of standing on `some` of the hands, against each of the shoes. Each pair takes a lane."""
    count, jobs, endings = len(some), len(some) * len(shoes), pays.shape[1]
    for lane in range(LANES):
        work[ONES_ROW * LANES + lane] = 1.0
    for first in range(0, jobs, LANES):
        used = uint64(min(LANES, jobs - first))

        # Load each lane with what its hand leaves of its shoe.
        shoe, place = first // count, first % count
        for lane in range(used):
            size, hand = 0.0, uint64(some[uint64(place)])
            for value in range(uint64(CARD_VALUES)):
                left = max(shoes[uint64(shoe), value] - drawn[hand, value], 0.0)
                work[value * uint64(LANES) + lane] = left
                size += left
            work[uint64(SIZE_ROW * LANES) + lane] = size
            shoe, place = (shoe + 1, 0) if place + 1 == count else (shoe, place + 1)

        run_program(steps, endings, work)

        # Pay each lane's hand against the endings.
        shoe, place = first // count, first % count
        for lane in range(used):
            gain, hand = 0.0, uint64(some[uint64(place)])
            for ending in range(uint64(endings)):
                gain += pays[hand, ending] * work[(uint64(ENDING_ROW) + ending) * uint64(LANES) + lane]
            stand[uint64(shoe), hand] = gain
            shoe, place = (shoe + 1, 0) if place + 1 == count else (shoe, place + 1)


@kernel
def _draw(
    drawn: Array, children: Array, bust: float, hand: int, shoe: Array, holes: int, worth: Array
) -> float:
    """The value of one more card, given the `worth` of each hand that it can make."""
    gain = size = fitting = busting = both = 0.0
    for value in range(uint64(CARD_VALUES)):
        # Without branches, which the processor could not foresee.
        left, child = max(shoe[value] - drawn[uint64(hand), value], 0.0), children[uint64(hand), value]
        fits, busts = holes >> (int64(value) + 1) & 1, child == BUST
        size += left
        fitting += left * fits
        busting += left * busts
        both += left * (fits & busts)
        gain += left * (not busts) * worth[uint64(max(child, 0))]
    # A bust is weighted too, and the card that busts cannot also be the hole card.
    busts_weighted = busting if holes & _SHOWN else (busting * fitting - both) / max(size - 1, 1.0)
    return (gain + bust * busts_weighted) / max(size, 1.0)


@kernel
def play_out(
    hands: Hands, dealer: Program, shoes: Array, level: int, work: Array, lists: Array, values: Array
) -> None:
    """Values the hands of one level, and all that their choices lead to, where the dealer plays last.

    The first shoe holds every card that the others do. `lists` is room for three numbers a hand, as
    allocating here would add to the time that the first hint takes to compile.
    """
    drawn, children, choices = hands.drawn, hands.children, hands.choices

    # Forwards: find the hands that play can reach, and those that it can stand on.
    reached, played, stood_on = lists[0], lists[1], lists[2]
    for hand in range(uint64(len(drawn))):
        reached[hand] = 0
    playing = standing = 0
    for hand in range(hands.levels[level], hands.levels[level + 1]):
        reached[hand] = _PLAYED
        for value in range(CARD_VALUES):
            if drawn[hand, value] >= shoes[0, value] + 1:
                reached[hand] = 0
    for hand in range(hands.levels[level], len(drawn)):
        choice = choices[hand]
        if reached[hand] & _PLAYED:
            played[playing] = hand
            playing += 1
            reached[hand] |= _STOOD_ON if choice in (BEST, STAND) else 0
            for value in range(CARD_VALUES if choice != STAND else 0):
                if children[hand, value] != BUST and drawn[hand, value] < shoes[0, value]:
                    reached[children[hand, value]] |= _STOOD_ON if choice == DOUBLE else _PLAYED
        if reached[hand] & _STOOD_ON:
            stood_on[standing] = hand
            standing += 1

    _stand(dealer.steps, drawn, hands.pays, shoes, stood_on[:standing], work, values[STAND])

    # Backwards: a hand's children are valued before it is.
    for at in range(len(shoes)):
        shoe, best, hit, stand = shoes[at], values[BEST, at], values[HIT, at], values[STAND, at]
        for place in range(playing - 1, -1, -1):
            hand = played[place]
            choice = choices[hand]
            if choice == STAND:
                best[hand] = stand[hand]
            elif choice == DOUBLE:
                best[hand] = hands.doubled * _draw(
                    drawn, children, hands.bust, hand, shoe, dealer.holes, stand
                )
            else:
                hit[hand] = _draw(drawn, children, hands.bust, hand, shoe, dealer.holes, best)
                best[hand] = hit[hand] if choice == HIT else max(hit[hand], stand[hand])


@kernel
def add_doubles(hands: Hands, holes: int, shoe: Array, level: int, values: Array) -> None:
    """For the hands of a level whose children all have a value for standing."""
    for hand in range(hands.levels[level], hands.levels[level + 1]):
        one_card = _draw(hands.drawn, hands.children, hands.bust, hand, shoe, holes, values[STAND, 0])
        values[DOUBLE, 0, hand] = hands.doubled * one_card


@kernel
def play_in_rotation(
    hands: Hands, turns: Turns, shoe: Array, start: int, work: Array, lists: Array, values: Array, hits: Array
) -> None:
    """As `play_out` for the level `start`, where the dealer takes a turn after each hit.

    So a hand that has hit k times meets only dealers with k draws, or ones who have stood. Each turn is
    valued from those that follow it, the last first. If `hits` has room, it is told whether the best play
    is a hit: by turn, by whether he has stood at it, and by hand.
    """
    drawn, children, levels, pays, choices = (
        hands.drawn,
        hands.children,
        hands.levels,
        hands.pays,
        hands.choices,
    )
    following, busting_holes = turns.following, turns.busting_holes
    widest = 0
    for level in range(start, len(levels) - 1):
        widest = max(widest, levels[level + 1] - levels[level])
    at_turn = np.zeros((len(turns.draws), widest))  # the value of each hand that is to act against a dealer
    after_hit, left, counts = np.zeros(len(drawn)), np.empty((1, CARD_VALUES)), np.empty(CARD_VALUES)
    every_hand = np.arange(len(drawn), dtype=np.int32)
    best, hit, stand = values[BEST, 0], values[HIT, 0], values[STAND, 0]
    for turn in range(len(turns.draws) - 1, -1, -1):
        level = start + turns.draws[turn]
        can_happen = level + 2 < len(levels)
        for value in range(CARD_VALUES):
            left[0, value] = shoe[value] - turns.drawn[turn, value]
            can_happen = can_happen and left[0, value] >= 0
        if not can_happen:
            continue
        first, first_hit, last = levels[level], levels[level + 1], levels[level + 2]

        # After a hit he stands, and the hand is played out as in seat order...
        for hand in range(first_hit, last):
            best[hand] = 0.0
        if turns.standing_holes[turn]:
            steps = turns.steps[turns.standing_program[turn, 0] : turns.standing_program[turn, 1]]
            play_out(hands, Program(steps, turns.standing_holes[turn]), left, level + 1, work, lists, values)
            for hand in range(first_hit, len(drawn) if len(hits) else 0):
                hits[turn, 1, hand] = lists[0, hand] & _PLAYED and hit[hand] > stand[hand] - TIE

        # ...or he draws, unless the hit has finished the hand.
        steps = turns.steps[turns.program[turn, 0] : turns.program[turn, 1]]
        _stand(steps, drawn, pays, left, every_hand[first:last], work, values[STAND])
        for hand in range(uint64(first_hit), uint64(last)):
            if choices[hand] == STAND:
                after_hit[hand] = stand[hand]
                continue
            gain = size = 0.0
            for value in range(uint64(CARD_VALUES)):
                counts[value] = max(left[0, value] - drawn[hand, value], 0.0)
                size += counts[value]
                if following[turn, value]:
                    gain += counts[value] * at_turn[uint64(following[turn, value]), hand - uint64(first_hit)]
            for bust in range(busting_holes.shape[1]):
                pairs = 0.0  # of a card that busts him and a hole card that it busts
                for value in range(uint64(CARD_VALUES)):
                    holes, fitting = busting_holes[turn, bust, value], 0.0
                    for hole in range(uint64(CARD_VALUES if holes > _SHOWN else 0)):
                        fitting += (holes >> (int64(hole) + 1) & 1) * (counts[hole] - (hole == value))
                    pairs += counts[value] * (max(size - 1, 1.0) if holes & _SHOWN else fitting)
                gain += pairs / max(size - 1, 1.0) * pays[hand, turns.first_bust + bust]
            after_hit[hand] = best[hand] + gain / max(size, 1.0)

        # The hand chooses.
        unseen, holes = left[0], turns.holes[turn]
        for hand in range(first, first_hit):
            best[hand] = stand[hand]
            if choices[hand] != STAND:
                hit[hand] = _draw(drawn, children, hands.bust, hand, unseen, holes, after_hit)
                best[hand] = max(hit[hand], stand[hand])
                if len(hits):
                    hits[turn, 0, hand] = hit[hand] > stand[hand] - TIE
            at_turn[turn, hand - first] = best[hand]
