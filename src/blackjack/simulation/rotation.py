"""The tables that `rotation_kernel` walks, from the laws and a strategy."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any, Final, NamedTuple

import numpy as np

from blackjack.arrays import Array
from blackjack.engine import Action, Rules, laws
from blackjack.engine.cards import ACE, RANK_VALUE, RANKS, full_shoe
from blackjack.engine.laws import BEST_TOTAL, HIGHEST_BUST, Situation
from blackjack.odds.chart.cells import column_label, columns
from blackjack.odds.hand_graph import graph_from
from blackjack.odds.later_passes import LaterPasses, later_passes
from blackjack.odds.position import VALUES, blackjack_hole, dealer_showing
from blackjack.simulation import rotation_kernel as kernel
from blackjack.simulation.payouts import BET, Gain, Payouts, TooMuchForKernel
from blackjack.simulation.policies import Policy
from blackjack.simulation.strategy import Count, Seating

_CODES: Final[dict[Action, int]] = {
    "stand": kernel.STAND,
    "hit": kernel.HIT,
    "double": kernel.DOUBLE,
    "split": kernel.SPLIT,
    "surrender": kernel.SURRENDER,
}
_TOTALS, _CARDS, _EITHER = range(HIGHEST_BUST + 1), range(BEST_TOTAL + 2), (False, True)


class RotationTable(NamedTuple):
    setup: kernel.Setup
    later: LaterPasses
    most_gain: int  # that a round can win or lose


def tabulate_rotation(
    rules: Rules, policy: Policy, payouts: Payouts, seating: Seating, count: Count
) -> RotationTable:
    """At a shared table, the policy's last layer is the other players'."""
    if payouts.added_stake("split", BET) != BET:
        raise TooMuchForKernel("a split does not add one bet")
    layers, endings = len(policy.counts), payouts.endings
    starts, may_split, actions = _first_pass(rules, policy)
    labels = [column.label for column in columns(rules)]
    exposes = partial(laws.exposes_hole_card, rules)

    def column(upcard: int, hole: int) -> int:
        if hole == blackjack_hole(upcard):
            return -1
        return labels.index(column_label(dealer_showing(rules, upcard, hole * exposes(upcard)), upcard))

    def goes_on(total: int, soft: bool, cards: int) -> bool:
        hand = Situation(total, soft, cards, False, False, ACE, splits=0, can_pay=True, splitting_over=True)
        return "hit" in laws.legal_actions(rules, hand)

    def pay(split: bool, doubled: bool, total: int, cards: int) -> Gain:
        stake = BET + doubled * payouts.added_stake("double", BET)
        return payouts.finished(total, laws.own_result(rules, total, cards, split), stake)

    def insures(layer: int, upcard: int) -> bool:
        wants = upcard in policy.insures and policy.insures[upcard][layer]
        return wants and laws.offers_insurance(rules, upcard) and payouts.may_insure()

    insuring = _table(insures, range(layers), VALUES)
    setup = kernel.new_setup(
        values=[RANK_VALUE[rank] - 1 for rank in RANKS],
        starts=starts,
        may_split=may_split,
        actions=actions,
        sets=graph_from(0, False).children,
        totals=_table(laws.add_card, _TOTALS, _EITHER, VALUES),
        goes_on=_table(goes_on, _TOTALS, _EITHER, _CARDS),
        waits=_table(lambda split, *hand: not laws.own_result(rules, *hand, split), _EITHER, _TOTALS, _CARDS),
        pays=_table(pay, _EITHER, _EITHER, _TOTALS, _CARDS),
        surrender=payouts.settled("surrender", "surrender", BET, 0)[0],
        insures=insuring,
        insurance=payouts.insurance(1) if insuring.any() else (),
        columns=_table(column, VALUES, VALUES),
        exposes=_table(exposes, VALUES),
        dealer_draws=_table(partial(laws.dealer_draws, rules), _TOTALS, _EITHER),
        dealer_busts=_table(laws.is_bust, _TOTALS),
        endings=endings.by_total,
        blackjack=endings.blackjack,
        by_odds=not policy.hits_later,
        own_hits=_table(policy.hits_later, _TOTALS, _EITHER) if policy.hits_later else False,
        lowest=count.layers[0],
        highest=count.layers[-1],
        others_layer=layers - 1,
        own_spots=seating.own_spots,
        others=seating.others,
        shoe_size=sum(full_shoe(rules.decks)),
        shuffle_below=laws.shuffle_point(rules),
        tags=2 * np.array(count.tags),
        first_running=2 * count.first_running,
        balanced=count.balanced,
    )
    on_a_spot = kernel.MOST_HANDS * np.abs(setup["pays"]).max() + np.abs(setup["insurance"]).max()
    return RotationTable(setup, later_passes(rules), int(max(seating.own_spots) * on_a_spot))


def _first_pass(rules: Rules, policy: Policy) -> tuple[Array, Array, Array]:
    """`starts`, `may_split` and `actions`."""
    kinds: dict[Situation, tuple[int, str]] = {}

    def start(*ranks: str) -> int:
        return kinds.setdefault(
            laws.situation_of(rules, ranks, ACE, 0, True, False), (len(kinds), "".join(ranks))
        )[0]

    starts = _table(start, RANKS, RANKS)
    shape = len(columns(rules)), rules.max_splits + 1, len(_EITHER), len(kinds)
    may_split, actions = (
        np.zeros(shape, np.int32),
        np.full((len(policy.counts), *shape), kernel.STAND, np.uint8),
    )
    for (at, column), splits, over, (kind, ranks) in product(
        enumerate(columns(rules)), range(rules.max_splits + 1), _EITHER, kinds.values()
    ):
        hand = laws.situation_of(rules, ranks, column.upcard, splits, True, over)
        if len(legal := laws.legal_actions(rules, hand)) > 1:
            may_split[at, splits, int(over), kind] = "split" in legal
            actions[:, at, splits, int(over), kind] = [
                _CODES[each] for each in policy.act(column.label, hand, legal)
            ]
    if may_split[:, -1].any():
        raise TooMuchForKernel("a hand can be split too often")
    return starts, may_split[:, :, 0].copy(), actions


def _table(law: Callable[..., Any], *axes: range | tuple[bool, ...] | str) -> Array:
    """The law's answer for every choice of arguments, one from each axis."""
    answers = np.array([law(*arguments) for arguments in product(*axes)], np.int32)
    return answers.reshape(*map(len, axes), *answers.shape[1:])
