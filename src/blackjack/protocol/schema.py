"""The JSON Schema of the protocol, generated from the message types.

It serves validators and generators of types. Generators merge the objects of an `anyOf` into one class, but
pass over `if`, so every choice between messages is made behind one.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Final, get_args

import msgspec

from blackjack.engine import Event
from blackjack.protocol.messages import PROTOCOL_VERSION, Reply, Request
from blackjack.protocol.socket_messages import Push, SocketReply, SocketRequest

Schema = dict[str, Any]

_TAGS: Final = ("op", "event")
_ID: Final[Schema] = {
    "title": "RequestId",
    "description": "Any value. It comes back in the reply.",
    # Spelled out, as Swift's generated type for any value can be read but not made.
    "type": ["integer", "string", "number", "boolean", "array", "object", "null"],
}
_ENVELOPE: Final[Schema] = {
    "id": {"$ref": "#/$defs/RequestId"},
    "step": {"type": "integer", "description": "Refuse the request unless the view is at this step."},
    "round": {"type": "integer", "description": "Refuse the request unless the view is at this round."},
    "key": {
        "type": "string",
        "minLength": 16,
        "maxLength": 64,
        "description": "Random ASCII. A command that comes again with the same key is not done again.",
    },
}


def schema() -> Schema:
    requests, replies = get_args(Request | SocketRequest), get_args(Reply | SocketReply)
    events = get_args(Event)
    sent = _definitions([*replies, Push])
    found = _definitions(requests) | sent
    # Bare names such as Error, View and Range are taken in Swift, C# or Unity.
    endings = {"Request": requests, "Reply": replies, "Event": events, "Message": [Push]}
    names = {name: f"{name}Data" for name in found} | {
        kind.__name__: kind.__name__.removesuffix(ending) + ending
        for ending, kinds in endings.items()
        for kind in kinds
    }

    for request in requests:
        found[request.__name__]["properties"] |= _ENVELOPE
    for reply in replies:
        definition = found[reply.__name__]
        definition["properties"]["id"] = _ENVELOPE["id"]
        definition["properties"]["ok"] = {"const": definition["properties"]["ok"]["default"]}
        definition["required"].append("ok")
    found[Push.__name__]["required"].append("push")
    for name, definition in found.items():
        _shape(definition, names[name], names, may_grow=name in sent)

    def refs(kinds: Iterable[type]) -> list[Schema]:
        return [_ref(names[kind.__name__]) for kind in kinds]

    messages = [names[kind.__name__] for kinds in endings.values() for kind in kinds]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Blackjack protocol, version {PROTOCOL_VERSION}",
        "description": "No message has these properties. They lead a generator to one type for each message.",
        "type": "object",
        "properties": {name: _ref(name) for name in messages},
        "if": {"required": ["op"]},
        "then": _ref("AnyRequest"),
        "else": {"if": {"required": ["ok"]}, "then": _ref("AnyReply"), "else": refs([Push])[0]},
        "$defs": {
            "AnyRequest": {"anyOf": refs(requests)},
            "AnyReply": {"anyOf": refs(replies)},
            "AnyEvent": _any_event({kind.__struct_config__.tag: names[kind.__name__] for kind in events}),
            "RequestId": _ID,
            **{names[name]: definition for name, definition in found.items()},
        },
    }


def _definitions(kinds: Iterable[type]) -> dict[str, Schema]:
    """Of the types and all that they hold, by class name."""
    return msgspec.json.schema_components(kinds, ref_template="#/$defs/{name}")[1]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _any_event(names_by_tag: dict[str, str]) -> Schema:
    """A generator makes a dictionary of this, which keeps every field until the reader picks a type."""
    known = [
        {"if": {"properties": {"event": {"const": tag}}}, "then": _ref(name)}
        for tag, name in names_by_tag.items()
    ]
    return {
        "description": "Read it as the type that its `event` names, and pass over one that you do not know.",
        "type": "object",
        "if": {"properties": {"event": {"type": "string"}}, "required": ["event"]},
        "then": {"allOf": known},
        "else": False,
    }


def _shape(definition: Schema, title: str, names: dict[str, str], may_grow: bool) -> None:
    """What the engine sends may gain fields and values. What it is sent may not, as it would refuse them."""
    definition["title"] = title
    if may_grow:
        definition.pop("additionalProperties", None)
    for field, whole in definition["properties"].items():
        for part in _parts(whole):
            if part.get("discriminator", {}).get("propertyName") == "event":
                part.clear()
                part |= _ref("AnyEvent")
            elif (name := part.get("$ref", "").rpartition("/")[2]) in names:
                part |= _ref(names[name])
            elif "enum" in part and may_grow and field not in _TAGS:
                _allow_new_values(part, whole)
            elif "enum" in part:  # untitled, it would be called Action or the like
                part["title"] = title + ("Tag" if field == "event" else _type_name(field))
            elif sum(each.get("type") != "null" for each in part.get("anyOf", ())) > 1:
                part["title"] = f"{_type_name(field)}Value"


def _type_name(field: str) -> str:
    return field.title().replace("_", "")


def _allow_new_values(part: Schema, field: Schema) -> None:
    """A generated enumeration throws at a value that it does not know, and so loses the whole message."""
    known = part.pop("enum")
    part |= {"type": "string" if isinstance(known[0], str) else "integer", "examples": known}
    note = f"So far: {', '.join(map(str, known))}."
    field["description"] = f"{field.get('description', '')} {note}".lstrip()


def _parts(whole: Any) -> Iterator[Schema]:
    """A field's schema and all those within it, each before its own parts are looked at."""
    if isinstance(whole, dict):
        yield whole
        within = [whole.get(key) for key in ("items", "additionalProperties", "propertyNames")]
        for each in (*within, *whole.get("anyOf", ()), *whole.get("prefixItems", ())):
            yield from _parts(each)
