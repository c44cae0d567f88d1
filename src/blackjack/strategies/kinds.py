"""Bots by name: the built-in kinds, and a class in a user's file."""

import sys
from collections.abc import Iterable
from importlib.util import module_from_spec, spec_from_file_location
from itertools import count
from pathlib import Path
from typing import Final

from blackjack.counting.loading import lasting_name, load_system
from blackjack.engine import Refused
from blackjack.engine.errors import quoted, suggestion
from blackjack.engine.players import check_name, name_key
from blackjack.strategies.bots import Bot, ChartBot, CounterBot, DealerBot, PerfectBot
from blackjack.strategies.rival import RivalBot

KINDS: Final[dict[str, type[Bot]]] = {
    "chart": ChartBot,
    "counter": CounterBot,
    "perfect": PerfectBot,
    "dealer": DealerBot,
    "rival": RivalBot,
}
_LONGEST_NAME: Final = 12
_MODULE_PREFIX: Final = "blackjack_bot_"


def runs_a_file(kind: str) -> bool:
    return kind.rpartition(":")[0].lower().endswith(".py")


def read_kind(typed: str) -> str:
    """A kind of bot, checked, in a form that still works from another folder."""
    kind = typed.strip()
    if runs_a_file(kind):
        path, _, name = kind.rpartition(":")
        return f"{Path(path).expanduser().absolute()}:{name.strip()}"
    word, _, system = kind.partition(":")
    word = word.strip().lower()
    if word not in KINDS or (system and word != "counter"):
        hint = f"{suggestion(word, KINDS)} For your own, write my_bot.py:MyBot."
        raise Refused("bad_name", f"There is no bot called {quoted(typed)}. {hint}")
    return f"{word}:{lasting_name(system)}" if system else word


def make_bot(kind: str) -> Bot:
    if not runs_a_file(kind):
        word, _, system = read_kind(kind).partition(":")
        return CounterBot(load_system(system)) if system else KINDS[word]()
    path, _, name = kind.rpartition(":")
    if not Path(path).is_file():
        raise Refused("bad_file", f"The bot {name!r} cannot be loaded: there is no file {path!r}.")
    try:
        spec = spec_from_file_location(f"{_MODULE_PREFIX}{Path(path).stem}", path)
        assert spec and spec.loader
        module = sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(module)
        bot = getattr(module, name)()
    except (Exception, SystemExit) as error:
        raise Refused("bad_file", f"The bot {kind!r} cannot be loaded: {describe_error(error)}") from None
    if not isinstance(bot, Bot):
        raise Refused("bad_file", f"The bot {kind!r} is not a subclass of blackjack.strategies.Bot.")
    return bot


def bot_name(kind: str, taken: Iterable[str]) -> str:
    title = kind.rpartition(":")[2] if runs_a_file(kind) else kind.partition(":")[0].capitalize()
    used = set(map(name_key, taken))
    names = (f"{title[:_LONGEST_NAME]}{f' {number}' * (number > 1)} (bot)" for number in count(1))
    return check_name(next(name for name in names if name_key(name) not in used))


def describe_error(error: BaseException) -> str:
    """With the last line of the user's own file that it passed through."""
    where, step = "", error.__traceback__
    while step:
        if step.tb_frame.f_globals.get("__name__", "").startswith(_MODULE_PREFIX):
            where = f" ({Path(step.tb_frame.f_code.co_filename).name}, line {step.tb_lineno})"
        step = step.tb_next
    return repr(f"{type(error).__name__}: {str(error)[:200]}{where}")[1:-1]
