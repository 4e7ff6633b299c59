"""A tap on a player's phone does what was meant, once."""

import pytest
from playwright.sync_api import expect


def hero_of(server):
    return server.gm.view()["heroes"][0]


def facts(server, kind):
    entries = server.gm.get("/api/log")["entries"]
    return [entry["fact"] for entry in entries if entry["fact"]["type"] == kind]


def begin_turn(server, foes):
    """A fight in which it is Nightjar's turn."""
    foe_ids = server.gm.act("add_foes", text=foes)["created"]
    server.gm.act("start_fight", who=["Nightjar", *foe_ids])
    server.gm.act("fight_roll", who="Nightjar", step="initiative", dice=[6, 5])


def lose_replies(person):
    """Actions reach the table, and nothing comes back."""

    def deliver_and_drop(route):
        url = route.request.url.replace("table.test", "127.0.0.1")
        headers = {key: value for key, value in route.request.headers.items() if key != "origin"}
        route.fetch(url=url, headers=headers)
        route.abort()

    person.page.route("**/api/actions", deliver_and_drop)


def test_a_double_tap_presses_nothing_that_appears_under_it(ann, server):
    server.gm.act("adjust", who="Nightjar", xp=50)
    begin_turn(server, "Ogre: Attack *, Health 50")
    before = server.gm.view()["seq"]
    ann.page.evaluate("window.clicks = 0; document.addEventListener('click', () => clicks++)")
    openers = ("Ogre", "Spend XP", "Swap", "Something else")
    for opener in openers:
        ann.button(opener).evaluate("(button) => button.scrollIntoView({ block: 'start' })")
        ann.button(opener).dblclick(delay=60)
        expect(ann.page.locator("dialog[open]")).to_have_count(1)
        ann.page.keyboard.press("Escape")
        ann.page.wait_for_timeout(500)
    assert (ann.page.evaluate("clicks"), server.gm.view()["seq"]) == (len(openers), before)


def test_a_trait_on_the_sheet_makes_the_roll_that_is_due(ann, server):
    server.gm.act("call_roll", trait="Gliding")
    for name in ("More", "Roll for something else", "Notice"):
        ann.tap(name)
    assert not server.gm.view()["call"]["asks"][0]["answered"]
    ann.click(ann.page.locator("main .trait", has_text="Gliding"))
    assert server.gm.view()["call"]["asks"][0]["answered"]

    begin_turn(server, "Ogre: Attack *, Health 50")
    ann.button("Ogre").wait_for()
    ann.tap("Sonic Shout")
    attacks = [fact for fact in facts(server, "rolled") if fact.get("step") == "attack"]
    assert [(fact["trait"], fact["against"]["name"]) for fact in attacks] == [
        ("Sonic Shout", "Ogre")
    ]


def test_the_dock_tells_this_fight_and_not_the_last(ann, server):
    begin_turn(server, "Ogre: Attack *, Health 50")
    server.gm.act("set_up", real_dice=True)
    server.gm.act("attack", who="Nightjar", against="Ogre", dice=[6, 5])
    server.gm.act("fight_roll", who="Ogre", step="dodge", dice=[4, 5])
    ann.button("Roll damage").wait_for()
    assert not ann.button("plus one star").is_visible()
    ann.tap("Roll damage")
    ann.tap("3", exact=True)
    ann.sees("Round 1", ".wanted")
    ann.sees("Ogre takes 7.", ".news")
    server.gm.act("end_fight")
    server.gm.act("start_fight")
    ann.button("Roll initiative").wait_for()
    expect(ann.page.locator(".news, .result")).to_have_count(0)


def test_a_modifier_lasts_for_one_roll_in_one_place(ann, server):
    lose_replies(ann)
    ann.tap("plus one star")
    ann.tap("Gliding")
    expect(ann.page.locator(".dock output")).to_be_empty()
    ann.page.unroute("**/api/actions")
    begin_turn(server, "Ogre: Attack *, Health 50")
    ann.tap("Ogre")
    ann.tap("plus one star")
    ann.tap("Close")
    expect(ann.page.locator(".dock output")).to_be_empty()
    assert [fact["throw"]["rungs"] for fact in facts(server, "rolled")] == [1, 0]
    ann.expect_errors("net::ERR_")


def test_a_slow_tap_shows_that_it_is_being_sent(ann):
    held = []
    ann.page.route("**/api/actions", lambda route: held.append(route))
    ann.button("Gliding").click()
    ann.sees("Sending…", "#banners")
    held[0].continue_()
    ann.sees("Gliding", ".result")
    expect(ann.page.locator("#banners")).to_be_empty()


def test_the_builder_survives_new_rules_and_saves_one_hero(server, seated):
    server.gm.act("set_up", edition="high-five")
    bo = seated("Bo")
    bo.tap("Make my own")
    bo.fill("Name", "Moth")
    bo.page.keyboard.press("Enter")
    bo.tap("Save")
    assert server.gm.view()["heroes"] == []
    bo.fill("Trait 1", "Defense")
    bo.fill("Trait 2", "Attack")
    bo.sees("Attacks with Attack. Dodges with Defense.", ".pinned")
    server.gm.act("set_up", edition="five-by-five")
    bo.sees("The rules have changed", "dialog")
    bo.page.reload()
    bo.tap("Make my own")

    bo.fill("Trait 4", "Attack")
    bo.fill("Weapon", "-500")
    bo.tap("Save")
    refusal = bo.page.locator(".refusal").bounding_box()
    assert refusal["y"] + refusal["height"] < bo.button("Save").bounding_box()["y"]
    bo.fill("Trait 4", "")
    bo.fill("Weapon", "-1")
    expect(bo.page.locator(".refusal")).to_have_count(0)
    assert bo.scope.get_by_label("Weapon").get_attribute("inputmode") is None

    lose_replies(bo)
    bo.tap("Save")
    bo.sees("Moth", "main h2")
    bo.fill("Who they are", "A second try")
    bo.page.unroute("**/api/actions")
    bo.tap("Save")
    expect(bo.page.locator("dialog")).to_have_count(0)
    (hero,) = server.gm.view()["heroes"]
    assert hero["sheet"]["fights_with"]["attack"] == "Attack"
    bo.expect_errors("Failed to load resource")


def test_an_old_draft_keeps_a_raise_that_was_bought_since(ann, server):
    ann.tap("Edit")
    ann.fill("Who they are", "Mine")
    ann.tap("Close")
    server.gm.act("adjust", who="Nightjar", xp=8)
    ann.seat.act("raise_trait", trait="Sonic Shout")
    ann.tap("Edit")
    ann.sees("This sheet has changed", "dialog")
    ann.tap("Save")
    sheet = hero_of(server)["sheet"]["character"]
    assert (sheet["concept"], sheet["traits"][0]["target"]) == ("Mine", 8)


@pytest.mark.parametrize("junk", ['{"base": 1, "draft": {"rows": [null]}}', "{"])
def test_nothing_stored_wedges_a_page(junk, ann, server):
    keys = ["draft:new hero", f"draft:edit {hero_of(server)['id']}", "draft:sheet", "real-dice"]
    ann.page.evaluate(
        """([keys, junk]) => keys.forEach((key) => {
          localStorage.setItem(`highfive:${document.body.dataset.campaign}:${key}`, junk);
          localStorage.setItem(`highfive:${key}`, junk);
        })""",
        [keys, junk],
    )
    ann.tap("Edit")
    expect(ann.scope.get_by_label("Name").first).to_have_value("Nightjar")
    ann.tap("Close")
    ann.tap("Gliding")
    ann.sees("Gliding", ".result")


def test_a_script_error_does_not_pose_as_a_network_error(ann, server):
    ann.page.evaluate("() => { Array.prototype.reverse = () => { throw new Error('Planted'); }; }")
    server.gm.act("roll")
    ann.sees("a fault of its own", "#banners")
    assert "Connection lost" not in ann.page.inner_text("body")
    ann.tap("Reload")
    ann.sees("Nightjar", "main h2")
    ann.expect_errors("Planted")


def test_a_pasted_hero_is_previewed_and_a_fix_is_one_tap(server, seated):
    bo = seated("Bo")
    bo.tap("Paste or upload")
    bo.fill("The sheet", "Kestrel\nAttack ***\nWepon 3")
    bo.tap("Change it to")
    expect(bo.scope.get_by_label("The sheet")).to_have_value("Kestrel\nAttack ***\nWeapon 3")
    bo.sees("Weapon 3", ".understood .quiet")
    assert server.gm.view()["heroes"] == []
    bo.tap("Bring in")
    bo.sees("Weapon +3", ".vitals")


def test_any_line_of_a_pasted_hero_is_corrected_with_a_tap(seated, inspect):
    bo = seated("Bo")
    bo.page.set_viewport_size({"width": 375, "height": 1300})
    bo.tap("Paste or upload")
    bo.fill("The sheet", "Ana\nArco 3\nGatos 1\nSalud 12")
    bo.sees("Salud 12", ".preview code")
    bo.click(bo.scope.get_by_text("Correct a line"))
    bo.click(bo.scope.locator(".line-read summary", has_text="Gatos"))
    inspect(bo, "correcting")
    bo.tap("Weakness")
    bo.sees("Weakness: Gatos", ".lines-read")
    bo.tap("Health 12")
    expect(bo.scope.get_by_label("The sheet")).to_have_value(
        "Ana\nArco 3\nWeakness: Gatos\nHealth 12"
    )
    bo.sees("Health 12", ".understood .quiet")
    expect(bo.scope.locator(".preview .warning")).to_have_count(0)


def test_an_old_browser_is_told_so(server, visit):
    person = visit(server.url)
    expect(person.page.locator("#too-old")).to_be_hidden()
    person.page.add_init_script("delete window.HTMLDialogElement")
    person.page.reload()
    expect(person.page.locator("#too-old")).to_be_visible()
