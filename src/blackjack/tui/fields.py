"""Small form controls: one line high, quick to build, and plain to see without colour."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import BindingType
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input


class Link(Widget, can_focus=True):
    """A button that runs one of its screen's actions."""

    BINDINGS: ClassVar[list[BindingType]] = [("enter,space", "follow")]

    def __init__(self, label: str, action: str, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._label, self._action = label, action

    def render(self) -> Text:
        return Text(f" {self._label} ", no_wrap=True)

    async def on_click(self) -> None:
        await self.action_follow()

    async def action_follow(self) -> None:
        self.screen.call_later(self.screen.run_action, self._action)


class Picker(Widget, can_focus=True):
    """One of a few values, changed with the arrow keys or a click."""

    BINDINGS: ClassVar[list[BindingType]] = [("right,space", "step(1)"), ("left", "step(-1)")]

    class Changed(Message):
        def __init__(self, picker: "Picker") -> None:
            super().__init__()
            self.picker = picker

    def __init__(self, choices: Sequence[tuple[str, str]], value: str, *, id: str | None = None) -> None:
        """Each choice is its words and its value."""
        super().__init__(id=id)
        self._words = {value: words for words, value in choices}
        self.value = value

    def set(self, value: str) -> None:
        self.value = value
        self.refresh(layout=True)

    def render(self) -> Text:
        return Text(f"◂ {self._words[self.value]} ▸", no_wrap=True, overflow="ellipsis")

    def on_click(self, event: events.Click) -> None:
        self.action_step(-1 if event.x < 2 else 1)

    def on_key(self, event: events.Key) -> None:
        if event.character in self._words:
            self._pick(event.character)

    def action_step(self, by: int) -> None:
        values = list(self._words)
        self._pick(values[(values.index(self.value) + by) % len(values)])

    def _pick(self, value: str) -> None:
        self.set(value)
        self.post_message(self.Changed(self))


class Menu(Picker):
    """A picker that shows all its choices, one under another."""

    BINDINGS: ClassVar[list[BindingType]] = [("down", "step(1)"), ("up", "step(-1)")]

    def render(self) -> Text:
        chosen = "bold reverse #f2c94c" if self.has_focus else "bold #f2c94c"
        return Text("\n").join(
            Text(f"▶ {words} ", chosen) if value == self.value else Text(f"  {words}")
            for value, words in self._words.items()
        )

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if event.y < len(self._words):
            self._pick(list(self._words)[event.y])


def entry(value: str, *, id: str | None = None, classes: str | None = None) -> Input:
    return Input(value, id=id, classes=classes, compact=True, max_length=80)
