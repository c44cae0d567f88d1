"""The set-up, as questions."""

from functools import partial
from typing import Final

from msgspec.structs import asdict, replace

from blackjack.engine import Match, Refused, Rules
from blackjack.engine.errors import quoted
from blackjack.engine.money import format_money
from blackjack.engine.players import MAX_SEATS, name_key
from blackjack.engine.rules import RuleValue, spell
from blackjack.flows import seating
from blackjack.flows.steps import AskSetup, Flow, Option, Question, ask, confirm, default
from blackjack.game import usual_money
from blackjack.rulebook import PRESETS, load_rules, words
from blackjack.rulebook.fitting import changes_to_fit
from blackjack.rulebook.loading import read_assignments, with_changes
from blackjack.settings import Setup, check_seats, newcomer, read_match, read_name, with_bots, with_player
from blackjack.strategies.kinds import KINDS
from blackjack.strategies.loading import load_bot
from blackjack.text.lines import Say
from blackjack.text.wording import count_of, listing

_CHANGE: Final = Option("c", "change", "Change the table")
_REGULARS_NAMED: Final = 12


def ask_setup(request: AskSetup) -> Flow[Setup]:
    """One question takes the suggested table, with the same people or others. The rest are on request."""
    suggested, rules = request.suggested, request.suggested.rules
    if request.problem:
        yield Say(request.problem)
    yield Say(_table_words(suggested))
    if known := list(request.regulars.values())[:_REGULARS_NAMED]:
        yield Say(f"Regulars: {', '.join(seating.purse_words(each, rules) for each in known)}.")
    people = ", ".join(_people(suggested)) or "nobody"
    text = "Who is playing? Give names, with commas between."
    question = Question(text, (_CHANGE,), default(people), entry="number")

    def read(typed: str) -> Setup | None:
        if typed == _CHANGE.word:
            return None
        return suggested if typed == people else _with_people(request, typed)

    setup = (yield from ask(question, read)) or (yield from _ask_everything(request))
    if not setup.match and (staked := seating.stake_words(_people(setup), request.regulars, setup.rules)):
        yield Say(staked)
    return setup


def _people(setup: Setup) -> list[str]:
    return [each.name for each in setup.players if each.name not in setup.bots]


def _table_words(setup: Setup) -> str:
    match, players = setup.match, [each.name for each in setup.players]
    if match:
        game = f"A match of {count_of(match.rounds, 'round')}, from {format_money(match.chips_cents)} each. "
    else:
        game, players = "", [f"{each.name} with {format_money(each.money_cents)}" for each in setup.players]
    return f"{game}{', '.join(words.headline(setup.rules))}; {listing(players)}."


def _with_people(request: AskSetup, typed: str) -> Setup:
    suggested = request.suggested
    setup = replace(suggested, players=(), bots={})
    for name in filter(str.strip, typed.split(",")):
        name = _usual_spelling(request, read_name(setup, name))
        setup = with_player(setup, name, format_money(seating.brings(name, request.regulars, setup.rules)))
    setup = with_bots(setup, suggested.bots.values())
    check_seats(len(setup.players))
    return setup


def _usual_spelling(request: AskSetup, name: str) -> str:
    return regular.name if (regular := request.regulars.get(name_key(name))) else name


def _ask_everything(request: AskSetup) -> Flow[Setup]:
    suggested = request.suggested
    rules = suggested.rules if request.rules_are_chosen else (yield from _ask_rules(suggested.rules))
    setup, known = Setup(rules, (), match=(yield from _ask_match(rules, suggested.match))), _people(suggested)
    question = Question("How many people play?", default=default(str(len(known) or 1)), entry="number")
    for place in range((yield from ask(question, _read_count))):
        setup = yield from _ask_player(request, setup, (known[place:] or [newcomer(rules, place).name])[0])
    if len(setup.players) == MAX_SEATS:
        return setup
    text = f"Any bots? Name each: {listing(list(KINDS), 'or')}."
    usual = "chart" if not setup.players else "rival" if setup.match and len(setup.players) == 1 else "none"
    return (
        yield from ask(Question(text, default=default(usual), entry="number"), partial(_with_bots, setup))
    )


def _ask_match(rules: Rules, usual: Match | None) -> Flow[Match | None]:
    def read(typed: str) -> Match | None:
        if typed.casefold() in ("none", "no", "n", "0"):
            return None
        if not (typed.isdecimal() and len(typed) < 10):
            raise Refused("malformed", f"Give a number of rounds, or no, not {quoted(typed)}.")
        return read_match(rules, int(typed))

    text = "A match, from equal chips? Give its number of rounds."
    if not (
        match := (
            yield from ask(
                Question(text, default=default(str(usual.rounds) if usual else "no"), entry="number"), read
            )
        )
    ):
        return None
    question = Question(
        "How many chips each?", default=default(format_money(usual_money(rules))), entry="money"
    )
    return (yield from ask(question, partial(read_match, rules, match.rounds)))


def _with_bots(setup: Setup, typed: str) -> Setup:
    setup = with_bots(
        setup, () if typed.casefold() in ("none", "no", "n") else typed.replace(",", " ").split()
    )
    check_seats(len(setup.players))
    for name, kind in setup.bots.items():
        load_bot(name, kind)
    return setup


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


def _read_count(typed: str) -> int:
    if not (typed.isdecimal() and 0 <= int(typed) <= MAX_SEATS):
        raise Refused(
            "bad_seat",
            f"A table has 1 to {MAX_SEATS} players, or 0 people to watch bots, not {quoted(typed)}.",
        )
    return int(typed)


def _ask_player(request: AskSetup, setup: Setup, usual_name: str) -> Flow[Setup]:
    question = Question(f"Player {len(setup.players) + 1}'s name?", default=default(usual_name), entry="text")
    name = _usual_spelling(request, (yield from ask(question, partial(read_name, setup))))
    money = format_money(seating.brings(name, request.regulars, setup.rules))
    if setup.match:
        return with_player(setup, name, money)
    question = Question(f"How much money does {name} bring?", default=default(money), entry="money")
    return (yield from ask(question, partial(with_player, setup, name)))
