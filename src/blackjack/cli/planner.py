"""The command that makes a bet plan."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

from blackjack.cli import options
from blackjack.cli.consoles import Console, progress_bar
from blackjack.cli.shell import command_with
from blackjack.counting.bets import ramp_text
from blackjack.engine import Refused
from blackjack.engine.money import format_money
from blackjack.engine.players import check_name
from blackjack.planning.requests import USUAL_SPREAD, Answers, read_request, rival_requests
from blackjack.rulebook import words

if TYPE_CHECKING:
    from blackjack.planning.plans import Plan

_USUAL = Answers()


def plan(
    bankroll: Annotated[
        str | None, Option(metavar="MONEY", help="All that you can afford to lose, such as 20,000.")
    ] = None,
    risk: Annotated[
        str, Option(metavar="CHANCE", help="The chance of losing it that you accept.")
    ] = _USUAL.risk,
    spread: Annotated[
        str | None,
        Option(
            metavar="N",
            help=f"Your largest bet over your smallest; {USUAL_SPREAD} unless there is a --max-bet.",
        ),
    ] = None,
    max_bet: Annotated[str | None, Option(metavar="MONEY", help="Your largest bet on a spot.")] = None,
    chip: Annotated[
        str | None, Option(metavar="MONEY", help="Bet any multiple of this chip, in place of round amounts.")
    ] = None,
    sit_out: Annotated[bool, Option("--sit-out", help="Sit out the bad counts.")] = False,
    spots: Annotated[str | None, Option(metavar="N", help="Take up to 2 or 3 spots at good counts.")] = None,
    ramp: Annotated[
        str | None, Option(metavar="STEPS", help="Find what this ramp wins and needs, such as 0:0,1:2,3:4x2.")
    ] = None,
    system: options.System = _USUAL.system,
    others: Annotated[str, Option(metavar="N", help="Other players at the table.")] = _USUAL.others,
    rounds_per_hour: Annotated[
        str, Option(metavar="N", help="Rounds dealt in an hour, played or not.")
    ] = _USUAL.rounds_per_hour,
    hours: Annotated[str, Option(metavar="N", help="The hours of play on a trip.")] = _USUAL.hours,
    compare: Annotated[
        list[str] | None,
        Option(
            metavar="GAME", help="A preset, a rules file, or changes such as decks=2,min_bet=15. Repeatable."
        ),
    ] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="Keep the plan for this player, whose bets are then graded.")
    ] = None,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    decks: options.Decks = None,
    min_bet: options.MinBet = None,
    json: options.Json = False,
    spoken: Annotated[bool, Option("--words", help="Leave out the plot, for screen readers.")] = False,
) -> None:
    """Find what to bet at each count on your bankroll, and what that wins and risks."""
    rules = options.chosen_rules(preset, rules_file, changes, decks=decks, min_bet=min_bet)
    answers = Answers(
        bankroll=bankroll, risk=risk, spread=spread, max_bet=max_bet, chip=chip, sit_out=sit_out, spots=spots,
        ramp=ramp, system=system, others=others, rounds_per_hour=rounds_per_hour, hours=hours,
    )  # fmt: skip
    games = [(words.title(rules), read_request(rules, answers, _option))]
    games += rival_requests(rules, compare or (), answers, _option)
    name = None if player is None else check_name(player)
    if name and compare:
        raise Refused("malformed", "--player keeps one game's plan, so it cannot go with --compare.")

    from blackjack.planning.plans import make_plan

    plans = []
    for title, request in games:
        with progress_bar(f"Simulating {title}") as progress:
            plans.append((title, make_plan(request, progress, with_changes=not compare)))
    first = plans[0][1]
    note = first.keep_for(name) if name else ""
    if json:
        from blackjack.planning.exporting import plan_json

        rivals = {"games": [{"name": title} | plan_json(each) for title, each in plans]} if compare else {}
        options.print_json(plan_json(first) | rivals | ({"kept": first.playable} if name else {}))
        return

    from blackjack.reports.plans import comparison_page, plan_page

    terminal = Console(words=spoken).terminal
    terminal.print(comparison_page(plans) if compare else plan_page(first))
    if first.bet and not compare:
        game = [("preset", preset), ("rules", rules_file), *(("set", each) for each in changes or ())]
        game += [("decks", decks), ("min-bet", min_bet), ("system", system)]
        terminal.write(f"\nTo check it on fresh cards:\n{_check(first, game)}")
    if note:
        terminal.write(f"\n{note}")


def _option(field: str) -> str:
    return f"--{field.replace('_', '-')}"


def _check(found: "Plan", game: Sequence[tuple[str, object]]) -> str:
    assert found.bet
    money = found.bankroll_cents and f"${format_money(found.bankroll_cents)}"
    bets = [("others", found.request.others), ("bankroll", money), ("ramp", ramp_text(found.bet.ramp))]
    return command_with("simulate", [*game, *bets])
