"""Everyone who is named in the campaign: at the table, put away, or so far only in the prep.

A name stands for one person throughout. A numbered copy, such as `Goon 3`, is nobody in particular.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from highfive.adventures.parts import InPart, Part
from highfive.facts.prep import EncounterStarted
from highfive.game.cast import roster
from highfive.game.cast.naming import namings
from highfive.game.draft import GameDraft
from highfive.game.prep import prepared
from highfive.game.prep.records import PreparedEncounter, role_key
from highfive.game.records import Meeting, Member
from highfive.game.state import Game
from highfive.rules.character import Character
from highfive.rules.names import person_key


class Appearance(NamedTuple):
    encounter: PreparedEncounter
    part: Part
    sheet: Character


class Person(NamedTuple):
    """Someone as they are now."""

    part: Part
    sheet: Character
    member: Member | None
    """This is None until they first come to the table."""
    appearances: list[Appearance]

    @property
    def name(self) -> str:
        return self.sheet.name


def everyone(game: Game) -> list[Person]:
    by_name = members_by_name(game)
    by_id: dict[str, list[Appearance]] = {}
    in_prep: dict[str, list[Appearance]] = {}
    for each in _appearances(game):
        # The member whom an encounter brought may have been renamed since.
        brought = (each.encounter.brought or {}).get(role_key(each.part, each.sheet.name))
        if member := game.member(brought) or by_name.get(person_key(each.sheet.name)):
            by_id.setdefault(member.id, []).append(each)
        else:
            in_prep.setdefault(person_key(each.sheet.name), []).append(each)
    people = [
        Person(roster.part_of(member), member.sheet, member, by_id.get(member.id, []))
        for member in game.members()
        if not member.is_a_copy
    ]
    for appearances in in_prep.values():
        first = next((each for each in appearances if each.sheet.has_numbers), appearances[0])
        people.append(Person(first.part, first.sheet, None, appearances))
    return people


def members_by_name(game: Game) -> dict[str, Member]:
    """Whom each name means, by its `person_key`. No name in the prep means a hero."""
    found: dict[str, Member] = {}
    for member in game.members():
        if not (member.hero or member.is_a_copy):
            found.setdefault(
                person_key(member.naming.stem if member.naming else member.name), member
            )
    return found


def numbers_in_prep(game: Game, name: str) -> Character | None:
    """The first numbers that the prep gives someone, under the name as it is given here."""
    for encounter in prepared.encounters(game):
        for sheet in encounter.plan.cast:
            if sheet.has_numbers and person_key(sheet.name) == person_key(name):
                return sheet.replace(name=name)
    return None


def acquaintances(people: Iterable[Person], but_from: str = "") -> tuple[InPart, ...]:
    """Those whom a name alone can bring in, less any whom the adventure with this id introduces."""

    def is_introduced(person: Person) -> bool:
        first = person.appearances[0] if person.appearances else None
        return bool(first and first.sheet.has_numbers and first.encounter.adventure == but_from)

    others = (each for each in people if each.part != "hero" and not is_introduced(each))
    return tuple(InPart(each.part, each.sheet) for each in others)


def note_meetings(game: GameDraft, before: Game) -> None:
    """Remember where and when anyone has just come into view, or stayed for a new encounter."""
    has_begun = any(isinstance(fact, EncounterStarted) for fact in game.facts)
    now = prepared.current(game)
    meeting = Meeting(game.now, now.id, now.name) if now else Meeting(game.now)
    for key in list(game.records if has_begun else game.touched):
        member = game.records.get(key)
        if isinstance(member, Member) and not (member.hero or member.hidden or member.is_a_copy):
            was = before.member(member.id)
            if has_begun or was is None or was.hidden:
                game.put(key, replace(member, met=meeting))


def _appearances(game: Game) -> Iterator[Appearance]:
    for encounter in prepared.encounters(game):
        named = namings([sheet.name for sheet in encounter.plan.cast])
        for part, sheet in prepared.everyone_in(encounter.plan):
            if not named[sheet.name].copy:
                yield Appearance(encounter, part, sheet)
