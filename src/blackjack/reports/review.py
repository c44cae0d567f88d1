"""A game's review, as pages."""

from collections.abc import Sequence
from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.engine.cards import HIDDEN
from blackjack.engine.money import CHIP
from blackjack.history.analysis.luck import GAMES
from blackjack.history.analysis.review import TIMED_OUT, PlayerReview
from blackjack.reports.layout import TONE_STYLE, grid, heading
from blackjack.reports.plots import Line, Plot
from blackjack.reports.review_bets import bet_notes, wrong_bets_page
from blackjack.strategies.judging import Standard
from blackjack.text.bet_coach import wager_words
from blackjack.text.glyphs import CardStyle, card_names
from blackjack.text.wording import average, count_of, count_text, listing, signed, tone_of

_LISTED: Final = 15


def mistakes_page(players: Sequence[PlayerReview], style: CardStyle) -> RenderableType:
    return Group(
        *(_mistakes(each, style) for each in players if each.wrong),
        *(wrong_bets_page(each) for each in players if each.wrong_bets),
    )


def decisions_page(players: Sequence[PlayerReview], style: CardStyle) -> RenderableType:
    return Group(*(_every_decision(each, style) for each in players if each.decisions or each.bets))


def _every_decision(player: PlayerReview, style: CardStyle) -> RenderableType:
    """In the order of the game, with the count where one was kept."""
    made = [
        (
            number,
            bet.count,
            "the bet",
            wager_words(bet.bet),
            wager_words(bet.planned),
            bet.right,
            bet.in_whole_cents().cost_cents,
        )
        for number, bet in player.bets
    ] + [
        (
            each.round,
            each.count,
            f"{card_names(each.hand, style)} against {_upcards(each.dealer, style)}",
            each.chose,
            each.standard,
            each.grade in ("right", TIMED_OUT),
            each.cost_cents,
        )
        for each in player.decisions
    ]
    counted = any(each[1] is not None for each in made)
    rows = [
        (
            f"{number:,}",
            *["" if count is None else count_text(count)] * counted,
            on,
            chose,
            *(("", "") if right else (better, average(cost))),
        )
        for number, count, on, chose, better, right, cost in sorted(made, key=lambda each: each[0])
    ]
    headers = ("Round", *["Count"] * counted, "On", "Chose", "Should be", "Cost")
    return Group(heading(f"{player.name}'s decisions"), grid(headers, rows, left=len(headers) - 1))


def _upcards(dealer: Sequence[str], style: CardStyle) -> str:
    return card_names((card for card in dealer if card != HIDDEN), style)


def _standard_words(standard: Standard) -> str:
    if standard.system:
        return f"the {standard.system.name} count"
    return "perfect play" if standard.name == "perfect" else "the chart"


def luck_words(luck_cents: int, chance: float) -> str:
    if chance > 0.35:
        return "That is ordinary luck."
    how = "well" if luck_cents > 0 else "badly"
    if chance < 4 / GAMES:
        return f"Fewer than 1 game in {GAMES // 4:,} goes this {how}."
    return f"1 game in {float(f'{1 / chance:.2g}'):,.0f} goes this {how}."


def _accuracy_words(player: PlayerReview) -> str:
    said, plays = f"Accuracy {player.accuracy or 0:.1%}", player.graded - len(player.bets)
    right = f"{plays - len(player.wrong):,} of"
    if not player.bets:
        return f"{said}: {right} {count_of(plays, 'decision')} right"
    bets = f"{len(player.bets) - len(player.wrong_bets):,} of {count_of(len(player.bets), 'bet')}"
    return f"{said}: {right} {count_of(plays, 'play')} and {bets} right"


def _mistake_words(player: PlayerReview) -> str:
    plays = sum(bool(each.decision.cost_cents) for each in player.wrong)
    bets = sum(each.win_cents < 0 for _, each in player.bets)
    kinds = ((plays, "wrong play"), (bets, "wrong bet")) if player.bets else ((plays, "mistake"),)
    if costly := [count_of(*kind) for kind in kinds if kind[0]]:
        return f"what {listing(costly)} gave away on average"
    return "none that lost money on average" if player.wrong_bets else "none that cost anything"


def figures_page(players: Sequence[PlayerReview]) -> RenderableType:
    """Where people played, the bots get no plot."""
    people = any(not each.is_bot for each in players)
    return Group(*(review_figures(each, plotted=not (people and each.is_bot)) for each in players))


def review_figures(player: PlayerReview, plotted: bool = True) -> RenderableType:
    title = Text.assemble((player.name, "bold yellow"), f", against {_standard_words(player.standard)}")
    if (chance := player.luck_chance()) is None:
        return Group(title, Text("No round was finished, so there is nothing to review.\n"))
    rounds, timed_out = (
        count_of(len(player.rounds), "round"),
        len(player.decisions) + len(player.bets) - player.graded,
    )
    if sat_out := sum(not each.bet.spots for _, each in player.bets):
        rounds += f" and {sat_out:,} sat out"
    (game, errors, luck), to_win = player.parts, round(player.to_win)
    bets = "the plan's bets" if player.wrong_bets else "these bets"
    gaining = [each.win_cents for _, each in player.bets if each.win_cents > 0]
    gained = round(sum(gaining))
    rows = [
        ("The game", game - to_win - gained, f"what {bets} come to on average, with no mistake"),
        *[("Last round", to_win, "what its moves came to on average; they are not graded")] * bool(to_win),
        *[("Off the plan", gained, f"what {count_of(len(gaining), 'bet')} added on average, risk aside")]
        * bool(gained),
        ("Mistakes", errors, _mistake_words(player)),
        ("Luck", luck, luck_words(luck, chance)),
        ("Net", player.net_cents, ""),
    ]
    table = grid(
        ("", "", ""),
        [(name, Text(signed(cents), TONE_STYLE[tone_of(cents)]), note) for name, cents, note in rows],
    )
    table.columns[2].justify = "left"
    played = len(player.rounds)
    curves = (("real", player.real, player.net_cents), ("expected", player.expected, game + errors))
    lines = [
        Line(name, xs, [y / CHIP for y in ys])
        for name, curve, last in curves
        for xs, ys in [curve.xy(played, last)]
    ]
    return Group(
        title,
        Text(
            f"{_accuracy_words(player)}, in {rounds}."
            if player.graded
            else f"No decisions were graded in {rounds}."
        ),
        *[Text(f"Timed out, and not graded: {count_of(timed_out, 'decision')}, counted in the game.")]
        * bool(timed_out),
        *bet_notes(player),
        table,
        *([Plot(f"{player.name}'s winnings by round", lines, height=10)] if plotted and played > 2 else []),
        Text(),
    )


def _mistakes(player: PlayerReview, style: CardStyle) -> RenderableType:
    counted = any(each.standard.system for each in player.wrong)
    rows = [
        (
            f"{each.round:,}",
            card_names(each.hand, style),
            _upcards(each.dealer, style),
            *[count_text(each.count) if each.count is not None else ""] * counted,
            each.chose,
            each.standard,
            each.grade,
            average(each.cost_cents),
        )
        for each, *_ in player.wrong[:_LISTED]
    ]
    more = [Text(f"And {len(player.wrong) - _LISTED:,} smaller ones: --all lists every decision.")]
    headers = ("Round", "Hand", "Dealer", *["Count"] * counted, "Chose", "Right", "Grade", "Cost")
    table = grid(headers, rows, left=len(headers) - 1)
    return Group(heading(f"{player.name}'s mistakes"), table, *more * (len(player.wrong) > _LISTED))
