"""Under rotation, the best play off the top of a shoe at every turn that no chart reaches."""

import zlib
from typing import NamedTuple

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import Rules
from blackjack.engine.cards import full_shoe
from blackjack.odds import rotation
from blackjack.odds.chart.cells import Column, columns
from blackjack.odds.dealer_turns import turns_for
from blackjack.odds.hand_graph import hands_from
from blackjack.odds.position import VALUES, without
from blackjack.odds.stored import stored


class LaterPasses(NamedTuple):
    """A turn is the dealer's face-up cards. Hands are numbered as in `graph_from(0, False)`."""

    first_turns: Array  # [column]
    following: Array  # [turn, value]: the turn after he draws that card
    hits: Array  # [turn, whether he has stood]: a bit for each hand, the first in the lowest


def later_passes(rules: Rules) -> LaterPasses:
    def work_out() -> list[tuple[bytes, ...]]:
        return [
            tuple(zlib.compress(each.tobytes()) for each in _against(rules, column))
            for column in columns(rules)
        ]

    first_turns, following, hits = [0], [], []
    for turns, bits in stored("later-passes", rules, list[tuple[bytes, ...]], work_out):
        following.append(
            np.frombuffer(zlib.decompress(turns), "<i4").reshape(-1, len(VALUES)) + first_turns[-1]
        )
        hits.append(np.frombuffer(zlib.decompress(bits), np.uint8).reshape(len(following[-1]), 2, -1))
        first_turns.append(first_turns[-1] + len(following[-1]))
    return LaterPasses(np.array(first_turns[:-1], np.int32), np.concatenate(following), np.concatenate(hits))


def _against(rules: Rules, column: Column) -> tuple[Array, Array]:
    hands, turns = hands_from(rules, 0, False, 0, splits=1), turns_for(rules, column.dealer)
    shoe = np.array(without(full_shoe(rules.decks), column.cards), np.float64)
    hits = np.zeros((len(turns.draws), 2, len(hands.drawn)), bool)
    rotation.best_play(rules, column.dealer, hands, shoe, 2, hits)
    return turns.following.astype("<i4"), np.packbits(hits, axis=-1, bitorder="little")
