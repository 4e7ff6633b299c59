"""The sample files, as they are and as editors and spreadsheets save them."""

import pytest

from highfive import SheetError, edition, parse_sheet, read_sheet
from tests.support import EXPECTED, SAMPLES, summary

FILES = sorted({case["file"] for case in EXPECTED})
SAVED = {
    "as is": lambda text: text.encode(),
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "double spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "indented": lambda text: ("    " + text.replace("\n", "\n    ")).encode(),
    "fenced": lambda text: f"```text\n{text}\n```\n".encode(),
    "coloured": lambda text: f"\x1b[32m{text}\x1b[0m".encode(),
    "front matter": lambda text: f"---\ntags: [rpg]\nlevel: 3\n---\n{text}".encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", FILES)
def test_a_sample_holds_what_is_expected(name, saved):
    cases = [dict(case) for case in EXPECTED if case["file"] == name]
    needs = cases[0].get("needs_rules")
    data = SAVED[saved]((SAMPLES / name).read_text(encoding="utf-8"))
    sheet = parse_sheet(data, needs and edition(needs))
    wanted = [{k: v for k, v in case.items() if k not in ("file", "needs_rules")} for case in cases]
    assert [summary(character, sheet.rules) for character in sheet.characters] == wanted


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace(",", ";"),
        lambda text: "sep=;\n" + text.replace(",", ";"),
        lambda text: text.replace(",", "\t"),
        lambda text: "".join(f"| {row.replace(',', ' | ')} |\n" for row in text.splitlines()),
        lambda text: "Our party,,,\n,,,\n" + text + ",,,\nTotal,6,4,4,5,22,4,1\n",
        lambda text: "".join(f",{row},,\n" for row in text.splitlines()),
        lambda text: text.replace(",2,3,", ',"2.0",="3",'),
        lambda text: text.replace("★", "*").encode("cp1252"),
        lambda text: text.encode().decode("cp1252"),
        lambda text: "\n".join(
            map(",".join, zip(*(r.split(",") for r in text.splitlines()), strict=True))
        ),
    ],
)
def test_a_roster_as_spreadsheets_save_it(change):
    clean = read_sheet(SAMPLES / "roster.csv")
    text = (SAMPLES / "roster.csv").read_text(encoding="utf-8")
    assert parse_sheet(change(text)).characters == clean.characters


def test_descriptions_concepts_and_footnotes_are_kept():
    sheet = read_sheet(SAMPLES / "blocks.txt")
    attack = sheet.character("tide").trait("Attack")
    assert (attack.description, attack.marked) == (
        "A boathook reaches further than you think.",
        True,
    )
    assert (sheet.title, sheet.notes, sheet.notices) == (
        "The Ferry Crew",
        ("* Denotes Specialization",),
        (),
    )
    witch = read_sheet(SAMPLES / "sentences.txt", edition("dxd")).character()
    assert witch.concept == "Hedge Witch and Reluctant Mayor"


def test_the_wrong_edition_is_refused_with_those_that_fit():
    with pytest.raises(
        SheetError, match=r"Line 4.*high-five-classic.*five-by-five-2014"
    ) as refusal:
        read_sheet(SAMPLES / "sentences.txt")
    assert refusal.value.line == 4
