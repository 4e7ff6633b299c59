"""The pages at a table whose house rules have other dice."""

from playwright.sync_api import expect

from tests.browser.driver import WATCHING

DICE = f'extends = "high-five"\nfaces = {[*range(1, 12), 0]}\ndamage_faces = [1, 1, 2, 9]'


def test_the_picker_offers_each_dies_faces(server, ann, inspect):
    ann.tap("Sonic Shout")
    expect(ann.page.locator(".result .die path")).to_have_count(2)
    server.gm.act("set_up", house_rules=DICE, real_dice=True)
    expect(ann.button("Sonic Shout")).to_contain_text("32%")
    ann.tap("Sonic Shout")
    expect(ann.scope.locator(".faces button")).to_have_count(24)
    inspect(ann, "twelve-faces")
    ann.click(ann.scope.get_by_role("button", name="11").first)
    ann.click(ann.scope.get_by_role("button", name="12").last)
    ann.sees("11 × 0 = 0 (a twelve counts as zero)", ".result")
    expect(ann.page.locator(".result .die text")).to_have_text(["11", "12"])
    inspect(ann, "numbered-dice")

    added = server.gm.act("add_foes", text="Dummy: Health 99")
    server.gm.act("start_fight", who=["Nightjar", *added["created"]])
    ann.seat.act("fight_roll", step="initiative", dice=[1, 1])
    ann.seat.act("attack", against="Dummy", dice=[1, 1])
    server.gm.act("fight_roll", step="dodge", who="Dummy", dice=[10, 11])
    ann.tap("Roll damage")
    expect(ann.scope.locator(".faces button")).to_have_text(["1", "2", "3", "4"])
    ann.tap("4", exact=True)
    ann.sees("damage to Dummy")


def test_three_dice_are_picked_thrown_and_one_is_dropped(server, seated, inspect, picture):
    keys = 'extends = "high-five"\ndice = 3\nkeep = "highest"\npartial = 2'
    server.gm.act("set_up", house_rules=keys, party="superhero", real_dice=True)
    ann = seated("Ann", "Nightjar", **WATCHING)
    ann.page.add_style_tag(content=":root { --linger: 100s; }")
    ann.resize(320, 568)
    ann.tap("Notice")
    inspect(ann, "three-dice")
    for die, face in (("First", "4"), ("Second", "6"), ("Third", "2")):
        ann.click(ann.scope.get_by_role("group", name=die).get_by_role("button", name=face))
    ann.sees("2 × 4 = 8 (6 dropped)", ".result.partial")
    expect(ann.page.locator(".throw .dropped .counted")).to_have_count(1)
    ann.sees("Partial", ".throw .outcome")
    picture(ann, "dropped")
