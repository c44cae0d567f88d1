"""The form before a game: the players, the rules, and whether it is a match."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, Final, cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widgets import Input, Static

from blackjack.counting.loading import SYSTEMS, load_system
from blackjack.engine import Refused, Rules
from blackjack.engine.money import format_money
from blackjack.flows import seating
from blackjack.flows.steps import AskSetup, Tab
from blackjack.game import usual_money
from blackjack.rulebook import PRESETS, load_rules, words
from blackjack.rulebook.loading import nearest_preset, with_changes
from blackjack.settings import (
    COACHES,
    SPEEDS,
    Aids,
    Setup,
    Speed,
    check_seats,
    read_match,
    read_name,
    remember,
    with_bot,
    with_player,
)
from blackjack.strategies.kinds import KINDS
from blackjack.text.wording import edge_words
from blackjack.tui.drawing import palette
from blackjack.tui.edge_finder import EdgeFinder
from blackjack.tui.fields import Link, Menu, Picker, entry
from blackjack.tui.player_rows import PlayerRow, PlayerRows

_ROOMY_ROWS: Final = len(PRESETS) + 17  # with seven players, and a margin round the rules
_COACH_WORDS: Final = ("hints if asked", "warns of mistakes", "always on")
_MATCH_ROUNDS: Final = (0, 3, 5, 10, 20, 30, 50)
_CONTROLS: Final = (
    ("Enter", "play; after typing a name, go on to the next"),
    ("Tab  ↑ ↓", "move between fields"),
    ("← →", "change a choice; → also completes a regular's name"),
    ("×", "takes a player off, as does clearing the name"),
)


class SetupScreen(Screen[None]):
    AUTO_FOCUS = "PlayerRow > .name"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        ("enter", "start"),
        ("f1", "help"),
        ("f2", "add_player"),
        ("f3", "add_bot"),
        ("f4", "more"),
        ("f5", "other_rules"),
        ("escape", "back"),
        ("down", "app.focus_next"),
        ("up", "app.focus_previous"),
    ]

    def __init__(self, request: AskSetup, speed: Speed) -> None:
        super().__init__()
        self.answer: asyncio.Future[Setup | None] = asyncio.get_running_loop().create_future()
        setup, match = request.suggested, request.suggested.match
        self._rules, self._regulars = setup.rules, request.regulars
        self._as_changed: dict[str, Rules] = {}  # so that a look at another preset loses no change
        self._typed_in: Input | None = None  # where Enter moves on, and does not start the game
        self._preset = Menu(
            [(words.preset_title(name), name) for name in PRESETS], nearest_preset(setup.rules)[0]
        )
        self._about = Static(self._description(), id="about")
        self._decks = Picker(words.choices("decks"), str(setup.rules.decks))
        self._min_bet = entry(str(setup.rules.min_bet), classes="money")
        lengths = sorted({*_MATCH_ROUNDS, rounds := match.rounds if match else 0})
        self._match = Picker(
            [
                (f"a match of {each:,} rounds" if each else "for money, as long as you like", str(each))
                for each in lengths
            ],
            str(rounds),
        )
        self._chips = entry(
            format_money(match.chips_cents if match else usual_money(setup.rules)), classes="money of-match"
        )
        self._speed = Picker([(each, each) for each in SPEEDS], speed)
        self._coach = Picker(list(zip(_COACH_WORDS, COACHES, strict=True)), setup.aids.coach)
        systems = dict.fromkeys(["", *SYSTEMS, setup.aids.count or ""])
        self._count = Picker([(_count_name(each), each) for each in systems], setup.aids.count or "")
        quizzes = dict.fromkeys([0, 1, 3, 5, 10, setup.aids.quiz])
        self._quiz = Picker(
            [(f"every {each}" if each else "off", str(each)) for each in quizzes], str(setup.aids.quiz)
        )
        self._panel = Horizontal(self._preset, self._about, id="rules")
        self._edge = EdgeFinder(self._show_edge)
        self._players = PlayerRows(setup, request.regulars)
        self._others = Horizontal(*self._players.regulars_line(), classes="row", id="regulars")
        self._problem = Static(Text(request.problem) if request.problem else self._stakes(), id="problem")
        self.set_class(bool(match), "match")

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="form", can_focus=False):
            with Vertical(id="players") as frame:
                frame.border_title = "Who is playing? Type each name, then Enter"
                yield from (self._players, self._others)
            with Horizontal(classes="row options"):
                yield from (
                    Static("Play"),
                    self._match,
                    Static("Chips each", classes="of-match"),
                    self._chips,
                )
            yield self._panel
            with Horizontal(classes="row options"):
                yield from (Static("Decks"), self._decks, Static("Minimum bet"), self._min_bet)
                yield from (Link("More rules (F4)", "more"), Static("  Dealing"), self._speed)
            with Horizontal(classes="row options"):
                yield from (
                    Static("Coach"),
                    self._coach,
                    Static("Count"),
                    self._count,
                    Static("Quiz"),
                    self._quiz,
                )
        with Vertical(id="foot"):
            yield self._problem
            with Horizontal(classes="row"):
                yield from (Link("Play (Enter)", "start", id="start"), Link("Add player (F2)", "add_player"))
                yield from (
                    Link("Add bot (F3)", "add_bot"),
                    Link("Words (F1)", "help"),
                    Link("Back (Esc)", "back"),
                )

    def on_mount(self) -> None:
        self._edge.want(self._rules)
        self.run_worker(self._edge.run())

    def on_descendant_focus(self) -> None:
        keys = "↑ ↓ choose, Tab moves on" if self._preset.has_focus else "F5"
        self._panel.border_title = f"House rules ({keys})"

    def on_resize(self) -> None:
        self.set_class(self.size.height < _ROOMY_ROWS, "crowded")

    def _show_edge(self, gain: float | None) -> None:
        self._panel.border_subtitle = Text("Working out the edge…" if gain is None else edge_words(gain))

    def _description(self) -> Text:
        return Text.assemble(
            (words.title(self._rules), palette.GOLD),
            f"\n{words.about(self._rules)}\n\n",
            (words.brief(self._rules), palette.FAINT),
        )

    def _stakes(self) -> Text:
        people = [] if int(self._match.value) else [row.person for row in self._players.rows]
        return Text(seating.money_notes(people, self._regulars, self._rules), palette.GOLD)

    def _use(self, rules: Rules | None) -> None:
        if rules:
            self._follow_minimum(rules)
            self._as_changed[self._preset.value] = rules
            self._decks.set(str(rules.decks))
            self._min_bet.value = str(rules.min_bet)
            self._about.update(self._description())
            self._edge.want(rules)

    def _follow_minimum(self, rules: Rules) -> None:
        """Money that nobody has changed stays at the usual number of bets."""
        if rules.min_bet != self._rules.min_bet:
            if self._chips.value == format_money(usual_money(self._rules)):
                self._chips.value = format_money(usual_money(rules))
            self._players.suggest_money(rules)
        self._rules = rules
        self._problem.update(self._stakes())

    async def on_input_changed(self, message: Input.Changed) -> None:
        field, row = message.input, message.input.parent
        if field is self._min_bet and field.value != str(self._rules.min_bet):
            with suppress(Refused):
                self._follow_minimum(with_changes(self._rules, {"min_bet": message.value}))
        elif isinstance(row, PlayerRow) and field is row.who and row.take_new_name():
            self._typed_in = field
            self._players.suggest_money(self._rules, row)
            await self._players_changed()

    async def _players_changed(self) -> None:
        await self._players.tidy()
        self._problem.update(self._stakes())
        await self._others.remove_children()
        await self._others.mount(*self._players.regulars_line())

    def on_input_submitted(self, message: Input.Submitted) -> None:
        """Enter after a name is for the next name. Only Enter by itself starts the game."""
        field, typed_in, self._typed_in = message.input, self._typed_in, None
        if field is not typed_in or (field is self._players.rows[-1].who and not field.value.strip()):
            self.action_start()
            return
        rows = self._players.rows
        after = [
            row.who
            for row in rows[[row.who for row in rows].index(field) + 1 :]
            if isinstance(row.who, Input)
        ]
        (after[0] if after else self.query_one("#start")).focus()

    def _complain(self, refusal: Refused, field: Input | Picker) -> None:
        self._problem.update(Text(refusal.message))
        field.focus()

    def _read_rules(self) -> Rules | None:
        changes = {"decks": self._decks.value, "min_bet": self._min_bet.value}
        try:
            return with_changes(self._rules, changes)
        except Refused as refusal:
            self._complain(refusal, self._min_bet)
            return None

    def on_picker_changed(self, message: Picker.Changed) -> None:
        if message.picker is self._preset:
            self._use(self._as_changed.get(self._preset.value) or load_rules(self._preset.value))
        elif message.picker is self._decks:
            self._use(self._read_rules())
        elif message.picker is self._match:
            self.set_class(bool(int(self._match.value)), "match")
            self._problem.update(self._stakes())

    def action_start(self) -> None:
        if not (rules := self._read_rules()):
            return
        aids = Aids(
            COACHES[COACHES.index(self._coach.value)], self._count.value or None, int(self._quiz.value)
        )
        rounds, field = int(self._match.value), cast(Input | Picker, self._chips)
        try:
            setup = Setup(
                rules, (), aids=aids, match=read_match(rules, rounds, self._chips.value) if rounds else None
            )
            field = self._players.rows[0].who
            check_seats(len(self._players.taken))
            for row in self._players.taken:
                field, money = row.who, format_money(usual_money(rules)) if rounds else row.money_field.value
                name = seating.spelled(read_name(setup, row.person), self._regulars) if row.person else ""
                field = row.money_field
                setup = with_player(setup, name, money) if name else with_bot(setup, row.who.value, money)
        except Refused as refusal:
            self._complain(refusal, field)
            return
        self._leave_with(setup)

    def action_back(self) -> None:
        self._leave_with(None)

    def _leave_with(self, answer: Setup | None) -> None:
        if not self.answer.done():
            remember(speed=self._speed.value)
            self.answer.set_result(answer)

    def _has_a_seat(self) -> bool:
        try:
            check_seats(len(self._players.taken) + 1)
        except Refused as refusal:
            self._problem.update(refusal.message)
            return False
        return True

    def action_add_player(self) -> None:
        if self._has_a_seat():
            next(row for row in self._players.rows if row.is_empty).who.focus()

    async def action_add_bot(self) -> None:
        if self._has_a_seat():
            kinds = ["rival"] * bool(int(self._match.value)) + [each for each in KINDS if each != "rival"]
            seated = [row.who.value for row in self._players.rows if not row.person]
            (await self._players.add(kind=min(kinds, key=seated.count))).who.focus()

    async def action_add_regular(self, place: int) -> None:
        if self._has_a_seat():
            row = await self._players.add(list(self._regulars.values())[place].name)
            await self._players_changed()
            row.who.focus()

    async def action_remove_player(self, serial: int) -> None:
        await self._players.drop(serial)
        await self._players_changed()
        self._players.rows[-1].who.focus()  # or it would fall on a link, where Enter removes another

    def action_other_rules(self) -> None:
        self._preset.focus()

    def action_more(self) -> None:
        from blackjack.tui.rules_screen import RulesScreen  # these imports would delay the first frame

        if rules := self._read_rules():
            self.app.push_screen(RulesScreen(rules), self._use)

    def action_help(self) -> None:
        from blackjack.reports.rules import help_page
        from blackjack.tui.dialogs import Words

        if rules := self._read_rules():
            self.app.push_screen(
                Words(self, Tab("help", "Rules and help", lambda: help_page(rules, _CONTROLS)))
            )


def _count_name(system: str) -> str:
    if system and system not in SYSTEMS:
        with suppress(Refused):  # a file that has gone is named when the game starts
            return load_system(system).name
    return Path(system).name or "hidden"
