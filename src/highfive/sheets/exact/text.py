"""The lines of a sheet that says `Format: 1`."""

import re
from collections.abc import Container, Iterable, Iterator

from highfive.sheets.blocks import Block, Item, ItemKind
from highfive.sheets.exact import format_1
from highfive.sheets.guess.meaning import quoted
from highfive.text import fold, regex, tidy

_TEXT_KINDS: dict[str, ItemKind] = {
    "Title": "title",
    "Rules": "rules",
    "Concept": "concept",
    "Note": "note",
}
_STAT = regex(rf"(?P<label>{'|'.join(format_1.STATS)}) (?P<value>-?\d++)")
_RATING = regex(rf"(?P<stars>★++)|\((?P<bracketed>{format_1.RATING})\)(?P<mark>\*?)")

# The writer has always put a trait's name in quotes that has one of these shapes.
_MARKUP = regex(
    r"""
      ^(?: [-+*•]\  | \#{1,6}\ (?!\d) | \d{1,3}[.)]\  )  # a bullet, a heading or numbering
    | ^\*\*\w[\w ]*+(?<=\w):?\*\*$                     # bold
    | [|★⭐] | ::                                       # columns, another rating or a field
    | (?: [:=…] | \ [-–—] | \.\. | (?i:\ trait) )$     # what may come before a rating
    """,
    re.VERBOSE,
)
_WORDS = r"[A-Za-z]++(?: [A-Za-z]++){0,2}"
_LABELLED = regex(rf"(?P<label>{_WORDS})(?P<count> x\d++)?: (?P<rest>.+)")
_LIST = regex(rf"(?P<first>{_WORDS}) (?P<rating>\(\d\d?\)|\+?\d\d?), (?:[\w ]++, )*{_WORDS}")
_WORD_FOR_RATING = regex(r"\b(?:d|trouble|weakness|stars?)\b")


def read_blocks(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks, with what each of the writer's lines says.

    They are settled too, until a line that a person added makes it unsure whose the next ones are.
    """
    traits: set[str] = set()
    untouched, next_place = True, 0
    for block in blocks:
        said = [] if block.settled else read(block.raw, traits)
        opens, next_place = block.place != next_place, block.place + 1
        if not said or (opens and said[0].kind == "trait" and not said[0].source.startswith('"')):
            untouched = False
            yield block
            continue
        if said[0].kind == "name":
            traits, untouched = set(), True
        elif said[0].kind == "trait":
            traits.add(fold(said[0].key))
        yield Block(
            number=block.number,
            place=block.place,
            text=tidy(block.raw),
            raw=block.raw,
            indent=block.indent,
            items=said,
            settled=untouched,
        )


def read(raw: str, traits: Container[str] = ()) -> list[Item]:
    """What a line says, if the writer could have written it. `traits` are those above, folded."""
    line = tidy(raw)
    label, _, value = line.partition(": ")
    if found := quoted.read(line):
        return found
    if line.startswith("> "):
        return [Item("description", line[2:])]
    if "\t" in raw:
        return []
    if value and label == "Name":
        return format_1.name(value)
    if value and label in _TEXT_KINDS:
        return [Item(_TEXT_KINDS[label], value, literal=True)]
    if label == "Format" and value.isdecimal():
        return [Item("format", value)]
    if label in format_1.ROLES and fold(value) in traits:
        return [Item("pointer", value, label.lower())]
    if stat := _STAT.fullmatch(line):
        return [Item("number", stat["value"], stat["label"], source=line)]
    return _trait(line)


def _trait(line: str) -> list[Item]:
    name, _, last_word = line.rpartition(" ")
    found = _RATING.fullmatch(last_word)
    if not found or not any(map(str.isalnum, name)) or _is_added_by_hand(name, last_word):
        return []
    rating = found["stars"] or found["bracketed"]
    return [Item("trait", rating, name, marked=bool(found["mark"]), written=True, source=line)]


def _is_added_by_hand(name: str, rating: str) -> bool:
    """Whether the writer would surely have put this name in quotes. If unsure, it is a name."""
    is_stat = name.lower() in format_1.NUMBER_LABELS and re.fullmatch(r"★+|\(\d+\)", rating)
    return bool(
        is_stat or _MARKUP.search(name) or _has_label(name, rating) or _is_list(name, rating)
    )


def _has_label(name: str, rating: str) -> bool:
    """Whether a line is like `Weakness: Cats (D)`, `Gear: Rope (2)` or `Orc: Attack ★★`."""
    found = _LABELLED.fullmatch(name)
    if not found:
        return False
    label = found["label"].lower()
    is_keyword = label in format_1.DATA_LABELS | format_1.TEXT_LABELS | format_1.WEAKNESS_LABELS
    if is_keyword and not found["count"]:
        return True
    if label in format_1.FACTS | format_1.NOTE_SECTIONS:
        return "★" not in name + rating
    rest = found["rest"]
    is_data = re.fullmatch(_WORDS, rest) is not None or _is_list(rest, rating)
    return is_data and not _WORD_FOR_RATING.search(label)


def _is_list(name: str, rating: str) -> bool:
    """Whether a line is like `Health 3, Lore ★` or `Lore (2), Mime (3)`."""
    found = _LIST.fullmatch(name)
    if not found:
        return False
    first = found["first"].lower()
    if first in format_1.DATA_LABELS or found["rating"].startswith("("):
        return True
    return rating.startswith("★") and first not in format_1.FACTS and first.count(" ") < 2
