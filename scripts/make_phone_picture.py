"""Plays a stacked round on the real page and saves it as docs/images/phone.png. It needs Chromium."""

import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path[:0] = [str(ROOT / "tests"), str(ROOT / "tests" / "web")]

from phones import Phone, browsing  # noqa: E402
from serving import served  # noqa: E402

with tempfile.TemporaryDirectory() as home:
    os.environ["BLACKJACK_HOME"] = home
    with browsing() as browser, served("--hints") as server:
        server.stack("8S KS TC 6C 8H AD 7D 6D 3C KH", double_after_split=True)
        ann = Phone(browser, server.page).join("Ann")
        ann.ready("Bet 10")
        for player in [server.player("Bo"), server.player("Cy")]:
            player.do("ready", cents=2500)
        ann.tap("Add 5", "Bet 15", "Split", "Hint")
        ann.sees("#notice", "On average")
        ann.page.screenshot(path=ROOT / "docs" / "images" / "phone.png", scale="css")
