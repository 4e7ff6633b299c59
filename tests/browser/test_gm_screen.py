"""The GM's screen is short of controls and plain about the next one, in both editions."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import wait_for_python

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
MOST_CONTROLS = 30
IN_VIEW = """() => [...document.querySelectorAll("button, a, input, select, textarea, summary")]
  .filter((control) => {
    const { x, width, top, bottom } = control.getBoundingClientRect();
    const hit = (y) => control.contains(document.elementFromPoint(x + width / 2, y));
    return control.checkVisibility() && (hit(top + 2) || hit(bottom - 2));
  })
  .map((control) => [control.innerText, control.matches(".primary")])"""
CROWDED = """# Crowded

## The gate

> A gate.

> A letter.

- Guard x5: Attack *, Health 3
- Captain: Attack **, Health 9

### Mishaps (d6)

1. Rain
2. A cart

## The keep

- Troll: Attack **, Health 9
"""


@pytest.fixture
def running(request, in_browser):
    """The GM of the example superheroes. Its `seat` is for looking behind the page."""
    fixture = request.getfixturevalue
    if in_browser:
        gm = fixture("arrive")(size=LAPTOP)
        wait_for_python(gm.page)
        gm.seat = gm.run_a_table()
        return gm
    server = fixture("server")
    server.gm.act("set_up", party="superhero", adventure=True)
    gm = fixture("visit")(server.links["gm_url"], LAPTOP)
    gm.sees("Players, scan this")
    for number, hero in enumerate(server.gm.view()["heroes"]):
        server.join(f"Player {number}").act("take_hero", hero=hero["id"])
    expect(gm.page.locator(".qr")).to_have_count(0)
    gm.seat = server.gm
    return gm


def yellow(gm, label):
    """Check that this is the next thing to do, among few, and do it."""
    expect(gm.page.locator("#app .primary")).to_have_text([label], use_inner_text=True)
    controls = gm.page.evaluate(IN_VIEW)
    assert len(controls) <= MOST_CONTROLS, controls
    assert [text for text, is_yellow in controls if is_yellow] == [label]
    gm.click(gm.page.locator("#app .primary"))


def widest_panel(gm):
    return gm.page.evaluate(
        """() => {
          const room = (panel) => {
            const { width, top, bottom } = panel.getBoundingClientRect();
            return width * (Math.min(bottom, innerHeight) - top);
          };
          const panels = [...document.querySelectorAll("#app .panel")];
          return panels.sort((one, other) => room(other) - room(one))[0].className;
        }"""
    )


def test_the_yellow_button_leads_through_a_lost_fight(running, inspect):
    gm = running
    gm.seat.act("start_encounter", encounter="The First Municipal Bank")
    gm.sees("Heroes win", ".coming-fight")
    assert "adventure" in widest_panel(gm)
    inspect(gm, "story")
    yellow(gm, "Show to everyone")
    yellow(gm, "Start a fight")
    gm.tap("Roll initiative!")
    heroes = [hero["id"] for hero in gm.seat.view()["heroes"]]
    gm.seat.act("skip", who=heroes[0], step="initiative")
    if gm.seat.view()["fight"]["waits_for_gm"]:  # as in the browser edition, which has no players
        yellow(gm, "Roll for the rest")
    else:
        gm.sees("Waiting for", ".awaited-words")
        expect(gm.page.locator("#app .primary")).to_have_count(0)
        gm.tap("Roll for the rest")
    while (fight := gm.seat.view()["fight"])["phase"] == "heroes":
        gm.seat.act("skip", who=fight["waiting"][0])
    gm.button("Play the GM’s side").wait_for()
    assert "fight" in widest_panel(gm)
    inspect(gm, "turn")
    yellow(gm, "Play the GM’s side")
    assert gm.page.locator(".just-now .dice").count() >= 6

    gm.seat.act("harm", who=heroes, amount="99")
    yellow(gm, "Heal everyone")
    yellow(gm, "Start: The Number 9")
    gm.sees("The Number 9", ".adventure h2")


def test_a_gms_own_adventure_is_offered_and_stays_under_the_limit(running):
    gm = running
    gm.seat.act("load_adventure", text=CROWDED)
    yellow(gm, "Start: The gate")
    gm.sees("Heroes win", ".coming-fight")
    yellow(gm, "Show to everyone")
    gm.tap("Start a fight")
    gm.tap("Roll initiative!")
    for hero in gm.seat.view()["heroes"]:
        gm.seat.act("skip", who=hero["id"], step="initiative")
    yellow(gm, "Play the GM’s side")


def test_the_yellow_button_heals_the_hurt_and_eases_a_hopeless_fight(running):
    gm = running
    gm.seat.act("start_encounter", encounter="The First Municipal Bank")
    heroes = [hero["id"] for hero in gm.seat.view()["heroes"]]
    gm.seat.act("harm", who=heroes[:1], amount="99")
    yellow(gm, "Heal everyone")
    gm.seat.act("set_away", who=heroes[1:], away=True)
    yellow(gm, "Show to everyone")
    yellow(gm, "Start a fight")
    gm.tap("Make it easier first")
    gm.tap("Make these changes")
    yellow(gm, "Start a fight")
    gm.sees("Heroes win", "dialog")
    expect(gm.button("Make it easier first")).to_have_count(0)


def test_what_is_done_most_takes_few_taps(running):
    gm = running

    def taps_for(*names):
        before, seq = gm.taps, gm.seat.view()["seq"]
        for name in names:
            gm.tap(name)
        assert gm.seat.view()["seq"] > seq and gm.page.locator("dialog").count() == 0
        return gm.taps - before

    assert taps_for("Start: Midnight") == taps_for("Show to everyone") == 1
    assert taps_for("Call a roll", "Notice", "Call it") == 3
    assert taps_for("↶ Undo") == taps_for("↷ Redo") == taps_for("Start: The First") == 1
    assert taps_for("Start a fight", "Roll initiative!") == 2
    gm.click(gm.page.locator(".log li", has_text="The GM calls for Notice").last)
    assert taps_for("Undo it all") == 1
    assert gm.seat.view()["fight"] is None


def test_the_whole_log_has_a_button_for_each_undo(running, inspect):
    gm = running
    gm.seat.act("award_xp", xp=3)
    gm.seat.act("roll", label="Thunder")
    gm.sees("Thunder", ".log")
    gm.more("The whole log")
    inspect(gm, "log")
    gm.click(gm.scope.locator("li", has_text="3 XP").get_by_role("button"))
    gm.tap("Undo it all")
    assert gm.seat.view()["heroes"][0]["xp"] == 0


def test_the_keyboard_finds_and_does_what_the_gm_can_do(running, inspect):
    gm, keys = running, running.page.keyboard
    keys.press("/")
    keys.type("experience")
    inspect(gm, "finding")
    keys.press("Enter")
    gm.sees("XP for each", "dialog")
    gm.scope.get_by_label("XP for each").press("Enter")
    gm.sees("2 XP for", ".log")

    keys.press("Control+k")
    keys.type("roll")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        keys.press(key)
    gm.sees("One side", "dialog")
    keys.press("Escape")

    gm.tap("More", exact=True)
    inspect(gm, "more")
    listed = gm.scope.locator(".scrolls :is(button, a)").all_text_contents()
    gm.tap("Close")
    gm.tap("Find")
    for label in listed:
        gm.fill("Search", label)
        expect(gm.scope.locator(".found", has_text=label).first).to_be_visible()
    assert len(listed) > 25
