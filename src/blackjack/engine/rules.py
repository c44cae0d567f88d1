"""The rule keys, the values that each takes, and how they are read from what people write."""

import re
from collections.abc import Mapping
from typing import Any, Final, Literal, get_args

from msgspec import Struct

from blackjack.engine.errors import Refused, as_text, quoted, suggestion
from blackjack.engine.money import CHIP, MAX_MONEY, parse_money

BlackjackPays = Literal["3:2", "6:5", "1:1", "2:1"]
DealerStandsOn = Literal["soft17", "hard17", "18"]
HoleCard = Literal["peek", "expose", "none"]
Insurance = Literal["ace", "ace-or-ten", "never"]
DoubleOn = Literal["any", "9-11", "10-11", "never"]
SplitBy = Literal["value", "rank"]
Surrender = Literal["late", "early-ten", "early", "never"]
BlackjackTakes = Literal["all", "original"]
TurnOrder = Literal["seat", "rotation"]

RuleValue = bool | int | float | str | None


class Rules(Struct, frozen=True, kw_only=True, cache_hash=True, forbid_unknown_fields=True):
    """A table's house rules. `min_bet` and `max_bet` are in whole chips, not cents."""

    decks: int
    reshuffle_below: float
    min_bet: int
    max_bet: int | None
    blackjack_pays: BlackjackPays
    dealer_stands_on: DealerStandsOn
    hole_card: HoleCard
    insurance: Insurance
    double_on: DoubleOn
    double_after_split: bool
    split_by: SplitBy
    max_splits: int
    resplit_aces: bool
    hit_split_aces: bool
    surrender: Surrender
    turn_order: TurnOrder
    # A key that is added needs a default: what the game did without it, and so what stored data means.
    blackjack_takes: BlackjackTakes = "all"
    charlie: int | None = None

    def __post_init__(self) -> None:
        for key in KEYS:
            value = getattr(self, key)
            if (right := read_value(key, value)) != value:
                raise _bad(f"Write {key} as {right!r}, not {value!r}.")
        if self.max_bet is not None and self.max_bet < self.min_bet:
            raise _bad(f"max_bet ({self.max_bet:,}) is under min_bet ({self.min_bet:,}).")
        if self.hole_card == "none" and self.surrender == "late":
            raise _bad(
                'hole_card = "none" cannot go with surrender = "late": late surrender follows the '
                'check of the hole card. Set surrender to "early-ten", "early" or "never".'
            )
        if self.hole_card != "none" and self.surrender.startswith("early"):
            raise _bad(
                f'surrender = "{self.surrender}" cannot go with a hole card: the dealer checks it before '
                'anyone acts. Set hole_card to "none", or surrender to "late".'
            )
        if self.hole_card == "none" and self.turn_order == "rotation":
            raise _bad(
                'hole_card = "none" cannot go with turn_order = "rotation": the dealer needs a whole hand '
                'to take turns. Set turn_order to "seat".'
            )


KEYS: Final = Rules.__struct_fields__

CHOICES: Final[Mapping[str, tuple[RuleValue, ...]]] = {
    "decks": tuple(range(1, 9)),
    "blackjack_pays": get_args(BlackjackPays),
    "dealer_stands_on": get_args(DealerStandsOn),
    "hole_card": get_args(HoleCard),
    "insurance": get_args(Insurance),
    "double_on": get_args(DoubleOn),
    "double_after_split": (True, False),
    "split_by": get_args(SplitBy),
    "max_splits": tuple(range(8)),
    "resplit_aces": (True, False),
    "hit_split_aces": (True, False),
    "surrender": get_args(Surrender),
    "turn_order": get_args(TurnOrder),
    "blackjack_takes": get_args(BlackjackTakes),
    "charlie": (None, 5, 6, 7),
}

_SYNONYMS: Final = {
    "s17": "soft17",
    "h17": "hard17",
    "yes": "true",
    "no": "false",
    "ls": "late",
    "es": "early",
    "es10": "early-ten",
    "obo": "original",
    "enhc": "none",
}
# What players call some rules. The nearest spelling would lead them to another rule altogether.
_OTHER_NAMES: Final = {
    r".*(soft_?17|[hs]17)": 'Write dealer_stands_on = "hard17" if he hits soft 17, or "soft17" if he stands.',
    r".*pen(etration)?|cut.*": "Write reshuffle_below, the share that is left: 0.25 where 75% is dealt.",
    r"n?das": "Write double_after_split = true, or false.",
    r"n?rsa": "Write resplit_aces = true, or false.",
    r"n?hsa": "Write hit_split_aces = true, or false.",
    r"[le]s|(late|early)_surrender": 'Write surrender = "late", "early-ten", "early" or "never".',
    r"enhc|.*peeks?|no_hole_card": 'Write hole_card = "peek", "expose" or "none".',
    r"obo|original_bets.*": 'Write blackjack_takes = "original", or "all".',
    r".*charl.*|.*card_trick": "Write charlie = 5, 6 or 7: the cards that win at once.",
    r"csm|continuous.*": "Write reshuffle_below = 1 to shuffle before every round.",
    r"(max_)?(split_)?hands": "Write max_splits, which is one less than the hands: 3 for four hands.",
}


def spell(value: object) -> str:
    """A value as it is written in `--set`: lower case, and `none` for no limit."""
    return as_text(value).strip().lower()


_SPELLED: Final = {key: {spell(each): each for each in choices} for key, choices in CHOICES.items()}


def read_key(typed: str) -> str:
    key = spell(typed).replace("-", "_").replace(" ", "_")
    if key not in KEYS:
        meant = next((advice for names, advice in _OTHER_NAMES.items() if re.fullmatch(names, key)), None)
        raise _bad(f"There is no rule called {quoted(typed)}. {meant or suggestion(key, KEYS)}")
    return key


def read_value(key: str, value: object) -> RuleValue:
    """The value of one rule, from text or from a TOML or JSON value."""
    if not isinstance(value, RuleValue):
        kind = "table" if isinstance(value, Mapping) else type(value).__name__
        raise _bad(f"{key} takes a single value, not a {kind}.")
    if isinstance(value, int) and value.bit_length() > 64:  # which may be too long even to print
        raise _bad(f"{key} cannot be so large a number.")
    if value is None and key == "hole_card":
        raise _bad(f'{key} cannot be null. For a game without a hole card, write "none".')
    text = spell(value)
    if key == "reshuffle_below":
        if not re.fullmatch(r"\d*\.?\d+", text) or not 0.1 <= float(text) <= 1:
            raise _bad(f"{key} is a share of the shoe from 0.1 to 1, such as 0.25, not {quoted(value)}.")
        return float(text)
    if key not in CHOICES:
        return None if key == "max_bet" and text in ("none", "null") else _read_chips(key, text)
    choices = _SPELLED[key]
    word = text.replace(" ", "").replace("_", "-").removesuffix(".0")
    word = "none" if word == "null" and None in CHOICES[key] else _SYNONYMS.get(word, word)
    if word in choices:
        return choices[word]
    if key in ("decks", "max_splits"):
        raise _bad(f"{key} is a whole number from {min(choices)} to {max(choices)}, not {quoted(value)}.")
    raise _bad(f"{key} cannot be {quoted(value)}. {suggestion(text, choices)}")


def read_settings(settings: Mapping[str, object]) -> dict[str, Any]:
    """Some rules with their keys and values put right, each checked alone."""
    read: dict[str, Any] = {}
    for typed, value in settings.items():
        key = read_key(typed)
        if key in read:
            raise _bad(f"{key} is given twice.")
        read[key] = read_value(key, value)
    return read


def _read_chips(key: str, text: str) -> int:
    wanted = f"{key} is a whole number of chips from 1 to {MAX_MONEY // CHIP:,}"
    wanted += ", or none" if key == "max_bet" else ""
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", text):
        raise _bad(
            f"{wanted}. The point in {quoted(text)} may mark thousands or decimals: write only digits."
        )
    try:
        chips, cents = divmod(parse_money(text), CHIP)
    except Refused as refusal:
        raise _bad(f"{wanted}. {refusal}") from None
    if cents or not chips:
        raise _bad(f"{wanted}, not {quoted(text)}.")
    return chips


def _bad(message: str) -> Refused:
    return Refused("bad_rules", message)
