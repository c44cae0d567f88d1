"""Counting systems from their files, built in or a user's."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final

from blackjack.counting.bets import MAX_COUNT, check_ramp, read_ramp, read_whole
from blackjack.counting.systems import IndexPlay, System, total_of
from blackjack.engine import Refused, Rules, laws
from blackjack.engine.cards import ACE, RANK_VALUE, RANKS, TEN
from blackjack.engine.errors import quoted, suggestion
from blackjack.engine.players import check_name
from blackjack.odds.chart.cells import ACTION, Row, columns
from blackjack.odds.chart.labels import plain, read_cell, read_column, read_row
from blackjack.odds.describing import read_rank
from blackjack.odds.two_cards import CARDS, TOTALS, situation
from blackjack.rulebook.loading import read_toml

SYSTEMS: Final = ("hi-lo", "ko", "hi-opt-ii", "omega-ii", "zen", "halves")
_MAX_TAG: Final = 10
_KEYS: Final = ("name", "tags", "ramp", "insurance", "plays")
_PLAY: Final = re.compile(r"(.{1,20}) vs?\.? (\w+) ?: ?(.*)")
_INDEX: Final = re.compile(r"(\w+) (at|from|above|over|below|under) ([+-]?\d{1,3}) ?(.*)")
_UPWARDS: Final = re.compile(r"\+|up|(or|and) (more|up|above|over|higher|greater)")
_UP_TO: Final = re.compile(r"to ([+-]?\d{1,3})")
_DOWNWARDS: Final = re.compile(r"-|down|(or|and) (less|down|below|under|lower)")


def load_system(name: str) -> System:
    """A built-in system by its name, or a user's by the path of its file."""
    known = name.strip().lower().replace(" ", "-").replace("_", "-")
    known = {each.replace("-", ""): each for each in SYSTEMS}.get(known.replace("-", ""), known)
    if known not in SYSTEMS and not (Path(name).suffix or Path(name).is_file()):
        raise _bad(f"There is no counting system called {quoted(name)}. {suggestion(known, SYSTEMS)}")
    path = Path(__file__).parent / "presets" / f"{known}.toml" if known in SYSTEMS else Path(name)
    return read_toml(path, "Counting system", _system, lower=False)


def lasting_name(name: str) -> str:
    """A name for the same system that still works from another folder."""
    load_system(name)
    return str(Path(name).absolute()) if Path(name).suffix or Path(name).is_file() else name.strip().lower()


def check_system(rules: Rules, system: System) -> None:
    """Refuses a system with a bet, a play or an index that could never be used under these rules."""
    check_ramp(rules, system.ramp or ())
    if system.insurance is not None and not laws.offers_insurance(rules, ACE):
        raise _bad(
            f"{system.name} has an index for insurance, and this table has none. Take it out to play here."
        )
    for play in system.plays or ():
        if cause := _why_never(rules, play):
            raise _bad(f'{system.name} has the play "{play}", which can never be made here. {cause}')


def _why_never(rules: Rules, play: IndexPlay) -> str | None:
    upcards = {column.label: column.upcard for column in columns(rules)}
    if play.column not in upcards:
        return f"This table's chart has no column {play.column}, only {' '.join(upcards)}."
    pair = play.row.kind == "pairs"
    cards = (play.row.number,) * 2 if pair else CARDS[TOTALS.index(total_of(play.row))]
    hand = situation(cards, upcards[play.column])
    if pair and (cause := laws.why_not(rules, "split", hand)):
        return f"{cause} Write the play for the pair's total."
    return laws.why_not(rules, ACTION[play.cell[0]], hand)


def _system(typed: dict[str, Any]) -> System:
    fields: dict[str, Any] = {}
    for written, value in typed.items():
        if (key := written.strip().lower()) not in _KEYS:
            raise _bad(f"There is no key called {quoted(key)}. {suggestion(key, _KEYS)}")
        if key in fields:
            raise _bad(f"The key {key} is given twice.")
        fields[key] = value
    if not isinstance(name := fields.get("name", "Own count"), str):
        raise _bad('name is text in quotes, such as "Mine".')
    ramp, plays, insurance = fields.get("ramp", {}), fields.get("plays"), fields.get("insurance")
    if not isinstance(ramp, dict | str) or not isinstance(plays, list | None):
        raise _bad('ramp is a table such as { 2 = 2, 3 = 4 }, and plays a list such as ["16 vs T: S at 0"].')
    return System(
        check_name(name),
        _tags(fields.get("tags")),
        None if str(ramp).strip().lower() == "auto" else read_ramp(ramp),
        None if insurance is None else read_whole(insurance, -MAX_COUNT, MAX_COUNT, "insurance"),
        None if plays is None else _plays(plays),
    )


def _tags(typed: object) -> tuple[float, ...]:
    if not isinstance(typed, dict):
        raise _bad("tags is a table of ranks, such as { A = -1, 2 = 1, ... T = -1 }.")
    tags: dict[int, float] = {}
    for rank, tag in typed.items():
        if type(tag) not in (int, float) or not abs(tag) <= _MAX_TAG or tag % 0.5:
            raise _bad(
                f"The tag of {quoted(rank)} is a whole or half number up to {_MAX_TAG}, not {quoted(tag)}."
            )
        for value in _values_named(rank):
            if tags.setdefault(value, tag) != tag:
                raise _bad(f"The tag of {quoted(rank)} differs from that of a card of the same value.")
    if missing := [RANKS[value - 1] for value in range(1, TEN + 1) if value not in tags]:
        raise _bad(f"tags lacks {', '.join(missing)}.")
    if len(set(tags.values())) == 1:
        raise _bad("The tags are all alike, so they count nothing.")
    return tuple(tags[value] for value in sorted(tags))


def _values_named(typed: str) -> list[int]:
    """From a rank, a range such as "2-6" or "10-A", or a list of them such as "10, J, Q, K"."""
    values = []
    for part in re.split(r" ?[,/] ?| ", re.sub(r" ?(-|\.\.|\bto\b) ?", "-", plain(typed))):
        ranks = [read_rank(each) for each in part.split("-")]
        order = RANKS if ranks[0] == RANKS[0] else (*RANKS[1:], RANKS[0])  # an ace may stand at either end
        first, last = order.index(ranks[0]), order.index(ranks[-1])
        if len(ranks) == 2 and first > last:
            raise _bad(f"The range {quoted(typed)} runs backwards. Start with the lower rank, as in 2-6.")
        values += [RANK_VALUE[rank] for rank in (order[first : last + 1] if len(ranks) == 2 else ranks)]
    return values


def _plays(typed: Sequence[object]) -> tuple[IndexPlay, ...]:
    plays = tuple(map(_play, typed))
    by_cell: dict[tuple[Row, str], list[IndexPlay]] = {}
    for play in plays:
        for other in (others := by_cell.setdefault((play.row, play.column), [])):
            if clash := clash_of(other, play):
                raise _bad(f'The plays "{other}" and "{play}" {clash}. Keep one.')
        others.append(play)
    return plays


def clash_of(one: IndexPlay, other: IndexPlay) -> str | None:
    """What is wrong with having both of these plays for one cell."""
    if one.cell[0] != other.cell[0] and "R" in (one.cell, other.cell):
        return None  # one says when to surrender, and the other what to do where that is not allowed
    if one.count_to is not None or other.count_to is not None:
        return "overlap" if one.applies(other.count_from) or other.applies(one.count_from) else None
    if one.rising != other.rising:
        return "overlap" if one.applies(other.count_from) else None
    if one.cell == other.cell:
        return "give the same play twice"
    return "start at the same count" if one.count_from == other.count_from else None


def _play(typed: object) -> IndexPlay:
    if not (match := _PLAY.fullmatch(" ".join(str(typed).lower().replace("−", "-").split()))):
        raise _bad(f'Write a play as "16 vs T: S at 0" or "12 vs 4: H at -1 or less", not {quoted(typed)}.')
    hand, column, when = match.groups()
    try:
        cell, count, rising, last = _index(when)
        row, least = read_row(hand), read_whole(count, -MAX_COUNT, MAX_COUNT, "An index")
        play = IndexPlay(row, read_column(column), read_cell(cell, row), least, rising is not False, last)
    except Refused as refusal:
        raise _bad(f"In the play {quoted(typed)}: {refusal.message}") from None
    if play.cell == "H" and least <= 0 and rising is None:  # some books mean from there down
        raise _bad(f'The play {quoted(typed)} could go either way. End it with "or less" or "or more".')
    return play


def _index(text: str) -> tuple[str, int, bool | None, int | None]:
    """The action and the count that it starts at; and, if said, whether it holds upwards and how far."""
    if not (match := _INDEX.fullmatch(text)):
        raise _bad('After the colon come the action and its count, such as "S at 0" or "H below -1".')
    cell, word, count, way = match[1], match[2], int(match[3]), match[4]
    if word in ("at", "from") and (end := _UP_TO.fullmatch(way)):
        return cell, count, True, read_whole(end[1], count, MAX_COUNT, "The count that it ends at")
    if word in ("at", "from") and (not way or _UPWARDS.fullmatch(way) or _DOWNWARDS.fullmatch(way)):
        return cell, count, bool(_UPWARDS.fullmatch(way)) if way else None, None
    if way:
        raise _bad(f'{quoted(way)} cannot follow the count. Write "or more" or "or less" after "at".')
    return (cell, count + 1, True, None) if word in ("above", "over") else (cell, count - 1, False, None)


def _bad(message: str) -> Refused:
    return Refused("bad_file", message)
