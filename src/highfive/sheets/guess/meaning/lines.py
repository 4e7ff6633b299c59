"""What one line says, without regard to its neighbours."""

import re

from msgspec.structs import replace

from highfive.sheets.blocks import Block, Item, unread
from highfive.sheets.guess import vocabulary as words
from highfive.sheets.guess.meaning import (
    items,
    lists,
    names,
    one_line,
    quoted,
    ranks,
    rows,
    sections,
)
from highfive.sheets.markup import Emoji, shape, without_emoji
from highfive.text import fold, regex, tidy

_FOOTNOTE = items.pattern(r"\*(?![*:])[^*]*+|\*++ ?(?:=|(?:denotes|indicates|means|marks|see)\b).*")
_STAR_AS_BULLET = regex(r"(?![★*])\W ?(?=[^\W\d].*[\d★*⭐🌟)]$)")
_NEXT_FIELD = regex(r"(?:(?P<comma>[,;] ?| [/·•-] )| )(?=(?P<label>\w{1,24}+(?: \w{1,24}+)?):)")
_DATE = regex(
    r"\b\d\d?:\d\d\b|\b\d{1,4}([/.-])\d\d?\1\d{2,4}\b"
    r"|\b\d\d?(?:\w\w|\.)?(?:,|(?: [^\W\d]{2,12}\.?){1,3},?)? (?:19|20)\d\d\b"
)
_TEXT_KINDS = ("name", "concept", "description", "note", "title", "unread")


def read(block: Block) -> None:
    """Fill in what a block says."""
    if block.settled or block.items or block.divider or _is_footnote(block):
        return
    if found := _in_quotes(block):
        block.items, block.cells = found, []
        return
    bare = _bare(block.text)
    block.items = (
        rows.read(block.cells) or _fields(bare) or ranks.read(bare) or _list_or_detail(bare)
    )
    if _is_date(bare, block.items):
        block.items = [Item("note", bare)]
    elif _is_mere_heading(block):
        block.items = []
    if _could_be_character(block, bare):
        block.character = one_line.read(bare, block.items)
    if bare != block.text:
        _restore_emoji(block)
    if not block.character and (doubt := ranks.doubt(block.items)):
        block.doubts = [*block.doubts, doubt]


def _is_footnote(block: Block) -> bool:
    """A `*` that touches sure data is only a bullet, and is taken off."""
    if not _FOOTNOTE.fullmatch(block.text):
        return False
    block.listed = True
    if not any(item.is_sure for item in lists.read(block.text[1:])):
        return True
    block.text = block.text[1:].strip()
    return False


def _is_date(text: str, said: list[Item]) -> bool:
    """Whether a line's figures are a date or a time of day, as a notes app puts at the top."""
    if len(text) > 60 or not _DATE.search(text) or re.search(r"[★*]|[)\]]$", shape(text)):
        return False
    meant = (item for item in said if item.kind != "unread" and not item.loose)
    return not any(item.kind != "trait" or not names.has_figures(item.key) for item in meant)


def _could_be_character(block: Block, bare: str) -> bool:
    said = block.items
    if block.continues or not items.holds_rating(bare):
        return False
    if said and said[0].literal and bare.startswith("Trait: "):
        return False
    if len(said) == 1:
        return not said[0].is_known or "," in bare
    return not said or said[0].kind != "name"


def _bare(text: str) -> str:
    bare = without_emoji(text).replace(":, ", ": ")
    if not names.has_figures(bare) and bare.endswith(":"):
        return text  # Name: 🦊
    if shape(bare).startswith("★") and (star := _STAR_AS_BULLET.match(bare)):
        return bare[star.end() :]
    return bare


def _is_mere_heading(block: Block) -> bool:
    """`## Agent 47` and `⭐ Skills` give no trait."""
    if len(block.items) != 1 or block.items[0].kind != "trait":
        return False
    (trait,) = block.items
    if has_star_for_show(block) and sections.kind(trait.key):
        return True
    return bool(block.level) and not trait.is_sure


def has_star_for_show(block: Block) -> bool:
    """Whether a line's rating is one star, drawn as a picture, which may only decorate it."""
    is_one_star = len(block.items) == 1 and block.items[0].value == "★"
    return is_one_star and "★" not in block.text and "★" in shape(block.text)


def _restore_emoji(block: Block) -> None:
    emoji = Emoji(block.text)

    def restored(item: Item) -> Item:
        if item.kind in _TEXT_KINDS:
            return replace(item, value=emoji.restored(item.value))
        return replace(item, description=emoji.restored(item.description))

    block.items = [restored(item) for item in block.items]
    if block.character:
        name, said = emoji.restored(block.character.name), map(restored, block.character.items)
        block.character = replace(block.character, name=name, items=list(said))


def _in_quotes(block: Block) -> list[Item]:
    return quoted.read(tidy(block.raw)) if '"' in block.raw else []


def _fields(bare: str) -> list[Item]:
    """Labels of text run to the end of the line, unless another label follows."""
    pair = lists.label_and_value(bare)
    if not pair or bare.count(":") + bare.count("：") < 2 or not _is_short_field(pair[0]):
        return []
    typed, fields, start = shape(bare), [], 0
    in_brackets, scanned = False, 0
    for gap in _NEXT_FIELD.finditer(typed):
        if brackets := re.findall(r"[][()]", typed[scanned : gap.start()]):
            in_brackets = brackets[-1] in "(["
        scanned = gap.start()
        if in_brackets or not (gap["comma"] or _is_label(gap["label"])):
            continue
        has_value = typed[start : gap.start()].partition(":")[2].strip()
        if has_value:
            fields.append(bare[start : gap.start()])
            start = gap.end()
    if not fields:
        return []
    fields.append(bare[start:])
    found = [item for field in fields for item in _list_or_detail(field) or [unread(field)]]
    return sorted(found, key=lambda item: item.kind != "name")


def _is_short_field(label: str) -> bool:
    key = fold(label)
    if key in ("description", "appearance"):
        return False
    return items.text_kind(label) in ("name", "concept") or key in words.FACTS | words.DETAILS


def _is_label(label: str) -> bool:
    key = fold(label)
    return items.is_keyword(key) or key in words.FACTS or key in words.DETAILS


def _list_or_detail(text: str) -> list[Item]:
    """What `lists` reads, or else a fact such as `Species: Otter`."""
    if found := lists.read(text):
        return found
    pair = lists.label_and_value(text)
    if pair and fold(pair[0]) in words.DETAILS and names.start_of_stats(text) is None:
        return [Item("note", text)]
    return []
