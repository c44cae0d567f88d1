"""A table: it checks each command in full before it changes anything."""

from collections.abc import Callable, Iterable
from typing import Any, Final

from blackjack.engine import commands, events, laws
from blackjack.engine.arguments import expect, expect_several, positive_cents, whole_cents, yes_or_no
from blackjack.engine.commands import Command
from blackjack.engine.dealer import Dealer
from blackjack.engine.errors import Refused, quoted, suggestion
from blackjack.engine.events import Event
from blackjack.engine.match import ONE_SPOT, Contest, Match
from blackjack.engine.money import MAX_MONEY, format_money
from blackjack.engine.players import MAX_SEATS, MOST_FORMER, Player, check_player, name_key
from blackjack.engine.round import Round
from blackjack.engine.rules import Rules
from blackjack.engine.seats import Seat, Spot
from blackjack.engine.shoe import Shoe
from blackjack.engine.shuffling import Shuffler, random_shuffler, stacked
from blackjack.engine.turns import InTurn
from blackjack.engine.view import Frame, Phase, SeatView, Turn, View, spots_kept_from

_WHEN: Final[dict[Phase, str]] = {
    "between": "between rounds",
    "bet": "while bets are taken",
    "insurance": "while insurance is offered",
    "play": "while hands are played",
}
_NOBODY: Final[tuple[int, ...]] = ()


class Table:
    """Commands go in and events come out. A command that is not allowed raises `Refused`.

    `seed` makes the shuffles repeatable, `stack` puts the given cards on top of the first shoe, and
    `shuffler` takes over the shuffling. `step` is the number that the views count up from, and
    `most_money` the most cents that a player may bring. With a `match`, the table plays one.
    """

    def __init__(
        self,
        rules: Rules,
        players: Iterable[Player],
        *,
        seed: int | None = None,
        stack: Iterable[str] = (),
        shuffler: Shuffler | None = None,
        step: int = 0,
        most_money: int = MAX_MONEY,
        match: Match | None = None,
    ) -> None:
        self.rules = expect(rules, Rules, "bad_rules", "The rules come from load_rules()")
        self._step = step
        self._most_money = most_money
        self._seats: list[Seat] = []
        self._former: dict[str, SeatView] = {}
        self._contest = None if match is None else Contest(rules, match, self._seats)
        for player in expect_several(players, "malformed", "The players are a list of Player"):
            self._seats.append(self._new_seat(len(self._seats), self._check_newcomer(player)))
        self._shoe = Shoe(rules, stacked(stack, shuffler or random_shuffler(seed)))
        self._round = Round(0, rules, self._shoe, [])

    @property
    def phase(self) -> Phase:
        return self._round.phase

    @property
    def turn(self) -> Turn | None:
        return self._round.turn

    def do(self, command: Command) -> tuple[Event, ...]:
        """Carries out a command and gives all that followed from it, up to the next decision."""
        happened = self._round.happened = []
        _HANDLERS.get(type(command), _unknown)(self, command)
        self._step += 1
        return tuple(happened)

    def frames(self, command: Command) -> tuple[Frame, ...]:
        """As `do`, with a view of the table after each event. Only `view()` says whose turn is next."""
        film = self._round.happened = _Film(self)
        try:
            _HANDLERS.get(type(command), _unknown)(self, command)
        finally:
            self._round.happened = []
        self._step += 1
        return tuple(film.frames)

    def view(self) -> View:
        current = self._round
        if current.in_turn:
            hand = current.in_turn[1]  # it has no actions yet while insurance is offered
            legal, offered, to_bet = hand.legal, hand.offered, _NOBODY
        else:
            legal, offered, to_bet = (), (), self._to_bet()
        seats = []
        for seat in self._seats:  # faster than a comprehension, before Python 3.12
            seats.append(seat.view())
        return View(
            self._step,
            current.phase,
            current.number,
            self.rules,
            current.turn,
            legal,
            offered,
            to_bet,
            current.dealer.view(),
            self._shoe.view(),
            tuple(seats),
            tuple(self._former.values()) if self._former else (),
            self._contest.view(self._match_is_over()) if self._contest else None,
        )

    def _to_bet(self) -> tuple[int, ...]:
        if self._round.phase == "bet":
            return tuple([seat.number for seat in self._seats if seat.yet_to_bet()])
        between = self._round.phase == "between"
        return self._contest.to_bet(self._round.number) if self._contest and between else ()

    def _match_is_over(self) -> bool:
        phase, contest = self._round.phase, self._contest
        return contest is not None and (
            phase == "closed" or (phase == "between" and contest.is_over(self._round.number))
        )

    def _new_seat(self, number: int, player: Player) -> Seat:
        return Seat(number, player, self._contest.match.chips_cents if self._contest else 0)

    def _join(self, command: commands.Join) -> None:
        self._require("between", "Players join")
        if self._round.number:
            self._not_in_a_match("This match has begun. You can join the next one.")
        player = self._check_newcomer(Player(command.name, command.money_cents))
        key = name_key(player.name)
        vacant = [seat for seat in self._seats if not seat.seated]
        own = next((seat for seat in vacant if name_key(seat.name) == key), None)
        if own is None and len(self._seats) < MAX_SEATS:
            seat = self._new_seat(len(self._seats), player)
            self._seats.append(seat)
        else:
            before = own or vacant[0]
            seat = self._seats[before.number] = self._new_seat(before.number, player)
            self._former[name_key(before.name)] = before.view()
        if earlier := self._former.pop(key, None):
            seat.net, seat.rounds = earlier.net_cents, earlier.rounds
        if len(self._former) > MOST_FORMER:  # the first to leave is forgotten, but first one who never played
            del self._former[min(self._former, key=lambda each: bool(self._former[each].rounds))]
        self._round.happened.append(events.Joined(seat.number, seat.name, seat.money))

    def _buy(self, command: commands.Buy) -> None:
        self._not_in_a_match("A match has no cashier.")
        if self._round.phase in ("bet", "insurance"):
            raise Refused("wrong_phase", "Chips are bought between rounds, or on your turn to play a hand.")
        seat = self._seat(command.seat, "play" if self.turn else "between", "Chips are bought")
        if self.turn:
            self._turn_of(seat.number, "play", "Chips are bought")
        if positive_cents(command.cents) > seat.money:
            raise Refused("not_enough", f"{seat.name} has only {format_money(seat.money)} in the wallet.")
        self._round.buy(seat, command.cents)

    def _cash(self, command: commands.Cash) -> None:
        self._not_in_a_match("A match has no cashier.")
        seat = self._seat(command.seat, "between", "Chips are cashed")
        if positive_cents(command.cents) > seat.chips:
            raise Refused("not_enough", f"{seat.name} has only {format_money(seat.chips)} in chips.")
        seat.cash(command.cents)
        self._round.happened.append(events.Cashed(seat.number, command.cents))

    def _leave(self, command: commands.Leave) -> None:
        seat = self._seat(command.seat, "between", "Players leave")
        if self._contest and not self._match_is_over():
            seat.resigned = seat in self._contest.order()
        self._unseat(seat, put_out=False)

    def _close(self, _command: commands.Close | commands.Start) -> None:
        self._require("between", "A table closes")
        if not self._seats:
            self._shut()
        for seat in self._seats:
            if seat.seated:
                self._unseat(seat, put_out=not laws.may_play(self.rules, seat.chips))

    def _ready(self, command: commands.Ready) -> None:
        seat = self._seat(command.seat, "between", "Players get ready")
        if self._contest:
            self._check_turn_to_bet(seat, command)
        if command.cents is not None:
            self._check_bet(seat, command.cents, command.spots)
        elif command.spots != 1:
            raise Refused("malformed", "spots goes with cents, the bet on each.")
        seat.ready, seat.next_bet, seat.next_spots = True, command.cents, command.spots
        self._round.happened.append(events.Readied(seat.number, command.cents, seat.next_spots))

    def _take_back(self, command: commands.TakeBack) -> None:
        seat = self._seat(command.seat, "between", "A bet is taken back")
        if not seat.ready:
            raise Refused("not_your_turn", f"{seat.name} has no bet to take back.")
        if self._contest and seat is not (last := [each for each in self._contest.order() if each.ready][-1]):
            raise Refused("not_your_turn", f"{last.name} has seen that bet and answered it, so it stands.")
        seat.forget_next_bet()
        self._round.happened.append(events.TakenBack(seat.number))

    def _start(self, command: commands.Start) -> None:
        self._require("between", "A round starts")
        if not self._seats:
            raise Refused("wrong_phase", "Nobody has joined the table yet.")
        if self._contest:
            if self._match_is_over():
                self._close(command)
                return
            if waiting := self._to_bet():
                raise Refused("not_your_turn", f"{self._seats[waiting[0]].name} has yet to bet.")
            self._contest.bet_first = self._contest.order()[0].number
        for seat in self._seats:
            if seat.seated and not laws.may_play(self.rules, seat.chips):
                self._unseat(seat, put_out=True)
        named_ahead = []
        for seat in self._seats:
            if seat.next_bet or not seat.next_spots:
                named_ahead.append((seat, seat.next_bet, seat.next_spots))
            seat.clear()
        if self._round.phase == "closed":
            self._round.dealer = Dealer()
            return
        self._round = Round(self._round.number + 1, self.rules, self._shoe, self._round.happened)
        self._round.happened.append(events.RoundStarted(self._round.number))
        if self._shoe.shuffle_due():
            self._round.happened.append(self._shoe.shuffle())
        self._shoe.discard_dealt_cards()
        for seat, cents, spots in named_ahead:
            # Someone who joined after the bet was named has a right to a spot too.
            room = laws.most_spots(spots_kept_from(self.view(), seat.number)) if spots > 1 else 1
            if cents:
                self._place_bet(seat, cents, min(spots, room))
            else:
                self._skip_round(seat)

    def _bet(self, command: commands.Bet) -> None:
        seat = self._seat_to_bet(command.seat)
        self._check_bet(seat, command.cents, command.spots)
        self._place_bet(seat, command.cents, command.spots)

    def _sit_out(self, command: commands.SitOut) -> None:
        self._not_in_a_match("Everyone bets in every round of a match.")
        if self._round.phase != "between":
            self._skip_round(self._seat_to_bet(command.seat))
            return
        seat = self._seat(command.seat, "between", "Players sit out")
        seat.ready, seat.next_bet, seat.next_spots = True, None, 0
        self._round.happened.append(events.Readied(seat.number, None, 0))

    def _skip_round(self, seat: Seat) -> None:
        seat.sitting_out = True
        self._round.happened.append(events.SatOut(seat.number))
        self._deal_if_all_have_bet()

    def _insure(self, command: commands.Insure) -> None:
        spot, _ = self._turn_of(command.seat, "insurance", "Insurance is taken")
        self._round.insure(spot, yes_or_no(command.take, "take"))

    def _act(self, command: commands.Act) -> None:
        spot, hand = self._turn_of(command.seat, "play", "A hand acts")
        action, buys = command.action, yes_or_no(command.buy, "buy")
        if action not in (hand.offered if buys else hand.legal):
            if action not in laws.ACTIONS:
                hint = suggestion(action, laws.ACTIONS)
                raise Refused("malformed", f"{quoted(action)} is not an action. {hint}")
            situation = self._round.situation(spot, hand, spot.seat.chips + spot.seat.money * buys)
            raise Refused("illegal_action", str(laws.why_not(self.rules, action, situation)))
        self._round.act(spot, hand, action, buys)

    def _unseat(self, seat: Seat, put_out: bool) -> None:
        chips = seat.chips
        seat.cash(chips)
        seat.seated = False
        self._round.happened.append(events.Left(seat.number, put_out, chips))
        if not any(each.seated for each in self._seats):
            self._shut()

    def _shut(self) -> None:
        self._round.phase = "closed"
        if self._contest and self._round.number:
            placed = zip(self._seats, self._contest.places(), strict=True)
            self._round.happened.append(
                events.MatchEnded(tuple(seat.name for seat, place in placed if place == 1))
            )
        self._round.happened.append(events.TableClosed())

    def _place_bet(self, seat: Seat, cents: int, spots: int) -> None:
        seat.bet(cents, spots)
        self._round.happened.append(events.BetPlaced(seat.number, cents, spots))
        self._deal_if_all_have_bet()

    def _deal_if_all_have_bet(self) -> None:
        spots: list[Spot] = []
        for seat in self._seats:
            if seat.yet_to_bet():
                return
            spots += seat.spots
        self._round.deal(spots)

    def _check_newcomer(self, player: Player) -> Player:
        return check_player(player, [seat.name for seat in self._seats if seat.seated], self._most_money)

    def _check_bet(self, seat: Seat, cents: int, spots: int) -> None:
        if type(spots) is not int:
            raise Refused("bad_amount", f"spots is a whole number, not {quoted(spots)}.")
        if spots != 1 and (reason := laws.why_not_spots(spots, spots_kept_from(self.view(), seat.number))):
            raise Refused("bad_amount", reason)
        if reason := laws.why_not_bet(self.rules, whole_cents(cents), seat.chips, spots):
            raise Refused("not_enough" if cents * spots > seat.chips else "bad_amount", reason)

    def _check_turn_to_bet(self, seat: Seat, bet: commands.Ready) -> None:
        if bet.cents is None or bet.spots != 1:
            raise Refused("bad_amount", ONE_SPOT)
        if not (waiting := self._to_bet()):
            raise Refused("not_your_turn", "No more bets are taken.")
        if waiting[0] != seat.number:
            raise Refused("not_your_turn", f"It is {self._seats[waiting[0]].name}'s turn to bet.")

    def _not_in_a_match(self, reason: str) -> None:
        if self._contest:
            raise Refused("forbidden", reason)

    def _require(self, phase: Phase, what: str) -> None:
        if (now := self._round.phase) != phase:
            if now == "closed":
                raise Refused("wrong_phase", "The table is closed.")
            raise Refused("wrong_phase", f"{what} {_WHEN[phase]}, not {_WHEN[now]}.")

    def _seat(self, number: int, phase: Phase, what: str) -> Seat:
        self._require(phase, what)
        if type(number) is not int or not 0 <= number < len(self._seats):
            last = len(self._seats) - 1
            raise Refused("bad_seat", f"There is no seat {quoted(number)}: seats go from 0 to {last}.")
        seat = self._seats[number]
        if not seat.seated:
            raise Refused("bad_seat", f"{seat.name} has left the table.")
        return seat

    def _seat_to_bet(self, number: int) -> Seat:
        self._not_in_a_match("In a match a bet is named between rounds, with ready.")
        seat = self._seat(number, "bet", "A bet is placed")
        if seat.spots or seat.sitting_out:
            state = "has already bet in" if seat.spots else "is sitting out"
            raise Refused("not_your_turn", f"{seat.name} {state} this round.")
        return seat

    def _turn_of(self, number: int, phase: Phase, what: str) -> InTurn:
        in_turn = self._round.in_turn
        if (
            in_turn
            and self._round.phase == phase
            and type(number) is int
            and in_turn[0].seat.number == number
        ):
            return in_turn
        seat = self._seat(number, phase, what)
        assert in_turn is not None
        raise Refused("not_your_turn", f"It is {in_turn[0].seat.name}'s turn, not {seat.name}'s.")


class _Film(list[Event]):
    """Stands in for the list of events, to take a view as each is added."""

    def __init__(self, table: Table) -> None:
        self.frames: list[Frame] = []
        self._table = table

    def append(self, event: Event) -> None:
        self.frames.append(Frame(event, self._table.view()))


def _unknown(_table: Table, command: object) -> None:
    raise Refused("malformed", f'{quoted(command)} is not a command, such as Start() or Act(0, "hit").')


_HANDLERS: Final[dict[type[Command], Callable[[Table, Any], None]]] = {
    commands.Join: Table._join,
    commands.Buy: Table._buy,
    commands.Cash: Table._cash,
    commands.Leave: Table._leave,
    commands.Close: Table._close,
    commands.Ready: Table._ready,
    commands.TakeBack: Table._take_back,
    commands.Start: Table._start,
    commands.Bet: Table._bet,
    commands.SitOut: Table._sit_out,
    commands.Insure: Table._insure,
    commands.Act: Table._act,
}
