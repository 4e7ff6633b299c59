"""CSV and its kin, however a spreadsheet saved them."""

import csv
from collections.abc import Iterator, Sequence

from highfive.errors import SheetError
from highfive.sheets.blocks import Block, SourceLine
from highfive.sheets.guess import grid
from highfive.sheets.guess.formats.plain import check_length
from highfive.sheets.guess.meaning import items, lists
from highfive.spreadsheet import unguarded
from highfive.text import tidy


def blocks(lines: Sequence[SourceLine]) -> Iterator[Block] | None:
    """The rows of a table, or None if the lines are not one."""
    heads = {each: grid.head_of(_rows_until_fault(lines, each)) for each in "\t,;，"}
    for delimiter, head in heads.items():
        if header := grid.find_header(head):
            return grid.read(_rows(lines, delimiter), header)
        if delimiter != "\t":
            grid.check_names(head)
    for delimiter in ",;":
        if _has_a_trait_to_a_row(heads[delimiter]):
            return _rows(lines, delimiter)
    return None


def _rows_until_fault(lines: Sequence[SourceLine], delimiter: str) -> Iterator[Block]:
    """The rows, as far as the text can be split this way."""
    if not any(delimiter in raw for _, raw in lines[: grid.HEADER_WITHIN]):
        return
    last = None
    try:
        for last in _rows(lines, delimiter):
            yield last
    except SheetError:
        if last and last.number == lines[0][0] and grid.has_name_heading(last):
            raise


def _has_a_trait_to_a_row(head: list[Block]) -> bool:
    head = head[: grid.HEADER_WITHIN]
    pairs = [row for row in head if len(row.cells) > 1 and items.is_rating(row.cells[1])]
    if not pairs or len(pairs) * 2 < len(head) - 1:
        return False
    return not any(item.is_data for row in pairs for item in lists.read(row.cells[0]))


def _rows(lines: Sequence[SourceLine], delimiter: str) -> Iterator[Block]:
    """The rows that hold something."""
    texts = (f"{raw}\n" for _, raw in lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
    at = 0
    try:
        for typed in reader:
            if typed and typed[-1].endswith("\n") and delimiter in typed[-1]:
                raise _misquoted(lines[at][0], "a quotation mark is never closed")
            number, raw = lines[at]
            cells = [read_cell(number, cell) if cell else "" for cell in typed]
            if any(cell.strip("-:= ") for cell in cells) and not cells[0].startswith("sep="):
                yield row(number, cells, raw if reader.line_num == at + 1 else "")
            at = reader.line_num
    except csv.Error:
        cause = "a cell is far too long, or a quotation mark is never closed"
        raise _misquoted(lines[at][0], cause) from None


def _misquoted(number: int, cause: str) -> SheetError:
    return SheetError(f"Line {number}: {cause}. Mend the quotes in that row.", number)


def row(number: int, cells: list[str], raw: str = "") -> Block:
    return Block(number=number, text=", ".join(filter(None, cells)), raw=raw, cells=cells)


def read_cell(number: int, typed: str) -> str:
    check_length(number, typed)
    cell = tidy(typed)
    # The two ways to stop a spreadsheet reading text as a formula: '-2 and ="-2".
    if len(cell) > 2 and cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return unguarded(cell) if "'" in cell else cell
