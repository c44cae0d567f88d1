"""The menu that makes a bet plan."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.counting.amounts import read_number
from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.bets import read_whole
from blackjack.counting.loading import SYSTEMS
from blackjack.engine import Refused
from blackjack.engine.money import CHIP
from blackjack.engine.players import check_name
from blackjack.flows.door.choices import Choices
from blackjack.flows.drills.pupil import usual_player
from blackjack.flows.menus import Part, menu, pause
from blackjack.flows.steps import (
    NO,
    YES,
    Flow,
    Option,
    Page,
    Question,
    ask,
    choose,
    confirm,
    default,
    work_through,
)
from blackjack.planning.plans import MOST_DEALT, Plan, make_plan, plan_words
from blackjack.planning.requests import (
    USUAL_SPREAD,
    Answers,
    Request,
    for_ramp,
    game_name,
    kept_answers,
    read_request,
    rival_requests,
    understood,
)
from blackjack.reports.plans import best_first, check_words, comparison_page, dealt_words, plan_page
from blackjack.rulebook import PRESETS, load_rules, words
from blackjack.rulebook.loading import with_changes
from blackjack.text.lines import Say
from blackjack.text.money import about
from blackjack.training.kept_plans import people_with_plans, readable_plan

_BACK: Final = default("", "Back")
_NONE: Final = "none"
_FIRST_TIME: Final = "Simulating this game, which takes a few seconds the first time…"


class _Setting(NamedTuple):
    key: str
    label: str
    question: str
    unset: str = ""  # what holds without it, if it may be left out
    left_out: str = _NONE  # what is typed for that


_SETTINGS: Final = {
    "bankroll": _Setting("m", "Bankroll", "All that you can afford to lose?"),
    "risk": _Setting("r", "Risk", "The chance of losing it all that you accept, such as 5%?"),
    "spread": _Setting("s", "Spread", "Your largest bet over your smallest, or none?", "none"),
    "max_bet": _Setting("l", "Largest bet", "Your largest bet on a spot, or none?", "none"),
    "chip": _Setting("c", "Chip", "The chip to round the bets to, or none?", "none, for round bets"),
    "spots": _Setting("n", "Number of spots", "The most spots that you would play, 1 to 3?", "1"),
    "system": _Setting("s", "System", f"{', '.join(SYSTEMS)} or a file?"),
    "top": _Setting(
        "i", "Index plays", "How many index plays will you learn, such as 18, or all?", "all", "all"
    ),
    "others": _Setting("o", "Other players", "How many others are at the table?"),
    "rounds_per_hour": _Setting("r", "Rounds an hour", "How many rounds are dealt in an hour?"),
    "hours": _Setting("h", "Hours of a trip", "How many hours will you play on a trip?"),
}
_BETS: Final = ("bankroll", "risk", "spread", "max_bet", "chip", "spots")
_TABLE: Final = ("others", "rounds_per_hour", "hours", "system", "top")


def _name(field: str) -> str:
    if field == "top":
        return "the number of index plays"
    return f"the {_SETTINGS[field].label.lower()}" if field in _SETTINGS else "a ramp"


def planning_menu(choices: Choices) -> Flow[None]:
    return menu("Plan your bets", _Planner(choices).parts)


class _Planner:
    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._find_kept()
        if not choices.plan_answers:
            choices.plan_answers = kept_answers(self._kept) if self._kept else Answers()
            if self._kept:
                choices.suggest_rules(self._kept.rules)

    @property
    def _answers(self) -> Answers:
        assert self._choices.plan_answers
        return self._choices.plan_answers

    def _find_kept(self) -> None:
        """The plan of the player in hand or, if nobody is named and the usual one has none, the latest."""
        self._player = self._choices.player or usual_player(self._choices.logs)
        if not (self._choices.player or readable_plan(self._player)):
            self._player = next(iter(people_with_plans()), self._player)
        self._kept = readable_plan(self._player)
        if self._kept:
            try:  # a system's file that has gone is named when the plan is asked for
                read_request(self._kept.rules, replace(kept_answers(self._kept), system="hi-lo"), _name)
            except Refused:
                self._kept = None

    def _restore(self, kept: BetPlan) -> Flow[None]:
        self._choices.plan_answers = kept_answers(kept)
        self._choices.try_rules(kept.rules)
        yield from ()

    def parts(self) -> dict[Option, Part]:
        answers, rules = self._answers, self._choices.rules
        bankroll = self._now("bankroll") if answers.bankroll else "no bankroll yet"
        money = f"{bankroll}, at a risk of {self._now('risk')}"
        table = f"{words.caption(rules)}, min {about(rules.min_bet * CHIP)}, {dealt_words(rules)}"
        plan, again = "what to bet, and what it wins and risks", dict[Option, Part]()
        if (kept := self._kept) and (answers, rules) == (kept_answers(kept), kept.rules):
            plan = f"{self._player}'s kept plan, which this menu starts from"
        elif kept:
            label, about_kept = "Kept plan", f"go back to {self._player}'s: {plan_words(kept)}"
            again[Option("k", "kept", label, about=about_kept)] = partial(self._restore, kept)
        return {
            Option("p", "plan", "The plan", about=plan): self._best,
            Option("m", "money", "Money and bets", about=money): partial(menu, "Money and bets", self._bets),
            Option("t", "table", "Table and trip", about=table): partial(menu, "Table and trip", self._table),
            Option("c", "compare", "Compare games", about="side by side, on your bankroll"): self._compare,
            Option("y", "yours", "Your own ramp", about="what it wins, and the bankroll it needs"): self._own,
            **again,
        }

    def _entries(self, fields: tuple[str, ...]) -> dict[Option, Part]:
        return {
            Option(_SETTINGS[each].key, each, _SETTINGS[each].label, about=self._now(each)): partial(
                self._set, each
            )
            for each in fields
        }

    def _now(self, field: str) -> str:
        """As it was understood, which may not be as it was typed."""
        if (typed := getattr(self._answers, field)) is None:
            if field == "spread" and not self._answers.max_bet:
                return f"1 to {USUAL_SPREAD}"
            return _SETTINGS[field].unset or "not given yet"
        return understood(field, typed)

    def _bets(self) -> dict[Option, Part]:
        now = "yes" if self._answers.sit_out else "no"
        return self._entries(_BETS) | {Option("o", "out", "Sit out bad counts", about=now): self._sit_out}

    def _table(self) -> dict[Option, Part]:
        rules = self._choices.rules
        least = partial(self._change_rule, "The table's minimum bet?", lambda typed: {"min_bet": typed})
        dealt = partial(self._change_rule, "What share of the shoe is dealt, such as 75%?", _share_dealt)
        return {
            **self._choices.rules_entry(),
            Option("m", "minimum", "Minimum bet", about=about(rules.min_bet * CHIP)): least,
            Option("d", "dealt", "Share dealt", about=dealt_words(rules)): dealt,
            **self._entries(_TABLE),
        }

    def _set(self, field: str) -> Flow[None]:
        def read(typed: str) -> Answers:
            if not typed:
                return self._answers
            left_out = _SETTINGS[field].unset and typed.casefold() == _SETTINGS[field].left_out
            answers = replace(self._answers, **{field: None if left_out else typed})
            # The others may be waiting to be put right for a new table, so this one is read alone.
            alone = replace(Answers(bankroll="1"), **{field: getattr(answers, field)})
            read_request(self._choices.rules, alone, _name)
            # A kept ramp gives way to a search once the money or the bets are changed.
            return replace(answers, ramp=None) if field in _BETS else answers

        self._choices.plan_answers = yield from ask(_text(_SETTINGS[field].question), read)

    def _sit_out(self) -> Flow[None]:
        back = default("back", "Back")
        chosen = yield from choose(Question("Sit out the bad counts?", (YES, NO), back, way_out=back))
        if chosen is not back:
            self._choices.plan_answers = replace(self._answers, sit_out=chosen is YES, ramp=None)

    def _change_rule(self, text: str, change: Callable[[str], dict[str, object]]) -> Flow[None]:
        rules = self._choices.rules
        self._choices.try_rules(
            (
                yield from ask(
                    _text(text), lambda typed: with_changes(rules, change(typed)) if typed else rules
                )
            )
        )

    def _has_bankroll(self) -> Flow[bool]:
        """A kept ramp needs none."""
        if not (self._answers.bankroll or self._answers.ramp):
            yield from self._set("bankroll")
        return bool(self._answers.bankroll or self._answers.ramp)

    def _best(self) -> Flow[str | None]:
        if not (yield from self._has_bankroll()):
            return None
        return (yield from self._show(read_request(self._choices.rules, self._answers, _name)))

    def _own(self) -> Flow[str | None]:
        def read(typed: str) -> Request | None:
            return read_request(self._choices.rules, for_ramp(self._answers, typed), _name) if typed else None

        yield Page("Your own ramp", "")
        yield Say("Give the bet from each count up, as in: 0:0, 1:$25, 2:$50, 4:$100x2", "faint")
        yield Say("0 sits out, x2 is two spots, and a bare number is in minimum bets.", "faint")
        request = yield from ask(_text("Your ramp:"), read)
        return (yield from self._show(request)) if request else None

    def _show(self, request: Request) -> Flow[str | None]:
        def build(progress: Callable[[float], None]) -> tuple[Plan, RenderableType]:
            plan = make_plan(request, progress)
            return plan, Group(plan_page(plan), Text(check_words(plan)))

        plan, page = yield from work_through(build, _FIRST_TIME)
        is_kept = self._kept and self._kept == plan.to_keep()
        whose = f"{self._player}'s kept plan" if is_kept else "A plan"
        yield Page(f"{whose}: {words.caption(request.rules)}", page)
        if is_kept or not plan.playable:
            yield from pause(self._choices.style)
            return None
        back, keep = default("back", "Back"), Option("k", "keep", "Keep this plan")
        if (yield from choose(Question("What now?", (keep,), back, subject="plan", way_out=back))) is back:
            return None
        question = replace(_text("Whose plan is it?"), default=default(self._player))
        if not (name := (yield from ask(question, lambda typed: typed and check_name(typed)))):
            return None
        replaces = (old := readable_plan(name)) and old != plan.to_keep()
        if (
            old
            and replaces
            and not (yield from confirm(f"Replace {name}'s plan for {plan_words(old)}?", True))
        ):
            return f"{name}'s kept plan stays as it was."
        note = plan.keep_for(name)
        self._choices.player = name
        if request.ramp is None:
            self._choices.plan_answers = request.answers
        self._find_kept()
        return f"{note} Learn and practise has the drills, and lays its table."

    def _compare(self) -> Flow[str | None]:
        def read(typed: str) -> list[tuple[str, Request]]:
            games = (each.strip(",") for each in typed.split())
            return rival_requests(rules, filter(None, games), self._answers, _name)

        def build(progress: Callable[[float], None]) -> list[tuple[str, Plan]]:
            plans = list[tuple[str, Plan]]()
            for title, request in games:
                plan = make_plan(
                    request, lambda done: progress((len(plans) + done) / len(games)), with_changes=False
                )
                plans.append((title, plan))
            return plans

        def picked(typed: str) -> Plan | None:
            return best_first(plans)[read_whole(typed, 1, len(plans), "A game") - 1][1] if typed else None

        if not (yield from self._has_bankroll()):
            return None
        rules = self._choices.rules
        games = [(game_name(rules), read_request(rules, self._answers, _name))]
        yield Page("Compare games", "")
        yield Say("Name the others with spaces between, as in: downtown vegas,min_bet=15 decks=8", "faint")
        yield Say(
            f"The presets: {', '.join(each for each in PRESETS if load_rules(each).turn_order == 'seat')}.",
            "faint",
        )
        if not (rivals := (yield from ask(_text(f"Compare {game_name(rules)} with:"), read))):
            return None
        games += rivals
        plans = yield from work_through(build, _FIRST_TIME)
        yield Page("Compare games", comparison_page(plans))
        if not (plan := (yield from ask(_text(f"Plan for which game, 1 to {len(plans)}?"), picked))):
            return None
        self._choices.try_rules(plan.request.rules)
        return (yield from self._best())


def _text(question: str) -> Question:
    return Question(question, default=_BACK, entry="text", way_out=_BACK)


def _share_dealt(typed: str) -> dict[str, object]:
    share = read_number(typed, "The share dealt", "a figure such as 75%")
    share = share / 100 if share > 1 else share
    if share > MOST_DEALT:
        raise Refused("bad_rules", f"The share dealt is at most {MOST_DEALT:.0%}.")
    return {"reshuffle_below": round(1 - share, 4)}
