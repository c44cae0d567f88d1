"""The command that ranks, prints and exports a count's indexes."""

from pathlib import Path
from typing import Annotated, Final

from typer import Option

from blackjack.cli import options
from blackjack.cli.consoles import progress_bar
from blackjack.cli.rulebook import Spoken, terminal_for
from blackjack.counting.bet_plans import BetPlan
from blackjack.counting.bets import read_ramp
from blackjack.counting.loading import SYSTEMS, load_system
from blackjack.counting.ranking import ranking_for
from blackjack.counting.systems import System
from blackjack.engine import Refused
from blackjack.engine.errors import quoted
from blackjack.engine.players import check_name
from blackjack.training.kept_plans import needed_plan
from blackjack.training.planned_system import as_planned

_FORMS: Final = {".html": "html", ".htm": "html", ".toml": "toml", ".json": "json"}


def indexes(
    system: Annotated[
        str | None, Option(metavar="NAME", help=f"{', '.join(SYSTEMS)} or a file. By default hi-lo.")
    ] = None,
    ramp: Annotated[
        str | None, Option(metavar="STEPS", help="Your bets from each count up, such as 0:0,1:1,2:4,4:8x2.")
    ] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="Take the system, ramp and rules from this player's plan.")
    ] = None,
    top: Annotated[int | None, Option(min=1, metavar="N", help="Only the N most valuable.")] = None,
    every: Annotated[bool, Option("--all", help="All of them, not just 95% of the worth.")] = False,
    card: Annotated[bool, Option("--card", help="Show a card to learn from.")] = False,
    chart: Annotated[bool, Option("--chart", help="Show them on the chart.")] = False,
    html: Annotated[bool, Option("--html", help="Write the card, or the chart, as a page to print.")] = False,
    toml: Annotated[bool, Option("--toml", help="Write a system file, which --system takes.")] = False,
    output: options.Output = None,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    decks: options.Decks = None,
    min_bet: options.MinBet = None,
    spoken: Spoken = False,
    json: options.Json = False,
) -> None:
    """Rank a count's index plays by what they are worth, and print or export them."""
    form = _form(output, html=html, toml=toml, json=json)
    _only_one(top=top, all=every)
    _only_one(card=card and not chart, toml=form == "toml", json=form == "json")
    _only_one(chart=chart, toml=form == "toml", json=form == "json")
    plan = None
    if player is not None:
        plan = needed_plan(name := check_name(player))
        if system and not ramp and load_system(system).tags != load_system(plan.system).tags:
            raise Refused(
                "malformed", f"{name}'s ramp is for another count than {quoted(system)}. Add --ramp."
            )
    rules = options.chosen_rules(
        preset, rules_file, changes, plan.rules if plan else None, decks=decks, min_bet=min_bet
    )
    planner = name if plan and rules == plan.rules and ramp is None and not system else None
    system = system or (plan.system if plan else None)
    with progress_bar("Working out the indexes") as progress:
        whole = ranking_for(rules, _betting(load_system(system or "hi-lo"), ramp, plan), progress)
    shown = top or (len(whole.places) if every else whole.usual_top())

    from blackjack.reports import index_card
    from blackjack.reports.indexes import ranking_json, ranking_page
    from blackjack.text.indexes import game_words, left_out, title

    if form:
        with options.text_output(output, mark=False) as out:
            if form == "html":
                index_card.write_card(whole.top(shown), chart, out)
            elif form == "toml":
                from blackjack.counting.exporting import system_text  # loads Numba

                out.write(system_text(whole, top))
            else:
                options.print_json(ranking_json(whole, top), out)
        return
    terminal = terminal_for(spoken)
    terminal.print(game_words(rules, planner), title(whole))
    if chart or card:
        terminal.print((index_card.card_on_chart if chart else index_card.card_page)(whole.top(shown)))
    else:
        terminal.print(ranking_page(whole, shown))
    if shown < len(whole.places):
        terminal.write(
            f"\n{left_out(whole, shown)}\n" * (chart or card) + "Add --all or --top N for another number."
        )


def _betting(system: System, ramp: str | None, plan: BetPlan | None) -> System:
    if ramp is None:
        return as_planned(system, plan)
    return system._replace(ramp=read_ramp(ramp) if ramp.strip() else ())


def _form(output: Path | None, **asked: bool) -> str | None:
    _only_one(**asked)
    form = next((name for name in asked if asked[name]), None)
    by_name = _FORMS.get(output.suffix.lower()) if output else None
    if output and not (form or by_name):
        raise Refused(
            "bad_file", "Export to a name that ends in .html, .toml or .json, or add one as an option."
        )
    if output and form and by_name and form != by_name:
        raise Refused("bad_file", f"--{form} does not fit a name that ends in {output.suffix}.")
    return form or by_name


def _only_one(**given: object) -> None:
    if len(named := [f"--{name}" for name, value in given.items() if value]) > 1:
        raise Refused("malformed", f"Give {named[0]} or {named[1]}, not both.")
