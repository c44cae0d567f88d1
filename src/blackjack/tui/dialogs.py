"""Screens that lie over the table for a moment."""

from collections import deque
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen, Screen
from textual.widgets import Static

from blackjack.background import in_background
from blackjack.flows.safe_pages import build_safely
from blackjack.flows.steps import Tab
from blackjack.reports.terms import terms_page
from blackjack.text.terms import terms_in
from blackjack.tui.bars import Clicked, Key, KeyBar


class Reader(ModalScreen[None]):
    """Pages to scroll through. Each is built off the screen's thread, as it may take a while."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape,enter,q,l,t,g,f1", "dismiss"),
        ("w", "app.explain"),
        Binding("tab", "turn_page", priority=True),
    ]

    def __init__(self, *tabs: Tab, from_end: bool = False) -> None:
        super().__init__()
        self._tabs, self._from_end = deque(tabs), from_end

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield VerticalScroll(Static())
            yield KeyBar([Key("w", "W", "Words"), Key("pageup", "↑", "Up"), Key("pagedown", "↓", "Down")])

    def on_mount(self) -> None:
        self.run_worker(self._fill(), exclusive=True)

    async def _fill(self) -> None:
        tab, *others = self._tabs
        self.query_one(Vertical).border_title = Text(tab.title)
        self.query_one(KeyBar).show(
            [Key("escape", "Esc", "Back"), *(Key("tab", "Tab", each.title) for each in others[:1])]
        )
        body, scroller = self.query_one(Static), self.query_one(VerticalScroll)
        body.update("Working…")
        body.update(await in_background(partial(build_safely, tab)))
        (scroller.scroll_end if self._from_end else scroller.scroll_home)(animate=False)

    def action_turn_page(self) -> None:
        self._tabs.rotate(-1)
        self.on_mount()

    def on_clicked(self, message: Clicked) -> None:
        self.app.simulate_key(message.key)


class Words(Reader):
    """What the terms on the screen below mean."""

    BINDINGS: ClassVar[list[BindingType]] = [("w", "dismiss")]

    def __init__(self, below: Screen[Any], *more: Tab) -> None:
        shown = (each for each in below.query("*") if each.region and not each.is_container)
        text = "\n".join(line.text for each in shown for line in each.render_lines(each.outer_size.region))
        here = Tab("what", "The words on this screen", lambda: terms_page(terms_in(text) or None))
        super().__init__(here, *more, Tab("all", "Every word", terms_page))
