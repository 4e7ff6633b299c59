"""A GM loads notes that were written for another game, and corrects the reader by tapping."""

from playwright.sync_api import expect

from tests.browser.driver import PHONE
from tests.browser.test_story import upload

NOTES = """# Salt Lamp

## The roost

> Feathers drift down. (GM: it is watching)

> **Sign:** No climbing.

The wind howls.

### Moor Shrike
7 HP, 13 STR, 11 DEX, 4 WIL, beak (d8)

### What it drops
- A ring ||cursed||
- A bone

### Reinforcements
- Chick x2: Attack 1, Health 1
"""


def test_notes_for_another_game_are_playable_in_a_few_taps(server, ann, visit, inspect):
    gm = visit(server.links["gm_url"], PHONE)
    gm.tap("Prep")
    gm.tap("Load an adventure")
    gm.fill("Paste its Markdown", NOTES)
    gm.sees("another game's numbers", "dialog >> nth=-1")
    gm.button("Tough foe").scroll_into_view_if_needed()
    inspect(gm, "doubts")
    gm.tap("Tough foe")
    gm.sees("Foes: Moor Shrike", "dialog >> nth=-1")
    gm.tap("Card", exact=True)
    expect(gm.page.locator("dialog .warning")).to_have_count(0)
    gm.click(gm.scope.get_by_text("Change what a part is"))
    gm.click(gm.scope.locator("summary", has_text="The wind howls."))
    inspect(gm, "parts")
    gm.tap("Card", exact=True)
    gm.sees("Card for players: The wind howls.", "dialog >> nth=-1")
    with gm.page.expect_download() as saved:
        gm.tap("Save the text")
    again = server.gm.http.post("/api/prep/preview", json={"text": saved.value.path().read_text()})
    assert again.json()["notices"] == [] and len(again.json()["encounters"][0]["cards"]) == 3
    gm.tap("Load it")
    gm.page.keyboard.press("Escape")

    gm.tap("Start: The roost")
    ann.sees("Moor Shrike")
    gm.tap("Show to everyone")
    gm.tap("Roll on this list")
    inspect(gm, "rolling")
    gm.tap("Roll openly")
    ann.sees("What it drops")
    gm.tap("Close")
    assert not any(word in ann.page.content() for word in ("watching", "cursed", "Chick"))
    gm.button("Bring in").scroll_into_view_if_needed()
    inspect(gm, "playing")
    gm.tap("Bring in Chick")
    ann.sees("Chick")


def test_many_stat_blocks_become_foes_with_one_tap(server, ann, visit):
    blocks = [f"### {name}\n7 HP, 13 STR, bite (d8)" for name in ("Shrike", "Eel", "Hob")]
    gm = visit(server.links["gm_url"], PHONE)
    gm.tap("Prep")
    gm.tap("Load an adventure")
    gm.fill("Paste its Markdown", "\n\n".join(["# Salt", "## Roost", *blocks]))
    gm.tap("Take all 3 stat blocks")
    gm.sees("Foes: Shrike, Eel, Hob", "dialog >> nth=-1")
    expect(gm.page.locator("dialog .warning")).to_have_count(0)
    gm.tap("Undo the last choice")
    expect(gm.page.locator("dialog .warning")).to_have_count(3)


def test_a_kept_foes_long_name_stays_on_the_screen(server, ann, visit):
    server.gm.act("load_adventure", text=f"## Quay\n- {'Donau' * 10} x3 (kept): Attack 1")
    server.gm.act("start_encounter", encounter="Quay")
    gm = visit(server.links["gm_url"], PHONE)
    gm.sees("Bring in Donau")
    assert gm.button("Bring in Donau").evaluate("(it) => it.scrollWidth <= it.clientWidth")
    assert gm.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_printed_adventure_has_its_pictures_wide_tables_and_sides(server, browser):
    columns = [f"Heading{letter * 6}" for letter in "abcdefghijkl"]
    wide = "\n".join("|" + "|".join(row) + "|" for row in (columns, "-" * 12, columns))
    cast = "- Osk (ally): Attack 1\n- Eel (kept): Attack 1"
    server.gm.act("load_adventure", text=f"## Quay\n\n{wide}\n\n{cast}")
    server.gm.act("save_card", encounter="Quay", picture=upload(server.gm))
    with browser.new_page(viewport={"width": 700, "height": 900}) as page:
        page.set_content(server.gm.http.get("/api/prep.html").text)
        assert page.locator(".card img").evaluate("(picture) => picture.naturalWidth") > 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 700
        assert page.locator(".cast th small").all_inner_texts() == ["KEPT FOE", "ALLY"]
