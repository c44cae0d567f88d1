"""The coach at a console. It loads Numba, so not before it is asked, and a game goes on if it fails."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from blackjack.engine import Act, Insure, View
from blackjack.strategies.judging import Standard
from blackjack.text.lines import Say

P = ParamSpec("P")


def _or_apology(ask_coach: Callable[P, tuple[Say, ...]]) -> Callable[P, tuple[Say, ...]]:
    @wraps(ask_coach)
    def attempt(*arguments: P.args, **options: P.kwargs) -> tuple[Say, ...]:
        try:
            return ask_coach(*arguments, **options)
        except Exception as error:
            return (Say(f"The coach cannot answer: {type(error).__name__}: {str(error)[:200]!r}.", "bad"),)

    return attempt


@_or_apology
def advice(view: View, standard: Standard) -> tuple[Say, ...]:
    from blackjack.text.hints import hint

    return hint(view, standard)


@_or_apology
def objection(view: View, command: Act | Insure, standard: Standard) -> tuple[Say, ...]:
    from blackjack.text.hints import warning

    return (Say(text, "notice"),) if (text := warning(view, command, standard)) else ()
