"""Rounds a second for each core, the gain from a second core, and whole commands."""

from measuring import median_of, report, run

from blackjack.rulebook import load_rules
from blackjack.simulation import simulate


def speed(strategy="chart", workers=1, rounds=1e8, preset="strip", **changes):
    results = simulate(load_rules(preset, changes), strategy, rounds=rounds, workers=workers)
    return results.rounds / results.seconds


if __name__ == "__main__":
    for strategy in ("chart", "counter"):
        for changes in ({"decks": 1}, {"decks": 2}, {"decks": 6}, {"decks": 8}, {"reshuffle_below": 1}):
            report(
                f"{strategy}, one core, {changes}", f"{speed(strategy, **changes) / 1e6:.0f} million rounds/s"
            )
    gain = median_of(3, lambda: speed(workers=2, rounds=4e8) / speed(rounds=2e8))
    report("Two cores against one", f"{gain:.2f} times", "1.8")
    report(
        "On the engine, one core: the chart under rotation",
        f"{speed(rounds=4e4, preset='home'):,.0f} rounds/s",
    )
    report("On the engine, one core: perfect", f"{speed('perfect', rounds=400):,.0f} rounds/s")
    for arguments, target in (
        ("--rounds 1e7", "2 s"),
        ("--rounds 1e7 --strategy counter", ""),
        ("--rounds 2e9", "400 MB"),
    ):
        run("simulate", "--rounds=1", *arguments.split()[2:])
        seconds, peak = run("simulate", *arguments.split())
        report(f"blackjack simulate {arguments}", f"{seconds:.1f} s, {peak:.0f} MB", target)
