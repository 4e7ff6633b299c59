"""The third stage: which lines are names, and whose the other lines are.

`starts` takes each line in turn. It holds prose back until data follows, because only then is it
clear whether some of it was a name. `naming` picks that name, and `prose` places the rest.
"""

from highfive.sheets.blocks import Block
from highfive.sheets.guess.layout import prose, starts
from highfive.sheets.guess.layout.page import Page
from highfive.sheets.guess.outline import SheetLayout
from highfive.sheets.guess.rule import first_answer


def arrange(blocks: list[Block]) -> SheetLayout:
    """Sort a file's lines by character."""
    page = Page(blocks)
    for at, block in enumerate(blocks):
        page.at = at
        first_answer(starts.RULES, page)
        for doubt in block.doubts:
            page.doubt(block, doubt)
    starts.finish(page)
    prose.doubt_title(page)
    return page.outline
