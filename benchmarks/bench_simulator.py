"""Rounds a second for each kind of processor, the gain from a second core, and whole commands."""

import sys

from measuring import for_each_processor, median_of, report, run
from playing import one_core_speed

from blackjack.rulebook import load_rules
from blackjack.simulation import simulate

SHOES = ({"decks": 1}, {"decks": 2}, {"decks": 6}, {"decks": 8}, {"reshuffle_below": 1})
MORE = (
    {"spots": 2},
    {"spots": 3},
    {"others": 1},
    {"others": 6},
    {"charlie": 6},
    {"hole_card": "none", "surrender": "never"},
)


def speed(strategy="chart", workers=1, rounds=1e8):
    results = simulate(load_rules("strip"), strategy, rounds=rounds, workers=workers)
    return results.rounds / results.seconds


def report_kernel(processor):
    """A round of several hands is also given for each hand, beside the rate of one hand alone."""
    for strategy in ("chart", "counter"):
        alone = one_core_speed(strategy)
        for changes in SHOES + MORE:
            rate, hands = (
                one_core_speed(strategy, **changes),
                changes.get("spots", 1) + changes.get("others", 0),
            )
            figure = f"{rate / 1e6:.0f} million rounds/s, {rate * hands / alone:.2f} a hand"
            report(f"{processor}: {strategy}, {changes}", figure, "0.5" * (changes in MORE))
    report(
        f"{processor}: chart, home",
        f"{one_core_speed('chart', 'home', 6e6) / 1e6:.1f} million rounds/s",
        "1.2",
    )


def main():
    for arguments, target in (
        ("--rounds 1e7", "2 s"),
        ("--rounds 1e7 --strategy counter", ""),
        ("--rounds 2e9", "400 MB"),
        ("--rounds 1e7 --preset home", ""),
    ):
        run("simulate", "--rounds=1", *arguments.split()[2:])
        seconds, peak = run("simulate", *arguments.split())
        report(f"blackjack simulate {arguments}", f"{seconds:.1f} s, {peak:.0f} MB", target)
    for_each_processor(__file__)
    gain = median_of(3, lambda: speed(workers=2, rounds=4e8) / speed(rounds=2e8))
    report("Two cores against one", f"{gain:.2f} times", "1.8")
    report("On the engine, one core: perfect", f"{speed('perfect', rounds=400):,.0f} rounds/s")


if __name__ == "__main__":
    if sys.argv[1:]:
        report_kernel(sys.argv[1])
    else:
        main()
