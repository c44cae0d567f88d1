"""The rules of thumb are tested as they are printed: by a reader who has only their words."""

import json
import random
import re
import textwrap
from itertools import pairwise

import pytest
from brute_force import over_every_deal
from support import act, blackjack, dealt

from blackjack.engine import laws
from blackjack.engine.cards import HIDDEN, VALUE
from blackjack.odds.chart.building import chart_for
from blackjack.odds.chart.cells import LETTER, ROWS, columns, rows_by_cards
from blackjack.odds.chart.writing import write_csv
from blackjack.odds.edge import chart_edge
from blackjack.rulebook import PRESETS, load_rules
from blackjack.simulation import simulate
from blackjack.strategies.judging import CHART, counting_with
from blackjack.text.coach import advice
from blackjack.text.thumbs import thumb_words
from blackjack.training.questions import Cell, _long_hands, deal
from blackjack.training.rules_of_thumb import cells_from, rules_of_thumb, rules_of_thumb_at_hand

TABLES = {preset: load_rules(preset) for preset in PRESETS} | {
    "charlie": load_rules("vegas", {"charlie": 5}),
    "bare": load_rules("classic", {"double_on": "never", "max_splits": 0, "surrender": "never"}),
    "early": load_rules("macau", {"surrender": "early", "double_on": "10-11", "split_by": "rank"}),
}
PAIRS = ["aces", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens"]


def among(number, span):
    low, *high = (int(each) for each in re.findall(r"\d+", span.replace("ace", "11")))
    if "less" in span or "more" in span:
        return number <= low if "less" in span else number >= low
    return low <= number <= max([low, *high])


def read(rule, hand, dealer):
    """The rule's action, if its words cover the hand and the dealer's face-up cards."""
    pattern = r"(?:always )?(\w+) (?:on )?(.*?)(?: with (\d) cards)?(?: against (.*))?"
    action, hands, cards, against = re.fullmatch(pattern, rule).groups()
    (total, soft), (his, his_soft) = laws.hand_total(hand), laws.hand_total(dealer)
    if hands.startswith(("hard", "soft")):
        fits = (
            hands.startswith("soft") == soft and among(total, hands) and int(cards or len(hand)) == len(hand)
        )
    else:
        fits = len(hand) == 2 and hand[0] == hand[1] and PAIRS[hand[0] - 1] in hands
    if against:
        upcards, *totals = re.split("(hard|soft)", against)
        spans = {"": upcards} | dict(zip(totals[::2], totals[1::2], strict=True))
        span = spans.get("" if len(dealer) == 1 else "soft" if his_soft else "hard")
        fits = fits and bool(span) and among(his, span)
    return action if fits else None


def follow(rules, said, hand, dealer, legal):
    as_the_dealer = "hit" if laws.dealer_draws(rules, *laws.hand_total(hand)) else "stand"
    plays = [*(read(rule, hand, dealer) for rule in reversed(said)), as_the_dealer, "stand"]
    return next(play for play in plays if play in legal)


def seen(view):
    hand = view.seats[view.turn.seat].hands[view.turn.hand]
    return [VALUE[card] for card in hand.cards], [VALUE[card] for card in view.dealer.cards if card != HIDDEN]


def worded(rules):
    return [thumb_words(rules, thumb) for thumb in rules_of_thumb(rules).thumbs]


def cells_by_reading(rules, said):
    cells = {}
    for row in (*ROWS, *rows_by_cards(rules)):
        if row.kind == "pairs":
            hand = [row.number] * 2
        else:  # only the total and the number of cards are read, so noughts make up the number
            hand = [1, row.number - 11] if row.kind == "soft" else [row.number, 0]
            hand += [0] * (row.cards - 2)
        for column in columns(rules):
            allowed = [each for each in laws.ACTIONS if each != "split" or row.kind == "pairs"]
            choices = [allowed, [each for each in allowed if each != "surrender"], ("hit", "stand")]
            plays = (follow(rules, said, hand, column.cards, legal) for legal in choices)
            cells[row, column.label] = "".join(map(LETTER.get, plays))
    return cells


@pytest.mark.parametrize("name", TABLES)
def test_each_saving_is_the_difference_of_two_exact_edges(name):
    rules = TABLES[name]
    found, said = rules_of_thumb(rules), worded(rules)
    edges = [chart_edge(rules, cells_by_reading(rules, said[:known])) for known in range(len(said) + 1)]
    savings = [after - before for before, after in pairwise(edges)]
    assert [each.saving for each in found.listed] == pytest.approx(savings, abs=1e-12)
    best = chart_edge(rules, chart_for(rules))
    assert [found.dealers_way, found.edge, found.chart_edge] == pytest.approx([edges[0], edges[-1], best])
    assert (min(savings) > 0, 2 <= len(said) <= 8) == (True, True)
    assert 0.9 <= (edges[-1] - edges[0]) / (best - edges[0]) < 1


@pytest.mark.parametrize("name", TABLES)
def test_no_rule_goes_against_the_chart_or_could_be_spared(name):
    rules = TABLES[name]
    found, chart = rules_of_thumb(rules), chart_for(rules)
    for thumb in found.thumbs:
        assert {LETTER[thumb.action] in chart[cell].upper() for cell in thumb.cells} == {True}
        edge = chart_edge(rules, cells_from(rules, [each for each in found.thumbs if each != thumb]))
        assert found._replace(edge=edge).share < 0.9


def test_the_usual_game_gets_the_rules_that_players_know():
    assert worded(TABLES["classic"]) == [
        "stand on hard 13 to 16 against 2 to 6",
        "always hit soft 17",
        "double hard 10 or 11 against 2 to 9",
        "always split aces and eights",
    ]


@pytest.mark.parametrize("preset", ["classic", "classic-literal", "macau"])
def test_a_reader_at_a_real_table_gets_the_exact_edge_of_a_small_shoe(preset):
    rules, shoe = load_rules(preset, {"max_splits": 1, "min_bet": 10}), (2, 0, 0, 0, 2, 3, 0, 2, 0, 9)
    said = worded(rules)
    played = over_every_deal(rules, shoe, lambda view: follow(rules, said, *seen(view), view.legal))
    assert played == pytest.approx(chart_edge(rules, cells_from(rules, rules_of_thumb(rules).thumbs), shoe))


def test_the_simulator_agrees_with_the_stated_edge(tmp_path):
    rules = load_rules("classic", {"reshuffle_below": 1})
    found = rules_of_thumb(rules)
    with (path := tmp_path / "thumbs.csv").open("w") as file:
        write_csv(rules, cells_from(rules, found.thumbs), file)
    run = simulate(rules, path, rounds=3e7, seed=1, workers=1)
    assert abs(run.ev - found.edge) < 3 * run.stderr < min(each.saving for each in found.listed) / 4


def test_the_command_prints_them_in_money_and_says_who_has_the_edge():
    found = json.loads(blackjack("learn", "--json", "--min-bet=25").stdout)
    page = " ".join(blackjack("learn", "--rules-of-thumb", "--min-bet=25").stdout.split())
    assert len(found["rules_of_thumb"]) == 4
    for rule in found["rules_of_thumb"]:
        assert f"{rule['text']} {rule['saving'] * 100 * 25:.2f}" in page
        assert rule["saving_cents"] == round(rule["saving"] * 100 * 2500)
    assert f"with these rules you lose {-found['edge'] * 2500:.2f}" in page
    assert "The house keeps an edge either way" in page
    for preset, verdict in (("home-casino", "until you know more"), ("classic-literal", "favour the player")):
        assert verdict in " ".join(blackjack("learn", "--rules-of-thumb", "--preset", preset).stdout.split())


def rule_in(hint):
    found = re.search(
        r"(Rule of thumb:|By the chart,|An exception:) (.*?)( if you cannot .*?)?\.", hint[0].text
    )
    return found and found.groups()


@pytest.mark.parametrize("name", ["classic", "classic-literal", "european", "charlie", "early"])
def test_every_hint_leads_with_a_rule_that_covers_the_hand_and_fits_the_screen(name):
    rules, chance, sources = TABLES[name], random.Random(1), set()
    said = worded(rules)
    cells = [Cell(row, column) for row in (*ROWS, *rows_by_cards(rules)) for column in columns(rules)]
    views = [deal(rules, "Ann", cell, chance) for cell in cells if not cell.row.cards or _long_hands(cell)]
    for hand in ((2, 4, 5), (10, 2, 4), (1, 2, 5), (1, 3, 2)):
        views += [deal(rules, "Ann", Cell(ROWS[0], column), chance, hand=hand) for column in columns(rules)]
    for view in views:
        hint, right = advice(view), CHART.choice(view)
        source, rule, unless = rule_in(hint)
        assert hint[0].text.startswith(f"{right.capitalize()}. {source}")
        assert read(rule, *seen(view)) == right, hint
        assert (rule in said) >= (source == "Rule of thumb:")
        assert not any(action in (unless or "") for action in view.legal)
        assert hint[0].text.count(". ") >= 2, "the reason follows"
        assert sum(len(textwrap.wrap(each.text, 78)) for each in hint) <= 3
        sources.add(source)
    assert sources >= {"Rule of thumb:", "By the chart,"}


def test_a_hand_that_no_listed_rule_plays_rightly_gets_the_charts_own():
    assert rule_in(advice(dealt("TS 9C 2S 3D").view()))[:2] == ("By the chart,", "hit hard 12 against 2 or 3")
    assert rule_in(advice(dealt("7S 9C 7H 6D").view()))[:2] == (
        "An exception:",
        "split sevens against 2 to 7",
    )
    act(table := dealt("2S 9C 4H 6D 5C"), "hit")
    assert rule_in(advice(table.view()))[2] == " if you cannot double"


def test_no_rule_is_quoted_for_an_index_play_or_after_the_dealers_turn():
    rich = dealt(
        "TS 2C 3C 4C 9C 6S 5H 5D 6D KD", seats=4, decks=2, surrender="never", insurance="never"
    ).view()
    assert (bool(rule_in(advice(rich))), rule_in(advice(rich, counting_with("hi-lo")))) == (True, None)
    act(table := dealt("5S TC 4H 9D 5C", "home"), "hit")
    assert not rule_in(advice(table.view()))


def test_a_hint_under_rotation_waits_for_no_other_column_and_uses_the_list_once_there_is_one():
    view = dealt("TS 9C 5S 6D", "home", min_bet=7).view()
    assert rule_in(advice(view))[:2] == ("By the chart,", "stand on hard 12 or more against 6")
    assert (chart_for(view.rules).opening.cache_info().currsize, rules_of_thumb_at_hand(view.rules)) == (
        1,
        None,
    )
    rules_of_thumb(view.rules)
    assert rule_in(advice(view))[:2] == ("Rule of thumb:", "stand on hard 13 to 16 against 2 to 6")
