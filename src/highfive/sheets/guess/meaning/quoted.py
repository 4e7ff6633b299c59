"""Text in quotes, which is taken as it stands on any sheet. The writer falls back on it."""

import json

from highfive.rules.character import ROLE_OF
from highfive.sheets.blocks import Item
from highfive.sheets.guess.meaning import items
from highfive.text import fold, regex, tidy

_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_QUOTED_TEXT = regex(rf"(?:(?P<label>\w++): |> )(?P<value>{_QUOTED})")
_QUOTED_TRAIT = regex(rf"(?P<name>{_QUOTED}) \((?P<rating>[^()]++)\)(?P<mark>\*?)")


def read(line: str) -> list[Item]:
    """`Name: "…"`, `> "…"` and `"…" (★★)`."""
    if found := _QUOTED_TEXT.fullmatch(line):
        value, label = _unquoted(found["value"]), found["label"]
        kind = items.text_kind(label) if label else "description"
        if value is not None and kind:
            return [Item(kind, value, literal=True)]
        if value is not None and label == "Gear":
            return [Item("note", f"Gear: {value}", "gear", literal=True)]
        if value is not None and fold(label) in ROLE_OF:
            return [Item("pointer", value, ROLE_OF[fold(label)])]
    found = _QUOTED_TRAIT.fullmatch(line)
    if found and items.is_rating(found["rating"]) and (name := _unquoted(found["name"])):
        marked = bool(found["mark"])
        return [Item("trait", found["rating"], name, marked=marked, literal=True, source=line)]
    return []


def _unquoted(text: str) -> str | None:
    try:
        return tidy(json.loads(text))
    except ValueError:
        return None
