"""The figures in docs/rival.md. The argument scales the number of matches: the page has those of 10."""

import statistics
import subprocess
import sys
import time
from collections import defaultdict
from itertools import product
from math import sqrt
from pathlib import Path
from random import Random

from measuring import ms, report

from blackjack.engine import Match, Player, Start, Table, laws
from blackjack.engine.money import CHIP
from blackjack.odds.match.standings import in_last_round
from blackjack.rulebook import load_rules
from blackjack.strategies import ChartBot, DealerBot, RivalBot
from blackjack.strategies.harness import Harness

FIRST_SEED = 1_000_000  # nothing was tuned on these
CHIPS = 100  # minimum bets


def allowed(view, seat, cents):
    most = laws.largest_bet(view.rules, view.seats[seat].chips_cents)
    return min(max(int(cents) // CHIP * CHIP, view.rules.min_bet * CHIP), most)


class Crude(ChartBot):
    """Bets what it takes to pass the leader by some minimum bets, and plays by the chart."""

    def __init__(self, margin=3):
        super().__init__()
        self.margin = margin

    def to_pass(self, other):
        return other.chips_cents

    def bet(self, view, seat):
        lead = max(self.to_pass(other) for at, other in enumerate(view.seats) if at != seat)
        return allowed(
            view, seat, lead + self.margin * view.rules.min_bet * CHIP - view.seats[seat].chips_cents
        )


class Watchful(Crude):
    """Passes what the open bets would win, too."""

    def to_pass(self, other):
        return other.chips_cents + (other.next_bet_cents or 0)


class Wild(ChartBot):
    """Bets any share of its chips up to a half."""

    def bet(self, view, seat):
        chance = Random(str((view.shoe.unseen, seat)))
        return allowed(view, seat, chance.random() * view.seats[seat].chips_cents / 2)


class Flat(ChartBot):
    def bet(self, view, seat):
        return allowed(view, seat, 10 * view.rules.min_bet * CHIP)


def matches(bot, others, count, preset="classic", rounds=20, watch=lambda view, seconds: None):
    """Yields the bot's share of first place in each match. Its seat moves on by one each time, and `watch`
    is told of each of its moves."""
    rules = load_rules(preset)
    for number in range(count):
        seat = number % (len(others) + 1)
        bots = [Harness(f"P{at}", each) for at, each in enumerate([*others[:seat], bot, *others[seat:]])]
        match = Match(rounds, CHIPS * rules.min_bet * CHIP)
        table = Table(rules, [Player(each.name, 0) for each in bots], seed=FIRST_SEED + number, match=match)
        while not (view := table.view()).match.over:
            if not (view.turn or view.to_bet):
                table.do(Start())
                continue
            at, start = view.turn.seat if view.turn else view.to_bet[0], time.perf_counter()
            table.do(bots[at].command(view, at))
            assert not bots[at].fault, bots[at].fault
            if at == seat:
                watch(view, time.perf_counter() - start)
        yield (view.match.places[seat] == 1) / view.match.places.count(1)


def interval(values):
    error = statistics.stdev(values) / sqrt(len(values))
    return f"{100 * statistics.fmean(values):.1f} ± {196 * error:.1f}%"


def contest(what, bot, others, count):
    shares = list(matches(bot, others, count))
    report(f"{what}, {count:,} matches ({sum(0 < each < 1 for each in shares)} tied)", interval(shares))


def calibration(what, others, count, preset):
    """The chances stated in the last round of short matches, against what came of following them."""
    from blackjack.odds.match.first_place import bet_chances, choice_chances

    said, pairs = {}, defaultdict(list)

    def note(view, _seconds):
        if in_last_round(view):
            chances = choice_chances(view) if view.turn else bet_chances(view, view.to_bet[0])
            said.setdefault(view.phase if view.turn else "bet", max(chances.values()))

    for share in matches(RivalBot(), others, count, preset, 3, note):
        for phase, chance in said.items():
            band = ("under 1/3", "1/3 to 2/3", "over 2/3")[min(int(3 * chance), 2)]
            pairs[f"play, {band}" if phase == "play" else phase].append((chance, share))
        said.clear()
    for kind, found in sorted(pairs.items()):
        stated, shares = zip(*found, strict=True)
        figure = f"{statistics.fmean(stated):.1%}; {interval(shares)}"
        report(f"{what}, {preset}: {kind} ({len(found):,}): stated; won", figure)


class Light(Crude):
    """Loads no odds, so the rival has to do all of that itself."""

    act = DealerBot.act


def time_moves(preset, seats, count):
    """For a new process. The first hand that the rival plays loads the odds, and is told apart."""
    moves = []
    list(matches(RivalBot(), [Light()] * (seats - 1), count, preset, 5, lambda *move: moves.append(move)))
    first = moves.pop(next(at for at, (view, _) in enumerate(moves) if view.phase == "play"))[1]
    times = [seconds for _, seconds in moves]
    last_bets = [seconds for view, seconds in moves if in_last_round(view) and not view.turn]
    what = f"{preset}, {seats} seats"
    report(f"{what}: the first hand of a process", ms(first))
    report(f"{what}: a last round's bet, median", ms(statistics.median(last_bets)))
    figure = f"{ms(statistics.median(times))}; {ms(max(times))}"
    report(f"{what}: median and slowest of {len(times):,} moves", figure, "200 ms")


if __name__ == "__main__":
    scale, rival = int(sys.argv[1]) if sys.argv[1:] else 1, RivalBot()
    contest("Rival against three chart bots", rival, [ChartBot()] * 3, 1200 * scale)
    contest("Crude against three chart bots", Crude(), [ChartBot()] * 3, 1200 * scale)
    contest("The same, passing by one bet", Crude(1), [ChartBot()] * 3, 200 * scale)
    contest("The same, passing by four", Crude(4), [ChartBot()] * 3, 1200 * scale)
    contest("Rival against three crude bettors", rival, [Crude()] * 3, 400 * scale)
    contest("The same, where they pass by four", rival, [Crude(4)] * 3, 300 * scale)
    contest("Rival against three watchful bettors", rival, [Watchful(2)] * 3, 300 * scale)
    contest("Rival against three wild bettors", rival, [Wild()] * 3, 100 * scale)
    contest("Rival against three who bet ten minimums", rival, [Flat()] * 3, 100 * scale)
    contest("Rival against three rivals", rival, [rival] * 3, 40 * scale)
    contest("Crude against three rivals", Crude(), [rival] * 3, 60 * scale)
    for preset in ("classic", "home"):
        calibration("Mixed table", [ChartBot(), Crude(), Wild()], 200 * scale, preset)
    calibration("Three rivals", [rival] * 3, 100 * scale, "classic")
    for preset, seats in product(("classic", "home"), (4, 7)):
        code = f"import bench_rival; bench_rival.time_moves({preset!r}, {seats}, {20 * scale})"
        subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parent, check=True)
