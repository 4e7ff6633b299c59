"""Things that a character holds. All of this is our own ruling."""

from collections.abc import Iterable
from typing import Annotated

from highfive.fields import about
from highfive.rules.character import Character
from highfive.rules.record import Record


class Thing(Record, frozen=True, omit_defaults=True):
    """Something that can be held."""

    name: str
    count: int = 1
    text: str = ""
    weapon: Annotated[int | None, about("Absent unless it is a weapon.")] = None
    armor: Annotated[int | None, about("Absent unless it is armor.")] = None

    @property
    def counts_in_a_fight(self) -> bool:
        return self.weapon is not None or self.armor is not None


def equipped(character: Character, things: Iterable[Thing]) -> Character:
    """Someone with the best weapon, and the best armor, of their sheet's and their things'."""
    for thing in things:
        if thing.weapon is not None and thing.weapon > character.weapon:
            character = character.replace(weapon=thing.weapon)
        if thing.armor is not None and thing.armor > character.armor:
            character = character.replace(armor=thing.armor)
    return character
