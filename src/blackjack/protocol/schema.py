"""The JSON Schema of the protocol, generated from the message types."""

from typing import Any, get_args

import msgspec

from blackjack.protocol.messages import PROTOCOL_VERSION, Reply, Request
from blackjack.protocol.socket_messages import Push, SocketReply, SocketRequest


def schema() -> dict[str, Any]:
    requests, replies = get_args(Request | SocketRequest), get_args(Reply | SocketReply)
    references, definitions = msgspec.json.schema_components([*requests, *replies, Push])
    for request in requests:
        definitions[request.__name__]["properties"] |= {
            "id": {"description": "Any value. It comes back in the reply."},
            "step": {"type": "integer", "description": "Refuse the request unless the view is at this step."},
        }
    for reply in replies:
        definition = definitions[reply.__name__]
        definition["properties"]["ok"] = {"const": definition["properties"]["ok"]["default"]}
        definition["required"].append("ok")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Blackjack protocol, version {PROTOCOL_VERSION}",
        "anyOf": [{"$ref": "#/$defs/Request"}, {"$ref": "#/$defs/Reply"}, {"$ref": "#/$defs/Push"}],
        "$defs": {
            "Request": {"anyOf": list(references[: len(requests)])},
            "Reply": {"anyOf": list(references[len(requests) : -1])},
            **definitions,
        },
    }
