"""Rules of thumb in words."""

from typing import Final

from blackjack.engine import Rules, laws
from blackjack.engine.cards import RANKS
from blackjack.odds.chart.cells import ROWS, columns
from blackjack.text.glyphs import rank_plural
from blackjack.text.wording import average, listing
from blackjack.training.rules_of_thumb import HANDS, Thumb, in_cents, lines_of_columns

_UPCARDS: Final = {"T": "10", "A": "ace"}
_DEALERS_TOTALS: Final = {"H": "hard", "S": "soft"}


def thumb_words(rules: Rules, thumb: Thumb) -> str:
    """Such as "double hard 10 or 11 against 2 to 9"."""
    play = f"{thumb.action}{' on' * (thumb.action == 'stand')} {_hands(thumb)}"
    play += f" with {thumb.cards} cards" * bool(thumb.cards)
    if len(thumb.against) == len(columns(rules)):
        return f"always {play}"
    runs = ([label for label in line if label in thumb.against] for line in lines_of_columns(rules))
    return f"{play} against {listing([_dealers(run) for run in runs if run], 'or')}"


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def dealers_way(rules: Rules) -> str:
    """Such as "hit 16 or less, and stand on 17 or more"."""
    hard, soft = (
        next(total for total in range(laws.BEST_TOTAL + 1) if not laws.dealer_draws(rules, total, is_soft))
        for is_soft in (False, True)
    )
    also = f" and soft {hard}" * (soft > hard)
    return f"hit {hard - 1} or less{also}, and stand on {'the rest' if also else f'{hard} or more'}"


def money_for(rules: Rules, bets_a_round: float) -> str:
    return average(in_cents(rules, bets_a_round))


def outcome_words(rules: Rules, edge: float) -> str:
    return f"{'win' if edge > 0 else 'lose'} {money_for(rules, edge)}"


def over_hands(rules: Rules) -> str:
    return f"per {HANDS} hands at a bet of {rules.min_bet:,}"


def _hands(thumb: Thumb) -> str:
    if thumb.kind == "pairs":
        return listing([rank_plural(RANKS[number - 1]) for number in thumb.numbers])
    lowest, *_, highest = (row.number for row in ROWS if row.kind == thumb.kind)
    first, last = thumb.numbers[0], thumb.numbers[-1]
    if first < last == highest and (first > lowest or thumb.action == "stand"):
        return f"{thumb.kind} {first} or more"
    if first == lowest < last < highest:
        return f"{thumb.kind} {last} or less"
    return f"{thumb.kind} {_span(list(map(str, thumb.numbers)))}"


def _dealers(run: list[str]) -> str:
    if kind := _DEALERS_TOTALS.get(run[0][0]):
        return f"{kind} {_span([label[1:] for label in run])}"
    return "an " * (run == ["A"]) + _span([_UPCARDS.get(label, label) for label in run])


def _span(names: list[str]) -> str:
    return f"{names[0]} to {names[-1]}" if len(names) > 2 else " or ".join(names)
