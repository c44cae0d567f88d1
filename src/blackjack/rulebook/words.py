"""Rules in plain words."""

from collections.abc import Mapping
from functools import cache
from typing import Final

from blackjack.engine.rules import CHOICES, KEYS, Rules, RuleValue, spell
from blackjack.rulebook.loading import PRESETS, load_rules, nearest_preset

ABOUT: Final = {
    "classic": "The usual casino game, and the one to start with. It offers insurance more often than most.",
    "classic-literal": "The first rulebook to the letter: the dealer draws until he is past 17, and turns "
    "his hidden card over when he checks for blackjack.",
    "home": "The second rulebook to the letter: players and dealer take turns, a card at a time, so his "
    "draws give his hand away.",
    "home-casino": "The second rulebook in a casino's order: each player finishes before the dealer plays.",
    "strip": "A good Las Vegas Strip table: high limits, and rules that are kind to the player.",
    "downtown": "A downtown Las Vegas table: two decks, and a dealer who draws on some 17s.",
    "european": "The dealer takes his second card last, so his blackjack also takes any bets you added.",
    "single-deck": "The one-deck table that looks generous and is not: blackjack wins only 6 for 5 bet.",
    "vegas": "A typical Las Vegas table: six decks, and a dealer who draws on some 17s.",
    "macau": "A typical Macau table: you may give up a hand before the dealer takes his second card.",
}
CUSTOM: Final = "Custom rules"

LABELS: Final = {
    "decks": "Decks",
    "reshuffle_below": "Shuffle below",
    "min_bet": "Minimum bet",
    "max_bet": "Maximum bet",
    "blackjack_pays": "Blackjack pays",
    "dealer_stands_on": "Dealer",
    "hole_card": "Hole card",
    "insurance": "Insurance",
    "double_on": "Double",
    "double_after_split": "Double after split",
    "split_by": "Split",
    "max_splits": "Splits a round",
    "resplit_aces": "Split aces again",
    "hit_split_aces": "Hit split aces",
    "surrender": "Surrender",
    "turn_order": "Turn order",
    "blackjack_takes": "His blackjack takes",
    "charlie": "Charlie",
}

UNITS: Final = {
    "reshuffle_below": "of the shoe: 0.1 to 1 (1 is every round)",
    "min_bet": "chips",
    "max_bet": "chips, or none",
    "blackjack_takes": "where there is no hole card",
}

_PHRASES: Final[dict[str, dict[RuleValue, str]]] = {
    "dealer_stands_on": {
        "soft17": "stops at 17",
        "hard17": "stops at 17 (18 if an ace counts 11)",
        "18": "stops at 18",
    },
    "hole_card": {
        "peek": "checked under an ace or ten, kept hidden",
        "expose": "checked under an ace or ten, then shown",
        "none": "none: the dealer's second card comes last",
    },
    "insurance": {"ace": "under an ace", "ace-or-ten": "under an ace or a ten", "never": "not offered"},
    "double_on": {
        "any": "on any first two cards",
        "9-11": "on hard 9, 10 or 11",
        "10-11": "on hard 10 or 11",
        "never": "not allowed",
    },
    "split_by": {"value": "two cards of one value (K and 10 too)", "rank": "two cards of one rank"},
    "surrender": {
        "late": "as a first action, for half the bet",
        "early-ten": "before the dealer's second card, not against an ace",
        "early": "before the dealer's second card, against any card",
        "never": "not allowed",
    },
    "blackjack_takes": {"all": "doubles and splits too", "original": "the original bet only"},
    "turn_order": {
        "seat": "each player finishes, then the dealer",
        "rotation": "one action each, dealer too, in passes",
    },
}
_CASINO_DEALER: Final[dict[RuleValue, str]] = {
    "soft17": "stands on every 17 (S17)",
    "hard17": "hits soft 17 (H17)",
    "18": "hits every 17, stands on 18",
}
_SURRENDER: Final = {
    "late": "Give up a hand for half the bet",
    "early-ten": "Give up for half the bet, but not against an ace",
    "early": "Give up for half the bet, against any card",
    "never": "No giving up",
}
_CASINO_SURRENDER: Final = {
    "late": "Late surrender",
    "early-ten": "Early surrender, but not against an ace",
    "early": "Early surrender",
    "never": "No surrender",
}
_TABLE_SIZE: Final = ("decks", "min_bet", "max_bet")  # a preset keeps its name when these change


def phrase(key: str, value: RuleValue) -> str:
    """One rule's value in words, to follow its label."""
    if key in _PHRASES:
        return _PHRASES[key][value]
    if key == "reshuffle_below":
        return "every round" if value == 1 else f"{value:.0%} of the shoe"
    if key == "charlie":
        return f"{value} cards without busting win" if value else "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    return "no limit" if value is None else str(value)


def casino_phrase(key: str, value: RuleValue) -> str:
    """With the names that casinos use, for those who go through every rule."""
    return _CASINO_DEALER[value] if key == "dealer_stands_on" else phrase(key, value)


def choices(key: str) -> list[tuple[str, str]]:
    """The values that a rule can take, each in words and as it is written. Empty where it is a number."""
    return [(casino_phrase(key, value), spell(value)) for value in CHOICES.get(key, ())]


def describe(rules: Rules) -> list[tuple[str, str]]:
    """Every rule that can matter, as a label and a phrase."""
    keys = (key for key in KEYS if key != "blackjack_takes" or rules.hole_card == "none")
    rows = [(LABELS[key], casino_phrase(key, getattr(rules, key))) for key in keys]
    splits_first = rules.turn_order == "rotation" and bool(rules.max_splits)
    return rows + [("Splitting", "comes first: your first other action ends it")] * splits_first


def also_changed(changes: Mapping[str, RuleValue]) -> str:
    """About the changes that another rule's value needed."""
    told = "; ".join(f"{LABELS[key].lower()} is now: {phrase(key, value)}" for key, value in changes.items())
    return f"To go with that, {told}." if changes else ""


def preset_title(preset: str) -> str:
    return preset.replace("-", " ").capitalize()


@cache
def named_preset(rules: Rules) -> str | None:
    """The preset that these rules are, but for decks and limits. Rules do not say where they started from,
    so there is none for other changes, nor for one preset's play at what is clearly another's table."""
    preset, changed = nearest_preset(rules)
    if not changed:
        return preset
    keys = (*_TABLE_SIZE, "reshuffle_below")
    at_anothers = any(
        all(getattr(rules, key) == getattr(each, key) for key in keys) for each in map(load_rules, PRESETS)
    )
    return None if at_anothers or set(changed) - set(_TABLE_SIZE) else preset


def title(rules: Rules) -> str:
    return preset_title(preset) if (preset := named_preset(rules)) else CUSTOM


def about(rules: Rules) -> str:
    """What goes under the title."""
    if not (preset := named_preset(rules)):
        return "A mix of rules that is no preset's."
    changed = ", ".join(LABELS[key].lower() for key in nearest_preset(rules)[1])
    return ABOUT[preset] + f" Changed here: {changed}." * bool(changed)


def headline(rules: Rules) -> list[str]:
    """What a sign on the table says, the most telling first."""
    limits = f"min {rules.min_bet:,}"
    if rules.max_bet is not None:
        limits = f"bets {rules.min_bet:,} to {rules.max_bet:,}"
    decks = f"{rules.decks} deck{'s' * (rules.decks > 1)}"
    return [title(rules), *charlie_sign(rules), decks, limits, f"blackjack pays {rules.blackjack_pays}"]


def caption(rules: Rules) -> str:
    """The name, any Charlie and the decks, to head a report."""
    return ", ".join(headline(rules)[:-2])


def brief(rules: Rules, casino_words: bool = False) -> str:
    """The rules that matter most, in one paragraph."""
    double = f"Double {phrase('double_on', rules.double_on).replace('hard ', '')}"
    double += ", after a split too" if rules.double_after_split and rules.max_splits else ""
    takes = "first bets only" if spares_added_bets(rules) else "added bets too"
    sentences = [
        f"Blackjack pays {rules.blackjack_pays}",
        f"Dealer {_CASINO_DEALER[rules.dealer_stands_on]}" if casino_words else dealer_rule(rules),
        "No doubling" if rules.double_on == "never" else double,
        f"Split to {rules.max_splits + 1} hands" if rules.max_splits else "No splitting",
        (_CASINO_SURRENDER if casino_words else _SURRENDER)[rules.surrender],
        *[f"The dealer's blackjack comes last, and takes {takes}"] * (rules.hole_card == "none"),
        *[phrase("charlie", rules.charlie)] * bool(rules.charlie),
    ]
    return ". ".join(sentences) + "."


def spares_added_bets(rules: Rules) -> bool:
    """Whether "original bets only" is worth saying: a dealer who checks first never takes more."""
    return rules.hole_card == "none" and rules.blackjack_takes == "original"


def surrender_rule(rules: Rules) -> str:
    return _SURRENDER[rules.surrender]


def charlie_sign(rules: Rules) -> list[str]:
    return [f"{rules.charlie} cards win"] if rules.charlie else []


def dealer_rule(rules: Rules) -> str:
    return f"Dealer {phrase('dealer_stands_on', rules.dealer_stands_on)}"
