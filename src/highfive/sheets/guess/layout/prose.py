"""What a line is that has no data and is nobody's name."""

from typing import NamedTuple

from highfive.sheets.blocks import BOLD, Block, Doubt, Item, unread
from highfive.sheets.guess import advice, first_answer
from highfive.sheets.guess.layout.page import Page
from highfive.sheets.guess.meaning import names, sections, slips
from highfive.sheets.markup import shape, without_emoji


class Held(NamedTuple):
    """A line of prose that was held back, and what came after it."""

    page: Page
    block: Block
    before_data: bool = False
    before_one_line: bool = False


def place(held: Held) -> None:
    if not first_answer(RULES, held):
        if held.block.level:
            held.page.section = None
        held.page.add(held.block, [unread(held.block.text)])


def place_quietly(page: Page, block: Block) -> None:
    """Place a line whose doubt has been worded already."""
    doubts = len(page.outline.doubts)
    place(Held(page, block, before_data=True))
    del page.outline.doubts[doubts:]


def release(page: Page, before_one_line: bool = False) -> None:
    """Place all that is held, since no data follows that could make a name of it."""
    held, page.held = page.held, []
    for block in held:
        if _is_counted_name(page, block):
            page.begin(names.counted(block.text), block)
            page.outline.characters[-1].one_line = True
        else:
            place(Held(page, block, before_one_line=before_one_line))


def _is_counted_name(page: Page, block: Block) -> bool:
    if not block.is_prose or names.marked_count(block.text).copies is None or page.section:
        return False
    return names.could_be_name(block.text) and (block.opens or page.after_one_line)


def doubt_title(page: Page) -> None:
    """A title over a single character may really be that character's name."""
    title, everyone = page.title, page.outline.characters
    if not title or len(everyone) != 1 or everyone[0].one_line or everyone[0].block.settled:
        return
    if not (names.looks_like_title(title.text) or title.text.startswith("The ")):
        page.doubt(title, _as_title(title))


def _as_title(block: Block) -> Doubt:
    return Doubt("is taken as the title.", block.text, "title name")


def as_section(block: Block) -> Doubt:
    return advice.about_heading("is taken to head more traits.", block.text)


def _labelled(held: Held) -> bool:
    if held.block.items:
        held.page.add(held.block)
    return bool(held.block.items)


def _footnote(held: Held) -> bool:
    page, block = held.page, held.block
    if not page.has_marks or block.level or not block.raw.lstrip().startswith("*"):
        return False
    page.add(block, [Item("remark", f"* {block.text.lstrip('* ')}")])
    return True


def _section(held: Held) -> bool:
    page, block = held.page, held.block
    section = sections.opened_by(block)
    if section:
        page.section, page.section_level, page.describing = section, block.level, None
    return section is not None


def _weakness(held: Held) -> bool:
    page, block = held.page, held.block
    if page.section != "weaknesses" or block.level or not page.current:
        return False
    goes_on = block.listed or page.section_level or page.double_spaced
    if block.opens and page.describing and not goes_on:
        return False  # The list ended at the blank line.
    name = without_emoji(block.text) or block.text
    page.add(block, [Item("trait", "D", name, source=block.text)])
    return True


def _story(held: Held) -> bool:
    page, block = held.page, held.block
    if page.section not in ("gear", "story") or block.level or "★" in shape(block.text):
        return False
    page.add(block, [Item("note", block.text, "gear" if page.section == "gear" else "")])
    return True


def _has_stars(block: Block) -> bool:
    return "★" in block.text or "★★" in shape(without_emoji(block.text)) or block.text[:1] == "*"


def _title(held: Held) -> bool:
    page, block = held.page, held.block
    if page.current or page.outline.title or _has_stars(block):
        return False
    if not (block.level or names.could_be_name(block.text)):
        return False
    page.add(block, [Item("title", block.text)])
    page.title = block
    touches = not page.block.opens or " " not in block.text
    if held.before_one_line and touches and not (block.level or names.looks_like_title(block.text)):
        page.doubt(block, _as_title(block))
    return True


def _group(held: Held) -> bool:
    """Keep a line such as `## Foes`, between the heroes and the foes, as a remark."""
    page, block = held.page, held.block
    if not (block.level or block.opens) or not names.looks_like_title(block.text):
        return False
    if len(block.text.split()) > 3 or 0 < page.level < block.level:
        return False
    page.add(block, [Item("remark", block.text)])
    return True


def _concept(held: Held) -> bool:
    page, block, current = held.page, held.block, held.page.current
    if not current or current.one_line or current.placed or _has_stars(block):
        return False
    is_heading = block.level not in (0, BOLD) or block.text.endswith(":")
    if is_heading and not names.looks_like_concept(block.text):
        return False
    page.add(block, [Item("concept", block.text)])
    if names.looks_like_trait(block.text):
        page.doubt(block, Doubt("is taken as the concept.", block.text, "concept trait name"))
    return True


def _description(held: Held) -> bool:
    page, block, trait = held.page, held.block, held.page.describing
    if not trait or block.level or _has_stars(block):
        return False
    if block.opens and not (page.double_spaced or trait.level):
        return False
    is_indented = block.indent > trait.indent
    in_blocks = trait.opens or trait.text.rstrip("*† ").endswith((")", "]"))
    if not is_indented and (not in_blocks or block.listed or trait.listed or trait.character):
        return False
    page.add(block, [Item("description", block.text)])
    page.describing = trait
    is_short = len(block.text.split()) <= 3 and block.text.istitle() and block.text[-1].isalpha()
    if not is_indented and (is_short or names.looks_like_trait(block.text)):
        page.doubt(block, Doubt("is taken to describe the trait above.", block.text, "note trait"))
    return True


def _unknown_section(held: Held) -> bool:
    page, block = held.page, held.block
    is_inner = 0 < page.level < block.level or (not page.level and block.level == BOLD)
    if not page.current or not (is_inner or (held.before_data and block.text.endswith(":"))):
        return False
    if not names.could_be_name(block.text) or slips.label_meant(block.text.rstrip(":")):
        return False
    page.add(block, [Item("note", block.text)])
    page.section, page.section_level = "traits" if held.before_data else "story", block.level
    if held.before_data or not page.level:
        page.doubt(block, as_section(block))
    return True


RULES = (
    _labelled,
    _footnote,
    _section,
    _weakness,
    _story,
    _title,
    _group,
    _concept,
    _description,
    _unknown_section,
)
