"""Headings that divide one character's sheet, as opposed to naming someone."""

import re
from functools import lru_cache

from highfive.rules.character import ROLE_OF
from highfive.sheets.blocks import Block
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.markup import shape, without_emoji
from highfive.text import fold

_LONGEST = 60


@lru_cache(maxsize=256)
def kind(text: str) -> words.SectionKind | None:
    """What a heading such as `Gear`, `Mental Skills:` or `Health & Willpower` introduces."""
    if len(text) > _LONGEST:
        return None
    key = fold(shape(without_emoji(text)).strip(":★ "))
    if key in words.SECTIONS:
        return words.SECTIONS[key]
    if not re.fullmatch(r"[a-z &/]+", key):
        return None
    parts = re.split(" ?[&/] ?| and ", key)
    if len(parts) > 1 and all(part.count(" ") < 2 for part in parts):
        kinds = [_kind_of_part(part) for part in parts]
        return "traits" if "traits" in kinds else next(filter(None, kinds), None)
    *first, last = key.split()
    return words.SECTIONS[last] if len(first) < 3 and last in words.SECTION_ENDINGS else None


def _kind_of_part(key: str) -> words.SectionKind | None:
    return "traits" if key in words.NUMBERS or key in ROLE_OF else kind(key)


def opened_by(block: Block) -> words.SectionKind | None:
    """The section that a line opens, if it does."""
    if block.cells and fold(block.cells[0]) in ("item", "items") and not block.is_data:
        return "gear"
    if not block.is_prose:
        return None
    key = fold(without_emoji(block.text).rstrip(":"))
    if block.is_first and " " not in key and key not in words.PLAIN_SECTIONS | words.NOTE:
        return None  # A sheet is likelier to open with someone called Magic or Karma.
    if block.level and (key in words.NUMBERS or key in ROLE_OF):
        return "traits"
    # In a sentence, only a colon makes a heading of it: "Has many skills".
    _, _, rest = block.text.partition(" ")
    if key in words.SECTIONS or block.level or block.text.endswith(":") or not rest.islower():
        return kind(block.text)
    return kind(block.text) if key.count(" ") == 1 else None
