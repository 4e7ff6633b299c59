"""Telling an editor's line breaks from the writer's."""

import re
from collections.abc import Sequence

from highfive.text import regex

# A list item, a heading, a quotation or a table's row.
_NEW_BLOCK = regex(r"\s*(?:[-+*#>]+ |\d+[.)] |\|)")
_WRAPPED_AT = 60


def unwrapped(lines: Sequence[str]) -> str:
    """Lines that an editor wrapped become one again. Short ones, as of a verse, stay apart."""
    pieces = []
    for before, text in zip(["", *lines], lines, strict=False):
        is_wrapped = len(before) >= _WRAPPED_AT or text[:1].islower()
        if before and text and is_wrapped and not _NEW_BLOCK.match(text) and before[-1] != "\\":
            pieces.append(f" {text.lstrip()}")
        else:
            pieces.append(f"\n{text}")
    return re.sub(r"\n{3,}", "\n\n", "".join(pieces).replace("\\\n", "\n")).strip()
