import re

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from highfive import Character, Trait, edition, editions, house_rules
from highfive.adventures.read import parse_adventure, read_adventure
from highfive.adventures.records import Adventure, Encounter, RandomTable
from highfive.adventures.write import write_adventure
from highfive.errors import HighFiveError
from tests.support import ROOT

DATA = ROOT / "tests" / "data"
AWKWARD = [
    "Rain.", "Foes", "Cast", "## Act 2", "> Psst", "- Rat", "Rat", "The Rat", "Rat 1", "Rat 2",
    "Rat x2", "Bo (ally)", "Bo: Attack ★, Health 3", "Attack ★★", "GM: a secret", "1. One",
    "2-3 wolves", "### Rumours", "**Bold**", "```", "~~~", "---", "<!-- hm", "-->", "50%% off",
    '"Quoted"', "a | b", "|-|-|", "Rules: dxd", "Weather (d6)", "ends:", "#", "back\\", "雨 ☔",
    "||spoiler||", "[!note]", "Read aloud:", "<details>", "lower case", "##Cramped",
    "Rat (kept)", "Reinforcements", "(GM: hm", "Keeper: no", "[[a|b]]", "7 HP, 3 STR", "10+ Warm",
    "Hi <!-- as note -->", "{{descriptive", "}}",
]  # fmt: skip
phrases = st.sampled_from(AWKWARD)
prose = st.lists(st.sampled_from([*AWKWARD, "", "  indented"]), max_size=4).map(
    lambda lines: "\n".join(lines).strip("\n")
)
characters = st.builds(
    Character,
    name=phrases,
    traits=st.lists(
        st.builds(
            Trait,
            st.sampled_from(["Attack", "Lore", "Agent 47"]),
            st.sampled_from([0, 2, 8]),
            st.sampled_from(["", "", "", "in the dark"]),
        ),
        max_size=2,
        unique_by=lambda trait: trait.name,
    ).map(tuple),
    concept=st.sampled_from(["", "", "Tall, and grim"]),
    health=st.sampled_from([None, 3]),
    notes=st.lists(phrases, max_size=1).map(tuple),
)


@st.composite
def encounters(draw):
    cast = draw(st.lists(characters, max_size=4, unique_by=lambda each: each.name))
    first, second = sorted(draw(st.tuples(st.integers(0, 4), st.integers(0, 4))))
    table = st.builds(RandomTable, phrases, st.lists(phrases, max_size=4).map(tuple))
    return Encounter(
        draw(phrases),
        draw(prose),
        tuple(draw(st.lists(prose.filter(bool), max_size=2))),
        tuple(cast[:first]),
        tuple(cast[first:second]),
        tuple(cast[second:]),
        tuple(draw(st.lists(table, max_size=2))),
        tuple(foe.name for foe in cast[:first] if draw(st.booleans())),
    )


adventures = st.builds(
    Adventure,
    st.sampled_from([*editions(), house_rules("extends = 'dxd'\nname = \"Al's\"\nhealth = 7")]),
    st.one_of(st.just(""), phrases),
    prose,
    st.lists(encounters(), max_size=3).map(tuple),
)


def contents(adventure):
    return adventure.replace(notices=(), notice_records=())


@given(adventures)
def test_any_adventure_reads_back_the_same(adventure):
    assert contents(parse_adventure(write_adventure(adventure))) == adventure


@given(st.lists(st.sampled_from([*AWKWARD, "", "", "## Next"]), min_size=1, max_size=12))
def test_any_line_is_accounted_for(lines):
    """Each line gets a word of its own, which must turn up in what was read."""
    marks = [f"zq{chr(97 + at)}" for at in range(len(lines))]
    marked = [
        re.sub(r"(Rain|Psst|One|wolves|secret|case|Next|hm|Bo|Rumours|Bold)\b", rf"\1{mark}", line)
        for line, mark in zip(lines, marks, strict=True)
    ]
    text = "\n".join(marked)
    try:
        found = parse_adventure(text)
    except HighFiveError as error:
        assert re.search(r"Line \d|empty", str(error))
        return
    everything = msgspec.json.encode(contents(found)).decode()
    assert [mark for mark in marks if mark in text and mark not in everything] == []


def test_an_ordinary_adventure_is_written_as_a_gm_would_write_it():
    written = write_adventure(read_adventure(DATA / "samples" / "adventure.md"))
    assert "```" not in written
    assert (
        "- Marsh Eel x3: Attack ★, Defense ★, Health 2, Weapon 1\n- Ferryman Osk (ally)" in written
    )
    assert parse_adventure(written).notices == ()


FIRST_FORMAT = Adventure(
    house_rules('extends = "five-by-five"\nname = "Ours"\nhealth = 7'),
    "Salt",
    "Before we start.",
    (
        Encounter(
            "The quay",
            "They *lie*.",
            ("Gulls.\n\nMore gulls.",),
            tuple(Character(f"Crab {n}", (Trait("Attack", 3),), health=2) for n in (1, 2)),
            (Character("Mo", (Trait("Oar", 6),), uses={"attack": "Oar"}, notes=("Seasick.",)),),
            (Character("Pip"),),
            (RandomTable("Tide", ("In", "In", "Out")),),
        ),
        Encounter(
            "**Cast** off",
            "## Not a heading\n> Not a card",
            ("Secret: this is for the players",),
            (Character("Rat x2", (Trait("Bite", -5, "toothless"),)),),
            tables=(RandomTable("Loot (d6)", ()),),
        ),
    ),
)


def test_a_file_of_the_first_format_still_opens_whole():
    """The file is what was written when the format began. It must never be written again."""
    assert read_adventure(DATA / "adventures" / "format-1.md") == FIRST_FORMAT


def test_a_file_of_the_second_format_still_opens_whole():
    """This too must never be written again."""
    (crypt,) = read_adventure(DATA / "adventures" / "format-2.md").encounters
    assert crypt.cards == ("Cold air.", "Warning: thin ice")
    assert [foe.name for foe in crypt.foes] == ["Monk 1", "Monk 2", "Monk 3", "Lurker"]
    assert crypt.kept == ("Monk 3", "Lurker") and crypt.foes[-1].traits[0].description == "slow"
    assert crypt.tables == (RandomTable("Echoes", ("Drips", "Drips", "Steps")),)
    assert crypt.notes == "### Plot\n\n1. They come.\n2. They go."


def test_in_the_first_format_a_label_does_not_keep_a_card_back():
    text = "---\nadventure_format: 1\n---\n## A\n\n> Warning: thin ice\n>\n> Signed: Osk"
    assert parse_adventure(text).encounters[0].cards == ("Warning: thin ice\n\nSigned: Osk",)


def test_the_rules_can_be_overridden():
    found = parse_adventure(write_adventure(Adventure(edition("dxd"))), edition())
    assert (found.rules, len(found.notices)) == (edition(), 1)


def test_a_name_cannot_make_secrets_of_its_cards():
    encounters = tuple(Encounter(name, cards=("Hello.",)) for name in ("<details>", "Secrets"))
    adventure = Adventure(edition(), encounters=encounters)
    assert parse_adventure(write_adventure(adventure)) == adventure
