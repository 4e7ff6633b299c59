"""Lines that a PDF or a narrow window broke in the middle of a trait."""

import re
from collections.abc import Iterable, Iterator

from highfive import limits
from highfive.sheets.blocks import Block, Doubt, Item
from highfive.sheets.guess.meaning import items, lists, ranks, sections
from highfive.sheets.markup import shape
from highfive.text import fold, quote


def rejoined(blocks: Iterable[Block]) -> Iterator[Block]:
    """Move the first words of each broken trait down to the line that ends it."""
    before: Block | None = None
    above: Block | None = None
    for block in blocks:
        if above and _could_go_on(above, block):
            _mend(before, above, block)
        if above:
            yield above
        before, above = above, block
    if above:
        yield above


def _could_go_on(above: Block, block: Block) -> bool:
    if block.place != above.place + 1 or block.listed or not (above.text and block.text):
        return False
    return not any(
        each.settled or each.divider or each.level or each.cells or each.quoted or each.items
        for each in (above, block)
    )


def _mend(before: Block | None, above: Block, block: Block) -> None:
    if shape(above.text).endswith(","):
        block.continues = True
        return
    if not (above.text[-1].isalpha() or above.text[-1] == "-"):
        return
    start = _end_of_list(above.text) or _start_of_sentence(before, above, block)
    pieces = lists.pieces(block.text)
    if not start or len(start) > limits.NAME or not pieces or ranks.read(above.text):
        return
    joined = _joined(start, pieces[0])
    said = _data(joined)
    if not said or (":" in pieces[0] and not items.is_rating(pieces[0].partition(":")[2].strip())):
        return
    if not said[0].is_known and not items.is_rating(pieces[0]):
        if any(item.is_known for item in _data(pieces[0])) or not start[0].isupper():
            return
        advice = "If they are separate, give the first a rating, or put a blank line between."
        above.doubts = [Doubt(f"This line and the next are joined at {quote(joined)}. {advice}")]
    block.text, block.continues = _joined(start, block.text), True
    above.text = above.text.removesuffix(start).rstrip(",; ，、")
    above.settled = not above.text


def _joined(start: str, rest: str) -> str:
    if re.search(r"[a-z]-$", start) and rest[0].islower():
        return start[:-1] + rest
    return f"{start} {rest}"


def _end_of_list(text: str) -> str:
    """The last words of a list of traits, or a label left without its value: `Orc: Attack`."""
    *first, last = lists.pieces(text) or [""]
    pair = lists.label_and_value(text)
    if pair and (items.text_kind(pair[0]) or sections.kind(pair[0]) in ("gear", "story")):
        return ""
    if not first:
        name, colon, label = text.rpartition(": ")
        is_broken = colon and items.is_keyword(fold(label)) and not items.is_keyword(fold(name))
        return label if is_broken else ""
    return last if not lists.read(last) and _data(first[-1]) else ""


def _start_of_sentence(before: Block | None, above: Block, block: Block) -> str:
    """A whole line, if it is among traits and the next starts in lower case where they do not."""
    if not (before and block.text[0].islower() and len(above.text.split()) > 3):
        return ""
    is_among_traits = before.text[:1].isupper() and bool(_data(before.text))
    return above.text if is_among_traits and not lists.read(above.text) else ""


def _data(text: str) -> list[Item]:
    return [item for item in lists.read(text) if item.is_data]
