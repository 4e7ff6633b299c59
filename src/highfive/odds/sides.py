"""The two sides of a fight as someone typed them, for the commands and the lab."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from highfive.adventures.parts import InPart, Part
from highfive.errors import IllegalError
from highfive.rules.character import ROLES
from highfive.rules.edition import Edition
from highfive.rules.fight import Fight, Fighter, Side
from highfive.text import listed

_MOST_NAMED = 6


class Sides(NamedTuple):
    """A cast under some rules. Each fights in the part that they play, wherever they were typed."""

    rules: Edition
    cast: Sequence[InPart]
    moves: Sequence[str] = ()
    """A sentence on any traits that were moved to fit these rules."""

    def party(self) -> list[Fighter]:
        """The heroes and their allies, in the order that they were typed."""
        return self._fighters("heroes", "hero", "ally")

    def foes(self) -> list[Fighter]:
        return self._fighters("foes", "foe")

    def names(self, *parts: Part) -> list[str]:
        return [character.name for part, character in self.cast if part in parts]

    def fight(self) -> Fight:
        return Fight.start(self.rules, self.party(), self.foes())

    def taken_as_zero(self) -> dict[str, list[str]]:
        """For each fight trait, who would roll it and lacks it. Only heroes roll initiative."""
        found: dict[str, list[str]] = {}
        for role in ROLES:
            if role == "initiative" and self.rules.initiative != "task":
                continue
            rollers = ("hero",) if role == "initiative" else ("hero", "ally", "foe")
            for part, character in self.cast:
                if part in rollers and not character.fight_trait(role):
                    found.setdefault(role, []).append(character.name)
        return found

    def part_remarks(self) -> list[str]:
        """A sentence on the allies and one on the bystanders, if there are any."""
        remarks = []
        if allies := self.names("ally"):
            remarks.append(f"Allies fight with the heroes and roll no initiative: {_few(allies)}.")
        if bystanders := self.names("bystander"):
            remarks.append(f"Bystanders are left out of the fight: {_few(bystanders)}.")
        return remarks

    def remarks(self) -> list[str]:
        """All that was assumed of the fighters, in sentences."""
        return self.part_remarks() + [
            f"{role.title()} is taken as 0 for {_few(names)}: it is unlisted."
            for role, names in self.taken_as_zero().items()
        ]

    def _fighters(self, side: Side, *parts: Part) -> list[Fighter]:
        if not self.names(*parts):
            raise IllegalError(
                f"There are no {side} left, once marks such as (ally) and (bystander) are read. "
                f"Add some {side}, or remove a mark."
            )
        return [
            Fighter.of(character, self.rules).replace(ally=part == "ally")
            for part, character in self.cast
            if part in parts
        ]


def _few(names: Iterable[str]) -> str:
    return listed(dict.fromkeys(names), most=_MOST_NAMED)
