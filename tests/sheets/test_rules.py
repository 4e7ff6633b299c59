"""Each of the reader's named rules: what its example means, and that the rule is why."""

import pytest

from highfive import HighFiveError, parse_sheet
from highfive.sheets.guess.layout import data, naming, one_liners, prose, starts
from highfive.sheets.guess.meaning import lines
from tests.sheets.brief import brief, noticed

LISTS = {
    "exact": lines.EXACT_RULES,
    "lines": lines.RULES,
    "starts": starts.RULES,
    "one_liners": one_liners.RULES,
    "data": data.RULES,
    "naming": naming.RULES,
    "prose": prose.RULES,
}
RULES = {f"{where}: {rule.name}": (rules, rule) for where, rules in LISTS.items() for rule in rules}

# The characters, then any title, concept, descriptions and notes, then the lines with a notice.
MEANS = {
    "exact: in quotes": ("Goon x3: Health 4",),
    "lines: a row of a table": ("Ann: Lore 4", "old books"),
    "lines: several fields": ("Odda: Lore 2", "Player: Sam"),
    "lines: a rating, then its traits": ("Odda: Haggling 6, Notice 6",),
    "lines: a label, a list or one item": ("Odda: Attack 4, health 9",),
    "lines: a detail": ("Odda: Lore 2", "Species: Otter"),
    "starts: front matter waits for its name": ("Odda: attack 4, Lore 2",),
    "starts: about the file": ("Unit 2: Lore 4", 2),
    "starts: a character on one line": ("Orc: Attack 4 | Rat 1: Attack 2 | Rat 2: Attack 2",),
    "starts: a labelled name": ("Odda: Lore 2",),
    "starts: a field of a table or of YAML": ("Odda: Hero 4, Lore 2",),
    "starts: a description with a number": ("Ann: Cabs 10", "I drive Route 6"),
    "starts: a name like a trait": ("Agent 47: Attack 4", 1),
    "starts: data": ("Odda: Lore 2 | Bo: Lore 4",),
    "starts: prose waits": ("Odda: Lore 2",),
    "one_liners: a label or a count": ("Ann: Lore 2 | Rats 1: Bite 2 | Rats 2: Bite 2",),
    "one_liners: gear": ("Ann: Lore 2, weapon 2", "Longsword (Weapon +2)"),
    "one_liners: a section": ("Ann: Attack 4, Archery 2",),
    "one_liners: no colon": ("Ann: Sneak Attack 4",),
    "one_liners: a labelled list": ("Ann: Juggling 4, Mime 2", 2),
    "one_liners: any other name": ("Orc: Attack 4",),
    "data: a star for show": ("Captain Nova 🌟: Blast 6",),
    "data: a count": ("Goblins 1: Attack 2 | Goblins 2: Attack 2",),
    "data: the next in a series": ("Guard C: Attack 2 | Guard D: Defense 4",),
    "data: the first line": ("Double Trouble: Attack 4", 1),
    "data: set apart from the last": ("Ann: Attack 2 | Nexus 3: Attack 4", 4),
    "data: a designation": ("Ann: Lore 2 | Subject 5: Mime 4", 4),
    "naming: a name still waits for its data": ("Ann: Lore 2", "Old Salt"),
    "naming: a name under a title": ("Ann: Lore 2", "Title: Party"),
    "naming: a heading": ("Ann: Lore 2", "Title: Party", "Juggling Acts", 3),
    "naming: a section in its own style": ("Ann: Mime 2", "🎭 On Stage", 3),
    "naming: a name, then a concept": ("Vex: Sailing 6", "Pirate Queen", 3),
    "naming: capitals that open a paragraph": ("Ann: Lore 2", "Title: Our Party"),
    "naming: the first words of the sheet": ("the one who knocks.: Lore 2", 1),
    "naming: lower case that opens a paragraph": ("ann: Lore 2 | bo: Lore 4",),
    "naming: capitals before data that repeats": ("Ann: Lore 2 | Bo: Lore 4",),
    "prose: labelled text": ("Ann: Lore 2", "owes money"),
    "prose: a footnote": ("Ann: Lore 2", "* Denotes a specialty"),
    "prose: a section": ("Ann: Lore 2",),
    "prose: a weakness in its section": ("Ann: Lore 2, Cats -2",),
    "prose: a note in its section": ("Ann: Lore 2", "Born on a barge."),
    "prose: the title": ("Ann: Lore 2", "Title: Our Party"),
    "prose: a group of characters": ("Ann: Lore 2 | Orc: Attack 2", "The Foes"),
    "prose: the concept": ("Ann: Lore 2", "Rooftop vigilante"),
    "prose: a description": ("Ann: Lore 2", "mostly old books"),
    "prose: a section of its own": ("Ann: Lore 2", "Early Years", "On a barge."),
}


def meaning(text):
    try:
        sheet = parse_sheet(text)
    except HighFiveError as error:
        return str(error)
    texts = [sheet.title and f"Title: {sheet.title}", *sheet.notes]
    for character in sheet.characters:
        texts += [character.concept, *(t.description for t in character.traits), *character.notes]
    return (brief(sheet), *filter(None, texts), *noticed(sheet))


def test_every_rule_is_here():
    assert RULES.keys() == MEANS.keys()


@pytest.mark.parametrize("name", RULES)
def test_a_rule_decides_its_example(name):
    rules, rule = RULES[name]
    assert meaning(rule.example) == MEANS[name]
    at = rules.index(rule)
    del rules[at]
    try:
        assert meaning(rule.example) != MEANS[name]
    finally:
        rules.insert(at, rule)
