"""Retakes the pictures in docs/images: `make screenshots`. Needs Chromium."""

import base64
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from tests.browser.driver import WATCHING, Person, launch
from tests.browser.site import SMALL_PHONE, Visitor, built_site, hosted, wait_for_python
from tests.browser.test_throw import SHOWING_AT, hold_the_clock
from tests.server import SEEDED, Server
from tests.support import ROOT

IMAGES = ROOT / "docs" / "images"
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
SMALL_TV = {"viewport": {"width": 1280, "height": 720}}
FRAME = "border: 4px solid #1d1a2b; border-radius: 14px; height: 720px"


def picture(person: Person) -> bytes:
    person.page.wait_for_timeout(700)  # for the odds to come
    return person.page.screenshot()


def side_by_side(browser: Browser, pictures: list[bytes], path: Path, frame: str = FRAME) -> None:
    sources = (base64.b64encode(each).decode() for each in pictures)
    images = "".join(f'<img style="{frame}" src="data:image/png;base64,{s}">' for s in sources)
    page = browser.new_page(viewport={"width": 1800, "height": 800})
    page.set_content(f'<div style="display: inline-flex; gap: 16px">{images}</div>')
    page.locator("div").screenshot(path=path, omit_background=True)


def take(browser: Browser, server: Server) -> None:
    server.gm.act("set_up", name="Harbour Lights", party="superhero", adventure=True)
    server.gm.act("start_encounter", encounter="The First Municipal Bank")
    heroes = [each["id"] for each in server.gm.view()["heroes"]]
    gm = Person(browser, server.links["gm_url"], LAPTOP)
    player = Person(browser, server.links["join_url"]).join("Sam")
    player.tap("Nightjar")
    for name, hero in zip(("Kit", "Ola", "Ravi"), heroes[1:], strict=True):
        server.join(name).act("take_hero", hero=hero)
    server.gm.act("start_fight")
    for hero in heroes:
        server.gm.act("fight_roll", who=hero, step="initiative", dice=[4, 5])
    server.gm.act("foes_act", tactics="spread")
    player.sees("Your turn")
    gm.sees("Heroes win")
    side_by_side(browser, [picture(gm), picture(player)], IMAGES / "table.png")

    screen = server.gm.http.post("/api/screen-link").json()["token"]
    tv = Person(browser, f"{server.url}/screen#token={screen}", SMALL_TV)
    tv.sees("Round 1")
    (IMAGES / "screen.png").write_bytes(picture(tv))

    lab = Person(browser, f"{server.url}/lab?dice=3d6&partial=1&name=Lucky", LAPTOP)
    (IMAGES / "lab.png").write_bytes(picture(lab))


def take_the_throw(browser: Browser, server: Server) -> None:
    server.gm.act("end_fight")
    player = Person(browser, server.links["join_url"], SMALL_PHONE, **WATCHING).join("Jo")
    player.tap("Random superhero")
    hold_the_clock(player)
    hero = server.gm.view()["heroes"][-1]
    trait = hero["sheet"]["character"]["traits"][0]["name"]
    server.gm.act("roll", who=hero["id"], trait=trait, dice=[6, 4])
    player.page.locator(".throw.playing").wait_for()
    frames = []
    for time in (140, 340, 540, 890):
        player.page.evaluate(SHOWING_AT, [time, {}])
        frames.append(player.page.locator(".throw").screenshot())
    side_by_side(browser, frames, IMAGES / "throw.png", frame="")


def take_of_the_site(browser: Browser) -> None:
    with hosted(built_site()) as host:
        host.add_prelude(SEEDED.format(2))
        visitor = Visitor(browser, host.url)
        wait_for_python(visitor.page)
        visitor.tap("Throw the dice")
        front = picture(visitor)
        visitor.take("My hero")
        visitor.page.get_by_text("Ready-made heroes").click()
        visitor.tap("Nightjar")
        visitor.tap("Notice")
        side_by_side(browser, [front, picture(visitor)], IMAGES / "browser.png")


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        Server(Path(folder, "game"), prelude=SEEDED.format(2)) as running,
    ):
        chromium = launch(playwright)
        take(chromium, running)
        take_the_throw(chromium, running)
        take_of_the_site(chromium)
