"""Screens that lie over the table for a moment."""

from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from blackjack.tui.bars import Clicked, Key, KeyBar


class Reader(ModalScreen[None]):
    """A page to scroll through."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape,enter,q,l,f1", "dismiss")]

    def __init__(self, title: str, body: RenderableType, from_end: bool = False) -> None:
        super().__init__()
        self._heading, self._body, self._from_end = title, body, from_end

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as frame:
            frame.border_title = Text(self._heading)
            yield VerticalScroll(Static(self._body))
            yield KeyBar([Key("up", "↑", "Up"), Key("down", "↓", "Down")])

    def on_mount(self) -> None:
        self.query_one(KeyBar).show([Key("escape", "Esc", "Back")])
        if self._from_end:
            self.query_one(VerticalScroll).scroll_end(animate=False)

    def on_clicked(self, message: Clicked) -> None:
        self.app.simulate_key(message.key)


class Confirm(ModalScreen[bool]):
    def __init__(self, text: str, yes: str, no: str) -> None:
        super().__init__()
        self._text = text
        self._keys = [Key("y", "Y", yes), Key("n", "N", no)]

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(Text(self._text + "\n"))
            yield KeyBar([])

    def on_mount(self) -> None:
        self.query_one(KeyBar).show(self._keys)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self._press(event.key.lower())

    def on_clicked(self, message: Clicked) -> None:
        self._press(message.key)

    def _press(self, key: str) -> None:
        if key in ("y", "n", "escape", "enter") and self.is_current:
            self.dismiss(key == "y")
