"""The requests and replies. A table's commands are requests as they stand."""

from typing import Any, Final

from msgspec import UNSET, Struct, UnsetType

from blackjack.engine import Command, Event, Player, View
from blackjack.engine.errors import ErrorCode
from blackjack.engine.rules import RuleValue

PROTOCOL_VERSION: Final = 1


class _Request(Struct, frozen=True, kw_only=True, tag_field="op", forbid_unknown_fields=True):
    pass


class _WithRules(_Request, frozen=True, kw_only=True):
    preset: str | None = None
    rules: dict[str, RuleValue] | None = None


class Open(_WithRules, frozen=True, tag="open"):
    """Replaces the table. `rules` override the preset, and `stack` goes on top of the first shoe."""

    players: list[Player]
    seed: int | None = None
    stack: list[str] | None = None


class GetView(_Request, frozen=True, tag="view"):
    """Asks for the view, and changes nothing."""


Request = Open | GetView | Command


class _Reply(Struct, kw_only=True):
    id: Any = UNSET


class TableReply(_Reply, kw_only=True):
    """What happened, and the table now. `protocol` and the `log` file come in the reply to `open`.

    `log_error` says, once, that the request was carried out but not logged, and that logging has stopped.
    """

    ok: bool = True
    protocol: int | UnsetType = UNSET
    log: str | UnsetType = UNSET
    log_error: str | UnsetType = UNSET
    events: tuple[Event, ...]
    view: View


class Error(Struct):
    code: ErrorCode
    message: str


class ErrorReply(_Reply, kw_only=True):
    """The request was refused, and nothing changed."""

    ok: bool = False
    error: Error


Reply = TableReply | ErrorReply
