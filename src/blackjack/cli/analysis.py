"""The commands that work out odds."""

import gc
import re
from typing import Annotated

import msgspec
from typer import Argument, Option

from blackjack.cli import options
from blackjack.cli.rulebook import Spoken, terminal_for
from blackjack.cli.waiting import while_waiting
from blackjack.counting.at_count import counted_hand, read_count
from blackjack.counting.loading import SYSTEMS, load_system
from blackjack.engine import Refused
from blackjack.engine.errors import quoted
from blackjack.engine.players import check_name
from blackjack.odds.describing import checked_shoe, described, split_hand, split_ranks
from blackjack.rulebook import words
from blackjack.training.kept_plans import needed_plan

Unseen = Annotated[
    str | None,
    Option(
        metavar="COUNTS", help="The cards not seen: ten counts, ace to ten, such as 4,4,4,4,4,4,4,4,4,16."
    ),
]


def _counts(typed: str | None) -> list[int] | None:
    if typed is None:
        return None
    if not all(re.fullmatch(r"\d{1,9}", word) for word in re.findall(r"[^\s,]+", typed)):
        raise Refused(
            "impossible", f"--unseen is ten whole numbers with commas between, not {quoted(typed)}."
        )
    return list(map(int, re.findall(r"\d+", typed)))


def hand(
    cards: Annotated[
        list[str], Argument(metavar="CARDS", help="Your cards, such as T,6, or their total: 16, soft 18.")
    ],
    upcard: Annotated[str, Option("--vs", metavar="RANK", help="The dealer's upcard.")],
    seen: Annotated[str | None, Option(metavar="RANKS", help="Other cards seen since the shuffle.")] = None,
    unseen: Unseen = None,
    hole: Annotated[str | None, Option(metavar="RANK", help="The hole card, if it is exposed.")] = None,
    draws: Annotated[str | None, Option(metavar="RANKS", help="The dealer's draws, under rotation.")] = None,
    stood: Annotated[bool, Option("--stood", help="The dealer has stood, under rotation.")] = False,
    splits: Annotated[int, Option(metavar="N", help="Splits made so far. Give the split card first.")] = 0,
    count: Annotated[
        str | None,
        Option("--count", metavar="N", help="The true count, or an unbalanced system's running count."),
    ] = None,
    system: Annotated[
        str | None,
        Option(metavar="NAME", help="Show this count's play. With --count it is hi-lo by default."),
    ] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="Take the system and rules from this player's plan.")
    ] = None,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    decks: options.Decks = None,
    spoken: Spoken = False,
    json: options.Json = False,
) -> None:
    """Give the exact value of each action for a hand."""
    plan = None if player is None else needed_plan(check_name(player))
    rules = options.chosen_rules(preset, rules_file, changes, plan.rules if plan else None, decks=decks)
    system = system or (plan.system if plan else None)
    if seen and unseen:
        raise Refused("impossible", "Give --seen or --unseen, not both.")
    if count is not None and (seen or unseen):
        raise Refused("impossible", "Give --count or the cards, not both. --system alone counts the cards.")
    if count is not None and count.strip().lower() in SYSTEMS:
        raise Refused(
            "malformed", f"Here --count is a number, such as +3. Name the count with --system {count}."
        )
    position = described(
        rules,
        split_hand(" ".join(cards)),
        upcard,
        unseen=_counts(unseen),
        seen=split_ranks(seen),
        hole=hole,
        draws=split_ranks(draws),
        stood=stood,
        splits=splits,
    )
    counted = None
    if system is not None or count is not None:
        counted = counted_hand(
            position, load_system(system or "hi-lo"), None if count is None else read_count(count)
        )
        position = counted.position

    with while_waiting():
        from blackjack.odds.decision import analyse

        analyse(position)  # which the page then finds done

    from blackjack.protocol.analysis import values_reply
    from blackjack.reports.counted_hand import counted_json, counted_page
    from blackjack.reports.odds import hand_page, hand_title

    if json:
        options.print_json(
            msgspec.to_builtins(values_reply(position)) | (counted_json(counted) if counted else {})
        )
    else:
        terminal_for(spoken).print(
            counted_page(counted) if counted else hand_page(position), hand_title(position, spoken)
        )


def chart(
    csv: Annotated[bool, Option("--csv", help="Write CSV.")] = False,
    html: Annotated[bool, Option("--html", help="Write a page to print.")] = False,
    output: options.Output = None,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    decks: options.Decks = None,
    spoken: Spoken = False,
    json: options.Json = False,
) -> None:
    """Show the strategy chart for a set of rules."""
    rules = options.chosen_rules(preset, rules_file, changes, decks=decks)
    if output and not (csv or html):
        csv, html = output.suffix.lower() == ".csv", output.suffix.lower() in (".html", ".htm")
        if not (csv or html):
            raise Refused("bad_file", "Export to a name that ends in .csv or .html, or add --csv or --html.")

    from blackjack.odds.chart import writing as chart_files
    from blackjack.odds.chart.stored import stored_chart

    with while_waiting():
        cells = stored_chart(rules).cells
    if csv or html:
        with options.text_output(output) as out:
            (chart_files.write_csv if csv else chart_files.write_html)(rules, cells, out)
    elif json:
        options.print_json(chart_files.as_json(rules, cells) | {"notes": chart_files.notes(rules)})
    else:
        from blackjack.reports.chart import chart_page

        terminal = terminal_for(spoken)
        terminal.print(words.brief(rules) + "\n", words.caption(rules))
        terminal.print(chart_page(rules, cells))


def edge(
    unseen: Unseen = None,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    decks: options.Decks = None,
    spoken: Spoken = False,
    json: options.Json = False,
) -> None:
    """Give the house edge on a fresh shoe, and what each rule costs or gives."""
    rules = options.chosen_rules(preset, rules_file, changes, decks=decks)
    shoe = None if unseen is None else checked_shoe(rules, _counts(unseen))
    # Little of what this makes is garbage, and looking for it is slow.
    gc.disable()

    from blackjack.odds.stored_edges import edges_for

    with while_waiting():
        edges = edges_for(rules, shoe)
    if json:
        from blackjack.protocol.messages import EdgeReply

        options.print_json(
            msgspec.to_builtins(EdgeReply(ev=edges.best, estimate=edges.estimate))
            | {
                "shoe": "given" if shoe else "fresh",
                "chart_ev": edges.chart,
                "effects": [each._asdict() for each in edges.effects],
            }
        )
    else:
        from blackjack.reports.edge import edge_page

        terminal_for(spoken).print(edge_page(rules, edges, fresh=not shoe), words.caption(rules))
