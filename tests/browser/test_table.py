"""A GM and two players, all at phone size, through everything that can go wrong."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import HOST

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
STALL = """{{
  const real = fetch;
  window.fetch = (path, init) => (path === "api/{}" ? new Promise(() => {{}}) : real(path, init));
  null;
}}"""


@pytest.fixture
def party(server, visit, seated):
    gm = visit(server.links["gm_url"])
    gm.choose("Add an example party", "Superheroes, with foes")
    gm.tap("Open the table")
    ann = seated("Ann", "Nightjar")
    bo = seated("<i>Bo</i> 🎲", "Brickhouse", color_scheme="dark")
    return gm, ann, bo


def rolls(server):
    return [entry for entry in server.gm.get("/api/log")["entries"] if entry["kind"] == "roll"]


def test_join_call_secret_fight_and_undo(party, server, inspect):
    gm, ann, bo = party
    assert not ann.page.evaluate("isSecureContext") and "token" not in gm.page.url
    ann.sees("<i>Bo</i> 🎲 plays Brickhouse")
    ann.tap("plus one star")
    expect(ann.button("Sonic Shout")).to_have_accessible_name(
        "Sonic Shout three stars → four stars target 8 78%"
    )
    ann.tap("Sonic Shout")
    ann.sees("target 8", ".result")
    ann.sees("Sonic Shout", "#spoken")
    expect(ann.page.locator(".dock output")).to_be_empty()
    inspect(ann, "rolled")

    gm.tap("Call a roll")
    gm.tap("Notice")
    gm.tap("minus one star")
    inspect(gm, "calling")
    gm.tap("Call it")
    bo.sees("The GM calls for Notice")
    inspect(bo, "called")
    bo.switch_dice()
    bo.tap("Roll Notice")
    bo.sees("Brickhouse: Roll Notice", "dialog")
    inspect(bo, "real-dice")
    for die in bo.scope.get_by_role("button", name="6").all():
        bo.click(die)
    bo.sees("a six counts as zero", ".result")
    assert bo.page.evaluate("document.getAnimations().length") == 0
    gm.sees("1 of 2 answered")
    gm.sees("real dice", ".log")
    inspect(gm, "answers")

    gm.tap("Call a roll")
    gm.tap("My own")
    gm.fill("What for?", "Ambush")
    gm.tap("Roll in secret")
    ann.tap("Roll Notice")
    assert "Ambush" not in ann.page.content()
    gm.tap("Reveal")
    ann.sees("Revealed: GM")

    gm.tap("Start a fight")
    gm.sees("Heroes win", "dialog")
    inspect(gm, "starting")
    gm.tap("Roll initiative!")
    server.gm.act(
        "fight_roll", who=server.gm.view()["heroes"][0]["id"], step="initiative", dice=[6, 6]
    )
    gm.tap("Roll for the rest")
    ann.page.locator(".dock .targets").wait_for()
    inspect(ann, "your-attack")
    before, taps = server.gm.view(), ann.taps
    ann.tap("Baron")
    ann.tap("Sonic Shout")
    gm.sees(re.compile("Nightjar (hits|misses) Baron Mainspring"), ".just-now")
    assert ann.taps - taps == 2 and "Heroes win" not in ann.page.content()
    gm.sees("Heroes win")
    inspect(gm, "fight")
    gm.tap("↶ Undo")
    ann.sees("Undone")
    ann.page.locator(".dock .targets").wait_for()
    assert [server.gm.view()[key] for key in ("fight", "foes")] == [before["fight"], before["foes"]]


def test_a_double_tap_and_a_second_tab_give_one_roll(ann, server):
    ann.tap("plus one star")
    ann.button("Gliding").dblclick(delay=80)
    ann.sees("Gliding", ".result")
    other = ann.context.new_page()
    other.add_init_script(STALL.format("changes"))  # so this tab stays a moment behind
    other.goto(f"http://{HOST}:{server.port}/")
    expect(other.get_by_role("button", name="Fast Talk")).to_be_visible()
    other.evaluate(STALL.format("view"))
    ann.tap("Fast Talk")
    with other.expect_response("**/api/actions"):
        other.get_by_role("button", name="Fast Talk").click()
    assert [entry["label"] for entry in rolls(server)] == ["Gliding", "Fast Talk"]


def test_a_phone_that_slept_catches_up_and_keeps_its_typing(ann, server):
    ann.tap("Edit")
    ann.fill("Who they are", "Half a thou")
    ann.page.evaluate(SET_HIDDEN, True)
    for number in range(30):
        server.gm.act("roll", label=f"<{number}>")
    assert "<0>" not in ann.page.inner_text("body")
    ann.page.evaluate(SET_HIDDEN, False)
    ann.sees("<29>")
    text = ann.page.inner_text(".log")
    assert [text.count(f"<{number}>") for number in range(30)] == [1] * 30
    ann.page.keyboard.type("ght")
    ann.page.reload()
    ann.tap("Edit")
    expect(ann.scope.get_by_label("Who they are")).to_have_value("Half a thought")


def test_a_restart_is_visible_and_no_tap_fires_later(party, server, inspect):
    gm, ann, _ = party
    server.stop()
    ann.sees("Connection lost")
    ann.tap("Gliding")
    ann.sees("was not sent")
    inspect(ann, "offline")
    server.start()
    for person in party:
        expect(person.page.get_by_text("Connection lost")).to_be_hidden(timeout=10_000)
        person.expect_errors("net::ERR_")
    ann.tap("Notice")
    gm.sees("Notice", ".log")
    assert [entry["label"] for entry in rolls(server)] == ["Notice"]


def test_polling_takes_over_when_the_stream_is_silent(server, visit):
    ann = visit(server.links["join_url"])
    ann.page.evaluate(STALL.format("changes"))
    ann.join("Ann")
    server.gm.act("roll", label="Thunder")
    ann.sees("Thunder")


def test_the_keyboard_alone_joins_and_rolls(server, visit):
    server.gm.act("set_up", party="fantasy")
    ann = visit(server.links["join_url"])
    keys = ann.page.keyboard

    def press(name):
        button = ann.button(name)
        button.wait_for()
        for _ in range(20):
            if button.evaluate("(element) => element === document.activeElement"):
                break
            keys.press("Tab")
        keys.press("Enter")

    expect(ann.page.get_by_label("Your name")).to_be_focused()
    keys.type("Ann\n")
    press("Dame Oriel")
    press("Riding")
    ann.sees("Riding", ".result")
    expect(ann.button("Riding")).to_be_focused()


def test_another_campaign_at_the_same_address_costs_no_seat(server, visit):
    ann = visit(server.links["join_url"]).join("Ann")
    usual = server.file
    for file, shown in (
        (usual.with_name("one-shot"), "Join the table"),
        (usual, "Pick a hero, Ann"),
    ):
        server.stop()
        server.file = file
        server.start()
        if file == usual:
            ann.page.reload()
        ann.sees(shown)
    ann.expect_errors("Failed to load resource")
