"""A table with no GM, played on one small phone, in both editions."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import SMALL_PHONE, SeatInPage, wait_for_python
from tests.browser.test_layout import HERO_SHEET


@pytest.fixture
def alone(request, in_browser):
    """Opens the solo page, after setting the table up. Its `gm` is for looking behind the page."""
    fixture = request.getfixturevalue

    def on_a_server(**set_up):
        server = fixture("server")
        server.gm.act("set_up", party="fantasy", no_gm=True, **set_up)
        link = f"{server.url}/?code={server.links['join_code']}&solo=1"
        person = fixture("visit")(link, SMALL_PHONE)
        person.sees("Pick a hero")
        person.gm, person.invitation = server.gm, f"Invite: {server.links['join_code']}"
        return person

    def on_the_site(**set_up):
        person = fixture("arrive")()
        wait_for_python(person.page)
        made = SeatInPage(person.page).post("campaigns", name="Our campaign")
        person.gm = SeatInPage(person.page, made["path"], made["gm_token"])
        person.gm.act("set_up", party="fantasy", no_gm=True, **set_up)
        person.open(f"{person.page.url}player.html?campaign={made['id']}")
        person.sees("Pick a hero")
        person.invitation = "Invite"
        return person

    return on_the_site if in_browser else on_a_server


def test_an_adventure_is_played_with_the_whole_party(alone, inspect, picture):
    solo = alone(adventure=True)
    solo.gm.act("paste_hero", text=HERO_SHEET)
    solo.tap("Play the whole party")
    picture(solo, "first")
    solo.tap("Begin the adventure")
    solo.sees("It is market day", ".card")
    assert solo.taps == 2 and solo.page.locator("dialog").count() == 0
    inspect(solo, "card")
    solo.tap("Read the GM’s notes")
    solo.sees("The miller", ".card strong")
    solo.tap("Roll on Market gossip")
    solo.sees("Market gossip (", ".dock")
    picture(solo, "table")
    solo.tap("On to the next encounter")
    solo.sees("The ruts lead down", ".card")
    picture(solo, "ford")
    solo.tap("Start a fight")
    picture(solo, "initiative")

    first, second, *_ = (hero["name"] for hero in solo.gm.view()["heroes"])
    solo.click(solo.page.locator(".party button").nth(1))
    solo.sees(second, ".wanted")
    solo.tap("Roll initiative")
    solo.sees(first, "main h2")
    solo.tap("Roll for all of them")
    solo.page.locator(".dock .targets").wait_for()
    inspect(solo, "fight")
    solo.resize(320, 568)
    picture(solo, "fight-320")
    assert solo.layout_faults() == []
    solo.tap("Something else")
    picture(solo, "something-else")
    solo.tap("Retreat together")
    solo.sees("The last card", "main summary")
    solo.tap("Undo")
    solo.page.locator(".dock .targets").wait_for()

    solo.page.reload()
    wait_for_python(solo.page)
    solo.page.locator(".party").wait_for()
    assert len(solo.gm.view()["screen"]["seats"]) == 1


def test_one_hero_makes_the_story_up(alone, picture):
    solo = alone()
    solo.tap(solo.gm.view()["heroes"][0]["name"])
    solo.tap("Oracle")
    solo.fill("A question", "Is the bridge down?")
    solo.tap("Very likely")
    solo.sees("(very likely): Is the bridge down? →", "dialog .answer")
    picture(solo, "oracle")
    solo.tap("Close")

    solo.tap("Table", exact=True)
    solo.sees(solo.invitation, "dialog")
    picture(solo, "table")
    solo.tap("Add a counter")
    solo.fill("Name", "Torches")
    solo.fill("Size", "4")
    solo.tap("Add the counter")
    solo.button("Torches +1").dblclick(delay=60)
    solo.sees("1 of 4", ".counter")

    solo.tap("Table", exact=True)
    solo.tap("Add foes")
    solo.fill("One kind to a line", "Bog Troll: Attack *, Health 9")
    solo.sees("Bog Troll", ".preview")
    solo.tap("Add", exact=True)
    solo.tap("Bog Troll")
    picture(solo, "rulings")
    solo.tap("Join the heroes")
    assert [ally["name"] for ally in solo.gm.view()["allies"]] == ["Bog Troll"]

    solo.tap("Table", exact=True)
    solo.tap("Award XP")
    solo.tap("Award it")
    solo.sees("XP 2", ".vitals")
    solo.tap("Give me an easy fight")
    solo.sees("initiative", ".wanted")
    assert solo.gm.view()["counters"][0]["value"] == 1


def test_the_yellow_button_leads_on_from_a_lost_fight_to_the_end(alone, inspect):
    solo = alone(adventure=True)
    hero = solo.gm.view()["heroes"][0]["name"]
    solo.tap(hero)
    yellow, pressed = solo.page.locator("main .primary.big"), []
    while "Finish the adventure" not in pressed:
        pressed.append(yellow.inner_text())
        solo.click(yellow)
        if pressed[-1] == "Start a fight":
            solo.gm.act("harm", who=[hero], amount="99")
            solo.sees("The heroes lose the fight.", ".news")
            solo.sees("Heal everyone", "main .primary.big")
            inspect(solo, "lost")
    assert pressed.count("Start a fight") == 2
    solo.sees("The end", ".card")
    inspect(solo, "end")


def test_a_player_at_a_new_address_goes_on_with_no_gm_to_ask(server, visit):
    server.gm.act("set_up", party="fantasy", no_gm=True)
    server.join("Ann").act("take_party")
    back = visit(server.links["join_url"]).join("Ann")
    back.tap("I am Ann")
    expect(back.page.locator(".party button")).to_have_count(4)
