"""What is printed, read back from PDFs made in DejaVu Sans, the widest of the usual fonts."""

import io
import os
import re
from collections import Counter
from pathlib import Path

import pdfplumber
import pytest
from playwright.sync_api import expect

from highfive import Character, Trait, edition, parse_sheet
from highfive.printing.sheets import print_page
from highfive.rules.edition import editions
from tests.browser import papers
from tests.browser.papers import FOES, HEROES, PAGES, changed, on_its_own_ladder
from tests.browser.site import STARTING_MS, run_python

MARGIN = 12 / 25.4 * 72


class Printer:
    def __init__(self, page, paper):
        self.page, self.paper = page, paper

    def print(self, html):
        """Gives the text of each sheet of paper, having checked that all of it can be read."""
        self.page.set_content(html)
        self.page.add_style_tag(content="* { font-family: 'DejaVu Sans' !important }")
        data = self.page.pdf(format=self.paper)
        if folder := os.environ.get("SCREENSHOTS"):
            test = re.sub(r"\W+", "-", os.environ["PYTEST_CURRENT_TEST"].partition("::")[2])
            Path(folder, f"{test}.pdf").write_bytes(data)
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            assert "DejaVuSans" in pdf.pages[0].chars[0]["fontname"], "install fonts-dejavu-core"
            for sheet in pdf.pages:
                assert_legible(sheet)
            texts = [sheet.extract_text(use_text_flow=True, x_tolerance=1.5) for sheet in pdf.pages]
        assert words(self.page.inner_text("main")) - words(" ".join(texts)) == Counter()
        return texts


def words(text):
    """A word that is lost, or broken in two, is missing from these."""
    return Counter(re.findall(r"[a-z]+|\d+|★+", text.casefold()))


def assert_legible(sheet):
    letters = [letter for letter in sheet.chars if letter["text"].strip()]
    assert letters, "an empty page"
    assert min(letter["size"] for letter in letters) > 7.95
    outside = [
        letter["text"]
        for letter in letters
        if not MARGIN - 1 < letter["x0"] <= letter["x1"] < sheet.width - MARGIN + 1
        or not MARGIN - 1 < letter["top"] < letter["bottom"] < sheet.height - MARGIN + 1
    ]
    assert "".join(outside) == ""


@pytest.fixture(scope="module")
def tab(browser):
    page = browser.new_page()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.close()
    assert requests == []


@pytest.fixture(params=["A4", "Letter"])
def printer(request, tab):
    return Printer(tab, request.param)


@pytest.mark.parametrize("name", PAGES)
def test_nothing_is_clipped_broken_or_tiny(name, printer):
    html, most_sheets = PAGES[name]
    assert len(printer.print(html)) <= most_sheets


@pytest.mark.parametrize(
    "rules",
    [
        *editions()[::4],
        edition("five-by-five"),
        on_its_own_ladder(name="Eights", faces=[*range(1, 8), 0]),
    ],
    ids=lambda rules: rules.name,
)
def test_a_hero_a_blank_and_the_reference_take_a_sheet_each(rules, printer):
    hero, blank, _ = printer.print(print_page(rules, HEROES[:1], blank=True, reference=True))
    assert ("Hit Points" in hero, "Hit Points" in blank) == (rules.hit_points, rules.hit_points)


@pytest.mark.parametrize(
    "fault",
    [
        ".vitals div { width: 12mm; min-width: 0 }",
        ".credit { font-size: 7.5pt }",
        ".ladder { width: 300mm }",
        ".traits { height: 10mm; overflow: hidden }",
    ],
)
def test_the_printer_notices_a_fault(fault, tab):
    html = print_page(edition(), HEROES[:1]).replace("</style>", f"{fault}</style>")
    with pytest.raises(AssertionError):
        Printer(tab, "A4").print(html)


def test_the_reference_is_for_the_dice_in_use(tab):
    rules = changed(faces=[1, 2, 3, 4, 5, 6, 7, 8], combine="add", damage_faces=[1, 2, 3, 4])
    tab.set_content(print_page(rules, blank=True, reference=True))
    assert tab.locator(".grid tr").last.inner_text().split() == [str(n) for n in range(8, 17)]
    text = tab.inner_text("main")
    assert "eight-sided" in text and "four-sided" in text
    assert not re.search("six|multiply|product", text, re.I)


def test_a_page_that_runs_on_says_whose_it_is(tab):
    first, second = Printer(tab, "A4").print(PAGES["20 described traits"][0])
    assert "BRAMBLE" in first and "BRAMBLE" in second


def test_other_scripts_and_endless_words_stay_on_one_page(tab):
    traits = (Trait("截拳道" * 9, 10), Trait("السباحة في الليل", 4), Trait("W" * 120, 2))
    tab.set_content(print_page(edition(), [Character("李小龍 " + "W" * 90, traits, "Мастер")]))
    with pdfplumber.open(io.BytesIO(tab.pdf(format="Letter"))) as pdf:
        (sheet,) = pdf.pages
        assert_legible(sheet)


def test_cards_keep_their_footnotes(tab):
    sheet = parse_sheet("Name: Wraith\nChill (3)*\nFade (0)*\n\nName: Rat\nBite 1\n")
    notes = ["* Only at night"]
    tab.set_content(print_page(edition(), foes=sheet.characters, notes=notes))
    wraith, rat = tab.locator("article").all_inner_texts()
    assert all(text in wraith for text in ("Chill*", "Fade*", "* Only at night"))
    assert "night" not in rat
    tab.set_content(print_page(edition(), foes=FOES, notes=["They flee at dawn"]))
    expect(tab.locator("main")).to_contain_text("They flee at dawn")


def test_names_stay_text(tab):
    tab.set_content(print_page(edition(), [Character("<script>x()</script>")]))
    expect(tab.locator("h1")).to_have_text("<script>x()</script>")


def test_the_print_button(request, in_browser):
    if in_browser:
        ann = request.getfixturevalue("arrive")()
        ann.take("My hero")
    else:
        link = request.getfixturevalue("server").links["join_url"]
        ann = request.getfixturevalue("visit")(link).join("Ann")
    ann.tap("Random fantasy hero")
    with ann.context.expect_page() as opened:
        ann.page.get_by_role("link", name="Print").click()
    name = ann.page.locator("main h2").first.text_content()
    expect(opened.value.locator(".page h1")).to_have_text(name, timeout=STARTING_MS)


def test_the_browser_edition_prints_those_very_pages(browser, site):
    """So all that the tests above find of them holds there too."""
    source = f"{Path(papers.__file__).read_text()}\nimport json; json.dumps(PAGES)"
    assert run_python(browser, site, source) == {name: list(each) for name, each in PAGES.items()}
