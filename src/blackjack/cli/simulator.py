"""The command that simulates."""

import secrets
import sys
from contextlib import redirect_stdout
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Option

from blackjack.cli import options
from blackjack.cli.consoles import Console, progress_bar
from blackjack.cli.waiting import while_waiting
from blackjack.counting.amounts import read_cents, read_number
from blackjack.counting.bets import CURRENCY_SIGNS
from blackjack.engine.money import CHIP
from blackjack.rulebook import words
from blackjack.text.shell import command_with
from blackjack.text.wording import listing

if TYPE_CHECKING:
    from blackjack.simulation.results import Results


def _command(given: list[tuple[str, object]], ramp: str) -> str:
    """The command line that plays the same way with a ramp."""
    return command_with("simulate", [*given, ("ramp", ramp)])


def _is_money(typed: str | None) -> bool:
    return any(sign in (typed or "") for sign in CURRENCY_SIGNS)


def simulate(
    strategy: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="A kind of bot, CHART.csv or FILE.py:CLASS. Repeat it to compare.",
        ),
    ] = None,
    rounds: Annotated[str | None, Option(metavar="N", help="How many rounds, such as 1e9.")] = None,
    precision: Annotated[
        str | None, Option(metavar="X", help="Stop once the 95% interval is within this, such as 0.01%.")
    ] = None,
    system: Annotated[
        str | None, Option(metavar="NAME", help="Count with this system: index plays and its ramp.")
    ] = None,
    ramp: Annotated[
        str | None,
        Option(metavar="STEPS", help="COUNT:BET from each count up, such as 0:0,1:1.5,3:$100x2. 0 sits out."),
    ] = None,
    no_indexes: Annotated[bool, Option("--no-indexes", help="Count only to bet.")] = False,
    spots: Annotated[int, Option(metavar="N", help="Put the same bet on 1 to 3 spots.")] = 1,
    others: options.Others = 0,
    bankroll: Annotated[
        str,
        Option(
            metavar="AMOUNT",
            help="For the risk of ruin and the ramp: minimum bets, or money such as $20,000.",
        ),
    ] = "1000",
    seed: options.Seed = None,
    workers: Annotated[
        int | None, Option(metavar="N", help="By default, one for each core, if memory allows.")
    ] = None,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    decks: options.Decks = None,
    min_bet: options.MinBet = None,
    json: options.Json = False,
    spoken: Annotated[bool, Option("--words", help="Leave out the plots, for screen readers.")] = False,
) -> None:
    """Find what a strategy wins and risks, over millions of rounds."""
    rules = options.chosen_rules(preset, rules_file, changes, decks=decks, min_bet=min_bet)
    wanted = None if rounds is None else read_number(rounds, "--rounds")
    within = None if precision is None else read_number(precision, "--precision")
    units = read_cents(rules, bankroll, "--bankroll") / (rules.min_bet * CHIP)

    from blackjack.counting.by_count import Z_95
    from blackjack.simulation.choosing import check_used, strategy_for
    from blackjack.simulation.running import check_size, load_kernel, run

    names = strategy or ["chart"]
    with while_waiting(), redirect_stdout(sys.stderr):  # a user's file may print as it loads
        strategies = [
            strategy_for(rules, each, system, ramp, not no_indexes, spots, others) for each in names
        ]
    check_used(strategies, system=system, ramp=ramp)
    sizes = [check_size(chosen, wanted, within, workers) for chosen in strategies]
    seed, runs = secrets.randbits(32) if seed is None else seed, list["Results"]()
    for chosen, size in zip(strategies, sizes, strict=True):
        with while_waiting():
            load_kernel(chosen)
        with progress_bar(chosen.name) as progress:

            def show(so_far: "Results", done: float) -> None:
                progress(done, f"{so_far.strategy}: {so_far.ev:+.3%} ± {Z_95 * so_far.stderr:.3%}")

            runs.append(run(chosen, size, within, seed, workers, show))
        if runs[-1].interrupted:
            break
    if not (runs := [each for each in runs if each.rounds]):
        print("blackjack: stopped before the first batch of rounds was done.", file=sys.stderr)
        raise KeyboardInterrupt
    if json:
        figures = [each.as_json(units) for each in runs]
        options.print_json(figures[0] | ({"strategies": figures} if len(strategies) > 1 else {}))
    else:
        from blackjack.reports.simulation import ramp_advice, simulation_page

        terminal = Console(words=spoken).terminal
        terminal.print(
            simulation_page(runs, units, _is_money(bankroll) or _is_money(ramp)), words.caption(rules)
        )
        if not_run := names[len(runs) :]:
            terminal.print(f"\nStopped before there was a result for {listing(not_run)}.")
        if _is_money(ramp):  # it was chosen within limits that a suggestion knows nothing of
            return
        game = [
            ("preset", preset),
            ("rules", rules_file),
            *(("set", each) for each in changes or ()),
            ("decks", decks),
            ("min-bet", min_bet),
        ]
        for name, chosen, result in zip(names, strategies, runs, strict=False):
            play = [
                ("strategy", name),
                ("system", "system" in chosen.takes and system),
                ("no-indexes", no_indexes),
                ("spots", spots > 1 and spots),
                ("others", others),
            ]
            if advice := ramp_advice(
                result, units, partial(_command, [*game, *play, ("bankroll", bankroll)])
            ):
                for line in ("", *advice.split("\n")):  # a command stays on one line, to be copied
                    (terminal.write if line.startswith("blackjack ") else terminal.print)(line)
