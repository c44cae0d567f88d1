"""The bets of a game, in its review."""

from typing import Final

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.history.analysis.review import PlayerReview
from blackjack.reports.layout import grid, heading
from blackjack.text.bet_coach import wager_words
from blackjack.text.wording import average, count_of, count_text, signed

_LISTED: Final = 15


def bet_notes(player: PlayerReview) -> list[Text]:
    if wrong := [each.in_whole_cents() for _, each in player.wrong_bets if each.cost_cents]:
        cost, risk = sum(each.cost_cents for each in wrong), sum(each.risk_cents for each in wrong)
        winnings = f"{'plus' if cost >= risk else 'less'} {average(abs(cost - risk))}"
        won = "lost" if cost >= risk else "gained"
        parts = f": {average(risk)} for added risk, {winnings} {won} on average" * (risk >= 0.5)
        return [Text(f"{count_of(len(wrong), 'bet')} off the plan cost {average(cost)}{parts}.")]
    if player.bets or player.is_bot or not player.standard.system:
        return []
    said = "Bets are graded only against a plan for this table: see `blackjack plan --player`."
    if player.bad_raises:
        raises = count_of(len(player.bad_raises), "bet")
        lost = average(sum(player.bad_raises))
        said = f"{raises} above the minimum, while the house had the edge, cost {lost} on average. {said}"
    return [Text(said)]


def wrong_bets_page(player: PlayerReview) -> RenderableType:
    wrong = [(number, each.in_whole_cents()) for number, each in player.wrong_bets]
    rows = [
        (
            f"{number:,}",
            count_text(each.count),
            wager_words(each.bet),
            wager_words(each.planned),
            signed(each.win_cents),
            average(each.risk_cents),
            average(each.cost_cents),
        )
        for number, each in wrong[:_LISTED]
    ]
    more = [Text(f"And {len(wrong) - _LISTED:,} smaller ones: --all lists every bet.")] * (
        len(wrong) > _LISTED
    )
    table = grid(("Round", "Count", "Bet", "Plan", "Winnings", "Risk", "Cost"), rows, left=4)
    return Group(heading(f"{player.name}'s bets off the plan"), table, *more)
