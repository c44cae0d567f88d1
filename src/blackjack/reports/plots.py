"""Line plots, as Rich renderables that take the width they are given."""

from collections.abc import Sequence
from math import ceil, floor, log10
from threading import Lock
from typing import Any, Final, NamedTuple

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

_COLOURS: Final = (
    (242, 201, 76),
    (86, 204, 242),
    (255, 130, 130),
    (111, 207, 151),
    (187, 140, 245),
    (245, 166, 35),
    (200, 200, 200),
)
_MARKS: Final = "*o+x#@%"
MOST_LINES: Final = len(_COLOURS)
_FEWEST_POINTS: Final = 3
_FRAME_ROWS: Final = 3  # above and below, and the labels
_FIGURE_IN_USE: Final = Lock()  # plotext has one figure for the whole program


class Line(NamedTuple):
    label: str
    xs: Sequence[float]
    ys: Sequence[float]


class SpokenConsole(Console):
    """A console for screen readers. Plots are left out, and no line is broken, as each is read as one."""

    def __init__(self, **options: Any) -> None:
        super().__init__(soft_wrap=True, **options)


class Plot:
    def __init__(self, title: str, lines: Sequence[Line], height: int = 12, tight: bool = False) -> None:
        """It shows nothing where no line is long enough to have a shape, or all lie level.

        A `tight` plot has no blank line above it, and its scale ends where the lines do.
        """
        self._named = len(lines) > 1
        lines = [line for line in lines if len(set(line.xs)) >= _FEWEST_POINTS][:MOST_LINES]
        self._title, self._height, self._tight = title, height, tight
        self._lines = lines if any(len(set(line.ys)) > 1 for line in lines) else []
        self._drawn: dict[tuple[int, bool], Text] = {}

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if isinstance(console, SpokenConsole) or options.max_width < 30 or not self._lines:
            return
        # Without colour, lines are told apart by their marks.
        marked = self._named and (console.no_color or console.color_system is None)
        if (key := (min(options.max_width, 110), marked)) not in self._drawn:
            with _FIGURE_IN_USE:
                self._drawn[key] = self._draw(*key)
        legend = [
            Text(
                f"{mark if marked else '━━'} {line.label}".replace(" ", "\u00a0"),
                "rgb({},{},{})".format(*colour),
            )
            for line, colour, mark in zip(self._lines, _COLOURS, _MARKS, strict=False)
        ]
        yield Text("  " if self._tight else "   ").join(
            [Text("\n" * (not self._tight) + self._title, "bold yellow"), *(legend if self._named else ())]
        )
        yield self._drawn[key]

    def _draw(self, width: int, marked: bool) -> Text:
        import plotext  # slow to import

        plotext.terminal.limit(False, False)
        figure = plotext.figure
        figure.clear()
        figure.theme("colorless")
        for line, colour, mark in reversed(
            list(zip(self._lines, _COLOURS, _MARKS, strict=False))
        ):  # the first on top
            marker = plotext.marker(mark if marked else "braille", plotext.pixel(colour))
            figure.draw(figure.signal(list(line.xs), list(line.ys), marker=marker).lines())
        xs, ys = [x for line in self._lines for x in line.xs], [y for line in self._lines for y in line.ys]
        # A label that lacks room is silently dropped, so each step gets as many rows, and enough columns.
        rows = self._height - _FRAME_ROWS - 1
        up = round_ticks(min(ys), max(ys), rows - 2)
        steps = len(up) - 1
        figure.plot_size(
            width, self._height if self._tight else steps * round(rows / steps) + _FRAME_ROWS + 1
        )
        span = (min(ys), max(ys)) if self._tight else (up[0], up[-1])
        up = [tick for tick in up if span[0] <= tick <= span[1]]
        columns = width - max(len(_label(tick)) for tick in up) - 2
        room = 2 * max(len(_label(round(x))) for x in (min(xs), max(xs))) + 2
        across = round_ticks(min(xs), max(xs), min(max(columns // room, 1), 6), whole=True)
        across = [tick for tick in across if min(xs) <= tick <= max(xs)] or [min(xs)]
        for axis, limits, ticks in (("x", (min(xs), max(xs)), across), ("y", span, up)):
            figure.ruler(axis).lim(*limits)
            figure.ruler(axis).ticks(ticks, list(map(_label, ticks)))
        return Text.from_ansi(str(figure.build()).rstrip("\n"), no_wrap=True)


def _label(tick: float) -> str:
    return f"{tick:,.10g}"


def round_ticks(low: float, high: float, steps: int, whole: bool = False) -> list[float]:
    """Round numbers that span a range, with at most so many steps inside it."""
    rough = max((high - low) / steps, 1 if whole else 0)
    power = 10.0 ** floor(log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = floor(low / step)
    return [round(step * count, 10) for count in range(first, max(ceil(high / step), first + 1) + 1)]
