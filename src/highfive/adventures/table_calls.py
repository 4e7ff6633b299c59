"""Rows that call another table: `[[Treasure]]`, or in words, `Roll on Treasure`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from highfive import limits
from highfive.adventures.records import Encounter, RandomTable
from highfive.errors import LimitError, SheetError
from highfive.text import fold, quote, regex

LINK = regex(r"(?<!!)\[\[([^][|]{1,200}+)\]\]")
_NO_REPEATS = regex(r" ?\((?:no|without) repeats\)", re.IGNORECASE)


class Place(NamedTuple):
    """Where a table is in an adventure."""

    encounter: int
    table: RandomTable


def says_no_repeats(table: RandomTable) -> bool:
    return _NO_REPEATS.search(table.name) is not None


def called_as(name: str) -> str:
    """A table's name as a row would give it."""
    return _NO_REPEATS.sub("", name)


def with_links(words: str, typed: str) -> str:
    """A row's words, with the `[[ ]]` that it was typed with, which go when its secrets do."""
    linked = sorted(set(LINK.findall(typed[: limits.TEXT])), key=len, reverse=True)
    if not linked:
        return words
    names = "|".join(map(re.escape, linked))
    has_brackets = (bool(found[1]) for found in re.finditer(rf"(\[\[)?(?:{names})", typed))
    marked = re.compile(rf"\[\[[^][]*+\]\]|({names})")

    def restored(found: re.Match[str]) -> str:
        return f"[[{found[1]}]]" if next(has_brackets, False) and found[1] else found[0]

    return marked.sub(restored, words)


class Tables:
    """An adventure's tables, by name. A row's own encounter is looked in first."""

    def __init__(self, encounters: Sequence[Encounter]) -> None:
        self._own: dict[tuple[int, str], Place] = {}
        self._first: dict[str, Place] = {}
        for index, encounter in enumerate(encounters):
            for table in encounter.tables:
                if table.rows:
                    self._own.setdefault((index, _key(table.name)), Place(index, table))
                    self._first.setdefault(_key(table.name), Place(index, table))

    def find(self, name: str, encounter: int) -> Place | None:
        return self._own.get((encounter, _key(name))) or self._first.get(_key(name))

    def names_in(self, row: str) -> list[str]:
        """Tables named in a row, longest first: `Gems and coins` is not taken for `Gems`."""
        words = row.casefold()
        names = (called_as(place.table.name) for place in self._first.values())
        return sorted((name for name in names if name.casefold() in words), key=len, reverse=True)

    def check(self) -> None:
        """Refuse links that go round in a circle, or too deep."""
        depths: dict[int, int] = {}
        for place in self._own.values():
            self._depth(place, [], depths)

    def _depth(self, place: Place, path: list[Place], depths: dict[int, int]) -> int:
        """How many tables a roll on this one may pass through. `depths` keeps what is known."""
        path = [*path, place]
        if place in path[:-1]:
            raise SheetError(
                f"Tables call each other in a circle: {_chain(path[path.index(place) :])}. "
                "Take the [[ ]] off one of those names."
            )
        if id(place) not in depths and len(path) <= limits.TABLE_DEPTH:
            below = (self._depth(each, path, depths) for each in self._linked_from(place))
            depths[id(place)] = 1 + max(below, default=0)
        if len(path) - 1 + depths.get(id(place), 1) > limits.TABLE_DEPTH:
            raise LimitError(
                f"Tables call each other at most {limits.TABLE_DEPTH} deep, and "
                f"{quote(path[0].table.name)} goes deeper. Take the [[ ]] off a name."
            )
        return depths[id(place)]

    def _linked_from(self, place: Place) -> Iterator[Place]:
        for name in dict.fromkeys(LINK.findall("\n".join(place.table.rows))):
            if found := self.find(name, place.encounter):
                yield found


def _key(name: str) -> str:
    return fold(called_as(name)).removeprefix("the ").removesuffix(" table")


def _chain(path: Iterable[Place]) -> str:
    return " → ".join(place.table.name for place in path)
