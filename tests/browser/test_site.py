"""What a visitor to the browser edition gets."""

import base64
import io
import json
import re
import threading

import pytest
from openpyxl import Workbook
from PIL import Image
from playwright.sync_api import expect

from highfive import limits
from tests.browser.driver import LAPTOP
from tests.browser.site import SeatInPage, gm_in, wait_for_python
from tests.server import HomeServer
from tests.support import RELEASED

CANNOT_WORK = re.compile("join code|QR|Discord|far away|Quit|Backups|personal link|GM links", re.I)


def throw(visitor, stars):
    """Throw on the front page, and check its verdict against the dice that it shows."""
    visitor.page.get_by_role("radio").nth(stars).check()
    visitor.page.get_by_role("button", name="Throw the dice").click()
    visitor.sees("The dice show", ".why")
    first, second = (
        int(die.get_attribute("aria-label")) for die in visitor.page.locator(".counted .die").all()
    )
    success = first == second or (first % 6) * (second % 6) <= 2 * stars
    visitor.sees("Success" if success else "Failure", ".throw .outcome")


def upload(visitor, label, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    visitor.scope.get_by_label(label).set_input_files(file)


def test_the_front_page_rolls_while_python_loads_and_a_tap_waits_for_it(host, arrive, inspect):
    let_through = threading.Event()
    host.refuses = lambda file: "python/runtime" in file and not let_through.wait(60)
    visitor = arrive()
    try:
        for stars in [*range(6)] * 3:
            throw(visitor, stars)
        visitor.sees("games by Jeff Moore. This aid is unofficial")
        expect(visitor.page.locator("#loading")).to_contain_text(re.compile(r"[1-9]\d%"))
        inspect(visitor, "front")
        visitor.click_link("My hero")
    finally:
        let_through.set()
    wait_for_python(visitor.page)
    visitor.sees("Random superhero")
    assert len(visitor.page.workers) == 1 and host.asked.count("") == 1
    visitor.page.go_back()
    throw(visitor, 3)


def test_a_failed_download_is_tried_again(host, arrive, picture):
    host.refuses = lambda file: "libraries" in file
    visitor = arrive()
    visitor.sees("could not be downloaded", "#loading")
    picture(visitor, "failed")
    throw(visitor, 2)
    host.refuses = lambda file: False
    visitor.tap("Try again")
    visitor.take("My hero")
    visitor.sees("Random superhero")
    visitor.expect_errors("503")


def test_a_script_that_does_not_arrive_is_said_so(host, arrive):
    host.refuses = lambda file: file.endswith("tabs.js")
    visitor = arrive("hero.html")
    expect(visitor.page.get_by_role("link", name="try again")).to_be_visible()
    host.refuses = lambda file: False
    visitor.click_link("try again")
    wait_for_python(visitor.page)
    visitor.sees("Random superhero")
    visitor.expect_errors("503")


def test_a_browser_that_is_too_old_is_told_so_and_keeps_the_roller(host, arrive, picture):
    visitor = arrive(before="delete window.DecompressionStream")
    expect(visitor.page.get_by_text("too old")).to_be_visible()
    expect(visitor.page.get_by_role("link", name="My hero")).to_be_hidden()
    throw(visitor, 4)
    picture(visitor, "too-old")
    visitor.page.goto(f"{host.url}lab.html")
    expect(visitor.page.get_by_text("too old")).to_be_visible()
    assert not any("python/" in file for file in host.asked)


def test_my_hero_is_carried_to_a_paper_table(host, arrive, inspect):
    visitor = arrive()
    visitor.take("My hero")
    inspect(visitor, "choose")
    visitor.tap("Change the game")
    visitor.tap("five-by-five-2014")
    visitor.sees("The rules are five-by-five-2014")
    visitor.tap("Paste or upload")
    visitor.fill("The sheet", "Kestrel\nForgery 8\nHealth 9")
    visitor.sees("Kestrel", ".preview")
    visitor.tap("Bring in")
    for label in ("Health −1", "Health −1", "Health −1", "Karma +1", "XP +1", "XP +1"):
        visitor.button(label).click()
    for text in ("Health 6", "Karma 1", "XP 2"):
        visitor.sees(text, ".tallies")

    visitor.page.goto(host.url)
    visitor.taps = 0
    visitor.take("My hero")
    visitor.tap("Forgery")
    visitor.sees("Forgery", ".dock .result")
    assert visitor.taps == 2
    visitor.sees("Health 6", ".tallies")
    inspect(visitor, "hero")
    visitor.tap("Undo")
    visitor.switch_dice()
    visitor.tap("Forgery")
    for die, face in enumerate((2, 4)):
        visitor.click(visitor.scope.locator(".faces").nth(die).locator("button").nth(face - 1))
    visitor.sees("2 × 4 = 8", ".dock .result")
    visitor.resize(320, 568)
    assert visitor.layout_faults() == []


def test_a_solo_game_starts_from_the_front_page_and_is_continued_there(host, arrive, inspect):
    visitor = arrive()
    visitor.take("Play solo")
    inspect(visitor, "choices")
    visitor.button("A fantasy adventure").dblclick(delay=60)
    visitor.page.wait_for_timeout(500)
    visitor.tap("Play the whole party")
    visitor.tap("Begin the adventure")
    visitor.sees("It is market day", ".card")
    visitor.tap("Table", exact=True)
    visitor.tap("Invite")
    visitor.sees("Other phones cannot join", "dialog")

    visitor.page.goto(host.url)
    visitor.take("Play solo")
    visitor.tap("Continue Fantasy, solo")
    visitor.sees("It is market day", ".card")
    assert len(SeatInPage(visitor.page).get("campaigns")["campaigns"]) == 1


def test_a_table_on_one_device_with_a_picture_and_a_second_window(host, arrive, inspect):
    gm = arrive(size=LAPTOP, url=host.plain_url)
    seat = gm.run_a_table()
    assert not any("numpy" in file or "openpyxl" in file for file in host.asked)
    inspect(gm, "table")
    gm.tap("Play with everyone’s phones")
    gm.sees("Get the High Five program", "dialog")
    gm.tap("Close")
    for dialog in ("Players", "More"):
        gm.tap(dialog, exact=True)
        assert not CANNOT_WORK.search(gm.page.inner_text("body"))
        if dialog == "Players":
            gm.tap("Close")
    gm.tap("Shared screen")
    with gm.context.expect_page() as opened:
        gm.click_link("Open it on this device")
    tv = opened.value
    expect(tv.locator("main")).to_contain_text("Nightjar")
    assert "To join" not in tv.inner_text("body")
    gm.tap("Close")

    photo, exif = io.BytesIO(), Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "A secret maker"  # It was taken on its side.
    Image.new("RGB", (3200, 2000), "teal").save(photo, "JPEG", exif=exif)
    gm.more("Show a card")
    upload(gm, "Add a picture", "notes.txt", b"No picture")
    gm.sees("That is not a picture", "dialog")
    upload(gm, "Add a picture", "mill.jpg", photo.getvalue())
    gm.sees("Change the picture", "dialog")
    gm.tap("Show to everyone")
    shown = tv.locator(".stage img")
    expect(shown).to_have_js_property("naturalHeight", limits.PICTURE_SIDE)
    expect(shown).to_have_js_property("naturalWidth", 1000)

    workbook, file = Workbook(), io.BytesIO()
    for row in (("Name", "Attack", "Health"), ("Åsa’s rat", 1, 2)):
        workbook.worksheets[0].append(row)
    workbook.save(file)
    seat.act("add_foes", file=base64.b64encode(file.getvalue()).decode())
    seat.act("add_foes", file=base64.b64encode("Café imp: Attack 1".encode("cp1252")).decode())
    seat.act("add_foes", text="---\nname: Wraith\ntraits:\n  Chill: 3\n---\n", hidden=True)
    gm.tap("Start a fight")
    gm.sees("Heroes win", "dialog")
    gm.tap("Roll initiative!")
    for name in ("Åsa’s rat", "Café imp"):
        expect(tv.locator("main")).to_contain_text(name)
    assert "Wraith" not in tv.inner_text("body")

    gm.tap("More", exact=True)
    gm.click(gm.scope.get_by_text("Download, secrets"))
    assert b"A secret maker" not in base64.b64decode(
        json.loads(gm.downloads("The whole campaign").read_bytes())["pictures"][0]["data"]
    )
    assert "Café imp" in gm.downloads("Log as CSV").read_text(encoding="utf-8")
    assert not [file for file in host.asked if file.startswith("/")]


def test_odds_wait_for_numpy_if_it_cannot_be_downloaded_at_first(host, arrive):
    host.refuses = lambda file: "numpy" in file
    gm = arrive(size=LAPTOP, url=host.plain_url)
    seat = gm.run_a_table()
    seat.act("add_foes", text="Rat: Attack 1")
    with pytest.raises(Exception, match="could not be downloaded"):
        seat.act("invent_fight")
    seat.act("start_fight")
    host.refuses = lambda file: False
    seat.act("say", text="The network is back")
    gm.sees("Heroes win")
    gm.expect_errors("503")


def test_a_campaign_moves_to_the_installed_edition_and_back(host, arrive, inspect, tmp_path):
    visitor = arrive()
    seat = visitor.run_a_table()
    seat.act("set_up", name="Harbour Lights")
    seat.act("say", text="From the browser")
    visitor.open(f"{host.url}home.html")
    visitor.sees("Never downloaded", ".campaign")
    sent = visitor.downloads("Download").read_bytes()
    visitor.sees("Last downloaded", ".campaign")
    inspect(visitor, "home")

    with HomeServer(tmp_path / "home") as server:
        made = server.owner.http.post("/api/campaigns/import", content=sent).json()
        installed = server.gm_of(made)
        installed.act("say", text="From the program")
        log = installed.get("/api/log")["entries"]
        export = installed.http.get("/api/export").content
    file = next((tmp_path / "home").glob("harbour-lights*.highfive")).read_bytes()

    for data in (export, file):
        visitor.tap("Open a file")
        upload(visitor, "A downloaded campaign", "game", data)
        visitor.sees("Harbour Lights is ready", "dialog")
        visitor.tap("Close")
    visitor.tap("Open a file")
    upload(visitor, "A downloaded campaign", "old", (RELEASED / "campaign-1.sqlite").read_bytes())
    visitor.sees("is ready", "dialog")
    visitor.tap("Close")
    visitor.tap("More")
    assert not CANNOT_WORK.search(visitor.page.inner_text("body"))
    visitor.tap("Make a copy")
    visitor.sees("(copy) is ready", "dialog")
    visitor.tap("Open it")
    visitor.page.wait_for_url("**/gm.html*")
    wait_for_python(visitor.page)
    assert gm_in(visitor.page).get("log")["entries"][: len(log)] == log
    assert len(SeatInPage(visitor.page).get("campaigns")["campaigns"]) == 5


def test_a_link_to_a_campaign_on_another_device_says_so(arrive):
    visitor = arrive("gm.html?campaign=0123456789ab")
    expect(visitor.page.locator("#loading")).to_contain_text("not in this browser", timeout=60_000)


def test_a_gm_on_a_phone_sees_what_each_roll_of_a_fight_did(arrive, inspect):
    gm = arrive()
    gm.run_a_table().act("add_foes", text="Ogre x2: Attack 5, Health 25, Weapon 8")
    for name in ("Start a fight", "Roll initiative!", "Roll for the rest"):
        gm.tap(name)
    if not gm.button("Play the GM’s side").is_visible():
        gm.tap("Nightjar")
        gm.tap("Ogre 1")
    else:
        gm.tap("Play the GM’s side")
    gm.sees("Ogre 1", ".just-now")
    expect(gm.page.locator(".just-now .die").first).to_be_in_viewport()
    inspect(gm, "fight")


def test_my_hero_survives_an_undo_and_comes_back_from_a_download(host, arrive):
    visitor = arrive()
    visitor.take("My hero")
    visitor.tap("Random superhero")
    name = visitor.page.locator("main h2").first.text_content()
    visitor.tap("Undo")
    visitor.tap("Redo")
    visitor.tap("Swap")
    visitor.tap("Random fantasy hero")
    visitor.tap("Undo")
    visitor.sees(name, ".layout main h2")
    file = visitor.downloads("Download a copy").read_bytes()

    elsewhere = arrive("hero.html")
    wait_for_python(elsewhere.page)
    elsewhere.open(f"{host.url}home.html")
    elsewhere.tap("Open a file")
    upload(elsewhere, "A downloaded campaign", "hero.json", file)
    elsewhere.sees("My hero is ready", "dialog")
    elsewhere.page.goto(host.url)
    elsewhere.take("My hero")
    elsewhere.sees(name, ".layout main h2")


def test_rules_from_the_lab_get_a_table_if_there_is_none(host, arrive):
    designer = arrive("lab.html?doubles=plain&name=Grim")
    wait_for_python(designer.page)
    expect(designer.page.get_by_role("link", name="Front page")).to_be_visible()
    designer.page.get_by_role("button", name="Play by these rules").click()
    designer.page.wait_for_url("**/gm.html*")
    wait_for_python(designer.page)
    designer.sees("House rules", "dialog")
    designer.tap("Save")
    designer.sees("plays by Grim")
