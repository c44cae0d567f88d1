import pytest
from support import blackjack

from blackjack.counting.loading import SYSTEMS
from blackjack.strategies.kinds import KINDS
from blackjack.text.terms import TERMS, look_up, terms_in
from blackjack.text.wording import RESULT_WORD


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann SPLITS, hitting and doubling; Bo stood.", ["Hit", "Stand", "Double", "Split"]),
        ("True\n   count +2, and the Standings", ["Standings", "True count"]),
        ("An ace counts 11. White shoes", ["Ace", "Shoe"]),
        ("B L A C K J A C K   P A Y S   3   T O   2", ["Blackjack", "3:2"]),
        ("pays 6:5. (H17), N0 ± 3", ["3:2", "H17", "Interval", "N0"]),
        ("Dealer (bot) sits out", ["Sit out", "Dealer bot"]),
        ("", []),
    ],
)
def test_the_terms_of_a_screen(text, names):
    assert [term.name for term in terms_in(text)] == names


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  PUSHED ", "Push"),
        ("what is a hole-card?", "Hole card"),
        ("does soft 17 mean", "Soft"),
        ("insurence", "Insurance"),
        ("indices", "Index"),
        ("hi lo", "Hi-Lo"),
        ("weather", None),
        ("", None),
    ],
)
def test_looking_up_forgives(typed, name):
    assert getattr(look_up(typed), "name", None) == name


def test_no_word_belongs_to_two_terms():
    assert [word for term in TERMS for word in (term.name, *term.also) if look_up(word) != term] == []


def test_every_result_bot_and_counting_system_is_explained():
    names = [*RESULT_WORD.keys() - {"win", "lose"}, *SYSTEMS]
    assert [name for name in names if not terms_in(name)] == []
    assert [kind for kind in KINDS if not look_up(f"{kind} bot").name.lower().startswith(kind)] == []


def test_the_command_explains_a_word_or_all_of_them():
    assert blackjack("rules", "true", "count", "--words").stdout.startswith("True count: The running count")
    everything = blackjack("rules", "--terms", "--words").stdout
    assert [term for term in TERMS if f"{term.name}: {term.meaning}" not in everything] == []
    for arguments, reason in (("[/x]", "not a word"), ("home", "--preset home"), ("hit --json", "cannot")):
        done = blackjack("rules", *arguments.split())
        assert (done.returncode, reason in done.stderr) == (2, True)
