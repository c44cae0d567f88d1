"""The requests and replies. A table's commands are requests as they stand."""

from typing import Any, Final

from msgspec import UNSET, Struct, UnsetType

from blackjack.engine import Action, Command, Event, Match, Player, View
from blackjack.engine.errors import ErrorCode
from blackjack.engine.rules import RuleValue

PROTOCOL_VERSION: Final = 1


class BaseRequest(Struct, frozen=True, kw_only=True, tag_field="op", forbid_unknown_fields=True):
    pass


class _WithRules(BaseRequest, frozen=True, kw_only=True):
    preset: str | None = None
    rules: dict[str, RuleValue] | None = None


class Open(_WithRules, frozen=True, tag="open"):
    """Replaces the table. `rules` override the preset, and `stack` goes on top of the first shoe."""

    players: list[Player]
    seed: int | None = None
    stack: list[str] | None = None
    match: Match | None = None


class GetView(BaseRequest, frozen=True, tag="view"):
    """Asks for the view, and changes nothing."""


class Advise(BaseRequest, frozen=True, tag="advise"):
    """On a turn in `play`: the values for that hand, from every card seen since the shuffle."""


class AdviseInsurance(BaseRequest, frozen=True, tag="advise_insurance"):
    """On a turn in `insurance`: what taking it is worth."""


class Analyze(_WithRules, frozen=True, tag="analyze"):
    """The values for any hand. `unseen` is ten counts, ace to ten-value, the hole card among them.

    `hole` is an exposed hole card, `draws` and `stood` are the dealer's turns under rotation, and `splits`
    is how many the spot has made, with the split card first in `hand`.
    """

    hand: list[str]
    up: str
    unseen: list[int] | None = None
    hole: str | None = None
    draws: tuple[str, ...] = ()
    stood: bool = False
    splits: int = 0


class Edge(_WithRules, frozen=True, tag="edge"):
    """The gain of a round dealt from a shoe, with the best play and without insurance."""

    unseen: list[int] | None = None


OddsRequest = Advise | AdviseInsurance | Analyze | Edge
Request = Open | GetView | Command | OddsRequest


class BaseReply(Struct, kw_only=True):
    id: Any = UNSET


class TableReply(BaseReply, kw_only=True):
    """What happened, and the table now. `protocol` and the `log` file come in the reply to `open`.

    `log_error` says, once, why the log cannot be written. `log_behind` is there until it has caught up.
    `repeated` says that a request with this `key` was done before, and nothing has been done now.
    """

    ok: bool = True
    protocol: int | UnsetType = UNSET
    log: str | UnsetType = UNSET
    log_error: str | UnsetType = UNSET
    log_behind: bool | UnsetType = UNSET
    repeated: bool | UnsetType = UNSET
    events: tuple[Event, ...]
    view: View


class ValuesReply(BaseReply, kw_only=True):
    """Each legal action's expected gain, in opening bets. `estimates` says which are not exact, and why."""

    ok: bool = True
    values: dict[Action, float]
    best: Action
    estimates: dict[Action, str]
    bust_chance: float
    dealer_endings: dict[str, float]


class InsuranceReply(BaseReply, kw_only=True):
    ok: bool = True
    ev: float
    take: bool
    blackjack_chance: float


class EdgeReply(BaseReply, kw_only=True):
    """`estimate` says why `ev` is not exact, where it is not."""

    ok: bool = True
    ev: float
    estimate: str | None


class Error(Struct):
    code: ErrorCode
    message: str


class ErrorReply(BaseReply, kw_only=True):
    """The request was refused, and nothing changed."""

    ok: bool = False
    error: Error


Reply = TableReply | ValuesReply | InsuranceReply | EdgeReply | ErrorReply
