"""An adventure's Markdown as lines, each of a known kind.

`sheets.markdown` finds the headings, fences and tables. What people type loosely is added here:
bullets, bold lines as headings, and tables pasted from a spreadsheet. Each line's secrets are set
apart here too, so that no reader after this can pass one on.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Literal, cast, get_args

from highfive.adventures import secrets
from highfive.sheets import markdown
from highfive.sheets.blocks import BOLD
from highfive.sheets.markdown import LineKind, MarkdownLine
from highfive.sheets.markup import plain, split_lines, without_links
from highfive.sheets.sheet import Notice
from highfive.text import regex, tidy

Kind = Literal["encounter", "card", "table", "foe", "kept foe", "ally", "note"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_CRAMPED_HEADING = regex(r"^(#{2,6}+(?=[^\s#])|#(?=[A-Z]))")
_BOLD_LINE = regex(r"(\*\*|__)([^*_★]{1,200}+)(?<!\.)\1:?")
_BULLET = regex(r"(?:[-+*–—]\s++|[•◦‣⁃∙▪●○■·▸►➤\uf0b7]\s*+|-(?=[A-Z]))(?:\[[ xX]\]\s++)?")
_NUMBER = regex(r"\d{1,3}[.)]\s++")
_MARKS = regex(rf"\s*+(?:{_BULLET.pattern})?(?:[>＞](?!!(?!\[))\s*+)*+")
_MARKER = regex(rf" ?<!-- as ({'|'.join(KINDS)}) -->")
_EXACT_HEADING = regex(r'##? "(?:[^"\\<%]|\\.)*+"')  # Our writer's, for an awkward name.
_BOX = regex(
    r"\{\{(?:descriptive|readaloud)\S*+|<div class=.(?:descripti(?:ve|on)|read-?aloud)\b[^<>]*>"
)


class Line(MarkdownLine):
    """A line of an adventure. Whatever no reader takes stays in the GM's notes."""

    comment: str = ""
    """The secrets on this line. They stay in the notes even if the line is taken."""
    said: Kind | None = None
    """What the GM has said that the part which begins here is."""
    is_secret: bool = False
    """Whether it is under something that is marked as secret."""
    is_in_reserve: bool = False
    """Whether it is under a heading such as `Reinforcements`."""
    is_unclear: bool = False
    """Whether it may be inside a secret that has no clear end."""
    is_set_aside: bool = False
    """Whether it holds numbers that are not ours to read."""
    is_all_name: bool = False
    """Whether words after a bystander's name are part of it."""
    taken: bool = False
    opens: Kind | Literal["bystander"] | None = None
    """What the part that begins here was read as."""

    @property
    def stays(self) -> bool:
        """Whether any part that holds this line must stay in the notes."""
        return self.said == "note" or self.is_unclear or self.is_set_aside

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
    markers = ((number, _MARKER.search(raw)) for number, raw in enumerate(source, first))
    said = {number: marker[1] for number, marker in markers if marker}
    as_typed, source = source, [_MARKER.sub("", raw) for raw in source] if said else source
    shown = [
        (number, _CRAMPED_HEADING.sub(r"\1 ", raw)) for number, raw in enumerate(source, first)
    ]
    for found in markdown.read(shown, nested=False):
        at = found.number - first
        line = Line(found.number, source[at], found.kind, found.text, found.level)
        line.said = cast(Kind | None, said.get(line.number))
        if line.kind == "fence":
            _fill_fence(
                line, [source[at], *as_typed[at + 1 : at + found.span]], len(found.body), notices
            )
        elif line.kind == "underline":
            if _make_underlined_heading(lines[-1], line, is_alone=found.span == 2):
                continue
            line.kind, line.level = "divider", 0
        elif line.kind == "blank" or (line.kind == "row" and not _could_be_row(line.raw)):
            line.kind = "text"
        lines.append(line)
    _fold_away(lines)
    _read_marks(lines, notices)
    _find_pasted_rows(lines)
    _quote_boxes(lines)
    return lines


def unmarked(raw: str) -> str:
    return _MARKER.sub("", raw)


def split_bullet(raw: str) -> tuple[str, str]:
    """A line's indent with any bullet or number, and the rest."""
    words = raw.lstrip()
    mark = _BULLET.match(words) or _NUMBER.match(words)
    end = len(raw) - len(words) + (mark.end() if mark else 0)
    return raw[:end], raw[end:]


def marked(raw: str, kind: Kind) -> str:
    """A line that says what the part which begins on it is. Markdown's viewers show no comment."""
    raw = unmarked(raw)
    if raw.endswith("|") and not raw.endswith("||"):  # A table has no more cells than it did.
        return f"{raw[:-1].rstrip()} <!-- as {kind} --> |"
    return f"{raw} <!-- as {kind} -->"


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


def _fold_away(lines: list[Line]) -> None:
    """What is inside `<details>` and its like is secret, but may hold foes to be kept."""
    tag, depth = "", 0
    for line in lines:
        if not depth and line.kind == "text":
            tag = secrets.folding_tag(line.raw) or ""
        if tag:
            opened, closed = line.raw.count(f"<{tag}"), line.raw.count(f"</{tag}")
            line.is_secret, depth = True, max(depth + opened - closed, 0)
            if opened or closed:
                line.kind = "comment"
        if not depth:
            tag = ""


def _read_marks(lines: list[Line], notices: list[Notice]) -> None:
    """Take the secrets out of each line, and then see what marks it."""
    scanner, columns = secrets.Scanner(), 0
    unclosed: list[Line] = []
    """The lines since a secret began that is still open."""
    for line in lines:
        whole = line.text if line.kind == "heading" else line.raw
        is_covered = scanner.in_a_block and unclosed[0].kind != "quote"
        marks = "" if is_covered else cast(re.Match[str], _MARKS.match(whole))[0]
        is_row = not marks.strip() and (line.kind == "row" or re.match(r"\s*\|[^|]", whole))
        if is_row or line.kind != "text" or whole == marks or _is_item(whole):
            scanner.end_paragraph()
            if unclosed and not scanner.in_a_block:
                _doubt_the_end(unclosed, scanner.closer, notices)
                if line.kind == "heading":
                    scanner.give_up()
        if not line.raw:
            line.kind = "blank"
        elif line.kind in ("fence", "divider", "comment") or _EXACT_HEADING.fullmatch(line.raw):
            if scanner.in_a_block:
                line.kind = "comment"
        else:
            # Two bars in a row of a table are an empty cell, if it then has as many as the first.
            bars = without_links(whole.replace("||", "| |")).count("|")
            columns = (columns or bars) if is_row else 0
            shown, line.comment = scanner.split(whole[len(marks) :], bars == columns)
            line.text = (marks + shown).strip()
            if line.comment and not line.text:
                line.kind = "comment"
            elif line.kind == "text":
                read_mark(line)
        if line.kind == "blank":
            columns = 0
        line.is_unclear = bool(unclosed and unclosed[0].is_unclear and line.comment)
        if not scanner.closer:
            unclosed = []
        elif line.raw:
            unclosed.append(line)
    if unclosed:
        _doubt_the_end(unclosed, scanner.closer, notices)


def _is_item(raw: str) -> bool:
    return bool(_BULLET.match(raw.lstrip()) or _NUMBER.match(raw.lstrip()))


def _doubt_the_end(unclosed: list[Line], closer: str, notices: list[Notice]) -> None:
    if not unclosed[0].is_unclear:
        text = f"A secret here has no clear end, so the whole part is notes. End it with {closer}"
        notices.append(Notice(unclosed[0].number, text))
        for line in unclosed:
            line.is_unclear = True


def _quote_boxes(lines: list[Line]) -> None:
    """Homebrewery puts what is read aloud between `{{descriptive` and `}}`."""
    start = None
    for at, line in enumerate(lines):
        if line.kind == "text" and _BOX.fullmatch(line.raw.strip()):
            start = at
        elif start is not None and line.raw.strip() in ("}}", "</div>"):
            for inside in lines[start : at + 1]:
                is_edge = inside in (lines[start], line)
                if inside.kind == "text" and inside.listed:
                    inside.text = f"- {inside.text}"
                if inside.kind != "fence":
                    inside.kind, inside.text = "quote", "" if is_edge else inside.text
            start = None


def places_under(
    lines: Sequence[Line], is_label: Callable[[str], bool], may_run_on: bool = False
) -> Iterator[Line]:
    """The lines under a heading of some kind, and the list or quotation after such a label.

    With `may_run_on`, more words may follow a label's colon.
    """
    level, is_labelled = None, False
    for line in lines:
        if line.kind == "heading":
            if level is not None and line.level <= level:
                level = None
            if level is None and is_label(line.text):
                level = line.level
        if line.kind == "text" and not line.listed:
            is_short = line.words.endswith(":") or (":" not in line.words and len(line.words) < 30)
            is_labelled = (is_short or (may_run_on and ":" in line.words)) and is_label(line.words)
        elif line.kind in ("heading", "divider"):
            is_labelled = False
        if level is not None or is_labelled:
            yield line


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
        elif not line.taken and line.raw:
            if kept or line.kind != "divider":
                kept.append(line)
        elif kept and kept[-1].raw:
            kept.append(Line(line.number, ""))
    while kept and kept[-1].kind in ("blank", "divider"):
        kept.pop()
    return "\n".join(line.raw for line in kept).strip("\n")


def block_at(lines: Sequence[Line], at: int) -> list[Line]:
    """The paragraph, list or table that goes on from a line."""
    first = lines[at]
    end = at + 1
    while end < len(lines) and lines[end].kind == first.kind and not lines[end].said:
        end += 1
    return list(lines[at:end])
