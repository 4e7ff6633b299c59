"""Our own JSON format for sheets. It carries its rules, so it means the same everywhere."""

from typing import Any

import msgspec
from msgspec import Struct

from highfive import limits
from highfive.errors import LimitError, SheetError
from highfive.jargon import problem_of
from highfive.rules.character import Character, check_text, checked
from highfive.rules.edition import Edition, changes_of, edition, extend, is_shipped
from highfive.sheets.sheet import FORMAT, Sheet, check_count, check_format

KIND = "highfive-sheet"


class _FormatStamp(Struct):
    format: str = ""
    version: Any = None


class _File(Struct, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    format: str
    version: int
    rules: str | dict[str, Any]
    title: str = ""
    notes: tuple[str, ...] = ()
    characters: tuple[Character, ...]


def read_json(text: str, rules: Edition | None) -> Sheet:
    """A JSON sheet, checked against `rules` if given, and otherwise against its own."""
    try:
        head = msgspec.json.decode(text, type=_FormatStamp)
        if head.format != KIND:
            raise SheetError(
                f'This JSON is not a sheet: it lacks "format": "{KIND}". '
                "Use a file that High Five saved, or paste the sheet as text."
            )
        check_format(head.version)
        file = msgspec.json.decode(text, type=_File, strict=False)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        cause, fix = problem_of(error, "it")
        raise SheetError(f"The JSON is wrong: {cause}. {fix}") from None
    if not file.characters:
        raise SheetError('"characters" is empty. Add one.')
    check_count(len(file.characters))
    if len(file.notes) > limits.NOTES:
        raise LimitError(f"A sheet has at most {limits.NOTES} notes of its own. Remove some.")
    rules = rules or (edition(file.rules) if isinstance(file.rules, str) else extend(file.rules))
    characters = tuple(checked(character, rules) for character in file.characters)
    if len({character.name for character in characters}) < len(characters):
        raise SheetError("Two characters have the same name. Rename one.")
    notes = tuple(filter(None, (check_text(note, "The note") for note in file.notes)))
    return Sheet(rules, characters, check_text(file.title, "The title"), notes, states_rules=True)


def write_json(sheet: Sheet) -> str:
    file = _File(
        format=KIND,
        version=FORMAT,
        rules=sheet.rules.name if is_shipped(sheet.rules) else changes_of(sheet.rules),
        title=sheet.title,
        notes=sheet.notes,
        characters=sheet.characters,
    )
    return msgspec.json.format(msgspec.json.encode(file), indent=2).decode() + "\n"
