"""The first stage: a file's format is told from its contents, and parsed into blocks.

Each parser is imported only when a file needs it, so plain text waits for none of them.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from highfive import limits
from highfive.errors import LimitError
from highfive.sheets.blocks import BOLD, Block, Doubt, Item, SourceLine
from highfive.sheets.exact import roster
from highfive.sheets.guess import grid
from highfive.sheets.guess.formats import delimited, plain
from highfive.sheets.markup import split_lines
from highfive.text import quote, regex, tidy

_MARKDOWN = regex(r"[\s>]*+(?:#{1,6} |```|~~~|<!--|\[!\w)")
_YAML_LANGUAGES = ("yaml", "yml", "statblock")
_SCRIPT_LANGUAGES = ("dataview", "dataviewjs", "query", "mermaid", "leaflet", "button", "base")
_FENCES_WITHIN_FENCES = 2

_YAML_KEY = r"(?:\w[\w '.()-]{0,60}+|\"[^\"]{1,60}+\"):(?: |$)"
_YAML_LINE = regex(rf"\s|[#%]|-(?: |$)|---|\.\.\.|[\]}}]|{_YAML_KEY}")
_OPENS_NESTING = regex(r"(?:\s++|(?=[a-z]))\w[\w -]*+: *+")
# What people write only when they mean YAML. `Name: Ann` over `Attack: 2` is just a sheet.
_YAML_SIGN = regex(
    r"""
      \s*+ -\ (?: name: | \{ )                        # a list of mappings
    | [^:]*+ :\ ++ (?: \{ | [|>][+-]?$ | &\w )        # braces, folded text or an anchor
    | \s*+ [a-z]\w*+ :\ ++ (?: ["'] | \[(?!\[\w) )   # a lower-case key, and quotes or a list
    | \s*+ [a-z]\w*+ :\ [^#]*+ (?<=\ )\#\             # a lower-case key, and a comment
    """,
    re.VERBOSE,
)


def source_lines(text: str, numbers: Sequence[int]) -> list[SourceLine]:
    """The lines that hold something, with these numbers, or else counted from 1."""
    numbered = zip(numbers or count(1), split_lines(text), strict=False)
    lines = [line for line in numbered if line[1] and line[1].strip(",;| \t\u00a0\u3000\u200b")]
    if len(lines) > limits.SHEET_LINES and not _is_our_long_sheet(lines):
        raise LimitError(f"A sheet has at most {limits.SHEET_LINES:,} lines. Split it.")
    return lines


def _is_our_long_sheet(lines: Sequence[SourceLine]) -> bool:
    """Whether we wrote this. Our writer has no limit on lines, but names someone every so often."""
    most_each = limits.TRAITS * 2 + limits.NOTES + 10
    names = sum(raw.startswith("Name: ") for _, raw in lines)
    return is_ours(lines) and len(lines) <= (names + 1) * most_each


def is_ours(lines: Sequence[SourceLine]) -> bool:
    """Whether we wrote this as text. If so, a note that holds "Name, Attack" is no table."""
    return any(re.fullmatch(r"Format: \d+", raw) for _, raw in lines[:9])


def blocks(lines: Sequence[SourceLine], is_yaml: bool = False) -> Iterator[Block]:
    """A whole file of text. `is_yaml` if its name says so."""
    end = _end_of_front_matter(lines)
    if is_ours(lines) and not end:
        yield from plain.blocks(lines)
    elif is_yaml or (end and _are_more_documents(lines[end + 1 :])):
        yield from _yaml(lines, declared=True)
    elif end:
        yield from _yaml(lines[1:end], declared=True, front=True)
        yield from _body(lines[end + 1 :], depth=0)
    else:
        yield from _body(lines, depth=0)


def _end_of_front_matter(lines: Sequence[SourceLine]) -> int | None:
    if len(lines) < 3 or lines[0][1].strip() != "---" or not re.match(_YAML_KEY, lines[1][1]):
        return None
    ends = (at for at, (_, raw) in enumerate(lines) if at and raw.rstrip() in ("---", "..."))
    end = next(ends, None)
    is_framed_name = end == 2 and lines[1][1].rstrip().endswith(":")
    return None if is_framed_name else end


def _are_more_documents(lines: Sequence[SourceLine]) -> bool:
    return bool(lines) and lines[0][1].startswith("name:") and _is_shaped_like_yaml(lines)


def _body(lines: Sequence[SourceLine], depth: int) -> Iterator[Block]:
    if _is_shaped_like_yaml(lines) and _has_signs_of_yaml(lines):
        return _yaml(lines, declared=False, depth=depth)
    fenced = any(raw.startswith("```") for _, raw in lines)
    is_our_roster = bool(lines) and roster.is_ours(lines[0][1].split(","))
    if (is_our_roster or not fenced) and (rows := delimited.blocks(lines)):
        return rows
    return _text(lines, depth)


def _text(lines: Sequence[SourceLine], depth: int) -> Iterator[Block]:
    return grid.with_tables_read(plain.with_comments(_plain_or_markdown(lines, depth)))


def _plain_or_markdown(lines: Sequence[SourceLine], depth: int) -> Iterator[Block]:
    if depth > _FENCES_WITHIN_FENCES or not any(_MARKDOWN.match(raw) for _, raw in lines):
        yield from plain.blocks(lines)
        return
    from highfive.sheets import markdown

    spaced = _with_blanks(lines)
    at = 0
    for line in markdown.read(spaced, nested=True):
        if line.kind == "fence":
            inside = zip(spaced[at + 1 : at + line.span], line.body, strict=False)
            kept = [(number, text) for (number, _), text in inside if text.strip()]
            yield from _fenced(line.number, line.text, kept, depth + 1)
        elif line.kind == "comment":
            if text := tidy(line.raw):
                yield Block(number=line.number, text=text, raw=line.raw, items=[Item("note", text)])
        elif line.kind in ("text", "heading"):
            content = f"{'#' * line.level} {line.text}" if line.level else line.text
            block = plain.read_line(line.number, line.raw, content, line.listed and not line.level)
            if line.in_callout:
                yield from _unboxed(block, markdown.CALLOUT.match(line.raw.lstrip("> \t")))
            else:
                yield block
        else:
            yield from plain.blocks([(line.number, line.raw)])
        at += line.span


def _with_blanks(lines: Sequence[SourceLine]) -> list[SourceLine]:
    """The lines with a blank one in each gap, as Markdown needs."""
    spaced: list[SourceLine] = []
    for number, raw in lines:
        plain.check_length(number, raw)
        if spaced and number > spaced[-1][0] + 1:
            spaced.append((0, ""))
        spaced.append((number, raw))
    return spaced


def _unboxed(block: Block, opening: re.Match[str] | None) -> list[Block]:
    """A callout is a box around ordinary lines, and the title after its opening is a heading."""
    if opening:
        block = plain.read_line(block.number, block.raw, opening.string[opening.end() :].strip())
        block.level = BOLD
    block.quoted = False
    return [block] if block.text or not opening else []


def _fenced(opened_at: int, language: str, lines: list[SourceLine], depth: int) -> Iterator[Block]:
    if language.lower() in _YAML_LANGUAGES:
        yield from _yaml(lines, declared=True, depth=depth)
    elif language in _SCRIPT_LANGUAGES:
        doubt = Doubt(
            f"The {quote(language)} block is left out. To have it read, remove that word."
        )
        yield Block(number=opened_at, text="", settled=True, doubts=[doubt])
    elif re.fullmatch(r"[a-z-]*", language):
        yield from _body(lines, depth)
    else:  # In a chat, the first line often follows the fence directly.
        yield from _body([(opened_at, language), *lines], depth)


def _is_shaped_like_yaml(lines: Sequence[SourceLine]) -> bool:
    return all(_YAML_LINE.match(raw) for _, raw in lines)


def _has_signs_of_yaml(lines: Sequence[SourceLine]) -> bool:
    keys = [raw for _, raw in lines if not raw.startswith("#")]
    if not keys or keys[0][0].isspace() or ":" not in "".join(keys[:2]):
        return False
    if lines[0][1].startswith("#") and not any("name:" in raw for raw in keys):
        return False  # The # opens a heading, not a comment.
    if lines[0][1].startswith("#") and keys[0].startswith("name:"):
        return True
    return any(_YAML_SIGN.match(raw) or _OPENS_NESTING.fullmatch(raw) for raw in keys)


def _yaml(
    lines: Sequence[SourceLine], declared: bool, front: bool = False, depth: int = 0
) -> Iterator[Block]:
    """YAML or, failing that, plain lines. People fence any text as YAML, to have it coloured."""
    from highfive.sheets.guess.formats import yaml_sheet, yaml_tree

    try:
        documents = yaml_tree.documents(lines) if _is_shaped_like_yaml(lines) else []
    except yaml_tree.NotYamlError as error:
        documents = []
        if declared or any("name:" in raw for _, raw in lines):
            doubt = Doubt(f"This is not valid YAML ({error.cause}), so it is read line by line.")
            yield Block(number=error.line, text="", settled=True, doubts=[doubt])
    if not any(document.parts for document in documents):
        yield from _text(lines, depth)
        return
    for document in documents:
        yield from yaml_sheet.blocks(document, front)
