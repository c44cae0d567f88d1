"""The whole table is in view on every screen. BLACKJACK_TEST_PICTURES names a folder for screenshots."""

import os

from phones import Phone, needs_a_browser
from serving import served

pytestmark = needs_a_browser

BARE = [(320, 568), (568, 320), (390, 844), (768, 1024), (1024, 768), (1920, 1080)]
WITH_BARS = [(320, 454), (375, 553), (390, 664), (568, 260), (667, 325), (844, 340), (1366, 650)]
OTHERS = ["Bo", "Maximiliana Fontaine", "李小龍", "محمد", "Flo", "Gus"]
SEVEN_SEATS = "8S TS 5H TC 9S 2D AC 7H 8H TD 6H 6C 9H 3D KD 9C 8C 8D 8S 3C TH 4S 2S 2H"

BUTTONS = ["#panels button:visible", "#prompt-text"]
DEALER = ["#dealer-total", "#dealer .card b"]
OWN = [".mine .total", ".mine .card b", ".mine .money span"]
SEATS = ["#others .name", "#others :is(.brief, .total):visible"]


def faults(phone, moment, selectors):
    found = {}
    for text in (24, 16):
        phone.enlarge_text(text)
        for width, height in BARE + WITH_BARS:
            phone.resize(width, height)
            if hidden := [each for selector in selectors for each in phone.hard_to_see(selector)]:
                found[f"{moment}, {width}x{height}, {text} px"] = hidden
            if folder := os.environ.get("BLACKJACK_TEST_PICTURES"):
                phone.page.screenshot(path=f"{folder}/{moment}-{width}x{height}-{text}.png")
    phone.resize(390, 664)
    return found


def seated(browser, server, others, bet):
    ann = Phone(browser, server.page, reduced_motion="reduce").join("Ann")
    ann.ready(f"Bet {bet}")
    players = [server.player(name) for name in others]
    for each in players:
        each.do("ready", cents=100 * bet)
    return ann, players


def stand_all(players):
    while turn := players[0].ask("view")["view"]["turn"]:
        players[turn["seat"] - 1].do("act", action="stand")


def test_the_check_finds_what_is_covered_cut_off_or_off_the_screen(browser):
    with served() as server:
        ann = Phone(browser, server.page).join("Ann")
        ann.ready("Bet 10")
        assert ann.hard_to_see("#deal, #sit-out, #prompt-text") == []
        for selector, style in {
            "#deal": "translate: 0 5em",
            "#sit-out": "translate: 100%; z-index: -1",
            "#prompt-text": "width: 3em; overflow: hidden; white-space: nowrap",
        }.items():
            ann.page.locator(selector).evaluate("(node, style) => node.style.cssText = style", style)
            assert ann.hard_to_see(selector), selector


def test_seven_seats_with_four_hands_and_a_hint(browser):
    with served("--hints", "--away-after=0") as server:
        server.stack(SEVEN_SEATS, "strip")
        ann, players = seated(browser, server, OTHERS, 25)
        watcher = Phone(browser, server.page, reduced_motion="reduce")
        watcher.tap("Just watch")
        found = faults(ann, "bet", [*BUTTONS, ".mine .money span", *SEATS[:1]])
        ann.tap("Bet 25", "Split", "Split", "Split", "Hint")
        ann.sees("#notice", "On average")
        assert (ann.page.locator(".mine .hand").count(), ann.page.locator(".seat").count()) == (4, 7)
        found |= faults(ann, "hint", [*BUTTONS, *DEALER, *OWN, *SEATS, "#dismiss"])
        found |= faults(watcher, "watch", [*DEALER, *SEATS])
        ann.tap(*["Stand"] * 4)
        ann.sees("#prompt", "Waiting for Bo")
        stand_all(players)
        ann.ready("Bet 25")
        found |= faults(ann, "result", [*BUTTONS, *DEALER, *OWN, *SEATS, "#said"])
        assert (found, ann.errors, watcher.errors) == ({}, [], [])


def test_three_spots_beside_four_players_and_a_seat_that_a_tap_enlarges(browser):
    with served("--away-after=0") as server:
        server.stack("TS 2H 9C TD 5H TC 9S 7C 6S 3H 9D TH 6H 6C 9H AD 2C 2D 4S")
        ann, _ = seated(browser, server, OTHERS[:4], 10)
        ann.tap("1 spot", "2 spots", "Bet 10 × 3", "Insure")
        ann.sees("#prompt", "spot 2")
        found = faults(ann, "spots", [*BUTTONS, *DEALER, *OWN, *SEATS])
        ann.touch_on(ann.page.locator("#others .seat").nth(1))
        ann.sees("#close-up", OTHERS[1])
        found |= faults(ann, "close-up", ["#close-up :is(.card b, .total, .name, button)"])
        ann.tap("Back")
        assert (found, ann.errors) == ({}, [])


def test_the_way_in_the_cashier_and_the_end_of_a_match(browser):
    with served("--away-after=0") as server:
        ann = Phone(browser, server.page, reduced_motion="reduce")
        ann.ready("Take a seat")
        found = faults(ann, "join", [*BUTTONS, "#join input"])
        ann.join("Ann").tap("Cashier")
        found |= faults(ann, "cashier", ["#cashier :is(button, input, #holdings)"])
    with served("--match=2", "--seed=4", "--away-after=0", *["--bot=chart"] * 6) as server:
        ann = Phone(browser, server.page, reduced_motion="reduce").join("Ann")
        ann.tap("Bet 10", "Stand")
        ann.sees("#round", "LAST ROUND")
        ann.ready("Bet 10")
        ann.sees("#others", "1,010, bets 10")
        found |= faults(ann, "match", [*BUTTONS, *DEALER, *OWN, *SEATS, "#round", ".seat .place"])
        ann.tap("Bet 10", "Stand")
        ann.sees("#verdict", "the match")
        found |= faults(ann, "ending", [*BUTTONS, "#verdict"])
        assert (found, ann.errors) == ({}, [])
