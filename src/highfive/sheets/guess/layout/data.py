"""A line that reads as a trait. It may really be a name: `Guard 2`, `Goblins (3)` or `Nova 🌟`."""

import re

from highfive.sheets.blocks import Block, Doubt, Item
from highfive.sheets.guess import first_answer
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.layout import naming
from highfive.sheets.guess.layout.naming import FoundName
from highfive.sheets.guess.layout.page import Page, has_health, taken_as_name
from highfive.sheets.guess.meaning import lines, names, slips
from highfive.sheets.markup import shape
from highfive.text import fold

_MOST_STARS = 5
_HIGHEST_TARGET = 20


def add(page: Page) -> None:
    """Give a line of data to the character that it is about."""
    block = page.block
    naming.settle(page, block)
    if _is_among_notes(page):
        page.add(block, [Item("note", block.text)])
        page.doubt(block, Doubt("is kept as a note.", block.text, "gear note trait"))
    else:
        page.doubt(block, _doubt_about_owner(page))
        page.add(block)


def _is_among_notes(page: Page) -> bool:
    """Whether a line's number is part of a story, or of gear that a gap has interrupted."""
    said = page.block.items
    if page.block.is_explicit or any(
        item.is_known or re.search("[★*]", item.value) for item in said
    ):
        return False
    if page.section == "gear":
        return bool(page.section_level) or page.double_spaced
    return page.section == "story" and said[0].loose


def _doubt_about_owner(page: Page) -> Doubt | None:
    block, current, first = page.block, page.current, page.block.items[0]
    if not current or not current.subjects or first.is_known or first.kind != "trait":
        return None
    what = f"is taken as a trait of {current.name}."
    stands_apart = not (block.continues or block.is_explicit or block.indent > current.block.indent)
    if page.after_one_line and "," in current.block.text and stands_apart:
        advice = "If another character starts here, put a colon after their name."
        return Doubt(f"{what} {advice}", first.key, "trait")
    return Doubt(what, block.text, "trait name") if _could_be_numbered_name(page) else None


def _could_be_numbered_name(page: Page) -> bool:
    """Whether something sets a line such as `Nexus 4` apart from the traits around it."""
    block, trait = page.block, page.block.items[0]
    if not trait.loose or len(block.items) > 1:
        return False
    if fold(trait.key) in words.DESIGNATIONS:
        return True
    follows = page.data_from(page.at + 1)
    if not follows or not block.opens or page.double_spaced:
        return False
    if fold(trait.key) in words.EXTRAS or not trait.value.isdecimal():
        return True
    rated = [item for item in follows if item.kind == "trait"]
    if any("★" in item.value for item in rated) or (rated and not any(i.loose for i in rated)):
        return True
    return _has_ended(page) or (follows[0].is_known and page.has_several)


def _has_ended(page: Page) -> bool:
    """Whether the current character has had traits and then, on the line above, health."""
    if not (page.current and page.above and has_health(page.above.items)):
        return False
    return any(kind == "trait" for kind, _ in page.current.subjects)


def name_in(page: Page) -> FoundName | None:
    """The line itself, if it is a name."""
    block = page.block
    if len(block.items) != 1 or block.listed or block.cells or not page.below:
        return None
    (trait,) = block.items
    if trait.kind != "trait" or trait.literal or trait.is_known or trait.description:
        return None
    if trait.written or slips.label_meant(trait.key) or fold(trait.key) in words.NUMBERS:
        return None
    return first_answer(RULES, page)


def _has_no_owner(page: Page) -> bool:
    if page.current or any(map(naming.is_likely_name, page.held)):
        return False
    return not page.outline.title or names.looks_like_title(page.outline.title)


def _starts_over(page: Page) -> bool:
    """Whether the line is set apart, and the data after it cannot be the current character's."""
    if not (page.block.opens or page.block.level) or page.held:
        return False
    return page.repeats(page.data_from(page.at + 1))


def _guess(block: Block) -> FoundName:
    return FoundName(block, taken_as_name(block.text, "trait note"))


def _star_for_show(page: Page) -> FoundName | None:
    block, below = page.block, page.below
    if not below or not lines.has_star_for_show(block):
        return None
    star = next(character for character in block.text if shape(character) == "★")
    is_framed = block.text.count(star) == 2 and block.text.startswith(star)
    stands_out = star not in below.text
    if _has_no_owner(page) or _starts_over(page):
        return FoundName(block) if stands_out or is_framed else _guess(block)
    if block.opens and stands_out and below.is_data and not (page.held or below.opens):
        return FoundName(block)
    return None


def _count(page: Page) -> FoundName | None:
    block = page.block
    count = names.counted(block.text)
    if not count.copies or count.doubt or count.name.endswith("men"):  # 4 Horsemen
        return None
    after_another = block.level == page.level > 0 or (page.after_one_line and block.opens)
    fights = any(item.is_known for item in page.data_from(page.at + 1))
    if _starts_over(page) or (fights and (after_another or _has_no_owner(page))):
        return FoundName(block)
    return None


def _next_in_series(page: Page) -> FoundName | None:
    (trait,), current = page.block.items, page.current
    key = fold(trait.key)
    if not trait.loose or trait.value[0] == "+":
        return None
    if key in words.SOMEONE:
        return FoundName(page.block)
    if not current or not current.subjects or trait.subject in current.subjects or page.held:
        return None
    before = fold(current.name)
    if re.fullmatch(rf"{re.escape(key)} (?:\d+|\w)", before):
        return FoundName(page.block)
    return _guess(page.block) if page.block.opens and before.startswith(f"{key} ") else None


def _first_line(page: Page) -> FoundName | None:
    block = page.block
    if page.current or not (block.items[0].loose and block.opens):
        return None
    if not (page.held or page.outline.title) or _is_no_rating(page):
        return _guess(block)
    return _guess(block) if _has_no_owner(page) and page.has_several else None


def _set_apart(page: Page) -> FoundName | None:
    (trait,), current = page.block.items, page.current
    if not current or not current.subjects or trait.subject in current.subjects or page.held:
        return None
    if not (trait.loose and page.block.opens):
        return None
    is_number = trait.value.isdecimal() and not page.double_spaced
    return _guess(page.block) if _starts_over(page) or (is_number and _is_no_rating(page)) else None


def _designation(page: Page) -> FoundName | None:
    (trait,), current = page.block.items, page.current
    if not (current and current.subjects and trait.loose) or page.held:
        return None
    if fold(trait.key) not in words.DESIGNATIONS or not trait.value.isdecimal():
        return None
    stands_apart = page.block.opens and not page.double_spaced
    is_name = stands_apart or page.repeats(page.data_from(page.at + 1))
    return _guess(page.block) if is_name else None


def _is_no_rating(page: Page) -> bool:
    """Whether the line's number or word is out of place, given the data after it."""
    value, follows = page.block.items[0].value, page.data_from(page.at + 1)
    number = int(value) if value.isdecimal() and len(value) < 10 else None
    if number is not None and number > _HIGHEST_TARGET:
        return bool(follows)
    starred = bool(follows) and "★" in follows[0].value
    return starred and (number is None or number > _MOST_STARS)


RULES = (_star_for_show, _count, _next_in_series, _first_line, _set_apart, _designation)
