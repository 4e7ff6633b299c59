import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.browser.driver import PHONE, Person, chromium_path, launch
from tests.server import SEEDED, Server


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        missing = "browser tests need Chromium: install it, or set CHROMIUM to its path"
        pytest.fail(missing) if os.environ.get("CI") else pytest.skip(missing)
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def server(browser, tmp_path):
    with Server(tmp_path / "game.highfive", prelude=SEEDED.format(5)) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a page in a browser of its own. The test fails if any logs an error."""
    people = []

    def open_page(url, size=PHONE, **options):
        people.append(Person(browser, url, size, **options))
        return people[-1]

    yield open_page
    errors = [error for person in people for error in person.errors]
    for person in people:
        person.context.close()
    assert errors == []


@pytest.fixture
def inspect(request):
    """Checks a screen with axe-core. With SCREENSHOTS=folder, it also saves a picture."""

    def check(person, name):
        page = person.page
        page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        if folder := os.environ.get("SCREENSHOTS"):
            test = re.sub(r"\W+", "-", request.node.name)
            page.screenshot(path=Path(folder) / test / f"{name}.png")
        found = Axe().run(page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], name
        assert (
            page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        ), name

    return check
