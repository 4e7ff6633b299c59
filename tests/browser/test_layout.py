"""Screens laid out for play, at every width and with long names."""

import pytest

from tests.browser.driver import LAPTOP

SIZES = [(320, 568), (375, 667), (768, 1024), (1366, 768)]
HERO = "Wilhelmina Featherstonehaugh"
HERO_SHEET = f"""{HERO}
Health 60
Attack: Electroencephalography
Electroencephalography ***
Counterintelligence and Misdirection **
Weakness: Incomprehensibilities
"""
CROWD = """Cultist of the Drowned God x12: Attack *, Health 3
The Unquenchable Archimandrite: Attack ***, Health 20
"""
DISTINCT = "\n".join(
    f"{name}: Attack *, Health 12"
    for name in (
        "Ogre", "Dire Wolf", "Baron Mainspring", "Swamp Hag", "Bandit Captain", "Wight",
        "Giant Spider", "Cave Troll", "Cult Fanatic", "Imp", "Clockwork Sentry", "Ghoul",
    )
)  # fmt: skip


def begin_fight(server, foes):
    """With five heroes, who all win the initiative."""
    foe_ids = server.gm.act("add_foes", text=foes)["created"]
    heroes = [hero["id"] for hero in server.gm.view()["heroes"]]
    server.gm.act("start_fight", who=heroes + foe_ids)
    for hero in heroes:
        server.gm.act("fight_roll", who=hero, step="initiative", dice=[6, 5])
    return heroes


def in_view(person, locator, within="html"):
    """Whether all of something shows, inside the window and inside a box that may scroll."""
    box, frame = (
        locator.bounding_box(),
        locator.evaluate(
            "(element, within) => element.closest(within).getBoundingClientRect().toJSON()", within
        ),
    )
    bottom = min(frame["bottom"], person.page.viewport_size["height"])
    return box["y"] >= max(frame["top"], 0) - 1 and box["y"] + box["height"] <= bottom + 1


@pytest.fixture
def five_heroes(server):
    server.gm.act("set_up", name="The Extraordinarily Long Goodbye", party="superhero")
    server.gm.act("paste_hero", text=HERO_SHEET)


def faults_at_every_size(person, picture, name):
    faults = []
    for width, height in SIZES:
        person.resize(width, height)
        picture(person, f"{name}-{width}")
        faults += [f"{name} at {width}: {fault}" for fault in person.layout_faults()]
    return faults


def faults_with_dialogs(person, picture, openers):
    faults = faults_at_every_size(person, picture, "page")
    for opener in openers:
        person.tap(opener)
        person.page.locator("dialog[open]").wait_for()
        faults += faults_at_every_size(person, picture, opener)
        person.page.keyboard.press("Escape")
    return faults


def test_the_check_finds_each_kind_of_fault(server, visit):
    person = visit(server.url)
    person.page.set_content(
        '<p style="width: 30px; overflow-wrap: anywhere">Cultist</p>'
        '<p style="width: 20px; overflow: hidden">Drowned</p>'
        '<p>Ogre<span style="margin-left: -25px">Troll</span></p>'
    )
    assert person.layout_faults() == ["broken: Cultist", "clipped: Drowned", "overlap: Ogre, Troll"]


def test_no_word_on_a_phone_is_broken_clipped_or_overlaid(five_heroes, server, seated, picture):
    player = seated("Bartholomew-Maximilian", HERO)
    begin_fight(server, CROWD)
    server.gm.act("adjust", who=HERO, note="discombobulated", xp=20)
    for name in ("More", "Roll for something else", "Counterintelligence"):
        player.tap(name)
    player.tap("plus one star")
    openers = ["The Unquenchable", "Counterintelligence", "Story", "Edit", "Spend XP", "Swap"]
    assert faults_with_dialogs(player, picture, [*openers, "How to play"]) == []


def test_no_word_of_the_gms_is_broken_clipped_or_overlaid(five_heroes, server, gm, picture):
    server.join("Bartholomew-Maximilian").act("take_hero", hero=HERO)
    server.gm.act("set_up", edition="five-by-five-2014", real_dice=True, refit=True)
    gm.tap("Add foes")
    gm.fill("One kind", CROWD + "Imp: Attack *, Wepon 2")
    gm.sees("× 12", ".preview")
    faults = faults_at_every_size(gm, picture, "foes")
    gm.tap("Close")
    openers = ["Start a fight", "Call a roll", "Players", "More", "Find"]
    faults += faults_with_dialogs(gm, picture, openers)
    begin_fight(server, CROWD)
    server.gm.act("attack", who=HERO, against="Cultist of the Drowned God 12", dice=[6, 5])
    server.gm.act("call_roll", trait="Counterintelligence", who=[HERO])
    gm.sees("0 of 1 answered")
    gm.resize(1024, 768)
    faults += gm.layout_faults()
    openers = ["Nightjar", HERO, "End the fight", "More"]
    assert faults + faults_with_dialogs(gm, picture, openers) == []


@pytest.mark.parametrize("foes", [CROWD, DISTINCT], ids=["crowd", "distinct"])
def test_the_gm_sees_a_whole_fight_without_scrolling(foes, five_heroes, server, visit, picture):
    heroes = begin_fight(server, foes)
    for hero in heroes:
        server.gm.act("skip", who=hero)
    gm = visit(server.links["gm_url"], LAPTOP)
    gm.sees("Heroes win")
    for size in ((1366, 768), (1024, 768)):
        gm.resize(*size)
        picture(gm, f"fight-{size[0]}")
        assert gm.page.evaluate("document.documentElement.scrollHeight") <= 768
        cast = gm.page.locator('[aria-label="The cast"] :is(.figure, .pip):visible').all()
        parts = [gm.page.locator(".fight"), gm.page.locator(".log li").nth(5), *cast]
        assert len(cast) >= 17 and all(in_view(gm, part, ".column") for part in parts)


def test_the_dock_leaves_room_and_keeps_the_boss_in_sight(five_heroes, server, seated, picture):
    player = seated("Ann", HERO)
    heroes = begin_fight(server, CROWD)
    player.resize(320, 568)
    assert in_view(player, player.button("The Unquenchable"), ".scrolls")
    player.resize(320, 400)
    player.page.locator(".dock [data-more]").last.wait_for()

    player.resize(375, 667)
    for hero in heroes:
        server.gm.act("skip", who=hero)
    server.gm.act("attack", who="The Unquenchable", against=HERO, dice=[6, 5])
    player.sees("The Unquenchable Archimandrite hits you.", ".news")
    player.sees("dodge", ".result p")
    picture(player, "waiting")
    assert player.page.locator(".dock").bounding_box()["height"] <= 0.4 * 667 + 1
    assert in_view(player, player.page.locator(".wanted"), ".dock")
    server.gm.act("attack", who="Cultist of the Drowned God 1", against=HERO, dice=[6, 5])
    player.sees("God 1 hits you. You take", ".news")
    assert not player.page.locator(".result").is_visible()
