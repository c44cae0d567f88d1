"""The compiled loop. It knows no rule: it draws cards and walks the table that `machine` builds.

Many shoes are played side by side, a card at a time, in loops without branches that compile to vector
instructions. Values are cast back to 16 or 32 bits at each step, or Numba would widen them to 64 and
fewer would fit a vector. A shoe is its running totals by rank, so there is nothing to shuffle: a card is
drawn by picking one of those left at random, and a shuffle puts the totals back.
"""

from typing import Final

import numpy as np
from numpy import float32, int16, int32, uint32, uint64

from blackjack.compiling import Array, aligned, kernel

LANES: Final = 128
RANKS: Final = 13
STRIDE: Final = 16  # moves for each state: one for each rank

# A move says how the next state gets its card, whether a round ended and how, the state, and the gain.
DRAW: Final = 1  # from the shoe; otherwise the card that was last put aside
PUT_ASIDE: Final = 2
SEEN: Final = 4  # the player sees it now
ENDED: Final = 8
STATE_SHIFT: Final = 4  # so that the field is the state's place in the table
ENDING_SHIFT: Final = 21
GAIN_SHIFT: Final = 24  # the gain's place in a list
MOST_STATES: Final = 1 << ENDING_SHIFT - STATE_SHIFT
_STATE: Final = MOST_STATES - 1 << STATE_SHIFT

# Gains are in tenths of a bet. One word holds the round's gain for each way that the dealer can end.
FIELD_BITS: Final = 9
NETS: Final = 1 << FIELD_BITS
NO_GAIN: Final = NETS // 2
_ALL_NO_GAIN: Final = sum(NO_GAIN << FIELD_BITS * ending for ending in range(7))

_DECK_PIPS: Final = 340
FURTHEST_COUNT: Final = 64
COUNTS: Final = 2 * FURTHEST_COUNT + 1

# Rows of the 16-bit lanes, the first two with one for each rank: the cards left up to it, now and when the
# round began.
_LEFT, _AT_START = 0, RANKS * LANES
_SIZE: Final = _LEFT + (RANKS - 1) * LANES
_PICK, _HOW, _CARD, _RUNNING, _HOLE_TAG, _UNSEEN, _SHUFFLE_BELOW, _PIPS = (
    row * LANES for row in range(26, 34)
)
# Rows of the 32-bit lanes.
_MOVE, _ASIDE, _PLACE, _ROW, _QUOTA, _ENDED, _COUNT = (row * LANES for row in range(7))


def lanes() -> tuple[Array, Array, Array]:
    """Fresh working arrays for `play`."""
    return aligned(34 * LANES, np.int16), aligned(7 * LANES, np.int32), aligned(LANES, np.int64)


@kernel
def _between(value: float32, low: float32, high: float32) -> float32:
    return low if value < low else high if value > high else value


@kernel
def play(
    moves: Array, gains: Array, layer: int, lowest: int, highest: int,
    decks: int, shuffle_below: int, few_pips: int, tags: tuple[int16, ...], first_count: int, balanced: bool,
    random: Array, quotas: Array, histogram: Array, trace: Array, short: Array, wide: Array, totals: Array,
) -> None:  # fmt: skip
    """Plays each lane's quota of rounds, and counts them by the count at the bet and their net gain.

    The table has `layer` moves for each count from `lowest` to `highest`. A round that starts with fewer
    than `few_pips` left, counting aces as one, might empty the shoe. `random` holds a xoshiro128++
    generator for each lane. `trace`, as far as it has room, gets the first lane's draws and results.
    """
    per_rank, full, traced, rounds_left = 4 * decks, 52 * decks, 0, quotas.sum()
    for lane in range(LANES):
        # Each lane starts at the end of a round that does not count, with a shuffle due.
        wide[_MOVE + lane], wide[_ENDED + lane], wide[_QUOTA + lane] = DRAW | SEEN, lane, quotas[lane]
        wide[_ROW + lane], short[_SHUFFLE_BELOW + lane] = -1, 1
    ended = LANES
    while rounds_left:
        for at in range(ended):
            own = uint64(uint32(wide[uint64(_ENDED + at)]))
            if wide[uint64(_QUOTA) + own] > 0 and wide[uint64(_ROW) + own] >= 0:
                ending = wide[uint64(_MOVE) + own] >> ENDING_SHIFT & 7
                key = wide[uint64(_ROW) + own] + (totals[own] >> FIELD_BITS * ending & NETS - 1)
                histogram[uint64(key)] += 1
                wide[uint64(_QUOTA) + own] -= 1
                rounds_left -= 1
                if traced < len(trace) and own == 0:
                    trace[traced] = -1 - key
                    traced += 1
            totals[own] = _ALL_NO_GAIN
            if short[uint64(_SIZE) + own] < short[uint64(_SHUFFLE_BELOW) + own]:
                for rank in range(RANKS):
                    short[uint64(_LEFT + rank * LANES) + own] = per_rank * (rank + 1)
                short[uint64(_RUNNING) + own], short[uint64(_UNSEEN) + own] = first_count, full
                short[uint64(_SHUFFLE_BELOW) + own], short[uint64(_PIPS) + own] = (
                    shuffle_below,
                    decks * _DECK_PIPS,
                )
                wide[uint64(_COUNT) + own] = (
                    0 if balanced else min(max(first_count >> 1, -FURTHEST_COUNT), FURTHEST_COUNT)
                )
            for rank in range(RANKS if short[uint64(_PIPS) + own] < few_pips else 0):
                short[uint64(_AT_START + rank * LANES) + own] = short[uint64(_LEFT + rank * LANES) + own]
            wide[uint64(_ROW) + own] = (wide[uint64(_COUNT) + own] + FURTHEST_COUNT) * NETS

        smallest = int16(full)
        for lane in range(LANES):
            smallest = min(smallest, short[_SIZE + lane])
        for lane in range(0 if smallest else LANES):
            if short[_SIZE + lane] == 0 and wide[_MOVE + lane] & DRAW:
                # The discards are all that this round did not start with. One seat can never use up a deck.
                below = 0
                for rank in range(RANKS):
                    upto = per_rank * (rank + 1) - short[_AT_START + rank * LANES + lane]
                    short[_LEFT + rank * LANES + lane] = upto
                    short[_RUNNING + lane] -= tags[rank] * (upto - below)
                    below = upto
                short[_UNSEEN + lane] += below
                short[_SHUFFLE_BELOW + lane] = full + 1

        for lane in range(LANES):
            a, b, c, d = (
                random[lane],
                random[LANES + lane],
                random[2 * LANES + lane],
                random[3 * LANES + lane],
            )
            mixed = uint32(a + d)
            bits = uint32(uint32(uint32(mixed << uint32(7)) | uint32(mixed >> uint32(25))) + a)
            c, d = uint32(c ^ a), uint32(d ^ b)
            random[lane], random[LANES + lane] = uint32(a ^ d), uint32(b ^ c)
            random[2 * LANES + lane] = uint32(c ^ uint32(b << uint32(9)))
            random[3 * LANES + lane] = uint32(uint32(d << uint32(11)) | uint32(d >> uint32(21)))
            # bits * size >> 32, in two halves that each fit 32 bits.
            size = uint32(short[_SIZE + lane] & 511)
            low = uint32(uint32(bits & uint32(0xFFFF)) * size) >> uint32(16)
            short[_PICK + lane] = int16(uint32(uint32(bits >> uint32(16)) * size + low) >> uint32(16))
            short[_HOW + lane] = int16(wide[_MOVE + lane])

        for lane in range(LANES):
            pick, how, card, tag = short[_PICK + lane], short[_HOW + lane], int16(0), tags[RANKS - 1]
            for rank in range(RANKS - 1, -1, -1):
                left = short[_LEFT + rank * LANES + lane]
                card, tag = (int16(rank), tags[rank]) if pick < left else (card, tag)
                short[_LEFT + rank * LANES + lane] = int16(left - (how & DRAW if pick < left else 0))
            # The one card that is drawn unseen, and seen without being drawn, is the hole card.
            hole_tag = short[_HOLE_TAG + lane]
            short[_HOLE_TAG + lane] = tag if how & (DRAW | SEEN) == DRAW else hole_tag
            tag = tag if how & DRAW else hole_tag
            short[_RUNNING + lane] = int16(short[_RUNNING + lane] + (tag if how & SEEN else int16(0)))
            short[_UNSEEN + lane] = int16(short[_UNSEEN + lane] - (int16(1) if how & SEEN else int16(0)))
            short[_PIPS + lane] = int16(
                short[_PIPS + lane] - (min(int16(card + 1), int16(10)) if how & DRAW else int16(0))
            )
            short[_CARD + lane] = card

        for lane in range(LANES):
            move, aside = wide[_MOVE + lane], wide[_ASIDE + lane]
            dealt = int32(short[_CARD + lane]) if move & DRAW else int32(aside & 15)
            kept = int32(aside << 4 | dealt) if move & PUT_ASIDE else aside
            wide[_ASIDE + lane] = kept if move & DRAW else int32(aside >> 4)
            # Tags, and so the running count, are doubled, which makes halves whole.
            left_unseen = float32(max(short[_UNSEEN + lane], int16(1))) if balanced else float32(52)
            count = np.floor(float32(short[_RUNNING + lane]) * float32(26) / left_unseen)
            wide[_COUNT + lane] = int32(_between(count, float32(-FURTHEST_COUNT), float32(FURTHEST_COUNT)))
            within = int32(_between(count, float32(lowest), float32(highest)) - float32(lowest))
            wide[_PLACE + lane] = int32(int32(move & _STATE | dealt) + int32(within * int32(layer)))

        if traced < len(trace) and wide[_QUOTA] > 0 and wide[_MOVE] & DRAW:
            trace[traced] = short[_CARD]
            traced += 1

        ended = 0
        for lane in range(LANES):
            wide[_MOVE + lane] = move = moves[uint64(uint32(wide[_PLACE + lane]))]
            totals[lane] += gains[uint64(uint32(move) >> GAIN_SHIFT)]
            wide[uint64(_ENDED + ended)] = lane
            ended += int(move & ENDED != 0)
