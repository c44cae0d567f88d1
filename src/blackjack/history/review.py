"""Grades each decision of a game, and splits each player's net into the game, mistakes and luck."""

from functools import cache
from typing import Final, Literal, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from blackjack.engine import Act, Insure, Rules, Start, View
from blackjack.engine.cards import full_shoe
from blackjack.engine.players import name_key
from blackjack.history.reading import LogReader
from blackjack.history.records import SeatRecord
from blackjack.history.rerun import Rerun
from blackjack.history.tally import Curve
from blackjack.odds.insurance import insurance_value, insured_chance
from blackjack.odds.position import VALUES, position_in, unseen_for_betting, without
from blackjack.odds.stored import stored_chart
from blackjack.strategies.bots import Bot, ChartBot, CounterBot, PerfectBot
from blackjack.strategies.counting import System, load_system

Standard = Literal["chart", "count", "perfect"]
STANDARDS: Final[tuple[Standard, ...]] = get_args(Standard)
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


class PlayerReview(Struct):
    name: str
    is_bot: bool
    net_cents: int = 0
    game: float = 0  # what the standard play expects from these bets, and what better choices added
    mistakes: float = 0
    rounds: list[tuple[int, int]] = []  # each opening bet and its net
    decisions: list[Decision] = []
    wrong: list[tuple[Decision, View]] = []  # the costliest first, once the game is read
    real: Curve = field(default_factory=Curve)
    expected: Curve = field(default_factory=Curve)
    smallest_bet: int = 0

    @property
    def accuracy(self) -> float | None:
        return 1 - len(self.wrong) / len(self.decisions) if self.decisions else None

    @property
    def parts(self) -> tuple[int, int, int]:
        """The game, mistakes and luck in whole cents, which add up to the net."""
        game, mistakes = round(self.game), round(self.mistakes)
        return game, mistakes, self.net_cents - game - mistakes

    def luck_chance(self) -> float | None:
        from blackjack.history.luck import chance_of_luck

        return chance_of_luck(self.rounds, self.parts[2]) if self.rounds else None


def choice_of(command: Act | Insure) -> str:
    return command.action if isinstance(command, Act) else "insure" if command.take else "decline"


def _choice_by(bot: Bot, view: View) -> str:
    assert view.turn is not None
    seat = view.turn.seat
    return bot.act(view, seat) if view.phase == "play" else choice_of(Insure(seat, bot.insure(view, seat)))


def gains_in(view: View) -> dict[str, float]:
    """What each choice gains on average, in cents, by every card seen."""
    from blackjack.odds.decision import analyse

    assert view.turn is not None
    bet = view.seats[view.turn.seat].hands[view.turn.hand].bet_cents
    if view.phase == "insurance":
        return {"insure": bet * insurance_value(insured_chance(view)), "decline": 0}
    return {action: bet * value for action, value in analyse(position_in(view)).values.items()}


class Reviewer:
    """Only finished rounds count."""

    def __init__(self, standard: Standard = "chart", system: System | None = None) -> None:
        self.standard = standard
        self._system = system or load_system("hi-lo")

    def review(self, reader: LogReader, only: str | None = None) -> list[PlayerReview]:
        header, rerun = reader.header, Rerun(reader)
        players = {
            name_key(each.name): PlayerReview(each.name, each.name in header.bots) for each in header.players
        }
        pending: dict[str, list[tuple[View, str]]] = {}
        shoe: tuple[int, ...] = ()
        with reader.up_to_damage():
            for entry, view in rerun.entries():
                if view and isinstance(entry.command, Start):
                    shoe = unseen_for_betting(view)
                elif view and isinstance(entry.command, Act | Insure):
                    name = view.seats[entry.command.seat].name
                    pending.setdefault(name, []).append((view, choice_of(entry.command)))
                for seat in entry.outcome.seats if entry.outcome else ():
                    decided, key = pending.pop(seat.name, []), name_key(seat.name)
                    if only is None or key == name_key(only):
                        player = players.setdefault(key, PlayerReview(seat.name, False))
                        for seen, choice in decided:
                            self._grade(player, seen, choice)
                        _add_round(player, seat, header.rules, shoe)
        for player in players.values():
            player.wrong.sort(key=lambda each: -each[0].cost_cents)
        return [each for key, each in players.items() if only is None or key == name_key(only)]

    def choices(self, view: View) -> tuple[str, str]:
        """The chart's choice, and the standard's."""
        cells = stored_chart(view.rules).cells
        chart = _choice_by(ChartBot(cells), view)
        if self.standard == "chart":
            return chart, chart
        return chart, _choice_by(
            PerfectBot() if self.standard == "perfect" else CounterBot(self._system, cells), view
        )

    def _grade(self, player: PlayerReview, view: View, chose: str) -> None:
        assert view.turn is not None
        hand = view.seats[view.turn.seat].hands[view.turn.hand]
        chart, standard = self.choices(view)
        cost, grade = 0.0, "right"
        if not chose == chart == standard:
            gains = gains_in(view)
            # Rounded, so that two choices of equal value are both right.
            cost = max(round(gains[standard] - gains[chose], 9), 0)
            player.game += gains[chose] - gains[chart] + cost
            player.mistakes -= cost
            grade = next((name for least, name in _GRADES if cost > least * hand.bet_cents), "right")
        decision = Decision(
            view.round, hand.cards, view.dealer.cards, hand.bet_cents, chose, standard, cost, grade
        )
        player.decisions.append(decision)
        if cost:
            player.wrong.append((decision, view))


def _add_round(player: PlayerReview, seat: SeatRecord, rules: Rules, shoe: tuple[int, ...]) -> None:
    """A rich or a poor shoe is luck for a flat bet. For a raised bet it was the player's choice."""
    player.smallest_bet = min(player.smallest_bet or seat.bet_cents, seat.bet_cents)
    player.game += seat.bet_cents * stored_chart(rules).edge
    if (raised := seat.bet_cents - player.smallest_bet) and shoe != (full := full_shoe(rules.decks)):
        gone = (whole - left for whole, left in zip(full, shoe, strict=True))
        shift = sum(count * effect for count, effect in zip(gone, _removal_effects(rules), strict=True))
        player.game += raised * shift * (sum(full) - 1) / sum(shoe)
    player.net_cents += seat.net_cents
    player.rounds.append((seat.bet_cents, seat.net_cents))
    player.real.add(len(player.rounds), player.net_cents)
    player.expected.add(len(player.rounds), player.game + player.mistakes)


@cache
def _removal_effects(rules: Rules) -> list[float]:
    """How the chart's edge moves when one card of each value is taken from a full shoe."""
    from blackjack.odds.edge import chart_edge

    rules = replace(rules, turn_order="seat")
    cells, edge = stored_chart(rules)
    return [chart_edge(rules, cells, without(full_shoe(rules.decks), [value])) - edge for value in VALUES]
