"""Tables of characters: a row for each, a column for each, or a row for each of their traits."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, pairwise
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from highfive import limits
from highfive.errors import SheetError
from highfive.sheets.blocks import Block, Doubt, Item
from highfive.sheets.exact import format_1, roster
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.meaning import items, lists, rows, sections
from highfive.sheets.markup import without_emoji
from highfive.sheets.sheet import check_count
from highfive.text import fold, quote

HEADER_WITHIN = 40
"""How far down the headings may be."""
_HEAD_ROWS, _HEAD_LETTERS = limits.TRAITS, 20_000
_GEAR_COLUMNS = words.COUNT | {"item", "weight", "cost", "price", "value", "notes", "description"}
_UNHEADED = (
    "has more cells than there are headings. Put text that holds a comma in quotes, or add the "
    "heading."
)


class TableHeadings(NamedTuple):
    row: Block
    name_at: int
    """The column that holds the names or, with a column for each character, the labels."""
    by_columns: bool


def head_of(table: Iterable[Block]) -> list[Block]:
    """Take enough rows to tell the layout by. Looking no further lets a limit be met early."""
    head: list[Block] = []
    letters = 0
    for row in table:
        head.append(row)
        letters += len(row.text) + len(row.cells)
        if len(head) >= _HEAD_ROWS or (letters > _HEAD_LETTERS and len(head) > 3):
            break
    return head


def find_header(head: list[Block]) -> TableHeadings | None:
    """The headings among a table's first rows, if it is a table of characters."""
    for at, row in enumerate(head[:HEADER_WITHIN]):
        body = head[at + 1 :]
        name_at = _name_column(row.cells, body[0].cells if body else [])
        if name_at is None:
            continue
        if not body and at <= 2:  # Further down, too little shows that these are headings.
            raise _refusal(row, "has headings, but no row under them. Add a character.")
        # With no cells under it, this is a sentence that happens to hold "hero" between commas.
        return _headings(row, name_at, body) if any(each.cells[1:] for each in body) else None
    return None


def _headings(row: Block, name_at: int, body: list[Block]) -> TableHeadings | None:
    down = {_key(_cell(each, name_at)) for each in body} - words.NAME
    across = [_key(cell) for cell in row.cells[name_at + 1 :] if cell]
    has_labels = _key(_cell(row, name_at)) in words.TRAIT_COLUMN or any(map(items.is_keyword, down))
    if not has_labels or any(map(items.is_keyword, across)) or roster.is_ours(row.cells):
        return TableHeadings(row, name_at, by_columns=False)
    return None if len(across) == 1 else TableHeadings(row, name_at, by_columns=True)


def has_name_heading(row: Block) -> bool:
    return _name_column(row.cells, []) is not None


def check_names(head: list[Block]) -> None:
    """Refuse a table that has the headings of characters, but no names."""
    for row, below in pairwise(head[:HEADER_WITHIN]):
        labels = sum(items.is_keyword(_key(cell)) for cell in row.cells)
        if labels > 2 and all(map(items.is_rating, filter(None, below.cells))):
            raise _refusal(row, "has headings, but none is Name. Add that column.")


def read(table: Iterator[Block], header: TableHeadings) -> Iterator[Block]:
    """The table's rows, each settled as part of a character or as a remark."""
    for at, row in enumerate(table):
        if row.number == header.row.number:
            break
        yield _remark(row, is_title=at == 0)
    if header.by_columns:
        yield from _by_columns(list(table), header)
    else:
        yield from _Rows(header).read(table)


def with_tables_read(blocks: Iterable[Block]) -> Iterator[Block]:
    """A text's blocks, with any tables of characters that are drawn in it read."""
    in_gear = False
    for table, group in groupby(_with_table_numbers(blocks), key=itemgetter(0)):
        lines = map(itemgetter(1), group)
        if table and not in_gear:
            yield from _drawn_table(lines)
            continue
        for block in lines:
            in_gear = not table and sections.opened_by(block) == "gear"
            yield block


def _with_table_numbers(blocks: Iterable[Block]) -> Iterator[tuple[int, Block]]:
    """Each block with the number of its table, or with 0 if it is in none.

    After a gap, a row with a ruled row under it starts the next table.
    """
    table, last_line = 1, 0
    for block, below in pairwise(chain(blocks, [Block(number=0, text="")])):
        if block.number > last_line + 1 and rows.is_ruled(below.cells):
            table += 1
        last_line = block.number
        is_drawn = block.cells and not block.settled and "|" in block.raw
        yield table if is_drawn else 0, block


def _drawn_table(table: Iterator[Block]) -> Iterator[Block]:
    head = head_of(table)
    filled = [row for row in head if not rows.is_ruled(row.cells)]
    header = find_header(filled) if len(filled) > 1 else None
    whole = chain(head, table)
    if not header or {_key(cell) for cell in header.row.cells if cell} <= _GEAR_COLUMNS:
        return whole
    return read((row for row in whole if not rows.is_ruled(row.cells)), header)


def _key(heading: str) -> str:
    return fold(without_emoji(heading).strip("#:* ")) or heading


def _unnumbered(key: str) -> str:
    return key.rstrip("0123456789 ") or key


def _cell(row: Block, at: int) -> str:
    return row.cells[at] if at < len(row.cells) else ""


def _name_column(cells: list[str], below: list[str]) -> int | None:
    """If a row is headings, the column that holds or starts the names."""
    keys = [_key(cell) for cell in cells]
    if keys[:1] == ["name"] and keys[-1] == "rules":
        return 0
    others = {_unnumbered(key) for key in keys if key} - words.NAME
    if not others or any(map(items.is_rating, set(keys) - words.WEAKNESS)):
        return None
    is_named = not words.NAME.isdisjoint(keys)
    if others & words.RATING_COLUMN and not (is_named and others & words.TRAIT_COLUMN):
        return None  # `Name | Rating | Description` lists one character's traits.
    ratings = [at for at, cell in enumerate(below) if cell and items.is_rating(cell)]
    return _headed_name(cells, keys, ratings) if is_named else _likely_name(cells, below, ratings)


def _headed_name(cells: list[str], keys: list[str], ratings: list[int]) -> int | None:
    if not ratings and any(item.is_known for item in _said_in(cells)):
        return None  # `Villain, Attack 2` is a character.
    return keys.index("name" if "name" in keys else next(k for k in keys if k in words.NAME))


def _likely_name(cells: list[str], below: list[str], ratings: list[int]) -> int | None:
    """With no heading that we know, it takes words and then two headed ratings to be a roster."""
    first = next((at for at, cell in enumerate(below) if cell), 0)
    headed = {at for at, cell in enumerate(cells) if cell} - {first}
    if len(ratings) < 2 or not headed >= set(ratings) or any(i.is_data for i in _said_in(cells)):
        return None
    return next((at for at, c in enumerate(cells) if "name" in _key(c).strip("?").split()), first)


def _said_in(cells: list[str]) -> Iterator[Item]:
    return chain.from_iterable(map(lists.read, set(cells)))


def _settled(row: Block, said: list[Item], header: Block | None = None) -> Block:
    return replace(row, items=said, settled=True, fixed=True, header=header)


def _remark(row: Block, is_title: bool = False) -> Block:
    """A title, a Rules line or a remark outside the table."""
    cells = [cell.lstrip("# ") for cell in row.cells if cell]
    said = rows.read(cells) or lists.read(", ".join(cells))
    if about_file := [item for item in said if item.kind in ("rules", "title", "format")]:
        return _settled(row, about_file)
    if is_title:
        return _settled(row, [Item("title", row.text)])
    block = _settled(row, [Item("remark", row.text)])
    if fold(row.text) not in words.GROUPS:
        advice = "For a character, give it a name and ratings under the headings."
        block.doubts = [Doubt(f"{quote(row.text)} is kept as a note. {advice}")]
    return block


def _said(heading: str, cell: str, unit: str = "") -> list[Item]:
    if cell.lower() in words.EMPTY_CELLS:
        return []
    if not heading:
        return [Item("unread" if items.is_rating(cell) else "note", cell)]
    label = heading[: limits.NAME * 2].rstrip(":")
    value = without_emoji(cell) if items.holds_rating(cell) and not items.text_kind(label) else cell
    said = lists.read_pair(label, value) if value else [Item("unread", f"{label}: {cell}")]
    if said[0].kind == "name":  # This is a second column of names.
        return [Item("note", f"{label}: {cell}")]
    return [items.in_unit(item, unit) for item in said]


def _by_columns(table: list[Block], header: TableHeadings) -> Iterator[Block]:
    check_count(sum(map(bool, header.row.cells[header.name_at + 1 :])))
    labelled = [(without_emoji(_cell(row, header.name_at)), row) for row in table]
    for at, name in enumerate(header.row.cells):
        if at <= header.name_at:
            continue
        labelled = [(label, row) for label, row in labelled if at < len(row.cells)]
        if name:
            yield _settled(header.row, [Item("name", name)])
        for label, row in labelled:
            if not name and row.cells[at]:
                raise _refusal(row, _UNHEADED)
            if said := _said(label, row.cells[at]):
                yield _settled(row, said)
    for _, row in labelled:
        if any(row.cells[len(header.row.cells) :]):
            raise _refusal(row, _UNHEADED)


def _refusal(row: Block, what: str) -> SheetError:
    return SheetError(f"Line {row.number} {what}", row.number)


class _Rows:
    """Reads a table that has a row for each character, or for each trait of each."""

    def __init__(self, header: TableHeadings) -> None:
        self.header, self.name_at = header.row, header.name_at
        self.headings = self.header.cells
        self.ours = roster.is_ours(self.headings)
        self.labels = list(map(without_emoji, self.headings))
        self.keys = [_unnumbered(_key(cell)) for cell in self.headings]
        traits = [at for at, key in enumerate(self.keys) if key in words.TRAIT_COLUMN]
        ratings = [at for at, key in enumerate(self.keys) if key in words.RATING_COLUMN]
        self.trait_of = dict(zip(ratings, traits, strict=False))
        """For each column of ratings, the column that says what they rate."""
        self.passed_over = {self.name_at, *self.trait_of.values()}

    def read(self, table: Iterator[Block]) -> Iterator[Block]:
        corner = _key(_cell(self.header, self.name_at))
        if corner not in words.NAME:
            advice = "If another does, head it Name."
            doubt = Doubt(f"The column {quote(corner)} is taken to hold the names. {advice}")
            yield replace(self.header, settled=True, fixed=True, doubts=[doubt])
        gathered: dict[str, list[Block]] = {}
        name = ""
        for row in table:
            if row.cells == self.headings:
                continue
            if self.ours and (written := roster.row(self.headings, row.cells)):
                yield _settled(row, written, self.header)
            elif _is_remark(row.cells):
                yield _remark(row)
            elif len(self.trait_of) != 1:
                yield _settled(row, [*self._name(row), *self._items(row)], self.header)
            else:
                name = _cell(row, self.name_at) or name
                said = [] if name in gathered else self._name(row)
                said += self._items(row)
                gathered.setdefault(name, []).append(_settled(row, said, self.header))
                check_count(len(gathered))
        yield from chain.from_iterable(gathered.values())

    def _name(self, row: Block) -> list[Item]:
        name = _cell(row, self.name_at)
        return format_1.name(name) if self.ours else [Item("name", name, loose=True)]

    def _items(self, row: Block) -> list[Item]:
        if any(islice(row.cells, len(self.headings), None)):
            raise _refusal(row, _UNHEADED)
        said = []
        for at, cell in enumerate(row.cells):
            if cell and at in self.trait_of:
                said += _said(without_emoji(_cell(row, self.trait_of[at])), cell, self.keys[at])
            elif cell and at not in self.passed_over:
                written = roster.cell(self.headings[at], cell) if self.ours else None
                said += [written] if written else _said(self.labels[at], cell)
        for rating_at, trait_at in islice(self.trait_of.items(), len(row.cells)):
            if _cell(row, trait_at) and not _cell(row, rating_at):
                said.append(Item("unread", _cell(row, trait_at)))
        return said


def _is_remark(cells: list[str]) -> bool:
    """Whether a row is a comment, a footer or a Rules line, rather than a bare name."""
    first = cells[0]
    if (first.startswith("#") and len(cells) == 1) or fold(first).rstrip(":") in words.TOTALS:
        return True
    remark = ":" in first or first.endswith(".") or first.startswith("*") or len(first.split()) > 5
    return (remark or fold(first) in words.GROUPS) and not any(cells[1:])
