"""The ways to say whose side someone is on: a mark beside the name, or a label above it."""

import re
from collections.abc import Sequence

from highfive.adventures import stats, vocabulary
from highfive.adventures.lines import Line
from highfive.adventures.vocabulary import MARKS, Mark
from highfive.sheets.markup import key, shape
from highfive.text import tidy

_WORD = "|".join(sorted((word.replace(" ", "'?[ -]") for word in MARKS), key=len, reverse=True))
_MARK = rf"(?:(?:{'|'.join(vocabulary.SIDE_LABELS)}): ?)?(?P<mark>{_WORD})"
_PLACES = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf" ?[(\[]{_MARK}[)\]]",
        rf"(?<=[(\[]){_MARK}[,;] ?",
        rf"(?:[,;] |(?<=[\d★*])\. | [—–-] ){_MARK}(?= ?(?:[,;:)\]]|[—–-] |\.?$))",
        rf"(?<=: ){_MARK}[,;.] ",
        rf" #{_MARK}\b",
        rf"^{_MARK}(?::| [—–-]) ",
        rf"^(?=side|role|team){_MARK}$",
    )
)


def without_mark(text: str) -> tuple[str, Mark | None]:
    """`Osk (ally): Attack ★` as `Osk: Attack ★`, and its mark."""
    typed = shape(text).replace("’", "'")
    for place in _PLACES:
        found = place.search(typed)
        if not found:
            continue
        rest, mark = (
            tidy(text[: found.start()] + text[found.end() :]),
            MARKS.get(key(found["mark"])),
        )
        is_the_name = found.start() == 0 and stats.is_data(rest)  # Villain: Attack ★★
        return (text if is_the_name else rest), mark
    return text, None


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
    return is_prose and not stats.could_be_name(line.words)


def _is_bold_name(line: Line) -> bool:
    return line.raw.lstrip("> ").startswith(("**", "__")) and not line.raw.rstrip("*_").endswith(
        ":"
    )
