"""What a hero who is being built gets without asking: gear, and traits to fight with."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Struct

from highfive.fields import about
from highfive.rules.character import ROLES, Character, Role, Trait
from highfive.text import fold

STARTING_GEAR = {"weapon": 4, "armor": 1}
"""About what a ready hero has."""

_FILLED_ROLES: tuple[Role, ...] = ("attack", "defense")


class FightTraits(Struct):
    """The traits that a sheet fights with."""

    fights_with: Annotated[dict[Role, str | None], about("The trait's name for each part.")]
    uses: Annotated[dict[Role, str], about("What the sheet must say for that to be so.")]


def fight_traits(character: Character, unchosen: Collection[Role]) -> FightTraits:
    """For each part of a fight: the trait that the sheet points at, or one named for the part.

    Failing that, an `unchosen` attack or defense takes the first trait that has no other part.
    """
    used: dict[Role, Trait | None] = {role: character.fight_trait(role) for role in ROLES}
    by_name_alone = character.replace(uses={})
    spoken_for = [*used.values(), *map(by_name_alone.fight_trait, ROLES)]
    spare = (trait for trait in character.traits if trait.target > 0 and trait not in spoken_for)
    for role in _FILLED_ROLES:
        if used[role] is None and role in unchosen:
            used[role] = next(spare, None)
    return FightTraits(
        fights_with={role: trait.name if trait else None for role, trait in used.items()},
        uses={role: each.name for role, each in used.items() if each and fold(each.name) != role},
    )
