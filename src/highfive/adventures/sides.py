"""The labels that head a cast in an adventure, such as `### Allies`, and the names under them."""

from collections.abc import Sequence

from highfive.adventures import vocabulary
from highfive.adventures.lines import Line
from highfive.sheets.guess import stats
from highfive.sheets.guess.marks import MARKS
from highfive.sheets.markup import key
from highfive.text import fold


def is_label(line: Line) -> bool:
    """Whether a line only says that a cast follows: `### Allies` or `Foes:`."""
    if line.kind not in ("heading", "text") or len(line.text) > 40:
        return False
    return key(line.text) in MARKS or key(line.text) in vocabulary.CAST


def labels_over(lines: Sequence[Line]) -> dict[int, Line]:
    """The label that each line comes under, by line number.

    A subheading holds until the next of its level. Any other label holds until the next prose.
    """
    over = {}
    label: Line | None = None
    for line in lines:
        if line.taken or line.kind == "blank":
            continue
        if is_label(line):
            label = line
        elif label and _ends(label, line):
            label = None
        elif label:
            over[line.number] = label
    return over


def _ends(label: Line, line: Line) -> bool:
    if label.kind == "heading":
        return line.kind == "heading" and line.level <= label.level and not _is_bold_name(line)
    if label.listed:
        return line.indent <= label.indent
    if line.kind == "heading":
        return not _is_bold_name(line)
    is_prose = line.kind == "text" and not line.listed and not stats.has_stats(line.words)
    return is_prose and not could_be_name(line.words)


def _is_bold_name(line: Line) -> bool:
    is_bold = line.raw.lstrip("> ").startswith(("**", "__"))
    return is_bold and not line.raw.rstrip("*_").endswith(":")


def could_be_name(text: str) -> bool:
    name = text.removesuffix(":")
    if not name or len(name) > 200 or name[-1] in ".!?" or stats.has_stats(name):
        return False
    return not stats.is_sentence(name) and fold(name) not in vocabulary.NOT_NAMES
