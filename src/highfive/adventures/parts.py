"""Who plays which part in a cast. `Osk (ally)` is an ally wherever he is typed."""

from typing import Literal, NamedTuple

from highfive.rules.character import Character
from highfive.sheets.guess.marks import without_mark
from highfive.sheets.sheet import Sheet

Part = Literal["hero", "ally", "foe", "bystander"]
_PART_OF_MARK: dict[str | None, Part] = {"allies": "ally", "bystanders": "bystander"}


class InPart(NamedTuple):
    part: Part
    character: Character
    """Their name has no mark."""


def cast_of(sheet: Sheet, usual: Part) -> list[InPart]:
    """A sheet's characters in order, each in the part that it marks, or else in the usual one."""
    return [_in_part(character, usual) for character in sheet.characters]


def _in_part(character: Character, usual: Part) -> InPart:
    name, mark = without_mark(character.name)
    if name and mark in _PART_OF_MARK:
        return InPart(_PART_OF_MARK[mark], character.replace(name=name))
    return InPart(usual, character)
