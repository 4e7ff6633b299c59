"""`rules publish`. tests/browser/test_published.py uses the page."""

import html
import re
from pathlib import Path

import pytest

from highfive import LimitError, edition, house_rules, limits, publish
from highfive.rules.edition import extend
from highfive.wording.differences import differences

GRIM = 'name = "Grim"\nextends = "high-five"\ndice = 3\npartial = 1\n'
ODD_D20 = [97, 3, 89, 5, 83, 7, 79, 11, 73, 13, 71, 17, 67, 19, 61, 23, 59, 29, 53, 100]
LARGEST = {
    "extends": "high-five",
    "name": "🎲" * limits.NAME,
    "about": "🎲" * limits.NAME,
    "ladder": [-2, *range(0, 61 * 160, 160)],
    "starting_traits": [160] * limits.RUNGS,
    "double_faces": {str(face): ("fail", "plain")[face % 2] for face in range(1, 13)},
    "criticals": True,
    "partial": 3,
}


@pytest.fixture
def grim(run):
    Path("grim.toml").write_text(GRIM)


def test_the_page_credits_both_and_carries_its_rules(grim, data):
    Path("why.md").write_text("# Why\n\nIt is *grim*.")
    line = "rules publish grim.toml --text why.md --author 'Ann <Lee>' -o grim.html"
    assert data(line) == {"file": "grim.html"}
    page = Path("grim.html").read_text("utf-8")
    for part in ("<h2>Why</h2>", "<em>grim</em>", "Ann &lt;Lee&gt;", "Jeff Moore", "unofficial"):
        assert part in page
    assert "a third die is worth" in page and page.count("<figure>") == 3
    carried = re.search('<pre id="file">(.*?)</pre>', page, re.S)[1]
    assert house_rules(html.unescape(carried)) == house_rules(GRIM)


def test_an_edition_is_not_called_a_variant():
    page = publish(edition("five-by-five"), author="Ann")
    assert "variant by" not in page and "What differs" not in page


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_as_people_save_it(grim, run, encoding):
    Path("why.md").write_bytes("# Café\r\n\r\n```\r\n“3d6”\r\n```\r\n".encode(encoding))
    page = run("rules publish grim.toml --text why.md").stdout
    assert "<h2>Café</h2>\n<pre><code>“3d6”\n</code></pre>" in page


def test_only_a_page_of_ours_is_replaced(grim, run):
    for _ in range(2):
        run("rules publish grim.toml -o page.html")
    assert "--force" in run("rules publish grim.toml -o grim.toml", 2).stderr
    assert Path("grim.toml").read_text() == GRIM


@pytest.mark.parametrize(
    ("arguments", "text", "refusal"),
    [
        ("", b"", "Name the rules"),
        ("grim.toml --text none.md", b"", "Cannot read none.md"),
        ("grim.toml --text why.md", b"PK\x03\x04", "not text"),
        ("grim.toml --text why.md", b"word " * 9_000, "limit is 40,000"),
        ("grim.toml --text why.md", b"<" * 11_000, "limit is 40,000"),
        ("grim.toml --text why.md", b"word " * 90_000, "limit is 40,000"),
        (f"grim.toml --author {'a' * 201}", b"", "over 200 letters"),
    ],
    ids=range(7),
)
def test_refusals(grim, run, arguments, text, refusal):
    Path("why.md").write_bytes(text)
    assert refusal in run(f"rules publish {arguments} -o page.html", 2).stderr
    assert not Path("page.html").exists()


@pytest.mark.parametrize(
    "keys",
    [
        {"dice": 3, "faces": ODD_D20},
        {"dice": 4, "faces": ODD_D20[:12], "keep": "worst"},
        {"faces": ODD_D20, "second_faces": [count - 1 for count in ODD_D20]},
        {"ladder": [-2, *range(61)], "starting_traits": [9], "between_rungs": True}
        | {"faces": ODD_D20},
    ],
)
def test_the_largest_rules_fit_with_the_longest_text(keys):
    page = publish(extend(LARGEST | keys), "word " * 7_990, author="🎲" * limits.NAME)
    assert len(page.encode()) <= 200_000
    assert page.count("<figure>") >= 1
    assert (page.count("<figure>") < 3) == ("it has no chart of" in page)


def test_a_page_is_never_over_its_limit(monkeypatch):
    monkeypatch.setattr(limits, "PUBLISHED_BYTES", 10_000)
    with pytest.raises(LimitError, match="Shorten"):
        publish(edition())


@pytest.mark.parametrize(
    ("keys", "now", "was"),
    [
        ({"dice": 3, "keep": "lowest"}, "count lowest", "Throw two dice"),
        ({"second_faces": [1, 2, 3, 0]}, "a d4", "Throw two dice"),
        ({"partial": 1}, "yes, but", ""),
        ({"initiative": "foes"}, "no hero gets", "Each hero rolls"),
        ({"damage": "value"}, "roll that hit", "one die"),
        ({"criticals": True}, "critical", ""),
        ({"ladder": [-2, 0, 2, 4, 6, 8, 10, 20]}, "10 and 20", "10 and 12"),
    ],
)
def test_what_differs_is_that_and_no_more(keys, now, was):
    (found,) = differences(edition(), extend({"extends": "high-five"} | keys))
    assert now in found.now and was in found.was and bool(was) == bool(found.was)
