"""The compiled loops for rotation, where the dealer takes a turn after each hit. See `kernels` too.

A hand that has hit k times meets only dealers with k draws, or ones who have stood. Each turn is valued from
those that follow it, the last first, and for all hands at once: a hand takes a lane.

Busts are most of the draws, and need no work if they count as nothing. So while the dealer draws, a value is
counted from what his bust pays; and while the hand draws, from what its own bust does. The two differ by the
hand's gap times its weight, which is the chance that the hole card fits.
"""

from typing import Final, NamedTuple

from numpy import int64, uint64

from blackjack.arrays import Array
from blackjack.compiling import bare_kernel

DRAWS: Final = -1  # in place of an ending
_CARD_VALUES: Final = 10

# The rows to work in, with a lane for each hand.
_SHARE: Final = 0  # the chance of any one unseen card
_WEIGHT: Final = 1
_STAND: Final = 2  # counted from the dealer's bust
_HIT: Final = 3  # from the hand's
_BEST: Final = 4  # likewise
ROWS: Final = 5


class Turns(NamedTuple):
    """Each dealer that draws can lead to (see `dealer_turns`). Fewer draws come first."""

    draws: Array  # [turn]: how many cards he has drawn
    drawn: Array  # [turn, value]: which
    holes: Array  # [turn]: the set of values that his hidden card can have; see `position`
    endings: Array  # [turn, hole]: the ending on which he stands now, or DRAWS
    following: Array  # [turn, value]: the turn after he draws that card, or 0 for none
    odd_busts: (
        Array  # [turn, value, bust]: where not all busts pay alike, the holes that make each other kind
    )
    first_bust: int  # the ending of the first of those
    reach: int  # a turn and those that follow it are within so many places


class Lanes(NamedTuple):
    """`kernels.Hands`, laid out for vectors. The first level is that of the hands to be valued."""

    drawn: Array  # [value, hand]
    cards: Array  # [hand]: how many it has drawn
    most: Array  # [value]: the most that any has
    pays: Array  # [ending, hand], counted from the dealer's bust
    gaps: Array  # [hand]: what his bust pays over the hand's own
    may_hit: Array  # [hand]
    levels: Array
    draws: Array  # [draw]: a hand, a value that does not bust it, how many of those it has, and the new hand
    draw_levels: Array  # where the draws of each level start
    bust: float


@bare_kernel
def _unseen(drawn: Array, left: Array, value: int, hand: int) -> float:
    return max(float(left[uint64(value)] - drawn[uint64(value), hand]), 0.0)


@bare_kernel
def _share_out(lanes: Lanes, left: Array, rows: Array) -> None:
    every, size = uint64(rows.shape[1]), 0.0
    for value in range(_CARD_VALUES):
        size += left[value]
    for hand in range(every):
        rows[_SHARE, hand] = size - lanes.cards[hand]
    for value in range(_CARD_VALUES):  # in an average shoe, part of a card can be drawn as a whole one
        for hand in range(
            every if left[value] < lanes.most[value] and not _whole(left[value]) else uint64(0)
        ):
            rows[_SHARE, hand] += max(lanes.drawn[uint64(value), hand] - left[value], 0.0)
    for hand in range(every):
        rows[_SHARE, hand] = 1 / max(rows[_SHARE, hand], 1.0)


@bare_kernel
def _whole(cards: float) -> bool:
    return bool(cards == int64(cards))


@bare_kernel
def _meet_a_stand(lanes: Lanes, endings: Array, left: Array, rows: Array) -> bool:
    """Every hand's weight and value if it stands, should the dealer stand now. Gives whether he can."""
    drawn, pays, every, stands = lanes.drawn, lanes.pays, uint64(rows.shape[1]), False
    for hand in range(every):
        rows[_WEIGHT, hand] = rows[_STAND, hand] = 0.0
    for hole in range(_CARD_VALUES + 1):
        if endings[hole] != DRAWS:
            ending, stands, value = uint64(endings[hole]), True, max(hole - 1, 0)
            for hand in range(every):
                chance = _unseen(drawn, left, value, hand) * rows[_SHARE, hand]
                chance = chance if hole else 1.0
                rows[_WEIGHT, hand] += chance
                rows[_STAND, hand] += chance * pays[ending, hand]
    return stands


@bare_kernel
def _choose(
    lanes: Lanes, left: Array, shallowest: int, deepest: int, rows: Array, hits: Array, tie: float
) -> None:
    """Values the hands of some levels, each from the next."""
    draws, gaps, may_hit, hit_row, best_row = lanes.draws, lanes.gaps, lanes.may_hit, rows[_HIT], rows[_BEST]
    for level in range(deepest, shallowest - 1, -1):
        first, last = uint64(lanes.levels[level]), uint64(lanes.levels[level + 1])
        for hand in range(first, last):
            rows[_HIT, hand] = 0.0
        for at in range(uint64(lanes.draw_levels[level]), uint64(lanes.draw_levels[level + 1])):
            hit_row[draws[at, 0]] += max(left[draws[at, 1]] - draws[at, 2], 0.0) * best_row[draws[at, 3]]
        for hand in range(first, last):
            hit = rows[_HIT, hand] * rows[_SHARE, hand]
            stand = rows[_STAND, hand] + gaps[hand] * rows[_WEIGHT, hand]
            rows[_BEST, hand] = hit if may_hit[hand] & (hit > stand) else stand
        for hand in range(first, last if len(hits) else first):
            stand = rows[_STAND, hand] + gaps[hand] * rows[_WEIGHT, hand]
            hits[hand] = may_hit[hand] and rows[_HIT, hand] * rows[_SHARE, hand] > stand - tie


@bare_kernel
def _add_his_draws(
    lanes: Lanes, turns: Turns, turn: int, left: Array, rows: Array, first: int, last: int, by_turn: Array
) -> None:
    """Adds to a turn's values what each card that he can draw leads to."""
    drawn, pays, here = lanes.drawn, lanes.pays, uint64(turn % turns.reach)
    for value in range(_CARD_VALUES):
        if turns.following[turn, value] and left[value] > 0:
            there = uint64(turns.following[turn, value] % turns.reach)
            for hand in range(uint64(first), uint64(last)):
                chance = _unseen(drawn, left, value, hand) * rows[_SHARE, hand]
                by_turn[here, hand] += chance * by_turn[there, hand]
        for bust in range(turns.odd_busts.shape[2]):
            holes = turns.odd_busts[turn, value, bust]
            for hand in range(uint64(first), uint64(last if holes else first)):
                others = max(1 / rows[_SHARE, hand] - 1, 1.0)
                fitting = others * (holes & 1)
                for hole in range(_CARD_VALUES):
                    fitting += (holes >> hole + 1 & 1) * (_unseen(drawn, left, hole, hand) - (hole == value))
                chance = _unseen(drawn, left, value, hand) * rows[_SHARE, hand] * fitting / others
                by_turn[here, hand] += chance * pays[turns.first_bust + bust, hand]


@bare_kernel
def _weigh(drawn: Array, holes: int, left: Array, rows: Array, first: int, last: int) -> None:
    for hand in range(uint64(first), uint64(last)):
        fitting = 0.0
        for value in range(_CARD_VALUES):
            fitting += (holes >> value + 1 & 1) * _unseen(drawn, left, value, hand)
        rows[_WEIGHT, hand] = fitting * rows[_SHARE, hand] + (holes & 1)


@bare_kernel
def play_in_rotation(
    lanes: Lanes,
    turns: Turns,
    shoe: Array,
    left: Array,
    later: Array,
    rows: Array,
    found: Array,
    hits: Array,
    tie: float,
) -> None:
    """`found` gets the weighted values of standing and of a hit, and `hits`, if it has room, every choice.

    `left`, `later` and `rows` are room to work in, as allocating here would add to the time to compile.
    """
    levels, gaps, top = lanes.levels, lanes.gaps, len(lanes.levels) - 1
    stands, bests = later[0], later[1]  # by turn and hand, counted from the dealer's bust
    unwanted, real, shared_at = lanes.may_hit[:0], True, -1
    for value in range(_CARD_VALUES):
        real &= _whole(shoe[value])
    for turn in range(len(turns.draws) - 1, -1, -1):
        can_happen = True
        for value in range(_CARD_VALUES):
            left[value] = shoe[value] - turns.drawn[turn, value]
            can_happen &= left[value] > -1
        if not can_happen:
            continue
        level, here = turns.draws[turn], uint64(turn % turns.reach)
        first, first_hit, last = (
            levels[min(level, top)],
            levels[min(level + 1, top)],
            levels[min(level + 2, top)],
        )
        stood_on = first_hit if turn else last  # a double ends the hand before he acts
        if level != shared_at or not real:  # a real shoe's shares go by the number of draws alone
            _share_out(lanes, left, rows)
            shared_at = level

        # He stands, and a hand that has just hit is played out as in seat order...
        may_stand = _meet_a_stand(lanes, turns.endings[turn], left, rows)
        if may_stand:
            _choose(lanes, left, level + 1, top - 1, rows, hits[turn, 1] if len(hits) else unwanted, tie)
        for hand in range(uint64(stood_on)):
            stands[here, hand] = rows[_STAND, hand]
        for hand in range(uint64(first_hit), uint64(last)):
            bests[here, hand] = may_stand * rows[_BEST, hand] - gaps[hand] * rows[_WEIGHT, hand]

        # ...or he draws.
        _add_his_draws(lanes, turns, turn, left, rows, levels[0], stood_on, stands)
        if level >= top:
            continue
        _add_his_draws(lanes, turns, turn, left, rows, first_hit, last, bests)

        # Before that, the hand chooses.
        _weigh(lanes.drawn, turns.holes[turn], left, rows, first, last)
        for hand in range(uint64(first), uint64(stood_on)):
            rows[_STAND, hand] = stands[here, hand]
        for hand in range(uint64(first_hit), uint64(last)):
            rows[_BEST, hand] = bests[here, hand] + gaps[hand] * rows[_WEIGHT, hand]
        _choose(lanes, left, level, level, rows, hits[turn, 0] if len(hits) else unwanted, tie)
        for hand in range(uint64(first), uint64(first_hit)):
            bests[here, hand] = rows[_BEST, hand] - gaps[hand] * rows[_WEIGHT, hand]

    for hand in range(levels[min(2, top)]):
        found[0, hand] = rows[_STAND, hand] + (gaps[hand] + lanes.bust) * rows[_WEIGHT, hand]
        found[1, hand] = rows[_HIT, hand] * rows[_SHARE, hand] + lanes.bust * rows[_WEIGHT, hand]
