"""A position or a shoe from a user's description of it, which may be one that no deal could give."""

import re
from collections.abc import Sequence
from itertools import combinations

from blackjack.engine import Refused, Rules, laws
from blackjack.engine.cards import RANK_VALUE, RANKS, SUITS, TEN, full_shoe
from blackjack.engine.errors import quoted
from blackjack.odds.assumptions import check_laws
from blackjack.odds.position import SHOWN, Counts, Position, dealer_after, without


def described(
    rules: Rules,
    hand: Sequence[str],
    up: str,
    *,
    unseen: Sequence[int] | None = None,
    seen: Sequence[str] = (),
    hole: str | None = None,
    draws: Sequence[str] = (),
    stood: bool = False,
    splits: int = 0,
) -> Position:
    """A position from ranks, such as ["T", "6"] against "T". One that cannot arise is refused."""
    check_laws(rules)
    ranks, upcard, drawn = list(map(read_rank, hand)), read_rank(up), list(map(read_rank, draws))
    exposed = [] if hole is None else [read_rank(hole)]
    counts = _unseen(rules, [*ranks, upcard, *exposed, *drawn, *map(read_rank, seen)], unseen)
    values = tuple(RANK_VALUE[rank] for rank in ranks)
    total, _ = laws.hand_total(values)
    if len(values) < 2:
        raise _impossible("A hand has at least two cards.")
    if laws.is_bust(total):
        raise _impossible(f"That hand is bust, with {total}.")
    for cards in range(min(len(values), 3), len(values) + 1):
        if earned := laws.own_result(rules, total, cards, splits):
            name = f"Charlie at {cards} cards" if earned == "charlie" else earned
            raise _impossible(f"That hand is a {name}, so there is nothing to decide.")
    if not 0 <= splits <= rules.max_splits:
        raise _impossible(f"These rules allow 0 to {rules.max_splits} splits.")
    if exposed and not laws.exposes_hole_card(rules, RANK_VALUE[upcard]):
        raise _impossible('The hole card is shown only with hole_card = "expose", under an ace or a ten.')
    if (drawn or stood) and rules.turn_order != "rotation":
        raise _impossible('The dealer takes turns during play only with turn_order = "rotation".')
    hole_value = RANK_VALUE[exposed[0]] if exposed else None
    dealer, face_up = dealer_after(
        rules, RANK_VALUE[upcard], hole_value, tuple(RANK_VALUE[rank] for rank in drawn), stood
    )
    if dealer.holes == SHOWN and laws.is_blackjack(dealer.total, len(face_up)):
        raise _impossible("The dealer has blackjack, so the round is over.")
    if not any(not value or counts[value - 1] for value in dealer.possible()):
        raise _impossible("No hole card among the unseen cards fits what the dealer has done.")
    situation = laws.situation_of(rules, ranks, face_up[0], splits, True, bool(drawn or stood))
    return Position(rules, values, dealer, face_up, counts, laws.legal_actions(rules, situation), splits)


def split_ranks(typed: str | None) -> list[str]:
    """From "T,6", "10 6", "A7" or "TS 6D". Anything else is left whole, to be named as wrong."""
    cards = []
    for word in re.findall(r"[^\s,;]+", typed or ""):
        found = re.findall(r"(?:10|[2-9ATJQK])[SHDC]?", word, re.IGNORECASE)
        cards += found if "".join(found) == word else [word]
    return cards


def split_hand(typed: str) -> list[str]:
    """As `split_ranks`, or else two cards that make a total such as "16" or "soft 18", and are no pair."""
    found = re.fullmatch(r"\s*(hard|soft|h|s|)\s*([5-9]|1\d|20)\s*", typed, re.IGNORECASE)
    if not found:
        return split_ranks(typed)
    wanted = int(found[2]), found[1].lower().startswith("s")
    for hand in combinations(reversed(RANKS[:TEN]), 2):
        if laws.hand_total(RANK_VALUE[rank] for rank in hand) == wanted:
            return list(hand)
    raise _impossible(f"No two unlike cards make {quoted(typed.strip())}. Give the cards themselves.")


def read_rank(text: str) -> str:
    """A rank as people write it. A suit after it makes no difference."""
    rank = text.strip().upper().replace("10", "T")
    if not rank or rank[0] not in RANKS or rank[1:] not in ("", *SUITS):
        raise Refused("bad_card", f"{quoted(text)} is not a rank. The ranks are A, 2 to 10, T, J, Q and K.")
    return rank[0]


def checked_shoe(rules: Rules, unseen: Sequence[int] | None) -> Counts:
    """The cards that a round is to be dealt from."""
    counts = _unseen(rules, [], unseen)
    if sum(counts) < 4:
        raise _impossible("A round takes at least four cards.")
    return counts


def _unseen(rules: Rules, shown: list[str], unseen: Sequence[int] | None) -> Counts:
    decks = f"{rules.decks} deck{'s' * (rules.decks > 1)}"
    for rank in "JQK":  # T may stand for any ten-value card
        if shown.count(rank) > len(SUITS) * rules.decks:
            raise _impossible(f"{decks} cannot give {shown.count(rank)} cards of rank {rank}.")
    left = without(full_shoe(rules.decks), (RANK_VALUE[rank] for rank in shown))
    if unseen is not None and (len(unseen) != TEN or min(unseen) < 0 or not any(unseen)):
        raise _impossible("unseen is ten counts, ace to ten-value, none negative and not all 0.")
    counts = left if unseen is None else tuple(unseen)
    for rank, whole, most, count in zip(RANKS, full_shoe(rules.decks), left, counts, strict=False):
        if (excess := max(count, 0) - most) > 0:
            raise _impossible(f"{decks} cannot give {quoted(whole + excess)[1:-1]} cards of rank {rank}.")
    return counts


def _impossible(message: str) -> Refused:
    return Refused("impossible", message)
