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
from highfive.adventures.read import parse_adventure
from highfive.odds.values import adopting_natural_ladder
from highfive.printing.adventures import print_adventure
from highfive.printing.sheets import print_page
from highfive.rules.edition import editions, extend
from highfive.sheets.read import ready_party

MARGIN = 12 / 25.4 * 72
SENTENCE = "I once talked the harbour's oldest kraken out of eating the night ferry, number {}!"
HEROES = ready_party("fantasy-heroes").characters
FOES = ready_party("fantasy-foes").characters


def described(name, count, **fields):
    traits = (Trait(f"Talent {n}", 4, SENTENCE.format(n) * 2) for n in range(count))
    return Character(name, tuple(traits), **fields)


def changed(**keys):
    return extend({"extends": "high-five"} | keys)


def on_its_own_ladder(**keys):
    return changed(**keys | adopting_natural_ladder(changed(**keys)))


def everything(rules):
    return print_page(rules, [Character("Ann", (Trait("Leap", 0),))], blank=True, reference=True)


LONG_WORDS = Character(
    "Wolfeschlegelsteinhausen",
    (Trait("Donaudampfschifffahrtskunde", -2), *(Trait(f"Skill {n}", 10) for n in range(25))),
    uses={"attack": "Donaudampfschifffahrtskunde", "initiative": "Skill 1"},
)
WORDY = Character("Her Most Serene Highness " * 7, (Trait("Poise", 2),), "Wordy " * 30, 300)
RICH = Character("Croesus", health=40, weapon=-99, armor=99, karma=9999, xp=9999)
ADVENTURE = f"""# Heist
## The vault
> {SENTENCE.format(1)}

| Guard | Habit |
|---|---|
| Bartholomew | {SENTENCE.format(2) * 4} |

Foes:
- Quartermaster Wolfeschlegelsteinhausen x12: Attack ★★★★★, Defense ★★★★★, Health 30
"""
# Each page to print, and the most sheets of paper that it may take.
PAGES = {
    "awkward heroes": (print_page(edition("five-by-five-2014"), [LONG_WORDS, WORDY, RICH]), 3),
    "8 described traits": (print_page(edition(), [described("Bramble", 8)]), 1),
    "20 described traits": (print_page(edition(), [described("Bramble", 20)]), 2),
    "long notes": (print_page(edition(), [described("Ann", 2, notes=(SENTENCE * 9,) * 9)]), 3),
    "ready foes": (print_page(edition(), foes=FOES), 1),
    "a foe with 14": (print_page(edition(), foes=[*FOES, described("Hydra", 14), LONG_WORDS]), 3),
    "a foe with 30": (print_page(edition(), foes=[described("Hydra", 30)]), 3),
    "a deck": (
        print_page(edition(), foes=[described(f"Imp {'i' * n}", n) for n in range(1, 7)]),
        3,
    ),
    "stars to 20": (everything(changed(ladder=[-2, *range(0, 21, 2)], name="Long " * 30)), 3),
    "the largest dice": (everything(on_its_own_ladder(faces=list(range(81, 101)))), 5),
    "an adventure": (print_adventure(parse_adventure(ADVENTURE)), 3),
    "every rung to 40": (everything(changed(ladder=list(range(41)))), 4),
}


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


def test_the_print_button(server, visit):
    ann = visit(server.links["join_url"]).join("Ann")
    ann.tap("Random fantasy hero")
    with ann.context.expect_page() as opened:
        ann.page.get_by_role("link", name="Print").click()
    expect(opened.value.locator(".page h1")).to_have_text(server.gm.view()["heroes"][0]["name"])
