"""People, things, whispers and the search, as a GM and a player use them over two adventures."""

from tests.browser.driver import LAPTOP
from tests.browser.site import SMALL_PHONE, SeatInPage, wait_for_python

SALT = """# Salt
## The ford
[[Mère Brine]] waits here, and flees to [[The inn|the inn]]. Ask [[Nobody]].

- Mère Brine: Attack 3, Health 14
- Old Tam (bystander)

### Loot
- Coral knife (Weapon +9): it hums (GM: when she is near)
- 3 pearls

### Omens (d2)
1. d4+10 crows
2. d4+10 gulls

## The inn
- Wren of the Exceedingly Long and Unbroken Thoroughfare (ally): Attack 1
"""


def test_loot_is_given_in_two_taps_and_handed_on(server, ann, gm, inspect):
    server.gm.act("load_adventure", text=SALT)
    server.gm.act("start_encounter", encounter="ford")
    assert ann.page.locator(".things").count() == 0
    gm.tap("Coral knife")
    inspect(gm, "giving loot")
    gm.tap("Nightjar")
    gm.sees("given", ".things")
    assert gm.taps == 2
    ann.sees("Weapon +9", ".vitals")
    gm.more("Give a thing")
    gm.fill("What is it?", "3 torches")
    gm.page.keyboard.press("Enter")
    gm.sees("Tap whoever gets it", "dialog")
    inspect(gm, "giving")
    gm.tap("Nightjar")
    ann.resize(320, 568)
    ann.sees("torches ×3", ".things")
    ann.page.locator(".things").scroll_into_view_if_needed()
    inspect(ann, "things")
    ann.tap("torches")
    ann.tap("Use it up")
    ann.sees("torches ×2", ".things")
    ann.tap("Coral knife")
    ann.sees("it hums", "dialog")
    assert "near" not in ann.page.locator("dialog").inner_text()
    inspect(ann, "a thing")
    ann.page.get_by_text("Someone else").click()
    ann.tap("Old Tam")
    ann.sees("hands Coral knife to Old Tam", ".dock")
    gm.tap("Old Tam")
    gm.sees("Coral knife", "dialog .things")
    gm.tap("Remove")
    gm.sees("This goes with them: Coral knife.", "dialog:last-of-type")


def test_a_line_of_gear_becomes_things(server, seated):
    server.gm.act("paste_hero", text="Kestrel\nAttack 3\nGear: rope, 2 flares\nNote: She owes Tam.")
    ann = seated("Ann", "Kestrel")
    ann.tap("Make it a thing")
    ann.sees("flares ×2", ".things")
    assert ann.button("Make it a thing").count() == 0


def test_the_gm_follows_names_and_keeps_notes(server, ann, gm, inspect):
    server.gm.act("load_adventure", text=SALT)
    server.gm.act("start_encounter", encounter="ford")
    gm.tap("Old Tam")
    assert gm.page.locator("dialog .meter").count() == gm.button("stunned").count() == 0
    gm.tap("Add a note that only you see")
    gm.fill("Only you see this", "Spies for [[Mere Brine]].")
    gm.tap("Save")
    gm.sees("Spies for", "dialog .gm-only")
    inspect(gm, "no numbers")
    gm.tap("Mere Brine")
    gm.sees("Health 14/14", "dialog:last-of-type")
    inspect(gm, "a person")
    gm.tap("Close")
    gm.tap("Close")
    gm.tap("the inn", exact=True)
    gm.tap("Start it")
    gm.tap("Find")
    gm.sees("Last met: The ford", "dialog")
    inspect(gm, "people")
    gm.fill("people, things", "brine")
    gm.sees("The ford encounter", "dialog")
    inspect(gm, "search")

    ann.tap("Story")
    ann.page.get_by_label("Whisper it to the GM").check()
    ann.fill("A line for the story", "I follow Tam")
    ann.tap("Say it")
    ann.sees("to the GM", "dialog .log")
    assert ann.page.get_by_label("Whisper it to the GM").is_checked()
    gm.tap("Close")
    gm.sees("Ann, to the GM: I follow Tam", "[aria-label=Play]")
    inspect(gm, "a whisper")
    ann.tap("People and search")
    ann.sees("Old Tam", "dialog:last-of-type")
    inspect(ann, "people")
    ann.fill("people, things", "spies")
    ann.sees("Nothing has all of those words")
    ann.fill("people, things", "TAM")
    ann.sees("I follow Tam", "dialog:last-of-type")
    inspect(ann, "search")


def test_a_note_on_someone_who_is_only_in_the_prep(server, ann, gm):
    server.gm.act("load_adventure", text=SALT)
    gm.tap("Find")
    gm.tap("Wren of the")
    gm.tap("Add a note that only you see")
    gm.fill("Only you see this", "A thief")
    gm.tap("Save")
    gm.sees("A thief", "dialog:last-of-type .gm-only")
    gm.sees("Bring in", "dialog:last-of-type")
    assert "Wren" not in str(ann.seat.view())


def test_the_browser_edition_remembers_too(arrive, inspect):
    gm = arrive(size=LAPTOP)
    wait_for_python(gm.page)
    made = SeatInPage(gm.page).post("campaigns", name="Ours")
    seat = SeatInPage(gm.page, made["path"], made["gm_token"])
    seat.act("set_up", party="fantasy")
    seat.act("load_adventure", text=SALT)
    seat.act("start_encounter", encounter="ford")
    address = f"{gm.page.url}gm.html?campaign={made['id']}"
    gm.open(address)
    gm.tap("pearls")
    gm.tap("Tansy")
    gm.tap("Roll on Omens")
    gm.page.get_by_label("No repeats").check()
    for _ in range(3):
        gm.tap("Roll openly")
    gm.sees("All of Omens had come up")
    gm.open(address)
    gm.resize(*SMALL_PHONE["viewport"].values())
    gm.tap("Find")
    gm.fill("people, things", "PEARL")
    gm.sees("Thorne gains pearls x3", "dialog")
    inspect(gm, "search")
