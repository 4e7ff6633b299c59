"""Spreadsheets: a row or a column for each character, or a row for each trait."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from highfive import limits
from highfive.errors import SheetError
from highfive.sheets import vocabulary as words
from highfive.sheets.draft import Draft
from highfive.sheets.entries import Entry, is_keyword, is_rating, read_pair
from highfive.sheets.lines import Line, check_length, copies, read_cells, read_line, unmarked
from highfive.text import fold, tidy

Row = tuple[int, list[str]]

_DELIMITERS = "\t,;|"
_LOOK_AHEAD = 40
_EMPTY = {"", "-", "–", "—", "n/a", "na", "none", "null"}


def read_roster(text: str) -> Draft | None:
    """The characters of a table with a Name column, or None if the text is no such table."""
    for delimiter in "" if _is_ours(text) else _DELIMITERS:
        for skipped, (number, cells) in enumerate(_head(text, delimiter)):
            if _is_header(cells):
                return _read(_rows(text, delimiter), skipped)
            if (
                len(cells) > 2
                and sum(is_keyword(_key(cell)) for cell in cells) > 1
                and not any(map(is_rating, cells))
            ):
                raise SheetError(
                    f"Line {number} has headings, but none is Name. Add that column.", number
                )
    return None


def trait_rows(text: str) -> Iterator[Line] | None:
    """The lines of a CSV file with a trait and its rating on each row, or None."""
    for delimiter in "" if _is_ours(text) else ",;":
        head = [cells for _, cells in _head(text, delimiter)]
        pairs = sum(len(cells) > 1 and is_rating(cells[1]) for cells in head)
        if pairs and pairs * 2 >= len(head) - 1 and not any(map(_has_rating, head)):
            return _as_lines(_rows(text, delimiter))
    return None


def _is_ours(text: str) -> bool:
    """Whether we wrote this as text. If so, a note that holds "Name, Attack" is no table."""
    return re.search(r"^Format: \d+$", text[:20_000], re.MULTILINE) is not None


def _has_rating(cells: list[str]) -> bool:
    return read_line(0, cells[0]).is_data and len(cells) > 1 and is_rating(cells[1])


def _as_lines(rows: Iterator[Row]) -> Iterator[Line]:
    last = 0
    for number, cells in rows:
        if number > last + 1:
            yield read_line(number - 1, "")
        line, last = Line(number=number, text=_shown(cells)), number
        read_cells(line, cells)
        yield line


def _head(text: str, delimiter: str) -> Iterator[Row]:
    if delimiter in text:
        try:
            yield from islice(_rows(text, delimiter), _LOOK_AHEAD)
        except SheetError:
            return


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that hold something, with their line numbers."""
    quote = None if delimiter == "|" else '"'
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, quotechar=quote, skipinitialspace=True
    )
    number = 1
    try:
        for raw in reader:
            if raw and raw[-1].endswith("\n") and delimiter in raw[-1]:
                raise csv.Error("a quotation mark is never closed")
            cells = [cell and _cell(number, cell, delimiter) for cell in raw]
            if any(cell.strip("-:= ") for cell in cells) and not cells[0].startswith("sep="):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise SheetError(f"Line {number}: {error}. Mend the quotes in that row.", number) from None


def _cell(number: int, raw: str, delimiter: str) -> str:
    check_length(number, raw)
    cell = unmarked(tidy(raw)) if delimiter == "|" else tidy(raw)
    # The two ways to stop a spreadsheet reading text as a formula: '-2 and ="-2".
    found = re.fullmatch(r"'('*[-+=@].*)|=\"(.*)\"", cell)
    return cell if not found else found[1] or found[2]


def _shown(cells: list[str]) -> str:
    return ", ".join(filter(None, cells))


def _key(heading: str) -> str:
    return fold(heading.strip("#:* ")) or heading


def _is_header(cells: list[str]) -> bool:
    keys = [_key(cell) for cell in cells if cell]
    others = [key for key in keys if key not in words.NAME]
    if not others or len(others) == len(keys) or any(map(is_rating, others)):
        return False
    if len(others) == 1:
        return others[0] not in words.RATING_COLUMN
    # `Name | Rating | Description` lists one character's traits.
    return words.RATING_COLUMN.isdisjoint(keys) or not words.TRAIT_COLUMN.isdisjoint(keys)


def _read(rows: Iterator[Row], skipped: int) -> Draft | None:
    """Only the first rows are looked at to tell the layout, so that limits are met early."""
    draft = Draft()
    above, table = list(islice(rows, skipped)), list(islice(rows, limits.TRAITS))
    header = table[0][1]
    if len(table) == 1:
        raise SheetError(
            f"Line {table[0][0]} has headings, but no row under them. Add a character."
        )
    if not any(len(cells) > 1 for _, cells in table[1:]):
        return None  # a sentence that happens to hold "hero" between commas
    for number, cells in above:
        _aside(draft, number, cells)
    name_at = next(at for at, cell in enumerate(header) if _key(cell) in words.NAME)
    down = [_key(cells[name_at]) for _, cells in table[1:] if len(cells) > name_at]
    across = [_key(cell) for cell in header[name_at + 1 :] if cell]
    if any(is_keyword(key) and key not in words.NAME for key in down) and not any(
        map(is_keyword, across)
    ):
        if len(across) == 1:
            return None
        _read_columns(draft, [*table, *rows], name_at)
    else:
        _read_rows(draft, header, chain(table[1:], rows), name_at)
    return draft


def _aside(draft: Draft, number: int, cells: list[str]) -> None:
    """A title, a Rules line or a remark outside the table."""
    line = Line(number=number, text=_shown(cells))
    read_cells(line, [cell.lstrip("# ") for cell in cells])
    entries = [entry for entry in line.entries if entry.kind in ("rules", "title", "format")]
    first = not draft.title and not draft.blocks
    character, draft.current = draft.current, None
    for entry in entries or [Entry("title" if first else "unread", line.text)]:
        draft.add(entry, number, line.text)
    draft.current = character


def _read_columns(draft: Draft, table: list[Row], name_at: int) -> None:
    number, header = table[0]
    for at in range(name_at + 1, len(header)):
        if header[at]:
            name, count = copies(header[at])
            draft.begin(name, number, count)
            for line, cells in table[1:]:
                _add_cell(draft, line, _at(cells, name_at), _at(cells, at))


def _read_rows(draft: Draft, header: list[str], rows: Iterator[Row], name_at: int) -> None:
    keys = [_key(cell) for cell in header]
    trait_at, rating_at, count_at = (
        next((at for at, key in enumerate(keys) if key in column), None)
        for column in (words.TRAIT_COLUMN, words.RATING_COLUMN, words.COUNT)
    )
    for number, cells in rows:
        if cells == header:
            continue
        if _is_remark(cells):
            _aside(draft, number, cells)
            continue
        if any(cells[len(header) :]):
            raise SheetError(
                f"Line {number} has more cells than there are headings. Put text that holds a "
                "comma in quotes, or add the heading.",
                number,
            )
        name, count = copies(_at(cells, name_at))
        taken = {name_at}
        if count_at is not None and re.fullmatch(r"\d{1,9}", _at(cells, count_at)):
            count = int(cells[count_at])
            taken.add(count_at)
        if trait_at is None or rating_at is None:
            draft.begin(name, number, count)
        else:
            if name or not draft.blocks:
                draft.resume(name, number, count)
            _add_cell(draft, number, _at(cells, trait_at), _at(cells, rating_at))
            taken |= {trait_at, rating_at}
        for at, (heading, cell) in enumerate(zip(header, cells, strict=False)):
            if at not in taken:
                _add_cell(draft, number, heading, cell)


def _is_remark(cells: list[str]) -> bool:
    """Whether a row is a comment, a footer or a Rules line, rather than a bare name."""
    first = cells[0]
    if first.startswith("#") and len(cells) == 1:
        return True
    if fold(first).rstrip(":") in ("total", "totals", "sum", "average", "grand total"):
        return True
    remark = ":" in first or first.endswith(".") or first.startswith("*") or len(first.split()) > 5
    return remark and not any(cells[1:])


def _at(cells: list[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def _add_cell(draft: Draft, number: int, heading: str, cell: str) -> None:
    if cell.lower() in _EMPTY:
        return
    entries = read_pair(heading.rstrip(":"), cell) if heading else [Entry("note", cell)]
    for entry in entries:
        draft.add(entry, number, f"{heading}: {cell}")
