"""The one judge of a bet. The coach, the review, the drill and the casino test all ask it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.bets import Ramp, Wager, wager_at
from blackjack.counting.systems import System
from blackjack.engine import laws
from blackjack.engine.money import CHIP


class GradedBet(Struct, frozen=True, gc=False):
    """A bet beside the plan's. `win_cents` is what it adds to the average win, or takes from it, and
    `risk_cents` is the price of the risk that it adds."""

    count: int
    bet: Wager
    planned: Wager
    win_cents: float = 0
    risk_cents: float = 0

    @property
    def right(self) -> bool:
        return self.bet == self.planned

    @property
    def cost_cents(self) -> float:
        return max(self.risk_cents - self.win_cents, 0)

    def in_whole_cents(self) -> "GradedBet":
        """So that the parts that are shown add up to the cost."""
        return replace(self, win_cents=round(self.win_cents), risk_cents=round(self.risk_cents))


class Room(NamedTuple):
    """What a real table leaves open to a player. Nobody is faulted for a bet that they could not make."""

    funds_cents: int
    spots: int
    may_sit_out: bool


class BetJudge(NamedTuple):
    plan: BetPlan
    system: System
    ramp: Ramp
    shares: Mapping[int, float]  # how often each count comes
    moments: Callable[[int, Wager], tuple[float, float]]  # a round's mean and variance at a count, in cents
    win_per_hour: float  # in cents

    def planned(self, count: int, room: Room | None = None) -> Wager:
        rules = self.plan.rules
        wager, least = wager_at(rules, self.ramp, count), self.least()
        if room is None:
            return wager
        if not wager.spots:
            return wager if room.may_sit_out else least
        spots = max(min(wager.spots, room.spots, room.funds_cents // least.cents), 1)
        return Wager(
            max(min(wager.cents, laws.largest_bet(rules, room.funds_cents, spots)), least.cents), spots
        )

    def grade(self, count: int, bet: Wager, room: Room | None = None) -> GradedBet:
        if bet == (planned := self.planned(count, room)):
            return GradedBet(count, bet, planned)
        (mean, variance), (plans_mean, plans_variance) = (
            self.moments(count, each) for each in (bet, planned)
        )
        risk = max(variance - plans_variance, 0) / (2 * self._tolerance(count, planned))
        return GradedBet(count, bet, planned, round(mean - plans_mean, 3), round(risk, 3))

    def _tolerance(self, count: int, planned: Wager) -> float:
        """By Kelly's criterion, variance costs itself over twice the bankroll. A plan that bets less than
        Kelly would shows that its player minds risk more, so the bankroll is then the one for which the
        plan's bet is the best. That is why no larger bet comes out as a gain."""
        mean, variance = self.moments(count, planned if planned.spots else self.least())
        return min(self.plan.bankroll_cents, variance / mean) if mean > 0 else self.plan.bankroll_cents

    def largest_cents(self) -> int:
        """On all spots together."""
        return max(self.least().cents, *(self.planned(step.at).total_cents for step in self.ramp))

    def least(self) -> Wager:
        return Wager(self.plan.rules.min_bet * CHIP, 1)
