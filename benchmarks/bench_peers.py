"""Ours beside other programs, taken in turns, for each kind of processor.

BLACKJACK_PEERS names a folder with a program for each peer, under the names below. For each line that it
reads, it does its work once on one core, and prints how many rounds or edges that comes to in a second of CPU
time. NUMBA_CPU_NAME, if set, says which processor it should be built for. docs/speed.md has the work.
"""

import os
import random
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from measuring import for_each_processor, report
from playing import api_speed, one_core_speed

from blackjack.engine.cards import full_shoe
from blackjack.odds.edge import best_edge
from blackjack.rulebook import load_rules


def edge_speed(edges=9):
    """On shoes that have not been seen before."""
    rules = load_rules("strip", {"resplit_aces": False})
    shoes = [tuple(count - random.randint(0, 4) for count in full_shoe(6)) for _ in range(edges)]
    start = time.process_time()
    for shoe in shoes:
        best_edge(rules, shoe)
    return edges / (time.process_time() - start)


CONTESTS = (
    ("hhoppe", "the chart", partial(one_core_speed, "chart"), "8; 4 with 128 bits"),
    ("freebj", "Hi-Lo", partial(one_core_speed, "counter"), "8"),
    ("possibly-wrong", "an edge", edge_speed, "10"),
    ("gymnasium", "the API", api_speed, "2"),
)


def contest(program, ours, turns=25):
    ours()
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:

        def theirs():
            print(file=peer.stdin, flush=True)
            return float(peer.stdout.readline())

        return [(theirs(), ours()) for _ in range(turns)]


def main(processor, folder):
    for name, work, measure, target in CONTESTS:
        if (program := folder / name).exists():
            turns = contest(program, measure)
            theirs, ours = map(median, zip(*turns, strict=True))
            # The two halves of a turn meet the same load on the machine, so the ratio is taken turn by turn.
            low, ratio, high = quantiles(our / their for their, our in turns)
            figures = f"{processor}: {work}, {ours:,.0f} against {theirs:,.1f}"
            report(figures, f"{ratio:.1f} times ({low:.1f} to {high:.1f})", target)


if __name__ == "__main__":
    if not (peers := os.environ.get("BLACKJACK_PEERS")):
        print("No peers were timed, as BLACKJACK_PEERS is not set.")
    elif sys.argv[1:]:
        main(sys.argv[1], Path(peers))
    else:
        for_each_processor(__file__)
