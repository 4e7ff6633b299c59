"""Writing a sheet as text, JSON or CSV."""

import os
from pathlib import Path
from typing import Literal

from highfive import limits
from highfive.errors import SheetError
from highfive.rules.edition import is_shipped
from highfive.sheets.exact.stored import write_json
from highfive.sheets.sheet import Sheet
from highfive.sheets.write.rows import write_csv
from highfive.sheets.write.text import write_text
from highfive.text import check_size, listed, quote

Format = Literal["text", "json", "csv"]
FORMATS: tuple[Format, ...] = ("text", "json", "csv")


def write_sheet(
    sheet: Sheet, format: Format = "text", *, rules_file: str | os.PathLike[str] | None = None
) -> str:
    """A sheet as text or JSON, which lose nothing, or as CSV with a row for each character.

    JSON carries house rules. Text and CSV name their file: `rules_file`, as seen from where the
    sheet will be saved, or else the file that the sheet was read with.
    """
    if format == "json":
        written = write_json(sheet)
    elif format == "text":
        written = write_text(sheet, _rules_line(sheet, rules_file))
    elif format == "csv":
        written = write_csv(sheet, _rules_line(sheet, rules_file))
    else:
        raise SheetError(f"There is no format {quote(str(format))}. Pick {listed(FORMATS, 'or')}.")
    check_size(len(written.encode()), limits.SHEET_BYTES, f"As {format}, the sheet")
    return written


def _rules_line(sheet: Sheet, rules_file: str | os.PathLike[str] | None) -> str:
    """What a sheet must say to be read under the same rules again."""
    if is_shipped(sheet.rules):
        return sheet.rules.name
    if rules_file is not None:
        return Path(rules_file).as_posix()
    if sheet.rules_file is not None:
        return sheet.rules_file.resolve().as_posix()
    raise SheetError(
        f"A text or CSV sheet names the file of its house rules, {sheet.rules.name}. "
        "Give that file, or write JSON, which carries them."
    )
