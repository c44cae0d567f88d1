"""Whole commands: the first plan for a game, and then others for it."""

import shutil
import statistics

from measuring import HOME, report, run

GAMES = (
    "--preset strip",
    "--preset strip --others 3 --sit-out --spots 2",
    "--preset downtown --others 6",
    "--preset vegas --system ko --others 2",
)
OTHER_MONEY = (
    "--bankroll 1500",
    "--bankroll 4000",
    "--bankroll 25000",
    "--bankroll 60000",
    "--bankroll 40000 --risk 1%",
)


def main():
    run("simulate", "--rounds=1", "--strategy=counter")  # compiles the kernels, if this is a new install
    for game in GAMES:
        shutil.rmtree(HOME / "cache", ignore_errors=True)
        first, peak = run("plan", *game.split(), "--bankroll=40000")
        report(f"plan {game}", f"{first:.1f} s, {peak:.0f} MB", "10 s")
        later = [run("plan", *game.split(), *money.split())[0] for money in OTHER_MONEY]
        report(
            "  with other money: median; slowest",
            f"{statistics.median(later):.2f} s; {max(later):.2f} s",
            "1 s",
        )


if __name__ == "__main__":
    main()
