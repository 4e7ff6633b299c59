"""What was understood of a sheet, as `sheet show --json` and the table's preview give it."""

from typing import Annotated

from msgspec import Struct

from highfive.fields import about
from highfive.rules.character import Character, Role
from highfive.rules.edition import Edition
from highfive.sheets.sheet import LineRead, Notice, Sheet


class ShownTrait(Struct, frozen=True):
    """A trait with every field stated."""

    name: str
    target: int
    description: str
    marked: bool


class ShownCharacter(Struct, frozen=True):
    """A character with every field stated, and with what the rules fill in."""

    name: str
    traits: tuple[ShownTrait, ...]
    concept: str
    health: Annotated[int, about("Full health: the sheet's, or else the edition's.")]
    weapon: int
    armor: int
    karma: int
    xp: int
    uses: Annotated[dict[Role, str], about("The traits that the sheet points at for fights.")]
    notes: tuple[str, ...]
    fight: Annotated[
        dict[Role, int], about("The targets that a fight uses. An unlisted trait is 0.")
    ]


class ShownSheet(Struct, frozen=True):
    """A whole sheet, and what the reader had to assume."""

    rules: str
    title: str
    notes: tuple[str, ...]
    characters: tuple[ShownCharacter, ...]
    notices: tuple[str, ...]
    notice_records: Annotated[
        tuple[Notice, ...], about("The same notices, each with its line and its fix apart.")
    ]
    lines: Annotated[
        tuple[LineRead, ...], about("For pasted text, what each line is and what else it could be.")
    ] = ()


def as_shown(character: Character, rules: Edition) -> ShownCharacter:
    traits = (ShownTrait(t.name, t.target, t.description, t.marked) for t in character.traits)
    return ShownCharacter(
        name=character.name,
        traits=tuple(traits),
        concept=character.concept,
        health=character.full_health(rules),
        weapon=character.weapon,
        armor=character.armor,
        karma=character.karma,
        xp=character.xp,
        uses=dict(character.uses),
        notes=character.notes,
        fight=character.fight_targets(),
    )


def preview(sheet: Sheet, lines: tuple[LineRead, ...] = ()) -> ShownSheet:
    """For the notices that only foes get, read the sheet with `foes=True`."""
    return ShownSheet(
        rules=sheet.rules.name,
        title=sheet.title,
        notes=sheet.notes,
        characters=tuple(as_shown(character, sheet.rules) for character in sheet.characters),
        notices=sheet.notices,
        notice_records=sheet.notice_records,
        lines=lines,
    )
