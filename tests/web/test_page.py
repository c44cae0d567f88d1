import pytest
from phones import BROWSER, Phone, browsing
from playwright.sync_api import expect
from serving import served

pytestmark = pytest.mark.skipif(
    not BROWSER, reason="no Chromium on PATH, and BLACKJACK_TEST_BROWSER names none"
)

MARKUP = "<img src=x>李"


def test_two_phones_play_through_a_split_insurance_a_reload_and_a_killed_server():
    with browsing() as browser:
        with served("--lan", "--away-after=0") as server:
            server.stack("8S TS 6C 8H 9D AD 3C KH 9C 5S 7S 9H 6H 8C 7D 2D")
            ann = Phone(browser, server.page).join("Ann")
            ann.ready("Bet 10")
            bo = Phone(browser, server.page).join(MARKUP)
            bo.ready("Bet 10")
            ann.tap("Add 5", "Bet 15")
            ann.sees("#prompt", f"Waiting for {MARKUP}")
            bo.tap("Bet 10")
            ann.tap("Insure")
            bo.tap("No insurance")
            ann.ready("Split")
            assert (ann.actions(), bo.actions()) == (["Hit", "Stand", "Double", "Split", "Surrender"], [])
            ann.tap("Split", "Hit")
            ann.sees("#prompt", "(hand 1), 20 against")
            ann.page.reload()
            ann.sees("#mine", "insurance -7.50")
            ann.tap("Stand")
            ann.sees("#prompt", "(hand 2), 18 against")
            assert (ann.actions(), ann.page.locator("#felt img").count()) == (["Hit", "Stand"], 0)
            assert bo.page.get_by_role("img", name="face-down card").count() == 1
        ann.sees("#connection", "Trying again")
        with served("--lan", "--resume", "--away-after=0", port=server.port):
            expect(ann.page.locator("#connection")).to_be_empty()
            ann.tap("Stand")
            bo.tap("Stand")
            ann.sees("#mine", "chips 522.50")
            ann.sees("#others", "19 Win +10")
            ann.tap("Bet 15")
            bo.tap("Cashier")
            bo.page.get_by_label("Amount").fill("1,5")
            bo.tap("Cash chips")
            bo.sees("#cashier", "with a point for cents")
            bo.page.get_by_label("Amount").fill("$7.50")
            bo.tap("Cash chips", "Bet 10")
            ann.sees("#prompt", "Ann, 11 against the dealer's 7?")
            bo.sees("#mine", "chips 492.50")
        assert ann.errors == bo.errors == []


def test_it_works_by_keyboard_and_a_latecomer_is_seated_after_the_round():
    with browsing() as browser, served("--hints") as server:
        server.stack("TS 9C 6S 9D 4H")
        ann = Phone(browser, server.page, 1280, 800)
        ann.page.get_by_label("Name").fill("Ann")
        ann.page.keyboard.press("Enter")
        ann.ready("Bet 10")
        ann.page.keyboard.press("Enter")
        ann.ready("Hit")
        ann.sees("#seconds", " s")
        bo = Phone(browser, server.page).join("Bo")
        bo.sees("#prompt", "when this round ends")
        ann.page.keyboard.press("?")
        ann.sees("#message", "Surrender. Hitting loses")
        ann.page.keyboard.press("h")
        ann.sees("#prompt", "20 against")
        ann.page.keyboard.press("s")
        ann.sees("#spoken", "Ann wins 10 with 20.")
        bo.ready("Bet 10")
        bo.page.once("dialog", lambda dialog: dialog.accept())
        bo.tap("Cashier", "Leave the table")
        bo.sees("#prompt", "You left with 1,000")
        assert ann.errors == bo.errors == []


def test_a_player_who_goes_broke_alone_can_leave_and_sit_down_again():
    with browsing() as browser, served() as server:
        server.stack("TS TC 6S 9D")
        ann = Phone(browser, server.page)
        ann.page.get_by_label("Money").fill("10")
        ann.join("Ann").tap("Bet 10", "Stand", "Leave the table")
        ann.sees("#prompt", "You left with 0 (-10).")
        ann.join("Ann").ready("Bet 10")
        ann.sees("#mine", "chips 500")
        ann.page.reload()
        ann.sees("#mine", "chips 500")
