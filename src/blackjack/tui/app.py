"""The full-screen application: the look, the ways out, and the screen that each step of a flow needs."""

import asyncio
import gc
import signal
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Final

from rich.terminal_theme import TerminalTheme
from textual.app import App
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter, NoColor
from textual.screen import Screen
from textual.theme import Theme

from blackjack.background import in_background
from blackjack.engine import Refused
from blackjack.flows.steps import AskSetup, Flow, Fresh, Leaving, Menu, Question, Step, Stopped, Work
from blackjack.settings import Speed, load_settings
from blackjack.text.glyphs import can_draw
from blackjack.tui.filters import AsciiOnly
from blackjack.tui.guard import READING_SECONDS, TypeAheadGuard
from blackjack.tui.pacing import PATIENCE_SECONDS

if TYPE_CHECKING:
    from blackjack.tui.table_screen import TableScreen

_THEME: Final = Theme(
    "casino",
    primary="#f2c94c",
    foreground="#eef5ee",
    background="#0d1510",
    surface="#2c3b33",
    panel="#14231b",
    error="#ffab9e",
    variables={"felt": "#0b5d2e", "faint": "#9cc9ad", "line": "#5fa67d"},
)


# Reports name plain terminal colours. These are the shades that they get here.
_SHADES: Final = [
    Color.parse(shade).rgb
    for shade in ["#000", "#ffab9e", "#9dffb0", "#f2c94c", "#5cf", "#b8f", "#7cc", "#efe"]
]
_REPORT_COLOURS: Final = TerminalTheme((20, 35, 27), _SHADES[-1], _SHADES)

_CRASHED: Final = (
    "blackjack: The full screen failed. `--plain` does without it, "
    "and `blackjack resume` goes on with a logged game."
)


class BlackjackApp(App[None]):
    """Runs a flow, and exits when it ends."""

    TITLE = "Blackjack"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        flow: Flow[None],
        ascii_only: bool = False,
        speed: Speed | None = None,
        reading_seconds: float = READING_SECONDS,
    ) -> None:
        super().__init__()
        self.register_theme(_THEME)
        # Set without its watcher, which would parse and apply every style a second time.
        self.set_reactive(App.theme, _THEME.name)
        self.stylesheet.set_variables(self.get_css_variables())
        self.ansi_theme_dark = _REPORT_COLOURS
        self._flow, self._speed = flow, speed
        self._table: TableScreen | None = None
        self._refusal: Refused | None = None
        self._stopping = False
        self._mounted_in: asyncio.AbstractEventLoop | None = None
        self._reading_seconds = reading_seconds
        encoding = sys.stdout.encoding or "utf-8"
        self._plain_filters: list[LineFilter] = [NoColor()] if self.no_color else []
        if ascii_only or not can_draw(encoding):
            self._plain_filters.append(AsciiOnly(encoding))
            self.add_class("ascii")

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._plain_filters]

    def run_guarded(self) -> None:
        """Runs so that a signal, too, puts the terminal back as it was."""
        sys.setswitchinterval(0.001)  # the screen gets its turn at once while the odds load in a thread
        # Looking through all that start-up made, in one go, would be a pause that a player could notice.
        gc.freeze()
        gc.set_threshold(20_000)
        before = {number: signal.signal(number, self._stop) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            self.run()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
        if self.return_code:  # Textual has printed the error
            sys.exit(_CRASHED)
        if self._refusal:
            raise self._refusal

    def _stop(self, *_signal: object) -> None:
        self._stopping = True
        if self._mounted_in and not self._mounted_in.is_closed():
            self._mounted_in.call_soon_threadsafe(self.exit)

    def on_mount(self) -> None:
        self._mounted_in = asyncio.get_running_loop()
        if self._stopping:
            self.exit()
        else:
            self.run_worker(self._run_flow())

    async def _run_flow(self) -> None:
        answer: object = None
        try:
            while True:
                step = self._flow.throw(answer) if isinstance(answer, Leaving) else self._flow.send(answer)
                try:
                    answer = await self._perform(step)
                except Leaving as leaving:
                    answer = leaving
        except (StopIteration, Refused) as end:
            self._refusal = end if isinstance(end, Refused) else None
            await self._until_uncovered()
        except Stopped:
            pass
        self.exit()

    async def _perform(self, step: Step) -> object:
        """Each screen is loaded only when it is to be shown, to keep start-up short."""
        match step:
            case Fresh():
                self._table = None
                return None
            case AskSetup():
                from blackjack.tui.setup_screen import SetupScreen

                await self._show(form := SetupScreen(step, load_settings().speed))
                if (setup := await form.answer) is None:
                    raise Leaving
                return setup
            case Question(menu=Menu()):
                from blackjack.tui.menu_screen import MenuScreen

                await self._show(menu := MenuScreen(step, self.no_color))
                return await menu.answer
            case Work() if self._table is None:  # quick work needs no screen of its own
                if (await asyncio.wait([done := in_background(step.task)], timeout=PATIENCE_SECONDS))[0]:
                    return done.result()
                return await (await self._at_table()).wait_for(step, done)
        return await (await self._at_table()).perform(step)

    async def _at_table(self) -> "TableScreen":
        if table := self._table:
            return table
        from blackjack.tui.table_screen import TableScreen

        guard = TypeAheadGuard(self._reading_seconds)
        await self._show(table := TableScreen(self._speed or load_settings().speed, self.no_color, guard))
        self._table = table
        return table

    async def _show(self, screen: Screen[None]) -> None:
        await self._until_uncovered()
        self._table = None
        await (self.switch_screen(screen) if len(self.screen_stack) > 1 else self.push_screen(screen))

    async def _until_uncovered(self) -> None:
        """A dialog is not taken away from its reader."""
        while self.screen.is_modal:
            await asyncio.sleep(0.1)

    def action_explain(self) -> None:
        from blackjack.tui.dialogs import Words

        self.push_screen(Words(self.screen))
