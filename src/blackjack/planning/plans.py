"""A plan: the ramp for a request, what it comes to, and what would add to it."""

from collections.abc import Iterator
from math import ceil, inf
from typing import Any, Final, Literal, NamedTuple

from msgspec.structs import replace

from blackjack.counting.best_ramp import Verdict, best_ramp, first_good_count
from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.bets import Ramp, Step, ramp_text
from blackjack.counting.by_count import SURE, ByCount, Figures
from blackjack.engine import laws
from blackjack.engine.money import CHIP, MAX_MONEY, format_money
from blackjack.planning.plays import plays_known, with_top_plays
from blackjack.planning.requests import Request, game_name
from blackjack.planning.results import BRIEF, FULL, GLANCE, Progress, results_by_count
from blackjack.training.kept_plans import keep_plan, readable_plan

MOST_DEALT: Final = 0.9
_WORTH_SAYING: Final = 0.03  # of the win, given up for bets that are easy to remember
_DEEPER: Final = 0.1  # of the shoe
_MOST_LEFT: Final = 0.5
_OWN_SHARE: Final = 0.8  # of the work, the rest being for deeper dealing

Change = Literal["sit out", "second spot", "deeper dealing", "finer bets"]


class Plan(NamedTuple):
    request: Request
    game: ByCount
    verdict: Verdict
    figures: Figures | None  # of the ramp to bet, of the player's own, or of the one that needs least money
    changes: "tuple[tuple[Change, Plan], ...]" = ()
    plays: int = 0  # the index plays that it counts on

    @property
    def playable(self) -> bool:
        return self.verdict == "playable"

    @property
    def bet(self) -> Figures | None:
        """The figures of a ramp that is offered, or that was asked about."""
        return self.figures if self.playable or self.request.ramp is not None else None

    @property
    def safest(self) -> Figures | None:
        """Those of the winning ramp with the least risk, where even that is more than was accepted."""
        return None if self.bet else self.figures

    @property
    def needed_cents(self) -> int | None:
        """The bankroll at which the ramp in `figures` is within the risk, rounded up to a minimum bet."""
        if not self.figures or (units := self.figures.least_bankroll(self.request.risk)) == inf:
            return None
        return ceil(units) * self.figures.unit_cents

    @property
    def bankroll_cents(self) -> int | None:
        return self.request.bankroll_cents or self.needed_cents

    @property
    def hourly_cents(self) -> float:
        """Nothing, where the advice is not to play."""
        return self.bet.win_cents(self.request.rounds_per_hour) if self.bet else 0

    def added_by(self, changed: "Plan") -> float:
        """Cents an hour. Nobody has to make a change that loses."""
        return max(changed.hourly_cents - self.hourly_cents, 0)

    def to_keep(self) -> BetPlan | None:
        """None if it cannot be played."""
        if not (self.playable and self.figures and self.bankroll_cents):
            return None
        request = self.request
        return BetPlan(
            system=request.system_name,
            ramp=ramp_text(self.figures.ramp),
            rules=request.rules,
            others=request.others,
            rounds_per_hour=request.rounds_per_hour,
            bankroll_cents=min(self.bankroll_cents, MAX_MONEY),
            asked=request.answers,
        )

    def keep_for(self, name: str) -> str:
        """Makes it that player's plan, if it can be played. Gives what there is to say about that."""
        old = readable_plan(name)
        if not (new := self.to_keep()):
            stays = f" {name}'s kept plan stays as it was." * bool(old)
            return f"Nothing was kept for {name}, as there is no plan to play.{stays}"
        keep_plan(name, new)
        instead = f", in place of the one for {plan_words(old)}" if old and old != new else ""
        graded = "The coach, the review and the drills grade bets by it."
        card = f" Print its {self.plays} index plays anew: a close one may differ from an earlier list."
        return f"This is now {name}'s plan{instead}. {graded}" + card * bool(self.request.top and old != new)


def plan_words(plan: BetPlan) -> str:
    return f"${format_money(plan.bankroll_cents)} at {game_name(plan.rules)}"


def make_plan(request: Request, progress: Progress = lambda _: None, with_changes: bool = True) -> Plan:
    """Each simulation that it needs is kept, and serves for any money."""
    request = with_top_plays(request)
    changes = list(_changes(request)) if with_changes else []
    own_share = _OWN_SHARE if changes else 1
    seating = _usual_seating(request) if request.ramp is None else request.ramp
    game = _results(request, FULL, seating, progress=lambda done: progress(own_share * done))

    def results(changed: Request) -> ByCount:
        if changed.rules == request.rules:
            return game
        return _results(
            changed,
            BRIEF,
            seating,
            progress=lambda done: progress(own_share + (1 - own_share) * done),
            plays_for=request.rules,
        )

    own, found = _plan(request, game), []
    for change, changed in changes:
        other = _plan(changed, results(changed))
        if change != "finer bets" or own.added_by(other) > _WORTH_SAYING * own.hourly_cents:
            found.append((change, other))
    return own._replace(changes=tuple(found), plays=plays_known(request))


def _results(request: Request, hands: int, ramp: Ramp, **more: Any) -> ByCount:
    return results_by_count(request.rules, request.system, request.others, ramp, hands, **more)


def _changes(request: Request) -> Iterator[tuple[Change, Request]]:
    rules, limits = request.rules, request.limits
    if request.ramp is None and not limits.sit_out:
        yield "sit out", request._replace(limits=limits._replace(sit_out=True))
    if request.ramp is None and limits.spots == 1 < laws.most_spots(request.others):
        yield "second spot", request._replace(limits=limits._replace(spots=2))
    left = max(min(round(rules.reshuffle_below - _DEEPER, 9), _MOST_LEFT), round(1 - MOST_DEALT, 9))
    if left < rules.reshuffle_below:
        yield "deeper dealing", request._replace(rules=replace(rules, reshuffle_below=left))
    if request.ramp is None and limits.memorable:
        yield "finer bets", request._replace(limits=limits._replace(memorable=False))


def _plan(request: Request, game: ByCount) -> Plan:
    if request.ramp is not None:
        figures = game.figures(request.ramp)
        return Plan(request, game, _verdict(request, figures), figures)
    assert request.bankroll_cents
    advice = best_ramp(game, request.limits, request.bankroll_cents, request.risk, as_simulated=False)
    return Plan(request, game, *advice)


def _usual_seating(request: Request) -> Ramp:
    """Sits out, or takes more spots, by whether the count gives an edge. That does not turn on the money."""
    limits = request.limits
    if not (limits.sit_out or limits.spots > 1):
        return ()
    if (good := first_good_count(_results(request, GLANCE, ()))) is None:
        return ()
    return (Step(good - 1, 0),) * limits.sit_out + (Step(good, 1, limits.spots),)


def _verdict(request: Request, figures: Figures) -> Verdict:
    if (needed := figures.least_bankroll(request.risk)) == inf:
        return "cannot be beaten" if figures.shifted(SURE).ev < 0 else "too few rounds"
    enough = (request.bankroll_cents or inf) >= needed * request.rules.min_bet * CHIP
    return "playable" if enough else "bankroll too small"
