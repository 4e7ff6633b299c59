import csv
import io

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from highfive import (
    Character,
    Dice,
    HighFiveError,
    Sheet,
    Trait,
    edition,
    house_rules,
    parse_sheet,
    random_hero,
    read_sheet,
)
from highfive.material.genres import GENRES
from highfive.rules.character import checked
from highfive.rules.edition import editions
from highfive.sheets.exact.stored import write_json
from highfive.sheets.write import write_sheet
from highfive.sheets.write.rows import write_csv
from highfive.sheets.write.text import write_text
from highfive.text import tidy
from tests.sheets.test_layouts import PIECES
from tests.support import RELEASED, SAMPLES, summary

text = st.text(max_size=12) | st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
name = text.filter(tidy)


@st.composite
def sheets(draw):
    rules = draw(st.sampled_from(editions()))
    trait = st.builds(Trait, name, st.sampled_from(rules.trait_targets()), text, st.booleans())
    characters = []
    for its_name in draw(st.lists(name, min_size=1, max_size=2, unique_by=tidy)):
        traits = tuple(draw(st.lists(trait, max_size=3)))
        character = Character(
            its_name,
            traits,
            draw(text),
            draw(st.none() | st.integers(1, 30)),
            draw(st.integers(-2, 2)),
            xp=draw(st.integers(0, 1)),
            uses={"attack": traits[0].name} if traits and draw(st.booleans()) else {},
            notes=tuple(draw(st.lists(text, max_size=2))),
        )
        try:
            characters.append(checked(character, rules))
        except HighFiveError:
            assume(False)
    notes = tuple(map(tidy, draw(st.lists(name, max_size=1))))
    return Sheet(rules, tuple(characters), tidy(draw(text)), notes, states_rules=True)


@given(sheets())
def test_text_and_json_lose_nothing(sheet):
    assert parse_sheet(write_json(sheet).encode()) == sheet
    assert parse_sheet(write_text(sheet).encode()) == sheet, write_text(sheet)


@pytest.mark.parametrize("file", ["stars.txt", "notes.md", "blocks.txt", "roster.csv", "foes.txt"])
def test_a_roster_keeps_the_numbers(file):
    sheet = read_sheet(SAMPLES / file)
    again = parse_sheet(write_csv(sheet))
    assert again.rules == sheet.rules
    assert [summary(c, sheet.rules) for c in again.characters] == [
        summary(c, sheet.rules) for c in sheet.characters
    ]


def test_a_roster_holds_no_formula():
    hero = Character("=1+1", (Trait("@SUM(A1)", 2), Trait("Health", 4)), "-cmd", weapon=-1)
    written = write_csv(Sheet(edition(), (hero,)))
    cells = [cell for row in csv.reader(io.StringIO(written)) for cell in row]
    assert [cell for cell in cells if cell[0] in "=+-@"] == ["-1"]
    assert parse_sheet(written).character() == hero


def test_json_carries_house_rules():
    rules = house_rules((RELEASED / "house-rules-1.toml").read_bytes())
    assert parse_sheet(write_json(Sheet(rules, (Character("Ann"),)))).rules == rules


@pytest.mark.parametrize("file", ["sheet-1.json", "sheet-1.txt"])
def test_format_1_still_opens(file):
    sheet = read_sheet(RELEASED / file)
    traits = (Trait("Boathook", 6, "It reaches.", True), Trait("Health", 3), Trait("Cats", -2))
    hero = Character(
        "Tideline x2", traits, "Pilot", 12, 2, 1, 3, 4, {"attack": "Boathook"}, ("Owes a favour",)
    )
    assert sheet == Sheet(
        edition("five-by-five-2014"), (hero,), "The Crew", ("* A specialty",), True
    )


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("rules", editions(), ids=lambda rules: rules.name)
def test_a_random_hero_has_the_starting_traits(rules, genre):
    for seed in range(20):
        hero = random_hero(rules, Dice(seed), genre)
        assert hero == random_hero(rules, Dice(seed), genre) == checked(hero, rules)
        hit_points = [hero.health - rules.health] if rules.hit_points else []
        assert sorted([trait.target for trait in hero.traits] + hit_points) == sorted(
            rules.starting_traits
        )


@pytest.mark.parametrize("format", ["text", "json", "csv"])
def test_write_sheet_gives_what_reads_back(format):
    sheet = read_sheet("fantasy-foes")
    assert parse_sheet(write_sheet(sheet, format)).characters == sheet.characters


def test_text_names_the_file_of_its_house_rules(tmp_path):
    (tmp_path / "grim.toml").write_text('name = "Grim"\nextends = "dxd"')
    (tmp_path / "ann.txt").write_text("Rules: grim.toml\nAnn\nAttack 4")
    sheet = read_sheet(tmp_path / "ann.txt")
    assert "Rules: grim.toml" in write_sheet(sheet, rules_file="grim.toml")
    (tmp_path / "again.txt").write_text(write_sheet(sheet), encoding="utf-8")
    assert read_sheet(tmp_path / "again.txt").rules == sheet.rules
    with pytest.raises(HighFiveError, match="Give that file"):
        write_sheet(Sheet(sheet.rules, sheet.characters))
    with pytest.raises(HighFiveError, match="text, json or csv"):
        write_sheet(sheet, "pdf")


def test_a_file_wins_over_the_ready_party_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(read_sheet("superhero-heroes").characters) == 4
    (tmp_path / "superhero-heroes").write_text("Ann: Attack 1")
    assert read_sheet("superhero-heroes").character().name == "Ann"
