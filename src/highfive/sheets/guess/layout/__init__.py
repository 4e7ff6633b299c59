"""The third stage: which lines are names, and whose the other lines are.

Each line is taken in turn. Prose is held back until data follows, because only then is it
clear whether some of it was a name. `naming` picks that name, and `prose` places the rest.
"""

from highfive.sheets.blocks import Block
from highfive.sheets.guess import first_answer
from highfive.sheets.guess.layout import data, naming, one_liners, prose
from highfive.sheets.guess.layout.page import Page
from highfive.sheets.guess.meaning import names
from highfive.sheets.guess.outline import SheetLayout


def arrange(blocks: list[Block]) -> SheetLayout:
    """Sort a file's lines by character."""
    page = Page(blocks)
    for at, block in enumerate(blocks):
        page.at = at
        if not first_answer(RULES, page):
            page.held.append(block)
        for doubt in block.doubts:
            page.doubt(block, doubt)
    _finish(page)
    prose.doubt_title(page)
    return page.outline


def _finish(page: Page) -> None:
    """Place what is still held at the end of the file."""
    if not page.current and page.front:
        naming.settle(page, page.front[0])
    if not page.current and page.held and _is_bare_name(*page.held):
        block = page.held.pop(0)
        page.begin(names.counted(block.text), block)
    prose.release(page)


def _is_bare_name(block: Block, *below: Block) -> bool:
    """Whether a sheet with no data is still someone's: a name, and only labelled lines after it."""
    is_name = block.is_prose and names.could_be_name(block.text)
    return is_name and all(each.items for each in below)


def _front_matter(page: Page) -> bool:
    block = page.block
    if not block.front or block.settled:
        return False
    for item in block.items:
        if item.kind in ("rules", "format", "title"):
            return False
    page.front.append(block)
    return True


def _about_the_file(page: Page) -> bool:
    if any(item.kind not in ("rules", "format", "title", "remark") for item in page.block.items):
        return False
    if not (page.block.items or page.block.settled):
        return False
    page.add(page.block)
    return True


def _one_line(page: Page) -> bool:
    return page.block.character is not None and bool(first_answer(one_liners.RULES, page))


def _labelled_name(page: Page) -> bool:
    block = page.block
    if not block.items or block.items[0].kind != "name":
        return False
    label, *rest = block.items
    if label.literal:
        name = names.Counted(label.value)
    elif label.loose:
        name = names.counted(label.value)
    else:
        name = names.marked_count(label.value)
    facts = [] if block.opens or block.settled else _take_facts_above(page)
    page.held = [held for held in page.held if not _is_heading_for(held, name.name)]
    prose.release(page)
    if not naming.is_named_again(page, name.name):
        page.begin(name, block, label.literal)
    for fact in facts:
        page.add(fact)
    page.add(block, rest)
    return True


def _is_heading_for(block: Block, name: str) -> bool:
    return bool(block.level) and naming.is_same_name(block.text, name)


def _take_facts_above(page: Page) -> list[Block]:
    """The likes of `Player: Sam`, where they open the paragraph of a Name line."""
    start = max((at for at, block in enumerate(page.held) if block.opens), default=len(page.held))
    facts = page.held[start:]
    if not all(block.items and block.items[0].kind == "note" for block in facts):
        return []
    del page.held[start:]
    return facts


def _settled(page: Page) -> bool:
    if page.block.settled:
        page.add(page.block)
    return page.block.settled


def _description_with_number(page: Page) -> bool:
    """Under a trait that opens a paragraph and ends in brackets, a sentence describes it."""
    block, trait = page.block, page.describing
    if not (trait and trait is page.above and trait.opens and trait.text.rstrip("*").endswith(")")):
        return False
    if block.opens or not block.items or not block.items[0].loose:
        return False
    if len(block.items[0].key.split()) <= 2:
        return False
    block.items, block.character = [], None
    page.held.append(block)
    return True


def _name_like_a_trait(page: Page) -> bool:
    choice = data.name_in(page)
    if choice:
        prose.release(page)
        if not naming.is_named_again(page, page.block.text):
            read_count = names.marked_count if choice.doubt else names.counted
            page.begin(read_count(page.block.text), page.block)
            page.doubt(page.block, choice.doubt)
    return choice is not None


def _data(page: Page) -> bool:
    if page.block.is_data:
        data.add(page)
    return page.block.is_data


RULES = (
    _front_matter,
    _about_the_file,
    _one_line,
    _labelled_name,
    _settled,
    _description_with_number,
    _name_like_a_trait,
    _data,
)
