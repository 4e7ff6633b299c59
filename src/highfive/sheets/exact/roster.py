"""The rows of a CSV file that runs from a Name column to a Rules column."""

import re
from collections.abc import Container

from highfive.sheets.blocks import Item, ItemKind
from highfive.sheets.exact import format_1
from highfive.text import fold, regex

_TEXT_KINDS: dict[str, ItemKind] = {"Concept": "concept", "Notes": "note", "Rules": "rules"}
_POINTERS = {f"{role} trait": role.lower() for role in format_1.ROLES}
_NO_TEXT = ("", "-", "–", "—", "n/a", "na", "none", "null")
_RATING = regex(format_1.RATING)
_SUFFIX = regex(r"(?<=\S) trait$", re.IGNORECASE)


def is_ours(headings: list[str]) -> bool:
    return headings[0] == "Name" and headings[-1] == "Rules"


def row(headings: list[str], cells: list[str]) -> list[Item]:
    """A character, if the writer could have written the whole row."""
    if len(cells) != len(headings) or not (cells[0] and cells[-1]):
        return []
    said = format_1.name(cells[0])
    traits: set[str] = set()
    for heading, value in zip(headings[1:], cells[1:], strict=True):
        if value.lower() in _NO_TEXT:
            continue
        item = cell(heading, value, traits)
        if not item:
            return []
        if item.kind == "trait":
            traits.add(fold(item.key))
        said.append(item)
    return said


def cell(heading: str, value: str, traits: Container[str] = ()) -> Item | None:
    """What a cell says, if the writer could have written it. `traits` are those before, folded."""
    if heading in _TEXT_KINDS and value.lower() not in _NO_TEXT:
        return Item(_TEXT_KINDS[heading], value)
    if heading in _POINTERS and fold(value) in traits:
        return Item("pointer", value, _POINTERS[heading])
    if heading in format_1.STATS and re.fullmatch(r"-?\d+", value):
        return Item("number", value, heading, source=value)
    label = heading.rstrip(":")
    if not label or not _RATING.fullmatch(value) or _is_label(fold(label), value):
        return None
    name = _SUFFIX.sub("", label)
    return Item("trait", value, name, literal=name != label, written=True, source=value)


def _is_label(key: str, rating: str) -> bool:
    if key in format_1.NUMBER_LABELS or key in format_1.TEXT_LABELS:
        return True
    if key in format_1.COUNT_LABELS:
        return rating.isdecimal()
    return key in format_1.FACTS and "★" not in rating
