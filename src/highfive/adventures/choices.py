"""What else each part of an adventure could be made, and how its first line says so."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from highfive import limits
from highfive.adventures.lines import Kind, Line, marked
from highfive.rules.character import Character, Trait
from highfive.rules.edition import Edition
from highfive.sheets.guess import stats
from highfive.sheets.sheet import Alternative, LineRead, Notice
from highfive.sheets.write.one_line import one_line
from highfive.text import shortened

CAST_KINDS: tuple[Kind, ...] = ("foe", "kept foe", "ally")
_MOST_WORDS_IN_A_NAME = 5


class _Strength(NamedTuple):
    """Numbers for someone whom the file gives none that we can use. These are our own ruling."""

    word: str
    attack: int
    defense: int
    health: int
    weapon: int


_ORDINARY = _Strength("Ordinary", 4, 2, 4, 2)
_STRENGTHS = (_ORDINARY, _Strength("Tough", 6, 4, 10, 3), _Strength("Boss", 8, 6, 18, 5))


def doubt(line: Line, text: str, *likely: Kind) -> Notice:
    """A notice with the likeliest meanings of the part that begins on a line."""
    return Notice(line.number, text, choices=tuple(_saying(line, kind) for kind in likely))


def offer_as_foe(line: Line, name: str, text: str, rules: Edition) -> Notice:
    """A notice that adds someone to the cast, and leaves their own numbers in the notes."""
    choices = [_adding(line, name, "foe", each, rules) for each in _STRENGTHS]
    return Notice(line.number, text, choices=(*choices, _saying(line, "note")))


def with_mending(notice: Notice, fix: str | None) -> Notice:
    """A notice whose first choice is the sheet reader's fix for a slip, if it has one."""
    if fix is None:
        return notice
    mended = Alternative("foe", f"Change it to: {fix.strip()}", fix)
    return replace(notice, choices=(mended, *notice.choices))


def parts_among(lines: Sequence[Line], rules: Edition) -> Iterator[LineRead]:
    """Each part of an encounter that has been read."""
    for line, is_in_a_list in _openings(lines):
        kind = line.opens or "note"
        choices = _choices_for(line, kind, is_in_a_list, rules)
        yield LineRead(line.number, kind, tuple(each for each in choices if each.kind != kind))


def parts_of_the_preface(lines: Sequence[Line]) -> Iterator[LineRead]:
    """Outside an encounter, all that a line can become is the start of one."""
    for line, _ in _openings(lines):
        if _could_be_a_heading(line):
            yield LineRead(line.number, "note", (_saying(line, "encounter"),))


def _openings(lines: Sequence[Line]) -> Iterator[tuple[Line, bool]]:
    """Each part's first line, and whether it is a later item of a list. Each item is a part."""
    for before, line in zip([Line(0, ""), *lines], lines, strict=False):
        goes_on = before.kind == line.kind != "heading" and not before.taken
        is_note = not line.taken and line.kind in ("text", "heading", "quote", "row", "fence")
        if line.opens or (is_note and (not goes_on or (line.listed and line.kind == "text"))):
            yield line, goes_on and before.listed


def _could_be_a_heading(line: Line) -> bool:
    return line.kind in ("heading", "text") and 0 < len(line.words) <= limits.NAME


def _choices_for(line: Line, was: str, is_in_a_list: bool, rules: Edition) -> Iterator[Alternative]:
    if _could_be_a_heading(line):
        yield _saying(line, "encounter")
    if line.kind != "heading" and not line.is_unclear:
        yield _saying(line, "card")
        if not is_in_a_list and (line.listed or line.kind in ("row", "quote")):
            yield _saying(line, "table")
    if was in (*CAST_KINDS, "bystander") or (
        line.kind == "text" and stats.is_named_ratings(line.words)
    ):
        yield from (_saying(line, kind) for kind in CAST_KINDS)
    elif name := name_in(line.words.lstrip("#| ")):
        yield from (_adding(line, name, "foe", each, rules) for each in _STRENGTHS)
        yield from (_adding(line, name, kind, _ORDINARY, rules) for kind in CAST_KINDS[1:])
    yield _saying(line, "note")


def name_in(words: str) -> str:
    """The words that a line opens with, as a name."""
    opening = re.split(r"[:,;(|{\[.!?]| [—–-] |—", words, maxsplit=1)[0]
    return shortened(" ".join(opening.split()[:_MOST_WORDS_IN_A_NAME]).strip("*_ "), limits.LABEL)


def _first_line(line: Line) -> str:
    return line.raw.partition("\n")[0]


def _saying(line: Line, kind: Kind) -> Alternative:
    return Alternative(kind, kind.capitalize(), marked(_first_line(line), kind))


def _adding(line: Line, name: str, kind: Kind, strength: _Strength, rules: Edition) -> Alternative:
    def nearest(target: int) -> int:
        return min(rules.trait_targets(), key=lambda each: abs(each - target))

    traits = Trait("Attack", nearest(strength.attack)), Trait("Defense", nearest(strength.defense))
    character = Character(name, traits, health=strength.health, weapon=strength.weapon)
    added = marked(f"- {one_line(character, rules)}", kind)
    own = marked(_first_line(line), line.said) if line.said else _first_line(line)
    # A heading that is underlined must stay beside its line.
    is_above = line.opens == "encounter" and "\n" not in line.raw
    label = f"{strength.word} foe" if kind == "foe" else kind.capitalize()
    return Alternative(kind, label, f"{own}\n\n{added}\n" if is_above else f"{added}\n\n{own}")
