"""Gets the odds ready in the background, so that neither a first hint nor a bot's first move waits."""

import sys
import time
from contextlib import suppress
from functools import cache
from importlib import import_module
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
        import_module("blackjack.text.hints")  # both coaches, and so the rival's odds too
        from blackjack.odds.chart.building import chart_for
        from blackjack.odds.chart.cells import columns
        from blackjack.odds.decision import analyse
        from blackjack.odds.position import Position
        from blackjack.odds.two_cards import HIT_OR_STAND

        # What a hint needs comes first: every kernel, and each dealer's tables. The chart takes longer.
        for column in columns(rules):
            analyse(Position(rules, (10, 6), column.dealer, column.cards, (), HIT_OR_STAND).off_the_top())
        dict(chart_for(rules))
