"""Checks a block of a log's lines at once, and picks out those that end a round.

It only ever passes lines that are exactly as they were written. Any other block is left to the reader,
which goes line by line and can name the fault.
"""

from binascii import Error, hexlify, unhexlify
from typing import Any, Final, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from blackjack.history.records import BEFORE_A_ROUNDS_SEAL, SEAL

_START, _END = (SEAL + b"\n").split(b"%08x")
_SEAL: Final = np.dtype([("start", f"S{len(_START)}"), ("digits", "S8"), ("end", f"S{len(_END)}")])
_SHORTEST_LINE: Final = 4 + _SEAL.itemsize
_HIGHEST_BIT: Final[NDArray[np.intp]] = np.array([byte.bit_length() - 1 for byte in range(256)])
_NO_REMAINDER: Final = 0xFFFFFFFF  # as zlib gives it, with every bit inverted

# Until it has freed something larger, glibc gives each block's memory back, and takes it anew for the next.
np.empty(1 << 23, np.uint8)


class Skimmed(NamedTuple):
    lines: int
    crc: int  # of the last
    round_ends: list[tuple[int, bytes]]  # each with its place among the lines


def skim(text: bytes, crc: int) -> Skimmed | None:
    """`crc` is that of the line before."""
    data = np.frombuffer(text, np.uint8).copy()
    ends = _line_ends(data)
    starts, seals = np.append(0, ends[:-1]), ends - _SEAL.itemsize
    if not len(ends) or ends[-1] != len(text) or (ends - starts).min() < _SHORTEST_LINE:
        return None
    places = np.flatnonzero(data[seals - 1] == ord(BEFORE_A_ROUNDS_SEAL))
    crcs = _take_seals(data, seals)
    if crcs is None:
        return None
    # One long CRC is several times as fast as many short ones. A line that is followed by its own CRC leaves
    # no remainder, and a CRC is carried on by an exclusive or with the next four bytes. So with both done in
    # place, the block leaves no remainder if every line is right.
    words = _at_every_byte(data, "<u4")
    words[seals] = ~crcs
    words[starts[1:]] ^= ~crcs[:-1]
    if crc32(data.data, crc) != _NO_REMAINDER:
        return None
    picked = zip(places.tolist(), starts[places].tolist(), ends[places].tolist(), strict=True)
    return Skimmed(len(ends), int(crcs[-1]), [(place, text[start : end - 1]) for place, start, end in picked])


def _line_ends(data: NDArray[np.uint8]) -> NDArray[np.intp]:
    """Looks at eight bytes at a time. A second line feed among them is missed, and then fails the CRC."""
    feeds = np.packbits(data == ord("\n"))
    eights = np.flatnonzero(feeds != 0)
    return 8 * (eights + 1) - _HIGHEST_BIT.take(feeds[eights])


def _take_seals(data: NDArray[np.uint8], places: NDArray[np.intp]) -> NDArray[np.uint32] | None:
    """Gives their CRCs, and leaves zeros where they were."""
    everywhere = _at_every_byte(data, f"S{_SEAL.itemsize}")
    seals = everywhere[places].view(_SEAL)
    everywhere[places] = b""
    digits = seals["digits"].tobytes()
    try:
        crcs = unhexlify(digits)
    except Error:
        return None
    starts, ends = seals["start"].tobytes(), seals["end"].tobytes()
    is_exact = (starts, digits, ends) == (_START * len(places), hexlify(crcs), _END * len(places))
    return np.frombuffer(crcs, ">u4") if is_exact else None


def _at_every_byte(data: NDArray[np.uint8], kind: str) -> NDArray[Any]:
    """A view of items that overlap, so that one can be read or written at any place."""
    return np.ndarray(len(data) - np.dtype(kind).itemsize + 1, kind, data, strides=(1,))
