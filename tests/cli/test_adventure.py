import json
from html.parser import HTMLParser
from pathlib import Path

import pytest

from highfive import Fight, Fighter, edition, fight_odds, read_sheet
from highfive.adventures.read import read_adventure
from tests.support import SAMPLES

SAMPLE = SAMPLES / "adventure.md"


def test_show_as_json(data):
    shown = data(f"adventure show '{SAMPLE}'")
    ferry, inn, belfry = shown["encounters"]
    assert (shown["title"], ferry["allies"]) == ("The Drowned Bell", ["Ferryman Osk"])
    assert belfry["foes"] == ["Marsh Eel 1", "Marsh Eel 2", "The Sexton"]
    assert (len(belfry["cards"]), inn["tables"][0]["name"]) == (2, "Rumours")
    assert "heroes_win" not in ferry


def test_allies_count_in_the_odds(data):
    Path("ann.txt").write_text("Ann: Attack 2, Weapon 2")
    ferry, inn, _ = data(f"adventure show '{SAMPLE}' --heroes ann.txt")["encounters"]
    rules, read = edition(), read_adventure(SAMPLE).encounters[0]
    ann, osk = read_sheet("ann.txt").character(), Fighter.of(read.allies[0], rules)
    helped = fight_odds(Fight.start(rules, [ann, osk.replace(ally=True)], read.foes))
    assert (ferry["heroes_win"], inn["heroes_win"]) == (pytest.approx(helped.heroes_win), None)
    assert helped.heroes_win > fight_odds(Fight.start(rules, [ann], read.foes)).heroes_win


def test_a_resized_adventure_is_saved_with_its_villain_unchanged(run, data):
    line = "adventure show fantasy-adventure --heroes fantasy-heroes --difficulty hard"
    promised = [each["resized"] for each in data(f"{line} -o hard.md")["encounters"]]
    saved = data("adventure show hard.md --heroes fantasy-heroes")
    assert saved["notices"] == []
    assert [each["heroes_win"] for each in saved["encounters"]] == [
        each and each["heroes_win"] for each in promised
    ]
    assert promised[1]["changes"][0] in run(line).stdout
    assert "--heroes" in run("adventure show hard.md --difficulty easy", status=2).stderr


def test_wrapped_notes_are_filled_again_and_a_list_keeps_its_lines(run):
    long_line = "The tide is coming in. " * 3
    shown = run("adventure show -", input=f"## A\n{long_line}\nRun.\n- Left\n- Right").stdout
    assert [line[13:] for line in shown.splitlines()[-3:]] == ["in. Run.", "- Left", "- Right"]


def test_notices_go_to_standard_error_and_the_terminal_is_not_steered(run):
    typed = "## A\x1b]0;x\x07\nThe door has Armor 2.\x1b[2J\n\nIt has Health 3."
    result = run("adventure show -", input=typed)
    assert "Line 2: " in result.stderr and "line 4" in result.stderr
    assert "\x1b" not in result.output
    assert json.loads(run("adventure show - --json", input=typed).stdout)["notices"]


def test_one_files_rules_hold_for_both(run, data):
    Path("ann.txt").write_text("Rules: five-by-five\nAnn: Attack 7")
    Path("a.md").write_text("## A\n- Rat: Attack 3")
    assert data("adventure show a.md --heroes ann.txt")["rules"] == "five-by-five"
    Path("a.md").write_text("Rules: dxd\n## A\n- Rat: Attack 3")
    assert "--rules" in run("adventure show a.md --heroes ann.txt", status=2).stderr


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def test_the_cards_to_cut_out_hold_no_notes(run):
    run(f"adventure print '{SAMPLE}' -o a.html")
    run(f"adventure print '{SAMPLE}' -o a.html")  # our own page may be replaced
    for_the_gm, cards = Path("a.html").read_text(encoding="utf-8").split('<section class="cards"')
    assert all(text in for_the_gm for text in ("Wren", "Marsh Eel ×3", "paid twice", "Jeff Moore"))
    assert cards.count('class="card"') == 3
    assert not any(text in cards for text in ("Wren", "belfry", "Sexton"))


def test_users_markdown_never_becomes_html_or_an_address(run):
    bad = "<script>x</script> <img src=y> ![p](http://e.test/p) [l](javascript:x) <http://e.test>"
    text = f"# {bad}\n{bad}\n## {bad}\n*So* {bad}\n\n> {bad}\n\n### T\n1. {bad}\n2. b"
    page = Page(run("adventure print -", input=text).stdout)
    assert page.tags.isdisjoint({"script", "img", "a", "link", "iframe"})
    assert page.attributes.isdisjoint({"src", "href"})
    assert "em" in page.tags
    assert page.text.count("<script>x</script>") >= 7


def test_a_villain_who_keeps_a_fight_out_of_reach_is_named(run):
    Path("ann.txt").write_text("Ann: Attack 1")
    result = run("adventure show fantasy-adventure --heroes ann.txt --difficulty easy")
    assert "as near as it gets" in result.stdout
    assert "stay as they are: Pell Scruple" in result.stderr


def test_a_heading_is_numbered_once(run):
    own = run("adventure show -", input="# A\n## 1. Gate\n> Oak.\n## 2. Hall\n> Dust.").stdout
    plain = run("adventure show -", input="# A\n## Gate\n> Oak.\n## Hall\n> Dust.").stdout
    assert own == plain and "2. Hall" in own.splitlines()
