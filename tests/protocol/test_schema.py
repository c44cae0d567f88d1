"""The schema, as validators and generators of types need it."""

import re
from copy import deepcopy
from typing import get_args

import pytest
from jsonschema import Draft202012Validator
from support import ROOT, engine

from blackjack.engine import Event
from blackjack.protocol.messages import Reply, Request
from blackjack.protocol.schema import schema
from blackjack.protocol.socket_messages import Push, SocketReply, SocketRequest

SCHEMA = schema()
DEFINITIONS = SCHEMA["$defs"]
is_valid = Draft202012Validator(SCHEMA).is_valid
# Of Swift, Foundation, SwiftUI, .NET and Unity. Any name of one word is refused besides.
TAKEN = re.compile(
    r"(Any(View|Object|Class|Hashable|Shape|Layout)|(URL|Web|UnityWeb|Resource|Http)Request|(Unity|UI|NS|Animation"
    r"|Click|Focus|Blur|Change|Input|Tooltip)Event|(Log|Mail)Message|(Event|Terrain|Mesh|Lightmap|NS)Data|\w+View)"
)


def objects_in(value):
    if isinstance(value, dict):
        yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from objects_in(each)


def seen_by_a_generator(start, seen):
    """It follows references and properties, but does not look behind an `if`."""
    for each in objects_in(
        {key: value for key, value in start.items() if key not in ("if", "then", "else", "$defs")}
    ):
        yield each
        if (name := each.get("$ref", "").rpartition("/")[2]) and name not in seen:
            seen.add(name)
            yield from seen_by_a_generator(DEFINITIONS[name], seen)


@pytest.fixture
def reply():
    """To a stand that loses the round."""
    return engine(
        {"op": "open", "players": [{"name": "Ann", "money_cents": 9000}], "stack": ["2S", "TC", "3S", "9D"]},
        {"op": "buy", "seat": 0, "cents": 9000},
        {"op": "start"},
        {"op": "bet", "seat": 0, "cents": 1000},
        {"op": "act", "seat": 0, "action": "stand"},
    )[-1]


def test_it_is_a_schema():
    Draft202012Validator.check_schema(SCHEMA)


def test_no_name_is_taken_in_swift_csharp_or_unity():
    titles = [each["title"] for each in objects_in(DEFINITIONS) if isinstance(each.get("title"), str)]
    names = {*DEFINITIONS, *titles}
    assert [
        name for name in names if TAKEN.fullmatch(name) or not re.fullmatch(r"([A-Z][a-z]+){2,}", name)
    ] == []
    # A generator would name an untitled enumeration after its field: Action, Result.
    assert [each for each in objects_in(DEFINITIONS) if "enum" in each and "title" not in each] == []


def test_a_generator_finds_each_message_and_no_choice_that_it_would_merge():
    kinds = get_args(Request | SocketRequest | Reply | SocketReply | Event | Push)
    assert len(SCHEMA["properties"]) == len(kinds)
    for each in seen_by_a_generator(SCHEMA, set()):
        assert sum("$ref" in choice for choice in each.get("anyOf", ())) <= 1, each


def test_nothing_that_the_engine_sends_is_closed():
    sent = {name: each for name, each in SCHEMA["properties"].items() if not name.endswith("Request")}
    for each in seen_by_a_generator(sent, set()):
        assert each.get("additionalProperties") is not False, each
        assert "enum" not in each or each["title"].endswith("EventTag"), each


def test_a_later_release_may_add_fields_events_and_values(reply):
    for each in list(objects_in(reply)):
        each["added"] = {"later": [1]}
    reply["events"].append({"event": "side_bet_won", "seat": "all"})
    reply["view"]["phase"] = reply["view"]["rules"]["surrender"] = "new"
    reply["view"]["seats"][0]["hands"][0]["result"] = "new"
    assert is_valid(reply)
    assert is_valid({"ok": False, "error": {"code": "new", "message": ""}})


def test_what_is_known_is_still_checked(reply):
    assert is_valid(reply)
    for wrong in (
        {"event": "card_dealt", "seat": 0, "hand": 0},
        {"event": "card_dealt", "seat": "0", "hand": 0, "card": "TS"},
        {"event": 7},
        {"seat": 0},
        "card_dealt",
    ):
        assert not is_valid(reply | {"events": [wrong]}), wrong
    changed = deepcopy(reply)
    changed["view"]["phase"] = 3
    assert not is_valid(changed)
    assert not is_valid({})


def test_a_request_is_held_to_what_the_engine_takes():
    hit = {"op": "act", "seat": 0, "action": "hit", "id": {"n": [1]}, "step": 3}
    assert is_valid(hit)
    assert not any(is_valid(hit | change) for change in ({"action": "fold"}, {"op": "fold"}, {"added": 1}))


@pytest.mark.parametrize("example", ["Reader.cs", "Reader.swift"])
def test_the_example_reads_each_event_as_its_own_type(example):
    text = (ROOT / "examples" / example).read_text(encoding="utf-8")
    assert dict(re.findall(r'"(\w+)"(?: => typeof\(|: type = )(\w+)', text)) == {
        kind.__struct_config__.tag: f"{kind.__name__}Event" for kind in get_args(Event)
    }
