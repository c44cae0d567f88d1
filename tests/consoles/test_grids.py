"""Tables in a narrow window."""

from io import StringIO

import pytest
from rich.console import Console

from blackjack.reports.layout import grid

HEADERS = ("No.", "Hand", "Dealer", "From there up", "Below", "Worth")
ROWS = [
    ("1", "Insurance", "A", "insure", "decline", "+$6.51 ± 0.10"),
    ("2", "10 or 5,5", "10", "double", "hit", "+$1.00"),
]


@pytest.mark.parametrize("width", range(20, 70, 3))
def test_no_word_or_figure_is_broken_or_lost(width):
    Console(file=(page := StringIO()), width=width).print(grid(HEADERS, ROWS, left=5))
    shown = page.getvalue()
    words = {word.strip(",.:;") for word in shown.split()}
    assert {word for row in ROWS for cell in row for word in cell.split()} <= words
    assert max(map(len, shown.splitlines())) <= width
    assert width < 50 or "+$6.51 ± 0.10" in shown
