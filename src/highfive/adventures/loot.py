"""The things that an encounter's notes list as loot. Their lines stay in the notes."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from highfive import limits
from highfive.adventures import secrets, vocabulary
from highfive.adventures.lines import Line, body_of, cells, places_under, read_lines, runs
from highfive.rules.things import Thing
from highfive.sheets.markup import key, plain
from highfive.sheets.things import labelled_things, thing_in
from highfive.text import regex

_NO_THING = regex(r"\b(?:xp|karma|experience)\b|^(?:none|nothing)\b", re.IGNORECASE)


class Loot(NamedTuple):
    line: Line
    thing: Thing
    """As its holder would get it, which is without the GM's secrets."""


@lru_cache(maxsize=limits.PREPARED_ENCOUNTERS)
def loot_in(notes: str) -> tuple[Thing, ...]:
    found = loot_among(read_lines(notes.split("\n"), 1, []))
    return tuple(each.thing for each in found[: limits.IN_AN_ENCOUNTER])


def loot_among(lines: Sequence[Line]) -> list[Loot]:
    """What is listed under `Loot` and its like, or follows such a label."""
    free = [line for line in lines if not (line.taken or line.is_unclear)]
    under = list(places_under(free, _announces_loot))
    found = [
        Loot(line, thing)
        for line in free
        if line.kind == "text"
        for thing in labelled_things(line.words)
    ]
    labelled = {each.line.number for each in found}
    found += (each for each in _items(under) if each.line.number not in labelled)
    found += _rows(under)
    things = (each for each in found if each.thing.name and not _NO_THING.search(each.thing.name))
    return sorted(things, key=lambda each: each.line.number)


def _announces_loot(label: str) -> bool:
    """As `Gear`, `Treasure hoard` and `The dragon's loot` do."""
    words = key(label).split()
    return key(label) in vocabulary.LOOT or not {"loot", "treasure"}.isdisjoint(
        words[:1] + words[-1:]
    )


def _items(lines: Sequence[Line]) -> Iterator[Loot]:
    """What is indented under an item is the GM's, and so is an item labelled `Note:`."""
    items = [line for line in lines if line.kind == "text" and line.listed]
    outermost = min((line.indent for line in items), default=0)
    for line in items:
        label = line.words.partition(":")[0]
        is_a_note = key(label) in vocabulary.NOTES or secrets.is_secret(label)
        if line.indent <= outermost + 1 and not is_a_note:
            yield Loot(line, thing_in(line.words))


def _rows(lines: Sequence[Line]) -> Iterator[Loot]:
    """A row's first words are its name. Its other columns may be the GM's, so they are left out."""
    for run in runs(lines, "row"):
        for line in body_of(lines[run.start : run.stop]):
            words = [plain(cell) for cell in cells(line) if re.search(r"[^\W\d]{2}", cell)]
            if words:
                yield Loot(line, thing_in(words[0]))
