"""The smallest sheet for each guess that the reader makes, and what it is taken to mean."""

import pytest

from highfive import parse_sheet
from tests.sheets.brief import brief, noticed

# The characters, then any title, concept, descriptions and notes, then the lines with a notice.
MEANS = [
    ('Name: "Goon x3"\n"Health" (2)', ("Goon x3: Health 4",)),
    ("Ann\n| 1 | Lore | 2 | old books |", ("Ann: Lore 4", "old books")),
    ("Name: Odda Player: Sam\nLore 1", ("Odda: Lore 2", "Player: Sam")),
    ("Odda\nGood (3): Haggling, Notice", ("Odda: Haggling 6, Notice 6",)),
    ("Name: Odda\nAttack ★★, Health 9", ("Odda: Attack 4, health 9",)),
    ("Odda\nLore 1\nSpecies: Otter", ("Odda: Lore 2", "Species: Otter")),
    ("---\nattack: 2\n---\n# Odda\nLore 1", ("Odda: attack 4, Lore 2",)),
    ("Rules: dxd\nUnit 2\nLore 4", ("Unit 2: Lore 4", 2)),
    ("Orc: Attack 2\nRat x2: Attack 1", ("Orc: Attack 4 | Rat 1: Attack 2 | Rat 2: Attack 2",)),
    ("Name: Odda\nLore 1", ("Odda: Lore 2",)),
    ("name: Odda\ntraits:\n- Hero 2\n- Lore 1", ("Odda: Hero 4, Lore 2",)),
    ("Ann\n\nCabs (5)\nI drive Route 6", ("Ann: Cabs 10", "I drive Route 6")),
    ("Agent 47\nAttack ★★", ("Agent 47: Attack 4", 1)),
    ("Odda\nLore 1\nBo\nLore 2", ("Odda: Lore 2 | Bo: Lore 4",)),
    ("Odda\nLore 1", ("Odda: Lore 2",)),
    (
        "Ann\nLore 1\nRats x2: Bite 1, Attack: Bite",
        ("Ann: Lore 2 | Rats 1: Bite 2 | Rats 2: Bite 2",),
    ),
    ("Ann\nLore 1\nLongsword (Weapon +2)", ("Ann: Lore 2, weapon 2", "Longsword (Weapon +2)")),
    ("Ann\nCombat Skills: Attack 2, Archery 1", ("Ann: Attack 4, Archery 2",)),
    ("Ann\nSneak Attack ★★", ("Ann: Sneak Attack 4",)),
    ("Ann\nTricks: Juggling 2, Mime 1", ("Ann: Juggling 4, Mime 2", 2)),
    ("Orc: Attack 2", ("Orc: Attack 4",)),
    ("Captain Nova 🌟\nBlast ★★★", ("Captain Nova 🌟: Blast 6",)),
    ("Goblins (2)\nAttack ★", ("Goblins 1: Attack 2 | Goblins 2: Attack 2",)),
    ("Guard C\nAttack 1\n\nGuard D\nDefense 2", ("Guard C: Attack 2 | Guard D: Defense 4",)),
    ("Double Trouble\nAttack ★★", ("Double Trouble: Attack 4", 1)),
    ("Ann\nAttack 1\n\nNexus 3\nAttack 2", ("Ann: Attack 2 | Nexus 3: Attack 4", 4)),
    ("Ann\nLore 1\n\nSubject 5\nMime 2", ("Ann: Lore 2 | Subject 5: Mime 4", 4)),
    ("Name: Ann\n\nOld Salt\nLore 1", ("Ann: Lore 2", "Old Salt")),
    ("# Party\n\nAnn\nLore 1", ("Ann: Lore 2", "Title: Party")),
    (
        "# Party\n## Ann\n### Juggling Acts\nLore 1",
        ("Ann: Lore 2", "Title: Party", "Juggling Acts", 3),
    ),
    ("Ann\n\n🎭 On Stage\nMime 1", ("Ann: Mime 2", "🎭 On Stage", 3)),
    ("Vex\n\nPirate Queen\n\nSailing ★★★", ("Vex: Sailing 6", "Pirate Queen", 3)),
    ("Our Party\n\nAnn\nLore 1", ("Ann: Lore 2", "Title: Our Party")),
    ("the one who knocks.\nLore 1", ("the one who knocks.: Lore 2", 1)),
    ("ann\nLore 1\n\nbo\nLore 2", ("ann: Lore 2 | bo: Lore 4",)),
    ("Ann\nLore 1\nBo\nLore 2", ("Ann: Lore 2 | Bo: Lore 4",)),
    ("Ann\nLore 1\nNote: owes money", ("Ann: Lore 2", "owes money")),
    ("Ann\nLore (1)*\n\n* Denotes a specialty", ("Ann: Lore 2", "* Denotes a specialty")),
    ("Ann\nSkills\nLore 1", ("Ann: Lore 2",)),
    ("Ann\nLore 1\nWeaknesses:\n- Cats", ("Ann: Lore 2, Cats -2",)),
    ("Ann\nLore 1\nBackground:\nBorn on a barge.", ("Ann: Lore 2", "Born on a barge.")),
    ("Our Party\n\nAnn\nLore 1", ("Ann: Lore 2", "Title: Our Party")),
    ("Ann\nLore 1\n\nThe Foes\n\nOrc: Attack 1", ("Ann: Lore 2 | Orc: Attack 2", "The Foes")),
    ("Ann\nRooftop vigilante\nLore 1", ("Ann: Lore 2", "Rooftop vigilante")),
    ("Ann\nLore 1\n  mostly old books", ("Ann: Lore 2", "mostly old books")),
    ("# Ann\nLore 1\n## Early Years\nOn a barge.", ("Ann: Lore 2", "Early Years", "On a barge.")),
]


@pytest.mark.parametrize(("text", "wanted"), MEANS, ids=[text for text, _ in MEANS])
def test_a_small_sheet_means_what_it_seems_to(text, wanted):
    sheet = parse_sheet(text)
    texts = [sheet.title and f"Title: {sheet.title}", *sheet.notes]
    for character in sheet.characters:
        texts += [character.concept, *(t.description for t in character.traits), *character.notes]
    assert (brief(sheet), *filter(None, texts), *noticed(sheet)) == wanted
