"""Pieces of styled text at fixed places, and how they become lines."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.cells import cell_len, set_cell_size, split_graphemes
from rich.segment import Segment
from rich.style import Style

Span = tuple[str, Style]


class Sprite:
    """Later text covers earlier text. A style without a background lets the felt show."""

    def __init__(self) -> None:
        self.width = 0
        self.height = 0
        self._pieces: list[tuple[int, int, str, Style]] = []

    def write(self, x: int, y: int, *spans: Span) -> None:
        for text, style in spans:
            self._pieces.append((x, y, text, style))
            x += cell_len(text)
        self.width, self.height = max(self.width, x), max(self.height, y + 1)

    def write_centred(self, x: int, y: int, width: int, *spans: Span) -> None:
        self.write(x + (width - span_width(spans)) // 2, y, *spans)

    def paste(self, x: int, y: int, other: "Sprite") -> None:
        self._pieces += [(x + left, y + top, text, style) for left, top, text, style in other._pieces]
        self.width, self.height = max(self.width, x + other.width), max(self.height, y + other.height)

    def lines(self, width: int, height: int, background: Style) -> list[list[Segment]]:
        """A piece that does not lie wholly inside is left out."""
        texts = [[" "] * width for _ in range(height)]
        styles: list[list[Style | None]] = [[None] * width for _ in range(height)]
        for x, y, text, style in self._pieces:
            cells = _cells(text)
            if 0 <= y < height and x >= 0 and x + len(cells) <= width:
                texts[y][x : x + len(cells)] = cells
                styles[y][x : x + len(cells)] = [style] * len(cells)
        return [_segments(*line, background) for line in zip(texts, styles, strict=True)]


def _cells(text: str) -> Sequence[str]:
    """One string for each cell: a wide character is followed by an empty one."""
    if text.isascii():
        return text
    graphemes, _ = split_graphemes(text)
    return [cell for start, end, size in graphemes for cell in (text[start:end], *[""] * (size - 1))[:size]]


def _segments(texts: list[str], styles: list[Style | None], background: Style) -> list[Segment]:
    segments, start = [], 0
    for _, run in groupby(styles, id):
        end = start + len(list(run))
        segments.append(Segment("".join(texts[start:end]), background + styles[start]))
        start = end
    return segments


def span_width(spans: Iterable[Span]) -> int:
    return sum(cell_len(text) for text, _ in spans)


def clipped(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)).rstrip() + "…"


def first_fit(width: int, *choices: Sequence[Span]) -> Sequence[Span]:
    """The first wording that fits, or else the last one cut short."""
    for spans in choices:
        if span_width(spans) <= width:
            return spans
    return [(clipped("".join(text for text, _ in choices[-1]), width), choices[-1][-1][1])]
