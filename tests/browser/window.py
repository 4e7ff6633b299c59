"""Someone at a window of Firefox or WebKit, who finds things by their role and their words."""

import math
import time

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import LAYOUT_FAULTS

# Seconds. WebKit takes over a minute to start two Pythons on a busy machine.
PATIENCE = 180
_DOUBLE_TAP = 0.52
_FIND = """
const [selector, words] = arguments;
const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
const nameOf = (each) => each.getAttribute("aria-label") ?? (each.labels?.[0] ?? each).innerText;
const found = [...scope.querySelectorAll(selector)].filter(
  (each) => each.checkVisibility() && !each.disabled && nameOf(each).includes(words),
);
return found.find((each) => nameOf(each).trim() === words) ?? found[0];
"""
_BRING_INTO_VIEW = """
const [element] = arguments;
function centre() {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}
if (!element.contains(document.elementFromPoint(...centre())))
  element.scrollIntoView({ block: "center", behavior: "instant" });
return centre();
"""


class Window:
    def __init__(self, engine, url, width, height):
        self._driver, self._host = engine.driver, engine.host
        self._driver.switch_to.new_window("window")
        self._handle = engine.in_front = self._driver.current_window_handle
        self._engine = engine
        self._driver.set_window_size(width, height)
        self._last_tap = 0, (0, 0)
        self.go(url)

    @property
    def driver(self):
        if self._engine.in_front != self._handle:
            self._driver.switch_to.window(self._handle)
            self._engine.in_front = self._handle
        return self._driver

    def go(self, url):
        self.driver.get(url.replace("127.0.0.1", self._host))

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition, wanted):
        redrawn = [StaleElementReferenceException, ElementClickInterceptedException]
        try:
            return WebDriverWait(self.driver, PATIENCE, 0.05, redrawn).until(lambda _: condition())
        except TimeoutException:
            shown = f"Errors: {self.errors()}\n{self.text()}"
            raise AssertionError(f"No {wanted} on this page. {shown}") from None

    def text(self, within="body"):
        return self.run("return document.querySelector(arguments[0])?.innerText ?? ''", within)

    def sees(self, text, within="body"):
        self.until(lambda: text in self.text(within), f"“{text}” in {within}")

    def settle(self):
        """Wait for the answer to whatever was last sent."""
        busy = "return document.querySelector('[aria-busy=true]') !== null"
        self.until(lambda: not self.run(busy), "end to the waiting")

    def button(self, name):
        return self.run(_FIND, "button, summary", name)

    def tap(self, name):
        self.until(lambda: self._click(self.button(name)), f"button “{name}”")
        self.settle()

    def _click(self, element):
        """Slowly enough that it is no double tap."""
        if not element:
            return False
        centre, (when, place) = self.run(_BRING_INTO_VIEW, element), self._last_tap
        if math.dist(centre, place) < 60:
            time.sleep(max(when + _DOUBLE_TAP - time.monotonic(), 0))
        element.click()
        self._last_tap = time.monotonic(), centre
        return True

    def field(self, label):
        return self.until(lambda: self.run(_FIND, "input, textarea", label), f"field “{label}”")

    def type(self, label, text):
        field = self.field(label)
        self.run("arguments[0].focus(); arguments[0].select()", field)
        field.send_keys(text)

    def paste(self, label, text):
        """All at once, as from the clipboard, which a driver cannot fill."""
        insert = "arguments[0].select(); document.execCommand('insertText', false, arguments[1])"
        self.run(f"arguments[0].focus(); {insert}", self.field(label), text)

    def save_picture(self, file):
        # WebKit would otherwise give the frame before.
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(() => arguments[0]()))"
        )
        file.parent.mkdir(parents=True, exist_ok=True)
        self.driver.save_screenshot(file)

    def errors(self):
        """Those of the page that is open. The server must have been given note_errors.PRELUDE."""
        return self.run("return errors")

    def layout_faults(self):
        return self.run(f"const faults =\n{LAYOUT_FAULTS}\nreturn faults();")
