"""An adventure's Markdown as lines, each of a known kind.

`sheets.markdown` finds the headings, fences and tables. What people type loosely is added here:
bullets, bold lines as headings, comments, and tables pasted from a spreadsheet.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from highfive.sheets import markdown
from highfive.sheets.blocks import BOLD
from highfive.sheets.markdown import LineKind, MarkdownLine
from highfive.sheets.markup import plain, split_lines, without_links
from highfive.sheets.sheet import Notice
from highfive.text import regex, tidy

_CRAMPED_HEADING = regex(r"^(#{2,6}+(?=[^\s#])|#(?=[A-Z]))")
_BOLD_LINE = regex(r"(\*\*|__)([^*_★]{1,200}+)(?<!\.)\1:?")
_BULLET = regex(r"(?:[-+*–—]\s++|[•◦‣⁃∙▪●○■·▸►➤\uf0b7]\s*+|-(?=[A-Z]))(?:\[[ xX]\]\s++)?")
_NUMBER = regex(r"\d{1,3}[.)]\s++")
_COMMENT_MARK = regex(r"<!--|-->|%%")
_CLOSER = {"<!--": "-->", "%%": "%%"}


class Line(MarkdownLine):
    """A line of an adventure. Whatever no reader takes stays in the GM's notes."""

    comment: str = ""
    """What a comment on this line says. It stays in the notes even if the line is taken."""
    taken: bool = False

    @property
    def indent(self) -> int:
        spaced = self.raw.expandtabs(4)
        return len(spaced) - len(spaced.lstrip())

    @property
    def words(self) -> str:
        """Its text without emphasis, links or a number that it is listed by."""
        return plain(self.text[found.end() :] if (found := _NUMBER.match(self.text)) else self.text)


def source_lines(text: str) -> list[str]:
    """The lines of a text, with their spacing kept and nothing that could steer a terminal."""
    return [_cleaned(raw) for raw in split_lines(text)]


def _cleaned(raw: str) -> str:
    if raw.isascii() and raw.isprintable():
        return raw.rstrip()
    spaced = re.sub(r"[^\S\t]", " ", raw)
    return re.sub(r"\S+", lambda word: tidy(word[0]), spaced).rstrip()


def read_lines(source: Sequence[str], first: int, notices: list[Notice]) -> list[Line]:
    """`source` as lines, numbered from `first`."""
    lines: list[Line] = []
    shown = [
        (number, _CRAMPED_HEADING.sub(r"\1 ", raw)) for number, raw in enumerate(source, first)
    ]
    for found in markdown.read(shown, nested=False):
        at = found.number - first
        line = Line(found.number, source[at], found.kind, found.text, found.level)
        if line.kind == "fence":
            _fill_fence(line, source[at : at + found.span], len(found.body), notices)
        elif line.kind == "underline":
            if _make_underlined_heading(lines[-1], line, is_alone=found.span == 2):
                continue
            line.kind, line.level = "divider", 0
        elif line.kind == "blank" or (line.kind == "row" and not _could_be_row(line.raw)):
            line.kind = "text"
        lines.append(line)
    _read_marks(lines, notices)
    _find_pasted_rows(lines)
    return lines


def _could_be_row(raw: str) -> bool:
    return "|" in raw and not raw.lstrip().startswith(">")


def _fill_fence(fence: Line, typed: Sequence[str], inside: int, notices: list[Notice]) -> None:
    fence.body = [raw.removeprefix(" " * fence.indent) for raw in typed[1 : 1 + inside]]
    fence.raw = "\n".join(typed)
    if inside == len(typed) - 1:
        text = "This fence is never closed, so it takes in the rest of the file. Close it with ```."
        notices.append(Notice(fence.number, text))


def _make_underlined_heading(above: Line, underline: Line, is_alone: bool) -> bool:
    """Dashes under a sentence or a list are a divider, whatever Markdown says."""
    text, level = above.raw.strip(), underline.level
    is_marked = bool(_BULLET.match(text)) or text.startswith(">") or "★" in text
    is_sentence = text.endswith(".") or len(text.split()) > 12
    ends_a_paragraph = not is_alone and underline.raw.strip() == "---"
    if is_marked or (level == 2 and (is_sentence or ends_a_paragraph)):
        return False
    above.kind, above.level, above.text = "heading", level, text
    above.raw += "\n" + underline.raw
    return True


def _read_marks(lines: list[Line], notices: list[Notice]) -> None:
    """Take the comments out of each line, and then see what marks it."""
    closer, opened_at = "", 0
    for line in lines:
        if not line.raw:
            line.kind = "blank"
        elif line.kind == "fence" or line.kind == "divider":
            if closer:
                line.kind = "comment"
        else:
            if not closer:
                opened_at = line.number
            whole = line.text if line.kind == "heading" else line.raw
            visible, line.comment, closer = _without_comments(whole, closer)
            line.text = visible.strip()
            if line.comment and not line.text:
                line.kind = "comment"
            elif line.kind == "text":
                read_mark(line)
    if closer:
        text = f"This comment is never closed, so all that follows is notes. End it with {closer}."
        notices.append(Notice(opened_at, text))


def _without_comments(text: str, closer: str) -> tuple[str, str, str]:
    """The text outside comments, the text inside, and what closes a comment that is left open."""
    outside, inside, start = [], [], 0
    for mark in _COMMENT_MARK.finditer(text):
        if closer and mark[0] == closer:
            inside.append(text[start : mark.end()])
            closer, start = "", mark.end()
        elif not closer and mark[0] in _CLOSER:
            outside.append(text[start : mark.start()])
            closer, start = _CLOSER[mark[0]], mark.start()
    (inside if closer else outside).append(text[start:])
    return "".join(outside), " ".join(inside), closer


def read_mark(line: Line) -> None:
    """Take a quotation's mark, a bullet or the bold of a heading off a line of text."""
    if bullet := _BULLET.match(line.text):
        line.text, line.listed = line.text[bullet.end() :], True
    if line.text.startswith((">", "＞")):
        line.kind, line.text = "quote", line.text.lstrip(">＞ \t")
    elif _NUMBER.match(line.text):
        line.listed = True
    elif not line.listed and (bold := _BOLD_LINE.fullmatch(line.text)):
        line.kind, line.level, line.text = "heading", BOLD, bold[2]


def _find_pasted_rows(lines: list[Line]) -> None:
    """A table from a spreadsheet has tabs, and one typed by hand may lack its row of dashes."""
    for has_columns, group in groupby(lines, key=_has_columns):
        rows = list(group)
        if has_columns and len(rows) > 1 and not rows[0].text[0].isdigit():
            for line in rows:
                line.kind = "row"


def _has_columns(line: Line) -> bool:
    is_free = line.kind == "text" and not line.listed
    return is_free and ("\t" in line.text or line.text.startswith("|"))


def body_of(grid: Sequence[Line]) -> list[Line]:
    """A table's rows, without its headings and the dashes under them."""
    return [line for line in grid[1:] if line.text.strip("|-: ")]


def cells(line: Line) -> list[str]:
    """The cells of a table's row."""
    inner = without_links(line.text).removeprefix("|").removesuffix("|")
    return [tidy(cell).replace("\\|", "|") for cell in re.split(r"(?<!\\)\||\t", inner)]


def runs(lines: Sequence[Line], kind: LineKind) -> Iterator[range]:
    """Where each unbroken run of lines of one kind is."""
    start = None
    for at, line in enumerate([*lines, Line(0, "")]):
        belongs = line.kind == kind and not line.taken
        if belongs and start is None:
            start = at
        elif not belongs and start is not None:
            yield range(start, at)
            start = None


def above(lines: Sequence[Line], at: int, most: int = 1) -> list[Line]:
    """The nearest lines before `at` that are not blank, nearest first."""
    found: list[Line] = []
    while at > 0 and len(found) < most:
        at -= 1
        if lines[at].kind != "blank":
            found.append(lines[at])
    return found


def notes(lines: Sequence[Line]) -> str:
    """All that was not taken, as it was typed."""
    kept: list[Line] = []
    for line in lines:
        if line.taken and line.comment:
            kept.append(Line(line.number, line.comment, "text"))
        elif not line.taken and line.kind != "blank":
            if kept or line.kind != "divider":
                kept.append(line)
        elif kept and kept[-1].raw:
            kept.append(Line(line.number, ""))
    while kept and kept[-1].kind in ("blank", "divider"):
        kept.pop()
    return "\n".join(line.raw for line in kept).strip("\n")
