"""The command that shows the rules, and explains the game's words."""

from typing import Annotated

from typer import Argument, Option

from blackjack.cli import options
from blackjack.engine import Refused
from blackjack.engine.errors import quoted
from blackjack.plain.terminal import Terminal
from blackjack.rulebook import PRESETS, words
from blackjack.rulebook.loading import read_preset, rules_text
from blackjack.rulebook.originals import rulebook_of

Spoken = Annotated[bool, Option("--words", help="Write sentences, not tables, for screen readers.")]


def terminal_for(spoken: bool) -> Terminal:
    return Terminal("words" if spoken else "symbols")


def rules(
    term: Annotated[
        list[str] | None, Argument(metavar="[WORD]", help="A word to explain, such as push.")
    ] = None,
    terms: Annotated[bool, Option("--terms", help="Explain every word that the game uses.")] = False,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    toml: Annotated[bool, Option("--toml", help="Write a rules file, to copy and change.")] = False,
    spoken: Spoken = False,
    json: options.Json = False,
) -> None:
    """List the presets, put one rule set in plain words, or explain a word."""
    from blackjack.reports.layout import glossary
    from blackjack.reports.rules import rulebooks_page, rules_page

    chosen = options.chosen_rules(preset, rules_file, changes)
    terminal = terminal_for(spoken)
    if term or terms:
        if toml or json:
            raise Refused("malformed", "--toml and --json write a rule set, and cannot explain a word.")
        _explain(terminal, " ".join(term or ()))
    elif json:
        options.print_json(chosen)
    elif toml:
        print(rules_text(chosen), end="")
    elif preset or rules_file or changes:
        terminal.print(rules_page(chosen), words.title(chosen))
        if preset and (book := rulebook_of(read_preset(preset))):
            terminal.print(rulebooks_page([book]))
    else:
        terminal.print(glossary((name, words.ABOUT[name]) for name in PRESETS), "Presets")
        terminal.print(rulebooks_page())
        terminal.write("\nSee one preset in full with: blackjack rules --preset NAME")
        terminal.write("Look a word up with: blackjack rules WORD")


def _explain(terminal: Terminal, typed: str) -> None:
    from blackjack.reports.terms import terms_page
    from blackjack.text.terms import look_up

    if (name := typed.lower()) in PRESETS:
        raise Refused("malformed", f"That is a preset. See it with: blackjack rules --preset {name}")
    found = look_up(typed)
    if typed and not found:
        raise Refused("malformed", f"{quoted(typed)} is not a word of the game. --terms lists them all.")
    terminal.print(terms_page([found] if found else None))
