"""Excel and OpenDocument workbooks, read a cell at a time so that limits are met early.

A parser that fills in a whole tab would take gigabytes for one cell in the far corner.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import repeat
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from highfive import limits
from highfive.errors import HighFiveError, LimitError, SheetError
from highfive.sheets.blocks import Block, Doubt
from highfive.sheets.guess import grid
from highfive.sheets.guess.formats import delimited
from highfive.sheets.guess.meaning import items
from highfive.text import check_size, quote, regex, tidy

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_USUAL_TAB = regex(r"(?:sheet|table|tabelle|feuille?|hoja|foglio|blad) ?\d*", re.IGNORECASE)
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_Merged = tuple[int, int, int, int]
"""The left, top, right and bottom of some merged cells, counted from 1."""


class Tab(NamedTuple):
    name: str
    hidden: bool
    rows: list[Block]
    uncalculated: list[int]
    """The rows that hold a formula with no result."""


def blocks(data: bytes) -> Iterator[Block]:
    """Each tab is a table of characters or, if none is, one character with a trait to a row."""
    tabs = [tab for tab in _tabs(data) if tab.rows or tab.uncalculated]
    headers = [None if tab.hidden else grid.find_header(grid.head_of(tab.rows)) for tab in tabs]
    has_tables = any(headers)
    for tab, header in zip(tabs, headers, strict=True):
        if header:
            yield from grid.read(iter(tab.rows), header)
        elif tab.hidden:
            yield _left_out(tab, "is hidden, so it is left out. Show it to have it read.")
        elif has_tables:
            yield _left_out(tab, "is left out. To have it read, give it a column headed Name.")
        else:
            if tab.rows and not _USUAL_TAB.fullmatch(tab.name):
                yield Block(number=tab.rows[0].number, text=tidy(tab.name), level=1)
            yield from tab.rows
        for number in [] if tab.hidden else tab.uncalculated:
            yield _notice(number, "A formula here has no result, so its cell is left out.")


def _left_out(tab: Tab, why: str) -> Block:
    return _notice(tab.rows[0].number if tab.rows else 1, f"The tab {quote(tab.name)} {why}")


def _notice(number: int, text: str) -> Block:
    return Block(number=number, text="", settled=True, doubts=[Doubt(text)])


def _tabs(data: bytes) -> list[Tab]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        # Python's zipfile never unpacks more than a member's stated size.
        unpacked = sum(member.file_size for member in archive.infolist())
        most = min(limits.UNPACKED_BYTES, len(data) * limits.UNPACKED_TIMES)
        if unpacked > most:
            raise LimitError(
                f"Unpacked, the workbook is over the limit of {most:,} bytes for its size. "
                "Save the characters as CSV."
            )
        members = set(archive.namelist())
        if "xl/workbook.xml" in members:
            return _excel_tabs(data, archive)
        if "mimetype" in members and b"opendocument.spreadsheet" in archive.read("mimetype"):
            return _opendocument_tabs(archive)
    except HighFiveError:
        raise
    except Exception:  # The libraries that read a workbook fail in many ways of their own.
        raise SheetError(
            "This spreadsheet or zip is damaged. Open it and save it again, or save it as CSV."
        ) from None
    raise SheetError(
        "This is a word processor's file or a zip. Save it as plain text, CSV, .xlsx or .ods."
    )


class _Tally:
    """Makes rows, and refuses a workbook as soon as it holds too much."""

    def __init__(self) -> None:
        self.cells = self.rows = self.letters = 0

    def count_cells(self, more: int) -> None:
        self.cells += more
        if self.cells > limits.CELLS or self.rows > limits.SHEET_LINES:
            raise LimitError(
                f"A workbook has at most {limits.SHEET_LINES:,} rows and {limits.CELLS:,} cells, "
                "counting the gaps between them. Save the characters as CSV."
            )

    def row(self, number: int, typed: Iterable[str]) -> Block | None:
        cells = []
        for text in typed:
            self.letters += len(text)
            check_size(self.letters, limits.SHEET_BYTES, "The workbook's text")
            cells.append(delimited.read_cell(number, text) if text else "")
        self.count_cells(len(cells) + 1)
        if not any(cells):
            return None
        self.rows += 1
        return delimited.row(number, cells)

    def spread(self, rows: list[Block], merged: Iterable[_Merged]) -> list[Block]:
        """A merged rating is that of every cell that it covers. Other text is said only once."""
        by_number = {row.number: row.cells for row in rows}
        for left, top, right, bottom in merged:
            first = "".join(by_number.get(top, [])[left - 1 : left])
            if not items.is_rating(first):
                continue
            self.count_cells(max(bottom - top + 1, 1) * right)
            for cells in filter(None, map(by_number.get, range(top, bottom + 1))):
                cells += [""] * (right - len(cells))
                cells[left - 1 : right] = [first] * (right - left + 1)
        return [delimited.row(number, cells) for number, cells in by_number.items()]


def _excel_tabs(data: bytes, archive: zipfile.ZipFile) -> list[Tab]:
    formulas = _excel_pass(data, archive, results=False)
    cells = (cell for tab in formulas for row in tab.rows for cell in row.cells)
    if not any(cell.startswith("=") for cell in cells):
        return formulas
    tabs = _excel_pass(data, archive, results=True)
    for tab, typed in zip(tabs, formulas, strict=True):
        results = {row.number: row.cells for row in tab.rows}
        for row in typed.rows:
            if any(map(_is_uncalculated, row.cells, results.get(row.number, repeat("")))):
                tab.uncalculated.append(row.number)
    return tabs


def _is_uncalculated(typed: str, shown: str) -> bool:
    return typed.startswith("=") and not shown and '""' not in typed


def _excel_pass(data: bytes, archive: zipfile.ZipFile, results: bool) -> list[Tab]:
    from openpyxl import load_workbook
    from openpyxl.utils import range_boundaries

    tally, tabs = _Tally(), []
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
    sheets: list[Any] = list(book.worksheets)
    for sheet in sheets:
        sheet.reset_dimensions()  # The stated ones are often wrong.
        rows = (
            tally.row(number, map(_as_text, values))
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1)
        )
        ranges = _MERGED.finditer(archive.read(sheet._worksheet_path))
        merged: Iterable[Any] = (range_boundaries(found[1].decode()) for found in ranges)
        kept = tally.spread(list(filter(None, rows)), merged)
        tabs.append(Tab(sheet.title, sheet.sheet_state != "visible", kept, []))
    return tabs


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return f"{value:%d %B %Y}"  # In words, a date is never taken for a rating.
    if hasattr(value, "ref"):  # This is an array formula, or a data table's.
        return getattr(value, "text", None) or "="
    return str(value)


def _opendocument_tabs(archive: zipfile.ZipFile) -> list[Tab]:
    from defusedxml.ElementTree import iterparse

    tally, tabs = _Tally(), []
    hidden_styles = set()
    rows: list[Block] = []
    merged: list[_Merged] = []
    number = 1
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == f"{_STYLE}style":
            if any(part.get(f"{_TABLE}display") == "false" for part in element):
                hidden_styles.add(element.get(f"{_STYLE}name"))
        elif element.tag == f"{_TABLE}table-row":
            repeats = int(element.get(f"{_TABLE}number-rows-repeated", 1))
            if cells := _opendocument_cells(element, number, tally, merged):
                copies = (tally.row(number + copy, cells) for copy in range(repeats))
                rows.extend(filter(None, copies))
            number += repeats
            element.clear()
        elif element.tag == f"{_TABLE}table":
            hidden = element.get(f"{_TABLE}style-name") in hidden_styles
            tabs.append(
                Tab(element.get(f"{_TABLE}name", ""), hidden, tally.spread(rows, merged), [])
            )
            rows, merged, number = [], [], 1
    return tabs


def _opendocument_cells(
    row: Element, number: int, tally: _Tally, merged: list[_Merged]
) -> list[str]:
    """A row up to its last full cell. Empty ones are often repeated to the edge of the tab."""
    cells: list[str] = []
    gap = 0
    for cell in row:
        repeats = max(int(cell.get(f"{_TABLE}number-columns-repeated", 1)), 1)
        shown = " ".join(map(_words_of, cell.iterfind(f"{_TEXT}p")))
        text = shown or cell.get(f"{_OFFICE}value", "")
        if cell.tag == f"{_TABLE}covered-table-cell":
            text = ""  # It may still hold what it did before it was merged.
        if text:
            wide, high = (
                int(cell.get(f"{_TABLE}number-{of}-spanned", 1)) for of in ("columns", "rows")
            )
            if wide * high > 1:
                left = len(cells) + gap + 1
                merged.append((left, number, left + wide - 1, number + high - 1))
            tally.count_cells(gap + repeats - 1)
            cells += [""] * gap + [text] * repeats
        gap = 0 if text else gap + repeats
    return cells


def _words_of(paragraph: Element) -> str:
    for space in paragraph.iter():
        if space.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
            space.text = " "
    return "".join(paragraph.itertext())
