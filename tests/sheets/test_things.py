import pytest

from highfive.adventures.loot import loot_in
from highfive.adventures.read import parse_adventure, parts_of
from highfive.rules.edition import edition
from highfive.rules.things import Thing
from highfive.sheets.things import thing_in, things_in_note
from highfive.wording.things import thing_line


@pytest.mark.parametrize(
    ("typed", "thing"),
    [
        ("Rope", Thing("Rope")),
        ("3 torches", Thing("torches", 3)),
        ("1,200 gp", Thing("gp", 1200)),
        ("**Potion** ×2: heals d6", Thing("Potion", 2, "heals d6")),
        ("Arrows (20)", Thing("Arrows", 20)),
        ("50 ft of rope", Thing("50 ft of rope")),
        ("Coral knife (Weapon +4)", Thing("Coral knife", weapon=4)),
        ("Coral knife: Weapon 4, hums", Thing("Coral knife", text="hums", weapon=4)),
        ("Spiked shield (weapon +1, armour 2)", Thing("Spiked shield", weapon=1, armor=2)),
        ("Axe (Weapon +3, rusty)", Thing("Axe", text="rusty", weapon=3)),
        ("Leather armor 1", Thing("Leather armor", armor=1)),
        ("Weapon: Sword +3", Thing("Sword", weapon=3)),
        ("A ring — worth 20 gp (2)", Thing("A ring", text="worth 20 gp (2)")),
        ("Doom axe (Weapon +500)", Thing("Doom axe", text="Weapon +500")),
        ("Dr. Vane's key.", Thing("Dr. Vane's key")),
    ],
)
def test_a_thing_as_it_is_typed_and_as_we_write_it(typed, thing):
    assert thing_in(typed) == thing == thing_in(thing_line(thing))


@pytest.mark.parametrize(
    ("note", "names"),
    [
        ("Gear: rope, a lamp (old, dented), and 3 spikes", ["rope", "a lamp", "spikes"]),
        ("Item: rope, very long", ["rope"]),
        ("rope", ["rope"]),
        ("She has never told anyone why she left.", []),
        ("Fear: heights", []),
    ],
)
def test_which_notes_are_gear(note, names):
    assert [thing.name for thing in things_in_note(note)] == names


def loot_of(body):
    (encounter,) = parse_adventure(f"# A\n## B\n{body}").encounters
    assert not encounter.cast
    return [thing_line(thing) for thing in loot_in(encounter.notes)]


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("### Loot\n- Knife (Weapon +4)\n- 2 XP each\n### Exits\n- North", ["Knife (Weapon +4)"]),
        ("**Treasure:** 30 gp, a ring, worth 5 gp", ["gp x30", "a ring: worth 5 gp"]),
        ("Loot:\n1. Ring (GM: cursed)\n   - It whispers\n2. Note: ask Bo", ["Ring"]),
        ("### Loot\n- Ring. GM: it is cursed\n- Cup %% of poison", ["Ring"]),
        ("### Loot\n| Item | Really |\n|---|---|\n| Ring | cursed |", ["Ring"]),
        ("### Loot on the body\n- Ring", ["Ring"]),
        ("Loot: a potion (heals 1d6)\n\n- North\n- South", ["a potion: heals 1d6"]),
        ("They will loot the body.\n- A list", []),
    ],
)
def test_loot_is_read_without_its_secrets(body, lines):
    assert loot_of(body) == lines


@pytest.mark.parametrize(
    "line", ["Sunblade: Weapon 3", "- Sunblade: Attack 1, Health 2", "> Sunblade", "### Sunblade"]
)
def test_any_line_can_be_made_a_thing_and_then_a_note(line):
    def chosen(text, kind):
        lines = text.split("\n")
        parts = [each for each in parts_of(text, edition()) if each.line > 2]
        number, fix = next((p.line, c.fix) for p in parts for c in p.choices if c.kind == kind)
        return "\n".join([*lines[: number - 1], fix, *lines[number:]])

    def names(text):
        return [thing.name for thing in loot_in(parse_adventure(text).encounters[0].notes)]

    text = chosen(f"# A\n## B\n{line}\n## C\n> Hello", "thing")
    assert names(text) == ["Sunblade"] and not parse_adventure(text).encounters[0].cast
    assert names(chosen(text, "note")) == []
