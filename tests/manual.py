"""Finds the commands that the manual shows, so that a new one is tested without being listed anywhere.

A page can show a command in three ways:

- in backticks, starting with one of `PROGRAMS`. What is in [brackets] is optional, and is left out;
- as a line of an `sh` block;
- after `$ `, in a block that starts so. A line under it that starts with `>` is typed, and any other is
  printed. Lines may be left out, and `…` stands for a part of one.

A block that opens with a name, as in ```toml title="mine.toml", is a file that the page's commands can use.
"""

import re
from typing import NamedTuple

from support import ROOT

PAGES = [*sorted(ROOT.glob("*.md"), reverse=True), *sorted((ROOT / "docs").glob("*.md"))]
PROGRAMS = r"(?:blackjack|make|python3?|pipx?|uv|npx) "
_BLOCK_OR_SPAN = re.compile(
    r"^ *```(?P<kind>\w*)(?P<info>[^\n]*)\n(?P<block>.*?)^ *```|`(?P<span>[^`]+)`", re.M | re.S
)


class Command(NamedTuple):
    line: str
    typed: str = ""
    printed: tuple[str, ...] = ()
    inline: bool = False


def text_of(page):
    return page.read_text(encoding="utf-8")


def spans_in(text):
    return [" ".join(each["span"].split()) for each in _BLOCK_OR_SPAN.finditer(text) if each["span"]]


def files_in(text):
    return {
        named[1]: each["block"]
        for each in _BLOCK_OR_SPAN.finditer(text)
        if (named := re.search('title="(.*)"', each["info"] or ""))
    }


def commands_in(text):
    for each in _BLOCK_OR_SPAN.finditer(text):
        if each["span"]:
            if re.match(PROGRAMS, line := " ".join(each["span"].split())):
                yield Command(re.sub(r" \[.*?\]", "", line), inline=True)
        elif each["kind"] == "sh":
            lines = each["block"].replace("\\\n", " ").splitlines()
            yield from (Command(line) for whole in lines if (line := re.sub("(^| )#.*", "", whole).strip()))
        elif each["block"].startswith("$ "):
            yield from map(_session, re.split(r"^\$ ", each["block"], flags=re.M)[1:])
        else:
            hidden = re.search(rf"^ *(\$ )?{PROGRAMS}.*", each["block"], re.M)
            assert not hidden, f"Put this in an sh block, or start its block with $: {hidden[0]}"


def _session(text):
    line, *rest = text.splitlines()
    typed = "".join(f"{each[2:]}\n" for each in rest if each.startswith(">"))
    return Command(line, typed, tuple(each for each in rest if each.strip() and not each.startswith(">")))


def first_missing(shown, printed):
    """The first of the lines shown that is not printed, in whole words and in order. Spacing is ignored."""
    printed, start = " ".join(printed.split()), 0
    for line in shown:
        parts = map(re.escape, " ".join(line.split()).split("…"))
        if not (found := re.compile(rf"(?<!\S){'.*?'.join(parts)}(?!\S)").search(printed, start)):
            return line
        start = found.end()
    return None
