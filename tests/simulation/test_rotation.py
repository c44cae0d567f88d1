"""The kernel for rotation against the engine and the odds."""

from functools import partial

import numpy as np
import pytest
from replaying import ByRule, playing, replay, wildly

from blackjack.engine.cards import RANKS
from blackjack.odds.chart.stored import stored_chart
from blackjack.odds.position import position_in
from blackjack.rulebook import load_rules
from blackjack.simulation import kernel, rotation_kernel, simulate
from blackjack.simulation.choosing import strategy_for
from blackjack.strategies.actions import by_chart


def traced(strategy, rounds, seed=1):
    """Each round's ranks, count and net. A card stays where it was drawn to until the next shuffle."""
    setup, later, no_gain = strategy.table
    state, found = rotation_kernel.new_state(np.random.SeedSequence(seed)), []
    for _ in range(rounds):
        shuffles = state["ran_out"] or state["end"] - state["next"] < setup["shuffle_below"]
        start, histogram = (
            0 if shuffles else state["next"],
            np.zeros((kernel.COUNTS, 2 * no_gain + 1), np.int32),
        )
        rotation_kernel.play(setup, later, state, 1, histogram)
        places = (
            [*range(start, setup["shoe_size"]), *range(state["next"])]
            if state["ran_out"]
            else range(start, state["next"])
        )
        ((count, net),) = np.argwhere(histogram).tolist()
        ranks = "".join(RANKS[state["cards"][place]] for place in places)
        found.append((ranks, count - kernel.FURTHEST_COUNT, (net - no_gain) / 10))
    return found


@pytest.mark.parametrize(
    ("changes", "name", "options", "met"),
    [
        ({}, "chart", {}, {"DealerStood", "DealerBust", "blackjack"}),
        ({"reshuffle_below": 0.1}, "dealer", {"spots": 2, "others": 2}, {"discards"}),
        (
            {"reshuffle_below": 0.3},
            "chart",
            {"ramp": "-1:0,1:2,2:3x2", "others": 1},
            {"win"},
        ),
    ],
)
def test_the_built_in_bots_play_and_are_paid_as_on_the_engine(changes, name, options, met):
    strategy = strategy_for(load_rules("home", changes), name, **options)
    assert met <= set(replay(strategy, traced(strategy, 800)))


class WildAtFirst(ByRule):
    def act(self, view, seat):
        position = position_in(view)
        return super().act(view, seat) if position.first_pass else by_chart(position)


@pytest.mark.parametrize(
    ("changes", "spots", "met"),
    [
        (
            {"reshuffle_below": 0.2, "hit_split_aces": False, "surrender": "late"},
            3,
            {"surrender", "discards", "InsuranceSettled"},
        ),
        (
            {"decks": 2, "hole_card": "expose", "charlie": 5, "split_by": "value"},
            2,
            {"charlie", "HoleCardShown"},
        ),
    ],
)
def test_any_first_pass_is_played_and_paid_as_on_the_engine(changes, spots, met):
    strategy = playing(wildly, load_rules("home", changes), spots)
    strategy = strategy._replace(make_bot=partial(WildAtFirst, wildly, strategy.system))
    assert met <= set(replay(strategy, traced(strategy, 600)))


def test_without_splits_it_agrees_with_the_exact_edge():
    run = simulate(rules := load_rules("home", {"max_splits": 0}), rounds=2e7, seed=1)
    assert run.path == "kernel" and abs(run.ev - stored_chart(rules).edge) < 3.5 * run.stderr < 0.001


def test_a_seed_gives_the_same_for_any_number_of_workers():
    runs = [simulate(load_rules("home"), rounds=1_000_001, seed=1, workers=workers) for workers in (1, 3)]
    assert runs[0].ev == runs[1].ev and runs[0].rounds == 1_000_001
