"""A whole character on one line: a name, then what is unmistakably their data."""

import re
from typing import Literal

from highfive import limits
from highfive.rules.character import ROLE_OF
from highfive.sheets.blocks import Item, OneLine, unread
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.meaning import items, lists, names, sections, slips
from highfive.sheets.markup import shape
from highfive.text import fold, regex

_Form = Literal["colon", "dash", "brackets", "comma"]
_NAME = rf"([^:]{{1,{limits.NAME}}}?)"
_SHAPES: dict[_Form, re.Pattern[str]] = {
    "colon": regex(rf"{_NAME}: ?(.+)"),
    "dash": regex(rf"{_NAME} -+ (.+)"),
    "brackets": regex(rf"{_NAME} ?[(\[]([^][()]++)[)\]]\.?"),
    "comma": regex(rf"{_NAME}[,;] ?(?!\d)(.+)"),
}
_BRACKETS_THEN_MORE = regex(rf"{_NAME} ?[(\[]([^][()]++)[)\]](?: ?:| -+) (.+)")
_AFTER_COUNT = items.pattern(rf"{_NAME}(?: \(?[x×] ?\d{{1,9}}\)?| \(\d{{1,9}}\)(?= \w)) (?!\()")


def read(text: str, otherwise: list[Item]) -> OneLine | None:
    """The character on a line, if it holds one. `otherwise` is what else the line could say."""
    pair = lists.label_and_value(text)
    if pair and fold(pair[0]) in words.NAME:
        return _after_label(*pair)
    if pair and items.text_kind(pair[0]):
        return None
    return _brackets_after_name(text) or _set_apart(text, otherwise) or _run_together(text)


def _after_label(label: str, value: str) -> OneLine | None:
    """`Villain: Dr Null, Attack 3`, or `Villain: Attack 3`, where the label is the name."""
    said = lists.read(value)
    if found := _set_apart(value, said) or _run_together(value):
        if any(item.is_known for item in found.items) or len(_data(found.items)) > 1:
            return OneLine(found.name, found.items, "labelled")
        return None
    data = _data(said)
    starred = bool(data) and re.search("[★*]{2}", data[0].value) is not None
    if len(data) > 1 or any(item.is_known for item in data) or (starred and fold(label) != "name"):
        return OneLine(label, said, "colon")
    return None


def _brackets_after_name(text: str) -> OneLine | None:
    """`Bandit x3 (HP 4): Attack 2` or `Odda (Player: Sam): Attack 2`."""
    found = _BRACKETS_THEN_MORE.fullmatch(shape(text))
    if not found:
        return None
    name, inside, rest = (text[found.start(part) : found.end(part)] for part in (1, 2, 3))
    if _has_stats(name) or has_other_meaning(name) or _data(items.read(name)):
        return None
    stats, said = lists.read(inside), lists.read(rest)
    if _data(said) and any(item.subject[1].endswith("health") for item in _data(stats)):
        return OneLine(name, [*stats, *said], "colon")
    whole = text[: found.end(2) + 1]
    if any(item.is_known for item in said) and names.without_facts(whole)[1] and not _data(stats):
        return OneLine(whole, said, "colon")
    return None


def _set_apart(text: str, otherwise: list[Item]) -> OneLine | None:
    typed = shape(text)
    for form, pattern in _SHAPES.items():
        found = pattern.fullmatch(typed)
        if not found:
            continue
        name, rest = text[: found.end(1)].strip(), text[found.start(2) : found.end(2)]
        if _has_stats(name):
            continue
        is_counted = names.marked_count(name).copies is not None
        if form == "comma" and not is_counted and names.start_of_stats(rest) is None:
            continue  # Most sentences end here, which saves reading them twice.
        said = lists.read(rest)
        if is_counted:
            return OneLine(name, said or [unread(rest)], form)
        if _is_character(name, rest, said, form, otherwise):
            return OneLine(name, said, form)
    return None


def _is_character(
    name: str, rest: str, said: list[Item], form: _Form, otherwise: list[Item]
) -> bool:
    data, key = _data(said), fold(name)
    known = [item for item in data if item.is_known]
    if not data or items.is_rating(lists.pieces(rest)[0]):  # Cooking: 2, Health 3
        return False
    if slips.is_slip(name) and not known:  # Wepon: Sword +2
        return False
    if has_other_meaning(name):
        return form in ("colon", "dash") and _is_fighter_called(key, said, known)
    if _data(items.read(name)):  # Guard 2: Attack 1, but not Cooking 2, Attack 1
        if form == "colon":
            return bool(known) or (len(data) > 1 and len(data) == len(said))
        return bool(known) and _is_numbered_name(name, form, known)
    if known:
        return True
    if form in ("brackets", "comma"):
        return form == "brackets" and len(data) > 1
    # Cooking: 2 - mostly soup for 4
    return not (otherwise and otherwise[0].is_data and fold(otherwise[0].key) == key)


def _is_fighter_called(label: str, said: list[Item], known: list[Item]) -> bool:
    """Whether a label is a name after all, as in `Karma: Attack 2` or `Loot: Bite 1, HP 5`."""
    if said[0].is_known and len(known) > 1:
        return True
    if label in words.NUMBERS:
        return ROLE_OF.get(fold(said[0].key)) == "attack"
    has_health = any("health" in item.subject[1] for item in known)
    return label in words.GEAR_SECTIONS and said[0].kind == "trait" and has_health


def has_other_meaning(name: str) -> bool:
    """Whether a word is likelier to be a label or a rating than a name."""
    key = fold(name)
    if key in words.SOMEONE:
        return False
    is_label = items.is_keyword(key) or key in words.FACTS
    return is_label or items.is_rating(name) or sections.kind(name) in ("gear", "story")


def _is_numbered_name(name: str, form: _Form, known: list[Item]) -> bool:
    count = names.counted(name)
    if count.copies and not count.doubt:
        return True
    has_attack = any(ROLE_OF.get(fold(item.key)) == "attack" for item in known)
    return form == "brackets" and has_attack


def _has_stats(name: str) -> bool:
    return names.start_of_secrets(name) is not None


def _run_together(text: str) -> OneLine | None:
    """`Goblin x3 Attack *, Health 6`: the name ends at its count, or at the first stat."""
    counted = _AFTER_COUNT.match(shape(text))
    at = counted.end() if counted else names.start_of_stats(text)
    if not at:
        return None
    name, said = text[:at].strip(), lists.read(text[at:])
    if not _data(said) or re.search("[:,;]", shape(name)) or _has_stats(name):
        return None
    count = names.counted(name)
    if count.copies and not count.doubt:
        return OneLine(name, said, "space")
    if not any(item.is_known for item in said) or not names.could_be_name(name):
        return None
    if items.is_rating(name) or _is_part_of_label(name, text):
        return None
    if any(item.is_sure for item in items.read(name)):
        return None
    return OneLine(name, said, "space")


def _is_part_of_label(name: str, text: str) -> bool:
    """Whether a name is really the start of a label, as is the Max of `Max HP 12`."""
    first = items.read(lists.pieces(text)[0]) or lists.read(text)
    return bool(first) and first[0].is_known and first[0].key.startswith(name)


def _data(said: list[Item]) -> list[Item]:
    return [item for item in said if item.is_data]
