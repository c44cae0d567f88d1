"""A round in seat order as a state machine. Each state waits for one card, which decides the next move.

Here is a round of one spot, in which 8,8 is split against a six. States stay few because they need not
remember the cards that the kernel puts aside: the hole card, and the second cards of split hands.

    state            card                   what follows
    FirstCard        8
    HoleCard         K, put aside
    SecondCard       8
    Upcard           6                      the chart says split
    LeftSplitCard    3, put aside
    RightSplitCard   9, swapped for the 3   the left hand is 8,3, and doubles
    DrawnCard        T                      it stands on 21: +20 tenths, or 0 if the dealer ends on 21
    NextSplitHand    the 9, taken back      it stands on 17: +10 if he busts, 0 against 17, or else -10
    TurnUp           the K, taken back      he has 16
    DealerDraws      2                      he ends on 18, for which the gains come to +10

Further spots add no states to the play. The kernel holds their cards from the deal, and gives them back a
spot at a time, so each is played through the same states as the first. Nor do other players add
any: their spots follow, and are played by a last layer of moves that has the chart's and gains nothing.
"""

from abc import abstractmethod
from functools import cache
from typing import ClassVar, Final, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from blackjack.engine import Rules, laws
from blackjack.engine.cards import ACE, RANK_VALUE, RANKS, TEN
from blackjack.odds.chart.cells import column_label
from blackjack.odds.position import VALUES, dealer_showing
from blackjack.simulation.hands import Done, Draw, HandPlayer, Holding, Needs, Play, Showing, runs_of
from blackjack.simulation.kernel import DRAW, HELD, MOST_ASIDE, PUT_ASIDE, SEEN, TAKE_BACK
from blackjack.simulation.payouts import BET, Gain, Payouts, TooMuchForKernel
from blackjack.simulation.policies import Policy
from blackjack.simulation.strategy import Seating

NO_CARD: Final = ""


class RoundSoFar(Struct, frozen=True, cache_hash=True):
    """What outlasts a hand."""

    dealer: Showing
    needs: Needs  # the most that any finished hand does
    split_rank: str = NO_CARD
    splits: int = 0
    waiting: tuple[int, ...] = ()  # the stakes of this spot's split hands to come, from the left


class End(Struct, frozen=True):
    ending: int


_NO_BLACKJACK: Final = End(0)  # where no hand waits for the dealer's total, any will do

Move: TypeAlias = "tuple[range, State | End, Gain]"
"""In these layers, go there and add that gain. The first of a list holds wherever no later one does."""


class State(Struct, frozen=True, cache_hash=True):
    card: ClassVar[int] = DRAW | SEEN  # how the kernel gets it, and what it does with it
    looks: ClassVar[bool] = True  # whether the move depends on it

    @abstractmethod
    def moves(self, machine: "Machine", rank: str) -> list[Move]: ...


class Machine:
    """What the states share: the game, and the turns of a round that take no card."""

    def __init__(self, rules: Rules, policy: Policy, payouts: Payouts, seating: Seating) -> None:
        self.rules, self.policy, self.payouts, self.seating = rules, policy, payouts, seating
        self.spots = seating.most_spots
        self.hands = HandPlayer(rules, policy, payouts)
        self.ranks = _ranks_told_apart(rules)
        self.most_splits = 0
        insures = any(map(any, policy.insures.values())) and payouts.may_insure()
        self.insurance = payouts.insurance(1 if seating.shared else self.spots) if insures else ()
        self._every_layer = range(len(policy.counts))
        self._after_hand = cache(self._what_follows)

    def go(self, following: State | End, gain: Gain = ()) -> list[Move]:
        return [(self._every_layer, following, gain)]

    def deal_other_spots(self, then: State) -> State:
        for _ in range(self.spots - 1):
            then = OtherSpotsCard(then)
        return then

    def two_cards(
        self, first: str, second: str, splits: int = 0, stake: int = BET, added: int = 0
    ) -> Holding:
        total, soft = laws.hand_total((RANK_VALUE[first], RANK_VALUE[second]))
        pair = laws.is_pair(self.rules, first, second)
        return Holding(total, soft, 2, pair, RANK_VALUE[first] == ACE, splits, stake, added)

    def showing(self, upcard: int, hole: int | None = None, blackjack: bool = False) -> Showing:
        """`hole` is given if it is exposed."""
        dealer = dealer_showing(self.rules, upcard, hole)
        feared = laws.blackjack_comes_late(self.rules, upcard)
        hole_aside = self.rules.hole_card != "none" and not hole
        if feared and hole_aside:
            raise TooMuchForKernel("the dealer leaves a hole card unchecked")
        column = column_label(dealer, upcard)
        return Showing(upcard, column, dealer.total, dealer.soft, hole_aside, feared, blackjack)

    def begin_play(self, progress: RoundSoFar, hand: Holding, first: str) -> list[Move]:
        dealer = progress.dealer
        if laws.exposes_hole_card(self.rules, dealer.upcard) and not dealer.blackjack:
            return self.go(Expose(dealer.upcard, hand, first))
        return self.play(progress, hand, first)

    def play_split_hand(self, progress: RoundSoFar, second: str, stake: int, added: int) -> list[Move]:
        added = added if progress.dealer.feared else 0  # only a late blackjack asks for it
        hand = self.two_cards(progress.split_rank, second, progress.splits, stake, added)
        return self.play(progress, hand, progress.split_rank)

    def play(self, progress: RoundSoFar, hand: Holding, first: str) -> list[Move]:
        return self.follow(progress, self.hands.play(progress.dealer, hand), first)

    def follow(self, progress: RoundSoFar, play: Play, first: str = NO_CARD) -> list[Move]:
        """`first` is the rank of the hand's first card, if it may be split."""
        moves: list[Move] = []
        for layers, step in play:
            if isinstance(step, Done):
                moves.append((layers, self._after_hand(progress, step.needs), step.gain))
            elif isinstance(step, Draw):
                # A spot's last hand, once it draws, has no more use for what was split.
                kept = progress if progress.waiting else RoundSoFar(progress.dealer, progress.needs)
                moves.append((layers, DrawnCard(kept, step), ()))
            else:
                split = self._split(progress, first, step.new_stake)
                moves.append((layers, LeftSplitCard(split, step.stake, step.added), ()))
        return moves

    def _split(self, progress: RoundSoFar, rank: str, new_stake: int) -> RoundSoFar:
        self.most_splits = max(self.most_splits, splits := progress.splits + 1)
        if splits >= MOST_ASIDE:
            raise TooMuchForKernel("a hand can be split too often")
        return RoundSoFar(progress.dealer, progress.needs, rank, splits, (new_stake, *progress.waiting))

    def _what_follows(self, progress: RoundSoFar, needs: Needs) -> State | End:
        needs = max(needs, progress.needs)
        if progress.waiting:
            return NextSplitHand(replace(progress, needs=needs))
        if self.spots > 1:
            return NextSpot(RoundSoFar(progress.dealer, needs))
        return self.dealers_turn(progress.dealer, needs)

    def dealers_turn(self, dealer: Showing, needs: Needs) -> State | End:
        if dealer.hole_aside:
            return TurnUp(dealer.upcard, dealer.blackjack, needs == Needs.ALL)
        if self.rules.hole_card == "none" and needs:
            return DealersSecondCard(dealer.upcard, dealer.feared, needs == Needs.ALL)
        return self.dealer_plays(dealer.total, dealer.soft) if needs == Needs.ALL else _NO_BLACKJACK

    def dealer_plays(self, total: int, soft: bool) -> State | End:
        if laws.dealer_draws(self.rules, total, soft):
            return DealerDraws(total, soft)
        return End(self.payouts.endings.by_total[total])


def _ranks_told_apart(rules: Rules) -> str:
    """Ten-values count as one rank, unless they split by rank."""
    pairs = {(first, second) for first in RANKS for second in RANKS if laws.is_pair(rules, first, second)}
    if pairs == {(one, other) for one in RANKS for other in RANKS if RANK_VALUE[one] == RANK_VALUE[other]}:
        return RANKS[:TEN]
    if any(first != second for first, second in pairs):
        raise TooMuchForKernel("unlike cards can be split")
    return RANKS


def _is_blackjack(upcard: int, second: int) -> bool:
    return laws.is_blackjack(laws.hand_total((upcard, second))[0], cards=2)


# The deal.


class FirstCard(State, frozen=True):
    def moves(self, machine: Machine, rank: str) -> list[Move]:
        then = SecondCard(rank, ()) if machine.rules.hole_card == "none" else HoleCard(rank)
        return machine.go(machine.deal_other_spots(then))


class OtherSpotsCard(State, frozen=True):
    card, looks = DRAW | SEEN | HELD, False
    then: State

    def moves(self, machine: Machine, rank: str) -> list[Move]:
        return machine.go(self.then)


class HoleCard(State, frozen=True):
    card = DRAW | PUT_ASIDE
    first: str

    def moves(self, machine: Machine, rank: str) -> list[Move]:
        upcards = tuple(upcard for upcard in VALUES if _is_blackjack(upcard, RANK_VALUE[rank]))
        return machine.go(SecondCard(self.first, upcards))


class SecondCard(State, frozen=True):
    first: str
    blackjack_under: tuple[int, ...]  # the upcards with which the hole card makes one

    def moves(self, machine: Machine, rank: str) -> list[Move]:
        hand = machine.two_cards(self.first, rank)
        upcard = Upcard(hand, self.first if hand.pair else NO_CARD, self.blackjack_under)
        return machine.go(machine.deal_other_spots(upcard))


class Upcard(State, frozen=True):
    hand: Holding
    first: str
    blackjack_under: tuple[int, ...]

    def moves(self, machine: Machine, rank: str) -> list[Move]:
        rules, upcard = machine.rules, RANK_VALUE[rank]
        blackjack = laws.dealer_checks(rules, upcard) and upcard in self.blackjack_under
        dealer = machine.showing(upcard, blackjack=blackjack)
        moves = machine.begin_play(RoundSoFar(dealer, Needs.NOTHING), self.hand, self.first)
        for layers, insures in runs_of(machine.policy.insures.get(upcard, ())):
            if insures and machine.insurance and laws.offers_insurance(rules, upcard):
                moves.append((layers, Insured(dealer, self.hand, self.first), machine.insurance))
        return moves


class Insured(State, frozen=True):
    """Every spot is, as they are all asked at the same count."""

    card, looks = 0, False
    dealer: Showing
    hand: Holding
    first: str

    def moves(self, machine: Machine, rank: str) -> list[Move]:
        needs = Needs.SECOND_CARD if machine.rules.hole_card == "none" else Needs.NOTHING
        return machine.begin_play(RoundSoFar(self.dealer, needs), self.hand, self.first)


class Expose(State, frozen=True):
    card = TAKE_BACK | SEEN
    upcard: int
    hand: Holding
    first: str

    def moves(self, machine: Machine, rank: str) -> list[Move]:
        if _is_blackjack(self.upcard, RANK_VALUE[rank]):
            return machine.go(
                End(machine.payouts.endings.blackjack)
            )  # never made: the check has ruled this card out
        dealer = machine.showing(self.upcard, RANK_VALUE[rank])
        return machine.play(RoundSoFar(dealer, Needs.NOTHING), self.hand, self.first)


# The players' hands.


class DrawnCard(State, frozen=True):
    progress: RoundSoFar
    draw: Draw

    def moves(self, machine: Machine, rank: str) -> list[Move]:
        return machine.follow(self.progress, self.draw.then[RANK_VALUE[rank] - 1])


class LeftSplitCard(State, frozen=True):
    """The left hand cannot be played until the right one's card has been seen too."""

    card, looks = DRAW | SEEN | PUT_ASIDE, False
    progress: RoundSoFar
    stake: int
    added: int

    def moves(self, machine: Machine, rank: str) -> list[Move]:
        return machine.go(RightSplitCard(self.progress, self.stake, self.added))


class RightSplitCard(State, frozen=True):
    """It is put aside in place of the left hand's card, and the move goes by that one."""

    card = DRAW | SEEN | PUT_ASIDE | TAKE_BACK
    progress: RoundSoFar
    stake: int
    added: int

    def moves(self, machine: Machine, rank: str) -> list[Move]:
        return machine.play_split_hand(self.progress, rank, self.stake, self.added)


class NextSplitHand(State, frozen=True):
    card = TAKE_BACK
    progress: RoundSoFar

    def moves(self, machine: Machine, rank: str) -> list[Move]:
        stake, later = self.progress.waiting[0], self.progress.waiting[1:]
        return machine.play_split_hand(replace(self.progress, waiting=later), rank, stake, stake)


class NextSpot(State, frozen=True):
    """Gets the next spot's first card, or none once all have been played."""

    card = HELD
    progress: RoundSoFar

    def moves(self, machine: Machine, rank: str) -> list[Move]:
        if rank == NO_CARD:
            return machine.go(machine.dealers_turn(self.progress.dealer, self.progress.needs))
        return machine.go(NextSpotsSecondCard(self.progress, rank))


class NextSpotsSecondCard(State, frozen=True):
    card = HELD
    progress: RoundSoFar
    first: str

    def moves(self, machine: Machine, rank: str) -> list[Move]:
        return machine.play(self.progress, machine.two_cards(self.first, rank), self.first)


# The dealer's hand.


class DealersSecondCard(State, frozen=True):
    upcard: int
    may_be_blackjack: bool
    plays_on: bool

    def moves(self, machine: Machine, rank: str) -> list[Move]:
        if self.may_be_blackjack and _is_blackjack(self.upcard, RANK_VALUE[rank]):
            return machine.go(End(machine.payouts.endings.blackjack))
        hand = laws.hand_total((self.upcard, RANK_VALUE[rank]))
        return machine.go(machine.dealer_plays(*hand) if self.plays_on else _NO_BLACKJACK)


class TurnUp(DealersSecondCard, frozen=True):
    card = TAKE_BACK | SEEN


class DealerDraws(State, frozen=True):
    total: int
    soft: bool

    def moves(self, machine: Machine, rank: str) -> list[Move]:
        return machine.go(machine.dealer_plays(*laws.add_card(self.total, self.soft, RANK_VALUE[rank])))
