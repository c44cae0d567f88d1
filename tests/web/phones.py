"""Phones, in a real browser."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = os.environ.get("BLACKJACK_TEST_BROWSER") or next(
    filter(shutil.which, ("chromium", "chromium-browser", "google-chrome")), None
)
needs_a_browser = pytest.mark.skipif(
    not BROWSER, reason="no Chromium on PATH, and BLACKJACK_TEST_BROWSER names none"
)
expect.set_options(timeout=20_000)

# Words are probed at both ends, so that any which are cut off or lie under something else are found.
HARD_TO_SEE = """(nodes) => nodes.flatMap((node) => {
  const range = document.createRange();
  range.selectNodeContents(node);
  const isWords = !node.matches("button, input, .name, .card b");
  const boxes = isWords ? [...range.getClientRects()] : [node.getBoundingClientRect()];
  const shows = (x, y) => {
    const top = document.elementFromPoint(x, y);
    return top && (node.contains(top) || (isWords && top.contains(node) && top.matches(".hand > p, h2")));
  };
  const clear = ({ left, right, top, bottom, width, height }) =>
    width > 0 && left >= 0 && top >= 0 && right <= innerWidth + 0.5 && bottom <= innerHeight + 0.5 &&
    [0.1, 0.5, 0.9].every((x) => [0.3, 0.7].every((y) => shows(left + x * width, top + y * height)));
  const isLegible = parseFloat(getComputedStyle(node).fontSize) >= 8;
  const name = `${node.id || node.className || node.tagName} ${node.textContent}`;
  return boxes.length && boxes.every(clear) ? (isLegible ? [] : [`too small: ${name}`]) : [name];
})"""


class Phone:
    def __init__(self, browser, address, width=390, height=844, before="", **options):
        """`before` is a script that runs ahead of the page's own."""
        size = {"width": width, "height": height}
        self.touch = width < 900
        context = browser.new_context(viewport=size, has_touch=self.touch, **options)
        context.add_init_script(before or ";")
        self.page, self.errors = context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(address)

    def join(self, name):
        self.type("Name", name)
        self.tap("Take a seat")
        return self

    def type(self, label, text):
        """Touches the field, and types over what it holds."""
        self.touch_on(field := self.page.get_by_label(re.compile(f"^{label}")))
        self.press("ControlOrMeta+a")
        self.page.keyboard.type(text)
        expect(field).to_have_value(text)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def touch_on(self, target):
        (target.tap if self.touch else target.click)()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def ready(self, name):
        expect(button := self.button(name)).to_be_enabled()  # the page ignores a tap that comes too soon
        return button

    def tap(self, *names):
        for name in names:
            self.touch_on(self.ready(name))

    def drum(self, name, taps, milliseconds):
        """Taps the same place again and again, whatever has come to be there."""
        box = self.ready(name).bounding_box()
        for _ in range(taps):
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.page.wait_for_timeout(milliseconds)

    def sees(self, where, text):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=where != "#spoken")

    def hard_to_see(self, selector):
        """Of the things selected, those that are off the screen, cut off, covered or tiny."""
        assert self.page.locator(selector).count(), selector
        return self.page.locator(selector).evaluate_all(HARD_TO_SEE)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        for _ in range(3):  # the layout is named, then the hands are arranged, then they are drawn
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def enlarge_text(self, pixels):
        """As the browser's own setting does."""
        session = self.page.context.new_cdp_session(self.page)
        session.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})

    def actions(self):
        return self.page.locator("[data-action]:visible").all_inner_texts()


@contextmanager
def browsing():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which(BROWSER) or BROWSER, args=["--no-proxy-server"]
        )
