"""The GM's screen through a campaign: the prep, cards, allies and rulings."""

import io
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import LAPTOP
from tests.browser.test_layout import DISTINCT, begin_fight, in_view
from tests.game.test_loading_again import HEIST, WOLVES

MILL = """# Trouble at the Mill

## The yard

The dog likes <b>cheese</b>.

> The wheel is turning.

- Flour Ghost x3: Attack *, Health 2, Wepon 2
"""


@pytest.fixture
def prepared(server):
    server.gm.act("set_up", party="superhero", adventure=True)


def prep(server):
    return server.gm.get("/api/prep")


def upload(person, label, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    person.scope.get_by_label(label).set_input_files(file)


def png():
    out = io.BytesIO()
    Image.new("RGB", (300, 200), "teal").save(out, "PNG")
    return out.getvalue()


def unfold(person, summary):
    person.click(person.scope.locator("summary", has_text=summary).first)


def open_character(person, name):
    person.click(person.page.locator(".figure", has_text=name))


def named(server, name):
    view = server.gm.view()
    sides = ("heroes", "allies", "foes", "bystanders")
    return next(
        each | {"in": side} for side in sides for each in view[side] if each["name"] == name
    )


def downloaded(person, label):
    with person.page.expect_download() as download:
        person.tap(label)
    return Path(download.value.path()).read_text(encoding="utf-8")


def test_a_first_gm_reads_a_card_aloud_within_five_taps(server, gm, inspect):
    gm.tap("Open the table")
    gm.tap("Midnight at the Blue Plate")
    card = gm.page.locator(".adventure .card").first
    expect(card).to_contain_text("It is one minute to midnight")
    assert in_view(gm, card, ".column")
    gm.tap("Show to everyone")
    assert gm.taps == 3
    ann, bo = server.join("Ann"), server.join("Bo")
    assert "one minute to midnight" in ann.view()["card"]["text"]
    inspect(gm, "first-card")

    gm.click(gm.page.get_by_role("button", name="Show to some"))
    gm.click(gm.scope.get_by_label("Bo"))
    gm.tap("Show to those ticked")
    assert [len(seat.get("/api/cards")["cards"]) for seat in (ann, bo)] == [1, 2]
    gm.tap("Roll on Word on the night shift")
    gm.tap("Roll in secret")
    gm.sees("Word on the night shift", "dialog .warning")
    gm.tap("Close")
    assert "night shift" not in str(ann.view()["log"])
    gm.tap("Reveal")
    assert "night shift" in ann.view()["log"][-1]["text"]


def test_an_adventure_is_loaded_changed_sized_and_saved(server, gm, inspect):
    server.gm.act("set_up", party="fantasy")
    gm.tap("Prep", exact=True)
    gm.tap("Load an adventure")
    upload(gm, "choose its file", "mill.md", MILL.encode("utf-16"))
    gm.sees("Flour Ghost × 3", ".understood")
    upload(gm, "choose its file", "mill.md", MILL.encode("utf-8-sig"))
    gm.sees("Wepon 2", ".preview code")
    inspect(gm, "loading")
    gm.tap("Change it to")
    gm.tap("Load it")
    gm.sees("Heroes win", "dialog .encounter-row")

    gm.tap("1. The yard")
    gm.sees("The dog likes <b>cheese</b>.", "dialog .prose >> nth=-1")
    before = prep(server)
    gm.tap("Make it easier or harder")
    gm.tap("Hard")
    gm.button("Make these changes").wait_for()
    inspect(gm, "resizing")
    assert prep(server) == before
    gm.tap("Make these changes")
    yard = prep(server)["encounters"][0]
    assert abs(server.gm.get(f"/api/prep/odds?encounter={yard['id']}")["heroes_win"] - 0.6) < 0.07
    gm.tap("Close")

    gm.tap("Add an encounter")
    gm.fill("Name", "The loft")
    gm.fill("Allies", "Biscuit: Attack *, Health 4")
    gm.page.keyboard.press("Escape")  # by accident
    gm.tap("Add an encounter")
    gm.tap("Save", exact=True)
    gm.tap("Add a card")
    gm.fill("Its words", "A map of the loft")
    upload(gm, "Add a picture", "map.png", png())
    gm.scope.locator("img.picture").wait_for()
    gm.tap("Save", exact=True)
    gm.tap("Add a table")
    gm.fill("Name", "In the sacks")
    gm.fill("Results", "Bones\n\nWheat\n")
    gm.tap("Save", exact=True)
    gm.tap("Earlier")
    gm.sees("1 of 2", "dialog >> nth=-1")
    inspect(gm, "encounter")
    loft = prep(server)["encounters"][0]
    assert (loft["allies"]["names"], loft["tables"][0]["rows"]) == (["Biscuit"], ["Bones", "Wheat"])
    assert loft["cards"][0]["picture"]
    gm.tap("Close")

    assert "> A map of the loft" in downloaded(gm, "Save as Markdown")
    gm.context.add_init_script("window.print = () => {}")
    with gm.context.expect_page() as paper:
        gm.click(gm.scope.get_by_role("link", name="Print"))
    expect(paper.value.locator("body")).to_contain_text("In the sacks")


@pytest.mark.parametrize("size", [(1366, 768), (320, 568)], ids=["laptop", "phone"])
def test_a_file_is_loaded_again_with_the_gms_choices(server, gm, inspect, size):
    name = "Finale " + "of the very long night " * 3 + "Unpronounceable"
    heist = HEIST.replace("Finale", name)
    server.gm.act("set_up", party="fantasy")
    server.gm.act("load_adventure", text=heist)
    server.gm.act("load_adventure", text=WOLVES)
    hook, _, finale = (each["id"] for each in prep(server)["encounters"][:3])
    server.gm.act("save_encounter", encounter=hook, notes="A raven comes.\n\nIt is unsigned.")
    server.gm.act("save_encounter", encounter=finale, foes="Banker: Attack 2, Health 20")
    edited = heist.replace("A letter", "A parcel").replace("Health 8", "Health 9")
    edited = edited.replace("docks", "taverns") + "\n## Getaway\nRun.\n"
    gm.resize(*size)
    gm.tap("Prep", exact=True)
    gm.tap("Load an adventure")
    upload(gm, "choose its file", "heist.md", edited.encode())
    gm.sees("Changes: 2. Changed both here and in the file: 2.", "dialog .pinned >> nth=-1")
    inspect(gm, "chosen")
    gm.tap("Show", exact=True)
    gm.tap("Take the file’s")
    inspect(gm, "questions")

    server.gm.act("save_encounter", encounter=hook, name="Bait")  # in another tab
    gm.sees("Bait: the notes", ".question")
    gm.tap("Take the file’s")
    unfold(gm, "Adds")
    inspect(gm, "changes")
    gm.button("Load it").dblclick()
    gm.sees("4. Getaway", "dialog")
    first, _, third, *rest = prep(server)["encounters"]
    assert first["notes"].startswith("A parcel") and "20" in third["foes"]["text"]
    assert len(rest) == 4

    gm.tap("Load an adventure")
    gm.fill("Paste its Markdown", WOLVES.replace("Wolves", "{{ title }}").replace("Ice", "Mud"))
    gm.sees("no title of its own", ".update")
    inspect(gm, "unclear")
    gm.choose("Load it as", "An update of Wolves")
    gm.sees("The Lake: the notes", ".update")
    gm.tap("Load it")
    assert [each["title"] for each in prep(server)["adventures"]] == ["Heist", "Wolves"]
    assert prep(server)["encounters"][-2]["notes"] == "Mud."


def test_foes_typed_before_a_change_of_rules_keep_their_meaning(server, gm, picture):
    server.gm.act("set_up", edition="five-by-five-2014")
    server.gm.act("save_encounter", name="Crypt", foes="Ghoul: Attack 4, Health 6")
    gm.tap("Prep", exact=True)
    gm.tap("1. Crypt")
    gm.tap("Edit notes and cast")
    server.gm.act("set_up", edition="high-five")
    gm.sees("Attack ★★", ".cast-lines")
    gm.fill("Foes", "Ghoul: Attack 4, Health 9")
    gm.tap("Save", exact=True)
    gm.sees("Read as five-by-five-2014")
    picture(gm, "warned")
    gm.tap("Save", exact=True)
    gm.sees("Health 9", ".cast-lines")
    assert prep(server)["encounters"][0]["foes"]["text"] == "Ghoul: Attack ★★, Health 9"


def test_only_the_odds_in_sight_are_asked_for_and_again_for_a_new_party(server, gm, picture):
    rooms = (f"## Room {n}\n\n- Rat {n}a: Attack *, Health 9, Weapon 9\n" for n in range(1, 101))
    server.gm.act("set_up", party="fantasy")
    server.gm.act("load_adventure", text="# Rooms\n\n" + "\n".join(rooms))
    asked = []
    gm.page.on("request", lambda request: "prep/odds" in request.url and asked.append(request.url))
    gm.tap("Prep", exact=True)
    rows = gm.scope.locator(".encounter-row")
    expect(rows.nth(3)).to_contain_text("Heroes win >99%", timeout=20_000)
    picture(gm, "hundred")
    gm.fill("Find an encounter", "room 87")
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("Heroes win", timeout=20_000)
    assert len(asked) < 15
    server.gm.act("set_away", who=[hero["id"] for hero in server.gm.view()["heroes"]])
    expect(rows).to_contain_text("No hero is here")
    gm.resize(320, 568)
    assert gm.layout_faults() == []
    gm.tap("Start Room 87")
    gm.sees("Rat 87a", '[aria-label="The cast"]')


def test_allies_seats_and_rulings(prepared, server, gm, inspect):
    ann = server.join("Ann")
    ann.act("take_hero", hero="Nightjar")
    gm.tap("Add foes")
    gm.fill("One kind", "Osk: Attack **, Health 8")
    gm.choose("Their part", "as allies")
    gm.tap("Add", exact=True)
    open_character(gm, "Osk")
    gm.choose("Run by", "Ann")
    gm.sees("Osk Ann", '[aria-label="The cast"]')
    upload(gm, "Add a portrait", "osk.png", png())
    gm.button("Remove portrait").wait_for()
    inspect(gm, "character")
    gm.tap("stunned")
    osk = ann.view()["me"]["characters"][1]
    assert osk["portrait"] and osk["tags"][0]["skips"]

    gm.tap("Players")
    gm.tap("Take back Osk")
    gm.tap("Real dice for Ann")
    gm.choose("And also", "Jumper Cable")
    gm.button("Take back Jumper Cable").wait_for()
    inspect(gm, "players")
    me = ann.view()["me"]
    assert me["real_dice"] and [each["name"] for each in me["characters"]] == [
        "Nightjar",
        "Jumper Cable",
    ]
    gm.tap("Shared screen")
    screen = server.seat(gm.scope.get_by_label("Its link").input_value().partition("#token=")[2])
    assert screen.view()["me"]["code"]
    gm.tap("Revoke every such link")
    assert screen.http.get("/api/view").status_code == 401
    gm.tap("Close")

    gm.more("Who is here")
    gm.tap("Brickhouse: Here")
    gm.tap("Close")
    gm.more("Harm or heal")
    gm.fill("By a number", "3")
    gm.click(gm.scope.get_by_label("All heroes"))
    gm.tap("Harm them")
    heroes = server.gm.view()["heroes"]
    assert sorted(hero["full_health"] - hero["health"] for hero in heroes) == [0, 3, 3, 3]
    gm.more("Show a card")
    gm.fill("Its words", "Psst")
    gm.click(gm.scope.get_by_label("Ann"))
    gm.tap("Show to those ticked")
    assert ann.get("/api/cards")["cards"][0]["text"] == "Psst" and not ann.view()["card"]

    server.gm.act("start_scene", stakes=3, label="The ferry")
    unfold(gm, "Move them by hand")
    gm.tap("Failures +1")
    assert ann.view()["scene"]["black"] == 1
    open_character(gm, "Osk")
    gm.choose("Side", "With the foes")
    expect(gm.page.locator("h2", has_text="Allies")).to_have_count(0)
    assert named(server, "Osk")["in"] == "foes"


def test_an_invented_fight_has_advice_and_a_retreat(prepared, server, gm, picture):
    gm.tap("Start a fight")
    gm.tap("fair")
    gm.sees("Heroes win", "dialog")
    gm.tap("What matters")
    expect(gm.scope.locator("img.chart")).to_have_js_property("naturalWidth", 760, timeout=30_000)
    picture(gm, "advice")
    gm.tap("Close")
    gm.tap("Roll initiative!")
    gm.tap("End the fight")
    gm.tap("foes")
    assert server.gm.view()["fight"] is None
    gm.tap("More")
    unfold(gm, "Download")
    assert "Nightjar" in downloaded(gm, "heroes.txt")


def test_a_fight_is_made_fair_after_its_encounter_has_started(prepared, server, gm):
    for name, hero in (("Ann", "Nightjar"), ("Bo", "Brickhouse")):
        server.join(name).act("take_hero", hero=hero)
    server.gm.act("start_encounter", encounter="The First Municipal Bank")
    gm.sees("Heroes win", ".coming-fight")
    gm.tap("Make it easier or harder")
    gm.tap("Make these changes")
    expect(gm.page.locator(".pip")).to_have_count(5)
    view = server.gm.view()
    here = [each["id"] for each in view["heroes"] + view["foes"] if not each.get("away")]
    odds = server.gm.http.get("/api/odds", params={"who": here}).json()
    assert abs(odds["heroes_win"] - 0.8) < 0.07

    gm.resize(1024, 500)
    gm.page.locator(".adventure .prose p").last.scroll_into_view_if_needed()
    server.gm.act("start_fight")
    expect(gm.page.locator(".fight h2")).to_be_in_viewport()
    server.gm.act("retreat", side="foes")
    gm.sees("The fight is over")
    gm.tap("Start: The Number 9")
    expect(gm.page.get_by_text("The fight is over")).to_have_count(0)


def test_solo_at_set_up_leads_to_the_players_page(server, gm):
    with gm.page.expect_request(lambda request: "solo=1" in request.url) as opened:
        gm.tap("Play solo")
    assert parse_qs(urlsplit(opened.value.url).query)["code"] == [server.links["join_code"]]
    assert server.gm.view()["no_gm"] and prep(server)["encounters"]


def test_a_whole_fight_stays_in_view_beside_the_adventure(prepared, server, visit, picture):
    server.gm.act("random_hero")
    server.gm.act("start_encounter", encounter="Midnight at the Blue Plate")
    server.gm.act("next_card")
    server.gm.act("add_counter", name="Alarm", size=6)
    for hero in begin_fight(server, DISTINCT):
        server.gm.act("skip", who=hero)
    gm = visit(server.links["gm_url"], LAPTOP)
    gm.sees("Heroes win", ".fight")
    gm.sees("Dot Kowalski", ".adventure")
    for size in ((1366, 768), (1024, 768)):
        gm.resize(*size)
        picture(gm, f"fight-{size[0]}")
        assert gm.page.evaluate("document.documentElement.scrollHeight") <= 768
        fighters = gm.page.locator('[aria-label="The cast"] .figure:visible').all()[:17]
        parts = [gm.page.locator(".fight"), gm.page.locator(".log li").nth(5), *fighters]
        assert len(fighters) == 17 and all(in_view(gm, part, ".column") for part in parts)
        assert gm.layout_faults() == []
