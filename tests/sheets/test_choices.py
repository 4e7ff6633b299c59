"""Each choice rewrites its line so that it reads as that kind, with no notice."""

import pytest

from highfive import SheetError, edition, parse_sheet
from highfive.sheets.read import parse_by_line
from tests.sheets.brief import brief, noticed, with_fix
from tests.sheets.test_cases import CASES, MORE
from tests.sheets.test_guesses import MEANS
from tests.support import DATA, SAMPLES

FILES = [SAMPLES / name for name in ("stars.txt", "notes.md", "blocks.txt", "foes.txt")]
TEXTS = [
    *(case["text"] for case in CASES),
    *(case[0] for case in (*MORE, *MEANS)),
    *(file.read_text("utf-8") for file in (*FILES, DATA / "released" / "sheet-1.txt")),
    "Rules: dxd\n" + (SAMPLES / "sentences.txt").read_text("utf-8"),
]


def read(text):
    return parse_by_line(text, edition(), foes=False)


def chosen(text, line, label):
    (notice,) = (each for each in parse_sheet(text).notice_records if each.line == line)
    (choice,) = (each for each in notice.choices if each.label == label)
    return parse_sheet(with_fix(text, line, choice.fix))


def read_unless_refused(text, line):
    """A choice may leave nobody on the sheet, or another line with a number that fits nothing."""
    try:
        return read(text)
    except SheetError as error:
        assert error.line != line, text
        return None


@pytest.mark.parametrize("text", TEXTS, ids=lambda text: text[:50])
def test_every_choice_of_every_line_reads_as_it_says(text):
    for line in read(text)[1]:
        for choice in line.choices:
            mended = with_fix(text, line.line, choice.fix)
            if found := read_unless_refused(mended, line.line):
                sheet, lines = found
                kinds = {each.line: each.kind for each in lines}
                about_others = ("No name comes", "has no attack")
                left = [
                    each
                    for each in sheet.notice_records
                    if each.line == line.line and not any(map(each.text.count, about_others))
                ]
                assert (kinds.get(line.line), left) == (choice.kind, []), mended


@pytest.mark.parametrize("text", TEXTS, ids=lambda text: text[:50])
def test_every_choice_of_a_notice_ends_it(text):
    for notice in parse_sheet(text).notice_records:
        for choice in notice.choices:
            mended = with_fix(text, notice.line, choice.fix)
            if found := read_unless_refused(mended, notice.line):
                left = [each.text for each in found[0].notice_records if each.line == notice.line]
                assert notice.text not in left, mended


def test_a_line_can_be_made_any_kind():
    lines = read("Ann\nLore 2\nDarts 3")[1]
    assert [line.kind for line in lines] == ["name", "trait", "trait"]
    assert [choice.fix for choice in lines[2].choices] == [
        *("Name: Darts 3", "Weakness: Darts", "Health 3", "Weapon 3", "Armor 3"),
        *("Gear: Darts 3", "Note: Darts 3"),
    ]


@pytest.mark.parametrize(
    ("text", "line", "label", "wanted"),
    [
        ("Ana\nArco 3\nSalud 12", 3, "Health 12", "Ana: Arco 6, health 12"),
        ("Ana\nArco 3\nSalud 8", 3, "Health 8", "Ana: Arco 6, health 8"),
        ("Ana\nArco 3\nArma +3", 3, "Weapon 3", "Ana: Arco 6, weapon 3"),
        ("Orco: Attack 2, Salud 12", 1, "Health 12", "Orco: Attack 4, health 12"),
        ("Ann\nBow ★★\nArrows 20", 3, "Gear", "Ann: Bow 4"),
        ("Ann\nBow ★★, Arrows 5, HP 9", 2, "Gear", "Ann: Bow 4, health 9"),
        ("Ann\nBow ★★\nFlaw: Swimming", 3, "Weakness", "Ann: Bow 4, Swimming -2"),
        ("Ann\nBow ★★\nFlaws:\n- Slow ★", 3, "Weaknesses:", "Ann: Bow 4, Slow -2"),
        ("Ann\nBow ★★\nFlaw: Swimming ★", 3, "Weakness", "Ann: Bow 4, Swimming -2"),
        ("Ann\nBow ★★\nPet: Badger\n- Bite 2", 3, "Name", "Ann: Bow 4 | Badger: Bite 4"),
        ("Ann\nBow ★★\nPet: Badger\n- Bite 2", 3, "Note", "Ann: Bow 4"),
    ],
)
def test_one_tap_from_right(text, line, label, wanted):
    sheet = chosen(text, line, label)
    assert (brief(sheet), sheet.notices) == (wanted, ())


@pytest.mark.parametrize("line", ["Arrows 20", "Flaw: Swimming", "Salud 12", "Dec 12"])
def test_no_unsure_fix_is_offered(line):
    (notice,) = parse_sheet(f"Ann\nBow ★★\n{line}").notice_records
    assert notice.fix is None and len(notice.choices) > 1
    assert not any("★★★★★" in choice.fix for choice in notice.choices)


def test_one_thing_is_said_once():
    sheet = parse_sheet("Ann\nBow ★★\nArrows 5\nTorches 3\n\nBo\nAxe ★\nArrows 5")
    assert noticed(sheet) == [3] and "line 4 and line 8" in sheet.notices[0]


@pytest.mark.parametrize("lines", ["Life 12", "HP 9\nMax 12"])
def test_a_line_that_is_taken_as_health_is_shown_as_a_stat(lines):
    sheet, read_as = read(f"Ann\nLore 2\n{lines}")
    assert (sheet.characters[0].health, read_as[-1].kind) == (12, "stat")
