"""A character's line gives the same part and name on a sheet as in an adventure."""

import pytest

from highfive import parse_adventure, parse_sheet, write_sheet
from highfive.adventures.parts import cast_of

STATS = "Attack ★, Health 3"
BESIDE_THE_NAME = [
    "Osk ({mark}): {stats}",
    "Osk [{mark}]: {stats}",
    "Osk ({mark}) x2: {stats}",
    "Osk x2 ({mark}): {stats}",
    "Osk x2 [{mark}]: {stats}",
    "Osk, {mark}: {stats}",
    "Osk x2, {mark}: {stats}",
    "Osk, {mark} x2: {stats}",
    "Osk - {mark}: {stats}",
    "Osk #{mark}: {stats}",
    "Osk ({mark}, the ferryman): {stats}",
    "Osk ({mark})\n{stats}",
]
ELSEWHERE = [
    "{mark}: Osk: {stats}",
    "{mark}: Osk, {stats}",
    "{mark}: Osk ({stats})",
    "{mark}: Osk x2: {stats}",
    "Osk - {mark} - {stats}",
    "Osk: {mark}, {stats}",
    "Osk: {stats}, {mark}",
    "Osk: {stats} ({mark})",
    "Osk: {stats} #{mark}",
    "Osk: {stats}, Side: {mark}",
    "Osk ({mark}, {stats})",
]


def in_an_adventure(line):
    (found,) = parse_adventure(f"## The ferry\n\n{line}").encounters
    parts = {"foe": found.foes, "ally": found.allies, "bystander": found.bystanders}
    return [(part, character) for part, cast in parts.items() for character in cast]


@pytest.mark.parametrize("mark", ["ally", "bystander", "foe"])
@pytest.mark.parametrize("form", BESIDE_THE_NAME)
def test_a_mark_beside_the_name_holds_in_any_list(form, mark):
    line = form.format(mark=mark, stats=STATS)
    cast = cast_of(parse_sheet(line), "hero")
    assert cast == in_an_adventure(line) and cast[0].part == mark


@pytest.mark.parametrize("mark", ["Ally", "Bystander"])
@pytest.mark.parametrize("form", ELSEWHERE)
def test_a_mark_elsewhere_on_the_line_holds_and_survives_converting(form, mark):
    line = form.format(mark=mark, stats=STATS)
    sheet = parse_sheet(line, foes=True)
    assert (cast_of(sheet, "foe"), sheet.notices) == (in_an_adventure(line), ())
    assert cast_of(parse_sheet(write_sheet(sheet)), "foe") == cast_of(sheet, "foe")


@pytest.mark.parametrize("form", [form for form in ELSEWHERE if form.startswith("Osk")])
def test_a_foe_may_be_marked_among_allies(form):
    line = form.format(mark="foe", stats=STATS)
    assert cast_of(parse_sheet(line), "ally") == in_an_adventure(line)


def test_someone_called_only_by_their_part_plays_it_unless_among_heroes():
    sheet = parse_sheet(f"Ally: {STATS}")
    assert [cast_of(sheet, usual)[0].part for usual in ("foe", "hero")] == ["ally", "hero"]


@pytest.mark.parametrize("format", ["text", "json"])
def test_only_a_foe_is_told_to_have_an_attack(format):
    text = "Osk (ally): Lore ★\nBo (bystander): Lore ★, Health 3\nRat: Bite ★"
    for typed in (text, write_sheet(parse_sheet(text), format)):
        (notice,) = parse_sheet(typed, foes=True).notice_records
        assert notice.code == "no_attack" and notice.text.startswith("Rat ")
