"""Numbers the states that a machine can reach, and packs their moves into the table that the kernel walks."""

from functools import cache
from typing import Final, NamedTuple

import numpy as np

from blackjack.arrays import Array
from blackjack.engine.cards import TEN
from blackjack.engine.laws import HIGHEST_BUST
from blackjack.simulation import kernel
from blackjack.simulation.machine import NO_CARD, End, FirstCard, Machine, NextSpot, State
from blackjack.simulation.payouts import Gain, TooMuchForKernel

_MOST_BYTES: Final = 200 << 20


class MoveTable(NamedTuple):
    moves: Array  # by layer, state and rank
    gains: kernel.Gains
    counts: range  # of the player's layers
    most_pips: int  # that a round can take from the shoe


def tabulate(machine: Machine) -> MoveTable:
    """Raises `TooMuchForKernel` if any part of the game would not fit."""
    layers, ranks = len(machine.policy.counts), machine.ranks
    most_states = min(kernel.MOST_STATES, _MOST_BYTES // (4 * kernel.STRIDE * layers))
    states: list[State] = [FirstCard()]
    words: dict[State | End, int] = {}
    gains: dict[Gain, int] = {(): 0}

    def word_for(following: State | End, gain: Gain) -> int:
        if (word := words.get(following)) is None:
            if isinstance(following, End):
                word = following.ending << kernel.STATE_SHIFT | kernel.ENDED
            else:
                word = len(states) << kernel.STATE_SHIFT | following.card
                states.append(following)
            words[following] = word
        return word | gains.setdefault(gain, len(gains)) << kernel.GAIN_SHIFT

    rows: list[list[int]] = []  # as they are in the first layer
    changes: list[tuple[range, int, slice, int]] = []  # layers, state, ranks and move
    for number, state in enumerate(states):  # which grows as moves lead to new states
        if len(states) > most_states:
            raise TooMuchForKernel("its rounds can go too many ways for the kernel's table")
        rows.append(row := [0] * kernel.STRIDE)
        for columns, rank in _cards_for(type(state), ranks):
            (_, following, gain), *others = state.moves(machine, rank)
            word = word_for(following, gain)
            row[columns] = [word] * (columns.stop - columns.start)
            for some_layers, following, gain in others:
                changes.append((some_layers, number, columns, word_for(following, gain)))

    seating, hands = machine.seating, machine.most_splits + 1
    own_spots, insurance = max(*seating.own_spots, 1), max(map(abs, machine.insurance), default=0)
    most_gain = own_spots * hands * machine.hands.largest_gain + insurance * (
        own_spots if seating.shared else 1
    )
    _check_gains(listed := kernel.Gains(list(gains), most_gain, gains.get(machine.insurance) or -1))
    moves = np.repeat(np.array([rows], np.uint32), layers, axis=0)
    for some_layers, number, where, word in changes:
        moves[some_layers.start : some_layers.stop, number, where] = word
    counts = machine.policy.counts
    if seating.shared:
        moves[-1] &= (1 << kernel.GAIN_SHIFT) - 1
        counts = counts[:-1]
    most_pips = machine.spots * hands * machine.hands.highest_total + HIGHEST_BUST
    return MoveTable(moves.view(np.int32), listed, counts, most_pips)


@cache
def _cards_for(kind: type[State], ranks: str) -> list[tuple[slice, str]]:
    """The ranks that a state tells apart, each with the places in its row that it stands for."""
    if not kind.looks:
        return [(slice(0, kernel.STRIDE), NO_CARD)]
    cards = [(slice(at, at + 1), rank) for at, rank in enumerate(ranks)]
    if len(ranks) == TEN:
        cards[-1] = (slice(TEN - 1, kernel.RANKS), ranks[-1])
    return cards + [(slice(kernel.NO_RANK, kernel.STRIDE), NO_CARD)] * (kind is NextSpot)


def _check_gains(gains: kernel.Gains) -> None:
    if len(gains.by_ending) > kernel.MOST_GAINS or max(map(len, gains.by_ending)) > kernel.MOST_ENDINGS:
        raise TooMuchForKernel("its hands can end in too many ways for the kernel's table")
    if 2 * gains.most >= kernel.NETS:
        raise TooMuchForKernel("a round can win or lose more than the kernel can count")
