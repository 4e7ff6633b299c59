"""A line such as `Word: Attack 2, Lore 1` is a character, or a list that belongs to one."""

import re

from highfive.sheets.blocks import Block, Doubt, Item, OneLine
from highfive.sheets.guess import marks
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.layout import data, naming, prose
from highfive.sheets.guess.layout.page import Page, has_health, is_fighter, taken_as_name
from highfive.sheets.guess.meaning import lines, names, one_line, sections
from highfive.text import fold


def _line(page: Page) -> OneLine:
    assert page.block.character
    return page.block.character


def _rated(page: Page) -> list[Item]:
    return [item for item in _line(page).items if item.is_data]


def _is_inside(page: Page) -> bool:
    """Whether the line could be part of a character whose name has a line to itself."""
    if any(naming.is_likely_name(block) for block in page.held):
        return True
    return page.current is not None and not page.after_one_line


def _begin(page: Page, doubt: Doubt | None = None) -> bool:
    line = _line(page)
    name, said = _with_mark_in_name(page.block) or (page.counted(line.name), line.items)
    prose.release(page, before_one_line=True)
    if not naming.is_named_again(page, line.name):
        page.begin(name, page.block)
        page.outline.characters[-1].one_line = True
    page.doubt(page.block, doubt)
    page.add(page.block, said)
    return True


def _with_mark_in_name(block: Block) -> tuple[names.Counted, list[Item]] | None:
    """`Ally: Osk, Attack ★` read as `Osk (ally): Attack ★`. A sheet keeps a mark in the name.

    This gives None if the line has no mark, or if it reads rightly as it was typed.
    """
    assert block.character
    text, mark = marks.without_mark(block.text)
    if mark is None and "#" in block.raw:  # A tag at the end was taken off with the markup.
        mark = marks.without_mark(f" #{block.raw.rpartition('#')[2]}")[1]
    is_trait = any(fold(item.key) in marks.MARKS for item in block.character.items)
    if mark is None or mark == "unsure" or is_trait:
        return None
    name, in_name = marks.without_mark(names.counted(block.character.name).name)
    if in_name and names.marked_count(name).copies is None:
        return None
    # Words such as "boss" are as often a description, and "Foe:" is a label just as "Name:" is.
    says_foe = re.search(r"(?i)\bfoe\b", block.raw) and block.character.form != "labelled"
    if mark == "foes" and not (in_name or says_foe):
        return None
    unmarked = Block(number=block.number, text=text)
    lines.read(unmarked)
    if not unmarked.character or marks.MARKS.get(fold(unmarked.character.name)):
        return None
    counted = names.counted(unmarked.character.name)
    return counted._replace(name=counted.name + marks.WRITTEN[mark]), unmarked.character.items


def _add_list(page: Page, doubt: Doubt | None = None) -> bool:
    naming.settle(page, page.block)
    page.doubt(page.block, doubt)
    page.add(page.block, _line(page).items)
    return True


def _add_as_typed(page: Page) -> bool:
    """Take the line's other reading, in which the name is part of a trait or of prose."""
    page.block.character = None
    if page.block.is_data:
        data.add(page)
    else:
        page.held.append(page.block)
    return True


def _as_name(page: Page, what: str, kind: str) -> Doubt:
    return Doubt(what, _line(page).name, f"{kind} name")


def _labelled(page: Page) -> bool:
    line = _line(page)
    is_sure = line.form == "labelled" or fold(line.name) in words.SOMEONE
    return (is_sure or names.marked_count(line.name).copies is not None) and _begin(page)


def _gear(page: Page) -> bool:
    subjects = {item.subject[1] for item in _rated(page)}
    if not _is_inside(page) or not subjects <= {"weapon", "armor"} or page.block.level:
        return False
    if _line(page).form == "space" or (page.block.opens and page.repeats(_rated(page))):
        return False
    if len(page.block.items) > len(_rated(page)) and page.block.items[0].kind == "trait":
        return _add_as_typed(page)  # Swordplay ★★★ (Weapon +2)
    doubt = _as_name(page, "is taken as gear.", "gear")
    _add_list(page, doubt if page.block.opens else None)
    page.add(page.block, [Item("note", page.block.text, "gear")])
    return True


def _section(page: Page) -> bool:
    name = _line(page).name
    if sections.kind(name) != "traits" or _line(page).form == "space":
        return False
    could_fight = any(item.is_known for item in _rated(page))
    stands_alone = not page.current or page.repeats(_rated(page))
    is_next = page.after_one_line or (could_fight and stands_alone)
    if not is_next or _is_inside(page) or fold(name) in words.PLAIN_SECTIONS:
        return _add_list(page)
    return _begin(page, taken_as_name(name))


def _no_colon(page: Page) -> bool:
    line, block = _line(page), page.block
    if line.form != "space":
        return False
    if names.counted(line.name).copies:
        return _begin(page)
    among_others = page.below is not None and page.below.character is not None
    apart = block.opens or among_others or page.repeats(line.items)
    if _is_inside(page) and not (apart and has_health(line.items) and len(_rated(page)) > 1):
        if is_fighter(line.items):
            doubt = _as_name(page, "is taken as part of a trait's name.", "")
            page.doubt(block, doubt)
        return _add_as_typed(page)
    swap = ("name", line.name, f"{line.name}:")
    return _begin(page, Doubt("is taken as a name.", line.name, "note", swaps=(swap,)))


def _labelled_list(page: Page) -> bool:
    line = _line(page)
    if not _is_inside(page) or page.block.level or any(item.is_known for item in line.items):
        return False
    if len(_rated(page)) == 1 and page.block.is_data:
        return _add_as_typed(page)  # Lore: Herbs 2
    if line.form != "colon" or names.counted(line.name).copies:
        return False
    if page.block.opens and not names.is_plural(line.name):
        return False
    return _add_list(page, _as_name(page, "is taken to label a list of traits.", "trait"))


def _character(page: Page) -> bool:
    line, block, current = _line(page), page.block, page.current
    in_paragraph = current and not page.after_one_line and not (block.opens or block.level)
    evident = has_health(line.items) or page.repeats(line.items)
    if one_line.has_other_meaning(line.name) or (in_paragraph and not evident):
        return _begin(page, taken_as_name(line.name, "trait note"))
    return _begin(page)


RULES = (_labelled, _gear, _section, _no_colon, _labelled_list, _character)
