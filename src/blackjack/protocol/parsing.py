"""From a line of JSON to a request, or to the reason why it is none."""

from typing import Any, Final, get_args

import msgspec

from blackjack.engine.errors import Refused, quoted, suggestion

MAX_REQUEST_BYTES: Final = 1_000_000
MAX_DEPTH: Final = 16

_TOO_DEEP: Final = f"A request is nested at most {MAX_DEPTH} deep."


def read_object(line: bytes) -> dict[str, Any]:
    if len(line.rstrip(b"\r\n")) > MAX_REQUEST_BYTES:
        raise Refused("too_large", f"A request is at most {MAX_REQUEST_BYTES:,} bytes.")
    if not line.strip():
        raise Refused("malformed", "The line is blank. Send one JSON object a line.")
    try:
        fields = msgspec.json.decode(line.decode().removeprefix("\ufeff"))
    except RecursionError:
        raise Refused("too_large", _TOO_DEEP) from None
    except ValueError as error:
        raise Refused("malformed", f"This is not JSON in UTF-8: {error}.") from None
    if not isinstance(fields, dict):
        raise Refused("malformed", 'A request is a JSON object, such as {"op": "view"}.')
    if line.count(b"{") + line.count(b"[") <= MAX_DEPTH:  # too few to nest deeper
        return fields
    level: list[Any] = [fields]
    for _ in range(MAX_DEPTH):
        inside = (item for each in level for item in (each.values() if isinstance(each, dict) else each))
        level = [item for item in inside if isinstance(item, dict | list)]
        if not level:
            return fields
    raise Refused("too_large", _TOO_DEEP)


def read_key(key: object) -> str:
    """Long enough that no two clients come upon the same."""
    if key is not None and not (isinstance(key, str) and 16 <= len(key) <= 64 and key.isascii()):
        raise Refused("malformed", f"key is 16 to 64 random ASCII characters, not {quoted(key)}.")
    return key or ""


def by_op(union: Any) -> dict[str, Any]:
    """The request types in a union, by their `op`."""
    return {kind.__struct_config__.tag: kind for kind in get_args(union)}


def read_request(fields: dict[str, Any], kinds: dict[str, Any]) -> Any:
    op = fields.get("op")
    if not isinstance(op, str):
        raise Refused("malformed", f'A request needs an "op": one of {", ".join(kinds)}.')
    if op not in kinds:
        raise Refused("malformed", f"There is no op called {quoted(op)}. {suggestion(op, kinds)}")
    try:
        return msgspec.convert(fields, kinds[op])
    except msgspec.ValidationError as error:
        raise Refused("malformed", f"Bad {op} request: {str(error)[:200]}.") from None
