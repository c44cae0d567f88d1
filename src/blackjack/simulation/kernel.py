"""The compiled loop. It knows no rule: it draws cards and walks the table that `moves` builds.

Many shoes are played side by side, each in a *lane*, and `step` takes every lane one card further. The
phases that do the same sums in each lane compile to vector instructions, as long as they keep two habits:

- They use `_choose`, not `if`. Only AVX-512 can skip a load in some lanes; on other processors one `if` may
  send the whole loop through a lane at a time, at a tenth of the speed.
- They cast values back to 16 or 32 bits, or Numba would widen them to 64 and fewer would fit a vector. A loop
  goes at the pace of its widest value, so work on 16 bits has loops of its own.

After a change, run benchmarks/bench_simulator.py, which compiles this for each kind of processor. Numba's
cache of `rotation_kernel` does not notice a change to `count_of` or `random_bits`: edit that file too.
"""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy import float32, int16, int32, int64, uint32, uint64

from blackjack.arrays import Array
from blackjack.compiling import aligned, bare_kernel
from blackjack.simulation.strategy import FURTHEST_COUNT, Count, Seating

LANES: Final = 128
RANKS: Final = 13
NO_RANK: Final = RANKS  # when there is no card
STRIDE: Final = 16  # moves for each state: one for each rank

# A move says how the next state gets its card, which state that is, and what is gained.
ENDED: Final = 1  # the round is over, and the state's field holds the dealer's ending
DRAW: Final = 2  # a card comes from the shoe
SEEN: Final = 4  # the players see it or, if none is drawn, the hole card
HELD: Final = 8  # the card is another spot's: see `_pass_held_cards`
STATE_SHIFT: Final = 4  # so that the field is the state's place in the table
TAKE_BACK: Final = 1 << 22  # the next move goes by the card last put aside
PUT_ASIDE: Final = 1 << 23  # the drawn card is kept for later
GAIN_SHIFT: Final = 24  # the gain's place in a list
MOST_STATES: Final = TAKE_BACK >> STATE_SHIFT
MOST_GAINS: Final = 1 << 32 - GAIN_SHIFT
_STATE: Final = MOST_STATES - 1 << STATE_SHIFT

# Gains are in tenths of a bet. A word has a field for the round's gain at each way that the dealer can end,
# so a hand is settled before he plays: standing on 18 adds (+10, 0, -10, ...) for his (17, 18, 19, ...).
# Fields are as wide as the game needs. Those that do not fit one word go in a second, which is slower.
_WIDEST_FIELD: Final = 10
_WORD_BITS: Final = 63
MOST_ENDINGS: Final = 2 * (_WORD_BITS // _WIDEST_FIELD)
NETS: Final = 1 << _WIDEST_FIELD

COUNTS: Final = 2 * FURTHEST_COUNT + 1

_RANK_BITS: Final = 4
_RANK: Final = (1 << _RANK_BITS) - 1
MOST_ASIDE: Final = 32 // _RANK_BITS
_SPOT_BITS: Final = 2 * _RANK_BITS
DECK_SIZE: Final = 52
_DECK_PIPS: Final = 340
_KING: Final = RANKS - 1  # so `up_to[_KING]` is the number of cards left
_NO_CARD: Final = int16(0x7FFF)  # a pick past the end of any shoe

# The arrays are fields of three records, so that the compiler knows their sizes and that none overlap.
_SETUP: Final = np.dtype(
    [
        ("gains", int64, (2, MOST_GAINS)),
        ("field_bits", int64),
        ("field_zero", int64),  # what a field holds for no gain, so that it never goes below 0
        ("all_zero", int64),  # a word of such fields
        ("two_words", int64),
        ("other_spots", int64),  # the most that are dealt after the first
        ("shared", int64),  # whether others play, or the player's spots go by the count
        ("own_spots", int16, COUNTS),  # by the count at the bet
        ("others", int16),
        ("others_layer", int32),  # its place in the table
        ("insurance", int32),  # its gain's place in the list; it is for one spot
        ("layer_size", int32),  # the table has a layer of moves for each count from the lowest to the highest
        ("lowest", int16),
        ("highest", int16),
        ("full_up_to", int16, RANKS),
        ("full_pips", int16),
        ("few_pips", int16),  # a round that starts with fewer left might empty the shoe
        ("shuffle_below", int16),
        ("tags", int16, RANKS),  # doubled, as running counts are, to make halves whole
        ("steps_down", int16, RANKS),  # see `_take_cards`
        ("first_running", int16),
        ("balanced", bool),
    ]
)
_SHOES: Final = np.dtype(
    [
        ("up_to", int16, (RANKS, LANES)),  # the cards left of each rank and those below it
        ("up_to_at_start", int16, (RANKS, LANES)),  # of the round, if it might empty the shoe
        ("pips", int16, LANES),  # of the cards left, with aces as one
        ("shuffle_below", int16, LANES),
        ("pick", int16, LANES),  # the next card's place among those left
        ("how", int16, LANES),  # the move's lower half, for its DRAW and SEEN
        ("rank", int16, LANES),  # of the card just drawn
        ("tag", int16, LANES),
        ("hole_tag", int16, LANES),
        ("running", int16, LANES),
        ("unseen", int16, LANES),
    ]
)
_ROUNDS: Final = np.dtype(
    [
        ("random", uint32, (4, LANES)),  # a xoshiro128++ generator
        ("move", int32, LANES),  # the last one made
        ("place", uint32, LANES),  # of the next one in the table
        ("aside", int32, LANES),  # a stack of ranks, with the latest in the lowest bits
        ("count", int32, LANES),
        ("count_at_bet", int32, LANES),
        ("held", int64, LANES),  # the other spots' cards
        ("own_spots", int32, LANES),
        ("held_spots", int32, LANES),
        ("held_moves", int32, LANES),  # so far in the round
        ("gains", int64, (2, LANES)),
        ("left", int32, LANES),  # the rounds still to play
        ("ended", uint32, LANES),  # starts with a list of the lanes whose round has just ended
        # Of all lanes' rounds, by the count at the bet and the field. Rows 4 kB apart would crowd the cache.
        ("histogram", int32, (COUNTS, NETS + 16)),
    ]
)
# NumPy's types cannot describe a record's fields.
Setup: TypeAlias = Any
Shoes: TypeAlias = Any
Rounds: TypeAlias = Any

T = TypeVar("T")


class Gains(NamedTuple):
    by_ending: Sequence[Sequence[int]]  # for each gain that a move can name
    most: int  # that a round can win or lose
    insurance: int = -1  # its place in the list


class ShoeRules(NamedTuple):
    decks: int
    shuffle_below: int  # cards
    most_pips: int  # that a round can take


def new_setup(moves: Array, gains: Gains, count: Count, shoe: ShoeRules, seating: Seating) -> Setup:
    """What all lanes share."""
    setup = _record(_SETUP)
    _lay_out_gains(setup, gains)
    setup["other_spots"], setup["shared"] = seating.most_spots - 1, seating.shared
    setup["own_spots"], setup["others"] = seating.own_spots, seating.others
    setup["others_layer"], setup["insurance"] = moves[:-1].size, gains.insurance
    setup["layer_size"], setup["lowest"], setup["highest"] = moves[0].size, count.layers[0], count.layers[-1]
    setup["full_up_to"] = 4 * shoe.decks * np.arange(1, RANKS + 1)
    setup["full_pips"] = shoe.decks * _DECK_PIPS
    setup["few_pips"], setup["shuffle_below"] = shoe.most_pips, shoe.shuffle_below
    setup["tags"], setup["first_running"] = 2 * np.array(count.tags), 2 * count.first_running
    setup["steps_down"] = -np.diff(setup["tags"] << _RANK_BITS | np.arange(RANKS), append=RANKS)
    setup["balanced"] = count.balanced
    return setup


def new_lanes(seeds: np.random.SeedSequence, rounds_each: Array) -> tuple[Shoes, Rounds]:
    rounds = _record(_ROUNDS)
    rounds["random"].flat, rounds["left"] = seeds.generate_state(4 * LANES), rounds_each
    return _record(_SHOES), rounds


def _lay_out_gains(setup: Setup, gains: Gains) -> None:
    bits = gains.most.bit_length() + 1
    fields = _WORD_BITS // bits
    setup["field_bits"], setup["field_zero"] = bits, (zero := 1 << bits - 1)
    setup["all_zero"] = sum(zero << bits * place for place in range(fields))
    for number, gain in enumerate(gains.by_ending):
        for ending, tenths in enumerate(gain):
            word, place = divmod(ending, fields)
            setup["gains"][word, number] += tenths << bits * place
    setup["two_words"] = max(map(len, gains.by_ending)) > fields


def _record(fields: np.dtype[np.void]) -> Any:
    return aligned(fields.itemsize, np.uint8).view(fields)[0]


@bare_kernel
def play(moves: Array, setup: Setup, shoes: Shoes, rounds: Rounds) -> None:
    """Plays all the rounds, and leaves their results in `rounds.histogram`."""
    left = start(setup, shoes, rounds)
    while left:
        left -= step(moves, setup, shoes, rounds)


@bare_kernel
def start(setup: Setup, shoes: Shoes, rounds: Rounds) -> int:
    """Gives the number of rounds that are to be played."""
    left = 0
    for lane in range(LANES):
        _shuffle(setup, shoes, rounds, uint32(lane))
        _begin_round(setup, shoes, rounds, uint32(lane))
        _seat_players(setup, rounds, uint32(lane))
        rounds.gains[1, lane] = setup.all_zero
        left += rounds.left[lane]
    return left


@bare_kernel
def step(moves: Array, setup: Setup, shoes: Shoes, rounds: Rounds) -> int:
    """One card and one move in every lane. Gives the number of rounds that it added to the histogram."""
    if _fewest_cards(shoes) == 0:
        _refill_empty_shoes(setup, shoes, rounds)
    _pick_cards(shoes, rounds)
    if setup.shared:
        _pass_empty_spots(setup, shoes, rounds)
    _take_cards(setup, shoes)
    _see_cards(shoes)
    if setup.other_spots:
        _pass_held_cards(setup, shoes, rounds)
    _count_cards(setup, shoes, rounds)
    _find_moves(shoes, rounds)
    if setup.lowest < setup.highest:
        _go_by_count(setup, rounds)
    if setup.shared:
        _play_for_others(setup, rounds)
        _insure_further_spots(setup, rounds)
    _make_moves(moves, rounds)
    ended = _add_gains(setup, rounds)
    if setup.two_words:
        _add_second_words(setup, rounds, ended)
    counted = _end_rounds(setup, shoes, rounds, ended)
    if setup.shared:
        for at in range(ended):
            _seat_players(setup, rounds, rounds.ended[at])
    return counted


@bare_kernel
def _fewest_cards(shoes: Shoes) -> int16:
    fewest = _NO_CARD
    for lane in range(LANES):
        fewest = min(fewest, shoes.up_to[_KING, lane])
    return fewest


@bare_kernel
def _refill_empty_shoes(setup: Setup, shoes: Shoes, rounds: Rounds) -> None:
    """From the discards, which are all that the round did not start with, or else from a new deck."""
    for lane in range(LANES):
        if shoes.up_to[_KING, lane] == 0 and rounds.move[lane] & DRAW:
            below, no_discards = 0, shoes.up_to_at_start[_KING, lane] == setup.full_up_to[_KING]
            for rank in range(RANKS):
                discards = setup.full_up_to[rank] - shoes.up_to_at_start[rank, lane]
                shoes.up_to[rank, lane] = up_to = 4 * (rank + 1) if no_discards else discards
                shoes.up_to_at_start[rank, lane] = setup.full_up_to[rank]  # so that none are left
                shoes.running[lane] -= setup.tags[rank] * (up_to - below)
                below = up_to
            shoes.unseen[lane] += below
            shoes.shuffle_below[lane] = _NO_CARD  # so that a shuffle follows this round


@bare_kernel
def _pick_cards(shoes: Shoes, rounds: Rounds) -> None:
    """Where the move draws, picks one of the cards left at random. So no shoe is ever put in order."""
    for lane in range(LANES):
        bits, size = random_bits(rounds, lane), uint32(shoes.up_to[_KING, lane] & 511)
        # bits * size >> 32, in two halves that each fit 32 bits.
        low = uint32(uint32(bits & uint32(0xFFFF)) * size) >> uint32(16)
        shoes.pick[lane] = uint32(uint32(bits >> uint32(16)) * size + low) >> uint32(16)
    for lane in range(LANES):
        shoes.how[lane] = how = int16(rounds.move[lane])
        shoes.pick[lane] = _choose(how & DRAW != 0, shoes.pick[lane], _NO_CARD)


@bare_kernel
def _pass_empty_spots(setup: Setup, shoes: Shoes, rounds: Rounds) -> None:
    """The deal goes twice round the most spots that there can be. The empty ones, at the end, get no card."""
    most = int32(setup.other_spots)
    for lane in range(LANES):
        held, so_far = int32(rounds.move[lane] & HELD) != int32(0), rounds.held_moves[lane]
        spot = _choose(so_far < most, so_far, int32(so_far - most))
        empty = held & (spot < most) & (spot >= rounds.held_spots[lane])
        shoes.pick[lane] = _choose(empty, _NO_CARD, shoes.pick[lane])
        shoes.how[lane] = _choose(empty, int16(0), shoes.how[lane])
        rounds.held_moves[lane] = int32(so_far + _choose(held, int32(1), int32(0)))


@bare_kernel
def _take_cards(setup: Setup, shoes: Shoes) -> None:
    """Finds the rank and tag of each picked card, and takes it out of the shoe.

    With 3 aces, no twos and 4 threes left, `up_to` starts 3, 3, 7. Pick 5 is under the 7 and all the totals
    after it, so it is a three, and one less in just those totals takes it out: 3, 3, 6. Each of them also
    steps the answer down a rank, from one past the king. The tag is summed with it, in the higher bits.
    """
    for lane in range(LANES):
        pick, card = shoes.pick[lane], int16(NO_RANK)
        for rank in range(RANKS):
            under = pick < shoes.up_to[rank, lane]
            shoes.up_to[rank, lane] -= under
            card = int16(card + _choose(under, setup.steps_down[rank], int16(0)))
        shoes.rank[lane], shoes.tag[lane] = card & _RANK, card >> _RANK_BITS


@bare_kernel
def _see_cards(shoes: Shoes) -> None:
    """Counts tags and pips. Only the hole card is drawn unseen, and later seen without being drawn."""
    for lane in range(LANES):
        draws, seen = shoes.how[lane] & DRAW != 0, shoes.how[lane] & SEEN != 0
        tag = _choose(draws, shoes.tag[lane], shoes.hole_tag[lane])
        shoes.hole_tag[lane] = _choose(seen, shoes.hole_tag[lane], tag)
        shoes.running[lane] += _choose(seen, tag, int16(0))
        shoes.unseen[lane] -= seen
        shoes.pips[lane] -= _choose(draws, min(int16(shoes.rank[lane] + 1), int16(10)), int16(0))


@bare_kernel
def _pass_held_cards(setup: Setup, shoes: Shoes, rounds: Rounds) -> None:
    """Holds the cards that are dealt to the spots after the first, and gives them back a spot at a time.

    The spots queue, a byte each. In the deal, the one in front takes the card and goes to the back. In play,
    cards leave from the front. Ranks are counted down from `NO_RANK`, so that an empty queue gives that.
    """
    back = _SPOT_BITS * (setup.other_spots - 1)
    for lane in range(LANES):
        move, held, rank = rounds.move[lane], rounds.held[lane], shoes.rank[lane]
        takes, gives = move & (HELD | DRAW) == HELD | DRAW, move & (HELD | DRAW) == HELD
        spot = held >> _RANK_BITS & _RANK | NO_RANK - rank << _RANK_BITS
        dealt = held >> _SPOT_BITS | spot << back
        rounds.held[lane] = _choose(takes, dealt, _choose(gives, held >> _RANK_BITS, held))
        shoes.rank[lane] = _choose(gives, int16(NO_RANK - (held & _RANK)), rank)


@bare_kernel
def _count_cards(setup: Setup, shoes: Shoes, rounds: Rounds) -> None:
    balanced = setup.balanced
    for lane in range(LANES):
        rounds.count[lane] = count_of(shoes.running[lane], shoes.unseen[lane], balanced)


@bare_kernel
def _find_moves(shoes: Shoes, rounds: Rounds) -> None:
    """By the state and the card, which is the one just drawn or else the last put aside."""
    for lane in range(LANES):
        move, aside = rounds.move[lane], rounds.aside[lane]
        takes_back, puts_aside = int32(move & TAKE_BACK) != int32(0), int32(move & PUT_ASIDE) != int32(0)
        drawn = int32(shoes.rank[lane])
        rank = _choose(takes_back, int32(aside & _RANK), drawn)
        aside = _choose(takes_back, int32(aside >> _RANK_BITS), aside)
        rounds.aside[lane] = _choose(puts_aside, int32(aside << _RANK_BITS | drawn), aside)
        rounds.place[lane] = move & _STATE | rank


@bare_kernel
def _go_by_count(setup: Setup, rounds: Rounds) -> None:
    lowest, highest, layer_size = int32(setup.lowest), int32(setup.highest), setup.layer_size
    for lane in range(LANES):
        layer = int32(min(max(rounds.count[lane], lowest), highest) - lowest)
        rounds.place[lane] += int32(layer * layer_size)


@bare_kernel
def _play_for_others(setup: Setup, rounds: Rounds) -> None:
    """After the player's spots the moves come from the last layer, which has the chart's and no gains."""
    in_the_deal, others_layer = int32(2 * setup.other_spots), setup.others_layer
    for lane in range(LANES):
        theirs = rounds.held_moves[lane] >= int32(in_the_deal + 2 * rounds.own_spots[lane])
        place = rounds.place[lane]
        in_layer = int32(int32(rounds.move[lane] & _STATE) | int32(place & _RANK))
        rounds.place[lane] = _choose(theirs, uint32(others_layer + in_layer), place)


@bare_kernel
def _insure_further_spots(setup: Setup, rounds: Rounds) -> None:
    """If the last move insured the player's first spot."""
    insurance = setup.insurance
    for word in range(1 + setup.two_words):
        gain = setup.gains[word, max(insurance, 0)]
        for lane in range(LANES):
            insured = int32(uint32(rounds.move[lane]) >> GAIN_SHIFT) == insurance
            rounds.gains[word, lane] += gain * _choose(insured, int32(rounds.own_spots[lane] - 1), int32(0))


@bare_kernel
def _make_moves(moves: Array, rounds: Rounds) -> None:
    """Alone in its loop, so that the processor waits for many lanes' moves at once."""
    for lane in range(LANES):
        rounds.move[lane] = moves[rounds.place[lane]]


@bare_kernel
def _add_gains(setup: Setup, rounds: Rounds) -> int:
    """Also lists the lanes whose round is over, and gives their number."""
    ended = uint64(0)
    for lane in range(LANES):
        move = rounds.move[lane]
        rounds.gains[0, lane] += setup.gains[0, uint32(move) >> GAIN_SHIFT]
        # Every lane is written down, and most are written over: a branch here could not be predicted.
        rounds.ended[ended] = lane
        ended += uint64(move & ENDED)
    return int(ended)


@bare_kernel
def _add_second_words(setup: Setup, rounds: Rounds, ended: int) -> None:
    """Where a round has ended on a field of the second word, that word takes the place of the first."""
    for lane in range(LANES):
        rounds.gains[1, lane] += setup.gains[1, uint32(rounds.move[lane]) >> GAIN_SHIFT]
    first_words_endings = _WORD_BITS // setup.field_bits << STATE_SHIFT
    for at in range(ended):
        lane = rounds.ended[at]
        if rounds.move[lane] & _STATE >= first_words_endings:
            rounds.move[lane] -= first_words_endings
            rounds.gains[0, lane] = rounds.gains[1, lane]
        rounds.gains[1, lane] = setup.all_zero


@bare_kernel
def _end_rounds(setup: Setup, shoes: Shoes, rounds: Rounds, ended: int) -> int:
    """A lane that has played all its rounds goes on with the others, but is no longer counted."""
    counted, bits = 0, setup.field_bits
    for at in range(ended):
        lane = rounds.ended[at]
        if rounds.left[lane]:
            ending = (rounds.move[lane] & _STATE) >> STATE_SHIFT
            field = uint32(rounds.gains[0, lane] >> bits * ending & (1 << bits) - 1)
            rounds.histogram[uint32(rounds.count_at_bet[lane] + FURTHEST_COUNT), field] += 1
            rounds.left[lane] -= 1
            counted += 1
        if shoes.up_to[_KING, lane] < shoes.shuffle_below[lane]:
            _shuffle(setup, shoes, rounds, lane)
        _begin_round(setup, shoes, rounds, lane)
    return counted


@bare_kernel
def _shuffle(setup: Setup, shoes: Shoes, rounds: Rounds, lane: uint32) -> None:
    for rank in range(RANKS):
        shoes.up_to[rank, lane] = setup.full_up_to[rank]
    shoes.shuffle_below[lane], shoes.pips[lane] = setup.shuffle_below, setup.full_pips
    shoes.running[lane], shoes.unseen[lane] = setup.first_running, setup.full_up_to[_KING]
    rounds.count[lane] = count_of(shoes.running[lane], shoes.unseen[lane], setup.balanced)


@bare_kernel
def _begin_round(setup: Setup, shoes: Shoes, rounds: Rounds, lane: uint32) -> None:
    if shoes.pips[lane] < setup.few_pips:
        for rank in range(RANKS):
            shoes.up_to_at_start[rank, lane] = shoes.up_to[rank, lane]
    rounds.gains[0, lane] = setup.all_zero
    rounds.move[lane], rounds.count_at_bet[lane] = DRAW | SEEN, rounds.count[lane]  # to the first state


@bare_kernel
def _seat_players(setup: Setup, rounds: Rounds, lane: uint32) -> None:
    rounds.own_spots[lane] = own = setup.own_spots[uint32(rounds.count_at_bet[lane] + FURTHEST_COUNT)]
    rounds.held_spots[lane], rounds.held_moves[lane] = max(own + setup.others - 1, 0), 0


@bare_kernel
def count_of(running: int16, unseen: int16, balanced: bool) -> int32:
    """The true count or, if unbalanced, the running count, rounded down. 32-bit floats are exact for this."""
    cards = _choose(balanced, max(unseen, int16(1)), int16(DECK_SIZE))
    count = int32(np.floor(float32(running) * float32(DECK_SIZE / 2) / float32(cards)))
    return min(max(count, int32(-FURTHEST_COUNT)), int32(FURTHEST_COUNT))


@bare_kernel
def random_bits(rounds: Rounds, lane: int) -> uint32:
    random = rounds.random
    a, b, c, d = random[0, lane], random[1, lane], random[2, lane], random[3, lane]
    bits = uint32(_rotated(uint32(a + d), 7) + a)
    c, d = uint32(c ^ a), uint32(d ^ b)
    random[0, lane], random[1, lane] = a ^ d, b ^ c
    random[2, lane], random[3, lane] = c ^ b << 9, _rotated(d, 11)
    return bits


@bare_kernel
def _rotated(bits: uint32, by: int) -> uint32:
    return uint32(uint32(bits << by) | uint32(bits >> 32 - by))


@bare_kernel
def _choose(condition: bool, chosen: T, otherwise: T) -> T:
    """Both values are at hand before the choice is made, so it needs no branch."""
    return chosen if condition else otherwise
