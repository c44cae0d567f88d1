"""The page on a bad network."""

import pytest
from phones import Phone, needs_a_browser
from playwright.sync_api import expect
from relay import relayed
from serving import served

pytestmark = needs_a_browser


def test_silence_is_noticed_within_five_seconds_and_the_page_comes_back(browser):
    with served("--away-after=0") as server, relayed(server) as relay:
        server.stack("TS 9C 2S 9D 2H")
        ann = Phone(browser, "about:blank")
        ann.page.clock.install()
        ann.page.goto(relay.page)
        ann.join("Ann").tap("Bet 10")
        ann.ready("Hit")
        relay.drops = {"up", "down"}
        ann.page.clock.pause_at(ann.page.evaluate("Date.now()") / 1000 + 0.5)
        ann.page.clock.run_for(4500)  # of the page's own time, which then stands still
        ann.sees("#connection", "The connection is lost. Trying again")
        expect(ann.button("Hit")).to_be_disabled()
        relay.drops = set()
        ann.page.clock.resume()
        ann.tap("Hit")
        ann.sees("#prompt", "14 against")
        expect(ann.page.locator("#connection")).to_be_hidden()
        assert ann.errors == []


@pytest.mark.parametrize("lost", ["up", "down"])
def test_a_move_or_its_reply_is_lost_and_it_is_made_once(browser, lost):
    with served("--away-after=0") as server, relayed(server) as relay:
        server.stack("TS 9C 2S 9D 2H 3H")
        ann = Phone(browser, relay.page)

        def through_a_break(name):
            button = ann.ready(name)
            relay.drops = {lost}
            ann.touch_on(button)
            ann.sees("#connection", "Trying again")
            relay.drops = set()

        ann.type("Name", "Ann")
        through_a_break("Take a seat")
        ann.tap("Cashier")
        ann.type("Amount", "100")
        through_a_break("Buy chips")
        ann.tap("Bet 10")
        through_a_break("Hit")
        ann.ready("Stand")
        (seat,) = server.client().ask("view")["view"]["seats"]
        assert (seat["chips_cents"], seat["hands"][0]["cards"]) == (59_000, ["TS", "2S", "2H"])
        expect(ann.page.locator("#notice")).to_be_hidden()
        assert ann.errors == []


def test_someone_who_was_cut_off_is_told_what_they_missed_and_sits_out_until_they_bet(browser):
    with served("--away-after=4") as server, relayed(server) as relay:
        server.stack("TS TH 9C 2S QH 9D")
        ann = Phone(browser, relay.page).join("Ann")
        ann.ready("Bet 10")
        bo = server.player("Bo")
        ann.tap("Bet 10")
        bo.do("ready", cents=1000)
        ann.sees("#prompt", "12 against")
        relay.drops = {"up", "down"}
        bo.until(lambda message: "push" in message and (message["view"]["turn"] or {}).get("seat") == 1)
        bo.do("act", action="stand")
        relay.drops = set()
        ann.sees("#notice", "While you were away, 1 round ended. You came out down 10.")
        ann.touch_on(ann.page.locator("#dealer"))
        ann.sees("#prompt", "Your time ran out. You sit out until you bet.")
        ann.tap("OK")
        expect(ann.page.locator("#notice")).to_be_hidden()


def test_a_second_sam_who_waits_for_a_seat_is_told_that_the_name_has_gone(browser):
    with served("--away-after=0") as server:
        server.stack("TS 9C TH 9D")
        (ann := server.player("Ann")).do("ready", cents=1000)
        sams = [Phone(browser, server.page).join("Sam") for _ in range(2)]
        for sam in sams:
            sam.sees("#prompt", "when this round ends")
        ann.do("act", action="stand")
        for sam in sams:
            expect(sam.page.locator("#betting:visible, #recover:visible")).to_have_count(1)
        assert sorted(sam.page.locator("#prompt-text").inner_text() for sam in sams) == [
            "Place your bet.",
            "That name is taken. If it is yours, ask the host for a code.",
        ]


def test_blocked_storage_and_a_keypad_with_only_a_comma(browser):
    blocked = 'Object.defineProperty(window, "localStorage", { get() { throw new Error("blocked") } })'
    with served() as server:
        ann = Phone(browser, server.page, before=blocked)
        ann.type("Money", "600,50")
        ann.join("Ann").sees("#mine", "wallet 100.50")
        ann.page.reload()
        ann.ready("Bet 10")
        assert ann.errors == []


def test_a_page_that_holds_an_old_join_code_asks_for_the_new_one(browser):
    with served("--lan") as server:
        ann = Phone(browser, server.page.replace("code=", "code=old"))
        ann.sees("#prompt", "another join code")
        ann.type("Join code", f" {server.query.removeprefix('?code=').upper()} ")
        ann.tap("Connect")
        ann.join("Ann").ready("Bet 10")
        ann.page.goto(server.page.replace("code=", "code=old"))
        ann.ready("Bet 10")
        assert ann.errors == []
