"""The set-up, as questions."""

import re
from functools import partial
from typing import Final

from msgspec.structs import asdict, astuple, replace

from blackjack.engine import Match, Player, Refused, Rules
from blackjack.engine.errors import quoted
from blackjack.engine.money import format_money
from blackjack.engine.players import name_key
from blackjack.engine.rules import RuleValue, spell
from blackjack.flows import seating
from blackjack.flows.steps import AskSetup, Flow, Option, Question, ask, confirm, default
from blackjack.game import usual_money
from blackjack.rulebook import PRESETS, load_rules, words
from blackjack.rulebook.fitting import changes_to_fit
from blackjack.rulebook.loading import read_assignments, with_changes
from blackjack.settings import (
    Setup,
    check_seats,
    read_match,
    read_money,
    read_name,
    with_bots,
    with_player,
)
from blackjack.strategies.kinds import KINDS
from blackjack.strategies.loading import load_bot
from blackjack.text.lines import Say
from blackjack.text.wording import count_of, listing

_RULES: Final = Option("r", "rules", "Rules")
_MATCH: Final = Option("m", "match", "Match")
_BOTS: Final = Option("b", "bots", "Bots")
_WALLETS: Final = Option("w", "wallets", "Wallets")
_NO: Final = ("none", "nobody", "no", "n", "0")
_REGULARS_NAMED: Final = 12


def ask_setup(request: AskSetup) -> Flow[Setup]:
    """Reads the table out after each change, until an empty answer takes it."""
    setup, regulars = request.suggested, request.regulars
    if request.problem:
        yield Say(request.problem)
    if known := list(regulars.values())[:_REGULARS_NAMED]:
        yield Say(f"Regulars: {', '.join(seating.purse_words(each, setup.rules) for each in known)}.")
    while True:
        yield Say(_table_words(setup))
        if not setup.match and (note := seating.money_notes(_people(setup), regulars, setup.rules)):
            yield Say(note)
        options = (*[_RULES] * (not request.rules_are_chosen), _MATCH, _BOTS, *[_WALLETS] * (not setup.match))
        text = "Enter plays. Or say who is playing, with commas between the names."
        question = Question(text, options, default("", "Play"), entry="number")
        chosen = yield from ask(question, partial(_read_choice, question, setup, regulars))
        if chosen is None:
            return setup
        if isinstance(chosen, Setup):
            setup = chosen
        elif chosen is _RULES:
            setup = _with_rules(setup, regulars, (yield from _ask_rules(setup.rules)))
        else:
            setup = yield from {_MATCH: _ask_match, _BOTS: _ask_bots, _WALLETS: _ask_wallets}[chosen](setup)


def _read_choice(
    question: Question, setup: Setup, regulars: seating.Regulars, typed: str
) -> Option | Setup | None:
    if not typed:
        check_seats(len(setup.players))
        return None
    if option := question.option(typed):
        return option
    names = [typed] if name_key(typed) in regulars else re.split(r",|\s(?:and|&)\s", typed)
    seated = replace(setup, players=(), bots={})
    for name in () if typed.casefold() in _NO else filter(str.strip, names):
        name = seating.spelled(read_name(seated, name), regulars)
        seated = with_player(seated, name, format_money(seating.brings(name, regulars, setup.rules)))
    return with_bots(seated, setup.bots.values())


def _people(setup: Setup) -> list[str]:
    return [each.name for each in setup.players if each.name not in setup.bots]


def _table_words(setup: Setup) -> str:
    match, players = setup.match, [each.name for each in setup.players]
    if match:
        game = f"A match of {count_of(match.rounds, 'round')}, from {format_money(match.chips_cents)} each. "
    else:
        game, players = "", [f"{each.name} with {format_money(each.money_cents)}" for each in setup.players]
    return f"{game}{', '.join(words.headline(setup.rules))}; {listing(players) or 'nobody yet'}."


def _with_rules(setup: Setup, regulars: seating.Regulars, rules: Rules) -> Setup:
    """Money that was the usual number of bets stays so."""
    usual = usual_money(setup.rules)
    players = (Player(each.name, each.money_cents * (each.money_cents != usual)) for each in setup.players)
    match = read_match(rules, setup.match.rounds) if setup.match else None
    return seating.with_their_money(
        replace(setup, rules=rules, players=tuple(players), match=match), regulars
    )


def _ask_match(setup: Setup) -> Flow[Setup]:
    def read(typed: str) -> Match | None:
        if typed.casefold() in _NO:
            return None
        if not (typed.isdecimal() and len(typed) < 10):
            raise Refused("malformed", f"Give a number of rounds, or no, not {quoted(typed)}.")
        return read_match(setup.rules, int(typed))

    usual = setup.match or read_match(setup.rules, seating.USUAL_MATCH_ROUNDS)
    text = "A match of how many rounds? Say no to play for money."
    if match := (yield from ask(Question(text, default=default(str(usual.rounds)), entry="number"), read)):
        question = Question(
            "How many chips each?", default=default(format_money(usual.chips_cents)), entry="money"
        )
        match = yield from ask(question, partial(read_match, setup.rules, match.rounds))
    return replace(setup, match=match)


def _ask_bots(setup: Setup) -> Flow[Setup]:
    def read(typed: str) -> Setup:
        people = replace(
            setup, players=tuple(each for each in setup.players if each.name not in setup.bots), bots={}
        )
        seated = with_bots(people, () if typed.casefold() in _NO else typed.replace(",", " ").split())
        for name, kind in seated.bots.items():
            load_bot(name, kind)
        return seated

    text = f"Which bots? Name each: {listing(list(KINDS), 'or')}."
    return ask(Question(text, default=default("none"), entry="number"), read)


def _ask_wallets(setup: Setup) -> Flow[Setup]:
    players = list(setup.players)
    for place, (name, cents) in enumerate(map(astuple, setup.players)):
        question = Question(
            f"How much money does {name} bring?", default=default(format_money(cents)), entry="money"
        )
        players[place] = Player(name, (yield from ask(question, partial(read_money, setup.rules, name))))
    return replace(setup, players=tuple(players))


def _ask_rules(usual: Rules) -> Flow[Rules]:
    for number, preset in enumerate(PRESETS, start=1):
        yield Say(f"{number}. {preset}: {words.ABOUT[preset]}")
    numbered = {str(number): preset for number, preset in enumerate(PRESETS, start=1)}
    question = Question("Which rules?", default=default(title := words.title(usual)), entry="number")
    rules = yield from ask(
        question, lambda typed: usual if typed == title else load_rules(numbered.get(typed, typed))
    )
    for key, text in (("decks", "How many decks?"), ("min_bet", "The minimum bet?")):
        question = Question(text, default=default(spell(getattr(rules, key))), entry="number")
        rules = yield from ask(question, partial(_with_value, rules, key))
    if (yield from confirm("Change any other rule?", False)):
        rules = yield from _ask_more(rules)
    return rules


def _ask_more(rules: Rules) -> Flow[Rules]:
    for key, value in asdict(rules).items():
        options = ", ".join(written for _, written in words.choices(key))
        yield Say(f"{key} = {spell(value)}" + (f" (of {options})" if options else ""))
    question = Question("Type a change, such as surrender = never.", default=default("done"), entry="number")
    while change := (yield from ask(question, partial(_read_change, rules))):
        rules, others = change
        if others:
            yield Say(words.also_changed(others))
    return rules


def _with_value(rules: Rules, key: str, typed: str) -> Rules:
    return with_changes(rules, {key: typed})


def _read_change(rules: Rules, typed: str) -> tuple[Rules, dict[str, RuleValue]] | None:
    """The new rules, and what else had to change."""
    if typed.casefold() == "done":
        return None
    ((key, value),) = read_assignments([typed]).items()
    others = changes_to_fit(rules, key, value)
    return with_changes(rules, others | {key: value}), others
