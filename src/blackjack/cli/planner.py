"""The command that makes a bet plan."""

from typing import Annotated, Final

from msgspec.structs import replace
from typer import Option

from blackjack.cli import options
from blackjack.cli.consoles import Console, progress_bar
from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.bets import ramp_text, read_ramp
from blackjack.counting.loading import SYSTEMS
from blackjack.engine import Refused
from blackjack.engine.players import check_name
from blackjack.planning.requests import (
    FOR_A_SEARCH,
    USUAL_SPREAD,
    Answers,
    for_ramp,
    game_name,
    kept_answers,
    read_request,
    rival_requests,
)
from blackjack.training.kept_plans import kept_plan

_MAY_BE_NONE: Final = ("spread", "max_bet", "chip", "spots", "ramp", "top")


def plan(
    bankroll: Annotated[
        str | None, Option(metavar="MONEY", help="All that you can afford to lose, such as 20,000.")
    ] = None,
    risk: Annotated[
        str | None, Option(metavar="CHANCE", help="The chance of losing it that you accept. By default 5%.")
    ] = None,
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
    sit_out: Annotated[bool | None, Option("--sit-out/--no-sit-out", help="Sit out the bad counts.")] = None,
    spots: Annotated[str | None, Option(metavar="N", help="Take up to 2 or 3 spots at good counts.")] = None,
    ramp: Annotated[
        str | None, Option(metavar="STEPS", help="Find what this ramp wins and needs, such as 0:0,1:2,3:4x2.")
    ] = None,
    system: Annotated[
        str | None, Option(metavar="NAME", help=f"{', '.join(SYSTEMS)} or a file. By default hi-lo.")
    ] = None,
    top: Annotated[
        str | None, Option(metavar="N", help="Count on only the N most valuable index plays.")
    ] = None,
    others: Annotated[
        str | None, Option(metavar="N", help="Other players at the table. By default 0.")
    ] = None,
    rounds_per_hour: Annotated[
        str | None, Option(metavar="N", help="Rounds dealt in an hour, played or not. By default 100.")
    ] = None,
    hours: Annotated[
        str | None, Option(metavar="N", help="The hours of play on a trip. By default 20.")
    ] = None,
    compare: Annotated[
        list[str] | None,
        Option(
            metavar="GAME", help="A preset, a rules file, or changes such as decks=2,min_bet=15. Repeatable."
        ),
    ] = None,
    player: Annotated[
        str | None,
        Option(metavar="NAME", help="Show, change or make this player's plan. Their bets are graded by it."),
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
    typed = {
        "bankroll": bankroll, "risk": risk, "spread": spread, "max_bet": max_bet, "chip": chip,
        "sit_out": sit_out, "spots": spots, "ramp": ramp, "system": system, "top": top, "others": others,
        "rounds_per_hour": rounds_per_hour, "hours": hours,
    }  # fmt: skip
    given: dict[str, object] = {field: value for field, value in typed.items() if value is not None}
    name = None if player is None else check_name(player)
    kept = _kept(name, needed=bankroll is None and ramp is None) if name else None
    rules = options.chosen_rules(
        preset, rules_file, changes, kept.rules if kept else None, decks=decks, min_bet=min_bet
    )
    answers = _answers(kept, given)
    if name and compare and not kept:
        raise Refused("malformed", "--player keeps one game's plan, so it cannot go with --compare.")
    try:
        games = [(game_name(rules), read_request(rules, answers, _option))]
    except Refused as refusal:
        start = f" What you do not give comes from {name}'s kept plan." * bool(kept)
        raise Refused(refusal.code, refusal.message + start) from None
    games += rival_requests(rules, compare or (), answers, _option)

    from blackjack.planning.plans import make_plan

    plans = []
    for title, request in games:
        with progress_bar(f"Simulating {title}") as progress:
            plans.append((title, make_plan(request, progress, with_changes=not compare)))
    first = plans[0][1]
    keeps = False
    if not name or compare:
        note = ""
    elif kept and not given and rules == kept.rules:
        keeps, note = True, f"This is {name}'s kept plan. Add an option to change it."
        if (
            not first.bet or ramp_text(first.bet.ramp) != kept.ramp
        ):  # as when its system's file has been edited
            first = make_plan(first.request._replace(ramp=read_ramp(kept.ramp), top=None))
    else:
        keeps, note = first.playable, first.keep_for(name)
        note += " What you did not give is as it was." * bool(kept and keeps)
    if json:
        from blackjack.planning.exporting import plan_json

        rivals = {"games": [{"name": title} | plan_json(each) for title, each in plans]} if compare else {}
        options.print_json(plan_json(first) | rivals | ({"kept": keeps} if name else {}))
        return

    from blackjack.reports.plans import check_words, comparison_page, plan_page

    terminal = Console(words=spoken).terminal
    if name and not (kept or preset or rules_file):
        terminal.print(f"{name} keeps no plan, so this one starts from the usual rules.\n")
    terminal.print(comparison_page(plans) if compare else plan_page(first))
    if first.bet and not compare:
        terminal.write(check_words(first))
    if note:
        terminal.write(f"\n{note}")


def _option(field: str) -> str:
    return f"--{field.replace('_', '-')}"


def _kept(name: str, needed: bool) -> BetPlan | None:
    """Unless it is `needed`, a new plan may take a damaged one's place."""
    try:
        kept = kept_plan(name)
    except Refused:
        if needed:
            raise
        return None
    if needed and not kept:
        raise Refused("bad_name", f"{name} keeps no plan. To make one, give --bankroll, such as 20,000.")
    return kept


def _answers(kept: BetPlan | None, given: dict[str, object]) -> Answers:
    """The options, over the kept plan's. A ramp and a search each take the other's place."""
    given = {
        field: None if field in _MAY_BE_NONE and str(value).casefold() == "none" else value
        for field, value in given.items()
    }
    start = kept_answers(kept) if kept else Answers()
    if ramp := given.get("ramp"):
        start = for_ramp(start, str(ramp))
    elif given.keys() & set(FOR_A_SEARCH) or (given and kept and not kept.asked):
        start = replace(start, ramp=None)
    return replace(start, **given)
