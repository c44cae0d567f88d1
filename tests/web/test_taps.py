"""One tap is one action, however fast the finger or slow the network."""

import pytest
from phones import Phone, needs_a_browser
from playwright.sync_api import expect
from relay import relayed
from serving import served

pytestmark = needs_a_browser


def own_seat(server):
    return server.client().ask("view")["view"]["seats"][0]


@pytest.mark.parametrize(
    ("motion", "delay", "apart"),
    [("no-preference", 0, 280), ("reduce", 0, 40), ("reduce", 0, 450), ("no-preference", 0.5, 280)],
)
def test_drumming_on_a_button_does_one_thing(browser, motion, delay, apart):
    with served("--away-after=0") as server, relayed(server) as relay:
        server.stack("TS 9C 2S 9D 2H 5C 5D")
        ann = Phone(browser, relay.page, reduced_motion=motion).join("Ann")
        ann.ready("Bet 10")
        relay.delay = delay
        ann.drum("Bet 10", 3, apart)
        ann.drum("Hit", 4, apart)
        ann.drum("Stand", 3, apart)
        ann.ready("Bet 10")  # no chip was pressed
        seat = own_seat(server)
        assert (seat["hands"][0]["cards"], seat["rounds"], seat["ready"]) == (["TS", "2S", "2H"], 1, False)
        ann.tap("Cashier")
        ann.type("Amount", "100")
        ann.drum("Buy chips", 3, apart)
        ann.tap("Cashier")
        assert own_seat(server)["chips_cents"] == 59_000
        ann.tap("Leave the table")
        ann.drum("Yes, leave", 3, apart)
        ann.sees("#farewell", "You left with 990. You are down 10.")
        ann.ready("Sit down with 990")
        assert ann.errors == []


def test_a_held_key_draws_one_card(browser):
    with served("--away-after=0") as server:
        server.stack("2S 9C 3S 9D 2H 2C 2D")
        ann = Phone(browser, server.page, 1280, 800, reduced_motion="reduce").join("Ann")
        ann.tap("Bet 10")
        ann.ready("Hit")
        for _ in range(30):
            ann.page.keyboard.down("h")
            ann.page.wait_for_timeout(40)
        ann.ready("Hit")
        assert own_seat(server)["hands"][0]["cards"] == ["2S", "3S", "2H"]


def test_chips_add_up_as_fast_as_they_are_tapped_and_nothing_is_no_bet(browser):
    with served() as server:
        ann = Phone(browser, server.page).join("Ann")
        ann.tap("Clear")
        expect(ann.button("0: at least 10")).to_be_disabled()
        ann.drum("Add 5", 4, 30)
        ann.ready("Bet 20")
        server.player("Bo")
        ann.tap("Bet 20", "Undo")
        ann.sees("#prompt", "Place your bet.")
        ann.ready("Bet 20")


def test_a_finger_that_never_rests_is_told_why_the_buttons_are_dead(browser):
    with served("--away-after=0") as server:
        server.stack("TS 9C 2S 9D 2H")
        ann = Phone(browser, server.page, reduced_motion="reduce").join("Ann")
        ann.tap("Bet 10")
        ann.ready("Hit")
        ann.page.clock.install()
        ann.page.clock.pause_at(ann.page.evaluate("Date.now()") / 1000 + 5)
        ann.drum("Hit", 4, 100)
        ann.sees("#prompt", "Stop tapping")
        ann.page.clock.resume()
        ann.sees("#prompt", "14 against")
