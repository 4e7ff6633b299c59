"""Plain text: the bullets, dividers and columns that people type by hand."""

from collections.abc import Iterable, Iterator

from highfive import limits
from highfive.errors import LimitError
from highfive.sheets.blocks import BOLD, Block, Item, SourceLine
from highfive.sheets.guess.meaning import quoted
from highfive.sheets.markup import unmarked, without_links
from highfive.text import regex, tidy

_DIVIDER = regex(r"([-=_*~#—–─═━] ?)\1++[-=_*~#—–─═━]?|⸻|(```|~~~)\w*")
_HASH_HEADING = regex(r"(#{1,6}+)(?: |(?!\d))(.{1,400}?)(?: #++)?")
_BANNER = regex(r"([=~+-]){2,}+ ?([^=~+-].{0,200}?) ?\1{2,}+")
_STAR_BANNER = regex(r"(?!\*{3}\w)(?:[*★] ?){3,}+([^*★]{1,200}+)(?:[*★] ?){3,}+")
_BOLD_LINE = regex(r"(\*\*|__)[^*_]++\1:?")
_BULLET = regex(
    r"\s*+(?:(?:[-+*–—−]|-#)\s++|[•◦‣⁃∙⦁▪▫●○■□·▸►➤➢→⇒»›◆◇❖§・\uf0a7-\uf0fc]\s*+|o\t"
    r"|-(?=[^\W\d]{2})|(?P<number>\d{1,3}[.)]\s++|(?:[a-z]|[ivx]{2,4})[.)]\s++"
    r"|\d\ufe0f?\u20e3\s*+(?=.*[\d★*⭐])))"
)
_CHECK_BOX = regex(r"\s*+(?:\[[ xX✓✔]?\]|[☐☑☒✅✓✔◻◼⬜])\ufe0f?\s*+")
_COLUMN_BREAK = regex(r"\t++|(?<!\\)[|｜]++")
_OPENS_ROW = regex(r"\|[^|]")
_EMPTY_CELLS = regex(r"(?<=[^\s|\\])\|{2,}+(?!\s)")  # |Cook||3|
# Two spaces before a label, on a line that begins with one: `Name: Odda   Ship: Gull`.
_FIELD_GAP = regex(r"(?<=[^\s:])\s{2,}+(?=[^\W\d]\w{0,24}+(?: \w{1,24}+)?: )")
_FIELD = regex(r"[\w *]{1,30}+:")
# A crossed-out line, a comment, a picture, tags, a page number, or a chat message's sender.
_ASIDE = regex(
    r"~~[^~]++~~|%%.*%%|!\[.*[\])]|(?:#[a-z][\w/-]*+ ?){2,}+|#[a-z][a-z/_-]*+"
    r"|(?i:page \d++(?: of \d++| ?/ ?\d++)?)"
    r"|.{1,40} [—–-] (?:Today at |Yesterday at |[\d/.-]{6,10},? )?\d\d?:\d\d(?: [AP]M)?"
)
_TAGS_AT_END = regex(r"(?<=[\d★*)])(?: #[a-z][\w/-]*+){1,9}$")


def blocks(lines: Iterable[SourceLine]) -> Iterator[Block]:
    for number, raw in lines:
        if raw.strip("> \t"):
            yield read_line(number, raw)


def check_length(number: int, raw: str) -> None:
    # Twice the limit on a text leaves room for its label and its escapes.
    if len(raw) > limits.TEXT * 2 + limits.NAME:
        raise LimitError(f"Line {number} is over {limits.TEXT:,} characters long. Break it up.")


def read_line(number: int, raw: str, content: str | None = None, listed: bool = False) -> Block:
    """One line. `content` is what is left of it once a Markdown parser has had its marks."""
    check_length(number, raw)
    indent = len(raw) - len(raw.lstrip())
    block = Block(number=number, text=tidy(raw), raw=raw, indent=indent, listed=listed)
    if _DIVIDER.fullmatch(block.text):
        block.divider = True
        return block
    if banner := _STAR_BANNER.fullmatch(block.text):
        return Block(number=number, text=banner[1].strip(), raw=raw, level=1)
    block.quoted = block.text.startswith(">")
    content = _without_bullet(block, raw.lstrip().lstrip("> \t") if content is None else content)
    block.text = tidy(content)
    if '"' in raw and (said := quoted.read(tidy(raw)) or quoted.read(block.text)):
        block.items = said
        return block
    if _ASIDE.fullmatch(block.text):
        block.items = [Item("note", block.text)]
        return block
    if _OPENS_ROW.match(content):
        content = _EMPTY_CELLS.sub(lambda bars: " ".join(bars[0]), content)
    content = without_links(content).strip()
    if _COLUMN_BREAK.search(content):
        _read_columns(block, _COLUMN_BREAK.split(content))
    elif _FIELD.match(content) and _FIELD_GAP.search(content):
        block.text = unmarked(tidy(_FIELD_GAP.sub(", ", content)))
    else:
        _read_words(block, tidy(content))
    return block


def bullet_of(raw: str) -> str:
    """A line's indent, quotation marks and bullet, which say what it is under."""
    start = len(raw) - len(raw.lstrip("> \t"))
    bullet = _BULLET.match(raw, start)
    return raw[: bullet.end() if bullet else start]


def _without_bullet(block: Block, content: str) -> str:
    if bullet := _BULLET.match(content):
        content = content[bullet.end() :]
        block.listed = not bullet["number"]
    if box := _CHECK_BOX.match(content):
        content = content[box.end() :]
        block.listed = True
    return content


def _read_columns(block: Block, columns: list[str]) -> None:
    if not columns[0]:  # A bar opens the row.
        del columns[0]
        block.listed = True
    block.cells = [unmarked(tidy(cell)) for cell in columns]
    block.text = ", ".join(filter(None, block.cells))


def _read_words(block: Block, text: str) -> None:
    if heading := _HASH_HEADING.fullmatch(text):
        block.level, text = len(heading[1]), heading[2]
    elif banner := _BANNER.fullmatch(text):
        block.level, text = 2, banner[2]
    elif not block.listed and _BOLD_LINE.fullmatch(text):
        block.level = BOLD
    block.text = _TAGS_AT_END.sub("", unmarked(text))


def with_comments(parsed: Iterable[Block]) -> Iterator[Block]:
    """Make notes of the lines between one `%%` and the next, which Obsidian hides."""
    hidden: list[Block] = []
    for block in parsed:
        if not hidden and (block.items or not block.text.startswith("%%")):
            yield block
            continue
        hidden.append(block)
        if len(hidden) > 1 and block.text.endswith("%%"):
            for line in hidden:
                yield Block(number=line.number, text=line.text, items=[Item("note", line.text)])
            hidden = []
    yield from hidden
