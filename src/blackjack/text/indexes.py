"""Indexes in words, for the list, the card and the chart."""

from collections.abc import Iterator
from typing import Final

from blackjack.counting.ramps import with_ramp
from blackjack.counting.ranking import Index, Insurance, Ranking
from blackjack.counting.systems import COUNTS, System
from blackjack.engine import Rules
from blackjack.engine.cards import RANKS
from blackjack.engine.money import CHIP
from blackjack.odds.chart.cells import Row
from blackjack.rulebook import words
from blackjack.text.money import about
from blackjack.text.wording import average, count_of, count_text, listing

ROUNDS: Final = 100  # that a worth is given for
SURRENDER_FIRST: Final = "Settle surrender first. The rest is for a hand that plays on."
_PAIRS: Final = "A pair that may be split has an index only where it is named."


def title(ranking: Ranking) -> str:
    return f"{ranking.system.name} indexes: {words.caption(ranking.rules)}"


def game_words(rules: Rules, planner: str | None) -> str:
    """`planner` is the player whose plan this game and these bets are."""
    return f"For {planner}'s plan. " * bool(planner) + words.brief(rules, casino_words=True) + "\n"


def hand_name(row: Row) -> str:
    return str(row).removeprefix("hard ")


def hands_of(play: Index) -> str:
    return " or ".join(map(hand_name, filter(None, (play.row, play.also))))


def pair_note(ranking: Ranking) -> list[str]:
    return [_PAIRS] if ranking.rules.max_splits else []


def worth_cents(ranking: Ranking, worth: float) -> int:
    return round(worth * ROUNDS * ranking.rules.min_bet * CHIP)


def worth_words(cents: int) -> str:
    """Always with its cents, so that a column lines up."""
    return f"{'-' if cents < 0 else '+' * bool(cents)}${average(cents)}"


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
    start = count_text(system.first_running(ranking.rules.decks))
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
        bet = about(wager.cents) + f" on {wager.spots} spots" * (wager.spots > 1)
        if (bet := bet if wager.spots else "sit out") != said:
            yield bet + f" from {count_text(count)}" * bool(said)
            said = bet


def bet_range(rules: Rules, system: System) -> str:
    if system.ramp is None:
        return "by the edge"
    wagers = [with_ramp(rules, system).wager(rules, count) for count in COUNTS]
    bets = sorted({wager.cents if wager.spots else 0 for wager in wagers})
    spots = max(wager.spots for wager in wagers)
    said = f"{about(bets[0])} to {about(bets[-1])}" if len(bets) > 1 else about(bets[0])
    return said + f" on up to {spots} spots" * (spots > 1)


def left_out(whole: Ranking, top: int) -> str:
    shown, rest = whole.places[:top], len(whole.places) - top
    return f"Those shown give {shown[-1].share:.0%} of the worth, and leave out {count_of(rest, 'play')}."
