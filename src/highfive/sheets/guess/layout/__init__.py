"""The third stage: which lines are names, and whose the other lines are.

Each line is taken in turn. Prose is held back until data follows, because only then is it
clear whether some of it was a name. `naming` picks that name, and `prose` places the rest.
"""

from highfive.sheets.blocks import Block, Doubt, Item
from highfive.sheets.guess import first_answer
from highfive.sheets.guess.layout import data, naming, one_liners, prose
from highfive.sheets.guess.layout.page import Page
from highfive.sheets.guess.meaning import lists, names
from highfive.sheets.guess.outline import SheetLayout


def arrange(blocks: list[Block], foes: bool = False) -> SheetLayout:
    """Sort a file's lines by character."""
    page = Page(blocks, foes)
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
        page.begin(page.counted(block.text), block)
    prose.release(page)


def _is_bare_name(block: Block, *below: Block) -> bool:
    """Whether a sheet with no data is still someone's: a name, alone or over a labelled line."""
    is_name = block.is_prose and names.could_be_name(block.text)
    return is_name and (
        all(each.items for each in below) or any(each.is_explicit for each in below)
    )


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
        name = page.counted(label.value)
        if not (name.copies or names.has_figures(name.name)):
            name = names.Counted(name.name)  # Its column says that this is a name.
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
            read_count = names.marked_count if choice.doubt else page.counted
            page.begin(read_count(page.block.text), page.block)
            page.doubt(page.block, choice.doubt)
    return choice is not None


def _under_a_label(page: Page) -> bool:
    """Lines that are set in under the likes of `Pet: Badger` are not the character's own."""
    block, label = page.block, page.label or (page.held[-1] if page.held else None)
    page.label = None
    if not (label and block.is_data and _is_set_in(block, label)) or block.is_explicit:
        return False
    if page.held:
        if not _is_unknown_label(page, label):
            return False
        page.held.pop()
        prose.release(page)
        page.add(label, label.items or [Item("note", label.text)])
        if not label.items:
            text = "is kept as a note, and so are the lines under it."
            page.doubt(label, Doubt(text, label.text, "note name"))
    page.add(block, [Item("note", block.text)])
    page.label = label
    return True


def _is_set_in(block: Block, label: Block) -> bool:
    return not block.opens and (block.indent > label.indent or block.listed > label.listed)


def _is_unknown_label(page: Page, label: Block) -> bool:
    """Whether a line has a label and a value, and stands level with the character's own traits."""
    placed = reversed(page.current.placed) if page.current else ()
    own = next((block for item, block in placed if item.is_data), None)
    if not own or own.indent > label.indent or own.listed > label.listed or label.level:
        return False
    if label.items and not label.text.startswith("Note: "):
        return False
    pair = lists.label_and_value(label.items[0].value if label.items else label.text)
    return pair is not None and not (label.opens and page.repeats(page.data_from(page.at)))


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
    _under_a_label,
    _description_with_number,
    _name_like_a_trait,
    _data,
)
