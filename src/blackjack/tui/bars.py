"""The lines under the table: what was just said, the question, and the keys that answer it."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from blackjack.text.lines import Say
from blackjack.tui.drawing import palette

_KEY: Final = Style(color=palette.GOLD_COLOUR, bold=True)
_BUTTON: Final = Style(color="#ffffff", bgcolor="#2c3b33")
_QUIET_KEY: Final = Style(color="#c9d6cd", bold=True)
_QUIET: Final = Style(color="#8a9a90")


class Key(NamedTuple):
    key: str  # as Textual names it
    cap: str  # as it is shown
    label: str


class Clicked(Message):
    """A button was clicked, which counts as pressing its key."""

    def __init__(self, key: str) -> None:
        super().__init__()
        self.key = key


class Bar(Widget):
    """Text with places that can be clicked."""

    def __init__(self) -> None:
        super().__init__()
        self._buttons: list[tuple[int, int, int, str]] = []

    def add_button(self, line: Text, key: str, *parts: tuple[str, Style], row: int = 0) -> None:
        start = line.cell_len
        line.append_tokens(parts)
        self._buttons.append((row, start, line.cell_len, key))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        for row, start, end, key in self._buttons:
            if offset and offset.y == row and start <= offset.x < end:
                event.stop()
                self.post_message(Clicked(key))


class KeyBar(Bar):
    """The answers from the top left, and the keys that always work at the bottom right."""

    _answers: Sequence[Key] = ()
    _typing = False  # text, so that letters are no keys

    def __init__(self, always: Sequence[Key]) -> None:
        super().__init__()
        self.always = always

    def show(self, answers: Sequence[Key], typing: bool = False) -> None:
        if (answers, typing) != (self._answers, self._typing):
            self._answers, self._typing = answers, typing
            self.refresh()

    def render(self) -> Text:
        """Drops padding, and then the least needed standing keys, until all fits."""
        taken = {key.key for key in self._answers}
        always = [
            key for key in self.always if key.key not in taken and not (self._typing and len(key.key) == 1)
        ]
        kept = [always[dropped:] for dropped in range(len(always) + 1)]
        tries = [(pad, gap, some) for some in kept for pad, gap in ((" ", " "), ("", "  "))]
        for pad, gap, some in (*tries, ("", " ", [])):
            if (lines := self._lines(pad, gap, some))[-1].cell_len <= self.size.width:
                break
        return Text("\n", no_wrap=True, overflow="crop").join(lines)

    def _lines(self, pad: str, gap: str, always: Sequence[Key]) -> list[Text]:
        width, height = self.size
        lines, row, self._buttons = [Text() for _ in range(max(height, 1))], 0, []
        for key in self._answers:
            parts = (pad + key.cap, _BUTTON + _KEY), (f" {key.label}{pad}", _BUTTON)
            if row + 1 < height and lines[row].cell_len + sum(cell_len(text) for text, _ in parts) > width:
                row += 1
            self.add_button(lines[row], key.key, *parts, row=row)
            lines[row].append(gap)
        last, needed = lines[-1], sum(len(key.cap) + len(key.label) + 3 for key in always) - 2
        last.append(" " * max(width - last.cell_len - needed, 0) if always else "")
        for key in always:
            self.add_button(
                last, key.key, (key.cap, _QUIET_KEY), (f" {key.label}", _QUIET), row=len(lines) - 1
            )
            last.append("  ")
        for line in lines:
            line.rstrip_end(width)
        return lines


_SPARE_ROWS = 3


class Commentary(Widget):
    """The last things said, newest at the bottom."""

    rows = 3  # unless the newest lines need more
    _lines: Sequence[Say] = ()
    _whole = 1

    def show(self, lines: Sequence[Say], whole: int = 1) -> None:
        """The last `whole` lines belong together, as a hint's do."""
        if lines != self._lines:
            self._lines, self._whole = lines, max(whole, 1)
            self.refresh(layout=self._rows_for(self.size.width) != self.size.height)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._rows_for(width)

    def _rows_for(self, width: int) -> int:
        return min(
            max(self.rows, len(self._wrapped(self._lines[-self._whole :], width))), self.rows + _SPARE_ROWS
        )

    def _wrapped(self, lines: Sequence[Say], width: int) -> list[Text]:
        return [line for said in lines for line in spoken(said).wrap(self.app.console, max(width, 1))]

    def render(self) -> Text:
        width, height = self.size
        return Text("\n").join(([Text()] * height + self._wrapped(self._lines, width))[-height:])


def spoken(said: Say) -> Text:
    return Text(said.text, palette.TONES[said.tone] + Style(bold=False))
