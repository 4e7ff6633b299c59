"""Who plays which part in a cast. `Osk (ally)` is an ally wherever he is typed.

The sheet reader leaves a character's mark in their name, wherever on their line it was typed.
"""

import re
from typing import Literal, NamedTuple

from highfive.adventures import secrets, vocabulary
from highfive.rules.character import Character
from highfive.sheets.guess import stats
from highfive.sheets.guess.marks import MARKS, Mark, bare_name
from highfive.sheets.markup import key
from highfive.sheets.sheet import Sheet
from highfive.text import regex

Part = Literal["hero", "ally", "foe", "bystander"]
_IN_BRACKETS = regex(r" ?[(\[]([^()\[\]]{2,80})[)\]]")


MARK_OF_PART: dict[Part, Mark] = {"foe": "foes", "ally": "allies", "bystander": "bystanders"}


class InPart(NamedTuple):
    part: Part
    character: Character
    """Their name has no mark."""


class Kept(NamedTuple):
    text: str
    """Without the mark."""
    is_kept: bool = False
    notes: tuple[str, ...] = ()
    """The mark, if it says more: `hidden in the rafters`."""


def says_kept(label: str) -> bool:
    """Whether a label opens with such a word, as `Reinforcements (round 3)` does."""
    opening = key(re.split(r"[(\[:,;]| [—–-] ", label)[0])
    return opening in vocabulary.KEPT or opening.startswith("reinforcements ")


def without_kept(text: str) -> Kept:
    """`Lurker (kept)` or `Reinforcements: Lurker: …` with no mark. A secret's mark is one too."""
    label, _, rest = text.partition(": ")
    if key(label) in vocabulary.KEPT and ": " in rest and not stats.is_data(rest):
        return Kept(rest, True)
    for found in _IN_BRACKETS.finditer(text):
        bare, inside = text[: found.start()] + text[found.end() :], found[1]
        if key(inside) in vocabulary.KEPT or secrets.is_secret(inside):
            return Kept(bare, True)
        # After a rating, these words would describe the trait.
        is_in_name = not re.search(r":|[★*]| \d++$", text[: found.start()])
        says_more = says_kept(inside) or key(inside).startswith(("kept ", "hidden ", "unseen "))
        if is_in_name and says_more:
            return Kept(bare, True, (inside,))
    return Kept(text)


def kept_apart(character: Character) -> tuple[Character, bool]:
    """Someone with no such mark in their name, and whether there was one."""
    name, is_kept, notes = without_kept(character.name)
    return character.replace(name=name, notes=(*character.notes, *notes)), is_kept


def cast_of(sheet: Sheet, usual: Part) -> list[InPart]:
    """A sheet's characters in order, each in the part that it marks, or else in the usual one."""
    return [_in_part(character, usual) for character in sheet.characters]


def _in_part(character: Character, usual: Part) -> InPart:
    name, mark = bare_name(character.name)
    if mark is None and usual != "hero":
        # Someone who is called only Hostage is one. But Ally is also a name for a hero.
        mark = MARKS.get(key(name))
    for part, its_mark in MARK_OF_PART.items():
        if mark == its_mark:
            return InPart(part, character.replace(name=name))
    return InPart(usual, character)
