"""The compiled loops. They know no rule: they walk tables that were built from the engine's laws.

They share one file because Numba's cache notices changes only to a kernel's own file. Indexes are cast to
uint64 where it counts, as Numba tests every signed one for being negative.

Every value here is weighted: it is the gain times the chance that the hole card is one that the dealer's
play allows. Say he has checked under a ten, and 4 of the 49 unseen cards are aces: a sure win is then worth
45/49. Weighted values add up over cards without renormalising, and one division at the end gives the gain
that a player can expect, knowing what they know.

What the dealer's blackjack gives back of a double or a split is left for the caller to add.
"""

# mypy: allow-untyped-calls, disable-error-code="import-untyped, call-arg"

from typing import Any, Final, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy import int64, uint64

from blackjack.arrays import Array
from blackjack.compiling import bare_kernel

CARD_VALUES: Final = 10
LANES: Final = 32  # shoes that a dealer's program works on at once: their sums fit in the registers

# A dealer's program works in rows of lanes. It starts from the ten counts and these, and ends in a row for
# each ending and one for their sum, the weight. The rows after those are its own.
SIZE_ROW: Final = 10
ONES_ROW: Final = 11
ENDING_ROW: Final = 12
ROWS: Final = 2048

# A step of a program is (operation, row, a, b, number). An operation above 0 is the length of a sum:
# row = number * a * b, added up over so many steps.
MORE: Final = 0  # a later step of a sum
FALL: Final = -1  # row = a * (b - number), a step of a falling factorial
DIVIDE: Final = -2  # row = a / (b - number)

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
    unbeaten: Array  # [hand]: the first ending that does not pay as the dealer's bust does
    choices: Array  # [hand]: the way that it is played; STAND for one that is finished
    bust: float  # the gain of busting
    doubled: float  # the stake after a double


class Program(NamedTuple):
    """A dealer who will play his hand out (see `dealer_programs`)."""

    steps: Array  # the whole program, and then a shorter one for each ending up to his bust
    starts: Array  # where each starts. A short one counts the endings before its own as busts
    holes: int  # the set of values that his hidden card can have
    pips: int  # a shoe of more cannot run out


@intrinsic
def _sum(_context: Any, work: Any, steps: Any, first: Any) -> Any:
    """Does the sum that starts at step `first`. Plain loops would load and store the
    row at every step, and test each time whether it overlaps the others."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        work, steps = (
            context.make_array(signature.args[at])(context, builder, arguments[at]) for at in (0, 1)
        )
        vector, index, first = ir.VectorType(ir.DoubleType(), LANES), cgutils.intp_t, arguments[2]

        def field(step: Any, place: int) -> Any:
            at = builder.add(builder.mul(step, index(5)), index(place))
            return builder.sext(builder.load(builder.gep(steps.data, [at])), index)

        def row(step: Any, place: int) -> Any:
            at = builder.mul(field(step, place), index(LANES))
            return builder.bitcast(builder.gep(work.data, [at]), vector.as_pointer())

        total = cgutils.alloca_once_value(builder, vector(None))
        with cgutils.for_range(builder, builder.add(first, field(first, 0)), first) as loop:
            number = builder.sitofp(field(loop.index, 4), vector.element)
            term = builder.insert_element(vector(None), number, index(0))
            term = builder.shuffle_vector(term, term, ir.VectorType(ir.IntType(32), LANES)(None))
            for place in (2, 3):
                term = builder.fmul(term, builder.load(row(loop.index, place), align=8), flags=["contract"])
            builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        builder.store(builder.load(total), row(first, 1), align=8)

    return types.void(work, steps, types.intp), code


@bare_kernel
def run_program(steps: Array, endings: int, work: Array) -> None:
    """Gives the chance of each ending, for the shoe in each lane."""
    for at in range(uint64(ENDING_ROW * LANES), uint64((ENDING_ROW + endings + 1) * LANES)):
        work[at] = 0.0
    step, lanes = 0, uint64(len(work) // ROWS)  # as a constant it would be unrolled, not made vectors
    while step < len(steps):
        operation, number = steps[step, 0], float(steps[step, 4])
        row, a, b = (
            uint64(steps[step, 1] * LANES),
            uint64(steps[step, 2] * LANES),
            uint64(steps[step, 3] * LANES),
        )
        if operation == FALL:
            for lane in range(lanes):
                work[row + lane] = work[a + lane] * max(work[b + lane] - number, 0.0)
        elif operation == DIVIDE:
            for lane in range(lanes):
                work[row + lane] = work[a + lane] / max(work[b + lane] - number, 1.0)
        else:
            _sum(work, steps, step)
        step += max(operation, 1)


@bare_kernel
def _stand(
    hands: Hands, dealer: Program, shoes: Array, some: Array, work: Array, lists: Array, stand: Array
) -> None:
    """The value of standing on `some` of the hands, against each of the shoes. Each pair takes a lane.

    The endings that pay as a bust does are what the others leave of the weight, so they are not worked
    out. That holds only for a real shoe that cannot run out. `some` rise by `hands.unbeaten`.
    """
    drawn, pays = hands.drawn, hands.pays
    count, jobs, endings = len(shoes), len(some) * len(shoes), pays.shape[1]
    pips, real = 0.0, True
    for value in range(CARD_VALUES):
        pips += (value + 1) * shoes[count - 1, value]
        real &= shoes[0, value] == int64(shoes[0, value])
    short = real and pips > dealer.pips
    hand_in, shoe_in = lists[3], lists[4]
    for lane in range(LANES):
        work[ONES_ROW * LANES + lane] = 1.0
    place = shoe = 0
    for first in range(0, jobs, LANES):
        used = uint64(min(LANES, jobs - first))
        program = hands.unbeaten[some[place]] + 1 if short else 0

        # Load each lane with what its hand leaves of its shoe.
        for lane in range(used):
            hand, hand_in[lane], shoe_in[lane] = uint64(some[uint64(place)]), some[uint64(place)], shoe
            for value in range(CARD_VALUES):
                work[uint64(value * LANES) + lane] = shoes[uint64(shoe), value] - drawn[hand, value]
            place, shoe = (place + 1, 0) if shoe + 1 == count else (place, shoe + 1)
        for lane in range(used):
            size = 0.0
            for value in range(CARD_VALUES):
                work[uint64(value * LANES) + lane] = left = max(work[uint64(value * LANES) + lane], 0.0)
                size += left
            work[uint64(SIZE_ROW * LANES) + lane] = size

        run_program(dealer.steps[dealer.starts[program] : dealer.starts[program + 1]], endings, work)

        # Pay each lane's hand against the endings.
        for lane in range(used):
            gain, hand = 0.0, uint64(hand_in[lane])
            for ending in range(max(program - 1, 0), endings):
                gain += pays[hand, uint64(ending)] * work[uint64((ENDING_ROW + ending) * LANES) + lane]
            stand[uint64(shoe_in[lane]), hand] = gain


@bare_kernel
def _draw(
    drawn: Array, children: Array, bust: float, hand: int, shoe: Array, holes: int, worth: Array
) -> float:
    """The value of one more card, given the `worth` of each hand that it can make."""
    gain = size = fitting = 0.0
    for value in range(uint64(CARD_VALUES)):
        left = max(shoe[value] - drawn[uint64(hand), value], 0.0)
        size += left
        fitting += left * (holes >> (int64(value) + 1) & 1)
    busting, both = size, fitting
    for value in range(CARD_VALUES):
        child = children[uint64(hand), value]
        if child == BUST:
            break  # so would any higher card
        left = max(shoe[value] - drawn[uint64(hand), value], 0.0)
        busting -= left
        both -= left * (holes >> (int64(value) + 1) & 1)
        gain += left * worth[uint64(child)]
    # A bust is weighted too, and the card that busts cannot also be the hole card.
    busts_weighted = busting if holes & _SHOWN else (busting * fitting - both) / max(size - 1, 1.0)
    return (gain + bust * busts_weighted) / max(size, 1.0)


@bare_kernel
def play_out(
    hands: Hands, dealer: Program, shoes: Array, level: int, work: Array, lists: Array, values: Array
) -> None:
    """Values the hands of one level, and all that their choices lead to, where the dealer plays last.

    The first shoe holds every card that the others do. `lists` is room for five numbers a hand or a lane, as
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

    in_order, placed = reached, 0
    for ending in range(len(dealer.starts) - 2):
        for place in range(uint64(standing)):
            in_order[uint64(placed)] = stood_on[place]
            placed += hands.unbeaten[uint64(stood_on[place])] == ending
    _stand(hands, dealer, shoes, in_order[:standing], work, lists, values[STAND])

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


@bare_kernel
def add_doubles(hands: Hands, holes: int, shoe: Array, level: int, values: Array) -> None:
    """For the hands of a level whose children all have a value for standing."""
    for hand in range(hands.levels[level], hands.levels[level + 1]):
        one_card = _draw(hands.drawn, hands.children, hands.bust, hand, shoe, holes, values[STAND, 0])
        values[DOUBLE, 0, hand] = hands.doubled * one_card
