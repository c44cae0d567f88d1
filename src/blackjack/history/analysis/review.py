"""Grades each decision of a game, and splits each player's net into the game, mistakes and luck."""

from functools import cache, partial
from typing import Final, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from blackjack.counting.bet_grades import GradedBet
from blackjack.engine import Act, HandView, Insure, Rules, Start, View
from blackjack.engine.cards import full_shoe
from blackjack.engine.money import CHIP
from blackjack.engine.players import name_key
from blackjack.engine.view import rounds_left, with_wallet
from blackjack.history.analysis.statistics import Curve
from blackjack.history.reading import LogReader
from blackjack.history.records import SeatRecord
from blackjack.history.rerun import Rerun, logged_standard
from blackjack.odds.chart.stored import stored_chart
from blackjack.odds.position import VALUES, unseen_for_betting, without
from blackjack.strategies.judging import CHART, Judgement, Standard, choice_of, gains_in

TIMED_OUT: Final = "timed out"
_GRADES: Final = ((0.1, "blunder"), (0.02, "mistake"), (0, "slip"))  # from what share of the bet


class Decision(Struct, gc=False):
    """`cost_cents` is what the choice gave away on average, against the standard's. Never below 0."""

    round: int
    hand: tuple[str, ...]
    dealer: tuple[str, ...]
    bet_cents: int
    chose: str
    standard: str
    cost_cents: float
    grade: str
    count: int | None  # for a player who is held to one


class Mistake(NamedTuple):
    decision: Decision
    view: View  # as it is judged, where the wallet may count as chips
    standard: Standard
    shown: View  # with the chips and the wallet as they were


class PlayerReview(Struct):
    name: str
    is_bot: bool
    standard: Standard = CHART
    net_cents: int = 0
    game: float = 0  # what the standard play expects from these bets, and what better choices added
    to_win: float = 0  # the part of `game` that a match's last round gave up for the first place
    mistakes: float = 0
    rounds: list[tuple[int, int]] = []  # each opening bet and its net
    decisions: list[Decision] = []
    wrong: list[Mistake] = []  # the costliest first, once the game is read
    real: Curve = field(default_factory=Curve)
    expected: Curve = field(default_factory=Curve)
    smallest_bet: int = 0
    bets: list[tuple[int, GradedBet]] = []  # by round, for a player with a plan
    bad_raises: list[float] = []  # what each bet above the minimum gave away, where the house had the edge

    @property
    def wrong_bets(self) -> list[tuple[int, GradedBet]]:
        """The costliest first."""
        return sorted((each for each in self.bets if not each[1].right), key=lambda each: -each[1].cost_cents)

    @property
    def right(self) -> int:
        return self.graded - len(self.wrong) - len(self.wrong_bets)

    @property
    def graded(self) -> int:
        """The decisions that were the player's own, with the bets that had a plan to go by."""
        return len(self.bets) + sum(each.grade != TIMED_OUT for each in self.decisions)

    @property
    def accuracy(self) -> float | None:
        return 1 - (self.graded - self.right) / self.graded if self.graded else None

    @property
    def parts(self) -> tuple[int, int, int]:
        """The game, mistakes and luck in whole cents, which add up to the net."""
        game, mistakes = round(self.game), round(self.mistakes)
        return game, mistakes, self.net_cents - game - mistakes

    def luck_chance(self) -> float | None:
        from blackjack.history.analysis.luck import chance_of_luck

        return chance_of_luck(self.rounds, self.parts[2]) if self.rounds else None


class Reviewer:
    """Only finished rounds count. With no `standard`, each player is held to the one that they played by."""

    def __init__(self, standard: Standard | None = None) -> None:
        self._standard = standard

    def review(self, reader: LogReader, only: str | None = None) -> list[PlayerReview]:
        header, rerun = reader.header, Rerun(reader)
        players = {
            name_key(each.name): PlayerReview(each.name, each.name in header.bots) for each in header.players
        }
        pending: dict[str, list[tuple[View, Act | Insure, bool]]] = {}
        shoe: tuple[int, ...] = ()
        logged = cache(partial(logged_standard, reader))
        with reader.up_to_damage():
            for entry, view in rerun.entries():
                if view and isinstance(entry.command, Start):
                    shoe = unseen_for_betting(view)
                elif view and isinstance(entry.command, (Act, Insure)):
                    name = view.seats[entry.command.seat].name
                    pending.setdefault(name, []).append((view, entry.command, entry.timed_out))
                if not entry.outcome:
                    continue
                graded: dict[str, GradedBet] = {}
                for bet in entry.outcome.bets:
                    if not (self._standard and self._standard.name != "count"):
                        player = players.setdefault(name_key(bet.name), PlayerReview(bet.name, False))
                        _add_bet(player, entry.outcome.round, bet.graded, _edge(header.rules, shoe))
                        graded[bet.name] = bet.graded
                for seat in entry.outcome.seats:
                    decided, key = pending.pop(seat.name, []), name_key(seat.name)
                    if only is None or key == name_key(only):
                        player = players.setdefault(key, PlayerReview(seat.name, False))
                        player.standard = self._standard or logged(seat.standard)
                        for each in decided:
                            _grade(player, *each, _planned_share(graded.get(seat.name)))
                        if seat.name not in graded:
                            _add_unplanned_bet(player, seat, header.rules, shoe)
                        _add_round(player, seat)
        for player in players.values():
            player.wrong.sort(key=lambda each: -each.decision.cost_cents)
        return [each for key, each in players.items() if only is None or key == name_key(only)]


def _grade(player: PlayerReview, seen: View, command: Act | Insure, timed_out: bool, share: float) -> None:
    """`share` is how much of the stake belongs to the game, the rest being a mistake."""
    view, chose = with_wallet(seen) if isinstance(command, Act) and command.buy else seen, choice_of(command)
    assert view.turn is not None
    hand, standard = view.seats[view.turn.seat].hands[view.turn.hand], player.standard
    cells = stored_chart(view.rules).cells
    chart = _by_the_chart(view, hand)
    right = chart if standard == CHART else standard.choice(view, cells)
    to_win = rounds_left(view) == 1  # the last round of a match is not played for money
    judged = Judgement(True) if timed_out or to_win or chose == right else standard.judge(view, chose, cells)
    if not chose == chart == right:
        gains = gains_in(view)
        player.game += share * (gains[chose] - gains[chart] + judged.cost_cents)
        player.to_win += (gains[chose] - gains[chart]) * to_win
        player.mistakes -= judged.cost_cents
    if to_win:
        return
    grade = TIMED_OUT if timed_out else "right"
    if not judged.right:
        grade = next(
            (name for least, name in _GRADES if judged.cost_cents > least * hand.bet_cents), "departure"
        )
    count = standard.system.count(view.shoe.unseen) if standard.system else None
    decision = Decision(
        view.round,
        hand.cards,
        view.dealer.cards,
        hand.bet_cents,
        chose,
        right,
        judged.cost_cents,
        grade,
        count,
    )
    player.decisions.append(decision)
    if not judged.right:
        player.wrong.append(Mistake(decision, view, standard, replace(view, seats=seen.seats)))


def _by_the_chart(view: View, hand: HandView) -> str:
    """In seat order the chart looks at so little that its answers are worth keeping."""
    cells = stored_chart(view.rules).cells
    if view.rules.turn_order != "seat":
        return CHART.choice(view, cells)
    known = _chart_answers(view.rules)
    key = hand.total, hand.soft, len(hand.cards), view.legal, *[card[0] for card in view.dealer.cards]
    return known.get(key) or known.setdefault(key, CHART.choice(view, cells))


@cache
def _chart_answers(_rules: Rules) -> dict[tuple[object, ...], str]:
    return {}


def _planned_share(bet: GradedBet | None) -> float:
    return bet.planned.total_cents / bet.bet.total_cents if bet else 1


def _add_bet(player: PlayerReview, number: int, bet: GradedBet, edge: float) -> None:
    """Only lost winnings are a part of the net. Risk is not money."""
    player.bets.append((number, bet))
    player.game += bet.planned.total_cents * edge + max(bet.win_cents, 0)
    player.mistakes += min(bet.win_cents, 0)


def _add_unplanned_bet(player: PlayerReview, seat: SeatRecord, rules: Rules, shoe: tuple[int, ...]) -> None:
    """A rich or a poor shoe is luck for a flat bettor. A counter knew of it, and so may one who raised."""
    bet = seat.bet_cents * seat.spots
    player.smallest_bet = min(player.smallest_bet or bet, bet)
    player.game += bet * stored_chart(rules).edge
    if chosen := bet if player.standard.system else bet - player.smallest_bet:
        player.game += chosen * _richness(rules, shoe)
    above_minimum = bet - rules.min_bet * CHIP
    if above_minimum and player.standard.system and not (player.bets or player.is_bot):
        edge = _edge(rules, shoe)
        player.bad_raises += [-above_minimum * edge] * (edge < 0)


def _add_round(player: PlayerReview, seat: SeatRecord) -> None:
    player.net_cents += seat.net_cents
    player.rounds.append((seat.bet_cents * seat.spots, seat.net_cents))
    player.real.add(len(player.rounds), player.net_cents)
    player.expected.add(len(player.rounds), player.game + player.mistakes)


def _edge(rules: Rules, shoe: tuple[int, ...]) -> float:
    return stored_chart(rules).edge + _richness(rules, shoe)


def _richness(rules: Rules, shoe: tuple[int, ...]) -> float:
    """What the cards that have gone add to the chart's edge."""
    if shoe == (full := full_shoe(rules.decks)):
        return 0
    gone = (whole - left for whole, left in zip(full, shoe, strict=True))
    shift = sum(count * effect for count, effect in zip(gone, _removal_effects(rules), strict=True))
    return shift * (sum(full) - 1) / sum(shoe)


@cache
def _removal_effects(rules: Rules) -> list[float]:
    """How the chart's edge moves when one card of each value is taken from a full shoe."""
    from blackjack.odds.edge import chart_edge

    rules = replace(rules, turn_order="seat")
    cells, edge = stored_chart(rules)
    return [chart_edge(rules, cells, without(full_shoe(rules.decks), [value])) - edge for value in VALUES]
