"""A stretch of text as the things that it says: a label and its value, a list, or one item."""

import re

from msgspec.structs import replace

from highfive.rules.character import ROLE_OF
from highfive.sheets.blocks import Item, unread
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.meaning import items, names, sections, slips
from highfive.sheets.markup import shape
from highfive.text import fold, regex

_LABELLED = items.pattern(rf"(?P<key>[^\W\d][\w ]{{0,24}}?){items.SEPARATOR}(?P<value>.+)")
_LIST_BREAK = regex(r"[,;](?!\d)(?![^()]{0,80}\))| [|·•] | / (?!\d++(?:[,;]|$))")
_RUN_ON = items.pattern(
    r"(?:(?<=[★☆*\d)])|(?<=\dhp))"  # after a rating,
    r"(?: ++- |\. | ++)"
    r"(?=[^\W\d])(?!stars?\b|x\d|(?:out )?of \d)"  # and before a word that is no part of it
)
_COUNT = items.pattern(rf"(?:[x×] ?|(?:{'|'.join(words.COUNT)}):? ?)(\d{{1,9}})")
_AFTER_SENTENCE = regex(
    r"([^★*:,]{0,300}(?: [a-z]{2,4}|[^\W\d]{5})[.!?]) ((?:[^\s.!?]++ ){1,3}\(?[\d★*].*)"
)
_MOST_RUN_ON = 40


def read(text: str) -> list[Item]:
    """What a text says, or nothing if it is prose."""
    labelled = _labelled(text)
    if labelled and labelled[0].kind not in ("trait", "number", "pointer", "unread"):
        return labelled
    if said := _after_sentence(text):
        return said
    if len(pieces(text)) > 1:
        return _several(text) or labelled or items.read(text)
    return _piece(text.strip(",; ，；、"))


def _after_sentence(text: str) -> list[Item]:
    """`A retired smuggler. Sailing 3`. But one trait may be sentences, before a bracket."""
    found = _AFTER_SENTENCE.fullmatch(text) if re.search("[.!?] ", text) else None
    if not found or any(item.is_data for item in items.read(found[1])):
        return []
    said = _several(found[2])
    is_list = said and said[0].is_data and (len(said) > 1 or not text.rstrip("*").endswith(")"))
    return [Item("note", found[1]), *said] if is_list else []


def pieces(text: str) -> list[str]:
    """What lies between a list's commas."""
    return [piece for piece in split(text, _LIST_BREAK) if piece]


def split(text: str, breaks: re.Pattern[str]) -> list[str]:
    """Split wherever the text's shape matches, keeping the parts as they were typed."""
    parts, start = [], 0
    for found in breaks.finditer(shape(text)):
        parts.append(text[start : found.start()].strip())
        start = found.end()
    return [*parts, text[start:].strip()]


def label_and_value(text: str) -> tuple[str, str] | None:
    found = _LABELLED.fullmatch(shape(text))
    return (text[: found.end("key")], text[found.start("value") :]) if found else None


def read_pair(label: str, value: str, source: str = "") -> list[Item]:
    """What a value says, given its label, its key, or the heading of its row or column."""
    key, both, source = fold(label), f"{label}: {value}", source or value
    if key in words.NUMBERS:
        return items.stat(label, value, source) or [Item("unread", both, source=source)]
    if kind := items.text_kind(label):
        return [Item(kind, value)]
    if key in words.COUNT and value.isdecimal() and len(value) < 10:
        return [Item("count", value)]
    if _is_fact(key, value):
        return [Item("note", both)]
    if key in words.WEAKNESS and not items.is_rating(value):
        return items.weaknesses(value)
    if found := items.rated(label, value, source):
        return found
    if sections.kind(key) == "traits" and (found := read(value)):
        return found
    found = items.trait(both) if items.holds_rating(value) else []
    if found and found[0].key == items.trait_name(label):
        return found
    if role := ROLE_OF.get(items.trait_name(key)):
        return _pointer(role, value, source)
    return [Item("note" if key in words.DETAILS else "unread", both, source=source)]


def _is_fact(key: str, value: str) -> bool:
    if "★" in shape(value):
        return False
    if key in words.FACTS:
        return True
    is_prose_section = sections.kind(key) in ("gear", "story") and key not in words.NOTE
    return is_prose_section and not items.is_rating(re.split("[,;]", value)[0])  # `History: 3`


def _pointer(role: str, value: str, source: str) -> list[Item]:
    """`Attack: Swordplay`, which may rate the trait too: `Attack: Swordplay ★★★`."""
    rated = [item for item in items.trait(value) if not item.loose]
    return [*rated, Item("pointer", rated[0].key if rated else value, role, source=source)]


def _labelled(text: str) -> list[Item]:
    """A label of the sheet's own, and its value."""
    pair = label_and_value(text)
    if not pair:
        return []
    label, value = pair
    key = fold(label)
    if label == "Trait" and (found := items.trait(value)):
        sure = replace(found[0], literal=True, loose=False, source=text)
        return [sure, *found[1:]] if len(pieces(value)) == 1 else []
    if _is_fact(key, value) or (key == "format" and not value.isdecimal()):
        return [Item("note", text, "gear" if key in words.GEAR_SECTIONS else "", source=text)]
    if items.is_rating(value) and items.text_kind(label) and key not in ("format", "name"):
        return []  # Monster: 3
    if sections.kind(key) == "traits" and not items.is_rating(value):
        return _several(value)
    if items.is_keyword(key) or items.trait_name(key) in ROLE_OF:
        return read_pair(label, value, text)
    if slips.is_slip(label) and not items.trait(text):
        return [unread(text)]
    return []


def _piece(text: str) -> list[Item]:
    """What lies between two commas."""
    if count := _COUNT.fullmatch(shape(text)):
        return [Item("count", count[1])]
    return _run_on(text) or _labelled(text) or items.read(text)


def _several(text: str) -> list[Item]:
    """A list: `Attack ★, Health 3`. Its commas could also be those of a sentence."""
    typed = pieces(text)
    parts = [_piece(piece) for piece in typed]
    if len(parts) < 2:
        return parts[0] if parts else []
    if not _is_list(text, typed, parts):
        return []
    found: list[Item] = []
    for piece, part in zip(typed, parts, strict=True):
        found += part or [unread(piece)]
    return found


def _is_list(text: str, typed: list[str], parts: list[list[Item]]) -> bool:
    first = parts[0]
    starts_surely = bool(first) and (first[0].is_sure or not first[0].is_data)
    data = sum(item.is_data for part in parts for item in part)
    if text.endswith(")") and not (starts_surely or all(parts)):
        return False  # A sentence comes before its rating: "My broom, sadly, bites! (5)"
    if any(item.is_known or item.kind == "count" for part in parts[1:] for item in part):
        return True
    if first and first[0].is_known and names.start_of_stats(", ".join(typed[1:])) is not None:
        return True  # Attack 1, about 5 hp
    if data >= (2 if first else 3):
        return True
    # What follows a trait may describe it, unless it looks like more of the list.
    looks_listed = (
        part or piece.istitle() or slips.label_meant(piece.split()[0])
        for piece, part in zip(typed[1:], parts[1:], strict=True)
    )
    return bool(first) and first[0].is_data and all(looks_listed)


def _run_on(text: str) -> list[Item]:
    """Several things with only spaces, dashes or full stops between them: `Attack ★★ Health 3`."""
    typed = split(text, _RUN_ON)
    if not 1 < len(typed) < _MOST_RUN_ON:
        return []
    parts = [items.read(typed[0]), *(_labelled(piece) or items.read(piece) for piece in typed[1:])]
    if not all(parts):
        return []
    found = [item for part in parts for item in part]
    sure = any(item.is_known or not item.loose for item in found[:-1]) or found[-1].is_known
    return found if sure else []
