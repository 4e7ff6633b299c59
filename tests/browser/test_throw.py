"""The throw, on every screen that has it. The page's clock is held, so nothing here is timed."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import TV, WATCHING
from tests.browser.site import wait_for_python
from tests.browser.test_player import begin_turn
from tests.browser.test_story import screen_link

STEPS = {
    "zero": ".recounted b",
    "product": ".value",
    "target": ".comparison",
    "flourish": ".flourish",
    "verdict": ".outcome",
}
SHOWING_AT = """([time, steps]) => {
  for (const each of document.getAnimations()) {
    each.pause();
    each.currentTime = time;
  }
  const shows = (element) => element && getComputedStyle(element).visibility === "visible";
  return Object.keys(steps).filter((step) => shows(document.querySelector(steps[step])));
}"""
NOTE_EFFECTS = """
window.effects = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { effects.push("sound"); start.call(this, at); };
navigator.vibrate = () => effects.push("vibration");
"""


def hold_the_clock(person):
    person.page.clock.install()
    person.page.reload()
    wait_for_python(person.page)
    person.page.locator("main h2, #roller button").first.wait_for()
    person.page.clock.pause_at(person.page.evaluate("Date.now()") / 1000 + 2)


def steps_in_order(person):
    """The steps of the throw that is playing, as each first shows."""
    person.page.locator(".throw.playing").wait_for()
    firsts = {}
    for time in range(0, 900, 20):
        for step in person.page.evaluate(SHOWING_AT, [time, STEPS]):
            firsts.setdefault(step, time)
    assert 0 not in firsts.values() and len(set(firsts.values())) == len(firsts)
    return list(firsts)


@pytest.fixture
def watcher(server, seated):
    server.gm.act("set_up", party="superhero")
    person = seated("Ann", "Nightjar", **WATCHING)
    hold_the_clock(person)
    return person


def test_the_verdict_comes_last_and_the_page_within_a_second(watcher, picture):
    before = watcher.page.inner_text("#app")
    watcher.seat.act("roll", trait="Notice", dice=[6, 4])
    assert steps_in_order(watcher) == ["zero", "product", "target", "verdict"]
    picture(watcher, "thrown")
    assert watcher.page.inner_text("#app") == before
    assert watcher.page.inner_text("#spoken") == ""

    watcher.page.clock.run_for(950)
    watcher.sees("Success", ".result")
    watcher.page.clock.run_for(200)
    assert watcher.page.inner_text("#spoken") == (
        "The dice show 6 and 4. 0 × 4 = 0 (a six counts as zero): 0 is at or under 4. "
        "Nightjar succeeds: Notice."
    )
    live = watcher.page.locator("[role=status], [role=alert], [aria-live]").all_inner_texts()
    assert sum("Notice" in text for text in live) == 1


@pytest.mark.parametrize(
    ("edition", "dice", "words"),
    [
        ("high-five", [5, 5], "over 4 Doubles! Success"),
        ("five-by-five", [5, 5], "over 4 Failure"),
        ("five-by-five-2014", [1, 1], "under 4 Doubles! Fumble"),
        ("five-by-five-2014", [1, 4], "exactly on 4 Critical success"),
    ],
)
def test_doubles_criticals_and_fumbles_have_their_moment(server, watcher, edition, dice, words):
    server.gm.act("set_up", edition=edition, refit=True)
    watcher.seat.act("roll", trait="Notice", dice=dice)
    assert ("flourish" in steps_in_order(watcher)) == ("Doubles" in words)
    said = watcher.page.locator(".comparison, .flourish, .outcome").all_text_contents()
    assert " ".join(said) == words


@pytest.mark.parametrize("how", ["tap", "key"])
def test_a_skip_ends_the_throw_and_rolls_nothing_under_it(server, watcher, how):
    watcher.button("Gliding").focus()
    seq = watcher.seat.act("roll", trait="Notice", dice=[4, 5])["seq"]
    watcher.page.locator(".throw.playing").wait_for()
    if how == "tap":
        box = watcher.button("Gliding").bounding_box()
        watcher.page.mouse.click(box["x"] + 9, box["y"] + 9)
    else:
        watcher.page.keyboard.press("Enter")
    watcher.sees("Failure", ".result")
    assert watcher.page.locator(".throwing").count() == 0
    assert watcher.seat.view()["seq"] == seq


def test_a_hit_goes_on_to_its_damage_die_before_any_health_moves(server, watcher, picture):
    begin_turn(server, "Ogre: Attack *, Defense weakness, Health 2")
    watcher.page.locator(".throwing").click()
    watcher.sees("unhurt", ".targets")
    watcher.seat.act("attack", against="Ogre", dice=[6, 5])
    watcher.sees("attack on Ogre", ".throw")
    watcher.page.clock.run_for(900)
    watcher.sees("damage to Ogre", ".throw")
    assert steps_in_order(watcher)[-2:] == ["flourish", "verdict"]
    picture(watcher, "damage")
    assert "win the fight" not in watcher.page.inner_text("#app")
    watcher.page.clock.run_for(700)
    watcher.sees("The heroes win the fight!", ".dock")


def test_a_verdict_outlasts_the_dialog_that_it_was_thrown_from(server, watcher):
    begin_turn(server, "Ogre: Attack *, Health 50")
    watcher.page.locator(".throwing").click()
    watcher.page.add_style_tag(content=":root { --linger: 100s; }")
    watcher.page.locator(".targets button").click()
    watcher.page.clock.run_for(1000)
    watcher.page.locator("dialog .primary").click()
    watcher.page.locator("dialog .throw.playing").wait_for()
    watcher.page.clock.run_for(2000)
    expect(watcher.page.locator("dialog")).to_have_count(0)
    expect(watcher.page.locator(".throwing.over")).to_be_visible()
    watcher.button("Story").press("Enter")
    expect(watcher.page.locator(".throwing")).to_have_count(0)


def test_the_first_roll_teaches_itself_and_reduced_motion_has_no_throw(ann, inspect):
    ann.page.evaluate("addEventListener('animationstart', () => { window.moved = true; })")
    ann.sees("Tap a trait to roll it.", ".dock")
    ann.tap("Gliding")
    ann.sees("A six counts as zero. Multiply them. You succeed at or under", ".lesson")
    inspect(ann, "lesson")
    ann.tap("Notice")
    expect(ann.page.locator(".lesson, .throwing")).to_have_count(0)
    assert not ann.page.evaluate("window.moved")


def test_sound_and_vibration_are_off_until_they_are_turned_on(server, seated):
    server.gm.act("set_up", party="superhero")
    ann = seated("Ann", "Nightjar", before=NOTE_EFFECTS)
    ann.tap("Gliding")
    assert ann.page.evaluate("effects") == []
    for name in ("Dice", "Sound", "Vibration"):
        ann.tap(name, exact=True)
    ann.page.reload()
    ann.tap("Gliding")
    assert set(ann.page.evaluate("effects")) == {"sound", "vibration"}


def test_the_browser_edition_has_the_same_throw(arrive, inspect):
    visitor = arrive(**WATCHING)
    wait_for_python(visitor.page)
    visitor.page.get_by_role("button", name="Throw the dice").click()
    visitor.sees("The dice show", ".why")
    inspect(visitor, "front")
    visitor.take("My hero")
    visitor.tap("Random superhero")
    visitor.page.evaluate(
        """addEventListener("animationstart", ({ animationName }) => {
          if (animationName === "tumble") window.early = !!document.querySelector(".result");
        })"""
    )
    visitor.tap("Anything else")
    visitor.sees("Anything else", ".result")
    assert visitor.page.evaluate("window.early") is False


def test_the_front_pages_verdict_comes_last(host, arrive):
    visitor = arrive(before="delete window.DecompressionStream", **WATCHING)
    visitor.page.clock.install()
    visitor.page.reload()
    visitor.button("Throw the dice").wait_for()
    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now()") / 1000 + 2)
    visitor.button("Throw the dice").click()
    assert steps_in_order(visitor)[-1] == "verdict"
    assert visitor.page.inner_text(".why") == ""
    visitor.page.locator(".throw").click()
    visitor.sees("The dice show", ".why")


def test_the_shared_screen_tells_each_blow_as_the_health_goes(server, visit, picture):
    server.gm.act("set_up", party="superhero")
    server.gm.act("show_card", text="The vault stands open.")
    tv = visit(screen_link(server), TV, **WATCHING)
    tv.sees("The vault", ".stage.card")
    foes = server.gm.act("add_foes", text="Goon x6: Attack ★★★, Health 3")["created"]
    server.gm.act("adjust", who="Brickhouse", health=40)
    server.gm.act("start_fight", who=["Brickhouse", *foes])
    server.gm.act("skip", who="Brickhouse", step="initiative")
    tv.sees("A fight with Goon ×6", ".stage")
    tv.page.evaluate(
        """() => {
          window.frames_seen = [];
          const text = (selector) => document.querySelector(selector)?.textContent;
          new MutationObserver(() => {
            const hero = [...document.querySelectorAll(".figure")].find((each) =>
              each.textContent.includes("Brickhouse"));
            frames_seen.push([text(".latest"), hero.querySelector(".state").lastChild.data]);
          }).observe(document.getElementById("app"), { subtree: true, childList: true });
        }"""
    )
    entries = server.gm.act("foes_act")["entries"]
    tv.sees("the heroes", ".turn h1")
    picture(tv, "told")

    wounds = [entry["damage"] for entry in entries if entry["kind"] == "damage"]
    health_by_blows = {}
    for story, health in tv.page.evaluate("frames_seen"):
        assert int(health.partition("/")[0]) == 40 - sum(wounds[: story.count("Brickhouse takes")])
        blows = sum(f"Goon {number} " in story for number in range(1, 7))
        health_by_blows[blows] = health
    assert len(wounds) > 1 and set(health_by_blows) >= {1, 2, 3, 4, 5, 6}
    tv.sees(f"−{sum(wounds)}", ".wound")

    server.gm.act("end_fight")
    tv.sees("called off", ".stage")
    server.gm.act("show_card", text="Silence.")
    tv.sees("Silence.", ".stage.card")
