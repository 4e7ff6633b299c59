"""YAML, Markdown and workbooks: what they hold, their limits, and who pays for their parsers."""

import io
import subprocess
import sys
import zipfile
from datetime import datetime

import msgspec
import pytest
from odf import opendocument, table, text
from openpyxl import Workbook
from openpyxl.worksheet.formula import ArrayFormula

from benchmarks.sheet_shapes import SHAPES
from highfive import LimitError, SheetError, limits, parse_sheet, read_sheet
from highfive.sheets.guess.meaning import lines
from highfive.sheets.preview import preview
from highfive.sheets.write import write_sheet
from tests.sheets.brief import brief, noticed
from tests.support import SAMPLES

ROSTER = [row.split(",") for row in (SAMPLES / "roster.csv").read_text("utf-8").splitlines()]


def xlsx(tabs, hidden=()):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        tab.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            tab.append([float(c) if str(c).isdecimal() else c or None for c in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(tabs, rows_repeated=1, columns_repeated=1):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in tabs.items():
        book.spreadsheet.addElement(tab := table.Table(name=name))
        for cells in rows:
            tab.addElement(row := table.TableRow(numberrowsrepeated=rows_repeated))
            for words in cells:
                row.addElement(cell := table.TableCell(numbercolumnsrepeated=columns_repeated))
                cell.addElement(text.P(text=words))
            row.addElement(table.TableCell(numbercolumnsrepeated=16_000))
        tab.addElement(table.TableRow(numberrowsrepeated=1_000_000))
    book.write(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("save", [xlsx, ods])
class TestWorkbooks:
    def test_a_roster_reads_as_its_csv_does(self, save):
        assert parse_sheet(save({"Sheet1": ROSTER})) == read_sheet(SAMPLES / "roster.csv")

    def test_a_tab_for_each_character(self, save):
        tabs = {"Ann": [["Attack", "2"], ["HP", "9"]], "Bo": [["Trait", "Rating"], ["Lore", "1"]]}
        sheet = parse_sheet(save(tabs))
        assert (brief(sheet), sheet.notices) == ("Ann: Attack 4, health 9 | Bo: Lore 2", ())

    def test_other_tabs_are_left_out_with_a_notice(self, save):
        sheet = parse_sheet(save({"Heroes": ROSTER, "Prices": [["Rope", "2"]]}))
        assert len(sheet.characters) == 2 and '"Prices" is left out' in sheet.notices[0]

    def test_a_refusal_names_its_row(self, save):
        with pytest.raises(SheetError, match="Line 3"):
            parse_sheet(save({"Sheet1": [["Name", "Lore"], [""], ["Ann", "7"]]}))

    def test_one_cut_short_is_refused(self, save):
        with pytest.raises(SheetError, match="damaged"):
            parse_sheet(save({"Sheet1": ROSTER})[:-100])

    @pytest.mark.parametrize("size", [limits.UNPACKED_BYTES, 5_000_000])
    def test_the_unpacked_size_is_limited(self, save, size):
        file = io.BytesIO(save({"Sheet1": ROSTER}))
        with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("padding.xml", b" " * size)
        with pytest.raises(LimitError, match="Unpacked"):
            parse_sheet(file.getvalue())


def test_what_excel_does_to_cells_is_noticed():
    rows = [["Name", "Attack", "HP"], ["Ann", "1", datetime(2024, 9, 12)], ["Bo", "=1+1", "4"]]
    sheet = parse_sheet(xlsx({"Sheet1": rows, "Secret": ROSTER}, hidden=["Secret"]))
    assert (brief(sheet), noticed(sheet)) == ("Ann: Attack 2 | Bo: health 4", [1, 2, 3])


def test_a_formula_with_no_result_is_noticed_wherever_it_is():
    rows = [["Name", "Attack"], ["Ann", ArrayFormula("B2", "=SUM(1,1)")], ["=A2", "=B2"]]
    sheet = parse_sheet(xlsx({"Sheet1": rows}))
    assert (brief(sheet), sheet.character().notes, noticed(sheet)) == ("Ann:", (), [2])
    assert "no result" in sheet.notices[0] and "line 3" in sheet.notices[0]


def test_a_merged_rating_reaches_every_row():
    book = Workbook()
    for row in (["Name", "Attack", "HP"], ["Ann", 2, 9], ["Bo", None, 4], ["Cy"]):
        book.active.append(row)
    book.active.merge_cells("B2:B4")
    book.save(file := io.BytesIO())
    wanted = "Ann: Attack 4, health 9 | Bo: Attack 4, health 4 | Cy: Attack 4"
    assert brief(parse_sheet(file.getvalue())) == wanted


def test_a_covered_cell_has_the_rating_that_covers_it():
    book = opendocument.OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(tab := table.Table(name="Sheet1"))
    seconds = (table.TableCell(), table.TableCell(numberrowsspanned=2), table.CoveredTableCell())
    rows = (("Name", "Attack"), ("Ann", "2"), ("Bo", "5"))
    for typed, second in zip(rows, seconds, strict=True):
        tab.addElement(row := table.TableRow())
        for words, cell in zip(typed, (table.TableCell(), second), strict=True):
            cell.addElement(text.P(text=words))
            row.addElement(cell)
    book.write(file := io.BytesIO())
    assert brief(parse_sheet(file.getvalue())) == "Ann: Attack 4 | Bo: Attack 4"


def test_far_or_repeated_cells_are_limited():
    book = Workbook()
    for row in range(1, 40):
        book.active.cell(row, 16_000, "x")
    book.save(far := io.BytesIO())
    rows = {"Sheet1": [["a"]]}
    for data in (far.getvalue(), ods(rows, 10**9), ods(rows, columns_repeated=10**9)):
        with pytest.raises(LimitError, match="cells"):
            parse_sheet(data)


def test_yaml_is_known_by_its_text_or_its_name(tmp_path):
    yaml = "# our party\ntitle: Fen\nrules: dxd\nheroes:\n  - {name: 'No', lore: 5, hp: 9}\n"
    sheet = parse_sheet(yaml.encode())
    assert (brief(sheet), sheet.title, sheet.notices) == ("No: lore 5, health 9", "Fen", ())
    (tmp_path / "ann.yaml").write_text("Name: 'Ann'\nLore: 2 # books")
    assert brief(read_sheet(tmp_path / "ann.yaml")) == "Ann: Lore 4"


def test_yaml_that_does_not_parse_is_read_by_lines_with_a_notice():
    sheet = parse_sheet("---\nname: Ann\nconcept: Pilot: retired\nlore: 2\n---")
    assert (brief(sheet), noticed(sheet)) == ("Ann: lore 4", [3])


def test_yaml_aliases_are_refused():
    with pytest.raises(SheetError, match=r"Line 4.*aliases"):
        parse_sheet("- name: Ann\n  traits: &usual {lore: 2}\n- name: Bo\n  traits: *usual")


def test_yaml_nesting_and_size_are_limited():
    def nested(depth):
        return f"name: Ann\npets: {'[' * (depth - 1)}cat{']' * (depth - 1)}"

    assert parse_sheet(nested(limits.YAML_DEPTH)).character().name == "Ann"
    with pytest.raises(LimitError, match="nests"):
        parse_sheet(nested(limits.YAML_DEPTH + 1))
    with pytest.raises(LimitError, match="keys and values"):
        parse_sheet("name: Ann\npets:\n" + f"  - [{'a, ' * 999}]\n" * (limits.YAML_VALUES // 999))


def test_a_fence_or_a_list_may_be_longer_than_the_parser_is_given_at_once():
    heroes = "".join(f"- name: Hero {i}\n\n  lore: 1\n" for i in range(100))
    foes = "".join(f"- Rat {i}: Attack 1\n" for i in range(100))
    sheet = parse_sheet(f"# Our Party\n\n```yaml\n{heroes}```\n{foes}")
    assert (len(sheet.characters), sheet.notices) == (200, ())


@pytest.mark.parametrize("shape", [name for name in SHAPES if not name.startswith("a line")])
def test_the_benchmarks_shapes_are_read_not_refused(shape):
    assert len(parse_sheet(SHAPES[shape](20)).characters) >= 20


def test_plain_text_imports_no_other_parser():
    script = (
        "import sys, highfive\n"
        "for name in sys.argv[1:]: highfive.read_sheet(name)\n"
        "highfive.parse_sheet('Name: Ann\\nAttack: 2\\nWeaknesses:\\n- Cats')\n"
        "print(*{'yaml', 'markdown_it', 'openpyxl', 'defusedxml'} & sys.modules.keys())"
    )
    files = [SAMPLES / name for name in ("stars.txt", "blocks.txt", "foes.txt", "roster.csv")]
    command = [sys.executable, "-c", script, "fantasy-heroes", *files]
    assert subprocess.check_output(command).strip() == b""


def test_a_preview_states_every_field():
    shown = msgspec.to_builtins(preview(parse_sheet("Orc: Attack 2, Wepon 1")))
    assert shown["characters"][0]["health"] == 10
    assert shown["characters"][0]["fight"] == {"attack": 4, "defense": 0, "initiative": 0}
    assert shown["notice_records"][0]["fix"] == "Orc: Attack 2, Weapon 1"


def test_foes_in_json_are_offered_an_attack_too():
    stored = write_sheet(parse_sheet("Wolf\nBite 3"), "json")
    assert '"uses": {"attack": "Bite"}' in parse_sheet(stored, foes=True).notices[0]
    assert parse_sheet(f"```json\n{stored}```").notices == ()


def test_what_the_release_wrote_unquoted_stays_as_it_was():
    text = "Rules: high-five\nFormat: 1\n\nName: 2 Orcs\n🔥 Fire ★\nCount ★★\n"
    assert brief(parse_sheet(text)) == "2 Orcs: 🔥 Fire 2, Count 4"
    assert brief(parse_sheet("Name,🔥 Fire,Rules\n2 Orcs,★,high-five")) == "2 Orcs: 🔥 Fire 2"


def test_junk_is_refused_before_it_is_all_read(monkeypatch):
    read, seen = lines.read, []
    monkeypatch.setattr(lines, "read", lambda block: seen.append(read(block)))
    with pytest.raises(LimitError, match="at most 200 traits"):
        parse_sheet("Ann\n" + "".join(f"Skill{number}: 1\n" for number in range(50_000)))
    assert len(seen) < 1_000


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("concept: Thief: retired", "a colon or an indent is out of place"),
        ("concept: [Thief", "check its indents, quotes and brackets"),
    ],
)
def test_broken_yaml_is_explained_in_plain_words(line, cause):
    sheet = parse_sheet(f"---\nname: Ann\n{line}\nattack: 2\n---\n")
    assert any(f"not valid YAML ({cause})" in str(notice) for notice in sheet.notices)
