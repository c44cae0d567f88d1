"""The protocol on a pair of byte streams: a line in, a line out."""

from typing import BinaryIO, Final

import msgspec

from blackjack.protocol.handler import Handler
from blackjack.protocol.parsing import MAX_REQUEST_BYTES

_READ_LIMIT: Final = MAX_REQUEST_BYTES + len(b"\r\n") + 1


def serve_lines(handler: Handler, source: BinaryIO, sink: BinaryIO) -> None:
    while line := source.readline(_READ_LIMIT):
        tail = line
        while len(tail) == _READ_LIMIT and not tail.endswith(b"\n"):
            tail = source.readline(_READ_LIMIT)  # the rest of an overlong line is dropped, not held
        sink.write(msgspec.json.encode(handler.answer(line)) + b"\n")
        sink.flush()
