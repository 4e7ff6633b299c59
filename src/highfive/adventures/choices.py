"""What else each part of an adventure could be made, and how its first line says so."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from highfive import limits
from highfive.adventures.lines import Kind, Line, marked, split_bullet, unmarked
from highfive.adventures.loot import loot_among
from highfive.adventures.parts import without_kept
from highfive.rules.character import Character, Trait
from highfive.rules.edition import Edition, edition
from highfive.rules.ladders import has_own_ladder, matching_trait
from highfive.sheets import things
from highfive.sheets.guess import stats
from highfive.sheets.guess.marks import without_mark
from highfive.sheets.guess.meaning.names import counted
from highfive.sheets.sheet import Alternative, LineRead, Notice
from highfive.sheets.write.one_line import one_line
from highfive.text import regex, shortened

CAST_KINDS: tuple[Kind, ...] = ("foe", "kept foe", "ally")
_MOST_WORDS_IN_A_NAME = 5
_OUR_LABEL = regex(rf"^(?:{things.ONE}|Note): ")


class _Strength(NamedTuple):
    """Numbers for someone whom the file gives none that we can use. These are our own ruling."""

    word: str
    attack: int
    defense: int
    health: int
    weapon: int


_ORDINARY = _Strength("Ordinary", 4, 2, 4, 2)
_STRENGTHS = (_ORDINARY, _Strength("Tough", 6, 4, 10, 3), _Strength("Boss", 8, 6, 18, 5))


class Stranger(NamedTuple):
    """Someone who is named, but has no numbers that we can use."""

    name: str
    line: Line
    """Where their part begins."""
    copies: int = 1
    kind: Kind = "foe"


def stranger_in(words: str, line: Line) -> Stranger:
    """Whom some words open with, as their count, their marks and their place describe them."""
    words, is_kept, _ = without_kept(words)
    words, mark = without_mark(words)
    opening = re.sub(r"^\d*d\d+(?:\+\d+)? ", "", re.split(r"[:,;]| [—–-] | \((?!\d+\))", words)[0])
    name, copies, _ = counted(opening.strip(" (*_"))
    kind: Kind = "ally" if mark == "allies" else "foe"
    if is_kept or line.is_secret or line.is_in_reserve:
        kind = "kept foe"
    return Stranger(name_in(name), line, min(copies or 1, limits.FOES), kind)


def doubt(line: Line, text: str, *likely: Kind) -> Notice:
    """A notice with the likeliest meanings of the part that begins on a line."""
    return Notice(line.number, text, choices=tuple(_saying(line, kind) for kind in likely))


def offer_as_foe(stranger: Stranger, text: str, rules: Edition) -> Notice:
    """A notice that adds someone to the cast, and leaves their own numbers in the notes."""
    choices = (*_at_each_strength(stranger, rules), _saying(stranger.line, "note"))
    return Notice(stranger.line.number, text, choices=choices)


def same_or_another(line: Line, name: str, other_name: str | None) -> Notice:
    """A notice for numbers that are given under the name of someone in the campaign."""
    text = (
        f"{name} is in this campaign already, and is taken as the same person, with these "
        "numbers from here on. If this is someone else, give them another name."
    )
    choices = []
    if line.opens in CAST_KINDS:
        choices.append(replace(_saying(line, line.opens), label="The same person"))
    if other_name and (choice := renaming(line, name, other_name, f"Someone else: {other_name}")):
        choices.append(choice)
    return Notice(line.number, text, choices=tuple(choices))


def offer_to_bring_in(line: Line, name: str, text: str) -> Notice:
    """A notice that adds someone's name to the cast, and leaves the line about them a note."""
    note = _saying(line, "note")
    both = f"{split_bullet(line.raw)[0] or '- '}{name}\n{note.fix}"
    return Notice(line.number, text, choices=(Alternative("foe", f"It is {name}", both), note))


def renaming(line: Line, name: str, new_name: str, label: str) -> Alternative | None:
    """None if the name is not on this line as it stands."""
    typed = _first_line(line)
    kind = line.opens or "foe"
    return Alternative(kind, label, typed.replace(name, new_name, 1)) if name in typed else None


def with_mending(notice: Notice, fix: str | None) -> Notice:
    """A notice whose first choice is the sheet reader's fix for a slip, if it has one."""
    if fix is None:
        return notice
    mended = Alternative("foe", f"Change it to: {fix.strip()}", fix)
    return replace(notice, choices=(mended, *notice.choices))


def parts_among(lines: Sequence[Line], rules: Edition) -> Iterator[LineRead]:
    """Each part of an encounter that has been read."""
    with_loot = {each.line.number for each in loot_among(lines)}
    for line, is_in_a_list in _openings(lines, with_loot):
        if line.number in with_loot and line.kind == "text":
            yield LineRead(line.number, "thing", (_labelled(line, "note", "Note"),))
            continue
        kind = line.opens or "note"
        choices = _choices_for(line, kind, is_in_a_list, rules)
        yield LineRead(line.number, kind, tuple(each for each in choices if each.kind != kind))


def parts_of_the_preface(lines: Sequence[Line]) -> Iterator[LineRead]:
    """Outside an encounter, all that a line can become is the start of one."""
    for line, _ in _openings(lines):
        if _could_be_a_heading(line):
            yield LineRead(line.number, "note", (_saying(line, "encounter"),))


def _openings(lines: Sequence[Line], also: Collection[int] = ()) -> Iterator[tuple[Line, bool]]:
    """Each part's first line, and whether it is a later item of a list. Each item is a part."""
    for before, line in zip([Line(0, ""), *lines], lines, strict=False):
        goes_on = before.kind == line.kind != "heading" and not before.taken
        is_note = not line.taken and line.kind in ("text", "heading", "quote", "row", "fence")
        is_an_item = line.number in also or line.listed
        if line.opens or (is_note and (not goes_on or (is_an_item and line.kind == "text"))):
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
    elif (stranger := stranger_in(line.words.lstrip("#| "), line)).name:
        yield from _at_each_strength(stranger, rules)
        for kind in CAST_KINDS:
            if kind != stranger.kind:
                label = "Foe in view" if kind == "foe" else kind.capitalize()
                yield _adding(stranger._replace(kind=kind), label, _ORDINARY, rules)
    if was != "table" and line.kind != "fence" and line.words and not line.is_unclear:
        yield _as_a_thing(line)
    yield _saying(line, "note")


def _as_a_thing(line: Line) -> Alternative:
    if line.kind == "text":
        return _labelled(line, "thing", things.ONE)
    words = line.words.strip("| ").partition("|")[0].strip()
    return Alternative("thing", "Thing", _beside(line, f"{things.ONE}: {words}"))


def _labelled(line: Line, kind: str, label: str) -> Alternative:
    """Loot is found in the notes, which keep no comment of ours. So a label says what it is."""
    bullet, words = split_bullet(unmarked(_first_line(line)))
    return Alternative(kind, kind.capitalize(), f"{bullet}{label}: {_OUR_LABEL.sub('', words)}")


def name_in(words: str) -> str:
    """The words that a line opens with, as a name."""
    opening = re.split(r"[:,;(|{\[.!?]| [—–-] |—", words, maxsplit=1)[0]
    return shortened(" ".join(opening.split()[:_MOST_WORDS_IN_A_NAME]).strip("*_ "), limits.LABEL)


def _first_line(line: Line) -> str:
    return line.raw.partition("\n")[0]


def _saying(line: Line, kind: Kind) -> Alternative:
    return Alternative(kind, kind.capitalize(), marked(_first_line(line), kind))


def _at_each_strength(stranger: Stranger, rules: Edition) -> Iterator[Alternative]:
    side = "ally" if stranger.kind == "ally" else "foe"
    return (_adding(stranger, f"{each.word} {side}", each, rules) for each in _STRENGTHS)


def _adding(stranger: Stranger, label: str, strength: _Strength, rules: Edition) -> Alternative:
    name, line, copies, kind = stranger

    def nearest(target: int) -> int:
        if has_own_ladder(rules):
            return matching_trait(target, edition(), rules)
        return min(rules.trait_targets(), key=lambda each: abs(each - target))

    traits = Trait("Attack", nearest(strength.attack)), Trait("Defense", nearest(strength.defense))
    character = Character(name, traits, health=strength.health, weapon=strength.weapon)
    added = marked(f"- {one_line(character, rules, copies)}", kind)
    return Alternative(kind, label, _beside(line, added))


def _beside(line: Line, added: str) -> str:
    """A line as it was typed, with another added in the same encounter."""
    own = marked(_first_line(line), line.said) if line.said else _first_line(line)
    # A heading that is underlined must stay beside its line.
    is_above = line.opens == "encounter" and "\n" not in line.raw
    return f"{own}\n\n{added}\n" if is_above else f"{added}\n\n{own}"
