"""What kind of line each line of Markdown is, by markdown-it. Sheets and adventures both ask here.

The parser's inline rules are off, because `***` is a rating, and so is its rule for indented code.
The other rules come in two sets, since each misreads the other kind of file:

- A sheet is read *nested*, with its lists, quotations and comments. It does without underlined
  headings, which would take in every trait above a divider, and without tables, which pad short
  rows and drop extra cells.
- An adventure is read flat, with its tables and underlined headings. A list or a quotation would
  take in an unmarked line that follows it, and so put a GM's note on a card.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct

from highfive.sheets.blocks import SourceLine
from highfive.text import regex

LineKind = Literal[
    "blank", "text", "heading", "underline", "quote", "row", "fence", "divider", "comment"
]
CALLOUT = regex(r"\[![\w|-]++\][+-]?")
# The parser is given this many lines at a time. That keeps its worst cases linear, and lets a
# limit be met before the whole file is parsed.
_WINDOW = 64


class MarkdownLine(Struct):
    """One line, or a whole fence."""

    number: int
    raw: str
    kind: LineKind = "blank"
    """A line in which the parser found no words is blank, even if it holds a mark."""
    text: str = ""
    """The line without the marks that the parser knows. For a fence, this is its language."""
    level: int = 0
    """The level of a heading, or of the heading that an underline makes."""
    listed: bool = False
    in_callout: bool = False
    body: list[str] = []
    """The lines inside a fence."""
    span: int = 1
    """How many lines a fence covers, or an underline together with the paragraph above it."""


def read(lines: Sequence[SourceLine], nested: bool) -> Iterator[MarkdownLine]:
    """Each of these lines, except those that a fence has taken in."""
    start, size = 0, _WINDOW
    while start < len(lines):
        window = lines[start : start + size]
        tokens = _parser(nested).parse("\n".join(raw for _, raw in window) + "\n")
        is_last = start + size >= len(lines)
        if end := len(window) if is_last else _safe_end(tokens, len(window), nested):
            yield from _lines_of(window[:end], tokens)
            start, size = start + end, _WINDOW
        else:
            size *= 4


@cache
def _parser(nested: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark").disable(["inline", "code", "reference"])
    if nested:
        return parser.disable("lheading")
    return parser.enable("table").disable(["html_block", "blockquote", "list"])


def _safe_end(tokens: list[Token], length: int, nested: bool) -> int:
    """How much of a window to use, given that its last block may have been cut short."""
    outermost = [(token.type, token.map) for token in tokens if token.level == 0 and token.map]
    if not outermost or outermost[-1][1][1] < length:
        return length
    kind, (first, _) = outermost[-1]
    if first or kind in ("fence", "html_block") or not nested:
        return first
    return length


def _lines_of(window: Sequence[SourceLine], tokens: list[Token]) -> list[MarkdownLine]:
    lines = [MarkdownLine(number, raw) for number, raw in window]
    fenced: set[int] = set()
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if not token.map or not (covered := lines[token.map[0] : token.map[1]]):
            continue
        if token.type == "fence":
            fenced.update(range(token.map[0] + 1, token.map[1]))
        _mark_edge(token, covered, following.content if following else "")
        _mark_each(token, covered, following.content if following else "")
    return [line for at, line in enumerate(lines) if at not in fenced]


def _mark_edge(token: Token, covered: list[MarkdownLine], words: str) -> None:
    first, last = covered[0], covered[-1]
    if token.type == "heading_open" and token.markup.startswith("#"):
        first.kind, first.level, first.text = "heading", len(token.markup), words
    elif token.type == "heading_open":
        last.kind, last.level, last.span = "underline", int(token.tag[1]), len(covered)
    elif token.type == "fence":
        first.kind, first.text, first.span = "fence", token.info.strip(), len(covered)
        first.body = token.content.split("\n")[:-1]
    elif token.type == "hr":
        first.kind = "divider"
    elif token.type == "list_item_open" and token.markup in "-+*":
        first.listed = True


def _mark_each(token: Token, covered: list[MarkdownLine], words: str) -> None:
    if token.type == "paragraph_open":
        for line, text in zip(covered, words.split("\n"), strict=False):
            line.kind, line.text = "text", text
    elif token.type == "blockquote_open" and CALLOUT.match(covered[0].raw.lstrip("> \t")):
        for line in covered:
            line.in_callout = True
    elif token.type == "table_open" or _is_comment(token):
        for line in covered:
            line.kind = "row" if token.type == "table_open" else "comment"


def _is_comment(token: Token) -> bool:
    return token.type == "html_block" and token.content.lstrip().startswith("<!--")
