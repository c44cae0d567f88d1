from phones import Phone, needs_a_browser
from playwright.sync_api import expect
from serving import served

pytestmark = needs_a_browser

MARKUP = "<img src=x>李"


def test_two_phones_play_through_a_split_insurance_a_reload_and_a_killed_server(browser):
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
        assert (ann.actions(), bo.actions()) == (["Double", "Split", "Surrender", "Hit", "Stand"], [])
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
        bo.type("Amount", "1.2.3")
        bo.tap("Cash chips")
        bo.sees("#cashier", "'1.2.3'")
        bo.type("Amount", "$7.50")
        bo.tap("Cash chips", "Bet 10")
        ann.sees("#prompt", "Ann, 11 against the dealer's 7?")
        bo.sees("#mine", "chips 492.50")
    assert ann.errors == bo.errors == []


def test_it_works_by_keyboard_and_a_latecomer_is_seated_after_the_round(browser):
    with served("--hints") as server:
        server.stack("TS 9C 6S 9D 4H")
        ann = Phone(browser, server.page, 1280, 800)
        ann.type("Name", "Ann")
        ann.ready("Take a seat")
        ann.press("Enter")
        ann.ready("Bet 10")
        ann.press("Enter")
        ann.ready("Hit")
        ann.sees("#seconds", " s")
        bo = Phone(browser, server.page).join("Bo")
        bo.sees("#prompt", "when this round ends")
        ann.press("?")
        ann.sees("#notice", "Surrender. By the chart, surrender hard 16")
        ann.ready("Hit")
        ann.press("h")
        ann.sees("#prompt", "20 against")
        ann.ready("Stand")
        ann.press("s")
        ann.sees("#spoken", "four of hearts")
        ann.sees("#said", "You win 10. The dealer has 18.")
        bo.tap("Cashier", "Leave the table", "Yes, leave")
        bo.sees("#farewell", "You left with 1,000")
        ann.ready("Bet 10")
        ann.press("Enter")
        ann.sees("#round", "Round 2")
        assert ann.errors == bo.errors == []


def test_a_player_who_goes_broke_alone_can_leave_and_sit_down_again(browser):
    with served() as server:
        server.stack("TS TC 6S 9D")
        ann = Phone(browser, server.page)
        ann.type("Money", "10")
        ann.join("Ann").tap("Bet 10", "Stand", "Leave the table")
        ann.sees("#farewell", "You left with 0. You are down 10.")
        ann.page.reload()
        ann.sees("#farewell", "Accuracy 0%: 0 of 1 decision right.")
        ann.sees("#farewell", "with 10♠ 6♠ against 9♦ you chose to stand, and the play was to surrender")
        ann.tap("Sit down with 1,000")
        ann.ready("Bet 10")
        ann.sees("#mine", "chips 500")
        ann.page.reload()
        ann.sees("#mine", "chips 500 wallet 500 down 10")


def test_the_cashier_is_an_ordinary_form(browser):
    with served() as server:
        ann = Phone(browser, server.page).join("Ann")
        cashier, amount = ann.page.locator("#cashier"), ann.page.get_by_label("Amount")
        ann.tap("Cashier")
        ann.press("2", "6", "Backspace", "5")
        expect(amount).to_have_value("25")
        ann.ready("Buy chips")
        ann.press("Enter")
        ann.sees("#mine", "chips 525")
        ann.tap("Cashier")
        ann.ready("Cash chips")
        ann.press("5", "Tab", "Tab", "Enter")
        ann.sees("#mine", "chips 520")
        ann.tap("Cashier")
        expect(amount).to_be_focused()
        ann.press("Escape")
        expect(cashier).to_be_hidden()
        assert ann.errors == []


def test_a_new_phone_gets_the_seat_with_the_hosts_code_and_the_old_one_is_told(browser):
    with served("--away-after=0") as server:
        server.stack("TS 9C 6S 9D 4H")
        old = Phone(browser, server.page).join("Ann")
        old.tap("Bet 10")
        new = Phone(browser, server.page).join("ann")
        new.sees("#prompt", "ask the host for a code")
        new.ready("Take my seat")
        new.page.keyboard.type("000000\n")
        new.sees("#notice", "There is no code for Ann.")
        new.ready("Take my seat")
        new.page.keyboard.type(server.code_for("Ann") + "\n")
        new.tap("Hit")
        new.sees("#prompt", "20 against")
        old.sees("#notice", "moved to another device")
        old.join("Ann").tap("Another name")
        old.join("Bo")
        old.sees("#prompt", "when this round ends")
        new.tap("Stand")
        old.ready("Bet 10")
        assert old.errors == new.errors == []


def test_a_player_who_was_cashed_out_while_away_is_told_and_sits_down_again(browser):
    with served("--away-after=0") as server:
        server.stack("TS TC 6S 9D")
        ann = Phone(browser, server.page).join("Ann")
        ann.tap("Bet 10", "Stand")
        ann.ready("Bet 10")
        ann.page.goto("about:blank")
        server.player("Bo")
        server.type("remove ann", 3)
        ann.page.goto(server.page)
        ann.sees("#farewell", "The host cashed you out with 990. You are down 10.")
        ann.tap("New player")
        ann.sees("#prompt", "Take a seat")
        ann.join("ANN").type("Bring more money", "10")
        ann.tap("Sit down with 1,000")
        ann.sees("#mine", "chips 500 wallet 500 down 10")
        assert ann.errors == []


def test_three_spots_are_insured_one_by_one_buy_their_chips_in_one_tap_and_are_bet_again(browser):
    with served("--away-after=0") as server:
        server.stack("8S 6H 2C 7C 8H 5H 3C AD 3D KS 9S 2D 2H 4H", charlie=5)
        ann = Phone(browser, server.page, 375, 667).join("Ann")
        watcher = Phone(browser, server.page, 1280, 800)
        ann.tap("1 spot", "2 spots", "Add 100", "Add 5", "Add 5", "Bet 120 × 3", "Insure")
        for phone in (ann, watcher):
            expect(phone.page.locator(".bet")).to_have_text(
                ["#1 bet 120 insured", "#2 bet 120", "#3 bet 120"]
            )
        ann.tap("No insurance")
        ann.sees("[aria-current=true]", "#3")
        ann.tap("No insurance", "Split buys 40")
        ann.sees("#prompt", "11 against")
        ann.tap("Stand")
        ann.sees("#prompt", "18 against")
        ann.tap("Stand", "Double buys 120", "Hit", "Hit", "Hit")
        watcher.sees("#others", "13 Charlie! +120")
        ann.ready("Bet 120 × 3")
        ann.press("x")
        ann.ready("Bet 120")
        assert ann.errors == watcher.errors == []


def test_macau_surrenders_early_and_says_what_the_dealers_blackjack_gives_back(browser):
    with served("--away-after=0") as server:
        server.stack("TS 6H 6S 5H KD 9C AC", "macau")
        ann = Phone(browser, server.page).join("Ann")
        ann.tap("1 spot", "Bet 25 × 2", "Surrender")
        ann.sees("#prompt", "11 against")
        ann.tap("Double")
        expect(ann.page.locator("#mine .total")).to_have_text(["16 Surrender -12.50", "20 Lose -25"])
        expect(ann.page.locator("#mine .bet")).to_have_text(["#1 bet 25", "#2 bet 50, 25 back"])
        assert ann.errors == []


def test_the_page_says_why_there_is_no_second_spot_and_what_is_wrong_with_an_amount(browser):
    with served("--preset=vegas") as server:
        ann = Phone(browser, server.page)
        ann.type("Money", "-20")
        ann.join("Ann").sees("#notice", "'-20' is negative.")
        ann.type("Money", "$20")
        ann.tap("Take a seat", "1 spot")
        ann.sees("#notice", "too few chips for a second spot")
        ann.ready("Bet 15")


def test_a_seat_at_a_table_served_by_mistake_does_not_cost_the_seat_at_the_real_one(browser):
    with served("--away-after=0") as server:
        ann = Phone(browser, server.page).join("Ann")
        ann.tap("Add 5", "Bet 15")
        ann.sees("#round", "Round 1")
    with served(port=server.port) as mistake:
        assert "For the last one's seats and money" in mistake.said
        ann.tap("Take a seat")
        ann.ready("Bet 10")
    with served("--resume", 1, port=server.port):
        ann.sees("#mine", "bet 15")


def test_under_rotation_the_felt_says_who_is_still_in_and_the_log_outlasts_a_reload(browser):
    with served("--away-after=0") as server:
        server.stack("TS 2H 3C 9C 9S 4H 5C 9D 2C 2D 2S", "home")
        ann = Phone(browser, server.page).join("Ann")
        ann.ready("Cashier")
        others = [server.player("Bo"), server.player("Cy")]
        for each in others:
            each.do("ready", cents=1000)
        ann.touch_on(ann.page.locator("#deal"))
        ann.tap("Stand")
        ann.sees("#mine", "19 stands")
        expect(ann.page.locator("#others .brief")).to_have_text(["6 to play", "8 still in"])
        ann.page.reload()
        ann.tap("Log")
        ann.sees("#log", "Ann stands")
        ann.tap("Back", "Rules")
        expect(ann.page.locator("#rules dt").first).to_be_in_viewport()
        ann.sees("#rules", "Splitting comes first")


def test_a_player_is_told_at_once_of_a_spot_that_has_gone_and_of_being_removed(browser):
    with served("--away-after=0") as server:
        server.stack("TS TH TD TC KS KH KD 9C 6S 7H 7D 7C 8S 8H 8D 9D")
        ann = Phone(browser, server.page).join("Ann")
        ann.tap("1 spot")
        for each in [server.player("Bo"), server.player("Cy")]:
            each.do("ready", cents=1000, spots=3)
        ann.sees("#notice", "You can have only 1 spot now.")
        ann.tap("Bet 10")
        ann.ready("Stand")
        server.type("remove ann", 3)
        ann.sees("#prompt", "The host has removed you.")
