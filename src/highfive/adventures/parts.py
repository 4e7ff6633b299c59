"""Who plays which part in a cast. `Osk (ally)` is an ally wherever he is typed.

The sheet reader leaves a character's mark in their name, wherever on their line it was typed.
"""

from typing import Literal, NamedTuple

from highfive.adventures import secrets, vocabulary
from highfive.rules.character import Character
from highfive.sheets.guess.marks import MARKS, bare_name
from highfive.sheets.markup import key
from highfive.sheets.sheet import Sheet
from highfive.text import regex

Part = Literal["hero", "ally", "foe", "bystander"]
_PART_OF_MARK: dict[str | None, Part] = {"foes": "foe", "allies": "ally", "bystanders": "bystander"}
_IN_BRACKETS = regex(r" ?[(\[]([\w'’ ]{2,20})[)\]]")


class InPart(NamedTuple):
    part: Part
    character: Character
    """Their name has no mark."""


def without_kept(text: str) -> tuple[str, bool]:
    """`Lurker (kept)` as `Lurker`, and whether it had such a mark, or one of a secret."""
    for found in _IN_BRACKETS.finditer(text):
        if key(found[1]) in vocabulary.KEPT or secrets.is_secret(found[1]):
            return text[: found.start()] + text[found.end() :], True
    return text, False


def cast_of(sheet: Sheet, usual: Part) -> list[InPart]:
    """A sheet's characters in order, each in the part that it marks, or else in the usual one."""
    return [_in_part(character, usual) for character in sheet.characters]


def _in_part(character: Character, usual: Part) -> InPart:
    name, mark = bare_name(character.name)
    if mark is None and usual != "hero":
        # Someone who is called only Hostage is one. But Ally is also a name for a hero.
        mark = MARKS.get(key(name))
    if mark not in _PART_OF_MARK:
        return InPart(usual, character)
    return InPart(_PART_OF_MARK[mark], character.replace(name=name))
