"""Making sheets fit the table's rules and limits. Nothing changes on one without a word."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from highfive import limits
from highfive.adventures.parts import InPart, Part, cast_of
from highfive.errors import LimitError, SheetError
from highfive.facts.cast import TraitChange
from highfive.game.errors import MisfitError
from highfive.rules.character import Character, checked
from highfive.rules.edition import Edition
from highfive.sheets import preview as shown
from highfive.sheets.read import parse_sheet
from highfive.sheets.sheet import UNNAMED, Notice, Sheet
from highfive.text import check_size
from highfive.wording.facts import misfit_list

MOST_NOTICES = 20


class Fitted(NamedTuple):
    sheets: list[Character]
    notices: list[str]


def text_or_file(text: str, file: bytes | None) -> str | bytes:
    """Whichever of the two was given."""
    if file is not None and text.strip():
        raise SheetError("There is both text and a file. Clear one.")
    return text if file is None else file


def read_pasted(text: str, file: bytes | None, rules: Edition, foes: bool = False) -> Sheet:
    """A pasted or uploaded sheet. It is read under its own rules, if it names any."""
    sheet = parse_sheet(text_or_file(text, file), default=rules, foes=foes)
    if foes and any(character.name == UNNAMED for character in sheet.characters):
        raise SheetError(
            "No name was found. Put it first, with a colon: Troll: Attack 3, Health 12"
        )
    return sheet


def preview(text: str, file: bytes | None, rules: Edition, foes: bool) -> shown.ShownSheet:
    """What adding a sheet would bring to the table. It refuses whatever adding it would."""
    return shown.preview(at_the_table(text, file, rules, foes))


def at_the_table(text: str, file: bytes | None, rules: Edition, foes: bool) -> Sheet:
    """A sheet as a table under these rules would play it, with every notice."""
    sheet = read_pasted(text, file, rules, foes)
    if len(sheet.characters) > limits.FOES:
        raise LimitError(f"That is {len(sheet.characters):,} characters. Add fewer at a time.")
    fitted = fit(sheet.characters, rules)
    added = [Notice(None, each) for each in _read_as(sheet, rules) + fitted.notices]
    notices = (*sheet.notice_records, *added)
    return Sheet(
        rules,
        tuple(fitted.sheets),
        sheet.title,
        sheet.notes,
        notices=tuple(map(str, notices)),
        notice_records=notices,
    )


def _read_as(sheet: Sheet, rules: Edition) -> list[str]:
    if sheet.rules == rules:
        return []
    return [f"Read as {sheet.rules.name}. Its targets stay the same at this table."]


def fit_pasted(sheet: Sheet, characters: Sequence[Character], rules: Edition) -> Fitted:
    """Fit some of a pasted sheet's characters, and add the reader's notices to those of `fit`."""
    notices = list(sheet.notices[:MOST_NOTICES])
    if len(sheet.notices) > MOST_NOTICES:
        notices.append(f"There are {len(sheet.notices) - MOST_NOTICES:,} more notices.")
    fitted = fit(characters, rules)
    return Fitted(fitted.sheets, notices + _read_as(sheet, rules) + fitted.notices)


def read_cast(
    text: str, file: bytes | None, rules: Edition, usual: Part
) -> tuple[list[InPart], list[str]]:
    """Pasted foes, allies and bystanders, fitted to the rules, and the notices about them."""
    sheet = read_pasted(text, file, rules, foes=usual == "foe")
    cast = cast_of(sheet, usual)
    fitted = fit_pasted(sheet, [each.character for each in cast], rules)
    parts = (each.part for each in cast)
    return list(map(InPart, parts, fitted.sheets)), fitted.notices


def fit(characters: Sequence[Character], rules: Edition) -> Fitted:
    """Check sheets that someone wrote. One refusal lists every trait that has no rung."""
    _check_bulk(characters)
    off_the_ladder = [
        (name, change) for name, change in all_misfits(characters, rules) if change.before >= 0
    ]
    if off_the_ladder:
        raise MisfitError(
            f"Some traits do not fit {rules.name}. Change them, perhaps to the nearest rungs: "
            f"{misfit_list(off_the_ladder, rules)}."
        )
    return refit(characters, rules)


def refit(characters: Sequence[Character], rules: Edition) -> Fitted:
    """Move each trait to the nearest rung that the rules allow, and say which have moved."""
    sheets = [checked(on_the_ladder(each, rules), rules) for each in characters]
    moved = all_misfits(characters, rules)
    notices = [f"Changed to fit {rules.name}: {misfit_list(moved, rules)}."] if moved else []
    return Fitted(sheets, notices)


def on_the_ladder(character: Character, rules: Edition) -> Character:
    """A character with each trait on the nearest rung."""
    nearest = _nearest(character, rules)
    if all(target == rung for target, rung in nearest.items()):
        return character
    traits = (replace(trait, target=nearest[trait.target]) for trait in character.traits)
    return character.replace(traits=tuple(traits))


def misfits(character: Character, rules: Edition) -> list[TraitChange]:
    """What `refit` would change. A weakness that stays one is no change, whatever its number."""
    nearest = _nearest(character, rules)
    return [
        TraitChange(trait.name, trait.target, nearest[trait.target])
        for trait in character.traits
        if trait.target != nearest[trait.target] and nearest[trait.target] >= 0
    ]


def all_misfits(characters: Iterable[Character], rules: Edition) -> list[tuple[str, TraitChange]]:
    """The `misfits` of several characters, each with its owner's name."""
    return [(each.name, change) for each in characters for change in misfits(each, rules)]


def _nearest(character: Character, rules: Edition) -> dict[int, int]:
    targets = {trait.target for trait in character.traits}
    return {target: rules.nearest_trait(target) for target in targets}


def _check_bulk(characters: Sequence[Character]) -> None:
    """Refuse too much in all, since a short paste can ask for many copies of a long sheet."""
    total = 0
    for character in characters:
        size = len(json.encode(character))
        check_size(size, limits.PASTED_BYTES, f"{character.name}'s sheet")
        total += size
        if total > limits.ADDED_BYTES:
            raise LimitError(
                f"With every copy counted, these sheets pass {limits.ADDED_BYTES:,} bytes. "
                "Add fewer at a time."
            )
