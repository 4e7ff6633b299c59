import pytest
from hypothesis import given
from hypothesis import strategies as st

from highfive import HighFiveError, LimitError, SheetError, edition, limits, parse_sheet, read_sheet


def traits(text, **options):
    sheet = parse_sheet(text, **options)
    return {c.name: {t.name: t.target for t in c.traits} for c in sheet.characters}


@pytest.mark.parametrize(
    "line",
    [
        *("Cooking ★★", "Cooking★★", "Cooking 2", "Cooking: 2", "Cooking = **", "Cooking **"),
        *("Cooking – 2 stars", "Cooking - ★★", "Cooking — 2", "Cooking (2)", "Cooking [★★]"),
        *(
            "Cooking ........ 2",
            "Cooking . . . . ★★",
            "Cooking…2",
            "Cooking ____ 2",
            "Cooking\t\t2",
        ),
        *(
            "- Cooking ★★",
            "* Cooking **",
            "•\tCooking 2",
            "1. Cooking 2",
            "12) Cooking ★★",
            "-Cooking 2",
        ),
        *("★★ Cooking", "2 Cooking", "(2) Cooking", "2 - Cooking", "- ★★ Cooking", "★★\tCooking"),
        *(
            "**Cooking:** 2",
            "**Cooking**: **",
            "_Cooking_ ⭐️⭐️",
            "Cooking \\*\\*",
            "### Cooking (2)",
        ),
        *("Cooking (2)*", "Cooking Trait (2)", "Cooking: two stars", "Cooking tn4", "Cooking +2"),
        *(
            "Cooking ★★ - mostly soup",
            "Cooking (2): soup",
            "Cooking: 2 (soup)",
            "| Cooking | 2 | soup |",
        ),
        *(
            "Cooking：２",
            "Cooking ★★☆☆☆",
            "Cooking,2",
            "> Cooking ★★",
            "- [x] Cooking 2",
            "Cooking 2.",
        ),
    ],
)
def test_ways_to_write_a_trait(line):
    assert traits(f"Ann\nAttack ★\n{line}\nDefense ★\n") == {
        "Ann": {"Attack": 2, "Cooking": 4, "Defense": 2}
    }


@pytest.mark.parametrize(
    "line",
    [
        *(
            "Cats -★",
            "Cats –★",
            "Cats: -2",
            "Cats -1",
            "Cats (D)",
            "Cats D",
            "Cats: Trouble",
            "Cats - D",
        ),
        *(
            "Weakness: Cats",
            "Trouble – Cats",
            "Cats (weakness)",
            "-★ Cats",
            "Weaknesses:\n- Cats",
            "Owes money\nWeakness\n- Cats",
            "Cats-★",
        ),
    ],
)
def test_ways_to_write_a_weakness(line):
    assert traits(f"Ann\nAttack ★\n{line}\n") == {"Ann": {"Attack": 2, "Cats": -2}}


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nAttack 1\n\nBo Peep\nAttack 2",
        "Ann\nAttack 1\nBo Peep\nAttack 2",
        "Our Party\n=========\n\nAnn\n---\nAttack 1\n\nBo Peep\n-------\nAttack 2",
        "# Party\n\nWe met at an inn.\n\n## Ann\n### Traits\n- Attack 1\n"
        "## Bo Peep\n### Moves\n- Attack 2",
        "# Party\n\nAnn\nAttack 1\n\nBo Peep\nAttack 2",
        "**Ann**\nAttack 1\n**Bo Peep**\nAttack 2",
        "Name: Ann\nAttack: 1\nName: Bo Peep\nAttack: 2",
        "Ann:\n  Attack: 1\nBo Peep:\n  Attack: 2",
        "- Ann\n  - Attack 1\n- Bo Peep\n  - Attack 2",
        "1. Ann\nAttack 1\n\n2. Bo Peep\nAttack 2",
        "Ann: Attack ★\nBo Peep - Attack 2; Health 3",
        "== Ann ==\nAttack ★ Health 3\n***\n== Bo Peep ==\nAttack 2 | Health 3",
        "Ann\nA hero of the old school\nAttack 1\n\nBo Peep\n\nShe lost 3 sheep.\n\nAttack 2",
        "Name,Trait,Rating\nAnn,Attack,1\nBo Peep,Attack,2\nAnn,Health,4",
        "Player\tCharacter\tAge\tAttack\nSam\tAnn\t31\t1\nKim\tBo Peep\t9\t2",
        "---\nname: Ann\nrules: 'high-five'\nweight: 3\n---\nAttack 1\n\nBo Peep\nAttack 2",
    ],
)
def test_ways_to_lay_out_two_characters(text):
    assert traits(text) == {"Ann": {"Attack": 2}, "Bo Peep": {"Attack": 4}}


@pytest.mark.parametrize(
    "name", ["Agent 47", "Double Trouble", "Guard 2", "Dr. Who Jr.", "李小龍", "4 Horsemen"]
)
def test_names_that_look_like_something_else(name):
    assert traits(f"{name}\nAttack ★★") == {name: {"Attack": 4}}


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nTrait,Rating\nAttack,2\nCooking,1",
        "Name;Ann\nAttack;2\nCooking;1",
        "# Ann\n|Name|Stars|\n|-|-|\n|Attack|2|\n|Cooking|1|",
    ],
)
def test_a_row_for_each_trait(text):
    assert traits(text) == {"Ann": {"Attack": 4, "Cooking": 2}}


@pytest.mark.parametrize(
    "text", ["Rat x2: Health 1", "Rat ×2\nHealth 1", "2x Rat: HP 1", "Name,Count,HP\nRat,2,1"]
)
def test_copies_are_numbered(text):
    assert list(traits(text)) == ["Rat 1", "Rat 2"]


def test_a_repeated_name_is_numbered_with_a_notice():
    sheet = parse_sheet("Rat: Health 1\nRat: Health 2")
    assert [character.name for character in sheet.characters] == ["Rat", "Rat 2"]
    assert "now Rat 2" in sheet.notices[0]


@pytest.mark.parametrize(
    "line",
    [
        "Owes the baron a favour",
        "Attack: a big stick",
        "Health: plenty",
        "Luck ★★ or so",
        "Initiative: about 4",
    ],
)
def test_a_line_that_is_not_understood_is_kept_and_reported(line):
    sheet = parse_sheet(f"Ann\nDefense ★\n{line}\nArmor 1")
    assert (sheet.character().notes, len(sheet.character().traits)) == ((line,), 1)
    assert sheet.notice_records[0].line == 3 and "was not understood" in sheet.notices[0]


def test_facts_and_gear_are_not_traits():
    hero = parse_sheet(
        "Ann\nAge: 34\nLevel 3\nWeapon: Sword +2\nHP 8/12\nBorn in 1987\nGear:\nRope 50"
    ).character()
    assert (hero.traits, hero.weapon, hero.health) == ((), 2, 12)
    assert {"Age: 34", "Weapon: Sword +2", "Rope 50"} <= set(hero.notes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann\nAttack ★\nattack ★★", "Line 3.*Line 2 already"),
        ("Ann\nHealth 3\nHP 4", "Line 3.*Line 2 already"),
        ("Ann\nAttack ★★★★★★", "Line 2.*too high"),
        ("Ann\nAttack 2.5", "Line 2.*half"),
        ("Ann\nAttack 3 +1", "Line 2.*one rating"),
        ("Ann\nAttack -★★", "Line 2.*weakness"),
        ("Ann\nAttack ???", "Line 2.*UTF-8"),
        ("Ann\nHealth 0", "Line 2.*from 1"),
        ("Ann\nHealth ★★", "Line 2.*whole number"),
        ("Rules: dxd\nAnn\nAttack 20", "Line 3.*too high"),
        ("Rules: low-five\nAnn\nAttack 2", "Line 1.*no edition"),
        ("Format: 2\nAnn\nAttack 2", "upgrade"),
        ("Name,Attack\nAnn,1,2", "Line 2.*more cells"),
        ('Name,Attack\n"Ann,1\nBo,2\n', "Line 2.*quot"),
        ('Name,Attack\n"Ann,1\n' + "Bo,2\n" * 30_000, "Line 2: a cell is far too long, or a quot"),
        ("Attack,Defense,Health\n1,2,3", "none is Name"),
        ("Rat x0: Health 1", "x0"),
        ("", "No character"),
        (b"PK\x03\x04", "spreadsheet"),
        ('{"name": "Ann"}', "not a sheet"),
        ('{"format": "highfive-sheet", "version": 2}', "upgrade"),
        ('{"a":' * 5000, "JSON is wrong: it is nested too deeply"),
        ('{"format": "highfive-sheet",}', "it cannot be read near byte 28. Check its commas"),
        (
            '{"format": "highfive-sheet", "version": 1, "characters": [{"health": "lots"}]}',
            "wrong: `health` in item 1 of `characters` must be a whole number",
        ),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_refused_with_the_line_and_the_cause(text, cause):
    with pytest.raises(SheetError, match=cause):
        parse_sheet(text)


@pytest.mark.parametrize(
    "make",
    [
        lambda: b" " * (limits.SHEET_BYTES + 1),
        lambda: f"Rat x{limits.CHARACTERS + 1}: Health 1",
        lambda: "Ann\n" + "".join(f"Skill{n}: 1\n" for n in range(limits.TRAITS + 1)),
        lambda: "Name: " + "a" * (limits.NAME + 1),
        lambda: "Ann\nAttack 1\nNote: " + "a" * (limits.TEXT + 1),
        lambda: "a" * 100_000,
    ],
)
def test_limits(make):
    with pytest.raises(LimitError):
        parse_sheet(make())


def test_text_cannot_steer_a_terminal():
    hero = parse_sheet("Name: \x1b]0;x\x07Ann\u202e\nAttack 1").character()
    assert hero.name.isprintable() and "Ann" in hero.name


def test_which_rules_hold(tmp_path):
    text = "Rules: dxd\nAnn\nAttack 4"
    assert traits(text, default=edition()) == {"Ann": {"Attack": 4}}
    forced = parse_sheet(text, edition())
    assert forced.character().target("Attack") == 8 and "read as stars" in forced.notices[0]
    (tmp_path / "grim.toml").write_text('name = "Grim"\nextends = "dxd"')
    (tmp_path / "ann.txt").write_text("Rules: grim.toml\nAnn\nAttack 4")
    assert read_sheet(tmp_path / "ann.txt").rules.name == "Grim"
    with pytest.raises(SheetError, match="Only a sheet in a file"):
        parse_sheet(f"Rules: {tmp_path}/grim.toml\nAnn\nAttack 4")


PIECES = [
    *"\n\n\n\t ,;|:#*★☆-–()[]\"'>=._{}123069x",
    *(
        "Name",
        "Ann",
        "Attack",
        "Health",
        "Rules",
        "Weakness",
        "Trait",
        "Rating",
        " x2",
        "D",
        "tn",
        "---",
    ),
    *("Note", "Count", "stars", "Notes", "Title", "٣", "²", "\x1b", "high-five", "\nName,Attack\n"),
]


@given(st.binary() | st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_file_gives_a_sheet_or_our_error(data):
    try:
        assert all(character.name for character in parse_sheet(data).characters)
    except HighFiveError as error:
        assert "\x1b" not in str(error)


def stats(text):
    sheet = parse_sheet(text)
    return {
        c.name: (c.fight_targets()["attack"], c.full_health(sheet.rules), c.weapon)
        for c in sheet.characters
    }


@pytest.mark.parametrize(
    "text",
    [
        ",Ann,Bo\nAttack,1,2\nHealth,12,4",
        "| Trait | Ann | Bo |\n|-|-|-|\n| Attack | 1 | 2 |\n| Health | 12 | 4 |",
        "Nombre;Attack;HP\nAnn;1;12\nBo;2;4",
        'Name,Traits,Weakness,HP\nAnn,"Attack 1, Forgery 2",Cats,12\nBo,Attack 2,None,4',
        "Name,Trait 1,Rating 1,Trait 2,Rating 2,HP\nAnn,Lore,3,Attack,1,12\nBo,Attack,2,,,4",
        "Monster,Atk,HP\nHeroes,,\nAnn,1,12\nFoes,,\nBo,2,4",
        "Name,Trait,Target\nAnn,Attack,2\nAnn,HP,12\nBo,Attack,4\nBo,HP,4",
        "Ann - Attack 1, HP 12\nBo (Attack 2, HP 4)",
        "Ann | Attack 1 | HP 12\nBo; Attack 2; HP 4",
        "Ann: big and mean, Attack 1, HP 12\nBo: Attack ★★. Health 4.",
        "Ann (HP 12)\nAttack (Sword) ★\n\nBo\nAttack 2 - Lore 1 - HP 4\nPotions x2",
        "# Ann\n| Attack | Lore | HP |\n|-|-|-|\n| 1 | 2 | 12 |\n\n"
        "# Bo\n| Trait | Target |\n|-|-|\n| Attack | 4 |\n| HP | 4 |",
        "# Ann\n## Physical\nAttack\n★\n## Mental\nHP 12\n"
        "# Bo\no\tAttack\t★★\n   a. HP 4\n~~Attack 5~~",
        "Ann\nAttack: Swordplay ★\nHP:: 12 points\nWeapon: Colt 45\nWeapon 2 daggers\n\n"
        "Bo\n**Attack** :star::star:\nHP 4",
        "Ann\nAttack 2 (★)\nHP 12\n\nEncounter 2\nBo: Attack 2/5, HP 4",
        "Ann\nAttack ●○○○○\nHP 12\nBo, Attack 2, HP 4",
    ],
)
def test_stats_reach_the_right_character(text):
    assert stats(text) == {"Ann": (2, 12, 0), "Bo": (4, 4, 0)}


def test_foes_with_numbers_in_their_names():
    text = "Ann\nAttack ★★★ (Weapon +2)\n\nGuard 1: Attack 1, HP 3\nGuard 2: Attack 2, Dmg +1"
    assert stats(text) == {"Ann": (6, 10, 2), "Guard 1": (2, 3, 0), "Guard 2": (4, 10, 1)}


def test_text_stays_with_what_it_is_about():
    text = (
        "Player: Sam\nName: Ann\n\nVocation Trait (5)\nI drive Route 6\n\n"
        "Player: Jo\nName: Bo\nWeakness: None"
    )
    ann, bo = parse_sheet(text).characters
    assert [(trait.name, trait.description) for trait in ann.traits] == [
        ("Vocation", "I drive Route 6")
    ]
    assert (ann.notes, bo.notes, bo.traits) == (
        ("Player: Sam",),
        ("Player: Jo", "Weakness: None"),
        (),
    )
