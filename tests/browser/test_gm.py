"""The GM's screen: seats, links, undo, and dialogs that tick the right people."""

from playwright.sync_api import expect

from tests.browser.driver import HOST


def test_a_wiped_phone_gets_its_seat_back_and_a_removed_one_is_told(ann, server, gm):
    ann.page.evaluate("localStorage.clear()")
    ann.page.goto(server.links["join_url"].replace("127.0.0.1", HOST))
    ann.join("Ann")
    ann.tap("I am Ann")
    ann.sees("Waiting for the GM")
    gm.click(gm.page.locator(".panel", has_text="A player is back").get_by_role("button").first)
    ann.sees("Nightjar", "main h2")
    assert [seat["name"] for seat in server.gm.view()["screen"]["seats"]] == ["Ann"]

    ann.tap("Edit")
    server.gm.act("remove_seat", seat="Ann")
    ann.sees("This device has no seat now")
    assert "Bearer" not in ann.page.inner_text("body")
    ann.expect_errors("401")


def test_a_wrong_link_and_a_final_slash_cost_nothing(server, gm):
    gm.page.goto("about:blank")
    gm.page.goto(f"http://{HOST}:{server.port}/gm/#token=of-another-campaign")
    gm.sees("another campaign", "#banners")
    gm.page.reload()
    gm.sees("A new campaign")
    gm.expect_errors("401")


def test_the_qr_code_follows_the_network(server, gm):
    gm.sees("127.0.0.1", ".address")
    invite = server.gm.get("/api/invite")
    invite["links"][0]["address"] = "http://hotspot.test"
    gm.page.route("**/api/invite", lambda route: route.fulfill(json=invite))
    gm.sees("hotspot.test", ".address")


def test_dialogs_tick_only_those_who_are_here_and_in_play(ann, server, gm):
    ann.tap("Swap")
    ann.tap("Brickhouse")
    gm.sees("Brickhouse Ann", ".cast")
    for opener in ("Call a roll", "Start a fight"):
        gm.tap(opener)
        assert gm.scope.locator("label:has(:checked)").all_inner_texts() == ["Brickhouse"]
        gm.page.keyboard.press("Escape")


def test_the_odds_follow_foes_who_arrive_as_a_fight_is_being_started(server, visit):
    server.gm.act("set_up", name="Harbour Lights")
    server.gm.act("paste_hero", text="Kestrel\nAttack ***")
    gm = visit(server.links["gm_url"])
    gm.tap("Start a fight")
    server.gm.act("add_foes", text="Rat: Attack 0, Health 1")
    gm.sees("Heroes win 99%", "dialog")
    server.gm.act("add_foes", text="Dragon x3: Attack *****, Health 30, Weapon 20")
    gm.sees("Heroes win <1%", "dialog")


def test_a_closed_dialog_takes_its_modifier_with_it(ann, server, gm):
    server.gm.act("call_roll", trait="Notice", who=["Nightjar"])
    gm.sees("0 of 1 answered")
    gm.tap("Nightjar Ann")
    secret, trait = gm.scope.get_by_label("In secret"), gm.scope.locator(".trait").first
    assert secret.bounding_box()["y"] < trait.bounding_box()["y"]
    gm.tap("plus one star", exact=True)
    gm.tap("Close")
    gm.tap("Roll for them")
    assert server.gm.view()["log"][-1]["fact"]["throw"]["rungs"] == 0


def test_an_attack_is_one_passage_and_undo_lists_all_it_takes(ann, server, gm):
    server.gm.act("add_foes", text="Ogre: Attack *, Health 50")
    server.gm.act("start_fight", who=["Nightjar", "Ogre"])
    server.gm.act("fight_roll", who="Nightjar", step="initiative", dice=[6, 5])
    server.gm.act("set_up", real_dice=True)
    server.gm.act("attack", who="Nightjar", against="Ogre", dice=[6, 5])
    server.gm.act("fight_roll", who="Ogre", step="dodge", dice=[4, 5])
    server.gm.act("fight_roll", who="Nightjar", step="damage", dice=[3])
    server.join("Late").act("paste_hero", text="Kestrel\nAttack ***")
    gm.sees("Kestrel", ".log")
    before = server.gm.view()

    attack = gm.page.locator(".log li", has_text="Nightjar hits Ogre.")
    assert attack.locator(".story").inner_text() == (
        "Nightjar hits Ogre. Ogre's dodge fails. Ogre takes 7."
    )
    assert "weapon" not in attack.inner_text()
    expect(gm.page.locator(".log button")).to_have_count(0)
    gm.click(attack)
    for text in ("weapon", "Ogre takes 7.", "Round 1", "Kestrel. This removes the hero."):
        gm.sees(text, "dialog")
    gm.tap("Undo it all")
    assert len(server.gm.view()["heroes"]) == 4
    gm.tap("Redo all 4")
    assert [server.gm.view()[key] for key in ("fight", "foes")] == [before["fight"], before["foes"]]
    expect(gm.page.locator('.log .undone[data-kind="undo"]')).to_have_count(4)
    expect(gm.page.locator('.log .undone:not([data-kind="undo"])')).to_have_count(0)


def test_foes_with_a_notice_are_shown_before_they_are_added(ann, server, gm):
    gm.tap("Add foes")
    gm.fill("One kind", "Imp x3: Attack *, Wepon 2")
    gm.sees("Imp × 3", ".understood")
    gm.sees("Wepon 2", ".preview code")
    gm.page.reload()
    gm.tap("Add foes")
    gm.tap("Change it to")
    gm.tap("Add", exact=True)
    gm.page.locator(".pip").first.wait_for()
    foes = [foe for foe in server.gm.view()["foes"] if not foe.get("hidden")]
    assert [foe["sheet"]["character"]["weapon"] for foe in foes] == [2, 2, 2]
    gm.tap("Add foes")
    expect(gm.page.get_by_label("One kind")).to_have_value("")


def test_rules_that_do_not_fit_offer_the_nearest_rungs(server, gm):
    server.gm.act("set_up", edition="five-by-five")
    server.gm.act("paste_hero", text="Kestrel\nSwordplay 5")
    gm.tap("More")
    gm.tap("Settings")
    gm.choose("Rules", "High Five")
    gm.tap("Save")
    gm.click(gm.scope.get_by_label("nearest rungs"))
    gm.tap("Save")
    assert server.gm.view()["rules"] == "high-five"
    gm.expect_errors("400")
