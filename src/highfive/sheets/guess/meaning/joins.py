"""Lines that need their neighbours to be read. Each step passes a file's blocks on."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice

from highfive import limits
from highfive.rules.character import ROLE_OF
from highfive.sheets.blocks import Block, Doubt, Item
from highfive.sheets.exact import text as written
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.meaning import items, lines, lists, names, ranks, rows, sections, wrapped
from highfive.text import fold

_LOOK_AHEAD = 12


def read_all(blocks: Iterable[Block], ours: bool, places: dict[int, int]) -> Iterable[Block]:
    """The blocks that say something, each with what it says. `ours` if we wrote the file.

    For an excerpt, `places` gives each line's place in it, by the line's number.
    """
    blocks = _placed(blocks, places)
    blocks = written.read_blocks(blocks) if ours else wrapped.rejoined(blocks)
    blocks = _paragraphs(_read_each(blocks))
    for step in (_quotations, _lists, _tables, _ratings_under_labels, _traits_under_ratings):
        blocks = step(blocks)
    return blocks


def _placed(blocks: Iterable[Block], places: dict[int, int]) -> Iterator[Block]:
    for block in blocks:
        block.place = places.get(block.number, block.number)
        yield block


def _read_each(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        lines.read(block)
        yield block


def _paragraphs(blocks: Iterable[Block]) -> Iterator[Block]:
    """Mark where paragraphs open. A divider opens one, and makes a heading of a lone line."""
    above: Block | None = None
    next_place, is_first = 0, True
    for block in blocks:
        touches = block.place == next_place
        next_place = block.place + 1
        if block.divider:
            if above and touches and above.opens and above.is_prose and not above.level:
                above.level = 1 if block.text[0] == "=" else 2
            next_place = 0
        elif not rows.is_ruled(block.cells):
            block.opens, block.is_first = not touches, is_first
            is_setting = any(item.kind in ("rules", "title", "format") for item in block.items)
            next_place = 0 if is_setting else next_place
            is_first = is_first and is_setting and not block.fixed
            if above:
                yield above
            above = block
    if above:
        yield above


def _quotations(blocks: Iterable[Block]) -> Iterator[Block]:
    """A quotation describes what is above it, unless a whole sheet is being quoted."""
    for quoted, group in groupby(blocks, key=lambda block: block.quoted):
        if not quoted:
            yield from group
            continue
        first = list(islice(group, _LOOK_AHEAD))
        is_sheet = first[0].opens and any(map(_is_surely_data, first))
        for block in chain(first, group):
            if not (is_sheet or block.level or _is_surely_data(block) or block.is_explicit):
                block.items, block.character = [Item("description", block.text)], None
            yield block


def _is_surely_data(block: Block) -> bool:
    return any(item.is_sure for item in block.items)


def _lists(blocks: Iterable[Block]) -> Iterator[Block]:
    """Under a heading such as Gear or Weaknesses, a number is no rating of a strength."""
    kind: str | None = None
    first: Block | None = None
    for block in blocks:
        if section := sections.opened_by(block):
            kind, first = section, None
        elif kind in ("gear", "weaknesses") and _is_in_list(block, first):
            first = first or block
            if not block.is_explicit:
                (_as_gear if kind == "gear" else _as_weakness)(block, first)
        else:
            kind = None
        yield block


def _is_in_list(block: Block, first: Block | None) -> bool:
    starts_over = any(item.kind == "name" or fold(item.key) in ROLE_OF for item in block.said)
    if block.level or block.settled:
        return False
    if first is None:
        return bool(block.cells) or not starts_over
    if starts_over or block.indent < first.indent:
        return False
    return block.listed if first.listed else not block.opens


def _as_gear(block: Block, first: Block) -> None:
    if any(re.search("[★*]", item.value) for item in block.said if item.kind == "trait"):
        if first.listed:
            block.doubts = [
                Doubt("is taken as a trait, as it has stars.", block.text, "gear trait")
            ]
        return
    if block.items and all(item.kind == "number" for item in block.items):
        return
    stats = [item for item in block.said if item.kind == "number"]
    block.doubts = []
    if stats and block.character and block.character.form == "space":  # Leather armor +1
        stats, block.doubts = (
            [],
            [Doubt("is kept as gear, and changes no stat.", block.text, "stat gear")],
        )
    if names.has_figures(block.text) or block.listed or block.cells:
        block.items, block.character = [*stats, Item("note", block.text, "gear")], None


def _as_weakness(block: Block, first: Block) -> None:
    """After a plain line with no rating, a rated one may as well be the next trait."""
    if all(item.kind != "trait" or items.is_weakness(item.value) for item in block.items):
        return
    if first.listed or block is first:
        block.items = [items.as_weakness(it) if it.kind == "trait" else it for it in block.items]
    else:
        block.doubts = [Doubt("is taken as a trait, not a weakness.", block.text, "weakness trait")]


def _tables(blocks: Iterable[Block]) -> Iterator[Block]:
    """A table's headings give its unit, and say nothing else."""
    unit, opens = "", False
    for block in blocks:
        if not block.settled and rows.is_header(block.cells):
            keys = map(fold, block.cells)
            unit, opens = next((key for key in keys if key in words.RATING_COLUMN), ""), block.opens
            continue
        if not block.cells:
            unit = ""
        if unit:
            block.items = [items.in_unit(item, unit) for item in block.items]
        block.opens |= opens
        opens = False
        yield block


def _ratings_under_labels(blocks: Iterable[Block]) -> Iterator[Block]:
    """A line of nothing but ratings belongs to the labels above it."""
    above: Block | None = None
    for block in blocks:
        if above and (pairs := _labels_and_ratings(above, block)):
            block.items = [item for pair in pairs for item in lists.read_pair(*pair)]
            block.character, block.opens = None, above.opens
            above = None
        if above:
            yield above
        above = block
    if above:
        yield above


def _labels_and_ratings(above: Block, block: Block) -> list[tuple[str, str]]:
    if above.settled or block.settled or not (above.is_prose or above.cells):
        return []
    labels = rows.filled(above.cells or [above.text.rstrip(":")])
    values = rows.filled(block.cells or [block.text])
    if not labels or len(labels) != len(values) or fold(block.text) in words.SECTIONS:
        return []
    if not all(map(items.is_rating, values)) or any(map(items.is_rating, labels)):
        return []
    if block.level or (above.level and not items.is_keyword(fold(labels[0]))):
        return []
    return list(zip(labels, values, strict=True))


def _traits_under_ratings(blocks: Iterable[Block]) -> Iterator[Block]:
    """A line such as `Good (3):` rates the names listed under it."""
    heading: Block | None = None
    rating = ""
    for block in blocks:
        is_name = block.is_prose and not block.level and not sections.opened_by(block)
        follows = heading is not None or block.listed or not block.opens
        listed = ranks.read(f"{rating}: {block.text}") if rating and is_name and follows else []
        if listed:
            block.items, block.opens, heading = listed, False, None
            yield block
            continue
        if heading:
            yield heading
        rating = _rank_of(block)
        heading = block if rating else None
        if not heading:
            yield block
    if heading:
        yield heading


def _rank_of(block: Block) -> str:
    if block.settled or block.cells or len(block.items) > 1 or len(block.text) > limits.NAME:
        return ""
    # Without a sign that a list follows, `Expert 3` is a trait and `Level 3` a fact.
    if block.text.endswith(":") or block.level or (block.is_prose and items.is_rating(block.text)):
        return ranks.heading(block.text) or ""
    return ""
