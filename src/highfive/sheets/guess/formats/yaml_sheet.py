"""The characters in YAML. A key is a character's only if it is theirs directly or in a section."""

from collections.abc import Iterator

from msgspec.structs import replace

from highfive import limits
from highfive.rules.character import ROLE_OF
from highfive.sheets.blocks import Block, Doubt, Item
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.formats import plain
from highfive.sheets.guess.formats.yaml_tree import Node
from highfive.sheets.guess.meaning import items, lists, names, sections, slips
from highfive.sheets.markup import without_emoji, without_links
from highfive.text import fold, quote

_GROUPS = words.GROUPS | {"cast", "members", "creatures", "roster"}
_ABOUT = {"description", "desc", "about", "note", "notes"}
_RATING = words.RATING_COLUMN | {"level", "bonus"}
_NEVER_DATA = words.METADATA | words.FACTS | words.DETAILS


def blocks(node: Node, front: bool = False) -> Iterator[Block]:
    """A character, a list of them, or a mapping from their names or groups."""
    if not node.is_mapping:
        for part in node.parts:
            yield from blocks(part)
        if node.text:
            yield plain.read_line(*node.line, node.text)
        return
    name = _name_in(node)
    groups = [part for part in node.parts if _is_group(part)]
    fields = [part for part in node.parts if part is not name and not _is_group(part)]
    # One number in front matter may well be about the document, as in `rating: 4`.
    numbers = sum(map(_is_bare_rating, fields))
    has_data = any(map(_is_data, fields)) or numbers > (1 if front else 0)
    if name and (has_data or not groups):
        yield from _character(name, name.text, fields, front)
    elif has_data:
        yield from _nameless(fields, front)
    else:
        if name:
            yield _block(name, [Item("title", name.text)])
        for part in fields:
            yield from _named_by_key(part)
    for group in groups:
        yield from blocks(group)


def _name_in(node: Node) -> Node | None:
    """`name`, or else the likes of `character`."""
    named = [
        part
        for part in node.parts
        if part.text and fold(part.key) in words.NAME and not items.is_rating(part.text)
    ]
    return min(named, key=lambda part: fold(part.key) != "name", default=None)


def _is_group(node: Node) -> bool:
    if fold(node.key) in words.SOMEONE:
        return bool(_name_in(node))
    return fold(node.key) in _GROUPS and any(part.is_mapping for part in node.parts)


def _is_data(field: Node) -> bool:
    """Whether a field shows that its mapping is a character."""
    key = fold(field.key)
    if field.parts:
        return key in words.NUMBERS or sections.kind(key) in ("traits", "weaknesses")
    found = lists.read_pair(field.key, field.text)
    return any(item.is_known or (item.is_data and not item.value.isdecimal()) for item in found)


def _character(at: Node, name: str, fields: list[Node], front: bool) -> Iterator[Block]:
    first = _block(at, [Item("name", without_links(name))])
    first.front = front
    yield first
    for field in fields:
        yield from _field(field)


def _nameless(fields: list[Node], front: bool) -> Iterator[Block]:
    """The name is elsewhere, such as in a heading, so the layout decides whose these are."""
    for field in fields:
        for block in _field(field):
            block.front, block.settled = front, not block.items
            yield block


def _named_by_key(node: Node) -> Iterator[Block]:
    """A field of a mapping that is no character: someone's name, or a fact about the file."""
    said = lists.read(node.text)
    name = _name_in(node)
    if fold(node.key) in words.METADATA | words.FACTS:
        yield _block(node, [Item("remark", f"{node.key}: {node.flattened()}")])
    elif node.is_mapping and any(map(_could_be_data, node.parts)):
        fields = [part for part in node.parts if part is not name]
        yield from _character(name or node, name.text if name else node.key, fields, front=False)
    elif any(item.is_known for item in said):
        yield _block(node, [Item("name", node.key), *said])
    elif any(item.is_data for part in node.parts for item in lists.read(part.text)):
        yield from _character(node, node.key, [], front=False)
        yield from _traits(node)
    elif items.text_kind(node.key) in ("title", "rules", "format") and node.text:
        yield _block(node, lists.read_pair(node.key, node.text))
    elif node.text or node.parts:
        remark = _block(node, [Item("remark", f"{node.key}: {node.flattened()}")])
        if any(map(str.isdigit, node.flattened())):
            advice = 'is kept as a note. If it is a trait, add "name:" beside it.'
            remark.doubts = [Doubt(f"{quote(remark.text)} {advice}")]
        yield remark


def _could_be_data(field: Node) -> bool:
    return _is_data(field) or _is_bare_rating(field)


def _is_bare_rating(field: Node) -> bool:
    key = fold(field.key)
    return items.is_rating(field.text) and key not in _NEVER_DATA and not items.text_kind(key)


def _field(node: Node) -> Iterator[Block]:
    key = fold(without_emoji(node.key))
    section = sections.kind(key)
    if not node.parts:
        yield _scalar(node, node.key, node.text, optional=True)
    elif words.NUMBERS.get(key) == "health" and node.is_mapping:
        for part in node.parts:
            label = "health" if fold(part.key) == "value" else f"{part.key} health"
            yield _scalar(part, label, part.flattened())
    elif section == "weaknesses":
        for part in node.parts:
            name = _name_in(part)
            text = name.text if name else part.key or part.flattened()
            yield _block(part, items.weaknesses(text))
    elif section == "traits":
        yield from _traits(node)
    elif not _name_in(node) and (trait := _rated(node, node.key)):
        yield trait
    elif key in words.NOTE and not node.is_mapping:
        yield from (_block(part, [Item("note", part.flattened())]) for part in node.parts)
    else:
        yield _nested(node, expected=bool(section) or key in _NEVER_DATA)


def _scalar(node: Node, key: str, value: str, optional: bool = False) -> Block:
    text = f"{key}: {value}"
    if value.lower() in words.EMPTY_CELLS:
        return _block(node, [])
    found = lists.read_pair(key, without_links(value))
    is_prose = found[0].kind == "unread" and not _might_be_data(key, value)
    if is_prose or fold(key) in words.METADATA or found[0].kind == "name":
        return _block(node, [Item("note", text)])
    return _block(node, [replace(item, optional=optional and not item.is_known) for item in found])


def _might_be_data(key: str, value: str) -> bool:
    if items.is_keyword(fold(key)) or slips.label_meant(key) or sections.kind(key) == "traits":
        return True
    return len(value.split()) < 4 and names.has_figures(value)


def _traits(section: Node) -> Iterator[Block]:
    """A section's traits: `Lore: 2`, `- Lore 2`, or `- {name: Lore, rating: 2}`."""
    for part in section.parts:
        name = _name_in(part)
        if part.key and part.parts:
            yield from _field(part)
        elif part.key:
            yield _block(part, lists.read_pair(part.key, part.text))
        elif name:
            yield _rated(part, name.text) or _nested(part, expected=False)
        elif part.parts:
            yield from _traits(part)
        elif part.text:
            yield _block(part, lists.read(part.text) or [Item("unread", part.text)])


def _rated(node: Node, name: str) -> Block | None:
    """A trait whose rating is one of its own keys, or alone in brackets: `Lore: [2]`."""
    ratings = [part for part in node.parts if items.is_rating(part.text)]
    keys = _RATING | _ABOUT | {""}
    if len(ratings) != 1 or fold(ratings[0].key) not in keys or fold(name) in _NEVER_DATA:
        return None
    (rating,) = ratings
    found = [items.in_unit(item, fold(rating.key)) for item in lists.read_pair(name, rating.text)]
    for part in node.parts:
        if part is not rating and part.flattened() != name:
            is_about = fold(part.key) in _ABOUT and found[0].kind == "trait"
            text = part.flattened() if is_about else f"{name} {part.key}: {part.flattened()}"
            found.append(Item("description" if is_about else "note", text))
    return _block(rating, found)


def _nested(node: Node, expected: bool) -> Block:
    """What is nested under any other key is about something else, such as a pet."""
    text = f"{node.key}: {node.flattened()}" if node.key else node.flattened()
    pieces = range(0, len(text), limits.TEXT)
    block = _block(node, [Item("note", text[at : at + limits.TEXT]) for at in pieces])
    key = fold(node.key)
    if not expected and (names.has_figures(text) or key in ROLE_OF or slips.label_meant(key)):
        advice = 'For traits of the character\'s own, put lines such as "Lore: 2" under "traits:".'
        block.doubts = [Doubt(f"{quote(text)} is kept as a note. {advice}")]
    return block


def _block(node: Node, found: list[Item]) -> Block:
    number, raw = node.line
    indent = len(raw) - len(raw.lstrip())
    block = Block(number=number, text=raw.strip(), raw=raw, indent=indent, items=found)
    return replace(block, settled=True, fixed=True)
