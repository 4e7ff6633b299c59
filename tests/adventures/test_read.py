import re

import pytest

from highfive import edition
from highfive.adventures.read import parse_adventure, read_adventure
from highfive.adventures.records import RandomTable
from highfive.adventures.recurring import recurring_names
from highfive.errors import LimitError, SheetError
from tests.support import ROOT

FILE = ROOT / "tests" / "data" / "samples" / "adventure.md"
SAMPLE = FILE.read_text(encoding="utf-8")
CLEAN = parse_adventure(SAMPLE)
RUMOURS = (
    "1. The sexton never left.\n2. The bell was stolen from a ship.\n3. Osk has been paid twice."
)
A, B, C = (row[3:] for row in RUMOURS.split("\n"))
OSK = "- Ferryman Osk (ally): Attack ★, Boating ★★★, Health 6"
EELS = "- Marsh Eel x3: Attack ★, Defense ★, Health 2, Weapon 1"
SEXTON = "- The Sexton: Attack ★★★★, Defense ★★, Health 18, Weapon 5, Armor 1"
STATS = SEXTON.partition(": ")[2]
FOG = "> Fog closes behind the ferry. Something long slides under the planks."


def names(characters):
    return [character.name for character in characters]


def one(body):
    """The only encounter of an adventure whose body starts on line 2, and the lines of notices."""
    adventure = parse_adventure(f"## Here\n{body}")
    (encounter,) = adventure.encounters
    return encounter, [notice.line for notice in adventure.notice_records]


def test_the_sample():
    ferry, inn, belfry = CLEAN.encounters
    assert (CLEAN.title, CLEAN.notices) == ("The Drowned Bell", ())
    assert CLEAN.notes.startswith("A bell rings")
    assert names(CLEAN.encounters) == ["The ferry", "The inn", "The belfry"]
    assert names(ferry.foes) == ["Marsh Eel 1", "Marsh Eel 2", "Marsh Eel 3"]
    assert (names(ferry.allies), ferry.allies[0].target("Boating")) == (["Ferryman Osk"], 6)
    assert (ferry.cards, len(belfry.cards)) == ((FOG[2:],), 2)
    assert (inn.tables, inn.cast) == ((RandomTable("Rumours", (A, B, C)),), ())
    assert belfry.notes == "The sexton gives up if anyone says his daughter's name: Wren."
    assert (belfry.foes[-1].name, belfry.foes[-1].health) == ("The Sexton", 18)
    assert read_adventure(FILE) == CLEAN


def swapped(old, new):
    assert old in SAMPLE
    return SAMPLE.replace(old, new)


def by_line(pattern, new):
    return re.sub(pattern, new, SAMPLE, flags=re.MULTILINE)


SAME = {
    "windows": SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": SAMPLE.encode("utf-16"),
    "old mac": SAMPLE.replace("\n", "\r"),
    "trailing spaces": SAMPLE.replace("\n", "  \n"),
    "double spaced": SAMPLE.replace("\n", "\n\n"),
    "from a chat": f"```markdown\n{SAMPLE}\n```\n",
    "one level down": by_line("^#", "##"),
    "a level skipped": by_line("^##", "###"),
    "cramped": by_line("^(#+) ", r"\1"),
    "closed headings": by_line("^(#+) (.*)", r"\1 \2 \1"),
    "emphasised headings": by_line("^(#+) (.*)", r"\1 **\2**"),
    "underlined": re.sub("(?m)^# (.*)", r"\1\n===", by_line("^## (.*)", r"\1\n------")),
    "bold headings": by_line("^##+ (.*)", r"**\1**"),
    "bold subheading": swapped("### Rumours", "**Rumours**"),
    "dividers": by_line("^## ", "---\n\n## "),
    "front matter": swapped("# The Drowned Bell", "---\ntitle: The Drowned Bell\n---"),
    "rules line": swapped("# The Drowned Bell", "# The Drowned Bell\nRules: High Five"),
    "asterisks": SAMPLE.replace("★", "*"),
    "star bullets": by_line("^- ", "* "),
    "round bullets": by_line("^- ", "• "),
    "no bullets": by_line("^- ", ""),
    "numbered cast": by_line("^- ", "1. "),
    "bold names": by_line("^- ([^:]+):", r"- **\1**:"),
    "full stops": by_line(r"^(- .*)", r"\1."),
    "callout": swapped(FOG, f"> [!quote]\n{FOG}"),
    "read-aloud callout": swapped(FOG, f"> [!info] Read aloud\n{FOG}"),
    "labelled card": swapped(FOG, f"> **Read aloud:** {FOG[2:]}"),
    "label above a card": swapped(FOG, f"**Read aloud:**\n{FOG}"),
    "wrapped card": swapped("long slides", "long\n> slides"),
    "bulleted rows": by_line(r"^\d\. ", "- "),
    "all ones": by_line(r"^\d\. ", "1. "),
    "brackets": by_line(r"^(\d)\. ", r"\1) "),
    "ranges": swapped(RUMOURS, f"1-2. {A}\n3–4: {B}\n5-6 {C}"),
    "bulleted ranges": swapped(RUMOURS, f"- **1-2** {A}\n- **3-4** {B}\n- **5-6** {C}"),
    "wrapped row": swapped("stolen from", "stolen\n   from"),
    "die in heading": swapped("### Rumours", "### Rumours (d3)"),
    "label for a table": swapped("### Rumours", "Rumours (1d3):"),
    "grid": swapped(
        RUMOURS, f"| d6 | Said |\n|--|--|\n| 1-2 | {A} |\n| 3-4 | {B} |\n| 5-6 | {C} |"
    ),
    "grid alone": swapped(f"### Rumours\n\n{RUMOURS}", f"d3|Rumours\n--|--\n1|{A}\n2|{B}\n3|{C}"),
    "friendly": swapped("(ally)", "[Friendly]"),
    "ally first": swapped("Ferryman Osk (ally)", "Ally: Ferryman Osk"),
    "ally after a comma": swapped(" (ally)", ", ally"),
    "ally last": swapped(OSK, OSK.replace(" (ally)", "") + ", ally"),
    "side labels": swapped(EELS, f"Foes:\n{EELS}\n\nAllies:").replace(" (ally)", ""),
    "side headings": swapped(EELS, f"### Foes\n{EELS}\n\n### Allies").replace(" (ally)", ""),
    "bold sides": swapped(EELS, f"**Enemies**\n{EELS}\n\n**Allies**").replace(" (ally)", ""),
    "nested sides": swapped(f"{EELS}\n", f"- Foes\n  {EELS}\n- Allies\n  ").replace(" (ally)", ""),
    "cast in a table": swapped(
        f"{EELS}\n{OSK}",
        "| Name | Side | Attack | Defense | Boating | Health | Weapon |\n|-|-|-|-|-|-|-|\n"
        "| Marsh Eel x3 | foe | ★ | ★ | | 2 | 1 |\n| Ferryman Osk | ally | ★ | | ★★★ | 6 | |",
    ),
    "stat block": swapped(SEXTON, "\n### The Sexton\n\n- " + STATS.replace(", ", "\n- ")),
    "bold stat block": swapped(SEXTON, f"\n**The Sexton**\n{STATS}"),
    "plain stat block": swapped(SEXTON, "\nThe Sexton\n" + STATS.replace(", ", "\n")),
    "nested stat block": swapped(SEXTON, "- The Sexton\n  - " + STATS.replace(", ", "\n  - ")),
    "boxed stat block": swapped(SEXTON, "\n> ## The Sexton\n> - " + STATS.replace(", ", "\n> - ")),
    "fenced stat block": swapped(
        SEXTON,
        "```statblock\nname: The Sexton\nAttack: 4\nDefense: 2\nhp: 18\nweapon: 5\narmor: 1\n```",
    ),
    "stats in a table": swapped(
        SEXTON,
        "### The Sexton\n| Attack | Defense | Health | Weapon | Armor |\n|-|-|-|-|-|\n"
        "| ★★★★ | ★★ | 18 | 5 | 1 |",
    ),
    "wrapped foe": swapped("★★, Health 18", "★★,\n  Health 18"),
    "numbers under a foe": swapped("★★, Health 18, ", "★★\n  - Health 18\n  - "),
    "no colon after a count": swapped("x3:", "x3"),
    "two foes on a line": swapped(
        EELS.replace("x3", "x2") + "\n" + SEXTON,
        f"Foes: Marsh Eel x2 ({EELS.partition(': ')[2]}) and The Sexton ({STATS})",
    ),
    "from a spreadsheet": swapped(
        EELS, "Name\tAttack\tDefense\tHealth\tWeapon\nMarsh Eel x3\t★\t★\t2\t1"
    ),
    "copies by name": swapped(EELS.replace("x3", "x2"), "- 2 Marsh Eels (as before)"),
}


@pytest.mark.parametrize("kind", SAME)
def test_an_ordinary_variation_reads_as_the_clean_file(kind):
    found = parse_adventure(SAME[kind])
    assert found.notices == ()
    assert (found.title, found.notes, found.encounters) == (
        CLEAN.title,
        CLEAN.notes,
        CLEAN.encounters,
    )


def test_no_title():
    found = parse_adventure(SAMPLE[SAMPLE.index("## ") :])
    assert (found.title, found.encounters, found.notices) == ("", CLEAN.encounters, ())


@pytest.mark.parametrize("heading", [r"# \1", r"**\1**"])
def test_a_title_level_with_the_encounters_is_taken_with_a_notice(heading):
    found = parse_adventure(by_line("^##? (.*)", heading).replace("### Rumours", "**Rumours**"))
    assert (found.title, found.encounters) == (CLEAN.title, CLEAN.encounters)
    assert [notice.line for notice in found.notice_records] == [1]


def test_acts_hold_encounters():
    text = by_line("^##", "###").replace("### The ferry", "## Act 1\n### The ferry")
    found = parse_adventure(text.replace("### The belfry", "## Act 2\n### The belfry"))
    assert [each.foes for each in found.encounters] == [each.foes for each in CLEAN.encounters]
    assert found.encounters[2].notes.startswith("## Act 2")


def test_a_file_with_no_heading_is_one_encounter():
    found = parse_adventure(f"{FOG}\n\n{SEXTON}")
    assert (names(found.encounters[0].foes), len(found.notices)) == (["The Sexton"], 1)


@pytest.mark.parametrize(
    ("line", "is_flagged"),
    [
        ("The eels attack 3 at a time.", False),
        ("Tactics: attack 2 heroes at once.", False),
        ("Call for Notice ★★ to spot the wire.", False),
        ("Stakes 3: Climb, Swim", False),
        ("- Loot: 30 gold, 2 potions", False),
        ("<!-- - Ghost: Attack ★★, Health 4 -->", False),
        ("- ~~Ghost: Attack ★★, Health 4~~", False),
        ("The door has Armor 2, Health 10.", True),
        ("If they fight, the guards have Attack ★★, Health 6.", True),
        ("Anyone who falls in gets Defense -1.", True),
        ("The mayor fights too (Attack ★, Health 4).", True),
        ("Guards arrive (Attack ★, Health 4).", True),
        ("Osk helps out. Attack ★, Health 6.", True),
        ("- Trap: Attack ★★, Weapon 3", True),
        ("- Lock: Thievery ★★", True),
        ("- Goblin x3", True),
    ],
)
def test_prose_never_becomes_a_foe(line, is_flagged):
    encounter, flagged = one(line)
    assert (encounter.cast, encounter.notes, flagged) == ((), line, [2] if is_flagged else [])


@pytest.mark.parametrize(
    "body",
    [
        "> [!secret]\n> It is Wren.",
        "> [!gm]- Psst\n> It is Wren.",
        "> [!note]\n> It is Wren.",
        "> [!quote] GM only\n> It is Wren.",
        "> **GM note:** It is Wren.",
        "> 🔒 Secret: It is Wren.",
        "> (GM only) It is Wren.",
        "> Note: It is Wren.",
        ">! It is Wren. !<",
        "> A door.\n>\n> GM: It is Wren.",
        "> A door.\nIt is Wren.",
        "> A door. ||It is Wren.||",
        "> A door. (GM: it is Wren.)",
        "> A door. Secret: it is Wren.",
        "> A door. <!-- It is Wren. -->",
        "> A door. %%It is Wren.%%",
        "> A door. %% It\n\n> is Wren.%%",
        "<!--\n> It is Wren.\n-->",
        "<details>\n\n> It is Wren.\n\n</details>",
        "### Secrets\n\nAs follows.\n\n> It is Wren.",
        "GM only:\n\n> It is Wren.",
        "> Wren has Attack ★★, Health 4.",
        "```\n> It is Wren.\n```",
    ],
)
def test_a_secret_never_becomes_a_card_and_is_not_lost(body):
    encounter, _ = one(body)
    assert encounter.cards == (("A door.",) if "A door." in body else ())
    assert "Wren" in encounter.notes


def test_paragraphs_and_verses_stay_in_one_card():
    encounter, flagged = one("> Dear Sir,\n> Pay up.\n>\n>\n> Yours, X\n\n> Later.")
    assert (encounter.cards, flagged) == (("Dear Sir,\nPay up.\n\nYours, X", "Later."), [])


@pytest.mark.parametrize(
    ("rows", "weights", "flagged"),
    [
        ("1-3. a\n4. b\n5-6. c", (3, 1, 2), []),
        ("2-6. a\n7. b\n8-12. c", (5, 2, 5), []),
        ("11-16. a\n21-46. b\n51-66. c", (1, 3, 2), []),
        ("01-50. a\n51-75. b\n76-00. c", (2, 1, 1), []),
        ("1-2. a\n2-4. b\n9. c", (1, 1, 1), [3]),
    ],
)
def test_ranges_keep_their_chances(rows, weights, flagged):
    encounter, lines = one(f"### Weather table\n{rows}")
    assert (tuple(map(encounter.tables[0].rows.count, "abc")), lines) == (weights, flagged)


def test_foes_on_a_random_table_and_lists_of_notes_stay_what_they_are():
    encounter, _ = one("### Wandering (d2)\n1. Rat x2: Attack ★\n2. Fog\n### Tactics\n- Flee early")
    assert (encounter.cast, encounter.tables[0].rows) == ((), ("Rat x2: Attack ★", "Fog"))
    assert encounter.notes == "### Tactics\n- Flee early"


@pytest.mark.parametrize(
    "again",
    [SEXTON, "- The Sexton", "- [[the sexton]] (again)", "Foes: Sexton", "- **The Sexton**"],
)
def test_a_villain_comes_back_whole(again):
    found = parse_adventure(f"## One\n{again}\n## Two\n{SEXTON}\n{EELS}\n## Three\n{again}\n{EELS}")
    assert {each.foes[0] for each in found.encounters} == {CLEAN.encounters[2].foes[-1]}
    assert (recurring_names(found.encounters), found.notices) == ({"The Sexton"}, ())


def test_a_villain_who_comes_back_changed_gets_a_notice():
    found = parse_adventure(f"## A\n{SEXTON}\n## B\n- The Sexton: Health 9\n## C\n{SEXTON[:24]}")
    whole, hurt, other = (each.foes[0] for each in found.encounters)
    assert (hurt, other.health) == (whole.replace(health=9), None)
    assert [notice.line for notice in found.notice_records] == [4, 6]


def test_a_roster_serves_the_encounters_and_is_none_itself():
    found = parse_adventure(
        f"# T\n## A\n- Marsh Eel x2\n- Ferryman Osk\n## Cast\n{EELS}\n{OSK}\n{SEXTON}"
    )
    (encounter,) = found.encounters
    assert (len(encounter.foes), names(encounter.allies)) == (2, ["Ferryman Osk"])
    assert [notice.line for notice in found.notice_records] == [8]
    assert SEXTON in found.notes


def test_bystanders_and_sides_that_are_unsure():
    encounter, flagged = one(
        "- Wren (bystander)\n- Cook (neutral): Health 3\n- Friendly Officer: Attack ★\n"
        "- Mayor (NPC): Talk ★★\n- Villain: Attack ★★, Health 9\n- Rat: Attack ★. It bites."
    )
    assert names(encounter.bystanders) == ["Wren", "Cook", "Mayor"]
    assert (names(encounter.foes), flagged) == (["Friendly Officer", "Villain", "Rat"], [4, 5])
    assert encounter.foes[-1].notes == ("It bites.",)


def test_the_sheet_readers_notices_name_our_lines_and_their_fixes_work():
    text = "## A\n\nProse.\n\n- Rat x2: Attack ★, Helth 3\n\n> [!info]\n> Hello."
    found = parse_adventure(text)
    assert [notice.line for notice in found.notice_records] == [5, 7]
    lines = text.split("\n")
    for notice in found.notice_records:
        lines[notice.line - 1] = notice.fix or notice.choices[0].fix
    fixed = parse_adventure("\n".join(lines))
    assert (fixed.notices, fixed.encounters[0].foes[0].health) == ((), 3)


def test_rules(tmp_path):
    text = "## A\n\n- Ogre: Attack 9, Health 3"
    (notice,) = parse_adventure(text).notices
    assert re.match(r'Line 3.*"Rules: five-by-five"', notice)
    for head in ("Rules: five-by-five\n", "---\nrules: five-by-five\n---\n"):
        assert parse_adventure(head + text).encounters[0].foes[0].target("Attack") == 9
    assert parse_adventure(text, default=edition("five-by-five")).rules.name == "five-by-five"
    (tmp_path / "ours.toml").write_text('extends = "five-by-five"\nhealth = 7')
    (tmp_path / "a.md").write_text(f"Rules: ours.toml\n{text}")
    assert read_adventure(tmp_path / "a.md").rules.health == 7


@pytest.mark.parametrize(
    ("text", "error", "says"),
    [
        (" \n", SheetError, "empty"),
        (b"%PDF-1.7", SheetError, "a PDF"),
        ("---\nadventure_format: 3\n---\n## A", SheetError, "upgrade"),
        ("x" * 1_000_001, LimitError, "1,000,000 bytes"),
        ("## A\n" * 502, LimitError, "500 encounters"),
        ("## A\n" + "- Rat x101: Attack ★\n" * 2, LimitError, "cast of at most 200"),
        ("## A\n- Rat: Attack ★\n" + "## B\n- Rat x200\n" * 30, LimitError, "5,000"),
        ("## A\n### T\n1-998. " + "a" * 3000 + "\n999. b", LimitError, "written out"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_refusals(text, error, says):
    with pytest.raises(error, match=says):
        parse_adventure(text)


@pytest.mark.parametrize(
    ("part", "says"),
    [
        ("> " + "a" * 4001, "A card has at most"),
        ("- Rat x201: Attack ★", "cast of at most 200"),
        ("- Rat x99999: Attack ★", "kept in the notes"),
        ("- Rat: Attack 40, Health 3", "kept in the notes"),
        ("### T\n1-1000. a\n1001. b", "1,000 equally likely rows"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_one_part_that_cannot_be_read_stays_in_the_notes(part, says):
    found = parse_adventure(f"## A\n\n{part}\n\n## B\n{EELS}")
    assert (found.encounters[0].notes, len(found.encounters[1].foes)) == (part, 3)
    assert says in found.notices[0]


def test_another_games_name_as_the_rules_and_a_long_heading_are_no_refusal():
    found = parse_adventure(f"---\nrules: Cairn\n---\n## {'A' * 201}\n{EELS}")
    assert (found.rules, [notice.line for notice in found.notice_records]) == (edition(), [2])
    assert "A" * 201 in found.encounters[0].notes


def test_a_name_that_may_be_a_phrase_gets_a_notice():
    encounter, flagged = one("Guards arrive: Attack ★\n\n- Giant cave spider: Attack ★")
    assert (names(encounter.foes), flagged) == (["Guards arrive", "Giant cave spider"], [2])


def test_names_that_hold_a_marks_word_or_a_sentences():
    encounter, flagged = one(
        "- Will o' the Wisp: Attack ★\n- Capt. Friend: Attack ★\n- Bo (helps the party): Attack ★"
    )
    assert names(encounter.foes)[:2] == ["Will o' the Wisp", "Capt. Friend"]
    assert flagged == [3, 4]


def test_scenes_in_plain_text():
    found = parse_adventure(f"Scene 1: The ferry\n{EELS}\nScene 2: The belfry\n{SEXTON}")
    assert [len(each.foes) for each in found.encounters] == [3, 1]


def test_a_line_above_a_whole_character_stays_in_the_notes():
    encounter, _ = one("Ambush\nGoblin x3 Attack *, Health 6")
    assert (encounter.notes, len(encounter.foes)) == ("Ambush", 3)


@pytest.mark.parametrize("ending", ["# Appendix\nA map.", "# Part two\n## The crypt\nBones."])
def test_a_later_heading_as_large_as_the_title(ending):
    found = parse_adventure(f"{SAMPLE}\n{ending}")
    assert (found.title, found.encounters[:3]) == (CLEAN.title, CLEAN.encounters)


@pytest.mark.parametrize("rating", ["3★", "★ ★ ★", "★x3", "target 6"])
def test_a_rating_is_spelled_as_on_a_sheet(rating):
    (foe,) = parse_adventure(f"## A\n\nOrc: Attack {rating}").encounters[0].foes
    assert (foe.name, foe.traits[0].target) == ("Orc", 6)
