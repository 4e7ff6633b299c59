"""An adventure as understood, as `adventure show --json` and the table's preview give it."""

from typing import Annotated

from msgspec import Struct

from highfive.adventures.loot import loot_in
from highfive.adventures.records import Adventure, Encounter
from highfive.adventures.tables import lists_in
from highfive.fields import about
from highfive.rules.edition import Edition
from highfive.rules.things import Thing
from highfive.sheets.preview import ShownCharacter, as_shown
from highfive.sheets.sheet import Notice


class ShownRandomTable(Struct, frozen=True):
    """A random table. Its rows are equally likely."""

    name: str
    rows: tuple[str, ...]
    in_notes: Annotated[bool, about("Whether it is a numbered list that stays in the notes.")]


class ShownEncounter(Struct, frozen=True):
    """An encounter with every field stated. Its sides list names."""

    name: str
    notes: str
    cards: tuple[str, ...]
    foes: tuple[str, ...]
    kept: Annotated[tuple[str, ...], about("Those among the foes who start unseen.")]
    allies: tuple[str, ...]
    bystanders: tuple[str, ...]
    tables: tuple[ShownRandomTable, ...]
    things: Annotated[tuple[str, ...], about("The names of its loot.")]
    loot: Annotated[tuple[Thing, ...], about("The same, with all that their holders would get.")]
    characters: Annotated[
        tuple[ShownCharacter, ...],
        about("The sheets of the foes, the allies and the bystanders, in that order."),
    ]


class ShownAdventure(Struct, frozen=True):
    """A whole adventure, and what the reader had to assume."""

    rules: str
    title: str
    notes: str
    encounters: tuple[ShownEncounter, ...]
    notices: tuple[str, ...]
    notice_records: Annotated[
        tuple[Notice, ...], about("The same notices, each with its line and its fix apart.")
    ]


def preview(adventure: Adventure) -> ShownAdventure:
    return ShownAdventure(
        rules=adventure.rules.name,
        title=adventure.title,
        notes=adventure.notes,
        encounters=tuple(_shown(each, adventure.rules) for each in adventure.encounters),
        notices=adventure.notices,
        notice_records=adventure.notice_records,
    )


def _shown(encounter: Encounter, rules: Edition) -> ShownEncounter:
    numbered = (
        each.table for each in lists_in(encounter.notes) if each.is_numbered and not each.is_secret
    )
    return ShownEncounter(
        name=encounter.name,
        notes=encounter.notes,
        cards=encounter.cards,
        foes=tuple(foe.name for foe in encounter.foes),
        kept=encounter.kept,
        allies=tuple(ally.name for ally in encounter.allies),
        bystanders=tuple(bystander.name for bystander in encounter.bystanders),
        tables=(
            *(ShownRandomTable(table.name, table.rows, False) for table in encounter.tables),
            *(ShownRandomTable(table.name, table.rows, True) for table in numbered),
        ),
        things=tuple(thing.name for thing in loot_in(encounter.notes)),
        loot=loot_in(encounter.notes),
        characters=tuple(as_shown(character, rules) for character in encounter.cast),
    )
