"""The widgets that show a view: the table, and the title bar above it."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from blackjack.engine import View
from blackjack.engine.money import format_money
from blackjack.engine.view import rounds_left
from blackjack.rulebook import words
from blackjack.text.results import ordinal, ranking, stage_words
from blackjack.tui.drawing import palette
from blackjack.tui.drawing.table import draw_cards, draw_table


class Felt(Widget):
    def __init__(self, outlined: bool) -> None:
        super().__init__()
        self._outlined = outlined
        self.bare = False
        self._shown: object = None
        self._draw: Callable[[int, int, bool], list[list[Segment]]] | None = None
        self._lines: list[list[Segment]] = []

    def show(self, view: View, asked: int | None = None) -> None:
        if (view, asked) != self._shown:
            self._shown, self._draw = (view, asked), partial(draw_table, view, asked, bare=self.bare)
            self._redraw()

    def flash(self, cards: tuple[str, ...], place: int) -> None:
        self.paint(partial(draw_cards, cards, place))

    def paint(self, draw: Callable[[int, int, bool], list[list[Segment]]]) -> None:
        """`draw` takes the width, the height, and whether cards are outlined."""
        self._shown, self._draw = None, draw
        self._redraw()

    def on_resize(self) -> None:
        self._redraw()
        self.refresh()

    def _redraw(self) -> None:
        width, height = self.size
        if self._draw and width and height:
            before, self._lines = self._lines, self._draw(width, height, self._outlined)
            changed = [y for y, line in enumerate(self._lines) if before[y : y + 1] != [line]]
            if changed:
                self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        return Strip(self._lines[y]) if y < len(self._lines) else Strip.blank(self.size.width, palette.FELT)


class TitleBar(Widget):
    """The table's rules on the left, and the round and the shoe on the right."""

    _view: View | None = None
    _title = ""
    _alarm: Callable[[], str] | None = None
    gauge: Callable[[View], str] | None = None

    def watch_for(self, alarm: Callable[[], str]) -> None:
        if not self._alarm:
            self.set_interval(1, self.refresh)  # the trouble may end while nobody plays
        self._alarm = alarm
        self.refresh()

    def show(self, view: View | None, title: str = "") -> None:
        self._view, self._title = view, title
        self.refresh()

    def render(self) -> Text:
        view, width = self._view, self.size.width
        if view is None:
            return Text(self._title, palette.GOLD, no_wrap=True)
        right = Text()
        if not self._title:
            shoe, cells = view.shoe, 10 if width >= (100 if view.match else 76) else 0
            full = round(cells * shoe.remaining / shoe.size)
            right.append(f"{self.gauge(view)}  " if self.gauge else "", palette.STRONG)
            if view.match:
                last = rounds_left(view) == 1 and not view.match.over
                right.append(
                    f"{' ' * last}{stage_words(view)}{' ' * last}", palette.MARKED if last else palette.STRONG
                )
            right.append("  " if view.match else f"Round {view.round:,}  " if view.round else "")
            right.append_tokens(
                [("Shoe ", None), ("━" * full, palette.GOLD), ("╌" * (cells - full), palette.FAINT)]
            )
            right.append(f"{shoe.remaining:{4 if cells else 1}}")
        parts = [
            *filter(None, [self._title]),
            *words.headline(view.rules),
            f"dealer {words.phrase('dealer_stands_on', view.rules.dealer_stands_on)}",
        ]
        while len(parts) > 1 and len(" · ".join(parts)) + len(right) + 2 > width:
            parts.pop()
        left = Text.assemble((parts[0], palette.GOLD), *(f" · {part}" for part in parts[1:]), no_wrap=True)
        if self._alarm and (alarm := self._alarm()):
            left = Text.assemble((f" {alarm} ", palette.ALARM), no_wrap=True)
        return left.append(" " * max(width - left.cell_len - len(right), 1)).append(right)


class ScoreBar(Widget):
    """The standings of a match, the leader first."""

    _view: View | None = None

    def show(self, view: View | None) -> None:
        self._view, self.display = view, bool(view and view.match)
        self.refresh()

    def render(self) -> Text:
        """The places give way first, and then the ends of the names."""
        everyone, line = ranking(self._view) if self._view else [], Text()
        for with_places, longest in ((True, 20), (True, 8), *((False, each) for each in range(8, 1, -1))):
            parts = [
                Text.assemble(
                    (f"{ordinal(each.place)} " * with_places, palette.FAINT),
                    f"{_shortened(each.seat.name, longest)} ",
                    "left" if each.resigned else format_money(each.cents),
                    style=palette.GOLD if each.place == 1 else palette.TEXT,
                )
                for each in everyone
            ]
            if (
                line := Text("   " if with_places else "  ", no_wrap=True).join(parts)
            ).cell_len <= self.size.width:
                break
        return line


def _shortened(name: str, longest: int) -> str:
    """It keeps the number that tells it from a namesake."""
    if cell_len(name) <= longest:
        return name
    stem = (name := name.removesuffix(" (bot)")).rstrip("0123456789")
    number = name[len(stem) :][-1:]
    return set_cell_size(stem.rstrip(), longest - len(number)).rstrip() + number
