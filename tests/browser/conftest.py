import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.browser.driver import LAPTOP, PHONE, Person, chromium_path, launch
from tests.browser.programs import needed
from tests.browser.site import SMALL_PHONE, Visitor, built_site, hosted
from tests.server import SEEDED, Server

_TAKE_SEAT = """(token) => {
  const key = `highfive:${document.body.dataset.campaign}:player`;
  localStorage.setItem(key, JSON.stringify(token));
}"""


@pytest.fixture(scope="package")
def browser():
    """Playwright keeps an event loop running, so it must stop before other tests start theirs."""
    needed(chromium_path(), "browser tests need Chromium: install it, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def server(browser, tmp_path):
    with Server(tmp_path / "game.highfive", prelude=SEEDED.format(5)) as running:
        yield running


@pytest.fixture(scope="package")
def site(browser):
    """The folder of the browser edition."""
    return built_site()


@pytest.fixture
def host(site):
    """A file server for the browser edition, whose dice are repeatable."""
    with hosted(site) as running:
        running.add_prelude(SEEDED.format(5))
        yield running


@pytest.fixture(params=["installed", "in the browser"])
def in_browser(request):
    """Runs a test against both editions."""
    return request.param == "in the browser"


@pytest.fixture
def visit(server, open_browser):
    """Opens one of the server's pages."""
    return open_browser


@pytest.fixture
def arrive(host, open_browser):
    """Opens one of the browser edition's pages on a small phone, by default the front one."""

    def open_page(page="", size=SMALL_PHONE, url=host.url, **options):
        return open_browser(url + page, size, kind=Visitor, **options)

    return open_page


@pytest.fixture
def open_browser(browser):
    """Opens a page in a browser of its own. The test fails if any logs an error."""
    people = []

    def open_page(url, size=PHONE, kind=Person, **options):
        people.append(kind(browser, url, size, **options))
        return people[-1]

    yield open_page
    errors = [error for person in people for error in person.errors]
    for person in people:
        person.context.close()
    assert errors == []


@pytest.fixture
def seated(server, visit):
    """Opens the page of a player who has joined, and taken a hero if one is named."""

    def open_page(name, hero=None, size=PHONE, **options):
        seat = server.join(name)
        if hero:
            seat.act("take_hero", hero=hero)
        person = visit(server.url, size, **options)
        person.page.evaluate(_TAKE_SEAT, seat.token)
        person.page.reload()
        person.sees(hero or "Pick a hero", "main h2")
        person.seat = seat
        return person

    return open_page


@pytest.fixture
def ann(server, seated):
    """The player of Nightjar, at a table with the example superheroes."""
    server.gm.act("set_up", party="superhero")
    return seated("Ann", "Nightjar")


@pytest.fixture
def gm(server, visit):
    """The GM at a laptop. Ask for it after whatever sets the table up."""
    person = visit(server.links["gm_url"], LAPTOP)
    person.sees("The log")
    return person


@pytest.fixture
def picture(request):
    """Lets a screen settle. With SCREENSHOTS=folder, it also saves a picture of it."""

    def take(person, name):
        person.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        if folder := os.environ.get("SCREENSHOTS"):
            test = re.sub(r"\W+", "-", request.node.name)
            person.page.screenshot(path=Path(folder) / test / f"{name}.png")

    return take


@pytest.fixture
def inspect(picture):
    """Checks a screen's layout, and its accessibility with axe-core."""

    def check(person, name):
        page = person.page
        picture(person, name)
        found = Axe().run(page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], name
        if "/lab" not in page.url:
            assert person.layout_faults() == [], name
        assert (
            page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        ), name

    return check
