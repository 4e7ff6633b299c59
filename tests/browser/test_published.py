"""A published page, as its readers meet it, and the lab's ways to take a page or a chart away."""

import html
import io
import json
import random
import re

import pdfplumber
import pytest
from PIL import Image
from playwright.sync_api import expect

from highfive import edition, house_rules, publish, wording
from highfive.facts.rolls import verdict_of
from highfive.publishing import inlining
from highfive.publishing.roller import rolls_json
from highfive.rules.edition import extend
from tests.browser.driver import LAPTOP
from tests.server import lab_alone
from tests.support import any_reading

LUCKY = extend({"extends": "high-five", "name": "Lucky </script>", "dice": 3, "partial": 1})
TEXT = """# Why
<script>document.title = 1</script> <img src=x onerror="document.title = 2">

[a link](javascript:document.title=3) ![a picture](x.png) <javascript:void(0)> **bold**
"""
NARROW = {"viewport": {"width": 320, "height": 640}, "has_touch": True}
READ_THROWS = f"""([written, throws]) => {{
  {inlining.script("dice/readings.js")}
  const rolls = JSON.parse(written);
  return JSON.stringify(JSON.parse(throws).map(([place, faces]) => {{
    const {{ thrown, why }} = readThrow(rolls, rolls.ratings[place], faces);
    const shown = [...thrown.dice, ...thrown.dropped].map((die) => die.face);
    return [shown, thrown.value, thrown.tone, thrown.comparison, Boolean(thrown.flourish), why];
  }}));
}}"""


@pytest.fixture
def page_file(tmp_path):
    file = tmp_path / "lucky.html"
    file.write_text(publish(LUCKY, TEXT, author="Ann Example"), "utf-8")
    return file


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def check_png(data):
    chart = Image.open(io.BytesIO(data))
    assert (chart.format, chart.size) == ("PNG", (1520, 840))
    assert chart.convert("L").getextrema()[0] < 60 < chart.getpixel((1, 1))[0]


def some_rules(pick):
    yield edition("five-by-five")
    longest = {"extends": "high-five", "ladder": [-2, *range(0, 61 * 6, 6)], "partial": 2}
    yield extend(longest | {"dice": 3, "faces": list(range(1, 21))})
    yield extend(longest | {"faces": list(range(1, 21)), "second_faces": list(range(20))})
    for _ in range(40):
        keys = {
            "extends": pick.choice(["high-five", "five-by-five", "five-by-five-2014"]),
            "faces": pick.choice([[1, 2, 3, 4, 5, 0], pick.choices(range(5), k=5)]),
            "doubles": pick.choice(["succeed", "plain", "fail"]),
            "double_faces": {"2": pick.choice(["succeed", "fail"])},
        }
        yield extend(keys | any_reading(pick))


def test_the_roller_reads_every_throw_as_python_does(open_browser):
    page, pick = open_browser("about:blank").page, random.Random(22)
    for rules in some_rules(pick):
        throws = [
            (pick.randrange(len(rules.ladder)), [pick.randint(1, n) for n in rules.task_die_sizes])
            for _ in range(300)
        ]
        read = page.evaluate(
            READ_THROWS, [str(rolls_json(rules, rules.ladder)), json.dumps(throws)]
        )
        for (place, faces), (*found, why) in zip(throws, json.loads(read), strict=True):
            roll = rules.against(rules.ladder[place]).resolve(*faces)
            words = verdict_of(roll), wording.comparison(roll), roll.by_doubles
            assert found == [list(roll.faces), roll.value, *words], (rules, faces)
            working, _, reason = why.partition(": ")
            assert wording.arithmetic(roll).startswith(working.removesuffix(")"))
            assert reason == f"{wording.reason(roll)}. "


def test_a_reader_downloads_and_prints_it_and_nothing_is_fetched(page_file, open_browser, inspect):
    reader = open_browser("about:blank", LAPTOP)
    page, asked = reader.page, []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(page_file.as_uri())
    expect(page).to_have_title(LUCKY.name)
    tags = page.locator(".prose *").evaluate_all("(all) => all.map((each) => each.localName)")
    assert set(tags) == {"h2", "p", "strong"}
    reader.tap("Throw the dice")
    inspect(reader, "published")
    assert house_rules(downloaded(page, page.get_by_role("link", name="rules file"))) == LUCKY
    check_png(downloaded(page, reader.button("Save as PNG")))
    assert [url for url in asked if not url.startswith("data:")] == [page_file.as_uri()]

    with pdfplumber.open(io.BytesIO(page.pdf())) as pdf:
        *book, sheet = (each.extract_text() for each in pdf.pages)
    assert len(book) == 2 and "Anything else" in sheet and "Jeff Moore" in sheet
    assert "Ann Example" in book[0] and "HOW TO PLAY" in book[0]
    assert "Throw the dice" not in "".join(book) and "PNG" not in "".join(book)


@pytest.mark.parametrize("rungs", [8, 62])
def test_the_dice_work_in_a_sandboxed_frame_on_a_phone(open_browser, rungs):
    rules = LUCKY.replace(ladder=(-2, *range(0, 2 * rungs - 2, 2)))
    page = open_browser("about:blank", NARROW).page
    page.set_content(
        '<body style="margin: 0"><iframe sandbox="allow-scripts" width="320" height="600" '
        f'style="border: 0" srcdoc="{html.escape(publish(rules, "x" * 300))}"></iframe>'
    )
    frame = page.frame_locator("iframe")
    if rungs == 8:
        frame.get_by_role("radio", name="one star").check()
    else:
        frame.get_by_role("combobox").select_option(index=2)
    frame.get_by_role("button", name="Sound").click()
    frame.get_by_role("button", name="Throw the dice").click()
    expect(frame.locator(".why")).to_contain_text("The dice show")
    faces = [int(die.get_attribute("aria-label")) for die in frame.locator(".counted .die").all()]
    expect(frame.locator(".outcome")).to_have_text(wording.verdict(rules.task(1).resolve(*faces)))
    expect(frame.locator("#framed")).to_be_visible()
    assert frame.locator("html").evaluate("(page) => page.scrollWidth") <= 320


@pytest.fixture
def lab_url(request, in_browser, tmp_path):
    if in_browser:
        yield f"{request.getfixturevalue('host').plain_url}lab.html"
    else:
        with lab_alone(tmp_path) as url:
            yield f"{url}/lab"


def test_the_lab_publishes_and_saves_a_png(lab_url, open_browser):
    designer = open_browser(f"{lab_url}?dice=3&name=Lucky", LAPTOP)
    page = designer.page
    expect(page.locator("#lab")).to_have_attribute("aria-busy", "false", timeout=60_000)
    designer.fill("Author", "Ann")
    designer.fill("Your own words", "word " * 9_000)
    designer.tap("Download the page")
    designer.sees("the limit is 40,000", "#status")
    designer.expect_errors("status of 4")

    designer.fill("Your own words", "It is *lucky*.")
    page.locator("[name=name]").fill("Luckier")
    designer.sees("Luckier", "#publish")
    rules = extend({"extends": "high-five", "name": "Luckier", "dice": 3})
    published = downloaded(page, designer.button("Download the page")).decode()
    assert published == publish(rules, "It is *lucky*.", author="Ann")
    assert not re.search("Ann|lucky", page.url)

    page.get_by_text("The ladder as a chart").click()
    check_png(downloaded(page, page.locator("[data-download='ladder.png']")))
