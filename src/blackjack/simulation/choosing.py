"""A strategy from its name, its file or its class, and the path that plays it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from blackjack.counting.bets import check_ramp, check_room, read_ramp
from blackjack.counting.loading import check_system, load_system
from blackjack.counting.ramps import with_ramp
from blackjack.engine import Refused, Rules, laws
from blackjack.engine.errors import quoted
from blackjack.engine.money import CHIP
from blackjack.odds.chart.reading import read_chart
from blackjack.odds.chart.stored import stored_chart
from blackjack.simulation.policies import Policy, chart_policy, counting_policy, dealer_policy, with_others
from blackjack.simulation.strategy import Strategy
from blackjack.strategies.bots import Bot, ChartBot, CounterBot
from blackjack.strategies.kinds import make_bot, read_kind, runs_a_file
from blackjack.strategies.loading import load_bot

_NEVER = 1000  # an insurance index that no count reaches
_OWN_CLASS = "it is a class of your own"


def strategy_for(
    rules: Rules,
    source: str | Path | type[Bot],
    system: str | None = None,
    ramp: str | None = None,
    indexes: bool = True,
    spots: int = 1,
    others: int = 0,
) -> Strategy:
    """Everything that can be wrong with the input is found here, before any round is played."""
    if type(spots) is not int or laws.why_not_spots(spots, kept_for_others=0):
        raise Refused("bad_amount", f"The spots are from 1 to {laws.MOST_SPOTS}, not {quoted(spots)}.")
    steps = None if ramp is None else read_ramp(ramp)
    check_ramp(rules, steps or ())
    check_room(others, spots, steps or ())
    base = partial(Strategy, others=others)
    counted = load_system(system or "hi-lo")
    flat = counted._replace(ramp=())
    if isinstance(source, type):
        return base(source.__name__, rules, spots, source, flat, why_engine=_OWN_CLASS)
    name = str(source).strip()
    is_chart_file = Path(name).suffix.lower() in (".csv", ".tsv", ".txt") or (
        Path(name).is_file() and not name.lower().endswith(".py")
    )
    kind = "chart" if is_chart_file else read_kind(name)
    word, _, own_system = ("file", "", "") if runs_a_file(kind) else kind.partition(":")
    if word not in ("chart", "counter"):
        load_bot(name, kind)  # a user's file is first tried where it can do no harm
        bot = base(name, rules, spots, partial(make_bot, kind), flat)
        if word == "dealer":
            return for_kernel(bot, partial(dealer_policy, rules))
        return bot._replace(why_engine=_OWN_CLASS if word == "file" else "it works out each decision")

    cells = read_chart(Path(name), rules) if is_chart_file else stored_chart(rules).cells
    policy = partial(chart_policy, rules, cells)
    counts = word == "counter" or system is not None
    if not counts and steps is None:
        return for_kernel(base(name, rules, spots, partial(ChartBot, cells), flat, ("ramp",)), policy)
    counted = load_system(own_system) if own_system else counted
    if counts and indexes:
        check_system(rules, counted)
        policy = partial(counting_policy, rules, cells, counted)
    counted = with_ramp(rules, counted if steps is None else counted._replace(ramp=steps))
    check_room(others, spots, counted.ramp or ())
    if not (counts and indexes):
        counted = counted._replace(plays=(), insurance=_NEVER)
    takes = ("ramp",) if own_system else ("ramp", "system")
    name = name if own_system else f"{name}, {counted.name}"
    return for_kernel(base(name, rules, spots, partial(CounterBot, counted, cells), counted, takes), policy)


def check_used(strategies: Sequence[Strategy], **options: str | None) -> None:
    for option, value in options.items():
        if value is not None and not any(option in each.takes for each in strategies):
            names = ", ".join(each.name for each in strategies)
            raise Refused(
                "malformed",
                f"The {option} would make no difference to {names}. It is for charts and counters.",
            )


def for_kernel(strategy: Strategy, policy: Callable[[], Policy]) -> Strategy:
    """With its table of moves, or else with the reason why the engine must play it."""
    from blackjack.simulation.machine import Machine  # these load Numba
    from blackjack.simulation.moves import tabulate
    from blackjack.simulation.payouts import Payouts, TooMuchForKernel
    from blackjack.simulation.rotation import tabulate_rotation

    rules = strategy.rules
    ramp, seating, plays = strategy.system.ramp or (), strategy.seating(), policy()
    bets = {rules.min_bet * CHIP, *(strategy.wager(step.at).cents for step in ramp if step.amount)}
    count = strategy.counting(plays.counts)
    if seating.shared:
        plays = with_others(plays, chart_policy(rules, stored_chart(rules).cells))
    payouts = Payouts(rules, bets)
    try:
        if rules.turn_order == "rotation":
            return strategy._replace(table=tabulate_rotation(rules, plays, payouts, seating, count))
        return strategy._replace(table=tabulate(Machine(rules, plays, payouts, seating)))
    except TooMuchForKernel as reason:
        return strategy._replace(why_engine=str(reason))
