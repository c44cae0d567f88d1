"""Answers the requests for odds. Importing this loads Numba."""

from blackjack.engine import View
from blackjack.odds.decision import analyse
from blackjack.odds.describing import checked_shoe, described
from blackjack.odds.edge import best_edge, why_estimated
from blackjack.odds.insurance import insurance_value, insured_chance
from blackjack.odds.position import Position, position_in
from blackjack.protocol.messages import (
    Advise,
    Analyze,
    Edge,
    EdgeReply,
    InsuranceReply,
    OddsRequest,
    Reply,
    ValuesReply,
)
from blackjack.rulebook import load_rules


def answer_odds(request: OddsRequest, view: View | None) -> Reply:
    """`view` is needed for advice."""
    if isinstance(request, Edge):
        rules = load_rules(request.preset, request.rules)
        unseen = None if request.unseen is None else checked_shoe(rules, request.unseen)
        return EdgeReply(ev=best_edge(rules, unseen), estimate=why_estimated(rules, unseen))
    if isinstance(request, Analyze):
        return values_reply(position_of(request))
    assert view is not None
    if isinstance(request, Advise):
        return values_reply(position_in(view))
    value = insurance_value(chance := insured_chance(view))
    return InsuranceReply(ev=value, take=value > 0, blackjack_chance=chance)


def position_of(request: Analyze) -> Position:
    return described(
        load_rules(request.preset, request.rules),
        request.hand,
        request.up,
        unseen=request.unseen,
        hole=request.hole,
        draws=request.draws,
        stood=request.stood,
        splits=request.splits,
    )


def values_reply(position: Position) -> ValuesReply:
    found = analyse(position)
    return ValuesReply(
        values=found.values,
        best=found.best,
        estimates=found.estimates,
        bust_chance=found.bust_chance,
        dealer_endings=found.dealer_endings,
    )
