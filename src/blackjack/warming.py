"""Gets the odds ready in the background, so that neither a first hint nor a bot's first move waits."""

import gc
import sys
import time
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import product
from threading import Lock, Thread
from typing import Final

from blackjack.engine import Rules

_FIRST_FRAME_SECONDS: Final = 0.2
_SWITCH_SECONDS: Final = 0.001
_one_at_a_time: Final = Lock()


@cache
def warm_up(rules: Rules) -> None:
    """Returns at once. Quitting does not wait for the work."""
    sys.setswitchinterval(min(sys.getswitchinterval(), _SWITCH_SECONDS))  # a key gets its turn at once
    Thread(target=_warm, args=(rules,), daemon=True).start()


def _warm(rules: Rules) -> None:
    time.sleep(_FIRST_FRAME_SECONDS)
    with _one_at_a_time, suppress(Exception):  # whoever asks for the odds is told what is wrong
        gc.callbacks.append(_keep_survivors)
        try:
            _work_out(rules)
        finally:
            gc.freeze()
            gc.callbacks.remove(_keep_survivors)


def _keep_survivors(phase: str, _details: object) -> None:
    """Looking through all that Numba makes, in one go, would hold up a key for a tenth of a second."""
    if phase == "stop":
        gc.freeze()


def _work_out(rules: Rules) -> None:
    import_module("blackjack.text.hints")  # both coaches, and so the rival's odds too
    from blackjack.odds.chart.building import chart_for
    from blackjack.odds.chart.cells import columns
    from blackjack.odds.decision import analyse
    from blackjack.odds.position import Position
    from blackjack.odds.two_cards import HIT_OR_STAND
    from blackjack.training.rules_of_thumb import rules_of_thumb_at_hand

    # Every kernel, and each dealer's tables. Under rotation one who has stood takes other kernels.
    for stood, column in product((False, True), columns(rules)):
        dealer = column.dealer._replace(stood=stood)
        analyse(Position(rules, (10, 6), dealer, column.cards, (), HIT_OR_STAND).off_the_top())
    dict(chart_for(rules))
    rules_of_thumb_at_hand(rules)
