"""One row of a table that is about a single character: `Cooking | 2 | mostly soup`."""

from highfive.sheets.blocks import Item
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.meaning import items, lists, ranks
from highfive.sheets.markup import without_emoji
from highfive.text import fold


def filled(cells: list[str]) -> list[str]:
    return [bare for cell in cells if cell and (bare := without_emoji(cell))]


def read(cells: list[str]) -> list[Item]:
    cells = filled(cells)
    if len(cells) > 2 and cells[0].isdecimal() and items.is_rating(cells[2]):
        del cells[0]  # That was the row's number.
    if len(cells) < 2:
        return []
    if items.is_rating(cells[0]) and not items.is_rating(cells[1]):
        if len(cells) == 2 and (ranked := ranks.read(f"{cells[0]}: {cells[1]}")):
            return ranked
        cells[:2] = cells[1], cells[0]
    labels, values = [cell.rstrip(": .") for cell in cells[::2]], cells[1::2]
    if len(labels) == len(values) and all(map(_is_pair, labels, values)):
        return [
            item for pair in zip(labels, values, strict=True) for item in lists.read_pair(*pair)
        ]
    if not _is_pair(labels[0], values[0]) or (fold(labels[0]) in words.SOMEONE and cells[2:]):
        return []
    found = lists.read_pair(labels[0], values[0])
    if cells[2:]:
        found.append(Item("description", " ".join(cells[2:])))
    return found


def _is_pair(label: str, value: str) -> bool:
    key = fold(label)
    if key in words.SOMEONE:
        return not any(item.is_known for item in lists.read(value))
    is_label = items.is_keyword(key) or key in words.FACTS or key in words.DETAILS
    return is_label or items.is_rating(value)


def is_ruled(cells: list[str]) -> bool:
    """Whether a row is like the `|---|:-:|` under a Markdown table's headings."""
    return bool(cells) and not any(cell.strip("-:+= ") for cell in cells)


def is_header(cells: list[str]) -> bool:
    """Whether a row only names its columns: `Trait | Rating`."""
    cells = filled(cells)
    keys = [fold(cell) for cell in cells[:3]]
    if len(keys) < 2 or (
        keys[0] not in words.TRAIT_COLUMN and words.RATING_COLUMN.isdisjoint(keys)
    ):
        return False
    return not any(
        items.is_rating(cell) or any(item.is_sure for item in lists.read(cell)) for cell in cells
    )
