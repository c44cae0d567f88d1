"""Indexes in words, for the list, the card and the chart."""

from collections.abc import Iterator
from typing import Final

from blackjack.counting.ranking import Index, Insurance, Ranking
from blackjack.counting.systems import COUNTS
from blackjack.engine.cards import RANKS, full_shoe
from blackjack.engine.money import CHIP, format_money
from blackjack.odds.chart.cells import Row
from blackjack.rulebook import words
from blackjack.text.wording import count_of, count_text, listing

ROUNDS: Final = 100  # that a worth is given for
SURRENDER_FIRST: Final = "Settle surrender first. The rest is for a hand that plays on."


def title(ranking: Ranking) -> str:
    return f"{ranking.system.name} indexes: {words.caption(ranking.rules)}"


def hand_name(row: Row) -> str:
    return str(row).removeprefix("hard ")


def worth_cents(ranking: Ranking, worth: float) -> float:
    return worth * ROUNDS * ranking.rules.min_bet * CHIP


def actions(play: Index | Insurance) -> tuple[str, str]:
    """From the index up, and below it."""
    if isinstance(play, Insurance):
        return "insure", "decline"
    return play.at_or_above, play.below


def rule_words(play: Index, count: str = "") -> str:
    rule = f"{play.at_or_above} from {count or count_text(play.at)} up, and {play.below} below"
    return rule + f", where you cannot {play.only_without}" * bool(play.only_without)


def count_words(ranking: Ranking) -> str:
    system = ranking.system
    if system.balanced:
        return "Indexes are true counts, rounded down."
    start = count_text(system.running(full_shoe(ranking.rules.decks)))
    return f"Indexes are running counts, starting from {start}."


def tag_words(ranking: Ranking) -> str:
    by_tag: dict[float, list[str]] = {}
    for rank, tag in zip(RANKS, ranking.system.tags, strict=False):
        by_tag.setdefault(tag, []).append(rank.replace("T", "10"))
    groups = (f"{count_text(tag)} for {' '.join(by_tag[tag])}" for tag in sorted(by_tag, reverse=True) if tag)
    return f"Count {'; '.join(groups)}."


def bet_words(ranking: Ranking) -> str:
    first, *others = _bets(ranking)
    return f"Bets: {first}, then {listing(others)}." if others else f"Bets: {first} at every count."


def _bets(ranking: Ranking) -> Iterator[str]:
    """A step that changes nothing is left out."""
    said = ""
    for count in COUNTS:
        wager = ranking.system.wager(ranking.rules, count)
        bet = format_money(wager.cents) + f" on {wager.spots} spots" * (wager.spots > 1)
        if (bet := bet if wager.spots else "none") != said:
            yield bet + f" from {count_text(count)}" * bool(said)
            said = bet


def left_out(whole: Ranking, top: int) -> str:
    shown, rest = whole.places[:top], len(whole.places) - top
    return f"Those shown give {shown[-1].share:.0%} of the worth, and leave out {count_of(rest, 'play')}."
