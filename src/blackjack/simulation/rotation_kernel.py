"""The compiled loop for rounds in rotation. Like `kernel`, it knows no rule but the order of the turns.

Hands that take turns can stand in too many ways for one table of moves. So this plays a round at a time, as
`engine.round` does, and looks up each hand's choice and pay in the tables that `rotation` builds.
"""

from typing import Any, Final, TypeAlias

import numpy as np
from numpy import int16, int32, uint8, uint32, uint64
from numpy.typing import ArrayLike

from blackjack.arrays import Array
from blackjack.compiling import bare_kernel
from blackjack.odds.later_passes import LaterPasses
from blackjack.simulation.kernel import (
    COUNTS,
    DECK_SIZE,
    MOST_ENDINGS,
    RANKS,
    count_of,
    random_bits,
)
from blackjack.simulation.strategy import FURTHEST_COUNT

STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
MOST_HANDS: Final = 8  # on a spot
_SPOTS, _DECKS, _VALUES, _TOTALS, _CARDS = 7, 8, 10, 32, 32
_LAYERS, _COLUMNS, _STARTS, _SETS = COUNTS + 1, 32, 64, 4096

# Cards are ranks, and values run from 0 for an ace to 9. A *start* is a kind of two-card hand, and a *set*
# is a hand's cards in any order. Each table has room for the largest setup.
_SETUP: Final = np.dtype(
    [
        ("values", int32, RANKS),
        ("starts", int32, (RANKS, RANKS)),
        ("may_split", uint8, (_COLUMNS, MOST_HANDS, _STARTS)),  # by column and splits so far
        ("actions", uint8, (_LAYERS, _COLUMNS, MOST_HANDS, 2, _STARTS)),  # the 2: whether splitting is over
        ("sets", int32, (_SETS, _VALUES)),  # with one more card; set 0 is empty
        ("totals", int32, (_TOTALS, 2, _VALUES, 2)),  # from a total and its softness, the same with a card
        ("goes_on", uint8, (_TOTALS, 2, _CARDS)),  # whether a hand that has hit has a choice left
        ("waits", uint8, (2, _TOTALS, _CARDS)),  # for the dealer's total; by whether the hand was split
        ("pays", int32, (2, 2, _TOTALS, _CARDS, MOST_ENDINGS)),  # in tenths; by whether split, and doubled
        ("surrender", int32),
        ("insures", uint8, (_LAYERS, _VALUES)),
        ("insurance", int32, MOST_ENDINGS),
        ("columns", int32, (_VALUES, _VALUES)),  # by upcard and hole card; -1 for a blackjack
        ("exposes", uint8, _VALUES),
        ("dealer_draws", uint8, (_TOTALS, 2)),
        ("dealer_busts", uint8, _TOTALS),
        ("endings", int32, _TOTALS),
        ("blackjack", int32),  # its ending
        ("by_odds", bool),  # whether the player goes by `LaterPasses`, as others do, or by `own_hits`
        ("own_hits", uint8, (_TOTALS, 2)),
        ("lowest", int32),  # the counts of the player's first and last layers
        ("highest", int32),
        ("others_layer", int32),
        ("own_spots", int32, COUNTS),  # by the count at the bet
        ("others", int32),
        ("shoe_size", int32),
        ("shuffle_below", int32),
        ("tags", int16, RANKS),  # doubled, as in `kernel`
        ("first_running", int16),
        ("balanced", bool),
    ],
    align=True,
)
_HAND: Final = np.dtype(
    [(name, int32) for name in ("first", "second", "cards", "set", "total", "soft")]
    + [(name, int32) for name in ("doubled", "surrendered", "acted", "goes_on")]
)
_STATE: Final = np.dtype(
    [
        ("random", uint32, (4, 1)),
        ("cards", uint8, (_DECKS + 1) * DECK_SIZE),  # the shoe, and then a spare deck
        ("next", int32),  # the cards from here to `end` are still to come, in no order
        ("end", int32),
        ("discards", int32),
        ("ran_out", bool),
        ("running", int16),
        ("unseen", int16),
        ("column", int32),
        ("total", int32),  # the dealer's, with his hole card
        ("soft", int32),
        ("hands", _HAND, (_SPOTS, MOST_HANDS)),
        ("splits", int32, _SPOTS),
    ],
    align=True,
)
# NumPy's types cannot describe a record's fields.
Setup: TypeAlias = Any
State: TypeAlias = Any
Hand: TypeAlias = Any


def new_setup(**fields: ArrayLike) -> Setup:
    setup = np.zeros(1, _SETUP)
    for name in _SETUP.names or ():
        corner: Any = (0, *map(slice, np.shape(fields[name])))
        setup[name][corner] = fields[name]
    return setup[0]


def new_state(seeds: np.random.SeedSequence) -> State:
    state = np.zeros(1, _STATE)[0]
    state["random"].flat = seeds.generate_state(4)
    state["cards"], state["ran_out"] = np.resize(np.arange(RANKS), len(state["cards"])), True
    return state


@bare_kernel
def play(setup: Setup, later: LaterPasses, state: State, rounds: int, histogram: Array) -> None:
    """Counts the rounds by the count at the bet and by their net, with no gain in the middle."""
    for _ in range(rounds):
        if state.ran_out or state.end - state.next < setup.shuffle_below:
            state.next, state.end, state.ran_out = 0, setup.shoe_size, False
            state.running, state.unseen = setup.first_running, setup.shoe_size
        state.discards = state.next
        count = count_of(state.running, state.unseen, setup.balanced) + FURTHEST_COUNT
        net = _round(setup, later, state, setup.own_spots[count])
        histogram[count, histogram.shape[1] // 2 + net] += 1


@bare_kernel
def _round(setup: Setup, later: LaterPasses, state: State, own: int) -> int:
    spots = max(own + setup.others, 1)  # with a stand-in, if need be
    for spot in range(spots):
        state.splits[spot] = 0
        _begin(setup, state.hands[spot, 0], _deal(setup, state))
    hole = _draw(setup, state)
    for spot in range(spots):
        _complete(setup, state.hands[spot, 0], _deal(setup, state))
    upcard = setup.values[_deal(setup, state)]
    insured = own * setup.insures[_layer(setup, state), upcard]
    state.total, state.soft = 0, 0
    _add(setup, state, upcard)
    _add(setup, state, setup.values[hole])
    state.column, ending = setup.columns[upcard, setup.values[hole]], setup.blackjack
    if setup.exposes[upcard]:
        _see(setup, state, hole)
    if state.column >= 0:
        for spot in range(spots):
            _first_pass(setup, state, spot, spot < own)
        _later_passes(setup, later, state, spots, own)
        ending = _dealer_finishes(setup, state, spots)
    if not setup.exposes[upcard]:
        _see(setup, state, hole)
    net = insured * setup.insurance[ending]
    for spot in range(own):
        split = min(state.splits[spot], 1)
        for place in range(state.splits[spot] + 1):
            hand = state.hands[spot, place]
            pay = setup.pays[split, hand.doubled, hand.total, hand.cards, ending]
            net += setup.surrender if hand.surrendered else pay
    return int(net)


@bare_kernel
def _first_pass(setup: Setup, state: State, spot: int, own: bool) -> None:
    hands, splitting_over = state.hands[spot], 0
    place = 0
    while place >= 0:
        hand, splits = hands[place], state.splits[spot]
        layer = _layer(setup, state) if own else setup.others_layer
        action = setup.actions[
            layer, state.column, splits, splitting_over, setup.starts[hand.first, hand.second]
        ]
        if action == SPLIT:
            for moved in range(splits, place, -1):
                hands[moved + 1] = hands[moved]
            state.splits[spot] += 1
            _begin(setup, hands[place + 1], hand.second)
            _begin(setup, hand, hand.first)
            _complete(setup, hand, _deal(setup, state))
            _complete(setup, hands[place + 1], _deal(setup, state))
        else:
            splitting_over = hand.acted = 1
            hand.doubled, hand.surrendered = action == DOUBLE, action == SURRENDER
        if action in (HIT, DOUBLE):
            _take(setup, hand, _deal(setup, state))
            hand.goes_on = action == HIT and setup.goes_on[hand.total, hand.soft, hand.cards]
        place = _next_to_act(setup, state, spot)


@bare_kernel
def _next_to_act(setup: Setup, state: State, spot: int) -> int:
    """A hand that may split, or else the first that has yet to act; or -1."""
    splits, waiting, splitting_over = state.splits[spot], -1, False
    for place in range(splits + 1):
        splitting_over |= state.hands[spot, place].acted != 0
    for place in range(splits + 1):
        hand = state.hands[spot, place]
        if not hand.acted:
            if (
                not splitting_over
                and setup.may_split[state.column, splits, setup.starts[hand.first, hand.second]]
            ):
                return place
            waiting = place if waiting < 0 else waiting
    return waiting


@bare_kernel
def _later_passes(setup: Setup, later: LaterPasses, state: State, spots: int, own: int) -> None:
    turn, stood = later.first_turns[state.column], 0
    while _any_goes_on(state, spots):
        if setup.dealer_draws[state.total, state.soft]:
            value = setup.values[_deal(setup, state)]
            _add(setup, state, value)
            if setup.dealer_busts[state.total]:
                return
            turn = later.following[turn, value]
        else:
            stood = 1
        for spot in range(spots):
            for place in range(state.splits[spot] + 1):
                hand = state.hands[spot, place]
                if hand.goes_on:
                    hits = later.hits[turn, stood, hand.set >> 3] >> (hand.set & 7) & 1
                    if spot < own and not setup.by_odds:
                        hits = setup.own_hits[hand.total, hand.soft]
                    if hits:
                        _take(setup, hand, _deal(setup, state))
                    hand.goes_on = hits and setup.goes_on[hand.total, hand.soft, hand.cards]


@bare_kernel
def _any_goes_on(state: State, spots: int) -> bool:
    found = False
    for spot in range(spots):
        for place in range(state.splits[spot] + 1):
            found |= state.hands[spot, place].goes_on != 0
    return found


@bare_kernel
def _dealer_finishes(setup: Setup, state: State, spots: int) -> int:
    """Gives his ending. Where no hand waits for it, any but a blackjack will do."""
    waited_for = False
    for spot in range(spots):
        for place in range(state.splits[spot] + 1):
            hand = state.hands[spot, place]
            waited_for |= (
                not hand.surrendered and setup.waits[min(state.splits[spot], 1), hand.total, hand.cards]
            )
    while waited_for and setup.dealer_draws[state.total, state.soft]:
        _add(setup, state, setup.values[_deal(setup, state)])
    return int(max(setup.endings[state.total], 0))


@bare_kernel
def _begin(setup: Setup, hand: Hand, card: int) -> None:
    hand.first = card
    hand.cards = hand.set = hand.total = hand.soft = 0
    hand.doubled = hand.surrendered = hand.acted = hand.goes_on = 0
    _take(setup, hand, card)


@bare_kernel
def _complete(setup: Setup, hand: Hand, card: int) -> None:
    hand.second = card
    _take(setup, hand, card)


@bare_kernel
def _take(setup: Setup, hand: Hand, card: int) -> None:
    hand.cards += 1
    hand.set = setup.sets[hand.set, setup.values[card]]
    _add(setup, hand, setup.values[card])


@bare_kernel
def _add(setup: Setup, holder: Hand | State, value: int) -> None:
    total, soft = holder.total, holder.soft
    holder.total, holder.soft = setup.totals[total, soft, value, 0], setup.totals[total, soft, value, 1]


@bare_kernel
def _layer(setup: Setup, state: State) -> int:
    count = count_of(state.running, state.unseen, setup.balanced)
    lowest, highest = int(setup.lowest), int(setup.highest)
    return min(max(int(count), lowest), highest) - lowest


@bare_kernel
def _deal(setup: Setup, state: State) -> int:
    card = _draw(setup, state)
    _see(setup, state, card)
    return card


@bare_kernel
def _see(setup: Setup, state: State, card: int) -> None:
    state.running += setup.tags[card]
    state.unseen -= 1


@bare_kernel
def _draw(setup: Setup, state: State) -> int:
    if state.next == state.end:
        _refill(setup, state)
    cards, top = state.cards, state.next
    pick = top + int(uint64(random_bits(state, 0)) * uint64(state.end - top) >> uint64(32))
    cards[top], cards[pick] = cards[pick], cards[top]
    state.next += 1
    return int(cards[top])


@bare_kernel
def _refill(setup: Setup, state: State) -> None:
    """From the discards, or else from the spare deck."""
    state.next, state.end = (
        (0, int(state.discards)) if state.discards else (setup.shoe_size, setup.shoe_size + DECK_SIZE)
    )
    state.discards, state.ran_out = 0, True
    for place in range(state.next, state.end):
        state.running -= setup.tags[state.cards[place]]
        state.unseen += 1
