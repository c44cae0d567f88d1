"""Reading many rounds at once gives what reading them one by one does, whatever is wrong with the log."""

import random
from pathlib import Path

import pytest
from support import closed_log, logged, play_on, seated

from blackjack.history import reading, skimming
from blackjack.history.analysis import statistics
from blackjack.history.analysis.statistics import Curve, Tally, tally_log
from blackjack.history.reading import LogReader

VERSION_1 = Path(__file__).with_name("version-1.jsonl")


@pytest.fixture
def log(games, monkeypatch):
    monkeypatch.setattr(reading, "_BLOCK_BYTES", 3000)
    return closed_log(play_on(seated(kind=logged(games), decks=1), 12))


def read(path, skims, *tags):
    found = []
    with (reader := LogReader(path, skims=skims)).up_to_damage():
        for each in reader.outcomes_and(*tags) if tags else reader.outcomes():
            found.append((reader.line, each))
    return found, str(reader.damage), reader.notice, reader.size, reader.crc, reader.closed


def test_a_sound_log_is_skimmed_whole(log):
    for path in (log, VERSION_1):
        header, rest = path.read_bytes().split(b"\n", 1)
        skimmed = skimming.skim(rest, int(header[-10:-2], 16))
        found, *_, crc, _ = read(path, False)
        assert [place + 2 for place, _ in skimmed.round_ends] == [line for line, _ in found] != []
        assert (skimmed.lines, skimmed.crc) == (rest.count(b"\n"), crc)
        assert read(path, True) == read(path, False)
        assert read(path, True, "bought", "left") == read(path, False, "bought", "left")


def test_no_flipped_bit_passes(log):
    header, *lines = log.read_bytes().splitlines(keepends=True)
    text, crc = b"".join(lines[:3]), int(header[-11:-3], 16)
    assert skimming.skim(text, crc)
    for place in range(len(text)):
        for bit in range(8):
            changed = text[:place] + bytes([text[place] ^ 1 << bit]) + text[place + 1 :]
            assert skimming.skim(changed, crc) is None


def test_every_fault_is_told_as_it_is_line_by_line(log):
    header, *lines = log.read_bytes().splitlines(keepends=True)
    chance, faults = random.Random(1), set()
    for at, line in enumerate(lines):
        before, after, cut = b"".join(lines[:at]), b"".join(lines[at + 1 :]), chance.randrange(len(line))
        for rest in (
            after,
            line + line + after,
            line[:cut],
            line[:-1],
            line[:cut] + b"\n" + line[cut:] + after,
            line[:-4] + b"x" + line[-3:] + after,
            line + b"\n\n" + after,
            line[:-1] + b"\r\n" + after,
        ):
            log.write_bytes(header + before + rest)
            told = read(log, True)
            assert told == read(log, False)
            faults.add(told[1])
    assert len(faults) > len(lines)


def test_records_do_not_depend_on_how_many_rounds_are_added_at_once(log, monkeypatch):
    def players(at_once):
        monkeypatch.setattr(statistics, "_ROUNDS_AT_ONCE", at_once)
        tally_log(tally := Tally(), LogReader(log))
        return tally.players

    assert players(1) == players(5) == players(500)
    assert players(5)[0].rounds == 12


def test_a_curve_is_the_same_whether_it_grows_by_one_or_by_many():
    by_one, by_many = Curve(), Curve()
    for rounds in range(1, 3500):
        by_one.add(rounds, 2 * rounds)
    for start in range(0, 3500, 700):
        by_many.extend(start, [2 * rounds for rounds in range(start, start + 700)])
    assert by_many == by_one
    assert by_many.stride == 16
