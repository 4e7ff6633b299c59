import random
import re

import pytest
from playwright.sync_api import expect

from highfive import house_rules
from tests.browser.driver import HOST, LAPTOP, PHONE, Person
from tests.browser.site import wait_for_python
from tests.server import lab_alone

FIGHT = "heroes=Ann:+Attack+3&foes=Rat:+Attack+1"


class Designer(Person):
    def answered(self):
        expect(self.page.locator("#lab")).to_have_attribute("aria-busy", "false", timeout=60_000)

    def field(self, name):
        """A field, with the full form open if it is there."""
        folded = self.page.locator(f'[key="every rule"]:not([open]):has([name={name}]) > summary')
        if folded.count():
            folded.click()
        return self.page.locator(f"[name={name}]")

    def type(self, name, text):
        self.field(name).fill(text)
        self.answered()

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()
        self.answered()

    def downloads(self, name):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=name).click()
        return download.value.path().read_bytes()

    def upload(self, label, data):
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_text(label).click()
        chooser.value.set_files({"name": "notes.txt", "mimeType": "text/plain", "buffer": data})


@pytest.fixture(scope="module")
def served_lab(tmp_path_factory):
    with lab_alone(tmp_path_factory.mktemp("lab")) as url:
        yield f"{url}/lab"


@pytest.fixture
def lab_url(request, in_browser):
    if in_browser:
        return f"{request.getfixturevalue('host').plain_url}lab.html"
    return request.getfixturevalue("served_lab")


@pytest.fixture
def open_lab(browser, lab_url):
    designers = []

    def opened(query="", size=LAPTOP, **options):
        designers.append(Designer(browser, lab_url + query, size, **options))
        designers[-1].answered()
        return designers[-1]

    yield opened
    errors = [error for each in designers for error in each.errors if "ERR_INTERNET" not in error]
    for designer in designers:
        designer.context.close()
    assert errors == []


def test_from_a_house_rule_to_a_table_playing_by_it_and_back(server, visit):
    gm = visit(server.links["gm_url"], LAPTOP)
    gm.tap("Open the table")
    page = gm.page
    page.goto(f"http://{HOST}:{server.port}/lab")
    page.get_by_text("Change any rule").click()
    page.get_by_role("combobox", name="Doubles").select_option("plain")
    page.get_by_label("Call it").fill("Grim")
    page.get_by_role("button", name="Play by these rules").click()
    gm.sees("House rules", "dialog")
    gm.tap("Save")
    gm.sees("plays by Grim")
    assert server.gm.act("roll", rating="0")["roll"]["chance"] == "11/36"
    gm.tap("More")
    with gm.context.expect_page() as opened:
        gm.click(page.get_by_role("link", name="The odds lab"))
    expect(opened.value.get_by_label("Call it")).to_have_value("Grim")
    expect(opened.value.locator("#ladder")).to_contain_text("Doubles are nothing special")


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_from_the_walk_to_other_dice_and_a_fight(size, open_lab, inspect):
    designer = open_lab(size=size, color_scheme="dark" if size is PHONE else "light")
    designer.press("1. Plain 2d6")
    designer.press("Next step")
    designer.sees("What if a six counts as zero?")
    designer.field("faces").fill("")
    designer.field("faces").press_sequentially("d8", delay=150)
    designer.answered()
    expect(designer.field("faces")).to_be_focused()
    designer.press("Use the natural ladder")
    expect(designer.field("ladder")).to_have_value(re.compile("56 64$"))
    designer.press("Fantasy example")
    designer.sees("Nearest to 80%")
    designer.page.locator("summary", has_text="What matters").click()
    designer.sees("Best order")
    designer.answered()
    inspect(designer, "lab")


@pytest.mark.parametrize("in_browser", [False], ids=["over a network"])
def test_old_answers_never_look_current(open_lab):
    designer = open_lab(f"?{FIGHT}")
    page, held = designer.page, []
    odds, ladder = page.locator("[data-part=odds]"), page.locator("#ladder .answer")
    page.route("**/parts/odds", lambda route: held.append(route))
    designer.field("doubles").select_option("plain")
    designer.sees("Ringed throws")
    designer.sees("Working…", "#status")
    expect(ladder).to_have_css("opacity", "1")
    expect(odds).not_to_have_css("opacity", "1")
    designer.field("name").fill("Grim")
    assert house_rules(designer.downloads("House-rules file")).name == "Grim"
    page.unroute("**/parts/odds")
    designer.answered()
    expect(odds).to_have_css("opacity", "1")

    designer.context.set_offline(True)
    designer.field("doubles").select_option("fail")
    designer.sees("out of date", "#status")
    expect(ladder).not_to_have_css("opacity", "1")
    page.get_by_role("button", name="House-rules file").click()
    designer.sees("That was not done", "#status")
    designer.context.set_offline(False)
    designer.answered()
    designer.sees("Doubles are a fumble")
    expect(page.locator("#status")).not_to_contain_text("out of date")


def test_from_an_idea_to_its_worth_and_a_throw(open_lab, inspect):
    designer = open_lab(size=PHONE)
    page = designer.page
    designer.press("Roll three, keep the best two")
    designer.sees("a third die is worth over three stars")
    expect(page.get_by_role("button", name="keep the best two", pressed=True)).to_be_visible()
    designer.press("Roll two different dice")
    expect(page.locator("#ideas-error")).to_be_in_viewport()
    designer.type("dice", "4d8")
    designer.press("Throw once")
    expect(page.locator("#thrown .counted")).to_have_count(4)
    expect(page.locator("#thrown .dropped .counted")).to_have_count(2)
    verdict = page.locator("#thrown .outcome").text_content()
    expect(page.locator("#thrown .why")).to_contain_text(f"{verdict}:")
    expect(page.locator("#thrown .why")).to_be_visible()
    inspect(designer, "lab-throw")
    designer.press("100 times")
    expect(page.locator(".hundred span")).to_have_count(100)
    designer.press("A near miss")
    expect(page.locator(".hundred")).to_have_count(0)


def test_back_undoes_a_tap_and_never_empties_a_side(open_lab):
    designer = open_lab()
    page, mine = designer.page, "\nMine: Attack 2"
    designer.press("3. Doubles")
    designer.type("heroes", mine)
    designer.press("Superhero example")
    designer.sees("Nightjar", ".reading")
    page.go_back()
    expect(designer.field("heroes")).to_have_value(mine)
    designer.answered()
    page.go_back()
    expect(designer.field("edition")).to_have_value("")
    designer.type("foes", "Rat: Attack 1")
    designer.press("Reset")
    page.goto("about:blank")
    page.go_back()
    designer.answered()
    designer.sees("Heroes win")
    expect(designer.field("heroes")).to_have_value(mine)


def test_long_sides_stay_out_of_the_address_that_is_sent(open_lab):
    designer, sent = open_lab(), []
    designer.page.on("request", lambda request: sent.append(len(request.url)))
    noise = "".join(random.Random(1).choices("abcdefghijklmnopqrstuvwxyz", k=3900))
    for side in ("heroes", "foes"):
        designer.type(side, f"Ann: Attack ★★★\nNote: {noise}")
    link = designer.page.get_by_label("A link to this question").input_value()
    reader = open_lab(link.rpartition("/")[2].removeprefix("lab").removeprefix(".html"))
    reader.sees("Heroes win")
    assert reader.page.inner_text(".results") == designer.page.inner_text(".results")
    assert max(sent, default=0) < 150


def test_the_ladder_field_holds_what_is_typed_and_errors_stand_beside_it(open_lab):
    designer = open_lab(size=PHONE)
    ladder = designer.field("ladder")
    ladder.click()
    ladder.press_sequentially("-2 0 x")
    expect(ladder).to_have_value("-2 0 x")
    expect(ladder).to_have_accessible_description(re.compile("^Ladder of targets: "))
    designer.press("A rule needs mending")
    expect(designer.page.locator("#ladder-error")).to_be_in_viewport()
    designer.type("ladder", "")
    designer.press("Edit this ladder")
    expect(ladder).to_have_value("-2 0 2 4 6 8 10 12")


def test_an_error_opens_the_fold_that_it_is_in(open_lab):
    designer = open_lab("?highest_trait=8")
    designer.type("ladder", "0 2 4")
    expect(designer.page.locator("#highest_trait-error")).to_be_visible()


@pytest.mark.parametrize("query", ["doubles=plain", "faces=d20"])
def test_a_long_ladder_keeps_clear_of_the_grid(query, open_lab):
    page = open_lab(f"?{query}&ladder={'+'.join(map(str, range(0, 41, 2)))}").page
    for width in (375, 768, 1024, 1366):
        page.set_viewport_size({"width": width, "height": 800})
        figures, grid = (box.bounding_box() for box in page.locator("#ladder .scrolls").all())
        table = page.locator("#ladder .figures").bounding_box()
        assert table["width"] <= figures["width"] + 1
        assert table["x"] + table["width"] < grid["x"] or table["y"] + table["height"] < grid["y"]
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_each_side_shows_what_was_understood_and_a_fix_is_one_tap(open_lab):
    designer = open_lab()
    designer.type("foes", "Goon x3: Attack *, Health 3")
    designer.sees("Goon × 3", "[data-side=foes]")
    designer.upload("Load heroes", b"Name: Ann\r\nAttack 3\r\nWepon 4\r\n")
    designer.sees("Line 3 Wepon 4", "[data-side=heroes]")
    designer.press("Change it to: Weapon 4")
    expect(designer.field("heroes")).to_have_value("Name: Ann\nAttack 3\nWeapon 4\n")
    designer.sees("Health 10, Weapon 4", "[data-side=heroes]")
    designer.upload("Load house rules", b'extends = "high-five"\nhealth = 7')
    designer.sees("Health 7, Weapon 4", "[data-side=heroes]")


def test_it_works_with_no_script(browser, served_lab):
    designer = Designer(browser, served_lab, LAPTOP, java_script_enabled=False)
    designer.page.get_by_role("button", name="Fantasy example").click()
    designer.sees("Nearest to 80%")
    designer.field("dodges").evaluate("(field) => { field.value = 2 }")
    assert house_rules(designer.downloads("House-rules file")).dodges == 2
    designer.context.close()


def test_typed_sides_keep_their_meaning_when_the_rules_change(open_lab):
    designer = open_lab()
    page = designer.page
    designer.type("heroes", "Ann: Attack 3\nOsk (ally): Attack 1")
    designer.type("foes", "Rat: Attack 2")
    headline = page.locator(".headline").first
    figure = headline.text_content()
    designer.field("edition").select_option("high-five-classic")
    designer.answered()
    expect(page.locator("[data-side=heroes]")).to_contain_text("Attack 6")
    page.reload()
    designer.answered()
    expect(headline).to_have_text(figure)
    designer.press("Read it under the rules above")
    expect(page.locator("[data-side=foes]")).to_contain_text("Attack 4")
    expect(page.get_by_text("Target 1 is not a rung")).to_be_visible()
    page.go_back()
    designer.answered()
    expect(headline).to_have_text(figure)


def test_a_side_that_is_typed_afresh_is_read_under_the_rules_above(open_lab):
    designer = open_lab()
    designer.type("heroes", "Ann: Attack 3")
    designer.type("foes", "Rat: Attack 2")
    designer.field("edition").select_option("five-by-five-2014")
    designer.answered()
    designer.field("heroes").select_text()
    designer.page.keyboard.insert_text("Bob: Attack 5")
    designer.answered()
    expect(designer.page.locator("[data-side=heroes]")).to_contain_text("Attack 5")
    expect(designer.page.locator("[data-side=foes]")).to_contain_text("Attack 4")


def test_in_the_browser_a_house_rule_reaches_the_table_that_opened_the_lab(arrive):
    gm = arrive(size=LAPTOP)
    seat = gm.run_a_table()
    gm.tap("More", exact=True)
    with gm.context.expect_page() as opened:
        gm.click_link("The odds lab")
    gm.page = opened.value
    wait_for_python(gm.page)
    gm.page.get_by_text("Change any rule").click()
    gm.page.get_by_role("combobox", name="Doubles").select_option("plain")
    gm.page.get_by_label("Call it").fill("Grim")
    gm.page.get_by_role("button", name="Play by these rules").click()
    gm.page.wait_for_url("**/gm.html*")
    gm.sees("House rules", "dialog")
    gm.tap("Save")
    gm.sees("plays by Grim")
    assert seat.act("roll", rating="0")["roll"]["chance"] == "11/36"


# A fight with a troll in it never ends, and neither does the search for its odds.
ENDLESS = """
from highfive.live.lab import fight
def odds(question, real=fight.PARTS["odds"]):
    while "Troll" in question["foes"]:
        pass
    return real(question)
fight.PARTS["odds"] = odds
"""


@pytest.mark.parametrize("in_browser", [True], ids=["in the browser"])
def test_a_newer_question_replaces_a_heavy_one_and_the_page_goes_on_answering(host, open_lab):
    host.add_prelude(ENDLESS)
    designer = open_lab()
    assert not any("numpy" in file for file in host.asked)
    designer.type("heroes", "Ann: Attack 3")
    designer.type("foes", "Rat: Attack 1")
    odds = designer.page.locator("[data-part=odds]")
    designer.field("foes").fill("Troll: Attack 5")
    designer.sees("Troll", "[data-side=foes]")
    designer.field("doubles").select_option("fail")
    designer.sees("Doubles are a fumble")
    designer.sees("Working…", "#status")
    expect(odds).not_to_have_css("opacity", "1")
    designer.field("name").fill("Grim")
    assert house_rules(designer.downloads("House-rules file")).name == "Grim"

    designer.type("foes", "Imp: Attack 2")
    expect(odds).to_contain_text("Imp")
    expect(odds).to_have_css("opacity", "1")
    expect(designer.page.locator("#status")).to_be_empty()
