"""The menu of a count's indexes."""

import io
from collections.abc import Callable
from copy import copy
from functools import cached_property, partial
from pathlib import Path
from typing import Final, TypeVar

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.bets import check_ramp, read_ramp
from blackjack.counting.loading import SYSTEMS, check_system, load_system
from blackjack.counting.ranking import Ranking, ranking_for
from blackjack.counting.systems import System
from blackjack.engine import Refused
from blackjack.engine.errors import quoted
from blackjack.flows.door.choices import Choices
from blackjack.flows.drills.pupil import usual_player
from blackjack.flows.menus import BACK, Part, menu, numbered, pause, pick
from blackjack.flows.steps import Flow, Option, Page, Question, ask, confirm, default, work, work_through
from blackjack.reports import index_card
from blackjack.reports.indexes import ranking_page
from blackjack.settings import load_settings
from blackjack.storage import replacing
from blackjack.text.indexes import bet_range, game_words, title
from blackjack.training.kept_plans import kept_plan
from blackjack.training.planned_system import as_planned

T = TypeVar("T")

_LIST: Final = Option("l", "list", "Ranked list", about="what each play is worth, and where to stop")
_CARD: Final = Option("c", "card", "Card", about="the indexes alone, to learn from")
_CHART: Final = Option("o", "on", "On the chart", about="each index in its cell")
_SAVE: Final = Option("f", "file", "Save to a file", about="a page to print, or a system to edit")
_FILES: Final = {
    Option("c", "card", "The card", about="a page to print"): "index-card.html",
    Option("o", "on", "The card on the chart", about="a page to print"): "index-chart.html",
    Option("s", "system", "A system file", about="to edit, and to play and drill by"): "my-count.toml",
}
_ENDINGS: Final = {Path(name).suffix for name in _FILES.values()}


class IndexMenu:
    """Starts from the player's plan, and remembers the game, count, bets and number of plays chosen in it."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._system: System | None = None
        self._top: int | None = None

    @cached_property
    def _player(self) -> str:
        return self._choices.player or usual_player(self._choices.logs)

    @cached_property
    def _plan(self) -> BetPlan | None:
        return kept_plan(self._player)

    @cached_property
    def _game(self) -> Choices:
        """A plan's game is this menu's alone: the other menus keep their rules."""
        if self._plan is None:
            return self._choices
        (own := copy(self._choices)).try_rules(self._plan.rules)
        return own

    @property
    def system(self) -> System:
        """Until another is picked: that of the player's plan, or else the one that is kept at the table."""
        if self._system is None:
            setup = load_settings().setup
            name = self._plan.system if self._plan else (setup and setup.aids.count) or "hi-lo"
            self._system = as_planned(load_system(name), self._plan)
        return self._system

    def run(self) -> Flow[None]:
        return menu("Indexes", self._parts)

    def _is_planned(self) -> bool:
        plan = self._plan
        return bool(
            plan
            and self._game.rules == plan.rules
            and self.system == as_planned(load_system(plan.system), plan)
        )

    def _follow_plan(self, plan: BetPlan) -> Flow[None]:
        self._game.try_rules(plan.rules)
        self._system = None
        yield from ()

    def _parts(self) -> dict[Option, Part]:
        bets, planned = bet_range(self._game.rules, self.system), self._is_planned()
        bets += f", by {self._player}'s plan" * planned
        many = f"the first {self._top}" if self._top else "the usual"
        parts: dict[Option, Part] = {
            _LIST: partial(self._show, ranking_page),
            _CARD: partial(self._show, lambda whole, top: index_card.card_page(whole.top(top))),
            _CHART: partial(self._show, lambda whole, top: index_card.card_on_chart(whole.top(top))),
            _SAVE: self._save,
            Option("n", "number", "How many plays", about=f"now {many}"): self._pick_top,
            Option("s", "system", "Another count", about=f"now {self.system.name}"): self._pick_system,
            Option("r", "ramp", "Your bets", about=f"now {bets}"): self._pick_ramp,
            **self._game.rules_entry(),
        }
        if self._plan and not planned:
            about = f"{self._player}'s game, count and bets"
            parts[Option("p", "plan", "As planned", about=about)] = partial(self._follow_plan, self._plan)
        return parts

    def _ranking(self) -> Flow[Ranking]:
        return work_through(partial(ranking_for, self._game.rules, self.system), "Working out the indexes…")

    def _show(self, page: Callable[[Ranking, int], RenderableType]) -> Flow[None]:
        whole = yield from self._ranking()
        body = yield from work(partial(page, whole, self._top or whole.usual_top()), "Laying it out…")
        game = game_words(whole.rules, self._player if self._is_planned() else None)
        yield Page(title(whole), Group(Text(game), body))
        yield from pause(self._choices.style)

    def _pick_top(self) -> Flow[None]:
        def read(typed: str) -> int:
            if typed.casefold() == "usual":
                return 0
            if not (typed.isdecimal() and len(typed) < 4 and int(typed)):
                raise Refused("malformed", f"Give a number from 1 to 999, or usual, not {quoted(typed)}.")
            return int(typed)

        hint = (
            "The most valuable come first, and 999 gives them all. "
            "Type usual for 95% of the worth in a list or a card, and all of it in a system file."
        )
        if (top := (yield from _typed("How many plays?", hint, read))) is not None:
            self._top = top or None

    def _pick_system(self) -> Flow[None]:
        def read(typed: str) -> System:
            check_system(self._game.rules, system := load_system(str(_path(typed))))
            return system

        systems = [as_planned(load_system(name), self._plan) for name in SYSTEMS]
        offered: dict[Option, System | None] = {
            numbered(at, each.name): each for at, each in enumerate(systems)
        }
        chosen = yield from pick(
            "Which count?", offered | {Option("f", "file", "From a file"): None}, self.system
        )
        chosen = chosen or (yield from _typed("Which file?", "Type the path of a system's TOML file.", read))
        self._system = chosen or self._system

    def _pick_ramp(self) -> Flow[None]:
        def read(typed: str) -> System:
            ramp = None if typed.casefold() == "auto" else read_ramp(typed)
            check_ramp(self._game.rules, ramp or ())
            return self.system._replace(ramp=ramp)

        hint = (
            "Give COUNT:BET from each count up, in minimum bets or in money: "
            "2:2,3:4,5:8 or 0:0,1:$25,3:$100x2. A bet of 0 sits out, and x2 plays two spots. "
            "Type auto to bet by the edge."
        )
        self._system = (yield from _typed("Your bets?", hint, read)) or self._system

    def _save(self) -> Flow[str | None]:
        if not (usual := (yield from pick("Save which?", _FILES, ""))):
            return None
        back, suffix = default("back", "Back"), Path(usual).suffix

        def read(typed: str) -> str:
            if Path(typed).suffix.lower() in _ENDINGS - {suffix}:
                raise Refused("bad_file", f"This is saved under a name that ends in {suffix}.")
            return typed

        yield Page("Save to a file", Text(f"A name alone goes in {Path.cwd()}. To save nothing, type back."))
        question = Question("The file's name?", default=default(usual), entry="text", way_out=back)
        if (typed := (yield from ask(question, read))).casefold() in (back.word, BACK.key):
            return None
        path = _path(typed if Path(typed).suffix else typed + suffix)
        text = yield from work(partial(self._text, (yield from self._ranking()), usual), "Writing it…")
        try:
            if path.exists() and not (yield from confirm(f"Replace {path.name}?", usually=False)):
                return None
            with replacing(path, 0o666) as file:
                file.write(text.encode())
        except (OSError, ValueError) as error:
            fault = error.strerror if isinstance(error, OSError) else "no file has such a name"
            raise Refused("bad_file", f"{quoted(typed)} cannot be written: {fault}.") from None
        return f"Saved as {path.absolute()}"

    def _text(self, whole: Ranking, usual_name: str) -> str:
        if usual_name.endswith(".toml"):
            from blackjack.counting.exporting import system_text  # loads Numba

            return system_text(whole, self._top)
        index_card.write_card(
            whole.top(self._top or whole.usual_top()), "chart" in usual_name, out := io.StringIO()
        )
        return out.getvalue()


def _path(typed: str) -> Path:
    """No shell is here to expand a ~."""
    return Path.home() / typed[2:] if typed.startswith("~/") else Path(typed)


def _typed(text: str, hint: str, read: Callable[[str], T]) -> Flow[T | None]:
    back = default("", "Back")
    yield Page("Indexes", Text(hint))
    question = Question(text, default=back, entry="text", way_out=back)
    return (yield from ask(question, lambda typed: read(typed) if typed else None))
