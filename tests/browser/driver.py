"""Chromium, reaching the server under a name that is not localhost, as a phone does."""

import math
import os
import re
import shutil
import time
from pathlib import Path

from playwright.sync_api import expect

HOST = "table.test"
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
TV = {"viewport": {"width": 1920, "height": 1080}}
WATCHING = {"reduced_motion": "no-preference"}
ARGUMENTS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-quic",
    "--disable-gpu",
]
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=ARGUMENTS)


class Person:
    """Someone with a browser of their own."""

    def __init__(self, browser, url, size=PHONE, before=None, **options):
        """`before` is a script to run in each page before its own.

        Nobody waits for dice to tumble, unless they come with `WATCHING`.
        """
        self.context = browser.new_context(**size, **{"reduced_motion": "reduce"} | options)
        if before:
            self.context.add_init_script(before)
        self.context.set_default_timeout(10_000)
        self.page = self.context.new_page()
        self.errors, self.taps = [], 0
        self.context.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.page.goto(url.replace("127.0.0.1", HOST))
        self._last = 0, (0, 0)

    @property
    def scope(self):
        dialogs = self.page.locator("dialog[open]")
        return dialogs.last if dialogs.count() else self.page

    def button(self, name, exact=False):
        return self.scope.get_by_role("button", name=name, exact=exact).first

    def tap(self, name, exact=False):
        """Tap a button, slowly enough that it is no double tap, and wait for the table's answer."""
        self.click(self.button(name, exact))

    def click(self, locator):
        locator.wait_for()
        locator.click(trial=True)  # which scrolls it out from under the dock
        box, (when, place) = locator.bounding_box(), self._last
        centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if math.dist(centre, place) < 60:
            self.page.wait_for_timeout(max(0.52 - (time.monotonic() - when), 0) * 1000)
        locator.click()
        self._last = time.monotonic(), centre
        self.taps += 1
        self.page.wait_for_timeout(30)
        self.page.wait_for_selector('#app[aria-busy="true"]', state="detached")

    def more(self, name):
        """Tap something in the GM's More."""
        self.tap("More", exact=True)
        self.tap(name)

    def switch_dice(self):
        """From the server's dice to real ones, or back."""
        self.tap(re.compile("^(Real dice|Dice)$"))
        self.tap("Real dice")

    def fill(self, label, text):
        self.scope.get_by_label(label).first.fill(text)
        self.taps += 1

    def choose(self, label, option):
        self.scope.get_by_label(label).first.select_option(label=option)
        self.taps += 2

    def sees(self, text, within="body"):
        expect(self.page.locator(within).first).to_contain_text(text, timeout=10_000)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def layout_faults(self):
        """Words that overlap, are clipped or are broken in two."""
        return self.page.evaluate(LAYOUT_FAULTS)

    def expect_errors(self, text):
        """Excuse the logged errors that a test has caused on purpose."""
        self.errors[:] = [error for error in self.errors if text not in error]

    def join(self, name):
        self.fill("Your name", name)
        self.tap("Join")
        self.sees("Pick a hero")
        return self
