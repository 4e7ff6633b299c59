"""Tables as CSV that a spreadsheet opens as data, never as formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence


def to_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV text. Save it as utf-8-sig, which is what makes Excel show ★ and accents."""
    return "".join(map(csv_row, (headings, *rows)))


def csv_row(cells: Sequence[object]) -> str:
    out = io.StringIO()
    safe = (_as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    csv.writer(out, lineterminator="\n").writerow(safe)
    return out.getvalue()


def _as_text(cell: str) -> str:
    formula = re.match(r"'*[-+=@\t\r]", cell) and not re.fullmatch(r"-?\d+(\.\d+)?", cell)
    return f"'{cell}" if formula else cell
