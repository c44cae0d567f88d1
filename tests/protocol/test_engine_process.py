"""`blackjack engine`, as a real process."""

import json
import subprocess

import jsonschema
import pytest
from support import COMMAND, ROOT, blackjack, cases, engine

SCHEMA = json.loads((ROOT / "docs" / "protocol.schema.json").read_text())
OPEN = {"op": "open", "players": [{"name": "Ann", "money_cents": 50000}], "stack": ["2S", "7C", "3S", "9D"]}
DEAL = [
    OPEN,
    {"op": "buy", "seat": 0, "cents": 9000},
    {"op": "start"},
    {"op": "bet", "seat": 0, "cents": 1000},
]


def conforms(message, kind):
    return jsonschema.Draft202012Validator({"$ref": f"#/$defs/Any{kind}", "$defs": SCHEMA["$defs"]}).is_valid(
        message
    )


def assert_holds(actual, wanted):
    if isinstance(wanted, dict):
        for key, value in wanted.items():
            assert_holds(*((sorted(actual[key]), sorted(value)) if key == "legal" else (actual[key], value)))
    elif isinstance(wanted, list):
        for pair in zip(actual, wanted, strict=True):
            assert_holds(*pair)
    else:
        assert actual == wanted


@pytest.mark.parametrize("case", cases("rounds") + cases("more-rounds"), ids=lambda case: case["name"])
def test_a_round(case):
    requests = [step["request"] for step in case["steps"]]
    *replies, last = engine(*requests, {"op": "view"})
    assert [reply["ok"] for reply in replies] == [step["ok"] for step in case["steps"]]
    assert_holds(last["view"], case["view"])
    assert all(conforms(request, "Request") for request in requests)
    assert all(conforms(reply, "Reply") for reply in replies)


def test_the_published_schema_is_current_and_strict():
    assert json.loads(blackjack("engine", "--schema").stdout) == SCHEMA
    assert not conforms({"op": "act", "seat": 0, "action": "fold"}, "Request")
    assert not conforms({"ok": True, "error": {"code": "malformed", "message": ""}}, "Reply")


def test_each_reply_is_flushed_before_the_next_request():
    with subprocess.Popen([*COMMAND, "engine"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(json.dumps(OPEN | {"id": {"n": [1]}}).encode() + b"\n")
        process.stdin.flush()
        reply = json.loads(process.stdout.readline())
    assert (reply["id"], reply["protocol"], process.returncode) == ({"n": [1]}, 1, 0)


def test_a_hit_sent_twice_draws_one_card():
    hit = {"op": "act", "seat": 0, "action": "hit", "step": 3, "id": 9}
    *_, first, second, reopened = engine(*DEAL, hit, hit, OPEN)
    assert (first["ok"], second["error"]["code"], second["id"]) == (True, "stale_step", 9)
    assert reopened["view"]["step"] > first["view"]["step"]


def test_bad_requests_change_nothing_and_the_engine_goes_on():
    bad = {
        b"{": "malformed",
        b"": "malformed",
        b"[1]": "malformed",
        b"\xff": "malformed",
        b"{}": "malformed",
        b'{"op": ["view"]}': "malformed",
        b'{"op": "veiw"}': "malformed",
        b'{"op": "view", "step": "3"}': "malformed",
        b'{"op": "act", "seat": true, "action": "hit"}': "malformed",
        b'{"op": "bet", "seat": 0, "cents": 1e309}': "malformed",
        b'{"op": "bet", "seat": 0, "cents": ' + b"9" * 5000 + b"}": "malformed",
        b'{"op": "act", "seat": -1, "action": "hit"}': "bad_seat",
        b'{"op": "act", "seat": 0, "action": "split"}': "illegal_action",
        b'{"op": "start"}': "wrong_phase",
        b'{"op": "open", "players": []}': "bad_seat",
        json.dumps(OPEN | {"stack": ["AS"] * 7}).encode(): "bad_card",
        json.dumps(OPEN | {"stack": ["1S"]}).encode(): "bad_card",
        json.dumps(OPEN | {"players": OPEN["players"] * 2}).encode(): "bad_name",
        json.dumps(OPEN | {"rules": {"decks": 0}}).encode(): "bad_rules",
        b"[" * 200_000: "too_large",
        b'{"op": "view", "id": ' + b"[" * 20 + b"]" * 20 + b"}": "too_large",
        b'{"op": "view", "id": "' + b"x" * 3_000_000 + b'"}': "too_large",
    }
    replies = engine(*DEAL, *bad, {"op": "view"})
    assert [reply["error"]["code"] for reply in replies[4:-1]] == list(bad.values())
    assert replies[-1]["view"] == replies[3]["view"]


def test_a_bom_and_crlf_make_no_difference():
    line = json.dumps(OPEN).encode()
    assert engine(b"\xef\xbb\xbf" + line + b"\r") == engine(line)


def test_there_is_no_view_without_a_table():
    assert engine({"op": "view"})[0]["error"]["code"] == "no_table"


def test_no_reply_holds_the_hole_card_or_the_seed():
    replies = json.dumps(engine(OPEN | {"seed": 918273645}, *DEAL[1:]))
    assert "7C" not in replies
    assert "918273645" not in replies


def test_spots_a_purchase_a_charlie_and_a_stake_returned_follow_the_schema():
    def act(action, **fields):
        return {"op": "act", "seat": 0, "action": action, **fields}

    stack = ["6S", "2H", "TS", "5S", "2D", "6D", "KD", "9C", "2C", "3C", "4C", "AC"]
    requests = [
        OPEN | {"preset": "macau", "rules": {"charlie": 5}, "stack": stack},
        {"op": "buy", "seat": 0, "cents": 8000},
        {"op": "ready", "seat": 0, "cents": 2500, "spots": 3},
        {"op": "start"},
        act("double"),
        act("double", buy=True),
        *[act("hit")] * 3,
        act("surrender"),
    ]
    replies = engine(*requests)
    assert all(conforms(request, "Request") for request in requests)
    assert all(conforms(reply, "Reply") for reply in replies)
    dealt, refused, doubled, *_, waiting, last = replies[3:]
    assert set(dealt["view"]["offered"]) - set(dealt["view"]["legal"]) == {"double"}
    assert (refused["error"]["code"], doubled["events"][0]["cents"]) == ("illegal_action", 2000)
    assert_holds(waiting["view"]["seats"][0]["hands"][1], {"finished": True, "result": None, "spot": 1})
    assert {"event": "stake_returned", "seat": 0, "hand": 0, "cents": 2500} in last["events"]
    assert [hand["net_cents"] for hand in last["view"]["seats"][0]["hands"]] == [-2500, -2500, -1250]


def test_a_key_is_done_once_and_a_round_must_be_the_tables():
    hit = {"op": "act", "seat": 0, "action": "hit", "key": "sixteen letters!", "round": 1, "step": 3}
    *_, late, first, again = engine(*DEAL, hit | {"round": 0}, hit, hit)
    assert conforms(hit, "Request") and conforms(again, "Reply")
    assert (late["error"]["code"], len(first["view"]["seats"][0]["hands"][0]["cards"])) == ("stale_step", 3)
    assert again == {"ok": True, "repeated": True, "events": [], "view": first["view"]}


def test_a_key_or_a_round_of_the_wrong_kind_is_refused():
    wrong = [{"key": "k" * 15}, {"key": "k" * 65}, {"key": 10**16}, {"round": "1"}, {"round": True}]
    requests = [{"op": "view"} | each for each in wrong]
    assert [reply["error"]["code"] for reply in engine(OPEN, *requests)[1:]] == ["malformed"] * len(wrong)
    assert not any(conforms(request, "Request") for request in requests)
