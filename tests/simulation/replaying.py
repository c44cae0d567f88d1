"""Watches the cards that the kernel draws, and deals the same on a real table."""

from collections import Counter, defaultdict
from functools import partial
from random import Random

import numpy as np
from numba import njit

from blackjack.counting.loading import load_system
from blackjack.engine import Start, events, laws
from blackjack.engine.cards import RANKS, VALUE
from blackjack.engine.table import _HANDLERS
from blackjack.odds.chart.cells import column_of
from blackjack.odds.position import VALUES, position_in
from blackjack.simulation import kernel
from blackjack.simulation.choosing import for_kernel
from blackjack.simulation.company import laid_table, next_command
from blackjack.simulation.compiled_batches import KernelBatches
from blackjack.simulation.policies import Policy
from blackjack.simulation.strategy import Strategy
from blackjack.strategies import Bot
from blackjack.strategies.harness import Harness

COUNTS = range(-1, 2)


@njit
def watch_first_lane(moves, setup, shoes, rounds):
    """The ranks that it drew; and for each round, how many it had drawn by the end, its count and its net."""
    ranks, ends = [], []
    for _ in range(kernel.start(setup, shoes, rounds)):
        count, ended = rounds.count_at_bet[0], 0
        while not ended:
            draws = rounds.move[0] & kernel.DRAW
            ended = kernel.step(moves, setup, shoes, rounds)
            if draws and shoes.rank[0] != kernel.NO_RANK:  # an empty spot gets no card
                ranks.append(shoes.rank[0])
        field = rounds.histogram[count + kernel.FURTHEST_COUNT, :].argmax()
        rounds.histogram[count + kernel.FURTHEST_COUNT, field] = 0
        ends.append((len(ranks), count, (field - setup.field_zero) / 10))
    return ranks, ends


def traced(strategy, rounds, seed=1):
    """Each round of a run in one lane: its ranks, its count and its net."""
    batches = KernelBatches(strategy, seed)
    lanes = kernel.new_lanes(np.random.SeedSequence(seed), [rounds] + [0] * (kernel.LANES - 1))
    ranks, ends = watch_first_lane(batches.moves, batches.setup, *lanes)
    text, starts = "".join(RANKS[rank] for rank in ranks), [0, *(end for end, _, _ in ends)]
    return [(text[start:end], count, net) for start, (end, count, net) in zip(starts, ends, strict=False)]


def replay(strategy, rounds):
    """Requires the same of the engine, from shoes that must hold the ranks. Counts each kind of event."""
    ranks, dealt, seen = "".join(ranks for ranks, _, _ in rounds), "", Counter()

    def shuffle(cards, _number):
        piles, order = defaultdict(list), []
        for card in cards:
            piles[card[0]].append(card)
        for rank in ranks[len(dealt) : len(dealt) + len(cards)]:
            if not piles[rank]:
                break  # from here the kernel must have been on its next shoe
            order.append(piles[rank].pop())
        return order + [card for pile in piles.values() for card in pile]

    class Watcher:
        """Is told each event as it happens, so that a shuffle within a round knows how many cards went."""

        def append(self, event):
            nonlocal dealt
            if isinstance(event, events.CardDealt | events.DealerCard):
                dealt += (table._round.dealer.hole if event.card == "??" else event.card)[0]
            seen[getattr(event, "source", None) or getattr(event, "result", type(event).__name__)] += 1

    def follow(command):
        table._round.happened = Watcher()
        _HANDLERS[type(command)](table, command)

    table, harness = laid_table(strategy, shuffler=shuffle), Harness("Bot", strategy.make_bot())
    for in_kernel in rounds:
        start = len(dealt)
        follow(Start())
        before = table.view()
        count = max(min(strategy.system.count(before.shoe.unseen), 64), -64)
        while (view := table.view()).phase != "between":
            follow(next_command(view, harness, strategy.wager(count).spots, strategy.others))
        net = (view.seats[0].net_cents - before.seats[0].net_cents) / (view.seats[0].last_bet_cents or 1)
        assert (dealt[start:], count, net, harness.fault) == (*in_kernel, "")
    return seen


class ByRule(Bot):
    """Plays by `choose`, and insures at every count but the middle one."""

    def __init__(self, choose, system):
        self.choose, self.system = choose, system

    def count(self, view):
        return min(max(self.system.count(view.shoe.unseen), COUNTS[0]), COUNTS[-1])

    def insure(self, view, seat):
        return self.count(view) != 0

    def act(self, view, seat):
        position = position_in(view)
        hand = laws.hand_total(VALUE[card] for card in view.seats[seat].hands[view.turn.hand].cards)
        return self.choose(column_of(position), *hand, len(position.hand), view.legal, self.count(view))


def playing(choose, rules, spots, system="hi-lo", ramp=(), others=0):
    """A strategy that needs no odds, for both the kernel and the engine."""
    system = load_system(system)._replace(ramp=ramp)

    def act(column, hand, legal):
        return tuple(choose(column, hand.total, hand.soft, hand.cards, legal, count) for count in COUNTS)

    policy = Policy(COUNTS, act, {upcard: tuple(count != 0 for count in COUNTS) for upcard in VALUES})
    return for_kernel(
        Strategy("test", rules, spots, partial(ByRule, choose, system), system, others=others), lambda: policy
    )


_LOTS = Random(1).choices(range(60), k=1009)


def wildly(column, total, soft, cards, legal, count):
    """Anything that is legal, but most often a split, or a hit on a low total."""
    if total > 17 and not soft and "split" not in legal:
        return "stand"  # or the table of moves would be slow to build
    lot = _LOTS[(sum(column.encode()) * 389 + total * 41 + soft * 17 + (cards == 3) * 3 + count) % 1009]
    usual = "split" if "split" in legal else "hit" if total < 14 else "stand"
    return usual if usual in legal and lot >= 30 else legal[lot % len(legal)]


def greedily(_column, _total, _soft, _cards, legal, _count):
    """So as to use up the shoe."""
    return "split" if "split" in legal else legal[0]
