"""Sums a round up for the log, so that reports need not replay it."""

from collections.abc import Callable, Iterator, Sequence

from blackjack.counting.bet_grades import BetJudge, Room
from blackjack.counting.bets import SIT_OUT, Wager
from blackjack.counting.systems import System
from blackjack.engine import Act, Command, Event, Insure, SeatView, Table, View, events, laws
from blackjack.engine.cards import full_shoe
from blackjack.engine.view import rounds_left
from blackjack.history.records import BetRecord, HandRecord, RoundRecord, SeatRecord
from blackjack.odds.chart.cells import LETTER, column_label
from blackjack.odds.position import dealer_in, unseen_for_betting
from blackjack.strategies.judging import CHART, Standard


def play_note(view: View, command: Act | Insure) -> str | None:
    """A decision that the chart covers: "insure", "decline", or "soft 18 9 HSD S" for the hand, the chart's
    column, the legal actions and the one taken. Under a Charlie, 18/3 is an 18 of three cards."""
    if rounds_left(view) == 1:  # the last round of a match is played for the first place, not by the chart
        return None
    if isinstance(command, Insure):
        return "insure" if command.take else "decline"
    dealer, face_up = dealer_in(view)
    if view.turn is None or not dealer.yet_to_act(len(face_up)):
        return None
    hand = view.seats[view.turn.seat].hands[view.turn.hand]
    choices = view.offered if command.buy else view.legal
    legal, column = "".join([LETTER[action] for action in choices]), column_label(dealer, face_up[0])
    cards = f"/{len(hand.cards)}" if view.rules.charlie else ""
    return f"{'soft' if hand.soft else 'hard'} {hand.total}{cards} {column} {legal} {LETTER[command.action]}"


class RoundRecorder:
    """Call `before` ahead of each command, and `after` if the table took it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.seen: View | None = None  # before the last command, if a turn was open
        self.standard_of: Callable[[str], Standard] = lambda _name: CHART
        self.bet_judges: dict[str, BetJudge] = {}  # by name
        self._unseen = full_shoe(table.rules.decks)  # when the bets of this round were made
        self._plays: dict[int, list[tuple[str, View]]] = {}

    def before(self) -> None:
        self.seen = self._table.view() if self._table.turn else None

    def after(self, command: Command, happened: Sequence[Event], timed_out: bool) -> RoundRecord | None:
        """Gives the round's record if the command ended it."""
        decided = self.seen if not timed_out else None
        if decided and isinstance(command, (Act, Insure)) and (note := play_note(decided, command)):
            self._plays.setdefault(command.seat, []).append((note, decided))
        if not isinstance(happened[-1], events.RoundEnded):
            return None
        view, plays, self._plays = self._table.view(), self._plays, {}
        seats = [
            _record(seat, plays.get(at, ()), self.standard_of(seat.name))
            for at, seat in enumerate(view.seats)
            if seat.hands
        ]
        bets = tuple(self._graded(view, seats)) if self.bet_judges else ()
        self._unseen = unseen_for_betting(view)
        return RoundRecord(view.round, " ".join(view.dealer.cards), view.dealer.total, tuple(seats), bets)

    def _graded(self, view: View, records: Sequence[SeatRecord]) -> Iterator[BetRecord]:
        present = [seat for seat in view.seats if seat.seated and (seat.hands or seat.sitting_out)]
        for seat in present:
            if judge := self.bet_judges.get(seat.name):
                own = next((each for each in records if each.name == seat.name), None)
                funds = seat.chips_cents + seat.money_cents - (own.net_cents if own else 0)
                taken = sum(each.spots for each in records if each is not own)
                room = Room(funds, laws.most_spots(taken), len(present) > 1)
                bet = Wager(own.bet_cents, own.spots) if own else SIT_OUT
                yield BetRecord(seat.name, judge.grade(judge.system.count(self._unseen), bet, room))


def _with_count(note: str, view: View, system: System) -> str:
    upcard = f" {view.dealer.cards[-1][0]}" * (view.phase == "insurance")
    return f"{note}{upcard} at {system.count(view.shoe.unseen)}"


def _record(seat: SeatView, plays: Sequence[tuple[str, View]], standard: Standard) -> SeatRecord:
    hands = [
        HandRecord(
            " ".join(each.cards),
            each.total,
            each.bet_cents,
            each.result,
            each.net_cents or 0,
            each.doubled,
            each.spot,
        )
        for each in seat.hands
        if each.result
    ]
    insured = seat.insurance_net_cents or 0
    net = sum([hand.net_cents for hand in hands], insured)
    bet = seat.last_bet_cents or 0
    notes = [_with_count(note, view, standard.system) if standard.system else note for note, view in plays]
    return SeatRecord(
        seat.name,
        bet,
        net,
        tuple(hands),
        seat.last_spots,
        seat.insurance_cents,
        insured,
        tuple(notes),
        str(standard),
    )
