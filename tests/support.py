"""What several test files need."""

import json
import random
import subprocess
import sys
from functools import partial
from pathlib import Path

from hypothesis import strategies as st

from blackjack.engine import Act, Bet, Buy, Insure, Player, Ready, Rules, Start, Table, laws
from blackjack.engine.rules import CHOICES
from blackjack.engine.view import spots_kept_from
from blackjack.game import Game
from blackjack.rulebook import load_rules

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "blackjack"]
NAMES = ["Ann", "Bo", "Cy", "Di", "Eve", "Flo", "Gus"]


def cases(name):
    return json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text())["cases"]


def blackjack(*arguments, typed="", **options):
    data = typed if isinstance(typed, bytes) else typed.encode()
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], input=data, capture_output=True, timeout=300, **options
    )
    done.stdout, done.stderr = (each.decode().replace("\r\n", "\n") for each in (done.stdout, done.stderr))
    assert "Traceback" not in done.stderr, done.stderr
    return done


def command_after(code):
    """Like `COMMAND`, but it runs some Python first, to plant a fault."""
    return [sys.executable, "-c", f"{code}\nfrom blackjack.__main__ import main\nmain()"]


def engine(*requests, options=()):
    lines = (each if isinstance(each, bytes) else json.dumps(each).encode() for each in requests)
    done = blackjack("engine", *options, typed=b"\n".join(lines) + b"\n")
    assert done.returncode == 0
    return [json.loads(line) for line in done.stdout.splitlines()]


def seated(stack="", preset="classic", seats=1, chips=500, kind=Table, names=NAMES, seed=1, **changes):
    """A table, or a game, whose players have 1,000 each and have bought their chips."""
    players = [Player(name, 100_000) for name in names[:seats]]
    table = kind(load_rules(preset, changes), players, seed=seed, stack=stack.split())
    for seat in range(seats if chips else 0):
        table.do(Buy(seat, round(chips * 100)))
    return table


def dealt(*arguments, bet=None, **options):
    table = seated(*arguments, **options)
    table.do(Start())
    for seat in table.view().to_bet:
        table.do(Bet(seat, 100 * (bet or table.view().rules.min_bet)))
    return table


def act(table, *answers):
    """Answers in turn: an action, or True or False for insurance."""
    happened = []
    for answer in answers:
        seat = table.view().turn.seat
        happened += table.do(Insure(seat, answer) if isinstance(answer, bool) else Act(seat, answer))
    return happened


def random_move(view, chance, several_spots=False):
    """A legal command that moves the game on."""
    if view.phase == "between":
        return Start()
    if view.phase == "bet":
        seat, cents = view.to_bet[0], view.rules.min_bet * 100
        most = min(laws.most_spots(spots_kept_from(view, seat)), view.seats[seat].chips_cents // cents)
        return Bet(seat, cents, chance.randint(1, most) if several_spots else 1)
    if view.phase == "insurance":
        return Insure(view.turn.seat, chance.random() < 0.5)
    return Act(view.turn.seat, "split" if "split" in view.legal else chance.choice(view.legal))


@st.composite
def rule_sets(draw, **fixed):
    values = {key: draw(st.sampled_from(choices)) for key, choices in CHOICES.items()}
    values["reshuffle_below"] = draw(st.sampled_from([0.1, 0.25, 0.5, 1]))
    values["min_bet"] = draw(st.sampled_from([1, 5, 7]))
    values["max_bet"] = draw(st.sampled_from([None, 7, 50]))
    values |= fixed
    if values["hole_card"] == "none":
        values |= {"surrender": values["surrender"].replace("late", "never"), "turn_order": "seat"}
    elif values["surrender"].startswith("early"):
        values["surrender"] = "late"
    return Rules(**values)


def logged(folder):
    """A `kind` for `seated` and `dealt`."""
    return partial(Game.new, log_folder=folder)


def play_on(game, rounds, seed=0, several_spots=False):
    """Plays at random to the end of that round."""
    chance = random.Random(seed)
    while (view := game.view()).phase != "closed" and (view.round < rounds or view.phase != "between"):
        game.do(random_move(view, chance, several_spots))
    return game


def one_round_game(folder, stack, *bets, names=NAMES, money=1000, finish=True, **options):
    """A logged game in which everyone bets as given, from all their money, and stands. Gives its path."""
    players = [Player(name, 100 * money) for name in names[: len(bets)]]
    game = Game.new(load_rules(), players, stack=stack.split(), log_folder=folder, **options)
    for seat in () if game.view().match else range(len(bets)):
        game.do(Buy(seat, 100 * money))
    for seat, bet in enumerate(bets):
        game.do(Ready(seat, 100 * bet))
    game.do(Start())
    while game.view().turn:
        act(game, "stand")
    if finish:
        game.put_away()
    return closed_log(game)


def closed_log(game):
    path = game.log_path
    game.close_log()
    return path
