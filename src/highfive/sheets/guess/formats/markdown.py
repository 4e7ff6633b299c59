"""Markdown's blocks, by markdown-it: headings, lists, quotations, callouts, fences and comments.

Its inline rules are off, because `***` is a rating. So are three block rules that misread sheets:
indented code, underlined headings (which would take in every trait above a divider) and tables
(which pad short rows and drop extra cells). `plain` and `joins` read those lines instead.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct

from highfive.sheets.blocks import BOLD, Block, Item, SourceLine
from highfive.sheets.guess.formats import plain
from highfive.text import tidy

# The parser is given this many lines at a time. That keeps its worst cases linear, and lets a
# limit be met before the whole file is parsed.
_WINDOW = 64
_CALLOUT = re.compile(r"\[![\w|-]++\][+-]?")
_BLANK: SourceLine = (0, "")


class Fence(Struct, frozen=True):
    """A fenced block, whose lines may be in any format."""

    opening: SourceLine
    language: str
    lines: list[SourceLine]


def parts(lines: Sequence[SourceLine]) -> Iterator[Block | Fence]:
    """A block for each line that says something, and a fence for each fenced part."""
    spaced = _with_blanks(lines)
    start, size = 0, _WINDOW
    while start < len(spaced):
        window = spaced[start : start + size]
        for line in window:
            plain.check_length(*line)
        tokens = _parser().parse("\n".join(raw for _, raw in window) + "\n")
        end = len(window) if start + size >= len(spaced) else _safe_end(tokens, len(window))
        if end:
            yield from _parts_of(window[:end], tokens)
            start, size = start + end, _WINDOW
        else:
            size *= 4


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").disable(["inline", "code", "lheading", "reference"])


def _with_blanks(lines: Sequence[SourceLine]) -> list[SourceLine]:
    spaced: list[SourceLine] = []
    for number, raw in lines:
        if spaced and number > spaced[-1][0] + 1:
            spaced.append(_BLANK)
        spaced.append((number, raw))
    return spaced


def _safe_end(tokens: list[Token], length: int) -> int:
    """How much of a window to use, given that its last block may have been cut short."""
    outermost = [(token.type, token.map) for token in tokens if token.level == 0 and token.map]
    if not outermost or outermost[-1][1][1] < length:
        return length
    kind, (first, _) = outermost[-1]
    if first or kind in ("fence", "html_block"):
        return first
    return length


def _parts_of(window: list[SourceLine], tokens: list[Token]) -> Iterator[Block | Fence]:
    found: dict[int, Block | Fence | None] = {}
    bulleted: set[int] = set()
    callout_end = 0
    for above, token in zip([None, *tokens], tokens, strict=False):
        if not token.map or token.map[0] >= len(window):
            continue
        first, end = token.map
        if token.type == "list_item_open" and token.markup in "-+*":
            bulleted.add(first)
        elif token.type == "blockquote_open" and _CALLOUT.match(window[first][1].lstrip("> \t")):
            callout_end = max(callout_end, end)
        elif token.type == "fence":
            found.update(dict.fromkeys(range(first, end)))
            found[first] = _fence(token, window[first:end])
        elif token.type == "html_block" and token.content.lstrip().startswith("<!--"):
            found.update((at, comment(window[at])) for at in range(first, end))
        elif token.type == "inline" and above:
            for at, content in zip(range(first, end), token.content.split("\n"), strict=False):
                block = plain.read_line(*window[at], content, listed=at in bulleted)
                if above.type == "heading_open":
                    block = plain.read_line(*window[at], f"{above.markup} {content}")
                found[at] = _in_callout(block) if at < callout_end else block
    for at, line in enumerate(window):
        if at not in found:
            yield from plain.blocks([line])
        elif part := found[at]:
            yield part


def _fence(token: Token, lines: list[SourceLine]) -> Fence:
    inside = zip(lines[1:], token.content.split("\n")[:-1], strict=False)
    kept = [(number, text) for (number, _), text in inside if text.strip()]
    return Fence(lines[0], token.info.strip(), kept)


def comment(line: SourceLine) -> Block | None:
    number, raw = line
    if not (text := tidy(raw)):
        return None
    return Block(number=number, text=text, raw=raw, items=[Item("note", text)])


def _in_callout(block: Block) -> Block | None:
    """A callout is a box around ordinary lines, and its title is a heading."""
    block.quoted = False
    mark = _CALLOUT.match(block.raw.lstrip("> \t"))
    if not mark:
        return block
    title = plain.read_line(block.number, block.raw, mark.string[mark.end() :].strip())
    title.level, title.quoted = BOLD, False
    return title if title.text else None
