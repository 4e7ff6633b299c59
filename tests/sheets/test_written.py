"""Files that release 8f198e1 wrote. Beside each is what that release read in it, as JSON."""

import pytest
from msgspec.structs import replace

from highfive import LimitError, limits, parse_sheet, read_sheet
from highfive.sheets.guess import vocabulary
from highfive.sheets.guess.meaning import sections
from highfive.sheets.write import write_sheet
from tests.sheets.brief import brief, noticed
from tests.support import DATA

FILES = ["high-five.txt", "high-five.csv", "five-by-five.txt", "five-by-five.csv"]


def kept(file):
    return replace(read_sheet(DATA / "written" / file), notices=(), notice_records=())


@pytest.mark.parametrize("file", FILES)
def test_a_file_reads_as_its_release_read_it(file):
    assert kept(file) == kept(f"{file}.json")


@pytest.mark.parametrize("file", FILES)
def test_a_word_that_the_reader_learns_changes_nothing(file, monkeypatch):
    monkeypatch.setitem(vocabulary.NUMBERS, "lore", "karma")
    monkeypatch.setattr(vocabulary, "FACTS", vocabulary.FACTS | {"bite"})
    monkeypatch.setattr(sections, "opened_by", lambda block: "gear")
    assert kept(file) == kept(f"{file}.json")


@pytest.mark.parametrize("file", FILES)
def test_it_can_be_written_again(file):
    sheet = kept(file)
    again = parse_sheet(write_sheet(sheet, "csv" if file.endswith("csv") else "text"))
    assert again.characters == sheet.characters


def test_only_what_could_be_a_later_slip_gets_a_notice():
    file = DATA / "written" / "high-five.txt"
    lines = file.read_text(encoding="utf-8").split("\n")
    names = [lines[number - 1].rpartition(" ")[0] for number in noticed(read_sheet(file))]
    assert names == ["Health 3，Mime", "Goblins x3"]


@pytest.mark.parametrize(
    ("added", "wanted", "lines"),
    [
        ("Health 3, Mime ★", "Ann: Lore 2, Mime 2, health 3", []),
        ("Mime (2), Darts (1)", "Ann: Lore 2, Mime 4, Darts 2", [5]),
        ("- Mime ★★", "Ann: Lore 2, Mime 4", []),
        ("**Mime** ★★", "Ann: Lore 2, Mime 4", []),
        ("Mime: ★★", "Ann: Lore 2, Mime 4", []),
        ("HP (9)", "Ann: Lore 2, health 9", []),
        ("HP Max 9", "Ann: Lore 2, health 9", []),
        ("Gear: Rope (2)", "Ann: Lore 2", []),
        ("Weakness: Cats (D)", "Ann: Lore 2, Cats -2", []),
        ("Attack: 2", "Ann: Lore 2, Attack 4", []),
        ("Orc: HP 3, Attack ★★", "Ann: Lore 2 | Orc: Attack 4, health 3", []),
        ("\nBo\nMime ★★", "Ann: Lore 2 | Bo: Mime 4", []),
        ("Name: Rat x2", "Ann: Lore 2 | Rat 1: | Rat 2:", []),
        ("Atack ★★", "Ann: Lore 2, Atack 4", [5]),
        ("Mime 2, Darts (1)", "Ann: Lore 2, Mime 2, Darts 2", [5]),
    ],
)
def test_a_line_added_by_hand(added, wanted, lines):
    sheet = parse_sheet(f"Format: 1\n\nName: Ann\nLore ★\n{added}")
    assert (brief(sheet), noticed(sheet)) == (wanted, lines)


def test_a_row_changed_by_hand():
    sheet = parse_sheet("Name,HP Max,Max HP,Count,Rules\nRat,★,3,2,high-five")
    assert brief(sheet) == "Rat 1: HP Max 2, health 3 | Rat 2: HP Max 2, health 3"


def test_the_limit_on_lines_is_not_for_our_own_files(monkeypatch):
    monkeypatch.setattr(limits, "SHEET_LINES", 10)
    assert kept("high-five.txt") == kept("high-five.txt.json")
    with pytest.raises(LimitError, match="at most 10 lines"):
        parse_sheet("Format: 1\n" + "Lore (1)\n" * 1000)
