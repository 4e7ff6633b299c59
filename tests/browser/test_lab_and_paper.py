import re

import pytest
from playwright.sync_api import expect

from highfive import Character, Trait, edition, house_rules
from highfive.rules.edition import editions
from highfive.sheets.printed import print_page
from highfive.sheets.ready import ready_party
from tests.browser.driver import HOST, LAPTOP, PHONE
from tests.support import RELEASED

SENTENCE = "I once talked the harbour's oldest kraken out of eating the night ferry, number {}!"
AWKWARD = [
    Character("Her Most Serene Highness " * 7, (Trait("W" * 120, 2),), "Wordy " * 30, 300),
    Character("Bramble", tuple(Trait(SENTENCE.format(n), 4, SENTENCE * 2) for n in range(8))),
    Character(
        "Polymath", tuple(Trait(f"Skill number {n}", 2) for n in range(45)), notes=("A note",) * 5
    ),
    Character(
        "李小龍",
        (Trait("截拳道" * 9, 10), Trait("السباحة في الليل", 4), Trait("नृत्य 🎲", -2)),
        "Мастер",
    ),
]


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_from_a_house_rule_to_a_table_playing_by_it(size, server, visit, inspect):
    designer = visit(
        server.links["gm_url"], size, color_scheme="dark" if size is PHONE else "light"
    )
    designer.tap("Open the table")
    page = designer.page
    page.goto(f"http://{HOST}:{server.port}/lab")
    inspect(designer, "lab-new")
    page.get_by_role("combobox", name="Doubles").select_option("plain")
    designer.sees("Ringed throws")
    page.get_by_label("Call it").press_sequentially("Grim")
    designer.sees("After: Grim")
    expect(page.get_by_label("Call it")).to_be_focused()
    page.locator("[name=heroes]").fill("Mine: Attack 2")
    page.wait_for_url("**heroes=Mine**")
    page.get_by_role("link", name="Superhero example").click()
    designer.sees("Nightjar", ".meters")
    page.go_back()
    expect(page.locator("[name=heroes]")).to_have_value("Mine: Attack 2")
    page.get_by_role("link", name="Fantasy example").click()
    designer.sees("Nearest to 80%")
    inspect(designer, "lab-fight")

    reader = visit(page.url, size)
    assert reader.page.inner_text(".results") == page.inner_text(".results").replace(
        "Play by these rules\n", ""
    )
    with page.expect_download() as download:
        page.get_by_role("link", name="House-rules file").click()
    assert house_rules(download.value.path().read_bytes()).name == "Grim"
    page.get_by_role("link", name="Play by these rules").click()
    designer.sees("House rules", "dialog")
    inspect(designer, "settings")
    designer.tap("Save")
    designer.sees("plays by Grim")
    assert server.gm.act("roll", rating="0")["roll"]["chance"] == "11/36"


def test_the_print_button(server, visit):
    ann = visit(server.links["join_url"]).join("Ann")
    ann.tap("Random fantasy hero")
    with ann.context.expect_page() as opened:
        ann.page.get_by_role("link", name="Print").click()
    expect(opened.value.locator(".page h1")).to_have_text(server.gm.view()["heroes"][0]["name"])


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_sheet_prints_on_one_page(paper, browser):
    page = browser.new_page()
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    def pages(html):
        page.set_content(html)
        return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))

    heroes = ready_party("fantasy-heroes").characters
    for rules in (*editions(), house_rules((RELEASED / "house-rules-1.toml").read_bytes())):
        assert pages(print_page(rules, heroes[:1], blank=True, reference=True)) == 3
    assert [pages(print_page(edition(), [hero])) for hero in AWKWARD] == [1] * len(AWKWARD)
    assert pages(print_page(edition(), foes=ready_party("fantasy-foes").characters)) == 1
    page.set_content(print_page(edition(), [Character("<script>x()</script>")]))
    expect(page.locator("h1")).to_have_text("<script>x()</script>")
    assert requests == []
    page.close()
